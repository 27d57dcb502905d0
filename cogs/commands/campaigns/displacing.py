"""Telling a channel that it has become another campaign's home, and letting its players have it back."""

from enum import StrEnum

from aiosqlite import Connection

from bot.campaigns import displacement
from bot.games import GAMES
from bot.narration.english import lines
from bot.narration.markdown import escape
from bot.store.campaigns import Campaign
from cogs.commands.campaigns.choosing import of_control
from cogs.interactions import allow
from cogs.interactions.announcing import announce
from cogs.interactions.call import Call
from cogs.interactions.campaigns.gm_news import run_by
from cogs.interactions.features import Feature
from cogs.ui.controls import Control
from cogs.ui.layout import GOLD, Button, Screen

FEATURE = Feature()


class Displacing(StrEnum):
    GIVE_BACK = "home-back"
    """`name` is the game of the campaign that has moved in, and `ref` its key."""


async def news(db: Connection, call: Call, campaign: Campaign) -> Screen | None:
    """The post for a campaign that has just moved in here, if other people's commands now mean it instead."""
    old = await displacement.displaced_by(db, GAMES[campaign.game], campaign, call.actor)
    if not (old and old.people - {call.user}):
        return None
    told = lines(
        f"{escape(call.actor.name)} made <#{campaign.home}> the home of **{escape(campaign.name)}**.",
        f"What you saved in **{escape(old.campaign.name)}** is safe, but commands here no longer reach it.",
    )
    blocks = (await run_by(db, call, campaign)).blocks if campaign.gms else []
    if old.played_here:
        control = Control(Displacing.GIVE_BACK, ref=campaign.key, name=campaign.game)
        blocks.append([Button(f"Keep {old.campaign.name} here", control)])
    return Screen([told, *blocks], GOLD)


@FEATURE.handles(Displacing.GIVE_BACK, who=allow.anyone)
async def _give_back(call: Call, control: Control) -> None:
    async with call.db() as db:
        newcomer = await of_control(db, control)
        old = await displacement.give_back(db, GAMES[newcomer.game], newcomer, call.actor)
    told = (
        f"{escape(call.actor.name)} kept **{escape(old.name)}** in this channel."
        f" **{escape(newcomer.name)}** has lost nothing, and `/campaign home` gives it another."
    )
    await announce(call, Screen([told], GOLD))
    if call.public:
        await call.dismiss()
