"""/odds encounter: how hard a scenario is, for ready-made characters or for the campaign's own."""

from typing import Annotated

from discord.app_commands import Range

from bot.burn_bryte.rules.enums import MOST_CHARACTERS
from bot.games import BURN_BRYTE
from bot.rules.core.names import find
from bot.rules.core.prompts import Choice
from bot.rules.core.seats import GM
from cogs.burn_bryte.access import read_library
from cogs.burn_bryte.fights.line_up import line_up
from cogs.commands.battle.forecasts import simulate
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.completion import Typed
from cogs.interactions.features import Feature, Param, source

FEATURE = Feature()


@source(who=allow.anyone)
async def _scenarios(call: Call, _: str) -> list[Choice]:
    return [
        Choice(one.name, one.title or one.name) for one in (await read_library(call, call.actor)).scenarios
    ]


@FEATURE.command("odds encounter", "Burn Bryte: how hard a scenario is", who=allow.anyone)
async def encounter(
    call: Call,
    scenario: Annotated[Typed, Param("The scenario", _scenarios)],
    crew: Annotated[
        Range[int, 1, MOST_CHARACTERS] | None, Param("How many characters: 4 by default, or the whole party")
    ] = None,
    party: Annotated[
        bool, Param("Use the campaign's own characters and ship, in place of ready-made ones")
    ] = False,
) -> None:
    content = await read_library(call, call.actor)
    chosen = find(scenario, content.scenarios, lambda one: (one.name, one.title), "scenario")
    view, note = await line_up(call, content, chosen, crew, party)
    await simulate(call, BURN_BRYTE, BURN_BRYTE.forecast.jobs(view), GM, note)
