"""What the enemies' declared attacks add up to, and how likely they are to kill the MI."""

from math import comb

from bot.burn_bryte.rules.combat.ship_damage import DAMAGE_TABLE
from bot.burn_bryte.rules.combat.threats import landing
from bot.burn_bryte.rules.enums import Aim, Harm
from bot.burn_bryte.rules.model.actors import MI, SHIP, Mark
from bot.burn_bryte.rules.model.state import ShipBattle

_ON_THE_MI = DAMAGE_TABLE.count(Harm.MI) / len(DAMAGE_TABLE)


def incoming(battle: ShipBattle) -> dict[Mark, int]:
    """The damage that will land on each target unless something is done."""
    found: dict[Mark, int] = {}
    for token in battle.enemies:
        for intent in landing(battle, token, token.place):
            if intent.aim is Aim.ATTACK:
                found[intent.target] = found.get(intent.target, 0) + intent.damage
    return found


def chance_of_going_dark(battle: ShipBattle, damage: dict[Mark, int], more: int = 0) -> float:
    """That the `incoming` damage, and this much more on the ship, kills the MI when left to the d6."""
    points = max(0, damage.get(SHIP, 0) + more - battle.ship.shields)
    fatal = range(max(0, battle.ship.mi_health - damage.get(MI, 0)), points + 1)
    return sum([comb(points, n) * _ON_THE_MI**n * (1 - _ON_THE_MI) ** (points - n) for n in fatal])
