"""Why a token that is on the board is not among an action's choices, or docking is not on offer."""

from bot.burn_bryte.rules.combat.movement import reaches_ring
from bot.burn_bryte.rules.enums import Body, Task
from bot.burn_bryte.rules.model.actors import name_of
from bot.burn_bryte.rules.model.lookup import cockpit_name
from bot.burn_bryte.rules.model.places import MI_SPACE, Zone, covers
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.objectives.approaches import why_no_docking
from bot.burn_bryte.rules.prompts.piloting import needs_docking
from bot.rules.core.names import begins_a_word, fold


def _no_docking(view: ShipBattle) -> str:
    prizes = [mark for each in view.open_objectives() if needs_docking(each) for mark in each.marks]
    ships = [each for each in view.enemies if each.body is Body.SHIP and isinstance(each.place, Zone)]
    if not ships:
        return "There is no enemy ship to dock with."
    ship = min(ships, key=lambda each: (each.mark not in prizes, each.place not in view.docking_zones))
    return (
        why_no_docking(view, ship) or f"Docking takes a character who can work the {cockpit_name(view)} now."
    )


def why_not(view: ShipBattle, action: str, typed: str) -> str:
    """Why the token that `typed` names is no choice for `action`, or with none why docking is not offered."""
    if not action:
        return _no_docking(view) if fold(typed).startswith("dock") else ""
    token = next((one for one in view.tokens if begins_a_word(typed, name_of(one))), None)
    if token is None:
        return ""
    if action == Task.DOCK and token in view.enemies and (reason := why_no_docking(view, token)):
        return reason
    if token.place == MI_SPACE:
        return f"{name_of(token)} is in MI space, which is reached only through a working MI Jack."
    where = f"{name_of(token)} is at {view.place_name(token.place)}"
    guns = {f"{Task.FIRE}.{index}": room for index, room in enumerate(view.ship.rooms)}
    room = guns.get(action)
    if room and (gun := room.turret) and token in view.enemies and isinstance(token.place, Zone):
        if not covers(view.layout, gun.arc, room.facing, token.place.facing):
            return f"{where}, and {room.plan.name} cannot fire {view.layout.facings[token.place.facing]}."
        if not reaches_ring(gun.reach, token.place.ring):
            return f"{where}, and {room.plan.name} fires {gun.reach} only."
        if gun.ships_only and token.body is not Body.SHIP:
            return f"{name_of(token)} is not a ship, and {room.plan.name} works only on ships."
    return f"{where}, and that action cannot be used on it from here."
