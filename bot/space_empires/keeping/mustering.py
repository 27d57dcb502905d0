"""Bringing a roster's Groups to a battle, and holding them for as long as its state has them."""

import re
import zlib
from collections.abc import Container, Iterator, Sequence
from functools import cache

from msgspec import json
from msgspec.structs import replace

from bot.rules.core.commands import Command
from bot.rules.core.refusals import BadContent, Refusal
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books, Estate
from bot.space_empires.economy.model.limits import one_line
from bot.space_empires.economy.model.pieces import Colony, EmpireGroup, same_place
from bot.space_empires.economy.roster import battles
from bot.space_empires.economy.roster.outfits import as_compared
from bot.space_empires.economy.roster.picking import pick
from bot.space_empires.economy.roster.places import known_place, spelt
from bot.space_empires.rules.enums import UnitKind
from bot.space_empires.rules.model.empires import Detachment
from bot.space_empires.rules.model.state import DEFENDING, Battle
from bot.space_empires.rules.notation.parser import parse
from bot.space_empires.rules.prompts.fleets import kept_cards, muster, saved_names, skirmish
from bot.space_empires.rules.units.cards import can_move
from bot.space_empires.rules.units.content import DefendedColony, Unit
from bot.space_empires.rules.units.fleets import NO_FLEET, Fleet, Squadron, write_squadron
from bot.space_empires.rules.units.legality import check_fleet

COUNTER = re.compile(r"(?:[^\W\d][^\s#,;]*+ ?)?#\s?\d++(?: ?- ?#?\d++)?")
_BETWEEN = re.compile(r"(?:[\s,;&+]|\band\b)*+")
_AT = re.compile(r"(?P<what>.*?)(?:(?:^| )(?:at|in|from) |@ ?)(?P<place>.+)", re.IGNORECASE)


def names_groups(text: str, estate: Estate) -> bool:
    """Return whether a typed fleet is only counters and places, with no size or tech of its own."""

    def is_roster(piece: str) -> bool:
        at = _AT.fullmatch(piece)
        bare = _BETWEEN.fullmatch(COUNTER.sub("", piece))
        everything = piece.lower() in ("all", "everything")
        return bool(bare or everything or known_place(at["place"] if at else piece, estate))

    pieces = list(filter(None, map(one_line, re.split(r"[,;\n]", text))))
    return bool(known_place(one_line(text), estate) or (pieces and all(map(is_roster, pieces))))


def answer(battle: Battle, number: int, command: Command, books: Books, rules: Catalogue, id: int) -> bool:
    """Enter the Groups that a command names, and return whether it named any."""
    estate, owner = books.estate, battle.owner(number)
    skirmish.set_hex(battle, command)
    if command.action == muster.GROUPS:
        text = command.text(muster.GROUPS)
    else:
        text = command.text("fleet")
        fleets = owner.empire.fleets if owner.empire else ()
        colony_alone = number == DEFENDING and battle.colony and estate.colonies and text.lower() == NO_FLEET
        if not (colony_alone or names_groups(text, estate)):
            return False
        if any(saved_names.is_name_of(battle, f, text) for f in fleets):
            return False
    place = known_place(one_line(text), estate) or ""
    if number == DEFENDING and (text.lower() == NO_FLEET or (place and not estate.at(place))):
        groups = []
    else:
        groups = (place and _able_at(battle, number, place, estate, rules, id)) or pick(text, estate, rules)
    battles.enter(books, [group.id for group in groups], id)  # Refuses a Group that is in another battle.
    together = groups[0].place if groups and all(same_place(g.place, groups[0].place) for g in groups) else ""
    named = defended_place(battle, estate, groups, rules) if number == DEFENDING else battle.options.place
    where = spelt(str(command.values.get("place") or named or place or together), estate)
    _man_the_colony(battle, number, groups, estate.colony(where), rules)
    sent = Detachment(tuple(group.id for group in groups), _checksum(groups), where)
    fleet = _fleet(battle, number, groups, estate, rules)
    muster.enter_groups(battle, number, command, fleet, sent)
    assert owner.fleet
    notes = (*owner.fleet.notes, *_cautions(battle, number, sent, estate))
    owner.fleet = replace(owner.fleet, notes=notes)
    return True


def defended_place(battle: Battle, estate: Estate, groups: Sequence[EmpireGroup], rules: Catalogue) -> str:
    """Return a defender's own name for the hex. The attacker's may differ, but a Base has not moved."""
    if known := known_place(battle.options.place, estate):
        return known
    cards = kept_cards.of_empire(battle, DEFENDING)
    fixed = (
        group.place
        for group in groups
        if (unit := rules.unit(group.unit)).kind is UnitKind.FIXED and not can_move(unit, cards)
    )
    at_home = battle.colony and battle.colony.homeworld
    home = (colony.name for colony in estate.colonies if at_home and colony.homeworld)
    return next(filter(None, (*home, *fixed)), battle.options.place)


def _man_the_colony(
    battle: Battle, number: int, groups: Sequence[EmpireGroup], colony: Colony | None, rules: Catalogue
) -> None:
    """Put a defender's colony in the battle, if they bring its garrison."""
    garrison = any(rules.unit(one.unit).kind is UnitKind.GROUND and not one.aboard for one in groups)
    if colony and garrison and number == DEFENDING and battle.options.skirmish and not battle.colony:
        skirmish.set_colony(
            battle, DefendedColony(cp=colony.cp, homeworld=colony.homeworld, barren=colony.barren)
        )


def _able_at(
    battle: Battle, number: int, place: str, estate: Estate, rules: Catalogue, id: int
) -> list[EmpireGroup]:
    """Return the Groups at a place that could come: not those in another battle, nor an attacker's Bases."""
    cards = kept_cards.of_empire(battle, number)

    def comes(unit: Unit) -> bool:
        return number % 2 == DEFENDING or (unit.kind is not UnitKind.MINE and can_move(unit, cards))

    free = (group for group in estate.at(place) if group.number and group.battle in (0, id))
    return [group for group in free if comes(rules.unit(group.unit))]


def _fleet(
    battle: Battle, number: int, groups: Sequence[EmpireGroup], estate: Estate, rules: Catalogue
) -> Fleet:
    """Return the Groups as this battle reads them, with its own library and its Scenario cards."""
    kept = kept_cards.of_empire(battle, number)
    read = cache(lambda text: parse(text, battle.units, battle.deck, battle.table, kept))
    squadrons: list[Squadron] = []
    for group, written in zip(groups, battles.to_fleet(groups, estate, rules).squadrons, strict=True):
        try:
            parts = read(write_squadron(replace(written, counter=None))).squadrons
        except BadContent as refusal:
            raise BadContent(
                f"{group.name}: {refusal.cause}", "Leave it out, or edit it in /empire."
            ) from None
        squadrons += (replace(part, counter=group.number, roster_id=group.id) for part in parts)
    fleet = replace(read(NO_FLEET), squadrons=tuple(squadrons), notes=())
    check_fleet(fleet, battle.table)
    return fleet


def _cautions(battle: Battle, number: int, sent: Detachment, estate: Estate) -> Iterator[str]:
    if number != DEFENDING:
        return
    colony = estate.colony(sent.place) if sent.place else None
    if colony and not battle.colony:
        yield f"Your colony at {colony.name} is not in this battle, so it will stay as it is."
    elif colony and battle.colony and colony.cp != battle.colony.cp:
        yield f"Your books have {colony.name} at {colony.cp} CP, and this battle at {battle.colony.cp}."
    elif battle.colony and estate.colonies and not colony:
        yield "To have what happens to the colony written back, give its name under Type counters."


def _checksum(groups: Sequence[EmpireGroup]) -> int:
    plain = list(map(as_compared, groups))
    return zlib.crc32(json.encode(plain, order="deterministic"))


def is_unchanged(books: Books, sent: Detachment) -> bool:
    by_id = {group.id: group for group in books.estate.groups}
    return _checksum([by_id[id] for id in sent.ids if id in by_id]) == sent.checksum


def held(books: Books, sent: Detachment | None, id: int) -> Books | None:
    """Return the books with just these Groups held for a battle, or None if any is no longer as it left."""
    if sent is None:
        return battles.release(books, id) if id in books.battles else books
    if not is_unchanged(books, sent):
        return None
    if id in books.battles and {one.id for one in books.estate.groups if one.battle == id} == set(sent.ids):
        return books
    try:
        return battles.enter(books, sent.ids, id)
    except Refusal:
        return None


def freed(books: Books, still_in: Container[int] = ()) -> Books:
    """Return the books with no Group held, but by these battles."""
    for id in books.battles:
        books = books if id in still_in else battles.release(books, id)
    return books
