"""Which hit a card stops, where its owner has the choice."""

from bot.space_empires.rules.combat.picks import picked
from bot.space_empires.rules.effects.reach import reached
from bot.space_empires.rules.model.cards import SpecialRule
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle, PickKind
from bot.space_empires.rules.units.effects import Special


def is_rationed(rule: SpecialRule) -> bool:
    """Return whether the card stops only some damage in a round, on any ship that its owner likes."""
    return bool(rule.effect.amount and rule.effect.uses and not rule.held.hosts)


def is_worth_stopping(battle: Battle, rule: SpecialRule, target: Group, damage: int, fired: int) -> bool:
    """Return whether to spend the card on this hit, which is of a volley that has `fired` shots so far."""
    left = target.hit_points - target.damage
    if rule.effect.name == Special.ABSORB_AND_DISCARD:
        return damage >= left
    if not is_rationed(rule):
        return True
    if battle.held_hit and not battle.pending:  # Its owner has just chosen.
        return picked(battle, PickKind.PROTECTED, [target]) is not None
    if damage >= left:
        return damage - rule.amount < left
    frail = any(
        group.hit_points - group.damage <= damage
        and group.count > group.screened
        and group.position is target.position
        for group in reached(battle, rule)
    )
    return not frail or sum(group.ready for group in battle.line(1 - target.side)) <= fired
