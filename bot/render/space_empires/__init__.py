"""The map of a Space Empires battle."""

from bot.render.picture import Picture
from bot.render.space_empires.alt import describe
from bot.render.space_empires.layout import lay_out
from bot.rules.space_empires.views import View

__all__ = ["describe", "draw", "lay_out"]


def draw(view: View) -> Picture:
    return lay_out(view).picture(describe(view))
