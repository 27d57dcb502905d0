"""Going back to just before an earlier step. The steps undone stay in the record, and dice never rewind."""

from itertools import takewhile
from typing import Any

import msgspec
from aiosqlite import Connection
from msgspec.structs import replace

from bot.battles.model.step import Step
from bot.battles.model.table import BOT, Table
from bot.battles.moderation import custody, deadlines
from bot.battles.moderation.strikethrough import strike_out
from bot.narration.english import count, joined
from bot.refusals import NotAllowed, NotNow, Stale, Unreadable
from bot.rules.core.events import RoundClosed, seen_by
from bot.rules.core.playout import moves
from bot.rules.core.seats import NEWCOMER, Role, SeatId
from bot.store.battle_info import Undone
from bot.store.record import snapshots, steps
from bot.store.record.steps import StoredStep


async def candidates(db: Connection, table: Table) -> list[StoredStep]:
    """The steps that can be undone, latest first, each with the headline that it was taken under.

    The autopilot's unlabelled steps count as part of the one that they answer.
    """
    first = await snapshots.oldest(db, table.id) + 1
    rows: list[StoredStep] = []
    before = ""
    for row in await steps.since(db, table.id, first - 1):
        if row.seat == BOT and not row.label:
            if rows and not row.undone:
                rows[-1].rolled |= row.rolled
                rows[-1].events += b"\n" + row.events
        elif row.seat and not row.undone and row.step >= first:
            rows.append(replace(row, headline=before or row.headline))
        before = row.headline or before
    return rows[::-1]


def open_to(table: Table, user: int, rows: list[StoredStep]) -> list[StoredStep]:
    """Those of the `candidates` that this person may undo."""
    if table.people.is_gm(user):
        return rows
    return list(takewhile(lambda row: not row.rolled and row.seat in table.playing(user), rows))


def extent(table: Table, rows: list[StoredStep]) -> str:
    """How much undoing these steps takes back, in words that anyone may read."""
    events = [event for row in rows for event in seen_by(table.game.stored_events(row.events))]
    rounds = sum(isinstance(event, RoundClosed) for event in events)
    rolled = any(event.dice() for event in events)
    back = joined(count(len(rows), "step"), rounds and f"with the end of {count(rounds, 'round')}")
    return joined(f"That takes back {back}.", rolled and "The dice are rolled afresh.", by=" ")


async def plan(db: Connection, table: Table, user: int, target: int | None) -> list[StoredStep]:
    """What undoing `target` (by default the latest step) takes back, latest first, if this person may."""
    if not table.people.is_gm(user):
        table.require_running()
    rows = await candidates(db, table)
    if not rows:
        raise NotNow("There is nothing to undo.", "The GM can change things with /gm edit.")
    target = target or rows[0].step
    if all(row.step != target for row in rows):
        raise NotNow(
            "That step cannot be undone.",
            f"Pick one from the list: it goes back {snapshots.UNDO_DEPTH} steps.",
        )
    rows = [row for row in rows if row.step >= target]
    if not table.people.is_gm(user) and len(open_to(table, user, rows)) < len(rows):
        raise NotAllowed("Only the GM can undo a roll, or someone else's move.", "Ask them to use /gm undo.")
    return rows


def describe(table: Table, row: StoredStep, *known: SeatId) -> str:
    """A step by name. What a seat with secrets chose is named only to those who may know it."""
    try:
        seat = table.seats.get(row.seat)
        who = table.name(row.seat)
    except Unreadable:
        return f"{row.step}. {row.headline}"
    open_to_all = row.seat in (NEWCOMER, BOT) or (seat is not None and seat.role is Role.CREW)
    label = row.label if open_to_all or row.seat in known else "a choice"
    # A button that is shared on the board already says whose it is.
    named = row.seat == NEWCOMER or label.startswith((f"{who}:", f"{who} "))
    move = label if named else f"{who}: {label}"
    return f"{row.step}. {move} ({row.headline})"


async def restore(step: Step, target: int) -> None:
    table = step.table
    rows = [row for row in await candidates(step.db, table) if row.step >= target]
    if not rows or rows[-1].step != target:
        raise NotNow("That step can no longer be undone.", "Ask again with /battle undo.")
    try:
        state = table.game.states.read(await snapshots.load(step.db, table.id, target - 1))
    except msgspec.DecodeError:
        raise NotNow("The state before that step cannot be read.", "Pick an earlier step.") from None
    first = f"step {describe(table, rows[-1]).removesuffix(f' ({rows[-1].headline})')}"
    await strike_out(step, rows)
    taken = [row.step for row in await steps.since(step.db, table.id, target) if row.seat and not row.undone]
    await steps.mark_undone(step.db, table.id, taken, True)
    undone = Undone(step.number, taken, [], list(step.battle.teaching.exercises))
    _go_to(step, state, [*step.battle.undos, undone][-snapshots.UNDO_DEPTH :])
    custody.after_undo(step, target - 1)
    gone = f"{len(rows)} steps were undone, from" if len(rows) > 1 else "One step was undone:"
    step.note(f"{gone} {first}. Play is back at “{table.game.narrator.headline(table.view())}”.")
    # The autopilot would make its move again at once, and nothing would have been restored.
    while not step.battle.paused and (
        move := next(moves(table.rules, state, table.rules.autopilot, step.battle.autopilot), None)
    ):
        step.set_autopilot(move[0].seat, False)
        undone.autopilot.append(move[0].seat)
        step.note(f"The autopilot no longer plays {table.name(move[0].seat)}.")


def last_undo(table: Table, number: int) -> Undone:
    """The undo that this step made, while it can still be taken back."""
    if not table.battle.undos or table.battle.undos[-1].step != number:
        raise Stale("That undo has been taken back, or someone has moved since.")
    return table.battle.undos[-1]


async def require_may_redo(db: Connection, table: Table, user: int, number: int) -> None:
    """Whoever could have made an undo can take it back."""
    undone = last_undo(table, number)
    if table.people.is_gm(user):
        return
    table.require_running()
    rows = [row for row in await steps.since(db, table.id, undone.steps[0]) if row.step in undone.steps]
    own = [*table.playing(user), BOT]
    if any(row.rolled or row.seat not in own or (row.seat == BOT and row.label) for row in rows):
        raise NotAllowed("Only the GM can take that undo back.", "Ask them to.")


async def redo(step: Step, number: int) -> None:
    """Return to just before an undo. Its steps stand again as they were recorded, so no die is rolled."""
    table, battle = step.table, step.battle
    undone = last_undo(table, number)
    if await snapshots.oldest(step.db, table.id) >= number:
        raise NotNow("That undo is too old to take back.", "The GM can change things with /gm edit.")
    try:
        state = table.game.states.read(await snapshots.load(step.db, table.id, number - 1))
    except msgspec.DecodeError:
        raise NotNow("The state before that undo cannot be read.", "Play on from here.") from None
    await steps.mark_undone(step.db, table.id, undone.steps, False)
    _go_to(step, state, battle.undos[:-1])
    custody.after_undo(step, number - 1)
    battle.teaching.exercises = undone.exercises
    headline = table.game.narrator.headline(table.view())
    step.note(f"The undo was taken back, and no die was rolled again. Play is at “{headline}”.")
    for seat in undone.autopilot:
        if seat in table.seats and table.vacant(seat):
            step.set_autopilot(seat, True)
            step.note(f"The autopilot plays {table.name(seat)} again.")


def _go_to(step: Step, state: Any, undos: list[Undone]) -> None:
    step.replace_state(state)
    step.battle.undos, step.battle.timing.pinged = undos, []
    deadlines.stop_clock(step)
