"""Everything that a character or ally may do now, counting what the free move brings within reach."""

from collections.abc import Callable, Iterator
from math import ceil

from bot.rules.burn_bryte.movement import craft_of, destinations, in_range, reaches_ring
from bot.rules.burn_bryte.pieces import MI, SHIP, Actor, Crewmate, Deed, Room, Token
from bot.rules.burn_bryte.piloting import PORT, STARBOARD
from bot.rules.burn_bryte.places import MI_SPACE, Aboard, Place, Zone, covers
from bot.rules.burn_bryte.state import Battle
from bot.rules.burn_bryte.terms import Aim, Body, Effect, Reach, Station, Task
from bot.rules.burn_bryte.threats import threats

UNARMED = -1


def options(battle: Battle, actor: Actor) -> list[Deed]:
    onward = destinations(battle, actor)
    places = [actor.place] if actor.turn.moved else [actor.place, *onward]
    if isinstance(actor, Token):
        return [*_ally_deeds(battle, actor, places), *(Deed(Task.MOVE, to=place) for place in places[1:])]
    found = [deed for place in places for deed in deeds_at(battle, actor, place)]
    found += [Deed(Task.DASH if actor.turn.moved else Task.MOVE, to=place) for place in onward]
    if battle.advantages < battle.ship.livability:
        found.append(Deed(Task.ADVANTAGE))
    if isinstance(actor.place, Aboard) and not actor.turn.sealed:
        rooms = (actor.place.room, *battle.ship.rooms[actor.place.room].doors)
        found += [Deed(Task.SEAL, which=room) for room in rooms]
    for index, ability in enumerate(actor.abilities):
        if ability.cost <= actor.nova and ability.advantages <= battle.advantages:
            found.append(Deed(Task.ABILITY, which=index))
    return [*found, Deed(Task.IMPROVISE)]


def deeds_at(battle: Battle, mate: Crewmate, place: Place) -> Iterator[Deed]:
    if isinstance(place, Aboard):
        yield from _in_room(battle, mate, place)
    elif place == MI_SPACE:
        yield from (Deed(Task.PURGE, place, enemy.mark) for enemy in battle.enemies if enemy.place == place)
    elif (craft := craft_of(mate, place)) is not None and battle.ship.rooms[craft].ammunition != 0:
        for enemy in battle.enemies:
            if in_range(battle, place, Reach.NEAR, enemy.place):
                yield Deed(Task.FIRE, place, enemy.mark, craft)
    for enemy, index, intent in threats(battle):
        if intent.aim is Aim.ATTACK and _can_defend(battle, mate, place, intent.target):
            yield Deed(Task.DEFEND, place, enemy.mark, index)


def _can_defend(battle: Battle, mate: Crewmate, place: Place, target: str) -> bool:
    """Anyone can make an Active Defense for themselves, or for someone beside them."""
    if target in (SHIP, MI):
        return target == MI and place == MI_SPACE
    if target == mate.mark:
        return place == mate.place
    ward = battle.find(target)
    return ward is not None and ward.health > 0 and ward.place == place and not isinstance(place, Zone)


def _in_room(battle: Battle, mate: Crewmate, place: Aboard) -> Iterator[Deed]:
    room = battle.ship.rooms[place.room]
    if not room.damaged and (station := _STATIONS.get(room.plan.station)):
        yield from station(battle, mate, place, room)
    for task, needed in (
        (Task.EXTINGUISH, room.fire),
        (Task.PATCH, room.breach),
        (Task.REPAIR, room.damaged),
    ):
        if needed:
            yield Deed(task, place)
    yield from _fights(battle, mate, place)
    kit = next((index for index, item in enumerate(mate.items) if item.kind.heals and not item.spent), None)
    if kit is not None:
        for patient in battle.crew:
            if patient.place == place and patient.health < patient.most_health and not patient.dead:
                yield Deed(Task.HEAL, place, patient.mark, kit)


def _fights(battle: Battle, mate: Crewmate, place: Aboard) -> Iterator[Deed]:
    for enemy in battle.enemies:
        if isinstance(enemy.place, Aboard):
            for index, item in enumerate(mate.items):
                reach = Reach.BOTH if item.kind.ranged else Reach.NEAR
                if item.kind.damage and not item.spent and in_range(battle, place, reach, enemy.place):
                    yield Deed(Task.FIGHT, place, enemy.mark, index)
            if enemy.place == place:
                yield Deed(Task.FIGHT, place, enemy.mark, UNARMED)


def _has_a_seat(room: Room, mate: Crewmate, seats: int) -> bool:
    return mate.mark in room.users or len(room.users) < seats


def _turret(battle: Battle, mate: Crewmate, place: Aboard, room: Room) -> Iterator[Deed]:
    turret, gunners = room.turret, ceil(len(battle.crew) / battle.house.crew_per_gunner)
    if turret and room.ammunition != 0 and _has_a_seat(room, mate, gunners):
        for enemy in battle.enemies:
            if bears_on(battle, room, enemy.place) and (enemy.body is Body.SHIP or not turret.ships_only):
                yield Deed(Task.FIRE, place, enemy.mark, place.room)


def bears_on(battle: Battle, room: Room, place: Place) -> bool:
    """Whether the room has a turret whose range and arc take in that place."""
    turret = room.turret
    if turret is None or not isinstance(place, Zone):
        return False
    in_arc = covers(battle.layout, turret.arc, room.facing, place.facing)
    return in_arc and reaches_ring(turret.reach, place.ring)


def _cockpit(battle: Battle, mate: Crewmate, place: Aboard, room: Room) -> Iterator[Deed]:
    if not _has_a_seat(room, mate, 1):
        return
    for enemy, index, intent in threats(battle):
        # An attack on the MI is out of the pilot's hands, as is an enemy that has already latched on.
        shot = intent.aim is Aim.ATTACK and intent.target == SHIP
        if shot or (intent.aim is Aim.DOCK and not enemy.docked):
            yield Deed(Task.EVADE, place, enemy.mark, index)
    yield from (Deed(Task.SHAKE, place, enemy.mark) for enemy in battle.enemies if enemy.docked)
    yield from (Deed(Task.TURN, place, which=way) for way in (PORT, STARBOARD))
    yield from (Deed(Task.THRUST, place, which=facing) for facing in range(len(battle.layout.facings)))


def _engine(battle: Battle, mate: Crewmate, place: Aboard, room: Room) -> Iterator[Deed]:
    ship = battle.ship
    useful = (
        (Task.RECHARGE, ship.shields < ship.most_shields),
        (Task.BOOST, not ship.boosted),
        (Task.CHARGE, battle.can_escape and ship.charges < battle.house.escape_charges),
    )
    return (Deed(task, place) for task, wanted in useful if wanted and task not in ship.spent)


_STATIONS: dict[Station, Callable[[Battle, Crewmate, Aboard, Room], Iterator[Deed]]] = {
    Station.MODULE: _turret,
    Station.COCKPIT: _cockpit,
    Station.ENGINE: _engine,
}


def advantage_cost(ally: Token, deed: Deed) -> int:
    """An ally's move and one action are free. Advantages stand in for Collapse Points for the rest."""
    if deed.task is Task.MOVE:
        return 0
    printed = ally.abilities[deed.which].cost if deed.task is Task.ABILITY else 0
    return printed or min(1, ally.turn.actions)


def _ally_deeds(battle: Battle, ally: Token, places: list[Place]) -> list[Deed]:
    def attacks(task: Task, reach: Reach, which: int) -> Iterator[Deed]:
        for enemy in battle.enemies:
            if origin := next((each for each in places if in_range(battle, each, reach, enemy.place)), None):
                yield Deed(task, origin, enemy.mark, which)

    found = list(attacks(Task.FIRE, ally.reach, 0)) if ally.attacks and ally.damage else []
    for index, ability in enumerate(ally.abilities):
        if ability.effect is Effect.ATTACK:
            found += attacks(Task.ABILITY, ability.reach, index)
        else:
            found.append(Deed(Task.ABILITY, which=index))
    found.append(Deed(Task.IMPROVISE))
    purse = 0 if ally.turn.refused or battle.vote else battle.advantages
    return [deed for deed in found if advantage_cost(ally, deed) <= purse]
