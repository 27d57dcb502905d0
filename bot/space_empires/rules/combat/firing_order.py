"""Steps 2 and 21: weapon class, then Tactics, then the defender."""

from collections.abc import Iterator

from bot.space_empires.rules.effects.profiles import profile, special_rules, stat_rules
from bot.space_empires.rules.effects.reach import is_among
from bot.space_empires.rules.enums import Slot, Tech, Terrain, UnitKind, WeaponClass
from bot.space_empires.rules.model.cards import StatRule
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.profile import changed
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, Battle
from bot.space_empires.rules.units.content import CardKind
from bot.space_empires.rules.units.effects import AddToStat, Special, Stat
from bot.space_empires.rules.units.fleets import needs_carrier
from bot.space_empires.rules.units.refits import improved


def _cluttered(battle: Battle) -> bool:
    return Terrain.ASTEROIDS in battle.terrain or Terrain.NEBULA in battle.terrain


def weapon_class(battle: Battle, group: Group) -> WeaponClass:
    unit = group.design.unit
    if group.design.boards:
        return _boarders_class(battle, group)
    own = WeaponClass.A if group.cloaked else unit.weapon_class
    cluttered = unit.kind is not UnitKind.GROUND and _cluttered(battle)
    if unit.defending_class and unit.kind is UnitKind.GROUND and group.side == DEFENDING:
        own = unit.defending_class
    if special_rules(battle, group, Special.AMBUSHED):
        return WeaponClass.E
    rules = _class_rules(battle, group)
    if cluttered and not special_rules(battle, group, Special.STEADY):
        own, rules = WeaponClass.E, [rule for rule in rules if rule.effect.despite_terrain]
    elif group.cloaked:
        return own
    return _with_cards(own, rules)


def _class_rules(battle: Battle, group: Group) -> list[StatRule]:
    """Return the changes to its class. Crew make none in terrain unless they say so (12.2.3)."""
    rules = stat_rules(battle, group, Stat.CLASS)
    if rules and _cluttered(battle):
        return [r for r in rules if r.effect.despite_terrain or r.held.card.kind is not CardKind.CREW]
    return rules


def _boarders_class(battle: Battle, group: Group) -> WeaponClass:
    """Return class F (step 25), in any terrain, unless a card on a Group or one for boarders betters it."""
    if special_rules(battle, group, Special.AMBUSHED):
        return WeaponClass.F
    rules = [r for r in _class_rules(battle, group) if r.held.hosts or r.effect.units.boarding]
    return _with_cards(
        WeaponClass.F, [r for r in rules if r.effect.despite_terrain or not _is_hindered(battle, group)]
    )


def _is_hindered(battle: Battle, group: Group) -> bool:
    """Return whether the terrain, or an ambush, takes its own class from the Group."""
    cluttered = _cluttered(battle) and not special_rules(battle, group, Special.STEADY)
    return cluttered or bool(special_rules(battle, group, Special.AMBUSHED))


def _with_cards(own: WeaponClass, rules: list[StatRule]) -> WeaponClass:
    letters = [rule.effect.to for rule in rules if isinstance(rule.effect.to, WeaponClass)]
    steps = sum(rule.amount for rule in rules if isinstance(rule.effect, AddToStat))
    return improved(min(letters, default=own), steps) if rules else own


def precedence(battle: Battle, slot: Slot) -> tuple[str, int, bool]:
    """Return the key by which slots fire. An owner may fire equal ones in any order."""
    group = battle.groups[slot.group]
    tactics = changed(group.design.level(Tech.TACTICS), stat_rules(battle, group, Stat.TACTICS))
    if slot.early and intercepts(battle, slot):
        tactics = max(rule.amount for rule in _for_some_targets(battle, group, Stat.TACTICS))
    return slot.weapon_class, -tactics, group.side == ATTACKING


def _for_some_targets(battle: Battle, group: Group, stat: Stat) -> list[StatRule]:
    return [rule for rule in profile(battle, group).stats(stat) if rule.conditional]


def _other_chances(battle: Battle, index: int) -> Iterator[Slot]:
    """Yield the Group's early places at the targets against which it has a better class or Tactics."""
    group = battle.groups[index]
    own, enemy = weapon_class(battle, group), [battle.groups[at] for at in battle.sides[1 - group.side].line]
    for stat in (Stat.TACTICS,) if _is_hindered(battle, group) else (Stat.CLASS, Stat.TACTICS):
        for rule in _for_some_targets(battle, group, stat):
            letter = own
            if isinstance(rule.effect.to, WeaponClass):
                letter = _with_cards(own, [rule, *_class_rules(battle, group)])
            sooner = letter < own or stat is Stat.TACTICS
            if sooner and any(is_among(rule.effect.against, other, rule.held) for other in enemy):
                yield Slot(index, letter, early=True)


def intercepts(battle: Battle, slot: Slot) -> bool:
    """Return whether this early place comes of better Tactics, and not of a better class."""
    group = battle.groups[slot.group]
    quicker = _for_some_targets(battle, group, Stat.TACTICS)
    return bool(quicker) and slot.weapon_class is weapon_class(battle, group)


def fires_early_at(battle: Battle, firer: Group, target: Group, stat: Stat = Stat.CLASS) -> bool:
    """Return whether the firer has a better class, or better Tactics, against this target than usual."""
    if stat is Stat.CLASS and firer.design.point_defense and target.design.fighter:
        return True
    rules = _for_some_targets(battle, firer, stat)
    return any(is_among(rule.effect.against, target, rule.held) for rule in rules)


def firing_order(battle: Battle) -> tuple[Slot, ...]:
    table, lines = battle.figures.firing_orders, (battle.sides[ATTACKING].line, battle.sides[DEFENDING].line)
    if lines not in table:
        table[lines] = _work_out(battle)
    return table[lines]


def _work_out(battle: Battle) -> tuple[Slot, ...]:
    slots = []
    for index in sorted(battle.sides[ATTACKING].line + battle.sides[DEFENDING].line):
        group = battle.groups[index]
        if group.design.point_defense and not _is_hindered(battle, group):
            slots.append(Slot(index, WeaponClass.A, early=True))
        if group.design.unit.force:
            slots += _other_chances(battle, index)
        slots.append(Slot(index, weapon_class(battle, group)))
    # Fighters go first among equals, so that they can board a carrier that is about to retreat.
    slots.sort(
        key=lambda slot: (precedence(battle, slot), not needs_carrier(battle.groups[slot.group].design))
    )
    return tuple(slots)


def tied_with_current(battle: Battle) -> list[int]:
    """Return the later slots that could fire now instead. A Group that has begun must finish."""
    group = battle.groups[battle.order[battle.cursor].group]
    if group.ready < (group.count - group.screened) * group.shots:
        return []
    current = precedence(battle, battle.order[battle.cursor])
    return [
        place
        for place in range(battle.cursor + 1, len(battle.order))
        if precedence(battle, battle.order[place]) == current
        and battle.groups[battle.order[place].group].ready
        and battle.groups[battle.order[place].group].ally == group.ally
        and not battle.order[place].early
    ]
