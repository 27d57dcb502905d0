"""Arming cards. Their forms are part of the standing orders, so that holding one never causes a wait."""

import re
from collections.abc import Iterator

import msgspec

from bot.rules.core.commands import Command
from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.rules.core.prompts import Action, Choice, Field, Number, OneOf, SomeOf
from bot.space_empires.rules.combat.cargo import carried_fighters
from bot.space_empires.rules.effects.announcing import announce
from bot.space_empires.rules.enums import Phase, UnitKind
from bot.space_empires.rules.model.cards import Held
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import DEFENDING, Battle, Stage
from bot.space_empires.rules.notation.read_back import describe_order
from bot.space_empires.rules.prompts.order_forms import label
from bot.space_empires.rules.specials.playing import IN_A_ROUND
from bot.space_empires.rules.specials.registry import specials_of
from bot.space_empires.rules.units.cards import (
    IN_HAND,
    CardOrder,
    Trigger,
    as_carried,
    has_special,
    lowers_attack_for_good,
    modes,
    order_for,
)
from bot.space_empires.rules.units.content import Card, CardKind
from bot.space_empires.rules.units.effects import Moment, Special
from bot.space_empires.rules.units.fleets import needs_carrier
from bot.space_empires.rules.view.secrets import as_shown

_FOR_A_SHIP = (Moment.TURN, Moment.AIM, Moment.EXPERIENCE, Moment.LOSS)
_LEAST_COSTS = (0, 9, 12, 15, 20, 24)
_LATEST_ROUND = 12
_ANY = "any"
THIS_ROUND = "go.card."
"""Begins the name of an action that confirms a round, and plays a card in it or puts one off."""


def _cards(battle: Battle, owner: int) -> dict[str, Card]:
    """Return the owner's cards that it can still give an order for, by the name of their action."""
    if fleet := battle.owner(owner).fleet:
        carried = (as_carried(c, s.design.unit, s.design.tech) for s in fleet.squadrons for c in s.cards)
        cards = [card for card in (*fleet.cards, *carried, *battle.table) if _takes_orders(card)]
    else:
        own = (held for held in battle.cards.of(owner) if not held.spent)
        unused = (h for h in own if h.played is None or _is_still_open(battle, h))
        cards = [held.card for held in unused if _takes_orders(held.card) or _is_by_hand(held.card)]
    named: dict[str, Card] = {}
    for card in {card.name: card for card in cards}.values():
        slug = "card." + re.sub("[^a-z0-9]+", "-", card.name.lower()).strip("-")[:30]
        named[f"{slug}.{len(named)}" if slug in named else slug] = card
    return named


def _is_still_open(battle: Battle, held: Held) -> bool:
    """Return whether a card that has been played can be played again, or has Groups yet to be marked."""
    unmarked = battle.stage in (Stage.CLOAK, Stage.BRIEFING) and has_special([held.card], Special.MARK_GROUPS)
    return unmarked or any(play.repeats for play in held.card.plays)


def _takes_orders(card: Card) -> bool:
    return bool(card.plays or card.cancels or any(special.optional for special in specials_of(card)))


def _is_by_hand(card: Card) -> bool:
    return not (card.covered or card.outside) and card.kind is not CardKind.SCENARIO


def actions(battle: Battle, owner: int) -> list[Action]:
    return [
        Action(name, f"Announce {card.name}", detail="Then apply it by hand, with Overrule", topic="orders")
        if _is_by_hand(card)
        else Action(name, f"Card: {card.name}", tuple(_form(battle, owner, card)), card.text, topic="orders")
        for name, card in _cards(battle, owner).items()
    ]


def summary(battle: Battle, owner: int) -> str:
    """Return how each card that has to be played is armed."""
    orders = battle.owner(owner).orders.cards
    armed = (
        card for card in _cards(battle, owner).values() if card.plays and (card.armed or card.kind in IN_HAND)
    )
    return "\n".join(f"{card.name}: {describe_order(order_for(card, orders), card)}." for card in armed)


def _timed(battle: Battle, owner: int) -> dict[str, tuple[Card, bool]]:
    """Return by action each card whose only choice is its round, and whether it is due in this one."""
    if battle.stage is not Stage.ORDERS or battle.phase is not Phase.SPACE:
        return {}
    found: dict[str, tuple[Card, bool]] = {}
    for name, card in _cards(battle, owner).items():
        play, order = next(iter(card.plays), None), order_for(card, battle.owner(owner).orders.cards)
        if play and play.moment is Moment.ROUND and not (play.choose or play.needs or modes(card)):
            due = order.trigger is Trigger.PLAY and order.round <= battle.round
            in_time = battle.round == 1 if play.opening else play.from_round <= battle.round
            found |= {f"go.{name}": (card, due)} if in_time else {}
    return found


def this_round(battle: Battle, owner: int) -> list[Action]:
    return [
        Action(name, f"Fight on without {card.name}", detail="Otherwise it is played in this round")
        if due
        else Action(name, f"Play {card.name} now", detail="And fight this round")
        for name, (card, due) in _timed(battle, owner).items()
    ]


def decide(battle: Battle, owner: int, action: str) -> None:
    card, due = _timed(battle, owner)[action]
    order = CardOrder(card.name, Trigger.HOLD) if due else CardOrder(card.name)
    _give(battle, owner, order)


def _give(battle: Battle, number: int, order: CardOrder) -> None:
    owner = battle.owner(number)
    others = (one for one in owner.orders.cards if one.card != order.card)
    owner.set_orders(cards=(*others, order))


def _form(battle: Battle, owner: int, card: Card) -> Iterator[Field]:
    order = order_for(card, battle.owner(owner).orders.cards)
    when = "At the first chance that fits these orders"
    if lowers_attack_for_good(card):
        when = "On the first shot that pays, unless you name a Group or a later round"
    triggers = [Choice(Trigger.PLAY.value, "Use it", when)]
    triggers.append(Choice(Trigger.HOLD.value, "Hold it back"))
    if card.cancels:
        triggers.append(Choice(Trigger.CANCEL.value, "Cancel an enemy's card with it"))
    yield OneOf("trigger", "Order", tuple(triggers), order.trigger.value)
    specials = specials_of(card)
    moments = {play.moment for play in card.plays}
    timed = any(play.moment in IN_A_ROUND and not play.opening for play in card.plays)
    if timed or (not moments and all(special.asks_round for special in specials)):
        first = max(1, min((play.from_round for play in card.plays), default=1))
        chosen = max(first, order.round)
        yield Number("round", "Not before round", first, max(_LATEST_ROUND, chosen), chosen)
    if moments.intersection(_FOR_A_SHIP) or any(special.asks_worth for special in specials):
        costs = tuple(
            Choice(str(cp), f"{cp} CP or more" if cp else "Any")
            for cp in sorted({*_LEAST_COSTS, order.worth})
        )
        yield OneOf("worth", "For a ship worth", costs, str(order.worth))
    if any(special.asks_stay for special in specials) and (most := _fighters_at_home(battle, owner)):
        yield Number("stay", "Fighters to leave at the colony", 0, most, min(order.stay, most))
    if groups := _groups(battle, owner, card):
        kept = tuple(mark for mark in order.targets if any(group.mark == mark for group in groups))
        choices = tuple(Choice(group.mark, label(as_shown(group))) for group in groups)
        yield SomeOf("targets", "On these Groups (none: the bot picks)", choices, 0, len(choices), kept)
    if ways := modes(card):
        choices = tuple(Choice(way, way[0].upper() + way[1:]) for way in ways)
        choices = choices if card.plays else (Choice(_ANY, "Roll for it"), *choices)
        yield OneOf("mode", "How", choices, order.mode if order.mode in ways else choices[0].value)
    if card.cancels:
        names = sorted(one.name for one in battle.deck if one.kind is CardKind.RESOURCE and one.plays)
        choices = (Choice(_ANY, "The first that is played"), *(Choice(name, name) for name in names))
        yield OneOf(
            "against", "The card to cancel", choices, order.against if order.against in names else _ANY
        )


def _fighters_at_home(battle: Battle, owner: int) -> int:
    """Return how many of the owner's Fighters could land on its colony."""
    if battle.colony is None or owner % 2 != DEFENDING:
        return 0
    if fleet := battle.owner(owner).fleet:
        return sum(one.count for one in fleet.squadrons if needs_carrier(one.design) and not one.aboard)
    return sum(group.count for group in carried_fighters(battle, owner))


def _groups(battle: Battle, owner: int, card: Card) -> list[Group]:
    """Return the Groups on the field that an order for this card could name."""
    sides = {
        p.choose.among == "enemy"
        for p in card.plays
        if p.choose and p.choose.among in ("own", "fleet", "enemy")
    }
    sides |= {special.asks_targets == "enemy" for special in specials_of(card) if special.asks_targets}
    ground = any(play.moment is Moment.GROUND for play in card.plays)
    return [
        group
        for group in battle.groups
        if group.count and not group.design.guided and (group.design.unit.kind is UnitKind.GROUND) == ground
        if (True in sides and group.side != owner % 2) or (False in sides and group.owner == owner)
    ]


def answer(battle: Battle, owner: int, command: Command, dice: Dice, sink: Sink) -> None:
    card = _cards(battle, owner)[command.action]
    if _is_by_hand(card):
        held = next(one for one in battle.cards.of(owner) if one.card == card and one.unused)
        announce(battle, battle.cards.held.index(held), sink)
        return
    values = {
        name: value
        for name, value in command.values.items()
        if value != _ANY and (name, value) != ("round", 1)
    }
    _give(battle, owner, msgspec.convert({"card": card.name, **values}, CardOrder, strict=False))
