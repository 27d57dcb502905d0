"""Lending characters, ships and empires to a battle, and keeping the loans true as it changes."""

from contextlib import suppress

from bot.actor import Actor
from bot.battles.carry_over import settlement, spending
from bot.battles.carry_over.settlement import SPENT, Settled, checksum
from bot.battles.model.step import Step
from bot.battles.model.table import Table
from bot.campaigns import directory
from bot.campaigns.inventory import own_or_blank, require_free
from bot.gate import gms
from bot.refusals import NotNow, Unreadable
from bot.rules.core.refusals import Refusal
from bot.rules.core.ruleset import Belonging
from bot.rules.core.seats import GM, SeatId
from bot.store import belongings
from bot.store.battles import Loan
from bot.store.belongings import GUILD, Kept


async def bring(step: Step, seat: SeatId, kept: Kept, as_copy: bool = False) -> None:
    """Put a belonging into the battle. It is lent only if the battle counts, and otherwise copied."""
    table, keeping = step.table, step.table.game.keeping
    if kept.id in table.rules.settle(table.state):
        raise NotNow(
            f"{kept.name} is already in this battle.", "Ask the GM for that seat, with /gm seat give."
        )
    kept = await settlement.reclaim(step.db, table.game, kept)
    counts = step.battle.counts and not as_copy and step.battle.carry_over.returned.get(kept.id) != SPENT
    if counts and not keeping.refresh:
        require_free(kept, table.id)
    await step.bring(seat, Belonging(kept.id, kept.kind, kept.data))
    if counts and kept.id in table.rules.settle(table.state):
        await _lend(step, kept.id, seat)


async def bring_shared(step: Step, starter: Actor) -> None:
    """Bring in what the group shares. A starter who may not change it gets a copy."""
    table, kind = step.table, step.table.game.keeping.shared
    if not (kind and step.battle.counts):
        return
    campaign = await directory.by_key(step.db, table.game, table.saved.campaign)
    as_copy = not await gms.is_keeper(step.db, campaign, starter)
    for kept in await belongings.owned(step.db, GUILD, kind, table.saved.campaign):
        await _offer(step, GM, kept, as_copy)
        if as_copy and kept.id in table.rules.settle(table.state):
            step.note(f"This is a copy of {kept.name}: only a battle that a campaign GM starts changes it.")


def unequipped(table: Table, user: int) -> list[SeatId]:
    if not (table.game.keeping.blank and table.battle.counts) or table.battle.over:
        return []
    return [side for side in table.playing(user) if side not in table.battle.carry_over.equipped]


def outdated(table: Table, user: int) -> list[Loan]:
    """This person's belongings that have changed since the battle took its copy."""
    refreshed = table.game.keeping.refresh and not table.battle.over
    return [loan for loan in table.saved.loans if refreshed and loan.stale and loan.owner == user]


async def bring_own(step: Step) -> None:
    """Lend each of this person's sides what they keep. Only their own move does so, not being seated."""
    table, keeping = step.table, step.table.game.keeping
    for side in unequipped(table, step.user):
        step.battle.carry_over.equipped.append(side)
        kept = await own_or_blank(step.db, keeping, step.user, table.saved.campaign)
        if kept.id not in table.rules.settle(table.state):
            await _offer(step, side, kept)
    for loan in outdated(table, step.user):
        await refresh_copy(step, loan.key, loan.seat)


async def reconcile(step: Step) -> None:
    """Give back what has left the battle, and borrow again what has come back to it."""
    table, keeping = step.table, step.table.game.keeping
    carried = step.battle.carry_over
    if table.saved.closed or not (table.saved.loans or carried.returned or carried.offers_taken):
        return
    with suppress(Unreadable):
        if step.replaced and not table.rules.outcome(table.state):
            await _take_back_results(step)
        if step.replaced:
            await spending.catch_up(step)
        present = table.rules.settle(table.state)
        for loan in table.saved.loans:
            if loan.key not in present:
                await _give_back(step, loan.key)
            elif _changed_hands(table, loan) and _withdraw(step, loan.key):
                step.battle.carry_over.equipped = [
                    side for side in step.battle.carry_over.equipped if side != loan.seat
                ]
                await _give_back(step, loan.key)
            elif step.replaced and keeping.refresh:
                await refresh_copy(step, loan.key, loan.seat)
        if step.replaced and not table.rules.outcome(table.state):
            lent = {kept.id for kept in await belongings.borrowed(step.db, table.id)}
            for key in sorted(
                table.rules.settle(table.state).keys() & step.battle.carry_over.returned.keys() - lent
            ):
                await _borrow_again(step, key)
            await restyle(step)


async def restyle(step: Step) -> None:
    """Show each borrowed belonging as it now looks."""
    table, follow = step.table, step.table.game.keeping.restyle
    if follow and not table.battle.over:
        for kept in await belongings.borrowed(step.db, table.id):
            step.touched |= follow(table.state, kept.id, kept.data)


async def _take_back_results(step: Step) -> None:
    """Reverse what an ending that has been undone had already put into its players' belongings."""
    table, keeping, carried = step.table, step.table.game.keeping, step.battle.carry_over
    if keeping.pieces is None or not (carried.returned or carried.offers_taken):
        return
    for user in {holder.user for holder in table.people.ever_seated}:
        for kept in await belongings.owned(step.db, user, keeping.personal, table.saved.campaign):
            data, undone = keeping.pieces.take_back(table.state, kept.id, table.id, kept.data)
            if data != kept.data:
                await belongings.update(step.db, kept.id, data)
            if "" in undone:
                carried.returned[kept.id] = checksum(keeping, data)
            carried.offers_taken = [mark for mark in carried.offers_taken if mark not in undone]
    carried.changed_any = SPENT in carried.returned.values()


async def let_go(step: Step, kept: Kept) -> None:
    """End the loan of a belonging whose pieces are no longer those that the battle has."""
    withdrawn = _withdraw(step, kept.id)
    await settlement.give_back(step.db, step.table, Settled(kept, kept.data))
    if withdrawn:
        step.battle.carry_over.equipped = []
    else:
        step.battle.carry_over.returned[kept.id] = SPENT
        _tell_moved_on(step, kept)


def _tell_moved_on(step: Step, kept: Kept) -> None:
    sides = step.table.playing(kept.owner) if step.table.game.keeping.blank else []
    name = f"{step.table.name(sides[0])}'s {kept.kind}" if sides else kept.name
    step.note(f"{name} has moved on since leaving this battle, which will not change it again.")


def _changed_hands(table: Table, loan: Loan) -> bool:
    held = table.playing(loan.owner)
    return bool(table.game.keeping.blank) and not (loan.seat in held if loan.seat else held)


def _withdraw(step: Step, key: int) -> bool:
    withdraw = step.table.game.keeping.withdraw
    if withdrawn := bool(withdraw and withdraw(step.table.state, key)):
        step.touched = True
        step.table.refresh()
    return withdrawn


async def refresh_copy(step: Step, key: int, seat: SeatId) -> None:
    refresh = step.table.game.keeping.refresh
    if refresh and (kept := await belongings.get(step.db, key)):
        # What the side wins still goes to its owner, but whoever plays it now is shown none of it.
        passed_on = seat and step.table.people.owners(seat) - {kept.owner}
        refresh(step.table.state, kept.id, step.table.game.keeping.blank if passed_on else kept.data)
        await _lend(step, kept.id, seat)
        step.touched = True
        step.table.refresh()


async def _give_back(step: Step, key: int) -> None:
    """Return a belonging that has left the battle: settled, or unchanged if an undo removed it."""
    earlier = (
        [] if step.replaced else await settlement.plan(step.db, Table(step.table.game, step.table.saved))
    )
    if kept := await belongings.get(step.db, key):
        settled = next((one for one in earlier if one.kept.id == key), Settled(kept, kept.data))
        await settlement.give_back(step.db, step.table, settled)


async def _borrow_again(step: Step, key: int) -> None:
    kept = await belongings.get(step.db, key)
    if _withdraw(step, key):
        return  # Whoever holds its side will bring their own.
    unchanged = kept and step.battle.carry_over.returned[key] == checksum(step.table.game.keeping, kept.data)
    if kept and unchanged and kept.lent_to is None:
        await _lend(step, key, "")
        if step.table.game.keeping.pieces:
            await refresh_copy(step, key, next(iter(step.table.playing(kept.owner)), ""))
    elif kept:
        _tell_moved_on(step, kept)


async def _lend(step: Step, key: int, seat: SeatId) -> None:
    step.battle.carry_over.returned.pop(key, None)
    await belongings.lend(step.db, key, step.table.id, seat, lock=not step.table.game.keeping.refresh)


async def _offer(step: Step, seat: SeatId, kept: Kept, as_copy: bool = False) -> None:
    try:
        await bring(step, seat, kept, as_copy)
    except Refusal as refusal:
        who = "This battle" if seat == GM else step.table.name(seat)
        step.left_out.append(f"{who} plays without a saved {kept.kind}. {refusal}")
        step.note(step.left_out[-1])
