"""How an objective reads, in plain text."""

from bot.burn_bryte.rules.enums import Need, Status
from bot.burn_bryte.rules.model.content import ObjectiveSpec
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives.table import OBJECTIVES, rule_for


def _filled(template: str, spec: ObjectiveSpec) -> str:
    rounds = f"{spec.rounds} {'round' if spec.rounds == 1 else 'rounds'}" if spec.rounds else ""
    return template.format(target=spec.target or "the pursuit", place=spec.place, rounds=rounds).strip()


def title(spec: ObjectiveSpec) -> str:
    """What the objective is called."""
    return spec.title or _filled(OBJECTIVES[spec.kind].title, spec)


def headline(spec: ObjectiveSpec, met: bool) -> str:
    """The headline of a battle that this objective ends."""
    rule = OBJECTIVES[spec.kind]
    own, usual = (spec.won, rule.won) if met else (spec.lost, rule.lost)
    return own or _filled(usual, spec)


def roll_label(spec: ObjectiveSpec) -> str:
    """The button that rolls for the objective."""
    return _filled(OBJECTIVES[spec.kind].roll_label, spec) or title(spec)


def fraction(battle: ShipBattle, objective: Objective) -> tuple[int, int]:
    """How far along the objective is, and out of how many. (0, 0) if it has no steps."""
    gauge = rule_for(objective).gauge
    return gauge(battle, objective) if gauge else (objective.progress, objective.needed)


def unit(spec: ObjectiveSpec, number: int) -> str:
    """What the objective's steps are, after that number."""
    one, several = OBJECTIVES[spec.kind].unit
    return one if number == 1 else several


def standing(battle: ShipBattle, objective: Objective, units: bool = True) -> str:
    """How the objective stands, as in "2 of 5 rounds, by round 6"."""
    if objective.status is not Status.OPEN:
        return objective.status.value
    (done, steps), spec, parts = fraction(battle, objective), objective.spec, []
    if rule_for(objective).captive and done >= steps:
        parts.append("freed")
    elif steps:
        parts.append(f"{done} of {steps} {unit(spec, steps)}" if units else f"{done} of {steps}")
    if spec.limit:
        parts.append("last round" if spec.limit == battle.round else f"by round {spec.limit}")
    if spec.need is not Need.REQUIRED:
        parts.append("optional" if spec.need is Need.OPTIONAL else "wins by itself")
    return ", ".join(parts)
