"""Draws maps in whichever checkout it is started in, through its entry points.

Each line of input is a game and either a seed, answered with views as JSON, or a view, answered with the
processor seconds that its map took and its bytes.
"""

import json
import sys
from time import process_time

import msgspec

from bot.games import GAMES
from tests.render import played

BATTLES = {"burn_bryte": played.SHIP_BATTLES, "space_empires": played.FLEET_BATTLES}


def answer(game, asked):
    if isinstance(asked, int):
        battles = [list(views(seed=asked)) for views in BATTLES[game].values()]
        return msgspec.to_builtins([view for every in battles for view in every[:: max(1, len(every) // 5)]])
    drawn = GAMES[game.replace("_", "-")]
    view = msgspec.json.decode(json.dumps(asked), type=drawn.rules.view_type)
    start = process_time()
    picture = drawn.draw(view)
    # A released version's picture is already encoded.
    data = (picture.for_channel() if hasattr(picture, "for_channel") else picture).data
    return process_time() - start, len(data)


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(*json.loads(line))), flush=True)
