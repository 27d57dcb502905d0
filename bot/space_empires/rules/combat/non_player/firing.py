"""A Group's fire in a battle where some force plays itself."""

from msgspec.structs import replace

from bot.rules.core.dice import Dice
from bot.rules.core.events import Event, Sink
from bot.space_empires.rules.combat.firing_order import intercepts
from bot.space_empires.rules.combat.non_player.aiming import COUNTERS, pick
from bot.space_empires.rules.combat.retreat import retreat, retreatable
from bot.space_empires.rules.combat.shooting import shoot
from bot.space_empires.rules.combat.strengths import strengths
from bot.space_empires.rules.combat.targeting import aim, can_board, targets
from bot.space_empires.rules.combat.volleys.duels import duel
from bot.space_empires.rules.effects.profiles import profile, rules_for
from bot.space_empires.rules.enums import DIE, Silhouette, Trait
from bot.space_empires.rules.model.event_parts import record_book_rule
from bot.space_empires.rules.model.events import Fired, ShotResult
from bot.space_empires.rules.model.orders import Doctrine, Retreat
from bot.space_empires.rules.model.state import Battle, Group
from bot.space_empires.rules.units.effects import AIMS, Special

_CHEAPEST_UP_TO = 5
_CHAIN_MARGIN = 2
_IRREPLACEABLE = 1000
_SWALLOW, _WEAKEST, _BOOK, _MONSTER = Special.SWALLOW, Doctrine.WEAKEST, Retreat.BOOK, Trait.MONSTER


def fire_by_the_book(battle: Battle, group: Group, early: bool, dice: Dice, sink: Sink) -> None:
    """Fire as the Group's book says, unless it has none or its owner has ordered other targets."""
    own, orders = profile(battle, group), battle.owner(group.owner).orders
    if AIMS not in own.memo:
        own.memo[AIMS] = next((special for special in AIMS if own.always(special)), None)
    way: Special | None = own.memo[AIMS]
    if orders.retreat is _BOOK and group.damage and not early:
        _withdraw_if_crippled(battle, group, dice, sink)
    if way is _SWALLOW:
        _swallow(battle, group, dice, sink)
    elif way and not orders.priorities and orders.doctrine is _WEAKEST and not group.design.boards:
        _fire_by_priority(battle, group, way, early, dice, sink)
    else:
        while group.ready and (target := aim(battle, group, early)) and _can_harm(battle, group, target):
            shoot(battle, group, target, group.ready, dice, sink)


def _can_harm(battle: Battle, firer: Group, target: Group) -> bool:
    """No die is rolled at a monster that it could not hit."""
    if _MONSTER not in target.design.unit.traits or can_board(battle, firer, target):
        return True
    shot = duel(battle, firer, target)
    return shot.needed > 0 or not shot.settled


def _withdraw_if_crippled(battle: Battle, group: Group, dice: Dice, sink: Sink) -> None:
    for rule in rules_for(battle, group, Special.RETREAT_DAMAGED):
        if group.damage >= rule.amount and retreatable(battle, group):
            record_book_rule(
                battle, group.side, f"{group.mark} has {group.damage} damage, so it leaves", sink
            )
            retreat(battle, group, 1, dice, sink)


def _fire_by_priority(
    battle: Battle, group: Group, way: Special, early: bool, dice: Dice, sink: Sink
) -> None:
    while group.ready and (legal := targets(battle, group, early)):
        # A shot at a Missile is worth taking early only if it is the one that the book would take anyway.
        waits = early and intercepts(battle, battle.order[battle.cursor])
        target, reason = pick(battle, group, targets(battle, group) if waits else legal, way)
        if (waits and target not in legal) or not _can_harm(battle, group, target):
            return
        first = len(sink) if sink else 0
        # Once a damaged ship is gone, the rest of its Group may no longer be the best target.
        shots = min(group.ready, target.hit_points - target.damage) if target.damage else group.ready
        shoot(battle, group, target, shots, dice, sink)
        if sink is not None:
            sink[first:] = [_with_reason(event, COUNTERS if early else reason) for event in sink[first:]]


def _with_reason(event: Event, reason: str) -> Event:
    return replace(event, notes=(*event.notes, f"why: {reason}")) if isinstance(event, Fired) else event


def _worth(ship: Group) -> int:
    unit = ship.design.unit
    return _IRREPLACEABLE if unit.silhouette is Silhouette.FLAGSHIP else unit.cost


def _swallow(battle: Battle, group: Group, dice: Dice, sink: Sink) -> None:
    """Roll for each attack's prey, and attack again after an easy catch (SSB 3.6)."""
    while group.ready and (legal := targets(battle, group)):
        face = dice.roll(DIE)
        sign, end = (1, "cheapest") if face <= _CHEAPEST_UP_TO else (-1, "dearest")
        # A tie is its enemy's to break: the ship hardest to swallow, and then the weakest gun.
        prey = min(
            legal,
            key=lambda one: (
                one.design.guided,
                sign * _worth(one),
                duel(battle, group, one).needed,
                strengths(battle, one).shot.total,
            ),
        )
        record_book_rule(battle, group.side, f"{group.mark} reaches for the {end} ship", sink, [face])
        events: list[Event] = []
        shoot(battle, group, prey, 1, dice, events)
        fired = next(event for event in events if isinstance(event, Fired))
        shot = fired.shots[0]
        chains = shot.effect is ShotResult.DESTROYED and shot.face <= fired.to_hit - _CHAIN_MARGIN
        group.ready += chains
        if sink is not None:
            note = f"{_CHAIN_MARGIN} or more under its need, so it attacks again"
            told = replace(fired, damage=1, notes=("a hit swallows the ship whole", *[note] * chains))
            sink += [told if event is fired else event for event in events]
