"""How rooms are joined: by their doors, and from deck to deck by an airlock."""

from collections.abc import Mapping
from sys import maxsize

from bot.burn_bryte.rules.model.places import Aboard, Place
from bot.burn_bryte.rules.model.state import ShipBattle


def _through_airlocks(battle: ShipBattle, room: Aboard) -> list[Aboard]:
    """The rooms of other decks that are joined to this one."""
    if not room.deck:
        decks = enumerate(battle.decks, 1)
        return [Aboard(deck.entrance, number) for number, deck in decks if deck.joined == room.room]
    deck = battle.decks[room.deck - 1]
    return [Aboard(deck.joined)] if deck.joined is not None and room.room == deck.entrance else []


def beside(battle: ShipBattle, room: Aboard) -> list[Aboard]:
    """The rooms one door away, sealed or not."""
    found = [Aboard(door, room.deck) for door in battle.room(room).doors]
    return found + _through_airlocks(battle, room) if battle.decks else found


def open_from(battle: ShipBattle, room: Aboard) -> list[Aboard]:
    """The rooms `beside` this one that no seal cuts off."""
    rooms = battle.rooms_on(room.deck)
    doors = () if rooms[room.room].sealed else rooms[room.room].doors
    found = [Aboard(door, room.deck) for door in doors if not rooms[door].sealed]
    # The clamps hold an outer hatch open, whatever is sealed behind it.
    return found + _through_airlocks(battle, room) if battle.decks else found


def doors_to(battle: ShipBattle, end: Aboard) -> Mapping[Place, int]:
    """How many doors away each room is, sealed or not, nearest first. One with no way there is left out."""
    docked = battle.decks and any(deck.joined is not None for deck in battle.decks)
    known = {} if docked else (battle.decks[end.deck - 1] if end.deck else battle.ship).distances
    if end not in known:
        known[end] = walk(battle, end, maxsize, frozenset(), True)
    return known[end]


def next_room(battle: ShipBattle, start: Aboard, end: Aboard) -> Aboard | None:
    """The first room on a shortest way to `end`, an open one if there is a choice."""
    away = doors_to(battle, end)
    nearer = [door for door in beside(battle, start) if door in away and away[door] < away[start]]
    return min(nearer, key=lambda door: door not in open_from(battle, start), default=None)


def walk(
    battle: ShipBattle, start: Aboard, stride: int, held: frozenset[Place], keys: bool
) -> Mapping[Place, int]:
    """The rooms within a move, nearest first. One that is `held` can be entered, but not passed through.

    With `keys`, seals are no obstacle.
    """
    found: dict[Place, int] = {start: 0}
    queue = [start]
    for room in queue:
        if found[room] < stride and (room == start or room not in held):
            for door in (beside if keys else open_from)(battle, room):
                if door not in found:
                    found[door] = found[room] + 1
                    queue.append(door)
    return found
