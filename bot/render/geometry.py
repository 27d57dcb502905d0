"""Points and boxes, in pixels from the top left. Bearings are degrees clockwise from straight up."""

import math
from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]
Size = tuple[int, int]


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        return cls(round(centre[0] - width / 2), round(centre[1] - height / 2), round(width), round(height))

    @classmethod
    def enclosing(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*((round(x), round(y)) for x, y in points), strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def size(self) -> Size:
        return self.width, self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def at(self, across: float, down: float) -> Point:
        """The point that is these fractions of the way across and down."""
        return self.left + self.width * across, self.top + self.height * down

    def part(self, left: float, top: float, right: float, bottom: float) -> "Box":
        """The box between these fractions. Parts that share an edge never overlap."""
        (x0, y0), (x1, y1) = self.at(left, top), self.at(right, bottom)
        return Box(round(x0), round(y0), round(x1) - round(x0), round(y1) - round(y0))

    def inset(self, across: int, down: int | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down)

    def moved(self, across: int, down: int) -> "Box":
        return Box(self.left + across, self.top + down, self.width, self.height)

    def cut_top(self, height: int) -> tuple["Box", "Box"]:
        """A strip from the top, and the rest."""
        left, top, width, whole = self
        return Box(left, top, width, height), Box(left, top + height, width, whole - height)

    def cut_left(self, width: int) -> tuple["Box", "Box"]:
        left, top, whole, height = self
        return Box(left, top, width, height), Box(left + width, top, whole - width, height)

    def square(self) -> "Box":
        """The largest square in the middle."""
        side = min(self.size)
        return Box(self.left + (self.width - side) // 2, self.top + (self.height - side) // 2, side, side)

    def overlaps(self, other: "Box") -> bool:
        left, top, width, height = other
        return -width < left - self.left < self.width and -height < top - self.top < self.height

    def entry(self, start: Point, end: Point) -> float | None:
        """How far along a line, from 0 to 1, it first meets the box."""
        first, last = 0.0, 1.0
        for axis, edges in enumerate(((self.left, self.right), (self.top, self.bottom))):
            travel = end[axis] - start[axis] or 1e-9
            near, far = sorted((edge - start[axis]) / travel for edge in edges)
            first, last = max(first, near), min(last, far)
        return first if first <= last else None

    def holds(self, other: "Box") -> bool:
        return (
            self.left <= other.left
            and self.top <= other.top
            and other.right <= self.right
            and other.bottom <= self.bottom
        )

    def edge_toward(self, target: Point) -> Point:
        """Where a line from the centre to `target` leaves the box."""
        x, y = self.centre
        reach = max(abs(target[0] - x) / (self.width / 2), abs(target[1] - y) / (self.height / 2), 1)
        return between(self.centre, target, 1 / reach)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def step(start: Point, heading: float, distance: float) -> Point:
    angle = math.radians(heading)
    return start[0] + distance * math.sin(angle), start[1] - distance * math.cos(angle)


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def rounded(points: list[Point], passes: int = 3) -> list[Point]:
    """A closed outline with its corners cut away until it is a curve."""
    for _ in range(passes):
        edges = zip(points, [*points[1:], points[0]], strict=True)
        points = [between(start, end, share) for start, end in edges for share in (0.25, 0.75)]
    return points


def grid(area: Box, count: int, columns: int, cell: Size) -> list[Box]:
    """`count` cells in rows of nearly equal length, each row and the whole block centred in `area`."""
    rows = math.ceil(count / columns)
    width, height = cell
    top = area.top + (area.height - rows * height) // 2
    cells = []
    for row in range(rows):
        across = count // rows + (row < count % rows)
        left = area.left + (area.width - across * width) // 2
        cells += [Box(left + index * width, top + row * height, width, height) for index in range(across)]
    return cells
