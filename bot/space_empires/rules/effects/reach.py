"""Whether an effect is in force, and which Groups it reaches."""

from bot.space_empires.rules.enums import SEATS, Force, Phase, UnitKind
from bot.space_empires.rules.model.cards import Held, SpecialRule
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import DEFENDING, Battle
from bot.space_empires.rules.units.cards import CardOrder, Trigger, fits, is_exempt, order_for
from bot.space_empires.rules.units.content import CardKind
from bot.space_empires.rules.units.designs import size
from bot.space_empires.rules.units.effects import Affects, Effect, Special, Stat, Units, subject, within

_NOT_FOR_MISSILES = (Stat.CLASS, Stat.SHOTS, Stat.HULL, Stat.HITS, Special.ABSORB, Special.ABSORB_AND_DISCARD)
"""Unless an effect names them."""


def boat_mark(group: Group) -> str:
    """Return the mark that cards know a Group by: Missiles share their boats'."""
    return group.mark.removesuffix("m")


def _is_chosen(held: Held, group: Group) -> bool:
    return group.mark in held.targets or boat_mark(group) in held.targets


def is_among(wanted: Units, group: Group, held: Held, hull: int | None = None) -> bool:
    design = group.design
    return (
        fits(wanted, design.unit, design.tech, size(design) if hull is None else hull)
        and wanted.cloaked in (None, group.cloaked)
        and wanted.matched in (None, group.status.matched)
        and wanted.prize in (None, group.was_captured)
        and (not wanted.chosen or _is_chosen(held, group))
    )


def in_force(battle: Battle, held: Held, effect: Effect) -> bool:
    """Return whether the effect works in this battle now, leaving aside its Groups and their rounds."""
    if held.spent or effect.mode not in ("", held.mode) or (held.absent and effect.on is not Affects.OWN):
        return False
    waits = effect.since or held.card.kind is CardKind.RESOURCE
    if waits and (
        held.played is None or not within(max(1, battle.round) - max(1, held.played), effect.since)
    ):
        return False
    return (
        effect.role in (None, SEATS[held.owner % 2])
        and (effect.terrain is None or effect.terrain in battle.terrain)
        and not (effect.open_space and battle.terrain)
        and (not effect.planet or _is_at_a_planet(battle))
        and (effect.facing is None or held.met)
        and has_research(battle, held, effect)
        and (effect.colony is None or effect.colony is _colonists(battle))
        and (effect.but_colony is None or effect.but_colony is not _colonists(battle))
    )


def _is_at_a_planet(battle: Battle) -> bool:
    """Return whether there is a planet, as there is wherever aliens are attacked (18.2)."""
    defenders = (g for g in battle.groups if g.side == DEFENDING and not g.was_captured)
    aliens = (g.design.unit.force is Force.ALIENS for g in defenders)
    return battle.planet or battle.colony is not None or any(aliens)


def _colonists(battle: Battle) -> Force | None:
    return battle.colony.force if battle.colony else None


def has_research(battle: Battle, held: Held, effect: Effect) -> bool:
    """Return whether some ship of the owner's shows the Research Points that the effect takes."""
    if not effect.research:
        return True
    units = (group.design.unit for group in battle.groups_of(held.owner))
    return any(max(unit.research, unit.written_research) >= effect.research for unit in units)


def in_scope(held: Held, effect: Effect, group: Group) -> bool:
    mark, own = boat_mark(group), group.owner == held.owner
    match effect.on:
        case Affects.OWN if held.hosts:
            return mark in (held.hosts[:1] if effect.one_ship else held.hosts)
        case Affects.OWN if held.card.kind is CardKind.ATTRIBUTE:  # The planet is every defender's.
            return group.side == held.owner % 2
        case Affects.OWN:  # A state that was written for the fleet is not that of a ship that it takes.
            return own and not (group.prize and held.card.kind is CardKind.STATE)
        case Affects.FLEET:
            return own
        case Affects.OTHERS:
            return own and mark not in held.hosts
        case Affects.ENEMY:
            return group.side != held.owner % 2
    return _is_chosen(held, group)


def reaches(battle: Battle, held: Held, effect: Effect, group: Group) -> bool:
    """Return whether the effect is for this Group, in whatever round."""
    unit = group.design.unit
    if group.owner == held.owner and is_exempt(held.card, effect, unit):
        return False
    if (
        group.design.guided
        and subject(effect) in _NOT_FOR_MISSILES
        and UnitKind.MISSILE not in effect.units.kind
    ):
        return False
    if effect.unless:
        rivals = (one for one in battle.cards.held if one.card.name == effect.unless and not one.spent)
        if any(boat_mark(group) in one.hosts if one.hosts else one.owner == group.owner for one in rivals):
            return False
    return in_scope(held, effect, group) and is_among(effect.units, group, held)


def own_round(battle: Battle, group: Group, delay: int) -> int:
    """Return the round that the Group is in. Before and after its own fight, that is its first."""
    fighting = battle.phase is (Phase.GROUND if group.design.unit.kind is UnitKind.GROUND else Phase.SPACE)
    return max(1, battle.round - delay) if fighting else 1


def in_play(battle: Battle, special: Special) -> list[SpecialRule]:
    """Return each card's effect with this special that is in force."""
    found = battle.cards.specials.get(special)
    return [rule for rule in found if in_force(battle, rule.held, rule.effect)] if found else []


def reached(battle: Battle, source: SpecialRule) -> list[Group]:
    """Return the Groups still at the battle that the special works on in this round."""
    table, key = battle.figures.reached, (source.place, source.effect)
    if (found := table.get(key)) is None:
        found = table[key] = [
            index
            for index, group in enumerate(battle.groups)
            if reaches(battle, source.held, source.effect, group)
            and within(own_round(battle, group, group.status.late), source.effect.rounds)
        ]
    return [group for index in found if (group := battle.groups[index]).count]


def order_of(battle: Battle, held: Held) -> CardOrder:
    orders = battle.owner(held.owner).orders.cards
    return order_for(held.card, orders) if orders else held.usual_order


def is_wanted(battle: Battle, held: Held, ship: Group | None = None) -> bool:
    """Return whether the owner's standing orders use this card now, and for this ship if there is one."""
    if held.card.armed and not battle.owner(held.owner).orders.cards:
        return True
    order = order_of(battle, held)
    worthy = ship is None or ship.design.unit.cost >= order.worth
    return order.trigger is Trigger.PLAY and order.round <= max(1, battle.round) and worthy


def is_late(battle: Battle, group: Group) -> bool:
    """Return whether a delay still keeps the Group out of the space battle."""
    return group.status.late >= max(1, battle.round) and battle.phase in (Phase.APPROACH, Phase.SPACE)


def is_fighting(battle: Battle, group: Group) -> bool:
    """Return whether the Group is in space with the rest: not hidden, aboard, kept aside or still to come."""
    return group.position is Position.SPACE and not is_late(battle, group)
