"""/campaign export and import."""

from itertools import count as upwards
from typing import Annotated

import discord

from bot import long_jobs
from bot.archives import campaign_file
from bot.archives.campaign_file import CampaignFile
from bot.battles.record import LARGEST_FILE
from bot.campaigns import directory, management
from bot.games import GAMES
from bot.narration.english import count, joined, listing
from bot.narration.markdown import escape
from bot.refusals import NotNow
from bot.rules.core.names import is_named
from bot.store import belongings, campaigns
from bot.store.campaigns import Campaign
from cogs.commands.campaigns.choosing import WhichCampaign, chosen, names
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.completion import Name, Typed
from cogs.interactions.features import Feature, Param
from cogs.interactions.transactions import undoable
from cogs.interactions.uploads import read_file
from cogs.ui.layout import Screen, Upload

FEATURE = Feature()


@FEATURE.command(
    "campaign export", "Save a campaign as a file, with all of it that you may see", who=allow.anyone
)
async def export(call: Call, campaign: WhichCampaign = None) -> None:
    async with call.db() as db:
        found = await chosen(db, call, campaign)
    await send_file(call, found)


async def send_file(call: Call, found: Campaign) -> None:
    """Answer with the campaign's file, in a message of its own."""
    async with call.db() as db:
        made = await campaign_file.export(call.referee, db, found, call.actor)
    text = joined(
        f"**{escape(found.name)}**, with {count(made.belongings, 'saved thing')} and"
        f" {count(made.battles, 'closed battle')}. `/campaign import` makes a copy in any server.",
        made.withheld
        and f"Left out: {count(made.withheld, 'thing')} that other members keep. Each can export their own.",
        made.without_logs and f"The oldest {made.without_logs} have their results but no logs, to fit 8 MB.",
        "-# The file holds its members' Discord ids. Homebrew goes by `/library export`.",
        by="\n",
    )
    await call.show(Screen([text, Upload("campaign.json", made.data)]), replace=False)


@FEATURE.command(
    "campaign import", "Make a campaign from a file, or bring your own things into one", who=allow.anyone
)
async def import_(
    call: Call,
    file: Annotated[discord.Attachment, Param("A file from /campaign export")],
    name: Annotated[Name | None, Param("What to call the new campaign")] = None,
    into: Annotated[
        Typed | None, Param("Instead, add only what is yours in the file to this campaign", names)
    ] = None,
) -> None:
    read = await long_jobs.run(file.size, campaign_file.read, await read_file(file, LARGEST_FILE), GAMES)
    await (_bring_own(call, read, into) if into else _make(call, read, name))


async def _make(call: Call, file: CampaignFile, name: str | None) -> None:
    game = GAMES[file.game]
    async with call.db() as db:
        await call.referee.require_room(db)
        taken = [one.name for one in await directory.every(db, GAMES.values())]
        tries = (f"{file.campaign[:58]} {number}" if number > 1 else file.campaign for number in upwards(1))
        name = name or next(one for one in tries if not is_named(one, taken))
        campaign = await management.create(db, GAMES.values(), game, name, call.actor)
        campaign.settings = file.settings
        await campaigns.save(db, campaign)
        await campaign_file.add_belongings(db, game, campaign, file.belongings)
        await campaign_file.add_journal(db, game, campaign, file.battles)
    things = count(len(file.belongings), "saved thing")
    await call.say(
        f"Imported **{escape(campaign.name)}**, with you as its GM, {things}"
        f" and {count(len(file.battles), 'battle')}. You have picked it."
        " For everyone else, give it a channel with `/campaign home`."
    )


async def _bring_own(call: Call, file: CampaignFile, into: str) -> None:
    game = GAMES[file.game]
    own = [one for one in file.belongings if int(one.owner) == call.user]
    if not own:
        raise NotNow("Nothing in that file is yours.", "Export your own with /campaign export.")
    async with undoable(call) as change:
        campaign = await chosen(change.db, call, into, exact=True)
        if campaign.game != game.id:
            raise NotNow(f"{campaign.name} is not a {game.title} campaign.", "See /campaign list.")
        kept = await belongings.owned(change.db, call.user, game.keeping.personal, campaign.key)
        if replaced := bool(game.keeping.blank and kept):
            await belongings.update(change.db, kept[0].id, bytes(own[0].data))
        else:
            await campaign_file.add_belongings(change.db, game, campaign, own)
    what = f"Your {own[0].kind}" if game.keeping.blank else listing(escape(one.name) for one in own)
    instead = ", in place of the one that you had" if replaced else ""
    await call.say(f"{what}: now in **{escape(campaign.name)}**{instead}.", change.buttons)
