"""Undo, and the agreement that it and edits can need."""

from typing import Annotated

from discord import ButtonStyle

from bot.battles.model.table import Table
from bot.battles.moderation import consent, undo
from bot.gate import rights
from bot.narration import account
from bot.narration.english import count
from bot.narration.markdown import escape, pages
from bot.refusals import Stale
from bot.rules.core.events import seen_by
from bot.rules.core.prompts import Choice
from bot.rules.core.refusals import IllegalChoice
from bot.store.battle_info import Redo, UndoTo
from bot.store.record.steps import StoredStep
from cogs.interactions import allow, replies
from cogs.interactions.call import Call
from cogs.interactions.completion import Typed
from cogs.interactions.features import Feature, Param, source
from cogs.ui import forms
from cogs.ui.controls import Control, Verb
from cogs.ui.layout import RED, Button, Menu, Screen

FEATURE = Feature()

GLIMPSE = 450
"""Characters of a preview's working, which leaves room on a phone for its question and its button."""


@source(who=allow.anyone)
async def _steps(call: Call, _: str) -> list[Choice]:
    async with call.db() as db:
        table = await call.referee.find(db, call.actor)
        rows = undo.open_to(table, call.user, await undo.candidates(db, table))
    return [Choice(str(row.step), _described(table, row, call.user)) for row in rows]


def _described(table: Table, row: StoredStep, user: int) -> str:
    return undo.describe(table, row, *rights.known_at(rights.known_to(table, user), row.step))


@FEATURE.command("battle undo", "Take back your own last move, if it rolled no dice", who=allow.anyone)
@FEATURE.command("gm undo", "Go back to an earlier step, after a preview", who=allow.anyone)
async def _undo(
    call: Call,
    step: Annotated[
        Typed | None, Param("The earliest step to take back. Leave it out for the latest", _steps)
    ] = None,
) -> None:
    number = forms.whole_number((step or "0").partition(".")[0])
    if not isinstance(number, int):
        raise IllegalChoice("That is not a step's number.", "Pick a step from the list.")
    await _preview(call, Control(Verb.UNDO_PREVIEW, (await call.look()).id, number))


def _lost(table: Table, rows: list[StoredStep], user: int, room: int) -> str:
    """What happened in these steps, as far as this person may know it and there is room."""
    known = rights.known_to(table, user)
    events = [
        event
        for row in reversed(rows)
        for event in seen_by(table.game.stored_events(row.events), *rights.known_at(known, row.step))
    ]
    lost = pages("\n".join(account.working(table.game.narrator, events)), room)
    return f"{lost[0]}\n…and more, which `/battle log` has." if len(lost) > 1 else lost[0]


@FEATURE.handles(Verb.REQUEST, who=allow.anyone)
async def _see_request(call: Call, control: Control) -> None:
    async with call.db() as db:
        table = await call.referee.find(db, call.actor, control.battle)
        asked = table.battle.proposal
        if not (asked and asked.id == control.ref and isinstance(asked.request, UndoTo)):
            raise Stale("That request has been answered, or play has moved on.")
        rows = [row for row in await undo.candidates(db, table) if row.step >= asked.request.step]
    await call.say("### What would be undone", _lost(table, rows, call.user, 2500) or "Only a secret choice.")


@FEATURE.handles(Verb.UNDO_PREVIEW, who=allow.anyone)
async def _preview(call: Call, control: Control) -> None:
    if call.inputs.next_page:
        control = control.but(page=control.page + 1)
    elif call.inputs.values and isinstance(number := forms.whole_number(call.inputs.choice), int):
        control = control.but(ref=number)
    async with call.db() as db:
        table = await call.referee.find(db, call.actor, control.battle)
        rows = await undo.plan(db, table, call.user, control.ref)
    asks = consent.has_rival(table, call.user)
    # It names the step it was made at, so that it cannot take back more than it showed.
    confirm = Control(Verb.UNDO, table.id, rows[-1].step, index=rows[0].step)
    await call.show(
        Screen(
            [
                f"### Undo {count(len(rows), 'step')}?\n"
                f"Back to just before {escape(_described(table, rows[-1], call.user))}",
                _lost(table, rows, call.user, GLIMPSE),
                "-# Dice are rolled afresh." if any(row.rolled for row in rows) else "",
                "**The other side must agree.** This asks them." if asks else "",
                Menu("Go further back", control, list(await _steps.run(call, "")), [str(rows[-1].step)]),
                [Button("Undo", confirm, ButtonStyle.danger)],
            ],
            RED,
        )
    )


@FEATURE.handles(Verb.UNDO, who=allow.anyone)
async def _confirm(call: Call, control: Control) -> None:
    async with replies.reported(call, control.battle) as step:
        rows = await undo.plan(step.db, step.table, call.user, control.ref)
        if rows[0].step != control.index:
            raise Stale("Play has moved on since that preview.")
        await consent.request(step, UndoTo(rows[-1].step))


@FEATURE.handles(Verb.REDO, who=allow.anyone)
async def _redo(call: Call, control: Control) -> None:
    async with replies.reported(call, control.battle) as step:
        await undo.require_may_redo(step.db, step.table, call.user, control.ref)
        await consent.request(step, Redo(control.ref))


@FEATURE.handles(Verb.AGREE, Verb.DECLINE, who=allow.anyone)
async def _reply(call: Call, control: Control) -> None:
    async with replies.reported(call, control.battle) as step:
        await consent.reply(step, control.ref, control.verb == Verb.AGREE)
