"""What could be added to a sheet, with its price, or why it cannot."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.core.refusals import Refusal
from bot.space_empires.economy.model import orders as o
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.model.ledger import NOTHING, Purse
from bot.space_empires.economy.model.pieces import EmpireGroup, Facility, place_key
from bot.space_empires.economy.roster import counters, outfits
from bot.space_empires.economy.sheet import building, research
from bot.space_empires.economy.sheet.working import Worked, carry_out, open_sheet
from bot.space_empires.rules.enums import UnitKind
from bot.space_empires.rules.units.content import CardKind
from bot.space_empires.rules.units.production import BuildSite, Perk


class SheetOffer(NamedTuple):
    order: o.Order
    """Give it to `editing.add`, which has the last word."""
    label: str
    """Plain text."""
    price: Purse
    refusal: Refusal | None = None
    """Why it cannot be added now. A menu shows only those with none."""
    replaces: o.Order | None = None
    """An order to take off the sheet first."""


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
            gains = ", ".join(sheet.catalogue.label(key, sheet.level(key) + 1) for key in keys)
            for keep in (True, False) if studies else (False,):
                label = f"{'Study' if keep else 'Scrap'} 1 of {group.name} for {gains}"
                found.append(_offer(worked, o.Scrap(group.id, keep), label, NOTHING))
    return found


def unpaid_cards(books: Books, worked: Worked) -> list[str]:
    """Return each Alien Technology that the empire may still have to pay for (11.1)."""
    catalogue, earlier = worked.sheet.catalogue, books.closing.after.cards if books.closing else ()
    return [
        card.name
        for card in catalogue.cards(() if catalogue.options.aliens else books.estate.cards)
        if card.kind is CardKind.TECHNOLOGY
        and not (card.name in earlier or worked.sheet.used["cards", card.name])
    ]


def card_offers(books: Books, worked: Worked) -> list[SheetOffer]:
    return [_offer(worked, o.KeepCard(name), f"Keep {name}", NOTHING) for name in unpaid_cards(books, worked)]


def joining_offers(_: Books, worked: Worked) -> list[SheetOffer]:
    """Return one more ship for each Group that has room, where a Shipyard can still build."""
    catalogue, found = worked.sheet.catalogue, []
    yards = {place_key(yard.place) for yard in worked.yards if yard.used < yard.capacity}
    for group in worked.estate.groups:
        room = group.size < catalogue.largest_group(group.unit) and not (group.battle or group.prize)
        if (
            room
            and place_key(group.place) in yards
            and catalogue.build(group.unit).site is BuildSite.SHIPYARD
        ):
            latest = outfits.new_group(catalogue.unit(group.unit), worked.estate, catalogue).tech
            lower = {key: group.tech.get(key, 0) for key in latest if group.tech.get(key, 0) < latest[key]}
            order = o.Buy(group.unit, number=group.number, tech=lower)
            found.append(_offer(worked, order, f"{group.unit} for {group.name} at {group.place}", NOTHING))
    return found


def variation_offers(books: Books, worked: Worked) -> list[SheetOffer]:
    """Return each purchase with one tech a level lower (7.5.4), and on a counter of its own."""
    catalogue, found = worked.sheet.catalogue, []
    for order in open_sheet(books).orders:
        if not isinstance(order, o.Buy) or order.number:
            continue
        model = outfits.new_group(catalogue.unit(order.unit), worked.estate, catalogue, order.tech)
        changes = {}
        if catalogue.build(order.unit).site is BuildSite.SHIPYARD:
            changes = {
                f"with {catalogue.label(key)} {level - 1}": replace(order, tech=order.tech | {key: level - 1})
                for key, level in model.tech.items()
            }
        if _has_like(model, books, worked):
            number = counters.free_number(model, worked.estate, catalogue)
            changes[f"as {model.code}#{number}"] = replace(order, number=number)
        name = f"{order.count} {order.unit}{f' at {order.place}' if order.place else ''}"
        found += [SheetOffer(new, f"{name} {how}", NOTHING, replaces=order) for how, new in changes.items()]
    return found


def _has_like(model: EmpireGroup, books: Books, worked: Worked) -> bool:
    """Return whether a new unit could join a Group that was there before."""
    catalogue = worked.sheet.catalogue
    most = catalogue.largest_group(model.unit)
    return any(one.size < most and counters.alike(one, model, catalogue) for one in books.estate.groups)


def scuttling_offers(_: Books, worked: Worked) -> list[SheetOffer]:
    return [
        SheetOffer(o.Scuttle(one.id), f"{one.name} ×{one.size}{one.place and f' at {one.place}'}", NOTHING)
        for one in worked.estate.groups
        if worked.sheet.was_there(one) and not one.battle
    ]


def removal_offers(books: Books, worked: Worked) -> list[SheetOffer]:
    """Return the removal of each Facility that is older than this phase, and still stands."""
    return [
        SheetOffer(o.RemoveFacility(kind, colony.name), f"{kind.label} at {colony.name}", NOTHING)
        for colony, now in zip(books.estate.colonies, worked.estate.colonies, strict=True)
        for kind in dict.fromkeys(colony.facilities)
        if worked.sheet.catalogue.options.facilities and kind in now.facilities
    ]


def ability_offers(_: Books, worked: Worked) -> list[SheetOffer]:
    """Return each ability that an alternate empire could have drawn for each type (24.2)."""
    catalogue, estate = worked.sheet.catalogue, worked.estate
    return [
        _offer(worked, o.Equip(unit.name, card.name), f"{card.name} for {unit.code}", NOTHING)
        for unit in catalogue.units_of(estate)
        if estate.alternate and catalogue.build(unit.name).ability_needs
        for card in catalogue.content.cards
        if card.kind is CardKind.ABILITY and (not card.usual or any(one.alternate for one in card.usual))
    ]
