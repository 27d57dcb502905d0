"""Objectives that cannot be met, their real deadlines, and the words of their endings."""

import pytest
from msgspec.structs import replace

from bot.burn_bryte.narration.events.lines import line
from bot.burn_bryte.narration.narrator import NARRATOR
from bot.burn_bryte.preparing.scenarios import sections
from bot.burn_bryte.rules.enums import Ending, ObjectiveKind, Status
from bot.burn_bryte.rules.model.content import Deployment, Library, ObjectiveSpec, Scenario
from bot.burn_bryte.rules.model.events.missions import PrizeHeld
from bot.burn_bryte.rules.model.events.rounds import BattleEnded
from bot.burn_bryte.rules.ruleset import RULES
from bot.content.library import merge
from bot.rules.core.prompts import Tone
from bot.rules.core.refusals import BadContent, IllegalChoice
from tests.burn_bryte.rules.table import LIBRARY, PASS, PORT_LASER, Table, ally, enemy
from tests.burn_bryte.rules.test_objective_kinds import FORCES, OWN, spec_of

ROCK = enemy("Rock", "aft far")
IMRE = replace(ally("Civilian", "Freezer"), called="Imre")


def spec(kind, **more):
    return ObjectiveSpec(kind=ObjectiveKind(kind), **more)


def cold_storage(limit=6):
    """Imre is 4 rooms from the Dock, and Ann is beside her."""
    rescue = spec("rescue", target="Imre", place="Dock", limit=limit, lost="Imre stays on ice")
    table = Table(IMRE, site="Tern Station", start=("Freezer",), objectives=(rescue,))
    table["A"].by_hand = False
    return table


def prize(limit=0, **more):
    take = spec("take", target="Gun", limit=limit, lost="It slips away")
    return Table(enemy("Gun", "port near", **more), ROCK, objectives=(take,))


def board(table):
    return NARRATOR.roster(table.battle)


def headline(table):
    """The outcome's, which the posts must tell too."""
    words = RULES.outcome(table.battle).headline
    assert words in line(table.last(BattleEnded))
    return words


def wait_for(table, round):
    while table.battle.round < round:
        table.next_round()


def test_the_board_gives_the_last_round_in_which_a_captive_can_be_freed():
    table = cold_storage()
    assert "They then walk 4 rooms, in time unaided if freed by round 3." in board(table)
    assert "At the latest, free and hurry them in round 5" in board(table)
    wait_for(table, 5)
    assert "free and hurry them in this round" in board(table)
    events = table.resolve()
    assert (table.battle.round, headline(table)) == (5, "Imre stays on ice")
    assert "since it takes at least 2 rounds, and there is only 1" in NARRATOR.summary(events, table.battle)


def test_the_crew_can_hurry_an_ally_once_in_each_round_and_is_told_to():
    table = cold_storage()
    wait_for(table, 5)
    table.do("Ann", "objective.1", *PASS)
    assert "hurry them" in board(table) and "hurry Imre to Clinic" in table.quick()[0].label
    table.do("Ann", "hurry", 1, 2, 3)
    assert table.where("Ann") == table.where("A") == "Clinic" and "hurry" not in table.actions("Ann")
    table.do("Ann", "end")
    table.next_round()
    table.do("Ann", "hurry", *PASS)
    assert (table.battle.round, table.battle.ending) == (6, Ending.ACHIEVED)


def test_a_captive_who_is_freed_too_late_does_not_stay_on_ice():
    table = cold_storage()
    wait_for(table, 5)
    table.do("Ann", "objective.1", *PASS)
    table.do("Ann", "end")
    table.resolve()
    assert (table.battle.round, headline(table)) == (5, "Time runs out with Imre 3 rooms short of Dock")


def test_a_prize_is_lost_once_its_cockpit_can_no_longer_be_held_for_long_enough():
    table = prize(limit=3, health=3)
    table["1"].attacks, table["1"].intents = 0, []
    assert "hold its cockpit in round 2" in board(table)
    wait_for(table, 2)
    table.resolve()
    assert (table.battle.round, headline(table)) == (2, "It slips away")


def test_improvising_earns_a_round_once_and_a_hold_ends_when_too_few_are_left():
    table = Table(ROCK, objectives=(spec("hold", place="Engine", rounds=3, limit=3),))
    table.put("Ann", "Engine")
    table.do("Ann", "improvise", target="Hold Engine", words="I bar the door")
    table.gm("allow", 1, 2, 3, 4)
    table.gm("advances.1")
    assert "Hold Engine" not in table.choices("Ann", "improvise", "target")
    table.next_round()
    assert table.battle.objectives[0].progress == 1 and "No round to spare" in board(table)
    table.put("Ann", "Hold")
    table.resolve()
    assert (table.battle.round, headline(table)) == (2, "The crew cannot hold Engine")


@pytest.mark.parametrize("objective", [spec("escape", limit=4), spec("outrun", limit=3)])
@pytest.mark.parametrize("wave", [3, 5])
def test_one_goes_on_only_while_beating_every_enemy_could_still_meet_it(objective, wave):
    table = Table(enemy("Rock", "port near"), enemy("Rock", round=wave), objectives=(objective,))
    table.resolve()
    assert table.battle.ending is (Ending.THWARTED if wave > objective.limit else None)
    assert table.battle.ending or "unless you beat every enemy" in board(table)


def test_an_objective_with_no_target_is_refused_too_if_its_limit_is_too_soon():
    scenario = Scenario(name="mine", forces=(ROCK,), objectives=(spec("escape", limit=3),))
    with pytest.raises(BadContent, match="cannot be met, since it takes at least 4 rounds"):
        RULES.check(merge(LIBRARY, Library(scenarios=(scenario,))))


@pytest.mark.parametrize("kind", ObjectiveKind)
def test_every_kind_says_what_to_do_in_every_phase_of_a_later_round(kind):
    table = Table(*FORCES, objectives=(replace(spec_of(kind), limit=9),), library=OWN)
    table.battle.round = 2
    for onward in ("advance", "resolve", "declare"):
        lines = board(table).splitlines()
        at = next(n for n, text in enumerate(lines) if "by round 9" in text)
        assert lines[at + 1].startswith("-# ") and len(lines[at + 1]) > 15
        table.gm(onward)


@pytest.mark.parametrize(
    ("objective", "words"),
    [
        (spec("take", target="Dart", lost="It slips away"), "Dart 1 is destroyed"),
        (spec("catch", target="Dart", won="It heaves to"), "Dart 1 is destroyed"),
        (spec("outrun", target="Dart"), "Dart 1 is destroyed"),
        (spec("outrun"), "The crew wins: no enemy is left"),
        (spec("escape", won="We are away"), "The crew wins: no enemy is left"),
        (spec("defeat", target="Dart", won="Good riddance"), "Good riddance"),
    ],
)
def test_an_ending_by_gunfire_is_told_as_one(objective, words):
    table = Table(enemy("Dart", "port near"), objectives=(objective,))
    table.do("Ann", PORT_LASER, *PASS)
    assert headline(table) == words


def test_a_crew_that_leaves_is_not_said_to_hold_out():
    table = Table(ROCK, objectives=(spec("survive", rounds=5),))
    table.battle.ship.charges = table.battle.house.escape_charges
    table.gm("advance")
    assert headline(table) == "The ship gets away"


@pytest.mark.parametrize(
    ("force", "objective", "reason"),
    [
        (ally(), spec("escort", target="Standard", place="Engine"), "is in space, and cannot walk to Engine"),
        (ally(place=""), spec("rescue", target="Standard", place="Hold"), "is in space"),
        (ally("Civilian", "MI space"), spec("escort", target="Civilian", place="Hold"), "is in MI space"),
        (
            IMRE,
            spec("escort", target="Imre", place="Dock", limit=1),
            "at least 2",
        ),
        (replace(ally(), round=4), spec("rescue", target="Standard", limit=3), "arrives only in round 4"),
        (enemy("Beast"), spec("take", target="Beast"), "is not a ship"),
        (enemy("Gun", "Hold"), spec("take", target="Gun"), "cannot be docked with"),
        (enemy("Gun"), spec("take", target="Gun", limit=1), "at least 2 rounds"),
    ],
)
def test_an_objective_that_cannot_be_met_is_refused_but_a_stored_one_opens_and_ends(force, objective, reason):
    setting = {"objectives": (objective,), "site": "Tern Station", "moored": True}
    scenario = Scenario(name="mine", forces=(force, ROCK), **setting)
    with pytest.raises(BadContent, match=f"objectives #1, target: it cannot be met, since .*{reason}"):
        RULES.check(merge(LIBRARY, Library(scenarios=(scenario,))))
    table = Table(force, ROCK, **setting)
    for token in table.battle.enemies:
        token.attacks, token.intents = 0, []
    wait_for(table, objective.limit)
    table.resolve()
    assert table.battle.ending is Ending.THWARTED


def test_the_gms_edits_make_no_objective_impossible():
    escort = spec("escort", target="Civilian", place="Engine")
    table = Table(ally("Civilian", "Cockpit"), ROCK, objectives=(escort,))
    with pytest.raises(IllegalChoice, match="cannot walk to Engine"):
        table.edit("position", who="A", place="fore near")
    with pytest.raises(IllegalChoice, match="at least 2 rounds"):
        table.edit("set-objective", what="take.1", limit=1)
    assert table.where("A") == "Cockpit" and len(table.battle.objectives) == 1
    events = table.edit("remove", who="A")
    assert not table.battle.objectives and "An objective is dropped" in events[-1].text


def test_no_shortcut_fires_at_the_prize_and_its_form_warns():
    table = prize()
    assert "Beating it fails “Take Gun”" in table.actions("Ann")[PORT_LASER].fields[0].choices[-1].detail
    table.do("Ann", PORT_LASER, *PASS, deed="Gun")
    assert not any("Gun 1" in action.label and "fire" in action.name for action in table.quick())
    table = Table(enemy("Gun", "port near"), objectives=(spec("take", target="Gun"),))
    table.do("Ann", "queue", first=PORT_LASER, second="nothing")
    assert table["1"].health == 3


def test_once_the_prize_is_alongside_docking_stands_out_and_thrusting_again_does_not():
    table = Table(enemy("Rock", "port far"), objectives=(spec("take", target="Rock"),))
    table.do("Ann", "thrust", *PASS, deed="port")
    table["Ann"].turn.actions = 0
    assert [action.label for action in table.quick() if action.tone is Tone.MAIN] == [
        "Ann: dock with Rock 1",
        "Join",
    ]


def test_inside_the_prize_the_hint_follows_the_crew_and_uses_the_rooms_own_name():
    table = Table(enemy("Treasure barge", "port near"), objectives=(spec("take", target="Treasure barge"),))
    table.edit("dock", who="1")
    assert "make for its Bridge" in board(table)
    table.edit("position", who="Ann", place="Lock of")
    assert "Beat Cutthroat 2 in its Bridge" in board(table)
    table.edit("remove", who="2")
    assert "Go on to its Bridge" in board(table)
    table.edit("position", who="Ann", place="Bridge")
    assert "Stay in its Bridge" in board(table)
    assert "Sets back" in table.actions("Ann")["move"].detail


@pytest.mark.parametrize("called", ["Doctor Vey", ""])
def test_an_objective_follows_a_force_that_is_renamed_in_the_builder(called):
    escort = spec("escort", target="Imre", place="Dock", won="Imre walks free")
    scenario = Scenario(
        name="mine", site="Tern Station", forces=(IMRE, Deployment(name="Thug")), objectives=(escort,)
    )
    section = next(
        each for each in sections(LIBRARY, scenario) if each.items and "Imre" in each.items[0].label
    )
    after = section.items[0].forms()[0].apply({"called": called})
    name = called or "Civilian"
    assert after.objectives == (replace(escort, target=name, won=f"{name} walks free"),)
    RULES.check(merge(LIBRARY, Library(scenarios=(after,))))


def test_an_objective_follows_a_token_that_is_renamed_in_a_battle():
    table = cold_storage()
    table.edit("rename", who="A", name="Vey")
    table.edit("objective", change="1.failed")
    assert table.battle.objectives[0].status is Status.FAILED and headline(table) == "Vey stays on ice"


def test_a_prizes_cockpit_goes_by_its_own_name_before_and_after_docking():
    barge = replace(enemy("Treasure barge", "port near"), called="Carp")
    table = Table(
        barge,
        ROCK,
        crew=("Ann", "Bob"),
        objectives=(spec("take", target="Carp", limit=7),),
    )
    assert "hold its Bridge" in board(table)
    table.do("Ann", "dock", 1, 2, 3)
    table.do("Ann", "end")
    table.battle.decks[0].entered = True
    table["1"].attacks, table["1"].intents = 0, []
    table.put("Bob", "Bridge of Carp 1")
    table.next_round()
    assert "**holds the Bridge**" in line(table.last(PrizeHeld))
    assert "**Bridge held** 1 of 2" in board(table) and "cockpit" not in board(table)
