"""Undo, edits and whole exports by someone who plays one side need the other side's agreement."""

import asyncio

from msgspec import json

from bot.battles import announcements, undo
from bot.battles.refusals import NotAllowed, NotNow, Stale, Unreadable
from bot.battles.step import Step
from bot.battles.table import Table
from bot.narration.account import remark_text
from bot.rules.core.dice import FastDice
from bot.rules.core.events import Event, seen_by
from bot.rules.core.seats import GM, SeatId
from bot.store.battles import ExportWhole, Overrule, Proposal, UndoTo

Wish = UndoTo | Overrule | ExportWhole


def rivals(table: Table, user: int) -> list[SeatId]:
    """The sides that other people hold."""
    return [side for side in table.sides if any(holder.user != user for holder in table.holders(side))]


def partisan(table: Table, user: int) -> bool:
    """Whether someone has played a side, against another person who still holds one."""
    try:
        played = any(holder.user == user and holder.seat in table.sides for holder in table.saved.holders)
    except Unreadable:
        return False
    return played and bool(rivals(table, user))


async def wish(step: Step, wanted: UndoTo | Overrule) -> None:
    """Do it now, or put it to the other side first."""
    table = step.table
    if isinstance(wanted, UndoTo) and not partisan(table, step.user):
        await undo.restore(step, wanted.step)
    elif not partisan(table, step.user):
        await _grant(step, table.editor(step.user), wanted)
    elif isinstance(wanted, UndoTo):
        rows = await undo.plan(step.db, table, step.user, wanted.step)
        propose(step, wanted, f"go back to just before step {undo.describe(table, rows[-1])}.")
    else:
        # Tried on a copy, so that the other side reads exactly what the public note would say.
        trial, events = table.game.read_state(json.encode(table.state)), list[Event]()
        await asyncio.to_thread(
            table.rules.edit, trial, table.editor(step.user), wanted.command, FastDice(0), events
        )
        propose(step, wanted, "make an edit. " + " ".join(filter(None, map(remark_text, seen_by(events)))))


def propose(step: Step, wanted: Wish, text: str) -> None:
    table, battle = step.table, step.battle
    seat = table.editor(step.user)
    who = table.name(seat if seat in table.sides else GM)
    battle.last_id += 1
    battle.proposal = Proposal(
        battle.last_id, seat, wanted, f"{who} asks to {text}", rivals(table, step.user)
    )
    step.note(battle.proposal.text)
    announcements.ping(step, [(side, "agreement") for side in battle.proposal.waiting])


async def reply(step: Step, proposal_id: int, agreed: bool) -> None:
    table, proposal = step.table, step.battle.proposal
    if proposal is None or proposal.id != proposal_id or not proposal.waiting:
        raise Stale("That request has been answered, or play has moved on.")
    own = table.held_by(step.user)
    answering = [side for side in proposal.waiting if side in own]
    if not answering and (agreed or proposal.seat not in own):
        raise NotAllowed(
            "That request is for the other side to answer.", "Wait for them, or ask them in chat."
        )
    proposal.waiting = [side for side in proposal.waiting if side not in answering]
    who = table.name((answering or [proposal.seat])[0])
    step.note(f"{who} agreed." if agreed else f"{who} turned the request down.")
    if not agreed:
        step.battle.proposal = None
    elif isinstance(proposal.wish, ExportWhole):
        if not proposal.waiting:
            step.note("The whole battle can now be taken with /battle export, until the next move.")
    elif not proposal.waiting:
        await _grant(step, proposal.seat, proposal.wish)


async def _grant(step: Step, editor: SeatId, wanted: UndoTo | Overrule) -> None:
    if isinstance(wanted, UndoTo):
        await undo.restore(step, wanted.step)
        return
    table = step.table
    for action in table.rules.edits(table.view(editor)):
        if action.name == wanted.command.action:
            await step.edit(editor, wanted.command, action.label)
            return
    raise NotNow("That edit no longer applies.", "Turn the request down, and ask for a new one.")
