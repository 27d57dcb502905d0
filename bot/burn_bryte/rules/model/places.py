"""Where something can be: in a zone of space, in a room, or in MI space."""

from typing import final

from msgspec import Struct

from bot.burn_bryte.rules.enums import Arc, Bearing
from bot.burn_bryte.rules.model.content import Layout


@final
class Zone(Struct, frozen=True, tag=True, cache_hash=True):
    """Indexes into the layout's facings and rings. Ring 0 is near."""

    facing: int
    ring: int


@final
class Aboard(Struct, frozen=True, tag=True, omit_defaults=True, cache_hash=True):
    room: int
    """An index into its deck's rooms."""
    deck: int = 0
    """0 for the party's ship. Any other is one of the battle's `decks`, counted from 1."""


@final
class MiSpace(Struct, frozen=True, tag=True):
    pass


Place = Zone | Aboard | MiSpace
"""The rules tell these apart with `type(place) is`, which is several times quicker than `isinstance`."""

MI_SPACE = MiSpace()


def is_away(place: Place) -> bool:
    """Whether it is a room of a site or of another ship."""
    return type(place) is Aboard and place.deck > 0


def zones(layout: Layout) -> list[Zone]:
    return [Zone(facing, ring) for ring in range(len(layout.rings)) for facing in range(len(layout.facings))]


def zone_name(layout: Layout, zone: Zone) -> str:
    return f"{layout.facings[zone.facing]} {layout.rings[zone.ring]}"


def facing_of(layout: Layout, bearing: Bearing) -> int:
    count = len(layout.facings)
    return int(list(Bearing).index(bearing) * count / len(Bearing) + 0.5) % count


def facings_apart(layout: Layout, one: int, other: int) -> int:
    gap = abs(one - other)
    return min(gap, len(layout.facings) - gap)


def zones_apart(layout: Layout, one: Zone, other: Zone) -> int:
    """House rule: a zone touches its neighbours in its ring and in its facing, never diagonally."""
    return facings_apart(layout, one.facing, other.facing) + abs(one.ring - other.ring)


def covers(layout: Layout, arc: Arc, facing: int, other: int) -> bool:
    """Whether a turret that points at `facing` can fire into the facing `other`."""
    return arc is Arc.FULL or facings_apart(layout, facing, other) <= (arc is Arc.CRESCENT)
