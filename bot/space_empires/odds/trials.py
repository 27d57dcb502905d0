"""Playing the rest of a battle under several orders, on the same dice."""

from collections import defaultdict
from math import floor, inf, sqrt
from random import Random
from statistics import fmean
from time import monotonic
from typing import NamedTuple

from bot.odds.margin import Z_95
from bot.space_empires.odds.choices import OrderChange, ordered
from bot.space_empires.odds.pausing import simulated, up_to_the_first_die
from bot.space_empires.rules.flow.ending import fought_out
from bot.space_empires.rules.flow.stages import advance
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.view.build import counts_as_loss

_CP_WEIGHT = 0.05
"""What losses count for beside winning. At 1, a side that follows advice gives up too many fair chances."""
_CP_A_HULL = 6
"""A Scout's price, for a fleet that has none, as the Replicators'."""
_LEAST_FIGHTS = 12
"""Fewer give no margin to trust."""


class TrialEstimate(NamedTuple):
    mean: float
    margin: float
    """At 95%."""


class PairedDice:
    """Dice that give a side the same rolls in a round under every order, so that luck cancels out."""

    def __init__(self, battle: Battle, random: Random, draws: defaultdict[int, list[float]]) -> None:
        """`draws` is shared by the fights that are paired, and grows as any of them needs."""
        self._battle, self._random, self._draws = battle, random, draws
        self._used: defaultdict[int, int] = defaultdict(int)

    def roll(self, sides: int) -> int:
        battle = self._battle
        turn = 2 * battle.round
        if battle.cursor < len(battle.order):
            turn += battle.groups[battle.order[battle.cursor].group].side
        draws, used = self._draws[turn], self._used[turn]
        self._used[turn] = used + 1
        if used == len(draws):
            draws.append(self._random.random())
        return floor(draws[used] * sides) + 1


class OrderTrial:
    """The fights played so far with one change of orders, or with none."""

    def __init__(self, battle: Battle, owner: int, choice: OrderChange | None = None) -> None:
        self._side = owner % 2
        self._battle = up_to_the_first_die(simulated(ordered(battle, owner, choice) if choice else battle))
        self._priced = {group.side for group in battle.groups if group.design.unit.cost}
        self._stake = max(1, sum(group.count * self._price(group) for group in battle.groups))
        self._won: list[bool] = []
        self._scores: list[float] = []
        """1 for a win, and a little for the balance of losses over the CP on the field."""

    def _price(self, group: Group) -> int:
        return group.design.unit.cost if group.side in self._priced else _CP_A_HULL * group.design.hull

    def play(self, random: Random, draws: defaultdict[int, list[float]]) -> None:
        battle, side = self._battle.copy(), self._side
        advance(battle, PairedDice(battle, random, draws), [])
        losses = (group for group in battle.groups if group.lost and counts_as_loss(group))
        balance = sum(one.lost * self._price(one) * (-1 if one.side == side else 1) for one in losses)
        self._won.append(won := fought_out(battle)[1] == side)
        self._scores.append(won + _CP_WEIGHT * balance / self._stake)

    @property
    def wins(self) -> float:
        return fmean(self._won)

    def lead_over(self, other: "OrderTrial") -> TrialEstimate:
        """Return how much more these orders are worth than others that were played on the same dice."""
        leads = [ours - theirs for ours, theirs in zip(self._scores, other._scores, strict=True)]
        mean, fights = fmean(leads), len(leads)
        if fights < _LEAST_FIGHTS:
            return TrialEstimate(mean, inf)
        return TrialEstimate(
            mean, Z_95 * sqrt(sum((lead - mean) ** 2 for lead in leads) / (fights - 1) / fights)
        )


class Budget:
    """So many fights in so many seconds, spent a share at a time."""

    def __init__(self, fights: int, seconds: float) -> None:
        self._fights, self._seconds, self._random = fights, seconds, Random(0)
        self._began, self._spent = monotonic(), 0.0

    def spend(self, share: float, trials: list[OrderTrial]) -> None:
        """Play every trial on the same new dice, and at least once however late it is."""
        self._spent += share
        deadline = self._began + self._seconds * self._spent
        for _ in range(max(1, int(self._fights * share / len(trials)))):
            draws: defaultdict[int, list[float]] = defaultdict(list)
            for trial in trials:
                trial.play(self._random, draws)
            if monotonic() > deadline:
                return
