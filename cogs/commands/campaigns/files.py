"""/campaign export and import."""

from enum import StrEnum
from typing import Annotated

import discord
from discord import ButtonStyle
from msgspec import Struct, json

from bot import long_jobs
from bot.archives import campaign_file, shelving, zip_file
from bot.archives.campaign_file import Contents
from bot.battles.record import LARGEST_FILE
from bot.campaigns import deleted, directory, inventory, management, timekeeping
from bot.campaigns.inventory import Newcomer
from bot.games import GAMES
from bot.narration.english import count, joined, lines, listing
from bot.narration.markdown import escape
from bot.refusals import NotNow
from bot.rules.core.art import refs_in
from bot.rules.core.names import fold, is_named
from bot.store import belongings, campaigns
from bot.store.belongings import Kept
from bot.store.campaigns import Campaign
from bot.store.clocks import StoredClock
from bot.store.purging import KEPT_DAYS
from cogs.commands.campaigns.choosing import WhichCampaign, chosen, names, of_control
from cogs.commands.campaigns.running import home_button
from cogs.interactions import allow
from cogs.interactions.attachments import pictures
from cogs.interactions.attachments.shelving import from_zip
from cogs.interactions.attachments.uploads import read_file
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import changing_belongings
from cogs.interactions.completion import Name, Typed
from cogs.interactions.features import Feature, Param
from cogs.ui.controls import Control
from cogs.ui.layout import Button, Screen

FEATURE = Feature()


class Importing(StrEnum):
    REPLACE = "import-replace"
    ADD_NEW = "import-new"


class Incoming(Struct, tag=True):
    """A member's own things from a file, while they decide whether to replace what they have."""

    belongings: list[Newcomer]


@FEATURE.command(
    "campaign export", "Save a campaign as a file, with all of it that you may see", who=allow.anyone
)
async def export(call: Call, campaign: WhichCampaign = None) -> None:
    async with call.db() as db:
        live = [one.name for one in await directory.every(db, GAMES.values())]
        stranded = await deleted.stranded(db, GAMES, call.user, call.referee.clock())
        gone = [one for one, _ in stranded if is_named(campaign or "", [one.name])]
        found = gone[0] if gone and not is_named(gone[0].name, live) else await chosen(db, call, campaign)
    await send_file(call, found)


async def send_file(call: Call, found: Campaign) -> None:
    """Answer with the campaign's file, in a message of its own."""
    made = await campaign_file.export(call.referee, found, call.actor)
    text = lines(
        f"**{escape(found.name)}**, with {count(made.belongings, 'saved thing')} and"
        f" {count(made.battles, 'closed battle')}. `/campaign import` makes a copy in any server.",
        made.entries and f"Its journal has the {count(made.entries, 'other entry')} that you may read.",
        made.entries_left_out
        and f"Left out, to fit 8 MB: the oldest {count(made.entries_left_out, 'entry')}.",
        made.withheld
        and f"Left out: {count(made.withheld, 'thing')} that other members keep. Each can export their own.",
        made.without_logs and f"The oldest {made.without_logs} have their results but no logs, to fit 8 MB.",
        made.too_old
        and f"Left out: the oldest {count(made.too_old, 'battle')}. `/setup storage` exports those.",
        "-# The file holds its members' Discord ids. Homebrew goes by `/library export`.",
    )
    upload, parts = await pictures.export(call, "campaign.json", made.data, LARGEST_FILE)
    await call.show(Screen([text, upload]), replace=False)
    await pictures.send_parts(call, parts, "campaign import")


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
    data = await read_file(file, LARGEST_FILE)
    if zip_file.is_zip(data):
        await allow.host("import battles")(call)
        await from_zip(call, data)
        return
    if (art := await pictures.from_file(call, data)) is None:
        return
    read = await long_jobs.run(len(data), campaign_file.read, data, GAMES, not into)
    await (_offer_own(call, read, into, art) if into else _make(call, read, name, art))
    if not into and (lacking := await pictures.lacking(call, data)):
        await call.follow_up(Screen([lacking]))


async def _make(call: Call, file: Contents, name: str | None, art: dict[str, bytes]) -> None:
    game = GAMES[file.game]
    async with call.db() as db:
        await call.referee.require_room(db)
        await pictures.keep(call, db, art)
        name = name or management.free_name(file.name, await directory.every(db, GAMES.values()))
        campaign = await management.create(db, GAMES.values(), game, name, call.actor)
        campaign.settings = file.settings
        await campaigns.save(db, campaign)
        await inventory.keep_all(db, game.keeping, file.belongings, campaign.key)
        await shelving.add(db, game, campaign.key, file.battles)
        await campaign_file.keep_journal(db, campaign, file.journal)
        if file.clock:
            await timekeeping.keep(db, StoredClock(game.id, campaign.key, file.clock, owed=False))
    things = count(len(file.belongings), "saved thing")
    await call.say(
        f"Imported **{escape(campaign.name)}**, with you as its GM, {things}"
        f" and {count(len(file.battles), 'battle')}."
        " No channel uses it yet: give it one with `/campaign home`.",
        f"Its journal also has {count(len(file.journal), 'other entry')}." if file.journal else "",
        "Its game came with it, and waits under **Game** in `/empire`." if file.clock else "",
        [home_button(campaign)],
    )


async def _offer_own(call: Call, file: Contents, into: str, art: dict[str, bytes]) -> None:
    game = GAMES[file.game]
    own = [one for one in file.belongings if one.owner == call.user]
    if not own:
        raise NotNow("Nothing in that file is yours.", "Export your own with /campaign export.")
    async with call.db() as db:
        campaign = await chosen(db, call, into, exact=True)
        if campaign.game != game.id:
            raise NotNow(f"{campaign.name} is not a {game.title} campaign.", "See /campaign list.")
        inventory.require_distinct(game.keeping, [], own)
        used = refs_in(b"".join(one.data for one in own))
        await pictures.keep(call, db, {ref: art[ref] for ref in used if ref in art})
        kept = await belongings.owned(db, call.user, game.keeping.personal, campaign.key)
    if not (clashes := [one for one in own if _would_replace(campaign, one, _namesake(one, kept))]):
        await _bring_own(call, campaign, own, replacing=False)
        return
    control = Control(
        Importing.REPLACE, 0, campaign.key, name=game.id, draft=await remember(call, Incoming(own))
    )
    buttons = [Button("Replace them" if len(clashes) > 1 else "Replace it", control, ButtonStyle.danger)]
    if any(_namesake(one, kept) is None for one in own):
        buttons.append(Button("Add only the new ones", control.but(verb=Importing.ADD_NEW)))
    await call.say(
        f"**{escape(campaign.name)}** already has {_named(campaign, clashes)}, and the file differs."
        f" Nothing has changed yet. What you replace can be restored for {KEPT_DAYS} days.",
        buttons,
    )


def _namesake(new: Newcomer, kept: list[Kept]) -> Kept | None:
    only_one = any(game.keeping.blank and game.keeping.personal == new.kind for game in GAMES.values())
    return next((one for one in kept if only_one or fold(one.name) == fold(new.name)), None)


def _would_replace(campaign: Campaign, new: Newcomer, old: Kept | None) -> bool:
    blank = GAMES[campaign.game].keeping.blank
    return old is not None and old.data != blank and json.decode(old.data) != json.decode(new.data)


def _named(campaign: Campaign, own: list[Newcomer]) -> str:
    keeping = GAMES[campaign.game].keeping
    return f"your {keeping.personal}" if keeping.blank else listing(escape(one.name) for one in own)


@FEATURE.handles(Importing.REPLACE, Importing.ADD_NEW, who=allow.anyone)
async def _decided(call: Call, control: Control) -> None:
    async with call.db() as db:
        incoming, campaign = await recall(call, control.draft, Incoming, db), await of_control(db, control)
    if any(one.kind != GAMES[campaign.game].keeping.personal for one in incoming.belongings):
        raise NotNow(f"{campaign.name} is a campaign of another game.", "Give the command again.")
    await _bring_own(call, campaign, incoming.belongings, replacing=control.verb == Importing.REPLACE)


async def _bring_own(call: Call, campaign: Campaign, own: list[Newcomer], replacing: bool) -> None:
    game, there, replaced, left = GAMES[campaign.game], [], [], []
    async with changing_belongings(call, game, campaign=campaign) as change:
        kept = await belongings.owned(change.db, call.user, game.keeping.personal, campaign.key)
        for one in own:
            old = _namesake(one, kept)
            differs = _would_replace(campaign, one, old)
            if differs and not replacing:
                left.append(one)
                continue
            if old is None:
                await inventory.keep_all(change.db, game.keeping, [one], campaign.key)
            elif differs or old.data == game.keeping.blank:
                await inventory.supersede(change.db, game.keeping, old, one, call.referee.clock())
            there.append(one)
            replaced += [one] if differs else []
    text = joined(
        there and f"From the file, now in **{escape(campaign.name)}**: {_named(campaign, there)}.",
        replaced and f"Replaced: {_named(campaign, replaced)}.",
        left and f"Left as before: {_named(campaign, left)}.",
        by=" ",
    )
    await call.say(text, change.buttons)
