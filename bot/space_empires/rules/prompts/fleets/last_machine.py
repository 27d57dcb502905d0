"""The Doomsday Machine that an empire meets again, from one quick fight to the next."""

from contextlib import suppress

from bot.rules.core.refusals import Refusal
from bot.space_empires.rules.enums import Force
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.prompts.fleets.muster import open_enemy, read_fleet
from bot.space_empires.rules.units.designs import as_printed
from bot.space_empires.rules.units.fleets import Squadron, write
from bot.space_empires.rules.units.forces import force_of
from bot.space_empires.rules.view.build import squadrons


def machine_after(battle: Battle, owner: int) -> str:
    """Return the Machine of a quick fight as it was left or, if it died, a new one of its rating."""
    enemy = (group for group in battle.groups if group.side != owner % 2 and battle.options.enemy_hint)
    machines = [group for group in enemy if group.design.unit.force is Force.MACHINE]
    if alive := [group for group in machines if group.count]:
        return write(squadrons(battle, alive, with_retreated=False))
    return write([Squadron(as_printed(machines[0].design), 1)]) if machines else ""


def bring_back(battle: Battle, owner: int) -> None:
    """Put the empire's last Machine in place of the one that a quick fight starts with."""
    empire, enemy, other = battle.owner(owner).empire, open_enemy(battle, owner), 1 - owner % 2
    is_machine = enemy and force_of(enemy) is Force.MACHINE
    if is_machine and empire and empire.machine and not battle.owner(owner).fleet:
        with suppress(Refusal):  # The library may have changed since.
            battle.sides[other].fleet = read_fleet(battle, other, empire.machine)
