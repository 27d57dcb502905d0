from random import Random

import pytest
from msgspec.structs import replace

from bot.burn_bryte.preparing import mapping, previews
from bot.burn_bryte.preparing.drafts import Draft
from bot.burn_bryte.render import draw, pictures
from bot.burn_bryte.render.layout import lay_out
from bot.burn_bryte.rules.enums import Look, Terrain
from bot.burn_bryte.rules.model.grid import cells
from bot.burn_bryte.rules.ruleset import RULES
from bot.burn_bryte.rules.setup import areas, mapped
from bot.burn_bryte.rules.setup.party_ship import overlap
from bot.render.art import Art
from bot.render.intake import Use, take_in
from bot.rules.core.refusals import Refusal
from bot.rules.core.seats import GM
from tests.burn_bryte.render.illustrated import FOE, FRIEND, HERO, MAP, brawl, gallery, market
from tests.burn_bryte.rules.table import LIBRARY
from tests.render.paintings import face, saved


def where(text):
    return {room.name: cells(room) for room in market(text).rooms}


def ways(site):
    return {"-".join(sorted(site.rooms[n].name for n in link)) for link in mapped.links(site.rooms)}


@pytest.mark.parametrize(
    "text",
    [
        "Plaza C3-E5\nOld Dock A1-B2",
        "Plaza: c3 to e5, Old Dock: a1 to b2.",
        "- Plaza (C3–E5)\r\n\r\n- Old  Dock (A1 — B2)\n",
        "1. Plaza = C3:E5; 2. Old Dock = A1:B2",
        "C3-E5 Plaza\nA1-B2: Old Dock",
        "Plaza is at E5-C3 and Old Dock from A2 through B1",
        "Plaza C3 E5\nOld Dock A1 B2",
        "Plaza C3, E5\nOld Dock A1,B2",
        "Plaza, C3-E5\nOld Dock, A1 to B2",
        "Plaza 3C-5E, Old Dock a 1 - b 2",
        "Plaza C3-E5 Old Dock A1->B2",
        "Plaza\tC3\tE5\nOld Dock\xa0A1..B2",
    ],
)
def test_areas_are_read_as_people_type_them(text):
    assert where(text) == {"Plaza": "C3-E5", "Old Dock": "A1-B2"}


def test_a_name_can_look_like_a_cell_and_an_area_can_be_one_cell_or_a_column():
    typed = "Bay B2 C3-E5\nWell a1, Pier 7 L1-8\nRoom 12 F1\nLevel 2 G1 to G2"
    read = {"Bay B2": "C3-E5", "Well": "A1", "Pier 7": "L1-L8", "Room 12": "F1", "Level 2": "G1-G2"}
    assert where(typed) == read
    assert where("\n".join(f"{name} {at}" for name, at in read.items())) == read


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "No area"),
        ("Plaza C3-E5\nDocks", "“Docks” does not say"),
        ("C3-E5", "which name"),
        ("Plaza C3-E5 cover", "which name"),
        ("Plaza C3-M5", "off the grid"),
        ("Plaza C0-E9", "off the grid"),
        ("Plaza C3-E5, Docks E5-F6", "share a cell"),
        ("Plaza C3, plaza D4", "twice"),
        ("x" * 65 + " A1", "over 64"),
        ("\n".join(f"Area{x}{y} {x}{y}" for x in "ABC" for y in range(1, 7)), "at most 16"),
    ],
)
def test_what_cannot_be_placed_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        market(text)


def test_terrain_in_brackets_is_taken_and_any_name_that_it_had_reads_back():
    site = market("Way in (cover, hard to cross) A1-B2, Pit C3 (dangerous)\nQuay (north) D4")
    assert [(room.name, len(room.terrain)) for room in site.rooms] == [
        ("Way in", 2),
        ("Pit", 1),
        ("Quay (north)", 0),
    ]
    names = ("1. Docks, east", "Hold on", "B2; (cover)")
    odd = replace(
        site, rooms=[replace(room, name=name, doors=()) for room, name in zip(site.rooms, names, strict=True)]
    )
    form = mapping.placing(odd, odd.map)
    assert tuple(room.name for room in form.apply({"areas": form.fields[0].default}).rooms) == names


def test_areas_that_touch_adjoin_and_none_is_cut_off():
    site = market()
    assert ways(site) == {"Plaza-Stalls", "Docks-Plaza", "Docks-Gantry"}
    assert site.rooms[1].terrain == (Terrain.COVER,)
    moved = "Plaza C3-H7\nStalls J4-L4\nGantry J1-L3\nDocks I5-L8"
    assert ways(mapping.placed(site, site.map, moved)) == {
        *("Docks-Plaza", "Docks-Gantry", "Docks-Stalls", "Gantry-Stalls")
    }
    assert ways(mapping.placed(replace(site, look=None), site.map, moved)) == ways(site)


@pytest.mark.parametrize("look", [None, Look.CAVE])
@pytest.mark.parametrize("size", [(1600, 9), (700, 1600), (1, 1)])
def test_a_site_stays_sound_as_its_picture_is_changed_or_removed(look, size):
    full = market("\n".join(f"Area {x}{y}x {x}{y}" for x in "ACJL" for y in (1, 3, 7, 8)), look)
    changed = mapping.with_picture(full, MAP, size)
    assert ways(changed) == ways(full)
    for site in (full, changed, mapping.without_picture(changed)):
        assert not Draft.of("sites", site).faults(LIBRARY)
    assert "Area L8x" in previews.artist(LIBRARY, Draft.of("sites", changed))().alt


def test_an_area_added_in_play_moves_no_other_and_is_saved_with_the_picture():
    battle, random = brawl().battle, Random(0)
    before = [cells(room.plan) for room in battle.site.rooms]
    for _ in range(12):
        areas.add(battle, "Roof", (), beside := random.choice(areas.with_a_free_side(battle.site)))
        *old, new = battle.site.rooms
        assert new.doors == (beside,) and not any(overlap(new.plan, room.plan) for room in old)
    assert [cells(room.plan) for room in battle.site.rooms[:4]] == before
    RULES.check_state(battle)
    [site] = RULES.capture(RULES.view(battle, GM), "Again").sites
    assert site.map == battle.site.map and not Draft.of("sites", site).faults(LIBRARY)
    assert not areas.with_a_free_side(brawl(market("Plaza A1-K8, Gantry L1-L8")).battle.site)


def test_art_changes_the_pixels_but_leaves_every_mark_name_and_word():
    battle, art = brawl().battle, gallery(size=(300, 200))
    assert pictures(battle) == {MAP, HERO, FOE, FRIEND}
    assert {one.name for one in lay_out(battle).claims} <= {one.name for one in lay_out(battle, art).claims}
    assert draw(battle, art).alt == draw(battle).alt
    other = Art.of(take_in(saved(face("red")), Use.PORTRAIT))
    drawn = [draw(battle, art | swap).image().tobytes() for swap in ({}, *({ref: other} for ref in art))]
    assert len(set(drawn)) == 5
