"""Taking a belonging back from a battle whose channel the bot can no longer see."""

from bot.battles.carry_over import recalling
from bot.narration.markdown import escape
from bot.refusals import NotNow
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.interactions.lost_channels import LostChannel, out_of_sight
from cogs.ui.controls import Control

FEATURE = Feature()


@FEATURE.handles(LostChannel.TAKE_BACK, who=allow.anyone)
async def _take_back(call: Call, control: Control) -> None:
    if not await out_of_sight(call, control.battle):
        raise NotNow("I can see that battle's channel again.", "Play on there, or wait until it is over.")
    async with call.referee.intervene(call.guild, control.battle) as step:
        kept = await recalling.recall(step, call.actor, control.ref)
    await call.say(f"{escape(kept.name)} is free again, with what that battle has done so far.")
