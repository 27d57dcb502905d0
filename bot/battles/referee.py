"""The one path: lock, load, change a copy, write one transaction, and only then tell anyone."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from enum import Enum, auto

from aiosqlite import Connection
from msgspec import json

from bot.actor import Actor
from bot.battles import erasure, prep_checks
from bot.battles.carry_over import lending, spending
from bot.battles.commit import commit
from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.battles.moderation import deadlines, lifecycle, seating
from bot.battles.playing import autopilot
from bot.battles.prompt_cache import PromptCache
from bot.campaigns import directory, timekeeping
from bot.fairness import FairSemaphore
from bot.game_api.game import Game
from bot.library import removal
from bot.refusals import BattleDeleted, NoBattle, NotNow, Occupied, Stale, Unreadable
from bot.rules.core.refusals import PastLimit
from bot.rules.core.seats import GM
from bot.store import battles, belongings, entries, members, pictures, purging
from bot.store.battle_info import BattleInfo, Seal
from bot.store.battles import StoredBattle
from bot.store.disk import space
from bot.store.people import NOBODY
from bot.store.pool import Store
from bot.store.record.snapshots import Snapshot

log = logging.getLogger(__name__)

Listener = Callable[[int, Table], None]
"""Told of a guild and a battle in it once a change is safely stored."""


class IfBusy(Enum):
    """What a new battle does if another is under way in its channel."""

    REFUSE = auto()
    WAIT = auto()
    BESIDE = auto()
    """For one that is settled in its first step."""


def _reads(game: Game, snapshot: Snapshot) -> bool:
    try:
        game.states.read(snapshot)
    except ValueError:
        return False
    return True


class Referee:
    def __init__(
        self,
        store: Store,
        games: Mapping[str, Game],
        clock: Callable[[], float] = time.time,
        new_secret: Callable[[], bytes] = secrets.token_bytes,
        quota: float = math.inf,
    ) -> None:
        self.store = store
        self.games = games
        self.clock = clock
        self.quota = quota
        """Bytes in a guild's file, past which it can start no battle."""
        self.listeners: list[Listener] = []
        self.sliced = False
        """Set by whoever will call `think`. Until then, the autopilot makes all its moves in one step."""
        self.prompt_cache = PromptCache()
        self.new_secret = new_secret
        self._thinking = FairSemaphore(1)

    async def table(self, db: Connection, battle: int) -> Table:
        saved = await battles.load(db, battle)
        if saved is None:
            raise BattleDeleted
        return await self._checked(db, saved)

    async def find(self, db: Connection, actor: Actor, battle: int | None = None, live: bool = True) -> Table:
        """The battle in the actor's channel. A control names its own, which must be that one."""
        saved = await battles.latest(db, actor.channel)
        if battle is not None and (saved is None or saved.id != battle or (live and saved.closed)):
            raise Stale("That belongs to a battle that is over.")
        if saved is None or (live and saved.closed):
            raise NoBattle
        return await self._checked(db, saved)

    async def find_past(self, db: Connection, actor: Actor, battle: int | None) -> Table:
        """Any battle that was fought in the actor's channel, by default the last, for reading only."""
        if battle is None:
            return await self.find(db, actor, live=False)
        table = await self.table(db, battle)
        if table.saved.channel != actor.channel:
            raise NoBattle
        return table

    async def look(self, actor: Actor, battle: int | None = None, live: bool = True) -> Table:
        async with self.store.open(actor.guild) as db:
            table = await self.find(db, actor, battle, live)
        return await self.prompt_cache.fill(table)

    @asynccontextmanager
    async def change(self, actor: Actor, battle: int | None = None, live: bool = True) -> AsyncIterator[Step]:
        """A step in the channel's battle: stored whole on leaving, or not at all."""
        async with self.store.open(actor.guild) as db:
            table = await self.prompt_cache.fill(await self.find(db, actor, battle, live))
            step = self._step(db, table, actor.user)
            step.manager = actor.manager
            await spending.catch_up(step)
            yield step
            changed = await self._commit(step)
        self._tell(actor.guild, *changed)

    async def withdraw(self, actor: Actor, battle: int) -> None:
        """Call off a brief battle before it is fought, from any channel, even while it waits its turn."""
        async with self.store.open(actor.guild) as db:
            step = self._step(db, await self.table(db, battle), actor.user)
            await lifecycle.require_may_end(db, step.table, actor)
            if step.table.saved.closed:
                raise NotNow("That battle is over already.", "/campaign show has its result.")
            if not step.battle.brief:
                raise NotNow("That battle has begun.", "To call it off, use /battle end in its channel.")
            await lifecycle.close(step)
            changed = await self._commit(step)
        self._tell(actor.guild, *changed)

    @asynccontextmanager
    async def begin(
        self, actor: Actor, game: Game, title: str, if_busy: IfBusy = IfBusy.REFUSE
    ) -> AsyncIterator[Step]:
        """The first step of a new battle, which has no state yet. It closes a finished one in its way."""
        async with self.store.open(actor.guild) as db:
            await self.require_room(db)
            tables, aside = await self._make_way(db, actor, if_busy)
            campaign = await directory.here(db, game, actor)
            battle = BattleInfo(
                game=game.id,
                title=title,
                tag=secrets.token_hex(4),
                seals=[Seal.of(1, self.new_secret())],
                began=self.clock(),
                queued=aside and if_busy is IfBusy.WAIT,
            )
            saved = await battles.create(db, actor.channel, battle, aside)
            step = self._step(db, Table(game, saved), actor.user)
            step.table.saved.campaign = campaign.key
            yield step
            await commit(step)
        self._tell(actor.guild, *tables, step.table)

    async def _make_way(self, db: Connection, actor: Actor, if_busy: IfBusy) -> tuple[list[Table], bool]:
        """Return the battles that were changed to free the channel, and whether it is still busy."""
        old = await battles.latest(db, actor.channel)
        if old is None or old.closed:
            return [], False
        changed = []
        if old.battle.over and if_busy is not IfBusy.BESIDE:
            last = self._step(db, self._table(old), actor.user)
            await lifecycle.close(last)
            if len(changed := await self._commit(last)) == 1:
                return changed, False
        if if_busy is IfBusy.REFUSE:
            raise Occupied(old.id)
        return changed, True

    @asynccontextmanager
    async def intervene(self, guild: int, battle: int) -> AsyncIterator[Step]:
        """A step that the bot takes by itself, as at a deadline."""
        async with self.store.open(guild) as db:
            step = self._step(db, await self.prompt_cache.fill(await self.table(db, battle)), NOBODY)
            await spending.catch_up(step)
            yield step
            changed = await self._commit(step)
        self._tell(guild, *changed)

    async def restyle(self, guild: int, *keys: int) -> None:
        """Have the battles that borrow these belongings show them as they now look."""
        async with self.store.open(guild) as db:
            tables = [await self.table(db, it) for key in keys for it in await belongings.borrowers(db, key)]
        for battle in {table.id for table in tables if table.game.keeping.restyle}:
            with suppress(Unreadable):
                async with self.intervene(guild, battle) as step:
                    await lending.restyle(step)

    async def require_room(self, db: Connection, adding: str = "a battle") -> None:
        if await space.used(db) >= self.quota:
            raise PastLimit(
                f"This server has filled its {self.quota / space.MB:g} MB, so it cannot add {adding}."
                " Battles under way go on, and nothing has been deleted.",
                "Someone with Manage Server can make room with /setup storage.",
            )

    async def think(self, guild: int, battle: int, mover: int) -> Step:
        """Work out a slice of the autopilot's moves with no lock held, in answer to `mover`.

        The step is stored, and counts as `thought`, only if the battle has not changed meanwhile.
        """
        async with self.store.open(guild) as db:
            table = await self.table(db, battle)
            before = table.saved.step, table.saved.snapshot, json.encode(table.battle)
            step = self._step(db, table, mover)
            if not table.battle.thinking:
                return step
            await spending.catch_up(step)
        async with self._thinking.take():
            await self.prompt_cache.fill(table)
            await asyncio.to_thread(autopilot.think, step)
        async with self.store.open(guild) as db:
            now = await self.table(db, battle)
            if (now.saved.step, now.saved.snapshot, json.encode(now.battle)) != before:
                return self._step(db, now, mover)
            step.db, table.saved.people, table.saved.loans = db, now.people, now.saved.loans
            changed = await self._commit(step)
        self._tell(guild, *changed)
        return step

    async def wake(self, guild: int, battle: int) -> None:
        async with self.intervene(guild, battle) as step:
            if not step.battle.over:
                await deadlines.fire(step)
            elif step.battle.timing.due_at is not None and step.battle.timing.due_at <= step.now:
                await lifecycle.close(step)

    async def forget(self, guild: int, user: int) -> bool:
        """Open a person's seats, then erase them. Returns False if a reader holds old copies for now."""
        async with self.store.open(guild) as db:
            live = await members.live_battles(db, user)
        for battle in reversed(live):  # Those that wait go first, or each would take its turn.
            with suppress(Unreadable):
                async with self.intervene(guild, battle) as step:
                    if step.battle.brief and not step.table.saved.closed:
                        await lifecycle.close(step)
                    else:
                        seating.vacate(step, user, step.table.people.held_by(user))
        async with self.store.open(guild) as db:
            await self._withdraw_prep(db, user)
            art = await pictures.of_member(db, user)
            await removal.forget(db, self.games.values(), user)
            owned = await belongings.ever_owned(db, user)
            for battle in await members.battles_with_traces(db, user):
                table = await self.table(db, battle)
                await erasure.erase(db, table, user, owned)
                self.prompt_cache.drop(table)
            await erasure.from_belongings(db, self.games.values(), user)
            await timekeeping.forget(db, self.games, user)
            await members.forget(db, user)
            await pictures.forget(db, user, art)
            return await purging.finish_erasure(db, patience=1)

    async def _withdraw_prep(self, db: Connection, user: int) -> None:
        """Make every check that is due, and take what only this person may read out of their battles."""
        readable: prep_checks.Readable = {}
        for battle in await entries.battles_to_check(db, user):
            saved = await battles.load(db, battle)
            assert saved
            table = self._table(saved)
            await prep_checks.run_if_due(db, table, readable)
            if GM in table.people.ever_held_by(user):
                others = [holder.user for holder in table.people.holders(GM) if holder.user != user]
                await prep_checks.run(db, table, others, readable)
            self.prompt_cache.drop(table)

    async def _checked(self, db: Connection, saved: StoredBattle) -> Table:
        table = self._table(saved)
        if await prep_checks.run_if_due(db, table, {}):
            self.prompt_cache.drop(table)
        return table

    def _table(self, saved: StoredBattle) -> Table:
        if saved.battle.damaged:
            log.error("Battle %d in channel %d is damaged", saved.id, saved.channel)
            saved.battle.counts |= bool(saved.loans)
        if saved.battle.game not in self.games and saved.battle.damaged:
            saved.battle.game = max(self.games, key=lambda game: _reads(self.games[game], saved.snapshot))
        return Table(self.games[saved.battle.game], saved)

    def _step(self, db: Connection, table: Table, user: int) -> Step:
        step = Step(db, table, user, self.clock(), self.new_secret)
        step.sliced, table.mover = self.sliced, user
        if table.battle.damaged:
            table.battle.damaged = False
            table.battle.ids.last += 1_000_000
            table.battle.posting.epoch += step.number
            step.touched = _reads(table.game, table.saved.snapshot)
            step.reseal("The battle's saved settings were damaged: check its deadline and autopilot.")
        if table.battle.restored:
            table.battle.restored = False
            table.battle.ids.last += 1_000_000
            step.reseal("The battle was restored from a backup.")
        return step

    async def _commit(self, step: Step) -> list[Table]:
        """Store a step, and return its battle, with the next in the queue if that now has the channel."""
        await commit(step)
        db, saved = step.db, step.table.saved
        if not saved.closed or saved.aside or not (waiting := await battles.queue(db, saved.channel)):
            return [step.table]
        if (holder := await battles.latest(db, saved.channel)) and not holder.closed:
            return [step.table]
        turn = self._step(db, await self.table(db, waiting[0]), NOBODY)
        lifecycle.take_turn(turn)
        await commit(turn)
        return [step.table, turn.table]

    def _tell(self, guild: int, *tables: Table) -> None:
        for table in tables:
            self.prompt_cache.keep(table)
            for listener in self.listeners:
                listener(guild, table)
