"""The odds of a fleet battle as a chart: who wins, what it costs, and how many ships come home."""

import math
from collections.abc import Sequence

from bot.narration.markdown import percent
from bot.render.geometry import Box
from bot.render.lettering import legible
from bot.render.palette import GOLD, INK, MUTED, PANEL, RED, RULE, WHITE, Colour, mix
from bot.render.picture import Picture
from bot.render.scene import Align, Layer, Scene
from bot.render.sky import sky
from bot.render.widgets import badge, header, panel
from bot.space_empires.narration.odds import WORTH_TELLING, average_losses
from bot.space_empires.odds.outcomes import Outcomes, Prospects
from bot.space_empires.render.looks import LIVERIES, Colours

_MOST_BARS = 16

Names = tuple[str, str]


def draw_odds(
    tally: Outcomes, retreat: Outcomes | None = None, names: Names = ("Attacker", "Defender")
) -> Picture:
    """`retreat` is the same battle with the asker retreating now."""
    return lay_out_odds(tally, retreat, names).picture(_describe(tally, retreat, names))


def lay_out_odds(tally: Outcomes, retreat: Outcomes | None, names: Names) -> Scene:
    scene = Scene()
    scene.backdrop = sky
    sampled = f"{tally.fights:,} fights · ±{tally.margin * 100:.1f} points"
    header(scene, "Odds", "", GOLD, "Exact" if tally.exact else sampled)
    sides = zip(
        _halves(scene.band(84).cut_top(24)[1]),
        LIVERIES.values(),
        names,
        (Align.LEFT, Align.RIGHT),
        strict=True,
    )
    for half, colours, name, align in sides:
        badge(scene, half, f" {legible(name, colours.role)} ", colours.cut, colours.colour, align)
    _chances(scene, tally)
    if tally.has_colony:
        for half, word, chance, colour in zip(
            _halves(scene.band(104)),
            ("captured", "destroyed"),
            (tally.colony_captured, tally.colony_destroyed),
            (GOLD, RED),
            strict=True,
        ):
            words, bar = half.inset(0, 8).cut_top(56)
            scene.write(words, f"Colony {word} {percent(chance)}", 44, WHITE)
            _bar(scene, bar.inset(0, 4), [(chance, colour)])
    scene.band(10)
    rivals = (retreat.attacker, retreat.defender) if retreat else (None, None)
    panels = _halves(scene.band(560 if retreat else 440))
    for box, colours, side, rival in zip(
        panels, LIVERIES.values(), (tally.attacker, tally.defender), rivals, strict=True
    ):
        _prospects(scene, box, colours, side, rival)
    scene.band(20)
    return scene


def _halves(row: Box) -> list[Box]:
    return [row.part(0, 0, 0.492, 1), row.part(0.508, 0, 1, 1)]


def _bar(scene: Scene, box: Box, shares: Sequence[tuple[float, Colour]]) -> None:
    scene.stamp(Layer.PANELS, box, panel, mix(PANEL, RULE, 0.4), radius=8)
    start = 0.0
    for share, colour in shares:
        piece = box.part(start, 0, min(1, start + share), 1)
        if piece.width >= 3:
            scene.stamp(Layer.FIGURES, piece, panel, colour, INK if piece.width > 8 else None, 2, 8)
        start += share


def _chances(scene: Scene, tally: Outcomes) -> None:
    attacker, defender = LIVERIES.values()
    figures = scene.band(150)
    scene.write(figures.part(0, 0, 0.33, 1), percent(tally.attacker_wins), 124, attacker.colour)
    scene.write(figures.part(0.67, 0, 1, 1), percent(tally.defender_wins), 124, defender.colour, Align.RIGHT)
    caption, draws = figures.part(0.33, 0.18, 0.67, 0.9).cut_top(54)
    scene.write(caption, "wins in space", 42, MUTED, Align.CENTRE)
    if tally.undecided >= WORTH_TELLING:
        scene.write(draws, f"{percent(tally.undecided)} undecided", 38, WHITE, Align.CENTRE)
    shares = [
        (tally.attacker_wins, attacker.colour),
        (tally.undecided, RULE),
        (tally.defender_wins, defender.colour),
    ]
    _bar(scene, scene.band(76).cut_top(58)[0], shares)


def _cost(side: Prospects) -> str:
    return average_losses(side, "{} · {}")


def _prospects(
    scene: Scene, box: Box, colours: Colours, side: Prospects, retreating: Prospects | None
) -> None:
    scene.stamp(Layer.SCENERY, box, panel, PANEL, mix(PANEL, colours.colour, 0.5))
    rest = box.inset(20, 12)
    cases = [("Losses, fighting on" if retreating else "Expected losses", side, colours.colour)]
    cases += [("Losses after a retreat now", retreating, WHITE)] if retreating else []
    for title, prospects, colour in cases:
        block, rest = rest.cut_top(120)
        label, value = block.cut_top(46)
        scene.write(label, title, 36, MUTED)
        scene.write(value.cut_top(62)[0], _cost(prospects), 52, colour)
    label, rest = rest.cut_top(46)
    scene.write(label, "Ships left at the end", 36, MUTED)
    _histogram(scene, rest, [(prospects.survivors, colour) for _, prospects, colour in cases])


def bins(chances: Sequence[float], size: int, count: int) -> list[float]:
    """The chance of no ships alone, since being wiped out matters most, and then of each `size` more."""
    return [sum(chances[:1]), *(sum(chances[1 + index * size :][:size]) for index in range(count - 1))]


def _histogram(scene: Scene, box: Box, series: Sequence[tuple[Sequence[float], Colour]]) -> None:
    most = max(1, *(len(chances) - 1 for chances, _ in series))
    size = math.ceil(most / (_MOST_BARS - 1))
    count = 1 + math.ceil(most / size)
    binned = [(bins(chances, size, count), colour) for chances, colour in series]
    peak = max(max(chances) for chances, _ in binned) or 1
    plot, axis = box.cut_top(box.height - 44)
    scale, plot = plot.cut_left(88)
    axis = axis.cut_left(88)[1]
    scene.write(scale.cut_top(36)[0].inset(2, 0), percent(peak), 30, MUTED)
    plot = plot.cut_top(18)[1]
    for y in (plot.top, plot.bottom):
        scene.stamp(Layer.PANELS, Box(plot.left, y, plot.width, 3), panel, RULE, radius=0)
    every = math.ceil(count / 6)
    for index in range(count):
        column = plot.part(index / count, 0, (index + 1) / count, 1)
        if index % every == 0:
            spot = Box.around((column.centre[0], axis.centre[1] + 2), 66, 40)
            scene.write(spot, str(index * size), 34, WHITE, Align.CENTRE)
        column = column.inset(max(1, column.width // 12), 0)
        for lane, (chances, colour) in enumerate(binned):
            bar = column.part(lane / len(binned), 1 - chances[index] / peak, (lane + 1) / len(binned), 1)
            if bar.height >= 3:
                scene.stamp(Layer.FIGURES, bar, panel, colour, radius=3)


def _describe(tally: Outcomes, retreat: Outcomes | None, names: Names) -> str:
    sampled = f"Odds from {tally.fights:,} fights, to within {tally.margin * 100:.1f} points"
    sentences = ["Exact odds" if tally.exact else sampled]
    for name, side in zip(names, (tally.attacker, tally.defender), strict=True):
        sentences.append(f"{name} wins {percent(side.wins)} and expects to lose {_cost(side)}")
    if tally.undecided >= WORTH_TELLING:
        sentences.append(f"Undecided {percent(tally.undecided)}")
    if tally.has_colony:
        fates = percent(tally.colony_captured), percent(tally.colony_destroyed)
        sentences.append(f"Colony captured {fates[0]}, destroyed {fates[1]}")
    if retreat:
        for name, side in zip(names, (retreat.attacker, retreat.defender), strict=True):
            sentences.append(f"With a retreat now, {name} loses {_cost(side)}")
    return ". ".join(sentences).replace(" · ", ", ") + "."
