"""The whole journal: its entries and battles in order, GM notes, and the recap."""

from enum import StrEnum

from aiosqlite import Connection
from discord import ButtonStyle

from bot.archives import recap
from bot.archives.recap import RecapItem, Timeline
from bot.campaigns import deleted, journalling
from bot.games import GAMES
from bot.gate import gms, journals
from bot.narration.english import count, joined, lines
from bot.narration.markdown import escape, escape_lines, shorten
from bot.refusals import NotAllowed, NotNow
from bot.rules.core.prompts import Action, Choice, Field, OneOf, Text
from bot.rules.core.refusals import IllegalChoice, PastLimit
from bot.store import journal
from bot.store.campaigns import Campaign
from bot.store.journal import JournalEntry, Kind, Row
from cogs.commands.campaigns.choosing import meant
from cogs.interactions import allow, modals
from cogs.interactions.call import Call
from cogs.interactions.campaigns import recording
from cogs.interactions.campaigns.recording import JournalRoomVerb
from cogs.interactions.campaigns.transactions import DELETED_THINGS
from cogs.interactions.failures import refusal_text
from cogs.interactions.features import Feature
from cogs.posting import illustrations
from cogs.ui import forms
from cogs.ui.controls import Control
from cogs.ui.layout import BLUE, Block, Button, Menu, Screen, Upload

FEATURE = Feature()

PAGE = 8

_TO_NOTE = "write its notes"
_TO_CLEAR = "make room in its journal"
_NOTE = Action("note", "A GM note", (Text("text", "Only GMs see this", journal.LONGEST_TEXT),))
_SHARE, _WHOLE = "share", "whole"


class RecordVerb(StrEnum):
    """`name` is the campaign's game, `ref` its key, and `index` an entry's id."""

    SHOW = "record"
    ENTRY = "record-entry"
    NOTE = "record-note"
    NOTED = "record-noted"
    RECAP = "recap"
    RECAPPED = "recapped"
    REMOVE = "record-remove"
    RESTORE = "record-restore"


async def buttons(db: Connection, call: Call, campaign: Campaign, fought: bool) -> list[Button]:
    """The way in, for someone who could have something to read or write there."""
    used = fought or any(not row.entry.secret for row in await journal.of_campaign(db, campaign))
    if used or await gms.is_gm(db, campaign, call.actor):
        return [Button("Journal and recap", Control(RecordVerb.SHOW, ref=campaign.key, name=campaign.game))]
    return []


async def _read(call: Call) -> tuple[Campaign, Timeline, bool]:
    """The campaign, what this person may read of it, and whether they are its GM."""
    async with call.db() as db:
        campaign = await meant(db, call)
        read = await recap.timeline(call.referee, db, campaign, call.actor)
        return campaign, read, await gms.is_gm(db, campaign, call.actor)


def _to(control: Control, verb: RecordVerb | JournalRoomVerb, index: int = 0, page: int = 0) -> Control:
    return Control(verb, ref=control.ref, name=control.name, index=index, page=page)


def _heading(one: RecapItem) -> str:
    marks = joined(one.secret and "🔒", one.row and one.row.entry.picture and "🖼️", by=" ")
    return joined(f"**{escape(one.heading)}**", marks, one.at and f"<t:{int(one.at)}:d>", by=" ")


@FEATURE.handles(RecordVerb.SHOW, who=allow.anyone)
async def _show(call: Call, control: Control, *told: Block) -> None:
    campaign, (happenings, partial), is_gm = await _read(call)
    end = max(len(happenings) - control.page * PAGE, 0)
    shown = list(enumerate(happenings, 1))[max(end - PAGE, 0) : end]
    full = await _why_full(call, campaign) if is_gm else None
    text = lines(
        f"### {escape(campaign.name)}: the journal",
        *(f"{n} · {_heading(one)}\n> {escape(shorten(one.text, 110))}" for n, one in shown),
        not happenings and "Narration, called rolls, rewards and battles will be listed here.",
        partial and "-# What happened in other channels without you is left out.",
        full and f"⚠️ {refusal_text(full)}",
    )
    choices = [
        Choice(str(one.row.id), f"{n} · {one.heading}", " ".join(one.text.split()))
        for n, one in shown
        if one.row
    ]
    row = [Button("Recap", _to(control, RecordVerb.RECAP), ButtonStyle.primary)] if happenings else []
    row += [Button("Add a GM note", _to(control, RecordVerb.NOTE))] if is_gm else []
    row += [recording.make_room(campaign)] if isinstance(full, journalling.JournalFull) else []
    row += [Button("◀ Earlier", _to(control, RecordVerb.SHOW, page=control.page + 1))] if end > PAGE else []
    row += [Button("Later ▶", _to(control, RecordVerb.SHOW, page=control.page - 1))] if control.page else []
    menu = Menu("Open an entry", _to(control, RecordVerb.ENTRY), choices)
    await call.show(Screen([text, menu, row, *told], BLUE))


async def _why_full(call: Call, campaign: Campaign) -> PastLimit | None:
    try:
        async with call.db() as db:
            await call.referee.require_room(db, "to a journal")
            await journalling.require_room(db, campaign.game, campaign.key)
    except PastLimit as refusal:
        return refusal
    return None


def _find(happenings: list[RecapItem], number: object) -> tuple[RecapItem, Row]:
    for one in happenings:
        if one.row and one.row.id == number:
            return one, one.row
    raise NotNow("That entry is not in the journal.", "See /campaign show.")


@FEATURE.handles(RecordVerb.ENTRY, who=allow.anyone)
async def _entry(call: Call, control: Control) -> None:
    campaign, read, _ = await _read(call)
    one, row = _find(read.happenings, forms.whole_number(call.inputs.choice))
    page = (len(read.happenings) - 1 - read.happenings.index(one)) // PAGE
    actions = [Button("Back", _to(control, RecordVerb.SHOW, page=page))]
    async with call.db() as db:
        if await journals.removable(db, campaign, call.actor, [row]):
            actions.append(Button("Remove", _to(control, RecordVerb.REMOVE, row.id), ButtonStyle.danger))
        picture = await illustrations.shown(db, row.entry)
    await call.show(Screen([f"{_heading(one)}\n{escape_lines(one.text)}", picture, actions], BLUE))


@FEATURE.handles(RecordVerb.REMOVE, who=allow.anyone)
async def _remove(call: Call, control: Control) -> None:
    async with call.db() as db:
        campaign = await meant(db, call)
        _, row = _find(
            (await recap.timeline(call.referee, db, campaign, call.actor)).happenings, control.index
        )
        if not await journals.removable(db, campaign, call.actor, [row]):
            raise NotAllowed("Only a GM, or whoever wrote it, can remove that.", "Ask them.")
        await journalling.discard(db, row, call.referee.clock())
    undo = Button("Undo", _to(control, RecordVerb.RESTORE, row.id))
    await _show(call, _to(control, RecordVerb.SHOW), "Removed from the journal.", [undo, DELETED_THINGS])


@FEATURE.handles(RecordVerb.RESTORE, who=allow.anyone)
async def _restore(call: Call, control: Control) -> None:
    async with call.db() as db:
        await deleted.restore(db, GAMES, call.actor, f"journal:{control.index}", call.referee.clock())
    await _show(call, _to(control, RecordVerb.SHOW), "Undone. The entry is back.")


@FEATURE.handles(JournalRoomVerb.OFFER, who=allow.campaign_gm(meant, _TO_CLEAR))
async def _offer_room(call: Call, control: Control) -> None:
    async with call.db() as db:
        campaign = await meant(db, call)
        rows = await journalling.oldest(db, campaign)
    if not rows:
        raise NotNow("The journal has no entries to remove.", "See /campaign show.")
    text = lines(
        f"Here are the oldest {count(len(rows), 'entry')}, up to <t:{int(rows[-1].at)}:d>, with any notes.",
        "Save the file, then remove them. Battles stay, and `/campaign export` keeps pictures too.",
    )
    file = Upload("oldest-for-gms.txt", recap.written(campaign.name, list(map(recap.happening, rows))))
    clear = Button("Remove them", _to(control, JournalRoomVerb.CLEAR, rows[-1].id), ButtonStyle.danger)
    await call.show(Screen([text, file, [clear]], BLUE), replace=False)


@FEATURE.handles(JournalRoomVerb.CLEAR, who=allow.campaign_gm(meant, _TO_CLEAR))
async def _clear(call: Call, control: Control) -> None:
    async with call.db() as db:
        campaign = await meant(db, call)
        await gms.require_gm(db, campaign, call.actor, _TO_CLEAR)
        gone = await journalling.discard_up_to(db, campaign, control.index, call.referee.clock())
    if not gone:
        raise NotNow("Those entries have been removed already.", "See /campaign show.")
    undo = Button("Undo", _to(control, JournalRoomVerb.RESTORE, control.index))
    # Not in place of the message that has the file.
    await call.show(Screen([f"Removed the oldest {count(gone, 'entry')}.", [undo]], BLUE), replace=False)


@FEATURE.handles(JournalRoomVerb.RESTORE, who=allow.campaign_gm(meant, _TO_CLEAR))
async def _unclear(call: Call, control: Control) -> None:
    async with call.db() as db:
        campaign = await meant(db, call)
        await gms.require_gm(db, campaign, call.actor, _TO_CLEAR)
        back = await journalling.bring_back_with(db, campaign, control.index)
    if not back:
        raise NotNow("Those entries are back already, or their time ran out.", "See /campaign show.")
    await call.say(f"Undone. The journal has {count(back, 'entry')} back.")


@FEATURE.handles(RecordVerb.NOTE, who=allow.campaign_gm(meant, _TO_NOTE), opens_form=True)
async def _open_note(call: Call, control: Control) -> None:
    await modals.open_modal(call, _NOTE, control.but(verb=RecordVerb.NOTED))


@FEATURE.handles(RecordVerb.NOTED, who=allow.campaign_gm(meant, _TO_NOTE))
async def _noted(call: Call, control: Control) -> None:
    async with modals.offering_retry(call, control.but(verb=RecordVerb.NOTE)):
        async with call.db() as db:
            campaign = await meant(db, call)
            await gms.require_gm(db, campaign, call.actor, _TO_NOTE)
            note = JournalEntry(Kind.NOTE, modals.answer(call, _NOTE).text("text"))
            await recording.write(call, db, campaign, note, author=call.user)
        await _show(call, _to(control, RecordVerb.SHOW), "Noted. Only this campaign's GMs can read it.")


def _recap_form(happenings: list[RecapItem], is_gm: bool) -> Action:
    first, hint = (
        str(recap.last_evening(happenings)),
        "An entry's number, or a day such as Friday or 14 March",
    )
    fields: list[Field] = [
        Text("from", "From", 30, False, first, hint=f"{hint}. {first} begins the last evening"),
        Text("to", "To", 30, False, hint=f"{hint}. Blank for the end"),
    ]
    if is_gm and any(one.secret for one in happenings):
        kinds = Choice(_SHARE, "The players", "Without notes"), Choice(_WHOLE, "GMs only", "With notes")
        fields.append(OneOf("for", "For", kinds, _SHARE))
    return Action("recap", "Recap", tuple(fields))


@FEATURE.handles(RecordVerb.RECAP, who=allow.anyone, opens_form=True)
async def _open_recap(call: Call, control: Control) -> None:
    _, read, is_gm = await _read(call)
    await modals.open_modal(call, _recap_form(read.happenings, is_gm), control.but(verb=RecordVerb.RECAPPED))


@FEATURE.handles(RecordVerb.RECAPPED, who=allow.anyone)
async def _recap(call: Call, control: Control) -> None:
    campaign, (happenings, partial), is_gm = await _read(call)
    async with modals.offering_retry(call, control.but(verb=RecordVerb.RECAP)):
        command = modals.answer(call, _recap_form(happenings, is_gm))
        whole = command.values.get("for") == _WHOLE
        stretch = recap.stretch(happenings, command.text("from"), command.text("to"), call.referee.clock())
        if not (told := [one for one in stretch if whole or not one.secret]):
            raise IllegalChoice("There is nothing to tell in that stretch.", "Widen it, earliest first.")
        secret = any(one.secret for one in told)
        elsewhere = {one.row.channel for one in told if one.row} - {0, call.actor.channel, call.actor.parent}
        text = lines(
            f"A recap of **{escape(campaign.name)}**, with {count(len(told), 'entry')}.",
            "🔒 It holds what only GMs see." if secret else is_gm and "It holds no GM notes.",
            partial and "-# What happened in other channels without you is left out.",
            elsewhere
            and f"-# It includes what was told in {joined(*(f'<#{one}>' for one in sorted(elsewhere)))}.",
        )
        file = Upload("recap-for-gms.txt" if secret else "recap.txt", recap.written(campaign.name, told))
        await call.show(Screen([text, file], BLUE), replace=False)
