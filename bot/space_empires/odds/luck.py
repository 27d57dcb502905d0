"""How lucky a fight's dice were for the attacker, in terms that average 0 however poor the model behind them.

Each volley's hits over its expected hits are weighed by what a hit then meant for the result. That weight is
fixed before the volley is rolled, which is all that the zero average needs. It comes from Lanchester's square
law: a hit point is worth the fire that its side has for as long as it lasts.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil, exp, sqrt
from statistics import NormalDist, fmean

from bot.space_empires.rules.combat.fire.attacks import attack_on
from bot.space_empires.rules.combat.fire.to_hit import chance, needed
from bot.space_empires.rules.enums import Phase
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, SIDES, Battle

TERMS = 6
"""Three for the fight in space, and three for that on the ground."""
_MOST_COMPARED = 8
"""Enemy Groups that each Group's fire and toughness are averaged over."""
_MISSES = 0.6
"""The usual share of shots, which sets how much the time that a hit point lasts varies."""
_LEAST = 0.01
_RARE = 0.01
"""If one side wins space less often than this, watching that fight costs more than it gains."""


def _damage(battle: Battle, firer: Group, target: Group) -> float:
    """Return what one unit can expect to do in a round."""
    each = min(target.hit_points, attack_on(battle, firer, target).damage or target.hit_points)
    return max(_LEAST, firer.shots * chance(needed(battle, firer, target)) * each)


class _Line:
    """A side's worth by the hit points that it has left, if it loses them in the order that it is shot at."""

    def __init__(self, battle: Battle, side: int) -> None:
        own = [
            battle.groups[index] for index in reversed(battle.sides[side].line) if battle.groups[index].count
        ]
        enemy = battle.line(1 - side)
        enemy = enemy[:: ceil(len(enemy) / _MOST_COMPARED)]
        numbers = [group.count for group in enemy]
        taken = [fmean([_damage(battle, other, group) for other in enemy], numbers) for group in own]
        usual = fmean(taken, [group.count * group.hit_points for group in own])
        fire, self.next_hit = 0.0, [_LEAST]
        for group, rate in zip(own, taken, strict=True):
            dealt = fmean([_damage(battle, group, other) for other in enemy], numbers)
            for _ in range(group.count):
                fire += dealt
                self.next_hit += (fire * usual / rate for _ in range(group.hit_points))
        self.worth = list(accumulate(self.next_hit))
        self.variance = list(accumulate(_MISSES * worth * worth for worth in self.next_hit))


class Luck:
    """Watches fights one after another. `terms` is the luck of the latest."""

    def __init__(self) -> None:
        self.terms = [0.0] * TERMS
        self._models: dict[bool, Sequence[_Line]] = {}
        self._tilt, self._one_sided = 1.0, False
        self._lines: Sequence[_Line] = ()
        self._left, self._lead, self._first = [0, 0], 0.0, 0

    def fight_begins(self, battle: Battle) -> None:
        self.terms, self._lines = [0.0] * TERMS, ()
        if battle.round:
            self.round_opens(battle)

    def expect(self, wins: float) -> None:
        """Tilt the model of later fights in space, so that it gives the attacker this chance."""
        self._one_sided = not _RARE < wins < 1 - _RARE
        if lines := self._models.get(False):
            attacker, defender = (line.worth[-1] for line in lines)
            lead = NormalDist().inv_cdf(min(1 - _RARE, max(_RARE, wins))) * sqrt(
                sum(one.variance[-1] for one in lines)
            )
            self._tilt = (lead + sqrt(lead * lead + 4 * attacker * defender)) / (2 * attacker)

    def round_opens(self, battle: Battle) -> None:
        on_ground, groups = battle.phase is Phase.GROUND, battle.groups
        if self._one_sided and not on_ground:
            return
        if on_ground not in self._models and all(map(battle.line, SIDES)):
            self._models[on_ground] = [_Line(battle, side) for side in SIDES]
        self._lines, self._first = self._models.get(on_ground, ()), TERMS // 2 if on_ground else 0
        if not self._lines:
            return
        for side, line in enumerate(self._lines):
            left = 0
            for index in battle.sides[side].line:
                if (group := groups[index]).count:
                    left += group.count * group.hit_points - group.damage
            self._left[side] = max(0, min(left, len(line.worth) - 1))
        attacker, defender = self._lines
        tilt = 1.0 if on_ground else self._tilt
        self._lead = (
            attacker.worth[self._left[ATTACKING]] * tilt - defender.worth[self._left[DEFENDING]] / tilt
        )

    def volley_rolled(self, side: int, damage: int, needs: int, dice: int, low: int) -> None:
        if not (lines := self._lines):
            return
        left, terms, first = self._left, self.terms, self._first
        gain = (low - dice * chance(needs)) * damage * lines[side].next_hit[left[side]]
        if side == ATTACKING:
            gain = -gain
        spread = sqrt(lines[ATTACKING].variance[left[ATTACKING]] + lines[DEFENDING].variance[left[DEFENDING]])
        score = self._lead / spread
        swing = gain / spread * exp(-score * score / 2)
        # The slope of a normal curve, and two terms with which a regression can shift and widen that curve.
        terms[first] += swing
        terms[first + 1] += swing * score
        terms[first + 2] += swing * score * score
        self._lead += gain
        if low:
            left[side] = max(1, left[side] - low * damage)
