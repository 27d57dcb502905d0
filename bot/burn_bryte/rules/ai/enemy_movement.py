"""Where the autopilot moves an enemy: what it is making for, and its plan for phase 3."""

from collections.abc import Mapping
from itertools import cycle, islice

from bot.burn_bryte.rules.combat.docking import boards_itself
from bot.burn_bryte.rules.combat.movement import bears_on, moves_before_acting, reaches_ring, speed_of
from bot.burn_bryte.rules.combat.threats import lands, threat_size
from bot.burn_bryte.rules.enums import Aim, Body, Harm, Station, Terrain
from bot.burn_bryte.rules.model.actors import MI, SHIP, Plan, Token
from bot.burn_bryte.rules.model.doorways import doors_to, next_room, open_from
from bot.burn_bryte.rules.model.places import Aboard, Place, Zone, zones_apart
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.objectives.progress import unsettled
from bot.burn_bryte.rules.objectives.table import rule_for

_NO_WAY = 99
_CRIPPLING = (Harm.FIRE, Harm.MODULE)


def wants_to_board(enemy: Token) -> bool:
    return type(enemy.place) is Zone and (enemy.troops > 0 or boards_itself(enemy))


def _is_quarry(battle: ShipBattle, enemy: Token) -> bool:
    return any(enemy.mark in each.marks and rule_for(each).enemies.target_flees for each in unsettled(battle))


def _contested(battle: ShipBattle, kind: type[Place]) -> list[Place]:
    """The places of that kind which the crew has to hold."""
    places = (each.place for each in unsettled(battle) if rule_for(each).enemies.contest_place)
    return [place for place in places if place and type(place) is kind]


def _post(battle: ShipBattle, enemy: Token, here: Aboard) -> Aboard | None:
    """The room that an enemy on foot means to reach and keep. None if it hunts the crew instead."""
    if battle.objectives:
        away = doors_to(battle, here)
        if _is_quarry(battle, enemy):
            hunters = [doors_to(battle, m.place) for m in battle.standing if type(m.place) is Aboard]
            safest = max(away, key=lambda room: min((h.get(room, _NO_WAY) for h in hunters), default=0))
            return safest if type(safest) is Aboard else None
        for place in _contested(battle, Aboard):
            if type(place) is Aboard and place.deck == here.deck:
                return place
    if cockpits := battle.rooms_of(Station.COCKPIT, here.deck):
        return here if here in cockpits else cockpits[0]
    return here if enemy.body is Body.CREATURE and enemy.block.speed == 0 else None


def destination(battle: ShipBattle, enemy: Token) -> Aboard | None:
    """The room that an enemy on foot is making for."""
    if type(enemy.place) is not Aboard:
        return None
    if post := _post(battle, enemy, enemy.place):
        return post
    prey = {each.place for each in battle.fighters}
    nearest = next((room for room in doors_to(battle, enemy.place) if room in prey), None)
    return nearest if type(nearest) is Aboard else None


def door_to_force(battle: ShipBattle, place: Aboard, end: Aboard | None) -> int | None:
    """The sealed room that most stands between an enemy and `end`, or else the cockpit."""
    rooms = battle.rooms_on(place.deck)
    away = doors_to(battle, end or battle.rooms_of(Station.COCKPIT)[0])
    doors = sorted(rooms[place.room].doors, key=lambda door: away.get(Aboard(door, place.deck), _NO_WAY))
    return next((room for room in (place.room, *doors) if rooms[room].sealed), None)


def is_shut_in(battle: ShipBattle, enemy: Token) -> bool:
    """Whether a seal stops its next step."""
    end = destination(battle, enemy)
    if end is None or type(enemy.place) is not Aboard or enemy.block.passes_seals:
        return False
    next_door = next_room(battle, enemy.place, end)
    return next_door is not None and next_door not in open_from(battle, enemy.place)


def useful_moves(battle: ShipBattle, enemy: Token) -> Mapping[Place, int]:
    """The enemy's moves, less those that lead away from its post or towards its pursuers."""
    here = enemy.place
    moves = moves_before_acting(battle, enemy, here, speed_of(battle, enemy))
    if type(here) is Aboard and (post := _post(battle, enemy, here)):
        away = doors_to(battle, post)
        return {room: far for room, far in moves.items() if away[room] + far <= away[here] or room == here}
    if battle.objectives and type(here) is Zone and _is_quarry(battle, enemy):
        outermost = max(zone.ring for zone in moves if type(zone) is Zone)
        return {zone: far for zone, far in moves.items() if type(zone) is Zone and zone.ring == outermost}
    return moves


def _best_zone(battle: ShipBattle, enemy: Token, zones: list[Zone]) -> Zone:
    """The zone in which it would most like to end its move."""
    if any(intent.aim is Aim.RETREAT for intent in enemy.intents):
        return max(zones, key=lambda zone: zone.ring)
    wanted = battle.docking_zones if wants_to_board(enemy) else _contested(battle, Zone)
    if ends := [zone for zone in wanted if type(zone) is Zone]:
        return min(zones, key=lambda zone: min(zones_apart(battle.layout, zone, end) for end in ends))
    fleeing = battle.ship.charges >= battle.house.escape_charges - 1
    chasing = fleeing or any(rule_for(objective).enemies.pursue for objective in unsettled(battle))
    guns = [(gun, room.facing) for room in battle.ship.rooms if (gun := room.turret)]

    def exposure(zone: Zone) -> float:
        closing = chasing or not reaches_ring(enemy.reach, zone.ring)
        bearing = sum([bears_on(battle.layout, gun, facing, zone) for gun, facing in guns])
        return bearing + zone.ring * (10 if closing else -0.5)

    return min(zones, key=exposure)


def spares_the_mi(battle: ShipBattle) -> bool:
    """Whether enemies avoid killing the MI: it is badly hurt, and boarders may yet take the ship."""
    if 2 * battle.ship.mi_health > battle.ship.most_mi_health:
        return False
    return any(each.troops or (type(each.place) is Aboard and not each.place.deck) for each in battle.enemies)


def suggest_plan(battle: ShipBattle, enemy: Token) -> Plan:
    """Where it moves, and what its hits do if they are not left to the d6."""
    plan = _route(battle, enemy)
    if spares_the_mi(battle):
        points = sum(each.damage for each in enemy.intents if each.target == SHIP and not each.stopped)
        plan.harms = tuple(islice(cycle(_CRIPPLING), points))
    return plan


def _over_terrain(
    battle: ShipBattle, enemy: Token, moves: Mapping[Place, int], best: list[Place], striking: bool
) -> Plan | None:
    """The plan for an enemy that terrain turns from the straight way, given where its actions work best."""
    dangerous, cover = battle.areas_with(Terrain.DANGEROUS), battle.areas_with(Terrain.COVER)
    end = destination(battle, enemy)
    if end is None or type(enemy.place) is not Aboard or enemy.place.deck != 1:
        return None
    away, speed = doors_to(battle, end), speed_of(battle, enemy)
    hunting = _post(battle, enemy, enemy.place) is None

    def cost(place: Place) -> tuple[bool, bool, int]:
        return place in dangerous, not (striking and place in cover), away[place]

    if any(intent.aim is Aim.FORCE for intent in enemy.intents):
        return None
    if striking:
        before = min(best, key=cost)
        assert isinstance(before, Aboard)
        safe = [place for place in open_from(battle, before) if place not in dangerous]
        if before in dangerous and safe and moves[before] < speed:
            return Plan(before=before, after=min(safe, key=cost))
        onward = next_room(battle, before, end)
        stays = (hunting and before in cover) or (onward in dangerous and before not in dangerous)
        goes_on = moves[before] < speed and onward in open_from(battle, before) and not stays
        return Plan(before=before, after=onward if goes_on else None)
    steps = [place for place in open_from(battle, enemy.place) if away[place] < away[enemy.place]]
    if speed == 1 and len(steps) > 1:
        return Plan(before=enemy.place, after=min(steps, key=lambda at: (at in dangerous, at not in cover)))
    return None


def _route(battle: ShipBattle, enemy: Token) -> Plan:
    """The plan that moves it to where most of its actions work, and then on foot towards its destination."""
    moves = useful_moves(battle, enemy)
    live = [
        (each, threat_size(each) + (each.target in (SHIP, MI)) / 10)
        for each in enemy.intents
        if not each.stopped
    ]
    gains = {place: sum([score for intent, score in live if lands(battle, intent, place)]) for place in moves}
    most = max(gains.values())
    best = [place for place, gain in gains.items() if gain == most]
    if len(best) > 1 and type(enemy.place) is Zone:
        return Plan(before=_best_zone(battle, enemy, [zone for zone in best if type(zone) is Zone]))
    if battle.has_terrain and (plan := _over_terrain(battle, enemy, moves, best, striking=most > 0)):
        return plan
    if not (end := destination(battle, enemy)):
        return Plan(before=best[0])
    before = min(best, key=doors_to(battle, end).__getitem__)
    assert isinstance(before, Aboard)
    next_door = next_room(battle, before, end) if moves[before] < speed_of(battle, enemy) else None
    forcing = any(intent.aim is Aim.FORCE for intent, _ in live)
    return Plan(
        before=before,
        after=next_door
        if forcing or enemy.block.passes_seals or next_door in open_from(battle, before)
        else None,
    )
