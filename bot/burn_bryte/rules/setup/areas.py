"""Laying out a site from a plain list of areas, and adding one to a site that is in play."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil, sqrt

from msgspec.structs import replace

from bot.burn_bryte.rules.enums import MOST_ROOMS, Terrain
from bot.burn_bryte.rules.model.content import FURTHEST_CELL, RoomPlan
from bot.burn_bryte.rules.model.decks import Deck
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.setup import mapped
from bot.burn_bryte.rules.setup.party_ship import bare_rooms, overlap
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.names import fold
from bot.rules.core.refusals import PastLimit

_IN_ONE_ROW = {1: (3, 2), 2: (3, 4), 3: (2, 4)}
"""The width and height of each area, by their number."""


def laid_out(areas: Sequence[RoomPlan]) -> tuple[RoomPlan, ...]:
    """The areas in rows that wind back and forth, so that each adjoins the next."""
    if len(areas) > MOST_ROOMS:
        raise PastLimit(f"A site has at most {MOST_ROOMS} areas.", "Leave some out.")
    columns = len(areas) if len(areas) in _IN_ONE_ROW else ceil(sqrt(len(areas)))
    width, height = _IN_ONE_ROW.get(len(areas), (3, 2) if columns == 2 else (2, 2))
    placed = []
    for index, area in enumerate(areas):
        row, step = divmod(index, columns)
        column = columns - 1 - step if row % 2 else step
        placed.append(replace(area, x=column * width, y=row * height, width=width, height=height))
    return tuple(placed)


def _plans_beside(plans: Sequence[RoomPlan], area: RoomPlan, anchor: RoomPlan) -> Iterator[list[RoomPlan]]:
    """Each way to put the area against a free side of `anchor`, with the whole kept on the grid."""
    for across, down in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        x, y = anchor.x + across * anchor.width, anchor.y + down * anchor.height
        spot = replace(area, x=x, y=y, width=anchor.width, height=anchor.height)
        left, top = (min(cells) for cells in zip(*((each.x, each.y) for each in (*plans, spot)), strict=True))
        moved = [replace(each, x=each.x - left, y=each.y - top) for each in (*plans, spot)]
        fits = all(max(each.x, each.y) <= FURTHEST_CELL for each in moved)
        if fits and not any(overlap(spot, each) for each in plans):
            yield moved


def _longest_side(plans: Sequence[RoomPlan]) -> int:
    return max(max(each.x + each.width, each.y + each.height) for each in plans)


def _awkwardness(plans: Sequence[RoomPlan]) -> tuple[int, int]:
    """Least for the layout that keeps the map small, and then opens the fewest ways from its last area."""
    return _longest_side(plans), len(bare_rooms(plans)[-1].doors)


def with_a_free_side(site: Deck) -> list[int]:
    """The indexes of the areas that another could be put next to."""
    plans = [room.plan for room in site.rooms]
    if site.map:
        return list(range(len(plans))) if mapped.has_space(site.map, plans) else []
    return [index for index, plan in enumerate(plans) if any(_plans_beside(plans, plan, plan))]


def add(battle: ShipBattle, name: str, terrain: tuple[Terrain, ...], beside: int) -> None:
    """Add an area to the site, beside one `with_a_free_side`. A name that is taken gets a number."""
    site = battle.site
    assert site
    plans, anchor = [room.plan for room in site.rooms], site.rooms[beside].plan
    taken = {fold(plan.name) for plan in plans}
    names = (f"{name[: LONGEST_NAME - 3]} {number}" if number > 1 else name for number in count(1))
    name = next(each for each in names if fold(each) not in taken)
    doors = (anchor.name,) if any(plan.doors for plan in plans) else ()
    area = RoomPlan(name=name, x=0, y=0, terrain=terrain, doors=doors)
    if site.map:
        grown = mapped.with_area(site.map, plans, area, beside)
    else:
        grown = min(_plans_beside(plans, area, anchor), key=_awkwardness)
    *joined, new = bare_rooms(grown)
    old = [
        replace(room, plan=now.plan, doors=now.doors) for room, now in zip(site.rooms, joined, strict=True)
    ]
    battle.decks[0] = replace(site, rooms=[*old, new], improvised=True)


def set_terrain(battle: ShipBattle, index: int, terrain: tuple[Terrain, ...]) -> None:
    """Give one area of the battle's site this terrain, in place of what it had."""
    site = battle.decks[0]
    room = site.rooms[index]
    room.plan = replace(room.plan, terrain=terrain)
    # A new deck, as the old one has cached its terrain.
    battle.decks[0] = replace(site, improvised=True)
