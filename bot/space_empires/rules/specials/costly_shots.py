"""Whether a shot is worth a card that strengthens it, and leaves its ship with less attack for good."""

from bot.space_empires.rules.combat.fire.targeting import aim
from bot.space_empires.rules.combat.fire.to_hit import chance, needed
from bot.space_empires.rules.combat.strengths import strengths
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.content import Card
from bot.space_empires.rules.units.effects import AddToStat, Stat

_CAUTION = 1.4
"""How well the shot must repay the fire given up, since a battle's length is only a guess."""


def pays(battle: Battle, card: Card, group: Group) -> bool:
    """Return whether the damage gained now outweighs what the ship would do in the rest of the battle."""
    if (target := aim(battle, group, False)) is None:
        return False
    own, weapon = strengths(battle, group), group.design.missile or group.design.unit
    boost = dict.fromkeys((Stat.ATTACK, Stat.DAMAGE), 0)
    for effect in card.effects:
        if isinstance(effect, AddToStat) and effect.stat in boost and effect.amount > 0:
            boost[effect.stat] += effect.amount * (own.attack_tech if effect.times else 1)
    roll, left = needed(battle, group, target), target.hit_points - target.damage
    plain = chance(roll) * min(left, weapon.damage)
    gain = chance(roll + boost[Stat.ATTACK]) * min(left, weapon.damage + boost[Stat.DAMAGE]) - plain
    loss = plain - chance(max(1, roll - own.shot.terms[0].value - own.attack_tech)) * min(left, weapon.damage)
    rounds = min(_rounds_to_win(battle, side) for side in (0, 1))
    return gain > 0 and gain >= _CAUTION * loss * (rounds - 1)


def _rounds_to_win(battle: Battle, side: int) -> float:
    """Return how long the side would take to destroy the other, firing as it does now."""
    enemy = battle.ships(1 - side)
    hits = sum(group.count * group.hit_points - group.damage for group in enemy)
    ships = max(1, sum(group.count for group in enemy))
    armor = sum(group.count * strengths(battle, group).defense.total for group in enemy) // ships
    fire = sum(
        g.count * g.design.unit.shots * chance(max(1, strengths(battle, g).shot.total - armor))
        for g in battle.line(side)
    )
    return hits / fire if fire else float("inf")
