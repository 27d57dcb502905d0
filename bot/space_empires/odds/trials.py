"""Playing the rest of a battle many times under one plan, and what came of it."""

from collections import defaultdict
from math import floor, sqrt
from random import Random
from time import monotonic

from msgspec import Struct

from bot.odds.margin import Z_95, margin_of
from bot.space_empires.odds.choices import Plan, ordered
from bot.space_empires.odds.pausing import simulated, up_to_the_first_die
from bot.space_empires.rules.flow.ending import fought_out
from bot.space_empires.rules.flow.stages import advance
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.view.build import counts_as_loss

_CP_WEIGHT = 0.05
"""What losses count for beside winning. At 1, a side that follows advice gives up too many fair chances."""
_CP_A_HULL = 6
"""A Scout's price. Only for ranking plans where a fleet has no price, as the Replicators have none."""


class Estimate(Struct, frozen=True):
    mean: float
    margin: float
    """At 95%."""


class Outlook(Struct, frozen=True):
    """What a side can expect of one plan. The CP are those still to be lost."""

    plan: Plan
    fights: int
    wins: Estimate
    own_cp: Estimate
    enemy_cp: Estimate
    in_hulls: tuple[bool, bool] = (False, False)
    """Whether the side's losses, and its enemy's, are hulls and not CP, because that fleet has no price."""


def _estimate(values: list[float]) -> Estimate:
    mean = sum(values) / len(values)
    variance = sum((value - mean) ** 2 for value in values) / max(1, len(values) - 1)
    return Estimate(mean, Z_95 * sqrt(variance / len(values)))


def _price(group: Group, in_hulls: list[bool]) -> int:
    return group.design.hull if in_hulls[group.side] else group.design.unit.cost


def _lost(battle: Battle, in_hulls: list[bool]) -> list[int]:
    lost = [0, 0]
    for group in battle.groups:
        if group.lost and counts_as_loss(group):
            lost[group.side] += group.lost * _price(group, in_hulls)
    return lost


class PairedDice:
    """Dice that give a side the same rolls in a round under every plan, so that luck cancels out."""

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


class Trial:
    """The fights played so far under one plan."""

    def __init__(self, battle: Battle, owner: int, plan: Plan) -> None:
        self.plan, self._side = plan, owner % 2
        self._battle = up_to_the_first_die(simulated(ordered(battle, owner, plan)))
        priced = {group.side for group in battle.groups if group.design.unit.cost}
        self._in_hulls = [side not in priced for side in (0, 1)]
        self._rates = [_CP_A_HULL if in_hulls else 1 for in_hulls in self._in_hulls]
        self._before = _lost(battle, self._in_hulls)
        self._stake = max(
            1, sum(one.count * _price(one, self._in_hulls) * self._rates[one.side] for one in battle.groups)
        )
        self.fights: list[tuple[bool, int, int]] = []
        """Whether each was won, and the CP that the side and its enemy lost."""

    def play(self, random: Random, draws: defaultdict[int, list[float]]) -> None:
        battle, side = self._battle.copy(), self._side
        advance(battle, PairedDice(battle, random, draws), None)
        lost, before = _lost(battle, self._in_hulls), self._before
        won = fought_out(battle)[1] == side
        self.fights.append((won, lost[side] - before[side], lost[1 - side] - before[1 - side]))

    def _scores(self, weight: float = _CP_WEIGHT) -> list[float]:
        ours, theirs = self._rates[self._side], self._rates[1 - self._side]
        return [won + weight * (enemy * theirs - own * ours) / self._stake for won, own, enemy in self.fights]

    def worth(self, weight: float = _CP_WEIGHT) -> float:
        """Return the chance to win, plus `weight` times the balance of losses over the CP on the field."""
        return sum(self._scores(weight)) / max(1, len(self.fights))

    def lead_over(self, other: "Trial") -> Estimate:
        """Return how much more this plan is worth than another that was played on the same dice."""
        return _estimate([a - b for a, b in zip(self._scores(), other._scores(), strict=True)])

    def outlook(self) -> Outlook:
        won, own, enemy = (list(column) for column in zip(*self.fights, strict=True))
        wins = Estimate(sum(won) / len(won), margin_of(sum(won), len(won)))
        in_hulls = self._in_hulls[self._side], self._in_hulls[1 - self._side]
        return Outlook(self.plan, len(won), wins, _estimate(own), _estimate(enemy), in_hulls)


class Budget:
    """So many fights in so many seconds, spent a share at a time."""

    def __init__(self, fights: int, seconds: float, seed: int) -> None:
        self._fights, self._seconds, self._random = fights, seconds, Random(seed)
        self._began, self._spent = monotonic(), 0.0

    def spend(self, share: float, trials: list[Trial], least: int = 0) -> None:
        """Play every trial on the same new dice, and at `least` so many times however late it is."""
        self._spent += share
        deadline = self._began + self._seconds * self._spent
        for done in range(max(least, 1, int(self._fights * share / max(1, len(trials))))):
            if done >= least and monotonic() > deadline:
                return
            draws: defaultdict[int, list[float]] = defaultdict(list)
            for trial in trials:
                trial.play(self._random, draws)
