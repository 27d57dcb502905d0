"""Tech that a Group keeps secret until it makes a difference (#55). A volley shows Attack and Defense."""

from collections.abc import Callable

from bot.space_empires.rules.combat.firing_order import firing_order
from bot.space_empires.rules.effects.showing import reveal_tech
from bot.space_empires.rules.enums import Tech, UnitKind
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.designs import Design

_WORKS_ON: dict[Tech, Callable[[Design], bool]] = {
    Tech.POINT_DEFENSE: lambda enemy: enemy.fighter,
    Tech.SCANNER: lambda enemy: enemy.cloak > 0,
    Tech.JAMMER: lambda enemy: enemy.missile is not None,
    Tech.SWEEP: lambda enemy: enemy.unit.kind is UnitKind.MINE,
    Tech.SECURITY: lambda enemy: enemy.boards,
}
_HIDDEN = (
    Tech.ATTACK,
    Tech.DEFENSE,
    Tech.TACTICS,
    Tech.MOVE,
    Tech.SIZE,
    Tech.EXPLORATION,
    Tech.FAST,
    Tech.SHIPYARD,
    *_WORKS_ON,
)
"""The rest is declared before the battle, or is what makes the unit the type that it is."""


def shown_at_first(group: Group) -> dict[Tech, int]:
    """Return the tech that the Group cannot hide, with any that a card has raised."""
    own, levels = group.own_design, group.design.tech.items()
    return {tech: level for tech, level in levels if tech not in _HIDDEN or level > own.level(tech)}


def _hiding(battle: Battle, tech: Tech) -> list[Group]:
    hiders = (g for g in battle.groups if g.count and g.status.hides_tech and not g.design.guided)
    return [group for group in hiders if group.own_design.level(tech) > group.design.level(tech)]


def show_equipment(battle: Battle) -> None:
    """Show each Group's equipment that has an enemy unit to work on."""
    for tech, works_on in _WORKS_ON.items():
        for group in _hiding(battle, tech):
            if any(works_on(enemy.design) for enemy in battle.present(1 - group.side)):
                reveal_tech(battle, group, tech)
                battle.reorder = True


def show_tactics(battle: Battle) -> None:
    """Show each Group's Tactics that put it ahead of an enemy, which may make that enemy show its own."""
    while group := next((g for g in _hiding(battle, Tech.TACTICS) if _overtakes(battle, g)), None):
        reveal_tech(battle, group, Tech.TACTICS)
        battle.reorder = True


def _overtakes(battle: Battle, group: Group) -> bool:
    trial = battle.copy()
    reveal_tech(trial, trial.marked(group.mark), Tech.TACTICS)
    return _sides_in_order(trial) != _sides_in_order(battle)


def _sides_in_order(battle: Battle) -> list[int]:
    groups = (battle.groups[slot.group] for slot in firing_order(battle))
    return [group.side for group in groups if group.count or group.design.guided]
