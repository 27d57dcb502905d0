"""Objectives about a named ally. Each fails if that ally falls."""

from collections.abc import Iterator, Sequence

from bot.burn_bryte.rules.enums import ObjectiveKind, Side
from bot.burn_bryte.rules.model.actors import Token, name_of
from bot.burn_bryte.rules.model.content import ObjectiveSpec
from bot.burn_bryte.rules.model.events.harm import ActorFate
from bot.burn_bryte.rules.model.places import Aboard, Place, Zone
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives import walks
from bot.burn_bryte.rules.objectives.approaches import by_craft, docking_position, is_close, out_of_line
from bot.burn_bryte.rules.objectives.kinds.general import by_force
from bot.burn_bryte.rules.objectives.record import (
    Approach,
    CrewHints,
    Leaving,
    ObjectiveRule,
    SettledBy,
    always,
    its_place_or_targets,
)
from bot.rules.core.faults import Fault

_CAN_FALL_UNNOTICED = "that ally can fall before the crew is told that it matters"

PROTECT = ObjectiveRule(
    kind=ObjectiveKind.PROTECT,
    label="Protect an ally",
    how="Keep it alive: shield it, or stop its attackers.",
    title="Protect {target}",
    won="{target} is safe",
    lost="{target} is lost",
    needs=("target",),
    takes=("rounds",),
    side=Side.ALLY,
    if_secret=_CAN_FALL_UNNOTICED,
    counts_round=always,
    improvisable=False,
    outlasts_enemies=False,
    met_by_winning=True,
    leaving=Leaving.MEETS_IF_ASKED,
)


def _has_two_ends(spec: ObjectiveSpec) -> Iterator[Fault]:
    if spec.place and spec.rounds:
        yield Fault("rounds: an escort ends at a place or after some rounds", "Keep one of the two.")


def _all_close(battle: ShipBattle, objective: Objective) -> bool:
    allies = battle.subjects(objective)
    return bool(allies) and all(is_close(battle, ally.place) for ally in allies)


def _all_arrived(battle: ShipBattle, objective: Objective) -> bool:
    allies = battle.subjects(objective)
    return bool(allies) and all(ally.place == objective.place and not ally.captive for ally in allies)


def _ahead_of(battle: ShipBattle, start: Place, end: Aboard) -> Place:
    """The first sealed room on an ally's way, which it cannot open. With none, the ally's next room."""
    if type(start) is not Aboard:
        return start
    rooms = walks.route(battle, start, end)
    return ([room for room in rooms if battle.room(room).sealed] or rooms[1:] or rooms)[0]


def _cannot_walk_there(battle: ShipBattle, objective: Objective) -> str:
    for ally in battle.subjects(objective) if objective.place else ():
        if type(ally.place) is not Aboard:
            where = "in space" if type(ally.place) is Zone else "in MI space"
            return f"{ally.name} is {where}, and cannot walk to {objective.spec.place}"
    return ""


def _rounds_needed(battle: ShipBattle, objective: Objective, begun: bool) -> int:
    walkers = walks.walkers(battle, objective)
    return max((walks.rounds_to_walk(battle, *it, begun, hurried=True) for it in walkers), default=1)


def _short_cut(battle: ShipBattle, objective: Objective) -> str:
    if objective.place is None:
        return by_force(battle, objective)
    return "move them with an ability" if walks.can_be_carried(battle) else ""


def _how_to_walk(battle: ShipBattle, objective: Objective) -> str:
    for ally, doors in walks.walkers(battle, objective):
        assert isinstance(ally.place, Aboard) and isinstance(objective.place, Aboard)
        sealed = [it for it in walks.route(battle, ally.place, objective.place) if battle.room(it).sealed]
        way = f"{name_of(ally)} is {walks.distance(battle, objective, doors)} from {objective.spec.place}."
        if sealed and not ally.block.passes_seals:
            return f"{way} Open {battle.place_name(sealed[0])}, which is sealed."
        alone = walks.rounds_to_walk(battle, ally, doors, battle.round > 0, hurried=False)
        arrival = max(1, battle.round) + alone - 1
        if 0 < objective.spec.limit < arrival:
            return f"{way} That is too far to walk in time: hurry them, from where they are."
        return f"{way} They walk there by round {arrival}, or sooner if you hurry them."
    return ""


def _how_to_escort(battle: ShipBattle, objective: Objective) -> str:
    if objective.place:
        return _how_to_walk(battle, objective)
    far = next((ally for ally in battle.subjects(objective) if not is_close(battle, ally.place)), None)
    if far is None:
        return ""
    return f"{name_of(far)} is at {battle.place_name(far.place)}, and must be close by as the round ends."


def _leading_the_way(battle: ShipBattle, objective: Objective) -> Sequence[Place | None]:
    if type(objective.place) is not Aboard:
        return its_place_or_targets(battle, objective)
    return [
        _ahead_of(battle, it.place, objective.place)
        for it in battle.subjects(objective)
        if it.place != objective.place
    ]


ESCORT = ObjectiveRule(
    kind=ObjectiveKind.ESCORT,
    label="Escort an ally",
    how="Keep it alive and close by, until it arrives.",
    title="Escort {target}",
    won="{target} gets through",
    lost="{target} never arrives",
    next_step=_how_to_escort,
    unforeseen=frozenset({SettledBy.TIME, SettledBy.ON_THE_WAY}),
    needs=("target",),
    takes=("rounds", "place"),
    side=Side.ALLY,
    usual=4,
    faults=_has_two_ends,
    if_secret=_CAN_FALL_UNNOTICED,
    obstacle=_cannot_walk_there,
    rounds_needed=_rounds_needed,
    short_cut=_short_cut,
    counts=lambda spec: not spec.place,
    counts_round=_all_close,
    is_met=_all_arrived,
    outlasts_enemies=False,
    crew=CrewHints(rooms=_leading_the_way),
)


def _walk_to_come(battle: ShipBattle, objective: Objective, captive: Token) -> str:
    """The captive's walk once freed, and the last round in which it needs no hurrying, after a space."""
    doors = next((doors for ally, doors in walks.walkers(battle, objective) if ally is captive), 0)
    last = objective.spec.limit - walks.rounds_to_walk(battle, captive, doors, begun=False, hurried=False) + 1
    unaided = (
        f", in time unaided if freed by round {last}" if doors > 1 and last >= max(1, battle.round) else ""
    )
    return f" They then walk {walks.distance(battle, objective, doors)}{unaided}." if doors else ""


def _how_to_rescue(battle: ShipBattle, objective: Objective) -> str:
    token = next((ally for ally in battle.subjects(objective) if ally.captive), None)
    if token is None:
        return _how_to_walk(battle, objective)
    if type(token.place) is not Zone:
        where = battle.place_name(token.place)
        return f"Roll to free {name_of(token)}, in {where}.{_walk_to_come(battle, objective, token)}"
    if token.place in battle.docking_zones:
        return f"Go to the airlock, and free {name_of(token)}."
    if battle.site:
        return by_craft(battle, name_of(token))
    return out_of_line(battle, token)


def _freeing(battle: ShipBattle, objective: Objective) -> str:
    return "free and hurry them" if any(ally.captive for ally in battle.subjects(objective)) else ""


def _beside_the_captives(battle: ShipBattle, objective: Objective) -> list[Place]:
    found: list[Place] = []
    for token in battle.subjects(objective):
        if token.captive:
            found.append(token.place)
            # A ship is reached through the airlock that it lies beside.
            if type(token.place) is Zone and token.place in battle.docking_zones:
                found.append(battle.airlock_at(token.place))
    return list(dict.fromkeys(found))


RESCUE = ObjectiveRule(
    kind=ObjectiveKind.RESCUE,
    label="Rescue a captive",
    how="Get beside them, and roll to free them.",
    title="Rescue {target}",
    won="{target} is rescued",
    lost="{target} is not rescued",
    unit=("success", "successes"),
    roll_label="Free {target}",
    next_step=_how_to_rescue,
    unforeseen=frozenset({SettledBy.ON_THE_WAY, *ActorFate}),
    needs=("target",),
    takes=("successes", "skills", "place"),
    side=Side.ALLY,
    usual=1,
    if_secret=_CAN_FALL_UNNOTICED,
    obstacle=_cannot_walk_there,
    rounds_needed=_rounds_needed,
    short_cut=_short_cut,
    first_step=_freeing,
    rolls_at=_beside_the_captives,
    is_met=_all_arrived,
    outlasts_enemies=True,
    captive=True,
    crew=CrewHints(
        rooms=_leading_the_way, position=docking_position, approach=Approach("to reach", docking=True)
    ),
)

RULES = (PROTECT, ESCORT, RESCUE)
