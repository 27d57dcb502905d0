"""Answering prompts."""

from bot.battles import consent, lending, seating
from bot.battles.actor import Actor
from bot.battles.step import Step
from bot.battles.table import OVERRULE
from bot.rules.core.commands import Command, complete
from bot.rules.core.events import SeatOpened
from bot.rules.core.prompts import Prompt
from bot.rules.core.seats import NEWCOMER
from bot.store.battles import Overrule


async def answer(step: Step, actor: Actor, prompt: Prompt, command: Command) -> None:
    """Give a command in answer to a prompt that `Table.prompt` has cleared this actor for."""
    command = complete(prompt.actions, command)
    if prompt.key == OVERRULE:
        await consent.wish(step, Overrule(command))
    elif prompt.seat == NEWCOMER:
        await seating.enter(step, actor, prompt, command)
    else:
        step.table.require_running()
        await lending.bring_own(step)
        await step.apply(prompt, command)
    if prompt.seat != NEWCOMER:
        # Seats that the GM adds to fill out the table play themselves until they are given to someone.
        for event in step.events:
            if isinstance(event, SeatOpened):
                step.unseat(event.seat)
                step.set_autopilot(event.seat, True)
