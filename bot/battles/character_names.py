"""Taking the names of a forgotten person's characters out of a battle. Their moves and figures stay."""

import asyncio
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from aiosqlite import Connection
from msgspec import json
from msgspec.structs import replace

from bot.battles.model.table import Table
from bot.narration.english import only
from bot.narration.markdown import escape
from bot.refusals import Unreadable
from bot.rules.core.events import SeatOpened
from bot.rules.core.seats import Role
from bot.store import battles
from bot.store.pending import posts
from bot.store.record import snapshots, steps
from bot.store.record.steps import StoredStep

SOMEONE = "Someone"

_CODE = re.compile(r"[a-z0-9_.:-]*|\w{1,3}")
"""An id, an enum's value or a token's mark, any of which can be spelt like a name."""
_SHORTEST_LIMIT = 24
"""On the length of any stored text that can hold a name."""

Words = Mapping[str, str]
"""What to put for each. One that stands for itself keeps Ada from taking a bite out of Ada Two."""


def replaced(text: str, words: Words) -> str:
    longest_first = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{longest_first})(?!\w)", lambda found: words[found[0]], text)


async def erase(db: Connection, table: Table, user: int, kept: Collection[str]) -> None:
    """`kept` names the characters that they keep."""
    rows = await steps.since(db, table.id)
    if not (words := _words(table, rows, user, kept)):
        return
    for row, new in zip(rows, await asyncio.to_thread(_in_steps, rows, words), strict=True):
        if new != row:
            await steps.redact(db, table.id, new)
    for number in await snapshots.kept_steps(db, table.id):
        stored = await snapshots.load(db, table.id, number)
        if (state := await asyncio.to_thread(_in_json, stored.state, words)) != stored.state:
            await snapshots.replace(db, table.id, number, replace(stored, state=state))
    for post in await posts.standing(db, table.id):
        is_text = post.kind in (posts.PostKind.NOTE, posts.PostKind.OPENING)
        payload = (
            replaced(post.payload, words) if is_text else _in_json(post.payload.encode(), words).decode()
        )
        await posts.redact(db, post, payload)
    battle = table.battle
    battle.result = replaced(battle.result, words)
    battle.carry_over.promised = [replaced(line, words) for line in battle.carry_over.promised]
    if not battle.damaged:
        await battles.save(db, table.saved)


def _words(table: Table, rows: list[StoredStep], user: int, kept: Collection[str]) -> Words:
    """Nothing, unless they have a character here whose name is neither the library's nor another's."""
    crew = set()
    with suppress(Unreadable):
        seats = table.seats.values() if table.saved.snapshot.state else ()
        crew = {(seat.id, seat.name) for seat in seats if seat.role is Role.CREW}
    for row in (row for row in rows if b"SeatOpened" in row.events):
        crew |= {(one.seat, one.name) for one in only(SeatOpened, table.game.stored_events(row.events))}

    def is_theirs(seat: str, name: str) -> bool:
        holders = {one.user for one in table.people.ever_seated if one.seat == seat}
        return holders == {user} or (name in kept and (user in holders or table.battle.imported))

    library = table.saved.snapshot.library or b""
    others = {name for seat, name in crew if not is_theirs(seat, name) or json.encode(name) in library}
    if not (own := {name for _, name in crew} - others):
        return {}
    words = {form: SOMEONE for name in own for form in (name, escape(name))}
    return words | {form: form for name in others for form in (name, escape(name))}


def _in_steps(rows: list[StoredStep], words: Words) -> list[StoredStep]:
    return [
        replace(
            row,
            label=replaced(row.label, words),
            commands=_in_json(row.commands, words),
            events=_in_json(row.events, words),
        )
        for row in rows
    ]


def _in_json(data: bytes, words: Words) -> bytes:
    """`data` has one JSON value a line. What is damaged stays as it is."""
    if any(json.encode(word)[1:-1] in data for word, new in words.items() if new != word):
        with suppress(ValueError):
            return b"\n".join(json.encode(_in_value(json.decode(line), words)) for line in data.split(b"\n"))
    return data


def _in_value(value: Any, words: Words, key: str = "") -> Any:
    match value:
        case dict():
            return {name: _in_value(part, words, name) for name, part in value.items()}
        case list():
            return [_in_value(part, words, key) for part in value]
        case str() if key == "name" or not (key == "type" or _CODE.fullmatch(value)):
            if len(new := replaced(value, words)) <= max(len(value), _SHORTEST_LIMIT):
                return new
            return replaced(value, {word: word if new == word else "?" for word, new in words.items()})
    return value
