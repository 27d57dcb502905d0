"""The row of each battle, loaded with its state, people and loans."""

from aiosqlite import Connection
from msgspec import Struct, json, structs

from bot.rules.core.seats import SeatId
from bot.store import battle_info, people
from bot.store.battle_info import BattleInfo
from bot.store.people import People
from bot.store.record.snapshots import Snapshot


class Board(Struct):
    message: int | None = None
    step: int = -1
    headline: str = ""
    buried: bool = False
    """Whether the bot has posted below it."""


class Loan(Struct, array_like=True):
    key: int
    kind: str
    name: str
    owner: int
    seat: SeatId
    stale: int


class StoredBattle(Struct):
    id: int
    channel: int
    closed: bool
    step: int
    battle: BattleInfo
    board: Board
    people: People
    snapshot: Snapshot
    campaign: int = 0
    campaign_name: str = ""
    """Empty for a main campaign."""
    loans: list[Loan] = []
    """As they stood when it was loaded."""
    aside: bool = False
    """Whether another battle has its channel, so that no command there means this one."""
    prep_unchecked: bool = False
    """Whether its GMs, or who may read an entry, have changed since its library was checked."""


_LOAD = """
SELECT battles.id, channel, closed, battles.step, CAST(battles.data AS BLOB),
    board_message, board_step, board_headline, board_buried,
    (SELECT json_group_array(json_array(seat, user, name, held)) FROM seats WHERE battle = battles.id),
    (SELECT json_group_array(json_array(kind, seat, user, name)) FROM facts WHERE battle = battles.id),
    CAST(state AS BLOB), key, CAST(battle_libraries.data AS BLOB), campaign,
    (SELECT json_extract(CAST(data AS TEXT), '$.name') FROM campaigns WHERE id = battles.campaign),
    (SELECT json_group_array(json_array(id, kind, name, owner, seat, stale))
        FROM loans JOIN belongings ON id = belonging WHERE battle = battles.id), aside,
    battles.id IN prep_checks
FROM battles
LEFT JOIN snapshots ON snapshots.battle = battles.id AND snapshots.step = battles.step
LEFT JOIN battle_libraries ON battle_libraries.id = snapshots.library
"""


async def load(db: Connection, battle: int) -> StoredBattle | None:
    return await _load(db, "WHERE battles.id = ?", battle)


async def latest(db: Connection, channel: int) -> StoredBattle | None:
    """The channel's live battle, or else its last one."""
    return await _load(db, "WHERE channel = ? AND NOT aside ORDER BY battles.id DESC LIMIT 1", channel)


async def queue(db: Connection, channel: int) -> list[int]:
    """The battles that are open in a channel and stand aside, oldest first."""
    query = "SELECT id FROM battles WHERE channel = ? AND aside AND NOT closed ORDER BY id"
    return [battle for (battle,) in await db.execute_fetchall(query, (channel,))]


async def _load(db: Connection, where: str, value: int) -> StoredBattle | None:
    for row in await db.execute_fetchall(_LOAD + where, (value,)):
        number, channel, closed, step, data, *board = row[:9]
        seats, facts, state, key, library, campaign, name, lent, aside, unchecked = row[9:]
        battle, seated = battle_info.decode(data), people.decode(seats, facts)
        snapshot, loans = Snapshot(state or b"", key, library), json.decode(lent, type=list[Loan])
        return StoredBattle(
            number,
            channel,
            bool(closed),
            step,
            battle,
            Board(*board),
            seated,
            snapshot,
            campaign,
            name or "",
            loans,
            bool(aside),
            bool(unchecked),
        )
    return None


async def create(db: Connection, channel: int, battle: BattleInfo, aside: bool = False) -> StoredBattle:
    cursor = await db.execute(
        "INSERT INTO battles (channel, data, aside) VALUES (?, ?, ?)",
        (channel, battle_info.encode(battle), aside),
    )
    assert cursor.lastrowid
    return StoredBattle(
        cursor.lastrowid, channel, False, 0, battle, Board(), People(), Snapshot(), aside=aside
    )


async def save(db: Connection, saved: StoredBattle) -> None:
    battle = saved.battle
    await db.execute(
        "UPDATE battles SET campaign = ?, closed = ?, aside = ?, step = ?, wake_at = ?, data = ?"
        " WHERE id = ?",
        (
            saved.campaign,
            saved.closed,
            saved.aside,
            saved.step,
            0 if battle.thinking else battle.timing.remind_at or battle.timing.due_at,
            battle_info.encode(battle),
            saved.id,
        ),
    )


async def mark_prep_checked(db: Connection, battle: int) -> None:
    await db.execute("DELETE FROM prep_checks WHERE battle = ?", (battle,))


async def save_board(db: Connection, battle: int, board: Board) -> None:
    await db.execute(
        "UPDATE battles SET board_message = ?, board_step = ?, board_headline = ?, board_buried = ?"
        " WHERE id = ?",
        (*structs.astuple(board), battle),
    )


async def agenda(db: Connection) -> list[tuple[int, bool, float | None]]:
    """Each battle with work ahead: its id, whether its channel is owed something, and its next timer."""
    rows = await db.execute_fetchall(
        "SELECT id, board_step < step, wake_at FROM battles WHERE board_step < step OR wake_at NOT NULL"
    )
    return [(battle, bool(owed), wake_at) for battle, owed, wake_at in rows]


async def live(db: Connection) -> list[int]:
    return [battle for (battle,) in await db.execute_fetchall("SELECT id FROM battles WHERE NOT closed")]


async def of_campaign(db: Connection, game: str, campaign: int, holding: str = "") -> list[int]:
    """The battles that count for a campaign, or that something was kept from, latest first.

    With `holding`, only those whose row has that text.
    """
    rows = await db.execute_fetchall(
        "SELECT id, CAST(data AS BLOB) FROM battles WHERE campaign = ? AND instr(CAST(data AS TEXT), ?)"
        " ORDER BY id DESC",
        (campaign, holding),
    )
    return [
        number
        for number, data in rows
        if (battle := battle_info.decode(data)).in_journal and battle.game == game
    ]


async def last_campaign(db: Connection, game: str, channel: int) -> int | None:
    """The campaign of the channel's latest battle of this game that is in a journal."""
    query = "SELECT campaign, CAST(data AS BLOB) FROM battles WHERE channel = ? ORDER BY id DESC"
    async with db.execute(query, (channel,)) as rows:
        async for campaign, data in rows:
            if (battle := battle_info.decode(data)).in_journal and battle.game == game:
                return int(campaign)
    return None
