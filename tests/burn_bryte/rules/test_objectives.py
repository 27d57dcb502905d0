"""Objectives: how each kind is met and failed, how they combine, and what stays secret."""

import msgspec
import pytest

from bot.burn_bryte.narration.narrator import NARRATOR
from bot.burn_bryte.odds.simulation import combined, estimate, opening_view
from bot.burn_bryte.rules.enums import Body, Ending, Need, ObjectiveKind, Status
from bot.burn_bryte.rules.model.actors import SHIP
from bot.burn_bryte.rules.model.content import HouseRules, Layout, Library, ObjectiveSpec, Scenario, StatBlock
from bot.burn_bryte.rules.model.events.missions import Shielded
from bot.burn_bryte.rules.model.events.rounds import BattleEnded
from bot.burn_bryte.rules.ruleset import RULES
from bot.burn_bryte.rules.validation.library import cautions
from bot.content.library import merge
from bot.games import BURN_BRYTE
from bot.library.checks import require_sound
from bot.rules.core.refusals import BadContent
from bot.rules.core.seats import GM, PUBLIC
from tests.burn_bryte.rules.table import BUNDLED, LIBRARY, PASS, PORT_LASER, Table, ally, enemy

ROCK = enemy("Rock", "aft far")
HAULER = ally("Salt hauler")


def spec(kind, **more):
    return ObjectiveSpec(kind=ObjectiveKind(kind), **more)


def table_with(*objectives, forces=(ROCK,), **more):
    return Table(*forces, objectives=objectives, **more)


def result(table):
    outcome = RULES.outcome(table.battle)
    return outcome and (outcome.headline, GM not in outcome.winners)


def test_beating_the_named_enemy_wins_while_others_remain():
    widow = enemy("Dart", "port near", called="The Widow")
    table = table_with(spec("defeat", target="the widow", won="She falls"), forces=(widow, ROCK))
    table.do("Ann", PORT_LASER, *PASS, deed="The Widow")
    assert result(table) == ("She falls", True) and table.battle.enemies
    assert NARRATOR.working(table.last(BattleEnded)).startswith("She falls.")


def test_a_named_enemy_is_beaten_only_with_the_last_of_its_name_even_one_in_reserve():
    darts = (enemy("Dart", "port near"), enemy("Dart", round=3), ROCK)
    table = table_with(spec("defeat", target="Dart"), forces=darts)
    table.do("Ann", PORT_LASER, *PASS, deed="Dart")
    assert not result(table)


def test_a_named_enemy_that_gets_away_loses_the_battle():
    table = table_with(spec("defeat", target="Rock"), begin="phase 1")
    table.gm("declare.1", action="retreat")
    table.gm("declare")
    table.resolve()
    assert result(table) == ("Rock is not stopped", False)


def test_holding_out_is_a_win_as_the_last_round_ends_and_waves_keep_their_times():
    table = table_with(spec("survive", rounds=3), forces=(enemy("Dart", "port near"), enemy("Rock", round=3)))
    table.do("Ann", PORT_LASER, *PASS)
    table.next_round()
    assert not table.battle.enemies and "Survive 3 rounds**: 1 of 3" in NARRATOR.roster(table.battle)
    table.next_round()
    table.resolve()
    assert result(table) == ("The crew holds out", True) and table.battle.round == 3


def test_losing_a_protected_ally_ends_the_battle_and_beating_every_enemy_wins_it():
    def guarding():
        return table_with(spec("protect", target="Salt hauler"), forces=(HAULER, enemy("Dart", "port near")))

    lost, won = guarding(), guarding()
    lost.edit("health", who="A", health=0)
    won.do("Ann", PORT_LASER, *PASS)
    assert (result(lost), result(won)) == (("Salt hauler is lost", False), ("Salt hauler is safe", True))
    assert won.battle.objectives[0].status is Status.MET


def test_enemies_go_for_a_protected_ally_and_shielding_it_turns_the_attack_on_the_ship():
    table = table_with(
        spec("protect", target="Salt hauler"), forces=(HAULER, enemy("Gun", "port far")), shields=1
    )
    assert table["1"].intents[0].target == "A"
    table.do("Ann", "shield", *PASS)
    assert table["1"].intents[0].target == SHIP and table.last(Shielded).ally.mark == "A"
    table.resolve()
    assert (table["A"].health, table.battle.ship.shields) == (6, 0)


def test_an_escort_counts_only_the_rounds_that_end_with_it_close():
    table = table_with(spec("escort", target="Salt hauler", rounds=2), forces=(HAULER, ROCK))
    table.next_round()
    table.put("A", "port far")
    table.next_round()
    assert not result(table)
    table.put("A", "fore near")
    table.resolve()
    assert result(table) == ("Salt hauler gets through", True)


def test_a_place_is_held_only_with_someone_there_and_no_enemy():
    table = table_with(spec("hold", place="Engine", rounds=1))
    table.next_round()
    assert not result(table)
    table.put("Ann", "Engine")
    table.resolve()
    assert result(table) == ("The crew holds Engine", True)


def test_a_task_takes_its_successes_in_its_place_and_the_way_out_counts_only_after_it():
    task = spec("task", title="Set the charge", place="Engine", successes=2, skills=("power",))
    table = table_with(task, spec("reach", place="Hold", everyone=True, won="Out in time"))
    assert not result(table) and table.where("Ann") == "Hold"
    table.do("Ann", "objective.1", *PASS)
    table.do("Ann", "objective.1", 1, 2, 3)
    assert table.where("Ann") == "Engine" and not result(table)
    table.do("Ann", "dash", 1, 2, 3, 4, deed="Hold")
    assert result(table) == ("Out in time", True)


def test_a_time_limit_fails_as_its_round_ends_and_costs_the_battle_only_if_required():
    for need, ending in ((Need.REQUIRED, Ending.THWARTED), (Need.OPTIONAL, None), (Need.ENOUGH, None)):
        table = table_with(spec("task", title="Hack", limit=1, need=need))
        table.resolve()
        assert (table.battle.objectives[0].status, table.battle.ending) == (Status.FAILED, ending)


def test_an_objective_that_is_enough_wins_with_a_required_one_open():
    table = table_with(spec("survive", rounds=9), spec("reach", place="Engine", need=Need.ENOUGH))
    table.do("Ann", "move", deed="Engine")
    assert result(table) == ("The crew reaches Engine", True)


@pytest.mark.parametrize(
    ("kind", "start", "way"), [("catch", "fore far", "fore"), ("outrun", "aft near", "fore")]
)
def test_a_chase_advances_only_if_the_pilot_has_made_ground(kind, start, way):
    table = table_with(spec(kind, target="Rock", rounds=1), forces=(enemy("Rock", start),))
    table.next_round()
    assert not result(table)
    table.do("Ann", "thrust", *PASS, deed=f"Thrust {way}")
    table.do("Ann", "end")
    assert table.battle.ending is Ending.ACHIEVED


def test_the_ship_does_not_desert_an_objective_but_leaves_once_it_is_done():
    assert "charge" not in table_with(spec("task", title="Hack")).actions("Ann")
    table = table_with(spec("task", title="Hack", successes=1), spec("escape", won="Clean away"))
    table.battle.ship.charges = 4
    table.next_round()
    assert not result(table)
    table.do("Ann", "objective.1", *PASS)
    table.do("Ann", "end")
    assert result(table) == ("Clean away", True)


def test_a_secret_objective_shows_nowhere_until_it_is_found():
    secret = spec("task", title="Defuse the xyzzy", place="Engine", secret=True)
    table = table_with(secret, spec("survive", rounds=5))
    table.edit("objective", change="2.forward")
    table.next_round()
    asked = [prompt for prompt in RULES.prompts(table.battle) if prompt.seat != GM]
    assert b"xyzzy" not in msgspec.json.encode((RULES.view(table.battle, PUBLIC), asked, table.events))
    assert "xyzzy" in NARRATOR.roster(RULES.view(table.battle, GM))
    table.do("Ann", "move", deed="Engine")
    assert "Defuse the xyzzy**: 1 of 3" in NARRATOR.roster(RULES.view(table.battle, PUBLIC))


def test_a_secret_objective_comes_out_when_nothing_else_is_left_to_do():
    table = table_with(spec("task", title="Hack", secret=True), forces=(enemy("Dart", "port near"),))
    table.do("Ann", PORT_LASER, *PASS)
    assert not result(table) and "objective.1" in table.actions("Ann")


def test_the_gm_sets_an_objective_in_mid_battle_and_meets_or_fails_it():
    for verdict, ending in (("met", Ending.ACHIEVED), ("failed", Ending.THWARTED)):
        table = Table(ROCK, ROCK)
        table.edit("set-objective", what="Defeat Rock 2", limit=2)
        assert (table.battle.objectives[0].marks, table.battle.objectives[0].spec.limit) == (["2"], 2)
        table.edit("objective", change=f"1.{verdict}")
        assert table.battle.ending is ending


def test_odds_tell_how_often_each_objective_is_met_and_add_up_over_workers():
    scenario = Scenario(
        name="x", forces=(ROCK,), objectives=(spec("task", title="Hack", successes=2, limit=1),)
    )
    parts = [estimate(opening_view(LIBRARY, scenario, 1), plays, plays, 9) for plays in (10, 30)]
    whole = combined(parts)
    assert whole.plays == 40 and 0 < whole.win_chance < 1
    assert whole.win_chance * 40 == pytest.approx(10 * parts[0].win_chance + 30 * parts[1].win_chance)
    assert whole.objectives == (("Hack", pytest.approx(whole.win_chance)),)


@pytest.mark.parametrize(
    ("objective", "more", "said"),
    [
        (spec("defeat"), {}, "objectives #1, target: “defeat” needs one"),
        (spec("defeat", target="Skif"), {}, "no enemy in its forces called “Skif”. Try Skiff."),
        (spec("protect", target="Skiff"), {}, "no ally in its forces called “Skiff”"),
        (spec("survive", rounds=5, place="Hold"), {}, "place: “survive” has no use for it"),
        (spec("survive", rounds=5, limit=3), {}, "round 3 ends before its 5 rounds"),
        (spec("reach", place="aft far"), {}, "no room called “aft far”"),
        (spec("escape"), {"escape": False}, "the scenario has escape = false"),
        (spec("take", target="Skiff"), {"site": "Tern Station"}, "“take” needs the ship"),
    ],
)
def test_a_bad_objective_is_refused_with_its_scenario_and_cause(objective, more, said):
    scenario = Scenario(name="mine", forces=(enemy("Skiff"),), objectives=(objective,), **more)
    with pytest.raises(BadContent) as refusal:
        RULES.check(merge(BUNDLED, Library(scenarios=(scenario,))))
    assert "In scenarios “mine”" in str(refusal.value) and said in str(refusal.value)


def test_a_bundled_scenario_never_bars_a_servers_own_entries():
    own = Library(
        enemies=(StatBlock(name="Treasure barge", body=Body.CREATURE), StatBlock(name="Cutthroat")),
        layouts=(Layout(name="Long chase"),),
        house_rules=(HouseRules(name="Standard", round_cap=4),),
    )
    require_sound(BURN_BRYTE, Library(), own, ())
    said = " ".join(map(str, cautions(merge(BUNDLED, own))))
    assert all(words in said for words in ("a site has no zones", "ends after 4"))
    assert not list(cautions(BUNDLED))
