import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.burn_bryte.render import draw
from bot.burn_bryte.render.alt import describe
from bot.burn_bryte.render.layout import lay_out
from bot.burn_bryte.render.tokens import FIGURES
from bot.burn_bryte.render.zones.rings import CENTRE, ZoneMap
from bot.burn_bryte.rules.enums import Aim, Ending, Hull, Side, Station
from bot.burn_bryte.rules.model.actors import SHIP, Intent
from bot.burn_bryte.rules.model.content import Layout
from bot.burn_bryte.rules.model.places import MI_SPACE, Aboard, Zone, zones
from bot.render.figures import portrait
from bot.render.geometry import bearing
from bot.render.palette import WHITE
from tests.burn_bryte.render import ships
from tests.burn_bryte.render.ships import attack, battle, crowd, mate, room, token
from tests.render.plans import AWKWARD_NAMES, box_of, faults, inside, names

EIGHT = zones(Layout(name="Eight"))
LIMITS = {
    "empty": battle(),
    "a bit of everything": ships.boarding(),
    "30 ships in one zone": crowd([Zone(3, 0)], 30),
    "60 tokens in one zone": crowd([Zone(0, 1)], 60, ships.COCKPIT),
    "60 tokens all round": crowd(EIGHT, 60),
    "60 boarders and the crew in one room": crowd([ships.AIRLOCK], 60, ships.AIRLOCK),
    "everyone in MI space": crowd([MI_SPACE], 60, MI_SPACE),
    "every place crowded": crowd([*EIGHT, *map(Aboard, range(8)), MI_SPACE], 60),
}


def marks(view):
    return [actor.mark for actor in (*view.crew, *view.tokens)]


def pixels(view):
    return lay_out(view).paint().tobytes()


@pytest.mark.parametrize("view", LIMITS.values(), ids=LIMITS)
def test_at_the_limits_every_token_shows_its_mark_and_nothing_overlaps(view):
    scene = lay_out(view)
    assert not faults(scene)
    for mark in marks(view):
        assert inside(scene, f"token {mark}")[mark].height >= 20


@pytest.mark.parametrize("name", ["30 ships in one zone", "60 tokens all round"])
def test_a_crowded_map_is_a_small_file_with_alt_text_that_fits(name):
    picture = draw(LIMITS[name])
    assert len(picture.data) < 500_000
    assert "Crew:" in picture.alt
    assert len(picture.alt) <= 1024


@st.composite
def custom_battles(draw):
    layout = ships.custom_layout(draw(st.integers(3, 8)), draw(st.integers(2, 3)))
    corner, length = st.integers(0, 12), st.integers(1, 4)
    rooms = [
        room(
            draw(st.sampled_from(["Galley", *AWKWARD_NAMES])),
            draw(st.sampled_from(Station)),
            *draw(st.tuples(corner, corner, length, length)),
            module=draw(st.sampled_from([None, ships.LASER, ships.MISSILE])),
            facing=draw(st.integers(0, len(layout.facings) - 1)),
            **dict.fromkeys(draw(st.sets(st.sampled_from(["fire", "breach", "damaged", "sealed"]))), True),
        )
        for _ in range(draw(st.integers(4, 16)))
    ]
    places = st.sampled_from([*zones(layout), *map(Aboard, range(len(rooms))), MI_SPACE])
    view = crowd(draw(st.lists(places, min_size=1, max_size=12)), draw(st.integers(0, 40)), draw(places), 3)
    view.layout, view.ship.rooms = layout, rooms
    view.title = view.ship.name = draw(st.sampled_from(AWKWARD_NAMES))
    for enemy in view.tokens[::3]:
        enemy.was_at, enemy.health, enemy.most_health = None, 50, 99
        enemy.intents += [attack("Ka", 12), Intent(aim=Aim.DOCK, target=SHIP)]
    return view


@given(custom_battles())
def test_any_ship_in_any_zone_layout_is_laid_out_cleanly(view):
    scene = lay_out(view)
    assert not faults(scene)
    assert {f"token {mark}" for mark in marks(view)} <= set(names(scene))


@pytest.mark.parametrize("facings", range(3, 9))
@pytest.mark.parametrize("rings", [2, 3])
def test_a_token_stands_in_its_own_zone(facings, rings):
    layout = ships.custom_layout(facings, rings)
    view = crowd(zones(layout), 2 * facings * rings, crew=0, layout=layout)
    for cabin in view.ship.rooms:
        cabin.facing = 0
    scene, zone_map = lay_out(view), ZoneMap.of(layout)
    assert not faults(scene)
    for enemy in view.tokens:
        centre = box_of(scene, f"token {enemy.mark}").centre
        assert round(bearing(CENTRE, centre) / zone_map.sweep) % facings == enemy.place.facing
        assert (
            zone_map.radius(enemy.place.ring)
            < math.dist(CENTRE, centre)
            < zone_map.radius(enemy.place.ring + 1)
        )


def test_those_aboard_stand_in_their_own_rooms():
    scene = lay_out(ships.boarding())
    assert {"token Ju", "token 5"} <= inside(scene, f"room {ships.HOLD.room}").keys()
    assert {"token Ze", "token 6"} <= inside(scene, "panel MI space").keys()


@pytest.mark.parametrize("crew", [[], [mate("Ka", ships.ENGINE)]], ids=["empty", "occupied"])
def test_a_room_shows_all_of_its_hazards_at_once(crew):
    view = battle(crew)
    engine = view.ship.rooms[ships.ENGINE.room]
    engine.fire, engine.breach, engine.damaged, engine.sealed = True, 1, True, True
    assert {"fire", "breach", "damaged", "sealed"} <= inside(
        lay_out(view), f"room {ships.ENGINE.room}"
    ).keys()


def test_the_banner_sums_only_threats_that_stand_and_can_reach():
    view = battle(
        tokens=[
            token(1, Hull.FIGHTER, Zone(0, 0), attack(damage=2), attack()),
            token(2, Hull.FIGHTER, Zone(1, 0), attack(stopped=True)),
            token(3, Hull.STATION, Zone(1, 1), attack(), speed=0),
        ]
    )
    assert "3 damage to ship" in names(lay_out(view))


def test_hidden_health_changes_neither_the_picture_nor_its_alt_text():
    views = [
        battle(
            tokens=[
                token(1, Hull.BEAST, Zone(0, 0), health_hidden=True, health=hp, most_health=9, shields=hp)
            ]
        )
        for hp in (1, 3)
    ]
    assert draw(views[0]) == draw(views[1])


@pytest.mark.parametrize(
    "change",
    [{"was_at": Zone(1, 0)}, {"was_at": None}, {"had_health": 2}, {"docked": True}, {"side": Side.ALLY}],
    ids=str,
)
def test_a_change_to_a_token_shows(change):
    plain, changed = (battle(tokens=[token(1, Hull.RAIDER, Zone(0, 0), health=1, **c)]) for c in ({}, change))
    assert pixels(plain) != pixels(changed)


def test_a_token_beaten_this_round_leaves_a_wreck():
    view = battle(fallen=[token(4, Hull.RAIDER, Zone(0, 0), health=0)])
    assert "token 4" in names(lay_out(view))
    assert "Beaten this round: 4" in describe(view)


def test_a_name_that_cannot_be_drawn_falls_back():
    view = battle(rooms=[room("操縦室", Station.COCKPIT, 2, 0), *ships.usual_rooms()[1:]])
    view.ship.name = "星"
    assert {"Cockpit", "The ship"} <= set(names(lay_out(view)))


@pytest.mark.parametrize("ending", Ending)
def test_every_ending_is_written_in_full(ending):
    assert not [name for name in names(lay_out(battle(ending=ending))) if name.endswith("…")]


def test_every_hull_has_an_outline_of_its_own():
    outlines = {portrait((48, 48), FIGURES[hull], WHITE).getchannel("A").tobytes() for hull in Hull}
    assert len(outlines) == len(Hull)


def test_the_alt_text_says_where_everyone_is_and_what_threatens():
    alt = describe(ships.boarding())
    for fact in (
        "MI 5 of 8",
        "1 docking",
        "2 Boarder 3/4 in port near",
        "Ze Zessandra 3/3 in MI",
        "Engine fire",
    ):
        assert fact in alt
