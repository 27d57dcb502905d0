"""A campaign's game in files, and what it holds about a person."""

from collections.abc import Mapping, Set
from itertools import count
from typing import Any

from msgspec import Raw, convert, json, to_builtins
from msgspec.structs import replace

from bot.content import json_slips
from bot.game_api.keeping import Timekeeping
from bot.rules.core.entries import Data
from bot.rules.core.refusals import BadContent
from bot.space_empires.economy import checking
from bot.space_empires.economy import clock as clocks
from bot.space_empires.economy.clock import Clock, GameStage, Player
from bot.space_empires.economy.game.state import CampaignGame, Finals
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.model.orders import is_rolled
from bot.space_empires.keeping.kept import KeptEmpire, former_player, options

GAME = "space-empires"
_AGAIN = "Use a file just as /campaign export wrote it."

read = json.Decoder(CampaignGame).decode


class FileGame(Data, frozen=True):
    clock: Clock
    finals: Finals = ()


class GamePlayer(Data, frozen=True):
    """What a game holds about one player."""

    player: Player
    channel: str
    books: Raw


def _exported(data: bytes, user: int) -> bytes | None:
    game = read(data)
    opened = game.clock.stage is GameStage.ENDED
    finals = tuple(one for one in game.finals if opened or one.player == user)
    return json.encode(FileGame(game.clock, finals)) if game.clock.players else None


def _imported(data: bytes) -> bytes:
    file = json_slips.read(data, FileGame, "The game in the file", _AGAIN)
    clocks.check(file.clock)
    left = {one.id for one in file.clock.players if one.resigned or file.clock.stage is GameStage.ENDED}
    for final in file.finals:
        if final.player not in left:
            raise BadContent("The game in the file has the closed books of a player who has none.", _AGAIN)
        left.remove(final.player)
        checking.check(json_slips.read(bytes(final.books), Books, "A player's books in the file", _AGAIN))
    # Nobody has agreed to anything in the copy.
    game = CampaignGame(clock=replace(file.clock, vote=None), finals=file.finals)
    return json.encode(replace(game, paused=game.running))


def _personal(data: bytes, user: int) -> bytes | None:
    game = read(data)
    books = next((one.books for one in game.finals if one.player == user), Raw(b"null"))
    seats = (
        GamePlayer(one, str(game.posting.channel), books) for one in game.clock.players if one.id == user
    )
    return next(map(json.encode, seats), None)


def _renumbered(value: Any, old: int, new: int) -> Any:
    if isinstance(value, dict):
        return {key: _renumbered(one, old, new) for key, one in value.items()}
    if isinstance(value, list | tuple):
        return [_renumbered(one, old, new) for one in value]
    return new if value == old else value


def _forget(data: bytes, user: int) -> bytes:
    """Their seat stays, with a number in place of their id, until the game resigns it."""
    game = read(data)
    players = game.clock.players
    spare = next(id for id in count(1) if all(one.id != id for one in players))
    unnamed = tuple(replace(one, name=former_player(spare)) if one.id == user else one for one in players)
    posting = replace(game.posting, version=game.posting.version + 1)
    rest = replace(game, clock=replace(game.clock, players=unnamed), finals=(), posting=posting)
    finals = tuple(one for one in game.finals if one.player != user)
    return json.encode(
        replace(convert(_renumbered(to_builtins(rest), user, spare), CampaignGame), finals=finals)
    )


def _restored(data: bytes) -> bytes:
    return json.encode(replace(read(data), due_at=None, remind_at=None))


def _holds(data: bytes, user: int) -> bool:
    game = read(data)
    return game.running and not game.paused and user in game.clock.remaining


def _progress(data: bytes) -> object:
    books = json.decode(data, type=KeptEmpire).books
    sheet = books.sheet and (books.sheet.salt, books.sheet.handed_in, sum(map(is_rolled, books.sheet.orders)))
    return books.playing, len(books.pages), sheet


def allows_spoils(game: CampaignGame, settings: Mapping[str, object]) -> bool:
    """Return whether prizes and captured colonies give tech (19.5.1, 21.13.7)."""
    return not game.running or len(game.clock.players) <= 2 or options(settings).fixed_teams


def _battle_options(data: bytes, settings: Mapping[str, object], users: Set[int]) -> dict[str, int]:
    """A battle among those who are not playing is no part of the game."""
    game = read(data)
    if not game.running or (users and users.isdisjoint(game.clock.remaining)):
        return {}
    return {"turn": game.clock.game_turn, "spoils": allows_spoils(game, settings)}


CLOCK = Timekeeping(
    GAME, _exported, _imported, _personal, _forget, _restored, _holds, _progress, _battle_options
)
