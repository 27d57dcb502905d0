"""The entries of a campaign's journal, other than its battles."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from aiosqlite import Connection
from msgspec import Meta, Struct, convert, json, structs

from bot.rules.core.art import ArtRef
from bot.rules.core.entries import LONGEST_NAME
from bot.store.campaigns import Campaign
from bot.store.readback import checked

MOST_ENTRIES = 3000
"""In one campaign."""
LONGEST_TEXT = 1500
LONGEST_ALT = 300


class Kind(StrEnum):
    NARRATION = "narration"
    ROLL = "roll"
    REWARD = "reward"
    NOTE = "note"


class JournalEntry(Struct, frozen=True, omit_defaults=True):
    """All of its text is plain."""

    kind: Kind
    text: Annotated[str, Meta(min_length=1, max_length=LONGEST_TEXT)]
    speaker: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    picture: ArtRef = ""
    alt: Annotated[str, Meta(max_length=LONGEST_ALT)] = ""
    private: bool = False
    """Only for GMs, and the row's subject and author."""

    @property
    def secret(self) -> bool:
        return self.private or self.kind is Kind.NOTE


class Row(Struct, kw_only=True):
    id: int = 0
    game: str
    campaign: int
    at: float
    after_battle: int = 0
    """The id of the last battle to begin before it, which settles a tie in time."""
    channel: int = 0
    """Where it was told, or 0 if it belongs to no channel."""
    author: int = 0
    """Whose words it holds, or whose character gave the reward."""
    subject: int = 0
    """Whose character it is about."""
    battle: int | None = None
    step: int | None = None
    """If it was told in a battle, it stands only while this step does."""
    deleted_at: float | None = None
    entry: JournalEntry


_COLUMNS = ", ".join((*Row.__struct_fields__[:-1], "data"))
_STANDS = """NOT EXISTS
    (SELECT 1 FROM steps WHERE steps.battle = journal.battle AND steps.step = journal.step AND undone)"""
_LIVE = f"game = ? AND campaign = ? AND deleted_at IS NULL AND {_STANDS}"


async def _rows(db: Connection, where: str, *values: object) -> list[Row]:
    found = await db.execute_fetchall(f"SELECT {_COLUMNS} FROM journal WHERE {where} ORDER BY id", values)
    return [
        convert(dict(zip(Row.__struct_fields__, (*columns, json.decode(data)), strict=True)), Row)
        for *columns, data in found
    ]


async def of_campaign(db: Connection, campaign: Campaign) -> list[Row]:
    """Those that are neither deleted nor undone, oldest first."""
    return await _rows(db, _LIVE, campaign.game, campaign.key)


async def count(db: Connection, game: str, campaign: int) -> int:
    [(number,)] = await db.execute_fetchall(f"SELECT count(*) FROM journal WHERE {_LIVE}", (game, campaign))
    return int(number)


async def deleted(db: Connection) -> list[Row]:
    return await _rows(db, "deleted_at NOT NULL")


async def of_member(db: Connection, user: int) -> list[Row]:
    return await _rows(db, "? IN (author, subject)", user)


async def last_battle(db: Connection) -> int:
    [(number,)] = await db.execute_fetchall("SELECT max(id) FROM battles")
    return int(number or 0)


async def add(db: Connection, row: Row) -> int:
    values = (None, *structs.astuple(row)[1:-1], checked(row.entry, "the journal's entry"))
    marks = ", ".join("?" for _ in values)
    cursor = await db.execute(f"INSERT INTO journal ({_COLUMNS}) VALUES ({marks})", values)
    assert cursor.lastrowid
    return cursor.lastrowid


async def rewrite(db: Connection, number: int, entry: JournalEntry) -> None:
    data = checked(entry, "the journal's entry")
    await db.execute("UPDATE journal SET data = ? WHERE id = ?", (data, number))


async def mark(db: Connection, number: int, deleted_at: float | None) -> None:
    await db.execute("UPDATE journal SET deleted_at = ? WHERE id = ?", (deleted_at, number))


async def remove(db: Connection, numbers: Iterable[int]) -> None:
    await db.executemany("DELETE FROM journal WHERE id = ?", [(number,) for number in numbers])


async def detach(db: Connection, battle: int) -> None:
    """Let the entries that stand in a battle outlast it."""
    await db.execute(
        f"UPDATE journal SET battle = NULL, step = NULL WHERE battle = ? AND {_STANDS}", (battle,)
    )


async def forget(db: Connection, user: int) -> None:
    await db.execute("DELETE FROM journal WHERE ? IN (author, subject)", (user,))
