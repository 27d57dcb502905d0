"""The list of a member's deleted things, from which they restore them."""

from enum import StrEnum

from bot.campaigns import deleted
from bot.narration.english import lines
from bot.narration.markdown import escape
from bot.refusals import NotNow
from bot.rules.core.prompts import Choice
from bot.store.purging import KEPT_DAYS, KEPT_FOR
from cogs.commands.campaigns.files import send_file
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import Deletion
from cogs.interactions.features import Feature
from cogs.ui.controls import Control
from cogs.ui.layout import Block, Menu
from cogs.ui.paging import turning

FEATURE = Feature()

PAGE = 10


class Restoring(StrEnum):
    RESTORE = "undelete"
    EXPORT = "stranded"


@FEATURE.handles(Deletion.LIST, who=allow.anyone)
async def _show(call: Call, control: Control, told: str = "") -> None:
    games, now = call.referee.games, call.referee.clock()
    async with call.db() as db:
        found = list((await deleted.listed(db, games, call.actor, now)).items())
        stranded = (await deleted.stranded(db, games, call.user, now))[:25]
    page = min(control.page, max(0, len(found) - 1) // PAGE)
    shown, here = found[page * PAGE :][:PAGE], Control(Deletion.LIST, page=page)
    text = lines(
        "### Deleted things",
        *(f"- **{escape(one.name)}**, {escape(one.what)}: {_until(one.deleted_at)}" for _, one in shown),
        not found and f"You have nothing to restore. What you delete stays here for {KEPT_DAYS} days.",
    )
    turn = turning(here, page, (len(found) - 1) // PAGE, "Later", "Earlier")
    choices = [Choice(key, one.name, one.what) for key, one in shown]
    menu = Menu("Restore one", here.but(verb=Restoring.RESTORE), choices)
    blocks: list[Block] = [escape(told), text, turn, menu]
    if stranded:
        names = (f"- **{escape(one.name)}**: {_until(when)}" for one, when in stranded[:PAGE])
        choices = [Choice(str(one.id), f"Your things in {one.name}") for one, _ in stranded]
        blocks += [
            lines(
                "You have things in a deleted campaign. Its GM can restore it, or you can take yours.", *names
            ),
            Menu("Get your things as a file", Control(Restoring.EXPORT), choices),
        ]
    await call.say(*blocks)


def _until(deleted_at: float) -> str:
    return f"until <t:{int(deleted_at + KEPT_FOR)}:d>"


@FEATURE.handles(Restoring.RESTORE, who=allow.anyone)
async def _restore(call: Call, control: Control) -> None:
    async with call.db() as db:
        told = await deleted.restore(
            db, call.referee.games, call.actor, call.inputs.choice, call.referee.clock()
        )
    call.bot.timekeeper.nudge(call.guild)
    await _show(call, control, told)


@FEATURE.handles(Restoring.EXPORT, who=allow.anyone)
async def _export(call: Call, _: Control) -> None:
    async with call.db() as db:
        stranded = await deleted.stranded(db, call.referee.games, call.user, call.referee.clock())
    for campaign, _when in stranded:
        if str(campaign.id) == call.inputs.choice:
            await send_file(call, campaign)
            return
    raise NotNow("That campaign has been restored or erased since.", "See /campaign list.")
