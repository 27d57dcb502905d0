"""How far a chance that was found by simulation can be from the true one."""

from math import sqrt

Z_95 = 1.96


def interval_of(wins: float, plays: float) -> tuple[float, float]:
    """Wilson's 95% interval for `wins / plays`. There must be a play."""
    seen, spread = wins / plays, Z_95**2 / plays
    centre = (seen + spread / 2) / (1 + spread)
    half = sqrt(spread * (seen * (1 - seen) + spread / 4)) / (1 + spread)
    return centre - half, centre + half


def margin_of(wins: float, plays: float) -> float:
    """The 95% margin of `wins / plays`: the further end of Wilson's interval, which is never 0."""
    if not plays:
        return 1.0
    return max(abs(end - wins / plays) for end in interval_of(wins, plays))
