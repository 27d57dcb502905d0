"""Taking known luck out of a sample: the method of control variates."""

from collections.abc import Sequence
from math import sqrt
from operator import mul

_RIDGE = 1.0
"""Keeps a term that is nearly always 0 from explaining the few plays in which it is not."""


def _dot(first: Sequence[float], second: Sequence[float]) -> float:
    return float(sum(map(mul, first, second)))


class Regression:
    """A least-squares fit on each play's luck: a few terms of about size 1, whose true averages are 0."""

    def __init__(self, luck: Sequence[Sequence[float]]) -> None:
        self._plays = plays = len(luck)
        self._axes: list[tuple[list[float], float]] = []
        """The terms, centred and made orthonormal, each with the average that it had."""
        for term in filter(any, zip(*luck, strict=True)):
            mean = sum(term) / plays
            axis = [value - mean for value in term]
            for earlier, its_mean in self._axes:
                shared = _dot(axis, earlier)
                axis = [value - shared * other for value, other in zip(axis, earlier, strict=True)]
                mean -= shared * its_mean
            length = sqrt(_dot(axis, axis) + _RIDGE)
            self._axes.append(([value / length for value in axis], mean / length))

    def weights(self) -> list[float]:
        """Return a weight for each play, such that they add up to 1 and the luck averages 0."""
        weights = [1 / self._plays] * self._plays
        for axis, mean in self._axes:
            weights = [weight - mean * value for weight, value in zip(weights, axis, strict=True)]
        weights = [max(0.0, weight) for weight in weights]
        whole = sum(weights)
        return [weight / whole for weight in weights]

    def plays_worth(self, results: Sequence[float]) -> float:
        """Return how many plain plays would give these results' average as closely as the weights do."""
        mean = sum(results) / self._plays
        left = [result - mean for result in results]
        before = _dot(left, left)
        for axis, _ in self._axes:
            explained = _dot(left, axis)
            left = [value - explained * other for value, other in zip(left, axis, strict=True)]
        # Each play is judged as if it had been left out of the fit, which it would otherwise flatter.
        pulls = (_dot(row, row) for row in zip(*(axis for axis, _ in self._axes), strict=True))
        after = sum((value / (1 - pull)) ** 2 for value, pull in zip(left, pulls, strict=False))
        return self._plays * before / after if after else self._plays
