"""Whether a card can be played now, and on which Groups."""

from collections.abc import Callable

from bot.space_empires.rules.combat.firing_order import weapon_class
from bot.space_empires.rules.combat.retreat import fighting_power
from bot.space_empires.rules.combat.screening import firing
from bot.space_empires.rules.effects.profiles import profile
from bot.space_empires.rules.effects.reach import is_among, is_late
from bot.space_empires.rules.enums import Silhouette, UnitKind, WeaponClass
from bot.space_empires.rules.model.cards import Held
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.specials.costly_shots import pays
from bot.space_empires.rules.specials.definition import Occasion
from bot.space_empires.rules.units.cards import CardOrder, lowers_attack_for_good
from bot.space_empires.rules.units.content import Choose, Prerequisite
from bot.space_empires.rules.units.effects import AddToStat, Affects, Moment, Stat


def _three_hulls(battle: Battle, held: Held) -> bool:
    ships = (g for g in battle.line_of(held.owner) if not (g.design.guided or is_late(battle, g)))
    return len({profile(battle, group).size for group in ships}) >= 3


def _no_enemy_base(battle: Battle, held: Held) -> bool:
    """Return whether the enemy has none. After round 1 alone, it also takes one to have fallen (#133)."""
    fixed = (g for g in battle.groups if g.side != held.owner % 2 and g.design.unit.kind is UnitKind.FIXED)
    bases = [
        g for g in fixed if g.design.unit.fielded and g.design.unit.silhouette is not Silhouette.SHIPYARD
    ]
    return not any(group.count for group in bases) and (battle.round != 2 or bool(bases))


NEEDS: dict[Prerequisite, Callable[[Battle, Held], bool]] = {
    Prerequisite.THREE_HULLS: _three_hulls,
    Prerequisite.MORE_SHIPS: lambda battle, held: (
        firing(battle, held.owner % 2) > firing(battle, 1 - held.owner % 2)
    ),
    Prerequisite.COMPANY: lambda battle, held: any(
        g.mark not in held.hosts for g in battle.line_of(held.owner)
    ),
    Prerequisite.NO_ENEMY_BASE: _no_enemy_base,
}


def candidates(battle: Battle, held: Held, choose: Choose, order: CardOrder, at: Occasion) -> list[Group]:
    """Return the Groups that the card could be played on: those named, or else the best first."""
    if choose.among in ("lost", "own-lost"):
        pool = [battle.marked(mark) for mark in dict.fromkeys(at.lost)]
        pool = [group for group in pool if choose.among == "lost" or group.owner == held.owner]
    elif choose.among == "enemy":
        pool = battle.line(1 - held.owner % 2)
    elif choose.among == "fleet":
        pool = battle.line_of(held.owner)
    else:
        hosts = choose.among == "host"
        pool = [group for group in battle.line_of(held.owner) if (group.mark in held.hosts) == hosts]
    if at.moment in (Moment.TURN, Moment.EXPERIENCE):
        pool = [group for group in pool if group is at.group]
    taken = _under_other_copies(battle, held)
    pool = [
        group
        for group in pool
        if is_among(choose.units, group, held)
        and group.mark not in taken
        and group.design.unit.cost >= order.worth
        and not (held.card.leaves and _already_is(battle, group, held.card.leaves))
        and not (group.design.guided or (battle.round and is_late(battle, group)))
    ]
    if (order.targets and choose.among != "host") or choose.named:
        return [group for mark in order.targets for group in pool if group.mark == mark]
    if pool and at.moment is Moment.TURN and not order.round and lowers_attack_for_good(held.card):
        pool = [group for group in pool if pays(battle, held.card, group)]
    if choose.one_ship or choose.among in ("lost", "own-lost"):
        pool.sort(key=lambda group: (-group.design.unit.cost, -group.design.attack))
    else:
        pool.sort(key=lambda group: -fighting_power(battle, [group]))
    return sorted(pool, key=lambda group: _is_wasted_on(battle, held, group))


def _is_wasted_on(battle: Battle, held: Held, group: Group) -> bool:
    """Return whether the card would only take tech that the Group lacks, or better a class of A."""
    effects = [e for e in held.card.effects if e.on is Affects.CHOSEN and is_among(e.units, group, held)]
    return bool(effects) and all(
        isinstance(effect, AddToStat)
        and (
            (effect.times is not None and not group.design.level(effect.times))
            or (
                effect.stat is Stat.CLASS
                and effect.amount > 0
                and weapon_class(battle, group) is WeaponClass.A
            )
        )
        for effect in effects
    )


def _under_other_copies(battle: Battle, held: Held) -> set[str]:
    """Return the Groups that another copy of the card already changes, so that this one would add nothing."""
    if all(effect.on is not Affects.CHOSEN for effect in held.card.effects):
        return set()
    copies = (one for one in battle.cards.held if one is not held and one.card.name == held.card.name)
    return {mark for one in copies if one.owner % 2 == held.owner % 2 for mark in one.targets}


def _already_is(battle: Battle, group: Group, word: str) -> bool:
    """Return whether the Group is written with this word, or a card has just left it there."""
    return any(
        (one.card.word == word and (group.mark in one.hosts if one.hosts else one.owner == group.owner))
        or (one.card.leaves == word and group.mark in one.targets)
        for one in battle.cards.held
    )


def best_of(battle: Battle, held: Held, choose: Choose, ranked: list[Group]) -> list[Group]:
    chosen = ranked[: choose.count]
    if choose.whole_type:
        types = {group.design.unit.name for group in chosen}
        chosen = [
            g for side in {g.side for g in chosen} for g in battle.line(side) if g.design.unit.name in types
        ]
    return [g for g in battle.groups if choose.with_host and g.count and g.mark in held.hosts] + chosen
