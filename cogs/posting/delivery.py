"""One pass over what a battle owes its channel: lasting posts, pictures, pings, the board, clearing away."""

import asyncio

from bot.store import battles, members
from bot.store import guild as guild_store
from bot.store.pending import posts
from bot.store.pending.posts import OwedPost, PostKind
from cogs.posting import pings
from cogs.posting.channel import Channel, Route, is_old
from cogs.posting.composer import Composer
from cogs.ui.layout import Screen

_APART = (PostKind.PING, PostKind.LEFTOVER, PostKind.PICTURE)
"""The kinds that never join another post, or wait on the board."""
_HELD = (PostKind.TURN, PostKind.NOTE)


def _name(post: OwedPost) -> str:
    return f"post {post.id}"


class Delivery:
    def __init__(self, route: Route, guild: int, battle: int, sure: bool) -> None:
        self.sure = sure
        """Whether all that was sent for a live battle is known to have been noted."""
        self.channel = 0
        """Known once the battle is loaded."""
        self._route = route
        self._store = route.referee.store
        self._guild = guild
        self._battle = battle

    async def run(self, lower_board: bool, doubted: bool) -> None:
        """If the channel is `doubted`, raise NotFound when it is gone, though nothing is owed."""
        await self._load()
        async with self._route.turns.setdefault(self.channel, asyncio.Lock()):
            await self._deliver(lower_board, doubted)

    async def _deliver(self, lower_board: bool, doubted: bool) -> None:
        saved = self._table.saved
        if saved.board.step == saved.step and not lower_board:
            if doubted:
                await self._route.client.fetch_channel(self.channel)
            return
        if saved.board.step == saved.step:
            # Owed from here on, so that a restart looks for a board that was sent and never noted.
            saved.board.step = -1
            await self._record_sent([], None)
        leaving = await self._send_lasting()
        await self._show_pictures()
        posted = saved.board.buried
        await self._send_pings()
        board, old_board = saved.board, saved.board.message
        by_itself = lower_board or is_old(board.message)
        await self._show_board(None if by_itself or board.buried else board.message, by_itself and not posted)
        if leaving:
            # Only now, so that the channel is never without a board.
            await self._put(*leaving, old_board)
        await self._clear_away()
        self.sure = not saved.closed

    async def _load(self) -> None:
        route, battle = self._route, self._battle
        async with self._store.open(self._guild) as db:
            table = self._table = await route.referee.table(db, battle)
            self.channel = table.saved.channel
            standing = await posts.standing(db, battle)
            settings, quiet = await guild_store.settings(db), await members.quiet(db)
            self._composer = Composer(
                self._store, route.render_pool, self._guild, table, settings.text_only, quiet
            )
            self._pings = [post for post in standing if post.kind is PostKind.PING]
            self._leftovers = [post for post in standing if post.kind is PostKind.LEFTOVER]
            self._told = [post for post in standing if post.kind not in _APART]
            self._pictures = [post for post in standing if post.kind is PostKind.PICTURE]
            self._undone = await posts.undone(db, battle) if self._pictures else set()
            self._held = self._composer.held(self._told)
            self._lasting = self._told[: len(self._told) - len(self._held)]
            # Stored before anything is sent, so that a restart cannot hold back what has gone out.
            await posts.release(db, [post for post in self._lasting if post.hold_key])
            self._last_moves = await posts.last_moves(db, battle, self._pings[0].step) if self._pings else {}
        await route.referee.prompt_cache.fill(table)
        self._channel = Channel(route, self._guild, self.channel, table.battle.tag, self.sure)

    async def _send_lasting(self) -> tuple[list[OwedPost], Screen] | None:
        """Send the lasting posts, or else return them as the message that the old board is to become."""
        owed = [post for post in self._lasting if post.sent < post.revision or post.prompt]
        async for group, screen in self._composer.messages(owed):
            if not screen:
                await self._record_sent(group, group[0].message)
                continue
            found = group[0].message or next(iter(await self._channel.already_sent(_name(group[0]))), None)
            if not found and group == owed and self._can_stay_in_place(group):
                self._table.saved.board.buried = True
                return group, screen
            await self._put(group, screen, found)
        return None

    def _can_stay_in_place(self, group: list[OwedPost]) -> bool:
        """Whether the board already shows these posts, and a press can leave just them in its message.

        That spares a request of the few that Discord allows the whole bot.
        """
        saved, board = self._table.saved, self._table.saved.board
        if saved.closed or board.buried or not board.message or is_old(board.message):
            return False
        shown = all(post.kind in _HELD and post.step <= board.step for post in group)
        return shown and board.message in self._route.presses

    async def _put(self, group: list[OwedPost], screen: Screen, in_place_of: int | None) -> None:
        first, board = group[0], self._table.saved.board
        # A post that only loses its buttons is not worth sending again if it cannot be edited.
        message = await self._channel.put(
            _name(first), screen, in_place_of, resend=first.sent < first.revision
        )
        board.buried |= message != first.message and message >= (board.message or 0)
        await self._record_sent(group, message)

    async def _show_pictures(self) -> None:
        """Have a message for each picture whose step stands, and none for one that is undone."""
        saved = self._table.saved
        for post in self._pictures:
            name = _name(post)
            if post.id in self._undone:
                for message in [post.message] if post.message else await self._channel.already_sent(name):
                    await self._channel.delete(message)
                if post.message or not post.sent:
                    await self._record_sent([post], None)
            elif not post.message and (screen := await self._composer.post(post)):
                found = next(iter(await self._channel.already_sent(name)), None)
                saved.board.buried = True
                await self._record_sent([post], await self._channel.put(name, screen, found, str(saved.step)))

    async def _send_pings(self) -> None:
        owed = [post for post in self._pings if not post.sent]
        strays = await self._channel.stray_pings({post.message for post in self._pings}) if owed else []
        for post in owed:
            screen = await self._composer.post(post)
            if strays:
                message: int | None = strays.pop()
            else:
                message = await self._channel.ping(_name(post), screen) if screen and screen.pings else None
            # Whoever follows a ping should land on the board.
            self._table.saved.board.buried |= message is not None
            await self._record_sent([post], message)

    async def _record_sent(self, group: list[OwedPost], message: int | None) -> None:
        async with self._store.open(self._guild) as db:
            for post in group:
                post.message, post.prompt = message, None
                await posts.mark_sent(db, post)
            await battles.save_board(db, self._battle, self._table.saved.board)

    async def _show_board(self, in_place_of: int | None, moved_off: bool) -> None:
        """Edit the board, or send a new one. `moved_off` says that it may be far below the last post."""
        saved, board = self._table.saved, self._table.saved.board
        self._old_boards = {board.message, *await self._channel.already_sent("board")}
        # The summary right above has this very map.
        shown = self._lasting if self._composer.is_blank(self._held) else self._told
        self._under_summary = bool(shown) and shown[-1].kind is PostKind.SUMMARY and not moved_off
        if saved.closed:
            board.message = None
        else:
            board.headline, screen = await self._composer.board(self._held, not self._under_summary)
            board.message = await self._channel.put(
                "board", screen, in_place_of, f"{saved.step}/{board.message}"
            )
        board.buried = False

    async def _clear_away(self) -> None:
        """Delete old boards and answered pings. Until that is done, the battle counts as owing something."""
        table, board = self._table, self._table.saved.board
        kept = {board.message, *(post.message for post in self._told)}
        old = {message for message in self._old_boards if message and message not in kept}
        spent = self._leftovers + pings.answered(table, self._pings, self._last_moves)
        noted = {post.message for post in spent if post.message}
        left = old | noted
        try:
            for message in sorted(left):
                await self._channel.delete(message)
                left.remove(message)
        finally:
            board.step = -1 if left else table.saved.step
            async with self._store.open(self._guild) as db:
                await battles.save_board(db, self._battle, board)
                await posts.remove(db, [post for post in spent if post.message not in left])
                await posts.remove(db, self._pictures if table.saved.closed else [])
                for message in left - noted:
                    await posts.add_leftover(db, self._battle, message)
                await posts.sweep(db, self._battle, table.battle.posting.epoch + (not self._under_summary))
