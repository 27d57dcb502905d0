"""Answering prompts."""

import asyncio

from bot.actor import Actor
from bot.battles.carry_over import holding, lending
from bot.battles.model.step import Step
from bot.battles.moderation import consent, seating
from bot.rules.core.commands import Command, complete
from bot.rules.core.events import SeatOpened
from bot.rules.core.prompts import Prompt
from bot.rules.core.seats import GM, NEWCOMER, SeatId
from bot.store.battle_info import OVERRULE, Origin, Overrule
from bot.store.journal import JournalEntry


async def answer(
    step: Step, actor: Actor, prompt: Prompt, command: Command, narration: JournalEntry | None = None
) -> None:
    """Give a command in answer to a prompt that `rights.prompt` has cleared this actor for.

    `narration` is the whole of what a narrating edit tells.
    """
    command, step.own_move = complete(prompt.actions, command), True
    if prompt.key == OVERRULE:
        await consent.request(step, Overrule(command, origins=[Origin(step.number, narration)]))
    elif prompt.seat == NEWCOMER:
        await seating.enter(step, actor, prompt, command)
    else:
        step.table.require_running()
        await lending.bring_own(step)
        earlier = {one.key for one in step.table.prompts}
        if not await holding.answer(step, prompt, command):
            await step.apply(prompt, command)
        await _agree_with_self(step, prompt.seat, earlier)
    if prompt.seat != NEWCOMER:
        _seat_stand_ins(step, actor)


def _seat_stand_ins(step: Step, actor: Actor) -> None:
    """Seats that the GM adds to fill out the table play themselves until they are given to someone.

    If that would leave nobody playing at all, whoever added them takes the first.
    """
    table, opened = step.table, [event for event in step.events if isinstance(event, SeatOpened)]
    for event in opened:
        step.unseat(event.seat)
        step.set_autopilot(event.seat, True)
    if (
        opened
        and GM in step.battle.autopilot
        and not any(map(table.people.holders, table.seats.keys() - {GM}))
    ):
        first = opened[0]
        step.set_autopilot(first.seat, False)
        step.seat_user(first.seat, actor.user, actor.name)
        watch = "To watch instead, use /gm seat autopilot."
        step.note(
            f"Nobody was playing, so {first.name} has a player. {watch}",
            f"Nobody was playing, so {actor.name} plays {first.name}. {watch}",
        )


async def _agree_with_self(step: Step, asker: SeatId, earlier: set[str]) -> None:
    """Answer for this person's other seats any request that their move for `asker` has just made."""
    for seat in [one for one in step.table.playing(step.user) if one != asker]:
        for prompt in await asyncio.to_thread(lambda: step.table.prompts):
            if (prompt.seat, prompt.asker) == (seat, asker) and prompt.key not in earlier:
                await step.apply(prompt, Command(prompt.actions[0].name))
