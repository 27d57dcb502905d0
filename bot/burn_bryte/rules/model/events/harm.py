"""Damage, and its mending."""

from enum import StrEnum

from bot.burn_bryte.rules.enums import Harm
from bot.burn_bryte.rules.model.events.base import ShipEvent, Who
from bot.rules.core.dice import Die


class Damaged(ShipEvent, frozen=True):
    """Damage to a character, a token, a launched craft, or the MI from within MI space."""

    who: Who
    amount: int
    """Before shields."""
    absorbed: int = 0
    left: int | None = None
    """Health. None if it is secret, in which case `absorbed` is 0."""
    source: str = ""
    """The weapon or hazard, if it has a name."""
    immune: bool = False
    craft: bool = False
    """It fell on the craft that this character is flying."""


class Restored(ShipEvent, frozen=True):
    who: Who
    amount: int
    total: int | None
    """None if it is secret."""
    shields: bool = False
    """Shields rather than health."""


class ActorFate(StrEnum):
    DESTROYED = "destroyed"
    """Any token at 0 health, unless it is left dark. For a character, their launched craft."""
    DARK = "dark"
    FLED = "fled"
    DOWN = "down"
    DEAD = "dead"
    SPARED = "spared"
    """A character who would have died, and stays down instead."""
    SURRENDERED = "surrendered"
    TAKEN = "taken"
    """A ship whose cockpit the crew has held."""
    TURNED = "turned"
    """It has changed sides, and comes back as an ally."""


class Fell(ShipEvent, frozen=True):
    who: Who
    fate: ActorFate
    threats: int = 0
    """Declared actions that are lost with it."""


class ShipHit(ShipEvent, frozen=True):
    """Each point that shields do not absorb follows as a `ShipHarmed`."""

    amount: int
    absorbed: int
    shields: int
    source: str = ""


class ShipHarmed(ShipEvent, frozen=True):
    harm: Harm
    room: str
    """Empty for harm to the MI."""
    mi_health: int
    face: int = 0
    """Of the d6, unless the GM chose."""

    def dice(self) -> tuple[Die, ...]:
        return (Die(6, self.face),) if self.face else ()


class RoomChange(StrEnum):
    IGNITED = "ignited"
    SPREAD = "spread"
    """Fire spread into it."""
    EXTINGUISHED = "extinguished"
    PATCHED = "patched"
    DAMAGED = "damaged"
    REPAIRED = "repaired"
    SEALED = "sealed"
    OPENED = "opened"
    FORCED = "forced"


class RoomChanged(ShipEvent, frozen=True):
    room: str
    change: RoomChange


class Confused(ShipEvent, frozen=True):
    """With no face, it has just been hit. With one, this is phase 3's die: on odd it fires on its side."""

    who: Who
    face: int = 0

    def dice(self) -> tuple[Die, ...]:
        return (Die(6, self.face),) if self.face else ()
