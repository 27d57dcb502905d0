"""The way in for every slash command, autocomplete, button, menu and form. Only it makes a `Call`."""

import asyncio
import inspect
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, get_args

from discord import InteractionType, app_commands
from discord.ext import commands

from bot.refusals import NotNow, Stale
from cogs.interactions.call import Call, Interaction
from cogs.interactions.campaigns import gm_news, recording
from cogs.interactions.completion import read_labels, suggestions
from cogs.interactions.failures import report_failure
from cogs.interactions.features import Registry, SlashCommand
from cogs.ui.controls import UNKNOWN, Control

Leaf = app_commands.Command[Any, ..., None]

LONGEST_WAIT = 7 * 60
"""Seconds. A command can wait twice, and Discord takes its reply for 15 minutes."""


@asynccontextmanager
async def _while_answerable() -> AsyncIterator[None]:
    """Give up on a change that could not be reported in time. Its transaction is rolled back."""
    try:
        async with asyncio.timeout(LONGEST_WAIT) as limit:
            yield
    except TimeoutError:
        if not limit.expired():
            raise
        raise NotNow("This server has been busy for too long, so I gave up.", "Try again.") from None


def discord_commands(registry: Registry) -> list[Leaf | app_commands.Group]:
    """The registry's commands as discord.py's top-level commands and groups."""
    top: list[Leaf | app_commands.Group] = []
    groups: dict[str, app_commands.Group] = {}

    def place(path: str, node: Leaf | app_commands.Group) -> None:
        parent = path.rpartition(" ")[0]
        if not parent:
            top.append(node)
            return
        if parent not in groups:
            if parent not in registry.groups:
                raise ValueError(f"No feature has “{parent}” among its groups")
            groups[parent] = app_commands.Group(name=parent.split()[-1], description=registry.groups[parent])
            place(parent, groups[parent])
        groups[parent].add_command(node)

    for path, command in registry.commands.items():
        place(path, _leaf(registry, command))
    return top


def _leaf(registry: Registry, command: SlashCommand) -> Leaf:
    params = command.params

    async def run(interaction: Interaction, **options: Any) -> None:
        call = Call(interaction, registry)
        call.options = options
        async with _while_answerable():
            await command.who(call)
            await command.run(call, **options)
        await gm_news.tell_channel(call)
        await recording.tell_if_full(call)

    def autocomplete(option: str) -> None:
        @leaf.autocomplete(option)
        async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
            return await suggestions(Call(interaction, registry), command, option, typed)

    first, *options = inspect.signature(command.run).parameters.values()
    bare = [option.replace(annotation=get_args(option.annotation)[0]) for option in options]
    vars(run)["__signature__"] = inspect.Signature([first, *bare])
    leaf: Leaf = app_commands.command(name=command.path.split()[-1], description=command.description)(run)
    app_commands.describe(**{option: param.description for option, param in params.items()})(leaf)
    for option, param in params.items():
        if choices := [app_commands.Choice(name=label, value=one) for label, one in param.choices.items()]:
            app_commands.choices(**{option: choices})(leaf)
        if param.suggest:
            autocomplete(option)
    return leaf


class Tree(app_commands.CommandTree[Any]):
    def install(self, registry: Registry) -> None:
        self._registry = registry
        for command in discord_commands(registry):
            self.add_command(command)

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Acknowledge before anything else, so that no wait for a lock can miss Discord's three seconds."""
        if interaction.type is not InteractionType.application_command or interaction.command is None:
            return True
        call = Call(interaction, self._registry)
        try:
            command = self._registry.commands[interaction.command.qualified_name]
            if command.answers_first:
                call.first.acknowledge_if_late()
            else:
                await call.acknowledge()
            async with _while_answerable():
                await read_labels(call, command)
        except Exception as error:
            await report_failure(call, error)
            return False
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        cause: BaseException = getattr(error, "original", error)
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = Stale("That command has changed.", "Restart Discord to get the new one.")
        await report_failure(Call(interaction, self._registry), cause)


class Router(commands.Cog):
    """Answers from the custom id alone, so a control works after a restart and a stale one is explained."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        call = Call(interaction, self._registry)
        try:
            control = Control.parse(interaction.custom_id or "")
            if not (handler := self._registry.handlers.get(control.verb)):
                raise Stale(UNKNOWN)
            if handler.opens_form:
                call.first.acknowledge_if_late()
            else:
                await call.acknowledge()
            call.control = control
            async with _while_answerable():
                await handler.who(call)
                await handler.run(call, control)
            await gm_news.tell_channel(call)
            await recording.tell_if_full(call)
        except Exception as error:
            await report_failure(call, error)
