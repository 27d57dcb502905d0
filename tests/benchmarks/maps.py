"""How long a map takes to draw and encode, against Pillow only saving it, and how large it is.

Times are process CPU time. "Warm" is a map that has been drawn before. "In play" is about ten
views of a bundled battle, each drawn for the first time, so it includes the sprites that each one adds.
"""

import json
import os
from io import BytesIO
from pathlib import Path
from statistics import mean, median
from time import process_time

from bot.burn_bryte import render as burn_bryte
from bot.burn_bryte.rules.model.content import Layout
from bot.burn_bryte.rules.model.places import Zone, zones
from bot.render import cache
from bot.render.replay import animate, shrunk
from bot.space_empires import render as space_empires
from bot.space_empires.rules.enums import Terrain
from tests.benchmarks.fights import timer
from tests.burn_bryte.render import illustrated, ships
from tests.render import played
from tests.space_empires.render import fleets

MOST_RATIO = 2
MOST_WITH_ART = 1.3
MOST_BYTES = 500_000
REPEATS = 7

BUSY = {
    "Ship battle: boarding, MI space, an ally": (burn_bryte, ships.boarding()),
    "Ship battle: 30 ships in one zone": (burn_bryte, ships.crowd([Zone(3, 0)], 30)),
    "Ship battle: 60 tokens, 12 characters": (burn_bryte, ships.crowd(zones(Layout(name="Eight")), 60)),
    "Ship battle: a party split between two ships": (burn_bryte, ships.split_party()),
    "On foot at a site": (burn_bryte, ships.rescue()),
    "Fleet battle: 1 v 1": (space_empires, fleets.duel()),
    "Fleet battle: 17 Groups in a Nebula": (space_empires, fleets.fleet_action()),
    "Fleet battle: the same in all four terrains": (
        space_empires,
        fleets.fleet_action(terrain=tuple(Terrain)),
    ),
    "Fleet battle: invasion": (space_empires, fleets.invasion()),
    "Fleet battle: 300 v 300": (space_empires, fleets.armada()),
}


def timed(work, *args, **kwargs):
    start = process_time()
    result = work(*args, **kwargs)
    return (process_time() - start) * 1000, result


def measure(game, view):
    """Milliseconds to draw, milliseconds for Pillow to save the same RGB pixels, and the picture."""
    drawing, picture = timed(lambda: game.draw(view).for_channel())
    image = game.lay_out(view).paint()
    return drawing, timed(image.save, BytesIO(), "PNG", compress_level=1)[0], picture


def report(name, runs):
    drawing, saving = (median(run[index] for run in runs) for index in (0, 1))
    size = max(len(run[2].data) for run in runs)
    verdict = "ok" if drawing <= MOST_RATIO * saving and size < MOST_BYTES else "MISSED"
    print(
        f"{name:<46}{drawing:7.0f} ms{saving:7.0f} ms{drawing / saving:7.2f}{size / 1000:6.0f} kB  {verdict}"
    )


def report_art(name, views, art):
    """Report the same views drawn and encoded with their uploads and without, turn about."""
    drawn = [
        [timed(lambda *given: burn_bryte.draw(*given).for_channel(), view, one) for one in (art, {})]
        for view in views
    ]
    with_art, without = (median(pair[index][0] for pair in drawn) for index in (0, 1))
    size = max(len(pair[0][1].data) for pair in drawn)
    verdict = "ok" if with_art <= MOST_WITH_ART * without and size < MOST_BYTES else "MISSED"
    times = f"{with_art:7.0f} ms{without:7.0f} ms{with_art / without:7.2f}"
    print(f"{name:<46}{times}{size / 1000:6.0f} kB  {verdict}")


def measure_art():
    print(f"Art: at most {MOST_WITH_ART} times the same map without it")
    art, brawl, fleet = illustrated.gallery(), illustrated.brawl().battle, ships.boarding()
    report_art("A busy map and 7 portraits, the first time", [brawl], art)
    report_art("The same, warm", [brawl] * REPEATS, art)
    report_art("The same, in play", illustrated.in_play(), art)
    report_art("A ship battle, all portraits, warm", [illustrated.with_portraits(fleet)] * REPEATS, art)


def ask(worker, *question):
    print(json.dumps(question), file=worker.stdin, flush=True)
    return json.loads(worker.stdout.readline())


def compare(baseline):
    """Report both checkouts drawing the baseline's battles turn about, after others have warmed them up."""
    here = Path(__file__).resolve().parents[2]
    with timer(here, "map_timer.py") as ours, timer(baseline, "map_timer.py") as theirs:
        for game in ("burn_bryte", "space_empires"):
            for seed, stage in enumerate(("first battles", "second battles", "third battles"), 1):
                views = ask(theirs, game, seed)
                runs = [(*ask(ours, game, view), *ask(theirs, game, view)) for view in views]
                now, size, before, old_size = map(mean, zip(*runs, strict=True))
                print(
                    f"{game}, {stage}, {len(views)} maps: {now * 1000:.0f} ms against {before * 1000:.0f}, "
                    f"{now / before:.2f} times; {size / 1000:.0f} kB against {old_size / 1000:.0f}"
                )


def main():
    if baseline := os.environ.get("BENCH_BASELINE"):
        compare(Path(baseline).resolve())
        return
    print(f"Target: at most {MOST_RATIO} times a level 1 save, and under {MOST_BYTES // 1000} kB")
    print(f"{'Warm':<46}{'draw':>10}{'save':>10}{'ratio':>7}{'size':>9}")
    for name, (game, view) in BUSY.items():
        game.draw(view).image()
        report(name, [measure(game, view) for _ in range(REPEATS)])
    print("In play")
    for game, battles in ((burn_bryte, played.SHIP_BATTLES), (space_empires, played.FLEET_BATTLES)):
        for name, views in battles.items():
            every = list(views())
            report(name, [measure(game, view) for view in every[:: max(1, len(every) // 10)]])
    measure_art()
    frames = [shrunk(burn_bryte.draw(view)) for view in list(next(iter(played.SHIP_BATTLES.values()))())[::4]]
    took, replay = timed(animate, frames)
    print(f"Replay of {len(frames)} maps: {took:.0f} ms, {len(replay.data) / 1e6:.1f} MB")
    held = cache.sprites.held_bytes + cache.backdrops.held_bytes
    print(f"Caches hold {held / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
