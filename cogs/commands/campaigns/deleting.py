"""/campaign delete. It asks first if other people would lose something, and then tells the channel."""

from enum import StrEnum
from typing import Annotated

from aiosqlite import Connection
from discord import ButtonStyle

from bot.campaigns import directory, management
from bot.games import GAMES
from bot.gate import gms
from bot.narration.english import count, lines, listing
from bot.narration.markdown import escape
from bot.store.belongings import GUILD, Kept
from bot.store.campaigns import Campaign
from bot.store.purging import KEPT_DAYS
from cogs.commands.campaigns.choosing import chosen, meant, names, of_control
from cogs.commands.campaigns.files import send_file
from cogs.interactions import allow
from cogs.interactions.announcing import announce
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import DELETED_THINGS, undoable
from cogs.interactions.completion import Typed
from cogs.interactions.features import Feature, Param
from cogs.ui.controls import Control
from cogs.ui.layout import RED, Button, Screen

FEATURE = Feature()


class Deleting(StrEnum):
    EXPORT = "campaign-file"
    CONFIRM = "campaign-delete"


async def _at_stake(db: Connection, call: Call, campaign: Campaign) -> list[Kept]:
    """What would go with the campaign, if this person can delete it now."""
    await gms.require_organiser(db, campaign, call.actor, "delete it")
    await management.require_deletable(db, campaign)
    return await directory.contents(db, GAMES[campaign.game], campaign)


def _others(call: Call, kept: list[Kept]) -> list[str]:
    return list(dict.fromkeys(f"<@{one.owner}>" for one in kept if one.owner not in (GUILD, call.user)))


def _lost(kept: list[Kept]) -> str:
    kinds = [one.kind for one in kept]
    return listing([count(kinds.count(kind), kind) for kind in dict.fromkeys(kinds)] + ["its journal"])


@FEATURE.command(
    "campaign delete",
    "Delete a campaign, with all that is saved in it",
    who=allow.organiser(meant, "delete it"),
)
async def delete(call: Call, campaign: Annotated[Typed, Param("The campaign to delete", names)]) -> None:
    async with call.db() as db:
        found = await chosen(db, call, campaign, exact=True)
        kept = await _at_stake(db, call, found)
    control = Control(Deleting.CONFIRM, ref=found.key, name=found.game)
    if not (others := _others(call, kept)):
        await _delete(call, control)
        return
    text = lines(
        f"### Delete {escape(found.name)}?",
        f"That deletes {_lost(kept)}, with what {listing(others, 8)} saved there.",
        GAMES[found.game].keeping.secret
        and f"Your export leaves out what is theirs. Each can still get their own for {KEPT_DAYS} days.",
    )
    buttons = [
        Button("Export it first", control.but(verb=Deleting.EXPORT), ButtonStyle.primary),
        Button("Delete it", control, ButtonStyle.danger),
    ]
    await call.show(Screen([text, buttons], RED))


@FEATURE.handles(Deleting.EXPORT, who=allow.anyone)
async def _export(call: Call, control: Control) -> None:
    async with call.db() as db:
        found = await of_control(db, control)
    await send_file(call, found)


@FEATURE.handles(Deleting.CONFIRM, who=allow.organiser(meant, "delete it"))
async def _delete(call: Call, control: Control) -> None:
    async with undoable(call) as change:
        found = await of_control(change.db, control)
        kept = await _at_stake(change.db, call, found)
        await management.delete(change.db, found, call.referee.clock())
    name = f"**{escape(found.name)}**"
    homeless = f" <#{found.home}> is no longer its home: `/campaign list` shows which is in use there."
    homeless = homeless if found.home else ""
    await call.say(
        f"Deleted {name}, with {_lost(kept)}. You can restore it for {KEPT_DAYS} days.{homeless}",
        change.buttons,
    )
    if _others(call, kept):
        told = f"{escape(call.actor.name)} deleted the campaign {name}."
        own = f" For {KEPT_DAYS} days, its GM can restore it, and anyone can get their own things from it."
        await announce(call, Screen([told + own + homeless, [DELETED_THINGS]], RED))
