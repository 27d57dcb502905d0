"""Where the autopilot sends a character or ally on foot, and how much it matters that they get there."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.burn_bryte.rules.enums import Need, Station
from bot.burn_bryte.rules.model.actors import Actor, Crewmate, Token
from bot.burn_bryte.rules.model.doorways import doors_to
from bot.burn_bryte.rules.model.places import MI_SPACE, Aboard, MiSpace, Place, is_away
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.objectives.progress import is_the_way_out, roll_places
from bot.burn_bryte.rules.objectives.table import rule_for

_PER_DOOR = 2.5
_PER_DOOR_IF_IDLE = 0.2


class Destination(NamedTuple):
    room: Aboard
    per_door: float
    """The score of each door nearer to it."""
    away: Mapping[Place, int]
    """How many doors from it each room is."""
    stays: bool = False
    """The actor is there, and it would be lost if they left."""


def _nearest(
    battle: ShipBattle, start: Aboard, places: Iterable[Place | None], per_door: float
) -> Destination | None:
    wanted = set(places)
    room = next((room for room in doors_to(battle, start) if room in wanted), None) if wanted else None
    return Destination(room, per_door, doors_to(battle, room)) if type(room) is Aboard else None


def _into_mi_space(battle: ShipBattle, mate: Crewmate, start: Aboard, per_door: float) -> Destination | None:
    """MI space, which counts as one door past the nearest MI Jack."""
    jack = _nearest(battle, start, battle.rooms_of(Station.JACK), per_door)
    if jack is None:
        return None
    away = {MI_SPACE: 0, **{room: doors + 1 for room, doors in jack.away.items()}}
    return jack._replace(away=away, stays=mate.place == MI_SPACE)


def _retake(battle: ShipBattle, mate: Crewmate, start: Aboard, enemies: list[Token]) -> Destination | None:
    """The cockpit that boarders have reached, if this character is needed there."""
    cockpits = battle.rooms_of(Station.COCKPIT)
    taken = [enemy.place for enemy in enemies if enemy.place in cockpits]
    # Only beating a hijacker will do, so that takes everyone.
    hijacked = battle.ship.held and any(enemy.block.hijacks and enemy.place in taken for enemy in enemies)
    manned = any(each.place in taken for each in battle.standing if each is not mate)
    if not taken or (manned and not hijacked):
        return None
    return _nearest(battle, start, taken, _PER_DOOR * (1 + 2 * battle.ship.held))


def _is_in_the_party(battle: ShipBattle, mate: Crewmate, room: Aboard) -> bool:
    """Whether the character can be spared: one for a room aboard, the better armed half for one away."""
    if battle.on_foot or is_away(mate.place) or not any(not is_away(each.place) for each in battle.enemies):
        return True
    standing = battle.standing
    if not room.deck:
        away = doors_to(battle, room)
        return mate is min(standing, key=lambda each: away.get(each.place, len(away)))
    strongest = sorted(standing, key=lambda each: (not is_away(each.place), -_arms(each)))
    return any(mate is each for each in strongest[: (len(standing) + 1) // 2])


def _arms(mate: Crewmate) -> int:
    return max([item.kind.damage + bool(item.kind.charge) for item in mate.items], default=0)


def _for_an_objective(battle: ShipBattle, mate: Crewmate, start: Aboard) -> Destination | None:
    known = battle.open_objectives()
    for objective in sorted(known, key=lambda it: (is_the_way_out(it), it.spec.need is Need.OPTIONAL)):
        per_door = _PER_DOOR / 4 if objective.spec.need is Need.OPTIONAL else _PER_DOOR
        rooms = roll_places(battle, objective) or rule_for(objective).crew.rooms(battle, objective)
        if objective.place == MI_SPACE:
            destination = _into_mi_space(battle, mate, start, per_door)
        else:
            destination = _nearest(battle, start, rooms, per_door)
        if destination and (is_the_way_out(objective) or _is_in_the_party(battle, mate, destination.room)):
            return destination
    return None


def _holds_alone(battle: ShipBattle, mate: Crewmate, indoors: list[Token]) -> bool:
    """Whether this character alone keeps an enemy's cockpit, ours against boarders, or a room to be held."""
    here = mate.place
    if type(here) is not Aboard:
        return False
    room = battle.room(here)
    held = [each for each in battle.open_objectives() if rule_for(each).crew.stays and each.place == here]
    if room.plan.station is not Station.COCKPIT:
        matters = any(objective.spec.need is not Need.OPTIONAL for objective in held)
    elif here.deck:
        matters = battle.find(battle.decks[here.deck - 1].mark) is not None
    else:
        matters = bool(held) or any(each.place == here for each in indoors)
    if not matters or (mate.health == 1 and (room.fire or room.breach)):
        return False
    return all(each is mate or each.place != here for each in battle.standing)


def _of_a_character(
    battle: ShipBattle, mate: Crewmate, start: Aboard, indoors: list[Token]
) -> Destination | None:
    destination = _retake(battle, mate, start, indoors) if indoors else None
    called_home = destination and battle.ship.held and destination.room != start
    if not called_home and _holds_alone(battle, mate, indoors):
        return Destination(start, _PER_DOOR, doors_to(battle, start), stays=True)
    if destination:
        return destination
    if battle.objectives and (destination := _for_an_objective(battle, mate, start)):
        return destination
    if not start.deck and len(indoors) < max(1, len(battle.enemies)):
        return None
    if start.deck and battle.decks[start.deck - 1].mark and battle.find(battle.decks[start.deck - 1].mark):
        # Having come this far, they may as well take the ship.
        return _nearest(battle, start, battle.rooms_of(Station.COCKPIT, start.deck), _PER_DOOR / 2)
    hunt = _nearest(battle, start, (enemy.place for enemy in indoors), _PER_DOOR_IF_IDLE)
    return hunt or _nearest(battle, start, battle.rooms_of(Station.AIRLOCK), _PER_DOOR / 2)


def _of_an_ally(battle: ShipBattle, ally: Token, start: Aboard, enemies: list[Token]) -> Destination | None:
    for objective in battle.open_objectives():
        if objective.place and ally.mark in objective.marks:
            return _nearest(battle, start, [objective.place], _PER_DOOR)
    return None if keeps_away(battle, ally) else _nearest(battle, start, (e.place for e in enemies), 0.01)


def keeps_away(battle: ShipBattle, ally: Token) -> bool:
    """Whether the ally is unarmed, or an objective needs it alive."""
    named = any(ally.mark in objective.marks for objective in battle.open_objectives())
    return named or not (ally.attacks and ally.damage)


def destination_of(battle: ShipBattle, actor: Actor, enemies: list[Token]) -> Destination | None:
    """The room that the actor should make for, if there is one, given the enemies that are in rooms."""
    start = battle.rooms_of(Station.JACK)[0] if type(actor.place) is MiSpace else actor.place
    if type(start) is not Aboard:
        return None
    if type(actor) is Token:
        return _of_an_ally(battle, actor, start, enemies)
    return _of_a_character(battle, actor, start, enemies)
