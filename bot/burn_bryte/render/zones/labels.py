"""The names of the facings and rings, and the guns that cover each, written round the dial."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from PIL import Image

from bot.burn_bryte.render import icons
from bot.burn_bryte.render.zones.rings import ZoneMap
from bot.burn_bryte.rules.model.content import Layout
from bot.burn_bryte.rules.model.places import Zone
from bot.render.geometry import Box, Size, step
from bot.render.lettering import fit, legible, stencil, text_height, text_width
from bot.render.palette import GOLD, MUTED, RULE, Colour, mix
from bot.render.scene import Layer, Scene

_EMBLEM = 44


def _turned(size: Size, text: str, type_size: int, degrees: int) -> Image.Image:
    sheet, words = Image.new("L", (max(size) * 2,) * 2), stencil(text, type_size)
    middle = max(size), max(size)
    sheet.paste(words, Box.around(middle, *words.size)[:2])
    box = Box.around(middle, *size)
    return sheet.rotate(-degrees, Image.Resampling.BICUBIC).crop((box.left, box.top, box.right, box.bottom))


def _along(
    scene: Scene,
    zone_map: ZoneMap,
    radius: float,
    heading: float,
    text: str,
    size: int,
    colour: Colour,
    way: int = 0,
) -> None:
    """Write round the dial: clockwise if `way` is 1, against if -1, and otherwise whichever is more upright.

    Inside the zones, a label gives way to any token.
    """
    degrees = round(heading + 90 - 90 * way if way else (heading + 90) % 180 - 90)
    sine, cosine = abs(math.sin(math.radians(degrees))), abs(math.cos(math.radians(degrees)))
    long, tall = text_width(text, size), text_height(size)
    middle = step(zone_map.centre, heading, radius)
    box = Box.around(middle, long * cosine + tall * sine, long * sine + tall * cosine)
    if radius < zone_map.outer:
        if not scene.is_free(box.inset(8)):
            return
        scene.claim(box.inset(8), text)
    scene.ink(Layer.PANELS, box, partial(_turned, box.size, text, size, degrees), colour)


class Gun(NamedTuple):
    """A turret's emblem, as shown beside the name of a facing that it can fire into."""

    emblem: icons.Icon
    colour: Colour
    only: str = ""
    """The ring, unless it reaches them all."""


def _rim(scene: Scene, zone_map: ZoneMap, facing: int, name: str, guns: Sequence[Gun]) -> None:
    """A facing's name, then as many of its guns as fit."""
    radius = (zone_map.outer + zone_map.rim) / 2 - 1
    room = int(math.radians(zone_map.sweep) * radius) - 20
    widths = [_EMBLEM + (text_width(gun.only, 28) if gun.only else 0) for gun in guns]
    shown = sum(total <= room - 76 for total in accumulate(widths))
    more = f"+{len(guns) - shown + 1}" if shown < len(guns) else ""
    shown -= bool(more and shown)
    taken = sum(widths[:shown]) + (_EMBLEM if more else 0)
    longest = min(room - taken, 190 if zone_map.is_shrunk else 250)
    if text_width(name, 32) > longest:
        name = name.replace("STARBOARD", "STBD").replace("QUARTER", "QTR")
    name, size = fit(name, longest, 34, 24)
    way = -1 if 90 < facing * zone_map.sweep <= 270 else 1  # Below the middle, reading runs anticlockwise.
    at = -(text_width(name, size) + taken) / 2

    def next_heading(width: float) -> float:
        nonlocal at
        at += width
        return facing * zone_map.sweep + way * math.degrees((at - width / 2) / radius)

    middle = next_heading(text_width(name, size))
    _along(scene, zone_map, radius - 2, middle, name, size, MUTED, way)
    for gun in guns[:shown]:
        spot = Box.around(step(zone_map.centre, next_heading(_EMBLEM), radius), _EMBLEM - 4, _EMBLEM - 4)
        scene.stamp(Layer.LINES, spot, icons.symbol, gun.emblem, gun.colour)
        if gun.only:
            _along(
                scene, zone_map, radius, next_heading(text_width(gun.only, 28)), gun.only, 28, gun.colour, way
            )
    if more:
        _along(scene, zone_map, radius, next_heading(_EMBLEM), more, 26, MUTED, way)


def label(
    scene: Scene,
    layout: Layout,
    docks: tuple[int, ...],
    zone_map: ZoneMap | None = None,
    guns: Sequence[Sequence[Gun]] = (),
) -> None:
    """Facings and their guns round the rim; rings in the first facing and its opposite; the docks."""
    zone_map = zone_map or ZoneMap.of(layout)
    for facing, name in enumerate(layout.facings):
        _rim(
            scene,
            zone_map,
            facing,
            legible(name.upper(), f"FACING {facing + 1}"),
            guns[facing] if guns else (),
        )
    rings = [
        (Zone(facing, ring), legible(name, f"ring {ring + 1}"), mix(MUTED, RULE, 0.2), -1)
        for facing in {0, zone_map.facings // 2}
        for ring, name in enumerate(layout.rings)
    ]
    for zone, name, colour, end in [*rings, *((Zone(facing, 0), "dock", GOLD, 1) for facing in docks)]:
        text, size = fit(name, 110, 32, 24)
        radius = zone_map.radius(zone.ring + 0.5)
        aside = max(0, zone_map.sweep / 2 - math.degrees((text_width(text, size) / 2 + 14) / radius))
        _along(scene, zone_map, radius, zone.facing * zone_map.sweep + end * aside, text, size, colour)
