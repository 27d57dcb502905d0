"""A picture as a plan: what goes where, in plain boxes. No pixel is touched until it is painted."""

from collections.abc import Callable, Iterator
from enum import Enum, IntEnum
from functools import partial
from operator import attrgetter
from typing import Concatenate, NamedTuple, ParamSpec

from PIL import Image

from bot.render.art import NO_ART, Gallery
from bot.render.geometry import Box, Size
from bot.render.lettering import LINE, fit, stencil, text_height, text_width
from bot.render.palette import Colour
from bot.render.picture import Picture, within_limit

P = ParamSpec("P")

WIDTH = 1200
"""Of every picture. A phone shows it at a quarter of that."""
MARGIN = 20
SMALLEST_TYPE = 20
TIGHT = 0.72
"""The share of its width to which text can be condensed."""

_STRIP = 48


class Layer(IntEnum):
    SCENERY = 0
    BEAMS = 1
    PANELS = 2
    LINES = 3
    FIGURES = 4
    BADGES = 5
    TEXT = 6


class Align(Enum):
    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


class Footprint(NamedTuple):
    """Space that something needs to itself. Only a `holder` may have other claims inside it."""

    box: Box
    name: str
    holder: bool = False


class _Stamp(NamedTuple):
    layer: Layer
    box: Box
    image: Callable[[], Image.Image]
    ink: Colour | None = None
    """Set if the image is only a stencil for this colour."""


def _inked(mask: Image.Image) -> Iterator[tuple[Image.Image, int, int]]:
    """The parts of a stencil that matter, each with its left and top. A tall one is mostly blank."""
    if mask.height <= 2 * _STRIP:
        yield mask, 0, 0
        return
    for top in range(0, mask.height, _STRIP):
        strip = mask.crop((0, top, mask.width, top + _STRIP))
        if bounds := strip.getbbox():
            yield strip.crop(bounds), bounds[0], top + bounds[1]


class Scene:
    def __init__(self, art: Gallery = NO_ART) -> None:
        self.art = art
        self.height = 0
        self.claims: list[Footprint] = []
        self.backdrop: Callable[[Size], Image.Image] = partial(Image.new, "RGB")
        """Gives a new image to paint on."""
        self._stamps: list[_Stamp] = []

    @property
    def bounds(self) -> Box:
        return Box(0, 0, WIDTH, self.height)

    def band(self, height: int, margin: int = MARGIN) -> Box:
        """Make the picture taller, and give the new strip."""
        self.height += height
        return Box(margin, self.height - height, WIDTH - 2 * margin, height)

    def claim(self, box: Box, name: str, holder: bool = False) -> None:
        self.claims.append(Footprint(box, name, holder))

    def is_free(self, box: Box) -> bool:
        return not any(map(box.overlaps, map(attrgetter("box"), self.claims)))

    def stamp(
        self,
        layer: Layer,
        box: Box,
        painter: Callable[Concatenate[Size, P], Image.Image],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Fill `box` with what `painter` draws at that size."""
        self._stamps.append(_Stamp(layer, box, partial(painter, box.size, *args, **kwargs)))

    def ink(self, layer: Layer, box: Box, mask: Callable[[], Image.Image], colour: Colour) -> None:
        self._stamps.append(_Stamp(layer, box, mask, colour))

    def write(
        self,
        box: Box,
        text: str,
        size: int,
        colour: Colour,
        align: Align = Align.LEFT,
        least: int = 0,
        tight: bool = False,
    ) -> Box:
        """One line, made to fit `box` by shrinking to `least` and then cutting. Gives the space used.

        `tight` text is condensed before it is shrunk, which keeps it readable on a phone.
        """
        size = min(size, int(box.height / LINE))
        room = int(box.width / TIGHT) if tight else box.width
        text, size = fit(text, room, size, min(size, least or SMALLEST_TYPE))
        width, height = min(box.width, text_width(text, size)) if text else 0, text_height(size)
        left = box.left + int((box.width - width) * align.value)
        used = Box(left, box.top + (box.height - height) // 2, width, height)
        if text:
            self.claim(used, text)
            self.ink(Layer.TEXT, used, partial(stencil, text, size, width), colour)
        return used

    def paint(self) -> Image.Image:
        canvas = self.backdrop(self.bounds.size)
        for stamp in sorted(self._stamps, key=lambda stamp: stamp.layer):
            image = stamp.image()
            x, y = stamp.box[:2]
            if not stamp.ink:
                canvas.paste(image, (x, y), None if image.mode == "RGB" else image)
                continue
            for mask, left, top in _inked(image):
                # Pillow pastes a plain image through a mask in less than half the time of a bare colour.
                canvas.paste(Image.new("RGB", mask.size, stamp.ink), (x + left, y + top), mask)
        return canvas

    def picture(self, alt: str) -> Picture:
        return Picture(self.paint(), within_limit(alt))
