"""Rooms as they were written: square cells, all at one scale."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from bot.burn_bryte.rules.model.content import RoomPlan, SiteMap
from bot.render.geometry import Box, Point


class Floorplan(NamedTuple):
    """Rooms in cells, counted from the plan's own top left."""

    cells: tuple[Box, ...]
    across: int
    down: int
    least: int
    """The shortest wall of any room."""

    def whole(self, centre: Point, cell: float) -> Box:
        return Box.around(centre, cell * self.across, cell * self.down)

    def boxes(self, centre: Point, cell: float) -> tuple[Box, ...]:
        """Each room in pixels, when a cell is `cell` wide."""
        whole = self.whole(centre, cell)
        across, down = self.across, self.down
        return tuple(
            whole.part(c.left / across, c.top / down, c.right / across, c.bottom / down) for c in self.cells
        )

    def cell_within(self, radius: float) -> float:
        """The largest cell that keeps the rooms inside a circle, with space for a nose and engines."""
        corners = (
            math.hypot(x - self.across / 2, y - self.down / 2)
            for cell in self.cells
            for x in (cell.left, cell.right)
            for y in (cell.top, cell.bottom)
        )
        return min(
            (radius - 18) / max(corners), 2 * (radius - 56) / self.down, 2 * (radius - 44) / self.across
        )


def _tabled(cells: Sequence[Box]) -> list[Box]:
    """A plain table, bow to stern and port to starboard."""
    columns = math.ceil(math.sqrt(len(cells)))
    order = sorted(range(len(cells)), key=lambda index: cells[index].centre[::-1])
    table: dict[int, Box] = {}
    for first in range(0, len(order), columns):
        row = sorted(order[first : first + columns], key=lambda index: cells[index].centre)
        table |= {index: Box(column, first // columns, 1, 1) for column, index in enumerate(row)}
    return [table[index] for index in range(len(cells))]


@lru_cache(maxsize=256)
def floorplan(plans: tuple[RoomPlan, ...], grid: SiteMap | None) -> Floorplan:
    """The rooms in cells. Any that overlap, as no checked plan's do, are laid out as a table instead."""
    left, top = (0, 0) if grid else (min(plan.x for plan in plans), min(plan.y for plan in plans))
    cells = [Box(plan.x - left, plan.y - top, plan.width, plan.height) for plan in plans]
    if any(one.overlaps(other) for one, other in combinations(cells, 2)):
        cells = _tabled(cells)
    across, down = max(cell.right for cell in cells), max(cell.bottom for cell in cells)
    if grid:
        across, down = max(across, grid.columns), max(down, grid.rows)
    return Floorplan(tuple(cells), across, down, min(min(cell.size) for cell in cells))
