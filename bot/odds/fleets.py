"""Space Empires odds: the battle engine itself, played many times on standing orders."""

from collections import Counter
from math import sqrt

from msgspec import Struct, field

Z_95 = 1.96


class SideTally(Struct, frozen=True):
    """One side's totals over all the fights."""

    wins: int = 0
    """Of the space battle."""
    ships_lost: int = 0
    cp_lost: int = 0
    """Troops included."""
    survivors: dict[int, int] = {}
    """How many fights ended with each number of ships left, counting those that retreated and prizes."""

    def __add__(self, other: "SideTally") -> "SideTally":
        return SideTally(
            self.wins + other.wins,
            self.ships_lost + other.ships_lost,
            self.cp_lost + other.cp_lost,
            dict(sorted((Counter(self.survivors) + Counter(other.survivors)).items())),
        )


class Prospects(Struct, frozen=True):
    """What one side can expect of one fight."""

    wins: float
    ships_lost: float
    cp_lost: float
    survivors: tuple[float, ...]
    """The chance of ending with 0, 1, 2... ships."""


class Tally(Struct, frozen=True):
    """Counts, which add up across workers from `Tally()`. The properties are fractions of `fights`."""

    fights: int = 0
    attacker_totals: SideTally = field(default_factory=SideTally)
    defender_totals: SideTally = field(default_factory=SideTally)
    captures: int = 0
    destructions: int = 0
    has_colony: bool = False

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.fights + other.fights,
            self.attacker_totals + other.attacker_totals,
            self.defender_totals + other.defender_totals,
            self.captures + other.captures,
            self.destructions + other.destructions,
            self.has_colony or other.has_colony,
        )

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
        return self._share(self.fights - self.attacker_totals.wins - self.defender_totals.wins)

    @property
    def colony_captured(self) -> float:
        return self._share(self.captures)

    @property
    def colony_destroyed(self) -> float:
        return self._share(self.destructions)

    @property
    def margin(self) -> float:
        """The widest 95% margin among the chances, by Agresti and Coull's interval, which is never 0."""
        trials = self.fights + Z_95**2
        counts = (self.attacker_totals.wins, self.defender_totals.wins, self.captures, self.destructions)
        chances = ((count + Z_95**2 / 2) / trials for count in counts)
        return max(Z_95 * sqrt(chance * (1 - chance) / trials) for chance in chances)

    def _share(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0

    def _prospects(self, totals: SideTally) -> Prospects:
        most = max(totals.survivors, default=0)
        return Prospects(
            self._share(totals.wins),
            self._share(totals.ships_lost),
            self._share(totals.cp_lost),
            tuple(self._share(totals.survivors.get(ships, 0)) for ships in range(most + 1)),
        )
