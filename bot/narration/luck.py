"""How someone's dice fell, against how they were expected to."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from bot.narration.english import count

_VERDICTS = ((2.0, "very lucky"), (1.0, "lucky"), (-1.0, "about par"), (-2.0, "unlucky"))
"""By the fewest standard deviations above expectation that earn each."""


class Trial(NamedTuple):
    chance: float
    passed: bool


def luck(trials: Iterable[Trial], success: str) -> str:
    """As in "7 hits in 10 rolls, 4.5 expected: lucky"."""
    rolls = list(trials)
    if not rolls:
        return "no rolls"
    passed = sum(roll.passed for roll in rolls)
    expected = sum(roll.chance for roll in rolls)
    spread = sqrt(sum(roll.chance * (1 - roll.chance) for roll in rolls))
    # Within half a success, no other result was nearer to the expected one.
    deviations = (passed - expected) / spread if spread and abs(passed - expected) > 0.5 else 0.0
    verdict = next((word for least, word in _VERDICTS if deviations >= least), "very unlucky")
    tally = f"{count(passed, success)} in {count(len(rolls), 'roll')}"
    return f"{tally}, {expected:,.1f} expected: {verdict}"
