"""Turning a refusal or a fault into a message."""

import logging
import re
from collections.abc import Callable, Container, Mapping
from contextlib import suppress

import discord
from msgspec import Struct, structs

from bot.gate.gms import NotGm
from bot.narration.markdown import escape, escape_lines
from bot.refusals import Lent
from bot.rules.core.refusals import Refusal
from bot.store import battles
from bot.store.pending import offers
from bot.store.pool import StorageTrouble
from cogs.interactions.button_data import remember
from cogs.interactions.call import Call
from cogs.interactions.campaigns import lost_channels
from cogs.interactions.campaigns.gm_news import become_gm
from cogs.ui import links
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import RED, Block, Button, Screen, Upload

log = logging.getLogger(__name__)

RETYPED = "retyped"
"""In an interaction's `extras`: the command and options that a guess is giving again."""
LONGEST_QUOTED = 600


class Retyped(Struct, tag=True):
    """A refused slash command, once for each guess at what it meant."""

    command: str
    attempts: list[dict[str, str | int | float | bool]]


def refusal_text(refusal: Refusal, commands: Container[str] = ()) -> str:
    """Any of `commands` that its advice names will be clickable."""
    # Advice on a mistyped name lists other names, which are users' text.
    return (
        f"{escape_lines(refusal.cause)}\n{links.marked(refusal.instead, () if refusal.typed else commands)}"
    )


async def report_failure(call: Call, error: BaseException) -> None:
    """The one place where a refusal or a fault becomes a message."""
    if isinstance(error, Lent):
        # If its channel was deleted while the bot was down, this closes the battle.
        call.bot.courier.check(call.guild, error.battle)
    buttons: list[Button] = []
    if isinstance(error, Refusal):
        text = refusal_text(error, call.bot.courier.route.commands)
        with suppress(StorageTrouble):
            buttons = await _guesses(call, error)
            if isinstance(error, NotGm):
                buttons = [become_gm(error.campaign)]
            if isinstance(error, Lent) and error.key and await lost_channels.out_of_sight(call, error.battle):
                text = f"{escape(error.name)} is in a battle whose channel I can no longer see."
                buttons = [lost_channels.take_back_button(error)]
            elif isinstance(error, Lent):
                text = await _lent_text(call, error) or text
                if await lost_channels.takes_no_part(call, error):
                    buttons = [lost_channels.take_back_button(error)]
    elif isinstance(error, discord.NotFound) and error.code == 10062:
        log.warning("Guild %d: an interaction expired before it was acknowledged", call.guild)
        return
    else:
        log.error("Guild %d: an interaction failed", call.guild, exc_info=error)
        text = (
            "**Something went wrong on my side.** `/battle status` shows how the battle stands."
            " If this keeps happening, tell the bot's host."
        )
    try:
        await call.show(Screen([text, *_handed_back(call), buttons], RED), replace=False)
    except (discord.HTTPException, OSError) as lost:
        log.warning("Guild %d: could not answer an interaction: %s", call.guild, lost)


def _handed_back(call: Call) -> list[Block]:
    """What was typed in a form that cannot be opened again, so that it can be copied."""
    if not (typed := call.inputs.typed):
        return []
    if len(typed) > LONGEST_QUOTED:
        return [
            "-# What you typed is in this file.",
            Upload("typed.txt", typed.encode("utf-8-sig", "replace")),
        ]
    return [f"-# You typed:\n{escape_lines(typed)}"]


async def _lent_text(call: Call, lent: Lent) -> str:
    """The refusal in Markdown, with where the battle is and what can be done meanwhile."""
    async with call.db() as db:
        saved = await battles.load(db, lent.battle)
    if saved and saved.channel == call.actor.channel:
        return (
            f"{escape(lent.name)} is in a battle that is still open, in this channel.\n"
            "Tap **Act** to make a move there. Its GM can change things with `/gm edit`."
        )
    return (
        f"{escape(lent.cause[:-1])}, in <#{saved.channel}>.\n"
        "Play on there, or wait until it is over. If that channel is gone, try again in a moment."
        if saved
        else ""
    )


def corrections(refusal: Refusal, typed: Mapping[str, object]) -> dict[str, dict[str, str]]:
    """Return by label the change that each guess makes to a form, if one field holds all that was refused."""
    unclear = refusal.typed.strip()
    names = [name for name, text in typed.items() if isinstance(text, str) and text.strip() == unclear]
    return {label: {names[0]: text} for label, text in refusal.guesses} if unclear and names else {}


async def correcting_buttons(
    call: Call,
    refusal: Refusal,
    refused: Struct,
    fields: tuple[str, ...],
    control: Callable[[int], Control],
    lasts: float = offers.LASTS,
) -> list[Button]:
    """Return a button for each guess. `control` is given the number that recalls `refused`, so corrected."""
    buttons = []
    for label, change in corrections(refusal, {name: getattr(refused, name) for name in fields}).items():
        number = await remember(call, structs.replace(refused, **change), lasts)
        buttons.append(Button(label, control(number), discord.ButtonStyle.primary))
    return buttons


async def _guesses(call: Call, refusal: Refusal) -> list[Button]:
    """A button for each guess, which gives the command again with that in place of what was typed."""
    command, given = call.interaction.extras.get(RETYPED) or (call.interaction.command, None)
    if not (command and refusal.guesses):
        return []
    given = given or {option["name"]: option["value"] for option in call.inputs.options}
    # It can be one item of a list.
    typed = re.escape(refusal.typed.strip())
    item = re.compile(rf"(?:^|(?<=[,;+&])|(?<= and ))\s*{typed}\s*(?=$|[,;+&]| and )")
    name = next((name for name, text in given.items() if isinstance(text, str) and item.search(text)), None)
    if name is None:
        return []
    before, after = item.split(given[name], 1)
    attempts = [given | {name: before + text + after} for _, text in refusal.guesses]
    number = await remember(call, Retyped(command.qualified_name, attempts))
    return [
        Button(label, Control(Verb.GUESS, ref=number, index=index), discord.ButtonStyle.primary)
        for index, (label, _) in enumerate(refusal.guesses)
    ]
