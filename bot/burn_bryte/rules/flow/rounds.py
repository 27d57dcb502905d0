"""The round: its three phases, and running on to the next decision."""

from collections.abc import Callable

from bot.burn_bryte.rules.actions import allies, turns
from bot.burn_bryte.rules.actions.failures import gain_collapse
from bot.burn_bryte.rules.actions.tasks import improvising
from bot.burn_bryte.rules.ai.enemies import draft_action, draft_purchases
from bot.burn_bryte.rules.combat import boarding, declarations, docking, ship_damage, terrain
from bot.burn_bryte.rules.combat.damage import decide_death
from bot.burn_bryte.rules.combat.endings import defeat_now, ending_now, gets_away
from bot.burn_bryte.rules.enums import WINS, Ending, Phase, Side, Task
from bot.burn_bryte.rules.flow.resolution import resolve_enemies
from bot.burn_bryte.rules.flow.standing_orders import follow_orders
from bot.burn_bryte.rules.model.actors import Crewmate, Turn
from bot.burn_bryte.rules.model.content import suits
from bot.burn_bryte.rules.model.events.rounds import BattleEnded, Entrance, PhaseBegan, RoundEnded, Surprised
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.objectives import binding, progress, wording
from bot.burn_bryte.rules.setup import forces
from bot.burn_bryte.rules.views import view_of
from bot.rules.core.seats import PUBLIC


def begin(play: Play) -> None:
    """Leave the lobby for round 1."""
    battle, size = play.battle, len(play.battle.crew)
    battle.reserves = [force for force in battle.reserves if suits(force, size)]
    battle.objectives = binding.fitting(battle)
    forces.call_up(play, lambda force: not force.hidden and not force.round, Entrance.PLACED)
    if not battle.enemies and not battle.hidden:
        # Enemies that the GM cleared out of the lobby were never beaten.
        battle.issued.pop(Side.ENEMY, None)
    progress.drop_orphans(play)
    if battle.surprised:
        play.emit(Surprised(battle.surprised))
    _start_round(play)


def _enter(play: Play, phase: Phase) -> None:
    play.battle.phase, play.battle.acting = phase, ""
    play.emit(PhaseBegan(play.battle.round, phase))


def _start_round(play: Play) -> None:
    battle, ship = play.battle, play.battle.ship
    battle.round += 1
    battle.fallen, ship.spent = [], []
    ship.had_mi_health, ship.had_shields = ship.mi_health, ship.shields
    for room in ship.rooms:
        room.users = []
    for actor in battle.everyone:
        actor.turn, actor.was_at, actor.had_health = Turn(), actor.place, actor.health
    for token in battle.tokens:
        if token.docked:
            boarding.join(battle, token)
    _enter(play, Phase.CREW if battle.unaware(Side.ENEMY) else Phase.DECLARE)
    forces.call_up(play, lambda force: 0 < force.round <= battle.round, Entrance.REINFORCED)
    forces.next_wave(play)
    if battle.phase is Phase.DECLARE:
        _draft(battle)
        draft_purchases(battle)


def _draft(battle: ShipBattle) -> None:
    for enemy in battle.enemies:
        if not enemy.intents:
            draft_action(battle, enemy)


def declare(play: Play) -> None:
    """End phase 1."""
    declarations.announce_all(play)
    _enter(play, Phase.RESOLVE if play.battle.unaware(Side.CREW) else Phase.CREW)


def close_crew_phase(play: Play) -> None:
    """End phase 2. Whatever is still open lapses or takes its default."""
    battle = play.battle
    for mate in battle.crew:
        mate.call = None
        if mate.failed:
            turns.accept_failure(play, mate)
    for actor in turns.yet_to_finish(battle):
        turns.end_turn(play, actor)
    allies.count_vote(play)
    while battle.rulings:
        default_ruling(play)
    progress.count_crew_phase(play)
    if battle.objectives and (ending := ending_now(battle)):
        finish(play, ending)
    elif gets_away(battle):
        progress.leave(play)
        finish(play, (progress.deciding_objective(battle) and ending_now(battle)) or Ending.ESCAPE)
    elif battle.unaware(Side.ENEMY):
        _end_round(play)
    else:
        _enter(play, Phase.RESOLVE)


def default_ruling(play: Play) -> None:
    """Settle the oldest ruling with a Collapse Point, by sparing a life, or with an action's usual result."""
    ruling = play.battle.rulings.pop(0)
    if actor := play.battle.find(ruling.mark):
        with play.turn_of(actor):
            if ruling.death and type(actor) is Crewmate:
                decide_death(play, actor, dies=False)
            elif not ruling.action:
                gain_collapse(play)
            elif ruling.action.task is Task.IMPROVISE and (
                upshot := improvising.usual_upshot(play.battle, ruling.action)
            ):
                improvising.apply(play, ruling.action, upshot)


def resolve(play: Play) -> None:
    """Play phase 3 and end the round."""
    resolve_enemies(play)
    _end_round(play)


def _end_round(play: Play) -> None:
    battle = play.battle
    for token in (*battle.tokens, *battle.hidden):
        token.intents, token.plan, token.confused = [], None, False
    for token in battle.hidden:
        token.was_at = token.had_health = None
    if battle.ship.mi_health:
        ship_damage.vent(play)
        ship_damage.burn(play)
        terrain.endanger(play)
        docking.hold_cockpit(play)
        boarding.hold_prizes(play)
        boarding.settle(play)
        forces.next_wave(play)
    if battle.objectives and not defeat_now(battle):
        progress.count_round(play)
    capped = Ending.STALEMATE if battle.round >= battle.house.round_cap else None
    if ending := ending_now(battle) or capped:
        finish(play, ending)
    else:
        _close_round(play)
        _start_round(play)


def _close_round(play: Play) -> None:
    if play.sink is not None:
        play.emit(RoundEnded(view_of(play.battle, PUBLIC)))


def finish(play: Play, ending: Ending) -> None:
    """End the battle, and clear what does not outlast it."""
    battle = play.battle
    if battle.phase is Phase.LOBBY:
        battle.surprised = None
    objective = progress.deciding_objective(battle) if ending in (Ending.ACHIEVED, Ending.THWARTED) else None
    spec, instead = (objective.spec, objective.headline) if objective else (None, "")
    battle.headline = instead or (wording.headline(spec, ending in WINS) if spec else "")
    if battle.on_foot and ending is Ending.ESCAPE:
        battle.headline = "The crew gets away"
    if ending in WINS:
        progress.note_win(play)
    battle.phase, battle.ending = Phase.OVER, ending
    battle.advantages = battle.collapse = 0
    battle.acting, battle.vote, battle.rulings = "", None, []
    for token in battle.tokens:
        token.intents, token.plan = [], None
    for mate in battle.crew:
        mate.failed = mate.call = mate.turn.proposed = None
    play.emit(BattleEnded(ending, spec, instead, house=ending is not Ending.DARK))
    _close_round(play)


def crew_has_finished(battle: ShipBattle) -> bool:
    if battle.rulings or turns.free_to_act(battle):
        return False
    return not any(mate.failed or mate.call for mate in battle.crew)


def _run_declare(play: Play) -> bool:
    _draft(play.battle)
    if play.battle.settings.ask_declare:
        return False
    declare(play)
    return True


def _run_crew(play: Play) -> bool:
    battle = play.battle
    # The usual case, settled first for speed: a character is in mid-turn, with nothing queued.
    actor = None if battle.settings.interleave else turns.in_mid_turn(battle)
    if type(actor) is Crewmate and not actor.orders.queue:
        return False
    if follow_orders(play):
        return True
    # With nobody aboard, the GM is asked rather than the ship being shot to pieces unattended.
    if not crew_has_finished(battle) or battle.settings.hold or not battle.crew:
        return False
    close_crew_phase(play)
    return True


def _run_resolve(play: Play) -> bool:
    if play.battle.settings.ask_resolve:
        return False
    resolve(play)
    return True


_PHASES: dict[Phase, Callable[[Play], bool]] = {
    Phase.DECLARE: _run_declare,
    Phase.CREW: _run_crew,
    Phase.RESOLVE: _run_resolve,
}
"""Each does the next thing that needs nobody's answer, and returns whether there was any."""


def _settle_forced_answers(play: Play) -> None:
    """Settle what the last step or edit has left with only one answer."""
    battle = play.battle
    if battle.vote:
        allies.count_vote(play)
    for mate in battle.crew:
        if mate.failed:
            turns.apply_presets(play, mate)
        if not mate.health:
            mate.call = mate.turn.proposed = None
            mate.turn.done |= battle.acting == mate.mark
        if mate.turn.queued and mate.turn.done:
            mate.orders.queue, mate.turn.queued = [], False
    if battle.vote and battle.vote.cost > battle.advantages:
        # A preset reroll has spent what was asked for.
        allies.count_vote(play)
    allies.stand_down(play)
    if battle.rulings:
        battle.rulings = [ruling for ruling in battle.rulings if battle.find(ruling.mark)]
    if battle.acting and not turns.in_mid_turn(battle):
        battle.acting = ""
    if battle.decks:
        boarding.settle(play)
    forces.next_wave(play)
    if battle.objectives:
        progress.review(play)


def run_on(play: Play) -> None:
    """Follow standing orders and defaults up to the next real decision."""
    while run_phase := _PHASES.get(play.battle.phase):
        _settle_forced_answers(play)
        if ending := ending_now(play.battle):
            finish(play, ending)
        elif not run_phase(play):
            return
