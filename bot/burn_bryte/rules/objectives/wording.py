"""How an objective reads, in plain text."""

import re

from msgspec.structs import replace

from bot.burn_bryte.rules.enums import Body, Need, Side, Status
from bot.burn_bryte.rules.model.actors import Token, name_of
from bot.burn_bryte.rules.model.content import ObjectiveSpec
from bot.burn_bryte.rules.model.events.harm import ActorFate
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives.table import OBJECTIVES, rule_for
from bot.rules.core.entries import LONGEST_NAME

_FALLS = {
    ActorFate.DARK: "goes dark",
    ActorFate.FLED: "leaves the battle",
    ActorFate.SURRENDERED: "surrenders",
    ActorFate.TAKEN: "is taken",
    ActorFate.TURNED: "changes sides",
}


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


def fall(token: Token, fate: ActorFate) -> str:
    """The headline of a battle that ends as this token leaves it."""
    beaten = (
        "is destroyed" if token.body is Body.SHIP else "falls" if token.side is Side.ALLY else "is taken out"
    )
    return f"{name_of(token)} {_FALLS.get(fate, beaten)}"


def renamed(spec: ObjectiveSpec, name: str) -> ObjectiveSpec:
    """The objective after its target has taken this name, in its author's words too."""
    old = re.compile(rf"(?<!\w){re.escape(spec.target)}(?!\w)")

    def reworded(text: str, longest: int) -> str:
        new = old.sub(lambda _: name, text) if spec.target else text
        return new if len(new) <= longest else ""

    title = reworded(spec.title, LONGEST_NAME)
    return replace(spec, target=name, title=title, won=reworded(spec.won, 100), lost=reworded(spec.lost, 100))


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
