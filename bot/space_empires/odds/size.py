"""A guess at how many states an exact solution has, so that a large fight is not even begun."""

from collections.abc import Iterable
from math import inf, prod

from bot.rules.core.dice import FastDice
from bot.space_empires.rules.combat.experience import learner
from bot.space_empires.rules.combat.groups import troops
from bot.space_empires.rules.flow.alike_rounds import first_alike_round
from bot.space_empires.rules.flow.forces import is_undrawn
from bot.space_empires.rules.flow.stages import advance
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, SIDES, Battle, Stage

_A_LEARNER = 1.7
"""What each Group that could be promoted multiplies the states by. Like the next three, it is fitted."""
_AN_UNLIKE_ROUND = 1.3
_AN_ACTING_CARD = 1.5
_A_BOARDER = 2.5


def _hit_points(groups: Iterable[Group]) -> int:
    return sum(group.count * group.hit_points - group.damage for group in groups)


def _shots(groups: Iterable[Group]) -> int:
    return sum(group.count * group.shots for group in groups)


def _opened(battle: Battle) -> Battle:
    """Return a simulated battle as it could stand when fire opens."""
    trial = battle.copy()
    if not trial.round:
        advance(trial, FastDice(0), [], until=(Stage.FIRE, Stage.DECIDED, Stage.OVER))
    return trial


def likely_states(battle: Battle) -> float:
    """Return about how many states there are: each side's damage, by the shots of a round, by all else."""
    if battle.stage is Stage.MUSTER and is_undrawn(battle):
        return inf
    battle = _opened(battle)
    lines = [battle.line(side) for side in SIDES]
    if all(lines):
        learners = [sum(learner(battle, group) is not None for group in line) for line in lines]
        each = [
            (1 + _hit_points(line)) * _A_LEARNER ** min(50, n)
            for line, n in zip(lines, learners, strict=True)
        ]
        states, winners = prod(each) * sum(map(_shots, lines)) / 2, each[ATTACKING]
    else:
        states, winners = 1.0, 1.0
    if colony := battle.colony:
        states += winners * _shots(lines[ATTACKING]) * (1 + colony.cp) / 2
        if invaders := troops(battle, ATTACKING, Position.ABOARD):
            garrison = troops(battle, DEFENDING, Position.SURFACE)
            damage = (1 + _hit_points(invaders)) * (1 + _hit_points(garrison) + colony.cp)
            states += winners * damage * (_shots(invaders) + _shots(garrison) + colony.cp)
    acting = sum(bool(held.card.plays or held.card.specials) and not held.spent for held in battle.cards.held)
    unlike = max(0, first_alike_round(battle) - max(2, battle.round))
    if battle.cards.rerolls_volleys:  # A Group's dice are then tried in every order.
        states *= 2.0 ** min(50, max((group.count * group.shots for group in battle.groups), default=0))
    states *= _A_BOARDER ** min(50, sum(group.count for group in battle.groups if group.design.boards))
    return float(states * _AN_UNLIKE_ROUND ** min(8, unlike) * _AN_ACTING_CARD ** min(4, acting))
