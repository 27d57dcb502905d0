"""Autocomplete. What it offers binds nobody, so every value is checked again when the command runs."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress

from discord import app_commands

from bot.narration.markdown import shorten
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.names import fold
from bot.rules.core.prompts import Choice
from bot.rules.core.refusals import Refusal
from cogs.interactions.call import Call
from cogs.interactions.features import SlashCommand
from cogs.interactions.first_answer import PATIENCE

log = logging.getLogger(__name__)

Name = app_commands.Range[str, 1, LONGEST_NAME]
Typed = app_commands.Range[str, 1, 200]
"""An option that picks something by name."""


async def _offered(call: Call, command: SlashCommand, option: str, typed: str) -> list[Choice]:
    if (source := command.params[option].suggest) is None:
        return []
    call.options = {one["name"]: one["value"] for one in call.inputs.options}
    await source.who(call)
    return list(await source.run(call, typed))


async def suggestions(
    call: Call, command: SlashCommand, option: str, typed: str
) -> list[app_commands.Choice[str]]:
    """Those of an option's choices that fit what is typed so far, best first."""
    try:
        async with asyncio.timeout(PATIENCE):
            offered = await _offered(call, command, option, typed)
    except (Refusal, TimeoutError):
        return []
    except Exception:
        log.exception("Autocomplete failed")
        return []
    wanted = fold(typed)
    fitting = [one for one in offered if wanted in fold(f"{one.label} {one.value} {one.detail}")]
    fitting.sort(key=lambda one: not fold(one.label).startswith(wanted))
    return [
        app_commands.Choice(name=shorten(one.label, 100), value=one.value)
        for one in fitting
        if 0 < len(one.value) <= 100
    ][:25]


async def read_labels(call: Call, command: SlashCommand) -> None:
    """Put the value in place of any option that holds a suggestion's label.

    Discord sends the label when a command is pasted, or was begun in another channel.
    """
    for option in call.inputs.options:
        if (param := command.params.get(option["name"])) and param.suggest:
            with suppress(Refusal):
                offered = await _offered(call, command, option["name"], option["value"])
                option["value"] = _value_of(option["value"], offered)


def _value_of(typed: str, offered: list[Choice]) -> str:
    values = {one.value for one in offered if fold(shorten(one.label, 100)) == fold(typed)}
    return values.pop() if len(values) == 1 and all(one.value != typed for one in offered) else typed


def named(names: Iterable[str]) -> list[Choice]:
    return [Choice(name, name) for name in names]
