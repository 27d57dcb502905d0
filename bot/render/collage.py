"""A finished layout, as the calls that paint it. Equal collages give equal pixels."""

import hashlib
import pickle
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

from msgspec import msgpack
from PIL import Image

from bot.render.cache import backdrops, sprites
from bot.render.geometry import Box
from bot.render.palette import Colour

_LARGEST_SPRITE = 100_000
"""Pixels. Anything larger is kept among the backdrops, but for a stencil, which seldom comes again."""
_name_of = cache(pickle.dumps)
"""A function's full name. It refuses a closure, whose name would not say enough."""


class Recipe(NamedTuple):
    """A call to a module's own function, whose image depends on nothing but these hashable arguments."""

    painter: Callable[..., Image.Image]
    args: tuple[Any, ...]
    keywords: tuple[tuple[str, Any], ...]

    @classmethod
    def of(cls, call: "partial[Image.Image]") -> "Recipe":
        return cls(call.func, call.args, tuple(call.keywords.items()))

    def paint(self) -> Image.Image:
        return self.painter(*self.args, **dict(self.keywords))


class Stamp(NamedTuple):
    box: Box
    recipe: Recipe
    ink: Colour | None = None
    """Set if the recipe gives only a stencil for this colour."""


def _premultiplied(recipe: Recipe, ink: Colour | None) -> Image.Image:
    """Pillow pastes such an image in a third of the time of any other that lets the canvas through."""
    image = recipe.paint()
    if ink:
        stencil, image = image, Image.new("RGBA", image.size, ink)
        image.putalpha(stencil)
    return image if image.mode == "RGB" else image.convert("RGBa")


_small, _large = sprites(_premultiplied), backdrops(_premultiplied)


class Collage(NamedTuple):
    backdrop: Recipe
    """Gives a new image to paint on."""
    stamps: tuple[Stamp, ...]
    """From the lowest to the highest."""

    def digest(self) -> bytes:
        return hashlib.blake2b(msgpack.encode(self, enc_hook=_name_of)).digest()

    def paint(self) -> Image.Image:
        canvas = self.backdrop.paint()
        for (left, top, width, height), recipe, ink in self.stamps:
            make = _small if width * height <= _LARGEST_SPRITE else _premultiplied if ink else _large
            image = make(recipe, ink)
            canvas.paste(image, (left, top), None if image.mode == "RGB" else image)
        return canvas
