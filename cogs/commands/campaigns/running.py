"""/campaign new, list, pick, home, gm and rename."""

from enum import StrEnum

import discord
from discord import app_commands

from bot.archives import journal
from bot.campaigns import directory, gms, management
from bot.games import GAMES
from bot.narration.english import count
from bot.narration.markdown import escape
from bot.store import campaigns as stored
from cogs.commands.campaigns.choosing import WHICH, chosen, group, names
from cogs.commands.options import GAME_CHOICES, person
from cogs.interactions.call import Call, Interaction, handles
from cogs.interactions.completion import Name, Typed
from cogs.ui.controls import Control
from cogs.ui.paging import paged


class Listing(StrEnum):
    CAMPAIGNS = "campaigns"


@group.command(name="new", description="Start a campaign, with you as its GM")
@app_commands.describe(
    name="What to call it", game="Its game", home="Make this channel its home (yes, if it is free)"
)
@app_commands.choices(game=GAME_CHOICES)
async def new(interaction: Interaction, name: Name, game: str, home: bool | None = None) -> None:
    call = Call(interaction)
    async with call.db() as db:
        channel = call.actor.parent or call.actor.channel
        taken = any(one.home == channel for one in await directory.every(db, [GAMES[game]]))
        campaign = await management.create(db, GAMES.values(), GAMES[game], name, call.actor)
        if home or (home is None and not taken):
            await management.move_home(db, campaign, channel)
    where = (
        f"In <#{campaign.home}> and its threads, everyone's battles and saved things now belong to it."
        if campaign.home
        else "It has no home channel, so each player chooses it with `/campaign pick`."
    )
    await call.say(
        f"**{escape(campaign.name)}** is made, with you as its GM, and nothing saved in it yet. {where}",
        "-# What was saved before is still there. `/campaign list` shows where.",
    )


@group.command(name="list", description="See this server's campaigns")
async def list_(interaction: Interaction) -> None:
    await _list(Call(interaction), Control(Listing.CAMPAIGNS))


@handles(Listing.CAMPAIGNS)
async def _list(call: Call, control: Control) -> None:
    lines = []
    async with call.db() as db:
        for game in GAMES.values():
            in_use = await directory.here(db, game, call.actor)
            lines.append(f"### {game.title}")
            for one in await directory.every(db, [game]):
                facts = ["main"] * one.main + [f"<#{one.home}>"] * bool(one.home)
                facts += [count(len(await journal.numbers(db, one)), "battle")]
                facts += ["**in use here**"] * (one.key == in_use.key)
                lines.append(f"- **{escape(one.name)}**: {', '.join(facts)}")
    await call.say(*paged("\n".join(lines), control))


@group.command(name="pick", description="Choose the campaign that your commands mean outside a home channel")
@app_commands.describe(campaign="The campaign")
@app_commands.autocomplete(campaign=names)
async def pick(interaction: Interaction, campaign: Typed) -> None:
    call = Call(interaction)
    async with call.db() as db:
        picked = await chosen(db, call, campaign)
        await stored.pick(db, call.user, picked)
        here = await directory.here(db, GAMES[picked.game], call.actor)
    text = f"Your {GAMES[picked.game].title} commands now mean **{escape(picked.name)}**"
    but = f", but not here: this channel is in use by **{escape(here.name)}**" * (here.key != picked.key)
    await call.say(f"{text}{but}.")


@group.command(name="home", description="Make this channel, with its threads, a campaign's home")
@app_commands.describe(campaign=WHICH, here="False leaves the campaign with no home")
@app_commands.autocomplete(campaign=names)
async def home(interaction: Interaction, campaign: Typed | None = None, here: bool = True) -> None:
    call = Call(interaction)
    async with call.undoable() as change:
        found = await chosen(change.db, call, campaign)
        await gms.require_gm(change.db, found, call.actor, "move its home")
        was = f" It was <#{found.home}>." * bool(found.home)
        await management.move_home(change.db, found, call.actor.channel if here else None)
    now = f"is at home in <#{found.home}>" if found.home else "has no home channel"
    await call.say(f"**{escape(found.name)}** {now}.{was * bool(change.buttons)}", change.buttons)


@group.command(name="gm", description="Name a GM of a campaign, or remove one")
@app_commands.describe(member="Who to name or remove", on="False removes them", campaign=WHICH)
@app_commands.autocomplete(campaign=names)
async def gm(
    interaction: Interaction, member: discord.User, on: bool = True, campaign: Typed | None = None
) -> None:
    call = Call(interaction)
    async with call.undoable() as change:
        found = await chosen(change.db, call, campaign)
        await gms.require_gm(change.db, found, call.actor, "name its GMs")
        await gms.set_gm(change.db, found, person(member)[0], on)
    who = ", ".join(f"<@{user}>" for user in found.gms)
    text = f"is run by {who}" if who else "names no GM, so the GM of its latest battle runs it"
    await call.say(f"**{escape(found.name)}** {text}.", change.buttons)


@group.command(name="rename", description="Give a campaign another name")
@app_commands.describe(name="Its new name", campaign=WHICH)
@app_commands.autocomplete(campaign=names)
async def rename(interaction: Interaction, name: Name, campaign: Typed | None = None) -> None:
    call = Call(interaction)
    async with call.undoable() as change:
        found = await chosen(change.db, call, campaign, exact=True)
        await gms.require_gm(change.db, found, call.actor, "rename it")
        others = [one for one in await directory.every(change.db, GAMES.values()) if one != found]
        old, found.name = found.name, management.tidy_name(name, others)
        await stored.save(change.db, found)
    await call.say(f"**{escape(old)}** is now called **{escape(found.name)}**.", change.buttons)
