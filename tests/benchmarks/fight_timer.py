"""Times fights in whichever checkout is on the path: a JSON match-up a line in, processor seconds out.

It imports only entry points, which the last release has too.
"""

import json
import sys
from time import process_time

from bot.games import GAMES
from bot.space_empires.odds.simulation import match_up, play

if __name__ == "__main__":
    content = GAMES["space-empires"].bundled
    for line in sys.stdin:
        attacker, defender, fights, experience = json.loads(line)
        match = match_up(content, attacker, defender, experience=experience)
        began = process_time()
        play(match, fights, seed=1)
        print(process_time() - began, flush=True)
