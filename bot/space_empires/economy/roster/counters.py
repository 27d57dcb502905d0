"""The supply of counters: which numbers are free, and which Groups could share one."""

from itertools import count

from msgspec.structs import replace

from bot.rules.core.refusals import IllegalChoice, PastLimit
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Estate
from bot.space_empires.economy.model.limits import MOST_GROUPS, Limit, against
from bot.space_empires.economy.model.pieces import HIGHEST_NUMBER, EmpireGroup
from bot.space_empires.rules.units.production import BuildSite


def sharing(group: EmpireGroup, estate: Estate, catalogue: Catalogue) -> list[EmpireGroup]:
    """Return the Groups that draw on the same counters as this one."""
    family = catalogue.build(group.unit).shares
    return [other for other in estate.groups if catalogue.build(other.unit).shares == family]


def is_in_box(group: EmpireGroup, number: int, catalogue: Catalogue) -> bool:
    build = catalogue.build(group.unit)
    own_counter = group.prize and build.site in (BuildSite.NOWHERE, BuildSite.REFIT)  # 23.1
    return own_counter or not build.counters or build.first <= number < build.first + build.counters


def free_number(group: EmpireGroup, estate: Estate, catalogue: Catalogue) -> int:
    """Return the lowest number that is not in use. It may be beyond those in the box."""
    used = {other.number for other in sharing(group, estate, catalogue)}
    return next(number for number in count(catalogue.build(group.unit).first) if number not in used)


def counter_for(
    group: EmpireGroup, estate: Estate, catalogue: Catalogue, wanted: int, waived: bool = False
) -> int:
    """Return the number that a new Group takes, or refuse if there is no such counter free (7.5.5)."""
    if not 0 <= wanted <= HIGHEST_NUMBER:
        raise IllegalChoice(f"There is no counter {wanted}.", "Give the number that is printed on it.")
    if wanted and (holders := [one for one in sharing(group, estate, catalogue) if one.number == wanted]):
        raise IllegalChoice(f"{holders[0].name} is in use.", "Give another number, or none.")
    number, build = wanted or free_number(group, estate, catalogue), catalogue.build(group.unit)
    if waived or is_in_box(group, number, catalogue):
        return number
    if wanted:
        last = build.first + build.counters - 1
        cause = f"There is no {group.code}#{wanted}: its counters are {build.first} to {last}"
        raise against(Limit.COUNTERS, "7.5.5", cause, "Give another number, or none.")
    cause = f"Every {build.shares} counter is in play, and there are {build.counters}"
    raise against(Limit.COUNTERS, "7.5.5", cause, "Merge or scuttle a Group to free one.")


def added(estate: Estate, group: EmpireGroup) -> Estate:
    """Return the estate with this Group last, under a new id."""
    if len(estate.groups) >= MOST_GROUPS:
        raise PastLimit(f"An empire has up to {MOST_GROUPS} Groups.", "Merge or remove some first.")
    id = estate.last_id + 1
    return replace(estate, groups=(*estate.groups, replace(group, id=id)), last_id=id)


def updated(estate: Estate, *groups: EmpireGroup) -> Estate:
    changed = {group.id: group for group in groups}
    return replace(estate, groups=tuple(changed.get(group.id, group) for group in estate.groups))


def reduced(estate: Estate, group: EmpireGroup, by: int) -> Estate:
    """Return the estate with this many of a Group's units gone, studied prizes first."""
    if by >= group.size:
        return replace(estate, groups=tuple(other for other in estate.groups if other.id != group.id))
    return updated(estate, replace(group, size=group.size - by, studied=max(0, group.studied - by)))


def alike(one: EmpireGroup, other: EmpireGroup, catalogue: Catalogue) -> bool:
    """Return whether they have one type and tech, leaving aside experience and Crew (9.11.1)."""
    if (one.unit, one.tech) != (other.unit, other.tech):
        return False

    def fittings(group: EmpireGroup) -> tuple[object, ...]:
        abilities = set(group.cards).difference(catalogue.crew(group))
        return abilities, group.figures, group.modifiers, group.prize, group.damage, group.gift

    return fittings(one) == fittings(other)


def with_prizes_numbered(estate: Estate, catalogue: Catalogue) -> Estate:
    """Return the estate with a counter for each waiting prize that can now have one (19.4)."""
    for group in estate.groups:
        if not group.number and is_in_box(group, number := free_number(group, estate, catalogue), catalogue):
            estate = updated(estate, replace(group, number=number))
    return estate


def check_free(*groups: EmpireGroup) -> None:
    for group in groups:
        if group.battle:
            raise against(Limit.IN_BATTLE, "", f"{group.name} is in a battle", "Wait until that is closed.")
