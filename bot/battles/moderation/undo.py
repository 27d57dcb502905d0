"""Going back to just before an earlier step. The steps undone stay in the record, and dice never rewind."""

from itertools import takewhile

import msgspec
from aiosqlite import Connection
from msgspec.structs import replace

from bot.battles.model.step import Step
from bot.battles.model.table import BOT, Table
from bot.battles.moderation import custody, deadlines
from bot.battles.moderation.strikethrough import strike_out
from bot.narration.english import count, joined
from bot.refusals import NotAllowed, NotNow, Unreadable
from bot.rules.core.events import RoundClosed, seen_by
from bot.rules.core.playout import moves
from bot.rules.core.seats import NEWCOMER, Role, SeatId
from bot.store import steps
from bot.store.steps import StoredStep


async def candidates(db: Connection, table: Table) -> list[StoredStep]:
    """The steps that can be undone, latest first, each with the headline that it was taken under.

    The autopilot's unlabelled steps count as part of the one that they answer.
    """
    first = await steps.oldest_snapshot(db, table.id) + 1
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
            "That step cannot be undone.", f"Pick one from the list: it goes back {steps.UNDO_DEPTH} steps."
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
    move = label if row.seat == NEWCOMER else f"{who}: {label}"
    return f"{row.step}. {move} ({row.headline})"


async def restore(step: Step, target: int) -> None:
    table = step.table
    rows = [row for row in await candidates(step.db, table) if row.step >= target]
    if not rows or rows[-1].step != target:
        raise NotNow("That step can no longer be undone.", "Ask again with /battle undo.")
    try:
        state = table.game.read_state(await steps.snapshot(step.db, table.id, target - 1))
    except msgspec.DecodeError:
        raise NotNow("The state before that step cannot be read.", "Pick an earlier step.") from None
    first = f"step {describe(table, rows[-1]).removesuffix(f' ({rows[-1].headline})')}"
    await strike_out(step, rows)
    await steps.mark_undone(step.db, table.id, target)
    step.replace_state(state)
    custody.after_undo(step, target - 1)
    step.battle.timing.pinged = []
    deadlines.stop_clock(step)
    gone = f"{len(rows)} steps were undone, from" if len(rows) > 1 else "One step was undone:"
    step.note(f"{gone} {first}. Play is back at “{table.game.narrator.headline(table.view())}”.")
    # The autopilot would make its move again at once, and nothing would have been restored.
    while not step.battle.paused and (
        move := next(moves(table.rules, state, table.rules.autopilot, step.battle.autopilot), None)
    ):
        step.set_autopilot(move[0].seat, False)
        step.note(f"The autopilot no longer plays {table.name(move[0].seat)}.")
