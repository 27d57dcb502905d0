"""What every tap of four battles costs a real bot process, and a command that leaves the map as it was.

With BENCH_BASELINE set to another checkout, it times that one too, and gives the ratios.
"""

import os
import subprocess
import sys
from pathlib import Path

TIMER = Path(__file__).with_name("tap_timer.py").resolve()


def timed(checkout):
    env = os.environ | {"PYTHONPATH": str(checkout)}
    taps, tap, command = subprocess.check_output([sys.executable, "-P", TIMER], cwd=checkout, env=env).split()
    tap, command = 1000 * float(tap), 1000 * float(command)
    print(f"{checkout}: {tap:.1f} ms a tap, {command:.1f} ms a command, over {int(taps)} of each")
    return tap, command


if __name__ == "__main__":
    ours = timed(Path.cwd())
    if baseline := os.environ.get("BENCH_BASELINE"):
        theirs = timed(Path(baseline).resolve())
        print(f"Against the baseline: {ours[0] / theirs[0]:.2f} a tap, {ours[1] / theirs[1]:.2f} a command")
