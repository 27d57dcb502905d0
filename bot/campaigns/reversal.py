"""Undo for belongings and campaigns."""

from collections.abc import Mapping
from typing import Any

from aiosqlite import Connection
from msgspec import Struct, convert, json

from bot.campaigns import inventory, management, patches
from bot.campaigns.patches import Conflict, Patch
from bot.game_api.game import Game
from bot.refusals import NotNow
from bot.store import battles, belongings, campaigns, documents, journal
from bot.store.belongings import Kept
from bot.store.campaigns import Campaign
from bot.store.documents import Key, Row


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
    journalled: list[int] = []
    """The journal's entries that tell of the change."""

    @property
    def deletes(self) -> bool:
        """Whether the change put something among the deleted things."""
        return any(
            patch.path == ["deleted_at"] or (not patch.path and "deleted_at" in (patch.old or ()))
            for _, found in self.changes
            for patch in found
        )


def _opened(row: Row | None) -> Any:
    return row and row | {"data": json.decode(row["data"])}


async def finish(
    db: Connection, games: Mapping[str, Game], before: Mapping[Key, Row], now: float
) -> Reversal | None:
    """End a change: keep the parts that it deleted, and return what leads back to `before`, if anything."""
    after = await documents.every(db)
    changed = [key for key, row in before.items() if key[0] == "belongings" and after.get(key, row) != row]
    for key in changed:
        for game in games.values():
            if before[key]["kind"] == game.keeping.personal:
                await inventory.keep_lost_parts(db, game.keeping, _kept(before[key]), after[key]["data"], now)
    after = await documents.every(db) if changed else after
    for key in after.keys() - before.keys():
        # What everyone starts with was there all along, so Undo leaves it, with any loans that it has.
        for game in games.values():
            row = after[key]
            if game.keeping.blank and row.get("kind") == game.keeping.personal and "deleted_at" not in row:
                before = {**before, key: row | {"data": game.keeping.blank}}
    rows = {**before, **after}
    changes = [
        (key, found)
        for key in rows
        if before.get(key) != after.get(key)
        and (found := patches.between(_opened(after.get(key)), _opened(before.get(key))))
    ]
    return Reversal(changes, [rows[key].get("owner", 0) for key, _ in changes]) if changes else None


def _kept(row: Row) -> Kept:
    return Kept(row["id"], row["kind"], row["owner"], row["name"], row["data"], None, row["campaign"])


async def undo(db: Connection, games: Mapping[str, Game], reversal: Reversal, now: float) -> None:
    """Take a change back, through the same checks as any other."""
    rows = await documents.every(db)
    for key, found in reversal.changes:
        if key not in rows:
            raise NotNow("That has been restored or erased since.", "There is nothing left to undo.")
        row = _opened(rows[key])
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
        if key[0] == "belongings":
            await _put_belonging(db, games, rows[key], row, now)
        else:
            await _put_campaign(db, games, rows[key], row)
    await journal.remove(db, reversal.journalled)
    if (taken := reversal.taken) and (saved := await battles.load(db, taken.battle)):
        saved.battle.carry_over.offers_taken = [
            mark for mark in saved.battle.carry_over.offers_taken if mark not in taken.marks
        ]
        await battles.save(db, saved)


async def _put_campaign(db: Connection, games: Mapping[str, Game], stored: Row, row: Row | None) -> None:
    was = json.decode(stored["data"], type=Campaign)
    if row is None:
        # Only a main campaign gets its row in a change that can be undone.
        campaign = Campaign(id=was.id, game=was.game, name=games[was.game].title, main=True)
    else:
        campaign = convert(row["data"], Campaign, str_keys=True)
    if set(campaign.gms) - set(was.gms):
        campaign.gms_told_in = 0  # A GM who is back is news again.
    if "deleted_at" in stored and row and "deleted_at" not in row:
        await management.bring_back(db, games.values(), campaign)
    else:
        await inventory.require_live(db, campaign.key)
        await management.require_sound(db, games.values(), campaign)
        await campaigns.save(db, campaign)


async def _put_belonging(
    db: Connection, games: Mapping[str, Game], stored: Row, row: Row | None, now: float
) -> None:
    keeping = next(game.keeping for game in games.values() if stored["kind"] in game.keeping.kinds)
    await inventory.require_live(db, stored["campaign"])
    if kept := await belongings.get(db, stored["id"]):
        await inventory.require_in_step(db, keeping, kept, row and row["data"])
        if row is None:
            await inventory.discard(db, kept, now)
        else:
            await inventory.replace(db, keeping, kept, row["data"], row["name"])
    elif row is None:
        await belongings.remove(db, stored["id"])
    elif "deleted_at" in row:
        raise NotNow(f"{stored['name']} has been deleted since.", "Restore it, then tap Undo again.")
    else:
        await inventory.bring_back(db, keeping, _kept(stored))
