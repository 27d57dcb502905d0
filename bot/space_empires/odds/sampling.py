"""Odds from fights that are played out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from time import monotonic

from msgspec import Struct
from msgspec.structs import replace

from bot.odds.margin import margin_of
from bot.odds.regression import Regression
from bot.rules.core.dice import FastDice
from bot.space_empires.odds.luck import Luck
from bot.space_empires.odds.outcomes import Chances, FightResult, ending_of
from bot.space_empires.odds.pausing import simulated, up_to_the_first_die
from bot.space_empires.rules.flow.forces import Drawn, is_undrawn, place_counters, roll_counters
from bot.space_empires.rules.flow.stages import advance
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, Battle, Stage

_FIRST_FIGHTS = 50
"""These tilt the model of luck for the rest."""
_LEAST_FIGHTS = 400
"""Losses and survivors gain less from the regression than wins do, and need about so many."""
_LEAST_OF_EACH = 20
"""With fewer fights on either side of a chance, what the regression gains for it cannot be told."""
_MOST_OPENINGS = 2000
_MOST_HELD = 30_000
"""Fights in one regression. A fine margin can need millions, which must not all be in memory."""
_EVENTS: tuple[Callable[[FightResult], bool], ...] = (
    lambda ending: ending.winner == ATTACKING,
    lambda ending: ending.winner == DEFENDING,
    lambda ending: ending.captured,
    lambda ending: ending.destroyed,
)
"""What the margin covers. The last two need a colony."""


def fights(start: Battle, seed: int, seconds: float, luck: Luck | None = None) -> Iterator[FightResult]:
    """Yield the ending of one fight after another, and of at least one, until `seconds` have passed."""
    dice, deadline, prepared = FastDice(seed), monotonic() + seconds, simulated(start)
    prepared.watch = luck
    _ = prepared.figures  # Every copy then starts with them.
    openings: dict[Drawn, Battle] | None = (
        {} if prepared.stage is Stage.MUSTER and is_undrawn(prepared) else None
    )
    while True:
        battle = (prepared if openings is None else _drawn(prepared, openings, dice)).copy()
        if luck:
            luck.fight_begins(battle)
        advance(battle, dice, [])
        yield ending_of(battle)
        if monotonic() > deadline:
            return


def _drawn(battle: Battle, openings: dict[Drawn, Battle], dice: FastDice) -> Battle:
    """Return the battle with its aliens drawn. A draw that comes up again is not set up again."""
    drawn = roll_counters(battle, dice, [])
    if (opening := openings.get(drawn)) is None:
        place_counters(opening := battle.copy(), drawn)
        opening = up_to_the_first_die(opening)
        if len(openings) < _MOST_OPENINGS:
            openings[drawn] = opening
    return opening


def sample(start: Battle, margin: float, seed: int, seconds: float) -> Chances:
    """Play until the chances are within `margin` or time is up, and weigh the fights so that luck cancels."""
    luck, wanted, earlier, has_colony = Luck(), _FIRST_FIGHTS, _Weighed(), start.colony is not None
    endings: list[FightResult] = []
    terms: list[list[float]] = []
    for played, ending in enumerate(fights(start, seed, seconds, luck), 1):
        if len(endings) == _MOST_HELD:
            earlier, endings, terms = earlier.plus(endings, terms), [], []
        endings.append(ending)
        terms.append(luck.terms)
        if played == wanted:
            found = earlier.plus(endings, terms).chances(has_colony)
            if found.margin <= margin and played >= _LEAST_FIGHTS:
                return found
            luck.expect(found.attacker_wins + found.undecided / 2)
            needed = round(played * max(1.1, min(2, found.margin / margin) ** 2))
            wanted = _LEAST_FIGHTS if played < _LEAST_FIGHTS else needed
    return earlier.plus(endings, terms).chances(has_colony)


class _Weighed(Struct, frozen=True):
    """Batches of fights, each weighed by a regression of its own."""

    played: int = 0
    weights: dict[FightResult, float] = {}
    """They add up to `played`."""
    variances: tuple[float, ...] = (0.0,) * len(_EVENTS)
    """Of the weight of each of `_EVENTS`, where that of one plain fight is 1."""

    def plus(self, endings: Sequence[FightResult], luck: Sequence[Sequence[float]]) -> "_Weighed":
        fit, more, weights = Regression(luck), len(endings), defaultdict(float, self.weights)
        for ending, share in zip(endings, fit.weights(), strict=True):
            weights[ending] += share * more
        variances = []
        for event, variance in zip(_EVENTS, self.variances, strict=True):
            happened = list(map(event, endings))
            often = _LEAST_OF_EACH <= sum(happened) <= more - _LEAST_OF_EACH
            variances.append(variance + (more * more / fit.plays_worth(happened) if often else more))
        return _Weighed(self.played + more, weights, tuple(variances))

    def chances(self, has_colony: bool) -> Chances:
        shares = {ending: weight / self.played for ending, weight in self.weights.items()}
        margins = []
        for event, variance in zip(_EVENTS[: 4 if has_colony else 2], self.variances, strict=False):
            chance, worth = sum(map(shares.__getitem__, filter(event, shares))), self.played**2 / variance
            margins.append(margin_of(min(1.0, chance) * worth, worth))
        return replace(Chances.of(shares, self.played, has_colony), error=max(margins))
