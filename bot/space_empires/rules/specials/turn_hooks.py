"""The points in a Group's turn at which cards can step in."""

from msgspec.structs import replace

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.experience import learner
from bot.space_empires.rules.combat.fire.held_hit import FirstFace
from bot.space_empires.rules.combat.fire.shooting import shoot
from bot.space_empires.rules.combat.fire.targeting import aim, can_target
from bot.space_empires.rules.combat.picks import forget_picks
from bot.space_empires.rules.combat.turns import end_turn, follow_orders, is_ordered_out, leaving_unfired
from bot.space_empires.rules.effects.dealing import check_hosts
from bot.space_empires.rules.effects.profiles import special_rules
from bot.space_empires.rules.enums import Slot
from bot.space_empires.rules.model.events import Fired, Happening
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle, HeldHit, PickKind
from bot.space_empires.rules.specials.definition import Occasion
from bot.space_empires.rules.specials.fighting import leave_after_firing
from bot.space_empires.rules.specials.playing import occur
from bot.space_empires.rules.specials.registry import schedule
from bot.space_empires.rules.units.effects import Moment, Special


def _target(battle: Battle, slot: Slot, group: Group) -> Group | None:
    """Return what the Group's standing orders fire at, if they fire."""
    leaves = is_ordered_out(battle, group) and leaving_unfired(battle, group)
    return aim(battle, group, slot.early) if group.ready and not leaves else None


def open_turn(battle: Battle, slot: Slot, group: Group, dice: Dice, sink: Sink) -> None:
    """Play the cards that go before a Group fires."""
    if Moment.TURN in schedule(battle).places and _target(battle, slot, group):
        occur(battle, Moment.TURN, dice, sink, Occasion(Moment.TURN, group))


def take_aim(battle: Battle, group: Group, target: Group | None, dice: Dice, sink: Sink) -> None:
    if target and not group.design.missile:
        occur(battle, Moment.AIM, dice, sink, Occasion(Moment.AIM, group, target))


def take_turn(battle: Battle, slot: Slot, group: Group, dice: Dice, sink: Sink) -> None:
    """Play a Group's turn by its standing orders, or the rest of it after a pause."""
    if not battle.paused:
        battle.fallen_earlier = len(battle.fallen)
        if group.count and Moment.AIM in schedule(battle).places:
            take_aim(battle, group, _target(battle, slot, group), dice, sink)
    follow_orders(battle, slot, group, dice, sink)
    told = len(sink)
    close_turn(battle, slot, group, dice, sink)
    after_fire(battle, dice, sink)
    if battle.attended:  # The firing order has moved on, but these answer this Group's fire.
        volley = slot.weapon_class.value
        sink[told:] = [
            replace(one, volley=volley) if isinstance(one, Happening) else one for one in sink[told:]
        ]


def land_held_hit(battle: Battle, hit: HeldHit, dice: Dice, sink: Sink) -> None:
    """Finish the shot that was waiting, unless a GM has since taken either Group away."""
    firer, target, told = battle.marked(hit.firer), battle.marked(hit.target), len(sink)
    if firer.ready and can_target(battle, firer, target):
        shoot(battle, firer, target, 1, FirstFace(hit.face, dice), sink)
        for at in [at for at in range(told, len(sink)) if isinstance(sink[at], Fired)][:1]:
            sink[at] = replace(sink[at], held=True)
    battle.held_hit = None
    forget_picks(battle, (PickKind.PROTECTED,))
    after_fire(battle, dice, sink)


def close_turn(battle: Battle, slot: Slot, group: Group, dice: Dice, sink: Sink) -> None:
    if battle.victims and (learning := learner(battle, group)):
        occur(battle, Moment.EXPERIENCE, dice, sink, Occasion(Moment.EXPERIENCE, learning))
    end_turn(battle, slot, group, dice, sink)
    has_fired = not slot.early or (group.count > group.screened and not group.ready)
    if group.count and has_fired and is_ordered_out(battle, group):
        for rule in special_rules(battle, group, Special.PARTING_SHOT)[:1]:
            leave_after_firing(battle, [group], rule, dice, sink)


def play_round_end(battle: Battle, dice: Dice, sink: Sink) -> None:
    """Run the cards that act as a round ends, and play those that answer what they destroy."""
    battle.fallen_earlier = len(battle.fallen)
    occur(battle, Moment.ROUND_END, dice, sink)
    after_fire(battle, dice, sink)


def after_fire(battle: Battle, dice: Dice, sink: Sink) -> None:
    """Play the cards that answer a loss, for the units that have just fallen."""
    answered, battle.fallen_earlier = battle.fallen_earlier, 0
    while lost := battle.fallen[answered:]:  # One card's kill can be answered by another.
        answered += len(lost)
        occur(battle, Moment.LOSS, dice, sink, Occasion(Moment.LOSS, lost=lost))
    check_hosts(battle)
