"""Which campaign a command means."""

from typing import Annotated

from aiosqlite import Connection

from bot.campaigns import directory
from bot.games import GAMES
from bot.refusals import Stale
from bot.rules.core.names import find
from bot.rules.core.prompts import Choice
from bot.rules.core.refusals import Ambiguous
from bot.store import battles
from bot.store.campaigns import Campaign
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.completion import Typed
from cogs.interactions.features import Param, source
from cogs.ui.controls import Control


@source(who=allow.anyone)
async def names(call: Call, _: str) -> list[Choice]:
    async with call.db() as db:
        return [Choice(one.name, one.name) for one in await directory.every(db, GAMES.values())]


WhichCampaign = Annotated[Typed | None, Param("The campaign. Leave it out for the one in use here", names)]


async def chosen(db: Connection, call: Call, typed: str | None, exact: bool = False) -> Campaign:
    """The campaign named, or else the one in use here, if only one game has one, or their only one."""
    if typed:
        return find(
            typed, await directory.every(db, GAMES.values()), lambda one: [one.name], "campaign", exact=exact
        )
    here = [await directory.here(db, game, call.actor) for game in GAMES.values()]
    last = await battles.latest(db, call.actor.channel)
    for fitting in (
        [one for one in here if one.home in (call.actor.channel, call.actor.parent)],
        [one for one in here if not one.main],
        [one for one in here if last and last.battle.game == one.game],
        [one for one in here if await directory.contents(db, GAMES[one.game], one)],
        [one for one in await directory.every(db, GAMES.values()) if call.user in one.gms],
    ):
        if len(fitting) == 1:
            return fitting[0]
    raise Ambiguous("Which campaign?", f"Give its name: {' or '.join(one.name for one in here)}.")


async def of_control(db: Connection, control: Control) -> Campaign:
    """The campaign of a control, which carries its game as `name` and its key as `ref`."""
    for one in await directory.every(db, GAMES.values()):
        if (one.game, one.key) == (control.name, control.ref):
            return one
    raise Stale("That campaign has been deleted.", "See /campaign list.")


async def meant(db: Connection, call: Call) -> Campaign:
    """The campaign that a call's control or its `campaign` option stands for."""
    if call.control.verb:
        return await of_control(db, call.control)
    return await chosen(db, call, call.options.get("campaign"))
