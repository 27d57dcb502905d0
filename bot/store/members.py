"""Everything stored about a person, so that it can be shown to them or forgotten."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from aiosqlite import Connection
from msgspec import Raw, Struct, json

from bot.store import belongings, campaigns, entries, journal, purging
from bot.store.campaigns import Campaign

_UNDOS = (b'{"type":"Reversal"', b'{"type":"Reseated"', b'{"type":"LibraryChange"')


class SeatHeld(Struct):
    battle: int
    channel: str
    seat: str
    name: str
    held: bool


class FactKnown(Struct):
    battle: int
    kind: str
    seat: str
    name: str


class HeldBelonging(Struct, omit_defaults=True):
    kind: str
    campaign: str
    data: Raw
    deleted_at: float | None = None
    """When it or its campaign was deleted."""


class Move(Struct):
    battle: int
    seat: str
    command: Raw
    """With any words that were typed."""


class Journalled(Struct):
    game: str
    at: float
    entry: journal.JournalEntry


class PersonalData(Struct):
    user: str
    pings: bool
    seats: list[SeatHeld]
    belongings: list[HeldBelonging]
    drafts: list[Raw]
    moves: list[Move]
    facts: list[FactKnown]
    campaigns_run: list[str]
    made_for_the_group_in: list[str]
    campaigns_picked: dict[str, int]
    games: list[Raw]
    library: list[entries.Authored]
    library_shared_with_them: list[str]
    library_drafts: list[Raw]
    journal: list[Journalled]
    """What they wrote, and the rolls and rewards of their characters."""
    offers: list[Raw]
    """What their recent buttons hold. An Undo, which can hold other people's things, is only named."""


async def quiet(db: Connection) -> set[int]:
    return {user for (user,) in await db.execute_fetchall("SELECT user FROM quiet")}


async def set_pings(db: Connection, user: int, wanted: bool) -> None:
    await db.execute(
        "DELETE FROM quiet WHERE user = ?" if wanted else "REPLACE INTO quiet VALUES (?)", (user,)
    )


async def _every_campaign(db: Connection) -> list[Campaign]:
    return await campaigns.stored(db) + [campaign for campaign, _ in await campaigns.deleted(db)]


async def _belongings(db: Connection, user: int, mains: Mapping[str, str]) -> list[HeldBelonging]:
    names = {campaign.id: campaign.name for campaign in await _every_campaign(db)}
    gone = {campaign.id: when for campaign, when in await campaigns.deleted(db)}
    marked = {kept.id: when for kept, when in await belongings.deleted(db, user)}
    return [
        HeldBelonging(
            kept.kind,
            names.get(kept.campaign) or mains.get(kept.kind, ""),
            Raw(kept.data),
            marked.get(kept.id) or gone.get(kept.campaign),
        )
        for kept in await belongings.ever_owned(db, user)
    ]


async def _data(db: Connection, table: str, user: int) -> list[bytes]:
    rows = await db.execute_fetchall(f"SELECT data FROM {table} WHERE user = ?", (user,))
    return [data for (data,) in rows]


async def export(
    db: Connection, user: int, mains: Mapping[str, str] | None = None, games: Sequence[Raw] = ()
) -> bytes:
    """`mains` names the main campaign for each kind of belonging. `games` are their seats at clocks."""
    seats = await db.execute_fetchall(
        "SELECT battle, channel, seat, name, held FROM seats JOIN battles ON id = battle WHERE user = ?",
        (user,),
    )
    facts = await db.execute_fetchall("SELECT battle, kind, seat, name FROM facts WHERE user = ?", (user,))
    every = await _every_campaign(db)
    found = PersonalData(
        str(user),
        user not in await quiet(db),
        [
            SeatHeld(battle, str(channel), seat, name, bool(held))
            for battle, channel, seat, name, held in seats
        ],
        await _belongings(db, user, mains or {}),
        list(map(Raw, await _data(db, "drafts", user))),
        await _moves(db, user),
        [FactKnown(*row) for row in facts],
        [campaign.name for campaign in every if user in campaign.gms],
        [campaign.name for campaign in every if user in campaign.makers.values()],
        {game: pick.campaign for game, pick in (await campaigns.picks(db, user)).items()},
        list(games),
        await entries.authored(db, user),
        await entries.shared_with(db, user),
        list(map(Raw, await _data(db, "entry_drafts", user))),
        [Journalled(row.game, row.at, row.entry) for row in await journal.of_member(db, user)],
        [Raw(b'"Undo"' if data.startswith(_UNDOS) else data) for data in await _data(db, "offers", user)],
    )
    return json.format(json.encode(found))


async def _moves(db: Connection, user: int) -> list[Move]:
    rows = await db.execute_fetchall(
        "SELECT battle, seat, commands FROM steps JOIN movers USING (battle, step) WHERE user = ?"
        " ORDER BY battle, step",
        (user,),
    )
    moves = []
    for battle, seat, commands in rows:
        with suppress(ValueError):
            given = json.decode(commands, type=list[tuple[str, Raw]])
            moves += [Move(battle, seat, command) for mover, command in given if mover == seat]
    return moves


async def live_battles(db: Connection, user: int) -> list[int]:
    rows = await db.execute_fetchall(
        "SELECT DISTINCT id FROM battles JOIN seats ON id = battle WHERE user = ? AND held AND NOT closed"
        " ORDER BY id",
        (user,),
    )
    return [battle for (battle,) in rows]


async def names_in_channels(db: Connection, user: int) -> list[tuple[int, int, str]]:
    """Each battle that is named for this person in a channel: its id, the channel, and their name there."""
    rows = await db.execute_fetchall(
        """SELECT DISTINCT id, channel, name FROM battles JOIN seats ON id = battle
        WHERE user = ? AND channel AND instr(CAST(data AS TEXT), '"naming":{')""",
        (user,),
    )
    return [(battle, channel, name) for battle, channel, name in rows]


async def battles_with_traces(db: Connection, user: int) -> list[int]:
    """The battles that can hold this person's name or a copy of their belongings. A file can bring one in."""
    rows = await db.execute_fetchall(
        """SELECT battle FROM seats WHERE user = ?1 UNION SELECT battle FROM facts WHERE user = ?1
        UNION SELECT id FROM battles WHERE instr(CAST(data AS TEXT), '"imported":true')""",
        (user,),
    )
    return [battle for (battle,) in rows]


async def forget(db: Connection, user: int) -> None:
    # A live battle remembers only that someone once held or saw the seat, which keeps its secrets shut.
    in_live = "user = ? AND battle IN (SELECT id FROM battles WHERE NOT closed)"
    await db.execute(f"UPDATE OR REPLACE seats SET user = 0, name = '', held = 0 WHERE {in_live}", (user,))
    await db.execute(f"UPDATE OR REPLACE facts SET user = 0, name = '' WHERE {in_live}", (user,))
    # A battle that was called off can be taken up again.
    await db.execute("UPDATE OR REPLACE facts SET user = 0 WHERE user = ? AND kind = 'owns'", (user,))
    for table in ("seats", "facts", "movers", "drafts", "entry_drafts", "quiet", "picks"):
        await db.execute(f"DELETE FROM {table} WHERE user = ?", (user,))
    await db.execute("DELETE FROM belongings WHERE owner = ?", (user,))
    await journal.forget(db, user)
    for campaign in await _every_campaign(db):
        if user in (*campaign.gms, *campaign.makers.values()):
            campaign.gms = [one for one in campaign.gms if one != user]
            campaign.makers = {key: maker for key, maker in campaign.makers.items() if maker != user}
            await campaigns.save(db, campaign)
    # Someone else's Undo can hold a copy of what was theirs.
    await db.execute("DELETE FROM offers WHERE user = ? OR instr(CAST(data AS TEXT), ?)", (user, str(user)))
    await purging.owe_erasure(db)
