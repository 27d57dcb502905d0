"""Places in a player's own words, and the Shipyards at them."""

import re

from bot.rules.core.refusals import BadContent
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Estate
from bot.space_empires.economy.model.limits import checked_place
from bot.space_empires.economy.model.pieces import FULL_COLONY, Colony, place_key
from bot.space_empires.rules.notation.lexer import RANKS, Cursor, key
from bot.space_empires.rules.notation.vocabulary import RANK_SHORTHAND
from bot.space_empires.rules.units.content import CardKind
from bot.space_empires.rules.units.production import Perk

_HOME = ("home", "hw", "homeworld", "home world", "the homeworld", "my homeworld")
_BEFORE_A_HEX = ("hex", "sector", "system")
_JOINERS = ("and", "plus", "&", "+")
_NOTATION = (*RANKS, "with", "w", "carrying", "prize", "each", "bid", "#", "scanner", "scanners", "pd")
_MOST_WORDS = 24


def known_place(typed: str, estate: Estate) -> str | None:
    """Return a place as the empire already spells it. "Home" and "HW" are its Homeworld."""
    name = place_key(typed)
    if found := [place for place in estate.places if place_key(place) == name]:
        return found[0]
    return next((colony.name for colony in estate.colonies if colony.homeworld and name in _HOME), None)


def spelt(typed: str, estate: Estate) -> str:
    """Return the place to store for what was typed."""
    typed = checked_place(typed)
    return known_place(typed, estate) or typed


def is_home_word(typed: str) -> bool:
    return place_key(typed) in _HOME


def with_at(piece: str, estate: Estate, catalogue: Catalogue) -> str:
    """Put "at" before a known place that ends the piece: "SC Vega", "CO to Vega", "SY (Vega)"."""
    for gap in re.finditer(r"\s+(?:(?:to|on)\s+|[-–]\s+|\()?", piece[:200]):
        rest = piece[gap.end() :].rstrip("). ")
        place = None if re.fullmatch(r"\w?\d+", rest) else known_place(rest, estate)
        if place and key(rest) not in catalogue.names and key(rest) not in catalogue.names.cards:
            return f"{piece[: gap.start()]} at {place}"
    return piece


def split_place(text: str, estate: Estate, catalogue: Catalogue) -> tuple[str, str, str]:
    """Return the place that begins a text, the words for the ships that are there, and any further ships.

    A place's name ends where notation begins: "Vega x3 a1 and 2 DD".
    """
    words = text.strip('"“”. ').split()
    if known_place(whole := " ".join(words), estate):
        return whole, "", ""
    starts = [at for at in range(1, len(words[:_MOST_WORDS])) if words[at - 1].lower() not in _BEFORE_A_HEX]
    after = {at: " ".join(words[at : at + 6]) for at in starts}
    further = next((at for at in starts if _starts_ships(Cursor(after[at]), catalogue)), len(words))
    end = next((at for at in starts if at >= further or _starts_notation(after[at], catalogue)), further)
    if after.get(further, "").startswith("(") or words[further - 1 : further] in (["with"], ["carrying"]):
        further = len(words)  # They are cargo, or some of the same ships.
    place = " ".join(words[:end]).strip('"“”.:-– ')
    said = " ".join(words[end:further])
    if not known_place(place, estate):
        _check_one_place(place, catalogue)
    if re.fullmatch(r"\(?[ADMT]\d+\)?", said):
        instead = f'For a hex, end the line with @ "{place[:40]} {said[:6]}". For tech, use a small letter.'
        raise BadContent(f"“{said[:6]}” could be a hex or tech.", instead)
    return place, said, " ".join(words[further:])


def _check_one_place(place: str, catalogue: Catalogue) -> None:
    two = re.search(r"(?i)\s(?:and|or|&|\+)\s", place) and "between" not in place.lower()
    before, at, _ = place.partition(" at ")
    if two or (at and (before[-1].isdecimal() or key(before) in catalogue.names)):
        raise BadContent(f"“{place[:60]}” could be two places.", "Write the ships for each place apart.")
    cursor = Cursor(place)
    if re.match(r"\+?\d/", place) or (
        cursor.take(catalogue.tech_words) and cursor.gap() == " " and cursor.is_number()
    ):
        raise BadContent(f"“{place[:60]}” is tech, and no place.", "Write “with” before tech.")
    if re.match(r"\d+ ", place) and _starts_ships(Cursor(place), catalogue):
        raise BadContent(f"“{place[:60]}” is a Group, and no place.", "Put a comma between Groups.")


def _starts_ships(cursor: Cursor, catalogue: Catalogue) -> bool:
    joined = cursor.skip(*_JOINERS)
    counted = cursor.number() is not None or cursor.skip("a", "an")
    cursor.skip("x")
    cursor.take(RANKS)
    unit = cursor.take(catalogue.names)
    return bool(unit and unit.fielded and (joined or counted or cursor.peek() in ("#", "x")))


def _starts_notation(text: str, catalogue: Catalogue) -> bool:
    cursor = Cursor(text)
    if cursor.peek() in _NOTATION or (cursor.peek(1) in ("cp", "ship", "ships") and cursor.is_number()):
        return True
    card = cursor.match(catalogue.names.cards)
    if card and card[0].kind in (CardKind.CREW, CardKind.ABILITY):
        return True
    if text.startswith("(") and (cursor.is_number() or cursor.peek() in RANK_SHORTHAND):
        return True
    cursor.skip(*_JOINERS)
    levelled = cursor.take(catalogue.tech_words) is not None or cursor.skip("x")
    return cursor.is_number() and (levelled or "/" in cursor.gap(1))


def full_size(colony: Colony, catalogue: Catalogue) -> int:
    if not colony.homeworld:
        return FULL_COLONY
    return 20 if catalogue.options.facilities else 30


def shipyards(estate: Estate, catalogue: Catalogue, building: bool = False) -> dict[str, int]:
    """Return how many Shipyards each place counts as having, by `place_key`, for refits or for `building`."""
    producing = {place_key(colony.name) for colony in estate.colonies if colony.produces}
    tied = building and catalogue.perks(estate.cards, Perk.YARDS_NEED_COLONY)
    found: dict[str, int] = {}
    for group in estate.groups:
        name = place_key(group.place)
        if catalogue.build(group.unit).yard:
            works = name in producing or not tied
        else:
            works = name in producing and bool(catalogue.perks(group.cards, Perk.SHIPYARD))
        if works:
            found[name] = found.get(name, 0) + group.size
    if catalogue.perks(estate.cards, Perk.COLONY_YARD):
        for colony in estate.colonies:
            if colony.cp >= full_size(colony, catalogue):
                found[place_key(colony.name)] = found.get(place_key(colony.name), 0) + 1
    return found
