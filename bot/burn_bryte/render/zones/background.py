"""The picture of the empty zones."""

from PIL import Image

from bot.burn_bryte.render.zones.rings import AREA, CENTRE, ZoneMap, curve
from bot.render.cache import backdrops
from bot.render.geometry import Box, Size, step
from bot.render.palette import BLUE, GOLD, INK, PANEL, RULE, VOID, mix
from bot.render.pen import Pen
from bot.render.scene import WIDTH
from bot.render.sky import sky


def _dial(zone_map: ZoneMap, docks: tuple[int, ...]) -> Image.Image:
    side, inner = 2 * zone_map.rim + 4, zone_map.inner
    pen, centre = Pen((side, side), zoom=2), (side / 2, side / 2)
    pen.disc(centre, zone_map.rim, (*PANEL, 255), RULE, 2)
    for ring in reversed(range(zone_map.rings)):
        near = 1 - ring / (zone_map.rings - 1)
        pen.disc(
            centre,
            zone_map.radius(ring + 1),
            (*mix((24, 38, 84), (40, 66, 132), near), round(80 + 50 * near)),
        )
    for facing in docks:
        start, end = (facing - 0.5) * zone_map.sweep, (facing + 0.5) * zone_map.sweep
        outline = curve(centre, inner, start, end) + curve(centre, zone_map.radius(1), start, end)[::-1]
        pen.shape(outline, (*mix(GOLD, INK, 0.3), 74))
    pen.disc(centre, inner, (*INK, 120))
    for ring in range(zone_map.rings + 1):
        pen.disc(centre, zone_map.radius(ring) + 1, None, mix(RULE, BLUE, 0.2), 3)
    for facing in range(zone_map.facings):
        edge = (facing + 0.5) * zone_map.sweep
        pen.line([step(centre, edge, inner), step(centre, edge, zone_map.rim - 2)], mix(RULE, BLUE, 0.36), 4)
    return pen.image()


@backdrops
def _small_dial(zone_map: ZoneMap, docks: tuple[int, ...]) -> Image.Image:
    return _dial(zone_map, docks)


@backdrops
def _dial_in_sky(zone_map: ZoneMap, docks: tuple[int, ...]) -> Image.Image:
    dial, image = _dial(zone_map, docks), sky((WIDTH, AREA.bottom + 300))
    image.paste(dial, Box.around(zone_map.centre, *dial.size)[:2], dial)
    return image


def backdrop(size: Size, zone_map: ZoneMap, docks: tuple[int, ...]) -> Image.Image:
    if zone_map.is_shrunk:
        dial, image = _small_dial(zone_map._replace(centre=CENTRE), docks), sky(size)
        image.paste(dial, Box.around(zone_map.centre, *dial.size)[:2], dial)
        return image
    dial = _dial_in_sky(zone_map, docks)
    image = dial.crop((0, 0, *size))
    image.paste(VOID, (0, dial.height, *size))
    return image
