"""The whole map. Tokens too many for their place move to a tray below it, so that none is hidden or tiny."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from itertools import combinations

from PIL import Image

from bot.burn_bryte.render import objectives, readouts, turrets
from bot.burn_bryte.render.alt import headline, stage
from bot.burn_bryte.render.crowds import in_order, is_a_melee, is_foe, packed, ranks
from bot.burn_bryte.render.declared import declared_damage
from bot.burn_bryte.render.frame import Frame, frame
from bot.burn_bryte.render.ground.own_map import is_on_art, shade_crowd
from bot.burn_bryte.render.lines import arrows_on_foot, threat_arrows, trails
from bot.burn_bryte.render.plans import signs
from bot.burn_bryte.render.plans.rooms import draw_ship, room_signs
from bot.burn_bryte.render.tokens import draw_actor
from bot.burn_bryte.render.zones.background import backdrop
from bot.burn_bryte.render.zones.labels import label
from bot.burn_bryte.render.zones.rings import CENTRE, ZoneMap, zone_slots
from bot.burn_bryte.rules.model.actors import Actor, Mark
from bot.burn_bryte.rules.model.places import MI_SPACE, Aboard, Place, Zone
from bot.burn_bryte.rules.model.state import View
from bot.narration.english import grouped
from bot.render.art import NO_ART, Gallery
from bot.render.geometry import Box, Size, grid
from bot.render.lettering import legible
from bot.render.palette import INK, PANEL, RULE, VIOLET, WHITE, mix
from bot.render.scene import Align, Layer, Scene
from bot.render.widgets import Cut, badge, header, panel

SMALLEST_TOKEN = signs.LEAST_FLOOR
_SMALLEST_IN_MELEE = 88
"""With no room for ranks and arrows, a token must be large enough to name its target."""
_TRAY_WIDTH = 1120
_TRAY_LANE = 76


def lay_out(view: View, art: Gallery = NO_ART) -> Scene:
    scene, whole = Scene(art), frame(view)
    header(scene, headline(view), *stage(view), legible(view.title, ""))
    scene.band(whole.bottom - scene.height)
    docks = tuple(sorted({zone.facing for zone in view.docking_zones}))
    scene.backdrop = partial(backdrop, zone_map=whole.zone_map, docks=docks) if whole.zone_map else _blueprint
    if not whole.zone_map and (view.is_open(1) or view.map_of(1)):
        scene.backdrop = partial(Image.new, "RGB", color=INK)
    crowds = grouped(view.everyone, lambda actor: actor.place)

    floors: dict[Place, Box] = {}
    occupied = {actor.place for actor in [*view.everyone, *view.fallen]}
    floors.update(draw_ship(scene, view, occupied).items())
    signs.key(scene, list(room_signs(view, whole).values()))
    readouts.corners(scene, view)
    objectives.list_objectives(scene, view)
    readouts.banner(scene, view)
    if whole.zone_map:
        floors[MI_SPACE] = readouts.status(scene, view)
    for token in view.fallen:  # A wreck is shown where it fell, unless that would crowd the living.
        crowd = [*crowds.get(token.place, ()), token]
        slots = _slots(whole, floors, token.place, crowd)
        if slots and (
            len(crowd) == 1 or isinstance(token.place, Zone) or slots[0].width >= _SMALLEST_IN_MELEE
        ):
            crowds[token.place] = crowd
    if whole.zone_map and MI_SPACE not in crowds:
        scene.write(floors[MI_SPACE], "quiet", 38, mix(VIOLET, PANEL, 0.4), Align.CENTRE)

    spots = _place(scene, view, whole, crowds, floors)
    if whole.zone_map:
        objectives.flag_zones(scene, view, whole.zone_map)
        label(scene, view.layout, docks, whole.zone_map, turrets.by_facing(view))
    threat_arrows(scene, view, spots)
    trails(scene, view, spots)
    return scene


def _blueprint(size: Size) -> Image.Image:
    """Squared paper, for a fight that has no space around it."""
    image, line = Image.new("RGB", size, INK), mix(INK, RULE, 0.24)
    for x in range(0, size[0], 40):
        image.paste(line, (x, 0, x + 2, size[1]))
    for y in range(0, size[1], 40):
        image.paste(line, (0, y, size[0], y + 2))
    return image


def _place(
    scene: Scene, view: View, whole: Frame, crowds: dict[Place, list[Actor]], floors: dict[Place, Box]
) -> dict[Mark, Box]:
    """Draw every token. Gives where each stands on the map, which for one in a tray is its stack."""
    targeted = declared_damage(view)
    crowds = {place: crowd if isinstance(place, Zone) else in_order(crowd) for place, crowd in crowds.items()}
    slots = {place: _slots(whole, floors, place, crowd) for place, crowd in crowds.items()}
    stacked = [place for place in crowds if not slots[place]]
    for place in stacked:
        slots[place] = (
            _slots(whole, floors, place, crowds[place][:1]) if isinstance(place, Zone) else [floors[place]]
        )
    boxes = iter(_parted([box for place in crowds for box in slots[place]]))
    spots: dict[Mark, Box] = {}
    for place, crowd in crowds.items():
        if place in stacked:
            room = whole.box(place) if isinstance(place, Aboard) else None
            spots |= dict.fromkeys(
                (actor.mark for actor in crowd), _stack(scene, next(boxes), len(crowd), room)
            )
            _tray(scene, view, place, crowd, targeted)
        else:
            spots |= {actor.mark: next(boxes) for actor in crowd}
            if isinstance(place, Aboard) and is_on_art(scene, view, place.deck):
                shade_crowd(scene, [spots[actor.mark] for actor in crowd])
    centre = whole.zone_map.centre if whole.zone_map else CENTRE
    for actor in (actor for place, crowd in crowds.items() if place not in stacked for actor in crowd):
        if isinstance(actor.place, Zone) and whole.zone_map:
            spots[actor.mark] = _stretched(scene, whole.zone_map, spots.pop(actor.mark), spots.values())
        draw_actor(scene, spots[actor.mark], view, actor, targeted, centre=centre)
    return spots


def _parted(boxes: list[Box]) -> list[Box]:
    """The tokens' squares, with any two that overlap across neighbouring rings made smaller."""
    for one, other in combinations(range(len(boxes)), 2):
        while boxes[one].overlaps(boxes[other]):
            boxes[one], boxes[other] = boxes[one].inset(1), boxes[other].inset(1)
    return boxes


def _stretched(scene: Scene, zones: ZoneMap, box: Box, others: Collection[Box]) -> Box:
    """A slot lengthened along its ring if there is space, so that the badges cover less of the ship."""
    across, down = (abs(here - middle) for here, middle in zip(box.centre, zones.centre, strict=True))
    for extra in (box.width // 4, box.width // 6, box.width // 10):
        longer = box.inset(-extra, 0) if down > across else box.inset(0, -extra)
        reach = max(math.dist(zones.centre, longer.at(x, y)) for x in (0.15, 0.85) for y in (0.1, 0.9))
        if (
            reach < zones.outer + 8
            and scene.is_free(longer)
            and not any(map(longer.inset(-3).overlaps, others))
        ):
            return longer
    return box


def _slots(whole: Frame, floors: dict[Place, Box], place: Place, crowd: Sequence[Actor]) -> list[Box]:
    """A square for each of the crowd, which is `in_order`. Empty if they would be too small to read."""
    if isinstance(place, Zone) and whole.zone_map:
        return list(zone_slots(whole.zone_map, place, len(crowd)))
    if not (floor := floors.get(place)):  # Someone fell on a deck that everyone else has left.
        return []
    largest = 104 if place == MI_SPACE else 92 if whole.zone_map and not whole.column else 128
    foes = sum(map(is_foe, crowd))
    facing = ranks(floor, foes, len(crowd) - foes, largest) if 0 < foes < len(crowd) else []
    least = _SMALLEST_IN_MELEE if is_a_melee(crowd) else SMALLEST_TOKEN
    return facing or packed(floor, len(crowd), largest, least)


def _stack(scene: Scene, floor: Box, count: int, room: Box | None) -> Box:
    """What stands in a place for the tokens in its tray. A room too small even for that is outlined."""
    if room and (floor.width < 36 or floor.height < 24):
        scene.stamp(Layer.BADGES, room, panel, (*WHITE, 50), WHITE, 6, 9)
        return room
    box = Box.around(floor.centre, min(floor.width - 2, 130), min(floor.height - 2, 60))
    return badge(scene, box, f"{count}▼", Cut.HOLLOW, WHITE, Align.CENTRE)


def _tray(
    scene: Scene, view: View, place: Place, crowd: Sequence[Actor], targeted: Mapping[Mark, int]
) -> None:
    columns = len(crowd) if 10 < len(crowd) <= 12 else 10
    side = _TRAY_WIDTH // columns
    foes = sum(map(is_foe, crowd))
    melee = is_a_melee(crowd) and max(foes, len(crowd) - foes) <= 10
    if melee:
        side = min(128, _TRAY_WIDTH // max(foes, len(crowd) - foes)) // 4 * 4
    height = 2 * side + _TRAY_LANE if melee else math.ceil(len(crowd) / columns) * side
    box = scene.band(height + 68)
    scene.band(14)
    match place:
        case Aboard():
            name = legible(view.place_name(place), signs.room_name(view.room(place), place.room))
        case Zone(facing, ring):
            name = legible(view.place_name(place), f"facing {facing + 1}, ring {ring + 1}")
        case _:
            name = view.place_name(place)
    scene.claim(box, f"tray {name}", holder=True)
    scene.stamp(Layer.PANELS, box, panel, PANEL, RULE)
    title, floor = box.inset(14, 8).cut_top(48)
    count = badge(scene, title.inset(0, 2), f"{len(crowd)}▼", Cut.HOLLOW, WHITE)
    scene.write(title.cut_left(count.width + 12)[1], name[0].upper() + name[1:], 40, WHITE)
    cells = (
        ranks(floor, foes, len(crowd) - foes, side)
        if melee
        else grid(floor, len(crowd), columns, (side, side))
    )
    spots = {actor.mark: cell.inset(4) for cell, actor in zip(cells, crowd, strict=True)}
    for actor in crowd:
        draw_actor(scene, spots[actor.mark], view, actor, targeted, in_place=False)
    if melee:
        arrows_on_foot(scene, view, spots)
