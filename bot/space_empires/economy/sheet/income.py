"""The top of the sheet: savings, income and maintenance (7.1 to 7.3, 36)."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Estate
from bot.space_empires.economy.model.ledger import NOTHING, Account, Purse, total
from bot.space_empires.economy.model.orders import Adjust, SheetFigure
from bot.space_empires.economy.model.pieces import FULL_COLONY, Colony, Facility
from bot.space_empires.economy.roster import outfits
from bot.space_empires.economy.roster.places import full_size
from bot.space_empires.economy.sheet.worksheet import Worksheet
from bot.space_empires.rules.enums import Experience, Tech
from bot.space_empires.rules.units.production import Perk

MOST_SAVED = 30
_FACILITY_YIELD = _NEBULA_YIELD = 5
_CP_FOR_LP = 3


def lose_excess(sheet: Worksheet) -> None:
    saved = sheet.estate.savings
    excess = Purse(max(0, saved.cp - MOST_SAVED), max(0, saved.rp - MOST_SAVED))
    if excess != NOTHING:
        sheet.enter(Account.LOST, f"Savings above {MOST_SAVED}", -excess)


def collect(sheet: Worksheet, adjustments: Sequence[Adjust]) -> None:
    estate, catalogue = sheet.estate, sheet.catalogue
    open_ones = [colony for colony in estate.colonies if not colony.blockaded]
    in_use = catalogue.options.facilities
    sources = {
        "Colonies": _sum(_yield(one, min(one.cp, full_size(one, catalogue)), in_use) for one in open_ones),
        "Facilities": _sum(
            _as(facility, _FACILITY_YIELD) for colony in open_ones if in_use for facility in colony.facilities
        ),
    }
    full = [one for one in open_ones if one.cp == FULL_COLONY and not (one.barren or one.homeworld)]
    for card, effect in catalogue.perks(estate.cards, Perk.FULL_COLONY):
        counted = full[: effect.most // max(1, effect.amount)] if effect.most else full
        sources[card.name] = _sum(_yield(colony, max(0, effect.amount), in_use) for colony in counted)
    piped = sum(colony.piped and not colony.homeworld for colony in open_ones)
    sources["Pipelines"] = Purse(piped * max(0, 1 + catalogue.amount(estate.cards, Perk.PIPELINE)))
    sources["Minerals"] = Purse(sum(sum(colony.minerals) for colony in open_ones))
    if catalogue.options.nebula_mining and sheet.level(Tech.TERRAFORM) > 1:
        sources["Nebulae"] = Purse(estate.nebulae * _NEBULA_YIELD)
    for source, income in sources.items():
        if income != NOTHING or source == "Colonies":
            sheet.enter(Account.INCOME, source, income)
    for order in adjustments:
        if order.figure is SheetFigure.INCOME:
            amount = max(order.amount, -total(sheet.lines, Account.INCOME).cp)
            sheet.enter(Account.INCOME, f"Adjusted: {order.reason}", Purse(amount))


def _sum(purses: Iterable[Purse]) -> Purse:
    return sum(purses, NOTHING)


def _as(facility: Facility, points: int) -> Purse:
    if facility is Facility.RESEARCH:
        return Purse(rp=points)
    return Purse(lp=points) if facility is Facility.LOGISTIC else Purse(points)


def _yield(colony: Colony, points: int, facilities: bool) -> Purse:
    """A Facility turns its colony's own income into its resource, except on a Homeworld (36.2.2)."""
    converted = facilities and colony.facilities and not colony.homeworld
    return _as(colony.facilities[0], points) if converted else Purse(points)


def maintenance(estate: Estate, catalogue: Catalogue) -> int:
    """Return what the roster costs to maintain (7.3.1, 37.4)."""
    whole = 0
    halved: Counter[str] = Counter()
    for group in estate.groups:
        spared = catalogue.perks(group.cards, Perk.NO_MAINTENANCE) or (
            group.gift and estate.colony(group.place)
        )
        if catalogue.build(group.unit).free or spared:
            continue
        hulls = group.size * outfits.hull(group, estate, catalogue)
        cards = catalogue.perks(estate.cards, Perk.HALF_MAINTENANCE, catalogue.unit(group.unit))
        if catalogue.options.experience and group.experience >= Experience.ELITE:
            whole += 0 if cards else hulls // 2
        elif cards:
            halved[cards[0][0].name] += hulls
        else:
            whole += hulls
    whole += sum(hulls // 2 for hulls in halved.values())
    return whole // 2 if catalogue.perks(estate.cards, Perk.HALF_TOTAL) else whole


def maintain(sheet: Worksheet, adjustments: Sequence[Adjust]) -> None:
    """Pay maintenance. What income cannot meet is not owed, and savings are not touched (7.3.1, 36.5.1)."""
    estate, catalogue = sheet.estate, sheet.catalogue
    due = maintenance(estate, catalogue)
    for order in adjustments:
        if order.figure is SheetFigure.MAINTENANCE:
            due = max(0, due + order.amount)
            sheet.enter(Account.ADJUSTMENT, f"Maintenance {order.amount:+}: {order.reason}")
    text, in_lp, in_cp = "Maintenance", 0, due
    if catalogue.options.logistics:
        in_lp = min(due, estate.savings.lp)
        cheap = min(due - in_lp, max(0, catalogue.amount(estate.cards, Perk.CHEAP_LOGISTICS)))
        in_cp = cheap + _CP_FOR_LP * (due - in_lp - cheap)
    paid = min(in_cp, total(sheet.lines, Account.INCOME).cp)
    if paid < in_cp:
        text = f"Maintenance of {due}, as far as income goes"
    elif catalogue.options.logistics and in_cp:
        text = f"Maintenance of {due}"
    sheet.enter(Account.MAINTENANCE, text, -Purse(paid, lp=in_lp))
