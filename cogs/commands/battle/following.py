"""Looking at a battle: its status, map and log, and what was missed."""

import asyncio

from bot.battles.model.history import History
from bot.battles.model.table import Table
from bot.gate import rights
from bot.narration.english import lines
from bot.narration.markdown import escape, pages
from bot.refusals import NotNow, Stale
from bot.render.replay import MOST_FRAMES
from bot.rules.core.seats import GM
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.interactions.replies import cannot_post
from cogs.posting import board
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import Upload
from cogs.ui.paging import PAGE, paged

FEATURE = Feature()


async def _history(call: Call, battle_id: int | None) -> tuple[Table, History]:
    async with call.db() as db:
        # An old battle's buttons go on working after a newer one starts in the channel.
        table = await call.referee.find_past(db, call.actor, battle_id)
        return table, await History.load(db, table, call.user)


def _people(table: Table) -> str:
    rows = []
    for seat in dict.fromkeys([GM, *table.seats]):
        who = [escape(holder.name) for holder in table.people.holders(seat)]
        if seat in table.battle.autopilot:
            who.append("the autopilot")
        rows.append(f"{escape(table.name(seat))}: {', '.join(who) or 'nobody'}")
    return lines("**Seats**", *rows)


@FEATURE.command(
    "battle status", "See how the battle stands, and bring the board back down", who=allow.anyone
)
async def status(call: Call) -> None:
    table = await call.look()
    call.bot.courier.nudge(call.guild, table.id, lower_board=True)
    await _status(call, Control(Verb.STATUS, table.id))


@FEATURE.handles(Verb.STATUS, who=allow.anyone)
async def _status(call: Call, control: Control) -> None:
    table = await call.look(control.battle)
    view, narrator = table.view(rights.viewpoint(table, call.user)), table.game.narrator
    heading = f"### {escape(narrator.headline(view))}"
    text = lines(heading, board.standing(table), narrator.roster(table.names.in_view(view)), _people(table))
    await call.say(cannot_post(call), *paged(text, control))


@FEATURE.command("battle map", "See the map, with all that you may know", who=allow.anyone)
async def map_(call: Call) -> None:
    table, history = await _history(call, None)
    if table.saved.closed:
        views = await history.work_out(history.some_views, 1)
    else:
        views = [table.view(rights.viewpoint(table, call.user))]
    views = list(map(table.names.in_view, views))
    if not views:
        raise NotNow("That battle closed before a round was over.", "Start another with /battle start.")
    if (await call.settings()).text_only:
        off = "-# Pictures are off in this server. `/setup server` turns them on."
        await call.say(pages(table.game.narrator.roster(views[-1]), PAGE)[0], off)
    else:
        await call.say(await call.bot.render_pool.map(table.game, views[-1], call.guild))


@FEATURE.command("battle log", "Get the whole story so far, with every roll's working", who=allow.anyone)
async def log(call: Call) -> None:
    await _whole_log(call, Control(Verb.ROLLS))


@FEATURE.handles(Verb.ROLLS, who=allow.anyone)
async def _whole_log(call: Call, control: Control) -> None:
    table, history = await _history(call, control.battle or None)
    story, full = await asyncio.gather(history.work_out(history.story), history.work_out(history.log))
    upload = Upload(f"battle-{table.id}-log.md", full.encode())
    await call.say(*paged(story or "Nothing has happened yet.", Control(Verb.LOG, table.id)), upload)


@FEATURE.handles(Verb.LOG, who=allow.anyone)
async def _log_page(call: Call, control: Control) -> None:
    _, history = await _history(call, control.battle)
    await call.say(*paged(await history.work_out(history.story) or "Nothing has happened yet.", control))


@FEATURE.command("battle catchup", "See what has happened since you last acted", who=allow.anyone)
async def catchup(call: Call) -> None:
    await _catch_up(call, Control(Verb.CATCH_UP, (await call.look()).id))


@FEATURE.handles(Verb.CATCH_UP, who=allow.anyone)
async def _catch_up(call: Call, control: Control) -> None:
    table, history = await _history(call, control.battle)
    missed = await history.work_out(history.catch_up) or "Nothing has happened since you last acted."
    now = "" if table.saved.closed else board.standing(table)
    await call.say(*paged(f"{missed}\n{now}".strip(), control))


@FEATURE.handles(Verb.RESULT, Verb.REPLAY, who=allow.anyone)
async def _look_back(call: Call, control: Control) -> None:
    """The buttons of a closing post, whose step is the control's `ref`."""
    async with call.db() as db:
        table = await call.referee.find_past(db, call.actor, control.battle)
        history = await History.load(db, table)
    if not (table.battle.over and history.stands(control.ref)):
        raise Stale("That ending was undone.")
    if control.verb == Verb.RESULT:
        await call.say(
            *paged(await history.work_out(history.closing, table.names.in_view(table.view())), control)
        )
    elif (await call.settings()).text_only:
        raise NotNow("Pictures are off in this server.", "Turn them on with /setup server.")
    else:
        views = await history.work_out(history.some_views, MOST_FRAMES)
        views = list(map(table.names.in_view, views or [table.view()]))
        await call.say(await call.bot.render_pool.replay(table.game, views, call.guild))


@FEATURE.handles(Verb.WORKING, who=allow.anyone)
async def _working(call: Call, control: Control) -> None:
    _, history = await _history(call, control.battle)
    working = await history.work_out(history.working, control.ref, control.index)
    await call.say(*paged(working or "That round was undone. `/battle log` still has it.", control))
