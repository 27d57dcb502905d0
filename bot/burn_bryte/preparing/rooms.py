"""Changes to a plan's rooms. Each keeps them apart, on the grid, and joined as they were."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.burn_bryte.preparing.forms import swapped
from bot.burn_bryte.rules.model.content import FURTHEST_CELL, RoomPlan
from bot.burn_bryte.rules.setup.party_ship import bare_rooms, overlap
from bot.rules.core.names import fold
from bot.rules.core.refusals import BadContent

Rooms = tuple[RoomPlan, ...]

SIDES = {"up": "Above it (fore)", "right": "To its right", "down": "Below it (aft)", "left": "To its left"}


def neighbours(rooms: Rooms, index: int) -> list[str]:
    return [rooms[door].name for door in bare_rooms(rooms)[index].doors]


def _spots(anchor: RoomPlan, side: str, room: RoomPlan) -> Iterator[RoomPlan]:
    """Everywhere along one side of `anchor` that shares a wall with it, those in line with it first."""
    if side in ("left", "right"):
        x = anchor.x + anchor.width if side == "right" else anchor.x - room.width
        shifts = (*range(anchor.height), *range(-1, -room.height, -1))
        return (replace(room, x=x, y=anchor.y + shift) for shift in shifts)
    y = anchor.y + anchor.height if side == "down" else anchor.y - room.height
    shifts = (*range(anchor.width), *range(-1, -room.width, -1))
    return (replace(room, x=anchor.x + shift, y=y) for shift in shifts)


def _on_the_grid(rooms: Rooms) -> Rooms:
    left, top = min(room.x for room in rooms), min(room.y for room in rooms)
    if any(max(room.x - left, room.y - top) > FURTHEST_CELL for room in rooms):
        raise BadContent(
            f"A room must begin within {FURTHEST_CELL} cells of the plan's edge.", "Try another side."
        )
    return tuple(replace(room, x=room.x - left, y=room.y - top) for room in rooms)


def put_beside(rooms: Rooms, index: int, room: RoomPlan, anchor: RoomPlan, side: str) -> Rooms:
    """`room` at `index`, against a wall of `anchor` and with a door to it."""
    others = swapped(rooms, index)
    spot = next((at for at in _spots(anchor, side, room) if not any(overlap(at, x) for x in others)), None)
    if spot is None:
        cause = (
            f"There is no space for a room of {room.width} by {room.height} on that side of “{anchor.name}”."
        )
        raise BadContent(cause, "Try another side, or a smaller room.")
    if any(each.doors for each in rooms) and anchor.name not in spot.doors:
        spot = replace(spot, doors=(*spot.doors, anchor.name))
    return _on_the_grid(put(rooms, index, spot))


def put(rooms: Rooms, index: int, room: RoomPlan) -> Rooms:
    """`room` in place of the one at `index`, whose doors follow any change of name."""
    for other in swapped(rooms, index):
        if fold(other.name) == fold(room.name):
            raise BadContent(f"There is already a room called “{other.name}”.", "Pick another name.")
        if overlap(room, other):
            raise BadContent(f"That would put it on top of “{other.name}”.", "Move it, or make it smaller.")
    old = rooms[index].name if index < len(rooms) else room.name
    return _redirected(swapped(rooms, index, room), old, room.name)


def without(rooms: Rooms, index: int) -> Rooms:
    return _redirected(swapped(rooms, index), rooms[index].name, "")


def _redirected(rooms: Rooms, old: str, new: str) -> Rooms:
    """The doors that led to `old` now lead to `new`, or are gone if that is blank."""

    def doors(room: RoomPlan) -> tuple[str, ...]:
        return tuple(filter(None, (new if fold(door) == fold(old) else door for door in room.doors)))

    return tuple(replace(room, doors=doors(room)) for room in rooms)


def with_doors(rooms: Rooms, index: int, doors: Sequence[str]) -> Rooms:
    """Every room's doors listed as they stand, but for those of the room at `index`."""
    if not doors:
        raise BadContent(f"“{rooms[index].name}” would have no door.", "Pick at least one room.")
    if set(doors) == set(neighbours(rooms, index)):
        return rooms
    listed = tuple(replace(room, doors=tuple(neighbours(rooms, n))) for n, room in enumerate(rooms))
    return swapped(
        _redirected(listed, rooms[index].name, ""), index, replace(rooms[index], doors=tuple(doors))
    )
