"""Play with nobody at the table: a policy answers the prompts."""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import Any

from bot.rules.core.commands import Command
from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.rules.core.prompts import Prompt
from bot.rules.core.ruleset import AnyRuleset
from bot.rules.core.seats import NEWCOMER, SeatId

Policy = Callable[[Any, Prompt], Command | None]
"""Answers a prompt from its seat's view, or leaves it open."""

MOST_MOVES = 20_000
"""Far more than a battle needs: reaching it means that a policy is going in circles."""


def moves(
    rules: AnyRuleset,
    state: Any,
    policy: Policy,
    seats: Container[SeatId] | None = None,
    listed: Callable[[], Sequence[Prompt]] | None = None,
) -> Iterator[tuple[Prompt, Command]]:
    """The policy's next move for `seats` (by default all), for as long as the caller applies each one.

    A caller that needs the prompts too can give `listed`, so that they are listed only once.
    """
    for _ in range(MOST_MOVES):
        # What nobody waits for, such as a vote, goes first: play could move on and close it.
        prompts = listed() if listed else rules.prompts(state)
        for prompt in sorted(prompts, key=lambda prompt: bool(prompt.wait)):
            if prompt.seat == NEWCOMER or (seats is not None and prompt.seat not in seats):
                continue
            if command := policy(rules.view(state, prompt.seat), prompt):
                yield prompt, command
                break
        else:
            return
    raise RuntimeError(f"No end after {MOST_MOVES} moves")


def play_out(rules: AnyRuleset, state: Any, policy: Policy, dice: Dice, sink: Sink | None = None) -> None:
    """Let a policy play every seat until it has nothing left to do."""
    for prompt, command in moves(rules, state, policy):
        rules.apply(state, prompt.seat, command, dice, sink)
