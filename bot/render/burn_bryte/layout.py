"""The whole map. Tokens too many for their place move to a tray below it, so that none is hidden or tiny."""

import math
from collections.abc import Collection, Sequence
from functools import partial

from bot.render.burn_bryte import icons, readouts, scope
from bot.render.burn_bryte.alt import STAGES, headline
from bot.render.burn_bryte.rooms import draw_ship, room_name, skin_toward
from bot.render.burn_bryte.scope import CENTRE, Scope
from bot.render.burn_bryte.tokens import THREATS, draw_actor, threats
from bot.render.geometry import Box, Point, bearing, grid, step
from bot.render.lettering import legible
from bot.render.palette import GREEN, ORANGE, PANEL, RED, RULE, VIOLET, WHITE, mix
from bot.render.scene import Align, Layer, Scene
from bot.render.widgets import Cut, arrow, badge, header, panel
from bot.rules.burn_bryte.pieces import SHIP, Actor, Mark, Token
from bot.rules.burn_bryte.places import MI_SPACE, Aboard, Place, Zone
from bot.rules.burn_bryte.state import View
from bot.rules.burn_bryte.terms import Aim, Side, Station

SMALLEST_TOKEN = 42
_TRAY_CELL = 112


def lay_out(view: View) -> Scene:
    scene, zones = Scene(), Scope.of(view.layout)
    header(scene, headline(view), *STAGES[view.phase], legible(view.title, ""))
    scene.band(scope.AREA.bottom + 4 - scene.height)
    docks = tuple(sorted({zone.facing for zone in view.docking_zones}))
    scene.backdrop = partial(scope.backdrop, scope=zones, docks=docks)
    crowds: dict[Place, list[Actor]] = {}
    actors: list[Actor] = [*view.crew, *view.tokens]
    for actor in actors:
        crowds.setdefault(actor.place, []).append(actor)

    floors: dict[Place, Box] = {}
    floors.update(draw_ship(scene, view, {place for place in crowds if isinstance(place, Aboard)}).items())
    readouts.corners(scene, view)
    readouts.banner(scene, view)
    floors[MI_SPACE] = readouts.status(scene, view)
    if MI_SPACE not in crowds:
        scene.write(floors[MI_SPACE], "quiet", 38, mix(VIOLET, PANEL, 0.4), Align.CENTRE)

    spots = _place(scene, view, crowds, floors)
    scope.label(scene, view.layout, docks)
    _arrows(scene, view, spots, floors)
    for token in view.tokens:
        if isinstance(token.place, Zone) and isinstance(token.was_at, Zone) and token.was_at != token.place:
            _wake(scene, spots[token.mark], zones.middle(token.was_at), token)
    return scene


def _place(
    scene: Scene, view: View, crowds: dict[Place, list[Actor]], floors: dict[Place, Box]
) -> dict[Mark, Box]:
    """Draw every token. Gives where each stands on the map, which for one in a tray is its stack."""
    zones = Scope.of(view.layout)
    targeted = {intent.target for token in view.tokens for intent in threats(token)}
    spots: dict[Mark, Box] = {}
    standing: list[Actor] = []
    for place, crowd in crowds.items():
        berths = (
            zones.berths(place, len(crowd))
            if isinstance(place, Zone)
            else _pack(floors[place], len(crowd), place)
        )
        if berths:
            standing += crowd
        else:
            room = zones.berths(place, 1)[0] if isinstance(place, Zone) else floors[place]
            berths = [_stack(scene, room, len(crowd))] * len(crowd)
            _tray(scene, view, place, crowd, targeted)
        spots |= {actor.mark: box for actor, box in zip(crowd, berths, strict=True)}
    for actor in standing:
        if isinstance(actor.place, Zone):
            spots[actor.mark] = _stretched(scene, spots.pop(actor.mark), spots.values())
        draw_actor(scene, spots[actor.mark], view, actor, targeted)
    return spots


def _stretched(scene: Scene, box: Box, others: Collection[Box]) -> Box:
    """A berth lengthened along its ring if there is space, so that the badges cover less of the ship."""
    across, down = (abs(here - middle) for here, middle in zip(box.centre, CENTRE, strict=True))
    for extra in (box.width // 5, box.width // 10):
        longer = box.inset(-extra, 0) if down > across else box.inset(0, -extra)
        if scene.is_free(longer) and not any(map(longer.inset(-8).overlaps, others)):
            return longer
    return box


def _pack(floor: Box, count: int, place: Place) -> list[Box]:
    """The largest equal squares that fit. None if they would be too small to read."""
    largest = 104 if place == MI_SPACE else 84
    side, columns = max(
        (min(floor.width // columns, floor.height // math.ceil(count / columns), largest), columns)
        for columns in range(1, count + 1)
    )
    if side < SMALLEST_TOKEN:
        return []
    return [cell.inset(0 if side < 56 else 2) for cell in grid(floor, count, columns, (side, side))]


def _stack(scene: Scene, room: Box, count: int) -> Box:
    """What stands in a place for the tokens in its tray."""
    box = Box.around(room.centre, min(room.width - 2, 130), min(room.height - 2, 60))
    return badge(scene, box, f"{count}▼", Cut.HOLLOW, WHITE, Align.CENTRE)


def _tray(scene: Scene, view: View, place: Place, crowd: Sequence[Actor], targeted: set[Mark]) -> None:
    columns = 10
    box = scene.band(math.ceil(len(crowd) / columns) * _TRAY_CELL + 68)
    scene.band(14)
    match place:
        case Aboard(room):
            name = room_name(view.ship.rooms[room])
        case Zone(facing, ring):
            name = legible(view.place_name(place), f"facing {facing + 1}, ring {ring + 1}")
        case _:
            name = view.place_name(place)
    scene.claim(box, f"tray {name}", holder=True)
    scene.stamp(Layer.PANELS, box, panel, PANEL, RULE)
    title, floor = box.inset(14, 8).cut_top(48)
    count = badge(scene, title.inset(0, 2), f"{len(crowd)}▼", Cut.HOLLOW, WHITE)
    scene.write(title.cut_left(count.width + 12)[1], name[0].upper() + name[1:], 40, WHITE)
    for cell, actor in zip(grid(floor, len(crowd), columns, (_TRAY_CELL, _TRAY_CELL)), crowd, strict=True):
        draw_actor(scene, cell.inset(4), view, actor, targeted, in_place=False)


def _arrows(scene: Scene, view: View, spots: dict[Mark, Box], floors: dict[Place, Box]) -> None:
    """One from each enemy to each thing that it threatens. A stack's identical arrows are drawn once."""
    drawn = set()
    weight = 11 if sum(isinstance(token.place, Zone) for token in view.enemies) < 12 else 6
    for token in view.enemies:
        box = spots[token.mark]
        outside = isinstance(token.place, Zone)
        lines = [(intent.aim, intent.target) for intent in threats(token)]
        for aim, target in [*lines, (Aim.DOCK, SHIP)] if token.docked else lines:
            victim = view.find(target)
            if victim and (victim.place == MI_SPACE) == (token.place == MI_SPACE):
                end = spots[target].edge_toward(box.centre)
            elif outside and aim is Aim.DOCK:
                end = _airlock(view, box.centre, floors)
            elif outside and aim in {Aim.ATTACK, Aim.INVADE, Aim.ABILITY}:
                end = skin_toward(view, box.centre)
            else:
                continue
            start = box.inset(min(box.size) // 5).edge_toward(end)
            if (box, aim, end) not in drawn and math.dist(start, end) > 30:
                drawn.add((box, aim, end))
                colour = THREATS[aim][1] if aim in THREATS else RED
                arrow(
                    scene,
                    start,
                    end,
                    colour,
                    weight if outside and not victim else 6,
                    dashed=aim is not Aim.ATTACK and not token.docked,
                )


def _airlock(view: View, start: Point, floors: dict[Place, Box]) -> Point:
    """The nearest airlock's door, or the hull if the ship itself is in the way."""
    skin = skin_toward(view, start)
    doors = [floors[room].inset(-8).edge_toward(start) for room in view.rooms_of(Station.AIRLOCK)]
    door = min(doors, key=partial(math.dist, start), default=skin)
    return door if math.dist(door, skin) < 190 else skin


def _wake(scene: Scene, box: Box, origin: Point, token: Token) -> None:
    """Fading dots, curving back round the ship toward the zone where the token began the round."""
    colour = ORANGE if token.side is Side.ENEMY else GREEN
    heading, turn = (
        bearing(CENTRE, box.centre),
        (bearing(CENTRE, origin) - bearing(CENTRE, box.centre) + 180) % 360 - 180,
    )
    radii = math.dist(CENTRE, box.centre), math.dist(CENTRE, origin)
    length = math.hypot(math.radians(turn) * radii[0], radii[1] - radii[0])
    for index in range(7):
        share = (box.width / 2 + 6 + index * 20) / max(length, 1)
        spot = Box.around(
            step(CENTRE, heading + turn * share, radii[0] + (radii[1] - radii[0]) * share),
            15 - index,
            15 - index,
        )
        if share <= 1.1 and scene.is_free(spot):
            scene.stamp(
                Layer.PANELS, spot, icons.symbol, icons.dot, mix(colour, PANEL, 0.1 + index / 12), False
            )
