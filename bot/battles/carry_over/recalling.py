"""An owner taking a belonging back from a battle that is not over."""

from aiosqlite import Connection

from bot.actor import Actor
from bot.battles.carry_over import settlement
from bot.battles.carry_over.settlement import SPENT
from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.campaigns import directory
from bot.gate import gms
from bot.refusals import NotNow
from bot.store import belongings
from bot.store.belongings import GUILD, Kept


async def takes_no_part(db: Connection, table: Table, actor: Actor, key: int) -> bool:
    """Whether the belonging is theirs to answer for, in a battle that they have left or never played in."""
    owner = next((loan.owner for loan in table.saved.loans if loan.key == key), None)
    if owner == GUILD:
        campaign = await directory.by_key(db, table.game, table.saved.campaign)
        return not table.people.held_by(actor.user) and await gms.answers_for(db, campaign, actor, key)
    return owner == actor.user and (
        not table.playing(owner) or await settlement.is_unattended(db, table, key, owner)
    )


async def recall(step: Step, actor: Actor, key: int, out_of_sight: bool) -> Kept:
    """Settle it as it stands and end its loan. The battle goes on with a copy.

    Unless the battle's channel is `out_of_sight`, only someone who `takes_no_part` may.
    """
    db, table = step.db, step.table
    kept = await belongings.get(db, key)
    if kept is None or kept.lent_to != table.id:
        raise NotNow("That is no longer in that battle.", "Give your command again.")
    if not (out_of_sight or await takes_no_part(db, table, actor, key)):
        raise NotNow("That battle can go on, and needs it.", "Play on there, or wait until it is over.")
    campaign = await directory.by_key(db, table.game, kept.campaign)
    if kept.owner == GUILD and not await gms.answers_for(db, campaign, actor, key):
        await gms.require_keeper(db, campaign, actor, "take that back")
    elif kept.owner not in (GUILD, actor.user):
        await gms.require_organiser(db, campaign, actor, "take back someone else's")
    for settled in await settlement.plan(db, table):
        if settled.kept.id == key:
            await settlement.give_back(db, table, settled)
    await belongings.take_back(db, table.id, key)
    step.battle.carry_over.returned[key] = SPENT
    how = "while I could not see this channel" if out_of_sight else "by someone who is not playing"
    step.note(f"{kept.name} was taken back {how}. The battle plays on with a copy.")
    return kept
