"""Objectives about a place."""

from collections.abc import Mapping

from bot.burn_bryte.rules.enums import ObjectiveKind
from bot.burn_bryte.rules.model.actors import Mark, name_of
from bot.burn_bryte.rules.model.places import Place, Zone
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives.record import CrewHints, EnemyHints, ObjectiveRule


def _is_reached(battle: ShipBattle, objective: Objective) -> bool:
    there = [mate.place == objective.place for mate in battle.standing]
    return any(there) and (all(there) or not objective.spec.everyone)


def _how_to_reach(battle: ShipBattle, objective: Objective) -> str:
    return "" if objective.spec.everyone else f"Move to {objective.spec.place}."


REACH = ObjectiveRule(
    kind=ObjectiveKind.REACH,
    label="Reach a place",
    how="Move there.",
    title="Reach {place}",
    won="The crew reaches {place}",
    lost="The crew never reaches {place}",
    next_step=_how_to_reach,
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


def _how_to_hold(battle: ShipBattle, objective: Objective) -> str:
    place = objective.spec.place
    if enemy := next((it for it in battle.enemies if it.place == objective.place), None):
        return f"Clear {place} of enemies before the round ends, starting with {name_of(enemy)}."
    if _is_held(battle, objective):
        return f"Keep enemies out of {place} until the round ends."
    return f"Get someone to {place} before the round ends."


HOLD = ObjectiveRule(
    kind=ObjectiveKind.HOLD,
    label="Hold a place",
    how="End rounds there, with no enemy in it.",
    title="Hold {place}",
    won="The crew holds {place}",
    lost="The crew cannot hold {place}",
    preposition="in",
    next_step=_how_to_hold,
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
