"""Text: what the font can draw, how to make it fit, and its pixels."""

import math
import unicodedata
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from bot.render.cache import sprites

NARROW = 0.88
"""The font is wide, so it is drawn condensed: more letters fit at a height that a phone can show."""
LINE = 1.16
"""The height of a line, as a multiple of the type size."""

_MASTER = 96
_NO_SUCH_GLYPH = "\U0010ffff"
_FREETYPE = Lock()  # A FreeType face must not be used by two threads at once.


@lru_cache(maxsize=1)
def _font() -> ImageFont.FreeTypeFont:
    data = (files("assets") / "fonts" / "DejaVuSans-Bold.ttf").read_bytes()
    # The basic engine draws the same on every host, whatever shaping libraries it has.
    return ImageFont.truetype(BytesIO(data), _MASTER, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _advance(text: str) -> float:
    with _FREETYPE:
        return _font().getlength(text)


@sprites
def _master(text: str) -> Image.Image:
    """Text at one large size, from which every other is scaled, so that widths scale exactly."""
    image = Image.new("L", (math.ceil(_advance(text)) + 8, round(_MASTER * LINE)))
    with _FREETYPE:
        ImageDraw.Draw(image).text((4, _MASTER * 0.93), text, 255, _font(), anchor="ls")
    return image


@lru_cache(maxsize=4096)
def _has_glyph(letter: str) -> bool:
    # Right-to-left scripts need shaping, without which they would be drawn backwards.
    if unicodedata.bidirectional(letter) in {"R", "AL", "AN"} or unicodedata.category(letter)[0] == "C":
        return False
    return _master(letter).tobytes() != _master(_NO_SUCH_GLYPH).tobytes()


@lru_cache(maxsize=1024)
def legible(name: str, fallback: str) -> str:
    """`name` on one line, less any emoji or other ornament that the font lacks.

    If the font lacks one of its letters, or nothing is left, the answer is `fallback`.
    """
    kept = []
    for letter in " ".join(unicodedata.normalize("NFC", name).split()):
        if unicodedata.category(letter)[0] != "M" and _has_glyph(letter):
            kept.append(letter)
        elif letter.isalnum():
            return fallback
    return " ".join("".join(kept).split()) or fallback


def text_width(text: str, size: int) -> int:
    return math.ceil((_advance(text) + 8) * size / _MASTER * NARROW)


def text_height(size: int) -> int:
    return math.ceil(size * LINE)


def fit(text: str, width: int, size: int, least: int) -> tuple[str, int]:
    """The text and type size that fit `width`: smaller down to `least`, and only then cut short."""
    while size > least and text_width(text, size) > width:
        size -= 1
    if text_width(text, size) <= width:
        return text, size
    while text and text_width(f"{text}…", size) > width:
        text = text[:-1].rstrip()
    return f"{text}…" if text else "", size


def stencil(text: str, size: int, width: int = 0) -> Image.Image:
    """The text's pixels, condensed to `width` if that is given."""
    shape = width or text_width(text, size), text_height(size)
    return _master(text).resize(shape, Image.Resampling.BICUBIC)
