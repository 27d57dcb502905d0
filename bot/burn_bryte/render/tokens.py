"""Characters, enemies and allies. Badges are round for the crew, pointed for foes and hollow for allies."""

from collections.abc import Mapping
from functools import partial

from PIL import Image

from bot.burn_bryte.render import icons
from bot.burn_bryte.render.crowds import victims
from bot.burn_bryte.render.declared import THREATS, in_reach
from bot.burn_bryte.render.ground.own_map import is_on_art
from bot.burn_bryte.render.objectives import marks_sought
from bot.burn_bryte.render.zones.rings import CENTRE
from bot.burn_bryte.rules.combat.threats import standing
from bot.burn_bryte.rules.enums import Aim, Phase, Side
from bot.burn_bryte.rules.model.actors import Actor, Crewmate, Mark, Token
from bot.burn_bryte.rules.model.places import Aboard, Zone
from bot.burn_bryte.rules.model.state import View
from bot.render.art import medallion
from bot.render.figures import portrait, read_figures
from bot.render.geometry import Box, Point, Size, bearing
from bot.render.lettering import LINE, fit, stencil, text_height, text_width
from bot.render.palette import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    RED,
    RULE,
    STEEL,
    VIOLET,
    WHITE,
    Colour,
    mix,
)
from bot.render.pen import Pen
from bot.render.scene import Align, Layer, Scene
from bot.render.widgets import Cut, badge, badge_width, burst, gauge, panel, plate

FIGURES = read_figures("burn-bryte")

_LEAST_FOR_FIGURE = 62
_LEAST_FOR_FACE = 52
"""Below this, a mark would cover the portrait."""


def _health(scene: Scene, box: Box, actor: Actor, colour: Colour) -> None:
    if isinstance(actor, Token) and actor.health_hidden:
        scene.stamp(Layer.BADGES, box.inset(box.width // 5, 0), _unknown)
        return
    lost = 0 if actor.had_health is None else actor.had_health - actor.health
    gauge(scene, box, actor.health, actor.most_health, colour, lost, Align.CENTRE)


def _unknown(size: Size) -> Image.Image:
    """A gauge hatched over, the same whatever it hides."""
    pen = Pen(size)
    pen.slab(((0, 0), size), 3, INK, MUTED, 1.5)
    for x in range(3, size[0] - size[1], 9):
        pen.line([(x, size[1] - 2), (x + size[1] - 4, 2)], MUTED, 2.5)
    return pen.image()


def _bubble(size: Size, charges: int) -> Image.Image:
    """A ring for each shield charge, up to three."""
    pen = Pen(size)
    for ring in range(min(3, charges)):
        pen.disc((size[0] / 2, size[1] / 2), size[0] / 2 - 1 - ring * 5, (*BLUE, 26), (190, 228, 255, 190), 2)
    return pen.image()


def _counter(size: Size, fill: Colour, edge: Colour, width: int) -> Image.Image:
    pen = Pen(size)
    pen.disc((size[0] / 2, size[1] / 2), size[0] / 2 - 0.5, fill, edge, width)
    return pen.image()


def _crewmate(scene: Scene, box: Box, view: View, mate: Crewmate, centre: Point) -> None:
    box = box.square()
    body, foot = box.cut_top(box.height - max(10, box.height // 6))
    disc = body.square()
    if isinstance(mate.place, Zone):
        scene.stamp(
            Layer.FIGURES, disc, portrait, FIGURES["shuttle"], BLUE, _heading(box, centre, outward=True)
        )
        disc = body.part(0, 0.46, 0.54, 1).square()
    done = mate.turn.done and view.phase is Phase.CREW
    fill = mix(RULE, INK, 0.3) if not mate.health else mix(BLUE, RULE, 0.4) if done else mix(BLUE, WHITE, 0.2)
    edge = (GOLD, 5) if view.acting == mate.mark else (INK, 2)
    if (face := scene.art.get(mate.portrait)) and disc.width >= _LEAST_FOR_FACE:
        rim = GOLD if view.acting == mate.mark else fill
        scene.stamp(Layer.FIGURES, disc, medallion, face, rim, faded=not mate.health)
        mark = body.cut_top(body.height - max(30, round(box.height * 0.34)))[1]
        badge(scene, mark, mate.mark, Cut.ROUND, rim if mate.health else STEEL)
    else:
        scene.stamp(Layer.FIGURES, disc, _counter, fill, *edge)
        words, ink = disc.inset(disc.width // 14, 0), INK if mate.health else WHITE
        scene.write(words, mate.mark, round(disc.height * 0.64), ink, Align.CENTRE, least=12)
    corner = box.part(0.72, -0.04, 1.06, 0.3).square()
    if not mate.health:
        scene.stamp(Layer.BADGES, corner, icons.symbol, icons.cross, WHITE if mate.dead else RED)
    elif done:
        scene.stamp(Layer.BADGES, corner, icons.symbol, icons.tick, GREEN)
    _health(scene, foot, mate, BLUE)


def _heading(box: Box, centre: Point, outward: bool) -> int:
    """Toward the ship or away from it, in steps coarse enough for sprites to be shared."""
    return round((bearing(box.centre, centre) + (180 if outward else 0)) / 15) * 15 % 360


def _declared(scene: Scene, spot: Box, view: View, token: Token) -> None:
    """The gravest thing that it has declared; or that it is docked, or has been stopped."""
    live = standing(token)
    damage = sum(intent.damage for intent in live if intent.aim is Aim.ATTACK)
    reaches = any(in_reach(view, token, intent) for intent in live)
    aims = {intent.aim for intent in live}
    other = next((THREATS[aim] for aim in THREATS if aim in aims), None)
    if Aim.ATTACK in aims:
        scene.stamp(Layer.BADGES, spot.inset(-3), burst, RED if reaches else RULE)
        scene.write(
            spot.inset(spot.width // 8),
            str(damage),
            spot.height,
            INK if reaches else WHITE,
            Align.CENTRE,
            least=10,
        )
        spot = spot._replace(left=spot.left - spot.width * 3 // 4)
    if other:
        scene.stamp(Layer.BADGES, spot, _counter, other.colour if reaches else STEEL, INK, 2)
        scene.stamp(Layer.BADGES, spot.inset(spot.width // 6), icons.symbol, other.icon, INK, False)
    elif not live and any(intent.stopped for intent in token.intents):
        scene.stamp(Layer.BADGES, spot, icons.symbol, icons.shield, GREEN)
    elif token.docked:
        scene.stamp(Layer.BADGES, spot, icons.symbol, icons.anchor, GOLD)


def _token(scene: Scene, box: Box, view: View, token: Token, in_space: bool, centre: Point) -> None:
    ally = token.side is Side.ALLY
    colour, cut = (GREEN, Cut.HOLLOW) if ally else (ORANGE, Cut.POINTED)
    least = min(box.size)
    body, foot = box.cut_top(box.height - max(10, least // 7))
    leaving = any(intent.aim is Aim.RETREAT for intent in standing(token))
    heading = _heading(box, centre, outward=ally or leaving) if in_space else 0
    art = Box.around(box.at(0.5, 0.47), least, least) if in_space else body.square()
    if token.shields and not token.health_hidden:
        scene.stamp(Layer.LINES, art, _bubble, token.shields)
    if face := scene.art.get(token.block.portrait):
        scene.stamp(Layer.FIGURES, body.square(), medallion, face, colour, pointed=not ally)
    else:
        scene.stamp(Layer.FIGURES, art, portrait, FIGURES[token.hull], colour, heading)
    tall = max(30, round(least * (0.34 if face else 0.4)))
    mark = body.cut_top(body.height - tall)[1]
    used = badge(scene, mark, token.mark, cut, GOLD if view.acting == token.mark else colour)
    beside = mark.cut_left(used.width + 1)[1]
    aimed_at = [victim for victim in victims(token) if view.find(victim)]
    if aimed_at and beside.width >= (44 if in_space else 30):
        more = "+" if aimed_at[1:] and beside.width >= 56 else ""
        tag = beside.inset(0, tall // (8 if in_space else 12))
        badge(scene, tag, aimed_at[0] + more, Cut.HOLLOW, RED, Align.RIGHT)
    _health(scene, foot, token, colour)
    side = min(body.height - tall, round(least * 0.4))
    corner = Box(box.right - side, box.top, side, side)
    _declared(scene, corner, view, token)
    if ally and token.turn.done and not token.captive and view.phase is Phase.CREW:
        scene.stamp(Layer.BADGES, corner, icons.symbol, icons.tick, GREEN)
    if token.confused:
        scene.write(corner._replace(left=box.left), "?!", side, VIOLET, least=10)
    elif token.was_at is None and view.round > 1 and token.mark not in marks_sought(view):
        strip = Box(box.left, box.top, box.width - side - 2, min(24, side))
        if strip.width >= badge_width("NEW", 20):
            badge(scene, strip, "NEW", Cut.HOLLOW, WHITE)


def _small_token(scene: Scene, box: Box, view: View, token: Token) -> None:
    """Draw a token as its mark alone, where there is no room for its figure too."""
    colour, cut = (GREEN, Cut.HOLLOW) if token.side is Side.ALLY else (ORANGE, Cut.POINTED)
    body, foot = box.cut_top(box.height - 10)
    scene.stamp(Layer.FIGURES, body, plate, cut, colour)
    ink = colour if cut is Cut.HOLLOW else INK
    scene.write(body.inset(4, 0), token.mark, body.height, ink, Align.CENTRE, least=14)
    _health(scene, foot, token, colour)
    if live := standing(token):
        spot = Box.around(box.at(0.92, 0.1), 20, 20)
        threat = THREATS.get(live[0].aim)
        if threat:
            scene.stamp(Layer.BADGES, spot, icons.symbol, threat.icon, threat.colour)
        else:
            scene.stamp(Layer.BADGES, spot, burst, RED if in_reach(view, token, live[0]) else RULE)


def _wreck(scene: Scene, box: Box, token: Token) -> None:
    box = box.square()
    if face := scene.art.get(token.block.portrait):
        scene.stamp(Layer.FIGURES, box, medallion, face, STEEL, token.side is not Side.ALLY, faded=True)
    else:
        scene.stamp(Layer.FIGURES, box, portrait, FIGURES[token.hull], STEEL, 30, 0.45)
    scene.stamp(Layer.BADGES, box.inset(box.width // 4), icons.symbol, icons.cross, RED)
    cut = Cut.HOLLOW if token.side is Side.ALLY else Cut.POINTED
    badge(scene, box.cut_top(box.height - max(24, box.height // 3))[1], token.mark, cut, STEEL)


def _damage_due(scene: Scene, box: Box, damage: int) -> None:
    """The sum of the attacks on a character, which tells what a crowd has no room to show with arrows."""
    spot = Box(box.left - 4, box.top - box.height // 9, box.width // 2, box.height * 9 // 25)
    scene.stamp(Layer.BADGES, spot, plate, Cut.ROUND, RED)
    text, size = fit(f"−{damage}", spot.width - 4, int(spot.height / LINE), 10)
    words = Box.around(spot.centre, text_width(text, size), text_height(size))
    # It claims no space, since it overlaps the corner of the mark's own.
    scene.ink(Layer.TEXT, words, partial(stencil, text, size), INK)


def draw_actor(
    scene: Scene,
    box: Box,
    view: View,
    actor: Actor,
    targeted: Mapping[Mark, int],
    in_place: bool = True,
    centre: Point = CENTRE,
) -> None:
    scene.claim(box, f"token {actor.mark}", holder=True)
    deck = actor.place.deck if in_place and isinstance(actor.place, Aboard) else 0
    if actor.health and view.is_open(deck) and not is_on_art(scene, view, deck):
        scene.stamp(Layer.PANELS, box.square(), panel, (*INK, 190), radius=box.width // 5)
    if isinstance(actor, Crewmate):
        _crewmate(scene, box, view, actor, centre)
    elif not actor.health:
        _wreck(scene, box, actor)
    elif min(box.size) < _LEAST_FOR_FIGURE:
        _small_token(scene, box.square(), view, actor)
    else:
        _token(scene, box, view, actor, in_place and isinstance(actor.place, Zone), centre)
    side = max(26, min(box.size) * 2 // 5)
    if isinstance(actor, Token) and actor.captive:
        scene.stamp(Layer.BADGES, Box(box.right - side, box.top, side, side), icons.symbol, icons.lock, WHITE)
    if actor.health and actor.mark in marks_sought(view):
        scene.stamp(Layer.BADGES, Box(box.left - 2, box.top - 2, side, side), icons.symbol, icons.flag, GOLD)
    if targeted.get(actor.mark) and isinstance(actor, Crewmate) and min(box.size) >= _LEAST_FOR_FIGURE:
        _damage_due(scene, box.square(), targeted[actor.mark])
    elif actor.mark in targeted:
        scene.stamp(Layer.LINES, box.square().inset(-2), icons.symbol, icons.reticle, RED)
