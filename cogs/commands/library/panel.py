"""An entry's panel: whose it is, and the buttons that share it or claim it."""

from collections.abc import Sequence
from enum import StrEnum

from aiosqlite import Connection
from discord import ButtonStyle

from bot.games import GAMES
from bot.gate import authors
from bot.gate.authors import GuildEntries
from bot.library import sharing
from bot.library.sharing import GROUPS
from bot.narration.english import count, lines, listing
from bot.narration.markdown import escape
from bot.refusals import NotNow, Stale
from bot.rules.core.prompts import Choice
from bot.store import entries
from bot.store.entries import EVERYONE, EntryRow
from cogs.commands.library.entries import back_to, entry_names, kind_words
from cogs.interactions import allow
from cogs.interactions.announcing import announce
from cogs.interactions.call import Call
from cogs.interactions.features import Feature
from cogs.ui.controls import Control
from cogs.ui.layout import Block, Button, MemberMenu, Menu, Screen

FEATURE = Feature()

MOST_AT_ONCE = 10


class Sharing(StrEnum):
    """In these controls `ref` is the entry, and `name` and `index` are any way back, as for `back_to`."""

    SHOW = "lib-panel"
    ADD = "lib-share"
    EVERYONE = "lib-open"
    DROP = "lib-unshare"
    CLAIM = "lib-claim"
    CLAIM_ALL = "lib-claim-all"


def sharing_button(row: EntryRow | None) -> list[Button]:
    return [Button("Sharing", Control(Sharing.SHOW, ref=row.id))] if row else []


async def _open(call: Call, db: Connection, number: int) -> tuple[GuildEntries, EntryRow]:
    if (row := await entries.get(db, number)) is None:
        raise sharing.gone()
    catalogue = await GuildEntries.load(db, GAMES[row.game])
    return catalogue, (await sharing.readable(db, catalogue, call.actor, number)).row


@FEATURE.handles(Sharing.SHOW, who=allow.anyone)
async def show(call: Call, control: Control, news: str = "") -> None:
    async with call.db() as db:
        catalogue, row = await _open(call, db, control.ref)
    blocks: list[Block] = [_standing(catalogue, row, call.user), news]
    buttons = []
    if row.author == call.user:
        shared = [Choice(str(member), name) for member, name in row.shares.items()]
        if EVERYONE not in row.shares:
            blocks.append(MemberMenu("Share with", control.but(verb=Sharing.ADD), MOST_AT_ONCE))
            buttons.append(Button("Share with everyone", control.but(verb=Sharing.EVERYONE)))
        blocks.append(Menu("Stop sharing with", control.but(verb=Sharing.DROP, page=0), shared))
    elif sharing.claimable(catalogue, row):
        buttons.append(Button("Claim it", control.but(verb=Sharing.CLAIM), ButtonStyle.primary))
    await call.say(*blocks, [*buttons, *back_to(control)])


def _standing(catalogue: GuildEntries, row: EntryRow, user: int) -> str:
    people = ["you" if member == user else escape(name) for member, name in row.audience.items()]
    who = "Everyone" if EVERYONE in row.shares else f"Only {listing(people)}"
    author = {user: "Yours", None: "Nobody's yet"}.get(row.author, f"{escape(row.author_name)}'s")
    if authors.is_prep(catalogue.game, row.kind):
        rule = f"{who} can see, use and change it."
    else:
        rule = f"Anyone can use it. {who} can change it."
    return f"### {escape(row.name)}\n-# {kind_words(row.kind).capitalize()} · {author}\n{rule}"


def _along(rows: Sequence[EntryRow]) -> str:
    return f"So is what it uses: {entry_names((row.kind, row.name) for row in rows)}." if rows else ""


@FEATURE.handles(Sharing.ADD, Sharing.EVERYONE, who=allow.anyone)
async def _share(call: Call, control: Control) -> None:
    members = {EVERYONE: GROUPS[EVERYONE]} if control.verb == Sharing.EVERYONE else call.inputs.members()
    if not members.keys() - {call.user}:
        raise NotNow("It is yours already.", "Pick someone else to share it with.")
    async with call.db() as db:
        catalogue, row = await _open(call, db, control.ref)
        used = await sharing.share(db, catalogue, call.user, row, members)
    await show(call, control, lines("It is shared.", _along(used)))


@FEATURE.handles(Sharing.DROP, who=allow.anyone)
async def _unshare(call: Call, control: Control) -> None:
    async with call.db() as db:
        catalogue, row = await _open(call, db, control.ref)
        if not (members := [member for member in row.shares if str(member) == call.inputs.choice]):
            raise Stale("It is not shared with them.", "See /library list.")
        used = await sharing.unshare(db, catalogue, call.user, [row], members)
    await show(call, control, lines(f"It is taken back from {escape(row.shares[members[0]])}.", _along(used)))


@FEATURE.handles(Sharing.CLAIM, who=allow.host("claim prep"))
async def _claim(call: Call, control: Control) -> None:
    async with call.db() as db:
        catalogue, row = await _open(call, db, control.ref)
        claimed = await sharing.claim(db, catalogue, call.actor, [row])
    await _announce_claim(call, len(claimed))
    await show(call, control, lines("It is yours now.", _along(claimed[1:])))


@FEATURE.handles(Sharing.CLAIM_ALL, who=allow.host("claim prep"))
async def _claim_all(call: Call, _: Control) -> None:
    claimed = []
    async with call.db() as db:
        who = await authors.reader(db, call.actor)
        for game in GAMES.values():
            catalogue = await GuildEntries.load(db, game)
            rows = [row for row, _ in catalogue.seen_by(who).values() if sharing.claimable(catalogue, row)]
            claimed += await sharing.claim(db, catalogue, call.actor, rows)
    if not claimed:
        raise NotNow("No prep is left to claim.", "See /library list.")
    await _announce_claim(call, len(claimed))
    await call.say(f"Yours now: {entry_names((row.kind, row.name) for row in claimed)}.")


async def _announce_claim(call: Call, number: int) -> None:
    what = count(number, "entry", "entries")
    told = f"{escape(call.actor.name)} has claimed {what} of the library's open prep."
    await announce(call, Screen([f"{told}\n-# Manage Server can reassign prep, from `/library list`."]))
