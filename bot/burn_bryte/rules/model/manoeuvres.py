"""Where a Turn or Thrust leaves things. House rule: the ship stays at the centre, and all else moves."""

from bot.burn_bryte.rules.enums import Task
from bot.burn_bryte.rules.model.actors import Actor, Token, TurnAction
from bot.burn_bryte.rules.model.places import Place, Zone, facings_apart
from bot.burn_bryte.rules.model.state import ShipBattle

PORT, STARBOARD = -1, 1


def way_of(battle: ShipBattle, action: TurnAction) -> str:
    if action.task is Task.TURN:
        return "port" if action.way == PORT else "starboard"
    return battle.layout.facings[action.facing]


def place_after(battle: ShipBattle, action: TurnAction, actor: Actor) -> Place:
    """Where a Turn or Thrust leaves something. Whatever is docked or aboard comes along."""
    if type(actor.place) is not Zone or (type(actor) is Token and actor.docked):
        return actor.place
    if action.task is Task.TURN:
        return Zone((actor.place.facing - action.way) % len(battle.layout.facings), actor.place.ring)
    layout, zone = battle.layout, actor.place
    apart = facings_apart(layout, zone.facing, action.facing)
    outwards = -1 if apart == 0 else 1 if apart == len(layout.facings) // 2 else 0
    return Zone(zone.facing, max(0, min(len(layout.rings) - 1, zone.ring + outwards)))
