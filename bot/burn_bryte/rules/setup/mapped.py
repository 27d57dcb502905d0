"""Areas on a site's own picture. They need not touch there, so every way between them is listed."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from msgspec.structs import replace

from bot.burn_bryte.rules.model.content import RoomPlan, SiteMap
from bot.burn_bryte.rules.setup.party_ship import bare_rooms, gaps, overlap

Link = tuple[int, int]
"""Two areas by index, the lower first."""


def holds(grid: SiteMap, area: RoomPlan) -> bool:
    return area.x + area.width <= grid.columns and area.y + area.height <= grid.rows


def links(areas: Sequence[RoomPlan]) -> set[Link]:
    return {(one, to) for one, room in enumerate(bare_rooms(areas)) for to in room.doors if one < to}


def linked(areas: Sequence[RoomPlan], ways: Iterable[Link]) -> tuple[RoomPlan, ...]:
    """The areas with these ways between them, and the shortest further ones that leave none cut off."""
    chosen, parts = set(ways), list(range(len(areas)))
    by_length = sorted(combinations(parts, 2), key=lambda pair: _distance(*(areas[n] for n in pair)))
    for one, other in (*sorted(chosen), *by_length):
        if parts[one] != parts[other]:
            chosen.add((one, other))
            parts = [parts[one] if part == parts[other] else part for part in parts]
    return tuple(
        replace(area, doors=tuple(areas[one].name for one, other in sorted(chosen) if other == index))
        for index, area in enumerate(areas)
    )


def _distance(one: RoomPlan, other: RoomPlan) -> tuple[float, int]:
    """Between their edges. Of two as near, the one that faces it along more of its side comes first."""
    across, down = gaps(one, other)
    return math.hypot(max(0, across), max(0, down)), min(across, down)


def has_space(grid: SiteMap, areas: Sequence[RoomPlan]) -> bool:
    return sum(area.width * area.height for area in areas) < grid.columns * grid.rows


def with_area(grid: SiteMap, areas: Sequence[RoomPlan], new: RoomPlan, beside: int) -> list[RoomPlan]:
    """The areas and a new one, on the free cells nearest to the one that it joins. It needs `has_space`."""
    spots = (
        replace(new, x=x, y=y, width=side, height=side)
        for side, x, y in product((2, 1), range(grid.columns), range(grid.rows))
    )
    free = [spot for spot in spots if holds(grid, spot) and not any(overlap(spot, one) for one in areas)]
    nearest = min(free, key=lambda spot: _distance(spot, areas[beside]))
    return list(linked([*areas, nearest], {*links(areas), (beside, len(areas))}))
