"""A belonging of which each battle holds only some pieces, as with the Groups of an empire."""

from bot.battles.carry_over import lending, settlement
from bot.battles.model.step import Step
from bot.rules.core.commands import Command
from bot.rules.core.prompts import Prompt
from bot.store import belongings


async def answer(step: Step, prompt: Prompt, command: Command) -> bool:
    """Carry out a command that names pieces of the user's own belonging, and return whether it was one."""
    table, pieces = step.table, step.table.game.keeping.pieces
    if not (pieces and pieces.may_name(table.state, prompt.seat, command)):
        return False
    for kept in await belongings.borrowed(step.db, table.id):
        if kept.owner == step.user and prompt.seat in table.playing(step.user):
            kept = await settlement.reclaim(step.db, table.game, kept)
            await lending.refresh_copy(step, kept.id, prompt.seat)
            terms = await settlement.terms(step.db, table, kept)
            if pieces.answer(table.state, kept.id, prompt.seat, command, kept.data, terms):
                step.count_as_answer(prompt, command)
                return True
    return False


async def follow_state(step: Step) -> None:
    """Have the battle hold just the pieces that its state has, whatever move or undo has led there."""
    table, pieces = step.table, step.table.game.keeping.pieces
    if pieces is None or table.saved.closed:
        return
    for kept in await belongings.borrowed(step.db, table.id):
        if (data := pieces.hold(table.state, kept.id, table.id, kept.data)) is None:
            await lending.let_go(step, kept)
        elif data != kept.data:
            await belongings.update_pieces(step.db, kept.id, data)
