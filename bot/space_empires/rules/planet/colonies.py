"""A colony's size, and the steps by which it falls."""

from msgspec.structs import replace

from bot.rules.core.refusals import BadContent
from bot.space_empires.rules.combat.fire.to_hit import garrison_bonus
from bot.space_empires.rules.combat.groups import troops
from bot.space_empires.rules.effects.reach import in_play
from bot.space_empires.rules.enums import Force
from bot.space_empires.rules.model.groups import Position
from bot.space_empires.rules.model.state import DEFENDING, Battle
from bot.space_empires.rules.units.content import DefendedColony
from bot.space_empires.rules.units.effects import Special

SIZES = (0, 1, 3, 5, 10, 15, 20, 25, 30)
FULL_COLONY = 5


def settled(colony: DefendedColony) -> DefendedColony:
    """Return the colony with what its size implies, or refuse a size that none can have."""
    homeworld = colony.homeworld or colony.cp > FULL_COLONY
    if colony.cp not in SIZES or (homeworld and colony.cp < FULL_COLONY):
        raise BadContent(
            f"A {'Homeworld' if colony.homeworld else 'colony'} cannot have {colony.cp} CP.",
            "Give 0 (newly founded), 1, 3 or 5, or for a Homeworld 5 to 30 in fives.",
        )
    colony = replace(colony, homeworld=homeworld, home_system=colony.home_system or homeworld)
    return held_by(colony, colony.force)


def held_by(colony: DefendedColony, force: Force | None) -> DefendedColony:
    """Return the colony as it is when aliens (21.12) or Replicators (40.2.5) have the planet."""
    if force is Force.ALIENS:
        return DefendedColony(cp=FULL_COLONY, barren=True, force=force)
    if force is Force.REPLICATORS:
        return DefendedColony(cp=min(colony.cp, FULL_COLONY), force=force)
    return colony


def after_hits(colony: DefendedColony, steps: int) -> int | None:
    """Step 15: the CP left, or none if the colony is gone. A newly founded one is no step on the way."""
    if colony.force is Force.REPLICATORS:
        return SIZES[max(0, SIZES.index(colony.cp) - steps)]  # 40.2.4
    ladder = [cp for cp in SIZES if cp >= (FULL_COLONY if colony.homeworld else 1) and cp <= colony.cp]
    return ladder[-1 - steps] if steps < len(ladder) else None


def as_captured(colony: DefendedColony) -> DefendedColony:
    """Step 24: it drops a step but survives, and a Homeworld becomes an ordinary colony."""
    cp = min(FULL_COLONY, after_hits(replace(colony, homeworld=False), 1) or 0)
    return replace(colony, cp=cp, homeworld=False)


def colony_defense(battle: Battle) -> int:
    """Step 13: 1 for a garrison, and 2 for one of four or more."""
    garrison = troops(battle, DEFENDING, Position.SURFACE)
    size = sum(group.count for group in garrison if group.design.unit.fielded)
    dug_in = garrison_bonus(battle)
    return (2 if size >= 4 else min(size, 1)) * (dug_in.effect.amount if dug_in else 1)


def is_out_of_reach(battle: Battle) -> bool:
    """Return whether a card of its owner's keeps troops and Titans from the colony."""
    return any(source.held.owner == DEFENDING for source in in_play(battle, Special.SAFE_COLONY))


def is_neutral(battle: Battle) -> bool:
    """Return whether the planet's attribute keeps it from all harm."""
    return any(held.card.planet and held.card.planet.neutral for held in battle.cards.held)
