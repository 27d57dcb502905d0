"""Terrain as scenery. Each kind adds its own layer, so that they stack."""

from collections.abc import Sequence
from functools import partial
from random import Random

from PIL import Image

from bot.render.geometry import Box, Point, Size, between, rounded, step
from bot.render.palette import GOLD, GREEN, INK, PINK, RED, VIOLET, WHITE, Colour, mix
from bot.render.pen import Pen, haloed, wash
from bot.render.scene import WIDTH, Layer, Scene
from bot.render.sky import HAZE, Cloud, sky
from bot.render.widgets import Cut, badge, badge_width
from bot.space_empires.rules.enums import Terrain

_ROCK: Colour = (128, 112, 102)

_CLOUDS = {
    Terrain.ASTEROIDS: (Cloud(21, (14, 10, 6), (40, 30, 20), 0.6),),
    Terrain.NEBULA: (
        Cloud(5, (52, 12, 66), (132, 40, 112), 0.74),
        Cloud(12, (8, 12, 50), (26, 52, 120), 0.55),
    ),
    Terrain.QUASAR: (),
    Terrain.ION_STORM: (Cloud(17, (2, 32, 36), (14, 104, 96), 0.7),),
    Terrain.PLASMA_STORM: (Cloud(9, (46, 8, 6), (140, 46, 16), 0.68),),
    Terrain.PULSAR: (Cloud(14, (8, 14, 44), (44, 66, 128), 0.5),),
    Terrain.QUANTUM_FILAMENT: (Cloud(27, (20, 8, 52), (76, 42, 150), 0.62),),
}

_LABELS = {
    Terrain.ASTEROIDS: ("no Attack tech", mix(_ROCK, WHITE, 0.55)),
    Terrain.NEBULA: ("no Defense tech", PINK),
    Terrain.QUASAR: ("defense 0", GOLD),
    Terrain.ION_STORM: ("damage ×2", GREEN),
    Terrain.PLASMA_STORM: ("kills small ships", RED),
    Terrain.PULSAR: ("no retreat", WHITE),
    Terrain.QUANTUM_FILAMENT: ("guns only", VIOLET),
}


def rock(size: Size, seed: int, light: float) -> Image.Image:
    random = Random(seed)
    pen = Pen(size, size[0] / 100)
    outline = rounded([step((50, 50), turn * 40, random.uniform(36, 52)) for turn in range(9)], 1)
    colour = mix(INK, _ROCK, light)
    pen.shape(outline, mix(colour, INK, 0.55))
    pen.shape([between(point, (26, 26), 0.2) for point in outline], colour)
    for turn in range(3):
        x, y = step((45, 45), turn * 120 + random.uniform(0, 60), random.uniform(10, 19))
        radius = random.uniform(4, 9)
        pen.disc((x + 1, y + 1), radius, mix(colour, WHITE, 0.14))
        pen.disc((x, y), radius, mix(colour, INK, 0.36))
    return pen.image()


def _lightning(size: Size, seed: int) -> Image.Image:
    random = Random(seed)
    pen = Pen(size, zoom=2)

    def fork(point: Point, heading: float, joints: int, width: float) -> None:
        for joint in range(joints):
            after = step(point, heading + random.uniform(-48, 48), size[1] / 13)
            if not Box(0, 0, *size).inset(14).holds(Box.around(after, 1, 1)):
                return
            pen.line([point, after], (196, 255, 240, 215), max(0.8, width * (1 - joint / joints)))
            if width > 2 and joint % 3 == 1:
                fork(after, heading + random.choice((-42, 42)), 4, 2)
            point = after

    fork((size[0] / 2, 16), 180, 14, 4.5)
    return haloed(pen.image(), GREEN, 6, 2.2)


def _quasar(size: Size) -> Image.Image:
    """A blazing core in a tilted disc, with a jet from each pole. Drawn coarse, like the clouds."""
    side = size[0] // 2
    falloff = [round(255 * max(0, 1 - level / 180) ** 2.4) for level in range(256)]
    glow = Image.radial_gradient("L").point(falloff)
    image = Image.new("RGBA", (side, side))
    for wide, tall, colour, strength in (
        (1.0, 1.0, (90, 110, 255), 0.6),
        (0.06, 1.0, (150, 200, 255), 1.8),
        (0.72, 0.17, (255, 150, 70), 2.4),
        (0.44, 0.09, GOLD, 2.4),
        (0.014, 0.9, WHITE, 1.6),
        (0.17, 0.17, WHITE, 2.4),
    ):
        box = Box.around((side / 2, side / 2), side * wide, side * tall)
        image.alpha_composite(
            wash(glow.resize(box.size, Image.Resampling.BILINEAR), colour, strength), box[:2]
        )
    return image.rotate(-24, Image.Resampling.BICUBIC).resize(size, Image.Resampling.NEAREST)


def _asteroids(scene: Scene, front: int) -> None:
    random = Random(4)
    for _ in range(scene.height // 14):
        side = random.choice((16, 16, 26, 26, 40, 60, 96, 140))
        box = Box.around((random.uniform(0, WIDTH), random.gauss(front, scene.height / 3.5)), side, side)
        clear = scene.is_free(box)
        seed = random.randrange(4)
        if clear or side < 60:
            scene.stamp(Layer.SCENERY, box, rock, seed, 0.85 if clear and side > 26 else 0.4)


def _storm(scene: Scene, front: int) -> None:
    for seed, (x, drop) in enumerate(((110, -90), (1110, 130), (1010, -170), (40, 220))):
        scene.stamp(Layer.SCENERY, Box.around((x, front + drop), 240, 440), _lightning, seed)


def _beacon(scene: Scene, front: int) -> None:
    spots = [(x, front + drop) for drop in (-150, 150) for x in (1040, 160)]
    spot = next((spot for spot in spots if scene.is_free(Box.around(spot, 130, 80))), (760, front))
    scene.stamp(Layer.SCENERY, Box.around(spot, 760, 760), _quasar)
    if scene.is_free(core := Box.around(spot, 130, 80)):
        scene.claim(core, "quasar")


_SCENERY = {Terrain.QUASAR: _beacon, Terrain.ION_STORM: _storm, Terrain.ASTEROIDS: _asteroids}


def surround(scene: Scene, terrain: Sequence[Terrain], front: int) -> None:
    """Put the terrain behind a finished layout, thickest at the height `front`."""
    clouds = [cloud for kind in Terrain if kind in terrain for cloud in _CLOUDS[kind]]
    scene.backdrop = partial(sky, clouds=clouds if len(clouds) > 1 else [*HAZE, *clouds])
    for kind, add in _SCENERY.items():
        if kind in terrain:
            add(scene, front)


def legend(scene: Scene, terrain: Sequence[Terrain]) -> None:
    """Name each terrain and its chief effect, two to a row."""
    kinds = [kind for kind in Terrain if kind in terrain]
    for first in range(0, len(kinds), 2):
        labels = [
            (f"{kind.label}: {_LABELS[kind][0]}", _LABELS[kind][1]) for kind in kinds[first : first + 2]
        ]
        row = scene.band(54).cut_top(10)[1]
        row = row.inset(
            max(0, row.width - sum(badge_width(text, row.height) + 12 for text, _ in labels) + 12) // 2, 0
        )
        for text, colour in labels:
            row = row.cut_left(badge(scene, row, text, Cut.HOLLOW, colour).width + 12)[1]
