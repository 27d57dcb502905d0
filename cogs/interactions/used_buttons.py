"""Greying out a public button that has done its one job."""

import logging

import discord
from discord import ui

from cogs.interactions.call import Call
from cogs.ui.controls import Control

log = logging.getLogger(__name__)


async def grey_out(call: Call, control: Control, message_id: str = "") -> None:
    """Disable a button of the public message that was pressed, or else of the one with that id."""
    channel, message = call.interaction.channel, call.pressed if call.public else None
    try:
        if not message and message_id.isdecimal() and isinstance(channel, discord.abc.Messageable):
            message = await channel.fetch_message(int(message_id))
        if not message:
            return
        view = ui.LayoutView.from_message(message, timeout=None)
        for item in view.walk_children():
            if isinstance(item, ui.Button) and item.custom_id == str(control):
                item.disabled = True
        view.stop()
        await (call.interaction.edit_original_response if call.public else message.edit)(view=view)
    except discord.HTTPException as error:
        # Its handler still refuses a second use.
        log.warning("Guild %d: could not grey out a button: %s", call.guild, error)
