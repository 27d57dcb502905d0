"""Everything that the economy keeps for one empire, and the options of its campaign."""

from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from bot.rules.core.entries import Data, Name
from bot.rules.core.refusals import IllegalChoice, PastLimit
from bot.space_empires.economy.model.ledger import (
    NOTHING,
    Account,
    Entries,
    Page,
    Purse,
    Sheet,
    Tally,
    line,
    total,
)
from bot.space_empires.economy.model.limits import MOST_COLONIES, MOST_ENTRIES, MOST_GROUPS, MOST_PHASES
from bot.space_empires.economy.model.pieces import Colony, EmpireGroup, Groups, Id, place_key
from bot.space_empires.rules.units.cards import MOST_CARDS
from bot.space_empires.rules.units.production import TechKey, TechLevel, TechLevels


class Options(Data, frozen=True, kw_only=True):
    """The optional rules of a campaign."""

    experience: bool = False
    facilities: bool = False
    logistics: bool = False
    """Logistic Centers, which need `facilities`."""
    gearing: bool = False
    unpredictable: bool = False
    instant_upgrades: bool = False
    nebula_mining: bool = False
    reaction_movement: bool = False
    aliens: bool = False
    """Non-Player Aliens are in the game, so an Alien Technology is free."""
    fixed_teams: bool = False
    """Without them, no tech is captured in a game of three or more (19.5.1, 21.13.7)."""


def checked_options(options: Options) -> Options:
    if options.logistics and not options.facilities:
        raise IllegalChoice("Logistic Centers are Facilities (rule 36.5).", "Play with Facilities too.")
    if options.facilities and (options.gearing or options.nebula_mining):
        other = "research gearing" if options.gearing else "Nebula mining"
        raise IllegalChoice(f"Facilities are not played with {other} (rule 36.1).", "Leave one of them out.")
    return options


class Estate(Data, frozen=True, kw_only=True):
    """What an empire has at one moment."""

    groups: Groups = ()
    colonies: Annotated[tuple[Colony, ...], Meta(max_length=MOST_COLONIES)] = ()
    tech: TechLevels = field(default_factory=dict)
    """Read it through `Catalogue.level`, which knows starting levels and cards."""
    cards: Annotated[tuple[Name, ...], Meta(max_length=MOST_CARDS)] = ()
    savings: Purse = NOTHING
    alternate: bool = False
    nebulae: Annotated[int, Meta(ge=0, le=20)] = 0
    """How many its Miners are harvesting (34)."""
    largest: TechLevel = 0
    """The highest Ship Size that a ship it has built needed."""
    researched: Tally = 0
    """What it spent on research last phase."""
    grants: Tally = 0
    """How many it bought last phase."""
    progress: Annotated[dict[TechKey, Tally], Meta(max_length=64)] = field(default_factory=dict)
    """What grants have rolled towards each tech's next level."""
    gifts: Annotated[dict[Name, Tally], Meta(max_length=MOST_CARDS)] = field(default_factory=dict)
    """How many units it has taken from each card that gives them once."""
    abilities: Annotated[dict[Name, Name], Meta(max_length=16)] = field(default_factory=dict)
    """The card that an alternate empire has researched for a type, by its code."""
    design: EmpireGroup | None = None
    """Its Unique Ship."""
    last_id: Id = 0

    def group(self, id: int) -> EmpireGroup:
        for group in self.groups:
            if group.id == id:
                return group
        raise IllegalChoice("That Group is no longer in the roster.", "Pick another.")

    def at(self, place: str) -> list[EmpireGroup]:
        key = place_key(place)
        return [group for group in self.groups if place_key(group.place) == key]

    def colony(self, place: str) -> Colony | None:
        key = place_key(place)
        return next((colony for colony in self.colonies if place_key(colony.name) == key), None)

    @property
    def places(self) -> list[str]:
        """Every place that has been named: the Homeworld, the other colonies, and then the rest."""
        colonies = sorted(self.colonies, key=lambda colony: not colony.homeworld)
        named: dict[str, str] = {}
        for place in (*(colony.name for colony in colonies), *(group.place for group in self.groups)):
            named.setdefault(place_key(place), place)
        return [place for place in named.values() if place]


class Closing(Data, frozen=True, kw_only=True):
    """What closing the last phase did, so that it can be reopened."""

    before: Estate = Estate()
    after: Estate = Estate()
    sheet: Sheet = Sheet()


class Books(Data, frozen=True, kw_only=True):
    """One empire. While a sheet is open, `estate` is as it was before that sheet."""

    estate: Estate = Estate()
    sheet: Sheet | None = None
    entries: Entries = ()
    """Refits and adjustments since the last page."""
    pages: Annotated[tuple[Page, ...], Meta(max_length=MOST_PHASES)] = ()
    closing: Closing | None = None
    battles: Annotated[tuple[Id, ...], Meta(max_length=MOST_GROUPS)] = ()
    """Those that it has entered, and that are still to be written back."""
    playing: bool = False
    """It is in a game, so that a correction needs a reason."""


def noted(books: Books, account: Account, text: str, change: Purse = NOTHING) -> Books:
    """Return the books with one more entry, and the savings changed by it.

    Outside a game nothing closes a page, so the oldest entries are carried forward as one.
    """
    entries = (*books.entries, line(account, text, change))
    if len(entries) > MOST_ENTRIES:
        if books.playing and account is not Account.NOTE:
            raise PastLimit(
                f"The books hold {MOST_ENTRIES} entries between two phases.", "Make this one after the next."
            )
        entries = (line(Account.NOTE, "Earlier entries", total(entries[:2])), *entries[2:])
    estate = replace(books.estate, savings=books.estate.savings + change)
    return replace(books, estate=estate, entries=entries)


def balances(books: Books) -> bool:
    """Return whether every line, from the first, adds up to each page's closing figure and to the savings."""
    held = NOTHING
    for page in books.pages:
        if page.opening != held or page.closing != held + total((*page.entries, *page.lines)):
            return False
        held = page.closing
    return books.estate.savings == held + total(books.entries)
