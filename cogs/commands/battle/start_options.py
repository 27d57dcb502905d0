"""The options that each game adds to `/battle start`, as discord.py's parameters."""

from collections.abc import Iterable
from inspect import Parameter
from typing import Annotated, Any

import discord
from discord.app_commands import Range

from bot.game_api.game import Game
from bot.game_api.setup import Option
from bot.library import guild_library
from bot.rules.core.prompts import Choice
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.features import Param, Source, source


def parameters(games: Iterable[Game]) -> list[Parameter]:
    """Each game's seats and options. Games that use one name share the first one's option."""
    found: dict[str, Any] = {}
    for game in games:
        for seat, text in game.setup.seats.items():
            found.setdefault(seat, Annotated[discord.User, Param(f"{game.title}: {text}")])
        for option in game.setup.options:
            param = Param(f"{game.title}: {option.description}", _source(game, option))
            found.setdefault(option.name, Annotated[_annotation(option), param])
    return [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=one) for name, one in found.items()
    ]


def takes(game: Game, names: Iterable[str]) -> bool:
    """Whether these seats and options are all the game's own."""
    setup = game.setup
    own = {*setup.seats, *" ".join(setup.autopilots.values()).split(), *(one.name for one in setup.options)}
    return own.issuperset(names)


def _annotation(option: Option) -> Any:
    if option.kind is bool:
        return bool
    ranged: Any = Range
    return ranged[option.kind, max(option.least, int(option.kind is str)), option.most]


def _source(game: Game, option: Option) -> Source | None:
    if (suggest := option.suggest) is None:
        return None

    @source(who=allow.anyone)
    async def suggestions(call: Call, typed: str) -> Iterable[Choice]:
        async with call.db() as db:
            return suggest(await guild_library.whole(db, game), typed)

    return suggestions
