"""Erasing one person from the copies that battles hold of their name and belongings."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from aiosqlite import Connection
from msgspec import json
from msgspec.structs import replace

from bot.battles import character_names
from bot.battles.character_names import SOMEONE, replaced
from bot.battles.model.table import Table
from bot.game_api.game import Game, event_lines
from bot.game_api.keeping import Leaver
from bot.narration.markdown import escape
from bot.rules.core.seats import GM, SeatId
from bot.store import belongings
from bot.store.belongings import Kept
from bot.store.pending import posts
from bot.store.record import snapshots, steps
from bot.store.record.snapshots import Snapshot


async def erase(db: Connection, table: Table, user: int, owned: list[Kept]) -> None:
    """Take this person out of a battle's posts, states and steps. Everyone else's part stays."""
    await _from_posts(db, table, user)
    keeping = table.game.keeping
    if keeping.erase is None:
        await character_names.erase(
            db, table, user, {one.name for one in owned if one.kind == keeping.personal}
        )
        return
    own = {kept.id: kept.data for kept in owned if kept.kind == keeping.personal}
    leaver = Leaver(own, table.people.ever_held_by(user), table.battle.imported)
    names = {kept.name for kept in owned if keeping.parts and kept.kind == keeping.parts.kind}
    for number in await snapshots.kept_steps(db, table.id):
        stored, sides = await snapshots.load(db, table.id, number), _sides(table, user, number)
        state, gone = await asyncio.to_thread(_without, table.game, stored, leaver, sides)
        names.update(gone)
        if state:
            await snapshots.replace(db, table.id, number, Snapshot.of(state, table.game.library_keys))
    names.update(name for data in own.values() if keeping.parts for name in keeping.parts.listed(data))
    for row in await steps.since(db, table.id) if leaver.seats else ():
        commands, events = row.commands, _public_part(table.game, row.events, _sides(table, user, row.step))
        for name in names if row.seat in leaver.seats else ():
            commands = commands.replace(b":" + json.encode(name), b':""')
        if (commands, events) != (row.commands, row.events):
            await steps.redact(db, table.id, replace(row, commands=commands, events=events))


async def from_belongings(db: Connection, games: Iterable[Game], user: int) -> None:
    """Take this person's id and name out of what others keep."""
    for keeping in (game.keeping for game in games):
        for kept in await belongings.mentioning(db, keeping.personal, user) if keeping.pieces else ():
            assert keeping.pieces
            await belongings.update_pieces(db, kept.id, keeping.pieces.forget(kept.data, user))


def _sides(table: Table, user: int, step: int) -> set[SeatId]:
    """The sides whose secrets were this person's alone at that step."""
    people, found = table.people, set()
    for seat in people.ever_held_by(user) - {GM}:
        if step >= table.battle.taken_over.get(seat, 0):
            players = people.owners(seat)
        else:
            players = {one.user for one in people.ever_seated if one.seat == seat} - people.owners(seat)
        found |= {seat} if players == {user} else set()
    return found


def _without(game: Game, stored: Snapshot, leaver: Leaver, sides: set[SeatId]) -> tuple[bytes, list[str]]:
    """A state without this person's part, or nothing if it had none, and the names of what went."""
    keeping = game.keeping
    assert keeping.erase
    with suppress(ValueError):
        state = game.states.read(stored)
        before, gone = json.encode(state), list(keeping.erase(state, leaver))
        for side in sides:
            if keeping.clear_secrets:
                keeping.clear_secrets(state, side, False)
        if (after := json.encode(state)) != before:
            return after, gone
    return b"", []


def _public_part(game: Game, stored: bytes, sides: set[SeatId]) -> bytes:
    """A step's events without those that only these sides saw. One with dice stays, to be verified."""
    with suppress(ValueError):
        events = game.read_events(stored) if sides else []
        left = [event for event in events if event.only not in sides or any(event.dice())]
        if len(left) < len(events):
            return event_lines(left)
    return stored


async def _from_posts(db: Connection, table: Table, user: int) -> None:
    known = [(one.user, one.name) for one in table.people.ever_seated]
    known += [(one.user, one.name) for one in table.people.facts]
    words = {escape(name): escape(name) for who, name in known if name and who != user}
    words |= {escape(name): SOMEONE for who, name in known if name and who == user}
    for post in await posts.standing(db, table.id):
        payload = post.payload.replace(f"<@{user}>", SOMEONE)
        if post.kind in (posts.PostKind.NOTE, posts.PostKind.OPENING) and words:
            payload = replaced(payload, words)
        if payload != post.payload:
            await posts.redact(db, post, payload)
