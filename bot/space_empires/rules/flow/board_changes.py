"""What a battle with non-player forces or Replicators changes on the board, besides losses."""

from collections.abc import Iterator

from bot.space_empires.rules.enums import Fate, Force, Tech, UnitKind
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, Battle
from bot.space_empires.rules.units.content import MOST_RESEARCH
from bot.space_empires.rules.units.designs import ARMED

_LARGE_FLEET = 5
_LEAST_TACTICS = 2
_SIZES = ("SC", "DD", "CA", "BC", "BB", "DN", "Titan")
"""By the level of Ship Size that each needs."""
_FIRST_FIGHTS = {
    Force.ALIENS: "aliens or a Pirate",
    Force.PIRATE: "aliens or a Pirate",
    Force.MACHINE: "a Doomsday Machine",
}


def board_changes(battle: Battle) -> Iterator[str]:
    for group in battle.groups:
        if group.lost and (reward := group.design.unit.reward):
            yield f"Reward for the {group.design.unit.name}: {reward}"
    if battle.devoured:
        yield "Remove the planet."
    sides = {group.side for group in battle.groups if group.design.unit.force is Force.REPLICATORS}
    if ATTACKING in sides and battle.fate is Fate.DESTROYED:
        yield "One Replicator ship that bombarded may become a new colony there."
    if battle.colony and battle.colony.force is Force.REPLICATORS:
        sides.add(DEFENDING)
    for side in sorted(sides):
        yield from _research(battle, side)
        yield from _tallies(battle, side)


def _tallies(battle: Battle, side: int) -> Iterator[str]:
    """Yield what counts towards better PD and SW ships (40.7.1 and 40.7.3)."""
    own = [g for g in battle.groups if g.side == side and g.design.unit.force is Force.REPLICATORS]
    if downed := sum(group.status.fighters_downed for group in own):
        yield f"Fighters destroyed by Type PD: {downed}. With 3 in the game, it has pd2 from their next turn."
    mines = (g for g in battle.groups if g.side != side and g.design.unit.kind is UnitKind.MINE)
    if any(group.design.level(Tech.SWEEP) for group in own) and (swept := sum(group.lost for group in mines)):
        yield f"Mines swept by Type SW: {swept}. With 3 in the game, it has sweep2 from their next turn."


def _research(battle: Battle, side: int) -> Iterator[str]:
    """Yield what the Replicators met (40.5 and 40.7)."""
    enemy = [group for group in battle.groups if group.side != side and group.design.unit.fielded]
    mined = any(group.design.unit.kind is UnitKind.MINE for group in enemy)
    if mined and not battle.round and not battle.line(side):
        yield "Replicator research: Mines wiped out the fleet, so it unlocks Type SW and nothing else."
        return
    met = [group for group in enemy if _stayed(group) and group.design.unit.kind is not UnitKind.GROUND]
    cloaks = any(group.design.cloak for group in enemy)
    specials = {"PD": any(group.design.fighter for group in met), "Scan": cloaks, "SW": mined}
    if boxes := list(_boxes(battle, side, met)):
        yield (
            f"Replicator research: they met {', '.join(boxes)}. On their sheet, mark any box for these that "
            f"is still empty. Each is 1 RP, up to {MOST_RESEARCH} in all."
        )
    if unlocked := [f"Type {name}" for name, seen in specials.items() if seen]:
        yield f"What they met unlocks, if the Replicators lack it: {', '.join(unlocked)}."


def _stayed(group: Group) -> bool:
    """Return whether a Group was in the battle, and not hidden or gone before tech was shown."""
    return group.position is not Position.HIDDEN and bool(group.count or group.lost or group.retreated)


def _boxes(battle: Battle, side: int, met: list[Group]) -> Iterator[str]:
    armed = [group for group in met if group.design.unit.kind in ARMED]
    designs = [group.own_design for group in armed if not group.design.unit.force]
    if sizes := [one.unit.needs.get(Tech.SIZE, 1) for one in designs if one.unit.kind is UnitKind.SHIP]:
        yield f"ship sizes up to {_SIZES[min(max(1, *sizes), len(_SIZES)) - 1]}"
    for tech, least in ((Tech.ATTACK, 1), (Tech.DEFENSE, 1), (Tech.TACTICS, _LEAST_TACTICS)):
        if (level := max((design.level(tech) for design in designs), default=0)) >= least:
            yield f"{tech.label} {level}"
    if (ships := sum(group.count + group.lost + group.retreated for group in armed)) >= _LARGE_FLEET:
        yield f"a fleet of {ships}"
    forces = (group.design.unit.force for group in armed)
    for foe in dict.fromkeys(_FIRST_FIGHTS[force] for force in forces if force in _FIRST_FIGHTS):
        yield f"{foe} (the first time only)"
    for held in battle.cards.held:
        if held.card.planet and held.card.planet.teaches and held.owner % 2 != side:
            yield f"{held.card.planet.teaches} (by the {held.card.name})"
