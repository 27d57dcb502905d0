"""Rooms away from the party's ship: a site, and the inside of an enemy ship. Both are house rules."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.burn_bryte.rules.enums import Station
from bot.burn_bryte.rules.model.actors import Mark, Token
from bot.burn_bryte.rules.model.content import RoomPlan, Site
from bot.burn_bryte.rules.model.decks import Deck
from bot.burn_bryte.rules.model.lookup import named
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.setup.party_ship import bare_rooms
from bot.rules.core.entries import PART

_USUAL_PLAN = (
    RoomPlan(name="Cockpit", station=Station.COCKPIT, x=0, y=0, width=3, height=2),
    RoomPlan(name="Hold", x=0, y=2, width=3, height=2),
    RoomPlan(name="Airlock", station=Station.AIRLOCK, x=0, y=4, width=3, height=2),
)


def _deck(name: str, plans: Sequence[RoomPlan], mark: Mark = "") -> Deck:
    entrance = next((index for index, plan in enumerate(plans) if plan.station is Station.AIRLOCK), 0)
    return Deck(name=name, rooms=bare_rooms(plans), entrance=entrance, mark=mark, entered=not mark)


def of_site(site: Site) -> Deck:
    deck = _deck(site.name.removesuffix(PART) or site.name, site.rooms)
    return replace(deck, look=site.look, map=site.map, improvised=site.name.endswith(PART))


def inside(battle: ShipBattle, ship: Token) -> Deck:
    """The deck of an enemy ship, which is added to the battle when it is first asked for."""
    found = next((deck for deck in battle.decks if deck.mark == ship.mark), None)
    if found is None:
        plan = named(battle.library.ships, ship.block.plan)
        found = _deck(f"{ship.name} {ship.mark}", plan.rooms if plan else _USUAL_PLAN, ship.mark)
        battle.decks.append(found)
    return found
