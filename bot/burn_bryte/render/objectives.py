"""Objectives: a line for each below the map, and a flag on whatever they are about."""

from bot.burn_bryte.render import icons
from bot.burn_bryte.render.zones.arcs import arc
from bot.burn_bryte.render.zones.rings import ZoneMap
from bot.burn_bryte.rules.enums import Status
from bot.burn_bryte.rules.model.actors import Mark
from bot.burn_bryte.rules.model.places import Place, Zone
from bot.burn_bryte.rules.model.state import Objective, View
from bot.burn_bryte.rules.objectives import wording
from bot.burn_bryte.rules.objectives.table import rule_for
from bot.render.geometry import Box, step
from bot.render.lettering import legible, text_width
from bot.render.palette import GOLD, GREEN, INK, MUTED, RED, WHITE, mix
from bot.render.scene import Align, Layer, Scene
from bot.render.widgets import gauge, panel

_LOOKS = {Status.OPEN: (icons.flag, GOLD), Status.MET: (icons.tick, GREEN), Status.FAILED: (icons.cross, RED)}
_ROW = 58


def shown(view: View) -> list[Objective]:
    """The objectives that anyone may see. A map shows no secret one, even from the GM's view."""
    return [each for each in view.objectives if not each.secret]


def places_sought(view: View) -> set[Place]:
    return {each.place for each in shown(view) if each.status is Status.OPEN and each.place}


def marks_sought(view: View) -> set[Mark]:
    return {mark for each in shown(view) if each.status is Status.OPEN for mark in each.marks}


def flag_zones(scene: Scene, view: View, zones: ZoneMap) -> None:
    """Edge each zone that an objective is about in gold, with a flag at its end."""
    for zone in (place for place in places_sought(view) if isinstance(place, Zone)):
        start, end = (zone.facing - 0.5) * zones.sweep, (zone.facing + 0.5) * zones.sweep
        for radius in (zones.radius(zone.ring) + 4, zones.radius(zone.ring + 1) - 4):
            arc(scene, radius, start, end, 6, GOLD, True, zones.centre)
        spot = Box.around(step(zones.centre, end - zones.sweep / 8, zones.radius(zone.ring + 0.5)), 48, 48)
        scene.stamp(Layer.LINES, spot, icons.symbol, icons.flag, GOLD)


def list_objectives(scene: Scene, view: View) -> None:
    if not (objectives := shown(view)):
        return
    strip = scene.band(24 + _ROW * len(objectives)).inset(0, 6)
    scene.claim(strip, "panel objectives", holder=True)
    scene.stamp(Layer.PANELS, strip, panel, mix(INK, GOLD, 0.09), mix(INK, GOLD, 0.6), 3)
    for index, objective in enumerate(objectives):
        icon, colour = _LOOKS[objective.status]
        spot, line = Box(strip.left + 12, strip.top + 6 + _ROW * index, strip.width - 30, _ROW).cut_left(_ROW)
        scene.stamp(Layer.BADGES, spot.inset(7), icons.symbol, icon, colour)
        words = wording.standing(view, objective)
        if text_width(words, 30) > 0.4 * line.width:
            words = wording.standing(view, objective, units=False)
        used = scene.write(line.part(0.6, 0, 1, 1), words, 36, colour, Align.RIGHT, least=30, tight=True)
        line = line._replace(width=line.width - used.width - 14)
        done, steps = wording.fraction(view, objective)
        if steps and objective.status is Status.OPEN:
            line, bar = line.cut_left(line.width - min(170, 36 * steps + 2))
            gauge(scene, bar.inset(0, 15), min(done, steps), steps, GOLD, align=Align.RIGHT)
        name = legible(wording.title(objective.spec), rule_for(objective).label)
        ink = WHITE if objective.status is Status.OPEN else MUTED
        scene.write(line._replace(width=line.width - 10), name, 40, ink, least=32, tight=True)
