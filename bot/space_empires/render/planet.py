"""The colony's world, seen from orbit and from the ground."""

from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageOps

from bot.render.cache import backdrops
from bot.render.geometry import Box, Size, step
from bot.render.palette import GOLD, INK, ORANGE, RED, WHITE, Colour, mix
from bot.render.pen import Pen, haloed, wash
from bot.render.scene import WIDTH
from bot.render.sky import noise, sky
from bot.space_empires.render.terrain import rock
from bot.space_empires.rules.enums import Fate, Force, Phase
from bot.space_empires.rules.model.views import ColonyView

HORIZON = 250
"""The height of the sky and skyline above a ground battle."""


class PlanetColours(NamedTuple):
    low: Colour
    high: Colour
    air: Colour
    dusk: Colour
    soil: Colour
    cloudy: bool


LIVING = PlanetColours((24, 86, 168), (78, 156, 98), (120, 196, 255), (240, 146, 96), (38, 52, 44), True)
BARREN = PlanetColours((112, 84, 72), (178, 142, 112), (214, 170, 140), (178, 110, 104), (62, 44, 40), False)


def planet_colours(colony: ColonyView) -> PlanetColours:
    return BARREN if colony.barren else LIVING


def caption(colony: ColonyView, phase: Phase) -> tuple[str, str]:
    """What the colony is, and how it stands."""
    name = "Barren colony" if colony.barren and not (colony.homeworld or colony.force) else colony.title
    if colony.fate is Fate.SHATTERED:
        return "Planet shattered", "now Asteroids"
    if colony.fate is Fate.DESTROYED:
        return f"{name} destroyed", f"was {colony.starting_cp} CP"
    if colony.force is Force.ALIENS:
        return (
            (name, f"{colony.cp} Militia") if colony.unsettled else (f"Colony · {colony.cp} CP", "captured")
        )
    notes = [f"was {colony.starting_cp} CP"] if colony.cp != colony.starting_cp else []
    if colony.fate is not Fate.STANDING:
        notes.append(colony.fate.value)
    elif phase not in {Phase.MUSTER, Phase.GROUND}:  # Its defense is a secret, or no longer counts.
        notes.append(f"defense {colony.defense}")
    return f"{name} · {colony.cp} CP", " · ".join(notes)


def _disc(side: int, box: Box) -> Image.Image:
    mask = Image.new("L", (side * 3, side * 3))
    ImageDraw.Draw(mask).ellipse((box.left * 3, box.top * 3, box.right * 3, box.bottom * 3), 255)
    return mask.reduce(3)


def globe(size: Size, climate: PlanetColours, cities: int, fires: int) -> Image.Image:
    side = size[0]
    ball = Box(0, 0, side, side).inset(side // 14)
    land = noise(size, 6, cells=5).point([min(255, max(0, (level - 128) * 40)) for level in range(256)])
    image = ImageOps.colorize(land, climate.low, climate.high).convert("RGBA")
    if climate.cloudy:
        streaks = noise((side // 3, side), 9, cells=3, octaves=4).resize(size, Image.Resampling.BICUBIC)
        cover = streaks.point([min(3, max(0, (level - 150) // 12)) * 66 for level in range(256)])
        image.alpha_composite(wash(cover.rotate(18, Image.Resampling.BICUBIC), WHITE))
    sunlit = Image.radial_gradient("L").resize(size, Image.Resampling.BILINEAR, (76, 80, 226, 230))
    night = sunlit.point([min(18, max(0, (level - 56) // 6)) * 12 for level in range(256)])
    image.alpha_composite(wash(night, INK))
    pen, random = Pen(size, side / 100), Random(2)
    for _ in range(cities):
        town = step((50, 50), random.uniform(70, 200), random.uniform(14, 35))
        for radius in (1.1, 0.6, 0.5, 0.5):
            pen.disc(step(town, random.uniform(0, 360), 0 if radius > 1 else 3), radius, GOLD)
    for fire in range(fires):
        spot = step((50, 50), fire * 137 - 40, 12 + fire * 7 % 20)
        for radius, paint in ((5.0, RED), (3.4, ORANGE), (1.8, GOLD)):
            pen.disc(spot, radius, paint)
    image.alpha_composite(haloed(pen.image(), ORANGE, side / 60, 1.4))
    image.putalpha(_disc(side, ball))
    return haloed(image, climate.air, side / 45, 1.3)


def rubble(size: Size) -> Image.Image:
    image = Image.new("RGBA", size)
    middle = size[0] / 2, size[1] / 2
    for index in range(16):
        side = size[0] * (0.3 - index * 0.014)
        box = Box.around(step(middle, index * 137.5, size[0] * (0.12 + index * 0.019)), side, side)
        image.alpha_composite(rock(box.size, index, 1.0), box[:2])
    return haloed(image, RED, size[0] / 40, 0.7)


@backdrops
def _skyline(climate: PlanetColours, towers: int) -> Image.Image:
    """Ridges, and the colony on the defender's side."""
    pen, random = Pen((WIDTH, HORIZON), zoom=2), Random(7)
    pen.disc((250, 168), 58, mix(climate.dusk, WHITE, 0.6))
    for rise, haze in ((100, 0.5), (56, 0.26)):
        ridge = [(x, HORIZON - 22 - random.uniform(0.15, 1) * rise) for x in range(-20, WIDTH + 70, 62)]
        pen.shape(
            [(0, HORIZON), *ridge, (WIDTH, HORIZON)], mix(mix(climate.soil, INK, 0.3), climate.dusk, haze)
        )
    wall = mix(INK, climate.air, 0.14)
    for index in range(towers):
        x, top = 930 + (index + 1) // 2 * 40 * (-1) ** index, 84 + index * 7 + random.uniform(0, 46)
        pen.line([(x, top - 18), (x, top)], wall, 3)
        pen.slab(((x - 16, top), (x + 16, HORIZON)), 5, wall)
        for y in range(int(top) + 12, HORIZON - 24, 15):
            for left in (x - 9, x + 3):
                if random.random() < 0.6:
                    pen.slab(((left, y), (left + 6, y + 6)), 0, GOLD)
    for x, radius in ((820, 50), (1050, 64), (940, 38)):
        pen.disc((x, HORIZON - 12), radius, mix(wall, climate.air, 0.3), mix(wall, climate.air, 0.8), 3)
    pen.shape([(0, 228), (300, 236), (640, 226), (WIDTH, 234), (WIDTH, HORIZON), (0, HORIZON)], climate.soil)
    return pen.image()


def _ramp(height: int, top: Colour, middle: Colour, bottom: Colour) -> Image.Image:
    levels = Image.linear_gradient("L").resize((1, height), Image.Resampling.BILINEAR)
    return ImageOps.colorize(levels, top, bottom, middle).resize((WIDTH, height), Image.Resampling.NEAREST)


def landscape(size: Size, colony: ColonyView, top: int) -> Image.Image:
    """Space down to `top`, then a dusk sky, the colony, and the ground to the foot of the picture."""
    climate = planet_colours(colony)
    image = sky(size)
    air = _ramp(HORIZON, (0, 0, 0), mix(INK, mix(climate.air, climate.dusk, 0.5), 0.36), climate.dusk)
    image.paste(ImageChops.screen(image.crop((0, top, WIDTH, top + HORIZON)), air), (0, top))
    skyline = _skyline(climate, min(11, 1 + colony.cp))
    image.paste(skyline, (0, top), skyline)
    floor = top + HORIZON
    soil = climate.soil
    image.paste(_ramp(size[1] - floor, soil, mix(soil, INK, 0.35), mix(soil, INK, 0.7)), (0, floor))
    draw, random = ImageDraw.Draw(image, "RGBA"), Random(3)
    for _ in range(70):
        depth = random.random() ** 1.6
        x, y, wide = random.uniform(0, WIDTH), floor + 6 + depth * (size[1] - floor), 14 + depth * 70
        draw.ellipse((x - wide, y, x + wide, y + wide / 4), (*climate.dusk, 12) if x % 2 < 1 else (*INK, 44))
    return image
