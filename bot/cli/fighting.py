"""`odds --fights`: a set number of fights, in batches, with a progress bar."""

import secrets
import sys
from collections.abc import Iterator
from functools import partial
from random import Random

from rich.console import Console
from rich.progress import Progress

from bot.odds.pool import processes
from bot.space_empires.odds.outcomes import Tally
from bot.space_empires.odds.simulation import MatchUp, play

BATCH = 250
"""Fights to a seed, so that a run's result does not depend on its number of workers."""


def fight(match: MatchUp, fights: int, seed: int | None, workers: int) -> Tally:
    tally = Tally()
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        bar = progress.add_task("Fighting", total=fights)
        for part in _batches(match, fights, secrets.randbits(32) if seed is None else seed, workers):
            tally += part
            progress.update(bar, completed=tally.fights)
    return tally


def _batches(match: MatchUp, fights: int, seed: int, workers: int) -> Iterator[Tally]:
    sizes = [min(BATCH, fights - done) for done in range(0, fights, BATCH)]
    seeder = Random(seed)
    seeds = [seeder.getrandbits(64) for _ in sizes]
    if workers == 1:
        yield from map(partial(play, match), sizes, seeds)
        return
    pool = processes(workers)
    try:
        yield from pool.map(partial(play, match), sizes, seeds)
    finally:
        pool.shutdown(cancel_futures=True)
