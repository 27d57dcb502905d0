"""Every kind of objective, in the order of the GM's menu."""

from bot.burn_bryte.rules.model.content import Objective
from bot.burn_bryte.rules.model.pieces import Goal
from bot.burn_bryte.rules.objectives.kinds import allies, enemies, general, places
from bot.burn_bryte.rules.objectives.record import ObjectiveRule

OBJECTIVES = {rule.kind: rule for rule in (*general.RULES, *enemies.RULES, *allies.RULES, *places.RULES)}


def rule_for(goal: Goal) -> ObjectiveRule:
    """The record of the objective's kind."""
    return OBJECTIVES[goal.objective.kind]


def steps_needed(objective: Objective) -> int:
    """The rounds or successes that the objective counts. 0 if it counts neither."""
    rule = OBJECTIVES[objective.kind]
    return (objective.rounds or objective.successes or rule.usual) if rule.counts(objective) else 0
