"""A site on a picture of its own: as play is drawn on it, and under the grid that places its areas."""

import math
from collections.abc import Iterable, Sequence

from PIL import Image, ImageStat

from bot.burn_bryte.render.plans.signs import room_name
from bot.burn_bryte.rules.model.content import Site, SiteMap
from bot.burn_bryte.rules.model.grid import cells, extent, letter
from bot.burn_bryte.rules.model.state import View
from bot.burn_bryte.rules.setup import mapped
from bot.burn_bryte.rules.setup.party_ship import bare_rooms
from bot.render.art import Art, Gallery, sheet
from bot.render.geometry import Box, Point, Size, between
from bot.render.palette import GOLD, INK, PANEL, WHITE, Colour
from bot.render.picture import Picture
from bot.render.scene import WIDTH, Align, Layer, Scene
from bot.render.widgets import Cut, badge, panel

_BRIGHTEST = 175
_BUSIEST = 36
"""A picture is dimmed to this mean level and this spread, of 255, so that play stands out from it."""
_OUT_OF_PLAY = 0.42
_DOT = 20
_RULER = 60


def is_on_art(scene: Scene, view: View, deck: int) -> bool:
    grid = view.map_of(deck)
    return grid is not None and grid.picture in scene.art


def _outline(image: Image.Image, box: Box, colour: Colour) -> None:
    """A light line within a dark one, one of which shows on any picture."""
    for inset, paint, width in ((0, INK, 10), (3, colour, 4)):
        edge = panel(box.inset(inset).size, (0, 0, 0, 0), paint, width, 12 - inset)
        image.paste(edge, box.inset(inset)[:2], edge)


def field(size: Size, art: Art, areas: tuple[Box, ...]) -> Image.Image:
    """The picture, with each area outlined and the rest in shade."""
    picture = sheet(size, art)
    dark = Image.new("RGB", size, INK)
    levels = ImageStat.Stat(picture.reduce(8))
    kept = min(_BRIGHTEST / max(1, *levels.mean), _BUSIEST / max(1, *levels.stddev))
    lit = Image.blend(picture, dark, 1 - min(1, max(0.62, kept)))
    image = Image.blend(lit, dark, _OUT_OF_PLAY)
    for box in areas:
        image.paste(lit.crop((box.left, box.top, box.right, box.bottom)), box[:2])
        _outline(image, box, WHITE)
    return image


def _nearest(one: Box, other: Box) -> tuple[Point, Point]:
    """A point just inside each box, where they come closest."""
    ends = []
    for axis in (0, 1):
        (low, high), (least, most) = ((b[axis] + _DOT, b[axis] + b[axis + 2] - _DOT) for b in (one, other))
        middle = (max(low, least) + min(high, most)) / 2
        ends.append((min(max(middle, low), high), min(max(middle, least), most)))
    return (ends[0][0], ends[1][0]), (ends[0][1], ends[1][1])


def mark_ways(scene: Scene, pairs: Iterable[tuple[Box, Box]]) -> None:
    """Draw a trail of dots between each two areas that are joined."""
    for start, end in (_nearest(*pair) for pair in pairs):
        paces = max(2, round(math.dist(start, end) / (_DOT + 6)))
        for pace in range(paces + 1):
            spot = Box.around(between(start, end, pace / paces), _DOT, _DOT)
            scene.stamp(Layer.BEAMS, spot, panel, WHITE, INK, 3, _DOT // 2)


def shade_crowd(scene: Scene, tokens: Sequence[Box]) -> None:
    """Put one dark panel behind an area's tokens and the arrows between them."""
    corners = (corner for box in tokens for corner in (box.at(0, 0), box.at(1, 1)))
    scene.stamp(Layer.PANELS, Box.enclosing(corners).inset(-5), panel, (*INK, 205), radius=22)


def _ruled(size: Size, art: Art | None, grid: SiteMap, areas: Iterable[Box]) -> Image.Image:
    image = sheet(size, art) if art else Image.new("RGB", size, PANEL)
    for half, paint in ((4, INK), (2, WHITE)):
        for x in range(0, size[0] + 1, size[0] // grid.columns):
            image.paste(paint, (x - half, 0, x + half, size[1]))
        for y in range(0, size[1] + 1, size[1] // grid.rows):
            image.paste(paint, (0, y - half, size[0], y + half))
    for box in areas:
        edge = panel(box.size, (*GOLD, 30), GOLD, 8, 12)
        _outline(image, box.inset(6), INK)
        image.paste(edge, box[:2], edge)
    return image


def under_its_grid(site: Site, grid: SiteMap, art: Gallery) -> Picture:
    scene, cell = Scene(), (WIDTH - 2 * _RULER) // max(grid.columns, grid.rows * 3 // 4)
    whole = Box.around(
        scene.band(grid.rows * cell + 2 * _RULER).centre, grid.columns * cell, grid.rows * cell
    )
    own = [
        Box(*(cell * n for n in (room.x, room.y, room.width, room.height))).inset(4) for room in site.rooms
    ]
    scene.stamp(Layer.SCENERY, whole, _ruled, art.get(grid.picture), grid, tuple(own))
    for column in range(grid.columns):
        for top in (0, whole.bottom):
            scene.write(
                Box(whole.left + column * cell, top, cell, _RULER), letter(column), 50, WHITE, Align.CENTRE
            )
    for row in range(grid.rows):
        for left in (whole.left - _RULER, whole.right):
            spot = Box(left, whole.top + row * cell, _RULER, cell)
            scene.write(spot, str(row + 1), 50, WHITE, Align.CENTRE, tight=True)
    boxes = [box.moved(whole.left, whole.top) for box in own]
    mark_ways(scene, ((boxes[one], boxes[other]) for one, other in sorted(mapped.links(site.rooms))))
    for index, (box, room) in enumerate(zip(boxes, bare_rooms(site.rooms), strict=True)):
        badge(scene, box.inset(4).cut_top(48)[0], room_name(room, index), Cut.HOLLOW, GOLD, Align.CENTRE)
    placed = "; ".join(f"{room.name} {cells(room)}" for room in site.rooms)
    return scene.picture(f"The picture of {site.name}, under a grid from {extent(grid)}. Areas: {placed}.")
