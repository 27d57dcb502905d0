"""Objectives, boarding parties and rulings. All are house rules."""

from enum import StrEnum

from msgspec import field

from bot.burn_bryte.rules.enums import Upshot
from bot.burn_bryte.rules.model.content import ObjectiveSpec
from bot.burn_bryte.rules.model.events.base import ShipEvent, Who


class ObjectiveNews(StrEnum):
    SET = "set"
    """It is new, or no longer secret."""
    PROGRESSED = "progressed"
    MET = "met"
    FAILED = "failed"


class ObjectiveChanged(ShipEvent, frozen=True):
    spec: ObjectiveSpec = field(name="objective")
    how: ObjectiveNews
    progress: int = 0
    needed: int = 0
    reason: str = ""
    """Why it failed before its limit, as a clause."""


class Freed(ShipEvent, frozen=True):
    who: Who


class Shielded(ShipEvent, frozen=True):
    """The attack that `who` declared on `ally` is now aimed at the ship."""

    who: Who
    ally: Who


class Latched(ShipEvent, frozen=True):
    """The party's ship has docked with an enemy."""

    who: Who


class PrizeHeld(ShipEvent, frozen=True):
    """The crew holds the cockpit of an enemy ship."""

    who: Who
    rounds: int
    needed: int
    room: str = "cockpit"


class Ruled(ShipEvent, frozen=True):
    """What came of the actor's improvising. What it does follows as further events."""

    upshot: Upshot
    target: Who | None = None
