"""The scenario that a quick fight's form describes, and how it is read back."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from bot.burn_bryte.preparing import blocks
from bot.burn_bryte.preparing.quick import details, groups, setting
from bot.burn_bryte.preparing.quick.enemies import Recruit, carrying, recruit
from bot.burn_bryte.preparing.quick.groups import NoSuchPlace
from bot.burn_bryte.preparing.quick.phrases import Unclear, capitalised, tidied
from bot.burn_bryte.preparing.quick.setting import Setting
from bot.burn_bryte.rules.enums import MOST_TOKENS, Body, Side
from bot.burn_bryte.rules.model import lookup
from bot.burn_bryte.rules.model.content import Library, Scenario, Site
from bot.burn_bryte.rules.model.places import Aboard, Place, Zone, is_away
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.model.terrain import with_terrain
from bot.burn_bryte.rules.ruleset import RULES
from bot.burn_bryte.rules.setup.forces import usual_place
from bot.content.library import merge
from bot.narration.english import joined, listing
from bot.narration.markdown import shorten
from bot.rules.core.entries import LONGEST_NAME
from bot.rules.core.prompts import Text

QUICK_FIGHT = Scenario(
    name="quick-fight", title="Quick fight", summary="Type where it is and who is there, and begin."
)
FIELDS = (
    Text(
        setting.FIELD,
        "Where",
        800,
        required=False,
        example="Market: Stalls (cover), Plaza, Gantry (hard to cross)",
        hint="Areas in order, the crew's first. Or a site, or “space”, or blank for one area.",
    ),
    Text(
        details.FIELD,
        "Enemies",
        1000,
        example="4 weak thugs in the Plaza, a formidable sniper on the Gantry",
        hint="From the library, or rated minion, weak, standard, formidable or epic.",
    ),
)
_WAYS = {
    "fore": ("ahead", "front", "front of us", "bow"),
    "aft": ("astern", "behind", "behind us", "behind the ship", "our tail", "rear", "stern"),
    "port": ("left", "our left"),
    "starboard": ("right", "our right"),
    "near": ("close",),
}
"""Other words for the usual facings and rings."""


class QuickFight(NamedTuple):
    library: Library
    """With the site and the entries that were made up for it."""
    scenario: Scenario
    lines: list[str]
    """What was understood, in plain text."""


def _place_names(scene: ShipBattle, in_space: bool) -> dict[str, Place]:
    """Every place by each name that it may be given. A site's areas win over the ship's rooms."""
    found = {
        scene.place_name(place): place for place in sorted(lookup.places(scene), key=is_away, reverse=True)
    }
    for place in list(found.values()):
        if type(place) is Zone:
            facing, ring = scene.layout.facings[place.facing], scene.layout.rings[place.ring]
            ways = (facing, *(_WAYS.get(facing, ()) if in_space else ()))
            for way, far in product(ways, (ring, *_WAYS.get(ring, ()))):
                found |= dict.fromkeys((f"{way} {far}", f"{far} {way}", way), place)
            found |= {} if place.facing else {"space": place}
        elif type(place) is Aboard:
            found.setdefault(f"{scene.place_name(place)} room", place)
    areas = {scene.room(at).plan.name: at for at in lookup.rooms(scene) if at.deck}
    return found | areas


def _scene(library: Library, where: Setting, moored: bool) -> ShipBattle:
    site = where.site.name if where.site else ""
    return RULES.start(library, Scenario(name="Scene", site=site, moored=moored and bool(site)), None)


def _with_entry(library: Library, one: Recruit) -> Library:
    kind = "enemies" if one.force.side is Side.ENEMY else "allies"
    return merge(library, replace(Library(), **{kind: (one.block,)})) if one.made_up else library


def _can_carry(ship: Recruit, troops: Recruit) -> bool:
    enemies = ship.force.side is troops.force.side is Side.ENEMY
    return enemies and ship.block.body is Body.SHIP and troops.block.body is Body.CREATURE


def _recruits(
    library: Library, where: Setting, text: str
) -> tuple[Library, list[tuple[Recruit, Place | None]]]:
    names = [block.name for block in (*library.enemies, *library.allies)]
    usual = Body.CREATURE if where.site or where.aboard else Body.SHIP
    places = _place_names(_scene(library, where, moored=True), in_space=usual is Body.SHIP)
    if where.site:
        places = {
            name: place for name, place in places.items() if is_away(place) or type(place) is not Aboard
        }
    found: list[tuple[Recruit, Place | None]] = []
    for group in groups.groups(text, places, names):
        one = recruit(library, text, group, usual)
        library, place = _with_entry(library, one), group.place
        if group.phrase.after == groups.WITH and found and _can_carry(found[-1][0], one):
            ship, place = found.pop()
            one = carrying(library, ship, one)
            library = _with_entry(library, one)
        found.append((one, place))
        if sum(each.force.count for each, _ in found) > MOST_TOKENS:
            raise Unclear(details.FIELD, f"A battle has at most {MOST_TOKENS} tokens.", "Leave some out.")
    if all(one.force.side is Side.ALLY for one, _ in found):
        raise Unclear(details.FIELD, "There is nobody to fight.", "Name an enemy, as in: 4 weak thugs.")
    return library, found


def _upright(site: Site) -> Site:
    """The site with its rows as columns, which gives its areas more of the map beside a ship."""
    rooms = (replace(it, x=it.y, y=it.x, width=it.height, height=it.width) for it in site.rooms)
    return replace(site, rooms=tuple(rooms))


def _told(
    library: Library, scene: ShipBattle, recruits: Sequence[tuple[Recruit, Place | None]]
) -> Iterator[str]:
    if site := scene.site:
        areas = listing(with_terrain(room.plan) for room in site.rooms)
        yield f"{site.name}: {areas}."
    if not scene.on_foot:
        yield (
            "The ship lies at the way in, and takes part."
            if site
            else "Aboard the ship, with space around it."
        )
    for (force, block, _), place in recruits:
        at = place or usual_place(scene, block.body, force.side is Side.ALLY)
        kind = joined(
            block.rating, block.body is Body.SHIP and "ship", force.side is Side.ALLY and "ally", by=" "
        )
        later = force.round and f"from round {force.round}"
        about = joined(kind, force.hidden and "hidden", scene.place_name(at), later)
        troops = block.troops and f"{block.troop_count} × {block.troops} inside"
        figures = joined(blocks.figures(blocks.sample(library, block, force.side)), troops)
        yield f"{force.count} × {force.called or force.name} ({about}): {figures}."


def _title(scene: ShipBattle, where: Setting) -> str:
    """With its place, which tells it from the campaign's other quick fights."""
    if where.unsaid or not scene.site:
        return QUICK_FIGHT.title
    room = LONGEST_NAME - len(QUICK_FIGHT.title) - len(" ()")
    return f"{QUICK_FIGHT.title} ({shorten(scene.site.name, room)})"


def read(library: Library, where_text: str, enemies_text: str) -> QuickFight:
    """The fight that the form's two answers describe. `library` is what its GM may read."""
    where_text, enemies_text = tidied(where_text), tidied(enemies_text)
    where = setting.read(library, where_text)
    if where.unsaid:
        with suppress(Unclear):
            found = _recruits(library, Setting(aboard=True), enemies_text)[1]
            if any(place or one.block.body is not Body.CREATURE for one, place in found):
                where = Setting(aboard=True)
    typed_areas = where.site not in (None, *library.sites)
    library = merge(library, Library(sites=(where.site,))) if where.site else library
    try:
        library, recruits = _recruits(library, where, enemies_text)
    except NoSuchPlace as unclear:
        if where.site and typed_areas:
            areas = where.site.rooms[0].name if where.unsaid else where_text
            unclear.new_area = f"{areas}, {capitalised(unclear.typed)}"
        raise
    flying = (Body.SHIP, Body.INTRUDER)
    moored = where.moored or (
        bool(where.site)
        and any(
            type(place) is Zone
            or one.block.body in flying
            or (one.block.body is Body.SPACE_CREATURE and not place)
            for one, place in recruits
        )
    )
    if moored and where.site and typed_areas:
        library = merge(library, Library(sites=(_upright(where.site),)))
    scene = _scene(library, where, moored)
    areas_named = {scene.room(at).plan.name: scene.place_name(at) for at in lookup.rooms(scene) if at.deck}
    way_in = [scene.site.rooms[scene.site.entrance].plan.name] if scene.site else []
    scene.starts = tuple(areas_named[name] for name in where.start or way_in)
    scenario = Scenario(
        name=QUICK_FIGHT.name,
        title=_title(scene, where),
        site=where.site.name if where.site else "",
        moored=moored,
        start=scene.starts,
        burning=tuple(areas_named[name] for name in where.burning),
        forces=tuple(replace(one.force, place=scene.place_name(at) if at else "") for one, at in recruits),
    )
    return QuickFight(library, scenario, list(_told(library, scene, recruits)))
