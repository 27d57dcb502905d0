"""What a belonging can use only once, such as a card in a hand, while several battles have it."""

from contextlib import suppress

from bot.battles.carry_over import settlement
from bot.battles.model.step import Step
from bot.refusals import Unreadable
from bot.store import belongings


async def catch_up(step: Step) -> None:
    """Take out of the battle whatever has been used up elsewhere, before play can use it again."""
    table, pieces = step.table, step.table.game.keeping.pieces
    if pieces is None or table.battle.over:
        return
    for loan in table.saved.loans:
        with suppress(Unreadable):
            if not pieces.can_spend(table.state, loan.key):
                continue
            if kept := await belongings.get(step.db, loan.key):
                borrowers = await settlement.borrowers(step.db, table.game, kept)
                others = [one.state for one in borrowers if one.id != table.id]
                if pieces.drop_spent(table.state, kept.id, kept.data, others):
                    step.touched = True
                    table.refresh()
