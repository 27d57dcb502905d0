"""Every kind of objective, in the order of the GM's menu."""

from bot.burn_bryte.rules.model.content import ObjectiveSpec
from bot.burn_bryte.rules.model.state import Objective
from bot.burn_bryte.rules.objectives.kinds import allies, enemies, general, places
from bot.burn_bryte.rules.objectives.record import ObjectiveRule

OBJECTIVES = {rule.kind: rule for rule in (*general.RULES, *enemies.RULES, *allies.RULES, *places.RULES)}


def rule_for(objective: Objective) -> ObjectiveRule:
    return OBJECTIVES[objective.spec.kind]


def steps_needed(spec: ObjectiveSpec) -> int:
    """The rounds or successes that the objective counts. 0 if it counts neither."""
    rule = OBJECTIVES[spec.kind]
    return (spec.rounds or spec.successes or rule.usual) if rule.counts(spec) else 0
