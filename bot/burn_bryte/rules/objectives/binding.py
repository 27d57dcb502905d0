"""Objectives entering the battle, and finding the tokens that they are about."""

from bot.burn_bryte.rules.enums import Phase, Side, Status
from bot.burn_bryte.rules.model.actors import Token
from bot.burn_bryte.rules.model.content import Deployment, ObjectiveSpec, suits
from bot.burn_bryte.rules.model.lookup import place_named
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives.table import OBJECTIVES, rule_for, steps_needed
from bot.rules.core.names import fold


def _is_about(spec: ObjectiveSpec, side: Side, *names: str) -> bool:
    wanted = spec.target and OBJECTIVES[spec.kind].side is side
    return bool(wanted) and fold(spec.target) in map(fold, names)


def awaits(spec: ObjectiveSpec, force: Deployment) -> bool:
    """Whether the objective is about this force."""
    return _is_about(spec, force.side, force.name, force.called)


def _should_bind(objective: Objective, token: Token) -> bool:
    named = _is_about(objective.spec, token.side, token.name, token.block.name)
    return named and objective.status is Status.OPEN


def _bind(objective: Objective, token: Token) -> None:
    objective.marks.append(token.mark)
    token.captive |= rule_for(objective).captive and objective.progress < objective.needed


def notice(battle: ShipBattle, token: Token) -> None:
    """Tie a new token to the objectives that name it."""
    for objective in battle.objectives:
        if _should_bind(objective, token):
            _bind(objective, token)


def add(battle: ShipBattle, spec: ObjectiveSpec, only: Token | None = None) -> Objective:
    """Put an objective in play. It is about `only`, or else about every token that it names."""
    objective = Objective(
        number=1 + max((each.number for each in battle.objectives), default=0),
        spec=spec,
        needed=steps_needed(spec),
        place=place_named(battle, spec.place) if spec.place else None,
        secret=spec.secret,
    )
    battle.objectives.append(objective)
    for token in (*battle.tokens, *battle.hidden):
        if token is only or (only is None and _should_bind(objective, token)):
            _bind(objective, token)
    return objective


def fitting(battle: ShipBattle) -> list[Objective]:
    size = max(1, len(battle.crew))
    return [each for each in battle.objectives if suits(each.spec, size)]


def in_play(battle: ShipBattle) -> list[Objective]:
    """The objectives of the battle, or in a lobby those that the present crew would have."""
    return fitting(battle) if battle.phase is Phase.LOBBY else battle.objectives
