"""What an empire has on the board: Groups and colonies."""

from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, field

from bot.rules.core.entries import Data, Name
from bot.rules.core.names import fold
from bot.space_empires.economy.model.limits import LONGEST_PLACE, MOST_GROUPS
from bot.space_empires.rules.enums import GROUP_SIZE, Experience
from bot.space_empires.rules.units.designs import UNMODIFIED, Modifiers
from bot.space_empires.rules.units.production import TechLevels, Text

HOMEWORLD = "Homeworld"
FULL_COLONY = 5
HIGHEST_NUMBER = 999

Id = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Place = Annotated[str, Meta(max_length=LONGEST_PLACE)]
CounterNumber = Annotated[int, Meta(ge=0, le=HIGHEST_NUMBER)]


class EmpireGroup(Data, frozen=True, kw_only=True):
    """One counter."""

    id: Id = 0
    """Never reused within an empire, though the counter's number is."""
    unit: Name
    """Its name in the library."""
    code: Name
    number: CounterNumber = 0
    """0 for a prize that is waiting for a free counter."""
    size: Annotated[int, Meta(ge=1, le=GROUP_SIZE)] = 1
    tech: TechLevels = field(default_factory=dict)
    """What it has beyond the least that its type can have."""
    experience: Experience = Experience.GREEN
    cards: Annotated[tuple[Name, ...], Meta(max_length=32)] = ()
    """Its Crew, abilities and states."""
    place: Place = ""
    figures: Annotated[str, Meta(pattern=r"^(?:[A-F](?:1?[0-9]|20)-(?:1?[0-9]|20)x(?:[0-9]|1[0-2]))?\Z")] = ""
    """For a designed unit, as in B5-1x2."""
    modifiers: Modifiers = UNMODIFIED
    alternate: bool = False
    aboard: bool = False
    prize: bool = False
    studied: Annotated[int, Meta(ge=0, le=GROUP_SIZE)] = 0
    """How many of a prize's ships have given their tech without being scrapped."""
    damage: Annotated[int, Meta(ge=0, le=40)] = 0
    gift: Text = ""
    """The card that gave it, if that spares it maintenance at a colony."""
    battle: Id = 0
    """The battle that it is in, or 0."""

    @property
    def name(self) -> str:
        return f"{self.code}#{self.number or '?'}"


Groups = Annotated[tuple[EmpireGroup, ...], Meta(max_length=MOST_GROUPS)]


class Facility(StrEnum):
    INDUSTRIAL = "industrial"
    RESEARCH = "research"
    LOGISTIC = "logistic"

    @property
    def label(self) -> str:
        return f"{self.title()} Center"


class Colony(Data, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_PLACE)]
    """Groups whose place has this name are there."""
    cp: Annotated[int, Meta(ge=0, le=30)] = 0
    """0 (new), 1, 3 or 5. A Homeworld has 5 to 30, in fives."""
    homeworld: bool = False
    barren: bool = False
    blockaded: bool = False
    piped: bool = False
    """Pipelines join it to the Homeworld."""
    minerals: Annotated[tuple[Annotated[int, Meta(ge=1, le=99)], ...], Meta(max_length=20)] = ()
    """The value of each that has been delivered."""
    wrecks: Annotated[int, Meta(ge=0, le=9)] = 0
    facilities: Annotated[tuple[Facility, ...], Meta(max_length=4)] = ()

    @property
    def produces(self) -> bool:
        return self.cp > 0 and not self.blockaded


@lru_cache(maxsize=4096)
def place_key(place: str) -> str:
    """Return what two ways of writing one place have in common."""
    return fold(place) or place


def same_place(one: str, other: str) -> bool:
    return place_key(one) == place_key(other)
