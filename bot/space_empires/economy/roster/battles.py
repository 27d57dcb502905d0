"""Sending Groups to a battle, and writing back what became of them."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.core.refusals import BadContent, PastLimit
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books, Estate, noted
from bot.space_empires.economy.model.ledger import Account
from bot.space_empires.economy.model.limits import LONGEST_PLACE, MOST_COLONIES, MOST_GROUPS, Limit, against
from bot.space_empires.economy.model.pieces import Colony, EmpireGroup
from bot.space_empires.economy.roster import colonies, corrections, counters, outfits
from bot.space_empires.economy.roster.places import spelt
from bot.space_empires.rules.enums import MOST_UNITS, Experience, Tech, Trait
from bot.space_empires.rules.units.designs import lowest, refit
from bot.space_empires.rules.units.fleets import Fleet, Squadron


class Joined(NamedTuple):
    """What became of a Group of the roster's that a GM brought into a battle."""

    lost: int
    stayed: int
    promoted: bool


class EmpireOutcome(NamedTuple):
    """What a battle did to one empire."""

    survivors: Mapping[int, Sequence[Squadron]]
    """By Group id. A Group that is left out was lost. One that was split in the battle has several."""
    gained: Sequence[Squadron] = ()
    """Prizes, and any other unit that it did not bring."""
    place: str = ""
    """Where it was fought. What is gained is put there."""
    retreated: Mapping[int, str] | None = None
    """The place of each Group that left the hex."""
    tech: Mapping[Tech, int] | None = None
    """The levels that it reached by capture."""
    spent: Sequence[str] = ()
    """Cards from its hand, once for each copy."""
    colony: Colony | None = None
    """Its colony there as it now stands, whether kept or captured."""
    colony_lost: bool = False
    joined: Mapping[int, Joined] | None = None
    """By Group id."""
    excused: Container[int] = ()
    """The Groups that a GM took out, which stay as they were."""


def to_squadron(group: EmpireGroup, estate: Estate, catalogue: Catalogue) -> Squadron:
    cards = tuple(catalogue.cards(group.cards))
    design = outfits.design(group, estate, catalogue)
    squadron = Squadron(design, group.size, group.experience, group.aboard, cards, group.prize, group.damage)
    return replace(squadron, counter=group.number or None)


def to_fleet(groups: Sequence[EmpireGroup], estate: Estate, catalogue: Catalogue) -> Fleet:
    """Return these Groups, one Squadron each and in order, with the empire's cards and empire-wide tech."""
    for group in groups:
        if not catalogue.knows(group):
            cause = f"{group.name} is a {group.unit}, which is no longer in the library."
            raise BadContent(cause, "Leave it out, or put the unit back.")
    if sum(group.size for group in groups) > MOST_UNITS:
        raise PastLimit(f"That is more than {MOST_UNITS} units.", "Bring fewer.")
    squadrons = [to_squadron(group, estate, catalogue) for group in groups]
    shared = {tech: level for tech in outfits.EMPIRE_WIDE if (level := catalogue.level(estate, tech))}
    for at, squadron in enumerate(squadrons):
        if shared and not (squadron.prize or squadron.design.unit.force):
            squadrons[at] = replace(squadron, design=refit(squadron.design, squadron.design.tech | shared))
            break
    return Fleet(tuple(squadrons), cards=tuple(map(catalogue.card, estate.cards)))


def from_squadron(squadron: Squadron, place: str = "") -> EmpireGroup:
    """Return it as a Group with no id."""
    design = squadron.design
    unit = design.printed or design.unit
    figures = f"{unit.weapon_class}{unit.attack}-{unit.defense}x{unit.hull}"
    return EmpireGroup(
        unit=unit.name,
        code=unit.code or unit.name,
        number=squadron.counter or 0,
        size=squadron.count,
        tech={
            tech.value: level
            for tech, level in design.tech.items()
            if level > lowest(design.unit, tech) and tech not in (*outfits.EMPIRE_WIDE, Tech.SIZE)
        },
        experience=squadron.experience,
        cards=tuple(card.name for card in squadron.cards),
        place=place,
        figures=figures if Trait.DESIGNED in unit.traits and not unit.counters else "",
        modifiers=design.modifiers,
        alternate=design.alternate,
        aboard=squadron.aboard,
        prize=squadron.prize,
        damage=squadron.damage,
    )


def enter(books: Books, ids: Sequence[int], battle: int, place: str = "") -> Books:
    """Hold exactly these Groups for a battle, in place of any that it held, and move them to its place."""
    books = release(books, battle)
    groups = [books.estate.group(id) for id in dict.fromkeys(ids)]
    counters.check_free(*groups)
    for group in groups:
        if not group.number:
            cause = f"The captured {group.code} has no counter"
            raise against(Limit.COUNTERS, "19.4", cause, "Merge or scuttle a Group of that type first.")
    if len(books.battles) >= MOST_GROUPS:
        raise PastLimit(f"An empire is in up to {MOST_GROUPS} battles at once.", "Close one first.")
    place = spelt(place, books.estate)
    held = (replace(group, battle=battle, place=place or group.place) for group in groups)
    return replace(books, estate=counters.updated(books.estate, *held), battles=(*books.battles, battle))


def release(books: Books, battle: int) -> Books:
    """Let a battle's Groups go unchanged, as when it is abandoned."""
    freed = (replace(group, battle=0) for group in books.estate.groups if group.battle == battle)
    battles = tuple(other for other in books.battles if other != battle)
    return replace(books, estate=counters.updated(books.estate, *freed), battles=battles)


def write_back(books: Books, battle: int, outcome: EmpireOutcome, catalogue: Catalogue) -> Books:
    """Enter a battle's result and let its Groups go. A second time, it changes nothing."""
    if battle not in books.battles:
        return books
    fought = [group for group in books.estate.groups if group.battle == battle]
    books = release(books, battle)
    place, estate = spelt(outcome.place[:LONGEST_PLACE], books.estate), books.estate
    newcomers: list[EmpireGroup] = []
    for group in (one for one in fought if one.id not in outcome.excused):
        where = spelt((outcome.retreated or {}).get(group.id, group.place)[:LONGEST_PLACE], estate)
        parts = _survivors(
            replace(group, battle=0, place=where), outcome.survivors.get(group.id, ()), catalogue
        )
        parts = [one for part in parts for one in _on_counters(part, part.size, catalogue)]
        estate = counters.updated(estate, parts[0]) if parts else counters.reduced(estate, group, group.size)
        newcomers += parts[1:]
    for squadron in outcome.gained:
        newcomers += _on_counters(from_squadron(squadron, place), squadron.count, catalogue)
    hand = list(estate.cards)
    for name in outcome.spent:
        if name in hand:
            hand.remove(name)
    books = replace(books, estate=replace(estate, cards=tuple(hand)))
    for id, joined in (outcome.joined or {}).items():
        books = _after_joining(books, books.estate.group(id), joined, place)
    for group in newcomers:
        books = _arrived(books, group, catalogue)
    books = _colony_after(books, place, outcome)
    if books.sheet:  # The phase opened while they were away.
        books = outfits.with_green_promoted(books, catalogue)
    return corrections.learn(books, outcome.tech or {}, catalogue, "captured")


def _on_counters(group: EmpireGroup, count: int, catalogue: Catalogue) -> list[EmpireGroup]:
    """Return so many of a Group's units, as few Groups as will hold them. The first has its Crew."""
    most, crew = catalogue.largest_group(group.unit), catalogue.crew(group)
    bare = replace(group, cards=tuple(name for name in group.cards if name not in crew))
    return [
        replace(group if left == count else bare, size=min(left, most)) for left in range(count, 0, -most)
    ]


def _after_joining(books: Books, group: EmpireGroup, joined: Joined, place: str) -> Books:
    """It takes its losses. Only if all of it came is it promoted, and moved there."""
    if group.battle:
        return noted(books, Account.NOTE, f"{group.name} lost {joined.lost} while it was in another battle")
    if joined.stayed >= group.size - joined.lost:
        rank = Experience(min(Experience.LEGENDARY, group.experience + joined.promoted))
        group = replace(group, place=place or group.place, experience=rank)
    return replace(books, estate=counters.reduced(books.estate, group, joined.lost))


def _survivors(group: EmpireGroup, squadrons: Sequence[Squadron], catalogue: Catalogue) -> list[EmpireGroup]:
    """Return what is left of a Group. Its parts join up again if their experience and abilities agree."""
    parts: list[EmpireGroup] = []
    least = min(group.experience, Experience.SKILLED)  # A phase may have opened meanwhile.
    for squadron in squadrons:
        part = replace(
            group,
            size=squadron.count,
            experience=max(squadron.experience, least) if catalogue.options.experience else group.experience,
            cards=tuple(card.name for card in squadron.cards),
            damage=squadron.damage,
            aboard=squadron.aboard,
            studied=min(group.studied, squadron.count),
        )
        for at, other in enumerate(parts):
            if other.experience == part.experience and counters.alike(other, part, catalogue):
                size = other.size + part.size
                cards = tuple(dict.fromkeys((*other.cards, *part.cards)))
                parts[at] = replace(other, size=size, cards=cards, studied=min(group.studied, size))
                break
        else:
            parts.append(part)
    return parts


def with_arrival(books: Books, ship: EmpireGroup, count: int, catalogue: Catalogue) -> Books:
    """Return the books with this many of a ship on counters, or refuse if the roster is full."""
    for group in _on_counters(ship, count, catalogue):
        if len(books.estate.groups) >= MOST_GROUPS:
            raise PastLimit(f"An empire has up to {MOST_GROUPS} Groups.", "Merge or remove some first.")
        books = _arrived(books, group, catalogue)
    return books


def _arrived(books: Books, group: EmpireGroup, catalogue: Catalogue) -> Books:
    """A prize with no counter joins a like Group, or waits for its owner to free one (19.4)."""
    estate = books.estate
    taken = {0, *(one.number for one in counters.sharing(group, estate, catalogue))}
    own = not (group.id or group.prize or group.number in taken)  # A reinforcement's, as the GM wrote it.
    number = group.number if own else counters.free_number(group, estate, catalogue)
    full = len(estate.groups) >= MOST_GROUPS
    if full or not counters.is_in_box(group, number, catalogue):
        for other in estate.at(group.place):
            room = other.size + group.size <= catalogue.largest_group(group.unit)
            like = other.experience == group.experience and counters.alike(other, group, catalogue)
            if room and like and not other.battle:
                joined = replace(other, size=other.size + group.size)
                return replace(books, estate=counters.updated(estate, joined))
        number = 0 if group.prize else number
    if full:
        return noted(books, Account.NOTE, f"{group.size} {group.code} left out, as the roster is full")
    return replace(books, estate=counters.added(estate, replace(group, number=number)))


def _colony_after(books: Books, place: str, outcome: EmpireOutcome) -> Books:
    had = books.estate.colony(place)
    if outcome.colony_lost and had:
        return colonies.remove_colony(books, place)
    if outcome.colony and (had or len(books.estate.colonies) < MOST_COLONIES):
        return colonies.set_colony(books, outcome.colony)
    return books
