"""Opening a thread for a battle that is about to start, and taking a name out of one."""

from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager, suppress
from typing import Final

import discord
from msgspec.structs import replace

from bot.battles.model.step import Step
from bot.narration.markdown import shorten
from bot.store import battles
from cogs.interactions.call import Call

A_WEEK: Final = 10080
"""Minutes without a message before Discord archives the thread."""


class _TrialOver(Exception):
    """Takes back a start that was only tried."""


async def move_to_new(call: Call, start: Callable[[], AbstractAsyncContextManager[Step]]) -> str:
    """Make a new thread, named for the battle, the call's channel, or return why that cannot be done.

    The bot may not delete threads, so `start` is first tried and taken back: a refusal leaves none behind.
    """
    if hindrance := _hindrance(call):
        return hindrance
    here = call.actor
    call.actor = replace(here, channel=0, parent=here.channel)
    try:
        with suppress(_TrialOver):
            async with start() as step:
                name = step.table.title
                raise _TrialOver
    finally:
        call.actor = here
    thread = await _create(call, name)
    if thread is None:
        return "Discord would not open one"
    call.actor = replace(here, channel=thread, parent=here.channel)
    return ""


def _hindrance(call: Call) -> str:
    have = call.interaction.app_permissions
    if not isinstance(call.interaction.channel, discord.TextChannel):
        return "a thread can be opened only in an ordinary text channel"
    needed = {
        "Create Public Threads": have.create_public_threads,
        "Send Messages in Threads": have.send_messages_in_threads,
    }
    missing = " and ".join(f"**{name}**" for name, held in needed.items() if not held)
    return missing and f"I need {missing} to open a thread"


async def _create(call: Call, name: str) -> int | None:
    """The id of a new public thread, or None if Discord refuses.

    A player's first ping puts them in it. Adding them here would notify them a second time.
    """
    channel = call.interaction.channel
    assert isinstance(channel, discord.TextChannel)
    try:
        thread = await channel.create_thread(
            name=shorten(name, 100), type=discord.ChannelType.public_thread, auto_archive_duration=A_WEEK
        )
    except discord.HTTPException:
        return None
    return thread.id


async def unname(call: Call, named: Iterable[tuple[int, int, str]]) -> list[int]:
    """Rename the bot's threads that bear a forgotten name, and return those that Discord would not.

    `named` is from `members.names_in_channels`. A thread's creator may rename it, if it unarchives it.
    """
    refused, own_id = [], call.bot.user and call.bot.user.id
    for channel, (battle, name) in {channel: (battle, name) for battle, channel, name in named}.items():
        if isinstance(call.bot.get_channel(channel), discord.abc.GuildChannel):
            continue
        try:
            thread = await call.bot.fetch_channel(channel)
            if isinstance(thread, discord.Thread) and thread.owner_id == own_id and name in thread.name:
                async with call.db() as db:
                    saved = await battles.load(db, battle)
                await thread.edit(
                    name=shorten(saved.battle.title if saved else "Battle", 100), archived=False
                )
        except discord.NotFound:
            continue
        except discord.HTTPException:
            refused.append(channel)
    return refused
