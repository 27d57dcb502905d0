"""What every tap of four battles costs a real bot process, and a command that leaves the map as it was.

With BENCH_BASELINE set to another checkout, it times that one too, turn about, and gives the ratios.
"""

import os
import subprocess
import sys
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

TIMER = Path(__file__).with_name("tap_timer.py").resolve()


def batches(checkout):
    """Each batch is timed only when it is asked for."""
    env, pipe = os.environ | {"PYTHONPATH": str(checkout)}, subprocess.PIPE
    timer = subprocess.Popen(
        [sys.executable, "-P", TIMER], bufsize=0, cwd=checkout, env=env, stdin=pipe, stdout=pipe
    )
    with timer, suppress(BrokenPipeError):
        while timer.stdin.write(b"\n") and (line := timer.stdout.readline()):
            yield [float(figure) for figure in line.split()]
    assert timer.returncode == 0


def report(checkout, timed):
    taps, *seconds = map(sum, zip(*filter(None, timed), strict=True))
    tap, command = (1000 * total / taps for total in seconds)
    print(f"{checkout}: {tap:.1f} ms a tap, {command:.1f} ms a command, over {taps:.0f} of each")
    return tap, command


if __name__ == "__main__":
    baseline = os.environ.get("BENCH_BASELINE")
    checkouts = [Path.cwd(), Path(baseline).resolve()] if baseline else [Path.cwd()]
    turns = list(zip_longest(*map(batches, checkouts)))
    ours, *others = map(report, checkouts, zip(*turns, strict=True))
    for theirs in others:
        print(f"Against the baseline: {ours[0] / theirs[0]:.2f} a tap, {ours[1] / theirs[1]:.2f} a command")
