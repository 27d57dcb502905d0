"""A draft as it would look in play, and how hard it would be."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot.burn_bryte.narration.odds import grade
from bot.burn_bryte.odds.simulation import Estimate, estimate, opening_view
from bot.burn_bryte.preparing import blocks
from bot.burn_bryte.preparing.drafts import SIDES, Draft
from bot.burn_bryte.render import draw, pictures
from bot.burn_bryte.render.ground.own_map import under_its_grid
from bot.burn_bryte.render.tokens import FIGURES
from bot.burn_bryte.rules.enums import Side
from bot.burn_bryte.rules.model.actors import Token
from bot.burn_bryte.rules.model.content import Library, Scenario, ShipPlan, Site, StatBlock, suits
from bot.burn_bryte.rules.model.events.rounds import Entrance
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import View
from bot.burn_bryte.rules.objectives import binding
from bot.burn_bryte.rules.ruleset import RULES
from bot.burn_bryte.rules.setup import forces
from bot.content.library import merge
from bot.narration.english import count
from bot.narration.markdown import percent
from bot.odds.margin import interval_of
from bot.render.art import NO_ART, Gallery, medallion
from bot.render.figures import portrait
from bot.render.lettering import legible
from bot.render.palette import BLUE, GREEN, MUTED, ORANGE, WHITE
from bot.render.picture import Picture
from bot.render.scene import Layer, Scene
from bot.render.sky import sky
from bot.render.widgets import gauge
from bot.rules.core.dice import FastDice
from bot.rules.core.refusals import Refusal

SECONDS = 0.75
"""For one estimate of the difficulty."""


@dataclass(frozen=True)
class PrepPreview:
    pictures: Collection[str]
    """The uploads that it shows."""
    paint: Callable[[Gallery], Picture]

    def __call__(self, art: Gallery = NO_ART) -> Picture:
        return self.paint(art)


def artist(library: Library, draft: Draft, waves: bool = False) -> PrepPreview | None:
    """What draws the draft, unless it uses an entry that has gone. With `waves`, it shows them too."""
    library, entry = merge(library, draft.content), draft.entry
    if isinstance(entry, StatBlock):
        return PrepPreview(
            (entry.portrait,), partial(_card, blocks.sample(library, entry, SIDES[draft.kind]))
        )
    if isinstance(entry, Site) and entry.map:
        return PrepPreview((entry.map.picture,), partial(under_its_grid, entry, entry.map))
    try:
        if not isinstance(entry, Scenario):
            key = "ship" if isinstance(entry, ShipPlan) else "site"
            empty = replace(Scenario(name=entry.name), **{key: entry.name})
            return PrepPreview((), partial(draw, RULES.start(library, empty, None)))
        view = opening_view(library, entry, draft.crew)
    except Refusal:
        return None
    return opening(view, waves)


def opening(lobby: View, waves: bool = False) -> PrepPreview:
    """What draws the lobby with the forces that it opens on, hidden or not."""
    view = RULES.assume(lobby)
    view.objectives, size = binding.fitting(view), len(view.crew)
    forces.call_up(
        Play(view, FastDice(0), None),
        lambda force: suits(force, size) and (waves or not force.round),
        Entrance.PLACED,
    )
    return PrepPreview(pictures(view), partial(draw, view))


def portrait_card(name: str, picture: str, art: Gallery) -> Picture:
    """A character's portrait as their token has it."""
    scene = Scene()
    scene.backdrop = sky
    figure, rest = scene.band(360).inset(10, 20).cut_left(350)
    if face := art.get(picture):
        scene.stamp(Layer.FIGURES, figure.square(), medallion, face, BLUE)
    scene.write(rest, legible(name, ""), 84, WHITE, least=44, tight=True)
    return scene.picture(f"The portrait of {name}, in a round blue rim.")


def _card(token: Token, art: Gallery) -> Picture:
    scene, colour = Scene(), GREEN if token.side is Side.ALLY else ORANGE
    scene.backdrop = sky
    figure, rest = scene.band(360).inset(10, 20).cut_left(350)
    if face := art.get(token.block.portrait):
        scene.stamp(Layer.FIGURES, figure.square(), medallion, face, colour, token.side is not Side.ALLY)
    else:
        scene.stamp(Layer.FIGURES, figure.square(), portrait, FIGURES[token.hull], colour)
    name, rest = rest.cut_top(140)
    scene.write(name, legible(token.name, token.hull.capitalize()), 84, WHITE, least=44, tight=True)
    for label, amount, tint in (("Health", token.health, colour), ("Shields", token.shields, WHITE)):
        if amount:
            row, rest = rest.cut_top(76)
            words, cells = row.cut_left(230)
            scene.write(words, label, 52, MUTED)
            gauge(scene, cells.inset(0, 16), amount, amount, tint)
    shown = "its portrait" if face else f"the silhouette of a {token.hull}"
    return scene.picture(f"{token.name}, with {shown}. {blocks.figures(token)}.")


def trial(view: View) -> Callable[[], Estimate]:
    """A simulation for the workers. Its dice are always the same, so a change shows through less noise."""
    return partial(estimate, view, plays=300, seed=0, seconds=SECONDS)


def verdict(found: Estimate) -> str:
    least, most = interval_of(round(found.win_chance * found.plays), found.plays)
    return (
        f"{grade(found).capitalize()}: the autopilot wins {percent(found.win_chance)} of"
        f" {count(found.plays, 'battle')} (so likely {abs(100 * least):.0f} to {most:.0%}),"
        f" in about {count(round(found.rounds), 'round')}"
    )
