"""One hand of cards in several battles at once: a card that one of them has used leaves the others."""

from collections import Counter
from collections.abc import Sequence

from msgspec import json
from msgspec.structs import replace

from bot.space_empires.rules.effects.dealing import deal, refresh
from bot.space_empires.rules.enums import Phase
from bot.space_empires.rules.model.empires import Empire
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.cards import IN_HAND, MOST_CARDS
from bot.space_empires.rules.view.cards import own_cards, spent_cards, without


def _hand(battle: Battle, number: int) -> Counter[str]:
    """Return the cards that the owner could still play."""
    dealt = [held.card for held in battle.cards.of(number)]
    found = (own_cards(battle, number), without(dealt, spent_cards(battle, number)))
    entered, held = (Counter(card.name for card in cards if card.kind in IN_HAND) for cards in found)
    return entered | held


def has_hand(battle: Battle, key: int) -> bool:
    return any(battle.owner(number).set_aside or _hand(battle, number) for number, _ in battle.lent(key))


def drop_used(battle: Battle, key: int, data: bytes, others: Sequence[Battle]) -> bool:
    """Take out the cards that the empire has lost or used in `others`, and return whether the hand changed.

    One comes back when the empire has it to play again. A card that was only typed in the fleet stays.
    """
    kept = Counter(json.decode(data, type=Empire).cards)
    used = Counter(name for one in others for n, _ in one.lent(key) for name in spent_cards(one, n))
    left, changed = kept - used, False
    for number, copy in battle.lent(key):
        playable = left - Counter(spent_cards(battle, number))
        lost = (Counter(copy.cards) | kept) - left
        for name in (_hand(battle, number) - playable).elements():
            if name in lost:
                _drop(battle, number, name)
                changed = True
        for name in (playable - _hand(battle, number)).elements():
            if name in battle.owner(number).set_aside:
                _give_back(battle, number, name)
                changed = True
    return changed


def _give_back(battle: Battle, number: int, name: str) -> None:
    owner = battle.owner(number)
    at = owner.set_aside.index(name)
    owner.set_aside = (*owner.set_aside[:at], *owner.set_aside[at + 1 :])
    for card in (one for one in battle.deck if one.name == name):
        if owner.fleet:
            owner.fleet = replace(owner.fleet, cards=(*owner.fleet.cards, card))
        if battle.phase is not Phase.MUSTER:
            deal(battle, number, card)
            refresh(battle)


def _drop(battle: Battle, number: int, name: str) -> None:
    owner, held = battle.owner(number), list(battle.cards.held)
    owner.set_aside = (*owner.set_aside, name)[-MOST_CARDS:]
    if fleet := owner.fleet:
        cards = without(fleet.cards, [name])
        has_more = any(card.name == name for card in cards)
        orders = tuple(order for order in fleet.orders if has_more or order.card != name)
        owner.fleet = replace(fleet, cards=tuple(cards), orders=orders)
    for one in held:
        if one.owner == number and one.card.name == name and one.unused:
            held.remove(one)
            battle.set_cards(held)
            refresh(battle)
            return
