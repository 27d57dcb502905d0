"""How soon the odds of a fleet battle are known to ±1 point, in processor time on one core.

BENCH_BASELINE names another checkout, and BENCH_PEER a copy of samibh/se4x-sim. Neither has `chances`, so
each is timed on a few fights, and charged for the 9,604 that give that margin whatever the chance.
"""

import json
import os
import resource
import subprocess
import sys
import tracemalloc
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from bot.content.library import bundled
from bot.rules.core.dice import FastDice
from bot.rules.core.playout import play_out
from bot.space_empires.odds.simulation import chances, match_up, play
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.units.content import Content, Scenario
from tests.benchmarks import peer

CONTENT = bundled("space-empires", Content)
ROOT = Path(__file__).resolve().parents[2]
MARGIN, FIGHTS = 0.01, 9604
DRAWS = int(os.environ.get("BENCH_DRAWS", 9))
HULLS = ("SC", "DD", "CA", "BC", "BB", "DN")


def fleet(groups, tech, times=1):
    counted = (group.split() for group in groups.split(", "))
    return ", ".join(f"{int(count) * times} {code} {tech}" for count, code in counted)


def twelve_a_side(times=1):
    return (
        fleet("2 BB, 2 BC, 3 CA, 3 DD, 2 SC", "a2 d1 t1", times),
        fleet("1 Base, 1 BB, 2 BC, 3 CA, 3 DD, 2 SC", "a1 d2", times),
    )


THIRTY_A_SIDE = (
    fleet("3 DN, 4 BB, 5 BC, 6 CA, 6 DD, 6 SC", "a2 d2 t1"),
    fleet("1 Base, 2 DN, 4 BB, 5 BC, 6 CA, 6 DD, 6 SC", "a2 d2 t2"),
)
SIX_A_SIDE = (fleet("2 BC, 2 CA, 2 DD", "a1"), fleet("2 BC, 2 CA, 2 DD", "d1"))


def drawn_fleets(random, sizes):
    """Two fleets of like hulls, so that the fight is worth asking about."""
    hulls = random.sample(HULLS, min(6, 1 + max(sizes) // 3))

    def one(size):
        ships = [hulls[at % len(hulls)] for at in range(size - size // 6)] + random.choices(
            HULLS, k=size // 6
        )
        groups = ", ".join(f"{ships.count(hull)} {hull}" for hull in HULLS if hull in ships)
        return fleet(groups, f"a{random.randint(0, 2)} d{random.randint(0, 1)}")

    return tuple(map(one, sizes))


def drawn_cards(random):
    """An Advantage and three Alien Technologies, of those that do something in a battle."""

    def draw(kind, count):
        return random.sample(
            [card.name for card in CONTENT.cards if card.kind == kind and card.covered], count
        )

    return ", ".join(draw("advantage", 1) + draw("technology", 3))


def with_cards(random, fleets):
    return tuple(f"{drawn_cards(random)}, {one}" for one in fleets)


def rows():
    """Each row's name, whether it has experience, its fixed match-up if any, and its drawn ones."""
    random = Random(int(os.environ.get("BENCH_SEED", 0)))

    def drawn(*sizes):
        return [drawn_fleets(random, sizes) for _ in range(DRAWS)]

    yield "3 v 5", False, ("3 CA", "5 DD"), drawn(3, 5)
    yield "12 v 12", False, twelve_a_side(), drawn(12, 12)
    yield "30 v 30", False, THIRTY_A_SIDE, drawn(30, 30)
    yield "6 v 6, experience", True, SIX_A_SIDE, drawn(6, 6)
    yield "12 v 12, experience", True, twelve_a_side(), drawn(12, 12)
    yield "6 v 6, cards", False, None, [with_cards(random, fleets) for fleets in drawn(6, 6)]
    yield "12 v 12, cards", False, None, [with_cards(random, fleets) for fleets in drawn(12, 12)]


def cost(work):
    began = process_time()
    return work(), process_time() - began


def report(what, figure, target, met):
    print(f"{what:<52}{figure:>10}   target {target:<16}{'met' if met else 'MISSED'}")


def timer(checkout, script="fight_timer.py"):
    return subprocess.Popen(
        [sys.executable, Path(__file__).with_name(script).resolve()],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def timed(worker, *match):
    print(json.dumps(match), file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def measure(fleets, experience, baseline, theirs):
    """Return the seconds that `chances` takes, whether it is exact, and how much later each other one is."""
    match = match_up(CONTENT, *fleets, experience=experience)
    found, took = cost(lambda: chances(match, MARGIN))
    later = {}
    if baseline:
        later["the baseline"] = timed(baseline, *fleets, 200, experience) / 200 * FIGHTS / took
    if theirs:
        fight = theirs(*fleets)
        later["libse4x"] = cost(lambda: [fight() for _ in range(15)])[1] / 15 * FIGHTS / took
    return took, found.exact, later


def compare(baseline, theirs):
    for name, experience, fixed, drawn in rows():
        plain = not (experience or "cards" in name)
        for kind, matches in (("fixed", [fixed] * 3 if fixed else []), ("drawn", drawn)):
            if results := [measure(one, experience, baseline, plain and theirs) for one in matches]:
                times, exact, later = zip(*results, strict=True)
                line = f"{name}, {kind}: {1000 * median(times):.0f} ms, at most {1000 * max(times):.0f}"
                line += f"; {sum(exact)} of {len(exact)} exact"
                for who in later[0]:
                    ratios = [one[who] for one in later]
                    line += f"; {median(ratios):.1f} × sooner than {who}, at least {min(ratios):.1f}"
                print(line, flush=True)


def command_time(checkout, cache, *arguments):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    # An installed package has its bytecode.
    env, began = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}, spent()
    subprocess.run(
        [sys.executable, "-m", "bot", *arguments], cwd=checkout, env=env, check=True, capture_output=True
    )
    return spent() - began


def compare_commands(checkouts):
    for arguments in (["--version"], ["odds", "3 CA", "5 DD"]):
        with TemporaryDirectory() as cache:
            runs = [[command_time(one, cache, *arguments) for one in checkouts] for _ in range(6)][1:]
        line = f"starmarshal {arguments[0]}: {median(run[0] for run in runs):.2f} s"
        if len(checkouts) > 1:
            line += f", {median(ours / theirs for ours, theirs in runs):.2f} of the baseline's"
        print(line, flush=True)


def whole_battle(times, seed):
    """With every prompt, view and event, as in a channel."""
    attacker, defender = twelve_a_side(times)
    events = []
    battle = RULES.start(CONTENT, Scenario(name="bench", attacker=attacker, defender=defender), events)
    play_out(RULES, battle, RULES.autopilot, FastDice(seed), events)


def peak_bytes(times, seed):
    tracemalloc.start()
    whole_battle(times, seed)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def compare_sizes():
    def simulated(times):
        match = match_up(CONTENT, *twelve_a_side(times))
        return cost(lambda: play(match, 200, seed=1))[1]

    measures = {
        "time of a simulated fight": simulated,
        "time of a recorded battle": lambda n: cost(lambda: [whole_battle(n, seed) for seed in range(5)])[1],
        "memory of a recorded battle": lambda n: sum(peak_bytes(n, seed) for seed in range(5)),
    }
    for what, measured in measures.items():
        print(f"120 v 120 against 12 v 12: {what}, {measured(10) / measured(1):.1f} ×")


def main():
    theirs = peer.load(Path(copy)) if (copy := os.environ.get("BENCH_PEER")) else None
    if not (named := os.environ.get("BENCH_BASELINE")):
        compare(None, theirs)
        compare_commands([ROOT])
    elif not ((baseline := Path(named).resolve()) / "bot").is_dir():
        sys.exit(f"BENCH_BASELINE: {baseline} is not a checkout.")
    else:
        with timer(baseline) as worker:
            compare(worker, theirs)
        compare_commands([ROOT, baseline])
    compare_sizes()


if __name__ == "__main__":
    main()
