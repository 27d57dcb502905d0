"""A side's secrets belong to the person who played it. They leave it when someone else sits down."""

from contextlib import suppress
from typing import Any

from msgspec import DecodeError, json

from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.gate import rights
from bot.refusals import Unreadable
from bot.rules.core.seats import SeatId
from bot.store.record import snapshots


def _clear(table: Table, state: Any, side: SeatId, handed_over: bool = False) -> None:
    if clear := table.game.keeping.clear_secrets:
        clear(state, side, handed_over)


def follow_seats(step: Step) -> None:
    """Take the last player's secrets out of each side that has a new one."""
    table, people = step.table, step.table.people
    with suppress(Unreadable):
        for side in table.sides if table.game.keeping.clear_secrets else ():
            holders = {holder.user for holder in people.holders(side)}
            if holders and rights.left_behind(table, side):
                _clear(table, table.state, side)
                people.set_owners(side, holders)
                step.battle.taken_over[side] = step.number
                _ask_afresh(step, side)
                step.note(f"What was secret in {table.name(side)} stays with its last player.")


def hand_over(step: Step, side: SeatId, user: int) -> None:
    """Let the user's own side keep what it needs of their secrets, as it passes to another."""
    table = step.table
    if step.user in table.people.owners(side):
        _clear(table, table.state, side, handed_over=True)
        table.people.set_owners(side, [user])
        _ask_afresh(step, side)


def after_undo(step: Step, restored: int) -> None:
    """Take out again the secrets that have come back with the state after step `restored`."""
    for side, since in step.battle.taken_over.items():
        if restored < since and side in step.table.sides:
            _clear(step.table, step.table.state, side)
            step.table.refresh()


async def give_back(step: Step, side: SeatId, owners: list[int], earlier: int) -> None:
    """Return a side to its `owners`, with what was taken out of it since step `earlier`."""
    table, restore = step.table, step.table.game.keeping.restore_secrets
    if restore and (since := step.battle.taken_over.get(side, 0)) > earlier:
        with suppress(DecodeError):
            before = table.game.states.read(await snapshots.load(step.db, table.id, since - 1))
            restore(table.state, side, before)
        step.battle.taken_over[side] = earlier
    table.people.set_owners(side, owners)
    _ask_afresh(step, side)


def for_export(table: Table) -> bytes:
    """The whole state, less what no player at the table can give away, and all that is only lent to it."""
    keeping = table.game.keeping
    if not keeping.secret:
        return table.saved.snapshot.whole
    state = table.game.states.read(table.saved.snapshot)
    for side in table.sides:
        if rights.left_behind(table, side):
            _clear(table, state, side)
    if keeping.refresh:
        for key in table.rules.settle(state):
            keeping.refresh(state, key, keeping.blank)
    return json.encode(state)


def _ask_afresh(step: Step, side: SeatId) -> None:
    step.touched = True
    step.battle.timing.pinged = [wait for wait in step.battle.timing.pinged if wait[0] != side]
    step.table.refresh()
