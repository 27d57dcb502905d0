"""What a battle does to the belongings that it has borrowed. Every claim about that is drawn from `plan`."""

import logging
import zlib
from contextlib import suppress
from typing import NamedTuple

from aiosqlite import Connection
from msgspec import Raw, json
from msgspec.structs import replace

from bot.battles.model.table import Table
from bot.campaigns import directory
from bot.game_api.game import Game
from bot.game_api.keeping import Keeping, Terms
from bot.library import guild_library
from bot.narration.english import joined, listing
from bot.narration.markdown import escape
from bot.refusals import Unreadable
from bot.store import battles, belongings, people
from bot.store.belongings import Kept
from bot.store.readback import checked

log = logging.getLogger(__name__)

SPENT = -1
"""In place of a checksum: the battle's gains are already in the belonging, so it is not lent again."""


class Settled(NamedTuple):
    kept: Kept
    data: bytes
    """As the battle leaves it."""

    @property
    def changed(self) -> bool:
        return bool(json.decode(self.data) != json.decode(self.kept.data))


async def plan(db: Connection, table: Table) -> list[Settled]:
    """Each borrowed belonging as it would be if the battle closed now."""
    return await _settled(db, table, await belongings.borrowed(db, table.id))


async def _settled(db: Connection, table: Table, borrowed: list[Kept]) -> list[Settled]:
    keeping = table.game.keeping
    if not borrowed:
        return []
    given: dict[int, Terms] = {}
    with suppress(Unreadable):  # Outside the guard below: trouble with the file must stop the whole step.
        given = {kept.id: await terms(db, table, kept) for kept in borrowed if keeping.pieces}
    try:
        state = table.state
        if keeping.refresh:
            state = table.game.read_state(json.encode(state))
            for kept in borrowed:
                keeping.refresh(state, kept.id, kept.data)
        left, settled = table.rules.settle(state), []
        for kept in (one for one in borrowed if one.id in left):
            data = keeping.rejoined(kept.data, left[kept.id])
            if keeping.pieces:
                data = keeping.pieces.settle(state, kept.id, kept.data, data, given[kept.id])
            settled.append(Settled(kept, checked(Raw(data), kept.name, keeping.types.get(kept.kind))))
    except Exception:
        # A battle must always be able to end, or it would hold its channel and all that it borrowed.
        log.exception("Battle %d could not be settled", table.id)
        return []
    return settled


async def terms(db: Connection, table: Table, kept: Kept) -> Terms:
    seated, lenders = table.people, {loan.seat: loan.owner for loan in table.saved.loans}
    names = {holder.user: holder.name for holder in seated.ever_seated}
    users = {side: holder.user for side in table.sides for holder in seated.holders(side)} | lenders
    return Terms(
        battle=table.id,
        tag=zlib.crc32(table.battle.tag.encode()),
        began=table.battle.began,
        content=await guild_library.whole(db, table.game),
        settings=(await directory.by_key(db, table.game, kept.campaign)).settings,
        players={seat: (user, names.get(user, "")) for seat, user in users.items()},
        passed_on=any(seated.owners(seat) - {user} for seat, user in lenders.items() if user == kept.owner),
    )


def lines(table: Table, settled: list[Settled]) -> list[str]:
    """A line of Markdown for each belonging that changes."""
    describe = table.game.keeping.describe
    told = (
        describe(table.state, one.kept.id, one.kept.data, one.data) if describe else escape(one.kept.name)
        for one in settled
        if one.changed
    )
    return [f"- {line}" for line in told if line]


async def promise(db: Connection, table: Table, offers: bool) -> str:
    """Markdown for the closing post: what closing will save. The battle remembers what was said."""
    settled = await plan(db, table)
    table.battle.carry_over.promised = lines(table, settled)
    if table.battle.carry_over.promised:
        rest = offers and "-# Anything else is kept only by its button below."
        absent = [escape(one.kept.name) for one in settled if await _changed_unattended(db, table, one)]
        back = absent and (
            f"-# No move came from whoever keeps {listing(absent, 4)}."
            " **Deleted things** in `/campaign list` will have the sheet as it was."
        )
        return joined("**What carries over**", *table.battle.carry_over.promised, back, rest, by="\n")
    if table.battle.guided:
        return ""
    if settled:
        rest = " Anything else is kept only by its button below." if offers else ""
        return f"-# This battle changes nothing that is saved{except_clause(table)}.{rest}"
    if offers:
        return "-# Nothing is kept from this battle, unless you keep it with a button below."
    return "-# Nothing is kept from this battle."


def except_clause(table: Table) -> str:
    """Return the clause that a claim of no change needs, in a battle that borrowed something."""
    unannounced = table.game.keeping.unannounced
    return unannounced and f" (except {unannounced})"


def checksum(keeping: Keeping, data: bytes) -> int:
    """A digest of a returned belonging. The battle can borrow it again only while that matches."""
    return 0 if keeping.refresh else zlib.crc32(keeping.lent_part(data))


async def is_unattended(db: Connection, table: Table, key: int, owner: int) -> bool:
    """Whether a belonging's owner neither brought it nor has made a move."""
    return key in table.battle.carry_over.fetched and not await people.has_moved(db, table.id, owner)


async def _changed_unattended(db: Connection, table: Table, settled: Settled) -> bool:
    return settled.changed and await is_unattended(db, table, settled.kept.id, settled.kept.owner)


async def give_back(db: Connection, table: Table, settled: Settled, early: bool = False) -> None:
    """`early` is for a battle that is over and still open, whose ending can yet be undone."""
    keeping, key, data = table.game.keeping, settled.kept.id, settled.data
    told = bool(lines(table, [settled]))
    spent = keeping.refresh and settled.changed
    if keeping.pieces:
        data = keeping.pieces.with_receipt(settled.kept.data, data, table.id, "") if early else data
        spent = told or data != settled.data  # Anything else comes out the same when it is settled again.
    if await _changed_unattended(db, table, settled):
        was, began = settled.kept, table.battle.began
        await belongings.add(db, was.kind, was.owner, was.name, was.data, was.campaign, deleted_at=began)
    await belongings.update(db, key, data)
    await belongings.take_back(db, table.id, key)
    await free_pieces(db, table.game, key)
    table.battle.carry_over.changed_any |= told
    table.battle.carry_over.returned[key] = SPENT if spent else checksum(keeping, settled.data)


async def free_pieces(db: Connection, game: Game, key: int) -> None:
    """Let go of any piece that is held for a battle with no loan: one that is gone, or of another server."""
    if game.keeping.pieces and (kept := await belongings.get(db, key)):
        data = game.keeping.pieces.free(
            kept.data, await belongings.borrowers(db, key), await battles.live(db)
        )
        if data != kept.data:
            await belongings.update_pieces(db, key, data)


async def borrowers(db: Connection, game: Game, kept: Kept) -> list[Table]:
    found = [await battles.load(db, battle) for battle in await belongings.borrowers(db, kept.id)]
    return [Table(game, saved) for saved in found if saved]


async def reclaim(db: Connection, game: Game, kept: Kept) -> Kept:
    """The belonging, settled by any finished battle that had it: nobody need wait for that to be closed."""
    for table in await borrowers(db, game, kept):
        if table.battle.over:
            for settled in await plan(db, table):
                if settled.kept.id == kept.id:
                    await give_back(db, table, settled, early=True)
            await belongings.take_back(db, table.id, kept.id)
            await battles.save(db, table.saved)
    await free_pieces(db, game, kept.id)
    return await belongings.get(db, kept.id) or kept


async def live(db: Connection, game: Game, kept: Kept) -> tuple[bytes, Table | None]:
    """The belonging's data as it stands in the latest battle that has it, and that battle."""
    for table in reversed(await borrowers(db, game, kept)):
        for settled in await plan(db, table):
            if settled.kept.id == kept.id:
                return settled.data, table
    return kept.data, None


async def reclaimed(db: Connection, game: Game, kept: Kept) -> bytes:
    """The data that `reclaim` would leave, without writing anything."""
    lent_to = []
    for table in await borrowers(db, game, kept):
        if not table.battle.over:
            lent_to.append(table.id)
        elif settled := await _settled(db, table, [kept]):
            kept = replace(kept, data=settled[0].data)
    return game.keeping.pieces.free(kept.data, lent_to, ()) if game.keeping.pieces else kept.data


def counts_for(table: Table) -> str:
    """A line of Markdown for the board: whether this battle counts, and for what."""
    battle, saved, keeping = table.battle, table.saved, table.game.keeping
    if battle.guided or battle.over:
        return ""
    if not battle.counts:
        return "A one-off: it changes nothing saved."
    within = f" in {escape(saved.campaign_name)}" if saved.campaign_name else ""
    players = {holder.user: holder.name for holder in table.people.ever_seated}
    names = [
        # Where everyone keeps just one, it has no name of its own.
        escape(f"{players.get(loan.owner, 'a player')}'s {loan.kind}" if keeping.blank else loan.name)
        for loan in saved.loans
    ]
    # In a brief battle, whose are lent would tell how far the defender has got.
    if battle.brief or (not names and keeping.blank and set(table.sides) - set(battle.carry_over.equipped)):
        return f"Counts{within} for each player's {keeping.personal}."
    if names:
        return f"Counts{within} for {listing(names, 4)}."
    return f"Counts{within} once a saved {listing(keeping.types, joiner='or')} is in it."
