"""A game's economies as a chart: each empire's income, fleet and research, phase by phase."""

import math
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from PIL import Image

from bot.narration.english import count
from bot.narration.markdown import shorten
from bot.render.geometry import Box, Point, Size
from bot.render.lettering import legible
from bot.render.palette import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PANEL,
    PINK,
    RED,
    RULE,
    VIOLET,
    WHITE,
    Colour,
)
from bot.render.pen import Pen
from bot.render.picture import Picture
from bot.render.scene import Align, Layer, Scene
from bot.render.sky import sky
from bot.render.widgets import header, panel
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.model.ledger import Account, Page, total

_COLOURS = (BLUE, ORANGE, GREEN, PINK, GOLD, VIOLET, RED, WHITE)
_MARKS = ((16, 0), (4, 45), (3, 0), (4, 0), (3, 180), (5, 0), (3, 90), (6, 0))
"""Each empire's corners and their turn in degrees, so that colour is never the only sign."""
_MARK = 20
_MOST_MARKS = 8
_MEASURES: dict[str, Callable[[Sequence[Page]], list[int]]] = {
    "Income": lambda pages: [total(page.lines, Account.INCOME).total for page in pages],
    "Fleet value": lambda pages: [page.fleet for page in pages],
    "Research so far": lambda pages: list(
        accumulate(-total(one.lines, Account.RESEARCH).total for one in pages)
    ),
}

Empires = Sequence[tuple[str, Books]]


class _Series(NamedTuple):
    points: tuple[Point, ...]
    """From 0 to 1, rightward and upward."""
    colour: Colour
    mark: tuple[int, int]


def draw_economies(empires: Empires) -> Picture:
    """Return the chart of up to eight named empires."""
    return lay_out_economies(empires).picture(_describe(empires))


def lay_out_economies(empires: Empires) -> Scene:
    phases = [page.phase for _, books in empires for page in books.pages] or [1]
    first, last = min(phases), max(phases)
    scene = Scene()
    scene.backdrop = sky
    header(scene, "Economies", "", GOLD, "")
    scene.band(16)
    legend = scene.band(68 * math.ceil(len(empires) / 2))
    for at, ((name, _), colour, mark) in enumerate(zip(empires, _COLOURS, _MARKS, strict=False)):
        row = Box(legend.left + at % 2 * legend.width // 2, legend.top + at // 2 * 68, legend.width // 2, 68)
        sign, words = row.cut_left(72)
        scene.stamp(Layer.FIGURES, sign, _lines, (_Series(((0.5, 0.5),), colour, mark),))
        scene.write(words.inset(6, 0), legible(name, f"Empire {at + 1}"), 50, colour, least=42)
    for title, measure in _MEASURES.items():
        values = [measure(books.pages) for _, books in empires]
        top = _round_up(max((value for one in values for value in one), default=0))
        series = [
            _Series(
                tuple(
                    ((page.phase - first) / (last - first) if last > first else 0.5, value / top)
                    for page, value in zip(books.pages, one, strict=True)
                ),
                colour,
                mark,
            )
            for (_, books), one, colour, mark in zip(empires, values, _COLOURS, _MARKS, strict=False)
        ]
        scene.band(16)
        _plot(scene, scene.band(430), title, series, top, range(first, last + 1))
    scene.band(20)
    return scene


def _round_up(peak: int) -> int:
    """Return a round figure, at or above the peak, whose half is whole."""
    step: int = 10 ** max(1, len(str(peak)) - 2) * (2 if peak >= 100 else 1)
    return max(step, math.ceil(peak / step) * step)


def _plot(scene: Scene, box: Box, title: str, series: Sequence[_Series], top: int, phases: range) -> None:
    scene.stamp(Layer.SCENERY, box, panel, PANEL, RULE)
    heading, rest = box.inset(24, 10).cut_top(64)
    scene.write(heading, title, 52, WHITE)
    rest, axis = rest.cut_top(rest.height - 52)
    scale, area = rest.cut_left(130)
    scene.write(axis.cut_left(116)[0], "Phase", 40, MUTED, Align.RIGHT)
    plot = area.inset(_MARK + 6, _MARK + 6)
    for share in (0, 0.5, 1):
        y = round(plot.bottom - share * plot.height)
        scene.stamp(Layer.PANELS, Box(plot.left, y - 1, plot.width, 3), panel, RULE, radius=0)
        scene.write(
            Box(scale.left, y - 26, scale.width, 52), f"{round(share * top):,}", 44, MUTED, Align.RIGHT
        )
    for phase in phases[:: math.ceil(len(phases) / 10)]:
        share = (phase - phases[0]) / (len(phases) - 1) if len(phases) > 1 else 0.5
        spot = Box.around((plot.left + round(share * plot.width), axis.centre[1]), 64, 52)
        scene.write(spot, str(phase), 44, MUTED, Align.CENTRE)
    scene.stamp(Layer.FIGURES, area, _lines, tuple(series))


def _lines(size: Size, series: Sequence[_Series]) -> Image.Image:
    pen, edge = Pen(size, zoom=2), _MARK + 6
    width, height = size[0] - 2 * edge, size[1] - 2 * edge
    placed = [[(edge + x * width, edge + (1 - y) * height) for x, y in one.points] for one in series]
    for one, points in zip(series, placed, strict=True):
        if len(points) > 1:
            pen.line(points, one.colour, 8)
    for one, points in zip(series, placed, strict=True):
        corners, turn = one.mark
        angles = [math.radians(turn + 360 * corner / corners) for corner in range(corners)]
        radius = _MARK - 4 if corners > 6 else _MARK
        for x, y in points[:: -max(1, math.ceil(len(points) / _MOST_MARKS))]:
            pen.shape(
                [(x + radius * math.sin(a), y - radius * math.cos(a)) for a in angles], one.colour, INK, 2
            )
    return pen.image()


def _describe(empires: Empires) -> str:
    phases = len({page.phase for _, books in empires for page in books.pages})
    sentences = [
        f"Line charts of each empire's income, fleet value and research over {count(phases, 'phase')}"
    ]
    for name, books in empires:
        figures = "no phase played"
        if books.pages:
            income, fleet, research = (measure(books.pages)[-1] for measure in _MEASURES.values())
            figures = f"in phase {books.pages[-1].phase}, income {income}, fleet {fleet} CP"
            figures += f", research {research} in all"
        sentences.append(f"{shorten(name, 32)}: {figures}")
    return ". ".join(sentences) + "."
