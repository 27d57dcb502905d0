"""Pauses, and deadlines: a reminder, then a default. They are stored with the battle, so each fires once."""

from collections.abc import Sequence
from typing import Any

from bot.battles import announcements
from bot.battles.model.step import Step
from bot.gate import rights
from bot.refusals import NotNow
from bot.rules.core.commands import Command
from bot.rules.core.events import Noted
from bot.rules.core.prompts import Prompt
from bot.rules.core.refusals import IllegalChoice
from bot.rules.core.seats import GM, SeatId
from bot.store.people import NOBODY

HOUR = 3600
FEWEST_HOURS = 0.1
REMIND_AFTER = 0.75
"""The share of the time allowed that passes before the reminder."""
CLOSE_AFTER = 48 * HOUR
"""How long a finished battle stays open to undo if the GM does not close it."""
MOST_MISSED = 3
"""Deadlines in a row with nobody acting, after which the battle pauses and does not play itself out."""


def keep_time(step: Step, fresh: Sequence[tuple[SeatId, str]]) -> None:
    battle, timing = step.battle, step.battle.timing
    if step.user != NOBODY:
        timing.missed = 0
    if battle.over:
        timing.remind_at, timing.due_at = None, step.now + CLOSE_AFTER
    elif battle.paused or not timing.deadline:
        stop_clock(step)
    elif timing.due_at is None or fresh:
        allowed = max(timing.deadline, FEWEST_HOURS * HOUR)
        timing.due_at, timing.remind_at = step.now + allowed, step.now + allowed * REMIND_AFTER


def stop_clock(step: Step) -> None:
    step.battle.timing.due_at = step.battle.timing.remind_at = None


def set_deadline(step: Step, hours: float) -> None:
    rights.require_gm(step.table, step.user, "set a deadline")
    if 0 < hours < FEWEST_HOURS:
        raise IllegalChoice(
            "Nobody could move in that time.", f"Give at least {FEWEST_HOURS} hours, or 0 for no deadline."
        )
    step.battle.timing.deadline = hours * HOUR
    stop_clock(step)
    step.touched = True
    step.note(f"Each wait now has a deadline of {hours:g} h." if hours else "There is no deadline now.")


def pause(step: Step, paused: bool) -> None:
    rights.require_gm(step.table, step.user, "pause or resume")
    if step.battle.paused == paused:
        raise NotNow(f"The battle is {'already' if paused else 'not'} paused.", "See /battle status.")
    step.battle.paused = paused
    step.battle.timing.pinged = []
    step.touched = True
    step.note("The GM paused the battle." if paused else "The battle goes on.")


async def skip(step: Step, seat: SeatId | None) -> None:
    """Take the default for one seat, or for all that play waits on."""
    table = step.table
    rights.require_gm(table, step.user, "skip a seat")
    table.require_running()
    seats = [prompt.seat for prompt in table.waited if seat in (None, prompt.seat)]
    if not seats:
        raise NotNow("Play is not waiting on that seat.", "The board shows who it is waiting on.")
    if not await _default(step, seats, "The GM skipped", "their own choice"):
        raise NotNow("That choice has no default.", "Make it yourself with /act, or use /gm seat give.")


async def fire(step: Step) -> None:
    """Apply the defaults or send the reminder, whichever is due. An answer may have got in first."""
    timing = step.battle.timing
    if timing.due_at is not None and timing.due_at <= step.now:
        await _time_out(step)
    elif timing.remind_at is not None and timing.remind_at <= step.now:
        timing.remind_at = None
        announcements.ping(step, step.table.waits, reminder=True)


async def _time_out(step: Step) -> None:
    battle, timing = step.battle, step.battle.timing
    stop_clock(step)
    if timing.missed >= MOST_MISSED:
        battle.paused = step.touched = True
        step.note(
            f"Nobody has acted through {MOST_MISSED} deadlines, so the battle is paused until /gm resume."
        )
        return
    seats = [prompt.seat for prompt in step.table.waited]
    if await _default(step, seats, "Time is up for", "the GM"):
        timing.missed += 1
    else:
        # The clock stays stopped until something changes, so this is said once.
        late = _names(step, seats, "the GM")
        step.note(f"Time is up for {late}, but that choice has no default, so play waits for it.")


async def _default(step: Step, seats: Sequence[SeatId], opening: str, gm: str) -> bool:
    """Whether any of these seats had a cautious default. They are made up to the end of the round."""

    def cautious(view: Any, prompt: Prompt) -> Command | None:
        if not prompt.wait or step.closes_round:
            return None
        return step.table.rules.cautious(view, prompt)

    names, place = {seat: _names(step, [seat], gm) for seat in seats}, len(step.events)
    await step.play(cautious, seats)
    if moved := ", ".join(dict.fromkeys(names[seat] for seat, _ in step.commands)):
        step.events.insert(
            place, Noted(f"{opening} {moved}, so standing orders or a cautious default applied.")
        )
        step.actors.insert(place, "")
    return bool(moved)


def _names(step: Step, seats: Sequence[SeatId], gm: str) -> str:
    return ", ".join(gm if seat == GM else step.table.name(seat) for seat in dict.fromkeys(seats))


def red_card(step: Step) -> bool:
    """Stop play, the clock and the autopilot, in a step of nobody's. False if play had stopped already."""
    battle = step.battle
    if battle.paused or battle.over or step.table.saved.closed:
        return False
    battle.paused = step.touched = True
    battle.timing.pinged = []
    step.note("Someone played a red card, so the battle is paused until /gm resume.")
    return True
