"""Reading a roster, as lines of fleet notation with counters and places, and writing one out.

Homeworld: 4 SY, CA#1 x3 a1 d1
2 DD#2 veteran at Vega
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.core.refusals import BadContent, PastLimit, Refusal
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books, Estate
from bot.space_empires.economy.model.limits import MOST_GROUPS
from bot.space_empires.economy.model.pieces import EmpireGroup
from bot.space_empires.economy.roster import counters, outfits
from bot.space_empires.economy.roster.battles import from_squadron
from bot.space_empires.economy.roster.changes import with_estate
from bot.space_empires.economy.roster.corrections import corrected
from bot.space_empires.economy.roster.places import spelt
from bot.space_empires.economy.roster.roster_lines import RosterLine, entries
from bot.space_empires.rules.enums import Tech
from bot.space_empires.rules.notation.parser import parse
from bot.space_empires.rules.notation.whole_fleet.notes import NOT_A_COUNT, READ_AS_ONE
from bot.space_empires.rules.units.cards import MOST_CARDS, OF_AN_EMPIRE
from bot.space_empires.rules.units.fleets import Fleet
from bot.space_empires.rules.units.production import Perk

LONGEST_ROSTER = 40_000
_HIGH_COUNTER = re.compile(r"(?P<type>(?:\d+\s+)?[^\W\d]\w*\s?)#(?P<number>\d{3})(?!\d)")


class Pasted(NamedTuple):
    books: Books
    groups: list[EmpireGroup]
    """Those that were read, as they now stand in the roster."""
    notes: list[str]
    """Plain text: where the roster differs from what was typed, or may surprise its owner."""


def paste(books: Books, text: str, catalogue: Catalogue, whole: bool = False, reason: str = "") -> Pasted:
    """Add the Groups in a text. One whose counter is in the roster replaces it, and keeps its id.

    With `whole`, the text replaces the whole roster. Before a game, the empire's tech rises to match.
    """
    if len(text) > LONGEST_ROSTER:
        raise PastLimit(f"The roster is over {LONGEST_ROSTER:,} characters.", "Enter it in parts.")
    notes: list[str] = []
    read = list(entries(text, books.estate, catalogue, notes))
    fleets = _fleets(read, books.estate, catalogue)
    cards = [card.name for fleet in fleets for card in fleet.cards if card.kind in OF_AN_EMPIRE]
    estate = books.estate
    if new := [name for name in dict.fromkeys(cards) if name not in estate.cards]:
        estate = replace(estate, cards=(*estate.cards, *new)[:MOST_CARDS])
        notes.append(f"Your empire now has {', '.join(new)}.")
        fleets = _fleets(read, estate, catalogue)
    groups = [
        group
        for entry, fleet in zip(read, fleets, strict=True)
        for group in _groups(entry, fleet, estate, catalogue)
    ]
    if not groups:
        raise BadContent("The roster has no Groups.", "Write one to a line, as in CA#1 x3 a1 d1 at Vega.")
    notes += [note for fleet in fleets for note in fleet.notes if not note.endswith(NOT_A_COUNT)]
    if not books.playing:
        estate = _with_implied_tech(estate, groups, fleets, catalogue, notes)
    estate, ids = _placed(estate, groups, whole, catalogue, notes)
    built = [catalogue.unit(group.unit).needs.get(Tech.SIZE, 0) for group in groups if not group.prize]
    books = with_estate(books, replace(estate, largest=max([estate.largest, *built])), catalogue)
    groups = [group for group in books.estate.groups if group.id in ids]
    what = "Roster replaced" if whole else f"Entered {', '.join(group.name for group in groups[:8])}"
    return Pasted(corrected(books, what, reason), groups, list(dict.fromkeys(notes)))


def read_design(text: str, estate: Estate, catalogue: Catalogue) -> EmpireGroup:
    """Return the Unique Ship in a text such as "Unique B5-1x2 salvo"."""
    read = list(entries(text, estate, catalogue, []))
    fleets = _fleets(read, estate, catalogue)
    found = [
        group
        for entry, fleet in zip(read, fleets, strict=True)
        for group in _groups(entry, fleet, estate, catalogue)
    ]
    if len(found) != 1 or not found[0].figures or catalogue.unit(found[0].unit).force:
        raise BadContent("That is not one Unique Ship.", "Write it as in Unique B5-1x2 salvo.")
    [group] = found
    general = (Tech.ATTACK, Tech.DEFENSE, Tech.TACTICS, Tech.MOVE)
    tech = {key: level for key, level in group.tech.items() if key not in general}
    return EmpireGroup(unit=group.unit, code=group.code, figures=group.figures, tech=tech, cards=group.cards)


def _fleets(read: Sequence[RosterLine], estate: Estate, catalogue: Catalogue) -> list[Fleet]:
    kept = catalogue.cards(estate.cards)
    content, done = catalogue.content, {}
    for entry in read:
        if entry.notation in done:
            continue
        # In a fleet so high a number may be a card's, and is asked about. In a roster it is the counter's.
        high = _HIGH_COUNTER.match(entry.notation)
        notation = f"{high['type']}#1{entry.notation[high.end() :]}" if high else entry.notation
        try:
            fleet = parse(notation, content.units, content.cards, kept=kept)
            units = [one.design.unit for one in fleet.squadrons]
            own = not any(one.prize or one.design.alternate for one in fleet.squadrons)
            if (
                estate.alternate
                and own
                and any(catalogue.coded(unit.code, True) != catalogue.coded(unit.code) for unit in units)
            ):
                fleet = parse(f"{notation}, all alt", content.units, content.cards, kept=kept)
        except Refusal as refusal:
            instead = f"{refusal.instead} A place goes after “at”, or before a colon."
            raise type(refusal)(f"Line {entry.line}: {refusal.cause}", instead) from None
        if "#" not in notation and any(note.endswith(READ_AS_ONE) for note in fleet.notes):
            raise BadContent(f"Line {entry.line}: “{notation[:60]}” has no count.", "Put it first: 3 SC.")
        if high and fleet.squadrons:
            first, *rest = fleet.squadrons
            fleet = replace(fleet, squadrons=(replace(first, counter=int(high["number"])), *rest))
        done[entry.notation] = fleet
    return [done[entry.notation] for entry in read]


def _groups(entry: RosterLine, fleet: Fleet, estate: Estate, catalogue: Catalogue) -> Iterator[EmpireGroup]:
    for squadron in fleet.squadrons:
        group = from_squadron(squadron, spelt(entry.place, estate))
        if not (group.prize or catalogue.unit(group.unit).force):
            levels = {tech.value: level for tech, level in squadron.design.tech.items()}
            own = replace(group, alternate=group.alternate or estate.alternate)
            group = replace(own, tech=outfits.carried(own, levels, estate, catalogue))
        most = catalogue.largest_group(group.unit)
        overflows = len(fleet.squadrons) > 1 and entry.notation.count("#") == 1 and group.size == most
        if squadron.counter == 0:
            raise BadContent(f"Line {entry.line}: there is no counter #0.", "Give the number printed on it.")
        if group.number and (group.size > most or overflows):
            raise BadContent(
                f"Line {entry.line}: that is too much for the one counter {group.name} (rule 2.3).",
                "Give each counter its own line, or leave the number out.",
            )
        yield from (replace(group, size=min(left, most)) for left in range(group.size, 0, -most))


def _with_implied_tech(
    estate: Estate,
    groups: Sequence[EmpireGroup],
    fleets: Sequence[Fleet],
    catalogue: Catalogue,
    notes: list[str],
) -> Estate:
    shown = [
        {str(tech): n for tech, n in one.design.tech.items()}
        for fleet in fleets
        for one in fleet.squadrons
        if not (one.prize or one.design.unit.force or catalogue.build(one.design.unit.name).move)
    ]
    for group in groups:
        if not (group.prize or catalogue.unit(group.unit).force):
            build = catalogue.build(group.unit)
            given = catalogue.perks(estate.cards, Perk.GIFT, catalogue.unit(group.unit))
            shown += [] if given else [build.needs]
            shown.append({key: n for key, n in group.tech.items() if not (build.move and key == Tech.MOVE)})
    raised: dict[str, int] = {}
    for levels in shown:
        raised |= {k: n for k, n in levels.items() if n > max(raised.get(k, 0), catalogue.level(estate, k))}
    if raised:
        names = ", ".join(catalogue.label(key, level) for key, level in raised.items())
        notes.append(f"Your empire now has the tech that these Groups need: {names}.")
    return replace(estate, tech=estate.tech | raised)


def _placed(
    estate: Estate, groups: Sequence[EmpireGroup], whole: bool, catalogue: Catalogue, notes: list[str]
) -> tuple[Estate, set[int]]:
    """Return the estate with these Groups on their counters, and their ids."""
    old = {(catalogue.build(group.unit).shares, group.number): group for group in estate.groups}
    if whole:
        counters.check_free(*estate.groups)
        estate = replace(estate, groups=())
    ids: set[int] = set()
    for group in sorted(groups, key=lambda group: not group.number):
        was = old.get((catalogue.build(group.unit).shares, group.number)) if group.number else None
        twins = [one for one in counters.sharing(group, estate, catalogue) if one.number == group.number]
        if group.number and any(one.id in ids for one in twins):
            raise BadContent(f"{group.name} is listed twice.", "Give each Group its own counter.")
        if was:
            counters.check_free(was)
            place = group.place if whole else group.place or was.place
            group = replace(
                group, id=was.id, place=place, gift=was.gift, studied=min(was.studied, group.size)
            )
            estate = (
                counters.updated(estate, group) if twins else replace(estate, groups=(*estate.groups, group))
            )
        else:
            number = group.number or counters.free_number(group, estate, catalogue)
            estate = counters.added(estate, replace(group, number=number))
            group = estate.groups[-1]
        ids.add(group.id)
        if not counters.is_in_box(group, group.number, catalogue):
            notes.append(f"{group.name} is beyond the counters in the box, and is kept anyway.")
    if len(estate.groups) > MOST_GROUPS:
        raise PastLimit(f"An empire has up to {MOST_GROUPS} Groups.", "Merge or remove some first.")
    return estate, ids
