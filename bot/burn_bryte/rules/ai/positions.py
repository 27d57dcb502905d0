"""The worth of changing places: turning and thrusting, walking, and opening doors."""

from bot.burn_bryte.rules.actions.tasks.damage_control import to_seal
from bot.burn_bryte.rules.ai.errands import keeps_away
from bot.burn_bryte.rules.ai.outlook import SAFETY, Outlook
from bot.burn_bryte.rules.combat.endings import all_far
from bot.burn_bryte.rules.combat.threats import menace
from bot.burn_bryte.rules.enums import Task
from bot.burn_bryte.rules.model.doorways import doors_to, doorways, next_room
from bot.burn_bryte.rules.model.manoeuvres import place_after
from bot.burn_bryte.rules.model.pieces import MI, SHIP, Crewmate, Deed, Intent, Mark
from bot.burn_bryte.rules.model.places import Aboard, Place, Zone, steps
from bot.burn_bryte.rules.objectives.progress import may_leave
from bot.burn_bryte.rules.objectives.table import rule_for


def _position(outlook: Outlook, places: dict[Mark, Place]) -> float:
    """What it would do for the escape and the objectives, were the enemies in these places."""
    battle, worth = outlook.battle, 0.0
    if battle.can_escape and battle.ship.charges >= battle.house.escape_charges and may_leave(battle):
        worth += 20 * all_far(places[mark] for mark in outlook.enemies)
    for goal in outlook.goals:
        if position := rule_for(goal).crew.position:
            worth += position(battle, goal, places)
    return worth


def _on_the_ship(intents: list[Intent]) -> int:
    """Their menace, without attacks on an ally, which a manoeuvre moves too."""
    total = 0
    for intent in intents:
        if intent.target in (SHIP, MI):
            total += menace(intent)
    return total


def manoeuvre(outlook: Outlook, deed: Deed) -> float:
    battle, avoided = outlook.battle, 0
    for enemy in outlook.dodgeable:
        if (place := place_after(battle, deed, enemy)) != enemy.place:
            avoided += _on_the_ship(outlook.live(enemy)) - _on_the_ship(outlook.live(enemy, place))
    if not outlook.goals and battle.ship.charges < battle.house.escape_charges:
        return SAFETY * avoided
    tokens = battle.tokens if outlook.goals else battle.enemies
    before = _position(outlook, {token.mark: token.place for token in tokens})
    after = _position(outlook, {token.mark: place_after(battle, deed, token) for token in tokens})
    return SAFETY * avoided + after - before


def _exposure(outlook: Outlook, place: Place) -> float:
    """How near a place is to the enemies that could get at it."""
    battle, places = outlook.battle, [enemy.place for enemy in outlook.enemies.values()]
    if type(place) is Zone:
        gaps = [steps(battle.layout, place, each) for each in places if type(each) is Zone]
    else:
        away = doors_to(doorways(battle), place) if type(place) is Aboard else {}
        gaps = [away[each] for each in places if each in away]
    return sum([1 / (1 + gap) for gap in gaps])


def shelter(outlook: Outlook, place: Place) -> float:
    """How good a place is for an ally that keeps out of the fight. The ship can shield only a near zone."""
    tied = outlook.actor.mark in outlook.named and type(place) is Zone and not place.ring
    return 10 * tied - _exposure(outlook, place)


def move(outlook: Outlook, deed: Deed) -> float:
    """On an errand; or else only as a last step: out of harm's way, or an armed ally towards the fight."""
    actor = outlook.actor
    assert deed.to
    if outlook.errand and (headway := outlook.headway(deed.to)):
        return headway - min(outlook.dangers.get(deed.to, 0), outlook.errand.pull / 2)
    if type(actor) is Crewmate:
        safer = outlook.dangers.get(actor.place, 0) - outlook.dangers.get(deed.to, 0)
        return 0.01 * safer if deed.task is Task.MOVE else 0
    if keeps_away(outlook.battle, actor):
        return shelter(outlook, deed.to) - shelter(outlook, actor.place)
    idle = not actor.turn.actions and type(actor.place) is Zone
    return 0.02 - 0.01 * bool(deed.to.ring) if idle and type(deed.to) is Zone else 0


def seal(outlook: Outlook, deed: Deed) -> float:
    """Open a door that is in the way of an errand, or has nothing behind it."""
    battle, here, errand = outlook.battle, outlook.actor.place, outlook.errand
    room = battle.room(place := to_seal(outlook.actor, deed))
    if not room.sealed:
        return 0
    if errand and type(here) is Aboard:
        step = next_room(doorways(battle), here, errand.room)
        if place == step or (place == here and (step or outlook.named)):
            return 4 * errand.pull
    boarded = any(type(enemy.place) is Aboard for enemy in outlook.enemies.values())
    return 0 if boarded or room.fire or room.breach else 0.01
