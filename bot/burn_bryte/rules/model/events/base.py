"""What every event of a ship battle has."""

from msgspec import Struct

from bot.burn_bryte.rules.enums import Side
from bot.burn_bryte.rules.model.actors import Mark
from bot.rules.core.events import Event


class Who(Struct, frozen=True, omit_defaults=True):
    """A character or token; or, with the mark `SHIP` or `MI`, the party's ship or its MI."""

    mark: Mark
    name: str
    side: Side
    unique: bool = False
    """A token that needs no mark after its name."""


class ShipEvent(Event, frozen=True, kw_only=True):
    actor: Who | None = None
    """Whose turn this belongs to: a character's or ally's in phase 2, an enemy's in phase 3, or nobody's."""
    house: bool = False
    """A house rule decided it."""
