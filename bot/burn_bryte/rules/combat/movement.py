"""Getting about, and what is in range of what. The distances are all house rules."""

from collections.abc import Mapping, Sequence

from bot.burn_bryte.rules.enums import Aim, Reach, Side, Station, Terrain
from bot.burn_bryte.rules.model.actors import MI, SHIP, Actor, Crewmate, Mark, Token
from bot.burn_bryte.rules.model.content import Layout, Module
from bot.burn_bryte.rules.model.decks import Deck, Room, Vessel
from bot.burn_bryte.rules.model.doorways import open_from, walk
from bot.burn_bryte.rules.model.events.rounds import Moved
from bot.burn_bryte.rules.model.places import (
    MI_SPACE,
    Aboard,
    MiSpace,
    Place,
    Zone,
    covers,
    facings_apart,
    zones_apart,
)
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.model.state import ShipBattle


def open_doors(rooms: list[Room], index: int) -> list[int]:
    """The rooms next to this one, unless either is sealed."""
    return [] if rooms[index].sealed else [door for door in rooms[index].doors if not rooms[door].sealed]


def rooms_from(ship: Vessel | Deck, start: int) -> dict[int, int]:
    """How many doors away each room is, sealed or not."""
    found, queue = {start: 0}, [start]
    for room in queue:
        for door in ship.rooms[room].doors:
            if door not in found:
                found[door] = found[room] + 1
                queue.append(door)
    return found


def _walk(
    battle: ShipBattle, start: Aboard, stride: int, hostile: bool, keys: bool = False
) -> Mapping[Place, int]:
    # A single step passes through nothing.
    foes: Sequence[Actor] = () if stride < 2 else battle.fighters if hostile else battle.enemies
    held: frozenset[Place] = frozenset([foe.place for foe in foes if type(foe.place) is Aboard])
    if battle.has_terrain:
        held |= battle.areas_with(Terrain.DIFFICULT)
    return walk(battle, start, stride, held, keys)


def fly(layout: Layout, start: Zone, speed: int) -> Mapping[Place, int]:
    """The zones within `speed` of `start`, nearest first."""
    turns = [facings_apart(layout, start.facing, facing) for facing in range(len(layout.facings))]
    within = [
        (far, ring, facing)
        for ring in range(len(layout.rings))
        for facing, turn in enumerate(turns)
        if (far := turn + abs(ring - start.ring)) <= speed
    ]
    return {Zone(facing, ring): far for far, ring, facing in sorted(within)}


def speed_of(battle: ShipBattle, token: Token) -> int:
    if token.docked or type(token.place) is MiSpace:
        return 0
    if type(token.place) is Aboard:
        return battle.house.boarder_speed
    docking = any(intent.aim is Aim.DOCK for intent in token.intents)
    return token.speed + battle.house.docking_speed if docking else token.speed


def token_moves(battle: ShipBattle, token: Token, start: Place, speed: int) -> Mapping[Place, int]:
    """Every place within `speed` of `start`, nearest first, with its distance."""
    if type(start) is Zone:
        return fly(battle.layout, start, speed)
    if type(start) is Aboard:
        return _walk(battle, start, speed, token.side is Side.ENEMY, token.block.passes_seals)
    return {start: 0}


def moves_before_acting(battle: ShipBattle, enemy: Token, start: Place, speed: int) -> Mapping[Place, int]:
    """An enemy's moves, less those into an area that is hard to cross: it enters one only after acting."""
    moves = token_moves(battle, enemy, start, speed)
    if type(start) is Aboard and (hard := battle.areas_with(Terrain.DIFFICULT)):
        return {place: far for place, far in moves.items() if not far or place not in hard}
    return moves


def _crew_moves(battle: ShipBattle, mate: Crewmate) -> dict[Place, int]:
    start, ship = mate.place, battle.ship
    if type(start) is Zone:
        hangar = battle.rooms_of(Station.AIRLOCK)[0] if mate.craft is None else Aboard(mate.craft)
        return {
            **fly(battle.layout, start, int(mate.craft is not None)),
            **({} if start.ring else {hangar: 1}),
        }
    jacks = ship.posts[Station.JACK]
    body = start if type(start) is Aboard else jacks[0]
    found = {start: 0, **_walk(battle, body, battle.house.stride, hostile=False)}
    # The MI Jack is the only way into MI space.
    for jack in jacks:
        if jack in found and not ship.rooms[jack.room].damaged:
            found.setdefault(MI_SPACE, found[jack])
    if type(start) is Aboard and not start.deck and _can_launch(battle, start.room):
        found[Zone(ship.rooms[start.room].facing, 0)] = 1
    return found


def _can_launch(battle: ShipBattle, index: int) -> bool:
    room = battle.ship.rooms[index]
    whole = room.module is not None and room.craft_damage < room.module.craft_health
    return whole and not room.damaged and all(mate.craft != index for mate in battle.crew)


def within_a_move(battle: ShipBattle, actor: Actor) -> Mapping[Place, int]:
    """Where a character or ally is, and then where one move can take them, nearest first."""
    if type(actor) is Crewmate:
        return _crew_moves(battle, actor)
    return token_moves(battle, actor, actor.place, speed_of(battle, actor))


def destinations(battle: ShipBattle, actor: Actor) -> list[Place]:
    """Where one move can take a character or ally, nearest first."""
    return list(within_a_move(battle, actor))[1:]


def craft_of(mate: Crewmate, place: Place) -> int | None:
    """The room whose craft the character would be flying, after a move to `place`."""
    if type(place) is not Zone:
        return None
    return mate.place.room if type(mate.place) is Aboard else mate.craft


def move(play: Play, actor: Actor, place: Place) -> None:
    if place != actor.place:
        if play.sink is not None:
            play.emit(Moved(who(actor), play.battle.place_name(actor.place), play.battle.place_name(place)))
        if type(actor) is Crewmate:
            actor.craft = craft_of(actor, place)
        actor.place = place


def reaches_ring(reach: Reach, ring: int) -> bool:
    return reach is Reach.BOTH or (reach is Reach.NEAR) == (ring == 0)


def bears_on(layout: Layout, turret: Module, facing: int, place: Place) -> bool:
    """Whether a turret's range and arc take in that place."""
    if type(place) is not Zone:
        return False
    return reaches_ring(turret.reach, place.ring) and covers(layout, turret.arc, facing, place.facing)


def in_range(battle: ShipBattle, origin: Place, reach: Reach, place: Place) -> bool:
    if type(origin) is Zone and type(place) is Zone:
        apart = zones_apart(battle.layout, origin, place)
        return apart <= 2 and reaches_ring(reach, apart // 2)
    if type(origin) is Aboard and type(place) is Aboard:
        if origin == place:
            return reach is not Reach.FAR
        return reach is not Reach.NEAR and place in open_from(battle, origin)
    # In MI space everything is in range of everything.
    return origin == place


def rooms_in_range(battle: ShipBattle, place: Place) -> list[Aboard]:
    """The room itself, which is near, and those that are at far range from it."""
    return [place, *open_from(battle, place)] if type(place) is Aboard else []


def can_hit(battle: ShipBattle, origin: Place, reach: Reach, target: Mark) -> bool:
    if target == SHIP:
        return type(origin) is Zone and reaches_ring(reach, origin.ring)
    if target == MI:
        return origin == MI_SPACE
    victim = battle.find(target)
    return victim is not None and victim.health > 0 and in_range(battle, origin, reach, victim.place)
