"""The way between two rooms that have a door but share no wall. It never crosses another room."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise

from bot.render.geometry import Box

Joint = tuple[int, int]

_OUTSIDE = 26
"""How far beyond the outermost walls a corridor may run."""
_BEND = 60
_CROSSING = 900
_ALONG_WALL = 4
"""What a bend and a crossing cost in pixels, and how many times dearer a wall is than open space."""


def _lines(walls: Iterable[tuple[int, int]]) -> list[int]:
    """Where a corridor can run on one axis: every wall, and half way between each two."""
    edges = sorted({edge for pair in walls for edge in pair})
    halves = ((one + other) // 2 for one, other in pairwise(edges))
    return sorted({*edges, *halves, edges[0] - _OUTSIDE, edges[-1] + _OUTSIDE})


class _Grid:
    """The points at which a corridor can bend, each as a column and a row."""

    def __init__(self, rooms: tuple[Box, ...]) -> None:
        self.xs = _lines((room.left, room.right) for room in rooms)
        self.ys = _lines((room.top, room.bottom) for room in rooms)
        self.floors: set[Joint] = set()
        self.walls: set[Joint] = set()
        self.shared: set[Joint] = set()
        """Where a door would seem to lead into the room next door."""
        self.taken: set[Joint] = set()
        """By the corridors of other rooms."""
        self.middles = [room.centre for room in rooms]
        self.doors: list[set[Joint]] = []
        """For each room, the points of its walls but for the corners."""
        for room in rooms:
            left, right = self.xs.index(room.left), self.xs.index(room.right)
            top, bottom = self.ys.index(room.top), self.ys.index(room.bottom)
            columns, rows = range(left + 1, right), range(top + 1, bottom)
            self.floors |= {(x, y) for x in columns for y in rows}
            doors = {(x, y) for x in columns for y in (top, bottom)} | {
                (x, y) for x in (left, right) for y in rows
            }
            self.shared |= doors & self.walls
            self.doors.append(doors)
            self.walls |= doors | {(x, y) for x in (left, right) for y in (top, bottom)}

    def point(self, joint: Joint) -> Joint:
        return self.xs[joint[0]], self.ys[joint[1]]

    def steps(self, joint: Joint) -> Iterator[tuple[Joint, int, int]]:
        """Each neighbour outside the rooms, with its axis and what it costs to get there."""
        x, y = joint
        for to, axis in (((x - 1, y), 0), ((x + 1, y), 0), ((x, y - 1), 1), ((x, y + 1), 1)):
            if 0 <= to[0] < len(self.xs) and 0 <= to[1] < len(self.ys) and to not in self.floors:
                length = abs(self.xs[to[0]] - self.xs[x]) + abs(self.ys[to[1]] - self.ys[y])
                length *= _ALONG_WALL if to in self.walls and joint in self.walls else 1
                yield to, axis, length + (_CROSSING if to in self.taken else 0)


def _bends(points: list[Joint]) -> tuple[Joint, ...]:
    turns = (
        here
        for before, here, after in zip(points, points[1:], points[2:], strict=False)
        if before[0] != after[0] and before[1] != after[1]
    )
    return points[0], *turns, points[-1]


def _from(grid: _Grid, start: int, ends: set[int]) -> Iterator[tuple[int, tuple[Joint, ...]]]:
    """The cheapest way from one room to each of some others, by Dijkstra's search."""

    def toll(joint: Joint, room: int) -> int:
        """Doors are best in a wall of the room's own, and far from its corners."""
        x, y = grid.point(joint)
        middle = grid.middles[room]
        return (5000 if joint in grid.shared else 0) + round(abs(x - middle[0]) + abs(y - middle[1])) // 2

    came: dict[Joint, Joint] = {}
    used: set[Joint] = set()
    # The last figure is the room that is entered there, or -1.
    queue = sorted((toll(door, start), door, door, -1, -1) for door in grid.doors[start])
    while queue and ends:
        cost, joint, before, axis, entered = heappop(queue)
        if entered in ends:
            ends.remove(entered)
            way = [joint]
            while came[way[-1]] != way[-1]:
                way.append(came[way[-1]])
            used.update(way)
            yield entered, _bends([grid.point(each) for each in reversed(way)])
        elif entered < 0 and joint not in came:
            came[joint] = before
            for end in ends:
                if joint in grid.doors[end]:
                    heappush(queue, (cost + toll(joint, end), joint, before, axis, end))
            for to, way_axis, price in grid.steps(joint):
                if to not in came:
                    heappush(
                        queue, (cost + price + (0 if way_axis == axis else _BEND), to, joint, way_axis, -1)
                    )
    grid.taken |= used


@lru_cache(maxsize=256)
def corridors(
    rooms: tuple[Box, ...], pairs: tuple[tuple[int, int], ...]
) -> dict[tuple[int, int], tuple[Joint, ...]]:
    """For each pair of rooms, the points of a corridor from the wall of the first to that of the second."""
    grid = _Grid(rooms)
    return {
        (start, end): way
        for start in sorted({start for start, _ in pairs})
        for end, way in _from(grid, start, {end for one, end in pairs if one == start})
    }
