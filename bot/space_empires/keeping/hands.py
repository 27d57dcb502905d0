"""One hand of cards in several battles at once: a card that one of them has used leaves the others."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import json
from msgspec.structs import replace

from bot.space_empires.rules.effects.dealing import refresh
from bot.space_empires.rules.model.empires import Empire
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.cards import IN_HAND
from bot.space_empires.rules.view.cards import own_cards, spent_cards, without


def _owners(battle: Battle, key: int) -> Iterator[tuple[int, Empire]]:
    for number in battle.owners:
        owner = battle.owner(number)
        if owner.empire is not None and owner.empire_key == key:
            yield number, owner.empire


def _hand(battle: Battle, number: int) -> Counter[str]:
    """Return the cards that the owner could still play."""
    dealt = (held.card for held in battle.cards.held if held.owner == number)
    found = (own_cards(battle, number), without(list(dealt), spent_cards(battle, number)))
    entered, held = (Counter(card.name for card in cards if card.kind in IN_HAND) for cards in found)
    return entered | held


def has_hand(battle: Battle, key: int) -> bool:
    return any(_hand(battle, number) for number, _ in _owners(battle, key))


def drop_used(battle: Battle, key: int, data: bytes, others: Sequence[Battle]) -> bool:
    """Take out the cards that the empire has lost or used in `others`, and return whether there were any.

    A card that was only typed in the fleet is not the empire's, and stays.
    """
    kept = Counter(json.decode(data, type=Empire).cards)
    used = Counter(name for one in others for n, _ in _owners(one, key) for name in spent_cards(one, n))
    left, dropped = kept - used, False
    for number, copy in _owners(battle, key):
        playable = left - Counter(spent_cards(battle, number))
        lost = (Counter(copy.cards) | kept) - left
        for name in (_hand(battle, number) - playable).elements():
            if name in lost:
                _drop(battle, number, name)
                dropped = True
    return dropped


def _drop(battle: Battle, number: int, name: str) -> None:
    owner, held = battle.owner(number), list(battle.cards.held)
    if fleet := owner.fleet:
        cards = without(list(fleet.cards), [name])
        has_more = any(card.name == name for card in cards)
        orders = tuple(order for order in fleet.orders if has_more or order.card != name)
        owner.fleet = replace(fleet, cards=tuple(cards), orders=orders)
    for one in held:
        if (one.owner, one.card.name, one.played, one.spent) == (number, name, None, False):
            held.remove(one)
            battle.set_cards(held)
            refresh(battle)
            return
