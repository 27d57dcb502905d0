"""What the pilot is told about the ship that an objective names."""

from bot.burn_bryte.rules.actions.options import situation_of
from bot.burn_bryte.rules.enums import Side, Station
from bot.burn_bryte.rules.model.actors import Crewmate, TurnAction, name_of
from bot.burn_bryte.rules.model.lookup import cockpit_name
from bot.burn_bryte.rules.model.manoeuvres import place_after
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives.approaches import gap, sought, why_no_docking
from bot.burn_bryte.rules.objectives.table import rule_for


def purpose(battle: ShipBattle, action: TurnAction) -> str:
    """What a Turn or Thrust does for an objective, as in "after Red Heron". Empty if nothing."""
    for objective in battle.open_objectives():
        if (approach := rule_for(objective).crew.approach) and (tokens := sought(battle, objective)):
            after = place_after(battle, action, tokens[0])
            if gap(battle, after, approach.docking) < gap(battle, tokens[0].place, approach.docking):
                return f"{approach.purpose} {name_of(tokens[0])}"
    return ""


def needs_docking(objective: Objective) -> bool:
    """Whether the objective has the crew dock with an enemy."""
    rule = rule_for(objective)
    return rule.side is Side.ENEMY and rule.crew.approach is not None and rule.crew.approach.docking


def _why_not_this_pilot(battle: ShipBattle, mate: Crewmate) -> str:
    seats = situation_of(battle, mate).working(Station.COCKPIT)
    if not seats:
        return f"Docking is done from the {cockpit_name(battle)}, which you cannot get to on this turn."
    if all(room.users and mate.mark not in room.users for _, room in seats):
        return (
            f"Docking is done from the {cockpit_name(battle)}, which someone else has worked in this round."
        )
    return ""


def docking_advice(battle: ShipBattle, mate: Crewmate) -> str:
    """Why this character is not offered the docking that an objective needs. Empty if there is none."""
    firsts = (
        ship for each in battle.open_objectives() if needs_docking(each) for ship in sought(battle, each)[:1]
    )
    ship = next((each for each in firsts if not each.docked), None)
    reason = ship and (why_no_docking(battle, ship) or _why_not_this_pilot(battle, mate))
    return f"You cannot dock yet. {reason}" if reason else ""
