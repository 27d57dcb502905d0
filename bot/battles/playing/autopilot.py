"""The autopilot's moves, a slice at a time.

A short reply to a person's move is part of that move's step. Whatever is left is thought out with no lock
held, and stored as further steps. Slices are counted in moves, so the same dice always give the same battle.
"""

from bot.battles.model.step import Step
from bot.battles.model.table import BOT
from bot.battles.playing import lessons
from bot.rules.core.playout import MOST_MOVES, Policy
from bot.store.people import NOBODY

REPLY = 6
SLICE = 12
"""Moves."""


def reply(step: Step) -> None:
    """Make the moves that belong in this step, and note whether more are to come. This blocks."""
    battle = step.battle
    battle.thinking = 0
    if battle.autopilot and not (battle.paused or step.table.saved.closed):
        most = MOST_MOVES if battle.guided or not step.sliced else 0 if step.table.watched else REPLY
        battle.thinking = int(step.move(_policy(step), battle.autopilot, most))


def think(step: Step) -> None:
    """Make the next slice of moves. Onlookers get a round at a time. This blocks."""
    battle, watched = step.battle, step.table.watched
    step.touched = step.thought = True
    if step.user != NOBODY and not watched:
        step.seat = BOT  # With no label, it is undone together with the move that it answers.
    more = step.move(_policy(step), battle.autopilot, SLICE, to_round_end=watched)
    battle.thinking = battle.thinking + 1 if more else 0
    if battle.thinking * SLICE > MOST_MOVES:
        battle.thinking, battle.paused = 0, True
        step.note("The autopilot is getting nowhere, so the battle is paused until /gm resume.")


def _policy(step: Step) -> Policy:
    table = step.table
    if step.sliced and table.watched and table.game.exhibition:
        return table.game.exhibition
    return lessons.policy(table)
