"""What a Group is fitted with: its figures, the tech that it can carry, and automatic upgrades."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books, Estate, noted
from bot.space_empires.economy.model.ledger import Account
from bot.space_empires.economy.model.pieces import EmpireGroup
from bot.space_empires.rules.enums import Experience, Tech, Trait, UnitKind
from bot.space_empires.rules.units.cards import fits
from bot.space_empires.rules.units.content import Card, CardKind, Unit
from bot.space_empires.rules.units.designs import Design, cap, fit, lowest
from bot.space_empires.rules.units.forces import with_figures
from bot.space_empires.rules.units.production import Perk
from bot.space_empires.rules.units.refits import priced, rebuilt, refits
from bot.space_empires.rules.units.tech import TRACKS

BATTLE_TECH = {tech.value: tech for tech in Tech}
EMPIRE_WIDE = (Tech.SECURITY, Tech.ACADEMY, Tech.TERRAFORM)
"""In a battle these count for a whole side, whichever Group they are written on."""


def battle_tech(levels: Mapping[str, int]) -> dict[Tech, int]:
    return {BATTLE_TECH[key]: level for key, level in levels.items() if key in BATTLE_TECH}


def printed(group: EmpireGroup, catalogue: Catalogue) -> Unit:
    """Return its unit as the counter shows it."""
    unit = catalogue.unit(group.unit)
    if not group.figures:
        return unit
    unit = with_figures(unit, group.figures)
    if Trait.UNIQUE not in unit.traits:
        return unit
    abilities = [card for card in catalogue.cards(group.cards) if card.kind is CardKind.ABILITY]
    return priced(unit, battle_tech(group.tech), abilities)


def _refitters(group: EmpireGroup, unit: Unit, estate: Estate, catalogue: Catalogue) -> list[Card]:
    cards = catalogue.cards(group.cards if group.prize else (*estate.cards, *group.cards))
    return [*cards, Card(name=unit.name, effects=unit.effects)] if unit.effects else cards


def refitted(group: EmpireGroup, estate: Estate, catalogue: Catalogue) -> Unit:
    """Return its unit as cards rebuild it."""
    unit = printed(group, catalogue)
    return rebuilt(unit, unit.needs | battle_tech(group.tech), _refitters(group, unit, estate, catalogue))


def design(group: EmpireGroup, estate: Estate, catalogue: Catalogue) -> Design:
    """Return it as a battle reads it."""
    was, unit = printed(group, catalogue), refitted(group, estate, catalogue)
    missile = catalogue.unit(unit.launches) if unit.launches else None
    return fit(
        unit, battle_tech(group.tech), group.alternate, group.modifiers, missile, None if unit == was else was
    )


def hull(group: EmpireGroup, estate: Estate, catalogue: Catalogue) -> int:
    """Return the hull size that capacity, maintenance and refits go by."""
    unit = refitted(group, estate, catalogue)
    extra = 0 if group.prize else catalogue.amount(estate.cards, Perk.HULL, unit)
    return max(0, unit.hull + group.modifiers.hull + extra)


def gains_experience(group: EmpireGroup, catalogue: Catalogue) -> bool:
    unit = catalogue.unit(group.unit)
    return unit.kind in (UnitKind.SHIP, UnitKind.FIGHTER) and unit.experience is None and not unit.force


def as_compared(group: EmpireGroup) -> EmpireGroup:
    """Return it without what can change with no harm to a battle: its place, and a phase's promotion."""
    green = group.experience is Experience.SKILLED
    return replace(group, place="", battle=0, experience=Experience.GREEN if green else group.experience)


def with_green_promoted(books: Books, catalogue: Catalogue) -> Books:
    """Return the books with each Green Group made Skilled, as a phase opens (37.3.1)."""
    groups = books.estate.groups
    due = {
        group.id: group.name
        for group in (groups if catalogue.options.experience else ())
        if not group.experience and gains_experience(group, catalogue)
    }
    if not due:
        return books
    groups = tuple(replace(one, experience=Experience.SKILLED) if one.id in due else one for one in groups)
    books = replace(books, estate=replace(books.estate, groups=groups))
    return noted(books, Account.NOTE, f"Green to Skilled (37.3.1): {', '.join(due.values())}")


def usable_levels(estate: Estate, catalogue: Catalogue) -> dict[str, int]:
    """Return the empire's tech, less any level that was captured ahead of what it needs (38.12)."""
    levels = catalogue.levels(estate)
    for key, tech in catalogue.techs.items():
        for gate in tech.gates:
            if key in levels and gate.needs and catalogue.lacking(estate, gate.needs):
                levels[key] = min(levels[key], max(gate.level - 1, 0))
    return levels


def carried(
    group: EmpireGroup, levels: Mapping[str, int], estate: Estate, catalogue: Catalogue
) -> dict[str, int]:
    """Return as much of this tech as the Group's type can carry, beyond the least that it has."""
    was, unit = printed(group, catalogue), refitted(group, estate, catalogue)
    build = catalogue.build(group.unit)
    mounts = [
        tech for tech in unit.mounts if not group.figures or tech in group.tech or tech not in was.mounts
    ]
    kept = {*build.current, *mounts, Tech.ATTACK, Tech.DEFENSE, Tech.TACTICS}
    kept.update(effect.tech for _, effect in catalogue.perks(estate.cards, Perk.CURRENT, unit) if effect.tech)
    if unit.kind is UnitKind.SHIP or Trait.INDEPENDENT in unit.traits:
        kept.add(Tech.MOVE)
    if group.figures:
        kept.update(tech for tech in (Tech.EXPLORATION, Tech.FAST) if tech in group.tech)
    owned = replace(unit, alternate=group.alternate or unit.alternate)
    levels = dict(levels)
    for key, level in levels.items():
        tech = catalogue.techs.get(key)
        places = tech.mounts if tech and not tech.ability else ()
        if most := [one.most for one in places if level >= one.level and fits(one.units, owned, {})]:
            kept.add(key)
            levels[key] = min(level, max(most))
    kept -= {effect.tech for _, effect in catalogue.perks(estate.cards, Perk.NEVER_RAISED, unit)}
    for _, effect in refits(was, was.needs, _refitters(group, was, estate, catalogue)):
        if effect.mounts and isinstance(effect.to, int) and levels.get(effect.mounts, 0) < effect.to:
            kept.discard(effect.mounts)
    found = {}
    for key, level in levels.items():
        known = BATTLE_TECH.get(key)
        level = min(level, cap(unit, known)) if known else level
        if key in kept and level > (lowest(unit, known) if known else 0):
            found[key] = level
    return found


def with_current_tech(
    group: EmpireGroup, estate: Estate, catalogue: Catalogue, lower: Mapping[str, int] | None = None
) -> EmpireGroup:
    """Return the Group with all of its empire's tech that it can carry, or `lower` levels. It loses none."""
    unit = catalogue.unit(group.unit)
    if unit.force or not catalogue.knows(group):
        return group
    levels = usable_levels(estate, catalogue)
    levels |= {key: min(level, levels.get(key, 0)) for key, level in (lower or {}).items()}
    if bonus := catalogue.build(group.unit).move:
        levels[Tech.MOVE.value] = min(TRACKS[Tech.MOVE].top, max(1, levels.get(Tech.MOVE, 0)) + bonus)
    abilities = [
        tech.ability
        for key, tech in catalogue.techs.items()
        if tech.ability
        and not group.alternate
        and any(levels.get(key, 0) >= mount.level and fits(mount.units, unit, {}) for mount in tech.mounts)
    ]
    drawn_for = catalogue.build(group.unit).ability_of or group.code
    if drawn_for in estate.abilities and not group.prize:
        abilities.append(estate.abilities[drawn_for])
    raised = _raised(group, carried(group, levels, estate, catalogue))
    return replace(raised, cards=tuple(dict.fromkeys((*group.cards, *abilities))))


def _raised(group: EmpireGroup, levels: Mapping[str, int]) -> EmpireGroup:
    return replace(group, tech=group.tech | {k: n for k, n in levels.items() if n > group.tech.get(k, 0)})


def as_type(group: EmpireGroup, unit: Unit) -> EmpireGroup:
    return replace(group, unit=unit.name, code=unit.code or unit.name)


def new_group(
    unit: Unit, estate: Estate, catalogue: Catalogue, lower: Mapping[str, int] | None = None
) -> EmpireGroup:
    """Return one new unit of a type, with no counter yet (7.5.4, 37.2)."""
    group = EmpireGroup(
        unit=unit.name, code=unit.code or unit.name, alternate=estate.alternate or unit.alternate
    )
    if Trait.DESIGNED in unit.traits and estate.design:
        group = replace(
            group, figures=estate.design.figures, tech=estate.design.tech, cards=estate.design.cards
        )
    trained = catalogue.options.experience and catalogue.level(estate, Tech.ACADEMY)
    if trained and gains_experience(group, catalogue):
        group = replace(group, experience=Experience.SKILLED)
    return with_current_tech(group, estate, catalogue, lower)


def successor(code: str, estate: Estate, catalogue: Catalogue) -> Unit | None:
    """Return the unit that has replaced this type throughout the empire, if one has (38.4)."""
    for build in catalogue.content.builds:
        if build.automatic and build.upgrades == code and not catalogue.lacking(estate, build.needs):
            return catalogue.coded(build.unit, estate.alternate)
    return None


def upgraded(estate: Estate, catalogue: Catalogue) -> Estate:
    """Return the estate with every free, automatic upgrade made (9.11.4, 30, 38.4). Battles wait."""
    done: dict[str, EmpireGroup] = {}

    def upgrade(group: EmpireGroup) -> EmpireGroup:
        if group.battle:
            return group
        # Groups that are fitted alike are worked out once.
        key = repr((group.unit, group.tech, group.cards, group.figures, group.prize, group.alternate))
        if key not in done:
            done[key] = _upgraded(group, estate, catalogue)
        made = done[key]
        return replace(group, unit=made.unit, code=made.code, tech=made.tech, cards=made.cards)

    return replace(estate, groups=tuple(map(upgrade, estate.groups)))


def _upgraded(group: EmpireGroup, estate: Estate, catalogue: Catalogue) -> EmpireGroup:
    unit = catalogue.unit(group.unit)
    if unit.kind is UnitKind.FIXED and (better := successor(group.code, estate, catalogue)):
        group = as_type(group, better)
    if unit.kind is UnitKind.FIXED or catalogue.options.instant_upgrades:
        return with_current_tech(group, estate, catalogue)
    keys = [effect.tech for _, effect in catalogue.perks(estate.cards, Perk.CURRENT, unit)]
    keys += catalogue.build(group.unit).current
    if not keys:
        return group
    current = with_current_tech(group, estate, catalogue).tech
    return _raised(group, {key: level for key, level in current.items() if key in keys})
