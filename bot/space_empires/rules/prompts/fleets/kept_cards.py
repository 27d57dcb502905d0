"""How the cards of a fleet differ from those that its empire keeps."""

from collections.abc import Iterator, Sequence

from bot.rules.core.refusals import BadContent
from bot.space_empires.rules.model.empires import E, add_cards, without_cards
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.cards import IN_HAND, OF_AN_EMPIRE
from bot.space_empires.rules.units.content import Card, CardKind
from bot.space_empires.rules.units.fleets import Fleet
from bot.space_empires.rules.units.legality import most_advantages
from bot.space_empires.rules.view.cards import without

KEEP_CARDS = "fleet.cards"
"""The verb of the button that gives a fleet's cards to its empire."""


def _advantages(cards: Sequence[Card]) -> list[str]:
    return [card.name for card in cards if card.kind is CardKind.ADVANTAGE]


def of_empire(battle: Battle, number: int) -> list[Card]:
    empire, library = battle.owner(number).empire, {card.name: card for card in battle.deck}
    return [library[name] for name in empire.cards if name in library] if empire else []


def check_kept(fleet: Fleet, kept: Sequence[Card], table: Sequence[Card]) -> None:
    """Refuse an empire's own Advantages if they are too many, since no text has one to leave out."""
    held = _advantages(kept)
    if _advantages(fleet.cards) == held and len(held) > (most := most_advantages(table)):
        raise BadContent(
            f"Your empire keeps {' and '.join(held)}, and this battle allows {most} of them.",
            f"Write what to use in the fleet, as in “{held[-1]}, 2 CA”, or drop one with /fleet discard.",
        )


def unkept(battle: Battle, number: int) -> list[Card]:
    """Return the cards of the owner's typed fleet that its empire does not have."""
    owner = battle.owner(number)
    if not (owner.fleet and owner.empire and owner.typed):
        return []
    return without([card for card in owner.fleet.cards if card.kind in OF_AN_EMPIRE], owner.empire.cards)


def replaced(battle: Battle, number: int) -> list[str]:
    """Return the empire's Advantages that its fleet's have taken the place of."""
    owner = battle.owner(number)
    if not (owner.fleet and owner.empire and (brought := _advantages(owner.fleet.cards))):
        return []
    return [name for name in _advantages(battle.deck) if name in owner.empire.cards and name not in brought]


def differences(battle: Battle, owner: int) -> Iterator[str]:
    fleet = battle.owner(owner).fleet
    if fleet and (gone := replaced(battle, owner)):
        brought = " and ".join(_advantages(fleet.cards))
        yield f"For this battle, {brought} takes the place of your empire's {' and '.join(gone)}."
    if cards := unkept(battle, owner):
        names = ", ".join(card.name for card in cards)
        yield f"Not kept by your empire, unless you tap Keep these cards: {names}."


def with_kept(empire: E, cards: Sequence[Card], gone: Sequence[str]) -> E:
    empire = without_cards(empire, gone)
    return add_cards(
        empire, (card for card in cards if card.kind in IN_HAND or card.name not in empire.cards)
    )
