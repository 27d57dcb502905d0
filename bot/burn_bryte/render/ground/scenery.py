"""The backdrop of an open site. It is only a picture: all that matters to play is drawn over it."""

import math
from collections.abc import Sequence
from itertools import cycle, islice, pairwise, product
from random import Random
from typing import NamedTuple

from PIL import Image

from bot.burn_bryte.render.ground import props
from bot.burn_bryte.render.ground.looks import STYLES, GroundStyle, style_of
from bot.burn_bryte.render.ground.props import CLOTHS, Prop
from bot.burn_bryte.rules.enums import Look, Terrain
from bot.render.geometry import Box, Point, Size, between, rounded
from bot.render.palette import INK, WHITE, Colour, mix
from bot.render.pen import Pen
from bot.render.widgets import panel

_RAGGED = 26
"""How far natural ground spills past its area."""
_UNDER_THE_NAME = 52


class Area(NamedTuple):
    box: Box
    name: str
    terrain: tuple[Terrain, ...]


def _put(image: Image.Image, prop: Prop, at: Point, side: int, colour: Colour, random: Random) -> None:
    sprite = props.sprite((side, side), prop, random.randrange(props.VARIANTS), colour)
    image.paste(sprite, Box.around(at, side, side)[:2], sprite)


def _outline(box: Box, pace: float) -> list[Point]:
    """Points about a `pace` apart, clockwise round the box."""
    corners = [box.at(*corner) for corner in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))]
    found = []
    for start, end in pairwise(corners):
        paces = max(1, int(math.dist(start, end) / pace))
        found += [between(start, end, index / paces) for index in range(paces)]
    return found


def _surround(image: Image.Image, style: GroundStyle, areas: Sequence[Area], random: Random) -> None:
    pace, side, wander = (66, 128, 18) if style.natural else (112, 116, 0)
    for y, x in product(range(20, image.height + pace, pace), range(16, image.width + pace, pace)):
        at = x + random.uniform(-wander, wander), y + random.uniform(-wander, wander)
        if not any(area.box.holds(Box.around(at, 20, 20)) for area in areas):
            _put(image, random.choice(style.beyond), at, side, style.colour, random)


def _edge(box: Box, natural: bool, random: Random) -> list[Point]:
    if not natural:
        return _outline(box, 10_000)
    points = _outline(box.inset(-_RAGGED // 2), 56)
    sway = _RAGGED / 2
    return rounded([(x + random.uniform(-sway, sway), y + random.uniform(-sway, sway)) for x, y in points], 2)


def _lay_floor(image: Image.Image, box: Box, edge: list[Point], style: GroundStyle, random: Random) -> None:
    whole = box.inset(-_RAGGED) if style.natural else box
    pen, mask = Pen(whole.size, zoom=2), Pen(whole.size, zoom=2)
    style.floor(pen, Box(0, 0, *whole.size), style.colour, random)
    mask.shape([(x - whole.left, y - whole.top) for x, y in edge], WHITE)
    image.paste(pen.image(), whole[:2], mask.image())


def _furnish(image: Image.Image, area: Area, style: GroundStyle, random: Random) -> None:
    """Stand props along the area's edges, which leaves its middle for tokens. Cover lines them thickly."""
    box, colour = area.box, style.colour
    side = max(40, min(120, min(box.size) * 3 // 10)) // 8 * 8
    floor = box.cut_top(min(_UNDER_THE_NAME, box.height // 5))[1].inset(side // 2 + 4)
    if style.centrepiece:
        _put(image, style.centrepiece, floor.centre, side * 2, colour, random)
    kinds = ((Terrain.DIFFICULT, style.difficult), (Terrain.DANGEROUS, style.danger))
    strewn = cycle([prop for kind, prop in kinds if kind in area.terrain])
    columns, rows = (max(1, round(length / side / 1.3)) for length in box.size)
    for (row, column), prop in zip(product(range(rows), range(columns)), strewn, strict=False):
        across, down = (cell + random.uniform(0.3, 0.7) for cell in (column, row))
        _put(
            image,
            prop,
            box.at(across / columns, down / rows),
            side * random.choice((6, 8, 9)) // 8,
            colour,
            random,
        )
    covered = Terrain.COVER in area.terrain
    standing = style.cover if covered else style.dressing
    spots = _outline(floor, side * (0.92 if covered else 1.1 if props.stall in standing else 1.7))
    if not covered:
        spots = [spot for spot in spots if spot[1] in (floor.top, floor.bottom)]
    order = islice(cycle(standing), random.randrange(3), None)
    for (x, y), prop in zip(spots, order, strict=False):
        wander = side / 8 if style.natural else 0
        at = x + random.uniform(-wander, wander), y + random.uniform(-wander, wander)
        _put(image, prop, at, side if covered or prop is props.stall else side * 5 // 6, colour, random)


def _string_bunting(image: Image.Image, box: Box) -> None:
    """Hang a line of pennants across the top of an area."""
    pen = Pen((box.width, 70), zoom=2)
    count = max(2, box.width // 30)
    line = [(box.width * n / count, 4 + 26 * math.sin(math.pi * n / count)) for n in range(count + 1)]
    for (start, end), cloth in zip(pairwise(line), cycle(CLOTHS), strict=False):
        x, y = between(start, end, 0.5)
        pen.shape([start, end, (x, y + 28)], mix(cloth, WHITE, 0.15), INK, 1)
    pen.line(line, props.LAMP, 2)
    image.paste(flags := pen.image(), (box.left, box.top - 30), flags)


def scenery(size: Size, look: Look, areas: tuple[Area, ...]) -> Image.Image:
    """The look's surroundings, with each area's ground and props. The same site always looks the same."""
    style = STYLES[look]
    image = Image.new("RGB", size, mix(style.colour, INK, 0.76))
    _surround(image, style, areas, Random(0))
    edges = [_edge(area.box, style.natural, Random(area.name)) for area in areas]
    rim = Pen(size, zoom=1)
    for edge in edges:
        rim.line([*edge, edge[0]], (*INK, 150), 22)
    image.paste(shadow := rim.image(), (0, 0), shadow)
    styles = [style_of(look, area.name) for area in areas]
    for index, (area, edge, own) in enumerate(zip(areas, edges, styles, strict=True)):
        tinted = own._replace(colour=mix(own.colour, INK, index % 2 * 0.14))
        _lay_floor(image, area.box, edge, tinted, Random(area.name))
    for area, own in zip(areas, styles, strict=True):
        _furnish(image, area, own, Random(area.name))
        if own.bunting and area.box.top == min(other.box.top for other in areas):
            _string_bunting(image, area.box)
    image.putalpha(panel(size, WHITE, radius=22).getchannel("A"))
    return image
