"""A Group on the map, at three sizes: a card in the line, a chip in a tray, a tile in a crowd.

Each gives the middle of its leading unit.
"""

from typing import NamedTuple

from PIL import Image

from bot.render.figures import portrait
from bot.render.geometry import Box, Point, Size
from bot.render.lettering import legible, text_width
from bot.render.palette import GOLD, GREEN, INK, MUTED, PANEL, RED, RULE, STEEL, VIOLET, WHITE, Colour, mix
from bot.render.pen import Pen
from bot.render.scene import Align, Layer, Scene
from bot.render.widgets import Cut, badge, burst, gauge, panel
from bot.space_empires.render.looks import Colours, figure_of, short_code
from bot.space_empires.rules.enums import UnitKind, Zone
from bot.space_empires.rules.model.views import GroupToken

CHIP: Size = 188, 92
TILE: Size = 114, 90

_FORMATIONS = (
    ((0.0, 0.0, 1.0),),
    ((0.2, 0.1, 0.8), (-0.2, -0.1, 0.8)),
    ((-0.31, 0.17, 0.64), (0.31, 0.17, 0.64), (0.0, -0.1, 0.8)),
    ((-0.35, 0.2, 0.58), (0.35, 0.2, 0.58), (-0.15, -0.18, 0.62), (0.15, -0.18, 0.62)),
    ((-0.38, 0.24, 0.5), (0.38, 0.24, 0.5), (-0.22, 0.02, 0.54), (0.22, 0.02, 0.54), (0.0, -0.19, 0.62)),
    tuple((x + y * 0.2, y, 0.54) for y in (0.23, -0.23) for x in (-0.31, 0.31, 0.0)),
)
"""For one to six units, leader last: across, back from the front, and size, as fractions of the space."""


class Counter(NamedTuple):
    token: GroupToken
    colours: Colours
    fell: int = 0
    """How many of its Group were lost in the latest round."""
    firing: bool = False
    needs: int | None = None
    """What the Group now firing must roll to hit it."""


def _chevrons(size: Size, count: int, fresh: bool) -> Image.Image:
    """Stripes of rank, on a bright patch if one has been won in this battle."""
    pen = Pen(size, size[1] / 40)
    width = size[0] * 40 / size[1]
    if fresh:
        pen.slab(((0, 0), (width, 40)), 5, GOLD)
    for index in range(count):
        y = 23 + (index - (count - 1) / 2) * 8.2
        pen.line([(4.5, y), (width / 2, y - 6), (width - 4.5, y)], INK if fresh else GOLD, 4.2)
    return pen.image()


def _rank(scene: Scene, box: Box, token: GroupToken) -> Box:
    """Put any stripes at the right of `box`, and give what is left."""
    if not token.experience or token.zone is Zone.LOST:
        return box
    rest, patch = box.cut_left(box.width - round(box.height * 0.72))
    scene.claim(patch, f"rank {token.experience.label}")
    scene.stamp(Layer.BADGES, patch, _chevrons, int(token.experience), token.promoted)
    return rest._replace(width=rest.width - 3)


def _hull(scene: Scene, box: Box, token: GroupToken, align: Align = Align.RIGHT) -> None:
    gauge(scene, box, max(0, token.hull - token.damage), token.hull, WHITE, token.damage, align)


def _figure(scene: Scene, box: Box, counter: Counter) -> None:
    token, colours = counter.token, counter.colours
    heading = 180 - colours.heading if token.kind is UnitKind.GROUND else colours.heading
    colour = mix(colours.colour, STEEL, 0.8) if token.zone is Zone.LOST else colours.colour
    faint = token.cloaked or token.zone in {Zone.LOST, Zone.CLOAKED}
    scene.stamp(Layer.FIGURES, box, portrait, figure_of(token), colour, heading, 0.72 if faint else 1)


class StatusLabel(NamedTuple):
    text: str
    short: str
    colour: Colour


def _status(token: GroupToken) -> StatusLabel | None:
    if token.zone is Zone.LOST:
        return StatusLabel("CAPTURED", "TAKEN", VIOLET) if token.captured else None
    statuses = (
        (token.prize and token.idle, StatusLabel("IDLE PRIZE", "PRIZE", VIOLET)),
        (
            token.held,
            StatusLabel(f"HELD ×{token.held}" if token.held < token.count else "HELD", "HELD", GOLD),
        ),
        (token.prize, StatusLabel("PRIZE", "PRIZE", VIOLET)),
        (token.idle, StatusLabel("IDLE", "IDLE", MUTED)),
        (token.cloaked and token.zone is not Zone.CLOAKED, StatusLabel("CLOAKED", "CLOAK", VIOLET)),
        (token.supported, StatusLabel(f"SUPPORT ×{token.supported}", "+1/+1", GREEN)),
    )
    return next((status for applies, status in statuses if applies), None)


def _frame(scene: Scene, box: Box, counter: Counter) -> None:
    colour = counter.colours.colour
    edge, width = (GOLD, 5) if counter.firing else (mix(PANEL, colour, 0.5), 2)
    scene.stamp(Layer.PANELS, box, panel, mix(INK, colour, 0.1), edge, width, 12)


def _highlight(counter: Counter) -> tuple[str, Colour] | None:
    """The one thing about a Group that most needs to catch the eye."""
    token = counter.token
    if counter.needs is not None:
        return f"≤{counter.needs}", GOLD
    if counter.fell:
        return f"−{counter.fell}", RED
    if token.new:
        return f"+{token.new}", RED if token.zone is Zone.LOST else WHITE
    return None


def _formation(scene: Scene, space: Box, counter: Counter) -> Point:
    token = counter.token
    on_foot = token.kind is UnitKind.GROUND
    backward = -1 if on_foot or counter.colours.heading else 1
    bulk = 1 if on_foot else min(1, 0.74 + 0.09 * token.hull)
    for across, back, scale in _FORMATIONS[min(max(token.count or counter.fell, 1), len(_FORMATIONS)) - 1]:
        side = min(space.height, space.width * 0.86) * scale * bulk
        spread = min(space.width - side * 0.3, space.height * 1.9)
        x, y = space.at(0.5, 0.5 + back * backward)
        leader = Box.around((x + across * spread, y), side, side)
        _figure(scene, leader, counter)
        if not token.count:
            scene.stamp(Layer.FIGURES, leader.part(0.28, 0.28, 0.72, 0.72).square(), burst, RED, GOLD)
    if token.hit and token.count:
        scene.stamp(Layer.FIGURES, leader.part(0.52, 0.34, 0.84, 0.66).square(), burst, RED, GOLD)
    return leader.centre


def _name(token: GroupToken) -> str:
    return legible(token.counter, "") or token.mark


def card(scene: Scene, cell: Box, counter: Counter) -> Point:
    """Every unit of the Group in formation, with its name plate on the side away from the enemy."""
    token, colours = counter.token, counter.colours
    if not token.count:
        colours = colours._replace(colour=mix(colours.colour, RULE, 0.6))
    box = cell.inset(4)
    scene.claim(box, f"token {token.mark}", holder=True)
    row = min(56, round(box.width * 0.235))
    tall = row * 2 + 6
    if colours.heading and token.kind is not UnitKind.GROUND:
        plate, space = box.cut_top(tall)
    else:
        space, plate = box.cut_top(box.height - tall)
    leader = _formation(scene, space.inset(0, 3), counter)
    _frame(scene, plate, counter)
    first, second = plate.inset(8, 6).cut_top(row)
    mark = badge(
        scene,
        first._replace(width=first.width * (7 if token.counter else 5) // 11).inset(0, 2),
        _name(token),
        colours.cut,
        colours.colour,
    )
    rest = first.cut_left(mark.width + 2)[1]
    count = scene.write(rest, f"×{token.count}", row, WHITE if token.count else RED, Align.RIGHT)
    rest = rest._replace(width=rest.width - count.width).inset(rest.width // 40, 0)
    name, second = legible(token.name, ""), _rank(scene, second, token)
    if not name or text_width(name, 30) > rest.width:
        name = legible(token.code, "")
    if text_width(name, 30) > rest.width:
        name = legible(short_code(token), "")
    if not token.counter:  # Its name says the type.
        scene.write(rest, name, row - 6, colours.colour, Align.CENTRE, least=16)
    used = scene.write(
        second.part(0, 0, 0.66, 1), token.rating + ("" if token.known else "?"), row - 10, MUTED, least=16
    )
    if token.hull and token.count:
        _hull(scene, second.cut_left(used.width + 4)[1].inset(0, second.height // 4), token)
    if news := _highlight(counter):
        beside = space.inset(max(2, (space.width - 250) // 2) if token.count < 2 else 2, 4)
        badge(scene, beside.cut_top(row - 2)[0], news[0], Cut.ROUND, news[1], Align.RIGHT)
    if status := _status(token):
        badge(
            scene,
            space.inset(2, 4).cut_top(space.height - 40)[1],
            status.text,
            Cut.HOLLOW,
            status.colour,
            Align.CENTRE,
        )
    return leader


def chip(scene: Scene, cell: Box, counter: Counter) -> Point:
    token, colours = counter.token, counter.colours
    box = cell.inset(2)
    scene.claim(box, f"token {token.mark}", holder=True)
    if counter.firing:
        _frame(scene, box, counter)
    art, words = box.cut_left(72)
    _figure(scene, art.square().inset(-3), counter)
    first, second = words.inset(2, 3).cut_top(40)
    colour = mix(colours.colour, STEEL, 0.6) if token.zone is Zone.LOST else colours.colour
    badge(scene, _rank(scene, first, token).inset(0, 1), _name(token), colours.cut, colour)
    count = f"×{token.count}"
    code = scene.write(
        second.part(0, 0, 1 - 0.19 * len(count), 1), legible(short_code(token), ""), 32, MUTED, least=16
    )
    scene.write(second.cut_left(code.width)[1], count, 36, WHITE)
    if news := _highlight(counter):
        badge(scene, art.cut_top(28)[0], news[0], Cut.ROUND, news[1])
    if token.damage and token.zone is not Zone.LOST:
        _hull(scene, art.cut_top(art.height - 18)[1], token, Align.CENTRE)
    elif status := _status(token):
        badge(scene, art.cut_top(art.height - 24)[1], status.short, Cut.HOLLOW, status.colour)
    return art.centre


def tile(scene: Scene, cell: Box, counter: Counter) -> Point:
    token, colours = counter.token, counter.colours
    box = cell.inset(2)
    scene.claim(box, f"token {token.mark}", holder=True)
    _frame(scene, box, counter)
    upper, lower = box.inset(4, 3).cut_top(box.height * 5 // 9)
    art, beside = upper.cut_left(box.width * 9 // 19)
    count, under = beside.cut_top(beside.height - 10)
    _figure(scene, art.square().inset(-3), counter)
    hurt = counter.fell or (token.new and token.zone is Zone.LOST)
    scene.write(count, f"×{token.count}", count.height, RED if hurt else WHITE, Align.RIGHT, least=16)
    if token.damage:
        _hull(scene, under, token)
    if token.hit and token.zone is not Zone.LOST:
        scene.stamp(Layer.FIGURES, art.part(0.5, 0.4, 1, 1).square(), burst, RED, GOLD)
    badge(scene, _rank(scene, lower, token), _name(token), colours.cut, colours.colour)
    return art.centre
