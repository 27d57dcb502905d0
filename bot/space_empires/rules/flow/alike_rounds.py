"""From when a round's number no longer matters. A rule that reads `battle.round` must be allowed for here."""

from functools import lru_cache

from bot.space_empires.rules.model.cards import InPlay
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.effects import Stat, subject

_AFTER_THE_OPENING = 2
"""Ambushes are over, and retreats and landings are allowed."""


def first_alike_round(battle: Battle) -> int:
    """Return the round from which, as things stand, the battle would go on the same whatever its number.

    The cap on rounds is left aside.
    """
    first = (
        _first_for_cards(battle.cards, battle.options.round_cap) if battle.cards.held else _AFTER_THE_OPENING
    )
    for group in battle.groups:
        if group.idle_until >= first:
            first = group.idle_until + 1
    for number in battle.owners:
        for order in battle.owner(number).orders.cards:
            first = max(first, order.round)
    for wave in battle.waves:
        first = max(first, wave.round + 1)
    return first


@lru_cache(256)
def _first_for_cards(cards: InPlay, cap: int) -> int:
    effects = [effect for held in cards.held for effect in held.card.effects]
    timers = (effect for effect in effects if subject(effect) in (Stat.DELAY, Stat.RETREAT_ROUND))
    delay = sum(abs(effect.to if isinstance(effect.to, int) else effect.amount) for effect in timers)
    plays = (play.from_round for held in cards.held for play in held.card.plays)
    orders = (held.usual_order.round for held in cards.held)
    return max(_AFTER_THE_OPENING + delay, *(edge for edge in cards.changes if edge <= cap), *plays, *orders)
