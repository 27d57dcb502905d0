"""Ships, creatures and troops, drawn at any size and heading from a few lines of coordinates.

A figure lies within 50 units of (0, 0) and faces up. Each line is one part, painted over those before it:
a shape, a tone, then points. Only the right half is written, and the left mirrors it in a brighter light.

    flat body 0,-40 9,0 0,30    a polygon                 disc glass 0,-10 4     a circle and its radius
    soft trim 0,-40 9,0 0,30    the same, made a curve    line dark 0,0 9,9 2    a stroke and its width
    jet glass 5,30 3            an engine's flame and its half width

A figure that starts with `side` is seen from the side instead: it faces right and is not mirrored.
"""

import math
import tomllib
from collections.abc import Callable, Iterator
from enum import StrEnum
from importlib.resources import files
from typing import NamedTuple

from PIL import Image, ImageOps

from bot.render.geometry import Point, Size, rounded
from bot.render.palette import INK, STEEL, WHITE, Colour, mix
from bot.render.pen import Pen, haloed

_SPAN = 108
"""A figure's 100 units, and room for its outline."""


class Shape(StrEnum):
    FLAT = "flat"
    SOFT = "soft"
    DISC = "disc"
    LINE = "line"
    JET = "jet"


class FigurePart(NamedTuple):
    shape: Shape
    tone: str
    points: list[Point]
    measure: float


def read_figures(game: str) -> dict[str, str]:
    """Return a game's figures by name, from `assets/figures`."""
    return tomllib.loads((files("assets") / "figures" / f"{game}.toml").read_text("utf-8"))


def _parts(figure: str) -> Iterator[FigurePart]:
    for line in figure.removeprefix("side").strip().splitlines():
        shape, tone, *words = line.split()
        measure = 0.0 if "," in words[-1] else float(words.pop())
        points = [(float(x), float(y)) for x, y in (word.split(",") for word in words)]
        yield FigurePart(Shape(shape), tone, points, measure)


def _tones(colour: Colour) -> dict[str, Colour]:
    metal = mix(mix(STEEL, WHITE, 0.16), colour, 0.5)
    return {
        "ink": mix(INK, colour, 0.1),
        "dark": mix(metal, INK, 0.42),
        "body": mix(metal, WHITE, 0.12),
        "plate": mix(metal, WHITE, 0.66),
        "trim": colour,
        "glass": mix(WHITE, colour, 0.1),
    }


def _halves(part: FigurePart, mirrored: bool) -> list[tuple[list[Point], bool]]:
    """The outlines that make up a part, each with whether it lies in shadow."""
    right, left = part.points, [(-x, y) for x, y in reversed(part.points)]
    smooth = rounded if part.shape is Shape.SOFT else list
    if not mirrored or all(x == 0 for x, _ in right):
        return [(smooth(right), False)]
    if part.shape in {Shape.FLAT, Shape.SOFT} and right[0][0] == right[-1][0] == 0:
        whole = smooth(right + left[1:-1])
        return [(whole, False), ([(max(x, 0), y) for x, y in whole], True)]
    return [(smooth(left), False), (smooth(right), True)]


def _paint(pen: Pen, part: FigurePart, points: list[Point], paint: Colour, edge: Colour | None) -> None:
    if part.shape is Shape.DISC:
        pen.disc(points[0], part.measure, paint, edge if part.measure > 3 else None, 0.8)
    elif part.shape is Shape.LINE:
        pen.line(points, paint, part.measure)
    else:
        pen.shape(points, paint, edge, 0.7)


def _flame(pen: Pen, nozzle: Point, half: float, place: Callable[[Point], Point], colour: Colour) -> None:
    x, y = nozzle
    length = min(half * 5, 52 - y)
    for share, paint in ((1.0, colour), (0.6, WHITE)):
        wide, long = half * share, length * share
        outline = [(x - wide, y - 2), (x + wide, y - 2), (x + wide * 0.8, y + long * 0.4), (x, y + long)]
        pen.shape([place(point) for point in [*outline, (x - wide * 0.8, y + long * 0.4)]], paint)


def portrait(size: Size, figure: str, colour: Colour, heading: int = 0, opacity: float = 1) -> Image.Image:
    """A figure in a square. One seen from the side stays upright, and faces left for headings from 180."""
    mirrored = not figure.startswith("side")
    angle = math.radians(heading if mirrored else 0)
    sine, cosine = math.sin(angle), math.cos(angle)

    def place(point: Point) -> Point:
        x, y = point
        return _SPAN / 2 + x * cosine - y * sine, _SPAN / 2 + x * sine + y * cosine

    hull, flames = Pen(size, size[0] / _SPAN), Pen(size, size[0] / _SPAN, zoom=2)
    tones = _tones(colour)
    for part in _parts(figure):
        for points, shadowed in _halves(part, mirrored):
            if part.shape is Shape.JET:
                _flame(flames, points[0], part.measure, place, colour)
                continue
            paint = mix(tones[part.tone], INK, 0.24 if shadowed and part.tone != "glass" else 0)
            seamless = part.tone == "glass" or (shadowed and any(x == 0 for x, _ in points))
            _paint(hull, part, [place(point) for point in points], paint, None if seamless else tones["ink"])
    image = haloed(hull.image(), INK, size[0] / 70, 1.8)
    if Shape.JET in figure:
        image = Image.alpha_composite(haloed(flames.image(), colour, size[0] / 45, 1.3), image)
    if opacity < 1:
        image.putalpha(image.getchannel("A").point([round(level * opacity) for level in range(256)]))
    return image if mirrored or heading < 180 else ImageOps.mirror(image)
