"""How rooms are joined: by their doors, and from deck to deck by an airlock."""

from collections.abc import Mapping
from functools import lru_cache
from operator import attrgetter

from bot.burn_bryte.rules.model.decks import Deck, RoomLookup, Vessel
from bot.burn_bryte.rules.model.places import Aboard, Place, geometry
from bot.burn_bryte.rules.model.state import ShipBattle

_Shape = tuple[RoomLookup, tuple[bool, ...]]
"""A deck's doors, and whether each room is sealed."""
_Annex = tuple[_Shape, int, int | None]
"""Another deck: its shape, its entrance, and the airlock that it is joined to."""


class Doorways:
    """Every room's neighbours. It is shared by all battles whose rooms stand alike, so it never changes."""

    def __init__(self, ship: _Shape, annexes: tuple[_Annex, ...]) -> None:
        self.beside: dict[Aboard, list[Aboard]] = {}
        self.open: dict[Aboard, list[Aboard]] = {}
        """Those of `beside` that no seal cuts off."""
        for deck, (lookup, sealed) in enumerate((ship, *(annex[0] for annex in annexes))):
            for index, doors in enumerate(lookup.doors):
                here = Aboard(index, deck)
                self.beside[here] = [Aboard(door, deck) for door in doors]
                self.open[here] = [
                    door for door in self.beside[here] if not (sealed[index] or sealed[door.room])
                ]
        # The clamps hold an outer hatch open, whatever is sealed behind it.
        for deck, (_, entrance, airlock) in enumerate(annexes, 1):
            for ways in () if airlock is None else (self.beside, self.open):
                ways[Aboard(airlock or 0)].append(Aboard(entrance, deck))
                ways[Aboard(entrance, deck)].append(Aboard(airlock or 0))


_IS_SEALED = attrgetter("sealed")
_shared = lru_cache(maxsize=256)(Doorways)


def _shape(deck: Vessel | Deck) -> _Shape:
    return deck.lookup, tuple(map(_IS_SEALED, deck.rooms))


def doorways(battle: ShipBattle) -> Doorways:
    """The battle's rooms as they now stand."""
    annexes = [(_shape(deck), deck.entrance, deck.joined) for deck in battle.decks] if battle.decks else ()
    return _shared(_shape(battle.ship), tuple(annexes))


def doors_to(ways: Doorways, end: Aboard) -> Mapping[Place, int]:
    """How many doors away each room is, sealed or not, nearest first. One with no way there is left out."""
    return walk(ways, end, len(ways.beside), frozenset(), True)


def next_room(ways: Doorways, start: Aboard, end: Aboard) -> Aboard | None:
    """The first room on a shortest way to `end`, an open one if there is a choice."""
    away = doors_to(ways, end)
    nearer = [door for door in ways.beside[start] if door in away and away[door] < away[start]]
    return min(nearer, key=lambda door: door not in ways.open[start], default=None)


@geometry
def walk(
    ways: Doorways, start: Aboard, stride: int, held: frozenset[Place], keys: bool
) -> Mapping[Place, int]:
    """The rooms within a move, nearest first. One that is `held` can be entered, but not passed through.

    With `keys`, seals are no obstacle.
    """
    found: dict[Place, int] = {start: 0}
    queue = [start]
    for room in queue:
        if found[room] < stride and (room == start or room not in held):
            for door in (ways.beside if keys else ways.open)[room]:
                if door not in found:
                    found[door] = found[room] + 1
                    queue.append(door)
    return found
