"""A brawl on a site's own picture, with a portrait for everyone."""

from msgspec.structs import replace

from bot.burn_bryte.preparing import mapping
from bot.burn_bryte.rules.enums import Look, Side, Terrain
from bot.burn_bryte.rules.model.content import Deployment, Library, RoomPlan, Site
from bot.burn_bryte.rules.model.lookup import named
from bot.burn_bryte.rules.ruleset import RULES
from bot.content.library import merge
from bot.render.art import Art
from bot.render.intake import Use, take_in
from bot.rules.core.dice import FastDice
from bot.rules.core.playout import play_out
from bot.rules.core.seats import PUBLIC
from tests.burn_bryte.rules.table import LIBRARY, Table, enemy
from tests.render.paintings import face, saved, town

MAP, HERO, FOE, FRIEND = (f"art:{number:032x}" for number in range(4))
AREAS = "Plaza C3-H7\nStalls A1-B5\nGantry J1-L3\nDocks I5-L8"


def gallery(tones=(0, 255), size=(1600, 1067)):
    faces = {HERO: "teal", FOE: "white", FRIEND: "black"}
    files = {ref: take_in(saved(face(colour)), Use.PORTRAIT) for ref, colour in faces.items()}
    files[MAP] = take_in(saved(town(size, tones), "JPEG"), Use.SCENE)
    return {ref: Art.of(data) for ref, data in files.items()}


def market(areas=AREAS, look=Look.MARKET, size=(1600, 1067)):
    stalls = RoomPlan(name="Stalls", x=0, y=0, terrain=(Terrain.COVER,))
    site = mapping.with_picture(Site(name="Market", look=look, rooms=(stalls,)), MAP, size)
    return mapping.placed(site, site.map, areas)


def brawl(site=None, **more):
    thug, ally = named(LIBRARY.enemies, "Thug"), replace(named(LIBRARY.enemies, "Thug"), name="Guide")
    own = Library(
        sites=(site or market(),),
        enemies=(replace(thug, portrait=FOE),),
        allies=(replace(ally, portrait=FRIEND),),
    )
    forces = (
        enemy("Thug", "Plaza", count=3),
        enemy("Thug", "Gantry"),
        Deployment(name="Guide", side=Side.ALLY),
    )
    table = Table(*forces, crew=("Ann", "Bob"), library=merge(LIBRARY, own), site="Market", **more)
    with_portraits(table.battle)
    return table


def with_portraits(battle):
    for mate in battle.crew:
        mate.portrait = HERO
    for token in battle.tokens:
        token.block = replace(token.block, portrait=token.block.portrait or FOE)
    return battle


def in_play(**more):
    """The public view at each decision of the brawl, as the autopilot plays it."""
    battle, views = brawl(**more).battle, []

    def watch(view, prompt):
        views.append(RULES.view(battle, PUBLIC))
        return RULES.autopilot(view, prompt)

    play_out(RULES, battle, watch, FastDice(1), [])
    return views
