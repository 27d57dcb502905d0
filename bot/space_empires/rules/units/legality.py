"""Mixes of cards and units that the rules forbid."""

from collections.abc import Sequence

from bot.rules.core.names import fold
from bot.rules.core.refusals import BadContent
from bot.space_empires.rules.enums import Force, Terrain
from bot.space_empires.rules.units.cards import Trigger, fits, order_for
from bot.space_empires.rules.units.content import Card, CardKind
from bot.space_empires.rules.units.fleets import Fleet
from bot.space_empires.rules.units.forces import TITLES, force_of

MOST_CREW = 2
_MOST_REPLICATOR_CREW = 1


def check_fleet(fleet: Fleet, table: Sequence[Card]) -> None:
    """Refuse a fleet that its own cards, or the battle's, do not allow."""
    carried = [card for squadron in fleet.squadrons for card in squadron.cards]
    _check_together([*table, *fleet.cards, *carried])
    force = force_of(fleet)
    for card in table:
        if force and card.not_for is force:
            raise BadContent(
                f"{card.name} is not used in a game with {TITLES[force]}.", "Start the battle without it."
            )
    theirs = any(card.kind is CardKind.CREW and card.force is Force.REPLICATORS for card in carried)
    most = _MOST_REPLICATOR_CREW if theirs else MOST_CREW
    for squadron in fleet.squadrons:
        unit, tech = squadron.design.unit, squadron.design.tech
        if sum(card.kind is CardKind.CREW for card in squadron.cards) > most:
            raise BadContent(f"A Group has at most {most} Crew.", f"Take one off the {unit.name}.")
        for card in (*table, *fleet.cards):
            if card.forbids and fits(card.forbids, unit, tech):
                raise BadContent(f"{card.name} does not allow the {unit.name}.", "Leave one of them out.")
            if barred := [one.label for one in card.bars if tech.get(one) and not squadron.prize]:
                raise BadContent(
                    f"An empire with {card.name} cannot have {barred[0]} tech, which its {unit.name} uses.",
                    "Leave that out, or write prize on a ship that was captured.",
                )
    for card in fleet.cards:
        armed = order_for(card, fleet.orders).trigger is Trigger.PLAY
        if card.not_with_crew and armed and any(one.kind is CardKind.CREW for one in carried):
            raise BadContent(f"{card.name} cannot be played in a game with Crew.", "Leave it out.")


def most_advantages(table: Sequence[Card]) -> int:
    return 1 + sum(card.advantages for card in table)


def check_advantages(fleet: Fleet, table: Sequence[Card]) -> None:
    held = [card.name for card in fleet.cards if card.kind is CardKind.ADVANTAGE]
    if len(held) > (most := most_advantages(table)):
        raise BadContent(
            f"An empire has {most} Empire {'Advantages' if most > 1 else 'Advantage'}, "
            f"and this one has {', '.join(held)}.",
            "Leave one out" + (", or play with the Scenario card Expert Empires." if most == 1 else "."),
        )


def check_table(table: Sequence[Card], terrain: Sequence[Terrain]) -> None:
    _check_together(table)
    for card in table:
        if card.not_in and card.not_in in terrain:
            raise BadContent(
                f"With {card.name}, no battle is fought in this terrain: {card.not_in.label}.",
                "Leave out the card or the terrain.",
            )


def _check_together(cards: Sequence[Card]) -> None:
    present = {fold(card.name): card.name for card in cards}
    for card in cards:
        for other in filter(present.__contains__, map(fold, card.not_with)):
            raise BadContent(f"{card.name} cannot be used with {present[other]}.", "Leave one of them out.")
