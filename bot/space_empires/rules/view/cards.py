"""The cards that a seat can see, and how they would be written in a fleet."""

from collections.abc import Iterable

from bot.space_empires.rules.effects.dealing import carried
from bot.space_empires.rules.effects.reach import in_force, order_of
from bot.space_empires.rules.model.cards import Held
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.model.views import CardView
from bot.space_empires.rules.notation.read_back import describe_order
from bot.space_empires.rules.units.cards import IN_HAND, OF_THE_BATTLE, CardOrder, caveat
from bot.space_empires.rules.units.content import Card, CardKind
from bot.space_empires.rules.units.effects import Affects, within


def cards_on(battle: Battle, group: Group) -> tuple[str, ...]:
    """Return the names of the cards that a Group carries, or that were played on it."""
    played = (held for held in battle.cards.held if group.mark in held.targets and _still_works(battle, held))
    found = (*carried(battle, group), *played)
    return tuple(dict.fromkeys(held.card.name for held in found if not held.spent))


def _still_works(battle: Battle, held: Held) -> bool:
    now = max(1, battle.round)
    return any(
        effect.on is Affects.CHOSEN and within(now, effect.rounds) and in_force(battle, held, effect)
        for effect in held.card.effects
    )


def card_views(known: Battle, side: int) -> tuple[CardView, ...]:
    own = (held for held in known.cards.held if held.owner % 2 == side and not held.innate)
    return tuple(
        CardView(
            name=held.card.name,
            text=held.card.text,
            kind=held.card.kind,
            ally=held.owner // 2,
            mark=held.hosts[0] if held.hosts else "",
            secret=not held.shown,
            state=_state(known, held),
        )
        for held in own
        if held.card.kind not in OF_THE_BATTLE
    )


def _state(known: Battle, held: Held) -> str:
    if held.spent and held.card.kind is CardKind.CREW:
        return "lost"
    if held.spent:
        return "discarded" if held.card.kind in IN_HAND else "used"
    if held.played is not None:
        return "played"
    if held.card.kind in IN_HAND and held.card.plays:
        return describe_order(order_of(known, held), held.card)
    return held.mode or ("" if held.card.covered or held.card.outside else "by hand")


def table_views(known: Battle) -> tuple[CardView, ...]:
    return tuple(
        CardView(name=card.name, text=card.text, kind=card.kind, state=caveat(card)) for card in known.table
    )


def spent_cards(battle: Battle, owner: int) -> list[str]:
    """Return the names of the cards that have left the owner's hand."""
    hand = (held for held in battle.cards.of(owner) if held.card.kind in IN_HAND)
    return [held.card.name for held in hand if not held.unused]


def own_cards(battle: Battle, owner: int) -> list[Card]:
    """Return the cards that the owner still has, apart from those on its Groups."""
    if fleet := battle.owner(owner).fleet:
        cards = list(fleet.cards)
    else:
        cards = [h.card for h in battle.cards.of(owner) if not h.hosts and h.card.kind not in OF_THE_BATTLE]
    return without(cards, spent_cards(battle, owner))


def without(cards: Iterable[Card], names: Iterable[str]) -> list[Card]:
    left = list(cards)
    for name in names:
        if found := next((card for card in left if card.name == name), None):
            left.remove(found)
    return left


def written_on(battle: Battle, group: Group) -> tuple[Card, ...]:
    """Return the cards that a fleet would now write on the Group. Crew stay with its first part left."""

    def leads(held: Held) -> bool:
        left = (g.mark for g in battle.hosts_of(held) if g.count or g.retreated)
        return held.card.kind is not CardKind.CREW or next(left, "") == group.mark

    cards = [held.card for held in carried(battle, group) if not held.spent and leads(held)]
    played = (h for h in battle.cards.held if group.mark in h.targets and h.card.leaves and not h.spent)
    return (*cards, *(Card(name=h.card.leaves, word=h.card.leaves, kind=CardKind.STATE) for h in played))


def settled_modes(battle: Battle, owner: int) -> list[CardOrder]:
    """Return, as orders, what has been rolled for the owner's cards once and for all."""
    rolled = (held for held in battle.cards.of(owner) if held.mode and not held.card.plays)
    return [CardOrder(held.card.name, mode=held.mode) for held in rolled]
