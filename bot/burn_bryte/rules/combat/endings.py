"""The ways a battle ends. All but the MI's death are house rules."""

from collections.abc import Iterable

from bot.burn_bryte.rules.enums import DRAWS, WINS, Ending, Side, Station, Status
from bot.burn_bryte.rules.model.places import Place, Zone, is_away
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.objectives import progress
from bot.rules.core.ruleset import Outcome
from bot.rules.core.seats import GM

HEADLINES = {
    Ending.VICTORY: "The crew wins: no enemy is left",
    Ending.ESCAPE: "The ship gets away",
    Ending.ENEMY_SURRENDER: "The enemy surrenders",
    Ending.DARK: "The MI dies and the ship goes dark",
    Ending.SEIZED: "Boarders seize the ship",
    Ending.CREW_DOWN: "The whole crew is down",
    Ending.CREW_SURRENDER: "The crew surrenders",
    Ending.PARLEY: "The battle ends in a parley",
    Ending.STALEMATE: "Neither side can win, and the battle breaks off",
    Ending.ACHIEVED: "The crew meets its objectives",
    Ending.THWARTED: "The crew fails an objective",
}


def defeat_now(battle: ShipBattle) -> Ending | None:
    """How the crew has lost, whatever its objectives."""
    if not battle.ship.mi_health:
        return Ending.DARK
    if battle.crew and not battle.crew[0].health and not battle.standing:
        # With nobody left to retake it, a cockpit that boarders have had all round is as good as held.
        cockpits = battle.rooms_of(Station.COCKPIT)
        held = any(enemy.place in cockpits and enemy.was_at == enemy.place for enemy in battle.enemies)
        return Ending.SEIZED if held else Ending.CREW_DOWN
    return Ending.SEIZED if battle.ship.held >= battle.house.seize_rounds else None


def ending_now(battle: ShipBattle) -> Ending | None:
    if lost := defeat_now(battle):
        return lost
    if battle.objectives:
        if objective := progress.deciding_objective(battle):
            return Ending.THWARTED if objective.status is Status.FAILED else Ending.ACHIEVED
        if progress.pending(battle):
            return None
    # A GM who begins with an empty sky is still setting the scene.
    return Ending.VICTORY if not battle.enemies and Side.ENEMY in battle.issued else None


def gets_away(battle: ShipBattle) -> bool:
    """Whether the ship escapes: the engine is charged, every enemy is far, and nobody is left behind."""
    if not battle.can_escape or battle.ship.charges < battle.house.escape_charges:
        return False
    if any(is_away(mate.place) for mate in battle.standing) or not progress.may_leave(battle):
        return False
    return all_far(enemy.place for enemy in battle.enemies if not is_away(enemy.place))


def all_far(places: Iterable[Place]) -> bool:
    return all(type(place) is Zone and place.ring for place in places)


def outcome_of(battle: ShipBattle) -> Outcome | None:
    if battle.ending is None:
        return None
    crew = tuple(mate.seat for mate in battle.crew)
    winners = crew if battle.ending in WINS else () if battle.ending in DRAWS else (GM,)
    return Outcome(battle.headline or HEADLINES[battle.ending], winners)
