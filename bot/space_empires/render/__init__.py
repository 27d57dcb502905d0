"""The map of a Space Empires battle."""

from bot.render.picture import Picture
from bot.space_empires.render.alt import describe
from bot.space_empires.render.layout import lay_out
from bot.space_empires.rules.model.views import View


def draw(view: View) -> Picture:
    return lay_out(view).picture(describe(view))
