"""The chances from here, in any game, from what the asker may see."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from bot.game_api.game import Game
from bot.gate import rights
from bot.refusals import NotNow
from bot.rules.core.seats import SeatId
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import Block, Button

FEATURE = Feature(groups={"odds": "Work out the chances"})


async def forecast(call: Call, game: Game, view: Any, seat: SeatId) -> None:
    await simulate(call, game, await asyncio.to_thread(game.forecast.jobs, view), seat)


async def simulate(
    call: Call,
    game: Game,
    jobs: list[Callable[[], Any]],
    seat: SeatId,
    note: str = "",
    buttons: Sequence[Button] = (),
) -> None:
    results = await call.bot.workers.run(call.user, *jobs)
    blocks: list[Block] = [game.forecast.tell(results, seat), note]
    if game.forecast.chart and not (await call.settings()).text_only:
        blocks.append(await call.bot.render_pool.draw(game.forecast.chart, results))
    await call.say(*blocks, list(buttons))


@FEATURE.command("odds battle", "The chances from here, for the battle in this channel", who=allow.anyone)
async def battle(call: Call) -> None:
    await _from_here(call, Control(Verb.ODDS, (await call.look()).id))


@FEATURE.handles(Verb.ODDS, who=allow.anyone)
async def _from_here(call: Call, control: Control) -> None:
    table = await call.look(control.battle)
    if table.battle.over:
        raise NotNow("This battle is decided.", "See how it went with /battle log.")
    seat = rights.viewpoint(table, call.user)
    await forecast(call, table.game, table.view(seat), seat)
