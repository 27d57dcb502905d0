"""How fast Burn Bryte battles are simulated, and what listing the prompts costs at the size limits.

With BENCH_BASELINE set to another checkout, it also times that one and this one turn about.
"""

import asyncio
import os
import tomllib
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median
from time import process_time, time

from bot.burn_bryte.game import GAME
from bot.burn_bryte.odds.simulation import combined, opening_view
from bot.burn_bryte.rules.enums import MOST_CHARACTERS, MOST_TOKENS, Side
from bot.burn_bryte.rules.model.content import Deployment, Scenario
from bot.burn_bryte.rules.ruleset import RULES
from bot.odds.pool import Workers
from bot.rules.core.dice import FastDice
from bot.rules.core.playout import moves
from tests.benchmarks.fights import report, timed, timer

LIBRARY = GAME.bundled
RELEASED = LIBRARY.scenarios[:3]
PLAYS, PAIRS = 40, 15


def simulation(baseline):
    """The median of many short pairs of runs, so that a busy machine slows both alike.

    Both play the baseline's scenarios, which may differ from today's.
    """
    here, script = Path(__file__).resolve().parents[2], "encounter_timer.py"
    listed = ((baseline or here) / "assets/burn_bryte/scenarios.toml").read_text(encoding="utf-8")
    with timer(here, script) as ours, timer(baseline or here, script) as theirs:
        for scenario in tomllib.loads(listed)["scenarios"][:3]:
            requests = [(scenario, PLAYS, seed) for seed in range(PAIRS)]
            pairs = [(timed(ours, *each), baseline and timed(theirs, *each)) for each in requests]
            print(f"{scenario['name']}: {PLAYS / median(own for own, _ in pairs):.0f} battles a second")
            if baseline:
                ratio = median(other / own for own, other in pairs)
                report("  Against the baseline's rate", f"{ratio:.2f} ×", "5 ×", ratio >= 5)


async def odds_command():
    workers = Workers(time)
    for user, scenario in enumerate((RELEASED[0], *RELEASED)):
        found = combined(await workers.run(user, *GAME.forecast.jobs(opening_view(LIBRARY, scenario))))
        # The first request only starts the workers.
        if user:
            figure = f"{found.plays:,} ±{100 * found.margin:.1f}"
            report(f"Plays in /odds' three seconds, {scenario.name}", figure, "1,070", found.plays >= 1070)
    workers.close()


def at_the_limits():
    """Twelve characters, and sixty tokens: in every zone, aboard, in MI space and on the crew's side."""
    others = (
        Deployment(name="Cutthroat", place="Airlock", count=4),
        Deployment(name="Enforcer", place="Hold", count=2),
        Deployment(name="Earworm", count=4),
        Deployment(name="Lantern", side=Side.ALLY, place="port near", count=4),
    )
    zones = [
        f"{facing} {ring}" for ring in ("near", "far") for facing in ("fore", "starboard", "aft", "port")
    ]
    ships = zip(cycle(("Skiff", "Corsair", "Tick", "Grapple barge", "Bailiff")), cycle(zones))
    count = MOST_TOKENS - sum(force.count for force in others)
    forces = (*(Deployment(name=name, place=zone) for name, zone in islice(ships, count)), *others)
    return opening_view(LIBRARY, Scenario(name="limits", forces=forces), MOST_CHARACTERS)


def listings(battle):
    """Seconds to list the prompts at each step of an autopilot battle, the least of three tries."""

    def once():
        began = process_time()
        RULES.prompts(battle)
        return process_time() - began

    dice = FastDice(1)
    for prompt, command in moves(RULES, battle, RULES.autopilot):
        yield min(once() for _ in range(3))
        RULES.apply(battle, prompt.seat, command, dice, None)


def prompts():
    ratios = []
    for _ in range(3):
        usual = mean(each for scenario in RELEASED for each in listings(opening_view(LIBRARY, scenario)))
        crowded = list(listings(at_the_limits()))
        ratios.append((usual, mean(crowded) / usual, max(crowded) / usual))
    usual, average, worst = map(median, zip(*ratios, strict=True))
    print(f"Listing the prompts takes {1000 * usual:.2f} ms in a usual battle, on average")
    report("  At the limits, on average", f"{average:.1f} ×", "at most 12 ×", average <= 12)
    report("  At the limits, with all twelve turns open", f"{worst:.1f} ×", "at most 12 ×", worst <= 12)


if __name__ == "__main__":
    other = os.environ.get("BENCH_BASELINE")
    simulation(other and Path(other).resolve())
    asyncio.run(odds_command())
    prompts()
