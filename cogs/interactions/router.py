"""The way in for every slash command, button, menu and form."""

from typing import Any

from discord import InteractionType, app_commands
from discord.ext import commands

from bot.refusals import Stale
from cogs.interactions.call import HANDLERS, OPENS_FORM, Call, Interaction, answers_first
from cogs.interactions.completion import read_labels
from cogs.ui.controls import Control


class Tree(app_commands.CommandTree[Any]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Acknowledge before anything else, so that no wait for a lock can miss Discord's three seconds."""
        command = interaction.command
        if interaction.type is not InteractionType.application_command or command is None:
            return True
        call = Call(interaction)
        try:
            if not answers_first(command):
                await call.acknowledge()
            await read_labels(call)
        except Exception as error:
            await call.fail(error)
            return False
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        cause: BaseException = getattr(error, "original", error)
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = Stale("That command has changed. Restart Discord to get the new one.")
        await Call(interaction).fail(cause)


class Router(commands.Cog):
    """Answers from the custom id alone, so a control works after a restart and a stale one is explained."""

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        call = Call(interaction)
        try:
            control = Control.parse(interaction.custom_id or "")
            if control.verb not in OPENS_FORM:
                await call.acknowledge()
            await HANDLERS[control.verb](call, control)
        except Exception as error:
            await call.fail(error)
