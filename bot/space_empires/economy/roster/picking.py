"""Finding the Groups that a player means: "CA#1 DD#2", "CA 1-3", "all at Vega"."""

import re

from bot.rules.core.names import find
from bot.rules.core.refusals import IllegalChoice, PastLimit
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Estate
from bot.space_empires.economy.model.limits import one_line
from bot.space_empires.economy.model.pieces import EmpireGroup, place_key
from bot.space_empires.economy.roster.places import known_place
from bot.space_empires.rules.notation.lexer import Cursor
from bot.space_empires.rules.units.content import Unit

_LONGEST = 2000
_EVERYTHING = ("all", "everything", "everyone")
_AT = re.compile(r"(?:^|\s)(?:at|in|from)\s+|\s*@\s*", re.IGNORECASE)
_SEPARATOR = re.compile(r"[,;\n]")
_EXAMPLE = "Name counters, as in CA#1 DD#2, or a place."


def pick(typed: str, estate: Estate, catalogue: Catalogue) -> list[EmpireGroup]:
    """Return the Groups named by their counters, by type or by place, each once, in the order given."""
    if len(typed) > _LONGEST:
        raise PastLimit(f"That is over {_LONGEST} characters.", "Name a place instead.")
    pieces = [typed] if known_place(one_line(typed), estate) else _SEPARATOR.split(typed)
    found: dict[int, EmpireGroup] = {}
    last: Unit | None = None
    for piece in filter(None, map(one_line, pieces)):
        groups, last = _piece(piece, last, estate, catalogue)
        found.update((group.id, group) for group in groups)
    if not found:
        raise IllegalChoice("No Group is named.", _EXAMPLE)
    return list(found.values())


def _piece(
    piece: str, last: Unit | None, estate: Estate, catalogue: Catalogue
) -> tuple[list[EmpireGroup], Unit | None]:
    if "#" not in piece and known_place(piece, estate):
        return _at(piece, estate), None
    what, *where = _AT.split(piece, maxsplit=1)
    among = _at(where[0], estate) if where else list(estate.groups)
    if place_key(what) in _EVERYTHING or not what:
        return among, None
    cursor = Cursor(what)
    if not where and not (last and cursor.peek() in ("#", "and")) and not re.match(r"(?i)all\b|\d", what):
        named = cursor.match(catalogue.names)
        if not named:
            return _at(piece, estate), None
    return _counters(cursor, last, among, f" at {among[0].place}" if where else "", catalogue)


def _at(typed: str, estate: Estate) -> list[EmpireGroup]:
    place = known_place(typed, estate) or find(typed, estate.places, lambda name: [name], "place or counter")
    if groups := estate.at(place):
        return groups
    raise IllegalChoice(f"You have no Group at {place}.", _EXAMPLE)


def _counters(
    cursor: Cursor, unit: Unit | None, among: list[EmpireGroup], where: str, catalogue: Catalogue
) -> tuple[list[EmpireGroup], Unit | None]:
    found: list[EmpireGroup] = []
    while cursor.peek():
        if cursor.skip("and", "&", "+", "all", "my", "the"):
            continue
        named = cursor.take(catalogue.names)
        unit = named or unit
        numbers = _numbers(cursor) if unit else []
        if unit is None or not (named or numbers):
            raise IllegalChoice(f"“{cursor.peek()[:30]}” is not the type on a counter.", _EXAMPLE)
        if numbers and not named and cursor.match(catalogue.names) and cursor.peek(-2) != "#" and not found:
            raise IllegalChoice(f"“{numbers[0]} {cursor.peek()}” reads as a count.", _EXAMPLE)
        code = unit.code or unit.name
        family = [group for group in among if code in (group.code, catalogue.build(group.unit).shares)]
        if not family:
            raise IllegalChoice(f"You have no {code}{where}.", _EXAMPLE)
        for number in numbers:
            if not any(group.number == number for group in family):
                have = ", ".join(group.name for group in family[:12])
                raise IllegalChoice(f"You have no {code}#{number}{where}.", f"You have {have}.")
            found += [group for group in family if group.number == number]
        if not numbers:
            found += family
    return found, unit


def _numbers(cursor: Cursor) -> list[int]:
    """Read "#1", "1 #2" or "1-3"."""
    numbers: list[int] = []
    while True:
        through = bool(numbers) and cursor.peek(1).isdecimal() and cursor.skip("-", "to")
        cursor.skip("#", "-", "group", "no")
        if not cursor.peek().isdecimal():
            return numbers
        number = min(cursor.number() or 0, 1000)
        numbers += range(numbers[-1] + 1, number + 1) if through and number > numbers[-1] else [number]
