"""Objectives about a named ally. Each fails if that ally falls."""

from collections.abc import Iterator, Sequence

from bot.burn_bryte.rules.enums import ObjectiveKind, Side
from bot.burn_bryte.rules.model.actors import name_of
from bot.burn_bryte.rules.model.content import ObjectiveSpec
from bot.burn_bryte.rules.model.doorways import doorways, next_room
from bot.burn_bryte.rules.model.places import Aboard, Place, Zone
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives.approaches import docking_position, is_close, out_of_line, sought
from bot.burn_bryte.rules.objectives.record import (
    Approach,
    CrewHints,
    Leaving,
    ObjectiveRule,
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
    ways, route = doorways(battle), [start]
    while isinstance(room := route[-1], Aboard) and (next_door := next_room(ways, room, end)):
        route.append(next_door)
    sealed = [room for room in route if type(room) is Aboard and battle.room(room).sealed]
    return (sealed or route[1:] or route)[0]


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
    needs=("target",),
    takes=("rounds", "place"),
    side=Side.ALLY,
    usual=4,
    faults=_has_two_ends,
    if_secret=_CAN_FALL_UNNOTICED,
    counts=lambda spec: not spec.place,
    counts_round=_all_close,
    is_met=_all_arrived,
    outlasts_enemies=False,
    crew=CrewHints(rooms=_leading_the_way),
)


def _how_to_rescue(battle: ShipBattle, objective: Objective) -> str:
    token = next(iter(sought(battle, objective)), None)
    if token is None:
        return ""
    alongside = token.place in battle.docking_zones
    return f"Go to the airlock, and free {name_of(token)}." if alongside else out_of_line(battle, token)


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
    needs=("target",),
    takes=("successes", "skills", "place"),
    side=Side.ALLY,
    usual=1,
    if_secret=_CAN_FALL_UNNOTICED,
    rolls_at=_beside_the_captives,
    is_met=_all_arrived,
    outlasts_enemies=True,
    captive=True,
    crew=CrewHints(
        rooms=_leading_the_way, position=docking_position, approach=Approach("to reach", docking=True)
    ),
)

RULES = (PROTECT, ESCORT, RESCUE)
