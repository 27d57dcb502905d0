"""Advice beneath the odds: one better order, with a button that gives it."""

import asyncio
import logging
from enum import StrEnum
from typing import Annotated, Any

from discord import ButtonStyle

from bot.battles.model.table import Table
from bot.battles.moderation.deadlines import HOUR
from bot.battles.playing import advice
from bot.narration.markdown import escape
from bot.refusals import Stale
from bot.rules.core.seats import SeatId
from bot.store.pending import offers
from cogs.interactions import allow, replies
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.interactions.features import Feature, Param
from cogs.ui.controls import Control
from cogs.ui.layout import Block, Button

log = logging.getLogger(__name__)

FEATURE = Feature()

LASTS = 24 * HOUR


class Advised(StrEnum):
    FOLLOW = "follow"


async def better_order(call: Call, table: Table, seat: SeatId, view: Any) -> list[Block]:
    """Return a line and its button, or nothing if the seat has no advice to get."""
    adviser = table.game.adviser
    if not (adviser and advice.is_offered(table, seat)):
        return []
    try:
        found = await call.bot.workers.run_aside(adviser.job(view))
    except Exception:  # Nobody asked for it, so its failure must not take the place of the odds.
        log.exception("Guild %d: the search for advice failed", call.guild)
        return []
    if found is None:
        return []
    told, basis = adviser.tell(found), await asyncio.to_thread(advice.basis, adviser, view)
    number = await remember(call, advice.Given(table.id, seat, basis, (told.suggestion,)), LASTS)
    button = Button(told.suggestion.label, Control(Advised.FOLLOW, table.id, number), ButtonStyle.primary)
    return [told.text, [button]]


@FEATURE.handles(Advised.FOLLOW, who=allow.anyone)
async def _follow(call: Call, control: Control) -> None:
    async with call.change(control.battle) as step:
        given = await recall(call, control.ref, advice.Given, step.db)
        if control.index >= len(given.suggestions):
            raise Stale
        suggestion = given.suggestions[control.index]
        await advice.follow(step, call.actor, given, suggestion)
        await offers.remove(step.db, control.ref)
    call.preface = escape(suggestion.done)
    await replies.report(call, step, given.seat)


@FEATURE.command(
    "gm advice",
    "Allow or forbid advice with the odds in this battle",
    who=allow.battle_gm("turn advice on or off"),
)
async def set_advice(
    call: Call, on: Annotated[bool, Param("True to allow advice, False to turn it off for everyone")]
) -> None:
    async with replies.reported(call) as step:
        advice.allow(step, on)
