"""Starting a battle and closing it."""

import asyncio
from collections.abc import Container, Mapping
from contextlib import suppress

from aiosqlite import Connection

from bot.actor import Actor
from bot.battles import announcements
from bot.battles.carry_over import lending, save_offers, settlement
from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.battles.moderation import deadlines
from bot.campaigns import directory, inventory
from bot.gate import gms, rights, server
from bot.library import guild_library
from bot.narration.english import joined, listing
from bot.refusals import NotNow, Unreadable
from bot.rules.core.entries import BaseScenario, Content
from bot.rules.core.seats import GM, SeatId
from bot.store import belongings
from bot.store.battle_info import Naming
from bot.store.pending import drafts

Person = tuple[int, str]
"""A user's id and display name."""


async def start(
    step: Step,
    actor: Actor,
    content: Content,
    scenario: BaseScenario,
    players: Mapping[SeatId, Person | None],
    playing: Container[int] = (),
    summary: str = "",
) -> None:
    """Open a battle with the actor as its GM. In `players`, None stands for the autopilot.

    An actor who is not among them takes the first free side. Those `playing` the campaign's game need no
    GM role. The channel gets any `summary` in place of the scenario's, and the record does not.
    """
    table, battle = step.table, step.battle
    if not scenario.guided:
        await server.require_host_or_player(step.db, actor, playing, "start a battle")
    if table.game.setup.naming and (naming := table.game.setup.naming(scenario)):
        battle.naming = Naming(*naming)
        battle.title += battle.naming.setting
    if battle.counts and not (scenario.guided or battle.timing.deadline):
        campaign = await directory.by_key(step.db, table.game, table.saved.campaign)
        battle.timing.deadline = int(campaign.settings.get("deadline", 0)) * deadlines.HOUR
    if lesson := table.game.lesson_for(scenario):
        # A server's own entries could upset the figures that the lesson relies on.
        battle.teaching.lesson, content = lesson.scenario, table.game.bundled
    step.replace_state(await asyncio.to_thread(table.rules.start, content, scenario, step.events))
    step.seat_user(GM, actor.user, actor.name)
    players = {**dict.fromkeys(scenario.autopilot), **players}
    if scenario.guided:
        battle.guided, battle.counts = True, False
        learner = lesson.pupil if lesson else next(seat for seat in table.seats if seat != GM)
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
    announcements.opening(step, summary or scenario.summary)
    if changed := guild_library.changed_for_all(table.game, content):
        step.note(f"This server has its own version of {listing(changed, 6)}: see /library list.")
    await lending.bring_shared(step, actor)


async def require_may_end(db: Connection, table: Table, actor: Actor) -> None:
    """Refuse all but its GM, Manage Server, and a GM of the campaign that it counts for."""
    campaign = await directory.by_key(db, table.game, table.saved.campaign)
    counts = table.battle.counts and campaign.key == table.saved.campaign
    if not (actor.manager or (counts and await gms.is_gm(db, campaign, actor))):
        rights.require_gm(table, actor.user, "close it" if table.battle.over else "end it")


async def end(step: Step, actor: Actor) -> None:
    await require_may_end(step.db, step.table, actor)
    await close(step)


def take_turn(step: Step) -> None:
    """Give a battle that has waited its channel, where it now opens."""
    step.table.saved.aside = step.battle.queued = False
    step.touched = True
    announcements.opening(step, "")


async def close_unfought(step: Step, reason: str) -> None:
    """Close a battle that turns out to be none."""
    await _settle(step)
    step.battle.result = reason
    announcements.unfought(step, f"{reason}. No fleet was revealed, and nothing has changed.")


async def close(step: Step) -> None:
    """Settle what was lent and reveal the dice. A brief battle's ending has said all that already."""
    battle = step.battle
    changes = await _settle(step)
    if battle.brief and battle.over:
        return
    step.note(f"The battle {'is closed' if battle.over else 'was called off'}. {await _what_stays(step)}")
    if changes and not (battle.over and set(changes) <= set(battle.carry_over.promised)):
        announcements.say(step, "\n".join(changes))
        battle.carry_over.promised = changes
    if secret := battle.seals[-1].secret:
        announcements.say(step, f"-# This battle's dice secret was `{secret}`")


async def _settle(step: Step) -> list[str]:
    """Close the battle, and return a line for each belonging that it changes."""
    table, battle = step.table, step.battle
    settled = await settlement.plan(step.db, table)
    changes = settlement.lines(table, settled)
    for one in settled:
        await settlement.give_back(step.db, table, one)
    for kept in await belongings.borrowed(step.db, table.id):
        await belongings.take_back(step.db, table.id, kept.id)
    await drafts.clear(step.db, table.id)
    table.saved.closed = True
    if battle.proposal and battle.proposal.waiting:
        step.note("The request lapsed unanswered, so nothing was changed for it.")
    battle.proposal, battle.thinking = None, 0
    battle.result = result(table)
    deadlines.stop_clock(step)
    return changes


async def _what_stays(step: Step) -> str:
    """What a battle that has just been settled has left behind, and what can still be taken from it."""
    battle = step.battle
    left = list(dict.fromkeys(f"“{one.label}”" for one in await save_offers.offered(step.db, step.table)))
    but = settlement.except_clause(step.table) if battle.carry_over.returned else ""
    return joined(
        battle.carry_over.changed_any and "What carries over has been saved.",
        battle.carry_over.offers_taken and "What was kept from it stays kept.",
        not (battle.carry_over.changed_any or battle.carry_over.offers_taken)
        and f"Nothing carries over from it{but}{' by itself' if left else ''}.",
        left and f"Under the result, you can still tap {listing(left, joiner='or')}.",
        by=" ",
    )


def result(table: Table) -> str:
    """How a battle ended or stands, in plain text."""
    with suppress(Unreadable):
        if outcome := table.rules.outcome(table.state):
            return outcome.headline
    return "Called off" if table.saved.closed else "Under way"


async def reopen(step: Step, actor: Actor) -> None:
    """Take up a battle that was called off, with new dice, and borrow again what it gave back."""
    table = step.table
    await require_may_end(step.db, table, actor)
    if not table.saved.closed or step.battle.over:
        raise NotNow("That battle has not been called off.", "See /battle status.")
    if step.battle.in_journal:
        await inventory.require_live(step.db, table.saved.campaign)
    table.saved.closed, step.battle.result, step.battle.timing.pinged = False, "", []
    step.battle.carry_over.promised = []
    step.replace_state(table.state)
    step.reseal("The battle was taken up again.")
