"""Doors: a hatch in a shared wall, a corridor between rooms that share none, and the tube to another deck."""

from collections.abc import Iterator
from itertools import pairwise

from bot.burn_bryte.render.frame import Frame
from bot.burn_bryte.render.ground.own_map import mark_ways
from bot.burn_bryte.render.plans.corridors import corridors
from bot.burn_bryte.render.plans.hull import doorway
from bot.burn_bryte.rules.model.places import Aboard
from bot.burn_bryte.rules.model.state import View
from bot.render.geometry import Box
from bot.render.palette import GOLD, INK, MUTED, PANEL, RED, WHITE, mix
from bot.render.scene import Layer, Scene
from bot.render.widgets import panel

_HATCH = mix(MUTED, WHITE, 0.5)


def _joined(view: View, frame: Frame) -> Iterator[tuple[Aboard, Aboard]]:
    for number in (deck.number for deck in frame.decks):
        rooms = [] if view.is_open(number) and not view.map_of(number) else view.rooms_on(number)
        pairs = {(min(one, to), max(one, to)) for one, room in enumerate(rooms) for to in room.doors}
        yield from ((Aboard(one, number), Aboard(other, number)) for one, other in sorted(pairs))
        if number and not view.on_foot and (airlock := view.decks[number - 1].joined) is not None:
            yield Aboard(airlock), Aboard(view.decks[number - 1].entrance, number)


def _hatch(scene: Scene, box: Box, sealed: bool) -> None:
    """Draw a door: bright if it opens, and dark within a red frame if it is sealed."""
    scene.stamp(Layer.LINES, box, panel, *((INK, RED, 4) if sealed else (_HATCH, INK, 2)), 3)


def draw_doors(scene: Scene, view: View, frame: Frame) -> None:
    places = [Aboard(room, deck.number) for deck in frame.decks for room in range(len(deck.boxes))]
    boxes = tuple(box for deck in frame.decks for box in deck.boxes)
    apart = {}
    for one, other in _joined(view, frame):
        sealed = view.room(one).sealed or view.room(other).sealed
        opening = doorway(frame.box(one), frame.box(other))
        if one.deck == other.deck and view.map_of(one.deck) and not (sealed and opening):
            mark_ways(scene, [(frame.box(one), frame.box(other))])
        elif opening:
            _hatch(scene, opening, sealed)
        else:
            apart[places.index(one), places.index(other)] = sealed, GOLD if one.deck != other.deck else MUTED
    ways = corridors(boxes, tuple(apart)) if apart else {}
    # All the walls go down before any floor, so that corridors which meet are open to each other.
    for half, shade in ((19, 0.0), (15, 0.8), (2, 0.0)):
        for pair, way in ways.items():
            for leg in pairwise(way):
                paint = mix(apart[pair][1], PANEL, shade)
                scene.stamp(Layer.BEAMS, Box.enclosing(leg).inset(-half), panel, paint, radius=min(half, 6))
    for pair, way in ways.items():
        for (x, y), room in zip((way[0], way[-1]), pair, strict=True):
            in_side_wall = x in (boxes[room].left, boxes[room].right)
            _hatch(scene, Box.around((x, y), *((16, 36) if in_side_wall else (36, 16))), apart[pair][0])
