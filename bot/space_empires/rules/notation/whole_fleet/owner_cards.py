"""Separates the cards of a typed fleet that belong to its owner from those that go on a Group."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bot.rules.core.refusals import PastLimit
from bot.space_empires.rules.enums import Force
from bot.space_empires.rules.notation.lexer import Names, key
from bot.space_empires.rules.notation.phrase import Phrase
from bot.space_empires.rules.notation.questions import Unclear
from bot.space_empires.rules.notation.readers.cards import writable
from bot.space_empires.rules.units.cards import (
    IN_HAND,
    KINDS,
    MOST_CARDS,
    OF_THE_BATTLE,
    ON_A_GROUP,
    CardOrder,
    Trigger,
)
from bot.space_empires.rules.units.content import Card, CardKind
from bot.space_empires.rules.units.forces import REPLICATOR_TYPES

_INSTEAD = {
    CardKind.SCENARIO: "Give it in the cards option, or on the command line with --card.",
    CardKind.TERRAIN: "Give it as the battle's terrain.",
}


class OwnerCards:
    """An owner's cards, and its orders for any card."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.cards: list[Card] = []
        self.orders: dict[str, CardOrder] = {}

    def separate(self, phrases: Iterable[Phrase]) -> Iterator[Phrase]:
        """Yield the phrases with only the cards that go on a Group, and keep the rest."""
        last: Phrase | None = None
        for phrase in phrases:
            _check_not_a_counter(phrase, last)
            last = phrase
            if not phrase.cards:
                yield phrase
                continue
            self.orders |= {order.card: order for order in phrase.orders}
            rest = phrase.copy()
            rest.cards = tuple(
                writable(card, self.names) for card in phrase.cards if _is_carried(card, phrase)
            )
            for card in (card for card in phrase.cards if not _is_carried(card, phrase)):
                if card.kind in OF_THE_BATTLE:
                    cause = f"{card.name} ({KINDS[card.kind]}) belongs to the battle, and not to a fleet"
                    raise phrase.refusal(cause, _INSTEAD[card.kind])
                for _ in range(_copies(card, phrase)):
                    self._keep(card)
            rest.count = phrase.count if phrase.unit or phrase.figures else None
            if (
                rest.unit
                or rest.figures
                or rest.cards
                or rest.is_only_tech()
                or rest.modifiers
                or rest.amounts
            ):
                yield rest

    def add_kept(self, kept: Sequence[Card]) -> None:
        """Add the cards that an empire keeps. A typed Advantage replaces its own, and its hand is unarmed."""
        typed = [card.name for card in self.cards]
        advantage = any(card.kind is CardKind.ADVANTAGE for card in self.cards)
        for card in kept:
            if card.name in typed or (advantage and card.kind is CardKind.ADVANTAGE):
                continue
            self._keep(card)
            if card.kind in IN_HAND and card.plays:
                self.orders[card.name] = CardOrder(card.name, Trigger.HOLD)

    def _keep(self, card: Card) -> None:
        if card.kind in IN_HAND or all(card.name != held.name for held in self.cards):
            self.cards.append(writable(card, self.names))
        if len(self.cards) > MOST_CARDS:
            raise PastLimit(f"The fleet has more than {MOST_CARDS} cards.", "Leave some out.")


def _check_not_a_counter(phrase: Phrase, last: Phrase | None) -> None:
    """Ask about the #2 of "3 DD, #2" or of "DD #1 x3, #2 x2"."""
    number = re.fullmatch(r"\W*#\s*(\d{1,2})(?!\d)(.*)", phrase.source)
    if not (number and phrase.cards and last and last.unit):
        return
    card = rf"\1card {number[1]}"
    if last.counter is not None:
        answers = {f"another {last.unit.name} Group": rf"\1{last.unit.code or last.unit.name} #{number[1]}"}
    elif key(number[2]):
        return
    else:
        answers = {f"the {last.unit.name} Group's counter": f" #{number[1]}"}
    answers[f"card {number[1]} ({phrase.cards[0].name})"] = card
    pattern = rf"(\s*[,;\n](?:\s*\d+[.)])?[^\w,;\n]*?)#\s*{number[1]}(?!\d)"
    raise Unclear.about(phrase.source, "the number could be a counter's or a card's", answers, pattern, card)


def _copies(card: Card, phrase: Phrase) -> int:
    """Return how many of the card are meant. A number beside it may be its own: Overconfidence (103)."""
    if phrase.unit or phrase.figures or phrase.count in (None, 1, *card.numbers):
        return 1
    if card.kind not in IN_HAND or not phrase.count:
        cause = f"{phrase.count} is neither a count of ships nor the number of {card.name}"
        instead = "Leave it out, or put a type of ship after it."
        raise phrase.refusal(cause, REPLICATOR_TYPES if card.force is Force.REPLICATORS else instead)
    return min(phrase.count, MOST_CARDS + 1)


def _is_carried(card: Card, phrase: Phrase) -> bool:
    if card.kind in ON_A_GROUP:
        return True
    if card.kind is CardKind.STATE:
        return bool(phrase.unit or phrase.only or phrase.everyone)
    return "prize" in phrase.flags and card.kind not in (*OF_THE_BATTLE, *IN_HAND)
