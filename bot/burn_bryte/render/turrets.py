"""Turrets. Each has an emblem, which tells it apart without colour: in its room, on its arc, and beside the
name of every facing that it can fire into.
"""

from itertools import cycle

from PIL import Image

from bot.burn_bryte.render import icons
from bot.burn_bryte.render.zones.arcs import arc
from bot.burn_bryte.render.zones.labels import Gun
from bot.burn_bryte.render.zones.rings import ZoneMap
from bot.burn_bryte.rules.enums import Reach
from bot.burn_bryte.rules.model.decks import Room
from bot.burn_bryte.rules.model.places import covers
from bot.burn_bryte.rules.model.state import View
from bot.render.geometry import Box, Size, step
from bot.render.lettering import fit, legible
from bot.render.palette import BLUE, GOLD, GREEN, INK, PINK, WHITE, Colour, mix
from bot.render.pen import Pen
from bot.render.scene import Layer, Scene

_COLOURS = (BLUE, PINK, GREEN, GOLD, WHITE)
_EMBLEMS = (icons.triangle, icons.ring, icons.square, icons.plus, icons.diamond, icons.hourglass)


def guns(view: View) -> dict[int, Gun]:
    """The emblem of each turret, by its room."""
    turrets = (index for index, room in enumerate(view.ship.rooms) if room.turret)
    return dict(zip(turrets, map(Gun, cycle(_EMBLEMS), cycle(_COLOURS)), strict=False))


def _can_fire(room: Room) -> bool:
    return not room.damaged and room.ammunition != 0


def _facings(view: View, room: Room) -> list[int]:
    assert room.turret
    every = range(len(view.layout.facings))
    return [facing for facing in every if covers(view.layout, room.turret.arc, room.facing, facing)]


def by_facing(view: View) -> list[list[Gun]]:
    """The guns that can fire into each facing now."""
    near, far = (fit(legible(name, "one"), 70, 28, 28)[0] for name in view.layout.rings[:2])
    only = {Reach.NEAR: near, Reach.FAR: far if len(view.layout.rings) == 2 else "far", Reach.BOTH: ""}
    found: list[list[Gun]] = [[] for _ in view.layout.facings]
    for index, gun in guns(view).items():
        room = view.ship.rooms[index]
        if room.turret and _can_fire(room):
            for facing in _facings(view, room):
                found[facing].append(gun._replace(only=only[room.turret.reach]))
    return found


def draw_arcs(scene: Scene, view: View, zones: ZoneMap) -> None:
    """A line across the facings that each turret covers, where its reach begins. Broken if it cannot fire."""
    every = guns(view)
    pitch = min(8 if zones.is_shrunk else 12, (24 if zones.is_shrunk else 36) / max(1, len(every)))
    for lane, (index, gun) in enumerate(every.items()):
        room = view.ship.rooms[index]
        assert room.turret
        radius = zones.radius(room.turret.reach is Reach.FAR) + (0 if zones.is_shrunk else 10) - lane * pitch
        covered = len(_facings(view, room))
        whole = covered == zones.facings
        # Each lane stops shorter than the last, so that the emblems at their ends stay apart.
        half = covered * zones.sweep / 2 - (0 if whole else 3 + min(lane * 6.5, zones.sweep / 3))
        middle = room.facing * zones.sweep
        arc(
            scene,
            radius,
            middle - half,
            middle + half,
            pitch * 0.66,
            gun.colour,
            _can_fire(room),
            zones.centre,
        )
        if not zones.is_shrunk:
            colour = gun.colour if _can_fire(room) else mix(gun.colour, INK, 0.5)
            for heading in [zones.sweep / 2 + lane * 6.5] if whole else [middle - half, middle + half]:
                spot = Box.around(step(zones.centre, heading, radius), 36, 36)
                scene.stamp(Layer.LINES, spot, icons.symbol, gun.emblem, colour)


def _barrels(size: Size, heading: int, colour: Colour) -> Image.Image:
    pen = Pen(size, size[0] / 100)
    for x in (41, 59):
        pen.line([(x, 50), (x, 8)], INK, 16)
        pen.line([(x, 50), (x, 8)], colour, 10)
    pen.disc((50, 54), 27, mix(colour, INK, 0.3), INK, 3)
    pen.disc((50, 54), 14, mix(colour, WHITE, 0.4))
    return pen.image().rotate(-heading, Image.Resampling.BICUBIC)


def mount_guns(scene: Scene, view: View, boxes: tuple[Box, ...]) -> None:
    """Put each gun outside the wall that is nearest to the way it points, if any wall is free."""
    for index, gun in guns(view).items():
        room, box = view.ship.rooms[index], boxes[index]
        heading = round(room.facing * 360 / len(view.layout.facings))
        for wall in sorted((0, 90, 180, 270), key=lambda wall: abs((wall - heading + 180) % 360 - 180)):
            spot = Box.around(step(box.edge_toward(step(box.centre, wall, 2000)), wall, 22), 64, 64)
            if not any(other.overlaps(spot.inset(12)) for other in boxes):
                colour = gun.colour if _can_fire(room) else mix(gun.colour, INK, 0.55)
                scene.stamp(Layer.PANELS, spot, _barrels, heading, colour)
                break
