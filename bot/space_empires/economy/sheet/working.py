"""Working a sheet out: its orders are carried out in the order of the phase, whatever order they came in."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.core.refusals import NotOffered, Refusal
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model import orders as o
from bot.space_empires.economy.model.books import Books, Estate
from bot.space_empires.economy.model.ledger import Account, Line, Purse, Sheet, total
from bot.space_empires.economy.model.limits import Limit
from bot.space_empires.economy.model.pieces import place_key
from bot.space_empires.economy.roster import outfits
from bot.space_empires.economy.roster.places import shipyards
from bot.space_empires.economy.sheet import building, income, research, sites
from bot.space_empires.economy.sheet.worksheet import Worksheet, Yard
from bot.space_empires.rules.units.cards import MOST_CARDS
from bot.space_empires.rules.units.content import CardKind


class Worked(NamedTuple):
    """A sheet with every figure worked out."""

    sheet: Worksheet
    results: dict[int, Line]
    """The line of each order that stands, by its index among the orders."""
    faults: dict[int, Refusal]
    """Why each of the others does not. It is passed over until that changes."""

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.sheet.lines

    @property
    def left(self) -> Purse:
        return self.sheet.estate.savings

    @property
    def to_spend(self) -> Purse:
        """What there is after maintenance and the bid."""
        return self.left + -total(self.lines, Account.RESEARCH, Account.PURCHASE)

    @property
    def estate(self) -> Estate:
        """The empire with all that it has bought, before its colonies grow."""
        return self.sheet.estate

    @property
    def yards(self) -> list[Yard]:
        return sites.yards(self.sheet)

    @property
    def free_troops(self) -> int:
        """How many are still to be taken."""
        return sites.free_troops_left(self.sheet)

    @property
    def wrecks(self) -> list[str]:
        """The colony of each Space Wreck that is still to be rolled."""
        return [
            colony.name
            for colony in self.sheet.opened.colonies
            for _ in range(colony.wrecks - self.sheet.used["wrecks", place_key(colony.name)])
            if not colony.blockaded
        ]


def open_sheet(books: Books) -> Sheet:
    if books.sheet is None:
        raise NotOffered("No Economic Phase is open.", "Your sheet appears when one opens.")
    return books.sheet


def work_out(books: Books, catalogue: Catalogue) -> Worked:
    """Return the open sheet as it would be if the phase closed now."""
    return work(books.estate, open_sheet(books).orders, catalogue)


def work(estate: Estate, orders: Sequence[o.Order], catalogue: Catalogue) -> Worked:
    worked = _work(estate, orders, catalogue, packed=False)
    crowded = any(getattr(fault, "limit", None) is Limit.CAPACITY for fault in worked.faults.values())
    if crowded and len(worked.yards) > 1:
        packed = _work(estate, orders, catalogue, packed=True)
        if len(packed.faults) < len(worked.faults):
            return packed
    return worked


def _work(estate: Estate, orders: Sequence[o.Order], catalogue: Catalogue, packed: bool) -> Worked:
    """With `packed`, orders that name a place go first, and then the largest ships, so that more fit."""
    kept = [catalogue.card(order.card) for order in orders if isinstance(order, o.KeepCard)]
    new = dict.fromkeys(
        card.name for card in kept if card.kind is CardKind.TECHNOLOGY and card.name not in estate.cards
    )
    # An Alien Technology works from the turn after it is drawn, and so before it is paid for (11.1).
    start = replace(estate, cards=(*estate.cards, *new)[:MOST_CARDS])
    waived = frozenset(order.limit for order in orders if isinstance(order, o.Waive) and order.limit.waivable)
    sheet = Worksheet(catalogue=catalogue, opened=estate, estate=start, waived=waived)
    stages: dict[int, list[int]] = {}
    for at, order in enumerate(orders):
        stages.setdefault(_stage(order, catalogue), []).append(at)
    if packed:
        stages[_BUILD].sort(key=lambda at: _bulk(orders[at], catalogue))
    results: dict[int, Line] = {}
    faults: dict[int, Refusal] = {}
    for stage in range(_BUILD + 1):
        if stage == _MONEY:
            adjustments = [order for order in orders if isinstance(order, o.Adjust)]
            income.lose_excess(sheet)
            income.collect(sheet, adjustments)
            income.maintain(sheet, adjustments)
        elif stage == _BUILD:
            sheet.estate = outfits.upgraded(sheet.estate, catalogue)
            sheet.shipyards = shipyards(sheet.estate, catalogue, building=True)
        queue = stages.get(stage, [])
        for at in queue:
            trial = sheet.copy()
            try:
                carry_out(trial, orders[at])
            except Refusal as refusal:
                faults[at] = refusal
                if getattr(refusal, "limit", None) is Limit.LEVELS and queue.count(at) == 1:
                    queue.append(at)  # A later order may give the level before.
            else:
                faults.pop(at, None)
                if len(trial.lines) > len(sheet.lines):
                    results[at] = trial.lines[-1]
                sheet = trial
    unpaid = [at for at in faults if isinstance(order := orders[at], o.KeepCard) and order.card in new]
    if unpaid:
        without = [o.Bid() if at in unpaid else order for at, order in enumerate(orders)]
        again = _work(estate, without, catalogue, packed)
        return again._replace(faults=again.faults | {at: faults[at] for at in unpaid})
    return Worked(sheet, results, faults)


_BEFORE_INCOME, _MONEY, _DEDUCTIONS, _ROLLED, _BID, _GROUNDWORK, _TECH, _DESIGN, _BUILD = range(9)


def _stage(order: o.Order, catalogue: Catalogue) -> int:
    match order:
        case o.RemoveFacility():
            return _BEFORE_INCOME
        case o.Adjust():
            return _MONEY if order.amount > 0 else _DEDUCTIONS
        case o.Waive() | o.Wreck():
            return _MONEY
        case o.Grants():
            return _ROLLED if order.rolls else _TECH
        case o.Bid():
            return _BID
        case o.KeepCard():
            return _GROUNDWORK
        case o.Research():
            needed = any(order.tech in gate.needs for tech in catalogue.techs.values() for gate in tech.gates)
            return _GROUNDWORK if needed else _TECH
        case o.Scrap() | o.Scuttle():
            return _TECH
        case o.Equip() | o.Redesign():
            return _DESIGN
        case o.Buy() | o.BuildFacility():
            return _BUILD


def _bulk(order: o.Order, catalogue: Catalogue) -> tuple[bool, int]:
    if not isinstance(order, o.Buy):
        return False, 0
    return not (order.place or order.number), -catalogue.unit(order.unit).hull


def carry_out(sheet: Worksheet, order: o.Order) -> None:
    """Apply one order. After a refusal the worksheet is spoilt, so pass a copy."""
    match order:
        case o.Bid():
            if order.amount:
                bid = Purse(lp=order.amount) if sheet.catalogue.options.logistics else Purse(order.amount)
                sheet.pay(Account.BID, "Bid", bid)
        case o.Adjust():
            _adjust(sheet, order)
        case o.Waive():
            sheet.enter(Account.ADJUSTMENT, f"Waived {order.limit.label}: {order.reason}")
        case o.Buy():
            building.buy(sheet, order)
        case o.Scuttle():
            building.scuttle(sheet, order)
        case o.BuildFacility():
            building.build_facility(sheet, order)
        case o.RemoveFacility():
            building.remove_facility(sheet, order)
        case _:
            _learn(sheet, order)


def _learn(
    sheet: Worksheet, order: o.Research | o.Grants | o.Wreck | o.Scrap | o.KeepCard | o.Equip | o.Redesign
) -> None:
    match order:
        case o.Research():
            research.research(sheet, order)
        case o.Grants():
            research.fund(sheet, order)
        case o.Wreck():
            research.salvage_wreck(sheet, order)
        case o.Scrap():
            research.scrap(sheet, order)
        case o.KeepCard():
            research.keep_card(sheet, order)
        case o.Equip():
            research.equip(sheet, order)
        case o.Redesign():
            research.redesign(sheet, order)


def _adjust(sheet: Worksheet, order: o.Adjust) -> None:
    """Income and maintenance were adjusted as they were worked out."""
    if order.figure is o.SheetFigure.CAPACITY:
        place = order.place or next(iter(sheet.opened.places), "")
        sheet.used["capacity", place_key(place)] += order.amount
        sheet.enter(Account.ADJUSTMENT, f"Capacity {order.amount:+} at {place}: {order.reason}")
    elif order.figure is o.SheetFigure.PROGRESS:
        research.adjust_progress(sheet, order)
    elif order.figure in (o.SheetFigure.CP, o.SheetFigure.RP, o.SheetFigure.LP):
        sheet.pay(
            Account.ADJUSTMENT, f"Adjusted: {order.reason}", -Purse(**{order.figure.value: order.amount})
        )
