"""Changes to an empire that reach both its books and what it keeps for typed fleets."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from bot.rules.core.refusals import NotOffered, Refusal
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.model.pieces import EmpireGroup
from bot.space_empires.economy.roster import changes, corrections, outfits, pasting
from bot.space_empires.economy.roster.battles import from_squadron, with_arrival
from bot.space_empires.keeping.kept import KeptEmpire
from bot.space_empires.rules.enums import Gain
from bot.space_empires.rules.model import empires
from bot.space_empires.rules.model.empires import Prize
from bot.space_empires.rules.notation.parser import parse


def tidied(old: KeptEmpire, new: KeptEmpire, catalogue: Catalogue) -> KeptEmpire:
    """Return a changed empire with its cards in no saved fleet, and its prizes in its roster, if any."""
    if new.cards != old.cards and new.rest_of_books == old.rest_of_books:
        books = replace(new, cards=old.cards).books
        new = new.with_books(corrections.set_cards(books, new.cards, catalogue))
    if (new.cards, new.fleets) != (old.cards, old.fleets) and (own := {*old.cards, *new.cards}):
        units, cards = catalogue.content.units, catalogue.content.cards
        new = replace(new, fleets=tuple(empires.fleet_without(one, own, units, cards) for one in new.fleets))
    return _with_prizes_enrolled(new, catalogue) if new.prizes and new.roster else new


def _with_prizes_enrolled(empire: KeptEmpire, catalogue: Catalogue) -> KeptEmpire:
    books, left = empire.books, list(empire.prizes)
    for prize, number in Counter(one.name for one in empire.prizes).items():
        with suppress(Refusal):  # One that cannot be read, or has no room, stays on the list.
            [ship] = parse(f"1 {prize} prize", catalogue.content.units, catalogue.content.cards).squadrons
            books = with_arrival(books, from_squadron(ship), number, catalogue)
            left = [one for one in left if one.name != prize]
    return replace(empire.with_books(books), prizes=tuple(left))


def paste(
    empire: KeptEmpire, text: str, catalogue: Catalogue, whole: bool = False, reason: str = ""
) -> tuple[KeptEmpire, pasting.Pasted]:
    """Return the empire with a roster pasted in. A prize that it lists is one that the empire already had."""
    pasted = pasting.paste(empire.books, text, catalogue, whole, reason)
    listed = Counter(group.code for group in pasted.groups if group.prize for _ in range(group.size))
    left = []
    for prize in empire.prizes:
        code = prize.name.partition(" ")[0]
        listed[code] -= 1
        if listed[code] < 0:
            left.append(prize)
    return replace(empire.with_books(pasted.books), prizes=tuple(left)), pasted


def set_tech(empire: KeptEmpire, levels: Mapping[str, int], catalogue: Catalogue, reason: str) -> KeptEmpire:
    """Set these levels, whatever the empire has fielded."""
    books = empire.books
    for key, level in levels.items():
        books = corrections.set_tech(books, key, level, catalogue, reason)
    fielded = {tech: level for tech, level in empire.fielded.items() if tech not in levels}
    return replace(empire.with_books(books), fielded=fielded)


def _as_prize(group: EmpireGroup, books: Books, catalogue: Catalogue) -> Prize:
    return empires.as_prize(outfits.design(group, books.estate, catalogue), catalogue.cards(group.cards))


def _captured(empire: KeptEmpire, catalogue: Catalogue) -> list[tuple[EmpireGroup, Prize]]:
    books = empire.books
    groups = (one for one in books.estate.groups if one.prize and catalogue.knows(one))
    return [(one, _as_prize(one, books, catalogue)) for one in sorted(groups, key=lambda one: one.battle)]


def prizes(empire: KeptEmpire, catalogue: Catalogue) -> tuple[Prize, ...]:
    """Return every captured ship, whether or not it is in a roster."""
    enrolled = (prize for group, prize in _captured(empire, catalogue) for _ in range(group.size))
    return (*empire.prizes, *enrolled)


def prize_named(empire: KeptEmpire, name: str, catalogue: Catalogue) -> Prize:
    return empires.prize_named(prizes(empire, catalogue), name)


def lose_prize(empire: KeptEmpire, name: str, catalogue: Catalogue) -> KeptEmpire:
    prize, left = prize_named(empire, name, catalogue), list(empire.prizes)
    if prize in left:
        left.remove(prize)
        return replace(empire, prizes=tuple(left))
    group = next(group for group, one in _captured(empire, catalogue) if one.name == prize.name)
    return empire.with_books(changes.scuttle(empire.books, [group.id], catalogue, count=1))


def lessons(empire: KeptEmpire, prize: Prize, catalogue: Catalogue) -> tuple[Gain, ...]:
    """Return what a prize would teach, less any tech that the empire's cards forbid."""
    estate = empire.books.estate
    return tuple(
        gain for gain in empires.lessons_of(prize, empire) if not catalogue.barring(estate, gain.tech)
    )


def scrap(empire: KeptEmpire, name: str, catalogue: Catalogue) -> tuple[KeptEmpire, tuple[Gain, ...]]:
    """Return the empire without one prize, and with what it teaches."""
    if empire.books.playing:
        raise NotOffered(
            "In a game, prizes are scrapped in the Economic Phase.", "Use your sheet in /empire."
        )
    gains = lessons(empire, prize_named(empire, name, catalogue), catalogue)
    empire = empires.learn(lose_prize(empire, name, catalogue), gains)
    return empire.with_books(changes.with_estate(empire.books, empire.books.estate, catalogue)), gains
