"""Step 3: which Groups can be fired at, and which one standing orders pick."""

from bot.space_empires.rules.combat.beams import shielded
from bot.space_empires.rules.combat.fire import to_hit
from bot.space_empires.rules.combat.fire.attacks import can_board
from bot.space_empires.rules.combat.firing_order import fires_early_at, intercepts
from bot.space_empires.rules.effects.profiles import special_rules
from bot.space_empires.rules.effects.reach import is_late
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.effects import Special, Stat

_OUTCLASSED = 3


def can_target(battle: Battle, firer: Group, target: Group, by_cards: bool = True) -> bool:
    return (
        target.count > target.screened
        and not (target.design.covered and _has_fighter_cover(battle, target.side))
        and not (target.experience - firer.experience >= _OUTCLASSED and _outclassed(battle, firer, target))
        and not (
            (firer.status.bound or battle.cards.guards_ships) and by_cards and _barred(battle, firer, target)
        )
    )


def _is_open(battle: Battle, firer: Group, target: Group) -> bool:
    exposed = target.count - target.screened > shielded(battle, target)
    return exposed and can_target(battle, firer, target, by_cards=False)


def _barred(battle: Battle, firer: Group, target: Group) -> bool:
    """Return whether a card guards the target, or makes the firer shoot at another first."""
    if not _is_open(battle, firer, target):
        return True
    if firer.status.bound and _is_open(battle, firer, battle.marked(firer.status.bound_to)):
        return target.mark != firer.status.bound_to
    return bool(special_rules(battle, target, Special.SHELTERED)) and any(
        _is_open(battle, firer, other) and not special_rules(battle, other, Special.SHELTERED)
        for other in battle.ships(target.side)
    )


def _has_fighter_cover(battle: Battle, side: int) -> bool:
    fighters = [g for g in battle.line(side) if g.design.fighter and not (g.screened and is_late(battle, g))]
    return bool(fighters) and not any(group.screened for group in fighters)


def _outclassed(battle: Battle, firer: Group, target: Group) -> bool:
    """A Group three levels above the firer is safe while a less experienced one can be fired at."""
    return firer.design.seasoned and any(
        group.design.seasoned
        and group.experience < target.experience
        and group.count > group.screened + shielded(battle, group)
        and not (group.design.covered and _has_fighter_cover(battle, group.side))
        for group in battle.line(target.side)
    )


def targets(battle: Battle, firer: Group, early: bool = False) -> list[Group]:
    """Every legal target, the best first. Point Defense goes for Fighters, and boarders for a prize."""
    ranked = (battle.groups[index] for index in battle.targets_of(firer.owner))
    legal = [target for target in ranked if can_target(battle, firer, target)]
    if early and firer.design.unit.force:
        stat = Stat.TACTICS if intercepts(battle, battle.order[battle.cursor]) else Stat.CLASS
        return [target for target in legal if fires_early_at(battle, firer, target, stat)]
    if early:
        return [target for target in legal if target.design.fighter]
    if firer.design.point_defense:
        legal.sort(key=lambda target: not target.design.fighter)
    if firer.design.boards:
        named = bool(battle.owner(firer.owner).orders.priorities)

        def appeal(target: Group) -> int:
            if not can_board(battle, firer, target):
                return 0
            return 1 if named else to_hit.needed(battle, firer, target) * max(1, target.design.unit.cost)

        legal.sort(key=appeal, reverse=True)
    return legal


def aim(battle: Battle, firer: Group, early: bool) -> Group | None:
    """Return the first of `targets`. Most Groups have no preference, and need not list the rest."""
    if early or firer.design.point_defense or firer.design.boards:
        return next(iter(targets(battle, firer, early)), None)
    groups = battle.groups
    for index in battle.targets_of(firer.owner) if firer.ally else battle.sides[1 - firer.side].line:
        if groups[index].count and can_target(battle, firer, groups[index]):
            return groups[index]
    return None
