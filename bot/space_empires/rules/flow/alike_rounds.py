"""From when a round's number no longer matters. A rule that reads `battle.round` must be allowed for here."""

from bot.space_empires.rules.model.state import Battle

_AFTER_THE_OPENING = 2
"""Ambushes are over, and retreats and landings are allowed."""


def first_alike_round(battle: Battle) -> int:
    """Return the round from which, as things stand, the battle would go on the same whatever its number.

    The cap on rounds is left aside.
    """
    first = max(_AFTER_THE_OPENING + battle.cards.longest_delay, battle.cards.last_opening)
    for edge in battle.cards.changes:
        if first < edge <= battle.options.round_cap:
            first = edge
    for group in battle.groups:
        if group.idle_until >= first:
            first = group.idle_until + 1
    for number in battle.owners:
        for order in battle.owner(number).orders.cards:
            first = max(first, order.round)
    for wave in battle.waves:
        first = max(first, wave.round + 1)
    return first
