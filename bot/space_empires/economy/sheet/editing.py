"""Writing on an open sheet. It can be changed until the phase closes, but a die once rolled stands."""

from collections.abc import Sequence

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from bot.rules.core.dice import Dice
from bot.rules.core.refusals import IllegalChoice, NotOffered, PastLimit
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model import orders as o
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.model.limits import (
    MOST_AT_ONCE,
    MOST_ORDERS,
    MOST_POINTS,
    Limit,
    against,
    checked_reason,
)
from bot.space_empires.economy.roster.places import spelt
from bot.space_empires.economy.sheet.working import open_sheet, work, work_out
from bot.space_empires.rules.enums import DIE

_KEPT_FOR_WRECKS = 20


def add(books: Books, orders: Sequence[o.Order], catalogue: Catalogue) -> Books:
    """Add all these orders or none. Refuse if one is illegal, or would make an earlier one so."""
    sheet = open_sheet(books)
    written = list(sheet.orders)
    for order in orders:
        order = _tidied(order, books)
        like = next((at for at, other in enumerate(written) if _joined(other, order)), None)
        if like is None:
            written.append(order)
        else:
            written[like] = _checked(_joined(written[like], order) or order)
    written = [order for order in written if order != o.Bid()]
    if sum(not isinstance(order, o.Wreck) for order in written) > MOST_ORDERS - _KEPT_FOR_WRECKS:
        raise PastLimit(f"A sheet has up to {MOST_ORDERS - _KEPT_FOR_WRECKS} orders.", "Take some off first.")
    faults = work(books.estate, written, catalogue).faults
    if faults:
        before = [sheet.orders[at] for at in work_out(books, catalogue).faults]
        # The latest order is the likeliest cause.
        for at in sorted(faults, key=lambda at: written[at] in sheet.orders):
            if written[at] in before:
                before.remove(written[at])
            else:
                raise faults[at]
    return _with_orders(books, written)


def _tidied(order: o.Order, books: Books) -> o.Order:
    if o.is_rolled(order):
        raise against(Limit.ROLLED, "", "The bot rolls the dice", "Leave the rolls out.")
    if isinstance(order, o.Adjust | o.Waive):
        order = replace(order, reason=checked_reason(order.reason))
    if isinstance(order, o.Waive) and not order.limit.waivable:
        raise IllegalChoice(
            f"You cannot waive {order.limit.label}.", "Adjust a figure, or correct the roster."
        )
    if isinstance(order, o.Buy | o.BuildFacility | o.RemoveFacility | o.Adjust):
        order = replace(order, place=spelt(order.place, books.estate))
    return _checked(order)


def _checked(order: o.Order) -> o.Order:
    try:
        convert(to_builtins(order), type(order))
    except ValidationError:
        raise PastLimit(
            "A number in that order is out of range.",
            f"Give 1 to {MOST_AT_ONCE} units or grants, and up to {MOST_POINTS} points.",
        ) from None
    return order


def _joined(old: o.Order, new: o.Order) -> o.Order | None:
    """Return the one order that stands for both, if there is one."""
    if isinstance(old, o.Bid) and isinstance(new, o.Bid):
        return new
    if isinstance(old, o.Buy | o.Grants) and isinstance(new, o.Buy | o.Grants):
        return replace(old, count=old.count + new.count) if replace(old, count=new.count) == new else None
    return None


def _with_orders(books: Books, orders: Sequence[o.Order]) -> Books:
    return replace(books, sheet=replace(open_sheet(books), orders=tuple(orders)))


def remove(books: Books, indexes: Sequence[int]) -> Books:
    """Take orders off the sheet. Any that relied on them become faults of `work_out`."""
    orders = open_sheet(books).orders
    for at in indexes:
        if not 0 <= at < len(orders):
            raise IllegalChoice("That is no longer on the sheet.", "Look at the sheet again.")
        if o.is_rolled(orders[at]):
            raise against(Limit.ROLLED, "", "A die once rolled stands", "Change something else.")
    return _with_orders(books, [order for at, order in enumerate(orders) if at not in indexes])


def standing(orders: Sequence[o.Order]) -> tuple[o.Order, ...]:
    """Return what stays on a sheet that is cleared or missing: rolled dice, and adjustments."""
    return tuple(order for order in orders if o.is_rolled(order) or isinstance(order, o.Adjust))


def clear(books: Books) -> Books:
    return _with_orders(books, standing(open_sheet(books).orders))


def roll_wrecks(books: Books, dice: Dice, catalogue: Catalogue) -> Books:
    """Roll for each Space Wreck that has reached an unblockaded colony (6.8.1)."""
    orders = open_sheet(books).orders
    if not any(colony.wrecks for colony in books.estate.colonies):
        return books
    places = work_out(books, catalogue).wrecks[: MOST_ORDERS - len(orders)]
    return _with_orders(books, [*orders, *(o.Wreck(place, dice.roll(DIE)) for place in places)])


def roll_grants(books: Books, dice: Dice, catalogue: Catalogue) -> Books:
    """Roll all of the phase's grants at once (33.2). No more can be bought afterwards."""
    orders = list(open_sheet(books).orders)
    due = {at: order for at, order in enumerate(orders) if isinstance(order, o.Grants) and not order.rolls}
    for at in sorted(due and due.keys() - work_out(books, catalogue).faults.keys()):
        orders[at] = replace(due[at], rolls=tuple(dice.roll(DIE) for _ in range(due[at].count)))
    return _with_orders(books, orders)


def hand_in(books: Books, catalogue: Catalogue) -> Books:
    """Mark the sheet as ready. It stays so through later changes, which change its seal."""
    sheet, worked = open_sheet(books), work_out(books, catalogue)
    for refusal in worked.faults.values():
        raise NotOffered(
            f"An order on your sheet no longer stands. {refusal.cause}", "Take it off, or mend it."
        )
    if worked.wrecks or any(isinstance(order, o.Grants) and not order.rolls for order in sheet.orders):
        what = "a Space Wreck" if worked.wrecks else "grants"
        raise NotOffered(f"You have {what} to roll for.", "Roll first, as new ships get the tech.")
    return replace(books, sheet=replace(sheet, handed_in=True))


def take_back(books: Books) -> Books:
    """Mark the sheet as not ready, so that the phase waits for it."""
    return replace(books, sheet=replace(open_sheet(books), handed_in=False))
