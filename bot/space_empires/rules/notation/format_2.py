"""Respells a fleet that was stored in format 1 or 2, so that it reads today as it did then.

Then, #5 after a Group's type was card 5, Defense-2 lowered the printed value, and tech on a line of its
own went to the Group above. Wherever today's notation asks instead, `Unclear.former` has the old reading.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.refusals import Refusal
from bot.space_empires.rules.enums import LONGEST_FLEET
from bot.space_empires.rules.notation.grammar import (
    BRACKETED,
    SEPARATOR,
    groups_in,
    only_tech,
    phrases,
    pieces,
)
from bot.space_empires.rules.notation.layout import BRACKETED_GROUPS, HEX, indent, plain_lines
from bot.space_empires.rules.notation.lexer import TACTICS_LAST, Names
from bot.space_empires.rules.notation.parser import read_groups
from bot.space_empires.rules.notation.phrase import Reader
from bot.space_empires.rules.notation.questions import Unclear
from bot.space_empires.rules.notation.readers.forces import rating_stem
from bot.space_empires.rules.notation.spreadsheets import as_lines
from bot.space_empires.rules.notation.vocabulary import CARD_LABELS, HEADINGS
from bot.space_empires.rules.notation.whole_fleet.tech_or_unit import as_group

_LOWERED = re.compile(
    r"(?<![^\W\d_])(?:(?P<other>point|pt|printed)[\W_]*)?"
    r"(?:attack|att|atk|defen[cs]e|def|hull)(?:[^\w,;\n+]|_)*?[-‐-―−]\d",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"#[^\w,;\n]*(\d+)")
_SIZED_GROUP = re.compile(r"(?<=\S),?\s+group \d{1,3}:\s*\w+ (?:ship|unit)s?\b", re.IGNORECASE)
_SENTENCE_OF_TECH = re.compile(
    r"[.!]\s+(?=((?:i|we|my|our|tech\w*|every\w*|each|both)\b[^,;]{0,200}))", re.IGNORECASE
)
_EACH = re.compile(r" ?\b(?:each|both)\b", re.IGNORECASE)
_IGNORED = re.compile(
    r"(?i)\b(?:no ?(?:techs?|upgrades)|unupgraded)\b|(?<=\(\d )each|^\W*(?:vets|veterans|elites):"
)
"""Words that changed nothing."""
_MOST_QUESTIONS = 50


def respell(text: str, names: Names) -> str:
    """Return the text with the meaning that it had. One that still means the same is left as it is."""
    respelt = text
    for _ in range(2):  # An answer can uncover more: a table is read only once its count column is known.
        respelt = _answer_as_before(_respell_lines(respelt, names), names)
    if respelt.splitlines() == plain_lines(text):
        return text
    before, after = _meaning(text, names), _meaning(respelt, names)
    if before is not None and after in (None, before):
        return text
    # Spaces mean nothing beside a comma, and so are what a fleet at the limit can spare.
    return respelt if len(respelt) <= LONGEST_FLEET else re.sub(r" *, *", ",", respelt)[:LONGEST_FLEET]


def _meaning(text: str, names: Names) -> object:
    try:
        found, owned = read_groups(text, names, [])
    except Refusal:
        return None
    groups = [
        (one.unit, one.count or 1, one.tech, one.experience, one.modifiers, one.flags, one.cards, one.amounts)
        for one in found
    ]
    return groups, owned.cards, owned.orders


def _answer_as_before(text: str, names: Names) -> str:
    for _ in range(_MOST_QUESTIONS):
        try:
            read_groups(text, names, [])
        except Unclear as question:
            if question.former and (answered := question.answered(text, question.former)):
                text = answered
                continue
        except Refusal:
            pass
        break
    return text


def _respell_lines(text: str, names: Names) -> str:
    lines = plain_lines(unicodedata.normalize("NFKC", text))
    with suppress(Refusal):
        lines = as_lines(lines, names, [], as_before=True)
    lines = [_respell_line(line, names) for line in lines]
    return "\n".join(_with_tech_indented(lines, names))


def _respell_line(line: str, names: Names) -> str:
    line = _LOWERED.sub(lambda found: _as_printed(found, names), line)
    line = re.sub(r"(^|[\s(\[]) printed", r"\1printed", line)
    line = _NUMBERED.sub(lambda found: _card_or_counter(found, names), line)
    line = _IGNORED.sub("", line)
    line = _SIZED_GROUP.sub("", line)  # It was passed over as a heading.
    line = re.sub(r"(?<=\S)\s+(?=\(s\))", "", line, flags=re.IGNORECASE)  # A plural, and not Skilled
    line = TACTICS_LAST.sub(lambda run: run.expand(r"\1 \2 \3 Tran" if run[2] else r"\1\3 Tran"), line)
    line = _SENTENCE_OF_TECH.sub(lambda stop: stop[0] if Reader(stop[1], names).has_unit() else " ", line)
    line = re.sub(r"(?i)\b(attack|defen[cs]e) \+ (?=\d)", r"\1+", line)
    line = HEX.sub(lambda place: re.sub(r"(?i)^at\s+(?=[adtm]\d)", "", place[0]), line)
    for piece in SEPARATOR.split(line) if _EACH.search(line) else ():
        if any(group.each for group in groups_in(piece, names)):
            line = line.replace(piece, _EACH.sub("", piece))
    if BRACKETED_GROUPS.fullmatch(line):
        line = line.replace("[", "(").replace("]", ")")
    return line


def _as_printed(lowered: re.Match[str], names: Names) -> str:
    """It lowered a value, unless its word ends the name of a tech or a unit: "Point Defense-1"."""
    before = Reader(lowered.string[: lowered.end()][-LONGEST_NAME:], names)
    last = len(before.words) - 2
    in_a_name = any((found := before.match(names, ahead=at)) and at + found[1] >= last for at in range(last))
    return lowered[0] if lowered["other"] or in_a_name else f" printed {lowered[0]}"


def _card_or_counter(number: re.Match[str], names: Names) -> str:
    """It was a card if it came after a type, with no other type before the next comma."""
    line = BRACKETED.sub(lambda inside: SEPARATOR.sub(" ", inside[0]), number.string)
    before_text = SEPARATOR.split(line[: number.start()])[-1]
    before = Reader(before_text, names)
    after_text = SEPARATOR.split(line[number.end() :])[0]
    if ". " in after_text and not _is_readable(before_text + number[0] + after_text, names):
        after_text = after_text.partition(". ")[0]  # It was read a sentence at a time.
    after = Reader(after_text, names)
    types = [found[0] for at in range(len(before.words)) if (found := before.match(names, ahead=at))]
    last_words = ["".join(word.text for word in before.words[-length:]) for length in (1, 2, 3)]
    already_a_card = not CARD_LABELS.isdisjoint(last_words)
    # A campaign file comes without the library that has its server's own types.
    unknown_type = not (
        types or HEADINGS & {word.text for word in before.words} or _is_readable(before_text, names)
    )
    if (
        not (types or unknown_type)
        or after.has_unit()
        or already_a_card
        or any(rating_stem(unit, names) for unit in types)
    ):
        return number[0]
    spaced = number.string[: number.start()][-1:].isalnum()
    return f" card {number[1]}" if spaced else f"card {number[1]}"


def _is_readable(piece: str, names: Names) -> bool:
    try:
        phrases(piece, names)
    except Refusal:
        return not any(map(str.isalpha, piece))
    return True


def _with_tech_indented(lines: list[str], names: Names) -> Iterator[str]:
    """Yield the lines, with each that has only tech set in below its Group."""
    margin: int | None = None
    for line, parts in zip(lines, pieces(lines), strict=True):
        if not _can_be_all_tech(parts, names):
            margin = max(margin or 0, indent(line)) if Reader(line, names).has_unit() else margin
        elif margin is None:
            line = _with_groups_spelt_out(line, parts, names)
            margin = indent(line) if Reader(line, names).has_unit() else None
        elif indent(line) <= margin:
            line = " " * (margin + 2) + line
        elif groups_in(line, names):
            margin = max(margin or 0, indent(line))
        yield line


def _with_groups_spelt_out(line: str, parts: list[str], names: Names) -> str:
    """Above the first Group nothing can be set in, so the Fighters of "Attack 1, Fighters 2" get a count."""
    if len(parts) == 1 and not line.lstrip().casefold().startswith("tech"):
        return line
    for part in parts:
        if only_tech(part, names) and len(found := groups_in(part, names)) == 1:
            line = line.replace(part.strip(), as_group(found[0]), 1)
    return line


def _can_be_all_tech(parts: list[str], names: Names) -> bool:
    try:
        return all(
            only_tech(part, names) or not any(one.unit for one in phrases(part, names)) for part in parts
        )
    except Refusal:
        return not any(Reader(part, names).has_unit() for part in parts)
