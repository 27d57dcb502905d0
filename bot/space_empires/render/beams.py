"""The latest round's hits, as beams from each firer to its target."""

import math
from collections.abc import Mapping
from functools import partial

from PIL import Image, ImageDraw

from bot.render.geometry import Box, Point, bearing, step
from bot.render.palette import WHITE, mix
from bot.render.scene import Layer, Scene
from bot.space_empires.render.looks import LIVERIES
from bot.space_empires.rules.model.views import View

MOST_BEAMS = 12
"""For each side. Any more would be a haze, so the heaviest are drawn."""

Beam = tuple[Point, Point, int]


def _stencil(box: Box, beams: tuple[Beam, ...]) -> Image.Image:
    sheet = Image.new("L", (box.width * 2, box.height * 2))
    draw = ImageDraw.Draw(sheet)
    for firer, target, hits in beams:
        start, end = (((x - box.left) * 2, (y - box.top) * 2) for x, y in (firer, target))
        heading, half = bearing(start, end), 5 + 2 * min(hits, 4)
        neck = step(end, heading + 180, math.dist(start, end) * 0.25)
        draw.polygon([start, step(neck, heading - 90, half), end, step(neck, heading + 90, half)], 210)
    return sheet.reduce(2)


def draw_beams(scene: Scene, view: View, spots: Mapping[str, Point]) -> None:
    """`spots` has the leader of each Group still in the fight by its mark, and the colony by an empty one."""
    for side in view.sides:
        own = {token.mark for token in side.tokens} & spots.keys()
        strikes = [strike for strike in view.strikes if strike.firer in own and strike.target in spots]
        strikes.sort(key=lambda strike: -strike.hits)
        beams = [(spots[strike.firer], spots[strike.target], strike.hits) for strike in strikes[:MOST_BEAMS]]
        if beams:
            box = Box.enclosing(point for start, end, _ in beams for point in (start, end)).inset(-8)
            colour = mix(LIVERIES[side.seat].colour, WHITE, 0.15)
            scene.ink(Layer.BEAMS, box, partial(_stencil, box, tuple(beams)), colour)
