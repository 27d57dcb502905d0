"""What a player is offered, and in which words."""

from bot.burn_bryte.rules.model.actors import Item
from bot.burn_bryte.rules.model.lookup import named
from bot.rules.core.prompts import Tone
from tests.burn_bryte.rules.table import FAIL, LIBRARY, PASS, PORT_LASER, Table, enemy

SIDEARM = named(LIBRARY.equipment, "Sidearm")


def test_a_shot_that_can_be_taken_from_two_rooms_says_which():
    table = Table(enemy("Thug", "Engine"))
    table.put("Ann", "Cockpit")
    table["Ann"].items = [Item(kind=SIDEARM), Item(kind=SIDEARM)]
    assert sorted(table.choices("Ann", "fight.0")) == [
        "Attack Thug 1 with Sidearm, from Engine",
        "Attack Thug 1 with Sidearm, from Hold",
    ]
    assert table.actions("Ann")["fight.1"].label == "Fight with Sidearm (2)"


def test_like_attacks_and_the_two_kinds_of_active_defense_are_told_apart():
    table = Table(enemy("Thug", "Hold"), enemy("Bug", "MI space"), begin="phase 1")
    table["1"].intents *= 2
    table.gm("declare")
    assert table.choices("Ann", "defend") == [
        "Block Thug 1's attack on Ann",
        "Block Thug 1's attack on Ann (2)",
    ]
    assert table.actions("Ann")["defend.mi"].label == "Active Defense in MI space"


def test_a_suggestion_names_the_missile_and_the_cockpit_that_it_gives_up():
    table = Table(enemy("Rock", "fore far", health=2), shields=2)
    table.put("Ann", "Cockpit")
    assert table.quick()[0].label == "Ann: fire Missiles at Rock 1 (1 of 4 shots, leaves the cockpit)"


def test_end_turn_is_always_the_second_button():
    table = Table(enemy("Heavy", "port near"))
    table.battle.advantages = 1
    assert table.quick()[1].name == "end"
    table.do("Ann", PORT_LASER, *PASS)
    assert table.quick()[1].name == "end"
    table.do("Ann", PORT_LASER, 1, 1, 2)
    assert [action.label for action in table.quick()[:2]] == ["Reroll", "End turn"]


def test_a_reroll_is_not_highlighted_if_it_spends_two_advantages_to_make_one():
    table = Table(enemy("Rock", "port near"))
    table.battle.advantages = 2
    table.do("Ann", "advantage", *FAIL)
    assert table.actions("Ann")["reroll"].tone is Tone.MAIN
    table.do("Ann", "reroll", 1)
    assert table.actions("Ann")["reroll"].tone is Tone.PLAIN


def test_what_matters_now_is_among_the_first_five_actions():
    table = Table(enemy("Rock", "aft far"), shields=2)
    table.room("Hold").fire = True
    first = [action.label for action in table.actions("Ann").values()][:5]
    assert first[:3] == ["Ann: put out the fire in Hold", "Ann: end turn", "Put out a fire"]
    assert "Thrust" not in first
