"""Objectives about a named enemy."""

from collections.abc import Mapping

from bot.burn_bryte.rules.enums import Body, ObjectiveKind, Side, Station
from bot.burn_bryte.rules.model.actors import Mark, name_of
from bot.burn_bryte.rules.model.events.harm import ActorFate
from bot.burn_bryte.rules.model.lookup import cockpit_name
from bot.burn_bryte.rules.model.places import Aboard, Place, Zone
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


def _how_to_defeat(battle: ShipBattle, objective: Objective) -> str:
    token = next(iter(battle.subjects(objective)), None)
    return (
        f"Beat {name_of(token)}, at {battle.place_name(token.place)}, before it gets away." if token else ""
    )


DEFEAT = ObjectiveRule(
    kind=ObjectiveKind.DEFEAT,
    label="Defeat a named enemy",
    how="Beat it before it gets away.",
    title="Defeat {target}",
    won="{target} is beaten",
    lost="{target} is not stopped",
    next_step=_how_to_defeat,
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
    how="End the crew's turns with it in a near zone, or in your room or area.",
    title="Catch {target}",
    won="{target} is caught",
    lost="{target} gets away",
    next_step=_how_to_catch,
    unforeseen=frozenset({ActorFate.DESTROYED}),
    needs=("target",),
    takes=("rounds",),
    side=Side.ENEMY,
    usual=3,
    if_secret="",
    short_cut=lambda *_: "beat it",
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
    cockpits = _its_cockpits(battle, objective)
    if cockpits and battle.boarded(token):
        room = battle.room(cockpits[0]).plan.name
        if enemy := next((it for it in battle.enemies if it.place in cockpits), None):
            return f"Beat {name_of(enemy)} in its {room}, and end rounds there with no enemy in it."
        if any(mate.place in cockpits for mate in battle.standing):
            return f"Stay in its {room}, and keep enemies out until the round ends."
        return f"Go on to its {room}, and end rounds there with no enemy in it."
    if token.place not in battle.docking_zones:
        return out_of_line(battle, token)
    if token.docked:
        return f"Go in through the airlock, and make for its {_cockpit_name(battle, objective)}."
    own = cockpit_name(battle)
    return why_no_docking(battle, token) or f"{name_of(token)} is alongside: dock, from your own {own}."


def _cockpit_name(battle: ShipBattle, objective: Objective) -> str:
    return next((cockpit_name(battle, ship) for ship in battle.subjects(objective)), "cockpit")


def _cannot_be_boarded(battle: ShipBattle, objective: Objective) -> str:
    for token in battle.subjects(objective):
        if token.body is not Body.SHIP:
            return f"{token.name} is not a ship, so it has no cockpit to take"
        if type(token.place) is not Zone:
            return f"{token.name} is not in space, so it cannot be docked with"
    return ""


def _rounds_to_hold(battle: ShipBattle, objective: Objective, _: bool) -> int:
    held, needed = _rounds_in_its_cockpit(battle, objective)
    return needed - held


def _rounds_in_its_cockpit(battle: ShipBattle, objective: Objective) -> tuple[int, int]:
    held = (deck.held for deck in battle.decks if deck.mark in objective.marks)
    return max(held, default=0), battle.house.seize_rounds


def _its_cockpits(battle: ShipBattle, objective: Objective) -> list[Aboard]:
    numbers = (number for number, deck in enumerate(battle.decks, 1) if deck.mark in objective.marks)
    return [room for number in numbers for room in battle.rooms_of(Station.COCKPIT, number)]


TAKE = ObjectiveRule(
    kind=ObjectiveKind.TAKE,
    label="Take an enemy ship",
    how="Dock with it, go through the airlock and hold the room it is flown from.",
    title="Take {target}",
    won="The crew takes {target}",
    lost="{target} is not taken",
    unit=("round held", "rounds held"),
    next_step=_how_to_take,
    unforeseen=frozenset({ActorFate.DESTROYED, ActorFate.DARK}),
    needs=("target",),
    side=Side.ENEMY,
    scenario_faults=lacks_the_ship,
    can_be_set=lambda battle, token: token is not None and token.body is Body.SHIP and not battle.on_foot,
    if_secret="the crew can destroy that ship before they are told to take it",
    obstacle=_cannot_be_boarded,
    rounds_needed=_rounds_to_hold,
    first_step=lambda battle, objective: f"hold its {_cockpit_name(battle, objective)}",
    gauge=_rounds_in_its_cockpit,
    good_fates=frozenset({ActorFate.TAKEN, ActorFate.SURRENDERED, ActorFate.TURNED}),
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
