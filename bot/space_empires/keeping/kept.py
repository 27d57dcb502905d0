"""An empire as it is stored: what a battle borrows, with its books and its Intelligence."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import fields, replace

from bot.rules.core.entries import Name
from bot.space_empires.economy.intelligence import Intelligence
from bot.space_empires.economy.model.books import Books, Options
from bot.space_empires.economy.model.limits import MOST_COLONIES
from bot.space_empires.economy.model.pieces import Colony, Groups, Id
from bot.space_empires.economy.roster.outfits import BATTLE_TECH, battle_tech
from bot.space_empires.rules.model.empires import MOST_FLEETS, MOST_PRIZES, Empire, Prize, SavedFleet
from bot.space_empires.rules.units.cards import MOST_CARDS
from bot.space_empires.rules.units.production import TechLevels

MOST_RECEIPTS = 32
_NO_BOOKS = Books()


class Holdings(Struct, frozen=True, omit_defaults=True):
    """Some of what an empire has."""

    groups: Groups = ()
    colonies: Annotated[tuple[Colony, ...], Meta(max_length=MOST_COLONIES)] = ()
    tech: TechLevels = {}
    cards: Annotated[tuple[Name, ...], Meta(max_length=MOST_CARDS)] = ()
    prizes: Annotated[tuple[Prize, ...], Meta(max_length=MOST_PRIZES)] = ()
    fleets: Annotated[tuple[SavedFleet, ...], Meta(max_length=MOST_FLEETS)] = ()


class Receipt(Struct, frozen=True):
    """What a battle that is still open has changed, so that undoing its ending can change it back."""

    battle: Id
    offer: Annotated[str, Meta(max_length=64)]
    """The save offer that was taken, or nothing for the battle's own result."""
    before: Holdings
    after: Holdings


class KeptEmpire(Empire, frozen=True, omit_defaults=True):
    """Each tech level and card is stored once. Read the whole through `books`, and write `with_books`."""

    rest_of_books: Books = field(default=_NO_BOOKS, name="books")
    """Without the cards, or the tech that battles know of."""
    intelligence: Intelligence = Intelligence()
    receipts: Annotated[tuple[Receipt, ...], Meta(max_length=MOST_RECEIPTS)] = ()

    @property
    def books(self) -> Books:
        estate = self.rest_of_books.estate
        tech = {tech.value: level for tech, level in self.tech.items()} | estate.tech
        return replace(self.rest_of_books, estate=replace(estate, tech=tech, cards=self.cards))

    def with_books(self, books: Books) -> "KeptEmpire":
        estate = books.estate
        other = {key: level for key, level in estate.tech.items() if key not in BATTLE_TECH}
        rest = replace(books, estate=replace(estate, tech=other, cards=()))
        rest = _NO_BOOKS if rest == _NO_BOOKS else rest  # Only the default itself is left out when stored.
        return replace(
            self,
            tech=battle_tech(estate.tech),
            cards=estate.cards,
            fielded={} if books.playing else self.fielded,  # In a game, the books alone say what it has.
            roster=bool(estate.groups or estate.colonies or books.playing),
            rest_of_books=rest,
        )


def former_player(number: int) -> str:
    """Return what a player who has been forgotten is called. It reads as a name anywhere in a sentence."""
    return f"Former player {number}"


def options(settings: Mapping[str, object]) -> Options:
    """Return a campaign's optional rules. As in a battle, experience is on unless it is turned off."""
    given = {one.name: bool(settings[one.name]) for one in fields(Options) if one.name in settings}
    return replace(Options(experience=True), **given)
