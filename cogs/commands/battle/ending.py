"""/battle end: closing a battle or calling it off, taking it up again, and keeping things from it."""

from enum import StrEnum

from discord import ButtonStyle

from bot.battles.carry_over import recalling, save_offers
from bot.battles.model.table import Table
from bot.battles.moderation import lifecycle
from bot.campaigns import directory
from bot.campaigns.reversal import Taken
from bot.narration.markdown import escape
from bot.refusals import Stale
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.campaigns.lost_channels import LostChannel, out_of_sight
from cogs.interactions.campaigns.transactions import changing_belongings
from cogs.interactions.features import Feature
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import RED, Button, Screen

FEATURE = Feature()


class Ended(StrEnum):
    REOPEN = "reopen"


def reopen_button(table: Table) -> Button:
    return Button("Undo: take it up again", Control(Ended.REOPEN, table.id))


@FEATURE.command(
    "battle end", "Close the battle, finished or not, and save what carries over", who=allow.anyone
)
async def end(call: Call) -> None:
    table = await call.look()
    async with call.db() as db:
        await lifecycle.require_may_end(db, table, call.actor)
    if table.battle.over:
        await _end(call, Control(Verb.END, table.id))
        return
    button = Button("Call it off", Control(Verb.END, table.id, index=1), ButtonStyle.danger)
    text = (
        "This battle is not finished. If you call it off, you can take it up again until another starts here."
        " For a surrender or parley, use `/gm edit end`."
    )
    await call.show(Screen([text, [button]], RED))


@FEATURE.handles(Verb.END, who=allow.anyone)
async def _end(call: Call, control: Control) -> None:
    async with call.change(control.battle) as step:
        # The board's Close button must not call off a battle that an undo has reopened.
        if not (control.index or step.battle.over):
            raise Stale
        await lifecycle.end(step, call.actor)
    if not step.battle.over:
        await call.say("The battle is called off.", [reopen_button(step.table)])
    elif not call.public:
        await call.say("The battle is closed.")


@FEATURE.handles(Verb.WITHDRAW, who=allow.anyone)
async def _withdraw(call: Call, control: Control) -> None:
    await call.referee.withdraw(call.actor, control.battle)
    await call.say("It is called off. Nothing was revealed, and all that it held is free again.")


@FEATURE.handles(Ended.REOPEN, who=allow.anyone)
async def _reopen(call: Call, control: Control) -> None:
    async with call.change(control.battle, live=False) as step:
        await lifecycle.reopen(step, call.actor)
    await call.say("The battle goes on from where it stopped.")


@FEATURE.handles(Verb.KEEP, who=allow.anyone)
async def _keep(call: Call, control: Control) -> None:
    async with call.db() as db:
        table = await call.referee.find_past(db, call.actor, control.battle)
        campaign = await directory.by_key(db, table.game, table.saved.campaign)
    async with changing_belongings(call, table.game, campaign=campaign) as change:
        table = await call.referee.table(change.db, table.id)
        earlier = len(table.battle.carry_over.offers_taken)
        done = await save_offers.take(change.db, table, call.actor, control.name)
        change.taken = Taken(table.id, table.battle.carry_over.offers_taken[earlier:])
    await call.say(escape(done), change.buttons)


@FEATURE.handles(LostChannel.TAKE_BACK, who=allow.anyone)
async def _take_back(call: Call, control: Control) -> None:
    unseen = await out_of_sight(call, control.battle)
    async with call.referee.intervene(call.guild, control.battle) as step:
        kept = await recalling.recall(step, call.actor, control.ref, unseen)
    await call.say(f"{escape(kept.name)} is free again, with what that battle has done so far.")
