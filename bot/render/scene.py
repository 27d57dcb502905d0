"""A picture as a plan: what goes where, in plain boxes. No pixel is touched until it is painted."""

from collections.abc import Callable
from enum import Enum, IntEnum
from functools import partial
from operator import attrgetter
from typing import Concatenate, NamedTuple, ParamSpec

from PIL import Image

from bot.render.art import NO_ART, Gallery
from bot.render.collage import Collage, Recipe, Stamp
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


class Scene:
    def __init__(self, art: Gallery = NO_ART) -> None:
        self.art = art
        self.height = 0
        self.claims: list[Footprint] = []
        self.backdrop: Callable[[Size], Image.Image] = partial(Image.new, "RGB")
        """Gives a new image to paint on."""
        self._stamps: list[list[Stamp]] = [[] for _ in Layer]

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
        """Fill `box` with what `painter` draws at that size, which is cached by its arguments."""
        self._stamps[layer].append(Stamp(box, Recipe(painter, (box.size, *args), tuple(kwargs.items()))))

    def ink(self, layer: Layer, box: Box, mask: "partial[Image.Image]", colour: Colour) -> None:
        self._stamps[layer].append(Stamp(box, Recipe.of(mask), colour))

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

    def collage(self) -> Collage:
        stamps = tuple(stamp for layer in self._stamps for stamp in layer)
        return Collage(Recipe.of(partial(self.backdrop, self.bounds.size)), stamps)

    def paint(self) -> Image.Image:
        return self.collage().paint()

    def picture(self, alt: str) -> Picture:
        return Picture(self.collage(), within_limit(alt))
