"""Open sites and terrain, which are house rules."""

from random import Random

import pytest

from bot.burn_bryte.narration.events.messages import working
from bot.burn_bryte.narration.roster import roster
from bot.burn_bryte.odds.simulation import opening_view
from bot.burn_bryte.render import draw
from bot.burn_bryte.render.layout import lay_out
from bot.burn_bryte.rules.actions.options import options
from bot.burn_bryte.rules.ai import crew
from bot.burn_bryte.rules.enums import Body, Look, ObjectiveKind, Reach, Task, Terrain
from bot.burn_bryte.rules.flow.simulation import play_to_the_end
from bot.burn_bryte.rules.model.content import Library, ObjectiveSpec, RoomPlan, Scenario, Site, StatBlock
from bot.burn_bryte.rules.model.events.harm import Damaged
from bot.burn_bryte.rules.model.events.turns import Rolled
from bot.burn_bryte.rules.model.lookup import named
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.ruleset import RULES
from bot.burn_bryte.rules.setup.areas import laid_out
from bot.content.library import additions, merge
from bot.rules.core.dice import FastDice
from bot.rules.core.refusals import Refusal
from bot.rules.core.seats import GM
from tests.burn_bryte.rules.table import LIBRARY, PASS, Table, ally, enemy

COVER, HARD, DANGER = (Terrain.COVER,), (Terrain.DIFFICULT,), (Terrain.DANGEROUS,)


def field(*terrain, look=Look.WILDS):
    """A library with the site Field, whose areas are A, B, C and so on."""
    areas = [RoomPlan(name=chr(65 + n), x=0, y=0, terrain=each) for n, each in enumerate(terrain)]
    gunman = StatBlock(name="Gunman", body=Body.CREATURE, health=9, reach=Reach.BOTH)
    return merge(
        LIBRARY, Library(sites=(Site(name="Field", look=look, rooms=laid_out(areas)),), enemies=(gunman,))
    )


def outdoors(terrain, *forces, **more):
    table = Table(*forces, library=field(*terrain), site="Field", **more)
    table.equip("Ann", named(LIBRARY.equipment, "Sidearm"))
    return table


def test_an_open_site_has_no_seals_breaches_or_doors():
    table = outdoors([(), (), ()], enemy("Thug", "C"))
    assert "seal" not in table.actions("Ann")
    assert "hazard" not in [each.name for each in RULES.edits(table.battle)]
    table.edit("kindle", area="B")
    assert [room.fire for room in table.battle.site.rooms] == [False, True, False]
    told = roster(table.battle) + draw(table.battle).alt
    assert "A adjoins B" in told and not any(word in told.lower() for word in ("door", "room", "deck"))
    for key in ("sealed", "breached"):
        with pytest.raises(Refusal, match="is in the open"):
            RULES.check(
                merge(field(()), Library(scenarios=(Scenario(name="x", site="Field", **{key: ("A",)}),)))
            )
    doors = (RoomPlan(name="A", x=0, y=0, doors=("B",)), RoomPlan(name="B", x=3, y=0))
    with pytest.raises(Refusal, match="an open site has no doors"):
        RULES.check(merge(LIBRARY, Library(sites=(Site(name="x", look=Look.CAVE, rooms=doors),))))


def test_cover_makes_an_attack_from_outside_harder_and_is_named_in_the_working():
    table = outdoors([(), COVER], enemy("Thug", "B"))
    table.do("Ann", "fight.0", 1, 2, 3, deed="from A")
    assert "+1 cover in B" in working(table.last(Rolled)) and table.last(Rolled).modifiers[0].house
    beside = outdoors([COVER, ()], enemy("Thug", "A"))
    beside.do("Ann", "fight.0", *PASS)
    assert not beside.last(Rolled).modifiers


def test_cover_makes_an_active_defense_easier():
    table = outdoors([COVER, ()], enemy("Gunman", "B"))
    table.do("Ann", "advantage", *PASS)
    table.do("Ann", "defend", *PASS)
    assert "cover in A" in working(table.last(Rolled)) and len(table.last(Rolled).faces) == 2


def test_a_move_ends_in_an_area_that_is_hard_to_cross_and_a_dash_from_it_is_harder():
    table = outdoors([(), HARD, ()], enemy("Thug", "A"))
    assert table.choices("Ann", "move") == ["Move to B"]
    table.do("Ann", "move")
    table.do("Ann", "dash", 1, 2, 3, deed="Dash to C")
    assert table.where("Ann") == "C" and "+1 hard going in B" in working(table.last(Rolled))


def test_an_enemy_enters_an_area_that_is_hard_to_cross_only_after_acting():
    for terrain, health in (((), 2), (HARD, 3)):
        table = outdoors([terrain, ()], enemy("Thug", "B"))
        table.resolve()
        assert (table.where("1"), table["Ann"].health) == ("A", health)


def test_a_dangerous_area_makes_rolls_harder_and_hurts_as_the_round_ends():
    table = outdoors([DANGER, (), ()], enemy("Thug", "C"))
    table.do("Ann", "advantage", 1, 2, 3)
    assert "+1 dangerous ground in A" in working(table.last(Rolled))
    table.resolve()
    assert table["Ann"].health == 2 and table.last(Damaged).source == "dangerous ground"


def test_the_crews_autopilot_leaves_danger_and_takes_cover():
    table = outdoors([DANGER, (), COVER, ()], enemy("Thug", "A"))
    table["Ann"].turn.actions = 12
    move = crew.choose(table.battle, table["Ann"])
    assert move.task is Task.MOVE and table.battle.place_name(move.to) == "C"


def test_the_enemies_autopilot_keeps_its_cover_leaves_danger_and_goes_round_it():
    for terrain, start, end in (
        ([(), ()], "B", "A"),
        ([(), COVER], "B", "B"),
        ([(), DANGER], "B", "A"),
        ([DANGER, ()], "B", "B"),
        ([(), DANGER, (), ()], "C", "D"),
        ([(), (), (), DANGER], "C", "B"),
    ):
        table = outdoors(terrain, enemy("Gunman", start))
        table.resolve()
        assert table.where("1") == end, terrain


def test_the_autopilots_shortcuts_hold_on_any_terrain():
    def checked(battle, actor):
        scores = {action: score for score, action in crew.ranked(battle, actor, options(battle, actor))}
        chosen = crew.choose(battle, actor)
        assert scores.get(chosen, 0) == pytest.approx(max(0, *scores.values(), 0))
        return chosen

    for seed in range(12):
        random = Random(seed)
        terrain = [tuple(kind for kind in Terrain if random.random() < 0.35) for _ in range(2 + seed % 5)]
        forces = (enemy("Thug", count=2), enemy("Enforcer", "B"))
        battle = opening_view(field(*terrain), Scenario(name="x", site="Field", forces=forces), 3)
        play_to_the_end(Play(battle, FastDice(seed), None), checked)
        assert battle.round < battle.house.round_cap


def test_an_area_added_in_mid_battle_can_be_entered_and_is_kept_with_the_scenario():
    table = outdoors([(), ()], enemy("Thug", "B"))
    table.edit("area", name=" Back  alley", beside="A", terrain=("cover",))
    table.do("Ann", "move", deed="Back alley")
    table.edit("terrain", area="B", terrain=("dangerous",))
    RULES.check_state(table.battle)
    assert "Terrain: B (dangerous), Back alley (cover)" in draw(table.battle).alt
    library = field((), ())
    for areas in (3, 4):
        library = merge(library, additions(library, RULES.capture(RULES.view(table.battle, GM), "Brawl")))
        RULES.check(library)
        site = RULES.start(library, named(library.scenarios, "Brawl"), None).site
        assert (len(site.rooms), site.look, site.terrain) == (areas, Look.WILDS, table.battle.site.terrain)
        assert len(named(library.sites, "Field").rooms) == 2
        table.edit("area", name="back alley")
    assert [room.plan.name for room in table.battle.site.rooms[3:]] == ["back alley 2", "back alley 3"]


def test_areas_can_be_added_up_to_the_limit():
    table = outdoors([()], enemy("Thug"))
    for number in range(15):
        table.edit("area", name=f"Area {number}")
    RULES.check_state(RULES.assume(table.battle))
    assert len(table.battle.site.rooms) == 16 and "area" not in [
        one.name for one in RULES.edits(table.battle)
    ]
    assert draw(table.battle).data


@pytest.mark.parametrize(("look", "areas"), list(zip(Look, (1, 3, 5, 9, 16, 2), strict=True)))
def test_every_look_shows_each_area_its_terrain_and_every_token(look, areas):
    library = field(*[tuple(Terrain)[: 1 + n % 3] for n in range(areas)], look=look)
    battle = Table(enemy("Thug", count=5), crew=("Ann", "Bob"), library=library, site="Field").battle
    names = [claim.name for claim in lay_out(battle).claims]
    assert all(names.count(f"token {actor.mark}") == 1 for actor in battle.everyone)
    assert {room.plan.name for room in battle.site.rooms} <= set(names)
    assert names.count("symbol") == sum(len(room.plan.terrain) for room in battle.site.rooms)
    assert draw(battle).data == draw(battle).data


@pytest.mark.parametrize("where", [{"site": "Field", "start": ("A",)}, {"start": ("Cockpit",)}])
def test_five_attacks_on_two_characters_stand_in_ranks_with_an_arrow_each(where, monkeypatch):
    arrows = []
    monkeypatch.setattr("bot.burn_bryte.render.lines.arrow", lambda _, *line, **__: arrows.append(line))
    thugs = enemy("Thug", where["start"][0], count=5)
    battle = Table(thugs, crew=("Ann", "Bob"), library=field((), (), ()), **where).battle
    claims = lay_out(battle).claims
    assert min(claim.box.width for claim in claims if claim.name.startswith("token")) >= 80
    assert len([line for line in arrows if line[2][0] == 255]) == 5
    assert sum(claim.name in ("badge An", "badge Bo") for claim in claims) == 5


def test_terrain_in_an_added_areas_name_counts():
    table = outdoors([()], enemy("Thug"))
    table.edit("area", name="Alley (Cover, hard to cross)", terrain=("dangerous",))
    table.edit("area", name="Gate (east)")
    added = [(room.plan.name, room.plan.terrain) for room in table.battle.site.rooms[1:]]
    assert added == [("Alley", tuple(Terrain)), ("Gate (east)", ())]


def test_a_walk_over_open_ground_is_counted_in_areas():
    escort = ObjectiveSpec(kind=ObjectiveKind.RESCUE, target="Civilian", place="A")
    told = roster(
        outdoors([(), (), ()], ally("Civilian", "C"), enemy("Thug", "B"), objectives=(escort,)).battle
    )
    assert "2 areas" in told and "room" not in told


def test_an_added_area_opens_no_short_cut_where_the_map_has_room():
    table = outdoors([()] * 5, enemy("Thug"))
    table.edit("area", name="Alley", beside="A")
    assert list(table.battle.site.rooms[-1].doors) == [0]
