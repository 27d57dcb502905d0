"""The registry: the one place where the shared code meets each game."""

import copyreg

from bot.burn_bryte.game import GAME as BURN_BRYTE
from bot.game_api.game import Game
from bot.space_empires.game import GAME as SPACE_EMPIRES

__all__ = ["BURN_BRYTE", "CONTENT_TYPES", "GAMES", "SPACE_EMPIRES"]

GAMES = {game.id: game for game in (BURN_BRYTE, SPACE_EMPIRES)}

CONTENT_TYPES = {game.id: game.rules.content_type for game in GAMES.values()}


def _listed(game: str) -> Game:
    return GAMES[game]


# A job for another process carries only the id of its game.
copyreg.pickle(Game, lambda game: (_listed, (game.id,)))
