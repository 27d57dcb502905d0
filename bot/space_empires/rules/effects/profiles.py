"""What the cards in play do to one Group as things stand. Every rule that a card can change reads it here."""

from bot.space_empires.rules.effects.reach import in_force, is_among, own_round, reaches
from bot.space_empires.rules.enums import Tech, Terrain
from bot.space_empires.rules.model.cards import Held, Rule, SpecialRule, StatRule
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.profile import Profile
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.content import CardKind
from bot.space_empires.rules.units.effects import (
    AddToStat,
    Affects,
    Effect,
    Refit,
    Roll,
    Special,
    SpecialEffect,
    Stat,
    StatEffect,
    subject,
    within,
)

_CANCELLED_BY = {Tech.ATTACK: Terrain.ASTEROIDS, Tech.DEFENSE: Terrain.NEBULA}


def profile(battle: Battle, group: Group) -> Profile:
    table = battle.figures.profiles
    if (found := table.get(group.mark)) is None:
        found = table[group.mark] = _work_out(battle, group)
    return found


def _work_out(battle: Battle, group: Group) -> Profile:
    rules = {
        # Two copies of a card count once, unless each is played from the hand (39.3).
        (place if held.card.kind is CardKind.RESOURCE else held.card.name, effect): Rule(
            place, held, effect, _amount(battle, held, effect, group)
        )
        for place, held in enumerate(battle.cards.held)
        for effect in held.card.effects
        if reaches(battle, held, effect, group) and in_force(battle, held, effect)
    }.values()
    delay = max(0, sum(rule.amount for rule in rules if subject(rule.effect) is Stat.DELAY))
    now = own_round(battle, group, delay)
    current = (rule for rule in rules if isinstance(rule.effect, Refit) or within(now, rule.effect.rounds))
    return Profile(group.design, current, delay)


def stat_rules(
    battle: Battle, group: Group, stat: Stat, roll: Roll | None = None, against: Group | None = None
) -> list[StatRule]:
    """Return the changes to one of its numbers: those on its counter, and any `against` this Group."""
    if stat not in battle.cards.concerns:
        return []
    return [rule for rule in profile(battle, group).stats(stat, roll) if _works(battle, rule, group, against)]


def special_rules(
    battle: Battle, group: Group, name: str, roll: Roll | None = None, against: Group | None = None
) -> list[SpecialRule]:
    """Return the Group's specials of one name: those that always work, and any `against` this Group."""
    if name not in battle.cards.concerns:
        return []
    found = profile(battle, group).specials(name, roll)
    return [rule for rule in found if _works(battle, rule, group, against)]


def rule_of(battle: Battle, owner: int, special: Special) -> SpecialRule | None:
    """Return the first such special that any Group in the owner's line has."""
    return next((rule for g in battle.line_of(owner) for rule in special_rules(battle, g, special)), None)


def _works(battle: Battle, rule: Rule[Effect], group: Group, other: Group | None) -> bool:
    if other is None:
        return not rule.conditional
    among = is_among(rule.effect.against, other, rule.held, profile(battle, other).size)
    return among and (not rule.effect.one_ship or first_ship_shots(group) > 0)


def first_ship_shots(group: Group) -> int:
    """Return how many shots the Group's first ship has left."""
    return group.ready - (group.count - group.screened - 1) * group.shots


def _amount(battle: Battle, held: Held, effect: Effect, group: Group) -> int:
    if isinstance(effect, Refit) or effect.times is None:
        return effect.to if isinstance(effect.to, int) else effect.amount
    if _CANCELLED_BY.get(effect.times) in battle.terrain:
        return 0
    source = battle.marked(held.hosts[0]) if effect.on is Affects.OTHERS and held.hosts else group
    return (
        0
        if _is_shut_down(battle, held, effect, source)
        else effect.amount * source.design.level(effect.times)
    )


def _is_shut_down(battle: Battle, held: Held, scaled: StatEffect | SpecialEffect, group: Group) -> bool:
    """Return whether an enemy's card has taken from the Group the tech that this effect goes by (#94)."""
    return any(
        isinstance(effect, AddToStat)
        and (effect.times is scaled.times and effect.amount < 0 and set(effect.roll) & set(scaled.roll))
        and within(own_round(battle, group, group.status.late), effect.rounds)
        and (reaches(battle, rival, effect, group) and in_force(battle, rival, effect))
        for rival in battle.cards.held
        if held.owner % 2 == group.side != rival.owner % 2
        for effect in rival.card.effects
    )
