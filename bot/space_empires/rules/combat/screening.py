"""Who stands in the line this round: screens, the Fleet Size Bonus and armor support."""

from collections.abc import Sequence

from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.groups import cargo_for, faces_monster, form_up, split
from bot.space_empires.rules.effects.profiles import special_rules
from bot.space_empires.rules.effects.reach import in_play, is_fighting, reached
from bot.space_empires.rules.model.cards import SpecialRule
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.orders import Pick
from bot.space_empires.rules.model.state import SIDES, Battle
from bot.space_empires.rules.units.effects import Special


def firing(battle: Battle, side: int) -> int:
    """Count the unscreened units that can fire: not fresh prizes (step 27) or landing troops (step 19)."""
    total, groups, now = 0, battle.groups, battle.round
    for index in battle.sides[side].line:
        group = groups[index]
        if group.count and group.idle_until < now and not group.design.guided:
            total += group.count - group.screened
    return total


def has_fleet_size_bonus(own: int, enemy: int) -> bool:
    """Return whether `own` firing units earn the bonus against `enemy` (step 1)."""
    return own >= 2 * enemy and own > 0


def bonus_side(battle: Battle, numbers: Sequence[int], secrets: bool = True) -> int | None:
    """Return the side, if any, that has the Fleet Size Bonus with these numbers firing.

    Without `secrets`, a card that is face down counts for nothing.
    """
    skilled = {one.held.owner % 2 for one in tacticians(battle) if secrets or one.held.shown}
    side = bonus_among(numbers, skilled)
    return None if side is None or faces_monster(battle, side) else side


def bonus_among(numbers: Sequence[int], skilled: set[int]) -> int | None:
    """Return the side, if any, with the bonus, where the `skilled` sides have a card for it."""
    for side in SIDES:
        own, enemy = numbers[side], numbers[1 - side]
        if skilled == {side}:
            earned = own > enemy
        else:
            earned = has_fleet_size_bonus(own, enemy) and (len(skilled) != 1 or own >= 3 * enemy)
        if earned:
            return side
    return None


def tacticians(battle: Battle) -> list[SpecialRule]:
    """Return the cards that make more of a side's numbers, while it has a Group in the line to use them."""
    found = in_play(battle, Special.NUMBERS)
    return [one for one in found if any(is_fighting(battle, group) for group in reached(battle, one))]


def room_behind_screen(battle: Battle, side: int) -> int:
    """Return how many units the side may screen: as many as it has over the enemy (step 18)."""
    if faces_monster(battle, side):
        return 0
    return max(0, firing(battle, side) - firing(battle, 1 - side))


def screenable(battle: Battle, owner: int) -> list[tuple[Group, int]]:
    return [
        (group, group.count - group.screened)
        for group in battle.line_of(owner)
        if group.count > group.screened
        and not (group.design.colossal or group.design.guided)
        and (group.idle_until < battle.round or (group.prize and battle.options.screen_prizes))
    ]


def stays_whole(battle: Battle, group: Group) -> bool:
    return bool(special_rules(battle, group, Special.NO_SPLIT))


def screenable_now(battle: Battle, owner: int) -> list[tuple[Group, int]]:
    """Return those of `screenable` that fit: a Group that cannot split needs room for all its ships."""
    return [
        (group, most)
        for group, most in screenable(battle, owner)
        if not stays_whole(battle, group) or most <= room_behind_screen(battle, owner % 2)
    ]


def may_need_guarding(battle: Battle) -> bool:
    """Return whether the battle has any Group that `guard_troops` could screen."""
    return battle.cards.has_forces or Position.ABOARD in [group.position for group in battle.groups]


def ordered_screen(battle: Battle, owner: int) -> list[tuple[Group, int]]:
    orders = battle.owner(owner).orders
    open_to = screenable_now(battle, owner)
    named = [option for mark in orders.screen for option in open_to if option[0].mark == mark]
    if not orders.guard_troops:
        return named
    named += [(g, most) for g, most in open_to if not g.design.cloak and cargo_for(battle, g)]
    hurt = (group for group, _ in open_to if group.damage and not group.screened)
    return named + [(group, 1) for group in hurt if special_rules(battle, group, Special.AIM_AS_BOT)]


def screen(battle: Battle, group: Group, count: int, sink: Sink) -> None:
    """Where part of a Group is screened, its damaged unit goes first, as a Group of its own."""
    if group.damage and group.screened + count < group.count:
        damaged, owner = split(battle, group, 1), battle.owner(group.owner)
        damaged.screened = 1
        if group.mark in owner.orders.screen:
            owner.set_orders(screen=(damaged.mark, *owner.orders.screen))
        form_up(battle)
        count -= 1
    group.screened += count


def support_due(battle: Battle, side: int) -> int:
    """Step 20: one unit for each point of armor more than the enemy has."""

    def armor(owner: int) -> int:
        able = (group for group in battle.line(owner) if group.idle_until < battle.round)
        return sum((group.count - group.screened) * group.design.unit.armor for group in able)

    return max(0, armor(side) - armor(1 - side))


def supportable(battle: Battle, owner: int) -> list[tuple[Group, int]]:
    costliest = battle.owner(owner).orders.support is Pick.COSTLIEST
    return [
        (group, group.count - group.screened - group.supported)
        for group in sorted(
            battle.line_of(owner), key=lambda group: group.design.unit.cost, reverse=costliest
        )
        if group.count > group.screened + group.supported
        and not group.design.unit.armor
        and group.idle_until < battle.round
    ]


def support(battle: Battle, group: Group, count: int, sink: Sink) -> None:
    group.supported += count
