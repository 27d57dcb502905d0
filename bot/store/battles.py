"""Battles and who sits at them."""

from contextlib import suppress
from typing import Self

from aiosqlite import Connection
from msgspec import Struct, convert, json, structs, to_builtins

from bot.rules.core.commands import Command
from bot.rules.core.dice import commitment
from bot.rules.core.seats import SeatId
from bot.store.readback import checked
from bot.store.steps import whole_state


class Seal(Struct):
    """A dice secret, in hex, and the first step that it serves."""

    first_step: int
    commitment: str
    secret: str
    """Empty for one that an imported file kept back."""

    @classmethod
    def of(cls, first_step: int, secret: bytes) -> Self:
        return cls(first_step, commitment(secret), secret.hex())


class UndoTo(Struct, tag=True):
    step: int


class Overrule(Struct, tag=True):
    command: Command
    more: list[Command] = []
    """Edits that were asked for while the first still waited."""


class ExportWhole(Struct, tag=True):
    pass


class TakeSide(Struct, tag=True):
    """For a GM who has seen another side's secrets. `seats` says who asks."""

    side: SeatId


class Proposal(Struct):
    """Something that waits for the agreement of other sides."""

    id: int
    seat: SeatId
    """The asker's side, or the GM."""
    wish: UndoTo | Overrule | ExportWhole | TakeSide
    text: str
    waiting: list[SeatId]


class BattleInfo(Struct, kw_only=True):
    """All that is known of a battle beside its state, steps and people."""

    game: str
    title: str
    tag: str
    """Random, to tell this battle's posts from any others."""
    seals: list[Seal]
    guided: bool = False
    campaign: bool = False
    """Whether belongings are lent to it and settled by it."""
    over: bool = False
    paused: bool = False
    advice: bool = True
    """Whether the GM allows it."""
    autopilot: list[SeatId] = []
    thinking: int = 0
    """While the autopilot has moves to make, the number of its next slice of them."""
    prompt_ids: dict[str, int] = {}
    shared_ids: list[int] = []
    """The open prompt ids that several seats have had in common."""
    last_id: int = 0
    epoch: int = 0
    """Rises with every round and undo, so that a beat never grows across one."""
    waits: list[tuple[SeatId, str]] = []
    """The latest waits that have had their ping."""
    off_since: dict[SeatId, float | None] = {}
    """When play last stopped waiting on each seat, or None while it waits."""
    beat: str = ""
    """The beat of the last post, if it was one. Only that post can still grow."""
    beats: int = 0
    tips: list[str] = []
    tip: str = ""
    """What a lesson with no course has to say about the choice at hand."""
    course: str = ""
    """The scenario whose course this lesson follows, if any."""
    exercises: list[int] = []
    """For each exercise of the course that is done, the step that did it."""
    equipped: list[SeatId] = []
    """The sides whose holders have been asked for what they keep."""
    restored: bool = False
    """Set in a backup, whose dice secret may have been revealed since."""
    deadline: float = 0
    """Seconds allowed for each wait, or 0 for no limit."""
    due_at: float | None = None
    remind_at: float | None = None
    missed: int = 0
    """Deadlines that have passed since anyone acted."""
    proposal: Proposal | None = None
    began: float = 0
    result: str = ""
    """How it ended, once it is closed."""
    imported: bool = False
    damaged: bool = False
    """Set on loading if only part of this could be read."""
    just_given: list[SeatId] = []
    """Seats whose new holder has not acted yet, so that the giver can take them back."""
    returned: dict[int, int] = {}
    """Belongings that it has given back, each with a checksum that says if it can borrow them again."""
    carried: bool = False
    """Whether giving one back has changed it."""
    promised: list[str] = []
    """What the channel was last told would carry over."""
    taken_home: list[str] = []
    """The save offers that have been taken, each after its seat."""

    @property
    def in_journal(self) -> bool:
        return self.campaign or bool(self.taken_home)


class Holder(Struct):
    seat: SeatId
    user: int
    name: str
    held: bool = True
    """False once given up. A former holder still knows the seat's secrets."""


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
    holders: list[Holder]
    state: bytes
    campaign: int = 0
    campaign_name: str = ""
    """Empty for a main campaign."""
    loans: list[Loan] = []
    """As they stood when it was loaded."""


_LOAD = """
SELECT battles.id, channel, closed, battles.step, CAST(battles.data AS BLOB),
    board_message, board_step, board_headline, board_buried,
    (SELECT json_group_array(json_array(seat, user, name, held)) FROM seats WHERE battle = battles.id),
    CAST(state AS BLOB), key, CAST(battle_libraries.data AS BLOB), campaign,
    (SELECT json_extract(CAST(data AS TEXT), '$.name') FROM campaigns WHERE id = battles.campaign),
    (SELECT json_group_array(json_array(id, kind, name, owner, seat, stale))
        FROM loans JOIN belongings ON id = belonging WHERE battle = battles.id)
FROM battles
LEFT JOIN snapshots ON snapshots.battle = battles.id AND snapshots.step = battles.step
LEFT JOIN battle_libraries ON battle_libraries.id = snapshots.library
"""


async def load(db: Connection, battle: int) -> StoredBattle | None:
    return await _load(db, "WHERE battles.id = ?", battle)


async def latest(db: Connection, channel: int) -> StoredBattle | None:
    """The channel's live battle, or else its last one."""
    return await _load(db, "WHERE channel = ? ORDER BY battles.id DESC LIMIT 1", channel)


async def _load(db: Connection, where: str, value: int) -> StoredBattle | None:
    for row in await db.execute_fetchall(_LOAD + where, (value,)):
        number, channel, closed, step, data, *board, seats = row[:-6]
        state, (campaign, named, lent) = whole_state(*row[-6:-3]), row[-3:]
        holders = [Holder(seat, user, name, bool(held)) for seat, user, name, held in json.decode(seats)]
        loans = json.decode(lent, type=list[Loan])
        return StoredBattle(
            number,
            channel,
            bool(closed),
            step,
            _read(data),
            Board(*board),
            holders,
            state,
            campaign,
            named or "",
            loans,
        )
    return None


def _read(data: bytes) -> BattleInfo:
    """The battle, or as many fields as can be read of a damaged one, whose game may then be blank."""
    with suppress(ValueError):
        return json.decode(data, type=BattleInfo)
    blank = BattleInfo(
        game="", title="A damaged battle", tag="0" * 8, seals=[Seal(1, "0" * 64, "")], damaged=True
    )
    for end in reversed([at for at, byte in enumerate(data) if byte == ord(",")]):
        with suppress(ValueError, TypeError):
            fields = to_builtins(blank) | json.decode(data[:end] + b"}") | {"damaged": True}
            return convert(fields, BattleInfo, str_keys=True)
    return blank


async def create(db: Connection, channel: int, battle: BattleInfo) -> StoredBattle:
    cursor = await db.execute(
        "INSERT INTO battles (channel, data) VALUES (?, ?)", (channel, checked(battle, "the battle"))
    )
    assert cursor.lastrowid
    return StoredBattle(cursor.lastrowid, channel, False, 0, battle, Board(), [], b"")


async def save(db: Connection, saved: StoredBattle) -> None:
    battle = saved.battle
    await db.execute(
        "UPDATE battles SET campaign = ?, closed = ?, step = ?, wake_at = ?, data = ? WHERE id = ?",
        (
            saved.campaign,
            saved.closed,
            saved.step,
            0 if battle.thinking else battle.remind_at or battle.due_at,
            checked(battle, "the battle"),
            saved.id,
        ),
    )


async def save_holders(db: Connection, saved: StoredBattle) -> None:
    await db.execute("DELETE FROM seats WHERE battle = ?", (saved.id,))
    await db.executemany(
        "INSERT INTO seats VALUES (?, ?, ?, ?, ?)",
        [(saved.id, *structs.astuple(holder)) for holder in saved.holders],
    )


async def add_mark(db: Connection, battle: int, seat: SeatId, user: int) -> None:
    await db.execute("INSERT OR IGNORE INTO seats VALUES (?, ?, ?, '', 0)", (battle, seat, user))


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


async def of_campaign(db: Connection, game: str, campaign: int) -> list[int]:
    """The battles that count for a campaign, or that something was kept from, latest first."""
    rows = await db.execute_fetchall(
        "SELECT id, CAST(data AS BLOB) FROM battles WHERE campaign = ? ORDER BY id DESC", (campaign,)
    )
    return [number for number, data in rows if (battle := _read(data)).in_journal and battle.game == game]
