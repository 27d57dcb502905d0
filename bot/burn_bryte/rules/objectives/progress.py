"""Objectives in play: what advances them, meets them and fails them. All are house rules."""

from collections.abc import Sequence

from bot.burn_bryte.rules.enums import Need, Phase, Side, Status
from bot.burn_bryte.rules.model.actors import Token, name_of
from bot.burn_bryte.rules.model.events.harm import ActorFate
from bot.burn_bryte.rules.model.events.missions import Freed, ObjectiveChanged, ObjectiveNews
from bot.burn_bryte.rules.model.places import Place
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives import deadlines, walks, wording
from bot.burn_bryte.rules.objectives.binding import awaits
from bot.burn_bryte.rules.objectives.record import Leaving, SettledBy
from bot.burn_bryte.rules.objectives.table import rule_for
from bot.rules.core.events import Noted


def unsettled(battle: ShipBattle) -> list[Objective]:
    """The objectives that are neither met nor failed, the secret ones too."""
    return [each for each in battle.objectives if each.status is Status.OPEN]


def _tell(play: Play, objective: Objective, how: ObjectiveNews, reason: str = "") -> None:
    if not objective.secret:
        steps = objective.progress, objective.needed
        play.emit(ObjectiveChanged(objective.spec, how, *steps, reason, house=True))


def reveal(play: Play, objective: Objective) -> None:
    objective.secret = False
    _tell(play, objective, ObjectiveNews.SET)


def decide(play: Play, objective: Objective, met: bool, reason: str = "") -> None:
    """Settle an objective. A secret one comes out, unless it has failed at no cost."""
    objective.status = Status.MET if met else Status.FAILED
    objective.secret &= not met and objective.spec.need is not Need.REQUIRED
    if met and rule_for(objective).captive:
        _free(play, objective)
    _tell(play, objective, ObjectiveNews.MET if met else ObjectiveNews.FAILED, reason)


def _settle(
    play: Play, objective: Objective, met: bool, cause: SettledBy | ActorFate, words: str, reason: str = ""
) -> None:
    """Settle an objective by this cause. `words` tell it, if the objective's own would not."""
    if cause in rule_for(objective).unforeseen or (cause is SettledBy.LEFT and not met):
        objective.headline = words
    decide(play, objective, met, reason)


def can_advance(objective: Objective) -> bool:
    return objective.status is Status.OPEN and objective.progress < objective.needed


def can_count(battle: ShipBattle, objective: Objective) -> bool:
    """Whether play, rather than a GM's edit, can advance it now."""
    return can_advance(objective) and objective.counted != battle.round


def count(play: Play, objective: Objective) -> None:
    """Advance it by play. If it counts rounds that must be earned, this one has now been."""
    if rule_for(objective).earns_rounds:
        objective.counted = play.battle.round
    advance(play, objective)


def roll_places(battle: ShipBattle, objective: Objective) -> Sequence[Place | None]:
    """Where a roll can advance the objective now. None stands for anywhere."""
    rolls_at = rule_for(objective).rolls_at
    return rolls_at(battle, objective) if rolls_at and can_advance(objective) else []


def advance(play: Play, objective: Objective) -> None:
    """Count one round or success."""
    objective.progress += 1
    if objective.progress < objective.needed:
        _tell(play, objective, ObjectiveNews.PROGRESSED)
    elif rule_for(objective).captive and objective.place:
        _tell(play, objective, ObjectiveNews.PROGRESSED)
        _free(play, objective)
    else:
        decide(play, objective, met=True)


def _free(play: Play, objective: Objective) -> None:
    for token in play.battle.subjects(objective):
        if token.captive:
            token.captive = False
            play.emit(Freed(who(token), house=True))


def note_fall(play: Play, token: Token, fate: ActorFate) -> None:
    """Settle the objectives that were about a token which has just left the battle."""
    battle = play.battle
    for objective in unsettled(battle) if battle.phase is not Phase.LOBBY else ():
        if token.mark not in objective.marks:
            continue
        met = token.side is not Side.ALLY and fate in rule_for(objective).good_fates
        if not (met and _has_more(battle, objective)):
            _settle(play, objective, met, fate, wording.fall(token, fate))


def drop_orphans(play: Play) -> None:
    """Drop each open objective whose tokens the GM has taken out of the battle."""
    for objective in unsettled(play.battle):
        if objective.marks and not _has_more(play.battle, objective):
            play.battle.objectives.remove(objective)
            if not objective.secret:
                play.emit(
                    Noted(f"An objective is dropped, as its target is gone: {wording.title(objective.spec)}.")
                )


def _has_more(battle: ShipBattle, objective: Objective) -> bool:
    """Whether any of its tokens is still in the battle, or on its way."""
    present = any(token.mark in objective.marks for token in (*battle.tokens, *battle.hidden))
    return present or any(awaits(objective.spec, force) for force in battle.reserves)


def is_met_by_winning(objective: Objective) -> bool:
    """Whether it asks only that nothing goes wrong, and so is met by winning."""
    return rule_for(objective).met_by_winning and not objective.needed


def is_the_way_out(objective: Objective) -> bool:
    """Whether it is the crew's way out, which counts only once all else is done."""
    return objective.spec.everyone


def pending(battle: ShipBattle) -> list[Objective]:
    """The required objectives that stand between the crew and a win."""
    return [
        each for each in unsettled(battle) if each.spec.need is Need.REQUIRED and not is_met_by_winning(each)
    ]


def _is_met(battle: ShipBattle, objective: Objective) -> bool:
    comes_last = is_the_way_out(objective) and objective.spec.need is Need.REQUIRED
    waits = comes_last and not all(map(is_the_way_out, pending(battle)))
    return not waits and rule_for(objective).is_met(battle, objective)


def _is_found(battle: ShipBattle, objective: Objective) -> bool:
    """Whether a character has come upon a secret task or captive."""
    spots: list[Place | None] = [objective.place] if rule_for(objective).found_at_place else []
    spots += [token.place for token in battle.subjects(objective) if token.captive]
    return any(mate.place in spots for mate in battle.standing)


def _no_enemy_is_left(battle: ShipBattle) -> bool:
    coming = battle.hidden or any(force.side is Side.ENEMY for force in battle.reserves)
    return Side.ENEMY in battle.issued and not battle.enemies and not coming


def review(play: Play) -> None:
    """Meet each objective that is now done, and reveal each secret one that is due."""
    battle = play.battle
    clear = _no_enemy_is_left(battle)
    for objective in unsettled(battle):
        still_to_do = rule_for(objective).outlasts_enemies or objective.place is not None
        if objective.secret and _is_found(battle, objective):
            reveal(play, objective)
        if _is_met(battle, objective):
            decide(play, objective, met=True)
        elif clear and not still_to_do and not is_met_by_winning(objective):
            _settle(play, objective, True, SettledBy.CLEARED, "The crew wins: no enemy is left")
    left = pending(battle)
    # The crew must not be left with nothing to do that it knows of.
    done = any(each.spec.need is Need.REQUIRED and each.status is Status.MET for each in battle.objectives)
    crew_at = {mate.place for mate in battle.standing}
    leaving = battle.round > 1 and any(is_the_way_out(it) and crew_at == {it.place} for it in left)
    idle = done or leaving or not (battle.enemies or battle.reserves)
    if idle and all(each.secret or is_the_way_out(each) for each in left):
        for objective in left:
            if objective.secret:
                reveal(play, objective)


def count_crew_phase(play: Play) -> None:
    """As phase 2 ends, advance each objective that counts it."""
    battle = play.battle
    for objective in unsettled(battle):
        if can_count(battle, objective) and rule_for(objective).counts_crew_phase(battle, objective):
            count(play, objective)


def count_round(play: Play) -> None:
    """As a round ends, advance what counts rounds, and then fail what can no longer be met."""
    battle = play.battle
    for objective in unsettled(battle):
        if can_count(battle, objective) and rule_for(objective).counts_round(battle, objective):
            count(play, objective)
    review(play)
    for objective in unsettled(battle):
        left = objective.spec.limit - battle.round
        if objective.spec.limit and left <= 0:
            _run_out(play, objective)
        elif reason := deadlines.obstacle(battle, objective):
            objective.headline = reason[0].upper() + reason[1:]
            decide(play, objective, False, reason)
        elif reason := deadlines.lack_of_time(battle, objective, left):
            _run_out(play, objective, reason)


def _run_out(play: Play, objective: Objective, reason: str = "") -> None:
    walking = (it for it in walks.walkers(play.battle, objective) if not it[0].captive)
    if walker := next(walking, None):
        ally, doors = walker
        short = f"{walks.distance(play.battle, objective, doors)} short of {objective.spec.place}"
        _settle(
            play,
            objective,
            False,
            SettledBy.ON_THE_WAY,
            f"Time runs out with {name_of(ally)} {short}",
            reason,
        )
    else:
        words = f"Time runs out: {wording.title(objective.spec)}"
        _settle(play, objective, is_met_by_winning(objective), SettledBy.TIME, words, reason)


def ways_out(battle: ShipBattle) -> list[Objective]:
    """The objectives that the crew knows of which ask the ship to get away."""
    return [each for each in battle.open_objectives() if rule_for(each).leaving is Leaving.IS_ASKED]


def may_leave(battle: ShipBattle) -> bool:
    """Whether the ship could get away without deserting an objective that the crew knows of."""
    asked = ways_out(battle)
    if any(objective.spec.need is Need.ENOUGH for objective in asked):
        return True
    required = {rule_for(it).leaving for it in battle.open_objectives() if it.spec.need is Need.REQUIRED}
    return Leaving.FAILS not in required and (bool(asked) or Leaving.MEETS_IF_ASKED not in required)


def keeps_time(objective: Objective) -> bool:
    """Whether it keeps the battle going with no enemy in it, so that waves need not be brought on early."""
    rule = rule_for(objective)
    waits = (rule.side is Side.ENEMY and "target" in rule.needs) or is_met_by_winning(objective)
    return objective.status is Status.OPEN and objective.spec.need is Need.REQUIRED and not waits


def leave(play: Play) -> None:
    """Settle every objective as the ship gets away."""
    for objective in unsettled(play.battle):
        met = rule_for(objective).leaving is not Leaving.FAILS
        undone = "" if met else f", leaving this undone: {wording.title(objective.spec)}"
        _settle(play, objective, met, SettledBy.LEFT, f"The ship gets away{undone}")


def note_win(play: Play) -> None:
    """As the battle ends in a win, meet the objectives that only asked for an ally to live."""
    for objective in unsettled(play.battle):
        if rule_for(objective).met_by_winning:
            decide(play, objective, met=True)


def deciding_objective(battle: ShipBattle) -> Objective | None:
    """The objective that ends the battle now, if one does: in defeat if it has failed."""

    def needed(need: Need, status: Status) -> list[Objective]:
        return [each for each in battle.objectives if each.spec.need is need and each.status is status]

    if found := needed(Need.ENOUGH, Status.MET) or needed(Need.REQUIRED, Status.FAILED):
        return found[0]
    if pending(battle):
        return None
    met = [each for each in needed(Need.REQUIRED, Status.MET) if not is_met_by_winning(each)]
    if not met and _no_enemy_is_left(battle):
        met = [*needed(Need.REQUIRED, Status.OPEN), *needed(Need.REQUIRED, Status.MET)]
    return max(met, key=lambda objective: bool(objective.spec.won), default=None)
