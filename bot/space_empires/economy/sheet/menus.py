"""What could be added to a sheet, with its price, or why it cannot."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.core.refusals import Refusal
from bot.space_empires.economy.model import orders as o
from bot.space_empires.economy.model.ledger import NOTHING, Purse
from bot.space_empires.economy.model.pieces import Facility
from bot.space_empires.economy.roster import outfits
from bot.space_empires.economy.sheet import building, research
from bot.space_empires.economy.sheet.working import Worked, carry_out
from bot.space_empires.rules.enums import UnitKind
from bot.space_empires.rules.units.production import Perk


class SheetOffer(NamedTuple):
    order: o.Order
    """Give it to `editing.add`, which has the last word."""
    label: str
    """Plain text."""
    price: Purse
    refusal: Refusal | None = None
    """Why it cannot be added now. A menu shows only those with none."""


def _offer(worked: Worked, order: o.Order, label: str, price: Purse) -> SheetOffer:
    trial = worked.sheet.copy()
    try:
        carry_out(trial, order)
    except Refusal as refusal:
        return SheetOffer(order, label, price, refusal)
    return SheetOffer(order, label, worked.left + -trial.estate.savings)


def research_offers(worked: Worked) -> list[SheetOffer]:
    """Return the next level of every tech, or with unpredictable research one grant for it."""
    sheet, catalogue, found = worked.sheet, worked.sheet.catalogue, []
    for key, tech in catalogue.techs.items():
        if (level := sheet.level(key) + 1) > tech.top:
            continue
        label, cost = catalogue.label(key, level), research.cost(tech, level, worked.estate, catalogue)
        if catalogue.options.unpredictable:
            label = f"Grant for {label}, at {worked.estate.progress.get(key, 0)} of {cost}"
            found.append(
                _offer(worked, o.Grants(key), label, sheet.research_price(catalogue.fees.get("grant", 0)))
            )
        else:
            if sheet.used["levels", key] and (cards := catalogue.perks(worked.estate.cards, Perk.TWO_LEVELS)):
                label += f", with {cards[0][0].name}"
            found.append(_offer(worked, o.Research(key, level), label, sheet.research_price(cost)))
    return found


def unit_offers(worked: Worked, place: str = "") -> list[SheetOffer]:
    """Return one of each type of unit, at `place` or wherever it fits. Any that is free comes first."""
    sheet, catalogue, estate = worked.sheet, worked.sheet.catalogue, worked.estate
    found = [offer for offer in _free_units(worked, place) if not offer.refusal]
    for unit in catalogue.units_of(estate):
        if not outfits.successor(unit.code, estate, catalogue):
            price = building.price(outfits.new_group(unit, sheet.estate, catalogue), estate, catalogue)
            found.append(_offer(worked, o.Buy(unit.name, place=place), unit.name, Purse(price)))
    return found


def _free_units(worked: Worked, place: str) -> Iterator[SheetOffer]:
    for unit in worked.sheet.catalogue.content.units:
        gift = building.gift_of(worked.sheet, unit)
        if (gift and gift[1].once) or (unit.kind is UnitKind.GROUND and worked.free_troops):
            yield _offer(worked, o.Buy(unit.name, place=place, free=True), f"Free {unit.name}", NOTHING)


def facility_offers(worked: Worked) -> list[SheetOffer]:
    """Return each Facility at each colony that has room for one."""
    catalogue = worked.sheet.catalogue
    kinds = [one for one in Facility if catalogue.options.logistics or one is not Facility.LOGISTIC]
    price = Purse(catalogue.fees.get("facility", 0))
    return [
        _offer(worked, o.BuildFacility(kind, colony.name), f"{kind.label} at {colony.name}", price)
        for colony in worked.estate.colonies
        if catalogue.options.facilities and building.has_room(colony)
        for kind in kinds
    ]


def prize_offers(worked: Worked) -> list[SheetOffer]:
    """Return the scrapping, or the study, of each prize that has something to teach."""
    sheet, found = worked.sheet, []
    studies = bool(sheet.catalogue.perks(worked.estate.cards, Perk.ANALYSIS))
    for group in worked.estate.groups:
        if group.prize and (keys := research.lessons(group, sheet)):
            keep = studies and group.studied < group.size
            gains = ", ".join(sheet.catalogue.label(key, sheet.level(key) + 1) for key in keys)
            label = f"{'Study' if keep else 'Scrap'} 1 of {group.name} for {gains}"
            found.append(_offer(worked, o.Scrap(group.id, keep), label, NOTHING))
    return found
