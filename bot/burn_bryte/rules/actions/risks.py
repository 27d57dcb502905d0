"""What an action could cost an objective that the crew knows of."""

from bot.burn_bryte.rules.actions import targeting
from bot.burn_bryte.rules.actions.tasks.damage_control import to_seal
from bot.burn_bryte.rules.enums import AbilityEffect, Side, Task
from bot.burn_bryte.rules.model.actors import Actor, Crewmate, Mark, TurnAction
from bot.burn_bryte.rules.model.events.harm import ActorFate
from bot.burn_bryte.rules.model.places import Aboard
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives import walks
from bot.burn_bryte.rules.objectives.table import rule_for


def _struck(battle: ShipBattle, actor: Actor, action: TurnAction) -> list[Mark]:
    """The tokens that the action could damage."""
    if action.task in (Task.FIRE, Task.FIGHT, Task.PURGE):
        return [action.target]
    if action.task is not Task.ABILITY or actor.abilities[action.ability].effect is not AbilityEffect.ATTACK:
        return []
    if type(actor) is Crewmate:
        return [each.mark for each in targeting.affected(battle, actor, action)]
    return [action.target]


def could_fail(battle: ShipBattle, actor: Actor, action: TurnAction) -> Objective | None:
    """The objective that needs whole a token which this action could destroy."""
    for objective in battle.open_objectives():
        rule = rule_for(objective)
        fragile = rule.side is Side.ENEMY and ActorFate.DESTROYED not in rule.good_fates
        if fragile and not set(objective.marks).isdisjoint(_struck(battle, actor, action)):
            return objective
    return None


def _deserts(battle: ShipBattle, mate: Crewmate, objective: Objective) -> bool:
    """Whether this character alone stands where the objective needs someone."""
    hints = rule_for(objective).crew
    held = (hints.stays or hints.docks) and mate.place in hints.rooms(battle, objective)
    return held and all(each is mate or each.place != mate.place for each in battle.standing)


def sets_back(battle: ShipBattle, actor: Actor, action: TurnAction) -> Objective | None:
    """The objective whose place this action deserts, whose target it shakes off, or whose way it seals."""
    if type(actor) is not Crewmate:
        return None
    leaves = (action.to or action.place or actor.place) != actor.place
    for objective in battle.open_objectives():
        if leaves and _deserts(battle, actor, objective):
            return objective
        if action.task is Task.SHAKE and action.target in objective.marks and rule_for(objective).crew.docks:
            return objective
        if action.task is Task.SEAL and not battle.room(room := to_seal(actor, action)).sealed:
            for ally, _ in walks.walkers(battle, objective):
                assert isinstance(ally.place, Aboard) and isinstance(objective.place, Aboard)
                if room in walks.route(battle, ally.place, objective.place):
                    return objective
    return None
