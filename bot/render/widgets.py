"""The furniture that all pictures share: panels, badges, gauges, arrows and the header."""

import math
from enum import Enum, auto
from functools import partial

from PIL import Image, ImageDraw

from bot.render.cache import sprites
from bot.render.geometry import Box, Point, Size, bearing, step
from bot.render.lettering import LINE, text_width
from bot.render.palette import INK, MUTED, PANEL, RED, RULE, WHITE, Colour, mix
from bot.render.pen import Paint, Pen
from bot.render.scene import MARGIN, Align, Layer, Scene

HEADER = 104


class Cut(Enum):
    """A badge's outline, which tells the sides apart where colour cannot."""

    ROUND = auto()
    POINTED = auto()
    HOLLOW = auto()


@sprites
def _panel_corners(radius: int, fill: Paint, edge: Paint | None, width: int) -> Image.Image:
    side = 2 * radius + 3
    pen = Pen((side, side))
    pen.slab(((0, 0), (side, side)), radius, fill, edge, width)
    return pen.image()


def panel(
    size: Size, fill: Paint, edge: Paint | None = None, width: int = 2, radius: int = 16
) -> Image.Image:
    """A rounded rectangle. Only its corners are drawn: the rest is their middle, stretched."""
    radius = max(0, min(radius, (min(size) - 3) // 2))
    image = _panel_corners(radius, fill, edge, width)
    side, half = image.width, radius + 1
    wide = image.resize((size[0], side), Image.Resampling.NEAREST, (half, 0, half + 1, side))
    wide.paste(image.crop((0, 0, half, side)))
    wide.paste(image.crop((side - half, 0, side, side)), (size[0] - half, 0))
    whole = wide.resize(size, Image.Resampling.NEAREST, (0, half, size[0], half + 1))
    whole.paste(wide.crop((0, 0, size[0], half)))
    whole.paste(wide.crop((0, side - half, size[0], side)), (0, size[1] - half))
    return whole


def plate(size: Size, cut: Cut, colour: Colour) -> Image.Image:
    width, height = size
    pen = Pen(size)
    if cut is Cut.POINTED:
        tip = min(size) * 0.27
        top = [(1, height / 2), (tip, 1), (width - tip, 1)]
        pen.shape([*top, *((width - x, height - y) for x, y in top)], colour, INK, 2)
    elif cut is Cut.ROUND:
        pen.slab(((0, 0), size), min(size) / 2 - 1, colour, INK, 2)
    else:
        pen.slab(((0, 0), size), 5, mix(INK, colour, 0.12), colour, 3)
    return pen.image()


def badge_width(text: str, height: int) -> int:
    return max(
        round(height * 1.1),
        text_width(text, int(height / LINE)) + round(height * (0.34 if len(text) < 5 else 0.6)),
    )


def badge(scene: Scene, box: Box, text: str, cut: Cut, colour: Colour, align: Align = Align.LEFT) -> Box:
    """Text on a plate as tall as `box` and no wider than it needs. Gives the space used."""
    width = min(box.width, badge_width(text, box.height))
    used = box._replace(left=box.left + int((box.width - width) * align.value), width=width)
    scene.claim(used, f"badge {text}", holder=True)
    scene.stamp(Layer.BADGES, used, plate, cut, colour)
    # A mark shrinks as far as it must, but a phrase is better cut short than tiny.
    least = 14 if len(text) < 12 else box.height * 5 // 9
    ink = colour if cut is Cut.HOLLOW else INK
    scene.write(used.inset(box.height // 8, 0), text, box.height, ink, Align.CENTRE, least)
    return used


def _gauge(size: Size, left: int, most: int, lost: int, colour: Colour) -> Image.Image:
    width, height = size
    pen = Pen(size)
    pen.slab(((0, 0), size), min(5, height / 3), INK)
    pitch = (width - 2) / most
    if pitch < 7:  # Too many to count, so one bar.
        for amount, paint in ((most, RULE), (left + lost, mix(RED, INK, 0.35)), (left, colour)):
            if amount:
                pen.slab(((2, 2), (max(5, amount * pitch), height - 2)), 1, paint)
        return pen.image()
    gap = 1 if pitch < 24 else 2.5
    for index in range(most):
        corners = (x0, y0), (x1, y1) = (
            (1 + index * pitch + gap, 2),
            (1 + (index + 1) * pitch - gap, height - 2),
        )
        if index < left:
            pen.slab(corners, height / 7, colour)
        elif index < left + lost:
            pen.slab(corners, height / 7, None, RED, 2)
            pen.line([(x0 + 2, y1 - 2), (x1 - 2, y0 + 2)], RED, max(2, height / 8))
        else:
            pen.slab(corners, height / 7, None, mix(RULE, MUTED, 0.3), 1.5)
    return pen.image()


def gauge(
    scene: Scene, box: Box, left: int, most: int, colour: Colour, lost: int = 0, align: Align = Align.LEFT
) -> None:
    """`left` full cells of `most`. The next `lost` are struck through, as having just gone."""
    most = max(most, left, 1)
    width = min(box.width, round(most * box.height * 1.25) + 2)
    used = box._replace(left=box.left + int((box.width - width) * align.value), width=width)
    scene.claim(used, f"gauge {left}/{most}")
    scene.stamp(Layer.BADGES, used, _gauge, left, most, max(0, min(lost, most - left)), colour)


def burst(size: Size, colour: Colour, core: Colour | None = None) -> Image.Image:
    """An explosion, in a square."""
    pen = Pen(size, size[0] / 100)
    for scale, paint in ((1.0, colour), (0.58, core)):
        if paint:
            spikes = [step((50, 50), index * 18, (34 if index % 2 else 49) * scale) for index in range(20)]
            pen.shape(spikes, paint, INK if scale == 1 else None, 2.5)
    return pen.image()


def _arrow(size: Size, start: Point, end: Point, width: int, dashed: bool) -> Image.Image:
    sheet = Image.new("L", (size[0] * 2, size[1] * 2))
    draw = ImageDraw.Draw(sheet)
    tip, back = (end[0] * 2, end[1] * 2), bearing(end, start)
    length, head = math.dist(start, end) * 2, width * 6

    def across(distance: float, half: float) -> list[Point]:
        return [step(step(tip, back, distance), back + turn, half) for turn in (90, -90)]

    draw.polygon([tip, *across(head, head * 0.55)], 255)
    stride = width * 6 if dashed else max(1, math.ceil(length))
    for near in range(head - 2, int(length), stride):
        far = min(length, near + stride * (0.6 if dashed else 1))
        draw.polygon([*across(near, width), *across(far, width * (1 - 0.5 * far / length))[::-1]], 255)
    return sheet.reduce(2)


def arrow(scene: Scene, start: Point, end: Point, colour: Colour, width: int, dashed: bool = False) -> None:
    box = Box.enclosing((start, end)).inset(-3 * width)
    ends = [(round(x) - box.left, round(y) - box.top) for x, y in (start, end)]
    scene.ink(Layer.LINES, box, partial(_arrow, box.size, ends[0], ends[1], width, dashed), colour)


def header(scene: Scene, headline: str, stage: str, colour: Colour, title: str) -> None:
    strip = scene.band(HEADER, margin=0)
    scene.stamp(Layer.PANELS, strip, panel, (*PANEL, 225), radius=0)
    scene.stamp(Layer.PANELS, strip.cut_top(HEADER - 4)[1], panel, colour, radius=0)
    rest = strip.inset(MARGIN + 6, 8)
    rest = rest.cut_left(scene.write(rest, headline, 66, WHITE).width + 24)[1]
    rest = rest.cut_left(scene.write(rest._replace(top=rest.top + 3), stage, 50, colour).width + 30)[1]
    if rest.width > 150:
        scene.write(rest._replace(top=rest.top + 4), title, 36, MUTED, Align.RIGHT, least=28)
