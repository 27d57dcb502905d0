"""Room aboard for cargo and Fighters, and what happens when it is lost. Allies do not share it."""

from bot.space_empires.rules.combat.groups import cargo
from bot.space_empires.rules.enums import Fate
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import DEFENDING, Battle, PickKind, UnitPick
from bot.space_empires.rules.units.fleets import needs_carrier, room_for_freight


def carried_fighters(battle: Battle, owner: int) -> list[Group]:
    return [
        group
        for group in battle.owned(owner)
        if needs_carrier(group.design) and group.position is not Position.ABOARD
    ]


def empty_ships(battle: Battle, ships: Group) -> int:
    """Return how many of its ships carry nothing. Cargo is spread a unit to a ship, Transports first."""
    aboard = cargo(battle, ships.owner) if ships.design.unit.troops else []
    if not aboard:
        return ships.count
    fighters = sum(group.count for group in aboard if group.design.fighter)
    troops = sum(group.count for group in aboard) - fighters
    holders = [group for group in battle.owned(ships.owner) if group.design.unit.troops]
    for group in sorted(holders, key=lambda group: not room_for_freight(group.design.unit)):
        with_fighters = min(group.count, fighters) if room_for_freight(group.design.unit) else 0
        with_troops = min(group.count - with_fighters, troops)
        if group.mark == ships.mark:
            return group.count - with_fighters - with_troops
        fighters, troops = fighters - with_fighters, troops - with_troops
    return 0


def _surplus_freight(battle: Battle, owner: int) -> int:
    room = sum(group.count * room_for_freight(group.design.unit) for group in battle.owned(owner))
    return sum(group.count for group in cargo(battle, owner) if group.design.fighter) - room


def surplus_cargo(battle: Battle, owner: int) -> int:
    room = sum(group.count * group.design.unit.troops for group in battle.owned(owner))
    aboard = sum(group.count for group in cargo(battle, owner))
    return max(aboard - room, _surplus_freight(battle, owner))


def cargo_at_risk(battle: Battle, owner: int) -> list[tuple[Group, int]]:
    """Return the cargo that may be lost. Fighters with no room go first: a Raider X holds only troops."""
    aboard, surplus = cargo(battle, owner), _surplus_freight(battle, owner)
    if surplus > 0:
        return [(group, min(group.count, surplus)) for group in aboard if group.design.fighter]
    return [(group, group.count) for group in aboard]


def surplus_fighters(battle: Battle, owner: int) -> int:
    """How many Fighters have no carrier and no colony to land on. Less than 0 if there is room to spare."""
    fighters = sum(group.count for group in carried_fighters(battle, owner))
    room = sum(group.count * group.design.unit.fighters for group in battle.owned(owner))
    if owner % 2 == DEFENDING and battle.colony and battle.fate in (Fate.STANDING, Fate.DEFENDED):
        room += fighters
    return fighters - room - battle.owner(owner).spare_berths


def lose_cargo_without_room(battle: Battle, owner: int) -> None:
    _queue_losses(battle, UnitPick(PickKind.TROOPS_LOST, owner, max(0, surplus_cargo(battle, owner))))


def lose_fighters_without_room(battle: Battle, owner: int) -> None:
    _queue_losses(battle, UnitPick(PickKind.FIGHTERS_LOST, owner, max(0, surplus_fighters(battle, owner))))


def _queue_losses(battle: Battle, losses: UnitPick) -> None:
    """These losses come at once, and replace any of the same kind that the side has yet to pick."""
    others = tuple(
        choice
        for choice in battle.pending
        if not (isinstance(choice, UnitPick) and (choice.kind, choice.owner) == (losses.kind, losses.owner))
    )
    battle.pending = (losses, *others) if losses.left else others
