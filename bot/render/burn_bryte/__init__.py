"""The map of a Burn Bryte battle."""

from bot.render.burn_bryte.alt import describe
from bot.render.burn_bryte.layout import lay_out
from bot.render.picture import Picture
from bot.rules.burn_bryte.state import View

__all__ = ["describe", "draw", "lay_out"]


def draw(view: View) -> Picture:
    return lay_out(view).picture(describe(view))
