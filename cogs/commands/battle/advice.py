"""Advise me: a seat's choices compared from its own view, each with a button that makes it."""

import asyncio
from enum import StrEnum
from typing import Annotated

from discord import ButtonStyle

from bot.battles.moderation.deadlines import HOUR
from bot.battles.playing import advice
from bot.narration.markdown import escape
from bot.refusals import Stale
from bot.store import offers
from cogs.commands.battle.acting import look_as_player
from cogs.interactions import allow, replies
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.interactions.features import Feature, Param
from cogs.interactions.permissions import record_seeing
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import BLUE, Button, Screen

FEATURE = Feature()

LASTS = 24 * HOUR


class Advised(StrEnum):
    FOLLOW = "follow"


@FEATURE.handles(Verb.ADVISE, who=allow.anyone)
async def _advise(call: Call, control: Control) -> None:
    table, seat = await look_as_player(call, control.battle), control.seat
    adviser = advice.adviser_for(table, call.user, seat)
    await record_seeing(call, table, seat)
    view = await asyncio.to_thread(table.view, seat)
    [weighed] = await call.bot.workers.run(call.user, adviser.job(view))
    told = adviser.tell(weighed)
    given = advice.Given(table.id, seat, advice.basis(adviser, view), told.suggestions)
    follow = Control(Advised.FOLLOW, table.id, await remember(call, given, LASTS))
    buttons = [
        Button(one.label, follow.but(index=index), ButtonStyle.secondary if index else ButtonStyle.primary)
        for index, one in enumerate(told.suggestions)
    ]
    back = Button("Back", Control(Verb.ACT, table.id, seat=seat))
    await call.show(Screen([told.text, [*buttons, back]], BLUE))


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
    "gm advice", "Allow or forbid Advise me in this battle", who=allow.battle_gm("turn advice on or off")
)
async def set_advice(
    call: Call, on: Annotated[bool, Param("True to allow advice, False to turn it off for everyone")]
) -> None:
    async with replies.reported(call) as step:
        advice.allow(step, on)
