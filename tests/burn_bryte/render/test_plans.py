"""Deck plans: as written, legible, and with the picture to themselves when the fight is indoors."""

from itertools import combinations, pairwise
from random import Random

import pytest
from msgspec.structs import replace
from PIL import ImageChops, ImageStat

from bot.burn_bryte.render import draw, icons, turrets
from bot.burn_bryte.render.alt import describe
from bot.burn_bryte.render.frame import frame
from bot.burn_bryte.render.layout import lay_out
from bot.burn_bryte.render.plans.corridors import corridors
from bot.burn_bryte.render.plans.hull import doorway
from bot.burn_bryte.render.plans.signs import room_name
from bot.burn_bryte.rules.enums import Ending, Hull, Reach, Station, Status
from bot.burn_bryte.rules.model.decks import Deck
from bot.burn_bryte.rules.model.places import MI_SPACE, Aboard, Zone, zones
from bot.render.geometry import Box
from bot.render.palette import WHITE
from tests.burn_bryte.render import ships
from tests.burn_bryte.render.ships import attack, battle, joined, mate, objective, room, token
from tests.render.plans import AWKWARD_NAMES, box_of, faults, inside, names

NAMES = ["Bar", "Galley", "Hydroponics", "Reactor control room", "Reactor core", *AWKWARD_NAMES]
PHONE_TYPE = 35
"""The height of a line that is still 8 pixels tall when the picture is 300 wide."""


def random_rooms(random, least=1):
    """Rooms that do not overlap, packed tight or strewn about, with doors at random."""
    span, longest = random.choice([(3, 1), (5, 2), (8, 4), (12, 3), (12, 12)])
    wanted, cells = random.randint(least, 16), []
    for attempt in range(400):
        cell = Box(*(random.randint(0, span) for _ in "xy"), *(random.randint(1, longest) for _ in "wh"))
        cell = cell if attempt < 200 else cell._replace(width=1, height=1)
        if len(cells) < wanted and not any(map(cell.overlaps, cells)):
            cells.append(cell)
    rooms = [
        room(
            random.choice(NAMES),
            random.choice(list(Station)),
            *cell,
            **{
                hazard: random.random() < 0.15 for hazard in ("fire", "breach", "damaged", "sealed", "forced")
            },
        )
        for cell in cells
    ]
    return joined(rooms, *((index, random.randrange(index)) for index in range(1, len(rooms))))


def random_battle(seed):
    """Aboard the ship, at a site, moored at one, or split between docked ships."""
    random = Random(seed)
    layout = ships.custom_layout(random.randint(3, 8), random.randint(2, 3))
    view = battle(rooms=random_rooms(random, 4), layout=layout, on_foot=seed % 4 == 1)
    for cabin in view.ship.rooms:
        cabin.module = random.choice([None, None, ships.LASER, replace(ships.MISSILE, reach=Reach.FAR)])
    for mark in [[], [""], [""], ["1", "2"]][seed % 4]:
        name = random.choice(NAMES)
        view.decks.append(Deck(name=name, rooms=random_rooms(random), mark=mark, joined=0, held=bool(mark)))
    decks = range(view.on_foot, len(view.decks) + 1)
    places = [Aboard(index, deck) for deck in decks for index in range(len(view.rooms_on(deck)))]
    places += [] if view.on_foot else [*zones(layout), MI_SPACE]
    view.crew = [mate(mark, random.choice(places)) for mark in ships.MARKS[: random.randint(1, 12)]]
    for mark in range(1, random.randint(1, 30)):
        place = random.choice(places)
        view.tokens.append(token(mark, Hull.RAIDER, place, attack(random.choice(["Ka", "SHIP"]))))
    view.objectives = [
        objective(
            n,
            "hold",
            random.choice(list(Status)),
            "1",
            random.choice(places),
            1,
            99,
            title=random.choice(NAMES),
            limit=100,
        )
        for n in range(random.randint(0, 6))
    ]
    return view


@pytest.mark.parametrize("seed", range(60))
def test_any_plan_is_laid_out_as_written_with_nothing_overlapped(seed):
    view = random_battle(seed)
    scene = lay_out(view)
    assert not faults(scene)
    assert {f"token {actor.mark}" for actor in view.everyone} <= set(names(scene))
    for deck in frame(view).decks:
        plans = [cabin.plan for cabin in view.rooms_on(deck.number)]
        whole = Box.enclosing(box.at(corner, corner) for box in deck.boxes for corner in (0, 1))
        left, top = min(plan.x for plan in plans), min(plan.y for plan in plans)
        cell = whole.width / (max(plan.x + plan.width for plan in plans) - left)
        for plan, box in zip(plans, deck.boxes, strict=True):
            written = (plan.x - left, plan.y - top, plan.width, plan.height)
            drawn = (box.left - whole.left, box.top - whole.top, *box.size)
            assert drawn == pytest.approx([cells * cell for cells in written], rel=0.01, abs=2)
    if seed < 8:
        assert len(draw(view).data) < 500_000


@pytest.mark.parametrize("seed", range(20))
def test_a_corridor_joins_its_two_rooms_and_crosses_no_room(seed):
    view = battle(rooms=random_rooms(Random(seed), 4))
    boxes = frame(view).decks[0].boxes
    apart = [(a, b) for a, b in combinations(range(len(boxes)), 2) if not doorway(boxes[a], boxes[b])][::5]
    ways = corridors(boxes, tuple(apart))
    assert set(ways) == set(apart)
    for (one, other), way in ways.items():
        assert boxes[one].holds(Box(*way[0], 0, 0))
        assert boxes[other].holds(Box(*way[-1], 0, 0))
        for leg in map(Box.enclosing, pairwise(way)):
            assert 0 in leg.size
            assert not any(leg.inset(-1).overlaps(box.inset(1)) for box in boxes)


@pytest.mark.parametrize("rooms", [ships.usual_rooms, ships.ten_rooms])
@pytest.mark.parametrize("enemy", [Zone(0, 0), Aboard(1)])
def test_every_room_has_a_name_that_a_phone_can_show(rooms, enemy):
    view = battle([mate("Ka", Aboard(0))], [token(1, Hull.BRUTE, enemy)], rooms())
    scene = lay_out(view)
    for index, cabin in enumerate(view.ship.rooms):
        word = cabin.plan.name.replace("Starboard", "St")[:2]
        sign = next(box for name, box in inside(scene, f"room {index}").items() if name.startswith(word))
        assert min(sign.size) >= PHONE_TYPE


def test_a_name_too_long_for_its_room_is_spelled_out_below():
    rooms = ships.usual_rooms()
    for index, name in ((0, "Astronavigational planetarium"), (2, "Astronavigational annexe")):
        rooms[index].plan = replace(rooms[index].plan, name=name)
    written = names(lay_out(battle(rooms=rooms)))
    assert {"Astronavigational planetarium", "Astronavigational annexe"} <= set(written)
    keys = [name for name in written if name.endswith(" =")]
    assert len(set(keys)) == 2
    assert all(key.removesuffix(" =") in written for key in keys)


def test_when_the_fight_moves_indoors_the_plan_grows_and_the_rings_shrink():
    outside, within = (battle(tokens=[token(1, Hull.BRUTE, place)]) for place in (Zone(0, 0), ships.HOLD))
    assert box_of(lay_out(within), "room 1").width > 1.2 * box_of(lay_out(outside), "room 1").width
    assert frame(within).zone_map.outer < frame(outside).zone_map.outer / 2


def test_a_site_has_no_ship_mi_or_zones():
    view = ships.rescue()
    written = set(names(lay_out(view)))
    assert {"Tern Station", "Concourse"} <= written
    assert not {"Wayfarer", "MI space", "Escape", "near", "room 0"} & written
    alt = describe(view)
    assert alt.startswith("Deck plan of Tern Station.")
    assert "MI" not in alt
    assert "Dock to Concourse" in alt
    assert "captive in Cells" in alt


def test_a_split_party_is_shown_on_both_decks_with_the_battle_outside():
    view = ships.split_party()
    scene = lay_out(view)
    assert not faults(scene)
    assert "token Ju" in inside(scene, "room 0 of deck 1")
    assert "token Ka" in inside(scene, "room 0")
    assert {"Grapple", " held 1/2", "token 3"} <= set(names(scene))
    assert "in Cockpit of Grapple" in describe(view)


def test_objectives_show_their_progress_and_flag_their_place():
    view = ships.rescue()
    scene = lay_out(view)
    assert {
        "Cut the power",
        "2 of 3 successes",
        "gauge 2/3",
        "0 of 2 successes, by round 6",
        "met",
    } <= inside(scene, "panel objectives").keys()
    assert "objective" in inside(scene, "room 5 of deck 1")
    assert "Cut the power (2 of 3 successes)" in describe(view)


def test_a_secret_objective_changes_neither_the_picture_nor_its_alt_text():
    secret = objective(1, "reach", marks="1", at=Aboard(2, 1), secret=True, place="Night market")
    assert draw(ships.rescue(objectives=[secret])) == draw(ships.rescue(objectives=[]))


def test_an_objective_ends_the_battle_with_its_own_headline():
    view = ships.rescue(ending=next(iter(Ending)), headline="The doctor walks free")
    assert "The doctor walks free" in names(lay_out(view))
    assert "The doctor walks free" in describe(view)


def test_each_facing_shows_the_turrets_that_can_fire_into_it():
    view = battle()
    view.ship.rooms[ships.PORT_GUN.room].damaged = True
    emblems = [[gun.emblem for gun in guns] for guns in turrets.by_facing(view)]
    assert emblems == [[icons.ring, icons.square], [icons.ring], [icons.ring], []]


def test_turret_emblems_differ_in_outline_at_the_size_that_a_phone_shows():
    view = battle(rooms=[room("Gun", Station.MODULE, 2 * x, 0, module=ships.LASER) for x in range(6)])
    small = [
        icons.symbol((40, 40), gun.emblem, WHITE, False).convert("RGBa").getchannel(0).reduce(4)
        for gun in turrets.guns(view).values()
    ]
    for one, other in combinations(small, 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 25


def test_three_characters_fit_a_room_even_inside_three_rings():
    crew = [mate(mark, ships.JACK) for mark in ("Ka", "Ju", "Ro")]
    scene = lay_out(battle(crew, rooms=ships.usual_rooms()[:-1], layout=ships.custom_layout(6, 3)))
    assert {"token Ka", "token Ju", "token Ro"} <= inside(scene, f"room {ships.JACK.room}").keys()


def test_areas_whose_names_the_font_lacks_are_told_apart():
    areas = [ships.room(name, Station.HOLD, 0, 0) for name in ("東京", "Plaza", "שוק")]
    assert [room_name(area, index) for index, area in enumerate(areas)] == ["Area 1", "Plaza", "Area 3"]
