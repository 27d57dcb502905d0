"""Delivers what each battle owes its channel: in order, at least once, and with bounded retries."""

import asyncio
import logging
from collections.abc import Callable, Collection
from dataclasses import dataclass
from time import monotonic

import aiohttp
import discord

from bot.battles.model.table import Table
from bot.battles.moderation import lifecycle
from bot.battles.referee import Referee
from bot.delays import Samples
from bot.fairness import GUILD, FairSemaphore
from bot.refusals import NoBattle
from bot.rules.core.refusals import Refusal
from bot.store import battles
from bot.store.battles import Board
from bot.store.pending import posts
from cogs.posting.channel import UNKNOWN_CHANNEL, Route
from cogs.posting.delivery import Delivery
from cogs.posting.render_pool import RenderPool

log = logging.getLogger(__name__)

RETRY_AFTER = (5, 20, 60, 300, 1800)
"""Seconds. Once they are used up, posts wait for the battle's next interaction."""
RETRY_FORBIDDEN_AFTER = (60, 300, 1800, 6 * 3600)
"""Seconds, of which the last repeats. Discord bans an address that makes too many forbidden requests."""
MOST_AT_ONCE = 32
"""Well under the store's open files, or in a rush each delivery would open its guild's again and again."""
MOST_FOR_A_GUILD = 3
"""Deliveries. One holds its place while it waits out a rate limit, so a guild gets few of them."""

PATIENCE, GRACE = 10, 5
"""Seconds that a reply, and a shutdown, wait for a delivery."""

Key = tuple[int, int]
"""A guild and a battle."""


@dataclass
class Trouble:
    """Why a battle's last delivery failed."""

    channel: int
    forbidden: bool
    code: int
    """Discord's, or 0."""
    failures: int
    retry_at: float | None
    latest: bool = True
    """False once another battle has been delivered to the same channel."""


async def stop(runs: Collection[asyncio.Task[None]], grace: float = 0) -> None:
    """Cancel whichever of these tasks have not ended in that many seconds."""
    late = (await asyncio.wait(runs, timeout=grace))[1] if runs and grace else runs
    for run in late:
        run.cancel()
    await asyncio.gather(*late, return_exceptions=True)


class Courier:
    def __init__(self, client: discord.Client, referee: Referee, render_pool: RenderPool) -> None:
        self.route = Route(client, referee, render_pool)
        self.delays = Samples()
        self._referee = referee
        self._store = referee.store
        self._runs: dict[Key, asyncio.Task[None]] = {}
        self._again: dict[Key, float] = {}
        """The battles that are due a delivery, and since when."""
        self._lower_board: set[Key] = set()
        self._doubted: set[Key] = set()
        """Battles whose channel may have been deleted."""
        self._sure: set[Key] = set()
        """Battles whose last delivery is known to have finished."""
        self._troubles: dict[Key, Trouble] = {}
        self._slots = FairSemaphore(MOST_AT_ONCE, MOST_FOR_A_GUILD)

    def nudge(self, guild: int, battle: int, lower_board: bool = False) -> None:
        """Deliver soon. Nudges during a delivery fold into one more, so a busy board is drawn once.

        Where the bot is forbidden to post, it waits for `resume` or its next retry.
        """
        key = guild, battle
        if lower_board:
            self._lower_board.add(key)
        if key in self._runs or not (key in self._troubles and self._troubles[key].forbidden):
            self._start(key)

    def trust(self, guild: int, battle: int) -> None:
        """Note that nothing was in the middle of being sent, so the channel need not be searched for it."""
        self._sure.add((guild, battle))

    def catch_up(self, guild: int, table: Table) -> None:
        if table.saved.board.step < table.saved.step and (guild, table.id) not in self._runs:
            self.nudge(guild, table.id)

    def check(self, guild: int, battle: int) -> None:
        """Close a battle if its channel is gone. Finding that out posts nothing."""
        self._doubted.add((guild, battle))
        self._start((guild, battle))

    def resume(self, guild: int, may_post: Callable[[int], bool]) -> None:
        """Try again at once in each channel that was forbidden and now seems not to be."""
        for key, trouble in self._troubles.items():
            if key[0] == guild and trouble.forbidden and may_post(trouble.channel):
                self._start(key)

    def forget(self, guild: int) -> None:
        """Stop retrying in a guild that the bot has left."""
        self._troubles = {key: one for key, one in self._troubles.items() if key[0] != guild}

    def retry_due(self) -> None:
        for key, trouble in self._troubles.items():
            if trouble.retry_at is not None and trouble.retry_at <= self._referee.clock():
                trouble.retry_at = None
                self._start(key)

    def trouble(self, channel: int) -> Trouble | None:
        """What keeps posts from this channel, if anything has."""
        return next((one for one in self._troubles.values() if one.channel == channel and one.latest), None)

    async def attempted(self, guild: int, battle: int) -> None:
        """Wait for the delivery under way, so that `trouble` is up to date."""
        if run := self._runs.get((guild, battle)):
            await asyncio.wait([run], timeout=PATIENCE)

    async def close(self) -> None:
        """What is not sent in time stays owed, and goes out after the restart."""
        await stop(self._runs.values(), GRACE)

    def _start(self, key: Key) -> None:
        self._again.setdefault(key, monotonic())
        if key not in self._runs:
            self._runs[key] = asyncio.create_task(self._run(key))

    async def _run(self, key: Key) -> None:
        GUILD.set(key[0])
        try:
            while key in self._again:
                async with self._slots.take():
                    since = self._again.pop(key)
                    await self._attempt(key)
                    self.delays.append(monotonic() - since)
        finally:
            del self._runs[key]

    async def _attempt(self, key: Key) -> None:
        delivery = Delivery(self.route, *key, sure=key in self._sure)
        lower, doubted = key in self._lower_board, key in self._doubted
        self._lower_board.discard(key)
        self._doubted.discard(key)
        try:
            try:
                await delivery.run(lower, doubted)
            except NoBattle:
                delivery.sure = False  # It has been deleted.
            except discord.NotFound as error:
                if error.code != UNKNOWN_CHANNEL:
                    raise
                delivery.sure = False
                await self._abandon(key)
        except Exception as error:
            if lower:
                self._lower_board.add(key)
            self._failed(key, delivery.channel, error)
        else:
            self._troubles.pop(key, None)
            while earlier := self.trouble(delivery.channel):
                earlier.latest = False
            (self._sure.add if delivery.sure else self._sure.discard)(key)

    def _failed(self, key: Key, channel: int, error: Exception) -> None:
        forbidden = isinstance(error, discord.Forbidden)
        failures = self._troubles[key].failures if key in self._troubles else 0
        self._sure.discard(key)
        if forbidden:
            self._again.pop(key, None)
            waits = RETRY_FORBIDDEN_AFTER[failures:] or RETRY_FORBIDDEN_AFTER[-1:]
        else:
            waits = RETRY_AFTER[failures:]
        retry_at = self._referee.clock() + waits[0] if waits else None
        code = error.code if isinstance(error, discord.HTTPException) else 0
        self._troubles[key] = Trouble(channel, forbidden, code, failures + 1 if waits else 0, retry_at)
        if isinstance(error, discord.HTTPException | aiohttp.ClientError | OSError | Refusal):
            log.warning("Guild %d, battle %d: posts are still owed: %s", *key, error)
        else:
            log.error("Guild %d, battle %d: posting failed", *key, exc_info=error)

    async def _abandon(self, key: Key) -> None:
        """The channel is deleted. Closing its battle gives back what was lent to it."""
        log.warning("Guild %d, battle %d: its channel is gone, so it is closed", *key)
        async with self._referee.intervene(*key) as step:
            if not step.table.saved.closed:
                await lifecycle.close(step)
        self._again.pop(key, None)
        async with self._store.open(key[0]) as db:
            await posts.discard(db, key[1])
            await battles.save_board(db, key[1], Board(step=step.table.saved.step))
