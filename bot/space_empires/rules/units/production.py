"""Prices, counter limits and the economic effects of cards, as they are written in TOML files."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, field

from bot.rules.core.entries import LONGEST_NAME, Data, Entry, Name
from bot.rules.core.names import fold
from bot.space_empires.rules.units.effects import ANY, Units

TechKey = Annotated[str, Meta(min_length=1, max_length=32)]
"""A `Tech`, or the key of a tech that does nothing in a battle."""
TechLevel = Annotated[int, Meta(ge=0, le=9)]
TechLevels = Annotated[dict[TechKey, TechLevel], Meta(max_length=64)]
Price = Annotated[int, Meta(ge=0, le=200)]
Text = Annotated[str, Meta(max_length=LONGEST_NAME)]
Empires = Literal["all", "base", "alternate"]


class Gate(Data, frozen=True, kw_only=True):
    """What a tech needs, from one of its levels upward."""

    level: TechLevel = 0
    needs: TechLevels = field(default_factory=dict)
    option: Literal["experience", "logistics", "nebula_mining", "reaction_movement"] | None = None
    empires: Empires = "all"
    built: TechLevel = 0
    """A ship that needs this Ship Size must have been built in an earlier phase."""


class Mount(Data, frozen=True, kw_only=True):
    """Units that carry a tech, once it has reached a level."""

    units: Units = ANY
    level: TechLevel = 1
    most: TechLevel = 9
    """The highest level that they have a use for."""


class Technology(Entry, frozen=True, kw_only=True):
    """One line of the Research Chart. Its name ends in "tech", to tell it from a unit or a card."""

    key: Annotated[str, Meta(max_length=32)] = ""
    """By default its label, as in ship-size."""
    start: TechLevel = 0
    costs: Annotated[tuple[Price, ...], Meta(max_length=8)] = ()
    """From the first level above `start`."""
    aliases: Annotated[tuple[Name, ...], Meta(max_length=12)] = ()
    gates: Annotated[tuple[Gate, ...], Meta(max_length=8)] = ()
    mounts: Annotated[tuple[Mount, ...], Meta(max_length=8)] = ()
    """Besides the units whose own `mounts` name it."""
    ability: Text = ""
    """The name of a card that those units get in its place."""
    wreck: Annotated[tuple[Annotated[int, Meta(ge=1, le=10)], ...], Meta(max_length=10)] = ()
    """The rolls on which a Space Wreck gives it."""

    @property
    def label(self) -> str:
        return self.name.removesuffix(" tech")

    @property
    def id(self) -> str:
        return self.key or fold(self.label).replace(" ", "-")[:32] or "tech"

    @property
    def top(self) -> int:
        return min(9, self.start + len(self.costs))


class BuildSite(StrEnum):
    """Where a unit comes from."""

    SHIPYARD = "shipyard"
    COLONY = "colony"
    """One that produced income this phase."""
    GROUND = "ground"
    """A colony, up to its CP."""
    REFIT = "refit"
    NOWHERE = "nowhere"


class Build(Entry, frozen=True, kw_only=True):
    """How a type of unit is produced. Its price is the unit's `cost`. A unit with none goes by its kind."""

    unit: Text = ""
    """A code, which covers the alternate empires' unit too, or a name. By default, this entry's name."""
    counters: Annotated[int, Meta(ge=0, le=99)] = 0
    """0 is no limit."""
    first: Annotated[int, Meta(ge=1, le=99)] = 1
    """The number of its first counter."""
    shares: Text = ""
    """The code of the unit whose counters it uses."""
    site: BuildSite | None = None
    needs: TechLevels = field(default_factory=dict)
    """Besides the unit's own."""
    empires: Empires = "all"
    locked: bool = False
    """A card must unlock it."""
    single: bool = False
    """A counter is always one unit."""
    free: bool = False
    """It pays no maintenance, though it is a ship."""
    yard: bool = False
    """It counts as a Shipyard."""
    slots: Annotated[tuple[Name, ...], Meta(max_length=4)] = ()
    """A place builds one unit of each slot in a phase."""
    berth: Text = ""
    """A place holds one unit of each berth."""
    upgrades: Text = ""
    """The code of the unit that it is made from, for the difference in cost."""
    automatic: bool = False
    """It replaces that unit at once, when its needs are met."""
    least_colony: Annotated[int, Meta(ge=0, le=30)] = 0
    """The CP that its colony must have produced."""
    deep_space: bool = False
    """It can also be built where there is no colony, at the end of a Pipeline."""
    current: Annotated[tuple[TechKey, ...], Meta(max_length=8)] = ()
    """Tech that it always has at its owner's level."""
    move: TechLevel = 0
    """Added to its Move."""
    sizes: Annotated[tuple[Price, ...], Meta(max_length=9)] = ()
    """For a designed unit: the most that it may cost at each Ship Size."""
    ability_needs: TechLevels = field(default_factory=dict)
    """When an alternate empire draws an ability for it."""
    ability_of: Text = ""
    """The code of the unit whose drawn ability it gets too."""


class Fee(Entry, frozen=True, kw_only=True):
    """A price that is neither a unit's nor a tech's."""

    key: Literal["facility", "grant", "alien-technology", "redesign", "ability"]
    cost: Price = 0


class Perk(StrEnum):
    """What a card does to the economy. docs/space-empires-files.md says what each does."""

    STARTS = "starts"
    PRICE = "price"
    RESEARCH_DISCOUNT = "research-discount"
    TWO_LEVELS = "two-levels"
    HALF_MAINTENANCE = "half-maintenance"
    HALF_TOTAL = "half-total"
    NO_MAINTENANCE = "no-maintenance"
    CHEAP_LOGISTICS = "cheap-logistics"
    PIPELINE = "pipeline"
    FULL_COLONY = "full-colony"
    HULL = "hull"
    CAPACITY = "capacity"
    COLONY_YARD = "colony-yard"
    YARDS_NEED_COLONY = "yards-need-colony"
    SHIPYARD = "shipyard"
    WORKSHOP = "workshop"
    WITH_SHIPS = "with-ships"
    FREE_REFIT = "free-refit"
    CURRENT = "current"
    NEVER_RAISED = "never-raised"
    GIFT = "gift"
    UNLOCK = "unlock"
    ANALYSIS = "analysis"
    FREE_REDESIGN = "free-redesign"
    BY_HAND = "by-hand"


class Economic(Data, frozen=True, kw_only=True):
    """One effect of a card on the production sheet."""

    type: Perk
    units: Units = ANY
    amount: Annotated[int, Meta(ge=-100, le=100)] = 0
    most: Annotated[int, Meta(ge=0, le=100)] = 0
    """0 is no limit."""
    tech: TechKey | None = None
    once: bool = False
    """For a gift: once a game, and not each phase."""
    homeworld: bool = False
    """For a gift: it arrives there."""
    docked: bool = False
    """For a gift: it pays no maintenance at a colony."""
    note: Annotated[str, Meta(max_length=200)] = ""
