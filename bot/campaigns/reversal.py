"""Undo for what is kept outside battles: belongings and campaigns."""

from collections.abc import Mapping
from typing import Any

from aiosqlite import Connection
from msgspec import Struct, json

from bot.campaigns import patches
from bot.campaigns.inventory import require_change, require_free, require_room
from bot.campaigns.patches import Conflict, Patch
from bot.game_api.game import Game
from bot.refusals import NotNow
from bot.store import battles, belongings, documents
from bot.store.documents import Key, Row
from bot.store.readback import checked


class Taken(Struct):
    """Save offers that were taken from a battle, as its `offers_taken` marks them."""

    battle: int
    marks: list[str]


class Reversal(Struct, tag=True):
    """What takes one change back. It holds only the parts that changed, so later changes to others stand."""

    changes: list[tuple[Key, list[Patch]]]
    owners: list[int]
    """Whose belongings it holds parts of, so that forgetting one of them erases it."""
    taken: Taken | None = None
    """What the battle will offer again."""


def _opened(row: Row | None) -> Any:
    return row and row | {"data": json.decode(row["data"])}


def between(before: Mapping[Key, Row], after: Mapping[Key, Row]) -> Reversal | None:
    """What leads from `after` back to `before`, if they differ."""
    rows = {**before, **after}
    changes = [
        (key, found)
        for key in rows
        if before.get(key) != after.get(key)
        and (found := patches.between(_opened(after.get(key)), _opened(before.get(key))))
    ]
    return Reversal(changes, [rows[key].get("owner", 0) for key, _ in changes]) if changes else None


async def undo(db: Connection, games: Mapping[str, Game], reversal: Reversal) -> None:
    """Take a change back, through the same checks as any other."""
    rows = await documents.every(db)
    for key, found in reversal.changes:
        row = _opened(rows.get(key))
        try:
            for patch in found:
                row = patches.applied(row, patch)
        except Conflict as conflict:
            if conflict.newcomer:
                raise NotNow(
                    f"There is a new {conflict.newcomer} now.", "Delete that one, then tap Undo again."
                ) from None
            raise NotNow(
                "That has been changed again since.",
                "Undo the later change, or change it back, and tap again.",
            ) from None
        match key:
            case "belongings", int(number):
                await _restore_belonging(db, games, number, row)
            case _:
                await documents.put(db, key, row and row | {"data": json.encode(row["data"])})
    if (taken := reversal.taken) and (saved := await battles.load(db, taken.battle)):
        saved.battle.carry_over.offers_taken = [
            mark for mark in saved.battle.carry_over.offers_taken if mark not in taken.marks
        ]
        await battles.save(db, saved)


async def _restore_belonging(db: Connection, games: Mapping[str, Game], number: int, row: Row | None) -> None:
    kept = await belongings.get(db, number)
    if row:
        keeping = next(game.keeping for game in games.values() if row["kind"] in game.keeping.types)
        row = row | {"data": checked(row["data"], row["name"], keeping.types[row["kind"]])}
        if kept:
            await require_change(db, keeping, kept, row["name"], row["data"])
        else:
            await require_room(db, row["kind"], row["owner"], row["name"], row["campaign"])
    elif kept:
        require_free(kept)
    await documents.put(db, ("belongings", number), row)
