"""Reading the number on a Group's counter: DD #3, "CA group 2", SC1 x3."""

from bot.space_empires.rules.enums import Trait
from bot.space_empires.rules.notation.phrase import Phrase, Reader, Style
from bot.space_empires.rules.notation.questions import Unclear, literal
from bot.space_empires.rules.units.fleets import HIGHEST_COUNTER

_LABELS = ("group", "grp", "gp", "counter", "stack", "squadron", "no", "nr")
_FIRST_UNLIKELY = 100
"""No empire has so many counters of a type, so from here on a card may be meant."""


def starts_counter(reader: Reader) -> bool:
    return reader.peek() == "#" and reader.peek(1).isdecimal()


def read_counter(reader: Reader, phrase: Phrase) -> bool:
    """Read "#3" anywhere on a Group, or "group 3" after its type."""
    if _is_labelled(reader, phrase):
        reader.at += 1
        if reader.peek() != "#" and phrase.count is None and not reader.peek(1):
            number = reader.peek()[:3]
            answers = literal(f"#{number}", f"x{number}")
            cause = f"{number} could be the counter's number or a count"
            raise Unclear.about(phrase.source, cause, answers, rf"{reader.peek(-1)}\W*{number}")
        reader.skip("#")
    elif starts_counter(reader):
        _check_marked(reader, phrase)
        reader.at += 1
    else:
        return False
    _take(reader, phrase)
    return True


def read_joined_counter(reader: Reader, phrase: Phrase) -> None:
    """Read the number in SC1, BB-1 or "CA 1 x3", where it cannot be the count."""
    if Style.NUMBERED not in reader.style or (phrase.unit and Trait.MONSTER in phrase.unit.traits):
        return
    dashed = int(reader.peek() == "-")
    if not reader.peek(dashed).isdecimal() or reader.peek(dashed + 1) == "-" or "/" in reader.gap(dashed + 1):
        return
    counted = (reader.peek(1) == "x" and reader.is_number(2)) or _is_count_set_apart(reader)
    if reader.glued() or (counted and not dashed and phrase.count is None):
        reader.at += dashed
        _take(reader, phrase)


def _is_count_set_apart(reader: Reader) -> bool:
    """Return whether a second number follows, as in "CA 1 (3)" or "CA 1: 3 ships"."""
    apart = reader.gap(1).strip() in (":", "(")
    alone = reader.gap(2).startswith(")") or reader.peek(2) in ("", "ship", "ships", "unit", "units")
    return apart and alone and reader.peek(1).isdecimal()


def _is_labelled(reader: Reader, phrase: Phrase) -> bool:
    if not phrase.unit or reader.peek() not in _LABELS:
        return False
    number = 2 if reader.peek(1) == "#" else 1
    if not reader.peek(number).isdecimal() or ":" in reader.gap(1):
        return False
    heads_others = reader.unit_within(number + 1, number + 4)  # "Carrier group 1: 2 CV"
    return not heads_others or reader.peek(number + 1) == "x"


def _check_marked(reader: Reader, phrase: Phrase) -> None:
    number = reader.peek(1)[:4]
    pattern, last = rf"#\W*{number}(?!\d)", not reader.has_unit(2)
    card = reader.names.numbered.get(int(number))
    if card and last and (reader.peek(-1) in ("with", "w") or int(number) >= _FIRST_UNLIKELY):
        cause = f"#{number} would be the number on the counter, and card {number} is {card.name}"
        answers = {f"card {number} ({card.name})": f"card {number}"}
        raise Unclear.about(phrase.source, cause, answers, pattern)
    if phrase.count is None and not reader.glued(1) and (":" in reader.gap(1) or reader.names_unit(2)):
        answers = {f"a count of {number}": number, f"counter #{number}": f"#{number}"}
        cause = f"{number} could be a count or the counter's number"
        raise Unclear.about(phrase.source, cause, answers, pattern, former=f"#{number}")


def _take(reader: Reader, phrase: Phrase) -> None:
    number = reader.number() or 0
    if phrase.counter not in (None, number):
        raise phrase.refusal("there are two counters", "Write a Group for each: DD #1 x3, DD #2 x2.")
    phrase.counter = number if number <= HIGHEST_COUNTER else None
