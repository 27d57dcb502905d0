from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.render.figures import portrait
from bot.render.palette import WHITE
from bot.space_empires.render import draw
from bot.space_empires.render.alt import describe
from bot.space_empires.render.layout import lay_out
from bot.space_empires.render.looks import FIGURES, figure_of
from bot.space_empires.rules.enums import (
    ATTACKER,
    DEFENDER,
    Experience,
    Fate,
    Phase,
    Silhouette,
    Strike,
    Terrain,
    Zone,
)
from bot.space_empires.rules.model.views import PossibleShot, SideView, TurnView
from tests.render.plans import AWKWARD_NAMES, box_of, faults, inside, names
from tests.space_empires.render import fleets
from tests.space_empires.render.fleets import armada, battle, colony, duel, group

VIEWS = {
    "1 v 1": duel(),
    "fleet action": fleets.fleet_action(terrain=tuple(Terrain)),
    "300 v 300": armada(terrain=tuple(Terrain), colony=colony()),
    "invasion": fleets.invasion(),
}


def pixels(view):
    return lay_out(view).paint().tobytes()


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_every_group_shows_its_mark_and_count_and_nothing_overlaps(view):
    scene = lay_out(view)
    assert not faults(scene)
    shown = [claim.box for claim in scene.claims if claim.name.startswith("token ")]
    words = [{claim.name for claim in scene.claims if box.holds(claim.box)} for box in shown]
    tokens = view.attacker.tokens + view.defender.tokens
    assert len(shown) == len(tokens)
    for token in tokens:
        assert any({token.mark, f"×{token.count}"} <= found for found in words)


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_a_map_is_a_small_file_with_alt_text_for_both_sides(view):
    picture = draw(view)
    assert len(picture.data) < 500_000
    assert "Vega Pact" in picture.alt
    assert "Lyra Union" in picture.alt
    assert not picture.alt.endswith("…")


def test_hundreds_of_lone_ships_are_stacked_by_type_and_all_counted():
    scene = lay_out(armada(size=1))
    assert not faults(scene)
    assert sum(int(name[1:]) for name in names(scene) if name.startswith("×")) == 600
    assert scene.height < 3100


def test_a_duel_is_drawn_large_on_a_short_map():
    scene = lay_out(duel())
    assert box_of(scene, "token A1").height * 3.5 > scene.height


def tokens_of(letter):
    changes = st.fixed_dictionaries(
        {},
        optional={
            "name": st.sampled_from(AWKWARD_NAMES),
            "hull": st.integers(0, 11),
            "attack": st.just(24),
            "defense": st.just(23),
            "damage": st.just(1),
            "experience": st.sampled_from(Experience),
            "known": st.just(False),
            **{flag: st.just(True) for flag in ("cloaked", "prize", "idle", "promoted", "hit")},
            **{number: st.integers(1, 6) for number in ("new", "supported", "captured")},
        },
    )
    one = st.tuples(st.sampled_from(list(fleets.UNITS)), st.integers(1, 30), st.sampled_from(Zone), changes)
    return st.tuples(st.lists(one, max_size=5), st.sampled_from([1, 1, 4, 20])).map(
        lambda drawn: [
            group(f"{letter}{index * 3}", code, count, zone, **changed)
            for index, (code, count, zone, changed) in enumerate(drawn[0] * drawn[1], 1)
        ]
    )


@given(
    tokens_of("A"),
    tokens_of("D"),
    st.sampled_from(AWKWARD_NAMES),
    st.sampled_from(Phase),
    st.sets(st.sampled_from(Terrain)),
    st.none() | st.builds(colony, fate=st.sampled_from(Fate), homeworld=st.booleans()),
)
def test_any_battle_is_laid_out_cleanly(attackers, defenders, name, phase, terrain, world):
    view = battle(
        attackers, defenders, (name, name), title=name, phase=phase, terrain=tuple(terrain), colony=world
    )
    scene = lay_out(view)
    assert not faults(scene)
    assert sum(int(name[1:]) for name in names(scene) if name.startswith("×")) == sum(
        token.count for token in attackers + defenders
    )


def test_groups_out_of_the_line_are_in_their_own_trays():
    scene = lay_out(fleets.fleet_action())
    assert {"token A6", "token A7"} <= inside(scene, "zone SCREENED").keys()
    assert "token A8" in inside(scene, "zone ABOARD")
    assert "token D7" in inside(scene, "zone RETREATED")
    assert "token D8" in inside(scene, "zone GARRISON")


def test_fresh_losses_are_shown_on_the_group_that_took_them():
    view = battle([group("A1", "DD", 4), group("A1", "DD", 2, Zone.LOST, new=2)], [group("D1", "CA")])
    assert "−2" in names(lay_out(view))


def test_the_group_to_fire_is_named_and_each_target_shows_the_roll_needed():
    scene = lay_out(duel(turn=TurnView(DEFENDER, "D1", "B", 1, (PossibleShot("A1", 4),))))
    assert "≤4" in inside(scene, "token A1")
    assert any("D1 to fire" in name for name in names(scene))


def test_hits_are_drawn_as_beams():
    assert pixels(duel(strikes=(Strike("D1", "A1", 1),))) != pixels(duel())


def test_a_group_just_wiped_out_leaves_wrecks_in_the_line():
    lost = [group("A1", "DD", 2, Zone.LOST, new=2)]
    shown = names(lay_out(battle(lost, [group("D1", "CA")], strikes=(Strike("D1", "A1", 2),))))
    assert shown.count("token A1") == 2
    assert {"×0", "−2"} <= set(shown)


def test_a_hidden_fleet_shows_no_group():
    view = duel(phase=Phase.MUSTER, attacker=SideView(seat=ATTACKER, name="Vega", hidden=True, ready=True))
    assert [name for name in names(lay_out(view)) if name.startswith("token")] == ["token D1"]
    assert "Vega: fleet hidden" in describe(view)


def test_each_terrain_and_each_pair_has_scenery_of_its_own():
    stacks = [(), *combinations(Terrain, 1), *combinations(Terrain, 2)]
    below_the_legend = {
        lay_out(duel(terrain=stack)).paint().crop((0, 300, 1200, 800)).tobytes() for stack in stacks
    }
    assert len(below_the_legend) == len(stacks)


def test_each_fate_of_the_colony_looks_different():
    assert len({pixels(duel(colony=colony(fate=fate))) for fate in Fate}) == len(Fate)


def test_a_name_that_cannot_be_drawn_falls_back():
    view = battle([group("A1", "CA", name="巡洋艦")], [group("D1", "CA")], ("帝国", "Lyra"))
    scene = lay_out(view)
    assert "CA" in inside(scene, "token A1")
    assert not any("帝" in name for name in names(scene))


def test_every_unit_type_has_an_outline_of_its_own():
    assert {name.partition(" ")[0] for name in FIGURES} == {*Silhouette, "contact"}
    assert set(FIGURES) >= set(Silhouette)
    kinds = {unit.silhouette if unit.force else code: code for code, unit in fleets.UNITS.items()}
    figures = [figure_of(group("A1", code)) for code in kinds.values()]
    assert len({portrait((48, 48), figure, WHITE).getchannel("A").tobytes() for figure in figures}) == len(
        figures
    )


def test_the_map_explains_a_name_plate_by_one_that_is_on_it():
    written = [claim.name for claim in lay_out(fleets.duel()).claims]
    assert "C4-1" in written
    assert "C4-1 = class C, attack 4, defense 1. Boxes are hull." in written
