"""Offering to take something back from a battle, if its owner takes no part or the bot cannot see it."""

from contextlib import suppress
from enum import StrEnum

import discord

from bot.battles.carry_over import recalling
from bot.refusals import Lent
from bot.rules.core.refusals import Refusal
from bot.store import battles
from cogs.interactions.call import Call
from cogs.ui.controls import Control
from cogs.ui.layout import Button


class LostChannel(StrEnum):
    TAKE_BACK = "take-back"
    """`ref` is the belonging."""


async def out_of_sight(call: Call, battle: int) -> bool:
    """Whether Discord refuses to show the bot this battle's channel."""
    async with call.db() as db:
        saved = await battles.load(db, battle)
    if saved is None or saved.channel == call.actor.channel:
        return False
    try:
        await call.bot.fetch_channel(saved.channel)
    except discord.HTTPException as error:
        return isinstance(error, discord.Forbidden)
    return False


async def takes_no_part(call: Call, lent: Lent) -> bool:
    with suppress(Refusal):
        async with call.db() as db:
            table = await call.referee.table(db, lent.battle)
            return await recalling.takes_no_part(db, table, call.actor, lent.key)
    return False


def take_back_button(lent: Lent) -> Button:
    return Button(f"Take {lent.name} back", Control(LostChannel.TAKE_BACK, lent.battle, lent.key))
