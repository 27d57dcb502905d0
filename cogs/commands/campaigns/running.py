"""/campaign new, list, pick, home and rename."""

from enum import StrEnum
from typing import Annotated

from bot.archives import journal
from bot.campaigns import directory, management
from bot.games import GAMES
from bot.gate import gms
from bot.narration.english import count, joined
from bot.narration.markdown import escape
from bot.store import campaigns
from bot.store.campaigns import Campaign
from cogs.commands.campaigns import displacing
from cogs.commands.campaigns.choosing import WhichCampaign, chosen, meant, names
from cogs.commands.options import GAME_CHOICES
from cogs.interactions import allow
from cogs.interactions.announcing import announce
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import DELETED_THINGS, undoable
from cogs.interactions.completion import Name, Typed
from cogs.interactions.features import Feature, Param
from cogs.ui.controls import Control
from cogs.ui.layout import Button
from cogs.ui.paging import paged

FEATURE = Feature(groups={"campaign": "Keep several games apart, each with its own journal"})


class CampaignVerb(StrEnum):
    CAMPAIGNS = "campaigns"
    HOME = "campaign-home"


def home_button(campaign: Campaign) -> Button:
    return Button("Use it in this channel", Control(CampaignVerb.HOME, ref=campaign.key, name=campaign.game))


@FEATURE.command("campaign new", "Start a campaign, with you as its GM", who=allow.host("make a campaign"))
async def new(
    call: Call,
    name: Annotated[Name, Param("What to call it")],
    game: Annotated[str, Param("Its game", choices=GAME_CHOICES)],
    home: Annotated[bool | None, Param("Make this channel its home (yes, if it is free)")] = None,
) -> None:
    async with call.db() as db:
        channel = call.actor.parent or call.actor.channel
        taken = any(one.home == channel for one in await directory.every(db, [GAMES[game]]))
        campaign = await management.create(db, GAMES.values(), GAMES[game], name, call.actor)
        if home or (home is None and not taken):
            await management.move_home(db, campaign, channel)
        post = await displacing.news(db, call, campaign)
        if post and call.actor.parent:
            # The post goes in the thread, where the channel's players may not read it.
            campaign.gms_told_in = call.actor.channel
            await campaigns.save(db, campaign)
    where = (
        f"In <#{campaign.home}> and its threads, everyone's battles and saved things now belong to it."
        if campaign.home
        else "No channel uses it yet: see `/campaign home` and `/campaign pick`."
    )
    await call.say(
        f"**{escape(campaign.name)}** is made, with you as its GM, and nothing saved in it yet. {where}",
        "-# What was saved before is still there. `/campaign list` shows where.",
    )
    if post:
        await announce(call, post)


@FEATURE.command("campaign list", "See this server's campaigns", who=allow.anyone)
async def list_(call: Call) -> None:
    await _list(call, Control(CampaignVerb.CAMPAIGNS))


@FEATURE.handles(CampaignVerb.CAMPAIGNS, who=allow.anyone)
async def _list(call: Call, control: Control) -> None:
    lines = []
    async with call.db() as db:
        for game in GAMES.values():
            in_use = await directory.here(db, game, call.actor)
            lines.append(f"### {game.title}")
            for one in await directory.every(db, [game]):
                battles = count(len(await journal.numbers(db, one)), "battle")
                home, used = one.home and f"<#{one.home}>", one.key == in_use.key and "**in use here**"
                lines.append(f"- **{escape(one.name)}**: {joined(one.main and 'main', home, battles, used)}")
    await call.say(*paged("\n".join(lines), control), [DELETED_THINGS])


@FEATURE.command(
    "campaign pick", "Choose the campaign that your commands mean outside a home channel", who=allow.anyone
)
async def pick(call: Call, campaign: Annotated[Typed, Param("The campaign", names)]) -> None:
    async with call.db() as db:
        picked = await chosen(db, call, campaign)
        await campaigns.pick(db, call.user, picked, call.actor.channel)
        here = await directory.here(db, GAMES[picked.game], call.actor)
    text = f"Your {GAMES[picked.game].title} commands now mean **{escape(picked.name)}**"
    but = (
        f", but not here: this channel is in use by **{escape(here.name)}**" if here.key != picked.key else ""
    )
    await call.say(f"{text}{but}.")


@FEATURE.command(
    "campaign home",
    "Make this channel, with its threads, a campaign's home",
    who=allow.organiser(meant, "move its home"),
)
async def home(
    call: Call,
    campaign: WhichCampaign = None,
    here: Annotated[bool, Param("False leaves the campaign with no home")] = True,
) -> None:
    await _move_home(call, call.control, here)


@FEATURE.handles(CampaignVerb.HOME, who=allow.organiser(meant, "move its home"))
async def _move_home(call: Call, _: Control, here: bool = True) -> None:
    async with undoable(call) as change:
        found = await meant(change.db, call)
        await gms.require_organiser(change.db, found, call.actor, "move its home")
        was = f" It was <#{found.home}>." if found.home else ""
        moved = found.home != call.actor.channel
        await management.move_home(change.db, found, call.actor.channel if here else None)
        post = await displacing.news(change.db, call, found) if moved else None
    now = f"is at home in <#{found.home}>" if found.home else "has no home channel"
    await call.say(f"**{escape(found.name)}** {now}.{was if change.buttons else ''}", change.buttons)
    if post:
        await announce(call, post)


@FEATURE.command("campaign rename", "Give a campaign another name", who=allow.organiser(meant, "rename it"))
async def rename(
    call: Call, name: Annotated[Name, Param("Its new name")], campaign: WhichCampaign = None
) -> None:
    async with undoable(call) as change:
        found = await chosen(change.db, call, campaign, exact=True)
        await gms.require_organiser(change.db, found, call.actor, "rename it")
        others = [one for one in await directory.every(change.db, GAMES.values()) if one != found]
        old, found.name = found.name, management.tidy_name(name, others)
        await campaigns.save(change.db, found)
    await call.say(f"**{escape(old)}** is now called **{escape(found.name)}**.", change.buttons)
