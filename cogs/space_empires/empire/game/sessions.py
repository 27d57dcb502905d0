"""Reading and changing a campaign's game. The clock, the books and the owed posts change as one."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from aiosqlite import Connection
from msgspec.structs import replace

from bot.actor import Actor
from bot.battles.referee import Referee
from bot.campaigns import directory, inventory, timekeeping
from bot.games import SPACE_EMPIRES
from bot.gate import gms, players
from bot.narration.markdown import escape
from bot.refusals import NotNow, Stale
from bot.space_empires.economy import clock as clocks
from bot.space_empires.economy.clock import Clock, GameStage
from bot.space_empires.economy.game import advancing, timing
from bot.space_empires.economy.game.advancing import Empires
from bot.space_empires.economy.game.state import CampaignGame, GameNews, Notice, announced, is_forgotten
from bot.space_empires.economy.model.books import Books
from bot.store.campaigns import Campaign
from bot.store.clocks import StoredClock
from bot.store.readback import checked
from cogs.interactions.call import Call
from cogs.interactions.features import Rule
from cogs.space_empires import own_empire
from cogs.space_empires.own_empire import Own, game_of, of_books


@dataclass
class Session:
    """A campaign's game, under its guild's lock."""

    referee: Referee
    db: Connection
    campaign: Campaign
    game: CampaignGame

    @property
    def clock(self) -> Clock:
        return self.game.clock

    @property
    def hours(self) -> int:
        return int(self.campaign.settings.get("deadline", 0))

    def announce(self, notice: Notice) -> None:
        self.game = announced(self.game, notice)

    def require_at(self, moves: int) -> None:
        """Refuse a control that was shown before play last moved on."""
        if moves != self.clock.moves:
            raise NotNow("Play has moved on since that was shown.", "Use the latest board, or /empire.")

    async def own(self, user: int) -> Own:
        empire = await own_empire.read(self.db, self.campaign, user)
        return Own(empire, await own_empire.catalogue_of(self.db, self.campaign), self.campaign)

    async def books(self) -> dict[int, Books]:
        """Return the books of all who are playing, which are secret."""
        playing = (id for id in self.clock.remaining if not is_forgotten(id))
        return {id: (await own_empire.read(self.db, self.campaign, id)).books for id in playing}

    async def advance(self, how: Callable[[Empires], CampaignGame]) -> None:
        """Make a change that reaches the players' books."""
        before = await self.books()
        catalogue = await own_empire.catalogue_of(self.db, self.campaign)
        empires = Empires(dict(before), catalogue, self.referee.new_secret)
        self.game = await asyncio.to_thread(how, empires)
        for id, books in empires.books.items():
            if books is not before[id]:
                await own_empire.write(self.db, self.campaign, id, of_books(partial(_given, books)))

    async def move(self, new: Clock, shut: int = 0) -> None:
        if advancing.needs_books(self.clock, new):
            await self.advance(partial(advancing.follow, self.game, new, shut=shut))
        else:
            self.game = replace(self.game, clock=new)

    async def resign(self, player: int, willing: bool = True) -> None:
        new = clocks.resign(self.clock, player)
        if self.game.running:
            self.announce(Notice(GameNews.RESIGNED if willing else GameNews.REMOVED, (player,)))
        await self.move(new, shut=0 if willing else player)

    async def resign_leavers(self) -> None:
        """Resign the forgotten, who have no books: all of them before any sheet is opened or closed."""
        new, leavers = self.clock, () if self.game.paused else self.game.leavers
        for id in leavers:
            if new.stage is not GameStage.ENDED:
                new = clocks.resign(new, id)
                if self.game.running:
                    self.announce(Notice(GameNews.RESIGNED, (id,)))
        if leavers:
            await self.move(new)


def _given(books: Books, *_: object) -> Books:
    return books


Decision = Callable[[Session, Actor], Awaitable[None]]


async def playing(db: Connection, campaign: Campaign) -> tuple[int, ...]:
    """Return who is still in the campaign's game, if one is running."""
    game = await game_of(db, campaign)
    return game.clock.remaining if game.running else ()


@asynccontextmanager
async def looking(referee: Referee, guild: int, key: int) -> AsyncIterator[Session]:
    async with referee.store.open(guild) as db:
        await inventory.require_live(db, key)
        campaign = await directory.by_key(db, SPACE_EMPIRES, key)
        if campaign.key != key:
            raise Stale("That belongs to a campaign of another game.", "Open /empire again.")
        yield Session(referee, db, campaign, await game_of(db, campaign))


@asynccontextmanager
async def opened(referee: Referee, guild: int, key: int, always: bool = False) -> AsyncIterator[Session]:
    """A change, which is stored with its deadline and the posts that it owes, or not at all."""
    async with looking(referee, guild, key) as session:
        before = session.game
        await session.resign_leavers()
        yield session
        game = session.game = timing.concluded(before, session.game, session.hours, referee.clock())
        if always or game != before:
            data, wake_at = checked(game, "the game"), game.remind_at or game.due_at
            await timekeeping.keep(
                session.db, StoredClock(SPACE_EMPIRES.id, key, data, wake_at, game.posting.owed)
            )


def _named(call: Call, campaign: Campaign) -> None:
    if not (call.uses(campaign).main or call.public):
        call.preface = f"-# Campaign: {escape(campaign.name)}"


@asynccontextmanager
async def seen(call: Call) -> AsyncIterator[Session]:
    """The game of the control that was used, which carries its campaign's key as `ref`."""
    async with looking(call.referee, call.guild, call.control.ref) as session:
        _named(call, session.campaign)
        yield session


@asynccontextmanager
async def changing(call: Call, decide: Decision) -> AsyncIterator[Session]:
    async with opened(call.referee, call.guild, call.control.ref) as session:
        _named(call, session.campaign)
        await decide(session, call.actor)
        before = session.game
        yield session
        if session.clock != before.clock:
            session.game = replace(session.game, missed=0)
    if session.game != before:
        call.bot.timekeeper.nudge(call.guild)


def rule(decide: Decision) -> Rule:
    async def ask(call: Call) -> None:
        async with looking(call.referee, call.guild, call.control.ref) as session:
            await decide(session, call.actor)

    return ask


def _playing(session: Session) -> tuple[int, ...]:
    return () if session.clock.stage is GameStage.ENDED else session.clock.remaining


def require_resumed(session: Session) -> None:
    if session.game.paused:
        raise NotNow("This game came from a file, and has not been resumed.", "Tap Game in /empire.")


async def anyone(session: Session, actor: Actor) -> None:
    """For what is open to whoever opts in."""


async def player(session: Session, actor: Actor) -> None:
    if session.clock.stage is GameStage.ENDED:
        raise NotNow("No game is being played in this campaign.", "Tap Game in /empire.")
    players.require_player(_playing(session), actor, "do that")
    require_resumed(session)


async def player_or_organiser(session: Session, actor: Actor) -> None:
    await players.require_player_or_organiser(
        session.db, session.campaign, _playing(session), actor, "do that"
    )


async def organiser(session: Session, actor: Actor) -> None:
    await gms.require_organiser(session.db, session.campaign, actor, "take a player out")


async def keeper(session: Session, actor: Actor) -> None:
    """Whoever may change what the campaign shares, but no onlooker once its game has players."""
    await gms.require_keeper(session.db, session.campaign, actor, "set up its game")
    if _playing(session):
        await player_or_organiser(session, actor)
