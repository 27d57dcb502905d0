"""Step 9: from round 2 a ship may retreat on its turn, instead of firing."""

from collections.abc import Iterable

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.beams import tractored
from bot.space_empires.rules.combat.cargo import carried_fighters, surplus_cargo, surplus_fighters
from bot.space_empires.rules.combat.groups import cargo_for, of_kind, shrink
from bot.space_empires.rules.combat.strengths import strengths
from bot.space_empires.rules.effects.profiles import rule_of, special_rules, stat_rules
from bot.space_empires.rules.enums import DIE, SEATS, Silhouette, Terrain, UnitKind
from bot.space_empires.rules.model.cards import StatRule
from bot.space_empires.rules.model.event_parts import when, who
from bot.space_empires.rules.model.events import Retreated, StormRolled
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.orders import Retreat
from bot.space_empires.rules.model.profile import changed
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.effects import SetStat, Special, Stat
from bot.space_empires.rules.units.fleets import needs_carrier

_FIRST_RETREAT = 2
_TRAPPED_FROM = 9
_BASES = (Silhouette.BASE, Silhouette.STARBASE)
_MINE_HULL = 1.5
_OUTGUNNED = 4
"""By Lanchester's square law, this is like facing the same ships at two to one."""


def may_leave(battle: Battle, group: Group, anywhere: bool = False) -> bool:
    """Whether such a Group could ever retreat from this battle, to the usual hexes or to `anywhere`."""
    side, design = battle.sides[group.side], group.design
    mobile = design.unit.kind in (UnitKind.SHIP, UnitKind.FIGHTER) and design.seasoned and not design.colossal
    if any(not rule.effect.since for rule in special_rules(battle, group, Special.NO_RETREAT)):
        return False
    return mobile and (anywhere or battle.owner(group.owner).orders.can_retreat) and not side.trapped


def first_retreat(battle: Battle, group: Group) -> int:
    """Return the first round in which the Group may retreat."""
    if special_rules(battle, group, Special.NO_RETREAT):
        return battle.round + 1
    if not (rules := stat_rules(battle, group, Stat.RETREAT_ROUND)):
        return _FIRST_RETREAT + group.status.late
    own = _own_first_retreat(group, rules)
    # An enemy's card has the last word, but can only make it later.
    delays = [rule for rule in rules if rule.held.owner != group.owner]
    delays = [rule for rule in delays if rule.amount > own or not isinstance(rule.effect, SetStat)]
    return changed(own, delays) + group.status.late


def _own_first_retreat(group: Group, rules: list[StatRule]) -> int:
    return changed(_FIRST_RETREAT, [rule for rule in rules if rule.held.owner == group.owner])


def may_slip_away(battle: Battle, group: Group) -> bool:
    """Return whether cloaked ships may leave before round 1, which is a retreat too (16.1.2)."""
    first = _own_first_retreat(group, stat_rules(battle, group, Stat.RETREAT_ROUND))
    return first <= _FIRST_RETREAT and may_leave(battle, group)


def retreatable(battle: Battle, group: Group) -> int:
    """How many of a Group's ships can retreat on this turn of theirs."""
    now = battle.round
    if now < first_retreat(battle, group) or group.idle_until >= now or not may_leave(battle, group):
        return 0
    if not battle.ships(1 - group.side):
        return 0
    unit = group.design.unit
    ships = _unfired(group) + max(0, group.screened - group.leaving)
    ships = max(0, min(ships, group.count - group.leaving - tractored(battle, group)))
    if needs_carrier(group.design):
        carriers = (
            g for g in battle.line_of(group.owner) if may_leave(battle, g) and g.idle_until < battle.round
        )
        room = sum(carrier.count * carrier.design.unit.fighters for carrier in carriers)
        return max(0, min(ships, room - sum(g.leaving for g in carried_fighters(battle, group.owner))))
    if unit.fighters:
        # A carrier may not strand Fighters, so it needs room left behind or Fighters free to go along.
        free = sum(map(_free_to_go, carried_fighters(battle, group.owner)))
        return min(ships, max(0, free - surplus_fighters(battle, group.owner)) // unit.fighters)
    return ships


def _unfired(group: Group) -> int:
    return group.ready // group.shots if group.shots else group.count - group.screened


def _free_to_go(fighters: Group) -> int:
    return min(fighters.count, max(fighters.leaving, fighters.screened) + _unfired(fighters))


def storm_allows(battle: Battle, side: int, dice: Dice, sink: Sink) -> bool:
    """A side rolls once, when it first tries to leave an Ion Storm."""
    owner = battle.sides[side]
    if owner.trapped is None and Terrain.ION_STORM in battle.terrain:
        face = dice.roll(DIE)
        owner.trapped = trapped = face >= _TRAPPED_FROM
        if battle.attended:
            sink.append(StormRolled(**when(battle), seat=SEATS[side], face=face, trapped=trapped))
    return not owner.trapped


def retreat(battle: Battle, group: Group, count: int, dice: Dice, sink: Sink) -> None:
    """Screened ships go first. Ships that a storm holds back may still fire."""
    if not storm_allows(battle, group.side, dice, sink):
        return
    unscreened = max(0, count - max(0, group.screened - group.leaving))
    group.ready -= unscreened * group.shots
    if needs_carrier(group.design):
        group.leaving += count
        if battle.attended:
            sink.append(Retreated(**when(battle), group=who(group, count), waiting=True))
    else:
        depart(battle, group, count, sink)


def depart(battle: Battle, group: Group, count: int, sink: Sink) -> None:
    """Leave the battle, with the Fighters and cargo that have no other ship."""
    if battle.attended:
        sink.append(Retreated(**when(battle), group=who(group, count)))
    if count > group.screened or count == group.count:
        group.damage = 0
    group.screened = max(0, group.screened - count)
    group.leaving = max(0, group.leaving - count)
    group.retreated += count
    shrink(group, count)
    if room := count * group.design.unit.fighters:
        for fighters in sorted(carried_fighters(battle, group.owner), key=lambda g: -g.leaving):
            stranded = min(surplus_fighters(battle, group.owner), _free_to_go(fighters))
            if going := min(room, max(fighters.leaving, stranded)):
                depart(battle, fighters, going, sink)
                room -= going
    for cargo in sorted(cargo_for(battle, group), key=lambda cargo: not cargo.design.fighter):
        if (going := min(cargo.count, surplus_cargo(battle, group.owner))) > 0:
            depart(battle, cargo, going, sink)
    battle.sides[group.side].withdrew = not battle.ships(group.side)


def lost_half(battle: Battle, owner: int, last_round: bool = False) -> bool:
    """Return whether the owner has lost half its ships by CP, now or as the latest round began."""
    ships = [group for group in battle.groups_of(owner) if group.design.seasoned]
    lost = sum((g.before.lost if last_round else g.lost) * g.design.unit.cost for g in ships)
    return lost > 0 and 2 * lost >= sum((g.count + g.lost + g.retreated) * g.design.unit.cost for g in ships)


def fighting_power(battle: Battle, groups: Iterable[Group]) -> int:
    """Return the Groups' firepower times their staying power, roughly."""
    fire = armor = 0
    for group in groups:
        design, own = group.design, strengths(battle, group)
        weapon = design.missile or design.unit
        fire += group.count * max(1, own.attack.total - 1) * design.unit.shots * weapon.damage
        armor += (group.count * group.hit_points - group.damage) * (4 + max(0, own.defense.total))
    return fire * armor


def outgunned(battle: Battle, side: int) -> bool:
    """Return whether the side is as badly off as if it faced its own ships at two to one."""
    ours, theirs = (fighting_power(battle, battle.line(one)) for one in (side, 1 - side))
    return ours * _OUTGUNNED <= theirs


def should_retreat(battle: Battle, owner: int) -> bool:
    """Return whether the owner's standing orders now call for its whole fleet to leave."""
    rule = battle.owner(owner).orders.retreat
    if rule is Retreat.HALF:
        return lost_half(battle, owner)
    if rule is Retreat.OUTGUNNED:
        return outgunned(battle, owner % 2)
    if rule is Retreat.BOOK:
        return outweighed(battle, owner)
    return rule is Retreat.NOW


def hull_points(battle: Battle, side: int) -> float:
    """Return the side's hulls as SSB 7.8.2 counts them: at least 1 each, and a Base double."""
    ships = (group for group in battle.ships(side) if not special_rules(battle, group, Special.UNCOUNTED))
    hulls = sum(g.count * g.design.hull * (2 if g.design.unit.silhouette in _BASES else 1) for g in ships)
    return hulls + _MINE_HULL * sum(group.count for group in of_kind(battle, side, UnitKind.MINE))


def outweighed(battle: Battle, owner: int) -> bool:
    """Return whether the enemy has the hulls from which the owner's book has it retreat."""
    rule, side = rule_of(battle, owner, Special.RETREAT_OUTWEIGHED), owner % 2
    return rule is not None and hull_points(battle, 1 - side) >= rule.amount * hull_points(battle, side)
