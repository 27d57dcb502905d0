"""Where the rings and facings lie, and where tokens fit in them."""

import math
from functools import lru_cache
from typing import NamedTuple

from bot.burn_bryte.rules.model.content import Layout
from bot.burn_bryte.rules.model.places import Zone
from bot.render.geometry import Box, Point, step
from bot.render.scene import WIDTH
from bot.render.widgets import HEADER

AREA = Box(0, HEADER + 6, WIDTH, WIDTH)
CENTRE = AREA.centre
INNER = 364
"""The ship lies within this radius, and the zones between it and `OUTER`."""
OUTER = 558
RIM = 598
LARGEST_TOKEN = 112


class ZoneMap(NamedTuple):
    """Where the zones lie in the picture."""

    facings: int
    rings: int
    centre: Point = CENTRE
    inner: int = INNER
    outer: int = OUTER

    @classmethod
    def of(cls, layout: Layout) -> "ZoneMap":
        """At full size. A third ring takes some of the ship's space."""
        rings = len(layout.rings)
        return cls(len(layout.facings), rings, inner=INNER if rings < 3 else 326)

    def shrunk(self, box: Box) -> "ZoneMap":
        """The same zones within a square, around a hub that only stands for the ship."""
        return self._replace(centre=box.centre, inner=84, outer=box.width // 2 - (RIM - OUTER) - 2)

    @property
    def is_shrunk(self) -> bool:
        return self.outer < OUTER

    @property
    def rim(self) -> int:
        return self.outer + RIM - OUTER

    @property
    def depth(self) -> float:
        return (self.outer - self.inner) / self.rings

    @property
    def sweep(self) -> float:
        return 360 / self.facings

    def radius(self, ring: float) -> float:
        """Of a ring's inner edge."""
        return self.inner + self.depth * ring

    def middle(self, zone: Zone) -> Point:
        return step(self.centre, zone.facing * self.sweep, self.radius(zone.ring + 0.5))


@lru_cache(maxsize=1024)
def zone_slots(zone_map: ZoneMap, zone: Zone, count: int) -> tuple[Box, ...]:
    """The largest squares in which that many tokens fit along a zone. None if they would be too small."""
    radius = zone_map.radius(zone.ring + 0.5)
    middle, half = zone.facing * zone_map.sweep, zone_map.sweep / 2

    def bulk(heading: float) -> float:
        """The side of the squares that just fit one pixel apart, going this way: least on a diagonal."""
        return max(abs(math.sin(math.radians(heading))), abs(math.cos(math.radians(heading))))

    for largest in range(LARGEST_TOKEN, (47 if count > 1 else 31) if zone_map.is_shrunk else 67, -4):
        spacing = min(math.degrees((largest + 8) / radius) * 1.55, (zone_map.sweep - 3) / count)
        # Outer tokens stand a little aside, so that their arrows pass the inner ones.
        aside = min(spacing / 2 / count, half - spacing * count / 2 - 1.5) if zone.ring % 2 else 0
        headings = [middle + aside + (index - (count - 1) / 2) * spacing for index in range(count)]
        sides = [min(largest, int(zone_map.depth * bulk(heading)) - 2) for heading in headings]
        if all(
            side + 2 <= math.radians(spacing) * radius * bulk(h)
            for side, h in zip(sides, headings, strict=True)
        ):
            return tuple(
                Box.around(step(zone_map.centre, h, radius), side, side)
                for side, h in zip(sides, headings, strict=True)
            )
    return ()


def curve(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    joints = max(2, int((end - start) / 1.5))
    return [step(centre, start + (end - start) * joint / joints, radius) for joint in range(joints + 1)]
