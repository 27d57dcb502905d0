"""Deep space: clouds and stars. The same arguments always give the same sky."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageOps

from bot.render.cache import backdrops
from bot.render.geometry import Size
from bot.render.palette import VOID, WHITE, Colour, mix
from bot.render.scene import WIDTH

_GRAIN = 4
"""Clouds are drawn in blocks of this many pixels, too soft to see, which keeps the file small."""
_TALL = 1600


class Cloud(NamedTuple):
    seed: int
    thin: Colour
    thick: Colour
    cover: float = 0.6
    """Roughly the share of the sky that it fills."""


HAZE = (Cloud(3, (5, 9, 24), (14, 24, 52), 0.8), Cloud(8, (8, 2, 14), (22, 8, 34), 0.5))


def noise(size: Size, seed: int, cells: int = 4, octaves: int = 5) -> Image.Image:
    """Fractal noise, whose largest blots are a `cells`th of the width."""
    random = Random(seed)
    total = Image.new("L", size)
    weights = 0.0
    for octave in range(octaves):
        across = cells * 2**octave
        coarse = across, max(2, across * size[1] // size[0])
        layer = Image.frombytes("L", coarse, random.randbytes(coarse[0] * coarse[1]))
        weights += 0.55**octave
        total = Image.blend(total, layer.resize(size, Image.Resampling.BICUBIC), 0.55**octave / weights)
    return ImageOps.autocontrast(total)


def _clouds(clouds: tuple[Cloud, ...]) -> Image.Image:
    size = WIDTH // _GRAIN, _TALL // _GRAIN
    image = Image.new("RGB", size, VOID)
    for cloud in clouds:
        density = [
            max(0, round((level / 255 - 1 + cloud.cover) / cloud.cover * 36)) * 7 for level in range(256)
        ]
        field = noise(size, cloud.seed).point(density)
        image = ImageChops.screen(image, ImageOps.colorize(field, (0, 0, 0), cloud.thick, cloud.thin))
    return image


def _stars() -> list[tuple[int, int, float]]:
    random = Random(1)
    return [(random.randrange(WIDTH), random.randrange(_TALL), random.random() ** 3) for _ in range(520)]


_STARS = _stars()


@backdrops
def _whole(clouds: tuple[Cloud, ...]) -> Image.Image:
    image = _clouds(clouds).resize((WIDTH, _TALL), Image.Resampling.NEAREST)
    draw = ImageDraw.Draw(image, "RGBA")
    for x, y, bright in _STARS:
        colour = mix((150, 180, 255), WHITE, bright)
        draw.rectangle((x, y, x + 1, y + 1), (*colour, round(50 + 170 * bright)))
        if bright > 0.85:
            draw.rectangle((x - 4, y, x + 5, y + 1), (*colour, 60))
            draw.rectangle((x, y - 4, x + 1, y + 5), (*colour, 60))
    return image


def sky(size: Size, clouds: Sequence[Cloud] = HAZE) -> Image.Image:
    """A new image. A very tall one goes on in mirror images, so that it shows no seam."""
    whole = _whole(tuple(clouds))
    image = whole.crop((0, 0, *size))
    for top in range(_TALL, size[1], _TALL):
        foot = whole.crop((0, max(0, top + _TALL - size[1]), WIDTH, _TALL))
        image.paste(ImageOps.flip(foot) if top // _TALL % 2 else whole, (0, top))
    return image
