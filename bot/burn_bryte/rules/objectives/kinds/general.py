"""Objectives that need neither a target nor a place."""

from collections.abc import Mapping

from bot.burn_bryte.rules.enums import ObjectiveKind, Side
from bot.burn_bryte.rules.model.actors import Mark, Token
from bot.burn_bryte.rules.model.content import ObjectiveSpec, Scenario
from bot.burn_bryte.rules.model.events.harm import Fate
from bot.burn_bryte.rules.model.places import Place
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives.approaches import is_close
from bot.burn_bryte.rules.objectives.record import (
    PROGRESS,
    CrewHints,
    EnemyHints,
    Leaving,
    ObjectiveRule,
    always,
)
from bot.rules.core.faults import Fault

TASK = ObjectiveRule(
    kind=ObjectiveKind.TASK,
    label="Finish a task of several successes",
    how="Roll for it until it is done.",
    title="Finish the task",
    won="The job is done",
    lost="The job is left undone",
    unit=("success", "successes"),
    preposition="in",
    needs=("title",),
    takes=("successes", "skills", "place"),
    anywhere=True,
    usual=3,
    rolls_at=lambda _, objective: [objective.place],
    outlasts_enemies=True,
    found_at_place=True,
)

SURVIVE = ObjectiveRule(
    kind=ObjectiveKind.SURVIVE,
    label="Survive some rounds",
    how="Still be standing when the last round ends.",
    title="Survive {rounds}",
    won="The crew holds out",
    lost="The crew does not hold out",
    needs=("rounds",),
    if_secret="",
    counts_round=always,
    improvisable=False,
    outlasts_enemies=False,
    leaving=Leaving.MEETS,
)


def _pursuers(battle: ShipBattle, objective: Objective) -> list[Token]:
    return battle.subjects(objective) if objective.spec.target else battle.enemies


def _is_ahead(battle: ShipBattle, objective: Objective) -> bool:
    pursuers = _pursuers(battle, objective)
    return bool(pursuers) and not any(is_close(battle, each.place) for each in pursuers)


def _lead(battle: ShipBattle, objective: Objective, places: Mapping[Mark, Place]) -> float:
    close = sum(is_close(battle, places[each.mark]) for each in _pursuers(battle, objective))
    return -close if close else PROGRESS


OUTRUN = ObjectiveRule(
    kind=ObjectiveKind.OUTRUN,
    label="Outrun pursuers",
    how="End the crew's turns with no pursuer in a near zone, or in your room.",
    title="Outrun {target}",
    won="The crew outruns {target}",
    lost="The crew is run down",
    takes=("target", "rounds"),
    side=Side.ENEMY,
    usual=3,
    if_secret="",
    counts_crew_phase=_is_ahead,
    good_fates=frozenset(Fate),
    outlasts_enemies=False,
    leaving=Leaving.MEETS,
    crew=CrewHints(position=_lead, shakes_off=True, boosts=True),
    enemies=EnemyHints(pursue=True),
)


def lacks_the_ship(spec: ObjectiveSpec, scenario: Scenario) -> list[Fault]:
    """The fault of an objective that needs the ship, if the scenario is on foot."""
    fault = Fault(
        f"kind: “{spec.kind}” needs the ship",
        "Set moored = true, or use “reach”.",
        in_a_form="It needs the ship. Moor the ship there under Place, or use “Reach a place”.",
    )
    return [fault] if scenario.site and not scenario.moored else []


def _cannot_escape(spec: ObjectiveSpec, scenario: Scenario) -> list[Fault]:
    fault = Fault(
        "kind: the scenario has escape = false",
        "Allow escape, or pick another kind.",
        in_a_form="The ship cannot get away. Allow that under Story, or remove the objective.",
    )
    return lacks_the_ship(spec, scenario) or ([] if scenario.escape else [fault])


ESCAPE = ObjectiveRule(
    kind=ObjectiveKind.ESCAPE,
    label="Escape",
    how="Charge the engine, and leave every enemy at far range.",
    title="Escape",
    won="The ship gets away",
    lost="The way out closes",
    unit=("charge", "charges"),
    scenario_faults=_cannot_escape,
    can_be_set=lambda battle, _: battle.can_escape,
    gauge=lambda battle, _: (battle.ship.charges, battle.house.escape_charges),
    outlasts_enemies=False,
    leaving=Leaving.IS_ASKED,
)

RULES = (TASK, SURVIVE, OUTRUN, ESCAPE)
