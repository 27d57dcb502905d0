"""The points in a Group's turn at which cards can step in."""

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.experience import learner
from bot.space_empires.rules.combat.targeting import aim
from bot.space_empires.rules.combat.turns import end_turn, follow_orders, is_ordered_out, leaving_unfired
from bot.space_empires.rules.effects.dealing import check_hosts
from bot.space_empires.rules.effects.profiles import rules_for
from bot.space_empires.rules.model.state import Battle, Group, Slot
from bot.space_empires.rules.specials.choosing import Occasion
from bot.space_empires.rules.specials.fighting import leave_after_firing
from bot.space_empires.rules.specials.playing import occur
from bot.space_empires.rules.units.effects import Moment, Special

_TURN, _AIM, _LOSS, _SELF_DESTRUCT = Moment.TURN, Moment.AIM, Moment.LOSS, Special.SELF_DESTRUCT


def _target(battle: Battle, slot: Slot, group: Group) -> Group | None:
    """Return what the Group's standing orders fire at, if they fire."""
    leaves = is_ordered_out(battle, group) and leaving_unfired(battle, group)
    return aim(battle, group, slot.early) if group.ready and not leaves else None


def open_turn(battle: Battle, slot: Slot, group: Group, dice: Dice, sink: Sink) -> None:
    """Play the cards that go before a Group fires."""
    if battle.cards and _TURN in battle.cards.moments and _target(battle, slot, group):
        occur(battle, _TURN, dice, sink, Occasion(_TURN, group))


def take_aim(battle: Battle, group: Group, target: Group | None, dice: Dice, sink: Sink) -> None:
    if target and not group.design.missile:
        occur(battle, _AIM, dice, sink, Occasion(_AIM, group, target))


def take_turn(battle: Battle, slot: Slot, group: Group, dice: Dice, sink: Sink) -> None:
    """Play a Group's whole turn by its standing orders."""
    earlier = len(battle.fallen)
    if group.count:
        if battle.cards and _AIM in battle.cards.moments:
            take_aim(battle, group, _target(battle, slot, group), dice, sink)
        follow_orders(battle, slot, group, dice, sink)
    close_turn(battle, slot, group, dice, sink)
    after_fire(battle, earlier, dice, sink)


def close_turn(battle: Battle, slot: Slot, group: Group, dice: Dice, sink: Sink) -> None:
    if battle.victims and (learning := learner(battle, group)):
        occur(battle, Moment.EXPERIENCE, dice, sink, Occasion(Moment.EXPERIENCE, learning))
    end_turn(battle, slot, group, dice, sink)
    if group.count and not slot.early and is_ordered_out(battle, group):
        for rule in rules_for(battle, group, Special.PARTING_SHOT)[:1]:
            leave_after_firing(battle, [group], rule, dice, sink)


def after_fire(battle: Battle, earlier: int, dice: Dice, sink: Sink) -> None:
    """Play the cards that answer a loss, for the units that fell after the first `earlier` of this round."""
    if battle.cards:
        if (lost := battle.fallen[earlier:]) or (
            _SELF_DESTRUCT in battle.cards.concerns and any(g.prize for g in battle.groups)
        ):
            occur(battle, _LOSS, dice, sink, Occasion(_LOSS, lost=lost))
        check_hosts(battle)
