"""What is built around a deck's rooms: a ship's hull or a site's walls, with the doorways between them."""

import math
from collections.abc import Sequence

from PIL import Image

from bot.burn_bryte.render.zones.rings import CENTRE, INNER
from bot.render.geometry import Box, Point, Size, between
from bot.render.palette import BLUE, GOLD, INK, STEEL, WHITE, Colour, mix
from bot.render.pen import Pen, haloed

HULL = Box.around(CENTRE, 2 * INNER + 20, 2 * INNER + 20)
WALL = 4
"""Half the thickness of the wall between two rooms."""

_STONE = mix(STEEL, GOLD, 0.16)


def doorway(one: Box, other: Box) -> Box | None:
    """The opening in the wall that two rooms share, if they share one."""
    left, right = max(one.left, other.left), min(one.right, other.right)
    top, bottom = max(one.top, other.top), min(one.bottom, other.bottom)
    middle = (left + right) / 2, (top + bottom) / 2
    if left == right and bottom > top:
        return Box.around(middle, 2 * WALL + 8, _gap(bottom - top))
    if top == bottom and right > left:
        return Box.around(middle, _gap(right - left), 2 * WALL + 8)
    return None


def _gap(wall: int) -> float:
    return max(min(wall * 0.6, 40), min(wall * 0.28, 60))


def _wrap(points: list[Point]) -> list[Point]:
    """The convex outline, by Andrew's monotone chain."""

    def half(ordered: list[Point]) -> list[Point]:
        chain: list[Point] = []
        for x, y in ordered:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                chain.pop()
            chain.append((x, y))
        return chain[:-1]

    return half(sorted(points)) + half(sorted(points, reverse=True))


def _bevelled(box: Box, cut: int) -> list[Point]:
    xs, ys = ((box.left, cut), (box.right, -cut)), ((box.top, cut), (box.bottom, -cut))
    return [point for x, dx in xs for y, dy in ys for point in ((x + dx, y), (x, y + dy))]


def _metal(trim: Colour) -> Colour:
    return mix(STEEL, trim, 0.22)


def _plating(pen: Pen, outline: list[Point], colour: Colour, middle: float) -> None:
    pen.shape(outline, colour)
    pen.shape([(max(x, middle), y) for x, y in outline], mix(colour, INK, 0.24))
    pen.line([*outline, outline[0]], mix(colour, WHITE, 0.35), 2.5)


def _mirrored(half: Sequence[Point], middle: float) -> list[Point]:
    return [(middle + x, y) for x, y in half] + [(middle - x, y) for x, y in reversed(half)]


def _wing(pen: Pen, flames: Pen, corners: list[Point], sunlit: bool, trim: Colour) -> None:
    root, shoulder, tip, tail = corners
    metal = mix(_metal(trim), INK, 0.42 if sunlit else 0.56)
    x, y = between(tip, tail, 0.42)
    for half, paint in ((15, trim), (8, WHITE)):
        flames.shape([(x - half, y + 22), (x + half, y + 22), (x, y + 22 + half * 2.8)], paint)
    pen.shape(corners, metal, mix(metal, WHITE, 0.3), 2)
    for share in (0.35, 0.7):
        pen.line(
            [between(shoulder, tip, share), between(root, tail, 0.5 + share / 2.4)], mix(metal, INK, 0.4), 2
        )
    stripe = [
        between(root, shoulder, 0.55),
        shoulder,
        tip,
        between(tip, tail, 0.1),
        between(shoulder, tail, 0.07),
    ]
    pen.shape(stripe, mix(trim, INK, 0.1 if sunlit else 0.3))
    pen.slab(((x - 18, y - 70), (x + 18, y + 24)), 12, mix(metal, WHITE, 0.25), INK, 2)
    pen.slab(((x - 18, y - 2), (x + 18, y + 8)), 0, mix(trim, INK, 0.2), INK, 1)


def _engines(pen: Pen, flames: Pen, stern: Box, trim: Colour) -> None:
    for across in (0.2, 0.5, 0.8):
        x, y = stern.at(across, 1)
        half = min(20, stern.width / 8) * (1 if across == 0.5 else 0.8)
        pen.shape(
            [(x - half, y), (x + half, y), (x + half + 3, y + 26), (x - half - 3, y + 26)],
            mix(_metal(trim), INK, 0.4),
            INK,
            2,
        )
        for share, paint in ((1.0, trim), (0.55, WHITE)):
            flames.shape(
                [(x - half * share, y + 24), (x + half * share, y + 24), (x, y + 24 + half * 2.4 * share)],
                paint,
            )


def _bulkheads(pen: Pen, rooms: Sequence[Box], metal: Colour) -> None:
    for grow, paint in ((16, mix(metal, WHITE, 0.4)), (13, mix(metal, INK, 0.12))):
        for box in rooms:
            pen.shape(_wrap(_bevelled(box.inset(-grow), grow + 4)), paint)
    for box in rooms:
        pen.slab(((box.left - 3, box.top - 3), (box.right + 3, box.bottom + 3)), 12, mix(metal, INK, 0.74))


def hull(
    size: Size,
    rooms: tuple[Box, ...],
    powered: bool,
    area: Box = HULL,
    trim: Colour = BLUE,
    ringed: bool = True,
) -> Image.Image:
    """Swept wings, a nose and engines, the same on both sides even where the rooms are not.

    They stay within `area`, or the circle inside it if the ship is `ringed`.
    """
    boxes, metal = [room.moved(-area.left, -area.top) for room in rooms], _metal(trim)
    boxes += [box._replace(left=size[0] - box.right) for box in boxes]
    top, bottom = min(box.top for box in boxes), max(box.bottom for box in boxes)
    middle, waist = size[0] / 2, (top + bottom) / 2
    beam = max(box.right for box in boxes) - middle
    pen, flames = Pen(size, zoom=2), Pen(size, zoom=2)

    def inside(x: float, y: float) -> Point:
        if not ringed:
            return middle + math.copysign(min(abs(x), middle - 4), x), y
        point, centre = (middle + x, y), (middle, middle)
        return between(centre, point, min(1, (middle - 24) / max(1, math.dist(centre, point))))

    span = beam + (92 if ringed else 150)
    wing = [(0, top + 70), (span, waist + 30), (span - 8, bottom - 60), (60, bottom - 26)]
    for side in (-1, 1):
        _wing(pen, flames, [inside(side * x, y) for x, y in wing], side < 0, trim)
    _engines(pen, flames, Box.around((middle, bottom - 10), min(beam * 2, 150), 20), trim)
    nose = max(top - 96, 12 if ringed else 2)
    _plating(
        pen,
        _wrap([point for box in boxes for point in _bevelled(box.inset(-10), 26)]),
        mix(metal, INK, 0.6),
        middle,
    )
    _plating(pen, _mirrored([(16, nose), (52, (nose + top) / 2), (78, top + 20)], middle), metal, middle)
    canopy = [(9, nose + 10), (34, (nose + top) / 2 + 2), (38, top - 20)]
    pen.shape(_mirrored(canopy, middle), mix(trim, INK, 0.62 if powered else 1), INK, 2)
    pen.line([(middle - 6, nose + 18), (middle - 22, (nose + top) / 2 + 4)], mix(trim, WHITE, 0.6), 4)
    _bulkheads(pen, boxes[: len(rooms)], metal)
    if not powered:
        return pen.image()
    return Image.alpha_composite(haloed(flames.image(), trim, 6, 1.2), pen.image())


def walls(size: Size, rooms: tuple[Box, ...]) -> Image.Image:
    """Draw a site's outline: its bulkheads, with buttresses along them."""
    pen = Pen(size, zoom=2)
    for box in rooms:
        for share in (0.25, 0.75):
            (x, y), paint = box.at(share, share), mix(_STONE, INK, 0.45)
            pen.slab(((x - 14, box.top - 23), (x + 14, box.bottom + 23)), 4, paint, _STONE, 2)
            pen.slab(((box.left - 23, y - 14), (box.right + 23, y + 14)), 4, paint, _STONE, 2)
    _bulkheads(pen, rooms, _STONE)
    return pen.image()
