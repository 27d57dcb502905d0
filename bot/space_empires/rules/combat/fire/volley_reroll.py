"""A card that has all of a Group's dice rolled again, and undoes what the first ones did."""

from collections.abc import Callable
from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.core.events import Event, Sink
from bot.space_empires.rules.combat.fire.held_hit import HitHeldError
from bot.space_empires.rules.combat.fire.to_hit import chance
from bot.space_empires.rules.combat.fire.volley import OutOfDiceError
from bot.space_empires.rules.effects.dealing import change, has_use, spend_use
from bot.space_empires.rules.effects.reach import in_play, is_fighting, is_wanted, reached
from bot.space_empires.rules.effects.showing import tell
from bot.space_empires.rules.enums import Phase
from bot.space_empires.rules.model.event_parts import who
from bot.space_empires.rules.model.events import Fired, ShotResult
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.effects import Special

_LEAST_SURPRISE = 0.5
"""In hits. The dice are rolled again if they stray from their average by this, and by their deviation."""


def with_volley_reroll(battle: Battle, firer: Group, fire: Callable[[Sink], None], sink: Sink) -> None:
    """Let the Group fire, and fire afresh if the dice went clearly against the holder of such a card."""
    rules = in_play(battle, Special.REROLL_VOLLEY) if firer.ready and battle.phase is Phase.SPACE else []
    rules = [
        rule
        for rule in rules
        if is_wanted(battle, rule.held) and has_use(battle, rule)
        if any(is_fighting(battle, group) for group in reached(battle, rule))
    ]
    if not rules:
        return fire(sink)
    before, events = battle.copy(), list[Event]()
    try:
        fire(events)
    except OutOfDiceError:
        # The turn can only be paused before its first die, as the card looks back at them all.
        battle.paused = replace(battle.paused, shots=0) if battle.paused and not events else None
        raise
    except HitHeldError:
        sink += events
        raise
    volleys = [event for event in events if isinstance(event, Fired)]
    unlucky = _unlucky_side(firer, volleys, (firer.count - firer.screened) * firer.shots)
    targets = [battle.marked(volley.target.mark) for volley in volleys]
    for rule in rules:
        if rule.held.owner % 2 == unlucky and any(is_wanted(battle, rule.held, one) for one in targets):
            _rewind(battle, before)
            spend_use(battle, rule)
            dice = [die for event in events for die in event.dice()]
            faces, sides = [die.face for die in dice], [die.sides for die in dice]
            tell(battle, rule, "calls for a second roll by", sink, [who(firer)], faces, sides=sides)
            if rule.effect.uses == 1 and not rule.effect.each_round:
                change(battle, rule.place, spent=True)
            try:
                return fire(sink)
            except OutOfDiceError:
                if any(has_use(battle, other) for other in rules):
                    battle.paused = None  # Going on from here would offer a third roll.
                raise
    sink += events
    return None


def _unlucky_side(firer: Group, volleys: list[Fired], dice: int) -> int | None:
    """Return the side, if any, that these shots went clearly against, for a Group with so many dice."""
    shots = [
        (shot.effect is not ShotResult.MISS, chance(one.to_hit)) for one in volleys for shot in one.shots
    ]
    if not shots:
        return None
    luck = sum(hit - odds for hit, odds in shots)
    variance = sum(odds * (1 - odds) for _, odds in shots) * max(1, dice / len(shots))
    if abs(luck) < max(_LEAST_SURPRISE, sqrt(variance)):
        return None
    return 1 - firer.side if luck > 0 else firer.side


def _rewind(battle: Battle, to: Battle) -> None:
    """Put the battle back as it was, in the same objects, as callers hold its Groups and owners."""
    del battle.groups[len(to.groups) :]
    parts: list[tuple[Struct, Struct]] = list(zip(battle.groups, to.groups, strict=True))
    parts += [(battle.owner(number), to.owner(number)) for number in battle.owners]
    to.groups, to.sides, to.allies = battle.groups, battle.sides, battle.allies
    for now, then in (*parts, (battle, to)):
        for name in now.__struct_fields__:
            setattr(now, name, getattr(then, name))
    battle.drop_figures()
