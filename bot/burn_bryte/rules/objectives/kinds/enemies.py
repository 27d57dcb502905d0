"""Objectives about a named enemy."""

from collections.abc import Iterator, Mapping

from bot.burn_bryte.rules.enums import Body, ObjectiveKind, Side, Station
from bot.burn_bryte.rules.model.actors import Mark, name_of
from bot.burn_bryte.rules.model.content import ObjectiveSpec, StatBlock
from bot.burn_bryte.rules.model.events.harm import Fate
from bot.burn_bryte.rules.model.places import Aboard, Place
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives.approaches import (
    closing,
    docking_position,
    gap,
    is_close,
    out_of_line,
    sought,
    why_no_docking,
)
from bot.burn_bryte.rules.objectives.kinds.general import lacks_the_ship
from bot.burn_bryte.rules.objectives.record import PROGRESS, Approach, CrewHints, EnemyHints, ObjectiveRule
from bot.rules.core.faults import Fault

DEFEAT = ObjectiveRule(
    kind=ObjectiveKind.DEFEAT,
    label="Defeat a named enemy",
    how="Beat it before it gets away.",
    title="Defeat {target}",
    won="{target} is beaten",
    lost="{target} is not stopped",
    needs=("target",),
    side=Side.ENEMY,
    if_secret="",
    outlasts_enemies=False,
    crew=CrewHints(target_weight=3),
)


def _how_to_catch(battle: ShipBattle, objective: Objective) -> str:
    token = next(iter(sought(battle, objective)), None)
    if token is None:
        return ""
    if is_close(battle, token.place):
        return f"Keep {name_of(token)} in a near zone until the crew's turns end."
    where = f"{name_of(token)} is at {battle.place_name(token.place)}"
    return f"{where}, and must be near as the crew's turns end: {closing(battle, token, docking=False)}."


def _nearness(battle: ShipBattle, objective: Objective, places: Mapping[Mark, Place]) -> float:
    gaps = [gap(battle, places[token.mark], docking=False) for token in sought(battle, objective)]
    return -PROGRESS * min(gaps, default=0)


CATCH = ObjectiveRule(
    kind=ObjectiveKind.CATCH,
    label="Catch an enemy",
    how="End the crew's turns with it in a near zone, or in your room.",
    title="Catch {target}",
    won="{target} is caught",
    lost="{target} gets away",
    next_step=_how_to_catch,
    needs=("target",),
    takes=("rounds",),
    side=Side.ENEMY,
    usual=3,
    if_secret="",
    counts_crew_phase=lambda battle, objective: any(
        is_close(battle, it.place) for it in battle.subjects(objective)
    ),
    outlasts_enemies=False,
    crew=CrewHints(position=_nearness, approach=Approach("after", docking=False), docks=True, boosts=True),
    enemies=EnemyHints(target_flees=True),
)


def _how_to_take(battle: ShipBattle, objective: Objective) -> str:
    token = next(iter(sought(battle, objective)), None)
    if token is None:
        return ""
    if token.place not in battle.docking_zones:
        return out_of_line(battle, token)
    if token.docked:
        return "Go in through the airlock, and end rounds in its cockpit with no enemy there."
    return why_no_docking(battle, token) or f"{name_of(token)} is alongside: dock, from the cockpit."


def _has_no_cockpit(_: ObjectiveSpec, block: StatBlock) -> Iterator[Fault]:
    if block.body is not Body.SHIP:
        yield Fault("it is not a ship, so it has no cockpit to take", "Name a ship, or use “defeat”.")


def _rounds_in_its_cockpit(battle: ShipBattle, objective: Objective) -> tuple[int, int]:
    held = (deck.held for deck in battle.decks if deck.mark in objective.marks)
    return max(held, default=0), battle.house.seize_rounds


def _its_cockpits(battle: ShipBattle, objective: Objective) -> list[Aboard]:
    numbers = (number for number, deck in enumerate(battle.decks, 1) if deck.mark in objective.marks)
    return [room for number in numbers for room in battle.rooms_of(Station.COCKPIT, number)]


TAKE = ObjectiveRule(
    kind=ObjectiveKind.TAKE,
    label="Take an enemy ship",
    how="Dock with it, go through the airlock and hold its cockpit.",
    title="Take {target}",
    won="The crew takes {target}",
    lost="{target} is not taken",
    unit=("round in its cockpit", "rounds in its cockpit"),
    next_step=_how_to_take,
    needs=("target",),
    side=Side.ENEMY,
    scenario_faults=lacks_the_ship,
    target_cautions=_has_no_cockpit,
    can_be_set=lambda battle, token: token is not None and token.body is Body.SHIP and not battle.on_foot,
    if_secret="the crew can destroy that ship before they are told to take it",
    gauge=_rounds_in_its_cockpit,
    good_fates=frozenset({Fate.TAKEN, Fate.SURRENDERED, Fate.TURNED}),
    outlasts_enemies=False,
    crew=CrewHints(
        rooms=_its_cockpits,
        position=docking_position,
        approach=Approach("to dock with", docking=True),
        target_weight=0,
        docks=True,
        boosts=True,
    ),
)

RULES = (DEFEAT, CATCH, TAKE)
