"""Objectives entering the battle, and finding the tokens that they are about."""

from bot.burn_bryte.rules.enums import Side, Status
from bot.burn_bryte.rules.model.content import Force, Objective
from bot.burn_bryte.rules.model.lookup import place_named
from bot.burn_bryte.rules.model.pieces import Goal, Token
from bot.burn_bryte.rules.model.state import Battle
from bot.burn_bryte.rules.objectives.table import OBJECTIVES, rule_for, steps_needed
from bot.rules.core.names import fold


def _is_about(objective: Objective, side: Side, *names: str) -> bool:
    wanted = objective.target and OBJECTIVES[objective.kind].side is side
    return bool(wanted) and fold(objective.target) in map(fold, names)


def awaits(objective: Objective, force: Force) -> bool:
    """Whether the objective is about this force."""
    return _is_about(objective, force.side, force.name, force.called)


def _names(goal: Goal, token: Token) -> bool:
    return goal.status is Status.OPEN and _is_about(goal.objective, token.side, token.name, token.block.name)


def _bind(goal: Goal, token: Token) -> None:
    goal.marks.append(token.mark)
    token.captive |= rule_for(goal).captive and goal.progress < goal.needed


def notice(battle: Battle, token: Token) -> None:
    """Tie a new token to the objectives that name it."""
    for goal in battle.goals:
        if _names(goal, token):
            _bind(goal, token)


def add(battle: Battle, objective: Objective, only: Token | None = None) -> Goal:
    """Put an objective in play. It is about `only`, or else about every token that it names."""
    goal = Goal(
        number=1 + max((each.number for each in battle.goals), default=0),
        objective=objective,
        needed=steps_needed(objective),
        place=place_named(battle, objective.place) if objective.place else None,
        secret=objective.secret,
    )
    battle.goals.append(goal)
    for token in (*battle.tokens, *battle.hidden):
        if token is only or (only is None and _names(goal, token)):
            _bind(goal, token)
    return goal


def fitting(battle: Battle) -> list[Goal]:
    """The objectives for a crew of the present size."""
    size = max(1, len(battle.crew))
    return [each for each in battle.goals if each.objective.least_crew <= size <= each.objective.most_crew]
