"""What each look is made of, and how an area's name changes it."""

import re
from typing import NamedTuple

from bot.burn_bryte.render.ground import floors, props
from bot.burn_bryte.render.ground.floors import Floor
from bot.burn_bryte.render.ground.props import Prop
from bot.burn_bryte.rules.enums import Look
from bot.render.palette import Colour
from bot.rules.core.names import fold


class GroundStyle(NamedTuple):
    colour: Colour
    floor: Floor
    beyond: tuple[Prop, ...]
    """What fills the picture outside the areas."""
    dressing: tuple[Prop, ...]
    """What stands along an area's edges."""
    cover: tuple[Prop, ...]
    difficult: Prop = props.rubble
    natural: bool = False
    """Its edges are ragged, and nothing stands in line."""
    centrepiece: Prop | None = None
    bunting: bool = False
    danger: Prop = props.gap


STYLES = {
    Look.STREET: GroundStyle(
        (70, 76, 96),
        floors.road,
        (props.roof,),
        (props.lamp, props.car, props.tree),
        (props.car, props.crates, props.barrels),
    ),
    Look.MARKET: GroundStyle(
        (112, 88, 72),
        floors.cobbles,
        (props.roof,),
        (props.stall, props.parasol, props.stall),
        (props.stall, props.stall, props.crates),
        bunting=True,
    ),
    Look.WILDS: GroundStyle(
        (66, 98, 56),
        floors.grass,
        (props.tree,),
        (props.fern, props.tree, props.mushrooms),
        (props.tree, props.rock),
        props.bog,
        natural=True,
        danger=props.thorns,
    ),
    Look.DESERT: GroundStyle(
        (142, 104, 66),
        floors.sand,
        (props.crag,),
        (props.fern, props.rock),
        (props.rock,),
        natural=True,
        danger=props.hole,
    ),
    Look.CAVE: GroundStyle(
        (72, 66, 88),
        floors.bedrock,
        (props.crag,),
        (props.crystals, props.mushrooms, props.crystals),
        (props.rock,),
        natural=True,
        danger=props.hole,
    ),
    Look.HALL: GroundStyle(
        (92, 82, 90),
        floors.tiles,
        (props.masonry,),
        (props.brazier, props.pillar),
        (props.pillar, props.table),
    ),
}


class _Motif(NamedTuple):
    """What an area with one of these words in its name has, in place of its look's own."""

    words: str
    floor: Floor | None = None
    dressing: tuple[Prop, ...] | None = None
    centrepiece: Prop | None = None
    difficult: Prop | None = None
    danger: Prop | None = None


_MOTIFS = (
    _Motif("lava magma forge furnace smelter reactor coal ember volcano", None, (), danger=props.embers),
    _Motif(
        "gantry catwalk walkway scaffold platform ramp crane", floors.grating, (props.barrels, props.lamp)
    ),
    _Motif("bridge pier dock jetty quay stage deck balcony", floors.planks, (props.barrels, props.lamp)),
    _Motif(
        "river rapid canal pool lake stream ford pond sluice", floors.water, (), None, props.reeds, props.eddy
    ),
    _Motif("stall market bazaar shop arcade", floors.cobbles, STYLES[Look.MARKET].dressing),
    _Motif("plaza square fountain courtyard", floors.slabs, None, props.fountain),
    _Motif("road street avenue highway crossing", floors.road, STYLES[Look.STREET].dressing),
    _Motif(
        "alley yard warehouse depot store cargo crate shed hold bay",
        floors.slabs,
        (props.crates, props.barrels),
    ),
    _Motif("bar table cantina tavern cafe booth", floors.planks, (props.table,)),
    _Motif(
        "house office room lobby vault kitchen lab clinic corridor cell cellar",
        floors.tiles,
        (props.table, props.crates),
    ),
    _Motif("pit chasm cliff ledge ravine", None, (), danger=props.hole),
    _Motif("quicksand", floors.sand, (), danger=props.eddy),
    _Motif("roof rooftop", floors.slabs, (props.lamp, props.barrels)),
    _Motif("ruin temple shrine colonnade", floors.slabs, (props.pillar, props.fern)),
    _Motif("tree treeline grove wood forest garden park", None, (props.tree, props.fern)),
    _Motif("camp campfire", None, (props.crates, props.fern), props.brazier),
)


def style_of(look: Look, name: str) -> GroundStyle:
    """The look's style, for an area of that name."""
    style, words = STYLES[look], {word.removesuffix("s") for word in re.findall(r"\w+", fold(name))}
    motif = next((each for each in _MOTIFS if not words.isdisjoint(each.words.split())), None)
    if motif is None:
        return style
    built = motif.floor in (floors.grating, floors.planks) and props.table not in (motif.dressing or ())
    return style._replace(
        cover=(props.crates, props.barrels) if built else style.cover,
        danger=motif.danger or (props.gap if built else style.danger),
        difficult=motif.difficult or style.difficult,
        floor=motif.floor or style.floor,
        dressing=style.dressing if motif.dressing is None else motif.dressing,
        centrepiece=motif.centrepiece,
    )
