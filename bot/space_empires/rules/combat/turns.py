"""One Group's turn in the firing order, in space or on the ground."""

from functools import partial

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.experience import roll_for_experience
from bot.space_empires.rules.combat.fire.shooting import shoot
from bot.space_empires.rules.combat.fire.targeting import aim, targets
from bot.space_empires.rules.combat.fire.volley_reroll import with_volley_reroll
from bot.space_empires.rules.combat.missiles import launch
from bot.space_empires.rules.combat.non_player.firing import (
    awaits_prey,
    can_harm,
    fire_by_the_book,
    own_aim,
    withdraw_if_crippled,
)
from bot.space_empires.rules.combat.retreat import retreat, retreatable
from bot.space_empires.rules.combat.retreat_blockers import explain_staying
from bot.space_empires.rules.effects.profiles import special_rules
from bot.space_empires.rules.enums import Slot
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.effects import Special


def current(battle: Battle) -> tuple[Slot, Group]:
    slot = battle.order[battle.cursor]
    return slot, battle.groups[slot.group]


def has_choice(battle: Battle, slot: Slot, group: Group) -> bool:
    """Return whether the Group can retreat, pick a target, or usefully hold fire, as for boarders."""
    if not slot.early and retreatable(battle, group):
        return True
    if not group.ready or group.design.missile or special_rules(battle, group, Special.SWALLOW):
        return False
    legal = targets(battle, group, slot.early)
    boarders = not group.design.boards and any(own.design.boards for own in battle.line(group.side))
    return len(legal) > 1 or (bool(legal) and (slot.early or boarders))


def is_ordered_out(battle: Battle, group: Group) -> bool:
    owner = battle.owner(group.owner)
    return owner.retreating or group.mark in owner.orders.withdraw


def leaving_unfired(battle: Battle, group: Group) -> int:
    """Return how many ships would retreat in place of firing. Those that can do both fire first."""
    both = group.ready and special_rules(battle, group, Special.PARTING_SHOT)
    return 0 if both else retreatable(battle, group)


def follow_orders(
    battle: Battle, slot: Slot, group: Group, dice: Dice, sink: Sink, only_fire: bool = False
) -> None:
    """Retreat and fire as the owner's standing orders say, or go on from a pause."""
    owner = battle.owner(group.owner) if group.ally else battle.sides[group.side]
    forces = battle.cards.has_forces
    if paused := battle.paused:
        battle.paused = None
        shoot(battle, group, battle.marked(paused.target), paused.shots, dice, sink)
    elif group.count and (owner.retreating or group.mark in owner.orders.withdraw) and not only_fire:
        if going := leaving_unfired(battle, group):
            if slot.early:
                return
            retreat(battle, group, going, dice, sink)
        if not slot.early:
            explain_staying(battle, group, sink)
    if forces and group.damage and not (slot.early or paused or only_fire):
        withdraw_if_crippled(battle, group, dice, sink)
    if battle.cards.rerolls_volleys and not only_fire:
        with_volley_reroll(
            battle, group, partial(follow_orders, battle, slot, group, dice, only_fire=True), sink
        )
        return
    if forces and (way := own_aim(battle, group)):
        fire_by_the_book(battle, group, way, slot.early, dice, sink)
        return
    while group.ready and (target := aim(battle, group, slot.early)):
        if group.design.missile:
            launch(battle, group, sink)
        elif forces and not can_harm(battle, group, target):
            return
        else:
            shoot(battle, group, target, group.ready, dice, sink)


def end_turn(battle: Battle, slot: Slot, group: Group, dice: Dice, sink: Sink) -> None:
    if battle.pending and awaits_prey(battle):
        return
    if battle.victims:
        roll_for_experience(battle, group, dice, sink)
    if (group.ready or group.design.guided) and not slot.early:
        group.ready = 0
        if group.design.guided:
            group.count = 0
    battle.cursor += 1
