"""The decks in play: each room with its name, station and hazards."""

from collections.abc import Sequence

from PIL import Image

from bot.burn_bryte.render import icons, turrets
from bot.burn_bryte.render.frame import Frame, Placed, frame
from bot.burn_bryte.render.ground.areas import mark_area, mark_borders
from bot.burn_bryte.render.ground.own_map import field, is_on_art
from bot.burn_bryte.render.ground.scenery import Area, scenery
from bot.burn_bryte.render.objectives import places_sought
from bot.burn_bryte.render.plans.doors import draw_doors
from bot.burn_bryte.render.plans.hull import WALL, hull, walls
from bot.burn_bryte.render.plans.signs import LEAST_FLOOR, Sign, hang, room_name, signs
from bot.burn_bryte.render.terrain import SYMBOLS
from bot.burn_bryte.render.tokens import FIGURES
from bot.burn_bryte.render.zones.labels import Gun
from bot.burn_bryte.rules.enums import Station, Terrain
from bot.burn_bryte.rules.model.decks import Room
from bot.burn_bryte.rules.model.places import Aboard, Place
from bot.burn_bryte.rules.model.state import View
from bot.burn_bryte.rules.model.terrain import WORDS
from bot.render.figures import portrait
from bot.render.geometry import Box, Point, Size, bearing, between, grid, rounded, step
from bot.render.lettering import legible, text_width
from bot.render.palette import BLUE, GOLD, GREEN, INK, MUTED, ORANGE, PANEL, RED, VIOLET, WHITE, Colour, mix
from bot.render.pen import Pen
from bot.render.scene import Align, Layer, Scene
from bot.render.widgets import Cut, badge, badge_width, panel

_STATIONS: dict[Station, tuple[icons.Icon, Colour]] = {
    Station.HOLD: (icons.crate, MUTED),
    Station.COCKPIT: (icons.helm, WHITE),
    Station.ENGINE: (icons.cog, WHITE),
    Station.JACK: (icons.mind, VIOLET),
    Station.AIRLOCK: (icons.anchor, GOLD),
    Station.MODULE: (icons.bolt, MUTED),
}
_ICE: Colour = (190, 232, 255)

Emblem = tuple[icons.Icon | None, Colour, str]
"""Something shown on a room's floor, and its name. With no icon, the name is written."""


def hazards(room: Room) -> list[tuple[icons.Icon, Colour, str]]:
    possible = (
        (room.fire, icons.flame, RED, "fire"),
        (room.breach, icons.hole, _ICE, "breach"),
        (room.damaged, icons.spanner, ORANGE, "damaged"),
        (room.sealed, icons.lock, WHITE, "sealed"),
        (room.forced, icons.broken_lock, ORANGE, "forced"),
    )
    return [(icon, colour, word) for present, icon, colour, word in possible if present]


def _floor(size: Size, colour: Colour, fire: bool, breach: bool, damaged: bool, sealed: bool) -> Image.Image:
    width, height = size
    pen = Pen(size, zoom=2)
    pen.slab(((0, 0), size), 0, (104, 22, 26) if fire else (0, 0, 0) if breach else mix(PANEL, colour, 0.07))
    if damaged:
        for x in range(-height, width, 34):
            pen.line([(x, height), (x + height, 0)], (150, 58, 28) if fire else (92, 56, 34), 11)
    if breach:
        for across, down in ((0, 0.45), (0.25, 1), (0.8, 1), (1, 0.6)):
            end, middle = (across * width, down * height), (width / 2, height * 0.62)
            kink = between(middle, end, 0.55)
            pen.line(
                [middle, (kink[0] + 7, kink[1] - 8), (kink[0] - 5, kink[1] + 6), end], mix(_ICE, INK, 0.45), 2
            )
    if fire:
        for paint, rise in (((214, 70, 30), 44), (ORANGE, 22)):
            for x in range(rise // 3, width + 12, 26):
                tip = x + 5, height - rise * (0.6 + x * 7 % 5 / 10)
                pen.shape(rounded([tip, tip, (x + 20, height + 9), (x - 20, height + 9)], 2), paint)
    edge = WHITE if sealed else RED if fire else _ICE if breach else mix(PANEL, colour, 0.6)
    pen.slab(((0, 0), size), 9, None, edge, 5 if sealed else 2.5)
    image = pen.image()
    image.putalpha(panel(size, WHITE, radius=9).getchannel("A"))
    return image


def _show(scene: Scene, floor: Box, emblems: Sequence[Emblem], occupied: bool) -> Box:
    """Large in an empty room, and otherwise in a column beside whoever is there. Gives the floor left."""
    count = len(emblems)
    if occupied:
        side = min(max(36, floor.width // 5), 56, floor.height // count, floor.width - LEAST_FLOOR)
        rest, space = floor.cut_left(floor.width - side)
        columns = 1
    else:
        side, columns = max(
            (min(72, floor.width // columns, floor.height // -(-count // columns)), columns)
            for columns in range(1, count + 1)
        )
        rest = space = floor
    if side < 14:  # The floor's own pattern and the alt text still tell of any hazard.
        return floor
    for spot, (icon, tint, word) in zip(grid(space, count, columns, (side, side)), emblems, strict=True):
        if icon:
            scene.claim(spot, word)
            scene.stamp(Layer.BADGES, spot.inset(side // 14), icons.symbol, icon, tint)
        else:
            scene.write(spot, word, 44, tint, Align.CENTRE, least=8, tight=True)
    return rest


def _furnish(
    scene: Scene, box: Box, room: Room, sign: Sign, gun: Gun | None, occupied: bool, sought: bool
) -> Box:
    """Name the room and show its state. Gives the floor that is left for tokens."""
    colour = gun.colour if gun else _STATIONS[room.plan.station][1]
    scene.stamp(Layer.PANELS, box, _floor, colour, room.fire, bool(room.breach), room.damaged, room.sealed)
    if sought:
        scene.stamp(Layer.PANELS, box, panel, (*GOLD, 26), GOLD, 5, 9)
    floor = hang(scene, _inside(box), sign, WHITE if room.fire else mix(colour, WHITE, 0.35))
    emblems: list[Emblem] = [(icons.flag, GOLD, "objective")] if sought else []
    emblems += [(*SYMBOLS[kind], WORDS[kind]) for kind in Terrain if kind in room.plan.terrain]
    if gun:
        emblems.append((gun.emblem, colour, "turret"))
    if room.ammunition is not None:
        emblems.append((None, WHITE if room.ammunition else RED, f"×{room.ammunition}"))
    if emblems := [*emblems, *hazards(room)]:
        return _show(scene, floor, emblems, occupied)
    if not occupied and (side := min(*floor.size, max(60, min(box.size) // 3))) > 30:
        spot, icon = Box.around(floor.centre, side, side), _STATIONS[room.plan.station][0]
        scene.stamp(Layer.PANELS, spot.inset(5), icons.symbol, icon, mix(PANEL, colour, 0.34), False)
    return floor


def _inside(box: Box) -> Box:
    return box.inset(4, 1) if min(box.size) > 60 else box


def room_signs(view: View, whole: Frame) -> dict[Aboard, Sign]:
    boxes = {Aboard(n, deck.number): box for deck in whole.decks for n, box in enumerate(deck.boxes)}
    needs = tuple(
        (room_name(view.room(place), place.room), *_inside(box.inset(WALL)).size)
        for place, box in boxes.items()
    )
    return dict(zip(boxes, signs(needs), strict=True))


def _build(scene: Scene, view: View, placed: Placed, ringed: bool) -> None:
    """The hull, walls or scenery, under the deck's name if it needs one."""
    deck = view.decks[placed.number - 1] if placed.number else None
    # Measured from the area, so that a deck which only moves is not drawn again.
    area = Box(0, 0, *placed.area.size)
    boxes = tuple(box.moved(-placed.area.left, -placed.area.top) for box in placed.boxes)
    if deck and deck.map and (art := scene.art.get(deck.map.picture)):
        boxes = tuple(box.moved(-placed.grid.left, -placed.grid.top) for box in placed.boxes)
        scene.stamp(Layer.SCENERY, placed.grid, field, art, boxes)
    elif deck and deck.look:
        plans = (room.plan for room in deck.rooms)
        areas = (Area(box, plan.name, plan.terrain) for box, plan in zip(boxes, plans, strict=True))
        scene.stamp(Layer.SCENERY, placed.area, scenery, deck.look, tuple(areas))
        mark_borders(scene, placed.boxes)
    elif deck and not deck.mark:
        scene.stamp(Layer.SCENERY, placed.area, walls, boxes)
    else:
        powered = view.find(deck.mark) is not None if deck else view.ship.mi_health > 0
        scene.stamp(Layer.SCENERY, placed.area, hull, boxes, powered, area, ORANGE if deck else BLUE, ringed)
    if not (title := placed.title):
        return
    name = legible(
        deck.name if deck else view.ship.name, "The site" if deck and not deck.mark else "The ship"
    )
    held = f" held {deck.held}/{view.house.seize_rounds}" if deck and deck.held else ""
    mark = deck.mark if deck else ""
    name = name.removesuffix(f" {mark}")
    extras = (badge_width(mark, 44) + 8 if mark else 0) + (text_width(held, 34) if held else 0)
    title = title.cut_left(max(0, title.width - extras - text_width(name, 44)) // 2)[1]
    if mark:
        title = title.cut_left(badge(scene, title.inset(0, 4), mark, Cut.POINTED, ORANGE).width + 8)[1]
    if held:
        title = title._replace(width=title.width - scene.write(title, held, 34, GREEN, Align.RIGHT).width)
    scene.write(title, name, 44, ORANGE if mark else WHITE, least=32, tight=True)


def draw_ship(scene: Scene, view: View, occupied: set[Place]) -> dict[Aboard, Box]:
    """Draw every deck in play. Gives each room's floor."""
    whole, sought, guns = frame(view), places_sought(view), turrets.guns(view)
    for placed in whole.decks:
        _build(scene, view, placed, ringed=bool(whole.zone_map and not whole.zone_map.is_shrunk))
        if not placed.number:
            turrets.mount_guns(scene, view, placed.boxes)
    if zones := whole.zone_map:
        turrets.draw_arcs(scene, view, zones)
        if zones.is_shrunk:
            scene.stamp(Layer.FIGURES, Box.around(zones.centre, 116, 116), portrait, FIGURES["gunship"], BLUE)
    floors = {}
    for place, sign in room_signs(view, whole).items():
        box, gun = whole.box(place), None if place.deck else guns.get(place.room)
        scene.claim(box, f"room {place.room}" + (f" of deck {place.deck}" if place.deck else ""), holder=True)
        box, room = box.inset(WALL), view.room(place)
        if view.is_open(place.deck) or is_on_art(scene, view, place.deck):
            floors[place] = mark_area(scene, box, _inside(box), room, sign, place in sought, hazards(room))
        else:
            floors[place] = _furnish(scene, box, room, sign, gun, place in occupied, place in sought)
    draw_doors(scene, view, whole)
    return floors


def skin_toward(view: View, point: Point) -> Point:
    """Where a line from `point` to the middle of the ship first meets a room, or the shrunken hub."""
    whole = frame(view)
    assert whole.zone_map
    centre = whole.zone_map.centre
    if whole.zone_map.is_shrunk:
        return step(centre, bearing(centre, point), 44)
    entries = (box.inset(-4).entry(point, centre) for box in whole.decks[0].boxes)
    return between(point, centre, min((share for share in entries if share is not None), default=1))
