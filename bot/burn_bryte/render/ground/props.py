"""Things that stand on the ground, seen from above. Each draws within 100 units."""

from collections.abc import Callable
from random import Random

from PIL import Image

from bot.render.cache import sprites
from bot.render.geometry import Point, Size, rounded, step
from bot.render.palette import INK, WHITE, Colour, mix
from bot.render.pen import Pen, wash

Prop = Callable[[Pen, Random, Colour, Colour], None]
"""Is given the colour of the ground, from which stone takes its own, and an accent for cloth and paint."""

VARIANTS = 6
CLOTHS: tuple[Colour, ...] = ((198, 62, 70), (36, 146, 148), (224, 164, 52), (134, 84, 178), (66, 146, 84))
LAMP: Colour = (255, 226, 140)
_MIDDLE: Point = 50, 50
_CREAM: Colour = (238, 226, 198)
_WOOD: Colour = (146, 100, 60)
_LEAVES: tuple[Colour, ...] = ((38, 96, 56), (52, 112, 54), (30, 88, 70), (74, 116, 48))
_EMBER: Colour = (238, 84, 32)


def blob(random: Random, centre: Point, radius: float, corners: int = 9, rough: float = 0.3) -> list[Point]:
    """An uneven outline, no larger than a circle of that radius."""
    turns = range(corners)
    return [step(centre, turn * 360 / corners, radius * (1 - rough * random.random())) for turn in turns]


def _shrunk(points: list[Point], share: float, toward: Point) -> list[Point]:
    return [(toward[0] + (x - toward[0]) * share, toward[1] + (y - toward[1]) * share) for x, y in points]


def stall(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    pen.slab(((8, 56), (92, 88)), 3, _WOOD, INK, 1.5)
    for left in (13, 39, 65):
        pen.slab(((left, 66), (left + 22, 84)), 2, mix(_WOOD, INK, 0.55))
        fruit = mix(random.choice(CLOTHS), WHITE, 0.2)
        for x, y in ((5, 71), (11, 72), (17, 71), (7, 79), (14, 79)):
            pen.disc((left + x, y), 3.8, fruit)
    for stripe in range(7):
        edge, paint = 4.5 + stripe * 13, _CREAM if stripe % 2 else accent
        pen.disc((edge + 6.5, 58), 6.5, paint)
        pen.slab(((edge, 30), (edge + 13.3, 58)), 0, paint)
        pen.slab(((edge, 12), (edge + 13.3, 31)), 0, mix(paint, INK, 0.3))


def parasol(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    for gore in range(10):
        paint = mix(_CREAM if gore % 2 else accent, INK, 0.22 if 2 <= gore <= 6 else 0)
        pen.shape([_MIDDLE, step(_MIDDLE, gore * 36, 42), step(_MIDDLE, gore * 36 + 36, 42)], paint)
    pen.disc(_MIDDLE, 4, _WOOD)


def crates(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    for x, y, side in ((8, 46, 42), (52, 52, 36), (random.randint(20, 40), 10, 40)):
        wood = mix(_WOOD, random.choice((INK, _CREAM)), random.uniform(0, 0.25))
        pen.slab(((x, y), (x + side, y + side)), 2, wood, INK, 1.5)
        pen.slab(((x + 5, y + 5), (x + side - 5, y + side - 5)), 0, mix(wood, INK, 0.35))
        pen.line([(x + 6, y + 6), (x + side - 6, y + side - 6)], wood, 5)


def barrels(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    for centre in ((32, 34), (68, 42), (44, 70)):
        paint = mix(random.choice(CLOTHS), ground, 0.5)
        pen.disc(centre, 19, mix(paint, WHITE, 0.2), INK, 1.5)
        pen.disc(centre, 14, mix(paint, INK, 0.25))
        pen.disc((centre[0] + 5, centre[1] - 5), 3, INK)


def car(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    paint = mix(accent, ground, 0.15)
    for x, y in ((20, 26), (64, 26), (20, 66), (64, 66)):
        pen.slab(((x, y), (x + 18, y + 8)), 3, INK)
    pen.slab(((3, 29), (97, 71)), 13, paint, INK, 1.5)
    pen.slab(((20, 34), (74, 66)), 9, (26, 44, 66))
    pen.slab(((29, 35), (60, 65)), 4, mix(paint, WHITE, 0.22))
    for y in (38, 62):
        pen.disc((91, y), 3.5, LAMP)


def lamp(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    for radius, alpha in ((48, 22), (36, 44), (24, 78)):
        pen.disc(_MIDDLE, radius, (*LAMP, alpha))
    pen.disc(_MIDDLE, 10, LAMP, INK, 2.5)


def roof(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    paint = mix(mix(accent, ground, 0.72), INK, 0.35)
    pen.slab(((2, 2), (98, 98)), 2, mix(paint, WHITE, 0.12), INK, 1.5)
    pen.slab(((8, 8), (92, 92)), 1, paint)
    for x, y in random.sample([(16, 16), (58, 16), (16, 58), (58, 58)], 3):
        if random.random() < 0.5:
            pen.slab(((x, y), (x + 26, y + 18)), 1, mix(LAMP, paint, 0.4), INK, 1.5)
            pen.line([(x + 13, y), (x + 13, y + 18)], INK, 1.5)
        else:
            pen.slab(((x, y), (x + 24, y + 24)), 2, mix(paint, WHITE, 0.2), INK, 1)
            pen.disc((x + 12, y + 12), 8, mix(paint, INK, 0.6))


def tree(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    leaf = random.choice(_LEAVES)
    for middle, reach, radius, paint in (
        (_MIDDLE, 28, 18, mix(leaf, INK, 0.4)),
        ((47, 46), 21, 15, leaf),
        ((42, 40), 11, 10, mix(leaf, LAMP, 0.22)),
    ):
        pen.disc(middle, reach, paint)
        for turn in range(8):
            pen.disc(step(middle, turn * 45 + random.uniform(-14, 14), reach), radius, paint)


def fern(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    leaf, lean = mix(random.choice(_LEAVES), LAMP, 0.22), random.uniform(0, 40)
    for turn in range(9):
        way = turn * 40 + lean
        blade = [_MIDDLE, step(_MIDDLE, way - 20, 20), step(_MIDDLE, way, 40), step(_MIDDLE, way + 20, 20)]
        pen.shape(blade, mix(leaf, INK, 0.25) if turn % 2 else leaf)
    pen.disc(_MIDDLE, 5, random.choice(CLOTHS))


def rock(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    stone = mix(ground, (150, 150, 156), 0.45)
    for centre, radius in (((46, 46), 44), ((76, 76), 19)):
        outline, lit = blob(random, centre, radius, 7, 0.22), step(centre, -40, radius * 0.5)
        pen.shape(outline, mix(stone, INK, 0.38), INK, 1.5)
        pen.shape(_shrunk(outline, 0.76, lit), stone)
        pen.shape(_shrunk(outline, 0.4, lit), mix(stone, WHITE, 0.16))


def crag(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    outline = blob(random, _MIDDLE, 49, 7, 0.2)
    pen.shape(outline, mix(ground, INK, 0.7))
    pen.shape(_shrunk(outline, 0.76, (38, 34)), mix(ground, INK, random.uniform(0.4, 0.56)))


def crystals(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    glow = random.choice(((110, 232, 226), (200, 140, 255)))
    for radius, alpha in ((48, 24), (36, 50)):
        pen.disc(_MIDDLE, radius, (*glow, alpha))
    for way in (-80, 76, -36, 34, 0):
        root, length = (50, 72), random.uniform(44, 60) - abs(way) / 5
        tip, left, right = (
            step(root, way + turn, length * far) for turn, far in ((0, 1), (-15, 0.7), (15, 0.7))
        )
        pen.shape([root, left, tip, right], mix(glow, INK, 0.35), INK, 1)
        pen.shape([root, left, tip], glow)


def mushrooms(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    cap = mix(random.choice(CLOTHS[:4]), ground, 0.2)
    for centre, radius in (((40, 42), 20), ((68, 62), 13), ((38, 72), 9)):
        pen.disc(centre, radius, cap, INK, 1.5)
        for turn in range(3):
            pen.disc(step(centre, turn * 120 + 20, radius / 2), radius / 5, _CREAM)


def pillar(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    stone = mix(ground, _CREAM, 0.6)
    pen.slab(((14, 14), (86, 86)), 3, mix(stone, INK, 0.45), INK, 1.5)
    pen.shape([step(_MIDDLE, turn * 10, 32 - turn % 2 * 3) for turn in range(36)], mix(stone, INK, 0.16), INK)
    pen.disc((48, 48), 21, stone)


def brazier(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    lamp(pen, random, ground, accent)
    pen.disc(_MIDDLE, 21, mix(_WOOD, INK, 0.7), (190, 150, 70), 4)
    pen.shape(blob(random, _MIDDLE, 16, 12, 0.5), _EMBER)
    pen.disc(_MIDDLE, 6, LAMP)


def table(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    seat = mix(accent, INK, 0.3)
    for turn in range(4):
        pen.disc(step(_MIDDLE, turn * 90 + 45, 37), 11, seat, INK, 1.5)
    pen.disc(_MIDDLE, 31, _WOOD, INK, 1.5)
    for turn in range(3):
        pen.disc(step(_MIDDLE, turn * 120 + random.uniform(0, 50), 18), 6, _CREAM)
    pen.disc(_MIDDLE, 4, LAMP)


def fountain(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    stone, water = mix(ground, _CREAM, 0.42), (44, 112, 140)
    pen.shape([step(_MIDDLE, turn * 45 + 22.5, 48) for turn in range(8)], stone, INK, 0.8)
    pen.disc(_MIDDLE, 37, water, mix(stone, INK, 0.5), 2)
    for radius in (29, 21):
        pen.disc(_MIDDLE, radius, None, mix(water, WHITE, 0.22), 1)
    pen.disc(_MIDDLE, 12, stone)
    pen.disc(_MIDDLE, 7, mix(water, WHITE, 0.55))


def rubble(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    pen.shape(rounded(blob(random, _MIDDLE, 50), 2), (*INK, 84))
    for turn in range(11):
        centre = step(_MIDDLE, turn * 137, 10 * turn**0.5)
        stone = mix(ground, _CREAM, random.uniform(0.1, 0.42))
        pen.shape(blob(random, centre, random.uniform(7, 14), 5), stone, mix(ground, INK, 0.7), 1)


def bog(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    outline = rounded(blob(random, _MIDDLE, 52, 8, 0.4), 2)
    pen.shape(outline, (66, 52, 34))
    pen.shape(_shrunk(outline, 0.76, _MIDDLE), (46, 78, 80))
    pen.line([(38, 48), (54, 48)], (104, 140, 136), 2)
    for x, y in ((24, 60), (72, 44)):
        for lean in (-6, 0, 6):
            pen.line([(x, y), (x + lean, y - 20)], (150, 160, 74), 2)


def embers(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    outline = rounded(blob(random, _MIDDLE, 54, 8, 0.5), 2)
    for share, paint in ((1, (*_EMBER, 50)), (0.86, (40, 18, 18)), (0.7, (176, 42, 26)), (0.52, _EMBER)):
        pen.shape(_shrunk(outline, share, _MIDDLE), paint)
    pen.shape(_shrunk(outline, 0.24, (46, 47)), mix(_EMBER, LAMP, 0.7))
    for turn in range(3):
        pen.shape(blob(random, step(_MIDDLE, turn * 120 + random.uniform(0, 70), 19), 6, 5), (58, 26, 22))


def hole(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    outline = blob(random, _MIDDLE, 40, 11, 0.5)
    for x, y in outline[::2]:
        pen.line([_MIDDLE, (x * 1.28 - 14, y * 1.28 - 14)], INK, 3)
    pen.shape(outline, mix(ground, _CREAM, 0.45), INK, 1.5)
    pen.shape(_shrunk(outline, 0.84, (54, 58)), INK)


def gap(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    """A hole in a built floor, behind a striped barrier."""
    hole(pen, random, ground, accent)
    pen.slab(((8, 66), (92, 84)), 2, CLOTHS[2], INK, 2)
    for left in (14, 40, 66):
        pen.shape([(left, 84), (left + 9, 66), (left + 21, 66), (left + 12, 84)], INK)


def thorns(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    for radius, paint in ((46, (74, 30, 52)), (30, (140, 52, 76))):
        lean = random.uniform(0, 40)
        spikes = [step(_MIDDLE, turn * 18 + lean, radius * (0.42 if turn % 2 else 1)) for turn in range(20)]
        pen.shape(spikes, paint, INK, 1.2)
    pen.disc(_MIDDLE, 6, LAMP)


def eddy(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    pen.disc(_MIDDLE, 44, (*INK, 70))
    lean = random.uniform(0, 120)
    for arm in range(3):
        pen.line(
            [step(_MIDDLE, lean + arm * 120 + n * 20, 4 + n * 3.4) for n in range(13)], (*_CREAM, 210), 4
        )


def reeds(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    for centre, radius in (((34, 40), 13), ((58, 30), 8), ((40, 68), 9)):
        pen.disc(centre, radius, (62, 126, 78), (34, 84, 62), 1.5)
    pen.disc((34, 40), 4, mix(accent, WHITE, 0.5))
    for lean in (-12, -4, 5, 13):
        pen.line([(70, 76), (70 + lean, 44 + abs(lean))], (150, 160, 74), 2.5)


def masonry(pen: Pen, random: Random, ground: Colour, accent: Colour) -> None:
    stone = mix(ground, INK, 0.55)
    for row in range(4):
        for left in range(-25 * (row % 2), 106, 50):
            paint = mix(stone, _CREAM, random.uniform(0, 0.08))
            pen.slab(((left + 1, row * 26.5 + 1), (left + 49, row * 26.5 + 25.5)), 2, paint)


FLAT = (lamp, crystals, brazier, rubble, bog, embers, hole, gap, eddy, reeds, masonry)
"""These cast no shadow."""


@sprites
def sprite(size: Size, prop: Prop, variant: int, ground: Colour) -> Image.Image:
    pen = Pen(size, size[0] / 106, zoom=2)
    prop(pen, Random(variant), ground, CLOTHS[variant % len(CLOTHS)])
    image = pen.image()
    if prop in FLAT:
        return image
    shadow, drop = Image.new("RGBA", size), size[0] // 18
    shadow.paste(wash(image.getchannel("A"), INK, 0.45), (drop, drop))
    return Image.alpha_composite(shadow, image)
