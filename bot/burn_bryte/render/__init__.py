"""The map of a Burn Bryte battle."""

from bot.burn_bryte.render.alt import describe
from bot.burn_bryte.render.layout import lay_out
from bot.burn_bryte.rules.model.state import View
from bot.render.picture import Picture


def draw(view: View) -> Picture:
    return lay_out(view).picture(describe(view))
