"""Buying units and Facilities, and putting them in the roster."""

from collections import Counter

from msgspec.structs import replace

from bot.rules.core.refusals import IllegalChoice, Refusal
from bot.space_empires.economy.catalogue import Catalogue, is_for
from bot.space_empires.economy.model.books import Estate
from bot.space_empires.economy.model.ledger import Account, Purse
from bot.space_empires.economy.model.limits import Limit, against
from bot.space_empires.economy.model.orders import BuildFacility, Buy, RemoveFacility, Scuttle
from bot.space_empires.economy.model.pieces import Colony, EmpireGroup, Facility, same_place
from bot.space_empires.economy.roster import counters, outfits
from bot.space_empires.economy.roster.changes import part_of
from bot.space_empires.economy.sheet import sites
from bot.space_empires.economy.sheet.worksheet import Worksheet
from bot.space_empires.rules.enums import Tech, Trait
from bot.space_empires.rules.units.cards import fits
from bot.space_empires.rules.units.content import Card, Unit
from bot.space_empires.rules.units.production import BuildSite, Economic, Perk


def price(group: EmpireGroup, estate: Estate, catalogue: Catalogue) -> int:
    """Return the CP for one such unit."""
    unit, build = outfits.printed(group, catalogue), catalogue.build(group.unit)
    base = (
        catalogue.coded(build.upgrades, estate.alternate) if build.upgrades and not build.automatic else None
    )
    change = catalogue.amount(estate.cards, Perk.PRICE, unit) + catalogue.amount(
        group.cards, Perk.PRICE, unit
    )
    return max(0, unit.cost - (base.cost if base else 0) + change)


def gift_of(sheet: Worksheet, unit: Unit) -> tuple[Card, Economic] | None:
    """Return a card that can still give one of these."""
    for card, effect in sheet.catalogue.perks(sheet.estate.cards, Perk.GIFT, unit):
        taken = sheet.estate.gifts.get(card.name, 0) if effect.once else sheet.used["gifts", card.name]
        if taken < effect.amount:
            return card, effect
    return None


def size_needed(group: EmpireGroup, catalogue: Catalogue) -> int:
    """Return the Ship Size that it takes to build. A design's goes by its price (41.1.4)."""
    build = catalogue.build(group.unit)
    if not build.sizes:
        return build.needs.get(Tech.SIZE, 0)
    cost = outfits.printed(group, catalogue).cost
    return 1 + sum(cost > most for most in build.sizes)


def _check_needs(sheet: Worksheet, group: EmpireGroup) -> None:
    catalogue, estate = sheet.catalogue, sheet.estate
    unit, build = catalogue.unit(group.unit), catalogue.build(group.unit)
    if build.site in (BuildSite.NOWHERE, BuildSite.REFIT):
        instead = (
            "Refit a Flagship in your turn." if build.site is BuildSite.REFIT else "Enter one in your roster."
        )
        raise IllegalChoice(f"The {unit.name} is never built.", instead)
    if Trait.DESIGNED in unit.traits and not group.figures:
        raise IllegalChoice(
            f"Your {unit.name} has no design (rule 41.1.1).", "Give one, as in design B5-1x2."
        )
    cause = f"Only {build.empires} empires build the {unit.name}"
    sheet.require(is_for(build.empires, estate), Limit.UNIT_NEEDS, "24.1", cause, "Build something else.")
    unlocked = not build.locked or catalogue.perks(estate.cards, Perk.UNLOCK, unit)
    sheet.require(unlocked, Limit.UNIT_NEEDS, "11", f"The {unit.name} needs its card", "Add the card first.")
    for card in catalogue.cards(estate.cards):
        barred = any(tech in build.needs for tech in card.bars) or (
            card.forbids and fits(card.forbids, unit, {})
        )
        sheet.require(
            not barred, Limit.BARRED, "", f"{card.name} forbids the {unit.name}", "Build something else."
        )
    needs = build.needs | {Tech.SIZE.value: size_needed(group, catalogue)}
    if group.figures and estate.design:
        needs |= estate.design.tech
    lacking = catalogue.lacking(estate, needs)
    sheet.require(
        not lacking, Limit.UNIT_NEEDS, "7.5.3", f"The {unit.name} needs {lacking}", "Research that too."
    )


def buy(sheet: Worksheet, order: Buy) -> None:
    catalogue, estate = sheet.catalogue, sheet.estate
    unit = catalogue.unit(order.unit)
    unit = outfits.successor(unit.code, estate, catalogue) or unit
    usable = outfits.usable_levels(estate, catalogue) if order.tech else {}
    for key, level in order.tech.items():
        if level > usable.get(key, catalogue.techs[key].start if key in catalogue.techs else 0):
            raise IllegalChoice(
                f"You cannot fit {catalogue.label(key, level)} (rule 7.5.4).", "Research it, or leave it out."
            )
    model = outfits.new_group(unit, estate, catalogue, order.tech)
    if not (order.free and gift_of(sheet, unit)):
        _check_needs(sheet, model)
    cost, made = 0, Counter[int]()
    for _ in range(order.count):
        gift = gift_of(sheet, unit)
        gift = gift if gift and (order.free or not gift[1].once) else None
        made[_place_one(sheet, model, order, gift)] += 1
        if gift:
            _take_gift(sheet, *gift)
        elif not order.free:
            cost += price(model, estate, catalogue)
    if not order.free:
        sheet.estate = replace(
            sheet.estate, largest=min(9, max(estate.largest, size_needed(model, catalogue)))
        )
    name = f"{order.count} {'free ' if order.free else ''}{model.code}"
    sheet.pay(Account.PURCHASE, name, Purse(cost))
    sheet.lines = (
        *sheet.lines[:-1],
        replace(sheet.lines[-1], text=f"{name} → {_destinations(sheet, made)}"[:240]),
    )


def _destinations(sheet: Worksheet, made: Counter[int]) -> str:
    places: dict[str, list[str]] = {}
    for group in map(sheet.estate.group, made):
        places.setdefault(group.place, []).append(group.name)
    return ", ".join(" ".join(names) + (f" at {place}" if place else "") for place, names in places.items())


def _take_gift(sheet: Worksheet, card: Card, effect: Economic) -> None:
    sheet.used["gifts", card.name] += 1
    if effect.once:
        gifts = sheet.estate.gifts
        sheet.estate = replace(sheet.estate, gifts=gifts | {card.name: gifts.get(card.name, 0) + 1})


def _place_one(sheet: Worksheet, model: EmpireGroup, order: Buy, gift: tuple[Card, Economic] | None) -> int:
    """Put one unit at the first place that can take it, and return its Group's id."""
    places = [order.place]
    if not order.place:
        named = [
            one
            for one in counters.sharing(model, sheet.estate, sheet.catalogue)
            if one.number == order.number
        ]
        places = [named[0].place] if named and order.number else sites.candidates(sheet, model)
        if gift and gift[1].once:
            places = [
                colony.name for colony in sorted(sheet.opened.colonies, key=lambda one: not one.homeworld)
            ] or places
    refusals: list[Refusal] = []
    for place in places:
        group, used = replace(model, place=place), sheet.used.copy()
        try:
            if gift and gift[1].once:
                group = _given(sheet, group, *gift)
            elif order.free and not gift:
                sites.claim_free_troop(sheet, group)
            else:
                sites.claim(sheet, group)
            return _on_counter(sheet, group, order.number)
        except Refusal as refusal:
            sheet.used = used
            refusals.append(refusal)
    raise refusals[0]


def _given(sheet: Worksheet, group: EmpireGroup, card: Card, effect: Economic) -> EmpireGroup:
    colony = sheet.opened.colony(group.place)
    cause = f"{card.name} gives it at {'your Homeworld' if effect.homeworld else 'a colony'}"
    sheet.require(
        colony and colony.homeworld >= effect.homeworld, Limit.COLONY, "", cause, "Name that place."
    )
    return replace(group, gift=card.name) if effect.docked else group


def _on_counter(sheet: Worksheet, group: EmpireGroup, number: int) -> int:
    catalogue, estate = sheet.catalogue, sheet.estate
    if base := sites.made_from(sheet, group):
        estate = counters.reduced(estate, base, 1)
    for other in counters.sharing(group, estate, catalogue):
        if number and other.number != number:
            continue
        room = other.size < catalogue.largest_group(group.unit) and not other.battle
        like = room and same_place(other.place, group.place) and counters.alike(other, group, catalogue)
        lowers = catalogue.options.experience and group.experience < other.experience
        if like and (number or not lowers):  # New ships lower a Group's experience only if it was named.
            joined = replace(other, size=other.size + 1, experience=(group if lowers else other).experience)
            sheet.estate = counters.updated(estate, joined)
            return other.id
        if number:
            cause = (
                f"A new {group.code} joins {other.name} only in its hex, with its tech, and while it has room"
            )
            raise against(
                Limit.UNIFORMITY, "7.6.1", cause, "Leave out the number, or give the tech, as in CA a1."
            )
    number = counters.counter_for(group, estate, catalogue, number, Limit.COUNTERS in sheet.waived)
    sheet.estate = counters.added(estate, replace(group, number=number))
    return sheet.estate.last_id


def scuttle(sheet: Worksheet, order: Scuttle) -> None:
    group = sheet.estate.group(order.group)
    counters.check_free(group)
    count = part_of(group, order.count)
    sheet.estate = counters.with_prizes_numbered(
        counters.reduced(sheet.estate, group, count), sheet.catalogue
    )
    sheet.enter(Account.NOTE, f"Scuttled {count} of {group.name}")


def _with_facilities(sheet: Worksheet, colony: Colony, facilities: list[Facility]) -> None:
    changed = replace(colony, facilities=tuple(facilities))
    colonies = tuple(changed if other is colony else other for other in sheet.estate.colonies)
    sheet.estate = replace(sheet.estate, colonies=colonies)


def remove_facility(sheet: Worksheet, order: RemoveFacility) -> None:
    having = [one for one in sheet.estate.colonies if order.facility in one.facilities]
    having = [one for one in having if not order.place or same_place(one.name, order.place)]
    if len(having) != 1:
        cause = f"You have {'more than one' if having else 'no such'} {order.facility.label}."
        raise IllegalChoice(cause, "Name the colony that it is on.")
    left = list(having[0].facilities)
    left.remove(order.facility)
    _with_facilities(sheet, having[0], left)
    sheet.enter(Account.NOTE, f"Removed the {order.facility.label} at {having[0].name}")


def has_room(colony: Colony) -> bool:
    return colony.produces and len(colony.facilities) < (2 if colony.homeworld else 1)


def build_facility(sheet: Worksheet, order: BuildFacility) -> None:
    options, label = sheet.catalogue.options, order.facility.label
    if not (options.logistics if order.facility is Facility.LOGISTIC else options.facilities):
        raise IllegalChoice(f"This campaign is played without the {label} (rule 36).", "Leave it out.")
    named = [one for one in sheet.estate.colonies if not order.place or same_place(one.name, order.place)]
    if (
        not order.place and sum(map(has_room, named)) > 1
    ):  # It converts its colony's income, so is never guessed.
        raise IllegalChoice(f"Several colonies could take the {label}.", "Name one, as in RC at Vega.")
    colony = max(named, key=has_room, default=None)
    if colony is None or len(colony.facilities) >= 4:
        raise IllegalChoice(f"There is no such colony for the {label} (rule 36.2.1).", "Name one of yours.")
    cause = (
        f"{colony.name} has no room for another Facility"
        if colony.produces
        else f"{colony.name} is new or blockaded"
    )
    sheet.require(has_room(colony), Limit.FACILITIES, "36.2.1", cause, "Name another colony.")
    sheet.pay(Account.PURCHASE, f"{label} at {colony.name}", Purse(sheet.catalogue.fees.get("facility", 0)))
    _with_facilities(sheet, colony, [*colony.facilities, order.facility])
