"""The figures around the zones: the pools in the corners, what is coming, the ship's state and MI space."""

from PIL import Image

from bot.burn_bryte.render import icons
from bot.burn_bryte.render.declared import THREATS, incoming
from bot.burn_bryte.render.frame import frame
from bot.burn_bryte.render.turrets import guns
from bot.burn_bryte.render.zones.rings import AREA
from bot.burn_bryte.rules.combat.endings import HEADLINES
from bot.burn_bryte.rules.combat.threats import standing
from bot.burn_bryte.rules.enums import DRAWS, WINS, Aim
from bot.burn_bryte.rules.model.actors import MI
from bot.burn_bryte.rules.model.state import View
from bot.render.geometry import Box, Size
from bot.render.lettering import legible, text_width
from bot.render.palette import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PANEL,
    RED,
    RULE,
    VIOLET,
    WHITE,
    Colour,
    mix,
)
from bot.render.scene import MARGIN, Align, Layer, Scene
from bot.render.widgets import burst, gauge, panel


def _reading(scene: Scene, box: Box, align: Align, name: str, amount: int, most: int, colour: Colour) -> None:
    label, value = box.cut_top(44)
    scene.write(label, name, 36, MUTED, align)
    if 0 < most <= 6:
        gauge(scene, value.inset(0, 11), amount, most, colour, align=align)
    else:
        scene.write(value, f"{amount}/{most}" if most else str(amount), 50, colour, align)


def corners(scene: Scene, view: View) -> None:
    """The pools above the map; and below it the ship's escape, its seizure, and the key to its turrets."""
    ship, house, column = view.ship, view.house, frame(view).column
    upper = Box(MARGIN, AREA.top + 4, AREA.width - 2 * MARGIN, 100)
    _reading(scene, upper.cut_left(230)[0], Align.LEFT, "Advantages", view.advantages, ship.livability, GOLD)
    _reading(scene, upper.cut_left(upper.width - 230)[1], Align.RIGHT, "Collapse", view.collapse, 0, ORANGE)
    if view.on_foot:
        return
    lower = (
        column.cut_top(column.height - 130)[1].cut_top(100)[0]
        if column
        else upper._replace(top=AREA.bottom - 104)
    )
    left, right = lower.cut_left(230)[0], lower.cut_left(lower.width - 230)[1]
    if view.can_escape:
        _reading(scene, left, Align.LEFT, "Escape", ship.charges, house.escape_charges, GREEN)
    if ship.held:
        _reading(scene, right, Align.RIGHT, "Seizure", ship.held, house.seize_rounds, RED)
    elif emblems := list(guns(view).values())[:5]:
        name, row = right.cut_top(44)
        scene.write(name, "Turret arcs", 34, MUTED, Align.RIGHT)
        for index, gun in enumerate(reversed(emblems), 1):
            spot = Box(row.right - 44 * index, row.top + 8, 38, 38)
            scene.stamp(Layer.BADGES, spot, icons.symbol, gun.emblem, gun.colour)


def _threat_icon(size: Size, aim: Aim) -> Image.Image:
    return (
        burst(size, RED) if aim is Aim.ATTACK else icons.symbol(size, THREATS[aim].icon, THREATS[aim].colour)
    )


def banner(scene: Scene, view: View) -> None:
    """How the battle ended, or else what the enemy has declared."""
    if view.ending:
        colour = GREEN if view.ending in WINS else MUTED if view.ending in DRAWS else RED
        strip = scene.band(84).inset(0, 6)
        scene.stamp(Layer.PANELS, strip, panel, mix(INK, colour, 0.14), colour, 3)
        words = legible(view.headline, HEADLINES[view.ending])
        scene.write(strip.inset(16, 0), words, 54, colour, Align.CENTRE, tight=True)
        return
    coming = incoming(view)
    if not coming:
        return
    rows = [coming] if len(coming) <= 4 else [coming[: len(coming) // 2], coming[len(coming) // 2 :]]
    strip = scene.band(24 + 60 * len(rows)).inset(0, 6)
    scene.stamp(Layer.PANELS, strip, panel, mix(INK, RED, 0.14), mix(INK, RED, 0.7), 3)
    for index, row in enumerate(rows):
        line = Box(strip.left + 10, strip.top + 6 + 60 * index, strip.width - 20, 60)
        widths = {size: sum(text_width(text, size) + size + 34 for _, text in row) for size in range(20, 48)}
        size = max(size for size, width in widths.items() if width <= line.width)
        line = line.cut_left((line.width - widths[size] + 26) // 2)[1]
        for aim, text in row:
            spot, line = line.cut_left(size + 8)
            scene.stamp(Layer.BADGES, spot.inset(3).square(), _threat_icon, aim)
            line = line.cut_left(scene.write(line, text, size, WHITE).width + 26)[1]


def _meter(scene: Scene, row: Box, name: str, left: int, most: int, colour: Colour, lost: int) -> None:
    label, cells = row.cut_left(250)
    scene.write(label.part(0, 0, 0.58, 1), name, 36, MUTED)
    scene.write(label.part(0.58, 0, 0.96, 1), str(left), 44, colour, Align.RIGHT)
    if most or left:
        gauge(scene, cells.inset(0, 10), left, most, colour, lost)


def status(scene: Scene, view: View) -> Box:
    """The ship's panel, and MI space. Gives the floor of MI space."""
    ship = view.ship
    if column := frame(view).column:
        vessel, mind = (Box(column.left, column.top + top, column.width, 170) for top in (56, 244))
    else:
        vessel, mind = scene.band(190).inset(0, 6).cut_top(170)[0].cut_left(610)
        vessel = vessel._replace(width=vessel.width - 12)
    scene.claim(vessel, "panel ship", holder=True)
    scene.stamp(Layer.PANELS, vessel, panel, PANEL, RULE)
    name, meters = vessel.inset(18, 8).cut_top(54)
    scene.write(name, legible(ship.name, "The ship"), 44, WHITE, least=32)
    health, shields = meters.cut_top(50)
    lost = 0 if ship.had_mi_health is None else ship.had_mi_health - ship.mi_health
    failing = ship.mi_health * 3 <= ship.most_mi_health
    _meter(scene, health, "MI", ship.mi_health, ship.most_mi_health, RED if failing else BLUE, lost)
    spent = 0 if ship.had_shields is None else ship.had_shields - ship.shields
    _meter(scene, shields, "Shields", ship.shields, ship.most_shields, WHITE, spent)

    scene.claim(mind, "panel MI space", holder=True)
    scene.stamp(Layer.PANELS, mind, panel, mix(INK, (110, 50, 200), 0.26), mix(INK, VIOLET, 0.7))
    core, floor = mind.inset(12, 8).cut_left(160)
    name, heart = core.cut_top(44)
    scene.write(name, "MI space", 36, VIOLET, Align.CENTRE)
    heart = heart.square().inset(4)
    scene.stamp(Layer.FIGURES, heart, icons.symbol, icons.mind, VIOLET if ship.mi_health else RULE)
    if any(
        intent.target == MI
        for token in view.enemies
        for intent in standing(token)
        if intent.aim is Aim.ATTACK
    ):
        scene.stamp(Layer.LINES, heart.inset(-3), icons.symbol, icons.reticle, RED)
    return floor
