"""Where tokens stand in a room: the sides in facing ranks, each enemy across from its target."""

import math
from collections.abc import Sequence

from bot.burn_bryte.rules.combat.threats import standing
from bot.burn_bryte.rules.enums import Side
from bot.burn_bryte.rules.model.actors import Actor, Mark, Token
from bot.render.geometry import Box, grid

_LEAST_IN_RANKS = 64
_MELEE = 3
_LANE = 52
"""Between the ranks, for arrows."""


def is_foe(actor: Actor) -> bool:
    return isinstance(actor, Token) and actor.side is Side.ENEMY


def victims(actor: Actor) -> list[Mark]:
    """The marks that it has declared an action on, each once."""
    declared = standing(actor) if isinstance(actor, Token) else ()
    return list(dict.fromkeys(intent.target for intent in declared if intent.target))


def in_order(crowd: Sequence[Actor]) -> list[Actor]:
    """The enemies, in the order of their targets so that arrows do not cross, and then the rest."""
    friends = [actor for actor in crowd if not is_foe(actor)]
    order = {friend.mark: index for index, friend in enumerate(friends)}

    def across_from(foe: Actor) -> float:
        found = [order[mark] for mark in victims(foe) if mark in order]
        return sum(found) / len(found) if found else len(friends)

    return [*sorted(filter(is_foe, crowd), key=across_from), *friends]


def is_a_melee(crowd: Sequence[Actor]) -> bool:
    """Whether the crowd has more attacks within it than the smallest tokens can show."""
    marks = {actor.mark for actor in crowd}
    return sum(mark in marks for actor in crowd for mark in victims(actor)) >= _MELEE


def _inset(cells: Sequence[Box], side: int) -> list[Box]:
    return [cell.inset(0 if side < 56 else 2) for cell in cells]


def packed(floor: Box, count: int, largest: int, least: int) -> list[Box]:
    """The largest squares that fit that many tokens. Empty if they would be smaller than `least`."""
    side, columns = max(
        (min(floor.width // columns, floor.height // math.ceil(count / columns), largest), columns)
        for columns in range(1, count + 1)
    )
    return _inset(grid(floor, count, columns, (side, side)), side) if side >= least else []


def _flipped(box: Box) -> Box:
    return Box(box.top, box.left, box.height, box.width)


def _facing(floor: Box, foes: int, friends: int, side: int) -> list[Box]:
    """Squares for the foes above and the friends below. Empty if they do not fit."""
    if not (columns := floor.width // side):
        return []
    above, below = (math.ceil(count / columns) * side for count in (foes, friends))
    lane = min(floor.height - above - below, side)
    if lane < _LANE:
        return []
    top = floor.top + (floor.height - above - below - lane) // 2
    upper, lower = floor._replace(top=top, height=above), floor._replace(top=top + above + lane, height=below)
    return [*_by_column(upper, foes, columns, side), *_by_column(lower, friends, columns, side)]


def _by_column(area: Box, count: int, columns: int, side: int) -> list[Box]:
    return sorted(grid(area, count, columns, (side, side)))


def ranks(floor: Box, foes: int, friends: int, largest: int) -> list[Box]:
    """Squares in two ranks, the foes' first, or none if they do not fit. One deep is worth some size."""
    best: tuple[float, list[Box]] = 0, []
    for side in range(largest, _LEAST_IN_RANKS - 1, -4):
        for turned in (False, True):
            area = _flipped(floor) if turned else floor
            worth = side * (1.25 if max(foes, friends) * side <= area.width else 1)
            if worth > best[0] and (cells := _facing(area, foes, friends, side)):
                best = worth, _inset([_flipped(cell) for cell in cells] if turned else cells, side)
    return best[1]
