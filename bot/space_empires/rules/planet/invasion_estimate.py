"""Whether an invasion should succeed, judged without dice for the orders that bombard only as needed."""

from bot.space_empires.rules.combat.fire.to_hit import chance
from bot.space_empires.rules.combat.groups import troops
from bot.space_empires.rules.combat.strengths import strengths
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, Battle
from bot.space_empires.rules.planet.colonies import SIZES
from bot.space_empires.rules.planet.invasion import drop_ship_room

_SAFE_LEAD = 2.5
"""In firepower times staying power, by Lanchester's square law."""


def largest_winnable(battle: Battle) -> int:
    """Return the most CP at which the troops aboard should take the colony, or 1 if there is none."""
    battle = battle.copy()  # The defender's cards may be secret.
    battle.set_cards([held for held in battle.cards.held if held.owner % 2 == ATTACKING])
    assert battle.colony
    return max((cp for cp in SIZES if 1 <= cp <= battle.colony.cp and _should_win(battle, cp)), default=1)


def _should_win(battle: Battle, cp: int) -> bool:
    invaders = troops(battle, ATTACKING, Position.ABOARD)
    defenders = [*troops(battle, DEFENDING, Position.SURFACE), Group("D0", DEFENDING, battle.militia, cp)]
    our_fire = _damage_a_round(battle, invaders, defenders)
    their_fire = _damage_a_round(battle, defenders, invaders)
    dropped = sum(drop_ship_room(battle, owner) for owner in battle.owners_of(ATTACKING))
    unanswered = their_fire if dropped < sum(group.count for group in invaders) else 0
    ours, theirs = our_fire * (_hit_points(invaders) - unanswered), their_fire * _hit_points(defenders)
    return ours >= _SAFE_LEAD * theirs


def _hit_points(groups: list[Group]) -> int:
    return sum(group.count * group.hit_points for group in groups)


def _damage_a_round(battle: Battle, firers: list[Group], targets: list[Group]) -> float:
    weighted = sum(strengths(battle, group).defense.total * _hit_points([group]) for group in targets)
    defense = weighted / _hit_points(targets)
    return sum(
        group.count
        * group.design.unit.shots
        * group.design.unit.damage
        * chance(max(1, round(strengths(battle, group).shot.total - defense)))
        for group in firers
    )
