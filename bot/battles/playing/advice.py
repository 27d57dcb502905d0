"""Advice: who gets it, and following it."""

from hashlib import sha256

from msgspec import Struct

from bot.actor import Actor
from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.battles.playing import play
from bot.game_api.game import Adviser
from bot.gate import rights
from bot.refusals import NotNow, Stale
from bot.rules.core.advice import Suggestion
from bot.rules.core.seats import SeatId


class Given(Struct, frozen=True, tag=True):
    """Advice that one person has been shown, and can still follow."""

    battle: int
    seat: SeatId
    basis: str
    suggestions: tuple[Suggestion, ...]


def is_offered(table: Table, seat: SeatId) -> bool:
    adviser, battle = table.game.adviser, table.battle
    return bool(adviser and battle.advice and not battle.paused and adviser.covers(table.state, seat))


def basis(adviser: Adviser, view: object) -> str:
    """Return a digest of what advice rests on. Going by the step would betray a rival's secret move."""
    return sha256(adviser.basis(view)).hexdigest()


async def follow(step: Step, actor: Actor, given: Given, suggestion: Suggestion) -> None:
    """Give a suggestion's commands, unless the battle is no longer the one that was weighed."""
    table = step.table
    rights.require_seat(table, actor.user, given.seat)
    adviser = table.game.adviser
    if not adviser or table.id != given.battle or basis(adviser, table.view(given.seat)) != given.basis:
        raise Stale("The battle has moved on since that advice, so nothing was changed.")
    if not table.battle.advice:
        raise NotNow("The GM has turned advice off for this battle.", "Tap Act to choose for yourself.")
    table.require_running()
    for command in suggestion.commands:
        if (prompt := table.offering(given.seat, command.action)) is None:
            raise Stale
        await play.answer(step, actor, prompt, command)


def allow(step: Step, on: bool) -> None:
    """Turn advice on or off for everyone in the battle."""
    rights.require_gm(step.table, step.user, "turn advice on or off")
    if step.table.game.adviser is None:
        raise NotNow(f"{step.table.game.title} battles have no advice.", "/odds battle gives the chances.")
    if step.battle.advice == on:
        raise NotNow(f"Advice is already {'on' if on else 'off'}.", "Nothing was changed.")
    step.battle.advice = on
    step.note(f"The GM turned advice {'on' if on else 'off'} for this battle.")
