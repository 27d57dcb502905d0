"""Putting closed battles from files into a campaign's journal."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from aiosqlite import Connection

from bot.actor import Actor
from bot.battles.record import Record
from bot.campaigns.inventory import require_live
from bot.game_api.game import Game
from bot.rules.core.seats import GM
from bot.store import battles, people
from bot.store.battle_info import BattleInfo, Seal
from bot.store.battles import Board
from bot.store.people import Holder, People
from bot.store.readback import checked
from bot.store.record import snapshots, steps
from bot.store.record.snapshots import Snapshot
from bot.store.record.steps import StoredStep


class Shelved(NamedTuple):
    """A closed battle, checked and ready to store."""

    battle: BattleInfo
    rows: list[StoredStep]
    state: bytes
    players: Sequence[Holder] = ()
    """Whom it is named for."""

    @property
    def step(self) -> int:
        return self.rows[-1].step if self.rows else 0


def checked_record(data: bytes, games: Mapping[str, Game], verify: bool = False) -> Record:
    """A battle file that is safe to draw and, with `verify`, whose dice are the sealed ones. This blocks.

    A journal takes one that cannot be verified, as a battle whose secret was damaged must still come back.
    """
    record = Record(data, games)
    record.check()
    if verify:
        record.verify()
    return record.condense()


def prepare(game: Game, title: str, result: str, began: float, record: Record | None) -> Shelved:
    battle = BattleInfo(game=game.id, title=title, tag="", seals=[Seal(1, "0" * 64, "")], counts=True)
    battle.imported, battle.result, battle.began = True, result or "Closed", began
    if record is None:
        return Shelved(battle, [], b"")
    battle.seals = [Seal(one.first_step, one.commitment, one.secret or "") for one in record.file.seals]
    if record.view is None:
        return Shelved(battle, record.rows, b"")
    state = game.rules.assume(record.view)
    outcome = game.rules.outcome(state)
    battle.over, battle.result = bool(outcome), result or (outcome.headline if outcome else "Called off")
    return Shelved(battle, record.rows, checked(state, title))


async def add(
    db: Connection, game: Game, campaign: int, found: Iterable[Shelved], importer: Actor | None = None
) -> None:
    """Store each as a closed battle that belongs to no channel. An importer can open it as its past GM."""
    await require_live(db, campaign)
    for one in found:
        saved = await battles.create(db, 0, one.battle)
        saved.closed, saved.campaign, saved.step = True, campaign, one.step
        await steps.add(db, saved.id, one.rows)
        if one.state:
            await snapshots.add(db, saved.id, saved.step, Snapshot.of(one.state, game.library_keys))
        await battles.save(db, saved)
        await battles.save_board(db, saved.id, Board(step=saved.step))
        past_gm = [Holder(GM, importer.user, importer.name, held=False)] if importer else []
        await people.save(db, saved.id, People([*one.players, *past_gm]))


async def is_stored(db: Connection, campaign: int, one: Shelved) -> bool:
    """Whether that campaign's journal already has this battle, which its first dice secret tells."""
    for number in await battles.of_campaign(db, one.battle.game, campaign, one.battle.seals[0].commitment):
        if (saved := await battles.load(db, number)) and saved.step >= one.step:
            return True
    return False
