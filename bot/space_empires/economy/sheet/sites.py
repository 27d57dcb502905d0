"""Where a unit can be built: Shipyard capacity, and what a colony does itself (7.6, 8, 21.3, 21.5, 38.5)."""

from math import floor

from bot.space_empires.economy.model.limits import Limit, against
from bot.space_empires.economy.model.pieces import FULL_COLONY, EmpireGroup, place_key
from bot.space_empires.economy.roster import counters, outfits
from bot.space_empires.economy.sheet.worksheet import Worksheet, Yard
from bot.space_empires.rules.enums import Tech, UnitKind
from bot.space_empires.rules.units.production import BuildSite, Perk

SHIPYARD_TECH = "shipyard"
_COLONIES_A_TROOP = 3
_BEST_FREE_TROOPS = 2


def yard(sheet: Worksheet, place: str) -> Yard:
    """Return a place's capacity. Half a point is of use only to an empire with ships of hull 0."""
    catalogue, cards, key = sheet.catalogue, sheet.estate.cards, place_key(place)
    each = 1 + max(1, sheet.level(SHIPYARD_TECH)) + catalogue.amount(cards, Perk.CAPACITY)
    points = max(0, sheet.shipyards.get(key, 0) * each / 2 + sheet.used["capacity", key])
    halves = catalogue.amount(cards, Perk.HULL) < 0
    return Yard(place, points if halves else floor(points), sheet.used["half points", key] / 2)


def yards(sheet: Worksheet) -> list[Yard]:
    """Return every place that has or uses capacity, the Homeworld first."""
    keys = {*sheet.shipyards, *(key for name, key in sheet.used if name in ("capacity", "half points"))}
    found = (yard(sheet, place) for place in (*sheet.opened.places, "") if place_key(place) in keys)
    return [one for one in found if one.capacity or one.used]


def free_troops_left(sheet: Worksheet) -> int:
    full = sum(
        one.cp == FULL_COLONY and not (one.homeworld or one.blockaded) for one in sheet.opened.colonies
    )
    return max(0, full // _COLONIES_A_TROOP - sheet.used["free troops", ""])


def candidates(sheet: Worksheet, group: EmpireGroup) -> list[str]:
    """Return the places to try for an order that names none, best first. There is always one."""
    colonies = sorted(
        sheet.opened.colonies, key=lambda colony: (colony.blockaded, not colony.homeworld, -colony.cp)
    )
    places = [colony.name for colony in colonies]
    if sheet.catalogue.build(group.unit).site is BuildSite.SHIPYARD:
        groups = sheet.opened.groups if sheet.catalogue.perks(sheet.estate.cards, Perk.WORKSHOP) else ()
        workshops = [one.place for one in groups if _is_workshop(sheet, one)]
        return list(dict.fromkeys((*(one.place for one in yards(sheet)), *workshops))) or places[:1] or [""]
    return places or [""]


def claim(sheet: Worksheet, group: EmpireGroup) -> None:
    """Use up what one unit takes at its place, or refuse and use nothing."""
    site = sheet.catalogue.build(group.unit).site
    if site is BuildSite.GROUND:
        _claim_troops(sheet, group)
    elif site is BuildSite.COLONY:
        _claim_colony(sheet, group)
    else:
        _claim_capacity(sheet, group)


def _named(place: str) -> str:
    return place or "That place"


def _is_workshop(sheet: Worksheet, group: EmpireGroup) -> bool:
    return bool(sheet.catalogue.perks(sheet.estate.cards, Perk.WORKSHOP, sheet.catalogue.unit(group.unit)))


def _has_workshop(sheet: Worksheet, group: EmpireGroup) -> bool:
    """Return whether a ship there can build this Fighter, and has room for it."""
    catalogue, there = sheet.catalogue, sheet.estate.at(group.place)
    if catalogue.unit(group.unit).kind is not UnitKind.FIGHTER:
        return False
    builders = sum(one.size for one in sheet.opened.at(group.place) if _is_workshop(sheet, one))
    room = sum(one.size * catalogue.unit(one.unit).fighters for one in there)
    fighters = sum(
        one.size for one in there if catalogue.unit(one.unit).kind is UnitKind.FIGHTER and not one.aboard
    )
    return sheet.used["workshops", place_key(group.place)] < builders and (group.alternate or fighters < room)


def _claim_capacity(sheet: Worksheet, group: EmpireGroup) -> None:
    key = place_key(group.place)
    if _has_workshop(sheet, group):
        sheet.used["workshops", key] += 1
        return
    needed, there = outfits.hull(group, sheet.estate, sheet.catalogue) or 0.5, yard(sheet, group.place)
    if there.used + needed > there.capacity:
        where = f"at {group.place}" if group.place else "at your Shipyards"
        left = f"{max(0, there.capacity - there.used):g} of {there.capacity:g}"
        cause = f"The {group.unit} takes {needed:g} of Shipyard capacity, with {left} left {where}"
        instead = "Build less there. A new Shipyard works from the next phase."
        if not there.capacity:
            cause = f"No Shipyard can build{f' at {group.place}' if group.place else ''} this phase"
            instead = "Name a place in your roster that has Shipyards."
        sheet.require(False, Limit.CAPACITY, "7.6.1", cause, instead)
    if sheet.catalogue.perks(group.cards, Perk.SHIPYARD):
        _claim_slots(
            sheet,
            group,
            [slot for b in sheet.catalogue.content.builds if b.yard and not b.upgrades for slot in b.slots],
        )
    sheet.used["half points", key] += int(2 * needed)


def _claim_slots(sheet: Worksheet, group: EmpireGroup, slots: list[str]) -> None:
    key = place_key(group.place)
    for slot in slots:
        cause = f"{_named(group.place)} builds one {slot} a phase"
        rule = "8.2" if slot == "Shipyard" else "14.2"
        sheet.require(
            not sheet.used[f"slot {slot}", key], Limit.COLONY, rule, cause, "Build it at another colony."
        )
    sheet.used.update((f"slot {slot}", key) for slot in slots)


def made_from(sheet: Worksheet, group: EmpireGroup) -> EmpireGroup | None:
    """Return the Group that this unit is an upgrade of. Refuse if it needs one, and has none."""
    build = sheet.catalogue.build(group.unit)
    if not build.upgrades or build.automatic:
        return None
    for other in sheet.estate.at(group.place):
        if other.code == build.upgrades and sheet.was_there(other):
            counters.check_free(other)
            return other
    cause = f"{_named(group.place)} has no Base from an earlier phase to make a {group.unit} of"
    raise against(Limit.UPGRADE, "38.5.2", cause, "Build a Base first.")


def _claim_colony(sheet: Worksheet, group: EmpireGroup) -> None:
    catalogue, place = sheet.catalogue, _named(group.place)
    build, colony, there = (
        catalogue.build(group.unit),
        sheet.opened.colony(group.place),
        sheet.estate.at(group.place),
    )
    base = made_from(sheet, group)
    allowed = bool(colony and colony.produces)
    if build.deep_space and not allowed:
        allowed = colony is None and bool(group.place)  # Only the board shows where Pipelines run.
    if catalogue.perks(sheet.estate.cards, Perk.WITH_SHIPS, catalogue.unit(group.unit)):
        allowed = bool(colony) or any(catalogue.unit(one.unit).kind is UnitKind.SHIP for one in there)
    why = "is not your colony" if not colony else "is blockaded" if colony.blockaded else "is new"
    cause = (
        f"A {group.unit} is built at a colony that produced income, and {group.place or 'that place'} {why}"
    )
    sheet.require(allowed, Limit.COLONY, "8", cause, "Name another colony.")
    cause = f"A {group.unit} needs a colony that produced {build.least_colony} CP"
    sheet.require(
        (colony.cp if colony else 0) >= build.least_colony, Limit.COLONY, "38.5.2", cause, "Name another."
    )
    for other in there:
        taken = build.berth and other is not base and catalogue.build(other.unit).berth == build.berth
        sheet.require(
            not taken,
            Limit.COLONY,
            "14.2",
            f"{place} holds one {build.berth}, and has {other.name}",
            "Name another colony.",
        )
    _claim_slots(sheet, group, list(build.slots))


def _claim_troops(sheet: Worksheet, group: EmpireGroup) -> None:
    colony, key = sheet.opened.colony(group.place), place_key(group.place)
    cause = f"Troops are raised at a colony, and {group.place or 'that place'} is not yours"
    if colony:
        cause = (
            f"{colony.name} is blockaded"
            if colony.blockaded
            else f"{colony.name} raises {colony.cp} ground units a phase"
        )
    room = colony and colony.produces and sheet.used["troops", key] < colony.cp
    sheet.require(room, Limit.TROOPS, "21.3", cause, "Raise them at another colony.")
    sheet.used["troops", key] += 1


def claim_free_troop(sheet: Worksheet, group: EmpireGroup) -> None:
    unit, colony, key = (
        sheet.catalogue.unit(group.unit),
        sheet.opened.colony(group.place),
        place_key(group.place),
    )
    basic = unit.kind is UnitKind.GROUND and unit.needs.get(Tech.GROUND_COMBAT, 0) <= _BEST_FREE_TROOPS
    sheet.require(basic, Limit.FREE_UNITS, "21.5", f"The {unit.name} is never free", "Buy it.")
    cause = "Every three unblockaded 5 CP colonies give one free ground unit, and you have none left"
    sheet.require(free_troops_left(sheet), Limit.FREE_UNITS, "21.5", cause, "Buy it.")
    full = colony and not colony.blockaded and (colony.homeworld or colony.cp == FULL_COLONY)
    cause = "Free troops go to an unblockaded Homeworld or 5 CP colony, one to each"
    sheet.require(
        full and not sheet.used["free troop", key], Limit.TROOPS, "21.5", cause, "Name another colony."
    )
    sheet.used.update([("free troops", ""), ("free troop", key)])
