"""Objectives in play: what advances them, meets them and fails them. All are house rules."""

from collections.abc import Iterable

from bot.burn_bryte.rules.enums import Need, ObjectiveKind, Phase, Side, Status
from bot.burn_bryte.rules.model.events.harm import Fate
from bot.burn_bryte.rules.model.events.missions import Development, Freed, ObjectiveChanged
from bot.burn_bryte.rules.model.objectives import subjects
from bot.burn_bryte.rules.model.pieces import Goal, Token
from bot.burn_bryte.rules.model.places import Place, Zone
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.model.state import Battle
from bot.burn_bryte.rules.setup.goals import awaits

_WON_WHOLE = (Fate.TAKEN, Fate.SURRENDERED, Fate.TURNED)
_MET_BY_LEAVING = (ObjectiveKind.ESCAPE, ObjectiveKind.OUTRUN, ObjectiveKind.SURVIVE, ObjectiveKind.PROTECT)
_DONE_ON_THE_SPOT = (ObjectiveKind.REACH, ObjectiveKind.HOLD, ObjectiveKind.RESCUE, ObjectiveKind.TASK)
"""With an escort to a room, these are still to be done when no enemy is left."""


def _open(battle: Battle) -> list[Goal]:
    """The secret ones too."""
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
    if met and goal.objective.kind is ObjectiveKind.RESCUE:
        _free(play, goal)
    _tell(play, goal, Development.MET if met else Development.FAILED)


def can_advance(goal: Goal) -> bool:
    return goal.status is Status.OPEN and goal.progress < goal.needed


def advance(play: Play, goal: Goal) -> None:
    """Count one round or success."""
    goal.progress += 1
    rescue = goal.objective.kind is ObjectiveKind.RESCUE
    if goal.progress < goal.needed:
        _tell(play, goal, Development.PROGRESSED)
    elif rescue and goal.place:
        _tell(play, goal, Development.PROGRESSED)
        _free(play, goal)
    else:
        decide(play, goal, met=True)


def _free(play: Play, goal: Goal) -> None:
    for token in subjects(play.battle, goal):
        if token.captive:
            token.captive = False
            play.emit(Freed(who(token), house=True))


def note_fall(play: Play, token: Token, fate: Fate) -> None:
    """Settle the objectives that were about a token which has just left the battle."""
    battle = play.battle
    for goal in _open(battle) if battle.phase is not Phase.LOBBY else ():
        if token.mark not in goal.marks:
            continue
        kind = goal.objective.kind
        got_away = fate is Fate.FLED and kind is not ObjectiveKind.OUTRUN
        if token.side is Side.ALLY or got_away or (kind is ObjectiveKind.TAKE and fate not in _WON_WHOLE):
            decide(play, goal, met=False)
        elif not _has_more(battle, goal):
            decide(play, goal, met=True)


def _has_more(battle: Battle, goal: Goal) -> bool:
    """Whether any of its tokens is still in the battle, or on its way."""
    present = any(token.mark in goal.marks for token in (*battle.tokens, *battle.hidden))
    return present or any(awaits(goal.objective, force) for force in battle.reserves)


def is_a_guard(goal: Goal) -> bool:
    """Whether it asks only that nothing goes wrong, and so is met by winning."""
    return goal.objective.kind is ObjectiveKind.PROTECT and not goal.needed


def is_last(goal: Goal) -> bool:
    """Whether it is the crew's way out, which counts only once all else is done."""
    return goal.objective.kind is ObjectiveKind.REACH and goal.objective.everyone


def _pending(battle: Battle) -> list[Goal]:
    """The required objectives that stand between the crew and a win."""
    return [goal for goal in _open(battle) if goal.objective.need is Need.REQUIRED and not is_a_guard(goal)]


def _all_at(battle: Battle, goal: Goal) -> bool:
    return {mate.place for mate in battle.standing} == {goal.place}


def _has_arrived(battle: Battle, goal: Goal) -> bool:
    if is_last(goal):
        ready = goal.objective.need is not Need.REQUIRED or all(map(is_last, _pending(battle)))
        return ready and _all_at(battle, goal)
    if goal.objective.kind is ObjectiveKind.REACH:
        return any(mate.place == goal.place for mate in battle.standing)
    led = (
        subjects(battle, goal) if goal.objective.kind in (ObjectiveKind.ESCORT, ObjectiveKind.RESCUE) else []
    )
    return bool(led) and all(token.place == goal.place and not token.captive for token in led)


def _is_found(battle: Battle, goal: Goal) -> bool:
    """Whether a character has come upon a secret task or captive."""
    spots: list[Place | None] = [goal.place] if goal.objective.kind is ObjectiveKind.TASK else []
    spots += [token.place for token in subjects(battle, goal) if token.captive]
    return any(mate.place in spots for mate in battle.standing)


def _sky_is_clear(battle: Battle) -> bool:
    coming = battle.hidden or any(force.side is Side.ENEMY for force in battle.reserves)
    return Side.ENEMY in battle.issued and not battle.enemies and not coming


def review(play: Play) -> None:
    """Settle or reveal whatever the last step has."""
    battle = play.battle
    clear = _sky_is_clear(battle)
    for goal in _open(battle):
        on_the_spot = goal.objective.kind in _DONE_ON_THE_SPOT or goal.place is not None
        if goal.secret and _is_found(battle, goal):
            reveal(play, goal)
        if (goal.place and _has_arrived(battle, goal)) or (
            clear and not on_the_spot and not is_a_guard(goal)
        ):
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


def is_close(battle: Battle, token: Token, place: Place | None = None) -> bool:
    """Whether the token, here or at `place`, is in a near zone or in a room with a standing character."""
    place = place or token.place
    return not place.ring if type(place) is Zone else any(mate.place == place for mate in battle.standing)


def pursuers(battle: Battle, goal: Goal) -> list[Token]:
    """The enemies that a chase is about."""
    return subjects(battle, goal) if goal.objective.target else battle.enemies


def count_chases(play: Play) -> None:
    """As phase 2 ends, advance each chase that is going the crew's way."""
    battle = play.battle
    for goal in _open(battle):
        kind = goal.objective.kind
        if kind in (ObjectiveKind.CATCH, ObjectiveKind.OUTRUN):
            close = [is_close(battle, token) for token in pursuers(battle, goal)]
            if close and any(close) == (kind is ObjectiveKind.CATCH):
                advance(play, goal)


def _is_held(battle: Battle, place: Place | None) -> bool:
    """The ship itself holds a zone that is free of enemies."""
    manned = type(place) is Zone or any(each.place == place for each in battle.fighters)
    return manned and all(enemy.place != place for enemy in battle.enemies)


def _counts_this_round(battle: Battle, goal: Goal) -> bool:
    match goal.objective.kind:
        case ObjectiveKind.SURVIVE | ObjectiveKind.PROTECT:
            return True
        case ObjectiveKind.HOLD:
            return _is_held(battle, goal.place)
        case ObjectiveKind.ESCORT:
            wards = subjects(battle, goal)
            return bool(wards) and all(is_close(battle, ward) for ward in wards)
    return False


def count_round(play: Play) -> None:
    """As a round ends, advance what counts rounds, and then fail what has run out of time."""
    battle = play.battle
    for goal in _open(battle):
        if can_advance(goal) and _counts_this_round(battle, goal):
            advance(play, goal)
    review(play)
    for goal in _open(battle):
        if 0 < goal.objective.limit <= battle.round:
            decide(play, goal, met=is_a_guard(goal))


def may_leave(battle: Battle) -> bool:
    """Whether the ship could get away without deserting an objective that the crew knows of."""
    ways_out = battle.open_goals(ObjectiveKind.ESCAPE)
    if any(goal.objective.need is Need.ENOUGH for goal in ways_out):
        return True
    required = [goal for goal in battle.open_goals() if goal.objective.need is Need.REQUIRED]
    kinds = {goal.objective.kind for goal in required}
    return kinds <= set(_MET_BY_LEAVING) and (bool(ways_out) or ObjectiveKind.PROTECT not in kinds)


def leave(play: Play) -> None:
    """Settle every objective as the ship gets away."""
    for goal in _open(play.battle):
        decide(play, goal, met=goal.objective.kind in _MET_BY_LEAVING)


def close(play: Play, won: bool) -> None:
    """As the battle ends in a win, meet the objectives that only asked for an ally to live."""
    for goal in _open(play.battle) if won else ():
        if goal.objective.kind is ObjectiveKind.PROTECT:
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
