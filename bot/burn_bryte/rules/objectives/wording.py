"""How an objective reads, in plain text."""

from bot.burn_bryte.rules.enums import Need, Status
from bot.burn_bryte.rules.model.content import Objective
from bot.burn_bryte.rules.model.pieces import Goal
from bot.burn_bryte.rules.model.state import Battle
from bot.burn_bryte.rules.objectives.table import OBJECTIVES, rule_for


def _filled(template: str, objective: Objective) -> str:
    rounds = (
        f"{objective.rounds} {'round' if objective.rounds == 1 else 'rounds'}" if objective.rounds else ""
    )
    return template.format(
        target=objective.target or "the pursuit", place=objective.place, rounds=rounds
    ).strip()


def title(objective: Objective) -> str:
    """What the objective is called."""
    return objective.title or _filled(OBJECTIVES[objective.kind].title, objective)


def headline(objective: Objective, met: bool) -> str:
    """The headline of a battle that this objective ends."""
    rule = OBJECTIVES[objective.kind]
    own, usual = (objective.won, rule.won) if met else (objective.lost, rule.lost)
    return own or _filled(usual, objective)


def roll_label(objective: Objective) -> str:
    """The button that rolls for the objective."""
    return _filled(OBJECTIVES[objective.kind].roll_label, objective) or title(objective)


def fraction(battle: Battle, goal: Goal) -> tuple[int, int]:
    """How far along the objective is, and out of how many. (0, 0) if it has no steps."""
    gauge = rule_for(goal).gauge
    return gauge(battle, goal) if gauge else (goal.progress, goal.needed)


def unit(objective: Objective, number: int) -> str:
    """What the objective's steps are, after that number."""
    one, several = OBJECTIVES[objective.kind].unit
    return one if number == 1 else several


def standing(battle: Battle, goal: Goal, units: bool = True) -> str:
    """How the objective stands, as in "2 of 5 rounds, by round 6"."""
    if goal.status is not Status.OPEN:
        return goal.status.value
    (done, steps), objective, parts = fraction(battle, goal), goal.objective, []
    if rule_for(goal).captive and done >= steps:
        parts.append("freed")
    elif steps:
        parts.append(f"{done} of {steps} {unit(objective, steps)}" if units else f"{done} of {steps}")
    if objective.limit:
        parts.append("last round" if objective.limit == battle.round else f"by round {objective.limit}")
    if objective.need is not Need.REQUIRED:
        parts.append("optional" if objective.need is Need.OPTIONAL else "wins by itself")
    return ", ".join(parts)
