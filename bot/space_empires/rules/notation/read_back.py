"""Telling whoever typed a fleet how it was read."""

from collections.abc import Iterator, Sequence

from bot.space_empires.rules.units.amendments import is_green
from bot.space_empires.rules.units.cards import CardOrder, Trigger, lowers_attack_for_good, order_for
from bot.space_empires.rules.units.content import Card
from bot.space_empires.rules.units.designs import code
from bot.space_empires.rules.units.fleets import Fleet, write_fleet, write_squadron

GREEN = "Ships with no experience written are Green."


def read_back(fleet: Fleet, figures: Sequence[str], experience: bool = False) -> str:
    """The totals, the notes and a line for each Group, with its `figures`.

    With `experience`, it says if any are Green.
    """
    lines = list(group_lines(fleet, figures))
    green = [GREEN] if experience and has_green(fleet) else []
    return "\n".join((_total(fleet) if lines else "No units.", *fleet.notes, *green, *lines, *_cards(fleet)))


def group_lines(fleet: Fleet, figures: Sequence[str]) -> Iterator[str]:
    for squadron, own in zip(fleet.squadrons, figures, strict=True):
        line = f"{write_squadron(squadron, fleet.orders)}: {squadron.design.unit.name}"
        yield f"{line} ({own})" if own else line


def figures_in_one_line(fleet: Fleet, figures: Sequence[str]) -> str:
    pairs = zip(fleet.squadrons, figures, strict=True)
    return "; ".join(dict.fromkeys(f"{code(squadron.design)} {own}" for squadron, own in pairs if own))


def in_one_line(fleet: Fleet) -> str:
    return f"{write_fleet(fleet)} ({_total(fleet)})" if fleet.squadrons or fleet.cards else "no units"


def _cards(fleet: Fleet) -> Iterator[str]:
    """Yield what each card that the bot plays will do, and when."""
    carried = (card for squadron in fleet.squadrons for card in squadron.cards)
    for card in {card.name: card for card in (*fleet.cards, *carried) if card.covered}.values():
        order = f" ({describe_order(order_for(card, fleet.orders), card)})" if card.plays else ""
        price = " It costs a second card." if card.costs_card else ""
        yield f"{card.name}{order}: {card.text}{price}"


def describe_order(order: CardOrder, card: Card) -> str:
    if order.trigger is Trigger.HOLD:
        return "held back"
    if order.trigger is Trigger.CANCEL:
        return f"armed to cancel {order.against or 'the first enemy card'}"
    chance = "shot that pays" if lowers_attack_for_good(card) and not order.targets else "chance"
    first = max([order.round, *(play.from_round for play in card.plays[:1])])
    parts = (
        f"armed from round {first}" if first else f"armed for the first {chance}",
        order.mode,
        order.targets and f"on {', '.join(order.targets)}",
        order.worth and f"for {order.worth} CP or more",
        order.stay and f"leaving {order.stay} of its Fighters",
    )
    return ", ".join(str(part) for part in parts if part)


def has_green(fleet: Fleet) -> bool:
    return any(map(is_green, fleet.squadrons))


def _total(fleet: Fleet) -> str:
    cost = sum(squadron.count * squadron.design.unit.cost for squadron in fleet.squadrons)
    return f"{fleet.size} {'unit' if fleet.size == 1 else 'units'}, {cost} CP"
