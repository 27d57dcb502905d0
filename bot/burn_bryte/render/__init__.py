"""The map of a Burn Bryte battle."""

from bot.burn_bryte.render.alt import describe
from bot.burn_bryte.render.layout import lay_out
from bot.burn_bryte.rules.model.actors import portrait_of
from bot.burn_bryte.rules.model.state import View
from bot.render.art import NO_ART, Gallery
from bot.render.picture import Picture


def draw(view: View, art: Gallery = NO_ART) -> Picture:
    return lay_out(view, art).picture(describe(view))


def pictures(view: View) -> set[str]:
    """The uploads that the view's map shows."""
    maps = {deck.map.picture for deck in view.decks if deck.map}
    return (maps | set(map(portrait_of, (*view.everyone, *view.fallen)))) - {""}
