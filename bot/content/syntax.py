"""TOML text into tables, naming the slips that people make in typing or pasting it."""

import re
import tomllib
from typing import Any

from bot.narration.english import listing
from bot.rules.core.faults import Fault, Faulty

MOST_PASSES = 12
"""Each slip costs another reading of the file."""
MOST_READ = 3_000_000
"""Characters in all those readings, so a long file gets fewer."""

_STRAIGHT = str.maketrans("“”„«»‘’", '"""""\'\'')
_CURLY = "the quotes are curly"
_KEY = r"\s*([^\W\d][\w -]*?)\s*"


def parse(text: str) -> tuple[dict[str, Any], list[Fault]]:
    """The tables and any slips. Reading goes on past a slip whose meaning is plain, to find the rest."""
    lines = re.split(r"\r\n?|\n", text)
    slips: dict[tuple[str, str], list[int]] = {}
    for _ in range(min(MOST_PASSES, 1 + MOST_READ // (len(text) + 1))):
        try:
            return tomllib.loads("\n".join(lines)), _told(slips)
        except (ValueError, RecursionError) as error:
            at = re.search(r"at line (\d+), column \d+\)$", str(error))
            index = int(at[1]) - 1 if at else len("\n".join(lines).rstrip().split("\n")) - 1
            slip = _slip(lines[index], str(error))
        if slip is None:
            raise Faulty([*_told(slips), _unreadable(lines, index, bool(at))])
        cause, instead, mended = slip
        slips.setdefault((cause, instead), []).append(index + 1)
        lines[index] = mended
        if cause == _CURLY:
            # An editor that curls one pair curls them all.
            for later, line in enumerate(lines[index + 1 :], index + 1):
                if '"' not in line and re.search(r"[=\[]\s*[“„«‘]", line.partition("#")[0]):
                    slips[cause, instead].append(later + 1)
                    lines[later] = line.translate(_STRAIGHT)
    raise Faulty(_told(slips))


def _slip(line: str, error: str) -> tuple[str, str, str] | None:
    """What is wrong with a line that cannot be read, what to do, and the line as it was meant."""
    if line.lstrip().startswith(("```", "~~~")):
        return "a code fence is not part of the file", "Delete the lines of backticks.", ""
    if (straight := line.translate(_STRAIGHT)) != line and ('"' not in line or line.count('"') % 2):
        return _CURLY, 'Use straight ones ("), and turn off smart quotes.', straight
    if header := re.fullmatch(r"\s*\[([\w .-]{1,64})\]\s*", line):
        name = header[1].strip()
        return f"[{name}] has single brackets", f"Start each entry with [[{name}]].", f"[[{name}]]"
    if len(line) > 1000:
        return None
    if pair := re.fullmatch(rf"{_KEY}:(.*)", line):
        return "a colon follows the key", "Write key = value.", f"{pair[1]} ={pair[2]}"
    if (pair := re.fullmatch(rf"{_KEY}=(.*)", line)) and " " in pair[1]:
        key = pair[1].replace(" ", "_")
        return f"the key “{pair[1][:64]}” has a space", f"Write {key[:64]}.", f"{key} ={pair[2]}"
    if pair and "overwrite" in error:
        return f"{pair[1][:64]} is given twice", "Remove one, or start a new entry above it.", ""
    if pair and not re.search(r"""["\\\[{#]|^\s*'""", pair[2]):
        word = pair[2].strip()
        if not word:
            return f"{pair[1][:64]} has no value", "Give it one, or delete the line.", ""
        plain = word.lower().replace(",", "")
        if re.fullmatch(r"true|false|[1-9]\d{0,2}(?:,\d{3}){1,4}", word.lower()):
            return f"{word} is not as TOML writes it", f"Write {plain}.", f"{pair[1]} = {plain}"
        return f"{word[:64]} has no quotes", f'Write {pair[1][:64]} = "{word[:64]}".', f'{pair[1]} = "{word}"'
    if bare := re.search(r"[{,]\s*([\w-]+)\s*=\s*(?!true|false)([^\W\d][\w -]*?)\s*(?=[,}])", line):
        mended = f'{line[: bare.start(2)]}"{bare[2]}"{line[bare.end(2) :]}'
        return f"{bare[2][:64]} has no quotes", f'Write {bare[1][:64]} = "{bare[2][:64]}".', mended
    return None


def _told(slips: dict[tuple[str, str], list[int]]) -> list[Fault]:
    return [
        Fault(
            f"At {'lines' if len(numbers) > 1 else 'line'} {listing(map(str, numbers), 8)}, {cause}.", instead
        )
        for (cause, instead), numbers in slips.items()
    ]


def _unreadable(lines: list[str], index: int, placed: bool) -> Fault:
    line = lines[index].strip()
    if line.translate(_STRAIGHT) != line:
        instead = 'Check that its quotes are straight ones ("), not curly.'
    elif "\\" in line:
        instead = "Write a backslash twice."
    elif not placed or line.count('"') % 2:
        instead = "Close every quote and bracket."
    else:
        instead = "Write key = value, with quotes around words and commas in lists. Check the line above too."
    return Fault(f"The file is not valid TOML at line {index + 1}: {line[:64]}", instead)
