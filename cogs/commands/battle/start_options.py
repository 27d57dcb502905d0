"""The options that each game adds to `/battle start`, as discord.py's parameters."""

import inspect
from collections.abc import Iterable
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.game_api.game import Game
from bot.game_api.setup import Option
from bot.library import guild_library
from bot.rules.core.prompts import Choice
from cogs.interactions.call import Call
from cogs.interactions.features import Source


class Parameter(NamedTuple):
    declared: inspect.Parameter
    description: str
    source: Source | None = None


def parameters(games: Iterable[Game]) -> dict[str, Parameter]:
    """Each game's seats and options, by name. Games that use one name share the first one's option."""
    found: dict[str, Parameter] = {}
    for game in games:
        for seat, text in game.setup.seats.items():
            found.setdefault(seat, Parameter(_optional(seat, discord.User), f"{game.title}: {text}"))
        for option in game.setup.options:
            declared, text = (
                _optional(option.name, _annotation(option)),
                f"{game.title}: {option.description}",
            )
            found.setdefault(option.name, Parameter(declared, text, _source(game, option)))
    return found


def takes(game: Game, names: Iterable[str]) -> bool:
    """Whether these seats and options are all the game's own."""
    setup = game.setup
    own = {*setup.seats, *" ".join(setup.autopilots.values()).split(), *(one.name for one in setup.options)}
    return own.issuperset(names)


def _optional(name: str, annotation: Any) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def _annotation(option: Option) -> Any:
    if option.kind is bool:
        return bool
    ranged: Any = app_commands.Range
    return ranged[option.kind, max(option.least, int(option.kind is str)), option.most]


def _source(game: Game, option: Option) -> Source | None:
    if (suggest := option.suggest) is None:
        return None

    async def source(call: Call, typed: str) -> Iterable[Choice]:
        async with call.db() as db:
            return suggest(await guild_library.whole(db, game), typed)

    return source
