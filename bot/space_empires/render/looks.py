"""Which colour, badge and figure stand for each side and unit."""

from typing import NamedTuple

from bot.render.figures import read_figures
from bot.render.palette import BLUE, GOLD, GREEN, ORANGE, PINK, VIOLET, Colour
from bot.render.widgets import Cut
from bot.rules.core.seats import SeatId
from bot.space_empires.rules.enums import ATTACKER, DEFENDER, Silhouette
from bot.space_empires.rules.model.views import GroupToken


class Colours(NamedTuple):
    role: str
    colour: Colour
    cut: Cut
    heading: int
    """In space the attacker comes down from the top. On the ground it comes from the left."""


LIVERIES: dict[SeatId, Colours] = {
    ATTACKER: Colours("Attacker", ORANGE, Cut.POINTED, 180),
    DEFENDER: Colours("Defender", BLUE, Cut.ROUND, 0),
}
_ALLY_COLOURS = {ATTACKER: (ORANGE, PINK, GOLD), DEFENDER: (BLUE, GREEN, VIOLET)}
"""Warm against cool. Whatever its colour, a badge keeps its side's shape."""

FIGURES = read_figures("space-empires")


def figure_of(token: GroupToken) -> str:
    """Return the figure of the token's own model, or else of its silhouette."""
    return FIGURES.get(f"{token.silhouette} {token.code}", FIGURES[token.silhouette])


def short_code(token: GroupToken) -> str:
    """Return the code for a small counter, less any word that its silhouette already says."""
    if token.silhouette.startswith(Silhouette.REPLICATOR):
        return token.code.removeprefix("Type ").removeprefix("Rep")
    if token.silhouette in (Silhouette.AMOEBA, Silhouette.SPACE_STATION):
        return token.code.replace("Amoeba", "Am").replace("Station", "Stn")
    return token.code


def colours_of(seat: SeatId, ally: int) -> Colours:
    return LIVERIES[seat]._replace(colour=_ALLY_COLOURS[seat][ally])
