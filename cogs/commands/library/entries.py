"""A server's library as /library meets it: finding entries, and adding them with a report."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from bot.content.library import entries, gather, merge
from bot.content.stored import Damaged, Own
from bot.game_api.game import Game
from bot.games import GAMES
from bot.library import guild_library
from bot.narration.english import label, lines, listing
from bot.narration.markdown import escape, shorten
from bot.refusals import Stale
from bot.rules.core.entries import Content, Entry
from bot.rules.core.faults import Fault
from bot.rules.core.names import find, fold
from bot.rules.core.refusals import BadContent
from cogs.interactions import allow
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.interactions.permissions import require_host
from cogs.interactions.transactions import undoable
from cogs.ui.controls import Control
from cogs.ui.layout import Button, Upload

FEATURE = Feature()

MOST_NAMED = 10
MOST_WARNINGS = 3


class Listed(NamedTuple):
    game: Game
    kind: str
    entry: Entry | Damaged

    @property
    def key(self) -> str:
        return f"{self.entry.name} ({self.game.id} {self.kind})"


class Copies(StrEnum):
    REMOVE_ORIGINAL = "uncopy"


class Original(Struct, tag=True):
    key: str


async def listed_entries(call: Call, own: bool) -> list[Listed]:
    listed = []
    async with call.db() as db:
        for game in GAMES.values():
            content, damaged = await guild_library.everything(db, game)
            usable = entries(content if own else merge(game.bundled, content))
            listed += [Listed(game, one.kind, one) for one in damaged]
            hidden = {(one.kind, fold(one.name)) for one in damaged}
            listed += [
                Listed(game, kind, one) for kind, one in usable if (kind, fold(one.name)) not in hidden
            ]
    return listed


async def find_entry(call: Call, typed: str, own: bool, exact: bool = False) -> Listed:
    what = "entry of this server's own" if own else "entry"
    return find(
        typed, await listed_entries(call, own), lambda one: (one.key, one.entry.name), what, exact=exact
    )


def as_file(chosen: Sequence[Listed]) -> Upload:
    """These entries, which are all of one game, as TOML."""
    game = chosen[0].game
    usable = ((one.kind, one.entry) for one in chosen if isinstance(one.entry, Entry))
    damaged = tuple(one.entry for one in chosen if isinstance(one.entry, Damaged))
    own = Own(gather(game.rules.content_type, usable), damaged)
    return Upload(f"{game.id}.toml", own.file(game.id, with_format=game.upgrade is not None))


async def add_entries(call: Call, game: Game, content: Content, misread: Sequence[Fault] = ()) -> None:
    await call.say(*await store_entries(call, game, content, misread))


async def store_entries(
    call: Call, game: Game, content: Content, misread: Sequence[Fault] = (), cautions: bool = True
) -> tuple[str, list[Button]]:
    """Add them to the library. Gives the report of what that did, and its Undo."""
    if not (misread or any(entries(content))):
        raise BadContent("The file has no entries.", "Get one to start from with /library export.")
    await require_host(call, "change the library")
    async with undoable(call) as change:
        saved = await guild_library.add(change.db, game, content, misread)
    parts = {
        "Added": saved.new,
        "**Replaced**": saved.replaced,
        "**In place of the bundled**": saved.covered,
        "Unchanged": saved.unchanged,
    }
    told = [f"{outcome}: {entry_names(named)}" for outcome, named in parts.items() if named]
    warnings = [f"⚠️ {escape(shorten(str(caution), 250))}" for caution in saved.cautions[:MOST_WARNINGS]]
    if more := saved.cautions[MOST_WARNINGS:]:
        warnings.append(f"⚠️ Likewise {listing((label(caution.entry) for caution in more), MOST_NAMED)}.")
    heading = f"Saved for {game.title}, for battles that start from now on."
    return lines(heading, *told, *(warnings if cautions else ())), change.buttons


async def remove_entry(call: Call, found: Listed, *buttons: Button) -> None:
    async with undoable(call) as change:
        await guild_library.remove(change.db, *found)
    back = (found.kind, fold(found.entry.name)) in Own(found.game.bundled).names()
    said = f"Removed {escape(found.key)}.{' The bundled one is back.' if back else ''} Here is a copy."
    await call.say(said, as_file([found]), [*change.buttons, *buttons])


async def copy_notice(call: Call, game: Game, kind: str, old: str, new: str) -> tuple[str, list[Button]]:
    """What to say of an entry opened as `old` and saved as `new`, with a way to remove the original."""
    if not old or fold(old) == fold(new):
        return "", []

    def among(listed: list[Listed]) -> Listed | None:
        return next(
            (one for one in listed if one[:2] == (game, kind) and fold(one.entry.name) == fold(old)), None
        )

    if not among(await listed_entries(call, own=False)):
        return "", []
    told = f"**This is a copy.** “{escape(old)}” is still in the library, and whatever used it still does."
    if not (own := among(await listed_entries(call, own=True))):
        return told, []
    control = Control(Copies.REMOVE_ORIGINAL, ref=await remember(call, Original(own.key)))
    return told, [Button(f"Remove “{old}”", control)]


@FEATURE.handles(Copies.REMOVE_ORIGINAL, who=allow.host("change the library"))
async def _remove_original(call: Call, control: Control) -> None:
    await require_host(call, "change the library")
    key = (await recall(call, control.ref, Original)).key
    found = next((one for one in await listed_entries(call, own=True) if one.key == key), None)
    if found is None:
        raise Stale("That has left the library already.")
    await remove_entry(call, found, *back_to(control))


def kind_words(kind: str) -> str:
    return kind.replace("_", " ")


def entry_names(named: Iterable[tuple[str, str]]) -> str:
    """Library entries, given by kind and name."""
    return listing((f"{label(name)} ({kind.replace('_', ' ')})" for kind, name in named), MOST_NAMED)


def back_to(control: Control) -> list[Button]:
    """A way back to the screen that a reply replaces, if its button names one by verb and `ref`."""
    return [Button("Back", Control(control.name, ref=control.index))] if control.name else []
