"""Taking a belonging back from a battle in which its owner takes no part, or which the bot cannot see."""

from bot.battles.carry_over import recalling
from bot.narration.markdown import escape
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.campaigns.lost_channels import LostChannel, out_of_sight
from cogs.interactions.features import Feature
from cogs.ui.controls import Control

FEATURE = Feature()


@FEATURE.handles(LostChannel.TAKE_BACK, who=allow.anyone)
async def _take_back(call: Call, control: Control) -> None:
    unseen = await out_of_sight(call, control.battle)
    async with call.referee.intervene(call.guild, control.battle) as step:
        kept = await recalling.recall(step, call.actor, control.ref, unseen)
    await call.say(f"{escape(kept.name)} is free again, with what that battle has done so far.")
