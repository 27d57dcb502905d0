"""Closing on a token: how near it is, and the manoeuvre that would bring it nearer."""

from collections.abc import Mapping

from bot.burn_bryte.rules.enums import Body, Side, Station, Task
from bot.burn_bryte.rules.model.actors import Mark, Token, TurnAction, name_of
from bot.burn_bryte.rules.model.lookup import cockpit_name
from bot.burn_bryte.rules.model.manoeuvres import PORT, STARBOARD, place_after, way_of
from bot.burn_bryte.rules.model.places import Place, Zone, zones_apart
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives.record import PROGRESS


def is_close(battle: ShipBattle, place: Place) -> bool:
    """Whether the place is a near zone, or a room with a standing character."""
    return not place.ring if type(place) is Zone else any(mate.place == place for mate in battle.standing)


def sought(battle: ShipBattle, objective: Objective) -> list[Token]:
    """The objective's enemies and captives that are outside."""
    wanted = (token for token in battle.subjects(objective) if token.captive or token.side is Side.ENEMY)
    return [token for token in wanted if type(token.place) is Zone]


def gap(battle: ShipBattle, place: Place, docking: bool) -> int:
    """How many manoeuvres a zone is from an airlock's, or else from the near ring."""
    assert isinstance(place, Zone)
    return (
        min(zones_apart(battle.layout, place, lock) for lock in battle.docking_zones)
        if docking
        else place.ring
    )


def closing(battle: ShipBattle, token: Token, docking: bool) -> str:
    """The manoeuvre that brings the token nearest, as advice."""
    if battle.site:
        return "the ship is moored, so wait for it"
    thrusts = (TurnAction(Task.THRUST, which=facing) for facing in range(len(battle.layout.facings)))
    actions = (*thrusts, TurnAction(Task.TURN, which=PORT), TurnAction(Task.TURN, which=STARBOARD))
    best = min(actions, key=lambda action: gap(battle, place_after(battle, action, token), docking))
    return f"{'turn to' if best.task is Task.TURN else 'thrust'} {way_of(battle, best)}"


def out_of_line(battle: ShipBattle, token: Token) -> str:
    """Where the token and the airlock are, and the manoeuvre that lines them up."""
    locks = " or ".join(dict.fromkeys(map(battle.place_name, battle.docking_zones)))
    where = f"{name_of(token)} is at {battle.place_name(token.place)}, and the airlock opens on {locks}"
    return f"{where}: {closing(battle, token, docking=True)}."


def docking_position(battle: ShipBattle, objective: Objective, places: Mapping[Mark, Place]) -> float:
    """What these places are worth to a crew that has to get the objective's target to an airlock."""
    gaps = [gap(battle, places[token.mark], docking=True) for token in sought(battle, objective)]
    return PROGRESS / 2 if 0 in gaps else -PROGRESS * min(gaps, default=0)


def by_craft(battle: ShipBattle, goal: str) -> str:
    """How a character gets at something outside, as advice."""
    if any(room.module and room.craft_damage < room.module.craft_health for room in battle.ship.rooms):
        return f"Fly a craft to {goal} and roll for it, or Improvise."
    return f"The ship has no craft to fly to {goal}, so Improvise."


def why_no_docking(battle: ShipBattle, enemy: Token) -> str:
    """Why the ship cannot dock with that enemy. Empty if it can."""
    if enemy.body is not Body.SHIP or type(enemy.place) is not Zone:
        return f"{name_of(enemy)} is not a ship that can be docked with."
    if enemy.docked:
        return f"{name_of(enemy)} is docked already: go in through the airlock."
    if enemy.place not in battle.docking_zones:
        return out_of_line(battle, enemy)
    if all(battle.room(place).damaged for place in battle.rooms_of(Station.COCKPIT)):
        return f"Docking is done from the {cockpit_name(battle)}, which is damaged: repair it first."
    return ""
