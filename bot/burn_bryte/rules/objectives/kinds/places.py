"""Objectives about a place."""

from collections.abc import Mapping

from bot.burn_bryte.rules.enums import ObjectiveKind
from bot.burn_bryte.rules.model.actors import Mark
from bot.burn_bryte.rules.model.places import Place, Zone
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives.record import CrewHints, EnemyHints, ObjectiveRule


def _is_reached(battle: ShipBattle, objective: Objective) -> bool:
    there = [mate.place == objective.place for mate in battle.standing]
    return any(there) and (all(there) or not objective.spec.everyone)


REACH = ObjectiveRule(
    kind=ObjectiveKind.REACH,
    label="Reach a place",
    how="Move there.",
    title="Reach {place}",
    won="The crew reaches {place}",
    lost="The crew never reaches {place}",
    needs=("place",),
    takes=("everyone",),
    is_met=_is_reached,
    outlasts_enemies=True,
)


def _is_held(battle: ShipBattle, objective: Objective) -> bool:
    """Whether no enemy is in its place, and one of the crew's side is. The ship itself holds a zone."""
    manned = type(objective.place) is Zone or any(each.place == objective.place for each in battle.fighters)
    return manned and all(enemy.place != objective.place for enemy in battle.enemies)


def _clear_zone(battle: ShipBattle, objective: Objective, places: Mapping[Mark, Place]) -> float:
    return (
        -sum(places[it.mark] == objective.place for it in battle.enemies)
        if type(objective.place) is Zone
        else 0
    )


HOLD = ObjectiveRule(
    kind=ObjectiveKind.HOLD,
    label="Hold a place",
    how="End rounds there, with no enemy in it.",
    title="Hold {place}",
    won="The crew holds {place}",
    lost="The crew cannot hold {place}",
    preposition="in",
    needs=("place",),
    takes=("rounds",),
    anywhere=True,
    usual=3,
    counts_round=_is_held,
    outlasts_enemies=True,
    crew=CrewHints(stays=True, position=_clear_zone),
    enemies=EnemyHints(contest_place=True),
)

RULES = (REACH, HOLD)
