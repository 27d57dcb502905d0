"""A round of combat, in space or on the ground.

Each function runs a `Stage` and returns the next, or runs that too where nothing can come between them.
"""

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.firing_order import firing_order
from bot.space_empires.rules.combat.hidden_tech import show_equipment, show_tactics
from bot.space_empires.rules.combat.mines import minefield_met
from bot.space_empires.rules.combat.retreat import lost_half, may_leave, should_retreat
from bot.space_empires.rules.combat.screening import (
    firing,
    has_fleet_size_bonus,
    may_need_guarding,
    room_behind_screen,
    screenable,
    support_due,
)
from bot.space_empires.rules.combat.turns import end_turn, follow_orders, has_choice
from bot.space_empires.rules.effects.dealing import check_hosts
from bot.space_empires.rules.effects.reach import is_late
from bot.space_empires.rules.enums import SEATS, Pace, Phase
from bot.space_empires.rules.flow.approach import check_cloaks, reinforce
from bot.space_empires.rules.flow.cards import arrive, settle_bonus
from bot.space_empires.rules.flow.developments import notice_changes
from bot.space_empires.rules.flow.ending import close_round, take_snapshot
from bot.space_empires.rules.flow.forces import checks_morale, open_round
from bot.space_empires.rules.flow.unit_picks import ask_for_round
from bot.space_empires.rules.model.event_parts import when, who
from bot.space_empires.rules.model.events import RoundOpened
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.orders import Landing, Pause, Retreat
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, SIDES, Battle, PickKind, Stage, UnitPick
from bot.space_empires.rules.planet.invasion import can_land, rounds_in_orbit
from bot.space_empires.rules.specials.definition import Occasion
from bot.space_empires.rules.specials.playing import follow_changes, occur
from bot.space_empires.rules.specials.registry import schedule
from bot.space_empires.rules.specials.turn_hooks import land_held_hit, open_turn, play_round_end, take_turn
from bot.space_empires.rules.units.effects import Moment, Special

_MAY_RETREAT = frozenset(Retreat) - {Retreat.NEVER}


def can_fight(battle: Battle, side: int) -> bool:
    """Return whether the side still has a combat unit in the present fight."""
    groups = battle.groups
    for index in battle.sides[side].line:  # noqa: SIM110 (several times faster than `any`)
        if groups[index].count:
            return True
    return False


def next_round(battle: Battle, dice: Dice, sink: Sink) -> Stage:
    battle.round += 1
    if battle.waves:
        _bring_reinforcements(battle, dice, sink)
    battle.used_now = battle.fallen = ()
    if battle.round in battle.cards.changes:
        battle.drop_figures()
        follow_changes(battle, battle.cards.changes[battle.round], battle.round in battle.cards.uneven_rounds)
    check_hosts(battle)
    for group in battle.groups:
        if group.screened or group.supported or group.leaving:
            group.screened = group.supported = group.leaving = 0
        if group.status.bound_to or group.status.late:
            _renew_status(battle, group)
    if battle.raiders:
        check_cloaks(battle, sink)
    if not battle.attended:
        return set_screens(battle, dice, sink)
    ask_for_round(battle)
    if battle.round > 1 or battle.phase is Phase.GROUND or minefield_met(battle):
        battle.waiting = tuple(owner for owner in battle.owners if _is_asked_for_orders(battle, owner))
        return Stage.ORDERS
    return Stage.SCREEN


def _renew_status(battle: Battle, group: Group) -> None:
    """Free the Group to pick its target, and keep it behind the line if it is delayed."""
    if group.status.bound_to:
        group.set_status(bound=0, bound_to="")
    if is_late(battle, group):
        group.screened = group.count


def _bring_reinforcements(battle: Battle, dice: Dice, sink: Sink) -> None:
    due = [wave for wave in battle.waves if wave.round <= battle.round and battle.phase is Phase.SPACE]
    battle.waves = tuple(wave for wave in battle.waves if wave not in due)
    for wave in due:
        reinforce(battle, wave.owner, wave.fleet.squadrons, sink)
        arrive(battle, dice, sink)


def _is_asked_for_orders(battle: Battle, owner: int) -> bool:
    orders = battle.owner(owner).orders
    if battle.allies and not battle.line_of(owner):
        return False
    if orders.pace is Pace.UNTIL_CHANGE:
        return bool(notice_changes(battle, owner)) and _has_orders_to_give(battle, owner)
    if battle.round == 1 and battle.phase is not Phase.GROUND:
        # The briefing gave this round's orders, but screens are chosen once Mines have struck.
        return orders.pace is Pace.EACH_ROUND and _can_screen(battle, owner)
    if orders.pace is Pace.STANDING:
        if orders.pause is Pause.HALF:
            return lost_half(battle, owner) and not lost_half(battle, owner, last_round=True)
        losses = (g.lost > g.before.lost for g in battle.groups_of(owner) if not g.design.guided)
        return orders.pause is Pause.LOSSES and any(losses)
    return orders.pace is Pace.EACH_ROUND and _has_orders_to_give(battle, owner)


def _can_screen(battle: Battle, owner: int) -> bool:
    return bool(room_behind_screen(battle, owner % 2) and screenable(battle, owner))


def _has_orders_to_give(battle: Battle, owner: int) -> bool:
    return (
        len({group.design.unit.name for group in battle.line(1 - owner % 2)}) > 1
        or any(may_leave(battle, group) for group in battle.line_of(owner))
        or _can_screen(battle, owner)
        or bool(battle.phase is Phase.SPACE and can_land(battle, owner))
    )


def take_orders(battle: Battle, dice: Dice, sink: Sink) -> Stage | None:
    if battle.waiting:
        return None
    if battle.round > 1 or battle.phase is Phase.GROUND:  # What Mines did belongs to round 1.
        take_snapshot(battle)
    return Stage.SCREEN


def set_screens(battle: Battle, dice: Dice, sink: Sink) -> Stage:
    at = None
    if Special.CHECK_MORALE in battle.cards.concerns:  # Those owners' cards wait for the check.
        at = Occasion(Moment.ROUND, owners=tuple(n for n in battle.owners if not checks_morale(battle, n)))
    occur(battle, Moment.ROUND, dice, sink, at)
    guarding = may_need_guarding(battle)
    for number in battle.owners if battle.allies else SIDES:
        orders = (battle.sides[number] if number < 2 else battle.owner(number)).orders
        wanted = (
            orders.screen or (guarding and orders.guard_troops) or (battle.attended and battle.asks(number))
        )
        if wanted and (room := room_behind_screen(battle, number % 2)):
            battle.pending += (UnitPick(PickKind.SCREEN, number, room),)
    if battle.colony and battle.phase is Phase.GROUND:
        return Stage.SUPPORT
    return Stage.OPEN_FIRE if battle.pending else open_fire(battle, dice, sink)


def give_support(battle: Battle, dice: Dice, sink: Sink) -> Stage:
    for owner in battle.owners:
        if due := support_due(battle, owner % 2):
            battle.pending += (UnitPick(PickKind.SUPPORT, owner, due),)
    return Stage.OPEN_FIRE


def open_fire(battle: Battle, dice: Dice, sink: Sink) -> Stage:
    """Fix the Fleet Size Bonus, who retreats and the firing order for this round (step 1)."""
    attackers, defenders = firing(battle, ATTACKING), firing(battle, DEFENDING)
    if not (attackers and defenders) and not (can_fight(battle, ATTACKING) and can_fight(battle, DEFENDING)):
        return Stage.DECIDED
    attacker, defender = battle.sides
    in_space, now = battle.colony is None or battle.phase is not Phase.GROUND, battle.round
    attacker.bonus = in_space and attackers > defenders and has_fleet_size_bonus(attackers, defenders)
    defender.bonus = in_space and defenders > attackers and has_fleet_size_bonus(defenders, attackers)
    if in_space and battle.cards.can_act:
        _act_before_fire(battle, (attackers, defenders), dice, sink)
    attacker.retreating = attacker.orders.retreat in _MAY_RETREAT and should_retreat(battle, ATTACKING)
    defender.retreating = defender.orders.retreat in _MAY_RETREAT and should_retreat(battle, DEFENDING)
    if battle.allies:
        for number, ally in battle.allies.items():
            ally.retreating = should_retreat(battle, number)
    attacker.jammed = defender.jammed = None
    for group in battle.groups:
        if group.count and group.idle_until < now:
            group.ready = (group.count - group.screened) * (group.design.unit.shots + group.extra_shots)
        elif group.ready:
            group.ready = 0
    if battle.reorder:
        battle.order, battle.reorder = firing_order(battle), False
    battle.cursor = 0
    if battle.watch:
        battle.watch.round_opens(battle)
    if battle.attended:
        sink.append(_round_opened(battle, attackers, defenders))
    return Stage.FIRE


def _act_before_fire(battle: Battle, numbers: tuple[int, int], dice: Dice, sink: Sink) -> None:
    """Let cards and non-player forces act on the lines as they have been screened."""
    occur(battle, Moment.SCREENED, dice, sink)
    if Special.NUMBERS in battle.cards.concerns:
        settle_bonus(battle, numbers, sink)
    if battle.cards.has_forces:
        open_round(battle, dice, sink)
    if Special.HIDE_TECH in battle.cards.concerns:
        show_equipment(battle)
        show_tactics(battle)


def _round_opened(battle: Battle, attackers: int, defenders: int) -> RoundOpened:
    screened = (group for group in battle.groups if group.screened and not is_late(battle, group))
    return RoundOpened(
        **when(battle),
        attackers=attackers,
        defenders=defenders,
        bonus=next((SEATS[side] for side in SIDES if battle.sides[side].bonus), None),
        screened=tuple(who(group, group.screened) for group in screened),
        supported=tuple(who(group, group.supported) for group in battle.groups if group.supported),
    )


def fire(battle: Battle, dice: Dice, sink: Sink) -> Stage | None:
    """Give each Group its turn (steps 2 to 8). A unit destroyed before its turn does not shoot."""
    if battle.held_hit:
        land_held_hit(battle, battle.held_hit, dice, sink)
        return Stage.FIRE
    when_cards_act = schedule(battle)
    groups, order, watched = battle.groups, battle.order, when_cards_act.watches_turns
    for slot in order[battle.cursor :]:
        group = groups[slot.group]
        if not (group.count or battle.victims):
            battle.cursor += 1
            continue
        if watched and not battle.paused:
            open_turn(battle, slot, group, dice, sink)
            if battle.pending or battle.order is not order:
                return Stage.FIRE
        if battle.attended and group.count and battle.asks(group.owner) and has_choice(battle, slot, group):
            return None
        if watched:
            take_turn(battle, slot, group, dice, sink)
        else:  # The same turn with no card to ask, which saves a fifth of a simulation's time.
            follow_orders(battle, slot, group, dice, sink)
            end_turn(battle, slot, group, dice, sink)
        if battle.pending or battle.order is not order:
            return Stage.FIRE
    if Moment.ROUND_END in when_cards_act.places:
        play_round_end(battle, dice, sink)
    if battle.colony and battle.round >= 2 and battle.phase is not Phase.GROUND:
        _offer_early_landings(battle)
    return Stage.ROUND_END if battle.attended or battle.pending else end_round(battle, dice, sink)


def _offer_early_landings(battle: Battle) -> None:
    """Step 16, while the space battle goes on."""
    if can_fight(battle, ATTACKING) and can_fight(battle, DEFENDING):
        for owner in battle.owners:
            wanted = battle.owner(owner).orders.landing is Landing.EARLY or battle.asks(owner)
            if wanted and rounds_in_orbit(battle, owner) >= 2 and (count := can_land(battle, owner)):
                battle.pending += (UnitPick(PickKind.LANDING, owner, count),)


def end_round(battle: Battle, dice: Dice, sink: Sink) -> Stage:
    """Close the round, and go on to another if both sides can still fight (steps 9 and 22)."""
    if (
        can_fight(battle, ATTACKING)
        and can_fight(battle, DEFENDING)
        and battle.round < battle.options.round_cap
    ):
        if not battle.attended:
            return next_round(battle, dice, sink)
        close_round(battle, sink)
        return Stage.NEXT_ROUND
    return Stage.DECIDED
