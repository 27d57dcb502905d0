"""/library list: the server's own entries that one person may read, and the way to each one's panel."""

from enum import StrEnum

from bot.content.stored import UnusableEntry
from bot.gate import authors
from bot.narration.markdown import escape, shorten
from bot.refusals import Stale
from bot.rules.core.prompts import Choice
from bot.store.entries import EVERYONE
from cogs.commands.library import panel
from cogs.commands.library.entries import Listed, kind_words, listed_entries
from cogs.commands.library.panel import Sharing
from cogs.commands.library.rescuing import Rescue
from cogs.interactions import allow
from cogs.interactions.call import Call
from cogs.interactions.campaigns.transactions import DELETED_THINGS
from cogs.interactions.features import Feature
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import Button, Menu
from cogs.ui.paging import paged

FEATURE = Feature()

_EMPTY = "Your library has no entries but the bundled ones. Start with `/library new` or `/library export`."


class ListVerb(StrEnum):
    PICK = "lib-pick"


@FEATURE.command("library list", "See this server's own entries, and share yours", who=allow.anyone)
async def list_(call: Call) -> None:
    await _list(call, Control(Verb.LIBRARY))


@FEATURE.handles(Verb.LIBRARY, who=allow.anyone)
async def _list(call: Call, control: Control, menu_page: int = 0) -> None:
    listed = await listed_entries(call, own=True)
    text = "\n".join(f"- {escape(one.key)}{_whose(one, call.user)}{_trouble(one)}" for one in listed)
    open_prep = [one for one in listed if _is_open(one)]
    choices = [
        Choice(str(one.row.id), one.entry.name, f"{one.game.title}: {kind_words(one.kind)}")
        for one in listed
        if one.row and (one.row.author == call.user or _is_open(one))
    ]
    pick = Control(ListVerb.PICK, index=control.page, page=menu_page)
    buttons = [Button("Claim all open prep", Control(Sharing.CLAIM_ALL))] if open_prep else []
    if call.actor.manager:
        buttons.append(Button("Reassign or remove", Control(Rescue.AUTHORS)))
    menu = Menu("Share or claim one" if open_prep else "Share one of yours", pick, choices)
    await call.say(*paged(text or _EMPTY, control), menu, [*buttons, DELETED_THINGS])


@FEATURE.handles(ListVerb.PICK, who=allow.anyone)
async def _pick(call: Call, control: Control) -> None:
    if call.inputs.next_page:
        await _list(call, Control(Verb.LIBRARY, page=control.index), control.page + 1)
    elif call.inputs.number:
        await panel.show(call, Control(Sharing.SHOW, ref=call.inputs.number, name=Verb.LIBRARY))
    else:
        raise Stale


def _is_open(one: Listed) -> bool:
    return one.row is not None and one.row.author is None and authors.is_prep(one.game, one.kind)


def _whose(one: Listed, user: int) -> str:
    if _is_open(one):
        return " · open"
    if one.row is None or one.row.author is None:
        return ""
    if one.row.author != user:
        return f" · {escape(one.row.author_name)}'s"
    if one.row.shares:
        return " · shared with everyone" if EVERYONE in one.row.shares else " · shared"
    return ""


def _trouble(one: Listed) -> str:
    if not isinstance(one.entry, UnusableEntry):
        return ""
    why = escape(shorten(one.entry.why, 300))
    return f" ⚠️ cannot be used. {why} Export it, correct it and import it, or remove it."
