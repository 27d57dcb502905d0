"""The score of changing places: turning and thrusting, walking, and opening doors."""

from bot.burn_bryte.rules.actions.tasks.damage_control import to_seal
from bot.burn_bryte.rules.ai.destinations import keeps_away
from bot.burn_bryte.rules.ai.facts import SAFETY, Facts
from bot.burn_bryte.rules.combat.endings import all_far
from bot.burn_bryte.rules.combat.threats import landing, threat_size
from bot.burn_bryte.rules.enums import Task, Terrain
from bot.burn_bryte.rules.model.actors import MI, SHIP, Crewmate, Intent, Mark, TurnAction
from bot.burn_bryte.rules.model.doorways import doors_to, next_room
from bot.burn_bryte.rules.model.manoeuvres import place_after
from bot.burn_bryte.rules.model.places import Aboard, Place, Zone, zones_apart
from bot.burn_bryte.rules.objectives.progress import may_leave
from bot.burn_bryte.rules.objectives.table import rule_for


def _position(facts: Facts, places: dict[Mark, Place]) -> float:
    """What it would score for the escape and the objectives, were the tokens in these places."""
    battle, score = facts.battle, 0.0
    if battle.can_escape and battle.ship.charges >= battle.house.escape_charges and may_leave(battle):
        score += 20 if all_far(places[mark] for mark in facts.enemies) else 0
    for objective in facts.objectives:
        if position := rule_for(objective).crew.position:
            score += position(battle, objective, places)
    return score


def _on_the_ship(intents: list[Intent]) -> int:
    """The threat of those aimed at the ship or its MI. A manoeuvre moves allies too, so it saves none."""
    return sum(threat_size(intent) for intent in intents if intent.target in (SHIP, MI))


def manoeuvre(facts: Facts, action: TurnAction) -> float:
    battle, avoided = facts.battle, 0
    for enemy in facts.dodgeable:
        if (place := place_after(battle, action, enemy)) != enemy.place:
            avoided += _on_the_ship(facts.live(enemy)) - _on_the_ship(landing(battle, enemy, place))
    if not facts.objectives and battle.ship.charges < battle.house.escape_charges:
        return SAFETY * avoided
    tokens = battle.tokens if facts.objectives else battle.enemies
    before = _position(facts, {token.mark: token.place for token in tokens})
    after = _position(facts, {token.mark: place_after(battle, action, token) for token in tokens})
    return SAFETY * avoided + after - before


def _exposure(facts: Facts, place: Place) -> float:
    """How near a place is to the enemies that could get at it."""
    battle, places = facts.battle, [enemy.place for enemy in facts.enemies.values()]
    if type(place) is Zone:
        gaps = [zones_apart(battle.layout, place, each) for each in places if type(each) is Zone]
    else:
        away = doors_to(battle, place) if type(place) is Aboard else {}
        gaps = [away[each] for each in places if each in away]
    return sum([1 / (1 + gap) for gap in gaps])


def shelter(facts: Facts, place: Place) -> float:
    """How good a place is for an ally that keeps out of the fight. The ship can shield only a near zone."""
    tied = facts.actor.mark in facts.named and type(place) is Zone and not place.ring
    return (10 if tied else 0) - _exposure(facts, place)


def _fatal_danger(facts: Facts, place: Place) -> float:
    """What walking into a dangerous area costs someone whom it would drop."""
    fatal = facts.actor.health == 1 and place in facts.battle.areas_with(Terrain.DANGEROUS)
    return facts.dangers[place] if fatal else 0


def _escape(facts: Facts, place: Place) -> float:
    """The score of leaving a dangerous area for a safe one: always a little, and more for leading onward."""
    dangerous = facts.battle.areas_with(Terrain.DANGEROUS)
    if facts.actor.place not in dangerous or facts.dangers.get(place, 0) > 0:
        return 0
    return max(0.05, facts.progress_towards(place)) - facts.dangers.get(place, 0) / 10


def move(facts: Facts, action: TurnAction) -> float:
    """The score of a move: towards a destination, or else away from danger, or an idle ally's inwards."""
    actor = facts.actor
    assert action.to
    if action.task is Task.MOVE and (escape := _escape(facts, action.to)):
        return escape
    if facts.destination and (gain := facts.progress_towards(action.to)):
        return (
            gain
            - _fatal_danger(facts, action.to)
            - min(facts.dangers.get(action.to, 0), facts.destination.per_door / 2)
        )
    if type(actor) is Crewmate:
        safer = facts.dangers.get(actor.place, 0) - facts.dangers.get(action.to, 0)
        return 0.01 * safer if action.task is Task.MOVE else 0
    if keeps_away(facts.battle, actor):
        return shelter(facts, action.to) - shelter(facts, actor.place)
    idle = not actor.turn.actions and type(actor.place) is Zone
    return (0.01 if action.to.ring else 0.02) if idle and type(action.to) is Zone else 0


def seal(facts: Facts, action: TurnAction) -> float:
    """The score of opening a door that is on the actor's way, or has no danger behind it."""
    battle, here, destination = facts.battle, facts.actor.place, facts.destination
    room = battle.room(place := to_seal(facts.actor, action))
    if not room.sealed:
        return 0
    if destination and type(here) is Aboard:
        next_door = next_room(battle, here, destination.room)
        if place == next_door or (place == here and (next_door or facts.named)):
            return 4 * destination.per_door
    boarded = any(type(enemy.place) is Aboard for enemy in facts.enemies.values())
    return 0 if boarded or room.fire or room.breach else 0.01
