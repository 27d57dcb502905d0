"""What a belonging can use only once, such as a card in a hand, while several battles have it."""

from contextlib import suppress

from aiosqlite import Connection

from bot.battles.carry_over import settlement
from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.refusals import Unreadable
from bot.store import belongings


async def catch_up(step: Step) -> None:
    """Take out of the battle whatever has been used up elsewhere, before play can use it again."""
    step.touched |= await update(step.db, step.table)


async def update(db: Connection, table: Table) -> bool:
    """Do that to this table's own copy of the state, and return whether it changed."""
    pieces, changed = table.game.keeping.pieces, False
    if pieces is None or table.battle.over:
        return False
    for loan in table.saved.loans:
        with suppress(Unreadable):
            if pieces.can_spend(table.state, loan.key) and (kept := await belongings.get(db, loan.key)):
                borrowers = await settlement.borrowers(db, table.game, kept)
                others = [one.state for one in borrowers if one.id != table.id]
                if pieces.drop_spent(table.state, kept.id, kept.data, others):
                    changed = True
                    table.refresh()
    return changed
