"""The chances from here, in any game, from what the asker may see."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from bot.game_api.game import Game
from bot.gate import rights
from bot.refusals import NotNow
from bot.rules.core.seats import SeatId
from cogs.commands.battle.advice import better_order
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import Block, Button, Screen

FEATURE = Feature(groups={"odds": "Work out the chances"})


async def simulate(
    call: Call,
    game: Game,
    jobs: list[Callable[[], Any]],
    seat: SeatId,
    note: str = "",
    buttons: Sequence[Button] = (),
) -> list[Block]:
    """Run the jobs and show their results. Return what was shown."""
    results = await call.bot.workers.run(call.user, *jobs)
    blocks: list[Block] = [game.forecast.tell(results, seat), note]
    if game.forecast.chart and not (await call.settings()).text_only:
        blocks.append(await call.bot.render_pool.draw(game.forecast.chart, results))
    blocks.append(list(buttons))
    await call.say(*blocks)
    return blocks


@FEATURE.command("odds battle", "The chances from here, for the battle in this channel", who=allow.anyone)
async def battle(call: Call) -> None:
    await _from_here(call, Control(Verb.ODDS, (await call.look()).id))


@FEATURE.handles(Verb.ODDS, Verb.ADVISE, who=allow.anyone)
async def _from_here(call: Call, control: Control) -> None:
    table = await call.look(control.battle)
    if table.battle.over:
        raise NotNow("This battle is decided.", "See how it went with /battle log.")
    seat = rights.viewpoint(table, call.user)
    view = table.view(seat)
    shown = await simulate(call, table.game, await asyncio.to_thread(table.game.forecast.jobs, view), seat)
    if advised := await better_order(call, table, seat, view):
        await call.amend(Screen([*shown, *advised]))
