"""A server's library as /library meets it: finding entries, and adding them with a report."""

import asyncio
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from aiosqlite import Connection
from msgspec import Struct, json

from bot.content.library import entries, gather
from bot.content.reader import LARGEST_FILE
from bot.content.stored import StoredEntries, UnusableEntry
from bot.game_api.game import Game
from bot.games import GAMES
from bot.gate import authors
from bot.gate.authors import GuildEntries
from bot.library import guild_library, removal
from bot.library.writing import Change
from bot.narration.english import label, lines, listing
from bot.narration.markdown import escape, shorten
from bot.refusals import Stale
from bot.rules.core.entries import Content, Entry
from bot.rules.core.faults import Fault
from bot.rules.core.names import find, fold
from bot.rules.core.refusals import BadContent
from bot.store.entries import EVERYONE, EntryRow
from bot.store.pending import offers
from bot.store.purging import KEPT_DAYS
from cogs.interactions import allow
from cogs.interactions.announcing import announce
from cogs.interactions.attachments import pictures
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import DELETED_THINGS
from cogs.interactions.features import Feature
from cogs.ui.controls import Control
from cogs.ui.layout import Button, Screen, Upload

FEATURE = Feature()

MOST_NAMED = 10
MOST_WARNINGS = 3
_UNDONE = ("Removed from this server's library", "Back in the library", "Put back as it was")


class Listed(NamedTuple):
    game: Game
    kind: str
    entry: Entry | UnusableEntry
    row: EntryRow | None = None
    """Unless it is bundled."""

    @property
    def key(self) -> str:
        return f"{self.entry.name} ({self.game.id} {self.kind})"


class EntryVerb(StrEnum):
    REMOVE_ORIGINAL = "uncopy"
    UNDO = "lib-undo"


class Original(Struct, tag=True):
    key: str


async def listed_entries(call: Call, own: bool) -> list[Listed]:
    """The server's own entries that this person may read and, unless `own`, the bundled ones."""
    listed = []
    async with call.db() as db:
        who = await authors.reader(db, call.actor)
        for game in GAMES.values():
            bundled = () if own else entries(game.bundled)
            found = {(kind, fold(one.name)): Listed(game, kind, one) for kind, one in bundled}
            for key, (row, entry) in (await GuildEntries.load(db, game)).seen_by(who).items():
                found[key] = Listed(game, row.kind, entry, row)
            kinds = list(game.rules.content_type.__struct_fields__)
            listed += sorted(
                found.values(), key=lambda one: kinds.index(one.kind) if isinstance(one.entry, Entry) else -1
            )
    return listed


async def find_entry(call: Call, typed: str, own: bool, exact: bool = False) -> Listed:
    what = "entry of this server's own" if own else "entry"
    return find(
        typed, await listed_entries(call, own), lambda one: (one.key, one.entry.name), what, exact=exact
    )


def as_files(chosen: Sequence[Listed]) -> list[Upload]:
    """These entries, which are all of one game, as TOML. Any that need mending have a file to themselves."""
    game = chosen[0].game
    usable = ((one.kind, one.entry) for one in chosen if isinstance(one.entry, Entry))
    damaged = tuple(one.entry for one in chosen if isinstance(one.entry, UnusableEntry))
    files = {
        f"{game.id}.toml": StoredEntries(gather(game.rules.content_type, usable)),
        f"{game.id}-to-mend.toml": StoredEntries(game.rules.content_type(), damaged),
    }
    return [
        Upload(name, own.file(game.id, with_format=game.upgrade is not None))
        for name, own in files.items()
        if own.names()
    ]


async def send_files(call: Call, text: str, chosen: Sequence[Listed], buttons: Sequence[Button] = ()) -> None:
    """Answer with these entries as files, with their pictures."""
    files, parts = [], []
    for plain in await asyncio.to_thread(as_files, chosen):
        file, more = await pictures.export(call, plain.name, plain.data, LARGEST_FILE)
        files.append(file)
        parts += more
    await call.say(text, *files, list(buttons))
    await pictures.send_parts(call, parts, "library import")


async def add_entries(call: Call, game: Game, content: Content, misread: Sequence[Fault] = ()) -> None:
    told, undo = await store_entries(call, game, content, misread)
    await call.say(lines(told, await pictures.lacking(call, json.encode(content))), undo)


async def store_entries(
    call: Call,
    game: Game,
    content: Content,
    misread: Sequence[Fault] = (),
    cautions: bool = True,
    opened: Content | None = None,
) -> tuple[str, list[Button]]:
    """Add them to the library. Gives the report of what that did, and its Undo."""
    if not (misread or any(entries(content))):
        raise BadContent("The file has no entries.", "Get one to start from with /library export.")
    await allow.host("change the library")(call)
    async with call.db() as db:
        saved = await guild_library.add(db, game, call.actor, content, misread, opened)
        undo = await _undo_button(call, db, saved.change)
    parts = {
        "Added": saved.new,
        "**Replaced**": saved.replaced,
        "**In place of the bundled**": saved.covered,
        "Unchanged": saved.unchanged,
        "**Now shared**, as a shared entry uses it": saved.shared,
    }
    told = [f"{outcome}: {entry_names(named)}" for outcome, named in parts.items() if named]
    warnings = [f"⚠️ {escape(shorten(str(caution), 250))}" for caution in saved.cautions[:MOST_WARNINGS]]
    if more := saved.cautions[MOST_WARNINGS:]:
        warnings.append(f"⚠️ Likewise {listing((label(caution.entry) for caution in more), MOST_NAMED)}.")
    heading = f"Saved for {game.title}, for battles that start from now on."
    if any(authors.is_prep(game, kind) for kind, _ in (*saved.new, *saved.covered)):
        told.append("-# Your prep is yours alone, until you share it from `/library list`.")
    written = (row for _, row in saved.change.rows if authors.is_prep(game, row.kind))
    if public := [(row.kind, row.name) for row in written if EVERYONE in row.shares]:
        told.append(f"-# Everyone can read {entry_names(public)}. `/library list` can make prep private.")
    return lines(heading, *told, *(warnings if cautions else ())), undo


async def _undo_button(call: Call, db: Connection, change: Change) -> list[Button]:
    if not change.rows:
        return []
    number = await offers.add(db, call.user, change, call.referee.clock())
    return [Button("Undo", Control(EntryVerb.UNDO, ref=number))]


@FEATURE.handles(EntryVerb.UNDO, who=allow.host("change the library"))
async def _undo(call: Call, control: Control) -> None:
    async with call.db() as db:
        change = await recall(call, control.ref, Change, db)
        done = await removal.undo(db, GAMES[change.game], call.actor, change, call.referee.clock())
        await offers.remove(db, control.ref)
    told = (f"{how}: {entry_names(named)}" for how, named in zip(_UNDONE, done, strict=True) if named)
    await call.say(lines("Undone.", *told), back_to(control))


async def remove_entry(call: Call, found: Listed, *buttons: Button) -> None:
    assert found.row
    async with call.db() as db:
        change = await removal.remove(db, found.game, call.actor, found.row.id, call.referee.clock())
        undo = await _undo_button(call, db, change)
    back = (found.kind, fold(found.entry.name)) in StoredEntries(found.game.bundled).names()
    said = f"Removed {escape(found.key)}.{' The bundled one is back.' if back else ''} Here is a copy."
    await send_files(call, said, [found], [*undo, DELETED_THINGS, *buttons])
    if (author := found.row.author) and author != call.user:
        # The name of prep is as private as the rest of it.
        what = "some prep" if authors.is_prep(found.game, found.kind) else escape(found.entry.name)
        told = f"{escape(call.actor.name)} removed {what} of <@{author}>'s from the library."
        screen = Screen(
            [f"{told} They can restore it for {KEPT_DAYS} days.", [DELETED_THINGS]], pings=[author]
        )
        await announce(call, screen, "has removed a library entry of yours")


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
    own = among(await listed_entries(call, own=True))
    async with call.db() as db:
        if not (own and own.row and authors.may_change(own.row, await authors.reader(db, call.actor))):
            return told, []
    control = Control(EntryVerb.REMOVE_ORIGINAL, ref=await remember(call, Original(own.key)))
    return told, [Button(f"Remove “{old}”", control)]


@FEATURE.handles(EntryVerb.REMOVE_ORIGINAL, who=allow.host("change the library"))
async def _remove_original(call: Call, control: Control) -> None:
    key = (await recall(call, control.ref, Original)).key
    found = next((one for one in await listed_entries(call, own=True) if one.key == key), None)
    if found is None:
        raise Stale("That has left the library already.", "See /library list.")
    await remove_entry(call, found, *back_to(control))


def kind_words(kind: str) -> str:
    return kind.replace("_", " ")


def entry_names(named: Iterable[tuple[str, str]]) -> str:
    """Library entries, given by kind and name."""
    return listing((f"{label(name)} ({kind.replace('_', ' ')})" for kind, name in named), MOST_NAMED)


def back_to(control: Control) -> list[Button]:
    """A way back to the screen that a reply replaces, if its button names one by verb and `ref`."""
    return [Button("Back", Control(control.name, ref=control.index))] if control.name else []
