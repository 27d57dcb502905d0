"""What the bot does for a game by itself: deadlines, and then the posts that it owes, at least once each."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord
from discord import ButtonStyle
from msgspec.structs import replace

from bot.campaigns import management
from bot.rules.core.refusals import PastLimit
from bot.space_empires.economy import clock as clocks
from bot.space_empires.economy.clock import GameStage
from bot.space_empires.economy.game import advancing, timing
from bot.space_empires.economy.game.state import GameNews, Notice, Posting
from bot.space_empires.narration import game as words
from bot.store import guild as guilds
from bot.store import members
from cogs.posting.channel import UNKNOWN_CHANNEL, Channel, Route, is_old
from cogs.space_empires.empire.game import board, sessions
from cogs.space_empires.empire.game.controls import GameVerb, to
from cogs.space_empires.empire.game.sessions import Session
from cogs.space_empires.empire.screens import PanelVerb
from cogs.space_empires.own_empire import catalogue_of
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, GOLD, GREY, Block, Button, Screen

_BOARD = "board"


async def attend(route: Route, guild: int, key: int, sure: bool) -> None:
    async with sessions.opened(route.referee, guild, key, always=True) as session:
        game, now = session.game, route.referee.clock()
        if game.due_at is not None and game.due_at <= now:
            await _time_out(session)
        elif game.remind_at is not None and game.remind_at <= now:
            session.game = timing.reminded(game)
    if session.game.posting.owed:
        await GameDelivery(route, guild, session, sure).run()


async def _time_out(session: Session) -> None:
    clock = session.clock
    session.game = replace(session.game, missed=session.game.missed + 1)
    if clock.stage is GameStage.ECONOMY:
        await session.advance(partial(advancing.close, session.game))
    elif clock.stage is GameStage.CHOOSING:
        session.announce(Notice(GameNews.CHOICE_MISSED, (clock.mover,)))
        await session.move(clocks.choose_first(clock, clock.mover, clock.mover))
    else:
        try:
            passed = clocks.pass_move(clock, clock.mover)
        except PastLimit:
            session.game = replace(session.game, missed=timing.MOST_MISSED)
            return
        session.announce(Notice(GameNews.MOVE_MISSED, (clock.mover,)))
        await session.move(passed)


def _public_board(session: Session) -> Screen:
    blocks, buttons = board.controls(session)
    more = to(GameVerb.SHOW, session.campaign)
    if session.clock.stage is GameStage.JOINING:
        join = Button("Join", to(GameVerb.JOIN, session.campaign), ButtonStyle.primary)
        buttons = [join, Button("Set up and begin", more)]
    else:
        buttons += [Button("My empire", Control(PanelVerb.HOME)), Button("More", more)]
    return Screen([board.text(session), *blocks, buttons], BLUE)


class GameDelivery:
    """Sends what one reading of the game owes, with no lock held, and records each post as it goes."""

    def __init__(self, route: Route, guild: int, session: Session, sure: bool) -> None:
        self._route, self._guild, self._session = route, guild, session
        self._posting = posting = session.game.posting
        self._channel = Channel(route, guild, posting.channel, posting.tag, sure)

    async def run(self) -> None:
        try:
            for notice in self._posting.notices:
                await self._tell(notice)
            if self._posting.alert > self._posting.alerted:
                await self._ping()
            if self._posting.version > self._posting.shown:
                await self._show_board()
        except discord.NotFound as error:
            if error.code != UNKNOWN_CHANNEL:
                raise
            await self._lose_channel()
        await self._tidy()

    async def _lose_channel(self) -> None:
        """The channel is deleted. The game goes on, and its board can be put up anywhere."""
        async with sessions.opened(self._route.referee, self._guild, self._session.campaign.key) as session:
            posting = self._if_here(session.game.posting, channel=0, board=0, ping=0)
            session.game = replace(session.game, posting=posting)
            if session.campaign.home == self._posting.channel:
                await management.move_home(session.db, session.campaign, None)

    async def _record(self, change: Callable[[Posting], Posting]) -> Posting:
        async with sessions.opened(self._route.referee, self._guild, self._session.campaign.key) as session:
            session.game = replace(session.game, posting=change(session.game.posting))
        return session.game.posting

    def _if_here(self, now: Posting, **changes: int) -> Posting:
        """The board may have been moved to another channel meanwhile."""
        return replace(now, **changes) if now.channel == self._posting.channel else now

    def _in_place(self, now: Posting, field: str, message: int, *others: int) -> Posting:
        """Return `now` with a new board or ping, and with whatever that outdates to be deleted."""
        old, now = getattr(now, field), self._if_here(now, **{field: message})
        sent = (*others, old) if now.channel == self._posting.channel else (*others, message)
        gone = (
            (self._posting.channel, one) for one in dict.fromkeys(sent) if one and one != getattr(now, field)
        )
        return replace(now, litter=(*now.litter, *gone))

    async def _tell(self, notice: Notice) -> None:
        session, text = self._session, words.notice(self._session.game, notice)
        # After a backup is restored, a number can come round again.
        name = f"{notice.number}/{zlib.crc32(text.encode())}"
        if not await self._channel.already_sent(name):
            blocks: list[Block] = [text]
            if notice.news is GameNews.ENDED:
                async with self._route.referee.store.open(self._guild) as db:
                    catalogue, settings = await catalogue_of(db, session.campaign), await guilds.settings(db)
                blocks += await board.book_files(session.game.opened_books(), catalogue, settings.text_only)
                again = Button("Open the books", to(GameVerb.OPEN_BOOKS, session.campaign))
                blocks.append([again] if session.game.finals else [])
            elif notice.news is GameNews.CLOSED:
                blocks.append(
                    [Button("What I got", to(GameVerb.BOOKS, session.campaign, index=notice.figure))]
                )
            await self._channel.put(name, Screen(blocks, GOLD if blocks[1:] else GREY), None)
        await self._record(
            lambda now: replace(now, notices=tuple(one for one in now.notices if one.number != notice.number))
        )

    async def _ping(self) -> None:
        async with self._route.referee.store.open(self._guild) as db:
            quiet = await members.quiet(db)
        text, users = words.ping(self._session.game, self._session.campaign.name, quiet)
        alert, sent = self._posting.alert, None
        if users:
            sent = await self._channel.ping(f"ping/{alert}", Screen([text], None, users))
        await self._record(lambda now: replace(self._in_place(now, "ping", sent or 0), alerted=alert))

    async def _show_board(self) -> None:
        posting, message = self._posting, 0
        strays = await self._channel.already_sent(_BOARD)
        if self._session.clock.stage is not GameStage.ENDED:
            in_place = posting.board and posting.lower <= posting.shown and not is_old(posting.board)
            old = posting.board if in_place else None
            message = await self._channel.put(_BOARD, _public_board(self._session), old, str(posting.version))
        await self._record(
            lambda now: replace(self._in_place(now, "board", message, *strays), shown=posting.version)
        )

    async def _tidy(self) -> None:
        if litter := (await self._record(lambda now: now)).litter:
            for channel, message in litter:
                # Where that is forbidden, the old buttons stay, and answer for the game as it then stands.
                with suppress(discord.Forbidden, discord.NotFound):
                    await Channel(self._route, self._guild, channel, "", sure=True).delete(message)
            await self._record(
                lambda now: replace(now, litter=tuple(one for one in now.litter if one not in litter))
            )
