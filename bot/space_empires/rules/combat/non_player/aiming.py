"""The target that a force's book gives one of its Groups, and the reason."""

from collections.abc import Callable
from typing import NamedTuple

from bot.space_empires.rules.combat.fire import to_hit
from bot.space_empires.rules.combat.fire.attacks import can_board, shot
from bot.space_empires.rules.combat.firing_order import fires_early_at
from bot.space_empires.rules.combat.groups import could_invade
from bot.space_empires.rules.combat.screening import firing, has_fleet_size_bonus
from bot.space_empires.rules.combat.strengths import strengths
from bot.space_empires.rules.effects.dealing import carried
from bot.space_empires.rules.effects.profiles import profile
from bot.space_empires.rules.enums import Tech, Trait
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.content import CardKind
from bot.space_empires.rules.units.effects import Special

COUNTERS = "what it is built to counter"
_PRIZE_WORTH = 2
"""In ships: boarders take one from their enemy, and add it to their own side."""


class Priority(NamedTuple):
    reason: str
    rank: Callable[[Battle, Group, Group], float]
    """From the firer and a target. The lowest is shot first."""


def _hit_chance(battle: Battle, firer: Group, target: Group) -> float:
    return to_hit.chance(to_hit.with_hidden_tech(battle, firer, target))


def _threat(battle: Battle, firer: Group, target: Group) -> float:
    """Return the damage that one of the target's ships should do to the firer in a round."""
    if can_board(battle, target, firer):
        return to_hit.chance(to_hit.needed(battle, target, firer)) * firer.hit_points * _PRIZE_WORTH
    gun = battle.groups[target.partner] if target.design.missile else target
    return _hit_chance(battle, gun, firer) * shot(battle, gun, firer).damage * target.shots


def _ease(battle: Battle, firer: Group, target: Group) -> float:
    """Return the share of a kill that one shot should make."""
    hits = -((target.damage - target.hit_points) // shot(battle, firer, target).damage)
    return _hit_chance(battle, firer, target) / hits


def _is_harmful_fighter(battle: Battle, firer: Group, target: Group) -> bool:
    monster = Trait.MONSTER in firer.design.unit.traits
    return monster and target.design.fighter and to_hit.with_hidden_tech(battle, target, firer) > 0


def _swarmed(battle: Battle, firer: Group) -> bool:
    own = (held for held in battle.cards.held if held.met and held.owner == firer.owner)
    return any(effect.facing and effect.facing.ships for held in own for effect in held.card.effects)


def _easiest_when_swarmed(battle: Battle, firer: Group, target: Group) -> float:
    swarmed = _swarmed(battle, firer) and _threat(battle, firer, target)
    return -_ease(battle, firer, target) if swarmed else 0


def _is_countered(battle: Battle, firer: Group, target: Group) -> bool:
    scans = firer.design.level(Tech.SCANNER) and target.design.cloak
    jams = firer.design.level(Tech.JAMMER) and target.design.missile
    return bool(scans or jams) or fires_early_at(battle, firer, target)


def _enemy_nears_bonus(battle: Battle, firer: Group) -> bool:
    return has_fleet_size_bonus(firing(battle, 1 - firer.side) + 1, firing(battle, firer.side))


def _experience_rank(battle: Battle, firer: Group, target: Group) -> int:
    return -target.experience - sum(held.card.kind is CardKind.CREW for held in carried(battle, target))


_SHIPS_FIRST = Priority("ships come before Missiles", lambda battle, firer, target: target.design.guided)
_COUNTERED = Priority(COUNTERS, lambda *pair: not fires_early_at(*pair))
_SMALLEST = Priority("the smallest hull", lambda battle, firer, target: profile(battle, target).size)
_SOFTEST = Priority("the lowest defense", lambda battle, firer, one: strengths(battle, one).defense.total)
_HARDEST = Priority("the highest attack", lambda battle, firer, one: -strengths(battle, one).attack.total)

PRIORITIES = {
    Special.AIM_AT_THREATS: (
        _SHIPS_FIRST,
        _COUNTERED,
        Priority("Fighters are its weakness", lambda *pair: not _is_harmful_fighter(*pair)),
        Priority("the easiest kill, as large fleets are its weakness", _easiest_when_swarmed),
        Priority("the worst threat that it can soonest destroy", lambda *s: -_threat(*s) * _ease(*s)),
        Priority("the easiest kill", lambda *pair: -_ease(*pair)),
    ),
    Special.AIM_AT_SMALLEST: (  # SSB 7.11.2
        _COUNTERED,
        _SMALLEST,
        _SOFTEST,
        _HARDEST,
        Priority("it has yet to fire", lambda battle, firer, target: not target.ready),
    ),
    Special.AIM_AS_BOT: (  # SSB 13.53
        _SHIPS_FIRST,
        Priority(
            "it carries troops that could land", lambda battle, firer, one: not could_invade(battle, one)
        ),
        Priority("it could board", lambda battle, firer, target: not target.design.boards),
        Priority(COUNTERS, lambda *pair: not _is_countered(*pair)),
        Priority(
            "the smallest hull, to deny the Fleet Size Bonus",
            lambda battle, firer, target: _enemy_nears_bonus(battle, firer) and profile(battle, target).size,
        ),
        Priority(
            "the easiest to hit, to deny the Fleet Size Bonus",
            lambda battle, firer, one: (
                _enemy_nears_bonus(battle, firer) and -to_hit.with_hidden_tech(battle, firer, one)
            ),
        ),
        Priority("the most damaged", lambda battle, firer, target: -target.damage),
        _SMALLEST,
        _SOFTEST,
        _HARDEST,
        Priority("the most experienced", _experience_rank),
        Priority("the fastest", lambda battle, firer, target: -target.design.level(Tech.MOVE)),
        Priority("the best Tactics", lambda battle, firer, target: -target.design.level(Tech.TACTICS)),
    ),
}


def best_targets(battle: Battle, firer: Group, legal: list[Group], aim: Special) -> tuple[list[Group], str]:
    """Return the targets that the book ranks first, and the last priority that ruled others out."""
    reason = "the only target" if len(legal) == 1 else "one of equal targets"
    for priority in PRIORITIES[aim]:
        if len(legal) == 1:
            break
        ranks = [priority.rank(battle, firer, target) for target in legal]
        if (best := min(ranks)) != max(ranks):
            legal = [target for target, rank in zip(legal, ranks, strict=True) if rank == best]
            reason = priority.reason
    return legal, reason
