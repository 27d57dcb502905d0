"""Step 7: what a hit does."""

from bot.space_empires.rules.combat.cargo import lose_cargo_without_room
from bot.space_empires.rules.combat.groups import shrink
from bot.space_empires.rules.effects.profiles import changed, rules_against, rules_for
from bot.space_empires.rules.enums import Terrain
from bot.space_empires.rules.model.events import ShotResult
from bot.space_empires.rules.model.state import Battle, Group, Position
from bot.space_empires.rules.units.effects import Roll, Special, Stat

_SURFACE, _HIT, _DESTROYED = Position.SURFACE, ShotResult.HIT, ShotResult.DESTROYED


def damage_done(battle: Battle, firer: Group, target: Group) -> int:
    """Return the damage of each hit."""
    damage = 1 if firer.design.guided and target.design.colossal else firer.design.unit.damage
    roll = Roll.GROUND if firer.position is _SURFACE else Roll.SPACE
    damage = max(1, changed(damage, rules_against(battle, firer, Stat.DAMAGE, target, roll)))
    damage = max(1, changed(damage, rules_against(battle, target, Stat.DAMAGE_TAKEN, firer, roll)))
    stormy = roll is Roll.SPACE and Terrain.ION_STORM in battle.terrain
    return damage * 2 if stormy and not rules_for(battle, target, Special.STORM_PROOF) else damage


def take_hit(target: Group, damage: int) -> ShotResult:
    """Damage the Group's damaged unit, and return what that did (step 7). `destroy` removes the dead."""
    damage += target.damage
    if damage < target.hit_points:
        target.damage = damage
        return _HIT
    target.damage = 0
    return _DESTROYED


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
    if design.seasoned and battle.options.experience and not design.guided:
        battle.victims += (design.unit.hull,) * kills
    if battle.cards is not None and battle.cards.counts_losses and target.position is not _SURFACE:
        battle.fallen += (target.mark,) * kills
    if design.unit.troops:
        lose_cargo_without_room(battle, target.owner)
