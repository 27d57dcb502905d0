"""Groups sorted into zones, and zones laid out: battle lines in the open, the rest in labelled trays."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.narration.english import grouped
from bot.render.geometry import Box, Point, Size, grid
from bot.render.lettering import text_width
from bot.render.palette import INK, PANEL, Colour, mix
from bot.render.scene import MARGIN, WIDTH, Layer, Scene
from bot.render.widgets import panel
from bot.space_empires.render.counters import CHIP, TILE, Counter, card, chip, tile
from bot.space_empires.render.looks import colours_of
from bot.space_empires.rules.enums import UnitKind, Zone
from bot.space_empires.rules.model.views import GroupToken, SideView, View

MOST_CARDS = 18
MOST_CHIPS = 12
MOST_TILES = 70
"""Past this many Groups in a zone, those of one type are stacked."""

_TITLE = 40
_PAD = 10
_GAP = 10


class Tray(NamedTuple):
    title: str
    colour: Colour
    counters: Sequence[Counter]


class Block(NamedTuple):
    """Counters measured for a width, and not yet placed."""

    counters: Sequence[Counter]
    draw: Callable[[Scene, Box, Counter], Point]
    columns: int
    cell: Size

    @property
    def height(self) -> int:
        return math.ceil(len(self.counters) / self.columns) * self.cell[1]

    def place(self, scene: Scene, area: Box) -> dict[str, Point]:
        """Gives each Group's leading unit, by its mark."""
        cells = zip(grid(area, len(self.counters), self.columns, self.cell), self.counters, strict=True)
        return {counter.token.mark: self.draw(scene, cell, counter) for cell, counter in cells}


def counters(view: View, side: SideView, *zones: Zone) -> list[Counter]:
    """A side's counters in these zones, in firing order."""
    turn = view.turn
    aims = {aim.target: aim.to_hit for aim in reversed(turn.aims)} if turn and turn.seat != side.seat else {}
    fell = {token.mark: token.new for token in side.tokens if token.zone is Zone.LOST}
    found = []
    for token in sorted(side.tokens, key=_firing_order):
        if token.zone in zones:
            counter = Counter(token, colours_of(side.seat, token.ally))
            if token.zone not in {Zone.LOST, Zone.RETREATED}:
                firing = turn is not None and (turn.seat, turn.mark) == (side.seat, token.mark)
                needs = aims.get(token.mark) if token.zone in {Zone.LINE, Zone.SURFACE} else None
                counter = counter._replace(fell=fell.pop(token.mark, 0), firing=firing, needs=needs)
            found.append(counter)
    gone = set(zones) <= {Zone.LOST, Zone.RETREATED}
    return _stacked(found) if len(found) > (MOST_CHIPS if gone else MOST_TILES) else found


def with_wrecks(view: View, side: SideView, line: list[Counter], on_ground: bool) -> list[Counter]:
    """A line with the Groups that were shot out of it in the latest round, if there is room for them."""
    living = {token.mark for token in side.tokens if token.zone is not Zone.LOST}
    struck = {strike.target for strike in view.strikes} - living
    wrecks = [
        Counter(replace(token, count=0), colours_of(side.seat, token.ally), fell=token.new)
        for token in side.tokens
        if token.zone is Zone.LOST and token.new and token.mark in struck
        if (token.kind is UnitKind.GROUND) == on_ground
    ]
    across = 3 if on_ground else 6
    if len(line) + len(wrecks) > across * min(3, math.ceil(len(line) / across) or 1):  # Never an extra row.
        return line
    return sorted(line + wrecks, key=lambda counter: _firing_order(counter.token))


def _firing_order(token: GroupToken) -> str:
    return token.weapon_class or "Z"


def _stacked(crowd: Iterable[Counter]) -> list[Counter]:
    """One counter for each type, marked with its first Group and a plus for the others."""
    stacks = grouped(crowd, lambda counter: (counter.token.name, counter.token.code))
    merged = []
    for stack in stacks.values():
        tokens = [counter.token for counter in stack]
        token = replace(
            tokens[0],
            mark=tokens[0].mark + ("+" if len(tokens) > 1 else ""),
            counter=tokens[0].counter and tokens[0].counter + ("+" if len(tokens) > 1 else ""),
            count=sum(token.count for token in tokens),
            new=sum(token.new for token in tokens),
            captured=sum(token.captured for token in tokens),
            damage=max(token.damage for token in tokens),
            experience=min(token.experience for token in tokens),
            hit=any(token.hit for token in tokens),
        )
        fell, firing = sum(counter.fell for counter in stack), any(counter.firing for counter in stack)
        merged.append(Counter(token, stack[0].colours, fell, firing))
    return merged


def battle_line(line: Sequence[Counter], width: int, rivals: int) -> Block:
    """The largest counters that suit the line, and the `rivals` that face it, so that both match."""
    most_across = width // 190
    if len(line) > MOST_CARDS * most_across // 6:
        rows = math.ceil(len(line) / (width // TILE[0]))
        across = max(8 * most_across // 6, math.ceil(len(line) / rows))
        return Block(line, tile, across, (width // across, width // across * TILE[1] // TILE[0]))
    across = min(max(len(line), rivals, 1), most_across)
    cell_width = min(width // across, 420)
    cell_height = min(360, round(cell_width * 0.6) + (160 if len(line) <= most_across else 110))
    return Block(line, card, across, (cell_width, cell_height))


def _packed(tray: Tray, width: int, crowded: bool) -> tuple[Block, int]:
    """A tray's block, and the width that the tray needs."""
    draw, cell = (tile, TILE) if crowded else (chip, CHIP)
    rows = math.ceil(len(tray.counters) / ((width - 2 * _PAD) // cell[0]))
    columns = math.ceil(len(tray.counters) / rows)
    needed = max(columns * cell[0], text_width(tray.title, 30) + 8) + 2 * _PAD
    return Block(tray.counters, draw, columns, cell), min(width, needed)


def add_trays(scene: Scene, trays: Sequence[Tray], upward: bool = False) -> None:
    """Add the trays that hold anything, side by side for as long as they fit, from the top or `upward`."""
    crowded = sum(len(tray.counters) for tray in trays) > MOST_CHIPS
    width = WIDTH - 2 * MARGIN
    rows: list[list[tuple[Tray, Block, int]]] = []
    for tray in trays:
        if tray.counters:
            block, needed = _packed(tray, width, crowded)
            row = next((row for row in rows if sum(w + _GAP for *_, w in row) + needed <= width), None)
            if row is None:
                rows.append(row := [])
            row.append((tray, block, needed))
    for row in reversed(rows) if upward else rows:
        height = max(block.height for _, block, _ in row) + _TITLE + _PAD
        rest = scene.band(height + _GAP).inset(0, _GAP // 2)
        rest = rest.inset((width + _GAP - sum(needed + _GAP for *_, needed in row)) // 2, 0)
        for tray, block, needed in row:
            _tray(scene, rest._replace(width=needed), tray, block)
            rest = rest.cut_left(needed + _GAP)[1]


def _tray(scene: Scene, box: Box, tray: Tray, block: Block) -> None:
    scene.claim(box, f"zone {tray.title}", holder=True)
    scene.stamp(Layer.PANELS, box, panel, mix(INK, PANEL, 0.4), mix(PANEL, tray.colour, 0.4))
    title, inside = box.inset(_PAD, 5).cut_top(_TITLE)
    scene.write(title.inset(4, 0), tray.title, 30, tray.colour)
    block.place(scene, inside)
