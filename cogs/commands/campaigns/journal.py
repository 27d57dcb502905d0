"""/campaign show: what a campaign holds, and each of its battles with its log and replay."""

from collections import Counter
from contextlib import suppress
from enum import StrEnum

from bot.archives import journal
from bot.battles import transfer
from bot.battles.model.history import History
from bot.battles.model.table import Table
from bot.battles.moderation import lifecycle
from bot.campaigns import directory
from bot.games import GAMES
from bot.gate import gms
from bot.narration.english import count, joined, lines, listing
from bot.narration.markdown import escape, pages
from bot.refusals import NotNow, Unreadable
from bot.render.replay import MOST_FRAMES
from bot.rules.core.prompts import Choice
from bot.store import guild
from bot.store.belongings import GUILD, Kept
from bot.store.people import NOBODY
from cogs.commands.campaigns import record
from cogs.commands.campaigns.choosing import WhichCampaign, chosen, of_control
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.campaigns.gm_news import become_gm
from cogs.interactions.features import Feature
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, Block, Button, Menu, Screen, Upload
from cogs.ui.paging import turning

FEATURE = Feature()

PAGE = 8


class Journal(StrEnum):
    SHOW = "journal"
    BATTLE = "fought"
    REPLAY = "replay"


@FEATURE.command(
    "campaign show", "See a campaign: its GMs, what it keeps, and its journal of battles", who=allow.anyone
)
async def show(call: Call, campaign: WhichCampaign = None) -> None:
    async with call.db() as db:
        found = await chosen(db, call, campaign)
    await _show(call, Control(Journal.SHOW, ref=found.key, name=found.game))


def _holdings(kept: list[Kept], named: bool) -> str:
    if not named:
        return listing(count(number, kind) for kind, number in Counter(one.kind for one in kept).items())
    return listing(
        (escape(one.name) + ("" if one.owner == GUILD else f" (<@{one.owner}>)") for one in kept), 12
    )


def _line(table: Table) -> str:
    when = f", <t:{int(table.battle.began)}:d>" if table.battle.began else ""
    where = f" in <#{table.saved.channel}>" if not table.saved.closed else ""
    result = table.names.in_result(table.battle.result or lifecycle.result(table))
    return f"**{escape(table.title)}**{when}: {escape(result)}{where}"


@FEATURE.handles(Journal.SHOW, who=allow.anyone)
async def _show(call: Call, control: Control) -> None:
    async with call.db() as db:
        campaign = call.uses(await of_control(db, control))
        stand = [become_gm(campaign)] if await gms.may_stand(db, campaign, call.actor) else []
        game, numbers = GAMES[campaign.game], await journal.numbers(db, campaign)
        kept = await directory.contents(db, game, campaign)
        page = [await call.referee.table(db, one) for one in numbers[control.page * PAGE :][:PAGE]]
        readable = [table for table in page if await journal.may_read(db, table, call.actor)]
        whole = await record.buttons(db, call, campaign, bool(numbers))
    heading = lines(
        f"### {escape(campaign.name)}",
        joined(f"-# {game.title}", campaign.main and "main", campaign.home and f"in <#{campaign.home}>"),
        campaign.gms and f"**GM:** {', '.join(f'<@{user}>' for user in campaign.gms)}",
        f"**Keeps:** {_holdings(kept, not game.keeping.blank) or 'nothing yet'}",
    )
    entries = lines(
        f"**Journal:** {count(len(numbers), 'battle')}",
        *(f"- {_line(table)}" if table in readable else "- A battle in another channel" for table in page),
    )
    choices = [
        Choice(str(table.id), table.title, table.names.in_result(table.battle.result)) for table in readable
    ]
    turn = turning(control, control.page, (len(numbers) - 1) // PAGE, "Later", "Earlier")
    menu = Menu("Open a battle", control.but(verb=Journal.BATTLE, page=0), choices)
    await call.show(Screen([heading, entries, whole + turn + stand, menu], BLUE))


@FEATURE.handles(Journal.BATTLE, who=allow.anyone)
async def _battle(call: Call, control: Control) -> None:
    async with call.db() as db:
        table = await journal.entry(call.referee, db, call.actor, call.inputs.number)
        history = await History.load(db, table, call.user) if table.saved.step else None
        recorded = table.saved.closed and table.saved.step
        export = await transfer.Export.load(db, table, NOBODY, whole=False) if recorded else None
    blocks: list[Block] = [_line(table)]
    if table.battle.over and history:
        with suppress(Unreadable):
            blocks.append(
                pages(await history.work_out(history.closing, table.names.in_view(table.view())), 1200)[0]
            )
    if table.saved.closed and table.battle.carry_over.promised:
        blocks.append(lines("**What carried over**", *table.battle.carry_over.promised))
    if history:
        blocks.append(Upload(f"battle-{table.id}-log.md", (await history.work_out(history.log)).encode()))
    if export:
        blocks.append(Upload(f"battle-{table.id}.json", await export.written()))
    replay = [Button("Replay", Control(Journal.REPLAY, table.id))] if table.saved.step else []
    await call.show(Screen([*blocks, [*replay, Button("Back", control.but(verb=Journal.SHOW))]], BLUE))


@FEATURE.handles(Journal.REPLAY, who=allow.anyone)
async def _replay(call: Call, control: Control) -> None:
    async with call.db() as db:
        table = await journal.entry(call.referee, db, call.actor, control.battle)
        history, settings = await History.load(db, table), await guild.settings(db)
    if settings.text_only:
        raise NotNow("Pictures are off in this server.", "The log has every round in words.")
    if not (views := await history.work_out(history.some_views, MOST_FRAMES)):
        raise NotNow("No round of that battle was finished.", "The log has what there is.")
    await call.show(
        Screen([_line(table), await call.bot.render_pool.replay(table.game, views, call.guild)]),
        replace=False,
    )
