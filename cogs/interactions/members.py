"""A server's members, and which of them can read a channel."""

from collections.abc import Collection, Iterable

import discord

from bot.refusals import NotAllowed
from cogs.interactions.call import Call


async def find_member(call: Call, user: int) -> discord.Member | None:
    """Return None for someone who has left the server."""
    server = call.interaction.guild
    assert server
    try:
        return server.get_member(user) or await server.fetch_member(user)
    except discord.NotFound:
        return None


async def reads_here(call: Call, member: discord.Member) -> bool:
    channel = call.interaction.channel
    try:
        if isinstance(channel, discord.Thread) and channel.is_private():
            await channel.fetch_member(member.id)
        return channel is not None and channel.permissions_for(member).view_channel
    except (discord.HTTPException, discord.ClientException):
        return False


async def require_heard(call: Call, groups: Iterable[Collection[int]]) -> None:
    """Refuse unless this channel is read by someone from each group that has anyone left in the server."""
    for group in groups:
        untold = None
        for user in sorted(group):
            if member := await find_member(call, user):
                if await reads_here(call, member):
                    break
                untold = member
        else:
            if untold:
                raise NotAllowed(
                    f"{untold.display_name} has to be told first, and cannot see this channel.",
                    "Do it in one that they can read.",
                )
