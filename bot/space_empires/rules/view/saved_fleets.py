"""What a battle has made of a saved fleet."""

from msgspec.structs import replace

from bot.rules.core.names import fold
from bot.rules.core.refusals import NotOffered
from bot.space_empires.rules.model.empires import E, SavedFleet
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.notation.parser import parse
from bot.space_empires.rules.units.fleets import NO_FLEET, write, write_fleet
from bot.space_empires.rules.view.build import squadrons
from bot.space_empires.rules.view.cards import settled_modes, spent_cards, without


def fleet_after(battle: Battle, number: int) -> SavedFleet | None:
    """The owner's saved fleet with its losses and promotions, or None if it has none or is unchanged.

    Ships that retreated stay in it. Prizes and reinforcements were never part of it.
    """
    owner = battle.owner(number)
    if owner.origin is None or not owner.revealed:
        return None
    own = [
        group if battle.options.experience else replace(group, experience=group.mustered)
        for group in battle.groups
        if group.owner == number and group.mustered is not None and not group.prize
    ]
    before = parse(owner.origin.notation, battle.units, battle.deck, battle.table)
    ships = [*squadrons(battle, own, with_retreated=True), *owner.fled]
    cards = without(before.cards, spent_cards(battle, number)) if ships else []
    left = write(ships, cards, [*settled_modes(battle, number), *before.orders])
    return None if left == write_fleet(before) else SavedFleet(owner.origin.name, left)


def written_back(empire: E, origin: SavedFleet, after: SavedFleet) -> E:
    """The empire with `after` in place of the fleet that set out. A fleet with nothing left is struck off."""
    if origin not in empire.fleets:
        kept = any(fold(fleet.name) == fold(origin.name) for fleet in empire.fleets)
        raise NotOffered(
            f"{origin.name} has been {'changed' if kept else 'deleted'} since it set out.",
            f"To keep what came back, use /fleet save with: {after.notation}",
        )
    fleets = (after if fleet == origin else fleet for fleet in empire.fleets)
    return replace(
        empire, fleets=tuple(one for one in fleets if one is not after or one.notation != NO_FLEET)
    )
