"""/campaign gm and Become GM. The channel hears of every new GM."""

from typing import Annotated

import discord
from aiosqlite import Connection
from discord import ButtonStyle
from msgspec import Struct

from bot.campaigns import appointments, directory
from bot.games import GAMES
from bot.gate import gms
from bot.narration.markdown import escape
from bot.refusals import NotNow
from bot.store import members
from bot.store.campaigns import Campaign
from bot.store.pending import offers
from cogs.commands.campaigns.choosing import WhichCampaign, meant, of_control
from cogs.commands.options import person
from cogs.interactions import allow, modals
from cogs.interactions.announcing import announce
from cogs.interactions.call import Call
from cogs.interactions.campaigns.gm_news import Becoming, powers, run_by
from cogs.interactions.campaigns.transactions import undoable
from cogs.interactions.features import Feature, Param
from cogs.interactions.members import require_heard
from cogs.ui.controls import Control
from cogs.ui.layout import GOLD, Button, Screen

FEATURE = Feature()
WAITS = 7 * modals.DAY
MOST_PINGED = 10
_NAMED = "has named a GM, who can open your sheets and notes"


class Candidacy(Struct, tag=True):
    game: str
    campaign: int


def _names_self(call: Call) -> bool:
    return bool(call.options["member"].id == call.user and call.options.get("on", True))


async def _organiser_or_candidate(call: Call) -> None:
    if not _names_self(call):
        await allow.organiser(meant, "name its GMs")(call)


async def _to_ping(db: Connection, users: set[int]) -> list[int]:
    return sorted(users - await members.quiet(db))[:MOST_PINGED]


async def _require_heard(call: Call, campaign: Campaign) -> None:
    async with call.db() as db:
        exposed = await appointments.exposed_to(db, GAMES[campaign.game], campaign, call.actor)
    await require_heard(call, exposed)


async def _name(db: Connection, call: Call, campaign: Campaign, user: int, news: str) -> Screen:
    """Name a GM, and return the announcement. It pings those whose secrets Manage Server has opened."""
    exposed = await appointments.exposed_to(db, GAMES[campaign.game], campaign, call.actor)
    await appointments.name_gm(db, campaign, user, call.actor.channel)
    pings = await _to_ping(db, set[int]().union(*exposed) - {user})
    return await run_by(db, call, campaign, news, pings)


@FEATURE.command("campaign gm", "Name a GM of a campaign, or remove one", who=_organiser_or_candidate)
async def gm(
    call: Call,
    member: Annotated[discord.User, Param("Who to name or remove")],
    on: Annotated[bool, Param("False removes them")] = True,
    campaign: WhichCampaign = None,
) -> None:
    async with call.db() as db:
        found = await meant(db, call)
        standing = _names_self(call) and not await gms.is_gm(db, found, call.actor)
    if standing:
        await _ask(call, Control(Becoming.ASK, ref=found.key, name=found.game))
        return
    if on:
        await _require_heard(call, found)
    post = None
    async with undoable(call) as change:
        found = await meant(change.db, call)
        await gms.require_organiser(change.db, found, call.actor, "name its GMs")
        if on:
            news = f"{escape(call.actor.name)} named {escape(member.display_name)} a GM."
            post = await _name(change.db, call, found, person(member)[0], news)
        else:
            await appointments.remove_gm(change.db, found, member.id)
            if member.id != call.user:
                told = (
                    f"{escape(call.actor.name)} removed <@{member.id}> as a GM of **{escape(found.name)}**."
                )
                call.news.append(Screen([told], GOLD))
    who = ", ".join(f"<@{user}>" for user in found.gms)
    await call.say(
        f"**{escape(found.name)}** {f'is run by {who}' if who else 'names no GM'}.", change.buttons
    )
    if post:
        await announce(call, post, _NAMED)


@FEATURE.handles(Becoming.ASK, who=allow.anyone)
async def _ask(call: Call, control: Control) -> None:
    async with call.db() as db:
        campaign = await of_control(db, control)
    await _require_heard(call, campaign)
    async with call.db() as db:
        campaign = await of_control(db, control)
        name, asker = f"**{escape(campaign.name)}**", escape(call.actor.name)
        kept = await directory.contents(db, GAMES[campaign.game], campaign)
        if others := await gms.must_agree(db, campaign, call.actor, kept):
            told = "I have asked the others with something saved there. You are its GM once one agrees."
            candidacy, now = Candidacy(campaign.game, campaign.key), call.referee.clock()
            pings = [] if await offers.stands(db, call.user, candidacy, now) else await _to_ping(db, others)
            number = await offers.add(db, call.user, candidacy, now, WAITS)
            agree = Control(Becoming.AGREE, ref=number, seat=str(call.user))
            buttons = [
                Button("Agree", agree, ButtonStyle.success),
                Button("Decline", agree.but(verb=Becoming.DECLINE), ButtonStyle.danger),
            ]
            text = f"🤝 {asker} asks to become GM of {name}. One other member with things there must agree."
            post = Screen([f"{text}\n{powers(call, campaign)}", buttons], GOLD, pings)
        else:
            told = f"You are now a GM of {name}."
            how = "used Manage Server to become" if call.actor.manager else "became"
            post = await _name(db, call, campaign, call.user, f"{asker} {how} a GM.")
    await call.say(told)
    await announce(call, post, "wants to run your campaign" if others else _NAMED)


async def _asked_for(db: Connection, call: Call, asker: int) -> Campaign:
    asked = await offers.get(db, asker % 2**63, call.control.ref, Candidacy, call.referee.clock())
    if asked is None:
        raise NotNow("That request has been answered, or has lapsed.", "See /campaign show.")
    return await of_control(db, Control("", ref=asked.campaign, name=asked.game))


@FEATURE.handles(Becoming.AGREE, Becoming.DECLINE, who=allow.anyone)
async def _answer(call: Call, control: Control) -> None:
    asker = int(control.seat) if control.seat.isdecimal() and len(control.seat) < 20 else 0
    agreed, who = control.verb == Becoming.AGREE, escape(call.actor.name)
    if agreed:
        async with call.db() as db:
            campaign = await _asked_for(db, call, asker)
        await _require_heard(call, campaign)
    async with call.db() as db:
        campaign = await _asked_for(db, call, asker)
        if agreed or call.user != asker:
            kept = await directory.contents(db, GAMES[campaign.game], campaign)
            gms.require_say(campaign, call.actor, kept, asker)
        if agreed and await gms.has_gm(db, campaign):
            await gms.require_organiser(db, campaign, call.actor, "name its GMs now that it has one")
        await offers.remove(db, control.ref)
        if agreed:
            post = await _name(db, call, campaign, asker, f"{who} agreed.")
        else:
            did = "withdrew" if call.user == asker else "turned down"
            post = Screen([f"{who} {did} the request to become GM of **{escape(campaign.name)}**."], GOLD)
    await announce(call, post, _NAMED)
    if call.public:
        await call.dismiss()
