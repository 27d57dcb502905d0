"""Starting a battle and closing it."""

import asyncio
import logging
from collections.abc import Mapping

from bot.battles import announcements, deadlines, lending
from bot.battles.actor import Actor
from bot.battles.refusals import NotNow
from bot.battles.step import Step
from bot.battles.table import Table
from bot.rules.core.entries import Content, Scenario
from bot.rules.core.seats import GM, SeatId
from bot.store import belongings, drafts, guild

log = logging.getLogger(__name__)

Person = tuple[int, str]
"""A user's id and display name."""


async def start(
    step: Step, actor: Actor, content: Content, scenario: Scenario, players: Mapping[SeatId, Person | None]
) -> None:
    """Open a battle with the actor as its GM. In `players`, None stands for the autopilot.

    An actor who is not among them takes the first free side.
    """
    table, battle = step.table, step.battle
    if not scenario.guided:
        actor.require_host(await guild.settings(step.db), "start a battle")
    step.replace_state(await asyncio.to_thread(table.rules.start, content, scenario, step.events))
    step.seat_user(GM, actor.user, actor.name)
    if scenario.guided:
        battle.guided, battle.campaign = True, False
        learner = next(seat for seat in table.seats if seat != GM)
        players = dict.fromkeys(table.seats) | {learner: (actor.user, actor.name)}
    elif all(person is None or person[0] != actor.user for person in players.values()):
        free = [side for side in table.sides if side not in players]
        players = {**players, **dict.fromkeys(free[:1], (actor.user, actor.name))}
    for seat, person in players.items():
        if seat not in table.seats:
            raise NotNow(f"{table.game.title} has no {seat} to play.", "Leave that option out.")
        if person:
            step.seat_user(seat, *person)
        else:
            step.set_autopilot(seat, True)
    announcements.opening(step, scenario.summary)
    await lending.bring_shared(step)


def require_may_end(table: Table, actor: Actor) -> None:
    if not actor.manager:
        table.require_gm(actor.user, "close it" if table.battle.over else "end it")


async def end(step: Step, actor: Actor) -> None:
    require_may_end(step.table, actor)
    await close(step)


async def close(step: Step) -> None:
    """Settle what was lent and reveal the dice. There is no undo after this."""
    table, battle = step.table, step.battle
    changes: dict[int, bytes] = {}
    if battle.campaign:
        try:
            changes = table.rules.settle(table.state)
        except Exception:
            # A battle must always be able to end, or it would hold its channel and all that it borrowed.
            log.exception("Battle %d could not be settled", table.id)
    await belongings.settle(step.db, table.id, changes)
    await drafts.clear(step.db, table.id)
    table.saved.closed = True
    battle.proposal = None
    deadlines.stop_clock(step)
    kept = "What carries over has been saved." if changes else "Nothing carries over from it."
    step.note(f"The battle {'is closed' if battle.over else 'was called off'}. {kept}")
    announcements.say(step, f"-# This battle's dice secret was `{battle.seals[-1].secret}`")
