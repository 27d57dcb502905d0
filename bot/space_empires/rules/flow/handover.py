"""What leaves a side with its player: the empire, its face-down cards, the orders and an unrevealed fleet."""

from msgspec.structs import replace

from bot.rules.core.seats import SeatId
from bot.space_empires.rules.effects.dealing import refresh
from bot.space_empires.rules.enums import Phase
from bot.space_empires.rules.model.cards import Held
from bot.space_empires.rules.model.empires import Empire
from bot.space_empires.rules.model.orders import Retreat
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.view.secrets import default_orders


def _is_secret(held: Held, number: int) -> bool:
    return held.owner == number and held.unused and not (held.shown or held.hosts)


def clear_secrets(battle: Battle, seat: SeatId, handed_over: bool) -> None:
    """A scenario's own fleet is nobody's secret, so it stays, with its cards."""
    if (number := battle.owner_at(seat)) is None:
        return
    owner = battle.owner(number)
    owner.empire, owner.origin, owner.set_aside = owner.empire and Empire(), None, ()
    if battle.phase is Phase.MUSTER:
        owner.detachment = None
    if handed_over:
        return
    old = owner.orders
    owner.orders = replace(default_orders(number), pace=old.pace, can_retreat=old.can_retreat)
    if old.retreat is Retreat.BOOK:
        owner.set_orders(retreat=Retreat.BOOK)
    if not owner.typed:
        owner.set_orders(cards=owner.fleet.orders if owner.fleet else ())
    elif battle.phase is Phase.MUSTER:
        owner.fleet, owner.typed, owner.ready = None, False, False
    else:
        owner.fleet = owner.fleet and replace(owner.fleet, cards=(), orders=())
        battle.set_cards([held for held in battle.cards.held if not _is_secret(held, number)])
        refresh(battle)


def restore_secrets(battle: Battle, seat: SeatId, earlier: Battle) -> None:
    if (number := battle.owner_at(seat)) is None:
        return
    owner, was = battle.owner(number), earlier.owner(number)
    owner.orders, owner.origin = was.orders, was.origin
    if battle.phase is Phase.MUSTER:
        # The others may have got ready meanwhile, and only a Ready starts the battle.
        owner.fleet, owner.typed, owner.detachment = was.fleet, was.typed, was.detachment
        owner.ready = was.ready and not all(battle.owner(one).ready for one in battle.owners if one != number)
    elif was.typed:
        owner.empire = was.empire
        battle.set_cards(
            [*battle.cards.held, *(one for one in earlier.cards.held if _is_secret(one, number))]
        )
        refresh(battle)
