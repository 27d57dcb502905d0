"""Answering an interaction in public, outside any battle's own posts."""

from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.narration.markdown import escape
from cogs.interactions.call import Call
from cogs.posting.channel import mentioning
from cogs.ui.layout import Screen

_DEFERRED = (
    discord.InteractionResponseType.deferred_channel_message,
    discord.InteractionResponseType.deferred_message_update,
)


async def announce(call: Call, screen: Screen, alert: str = "has posted something for you") -> None:
    """Post in public. A private message that only led to this goes away.

    The screen's `pings` are told by `alert`, which follows this person's name in a plain message: a
    lock screen shows no text of any other kind.
    """
    if screen.mentioned:
        # A phone shows a mention that does not ping as "@invalid-user".
        await call.acknowledge()
        screen = screen.naming({user: escape(await _name_of(call, user)) for user in screen.mentioned})
    if not await _answer_in_public(call, screen):
        await _post_apart(call, screen)
    if users := screen.pings[:50]:
        text = f"📣 {escape(call.actor.name)} {alert}: {' '.join(f'<@{user}>' for user in users)}"
        await _post(call, content=text, allowed_mentions=mentioning(users))
    if call.interaction.response.type in _DEFERRED and not (call.public or call.shown):
        await call.dismiss()


async def _name_of(call: Call, user: int) -> str:
    if user == call.user:
        return call.actor.name
    server = call.interaction.guild
    assert server
    try:
        return (server.get_member(user) or await server.fetch_member(user)).display_name
    except discord.NotFound:
        return "someone who has left"
    except discord.HTTPException:
        return "a member"


async def _answer_in_public(call: Call, screen: Screen) -> bool:
    """Whether this became a slash command's first answer. One that has expired takes none."""
    if call.interaction.type is not discord.InteractionType.application_command:
        await call.acknowledge()
        return False
    view, _ = screen.build(call.bot.courier.route.commands)
    with suppress(discord.NotFound):
        return await call.first.give(lambda: call.interaction.response.send_message(view=view, silent=True))
    return False


async def _post_apart(call: Call, screen: Screen) -> None:
    if call.interaction.type is discord.InteractionType.application_command and not call.shown:
        # It stands for the command's answer, which Discord would have shown under their name.
        screen = Screen([f"-# {escape(call.actor.name)}", *screen.blocks], screen.colour)
    view, files = screen.build(call.bot.courier.route.commands)
    send = call.interaction.followup.send if call.public and not call.first.lost else partial(_post, call)
    await send(view=view, files=files, silent=True)


async def _post(call: Call, **contents: Any) -> None:
    """Send to the channel. A follow-up would show there as a reply to a message that nobody can see."""
    await call.bot.courier.route.spend()
    try:
        await call.bot.get_partial_messageable(call.actor.channel, guild_id=call.guild).send(**contents)
    except discord.HTTPException:
        # A follow-up needs no permission. It is public only once the private answer is complete.
        if not (call.shown or call.public):
            await call.say("Done.")
        for file in contents.get("files", ()):
            file.reset()
        await call.interaction.followup.send(**contents)
