"""What is drawn between tokens: arrows for declared threats, and trails for this round's movement."""

import math
from collections.abc import Iterator, Mapping
from functools import partial

from bot.burn_bryte.render import icons
from bot.burn_bryte.render.declared import THREATS, in_reach
from bot.burn_bryte.render.frame import frame
from bot.burn_bryte.render.plans.hull import WALL
from bot.burn_bryte.render.plans.rooms import skin_toward
from bot.burn_bryte.rules.combat.threats import standing
from bot.burn_bryte.rules.enums import Aim, Side, Station
from bot.burn_bryte.rules.model.actors import Intent, Mark, Token
from bot.burn_bryte.rules.model.places import MI_SPACE, Aboard, Zone
from bot.burn_bryte.rules.model.state import View
from bot.render.geometry import Box, Point, bearing, step
from bot.render.palette import GOLD, GREEN, INK, ORANGE, PANEL, RED, STEEL, mix
from bot.render.scene import Layer, Scene
from bot.render.widgets import arrow

Spots = Mapping[Mark, Box]


def threat_arrows(scene: Scene, view: View, spots: Spots) -> None:
    """Draw each threat: solid for an attack, dashed for any other, and thin and grey if out of reach."""
    bold = 11 if sum(isinstance(token.place, Zone) for token in view.enemies) < 12 else 6
    arrows = {}  # Keyed, so that the many identical arrows of a stack are drawn once.
    for token in view.enemies:
        if token.docked and isinstance(token.place, Zone):
            box = spots[token.mark]
            arrows[box, _airlock(view, box.centre), GOLD] = 14, False
        for intent in standing(token):
            box, reaches = spots[token.mark], in_reach(view, token, intent)
            if isinstance(token.place, Aboard) and intent.target in spots:
                continue
            if (
                intent.aim is Aim.DOCK
                and reaches
                and isinstance(token.place, Zone)
                and view.docking_zones
                and token.place not in view.docking_zones
            ):
                box = _approach(scene, view, box.centre)
            end = _aim_point(view, token, intent, box.centre, spots)
            if end and reaches:
                colour = THREATS[intent.aim].colour if intent.aim in THREATS else RED
                arrows[box, end, colour] = 6 if intent.target in spots else bold, intent.aim is not Aim.ATTACK
            elif end:
                arrows[box, end, STEEL] = 4, True
    for (box, end, colour), (width, dashed) in arrows.items():
        start = box.inset(min(box.size) // 5).edge_toward(end)
        if math.dist(start, end) > 30:
            arrow(scene, start, end, colour, width, dashed)
    arrows_on_foot(scene, view, spots)


def _crosses(one: tuple[Point, Point], other: tuple[Point, Point]) -> bool:
    def splits(line: tuple[Point, Point], ends: tuple[Point, Point]) -> bool:
        (ax, ay), (bx, by) = line
        first, second = ((bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in ends)
        return first * second < 0

    return splits(one, other) and splits(other, one)


def arrows_on_foot(scene: Scene, view: View, spots: Spots) -> None:
    """Draw the attacks between tokens in rooms, shortest first, but none that would cross anything.

    Each attacker's tag names its target, and each character shows the sum, so no attack goes unshown.
    """
    attacks = {
        (spots[token.mark], spots[intent.target]): in_reach(view, token, intent)
        for token in view.enemies
        for intent in standing(token)
        if isinstance(token.place, Aboard) and token.mark in spots and intent.target in spots
    }
    tokens = set(spots.values())
    words = [box for box, _, holder in scene.claims if not (holder or any(map(box.overlaps, tokens)))]
    drawn: list[tuple[Point, Point]] = []
    for source, target in sorted(attacks, key=lambda pair: math.dist(pair[0].centre, pair[1].centre)):
        others = [box.inset(3) for box in (*tokens, *words) if box not in (source, target)]
        for start, end in _lines_between(source, target):
            if all(box.entry(start, end) is None for box in others) and not any(
                _crosses((start, end), line) for line in drawn
            ):
                drawn.append((start, end))
                if attacks[source, target]:
                    arrow(scene, step(start, 135, 4), step(end, 135, 4), INK, 10)
                    arrow(scene, start, end, RED, 9)
                else:
                    arrow(scene, start, end, STEEL, 5, dashed=True)
                break


def _lines_between(one: Box, other: Box) -> Iterator[tuple[Point, Point]]:
    """The lines that join facing sides of two tokens. Each end leans toward the other, so arrows fan out."""
    across, down = (there - here for here, there in zip(one.centre, other.centre, strict=True))
    x, y = (max(-0.36, min(0.36, distance / one.width / 4)) for distance in (across, down))
    if abs(down) - (one.height + other.height) / 2 > 30:
        yield one.at(0.5 + x, down > 0), other.at(0.5 - x, down < 0)
    if abs(across) - (one.width + other.width) / 2 > 30:
        yield one.at(across > 0, 0.5 + y), other.at(across < 0, 0.5 - y)


def _aim_point(view: View, token: Token, intent: Intent, start: Point, spots: Spots) -> Point | None:
    if victim := view.find(intent.target):
        together = type(victim.place) is type(token.place) or (
            MI_SPACE not in (victim.place, token.place) and not frame(view).column
        )
        return spots[victim.mark].edge_toward(start) if together else None
    if not isinstance(token.place, Zone) or intent.aim is Aim.RETREAT:
        return None
    return _airlock(view, start) if intent.aim is Aim.DOCK else skin_toward(view, start)


def _airlock(view: View, start: Point) -> Point:
    """The nearest airlock's door, or the hull if the ship itself is in the way."""
    skin = skin_toward(view, start)
    whole = frame(view)
    airlocks = () if whole.column else view.rooms_of(Station.AIRLOCK)
    doors = [whole.box(room).inset(WALL).edge_toward(start) for room in airlocks]
    door = min(doors, key=partial(math.dist, start), default=skin)
    return door if math.dist(door, skin) < 190 else skin


def _route(centre: Point, start: Point, end: Point, pace: int) -> list[Point]:
    """Points a `pace` apart, on the shorter way round the ship."""
    heading, radius = bearing(centre, start), math.dist(centre, start)
    turn, climb = (bearing(centre, end) - heading + 180) % 360 - 180, math.dist(centre, end) - radius
    paces = max(1, round(math.hypot(math.radians(turn) * radius, climb) / pace))
    shares = (index / paces for index in range(paces + 1))
    return [step(centre, heading + turn * share, radius + climb * share) for share in shares]


def _approach(scene: Scene, view: View, start: Point) -> Box:
    """Dot the way to the nearest airlock's zone. Gives the spot from which the docking is made."""
    zone_map = frame(view).zone_map
    assert zone_map
    centre = zone_map.centre
    slots = [
        step(centre, (zone.facing + aside) * zone_map.sweep, zone_map.radius(0.5))
        for zone in view.docking_zones
        for aside in (0, -0.14, 0.14, -0.28, 0.28)
    ]
    free = [slot for slot in slots if scene.is_free(Box.around(slot, 30, 30))]
    slot = min(free or slots, key=partial(math.dist, start))
    for point in _route(centre, start, slot, 26):
        if scene.is_free(spot := Box.around(point, 15, 15)):
            scene.stamp(Layer.LINES, spot, icons.symbol, icons.dot, GOLD)
    return Box.around(slot, 30, 30)


def trails(scene: Scene, view: View, spots: Spots) -> None:
    """Fading dots, leading back toward the zone where each token began the round."""
    if not (zone_map := frame(view).zone_map):
        return
    for token in view.tokens:
        if isinstance(token.place, Zone) and isinstance(token.was_at, Zone) and token.was_at != token.place:
            route = _route(zone_map.centre, spots[token.mark].centre, zone_map.middle(token.was_at), 22)
            for index, point in enumerate(route[3:11]):
                colour = mix(ORANGE if token.side is Side.ENEMY else GREEN, PANEL, index / 12)
                if scene.is_free(spot := Box.around(point, 17 - index, 17 - index)):
                    scene.stamp(Layer.PANELS, spot, icons.symbol, icons.dot, colour, False)
