"""When a solo opponent declines a fight, or leaves one."""

from collections.abc import Iterator

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.groups import of_kind
from bot.space_empires.rules.combat.mines import unswept
from bot.space_empires.rules.effects.profiles import profile, rule_of, stat_rules
from bot.space_empires.rules.effects.reach import order_of
from bot.space_empires.rules.enums import Force, Silhouette, Tech, Term, UnitKind
from bot.space_empires.rules.model.event_parts import record_book_rule
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import ATTACKING, Battle
from bot.space_empires.rules.units.effects import Special, Stat

_PERCENTILE = 100
_DAUNTING_HULL = 3


def _ships(battle: Battle, owner: int) -> list[Group]:
    """Return the owner's part of the line without Missiles, and with the Groups that are gone."""
    groups = (battle.groups[index] for index in battle.sides[owner % 2].line)
    return [group for group in groups if group.owner == owner and not group.design.guided]


def _all_raiders(battle: Battle, owner: int) -> bool:
    return all(group.design.cloak for group in battle.line_of(owner))


def _uncountered(battle: Battle, side: int) -> bool:
    own, enemy = battle.line(side), battle.line(1 - side)

    def lacks(tech: Tech) -> bool:
        return not any(group.design.level(tech) for group in own)

    return any(
        group.cloaked
        or (group.design.fighter and lacks(Tech.POINT_DEFENSE))
        or (group.design.missile and lacks(Tech.JAMMER))
        or (group.design.boards and lacks(Tech.SECURITY))
        for group in enemy
    )


def morale(battle: Battle, owner: int) -> Iterator[Term]:
    """Yield the parts of the owner's Morale, in which higher is worse (SSB 13.53)."""
    side = owner % 2
    own, enemy = _ships(battle, owner), battle.line(1 - side)
    damaged, destroyed = sum(bool(g.damage) for g in own), sum(g.lost for g in own)
    if _all_raiders(battle, owner):
        destroyed += sum(g.count for g in enemy if profile(battle, g).size >= _DAUNTING_HULL)
        destroyed += unswept(battle) if side == ATTACKING else 0
    useless = any(g.design.fighter or g.design.cloak or g.design.boards for g in own if g.count)
    parts = {
        "to start": 1,
        "damaged": damaged,
        "enemy damaged": -sum(bool(group.damage) for group in enemy),
        "destroyed": 2 * destroyed,
        # The book's example counts one ship of two as over half.
        "half hurt": 2 * (damaged + destroyed) >= sum(g.count + g.lost + g.retreated for g in own),
        "uncountered tech": _uncountered(battle, side),
        "Fleet Size Bonus": 2 * (battle.sides[1 - side].bonus - battle.sides[side].bonus),
        "useless ships": 3 if useless and any(g.design.unit.force is Force.MACHINE for g in enemy) else 0,
    }
    for group in own:
        for rule in stat_rules(battle, group, Stat.MORALE) if group.count else ():
            parts[rule.effect.units.code[0] if rule.effect.units.code else rule.name] = rule.amount
    yield from (Term(label, int(value)) for label, value in parts.items() if value)


def fails_morale(battle: Battle, owner: int, outcome: str, dice: Dice, sink: Sink) -> bool:
    """Check the owner's Morale if a check is due, and return whether it failed."""
    rule = rule_of(battle, owner, Special.CHECK_MORALE)
    hurt = any(g.damage or g.lost for g in _ships(battle, owner))
    if rule is None or not (
        (hurt and battle.round > 1) or (_all_raiders(battle, owner) and battle.round != 1)
    ):
        return False
    terms = list(morale(battle, owner))
    level, track = max(1, sum(term.value for term in terms)), order_of(battle, rule.held).track
    told = f"Morale is {level} ({', '.join(f'{term.value:+} {term.label}' for term in terms)})"
    if not track:
        record_book_rule(battle, owner, f"{told}. No track was typed, so check it on your player aid", sink)
        return False
    face, limit = dice.roll(_PERCENTILE), track[min(level, len(track)) - 1]
    failed = face <= limit
    text = f"{told}, which fails on {limit} or less: it {outcome if failed else 'fights on'}"
    record_book_rule(battle, owner, text, sink, [face], _PERCENTILE, notable=failed)
    return failed


def declines(battle: Battle, owner: int, dice: Dice, sink: Sink) -> bool:
    """Return whether a fleet of cloaked Raiders stays hidden (SSB 4.7.2, 6.9.5 and 13.53)."""
    if not _all_raiders(battle, owner):
        return False
    enemy = [*battle.line(1 - owner % 2), *of_kind(battle, 1 - owner % 2, UnitKind.MINE)]
    if not enemy:
        return False
    ours, theirs = (sum(g.count * g.design.unit.cost for g in one) for one in (battle.line_of(owner), enemy))
    flagship = any(group.design.unit.silhouette is Silhouette.FLAGSHIP for group in enemy)
    if (rule_of(battle, owner, Special.HIDE_UNLESS_DEARER) and ours <= theirs) or (
        rule_of(battle, owner, Special.HIDE_FROM_DEARER) and ours < theirs * (1 + flagship)
    ):
        text = f"the Raiders decline battle, with {ours} CP against {theirs}"
        text += " and a Flagship" if flagship else ""
        record_book_rule(battle, owner, text, sink, notable=True)
        return True
    return fails_morale(battle, owner, "stays hidden", dice, sink)
