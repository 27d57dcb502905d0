"""The whole map, from top to bottom: a battle in space, or one on the ground."""

from functools import partial

from bot.render.figures import portrait
from bot.render.geometry import Box, Point, grid
from bot.render.lettering import legible
from bot.render.palette import GOLD, GREEN, MUTED, PANEL, RED, RULE, STEEL, VIOLET, WHITE, mix
from bot.render.scene import MARGIN, WIDTH, Align, Layer, Scene
from bot.render.widgets import Cut, badge, header, panel
from bot.space_empires.render import planet, terrain
from bot.space_empires.render.alt import round_name
from bot.space_empires.render.beams import draw_beams
from bot.space_empires.render.counters import card
from bot.space_empires.render.looks import FIGURES, LIVERIES, colours_of
from bot.space_empires.render.zones import Block, Tray, add_trays, battle_line, counters, with_wrecks
from bot.space_empires.rules.enums import Fate, Phase, UnitKind, Zone
from bot.space_empires.rules.model.views import ColonyView, SideView, View

_INSIDE = WIDTH - 2 * MARGIN


def lay_out(view: View) -> Scene:
    scene = Scene()
    colony = view.colony
    invaded = colony and (view.phase is Phase.GROUND or colony.fate in {Fate.CAPTURED, Fate.DEFENDED})
    header(scene, *round_name(view), GREEN if invaded else GOLD, legible(view.title, ""))
    if colony and invaded:
        _ground(scene, view, colony)
    else:
        _space(scene, view)
    return scene


def _key(scene: Scene, *lines: Block) -> None:
    """How to read the figures on a name plate, by way of the first one."""
    tokens = (counter.token for line in lines if line.draw is card for counter in line.counters)
    if token := next((token for token in tokens if token.weapon_class and token.count), None):
        meaning = f"class {token.weapon_class}, attack {token.attack}, defense {token.defense}"
        text = f"{token.rating} = {meaning}. Boxes are hull."
        scene.write(scene.band(44), text, 34, MUTED, Align.CENTRE)


def _space(scene: Scene, view: View) -> None:
    attacker, defender = view.sides
    terrain.legend(scene, view.terrain)
    lines = []
    for side in view.sides:
        aloft = counters(view, side, Zone.LINE, Zone.ORBIT)
        ships = [counter for counter in aloft if counter.token.kind is not UnitKind.GROUND]
        lines.append(with_wrecks(view, side, ships, on_ground=False))
    upper, lower = (battle_line(line, _INSIDE, max(map(len, lines))) for line in lines)
    spots: dict[str, Point] = {}
    _banner(scene, scene.band(76), attacker)
    add_trays(scene, _rear(view, attacker), upward=True)
    if attacker.hidden:
        _unknown(scene, attacker)
    elif upper.counters:
        spots |= upper.place(scene, scene.band(upper.height + 8))
    else:
        _empty_side(scene, view)
    front = scene.band(124).inset(0, 20)
    _front(scene, front, view)
    if defender.hidden:
        _unknown(scene, defender)
    elif lower.counters:
        spots |= lower.place(scene, scene.band(lower.height + 8))
    elif not view.colony:
        _empty_side(scene, view)
    if view.colony:
        spots[""] = _world(scene, view.colony, view.phase, 220 if lower.counters or defender.hidden else 360)
    elif view.planet:
        disc = scene.band(180).square()
        scene.claim(disc, "planet")
        scene.stamp(Layer.FIGURES, disc, planet.globe, planet.BARREN, 0, 0)
    draw_beams(scene, view, spots)
    landed = [
        Tray(title, LIVERIES[side.seat].colour, counters(view, side, Zone.SURFACE))
        for title, side in (("LANDED", attacker), ("GARRISON", defender))
    ]
    add_trays(scene, [*landed, *_rear(view, defender)])
    _banner(scene, scene.band(76), defender)
    _key(scene, upper, lower)
    scene.band(6)
    terrain.surround(scene, view.terrain, round(front.centre[1]))


def _rear(view: View, side: SideView) -> list[Tray]:
    aboard = [
        counter
        for counter in counters(view, side, Zone.LINE, Zone.ORBIT)
        if counter.token.kind is UnitKind.GROUND
    ]
    return [
        Tray("SCREENED", LIVERIES[side.seat].colour, counters(view, side, Zone.SCREENED)),
        Tray("CLOAKED", VIOLET, counters(view, side, Zone.CLOAKED)),
        Tray("ABOARD", LIVERIES[side.seat].colour, aboard),
        Tray("RETREATED", MUTED, counters(view, side, Zone.RETREATED)),
        Tray("LOST", RED, counters(view, side, Zone.LOST)),
    ]


def _ground(scene: Scene, view: View, colony: ColonyView) -> None:
    scene.band(6)
    aloft, behind = [], []
    for side in view.sides:
        colour = LIVERIES[side.seat].colour
        screened = counters(view, side, Zone.SCREENED)
        ships = [counter for counter in screened if counter.token.kind is not UnitKind.GROUND]
        aloft += [Tray("IN ORBIT", colour, counters(view, side, Zone.LINE, Zone.ORBIT, Zone.CLOAKED) + ships)]
        behind += [
            Tray(
                "SCREENED", colour, [counter for counter in screened if counter.token.kind is UnitKind.GROUND]
            ),
            Tray("RETREATED", colour, counters(view, side, Zone.RETREATED)),
            Tray("LOST", colour, counters(view, side, Zone.LOST)),
        ]
    add_trays(scene, aloft)
    horizon = scene.band(planet.HORIZON)
    scene.backdrop = partial(planet.landscape, colony=colony, top=horizon.top)
    name, standing = planet.caption(colony, view.phase)
    scene.write(horizon.part(0, 0.04, 1, 0.28), name, 50, WHITE, Align.CENTRE)
    scene.write(horizon.part(0.3, 0.28, 0.7, 0.46), standing, 36, WHITE, Align.CENTRE)
    armies = [
        with_wrecks(view, side, counters(view, side, Zone.SURFACE), on_ground=True) for side in view.sides
    ]
    blocks = [battle_line(army, _INSIDE // 2 - 8, max(map(len, armies))) for army in armies]
    field = scene.band(max(120, *(block.height for block in blocks)) + 8)
    names = scene.band(124)
    spots: dict[str, Point] = {}
    for index, (side, block) in enumerate(zip(view.sides, blocks, strict=True)):
        half = (index / 2, 0, index / 2 + 0.5, 1)
        area = field.part(*half)
        if block.counters:
            spots |= block.place(scene, area)
        else:
            scene.write(area, "No troops left", 42, MUTED, Align.CENTRE)
        name_row, tally_row = names.part(*half).inset(10, 6).cut_top(62)
        colours = LIVERIES[side.seat]
        badge(
            scene,
            name_row.inset(0, 4),
            f" {legible(side.name, colours.role)} ",
            colours.cut,
            colours.colour,
            Align.CENTRE,
        )
        scene.write(tally_row, _losses(side), 36, MUTED, Align.CENTRE)
    draw_beams(scene, view, spots)
    if view.result or view.turn:
        _front(scene, scene.band(84), view)
    add_trays(scene, behind)
    scene.band(12)


def _losses(side: SideView) -> str:
    return f"lost {side.lost} · {side.lost_cp} CP" if side.lost else ""


def _banner(scene: Scene, row: Box, side: SideView) -> None:
    colours = LIVERIES[side.seat]
    row = row.inset(6, 12)
    losses = scene.write(row.part(0.65, 0, 1, 1), _losses(side), 38, MUTED, Align.RIGHT)
    role = badge(scene, row, colours.role.upper(), colours.cut, colours.colour)
    name = legible(side.name, colours.role)
    rest = Box(role.right + 14, row.top, losses.left - role.right - 34, row.height)
    if side.owners:
        for ally, owner in enumerate(side.owners):
            share = rest._replace(width=rest.width // (len(side.owners) - ally) - 24)
            colour = colours_of(side.seat, ally).colour
            used = scene.write(share, legible(owner.name, f"Ally {ally + 1}"), 46, colour, least=26)
            rest = rest.cut_left(used.width + 24)[1]
    elif name != colours.role:
        scene.write(rest, name, 46, colours.colour, least=34)


def _front(scene: Scene, row: Box, view: View) -> None:
    """The line between the fleets: the result, whose shot it is, or how the numbers stand."""
    ribbon = row.inset(0, 14)
    attacker, defender = view.sides
    if view.result:
        headline = legible(view.result.headline, "The battle is over")
        scene.stamp(Layer.PANELS, row.inset(0, 6), panel, PANEL, GOLD, 3)
        scene.write(ribbon.inset(20, 0), headline, 46, GOLD, Align.CENTRE, least=26)
        return
    left, right = row.left, row.right
    if view.turn:
        names = (one.counter for side in view.sides for one in side.tokens if one.mark == view.turn.mark)
        text = f"{legible(next(names, ''), '') or view.turn.mark} to fire · class {view.turn.weapon_class}"
        left = badge(scene, ribbon, text, Cut.HOLLOW, GOLD).right + 12
    elif view.phase is Phase.SPACE:
        left = _strength(scene, ribbon.part(0, 0, 0.48, 1), attacker, Align.LEFT).right + 12
        right = _strength(scene, ribbon.part(0.52, 0, 1, 1), defender, Align.RIGHT).left - 12
    rule = Box(left, round(row.centre[1]) - 1, right - left, 3)
    scene.stamp(Layer.SCENERY, rule, panel, (*mix(RULE, WHITE, 0.2), 130), radius=0)


def _strength(scene: Scene, box: Box, side: SideView, align: Align) -> Box:
    colours = LIVERIES[side.seat]
    text = f"{'▼' if colours.heading else '▲'} {side.firing} fighting"
    text += " · bonus +1" if side.fleet_size_bonus else ""
    return badge(scene, box.inset(0, 4), text, Cut.HOLLOW, colours.colour, align)


def _unknown(scene: Scene, side: SideView) -> None:
    """Draw a fleet that is not yet revealed as five blips, whatever it holds."""
    colours = LIVERIES[side.seat]
    contacts, words = scene.band(240).inset(0, 10).cut_top(160)
    for cell in grid(contacts, 5, 5, (190, 160)):
        shade = mix(colours.colour, STEEL, 0.4)
        scene.stamp(Layer.FIGURES, cell.square(), portrait, FIGURES["contact"], shade, colours.heading, 0.55)
        scene.write(cell.inset(40), "?", 64, colours.colour, Align.CENTRE)
    text = "Fleet ready, and hidden" if side.ready else "Mustering in secret"
    scene.write(words, text, 44, WHITE if side.ready else MUTED, Align.CENTRE)


def _empty_side(scene: Scene, view: View) -> None:
    text = "No fleet entered yet" if view.phase is Phase.MUSTER else "No ships in the line"
    scene.write(scene.band(120), text, 42, MUTED, Align.CENTRE)


def _world(scene: Scene, colony: ColonyView, phase: Phase, side: int) -> Point:
    row = scene.band(side).inset(170 - side // 4, 0)
    disc, words = row.cut_left(side)
    scene.claim(disc, "planet")
    if colony.fate is Fate.SHATTERED:
        scene.stamp(Layer.FIGURES, disc, planet.rubble)
    else:
        ruined = colony.fate is Fate.DESTROYED
        fires = 7 if ruined else min(5, (colony.starting_cp - colony.cp + 1) // 2)
        cities = 0 if ruined else min(24, 1 + 2 * colony.cp)
        scene.stamp(Layer.FIGURES, disc, planet.globe, planet.planet_colours(colony), cities, fires)
    name, standing = planet.caption(colony, phase)
    first, second = words.inset(20, (side - 124) // 2).cut_top(70)
    scene.write(first, name, 58, WHITE)
    scene.write(second, standing, 42, MUTED if colony.cp == colony.starting_cp else GOLD)
    return disc.centre
