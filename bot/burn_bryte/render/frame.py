"""How the picture is shared between the deck plans and the zones.

A fight in space has the ship inside the rings. A fight indoors gives the plans the top of the picture, and
the rings a corner below. So does a plan too intricate to be read inside them.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.burn_bryte.render.plans.floorplan import Floorplan, floorplan
from bot.burn_bryte.render.zones.rings import AREA, CENTRE, ZoneMap
from bot.burn_bryte.rules.model.places import Aboard, Zone
from bot.burn_bryte.rules.model.state import View
from bot.render.geometry import Box
from bot.render.scene import MARGIN, WIDTH

POOLS = 104
"""The height of the strip that holds the pools, in the top corners."""

_LEAST_IN_RINGS = 104
_LEAST_BESIDE = 124
_LARGEST = 300
"""These three are the shortest wall of a plan, in pixels."""
_USUAL_HEIGHT = 740
_TALLEST = 1120
_TITLE = 52
_DIAL = 580


class DeckShape(NamedTuple):
    """What decides where a deck goes."""

    number: int
    plan: Floorplan
    is_site: bool
    is_open: bool = False
    is_mapped: bool = False

    @property
    def margins(self) -> tuple[int, int, int]:
        """Beside, above and below its rooms."""
        if self.is_mapped:
            return 12, 8, 8
        if self.is_open:
            return 54, 56, 50
        return (30, 24, 28) if self.is_site else (56, 84, 62)


class Placed(NamedTuple):
    number: int
    area: Box
    """Holds the rooms and whatever is built around them."""
    boxes: tuple[Box, ...]
    title: Box | None = None
    grid: Box = Box(0, 0, 0, 0)
    """All the cells of its plan."""


class Frame(NamedTuple):
    decks: tuple[Placed, ...]
    zone_map: ZoneMap | None
    bottom: int
    column: Box | None = None
    """The space beside the rings, if they are shrunk."""

    def box(self, place: Aboard) -> Box:
        return next(deck for deck in self.decks if deck.number == place.deck).boxes[place.room]


def indoors(view: View) -> bool:
    """Whether the fight is mainly in rooms: away from the ship, or against as many aboard as are flying."""
    aboard = sum(isinstance(token.place, Aboard) for token in view.enemies)
    flying = sum(isinstance(token.place, Zone) and not token.docked for token in view.enemies)
    return view.decks_in_play != [0] or aboard >= max(1, flying)


def _to_starboard(plan: Floorplan, room: int) -> float:
    """How far a room lies from the plan's middle, in its smallest rooms."""
    return (plan.cells[room].centre[0] - plan.across / 2) / plan.least


def frame(view: View) -> Frame:
    shapes = [
        DeckShape(
            n,
            floorplan(tuple(room.plan for room in view.rooms_on(n)), view.map_of(n)),
            n == 1 and view.site is not None,
            view.is_open(n),
            view.map_of(n) is not None,
        )
        for n in view.decks_in_play
    ]
    ours = shapes[0].plan
    for shape in shapes[1:]:  # A deck lies on the side that gives it the shorter tube.
        deck = view.decks[shape.number - 1]
        if deck.joined is not None and _to_starboard(ours, deck.joined) < _to_starboard(
            shape.plan, deck.entrance
        ):
            shapes.remove(shape)
            shapes.insert(0, shape)
    return _arranged(tuple(shapes), None if view.on_foot else ZoneMap.of(view.layout), indoors(view))


@lru_cache(maxsize=256)
def _arranged(shapes: tuple[DeckShape, ...], zone_map: ZoneMap | None, inside: bool) -> Frame:
    plan = shapes[0].plan
    if zone_map and not inside and (cell := plan.cell_within(zone_map.inner)) * plan.least >= _LEAST_IN_RINGS:
        area = Box.around(CENTRE, 2 * zone_map.inner + 20, 2 * zone_map.inner + 20)
        return Frame(
            (Placed(0, area, plan.boxes(CENTRE, min(cell, _LARGEST / plan.least))),),
            zone_map,
            AREA.bottom + 4,
        )
    decks: list[Placed] = []
    if len(shapes) == 1:  # A lone deck's nose or name goes between the pools.
        above = 8 if shapes[0].is_open else shapes[0].margins[1]
        decks += _row(
            shapes,
            AREA.top + POOLS + 16 - above,
            titled=False,
            height=_TALLEST if shapes[0].is_mapped else _USUAL_HEIGHT + (0 if zone_map else 160),
        )
        if shapes[0].is_site:
            decks[0] = decks[0]._replace(title=Box(270, AREA.top + 14, WIDTH - 540, 64))
    else:
        for row in _rows(shapes):
            top = decks[-1].area.bottom if decks else AREA.top + POOLS
            decks += _row(row, top, titled=True, height=_USUAL_HEIGHT - 100)
    bottom = decks[-1].area.bottom
    if not zone_map:
        return Frame(tuple(decks), None, bottom + 4)
    dial, column = Box(8, bottom, WIDTH - 8 - MARGIN, _DIAL).cut_left(_DIAL)
    return Frame(tuple(decks), zone_map.shrunk(dial), dial.bottom + 6, column.cut_left(20)[1])


def _shortest_wall(row: Sequence[DeckShape]) -> float:
    """In pixels, if these decks stand side by side with their smallest rooms alike."""
    spare = WIDTH - sum(2 * shape.margins[0] for shape in row)
    return spare / sum(shape.plan.across / shape.plan.least for shape in row)


def _rows(shapes: Sequence[DeckShape]) -> list[list[DeckShape]]:
    rows = [[shapes[0]]]
    for shape in shapes[1:]:
        apart = shape.is_mapped or rows[-1][0].is_mapped
        if not apart and len(rows[-1]) < 3 and _shortest_wall([*rows[-1], shape]) >= _LEAST_BESIDE:
            rows[-1].append(shape)
        else:
            rows.append([shape])
    return rows


def _row(row: Sequence[DeckShape], top: int, titled: bool, height: int) -> list[Placed]:
    """The decks side by side, as large as `height` allows, or taller if their rooms would be too small."""
    cells, largest = [], _LARGEST * (1 if titled or not row[0].is_site else 3 if row[0].is_open else 2)
    for shape in row:
        plan, wall = shape.plan, min(_shortest_wall(row), WIDTH if shape.is_mapped else largest)
        tallest = min(max(height / plan.down, _LEAST_BESIDE / plan.least), _TALLEST / plan.down)
        cells.append(min(wall / plan.least, tallest))
    sized = list(zip(row, cells, strict=True))
    widths = [shape.plan.across * cell + 2 * shape.margins[0] for shape, cell in sized]
    tall = round(max(shape.plan.down * cell + sum(shape.margins[1:]) for shape, cell in sized))
    heading = _TITLE if titled else 0
    left, spare, placed = 0, (WIDTH - sum(widths)) / len(row), []
    for (shape, cell), width in zip(sized, widths, strict=True):
        title, area = Box(left, top, int(width + spare), tall + heading).cut_top(heading)
        _, above, below = shape.margins
        centre = area.centre[0], area.centre[1] + (above - below) / 2
        boxes, grid = shape.plan.boxes(centre, cell), shape.plan.whole(centre, cell)
        placed.append(Placed(shape.number, area, boxes, title.inset(10, 0) if titled else None, grid))
        left = area.right
    return placed
