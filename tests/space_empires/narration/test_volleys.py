"""What the channel reads while a round is fought."""

from itertools import product

from bot.narration.markdown import width
from bot.space_empires.narration.narrator import NARRATOR
from bot.space_empires.rules.model.events import Fired
from tests.space_empires.rules.table import EVERY, A, Table, first_volley

MANY = "30 DN, 30 BB, 50 BC, 60 CA, 60 DD, 70 SC"


def beats(events):
    return [event for event in events if NARRATOR.turn_of(event)]


def tips(table):
    return [tip.key for tip in NARRATOR.tips(table.events, table.view())]


def test_a_round_is_one_beat_with_a_line_for_each_volley():
    events = beats(Table("3 CA", "2 DD, 1 BC").go(1, 2, 9, 4))
    assert len(set(map(NARRATOR.turn_of, events))) == 1
    assert NARRATOR.tell(events).splitlines() == [
        "**Round 1**: 3 attackers against 3 defenders.",
        "**Class B**",
        "- Battlecruiser (D2) at Cruisers (A1), needing 1-4: rolled **1**. Hit: damage 1 of 2.",
        "**Class C**",
        "- Cruisers (A1) at Destroyers (D1), needing 1-4: rolled **2**, 9, **4**. 2 hits: **2 destroyed**.",
    ]


def test_the_working_of_a_shot_shows_every_term():
    assert NARRATOR.working(first_volley("1 CA a1", "1 CA d1")) == (
        "Cruiser (A1) at Cruiser (D1): attack 4 +1 Attack tech −1 defense −1 Defense tech: "
        "needs 3, rolled 10. Miss."
    )


def test_the_working_explains_an_automatic_hit_and_its_absence():
    assert "needs 1 (a roll that low always hits)" in NARRATOR.working(first_volley("1 SC", "1 DN d3"))
    assert "cannot hit" in NARRATOR.working(first_volley("1 SC", "1 TN"))


def test_the_largest_round_is_told_as_totals_in_one_message():
    events = Table(MANY, MANY).go(1, 1, 1)
    assert sum(isinstance(event, Fired) for event in events) > 100
    text = NARRATOR.tell(beats(events))
    assert "- Defender: 3 hits in 60 shots, destroying **3 " in text
    assert width(text) < 2000


def test_the_roster_gives_each_group_its_mark_and_the_figures_that_apply_here():
    table = Table("3 CA a1 d1 t1 veteran", "18 SC pd1", terrain=["nebula"], experience=True)
    assert NARRATOR.roster(table.view()).splitlines() == [
        "**Nebula**: no Defense tech, no cloak; all fire at class E",
        "**Attacker**: asked once a round",
        "- **A1**: 3 Cruisers, E5-1, hull 2, Tactics 1, Veteran",
        "**Defender**: asked once a round",
        "- **D1 to D3**: 6 Scouts each, E3-0, Point Defense 1",
        "-# E5-1: class E, attack 5, defense 1",
    ]


def test_the_roster_of_the_most_varied_fleets_fits_the_board_with_every_mark():
    designs = product(("DN", "BB", "BC", "CA"), range(3), range(3), range(4))
    fleet = ", ".join(
        f"2 {code} a{attack} d{defense} t{tactics}" for code, attack, defense, tactics in designs
    )
    text = NARRATOR.roster(Table(fleet, fleet).view())
    assert width(text) <= 2800
    assert "- **D109 to D144**: 72 Cruisers" in text


def test_the_roster_shows_nothing_of_a_fleet_that_is_not_revealed():
    text = NARRATOR.roster(Table("1 TN", "1 SC", ready=False).view())
    assert text == "**Attacker**: checking its fleet\n**Defender**: checking its fleet"


def test_each_tip_comes_when_its_rule_matters():
    assert tips(Table("1 CA", "1 CA", ready=False)) == ["muster"]
    table = Table("1 CA", "1 CA")
    assert tips(table) == ["firing-order", "to-hit"]
    table.go(1)
    assert tips(table)[2:] == ["damage", "retreat"]


def test_troops_on_a_transport_are_said_to_be_aboard():
    roster = NARRATOR.roster(Table("1 Tran, 2 Mar, 1 CA", "2 CA").view())
    assert "2 Space Marines, C6-1, hull 2, aboard" in roster


def test_cp_is_explained_once_a_ship_is_lost():
    table = Table("3 CA", "2 DD, 1 BC")
    assert "cost" not in tips(table)
    table.go(1, 2, 9, 4)
    assert "cost" in tips(table)


def test_one_of_a_type_with_a_plural_name_is_a_unit_of_it():
    assert "1 unit of Space Marines" in NARRATOR.tell(Table("Tran, Mar", "CA").events)


def test_a_turn_counts_screened_ships_apart_and_leads_with_what_matters():
    table = Table("4 DD", "SC, SC a1", EVERY)
    table.go()
    table.do(A, "pick", group="A1", count=2)
    assert table.waits()[0].title == "A1 DD ×2 (+2 screened), class D"
    assert list(table.actions()) == ["fire.d2", "fire.d1", "follow", "fire", "hold"]


def test_the_roster_gives_troops_one_line_while_the_fight_is_in_space():
    table = Table("2 Tran, 6 Mar, 4 Grav, CA", "2 CA")
    table.go()
    assert "- Aboard: 4 Grav Armor and 6 Space Marines (A2, A3)" in NARRATOR.roster(table.view()).splitlines()
