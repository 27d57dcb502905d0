"""Putting a card on the table, where an enemy's may cancel it."""

from msgspec.structs import replace

from bot.rules.core.events import Sink
from bot.space_empires.rules.effects.dealing import change
from bot.space_empires.rules.effects.reach import order_of
from bot.space_empires.rules.enums import UnitKind
from bot.space_empires.rules.model.cards import Held
from bot.space_empires.rules.model.event_parts import when, whose
from bot.space_empires.rules.model.events import CardPlayed, Who
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.cards import Trigger
from bot.space_empires.rules.units.content import CardKind


def took_part(battle: Battle, held: Held) -> bool:
    """Return whether the owner has the combat unit that playing a Resource card takes (39.3.11)."""
    if held.card.kind is not CardKind.RESOURCE or not held.card.needs_units:
        return True
    fleet = battle.owner(held.owner).fleet
    designs = (one.design for one in (fleet.squadrons if fleet else battle.groups_of(held.owner)))
    return any(
        one.unit.fielded and one.unit.kind not in (UnitKind.NON_COMBAT, UnitKind.DECOY) for one in designs
    )


def announce(battle: Battle, place: int, sink: Sink, groups: tuple[Who, ...] = (), mode: str = "") -> bool:
    """Put a card on the table, and return whether it stands, or an enemy's was armed to cancel it."""
    was = battle.cards.held[place]
    card = change(battle, place, played=battle.round, mode=mode, shown=was.shown or battle.attended).card
    if battle.attended:
        played = CardPlayed(
            **when(battle), **whose(battle, was.owner), card=card.name, groups=groups, mode=mode
        )
        sink.append(replace(played, text="" if was.shown else card.text, costs_card=card.costs_card))
    for other, rival in enumerate(battle.cards.held if card.kind is CardKind.RESOURCE else ()):
        if not rival.card.cancels:
            continue
        order = order_of(battle, rival)
        armed = order.trigger is Trigger.CANCEL and order.against in ("", card.name)
        if armed and rival.unused and rival.owner % 2 != was.owner % 2 and took_part(battle, rival):
            change(battle, other, spent=True, shown=battle.attended)
            change(battle, place, spent=True)
            if battle.attended:
                by = whose(battle, rival.owner)
                sink.append(CardPlayed(**when(battle), **by, card=rival.card.name, cancels=card.name))
            return False
    return True
