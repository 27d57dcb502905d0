"""The order of a battle's stages. Each returns the stage after it, or nothing while it waits for a side."""

from collections.abc import Callable

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.cargo import lose_fighters_without_room
from bot.space_empires.rules.combat.fire.held_hit import HitHeldError, hold_hit
from bot.space_empires.rules.combat.groups import form_up, of_kind, remove, troops
from bot.space_empires.rules.combat.mines import mines_left, sweep
from bot.space_empires.rules.effects.dealing import deal_hand
from bot.space_empires.rules.effects.showing import show_due, show_fleets
from bot.space_empires.rules.enums import SEATS, Ending, Pace, Phase, Stance, UnitKind
from bot.space_empires.rules.flow import approach, rounds
from bot.space_empires.rules.flow.cards import arrive, keeps_the_peace
from bot.space_empires.rules.flow.developments import record_situation
from bot.space_empires.rules.flow.ending import close_round, finish, fought_out, take_snapshot
from bot.space_empires.rules.flow.forces import apply_forces, choose_stances, place_counters, roll_counters
from bot.space_empires.rules.flow.rounds import can_fight
from bot.space_empires.rules.flow.unit_picks import settle_pending
from bot.space_empires.rules.model.event_parts import when
from bot.space_empires.rules.model.events import Cause, SpaceDecided
from bot.space_empires.rules.model.groups import Position
from bot.space_empires.rules.model.orders import Orders, Pause
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, SIDES, Battle, PickKind, Stage, UnitPick
from bot.space_empires.rules.planet import bombardment, invasion
from bot.space_empires.rules.specials.closing import roll_for_crew
from bot.space_empires.rules.specials.invading import return_to_orbit
from bot.space_empires.rules.specials.playing import answer_mines, occur
from bot.space_empires.rules.specials.registry import schedule
from bot.space_empires.rules.units.effects import Moment


def advance(battle: Battle, dice: Dice, sink: Sink, until: tuple[Stage, ...] = (Stage.OVER,)) -> None:
    """Run standing orders on to the next real decision."""
    while battle.stage not in until:
        if battle.pending and not settle_pending(battle, sink):
            return
        try:
            stage = _STAGES[battle.stage](battle, dice, sink)
        except HitHeldError as held:
            hold_hit(battle, held, sink)
            continue
        if stage is None:
            return
        battle.stage = stage


def _muster(battle: Battle, dice: Dice, sink: Sink) -> Stage | None:
    if not all(battle.owner(number).ready for number in battle.owners):
        return None
    battle.set_phase(Phase.APPROACH)
    apply_forces(battle)
    if keeps_the_peace(battle, sink):
        return finish(battle, Ending.PARLEY, None, sink)
    if drawn := roll_counters(battle, dice, sink):
        place_counters(battle, drawn)
    for owner in battle.owners:
        deal_hand(battle, owner)
    occur(battle, Moment.MUSTER, dice, sink)
    if (fled := approach.fled_side(battle)) is not None:
        battle.sides[fled].withdrew = True
        _win_space(battle, 1 - fled, sink)
        return finish(battle, Ending.RETREAT, 1 - fled, sink)
    if bluffers := approach.remove_decoys(battle, sink):
        for side in bluffers:
            approach.reveal(battle, side, [])
        battle.space_winner = 1 - bluffers[0] if len(bluffers) == 1 else None
        return finish(battle, Ending.DECOYS, battle.space_winner, sink)
    if (loser := approach.defenseless_side(battle)) is not None:
        approach.reveal(battle, loser, sink)
        _win_space(battle, 1 - loser, sink)
        _destroy_unescorted(battle, loser, sink)
        return finish(battle, Ending.FOUGHT, 1 - loser, sink)
    for side in SIDES:
        approach.reveal(battle, side, sink)
    form_up(battle)
    arrive(battle, dice, sink)
    approach.declare_cloaks(battle, sink)
    if battle.cards.has_forces:
        choose_stances(battle, dice, sink)
    return Stage.CLOAK


def _cloak(battle: Battle, dice: Dice, sink: Sink) -> Stage | None:
    while raiders := approach.undeclared_raiders(battle):
        if battle.asks(raiders.owner):
            return None
        approach.take_stance(battle, raiders, battle.owner(raiders.owner).orders.cloak, dice, sink)
    approach.show_tech(battle, sink)
    if battle.attended:
        battle.waiting = tuple(n for n in battle.owners if battle.groups_of(n))
    if battle.options.skirmish:
        battle.waiting = tuple(n for n in battle.waiting if battle.owner(n).orders.pace is not Pace.STANDING)
    return Stage.BRIEFING


def _briefing(battle: Battle, dice: Dice, sink: Sink) -> Stage | None:
    """Who confirms this stage is public, so that neither can tell whether the other changed its orders."""
    if battle.waiting:
        return None
    for owner in battle.owners:
        for raiders in approach.hidden_raiders(battle, owner):
            if (stance := battle.owner(owner).orders.cloak) is not Stance.HIDE and raiders.cloaked:
                approach.take_stance(battle, raiders, stance, dice, sink)
    approach.show_tech(battle, sink)
    if can_fight(battle, ATTACKING) and (can_fight(battle, DEFENDING) or mines_left(battle)):
        occur(battle, Moment.REVEAL, dice, sink)
        if battle.raiders and any(group.status.late for group in battle.groups):  # The Scanners may be late.
            approach.check_cloaks(battle, sink)
            while unseen := approach.undeclared_raiders(battle):
                approach.take_stance(battle, unseen, battle.owner(unseen.owner).orders.cloak, dice, sink)
    for owner in battle.owners:
        record_situation(battle, owner)
    sweep(battle, sink)
    for owner in battle.owners_of(DEFENDING):
        if mines := sum(g.count for g in of_kind(battle, DEFENDING, UnitKind.MINE) if g.owner == owner):
            battle.pending += (UnitPick(PickKind.MINES, owner, mines),)
    return Stage.MINES


def _after_mines(battle: Battle, dice: Dice, sink: Sink) -> Stage:
    answer_mines(battle, dice, sink)
    if not (can_fight(battle, ATTACKING) and can_fight(battle, DEFENDING)):
        if not (battle.raiders and approach.awaits_scanners(battle)):
            return Stage.DECIDED
        battle.round = 1  # It passes with nothing to fire at.
    battle.set_phase(Phase.SPACE)
    form_up(battle)
    return Stage.NEXT_ROUND


def _decided(battle: Battle, dice: Dice, sink: Sink) -> Stage:
    attacker, defender = can_fight(battle, ATTACKING), can_fight(battle, DEFENDING)
    if on_ground := battle.phase is Phase.GROUND:
        return_to_orbit(battle)
        attacker = can_fight(battle, ATTACKING)
    if attacker and defender:
        _end_space_combat(battle)
        return Stage.FINISH
    if on_ground:
        (invasion.capture_colony if attacker else invasion.defend_colony)(battle, sink)
        return Stage.FINISH
    # Only Missiles and cards can leave both sides with nothing. An attack that never got to fire has failed.
    winner = ATTACKING if attacker else DEFENDING if defender or not battle.round else None
    _win_space(battle, winner, sink)
    occur(battle, Moment.SPACE_DECIDED, dice, sink)
    if attacker or defender:
        _destroy_unescorted(battle, DEFENDING if attacker else ATTACKING, sink)
    _end_space_combat(battle)
    return Stage.ORBIT if battle.colony or battle.planet else Stage.FINISH


def _win_space(battle: Battle, winner: int | None, sink: Sink) -> None:
    battle.space_winner = winner
    if battle.attended:
        sink.append(SpaceDecided(**when(battle), winner=None if winner is None else SEATS[winner]))


def _destroy_unescorted(battle: Battle, side: int, sink: Sink) -> None:
    """Step 10."""
    for group in of_kind(battle, side, UnitKind.NON_COMBAT):
        remove(battle, group, group.count, Cause.UNESCORTED, sink)


def _end_space_combat(battle: Battle) -> None:
    """Screens lapse, and Fighters with nowhere to land are lost."""
    for group in battle.groups:
        group.screened = 0
        if group.design.fighter:
            lose_fighters_without_room(battle, group.owner)


def _orbit(battle: Battle, dice: Dice, sink: Sink) -> Stage:
    bombardment.load_guns(battle)
    able = (owner for owner in battle.owners_of(ATTACKING) if _can_assault(battle, owner))
    assailants = list(able) if battle.space_winner == ATTACKING else []
    if not (assailants or battle.landed):
        return Stage.FINISH
    if battle.attended and battle.round:
        close_round(battle, sink)
    battle.set_phase(Phase.BOMBARDMENT)
    if assailants and battle.attended:
        battle.waiting = tuple(
            owner for owner in assailants if _stops_over_colony(battle.owner(owner).orders)
        )
    return Stage.ASSAULT if assailants else Stage.INVADE


def _can_assault(battle: Battle, owner: int) -> bool:
    return bool(bombardment.own_bombarders(battle, owner) or invasion.can_land(battle, owner))


def _stops_over_colony(orders: Orders) -> bool:
    if orders.pace is Pace.STANDING:
        return orders.pause is not Pause.NEVER
    return orders.pace in (Pace.EACH_ROUND, Pace.UNTIL_CHANGE)


def _assault(battle: Battle, dice: Dice, sink: Sink) -> Stage | None:
    if battle.waiting:
        return None
    if battle.attended and battle.round:
        take_snapshot(battle)
    if battle.colony:
        gunners = {group.owner for group in bombardment.bombarders(battle)}
        if any(battle.asks(owner) or battle.owner(owner).orders.assault.bombards for owner in gunners):
            occur(battle, Moment.BOMBARDMENT, dice, sink)
    return Stage.BOMBARD


def _bombard(battle: Battle, dice: Dice, sink: Sink) -> Stage | None:
    *earlier, last = battle.owners_of(ATTACKING)
    for owner in (*earlier, last):
        if battle.asks(owner) and bombardment.own_bombarders(battle, owner):
            return None
        bombardment.bombard_as_ordered(battle, dice, sink, owner)
        if owner != last:
            bombardment.cease_fire(battle, owner)
    return Stage.LAND


def _land(battle: Battle, dice: Dice, sink: Sink) -> Stage:
    for owner in battle.owners_of(ATTACKING):
        if count := invasion.can_land(battle, owner):
            battle.pending += (UnitPick(PickKind.LANDING, owner, count),)
    return Stage.INVADE


def _invade(battle: Battle, dice: Dice, sink: Sink) -> Stage:
    if not troops(battle, ATTACKING, Position.SURFACE) or mines_left(battle):
        return Stage.FINISH
    if battle.attended and battle.bombarded:
        close_round(battle, sink)
    show_fleets(battle, sink)
    battle.round = 0
    battle.set_phase(Phase.GROUND)
    for side in battle.sides:
        side.bonus = False
    if Moment.END in schedule(battle).places:  # Those cards look back at the space battle alone.
        for group in battle.groups:
            group.set_status(lost_before_invasion=group.lost)
    invasion.muster_militia(battle, sink)
    occur(battle, Moment.GROUND, dice, sink)
    form_up(battle)
    show_due(battle, sink)
    return Stage.NEXT_ROUND if can_fight(battle, DEFENDING) else Stage.DECIDED


def _finish(battle: Battle, dice: Dice, sink: Sink) -> Stage:
    roll_for_crew(battle, dice, sink)  # Before any wreck is salvaged.
    occur(battle, Moment.END, dice, sink)
    # A simulation reads the winner and the losses from the state, and needs no result in words.
    return finish(battle, *fought_out(battle), sink) if battle.attended else Stage.OVER


_STAGES: dict[Stage, Callable[[Battle, Dice, Sink], Stage | None]] = {
    Stage.MUSTER: _muster,
    Stage.CLOAK: _cloak,
    Stage.BRIEFING: _briefing,
    Stage.MINES: _after_mines,
    Stage.NEXT_ROUND: rounds.next_round,
    Stage.ORDERS: rounds.take_orders,
    Stage.SCREEN: rounds.set_screens,
    Stage.SUPPORT: rounds.give_support,
    Stage.OPEN_FIRE: rounds.open_fire,
    Stage.FIRE: rounds.fire,
    Stage.ROUND_END: rounds.end_round,
    Stage.DECIDED: _decided,
    Stage.ORBIT: _orbit,
    Stage.ASSAULT: _assault,
    Stage.BOMBARD: _bombard,
    Stage.LAND: _land,
    Stage.INVADE: _invade,
    Stage.FINISH: _finish,
}
