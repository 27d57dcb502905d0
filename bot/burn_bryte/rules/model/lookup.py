"""Finding a library's entries, and a battle's places, by name."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.burn_bryte.rules.enums import Side, Station
from bot.burn_bryte.rules.model.actors import Token
from bot.burn_bryte.rules.model.content import Library, StatBlock
from bot.burn_bryte.rules.model.places import MI_SPACE, Aboard, Place, zones
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.rules.core.entries import Entry
from bot.rules.core.names import fold
from bot.rules.core.refusals import BadContent

EntryT = TypeVar("EntryT", bound=Entry)


def named(entries: Iterable[EntryT], name: str) -> EntryT | None:
    wanted = fold(name)
    return next((entry for entry in entries if fold(entry.name) == wanted), None)


def each_named(entries: Sequence[EntryT], names: Iterable[str]) -> tuple[EntryT, ...]:
    return tuple(entry for name in names if name and (entry := named(entries, name)))


def named_or_first(entries: Sequence[EntryT], name: str, what: str) -> EntryT:
    found = named(entries, name) if name else next(iter(entries), None)
    if found is None:
        raise BadContent(f"The library has no {what} {f'called “{name}”' if name else 'at all'}.", "Add one.")
    return found


def blocks_of(library: Library, side: Side) -> tuple[StatBlock, ...]:
    return library.enemies if side is Side.ENEMY else library.allies


def rooms(battle: ShipBattle) -> list[Aboard]:
    """Every room that is in play, or can be walked into."""
    joined = (number for number, deck in enumerate(battle.decks, 1) if deck.joined is not None)
    decks = sorted({*battle.decks_in_play, *joined})
    return [Aboard(index, deck) for deck in decks for index in range(len(battle.rooms_on(deck)))]


def places(battle: ShipBattle) -> list[Place]:
    return [*rooms(battle)] if battle.on_foot else [*zones(battle.layout), *rooms(battle), MI_SPACE]


def place_named(battle: ShipBattle, name: str) -> Place | None:
    """A site's room also answers to its full name, as in "Hold of Tern Station"."""
    wanted = fold(name)
    found = next((place for place in places(battle) if fold(battle.place_name(place)) == wanted), None)
    if found is None and (site := battle.site):
        in_full = [fold(f"{room.plan.name} of {site.name}") for room in site.rooms]
        return Aboard(in_full.index(wanted), 1) if wanted in in_full else None
    return found


def cockpit_name(battle: ShipBattle, ship: Token | None = None) -> str:
    """What the party's ship, or another, calls its cockpit, whether or not it has been boarded."""
    rooms = battle.ship.rooms
    if ship:
        rooms = next((deck.rooms for deck in battle.decks if deck.mark == ship.mark), [])
    drawn = named(battle.library.ships, ship.block.plan) if ship and not rooms else None
    plans = drawn.rooms if drawn else [room.plan for room in rooms]
    name = next((plan.name for plan in plans if plan.station is Station.COCKPIT), "Cockpit")
    return "cockpit" if name == "Cockpit" else name
