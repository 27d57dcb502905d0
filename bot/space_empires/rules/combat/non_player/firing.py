"""A Group's fire in a battle where some force plays itself."""

from msgspec.structs import replace

from bot.rules.core.dice import Dice
from bot.rules.core.events import Event, Sink
from bot.space_empires.rules.combat.fire import to_hit
from bot.space_empires.rules.combat.fire.attacks import can_board, shot
from bot.space_empires.rules.combat.fire.shooting import shoot
from bot.space_empires.rules.combat.fire.targeting import targets
from bot.space_empires.rules.combat.firing_order import intercepts
from bot.space_empires.rules.combat.non_player.aiming import COUNTERS, best_targets
from bot.space_empires.rules.combat.picks import forget_picks, picked
from bot.space_empires.rules.combat.retreat import retreat, retreatable
from bot.space_empires.rules.combat.strengths import strengths
from bot.space_empires.rules.effects.dealing import carried
from bot.space_empires.rules.effects.profiles import profile, special_rules
from bot.space_empires.rules.enums import DIE, Silhouette, Trait
from bot.space_empires.rules.model.event_parts import record_book_rule
from bot.space_empires.rules.model.events import Fired, ShotResult
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.orders import Doctrine, Retreat
from bot.space_empires.rules.model.state import Battle, PickKind, UnitPick
from bot.space_empires.rules.units.effects import Special

_CHEAPEST_UP_TO = 5
_PREY = (PickKind.CHEAPEST_PREY, PickKind.DEAREST_PREY)
_CHAIN_MARGIN = 2
_IRREPLACEABLE = 1000
_ROLL_FOR_TIES = (Special.AIM_AT_SMALLEST, Special.AIM_AS_BOT)
"""SSB 7.3.8 and 13.53. The other books leave the choice to a player."""


def own_aim(battle: Battle, group: Group) -> Special | None:
    """Return how the Group picks its own targets, unless it does not or its owner has ordered others."""
    way, orders = profile(battle, group).aim, battle.owner(group.owner).orders
    overruled = orders.priorities or orders.doctrine is not Doctrine.WEAKEST or group.design.boards
    return None if group.design.missile or (overruled and way is not Special.SWALLOW) else way


def fire_by_the_book(battle: Battle, group: Group, way: Special, early: bool, dice: Dice, sink: Sink) -> None:
    if way is Special.SWALLOW:
        _swallow(battle, group, dice, sink)
    else:
        _fire_by_priority(battle, group, way, early, dice, sink)


def can_harm(battle: Battle, firer: Group, target: Group) -> bool:
    """No die is rolled at a monster that it could not hit."""
    if Trait.MONSTER not in target.design.unit.traits or can_board(battle, firer, target):
        return True
    attack = shot(battle, firer, target)
    varies = attack.on_ground or attack.first_ship_differs or firer.design.guided
    return varies or to_hit.with_hidden_tech(battle, firer, target) > 0


def withdraw_if_crippled(battle: Battle, group: Group, dice: Dice, sink: Sink) -> None:
    if battle.owner(group.owner).orders.retreat is not Retreat.BOOK or group.design.missile:
        return
    for rule in special_rules(battle, group, Special.RETREAT_DAMAGED):
        if group.damage >= rule.amount and retreatable(battle, group):
            record_book_rule(
                battle, group.side, f"{group.name} has {group.damage} damage, so it leaves", sink
            )
            retreat(battle, group, 1, dice, sink)


def _fire_by_priority(
    battle: Battle, group: Group, way: Special, early: bool, dice: Dice, sink: Sink
) -> None:
    while group.ready and (legal := targets(battle, group, early)):
        # A shot at a Missile is worth taking early only if it is the one that the book would take anyway.
        waits = early and intercepts(battle, battle.order[battle.cursor])
        best, reason = best_targets(battle, group, targets(battle, group) if waits else legal, way)
        if waits and any(target not in legal for target in best):
            return
        target = _by_lot(battle, group, best, dice, sink) if best[1:] and way in _ROLL_FOR_TIES else best[0]
        if not can_harm(battle, group, target):
            return
        first = len(sink) if sink else 0
        # Once a damaged ship is gone, the rest of its Group may no longer be the best target.
        shots = min(group.ready, target.hit_points - target.damage) if target.damage else group.ready
        shoot(battle, group, target, shots, dice, sink)
        if battle.attended:
            sink[first:] = [_with_reason(event, COUNTERS if early else reason) for event in sink[first:]]


def _by_lot(battle: Battle, firer: Group, tied: list[Group], dice: Dice, sink: Sink) -> Group:
    """Roll between equal targets, unless they are alike in every way."""
    kinds = {
        (g.design, g.experience, g.damage, *(held.card.name for held in carried(battle, g))) for g in tied
    }
    if len(kinds) == 1:
        return tied[0]
    face = dice.roll(len(tied))
    text = f"{firer.name} rolls between {', '.join(group.name for group in tied)}, which are equal targets"
    record_book_rule(battle, firer.owner, text, sink, [face], len(tied))
    return next((group for top, group in enumerate(tied, 1) if face <= top), tied[-1])


def _with_reason(event: Event, reason: str) -> Event:
    return replace(event, notes=(*event.notes, f"why: {reason}")) if isinstance(event, Fired) else event


def _worth(ship: Group) -> int:
    unit = ship.design.unit
    return _IRREPLACEABLE if unit.silhouette is Silhouette.FLAGSHIP else unit.cost


def tied_prey(battle: Battle, amoeba: Group, kind: PickKind) -> list[Group]:
    """Return the ships among which its enemy chooses: the hardest to swallow first, then the weakest gun."""
    legal, sign = targets(battle, amoeba), 1 if kind is PickKind.CHEAPEST_PREY else -1
    ranks = [(one.design.guided, sign * _worth(one)) for one in legal]
    return sorted(
        (one for one, rank in zip(legal, ranks, strict=True) if rank == min(ranks)),
        key=lambda one: (to_hit.with_hidden_tech(battle, amoeba, one), strengths(battle, one).shot.total),
    )


def awaits_prey(battle: Battle) -> bool:
    """Return whether an Amoeba's turn has stopped for its enemy to break a tie (SSB 3.6.1)."""
    return any(isinstance(due, UnitPick) and due.kind in _PREY for due in battle.pending)


def _swallow(battle: Battle, group: Group, dice: Dice, sink: Sink) -> None:
    """Roll for each attack's prey, and attack again after an easy catch (SSB 3.6)."""
    while group.ready and (legal := targets(battle, group)):
        if prey := next(filter(None, (picked(battle, kind, legal) for kind in _PREY)), None):
            forget_picks(battle, _PREY)
        else:
            face = dice.roll(DIE)
            cheap = face <= _CHEAPEST_UP_TO
            end, kind = ("cheapest", PickKind.CHEAPEST_PREY) if cheap else ("dearest", PickKind.DEAREST_PREY)
            record_book_rule(battle, group.side, f"{group.name} reaches for the {end} ship", sink, [face])
            prey, *rest = tied_prey(battle, group, kind)
            if rest and battle.asks(prey.owner):
                battle.pending += (UnitPick(kind, prey.owner, 1),)
                return
        reported = len(sink)
        first = (shoot(battle, group, prey, 1, dice, sink).shots or [])[0]
        notes = ["a hit swallows the ship whole"]
        if (
            first.effect is ShotResult.DESTROYED
            and first.face <= to_hit.needed(battle, group, prey) - _CHAIN_MARGIN
        ):
            group.ready += 1
            notes.append(f"{_CHAIN_MARGIN} or more under its need, so it attacks again")
        if battle.attended:
            at, fired = next(
                (at, e) for at, e in enumerate(sink[reported:], reported) if isinstance(e, Fired)
            )
            sink[at] = replace(fired, damage=1, notes=tuple(notes))
