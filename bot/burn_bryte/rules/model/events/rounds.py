"""The course of a battle: phases, arrivals, declarations and its end."""

from enum import StrEnum

from msgspec import field

from bot.burn_bryte.rules.enums import Aim, Ending, Phase, Side, Task
from bot.burn_bryte.rules.model.content import ObjectiveSpec
from bot.burn_bryte.rules.model.events.base import ShipEvent, Who
from bot.burn_bryte.rules.model.state import View
from bot.rules.core.events import RoundClosed


class PhaseBegan(ShipEvent, frozen=True):
    round: int
    phase: Phase


class Surprised(ShipEvent, frozen=True):
    """That side loses its phases in round 1."""

    side: Side


class Entrance(StrEnum):
    JOINED = "joined"
    PLACED = "placed"
    REINFORCED = "reinforced"
    BOARDED = "boarded"
    INVADED = "invaded"
    DEFENDING = "defending"
    """It meets a boarding party."""


class Arrived(ShipEvent, frozen=True):
    who: Who
    place: str
    how: Entrance


class Declared(ShipEvent, frozen=True):
    who: Who
    aim: Aim
    target: Who | None = None
    damage: int = 0
    ability: str = ""
    cost: int = 0
    """Collapse Points paid: for an ability, an extra attack or a changed declaration."""
    changed: bool = False


class Moved(ShipEvent, frozen=True):
    who: Who
    origin: str
    place: str


class Stopped(ShipEvent, frozen=True):
    """The actor cancelled a declared action: by evading, by Active Defense or with an ability."""

    who: Who
    aim: Aim
    target: Who | None
    task: Task


class Missed(ShipEvent, frozen=True):
    """In phase 3, the actor's declared action came to nothing."""

    aim: Aim
    target: Who | None
    stopped: bool
    """By the crew's roll. Otherwise its target was out of range or gone."""


class Docked(ShipEvent, frozen=True):
    """Its troops follow as `Arrived`. A creature that comes aboard itself follows as `Moved`."""

    who: Who


class ShakenOff(ShipEvent, frozen=True):
    who: Who


class CockpitHeld(ShipEvent, frozen=True):
    rounds: int
    needed: int
    room: str = "cockpit"


class BattleEnded(ShipEvent, frozen=True):
    ending: Ending
    spec: ObjectiveSpec | None = field(default=None, name="objective")
    """The one that ended it."""
    headline: str = ""
    """In place of that objective's own."""


class RoundEnded(RoundClosed[View], frozen=True):
    pass
