"""Times Burn Bryte in whichever checkout is on the path: a JSON request a line in, processor seconds out.

It imports only entry points, which the last release has too.
"""

import json
import sys
from time import process_time

import msgspec

from bot.burn_bryte.odds.simulation import estimate, opening_view
from bot.games import GAMES

if __name__ == "__main__":
    library = GAMES["burn-bryte"].bundled
    for line in sys.stdin:
        scenario, plays, seed = json.loads(line)
        view = opening_view(library, msgspec.convert(scenario, type(library.scenarios[0])))
        began = process_time()
        estimate(view, plays, seed, 60)
        print(process_time() - began, flush=True)
