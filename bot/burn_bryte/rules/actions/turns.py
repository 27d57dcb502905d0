"""A turn in phase 2: actions at rising complexity, until its owner stops or fails."""

from msgspec.structs import replace

from bot.burn_bryte.rules.actions import complexity, skill_roll
from bot.burn_bryte.rules.actions.failures import exact_price
from bot.burn_bryte.rules.actions.labels import in_full
from bot.burn_bryte.rules.actions.options import is_open
from bot.burn_bryte.rules.actions.tasks.improvising import is_aimed
from bot.burn_bryte.rules.actions.tasks.table import TASKS, rule_of
from bot.burn_bryte.rules.combat import conditions
from bot.burn_bryte.rules.combat.movement import move
from bot.burn_bryte.rules.enums import Phase, Task
from bot.burn_bryte.rules.model.actors import Actor, Attempt, Crewmate, Rerolls, Token
from bot.burn_bryte.rules.model.events.turns import (
    ComplexitySet,
    Failed,
    Rerolled,
    Rolled,
    SkillProposed,
    SkillRefused,
    TurnEnded,
)
from bot.burn_bryte.rules.model.places import Aboard
from bot.burn_bryte.rules.model.play import Play, whom
from bot.burn_bryte.rules.model.state import Improvising, ShipBattle, Unusual

HOUSE_TASKS = frozenset(task for task, rule in TASKS.items() if rule.house)


def yet_to_finish(battle: ShipBattle) -> list[Actor]:
    """Those whose turns are not over. Allies come first, so that their votes are open while the crew acts."""
    if battle.phase is not Phase.CREW:
        return []
    allies = [ally for ally in battle.allies if not (ally.captive or ally.turn.done)]
    return [*allies, *[mate for mate in battle.crew if mate.health and not mate.turn.done]]


def in_mid_turn(battle: ShipBattle) -> Actor | None:
    """Whoever has begun a turn and can go on with it, unless turns interleave."""
    actor = battle.find(battle.acting) if battle.acting and battle.phase is Phase.CREW else None
    able = actor and actor.health and not actor.turn.done and not (type(actor) is Token and actor.captive)
    return actor if able else None


def free_to_act(battle: ShipBattle) -> list[Actor]:
    """Those who may act now: only whoever has begun a turn, unless the table interleaves them."""
    actor = None if battle.settings.interleave else in_mid_turn(battle)
    return [actor] if actor else yet_to_finish(battle)


def take(play: Play, actor: Actor, attempt: Attempt) -> None:
    """Start on an action, unless the GM wants to hear about its skill, or set its complexity, first."""
    battle = play.battle
    battle.acting = "" if battle.settings.interleave else actor.mark
    if attempt.skill and waits_for_the_gm(battle, actor, attempt):
        actor.turn.proposed = attempt
        with play.turn_of(actor):
            action, improvised = in_full(battle, actor, attempt.action), attempt.action.task is Task.IMPROVISE
            play.emit(SkillProposed(attempt.skill, action, attempt.words, improvised))
    else:
        perform(play, actor, attempt)


def waits_for_the_gm(battle: ShipBattle, actor: Actor, attempt: Attempt) -> bool:
    """Whether the GM is asked about the attempt before it is rolled."""
    if attempt.skill is None:
        return False
    asks = battle.settings.unusual is Unusual.ASK and attempt != actor.turn.last
    if asks and complexity.is_unusual(actor, attempt):
        return True
    if attempt.action.task is not Task.IMPROVISE:
        return False
    when = battle.settings.improvising
    return when is Improvising.ALWAYS or (when is Improvising.AIMED and is_aimed(attempt.action))


def rule_on_skill(play: Play, actor: Actor, accepted: bool, harder: int = 0, set_at: int = 0) -> None:
    """Apply the GM's answer to a proposed skill, and roll if it is accepted."""
    attempt, actor.turn.proposed = actor.turn.proposed, None
    assert attempt and attempt.skill
    if not accepted:
        if type(actor) is Crewmate:
            actor.habits.pop(attempt.action.task, None)
        with play.turn_of(actor):
            play.emit(SkillRefused(attempt.skill, attempt.action.task is Task.IMPROVISE))
    elif is_open(play.battle, actor, attempt.action) and complexity.is_allowed(actor, attempt):
        if set_at:
            with play.turn_of(actor):
                play.emit(ComplexitySet(set_at))
        perform(play, actor, replace(attempt, harder=harder, set_at=set_at))


def perform(play: Play, actor: Actor, attempt: Attempt) -> None:
    """Move to the action, roll for it if need be, and apply a success."""
    action = attempt.action
    with play.turn_of(actor):
        if action.place and action.place != actor.place:
            actor.turn.moved = True
            move(play, actor, action.place)
        if rule_of(actor, action).takes_seat and type(actor.place) is Aboard:
            users = play.battle.room(actor.place).users
            if actor.mark not in users:
                users.append(actor.mark)
        if complexity.needs_roll(play.battle, actor, action):
            _roll(play, actor, attempt)
        else:
            succeed(play, actor, attempt)


def succeed(play: Play, actor: Actor, attempt: Attempt) -> None:
    """Apply the task's result, unless that is the GM's to apply."""
    if result := rule_of(actor, attempt.action).result:
        result(play, actor, attempt)


def _roll(play: Play, actor: Actor, attempt: Attempt) -> None:
    battle, action = play.battle, attempt.action
    dice = complexity.complexity(battle, actor, attempt)
    result = skill_roll.roll(play.dice, complexity.die_of(actor, attempt), dice)
    if play.sink is not None:
        play.emit(
            Rolled(
                action.task,
                in_full(battle, actor, action),
                attempt.skill,
                result.sides,
                result.faces,
                result.passed,
                result.chance,
                tuple(complexity.modifiers(battle, actor, attempt)),
                whom(battle, action.target),
                attempt.words,
                house=action.task in HOUSE_TASKS,
            )
        )
    if action.task is not Task.CALLED:
        actor.turn.actions += 1
        actor.turn.last = replace(attempt, set_at=0) if attempt.set_at else attempt
    elif type(actor) is Crewmate:
        actor.call = None
    if type(actor) is Crewmate:
        conditions.tick_nova(play, actor, result.sides)
        if attempt.words:
            complexity.note_argument(battle, actor, attempt)
    rolled = replace(attempt, faces=result.faces)
    if result.passed:
        _pass(play, actor, rolled)
    elif type(actor) is Crewmate:
        actor.failed = rolled
    else:
        _fail(play, actor, rolled)


def _pass(play: Play, actor: Actor, attempt: Attempt, still_possible: bool = True) -> None:
    if still_possible:
        succeed(play, actor, attempt)
    if attempt.action.task is not Task.CALLED:
        actor.turn.successes += 1
        if type(actor) is Crewmate and attempt.skill:
            conditions.reward(play, actor, attempt.skill)


def _fail(play: Play, actor: Actor, attempt: Attempt) -> None:
    """The action does nothing, the turn ends, and the GM exacts a price."""
    play.emit(Failed(attempt.action.task))
    actor.turn.done |= attempt.action.task is not Task.CALLED
    exact_price(play, actor, attempt.skill)


def rescue_chance(mate: Crewmate, advantages: int) -> float:
    assert mate.failed
    return skill_roll.rescue_chance(complexity.die_of(mate, mate.failed), mate.failed.faces, advantages)


def reroll(play: Play, mate: Crewmate) -> None:
    """Spend one Advantage to reroll one die of a failed roll."""
    battle, failed = play.battle, mate.failed
    assert failed
    sides, odds = complexity.die_of(mate, failed), rescue_chance(mate, 1)
    index, new = skill_roll.repeated(failed.faces), play.dice.roll(sides)
    faces = (*failed.faces[:index], new, *failed.faces[index + 1 :])
    passed = skill_roll.passes(faces)
    battle.advantages -= 1
    attempt = replace(failed, faces=faces, rerolls=failed.rerolls + 1)
    mate.failed = None if passed else attempt
    with play.turn_of(mate):
        play.emit(Rerolled(sides, failed.faces[index], new, faces, passed, odds, battle.advantages))
        if passed:
            # While the roll lay open, someone else may have dealt with its target.
            here = attempt.action.place in (None, mate.place)
            _pass(play, mate, attempt, here and is_open(battle, mate, attempt.action))


def accept_failure(play: Play, mate: Crewmate) -> None:
    failed, mate.failed = mate.failed, None
    assert failed
    with play.turn_of(mate):
        _fail(play, mate, failed)


def apply_presets(play: Play, mate: Crewmate, can_ask: bool = True) -> None:
    """Settle an open roll as far as that needs no answer from its player."""
    preset = mate.orders.rerolls
    while mate.failed:
        purse = play.battle.advantages if mate.health else 0
        if preset is Rerolls.ONCE:
            purse = min(purse, 1 - min(1, mate.failed.rerolls))
        if (
            preset is Rerolls.NEVER
            or not rescue_chance(mate, purse)
            or (preset is Rerolls.ASK and not can_ask)
        ):
            accept_failure(play, mate)
        elif preset is Rerolls.ASK:
            return
        else:
            reroll(play, mate)


def end_turn(play: Play, actor: Actor) -> None:
    actor.turn.done, actor.turn.proposed = True, None
    with play.turn_of(actor):
        play.emit(TurnEnded(actor.turn.successes))
