"""Step 7: what a hit does."""

from bot.space_empires.rules.combat.cargo import lose_cargo_without_room
from bot.space_empires.rules.combat.groups import shrink
from bot.space_empires.rules.effects.profiles import profile
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import Battle


def evenly_supported(firer: Group, target: Group, shots: int) -> tuple[int, int]:
    """How many shots can be fired, and units destroyed, before support changes the to-hit number."""
    unsupported = (firer.count - firer.screened - firer.supported) * firer.shots
    if firer.ready > unsupported:
        shots = min(shots, firer.ready - unsupported)
    exposed = target.count - target.screened
    return shots, exposed - target.supported or exposed


def destroy(battle: Battle, target: Group, kills: int) -> None:
    """Count units as lost to fire, with any cargo that then has no room."""
    design = target.design
    shrink(target, kills)
    target.lost += kills
    if battle.options.experience and design.seasoned and not design.guided:
        hull = profile(battle, target).printed_size if target.extra_hits else design.unit.hull
        battle.victims += (hull,) * kills
    if battle.cards.can_act and target.position is not Position.SURFACE:
        battle.fallen += (target.mark,) * kills
    if design.unit.troops:
        lose_cargo_without_room(battle, target.owner)
