"""What is underfoot in an area. Each fills a sheet with shades of one colour, quietly enough for tokens."""

import math
from collections.abc import Callable
from itertools import product
from random import Random

from bot.burn_bryte.render.ground.props import CLOTHS, LAMP, blob
from bot.render.geometry import Box, Point, rounded
from bot.render.palette import INK, WHITE, Colour, mix
from bot.render.pen import Pen

Floor = Callable[[Pen, Box, Colour, Random], None]


def _shade(colour: Colour, random: Random, most: float = 0.12) -> Colour:
    return mix(colour, random.choice((INK, INK, LAMP)), random.choice((0, most / 2, most)) * 0.8)


def _spots(box: Box, random: Random, apart: int) -> list[Point]:
    return [box.at(random.random(), random.random()) for _ in range(box.width * box.height // apart**2)]


def _fill(pen: Pen, box: Box, colour: Colour) -> None:
    pen.slab(((box.left, box.top), (box.right, box.bottom)), 0, colour)


def _paving(pen: Pen, box: Box, colour: Colour, random: Random, across: int, down: int, radius: int) -> None:
    _fill(pen, box, mix(colour, INK, 0.26))
    for row, y in enumerate(range(0, box.height, down)):
        for x in range(-(row % 2) * across // 2, box.width, across):
            pen.slab(((x + 1.5, y + 1.5), (x + across - 1.5, y + down - 1.5)), radius, _shade(colour, random))


def cobbles(pen: Pen, box: Box, colour: Colour, random: Random) -> None:
    _paving(pen, box, colour, random, 44, 30, 9)


def slabs(pen: Pen, box: Box, colour: Colour, random: Random) -> None:
    _paving(pen, box, colour, random, 96, 60, 2)


def planks(pen: Pen, box: Box, colour: Colour, random: Random) -> None:
    _paving(pen, box, mix(colour, (112, 76, 46), 0.7), random, 220, 28, 1)


def road(pen: Pen, box: Box, colour: Colour, random: Random) -> None:
    slabs(pen, box, mix(colour, WHITE, 0.08), random)
    lanes, paint = box.part(0, 0.27, 1, 0.73), mix(colour, WHITE, 0.5)
    _fill(pen, lanes.inset(0, -7), mix(colour, WHITE, 0.3))
    _fill(pen, lanes, mix(colour, INK, 0.5))
    for x in range(20, box.width - 130, 84):
        _fill(pen, Box(x, box.height // 2 - 4, 48, 8), mix(colour, LAMP, 0.6))
    for y in range(lanes.top + 12, lanes.bottom - 20, 32):
        _fill(pen, Box(box.width - 86, y, 58, 16), paint)


def grating(pen: Pen, box: Box, colour: Colour, random: Random) -> None:
    steel = mix(colour, (70, 84, 104), 0.8)
    _fill(pen, box, mix(steel, INK, 0.5))
    for x in range(-box.height, box.width + box.height, 30):
        for lean in (-1, 1):
            pen.line([(x, 0), (x + lean * box.height, box.height)], mix(steel, INK, 0.14), 4)
    for y in range(0, box.height, 140):
        _fill(pen, Box(0, y, box.width, 12), steel)
    pen.slab(((0, 0), box.size), 0, None, mix(steel, (224, 176, 60), 0.6), 14)


def tiles(pen: Pen, box: Box, colour: Colour, random: Random) -> None:
    _fill(pen, box, mix(colour, INK, 0.2))
    for x, y in product(range(0, box.width + 40, 76), range(0, box.height + 40, 76)):
        pen.shape([(x, y - 37), (x + 37, y), (x, y + 37), (x - 37, y)], _shade(colour, random, 0.08))
    if min((rug := box.part(0.24, 0.27, 0.76, 0.76)).size) > 60:
        cloth = mix(random.choice(CLOTHS[:2]), INK, 0.55)
        for inset, paint in (
            (0, cloth),
            (9, mix(cloth, LAMP, 0.42)),
            (13, mix(cloth, INK, 0.2)),
            (26, cloth),
        ):
            _fill(pen, rug.inset(inset), paint)


def _patches(pen: Pen, box: Box, colour: Colour, random: Random, passes: int) -> None:
    _fill(pen, box, colour)
    for spot in _spots(box, random, 90):
        pen.shape(rounded(blob(random, spot, random.uniform(40, 90), 7), passes), _shade(colour, random))


def grass(pen: Pen, box: Box, colour: Colour, random: Random) -> None:
    _patches(pen, box, colour, random, 2)
    for x, y in _spots(box, random, 52):
        pen.line([(x - 6, y - 9), (x, y), (x + 5, y - 12)], mix(colour, LAMP, 0.18), 2)
    for spot in _spots(box, random, 120):
        pen.disc(spot, 3.5, mix(random.choice(CLOTHS), WHITE, 0.4))


def bedrock(pen: Pen, box: Box, colour: Colour, random: Random) -> None:
    _patches(pen, box, colour, random, 0)
    for spot in _spots(box, random, 120):
        pen.line(blob(random, spot, 46, 9, 0.6)[:4], mix(colour, INK, 0.36), 2.5)
    for spot in _spots(box, random, 90):
        pen.disc(spot, random.uniform(2, 5), mix(colour, WHITE, 0.14))


def sand(pen: Pen, box: Box, colour: Colour, random: Random) -> None:
    _patches(pen, box, colour, random, 2)
    for x, y in _spots(box, random, 66):
        pen.line([(x + n * 8, y + 4 * math.sin(n)) for n in range(9)], mix(colour, WHITE, 0.16), 2.5)


def water(pen: Pen, box: Box, colour: Colour, random: Random) -> None:
    sand(pen, box, mix(colour, (30, 84, 116), 0.85), random)
