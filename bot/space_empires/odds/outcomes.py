"""How fights end, and the figures that odds show."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple, Self

from msgspec import Struct, field

from bot.odds.margin import margin_of
from bot.space_empires.rules.enums import Fate, UnitKind
from bot.space_empires.rules.model.state import SIDES, Battle
from bot.space_empires.rules.view.build import counts_as_loss

_SHIPS = frozenset((UnitKind.SHIP, UnitKind.FIGHTER, UnitKind.FIXED, UnitKind.NON_COMBAT))
_DIGITS = 12
"""Sums of chances are rounded to these, so that a certainty is 1 and not just short of it."""


class FightResult(NamedTuple):
    """All that odds show of one fight. Each pair is the attacker's and the defender's."""

    winner: int | None
    captured: bool
    destroyed: bool
    ships_left: tuple[int, ...]
    ships_lost: tuple[int, ...]
    cp_lost: tuple[int, ...]


def ending_of(battle: Battle) -> FightResult:
    left, ships_lost, cp_lost = [0, 0], [0, 0], [0, 0]
    for number in battle.owners:
        owner = battle.owner(number)
        if owner.fleet or owner.fled:  # These never became Groups.
            squadrons = (*(owner.fleet.squadrons if owner.fleet else ()), *owner.fled)
            left[number % 2] += sum(one.count for one in squadrons if one.design.unit.kind in _SHIPS)
    for group in battle.groups:
        unit, side = group.design.unit, group.side
        if ship := unit.kind in _SHIPS:
            left[side] += group.count + group.retreated
        if group.lost and counts_as_loss(group):
            ships_lost[side] += group.lost if ship else 0
            cp_lost[side] += group.lost * unit.cost
    captured = battle.fate is Fate.CAPTURED
    destroyed = battle.colony is not None and battle.fate in (Fate.DESTROYED, Fate.SHATTERED)
    return FightResult(
        battle.space_winner, captured, destroyed, tuple(left), tuple(ships_lost), tuple(cp_lost)
    )


class SideTally(Struct, frozen=True):
    """One side's totals over all the endings."""

    wins: float = 0
    """Of the space battle."""
    ships_lost: float = 0
    cp_lost: float = 0
    """Troops included."""
    survivors: dict[int, float] = {}
    """By the number of ships left, counting those that retreated and prizes."""

    def __add__(self, other: "SideTally") -> "SideTally":
        survivors = Counter(self.survivors) + Counter(other.survivors)
        return SideTally(
            self.wins + other.wins,
            self.ships_lost + other.ships_lost,
            self.cp_lost + other.cp_lost,
            dict(sorted(survivors.items())),
        )


def _side_tally(endings: Mapping[FightResult, float], side: int) -> SideTally:
    wins = ships_lost = cp_lost = 0.0
    survivors: defaultdict[int, float] = defaultdict(float)
    for ending, weight in endings.items():
        if ending.winner == side:
            wins += weight
        ships_lost += weight * ending.ships_lost[side]
        cp_lost += weight * ending.cp_lost[side]
        survivors[ending.ships_left[side]] += weight
    return SideTally(wins, ships_lost, cp_lost, dict(survivors))


class Prospects(Struct, frozen=True):
    """What one side can expect of one fight."""

    wins: float
    ships_lost: float
    cp_lost: float
    survivors: tuple[float, ...]
    """The chance of ending with 0, 1, 2... ships."""


class Outcomes(Struct, frozen=True):
    """Totals over weighted endings. The properties are fractions of their whole weight."""

    fights: int = 0
    """How many were played."""
    attacker_totals: SideTally = field(default_factory=SideTally)
    defender_totals: SideTally = field(default_factory=SideTally)
    captures: float = 0
    destructions: float = 0
    has_colony: bool = False

    @classmethod
    def of(cls, endings: Mapping[FightResult, float], fights: int, has_colony: bool) -> Self:
        attacker, defender = (_side_tally(endings, side) for side in SIDES)
        captures = sum(weight for ending, weight in endings.items() if ending.captured)
        destructions = sum(weight for ending, weight in endings.items() if ending.destroyed)
        return cls(fights, attacker, defender, captures, destructions, has_colony)

    @property
    def exact(self) -> bool:
        return False

    @property
    def margin(self) -> float:
        """The widest 95% margin among the chances."""
        chances = (self.attacker_wins, self.defender_wins, self.colony_captured, self.colony_destroyed)
        return max(margin_of(chance * self.fights, self.fights) for chance in chances)

    @property
    def attacker(self) -> Prospects:
        return self._prospects(self.attacker_totals)

    @property
    def defender(self) -> Prospects:
        return self._prospects(self.defender_totals)

    @property
    def attacker_wins(self) -> float:
        return self._share(self.attacker_totals.wins)

    @property
    def defender_wins(self) -> float:
        return self._share(self.defender_totals.wins)

    @property
    def undecided(self) -> float:
        return self._share(self._whole - self.attacker_totals.wins - self.defender_totals.wins)

    @property
    def colony_captured(self) -> float:
        return self._share(self.captures)

    @property
    def colony_destroyed(self) -> float:
        return self._share(self.destructions)

    @property
    def _whole(self) -> int:
        return self.fights

    def _share(self, total: float) -> float:
        return max(0.0, round(total / self._whole, _DIGITS)) if self._whole else 0.0

    def _prospects(self, totals: SideTally) -> Prospects:
        most = max(totals.survivors, default=0)
        return Prospects(
            self._share(totals.wins),
            self._share(totals.ships_lost),
            self._share(totals.cp_lost),
            tuple(self._share(totals.survivors.get(ships, 0)) for ships in range(most + 1)),
        )


class Tally(Outcomes, frozen=True):
    """Fights that each weigh 1, so that tallies add up across workers from `Tally()`."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.fights + other.fights,
            self.attacker_totals + other.attacker_totals,
            self.defender_totals + other.defender_totals,
            self.captures + other.captures,
            self.destructions + other.destructions,
            self.has_colony or other.has_colony,
        )


class Chances(Outcomes, frozen=True):
    """Endings that weigh 1 in all. If they are `exact`, no fights were played and the margin is 0."""

    error: float = 0.0

    @property
    def exact(self) -> bool:
        return not self.fights

    @property
    def margin(self) -> float:
        return self.error

    @property
    def _whole(self) -> int:
        return 1
