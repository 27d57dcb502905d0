"""Sending to one battle's channel, so that a repeat is not a duplicate and a refusal is not a dead end."""

import asyncio
import logging
import zlib
from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.battles.referee import Referee
from bot.fairness import Allowance
from cogs.posting.composer import STAND_IN
from cogs.posting.pings import SIGNS
from cogs.posting.presses import Presses
from cogs.posting.render_pool import RenderPool
from cogs.ui.layout import Screen

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
NO_ACCESS = 50001
THREAD_LOCKED = 160005
AUTOMOD = 200000
# The message is deleted; it is old and has been edited too often; its thread is archived.
CANNOT_EDIT = {UNKNOWN_MESSAGE, 30046, 50083}
CANNOT_POST = {NO_ACCESS, THREAD_LOCKED}
_OLD = timedelta(hours=1)
LOOK_BACK = 50
DELETES_WAIT = 1
"""Seconds for which, in a rush, a deletion lets later posts go first."""


def is_old(message: int | None) -> bool:
    """Discord rations edits to a message over an hour old, and discord.py would sleep through the wait."""
    return bool(message and discord.utils.utcnow() - discord.utils.snowflake_time(message) > _OLD)


def _refused_for_content(error: discord.HTTPException) -> bool:
    return (error.status == 400 or error.code == AUTOMOD) and error.code not in CANNOT_EDIT | CANNOT_POST


def mentioning(users: Iterable[int]) -> discord.AllowedMentions:
    """Let a message mention these people, and nobody else."""
    named = [discord.Object(user) for user in users][:100]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=named or False)


class _RefusedInEdit(Exception):
    """Discord can refuse an edit that adds or drops a file, and take the same in a new message."""


@dataclass
class Route:
    """What all deliveries share."""

    client: discord.Client
    referee: Referee
    render_pool: RenderPool
    presses: Presses = field(default_factory=Presses)
    commands: dict[str, int] = field(default_factory=dict)
    """The id of each slash command, by its full name."""
    allowance: Allowance | None = None
    """Keeps requests to channels under Discord's limit for the whole bot."""
    turns: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)
    """By channel: keeps one battle's last posts above the next one's first."""

    async def spend(self, patience: float = 0) -> None:
        """Wait for the bot's turn to make a request that counts towards Discord's global limit."""
        if self.allowance:
            await self.allowance.spend(patience)


class Channel:
    def __init__(self, route: Route, guild: int, channel: int, tag: str, sure: bool) -> None:
        """Unless `sure`, an earlier send may have gone through without its reply coming back."""
        self._route = route
        self._channel = route.client.get_partial_messageable(channel, guild_id=guild)
        self._tag = tag
        self._recent: list[discord.Message] | None = [] if sure else None
        self._no_files = ""

    async def already_sent(self, name: str) -> list[int]:
        """Recent messages sent under this name. A nonce lasts only minutes, so this seeks the marker."""
        return [
            message.id
            for message in await self._own_messages()
            if any(getattr(part, "id", None) == self._marker(name) for part in message.components)
        ]

    async def stray_pings(self, known: Container[int | None]) -> list[int]:
        """Recent pings that were sent but never noted. Plain text has no place for a marker."""
        recent = await self._own_messages()
        return [one.id for one in recent if one.content.startswith(SIGNS) and one.id not in known]

    async def put(
        self, name: str, screen: Screen, message: int | None, attempt: str = "", resend: bool = True
    ) -> int:
        """Edit `message`, or send a new one if that fails. `attempt` sets apart sends of one name."""
        if message is not None:
            try:
                return await self._with_fallbacks(name, screen, message, "")
            except _RefusedInEdit:
                if not resend:
                    return message
                sent = await self._with_fallbacks(name, screen, None, f"{attempt}/{message}")
                with suppress(discord.HTTPException):
                    await self.delete(message)
                return sent
            except discord.HTTPException as error:
                if error.code not in CANNOT_EDIT:
                    raise
                if not resend:
                    return message
        return await self._with_fallbacks(name, screen, None, f"{attempt}/{message}")

    async def ping(self, name: str, screen: Screen) -> int | None:
        """Send a message that notifies as plain content, which a lock screen can show."""
        users = screen.pings[:50]
        mentions = mentioning(users)
        bare = " ".join([SIGNS[0], *(f"<@{user}>" for user in users)])
        for text in (str(screen.blocks[0]), bare):
            await self._route.spend()
            try:
                return (await self._channel.send(text, nonce=self._nonce(name), allowed_mentions=mentions)).id
            except discord.HTTPException as error:
                if not _refused_for_content(error):
                    raise
                log.error("Channel %d refused a ping: %s", self._channel.id, error)
        return None

    async def delete(self, message: int) -> None:
        if await self._route.presses.delete(message):
            return
        await self._route.spend(DELETES_WAIT)
        try:
            await self._channel.get_partial_message(message).delete()
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise

    async def _own_messages(self) -> list[discord.Message]:
        if self._recent is None:
            self._recent = []
            await self._route.spend()
            with suppress(discord.Forbidden):
                history = self._channel.history(limit=LOOK_BACK)
                self._recent = [one async for one in history if one.author == self._route.client.user]
        return self._recent

    async def _with_fallbacks(self, name: str, screen: Screen, message: int | None, attempt: str) -> int:
        """The whole post; failing that its text; failing that a stand-in, so that it blocks nothing."""
        bare = screen.without_files()
        if screen.has_files and not self._no_files:
            try:
                return await self._write(name, screen, message, attempt)
            except discord.HTTPException as error:
                if error.status not in (400, 403, 413) or error.code in CANNOT_EDIT | CANNOT_POST:
                    raise
                if error.status == 400 and message is not None:
                    raise _RefusedInEdit from error
                lacking = error.code == 50013
                self._no_files = (
                    "I need the **Attach Files** permission here" if lacking else "Discord refused a file"
                )
        if screen.has_files:
            bare.blocks.append(f"-# ⚠️ {self._no_files}, so there is no picture.")
        try:
            return await self._write(name, bare, message, attempt)
        except discord.HTTPException as error:
            if not _refused_for_content(error):
                raise
            if error.code != AUTOMOD and message is not None:
                raise _RefusedInEdit from error
            log.error("Channel %d refused a post: %s", self._channel.id, error)
            controls = [block for block in screen.blocks if isinstance(block, list)]
            return await self._write(name, Screen([*STAND_IN.blocks, *controls]), message, attempt)

    async def _write(self, name: str, screen: Screen, message: int | None, attempt: str) -> int:
        def contents(files_as: str) -> dict[str, Any]:
            # Built for each request, since an upload uses up its files.
            view, files = screen.build(self._route.commands, self._marker(name))
            return {"view": view, files_as: files, "allowed_mentions": mentioning(screen.pings)}

        if message is None:
            nonce = self._nonce(f"{name}/{attempt}")
            await self._route.spend()
            return (await self._channel.send(nonce=nonce, silent=not screen.pings, **contents("files"))).id
        presses = self._route.presses
        if not (message in presses and await presses.edit(message, contents("attachments"))):
            await self._route.spend()
            await self._channel.get_partial_message(message).edit(**contents("attachments"))
        return message

    def _nonce(self, name: str) -> str:
        return f"{self._tag}{zlib.crc32(name.encode()):08x}"

    def _marker(self, name: str) -> int:
        # Above the small ids that Discord gives the other components.
        return 1000 + zlib.crc32(f"{self._tag}/{name}".encode()) % 2**30
