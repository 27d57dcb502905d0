"""A battle's round maps as one looping GIF."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw

from bot.narration.english import count
from bot.render.palette import GOLD, RULE, VOID
from bot.render.picture import Picture, within_limit

MOST_FRAMES = 16
LARGEST_REPLAY = 4_000_000

_WIDTH = 600
_TALLEST = 1200
_BAR = 14
_PAUSE = 1600
_LAST_PAUSE = 4000
"""Milliseconds."""


def sample(length: int, most: int) -> list[int]:
    """Evenly spaced indexes that include the first and the last."""
    if length <= most:
        return list(range(length))
    return [round(index * (length - 1) / (most - 1)) for index in range(most)]


def shrunk(frame: Picture) -> Picture:
    """A map at a replay's size, so that many can be held at once."""
    image = frame.image()
    # By a whole factor, which is several times as quick as any other.
    return Picture(image.reduce(ceil(max(image.width / _WIDTH, image.height / _TALLEST))), frame.alt)


def _page(image: Image.Image, size: tuple[int, int], progress: float) -> Image.Image:
    """A frame at the top of a page that fits them all, over a bar that shows how far the battle has come."""
    width, height = size
    page = Image.new("RGB", size, VOID)
    page.paste(image, ((width - image.width) // 2, 0))
    draw = ImageDraw.Draw(page)
    draw.rectangle((0, height - _BAR, width, height), RULE)
    draw.rectangle((0, height - _BAR, width * progress, height), GOLD)
    return page


def _palette(images: Sequence[Image.Image]) -> Image.Image:
    """One for all frames, so that what stands still neither flickers nor is stored twice."""
    swatch = Image.new("RGB", (120 * len(images), 160), GOLD)
    for index, image in enumerate(images):
        swatch.paste(image.resize((120, 158), Image.Resampling.NEAREST), (120 * index, 0))
    return swatch.quantize(255, Image.Quantize.FASTOCTREE)


def _gif(pages: Sequence[Image.Image]) -> bytes:
    file = BytesIO()
    pauses = [_PAUSE] * (len(pages) - 1) + [_LAST_PAUSE]
    pages[0].save(
        file, "GIF", save_all=True, append_images=pages[1:], duration=pauses, loop=0, optimize=False
    )
    return file.getvalue()


def animate(frames: Sequence[Picture]) -> Picture:
    """`frames` holds at least one map, in order. A long battle is sampled down to `MOST_FRAMES`."""
    if not frames:
        raise ValueError("A replay needs at least one frame")
    chosen = sample(len(frames), MOST_FRAMES)
    images = [shrunk(frames[index]).image() for index in chosen]
    size = max(image.width for image in images), max(image.height for image in images) + _BAR
    palette = _palette([images[index] for index in sample(len(images), 5)])
    pages = [
        _page(images.pop(0), size, (index + 1) / len(frames)).quantize(
            palette=palette, dither=Image.Dither.NONE
        )
        for index in chosen
    ]
    while len(data := _gif(pages)) > LARGEST_REPLAY and len(pages) > 2:
        pages = [pages[index] for index in sample(len(pages), max(2, len(pages) * 2 // 3))]
    alt = f"Animated replay of the battle, in {count(len(pages), 'map')}. The last: {frames[-1].alt}"
    return Picture(data, within_limit(alt), "gif")
