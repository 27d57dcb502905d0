"""Odds from fights that are played out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from time import monotonic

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
    luck, wanted = Luck(), _FIRST_FIGHTS
    endings: list[FightResult] = []
    terms: list[list[float]] = []
    for ending in fights(start, seed, seconds, luck):
        endings.append(ending)
        terms.append(luck.terms)
        if (played := len(endings)) == wanted:
            found = _weighed(endings, terms, start.colony is not None)
            if found.margin <= margin and played >= _LEAST_FIGHTS:
                return found
            luck.expect(found.attacker_wins + found.undecided / 2)
            needed = round(played * min(4, max(1.1, (found.margin / margin) ** 2)))
            wanted = _LEAST_FIGHTS if played < _LEAST_FIGHTS else needed
    return _weighed(endings, terms, start.colony is not None)


def _weighed(endings: Sequence[FightResult], luck: Sequence[Sequence[float]], has_colony: bool) -> Chances:
    fit, played = Regression(luck), len(endings)
    weights = fit.weights()
    shares: defaultdict[FightResult, float] = defaultdict(float)
    for ending, weight in zip(endings, weights, strict=True):
        shares[ending] += weight
    events = [[one.winner == side for one in endings] for side in (ATTACKING, DEFENDING)]
    if has_colony:
        events += [one.captured for one in endings], [one.destroyed for one in endings]

    def margin(happened: list[bool]) -> float:
        often = _LEAST_OF_EACH <= sum(happened) <= played - _LEAST_OF_EACH
        worth = fit.plays_worth(happened) if often else played
        return margin_of(min(1.0, sum(compress(weights, happened))) * worth, worth)

    return replace(Chances.of(shares, played, has_colony), error=max(map(margin, events)))
