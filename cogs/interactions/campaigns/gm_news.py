"""Telling a channel who runs a campaign, and offering Become GM."""

from collections.abc import Sequence
from enum import StrEnum

from aiosqlite import Connection

from bot.campaigns import appointments
from bot.narration.english import listing
from bot.narration.markdown import escape
from bot.store import campaigns, guild
from bot.store.campaigns import Campaign
from cogs.interactions.announcing import announce
from cogs.interactions.call import Call
from cogs.ui.controls import Control
from cogs.ui.layout import GOLD, Button, Screen


class Becoming(StrEnum):
    ASK = "become-gm"
    """`name` is the campaign's game, and `ref` its key."""
    AGREE = "gm-agree"
    """In this and `DECLINE`, `seat` is who asks, and `ref` the offer that is kept for them."""
    DECLINE = "gm-decline"


def become_gm(campaign: Campaign) -> Button:
    return Button("Become GM", Control(Becoming.ASK, ref=campaign.key, name=campaign.game))


def powers(call: Call, campaign: Campaign) -> str:
    """A line of Markdown on what this campaign's GMs can do."""
    keeping = call.referee.games[campaign.game].keeping
    if keeping.secret:
        return f"-# A GM can read GM notes and delete the campaign, but sees nobody's {keeping.personal}."
    return f"-# A GM can read and change every {keeping.personal} in it, notes included."


async def run_by(
    db: Connection, call: Call, campaign: Campaign, news: str = "", pings: Sequence[int] = ()
) -> Screen:
    role = (await guild.settings(db)).gm_role
    who = listing([*(f"<@{user}>" for user in campaign.gms), *([f"<@&{role}>"] if role else [])])
    text = f"{news} **{escape(campaign.name)}** is run by {who}. `/campaign gm` changes that."
    return Screen([f"{text.strip()}\n{powers(call, campaign)}"], GOLD, list(pings))


async def tell_channel(call: Call) -> None:
    """After a call, announce its news, and any new GM of a campaign that it used who is news here."""
    if call.campaigns_used:
        async with call.db() as db:
            for one in await campaigns.stored(db):
                if (one.game, one.key) in call.campaigns_used and await appointments.take_news(
                    db, one, call.actor
                ):
                    call.news.append(await run_by(db, call, one))
    for screen in call.news:
        await announce(call, screen)
