"""Objectives in play: what advances them, meets them and fails them. All are house rules."""

from collections.abc import Iterable, Sequence

from bot.burn_bryte.rules.enums import Need, Phase, Side, Status
from bot.burn_bryte.rules.model.events.harm import Fate
from bot.burn_bryte.rules.model.events.missions import Development, Freed, ObjectiveChanged
from bot.burn_bryte.rules.model.pieces import Goal, Token
from bot.burn_bryte.rules.model.places import Place
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.model.state import Battle
from bot.burn_bryte.rules.objectives.binding import awaits
from bot.burn_bryte.rules.objectives.record import Leaving
from bot.burn_bryte.rules.objectives.table import rule_for


def unsettled(battle: Battle) -> list[Goal]:
    """The objectives that are neither met nor failed, the secret ones too."""
    return [goal for goal in battle.goals if goal.status is Status.OPEN]


def _tell(play: Play, goal: Goal, how: Development) -> None:
    if not goal.secret:
        play.emit(ObjectiveChanged(goal.objective, how, goal.progress, goal.needed, house=True))


def reveal(play: Play, goal: Goal) -> None:
    goal.secret = False
    _tell(play, goal, Development.SET)


def decide(play: Play, goal: Goal, met: bool) -> None:
    """Settle an objective. A secret one comes out, unless it has failed at no cost."""
    goal.status = Status.MET if met else Status.FAILED
    goal.secret &= not met and goal.objective.need is not Need.REQUIRED
    if met and rule_for(goal).captive:
        _free(play, goal)
    _tell(play, goal, Development.MET if met else Development.FAILED)


def can_advance(goal: Goal) -> bool:
    return goal.status is Status.OPEN and goal.progress < goal.needed


def roll_places(battle: Battle, goal: Goal) -> Sequence[Place | None]:
    """Where a roll can advance the objective now. None stands for anywhere."""
    rolls_at = rule_for(goal).rolls_at
    return rolls_at(battle, goal) if rolls_at and can_advance(goal) else []


def advance(play: Play, goal: Goal) -> None:
    """Count one round or success."""
    goal.progress += 1
    if goal.progress < goal.needed:
        _tell(play, goal, Development.PROGRESSED)
    elif rule_for(goal).captive and goal.place:
        _tell(play, goal, Development.PROGRESSED)
        _free(play, goal)
    else:
        decide(play, goal, met=True)


def _free(play: Play, goal: Goal) -> None:
    for token in play.battle.subjects(goal):
        if token.captive:
            token.captive = False
            play.emit(Freed(who(token), house=True))


def note_fall(play: Play, token: Token, fate: Fate) -> None:
    """Settle the objectives that were about a token which has just left the battle."""
    battle = play.battle
    for goal in unsettled(battle) if battle.phase is not Phase.LOBBY else ():
        if token.mark not in goal.marks:
            continue
        if token.side is Side.ALLY or fate not in rule_for(goal).good_fates:
            decide(play, goal, met=False)
        elif not _has_more(battle, goal):
            decide(play, goal, met=True)


def _has_more(battle: Battle, goal: Goal) -> bool:
    """Whether any of its tokens is still in the battle, or on its way."""
    present = any(token.mark in goal.marks for token in (*battle.tokens, *battle.hidden))
    return present or any(awaits(goal.objective, force) for force in battle.reserves)


def is_a_guard(goal: Goal) -> bool:
    """Whether it asks only that nothing goes wrong, and so is met by winning."""
    return rule_for(goal).met_by_winning and not goal.needed


def is_last(goal: Goal) -> bool:
    """Whether it is the crew's way out, which counts only once all else is done."""
    return goal.objective.everyone


def _pending(battle: Battle) -> list[Goal]:
    """The required objectives that stand between the crew and a win."""
    return [
        goal for goal in unsettled(battle) if goal.objective.need is Need.REQUIRED and not is_a_guard(goal)
    ]


def _all_at(battle: Battle, goal: Goal) -> bool:
    return {mate.place for mate in battle.standing} == {goal.place}


def _is_met(battle: Battle, goal: Goal) -> bool:
    waits = is_last(goal) and goal.objective.need is Need.REQUIRED and not all(map(is_last, _pending(battle)))
    return not waits and rule_for(goal).is_met(battle, goal)


def _is_found(battle: Battle, goal: Goal) -> bool:
    """Whether a character has come upon a secret task or captive."""
    spots: list[Place | None] = [goal.place] if rule_for(goal).found_at_place else []
    spots += [token.place for token in battle.subjects(goal) if token.captive]
    return any(mate.place in spots for mate in battle.standing)


def _sky_is_clear(battle: Battle) -> bool:
    coming = battle.hidden or any(force.side is Side.ENEMY for force in battle.reserves)
    return Side.ENEMY in battle.issued and not battle.enemies and not coming


def review(play: Play) -> None:
    """Meet each objective that is now done, and reveal each secret one that is due."""
    battle = play.battle
    clear = _sky_is_clear(battle)
    for goal in unsettled(battle):
        still_to_do = rule_for(goal).outlasts_enemies or goal.place is not None
        if goal.secret and _is_found(battle, goal):
            reveal(play, goal)
        if _is_met(battle, goal) or (clear and not still_to_do and not is_a_guard(goal)):
            decide(play, goal, met=True)
    pending = _pending(battle)
    # The crew must not be left with nothing to do that it knows of.
    done = any(goal.objective.need is Need.REQUIRED and goal.status is Status.MET for goal in battle.goals)
    idle = (
        done
        or (battle.round > 1 and any(is_last(g) and _all_at(battle, g) for g in pending))
        or not (battle.enemies or battle.reserves)
    )
    if idle and all(goal.secret or is_last(goal) for goal in pending):
        for goal in pending:
            if goal.secret:
                reveal(play, goal)


def count_crew_phase(play: Play) -> None:
    """As phase 2 ends, advance each objective that counts it."""
    for goal in unsettled(play.battle):
        if rule_for(goal).counts_crew_phase(play.battle, goal):
            advance(play, goal)


def count_round(play: Play) -> None:
    """As a round ends, advance what counts rounds, and then fail what has run out of time."""
    battle = play.battle
    for goal in unsettled(battle):
        if can_advance(goal) and rule_for(goal).counts_round(battle, goal):
            advance(play, goal)
    review(play)
    for goal in unsettled(battle):
        if 0 < goal.objective.limit <= battle.round:
            decide(play, goal, met=is_a_guard(goal))


def ways_out(battle: Battle) -> list[Goal]:
    """The objectives that the crew knows of which ask the ship to get away."""
    return [goal for goal in battle.open_goals() if rule_for(goal).leaving is Leaving.IS_ASKED]


def may_leave(battle: Battle) -> bool:
    """Whether the ship could get away without deserting an objective that the crew knows of."""
    asked = ways_out(battle)
    if any(goal.objective.need is Need.ENOUGH for goal in asked):
        return True
    required = {rule_for(it).leaving for it in battle.open_goals() if it.objective.need is Need.REQUIRED}
    return Leaving.FAILS not in required and (bool(asked) or Leaving.MEETS_IF_ASKED not in required)


def keeps_time(goal: Goal) -> bool:
    """Whether it keeps the battle going with no enemy in it, so that waves need not be brought on early."""
    rule = rule_for(goal)
    waits = (rule.side is Side.ENEMY and "target" in rule.needs) or is_a_guard(goal)
    return goal.status is Status.OPEN and goal.objective.need is Need.REQUIRED and not waits


def leave(play: Play) -> None:
    """Settle every objective as the ship gets away."""
    for goal in unsettled(play.battle):
        decide(play, goal, met=rule_for(goal).leaving is not Leaving.FAILS)


def close(play: Play, won: bool) -> None:
    """As the battle ends in a win, meet the objectives that only asked for an ally to live."""
    for goal in unsettled(play.battle) if won else ():
        if rule_for(goal).met_by_winning:
            decide(play, goal, met=True)


def decider(battle: Battle) -> Goal | None:
    """The objective that ends the battle now, if one does: in defeat if it has failed."""

    def needed(need: Need, status: Status) -> Iterable[Goal]:
        return (goal for goal in battle.goals if goal.objective.need is need and goal.status is status)

    if found := next(iter(needed(Need.ENOUGH, Status.MET)), None) or next(
        iter(needed(Need.REQUIRED, Status.FAILED)), None
    ):
        return found
    if _pending(battle):
        return None
    met = [goal for goal in needed(Need.REQUIRED, Status.MET) if not is_a_guard(goal)]
    if not met and _sky_is_clear(battle):
        met = [*needed(Need.REQUIRED, Status.OPEN), *needed(Need.REQUIRED, Status.MET)]
    return max(met, key=lambda goal: bool(goal.objective.won), default=None)


def goes_on(battle: Battle) -> bool:
    """Whether a required objective keeps the battle open, enemies or none."""
    return bool(_pending(battle))
