"""What play needs of an open site, over any backdrop: each area's borders, name, terrain and fire."""

from collections.abc import Sequence
from itertools import combinations

from bot.burn_bryte.render import icons
from bot.burn_bryte.render.plans.signs import LEAST_FLOOR, READABLE, Sign, hang
from bot.burn_bryte.render.terrain import SYMBOLS
from bot.burn_bryte.rules.enums import Terrain
from bot.burn_bryte.rules.model.decks import Room
from bot.burn_bryte.rules.model.terrain import WORDS
from bot.render.geometry import Box
from bot.render.lettering import text_height, text_width
from bot.render.palette import GOLD, INK, RED, WHITE, Colour
from bot.render.scene import Layer, Scene
from bot.render.widgets import panel

_PLATE = (*INK, 215)
_DASH = 44
_CHIP = 46
_TYPE = READABLE + 2

Chip = tuple[icons.Icon, Colour, str]


def mark_borders(scene: Scene, boxes: Sequence[Box]) -> None:
    """Draw a dashed line wherever two areas adjoin."""
    for one, other in combinations(boxes, 2):
        left, right = max(one.left, other.left), min(one.right, other.right)
        top, bottom = max(one.top, other.top), min(one.bottom, other.bottom)
        dashes = []
        if left == right:
            dashes = [Box(left - 5, y + 8, 10, _DASH - 16) for y in range(top, bottom - _DASH // 2, _DASH)]
        elif top == bottom:
            dashes = [Box(x + 8, top - 5, _DASH - 16, 10) for x in range(left, right - _DASH // 2, _DASH)]
        for dash in dashes:
            scene.stamp(Layer.BEAMS, dash, panel, WHITE, INK, 2, 3)


def _chip_rows(chips: Sequence[Chip], floor: Box) -> list[list[Chip]]:
    """The chips in rows: with their words if those leave room for tokens, and else as bare symbols."""
    rows: list[list[Chip]] = [[]]
    for chip in chips:
        if rows[-1] and sum(map(_width, (*rows[-1], chip))) > floor.width:
            rows.append([])
        rows[-1].append(chip)
    if all(_width(chip) <= floor.width for chip in chips) and len(rows) * _CHIP <= floor.height // 3:
        return rows
    bare = [(icon, colour, "") for icon, colour, _ in chips][: floor.width // _CHIP]
    return [bare] if floor.height >= _CHIP + LEAST_FLOOR else []


def _width(chip: Chip) -> int:
    return _CHIP + (text_width(chip[2], _TYPE) + 12 if chip[2] else 0)


def _show_chips(scene: Scene, floor: Box, chips: Sequence[Chip]) -> Box:
    """Put the chips at the foot of the floor. Gives the floor that is left."""
    for row in _chip_rows(chips, floor) if chips else ():
        floor, line = floor.cut_top(floor.height - _CHIP)
        line = line.cut_left((line.width - sum(map(_width, row))) // 2)[1]
        for icon, colour, word in row:
            chip, line = line.cut_left(_width((icon, colour, word)))
            scene.stamp(Layer.BADGES, chip.inset(1), panel, _PLATE, colour, 2, 12)
            spot, words = chip.cut_left(_CHIP)
            scene.claim(spot, "symbol")
            scene.stamp(Layer.BADGES, spot.inset(7), icons.symbol, icon, colour, False)
            if word:
                scene.write(words, word, _TYPE, colour)
    return floor


def mark_area(
    scene: Scene, box: Box, inside: Box, room: Room, sign: Sign, sought: bool, hazards: Sequence[Chip]
) -> Box:
    """Name the area and show its state. Gives the floor that is left for tokens."""
    if room.fire:
        scene.stamp(Layer.PANELS, box, panel, (214, 70, 30, 120), RED, 5, 9)
    elif Terrain.DANGEROUS in room.plan.terrain:
        scene.stamp(Layer.PANELS, box.inset(4), panel, (*RED, 20), RED, 4, 9)
    if sought:
        scene.stamp(Layer.PANELS, box, panel, (*GOLD, 16), GOLD, 5, 9)
    first = len(scene.claims)
    floor = hang(scene, inside, sign, WHITE)
    for claim in scene.claims[first:]:
        margin = min(14, claim.box.left - box.left) if claim.box.height == text_height(sign.size) else 0
        scene.stamp(Layer.BADGES, claim.box.inset(-margin, 0), panel, _PLATE, radius=12)
    chips = [*hazards, *((*SYMBOLS[kind], WORDS[kind]) for kind in Terrain if kind in room.plan.terrain)]
    if sought:
        chips.append((icons.flag, GOLD, "objective"))
    return _show_chips(scene, floor, chips)
