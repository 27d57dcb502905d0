"""Undo, edits and whole exports by someone who plays one side need the other side's agreement."""

import asyncio

from msgspec import json

from bot.battles import announcements
from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.battles.moderation import narration, undo
from bot.gate import rights
from bot.narration.account import remark_text
from bot.narration.english import joined
from bot.refusals import NotAllowed, NotNow, Stale, Unreadable
from bot.rules.core.dice import FastDice
from bot.rules.core.events import Event, seen_by
from bot.rules.core.refusals import PastLimit
from bot.rules.core.seats import GM, PUBLIC, SeatId
from bot.store import people
from bot.store.battle_info import ExportWhole, Origin, Overrule, Proposal, Redo, TakeSide, UndoTo
from bot.store.people import NOBODY, FactKind

Request = UndoTo | Redo | Overrule | ExportWhole | TakeSide

MOST_EDITS = 10
"""In one request."""


def rivals(table: Table, user: int) -> list[SeatId]:
    """The sides that other people hold."""
    return [side for side in table.sides if any(holder.user != user for holder in table.people.holders(side))]


def has_rival(table: Table, user: int) -> bool:
    """Whether someone has played a side, against another person who still holds one."""
    try:
        played = any(seat in table.sides for seat in table.people.ever_held_by(user))
    except Unreadable:
        return False
    return played and bool(rivals(table, user))


async def request(step: Step, wanted: UndoTo | Redo | Overrule) -> None:
    """Undo or edit at once, or first ask the other side if this person plays against it."""
    table = step.table
    if not has_rival(table, step.user):
        await _grant(step, wanted)
    elif isinstance(wanted, Redo):
        propose(step, wanted, "take back the last undo. Its moves and dice would stand again.")
    elif isinstance(wanted, UndoTo):
        rows = await undo.plan(step.db, table, step.user, wanted.step)
        propose(
            step,
            wanted,
            f"go back to just before step {undo.describe(table, rows[-1])}. {undo.extent(table, rows)}",
        )
    else:
        await _propose_edit(step, wanted)


async def _propose_edit(step: Step, wanted: Overrule) -> None:
    """Ask for an edit, along with any that the same side is still waiting for."""
    table, asked, editor = step.table, step.battle.proposal, rights.editor(step.table, step.user)
    if asked and asked.waiting and asked.seat == editor and isinstance(asked.request, Overrule):
        earlier, step.battle.proposal = asked.request, None
        wanted = Overrule(
            earlier.command, [*earlier.more, wanted.command], _origins(earlier) + wanted.origins
        )
    if len(wanted.more) >= MOST_EDITS:
        raise PastLimit(f"One request holds {MOST_EDITS} edits.", "Wait for an answer to those.")
    # Tried on a copy, so that the other side reads exactly what the public notes would say.
    trial, events = table.game.read_state(json.encode(table.state)), list[Event]()
    for command in (wanted.command, *wanted.more):
        await asyncio.to_thread(table.rules.edit, trial, editor, command, FastDice(0), events)
    what = f"{len(wanted.more) + 1} edits" if wanted.more else "an edit"
    pictured = any(one.narration and one.narration.picture for one in wanted.origins)
    told = joined(*map(remark_text, seen_by(events)), pictured and "It comes with a picture.", by=" ")
    propose(step, wanted, f"make {what}. {told}")
    await people.add_mover(step.db, table.id, step.number, step.user)


def _origins(wanted: Overrule) -> list[Origin]:
    return wanted.origins or [Origin(0)] * (1 + len(wanted.more))


def propose(step: Step, wanted: Request, text: str) -> None:
    table, battle = step.table, step.battle
    seat = rights.editor(table, step.user)
    who = table.name(seat if seat in table.sides else GM)
    if battle.proposal and battle.proposal.waiting:
        raise NotNow(
            f"A request is still waiting: {battle.proposal.text}",
            "It needs Agree or Decline on the board first. Whoever asked can Decline to withdraw it.",
        )
    battle.ids.last += 1
    waiting = rivals(table, step.user)
    if isinstance(wanted, TakeSide):
        waiting = [side for side in waiting if side != wanted.side]
    battle.proposal = Proposal(battle.ids.last, seat, wanted, f"{who} asks to {text}", waiting)
    step.note(battle.proposal.text)
    announcements.ping(step, [(side, "agreement") for side in waiting])


async def reply(step: Step, proposal_id: int, agreed: bool) -> None:
    table, proposal = step.table, step.battle.proposal
    if proposal is None or proposal.id != proposal_id or not proposal.waiting:
        raise Stale("That request has been answered, or play has moved on.")
    own = table.people.held_by(step.user)
    answering = [side for side in proposal.waiting if side in own]
    asker = proposal.seat in own or (proposal.seat == PUBLIC and GM in own)
    if not answering and (agreed or not asker):
        raise NotAllowed(
            "That request is for the other side to answer.", "Wait for them, or ask them in chat."
        )
    proposal.waiting = [side for side in proposal.waiting if side not in answering]
    if answering:
        who = table.name(answering[0])
        step.note(f"{who} agreed." if agreed else f"{who} turned the request down.")
    else:
        step.note("The request was withdrawn.")
    if not agreed:
        step.battle.proposal = None
    elif proposal.waiting:
        return
    elif isinstance(proposal.request, ExportWhole):
        step.note("The whole battle can now be taken with /battle export, until the next move.")
    elif isinstance(proposal.request, TakeSide):
        _seat_asker(step, proposal.request.side)
    else:
        await _grant(step, proposal.request, proposal.seat)


async def _grant(step: Step, wanted: UndoTo | Redo | Overrule, asker: SeatId = "") -> None:
    if isinstance(wanted, Redo):
        await undo.redo(step, wanted.step)
        return
    if isinstance(wanted, UndoTo):
        await undo.restore(step, wanted.step)
        return
    table, editor = step.table, asker or rights.editor(step.table, step.user)
    for command, origin in zip((wanted.command, *wanted.more), _origins(wanted), strict=True):
        edits = {action.name: action for action in table.rules.edits(table.view(editor))}
        if command.action not in edits:
            raise NotNow("That edit no longer applies.", "Turn the request down, and ask for a new one.")
        await step.edit(editor, command, edits[command.action].label)
        if edits[command.action].topic == narration.NARRATE:
            await narration.record(step, command.text("text"), origin)


def _seat_asker(step: Step, side: SeatId) -> None:
    step.battle.proposal = None
    askers = [fact for fact in step.table.people.facts if (fact.kind, fact.seat) == (FactKind.ASKS, side)]
    for asker in (one for one in askers if one.user != NOBODY):
        step.unseat(side)
        step.seat_user(side, asker.user, asker.name)
        step.set_autopilot(side, False)
        name = step.table.name(side)
        step.note(f"{name} now has a player.", f"{asker.name} now plays {name}.")
