"""Objectives that need neither a target nor a place."""

from collections.abc import Mapping

from bot.burn_bryte.rules.enums import Need, ObjectiveKind, Phase, Side, Task
from bot.burn_bryte.rules.model.actors import Mark, Token, name_of
from bot.burn_bryte.rules.model.content import ObjectiveSpec, Scenario
from bot.burn_bryte.rules.model.events.harm import ActorFate
from bot.burn_bryte.rules.model.places import Place, Zone, is_away
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives.approaches import by_craft, is_close
from bot.burn_bryte.rules.objectives.record import (
    PROGRESS,
    CrewHints,
    EnemyHints,
    Leaving,
    ObjectiveRule,
    SettledBy,
    always,
)
from bot.rules.core.faults import Fault


def by_force(battle: ShipBattle, objective: Objective) -> str:
    """The short cut of beating every enemy, unless a wave that cannot come early is due after the limit."""
    waves = [force.round for force in battle.reserves if force.side is Side.ENEMY]
    late = max(waves, default=0) > objective.spec.limit and objective.spec.need is Need.REQUIRED
    return "beat every enemy" if (battle.enemies or battle.hidden or waves) and not late else ""


def _how_to_work(battle: ShipBattle, objective: Objective) -> str:
    if objective.place is None or any(mate.place == objective.place for mate in battle.standing):
        return ""
    place = objective.spec.place
    return by_craft(battle, place) if type(objective.place) is Zone else f"Go to {place}, and roll for it."


TASK = ObjectiveRule(
    kind=ObjectiveKind.TASK,
    label="Finish a task of several successes",
    how="Roll for it until it is done.",
    title="Finish the task",
    won="The job is done",
    lost="The job is left undone",
    unit=("success", "successes"),
    preposition="in",
    next_step=_how_to_work,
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
    unforeseen=frozenset({SettledBy.LEFT}),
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


def _how_to_outrun(battle: ShipBattle, objective: Objective) -> str:
    close = next((it for it in _pursuers(battle, objective) if is_close(battle, it.place)), None)
    if close is None:
        return ""
    where = battle.place_name(close.place)
    return f"{name_of(close)} is at {where}: get clear of it before the crew's turns end."


OUTRUN = ObjectiveRule(
    kind=ObjectiveKind.OUTRUN,
    label="Outrun pursuers",
    how="End the crew's turns with no pursuer in a near zone, or in your room or area.",
    title="Outrun {target}",
    won="The crew outruns {target}",
    lost="The crew is run down",
    next_step=_how_to_outrun,
    unforeseen=frozenset({SettledBy.CLEARED, *ActorFate}),
    takes=("target", "rounds"),
    side=Side.ENEMY,
    usual=3,
    if_secret="",
    short_cut=lambda battle, it: "beat the pursuit" if it.marks else by_force(battle, it),
    counts_crew_phase=_is_ahead,
    good_fates=frozenset(ActorFate),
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


def _how_to_escape(battle: ShipBattle, objective: Objective) -> str:
    if battle.ship.charges < battle.house.escape_charges:
        return "Charge the engine, once in each round."
    if away := next((mate for mate in battle.standing if is_away(mate.place)), None):
        return f"Get {away.name} back aboard."
    for enemy in battle.enemies:
        if not is_away(enemy.place) and (type(enemy.place) is not Zone or not enemy.place.ring):
            return (
                f"{name_of(enemy)} is at {battle.place_name(enemy.place)}: beat it, or leave it at far range."
            )
    others = any(it is not objective and it.spec.need is Need.REQUIRED for it in battle.open_objectives())
    after = (
        ", if that deserts no other objective" if others and objective.spec.need is not Need.ENOUGH else ""
    )
    return f"The ship leaves as the crew's turns end{after}."


def _rounds_to_charge(battle: ShipBattle, _: Objective, begun: bool) -> int:
    spent = begun and (battle.phase is Phase.RESOLVE or Task.CHARGE in battle.ship.spent)
    return battle.house.escape_charges - battle.ship.charges + spent


ESCAPE = ObjectiveRule(
    kind=ObjectiveKind.ESCAPE,
    label="Escape",
    how="Charge the engine, and leave every enemy at far range.",
    title="Escape",
    won="The ship gets away",
    lost="The way out closes",
    unit=("charge", "charges"),
    next_step=_how_to_escape,
    unforeseen=frozenset({SettledBy.CLEARED}),
    scenario_faults=_cannot_escape,
    rounds_needed=_rounds_to_charge,
    short_cut=by_force,
    can_be_set=lambda battle, _: battle.can_escape,
    gauge=lambda battle, _: (battle.ship.charges, battle.house.escape_charges),
    outlasts_enemies=False,
    leaving=Leaving.IS_ASKED,
)

RULES = (TASK, SURVIVE, OUTRUN, ESCAPE)
