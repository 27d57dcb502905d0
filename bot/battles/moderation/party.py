"""Bringing several players' characters into a battle as it starts."""

from collections.abc import Sequence

from bot.battles.carry_over import lending
from bot.battles.model.step import Step
from bot.battles.moderation.lifecycle import Person
from bot.narration.english import only
from bot.rules.core.events import SeatOpened
from bot.rules.core.refusals import Refusal
from bot.rules.core.seats import NEWCOMER
from bot.store import belongings
from bot.store.belongings import Kept

Party = Sequence[tuple[Kept, Person | None]]
"""Each character, and their player if that person is still in the server."""


async def bring_in(step: Step, party: Party) -> int:
    """Seat each player with their character, and return how many came. The step notes any who could not."""
    came = 0
    for listed, player in party:
        # Read again, as closing the channel's last battle may just have changed it.
        kept, before = await belongings.get(step.db, listed.id), len(step.events)
        if not (kept and player and kept.owner == player[0]):
            step.left_out.append(f"{listed.name} is left out, with no player here.")
            continue
        try:
            await lending.bring(step, NEWCOMER, kept)
        except Refusal as refusal:
            step.left_out.append(f"{kept.name} is left out. {refusal}")
            continue
        for opened in only(SeatOpened, step.events[before:]):
            step.seat_user(opened.seat, *player)
        if kept.owner != step.user:
            step.battle.carry_over.fetched.append(kept.id)
        came += 1
    return came
