"""Lines round the dial, as for a turret's arc."""

from collections.abc import Iterator
from functools import lru_cache, partial

from PIL import Image, ImageDraw

from bot.burn_bryte.render.zones.rings import curve
from bot.render.geometry import Box, Point
from bot.render.palette import Colour
from bot.render.scene import Layer, Scene

_PIECE = 24
"""Of an arc, in degrees."""


def _dashes(start: float, end: float, working: bool) -> Iterator[tuple[float, float]]:
    if working:
        yield start, end
    else:
        yield from ((turn / 2, turn / 2 + 1.2) for turn in range(round(start * 2), round(end * 2) - 2, 6))


@lru_cache(maxsize=1024)
def _bounds(radius: float, start: float, end: float) -> Box:
    """Of an arc around (0, 0)."""
    return Box.enclosing(curve((0, 0), radius, start, end)).inset(-6)


def _arc(radius: float, start: float, end: float, width: float, working: bool) -> Image.Image:
    box = _bounds(radius, start, end)
    sheet, centre = Image.new("L", (box.width * 2, box.height * 2)), (-box.left * 2, -box.top * 2)
    for span in _dashes(start, end, working):
        outline = curve(centre, radius * 2 - width, *span) + curve(centre, radius * 2 + width, *span)[::-1]
        ImageDraw.Draw(sheet).polygon(outline, 255 if working else 150)
    return sheet.reduce(2)


def arc(
    scene: Scene,
    radius: float,
    start: float,
    end: float,
    width: float,
    colour: Colour,
    working: bool,
    centre: Point,
) -> None:
    """A line round the dial between two bearings, broken unless it is `working`."""
    # In short pieces, whose boxes hold far fewer blank pixels than that of the whole.
    for first in range(round(start), round(end), _PIECE):
        span = first, min(round(end), first + _PIECE + working)
        box = _bounds(radius, *span).moved(round(centre[0]), round(centre[1]))
        scene.ink(Layer.PANELS, box, partial(_arc, radius, *span, width, working), colour)
