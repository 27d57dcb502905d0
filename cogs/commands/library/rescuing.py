"""What Manage Server can do with a member's entries, without being shown them: reassign, and remove."""

from enum import StrEnum

from discord import ButtonStyle

from bot.games import GAMES
from bot.gate.authors import GuildEntries
from bot.library import removal, sharing
from bot.narration.english import count
from bot.narration.markdown import escape
from bot.refusals import NotNow, Stale
from bot.rules.core.prompts import Choice
from bot.store import entries
from cogs.interactions import allow
from cogs.interactions.announcing import announce
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.interactions.members import require_heard
from cogs.ui.controls import Control
from cogs.ui.layout import Button, MemberMenu, Menu, Screen

FEATURE = Feature()

_NOBODY = "nobody"
_MANAGER = allow.manager("Reassigning or removing a member's entries")


class Rescue(StrEnum):
    """In these controls `seat` is the author's id."""

    AUTHORS = "lib-authors"
    REASSIGN = "lib-reassign"
    REMOVE = "lib-clear"


async def _authors(call: Call) -> dict[str, tuple[int | None, str]]:
    """Each author's id and name, by what stands for them in a control."""
    async with call.db() as db:
        rows = [row for game in GAMES for row in await entries.of_game(db, game)]
    return {str(row.author or _NOBODY): (row.author, row.author_name or "Nobody") for row in rows}


async def _author(call: Call, key: str) -> tuple[int | None, str]:
    if (found := (await _authors(call)).get(key)) is None:
        raise NotNow("They have no entries now.", "See /library list.")
    return found


@FEATURE.handles(Rescue.AUTHORS, who=_MANAGER)
async def _choose(call: Call, control: Control) -> None:
    if call.inputs.values and not call.inputs.next_page:
        key = call.inputs.choice
        _, name = await _author(call, key)
        await call.say(
            f"### {escape(name)}'s entries\nThe channel is told first, whichever you do."
            " Prep that you remove is not shown to you, and its author can restore it for 30 days.",
            MemberMenu("Give them all to", Control(Rescue.REASSIGN, seat=key)),
            [Button("Remove their prep", Control(Rescue.REMOVE, seat=key), ButtonStyle.danger)],
        )
        return
    if not (choices := [Choice(key, name) for key, (_, name) in (await _authors(call)).items()]):
        raise NotNow("This server has no entries of its own.", "Start with /library new.")
    await call.say(
        "If an author has left, or has added what should not be here, pick them.",
        Menu("Author", control.but(page=control.page + call.inputs.next_page), choices),
    )


async def _tell_first(call: Call, author: int | None, doing: str) -> None:
    await require_heard(call, [{author}] if author else [])
    whose = f"<@{author}>'s" if author else "unclaimed"
    told = f"{escape(call.actor.name)}, with Manage Server, is {doing.replace('{whose}', whose, 1)}."
    await announce(call, Screen([told], pings=[author] if author else []), "is changing your library entries")


@FEATURE.handles(Rescue.REASSIGN, who=_MANAGER)
async def _reassign(call: Call, control: Control) -> None:
    author, _ = await _author(call, control.seat)
    if len(members := call.inputs.members()) != 1:
        raise Stale
    [(member, name)] = members.items()
    if member == author:
        raise NotNow("They are theirs already.", "Pick someone else.")
    await _tell_first(call, author, f"giving {{whose}} library entries, with any prep, to {escape(name)}")
    async with call.db() as db:
        for game in GAMES.values():
            await sharing.reassign(db, await GuildEntries.load(db, game), author, member, name)
    await call.say(f"They are {escape(name)}'s now.")


@FEATURE.handles(Rescue.REMOVE, who=_MANAGER)
async def _remove(call: Call, control: Control) -> None:
    author, _ = await _author(call, control.seat)
    if author is None:
        raise NotNow("Nobody could restore those.", "Give them to someone, or use /library remove.")
    await _tell_first(call, author, "removing {whose} prep from the library. They can restore it for 30 days")
    async with call.db() as db:
        now = call.referee.clock()
        gone = sum([await removal.remove_prep_of(db, game, author, now) for game in GAMES.values()])
    await call.say(f"Removed {count(gone, 'entry', 'entries')}. Any that other entries use have stayed.")
