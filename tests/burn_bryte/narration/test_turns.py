"""What the channel reads while a round is played."""

import pytest

from bot.burn_bryte.narration.narrator import NARRATOR
from bot.burn_bryte.rules.enums import Aim, Side, Skill, Task
from bot.burn_bryte.rules.model.actors import SHIP
from bot.burn_bryte.rules.model.events.base import Who
from bot.burn_bryte.rules.model.events.rounds import Declared, RoundEnded
from bot.burn_bryte.rules.model.events.turns import Modifier, Rerolled, Rolled, TurnEnded
from bot.burn_bryte.rules.ruleset import RULES
from bot.rules.core.events import Noted
from bot.rules.core.seats import GM, PUBLIC
from tests.burn_bryte.rules.table import FAIL, PASS, PORT_LASER, Table, ally, enemy

ANN = Who("An", "Ann", Side.CREW)


def told(events):
    return NARRATOR.tell(events).splitlines()


def roster(table, seat=PUBLIC):
    return NARRATOR.roster(RULES.view(table.battle, seat)).splitlines()


def tips(table, events=()):
    return [tip.key for tip in NARRATOR.tips(events, RULES.view(table.battle, PUBLIC))]


def test_a_turn_shows_each_roll_with_its_dice_and_what_came_of_it():
    table = Table(enemy("Dart", "port near"), enemy("Gun", "port near"))
    events = table.do("Ann", PORT_LASER, *PASS, deed="Dart", skill="ranged")
    events += table.do("Ann", PORT_LASER, 5, 2, 5, deed="Gun", skill="ranged")
    assert told(events) == [
        "**Ann**",
        "Moves to Port laser.",
        "✅ Fire Port laser at Dart 1. Ranged 2d8: 1, 2. Success.",
        "- Dart 1 takes 1 damage and is **taken out**, cancelling its threat.",
        "❌ Fire Port laser at Gun 2. Ranged 3d8: **5**, 2, **5**. A match: fails.",
        "- Turn over. The GM takes a Collapse Point (now 1).",
    ]
    assert {NARRATOR.turn_of(event) for event in events} - {""} == {"turn-An"}


def test_a_house_rule_is_labelled_in_the_turn_that_uses_it():
    table = Table(enemy("Gun", "port far"))
    assert told(table.do("Ann", PORT_LASER, 1, 2, 3))[-1] == "-# House rule: far range."


def test_the_working_of_a_roll_accounts_for_every_die():
    parts = (Modifier("earlier actions", 1), Modifier("far range", 1, True), Modifier("Keen", -1))
    roll = Rolled(Task.FIRE, "Fire at Gun 1", Skill.RANGED, 8, (3, 7, 3), False, 0.656, parts, actor=ANN)
    assert NARRATOR.working(roll) == (
        "Ann: Fire at Gun 1. Complexity 2 +1 earlier actions +1 far range (house rule) −1 Keen: "
        "Ranged 3d8, 66% chance, rolled **3**, 7, **3**, a match, fails."
    )


def test_a_reroll_shows_the_new_dice():
    reroll = Rerolled(8, 5, 2, (8, 2, 5, 1), True, 0.625, 0, actor=ANN)
    assert told([reroll])[1] == "✅ An Advantage rerolls the 5 (0 left): 8, 2, 5, 1. Success."


def test_two_characters_of_one_name_are_told_apart_by_their_marks():
    twin = Who("A2", "Ann", Side.CREW)
    assert told([TurnEnded(0, actor=twin)]) == ["**Ann (A2)**", "Ends the turn."]


def test_enemies_that_declare_alike_share_a_line():
    table = Table(enemy("Gun", "aft far", count=3), enemy("Barge", "port near"))
    assert told(table.seen(Declared)) == [
        "⚠️ **The enemy declares**",
        "- Gun 1, 2, 3 will each hit the ship for 1 damage.",
        "- Barge 4 will dock.",
    ]


def test_an_enemy_that_buys_an_action_is_not_called_harmless():
    buoy = Who("1", "Buoy", Side.ENEMY)
    moving, invading = (
        Declared(buoy, Aim.ADVANCE),
        Declared(buoy, Aim.INVADE, ability="Whisper", cost=1),
    )
    assert told([moving]) == []
    assert told([moving, invading])[1:] == [
        "- Buoy 1 will invade MI space.",
        "The GM spends 1 Collapse Point on Whisper.",
    ]


def test_several_attacks_are_totalled_and_the_gms_spending_is_explained():
    ship, gun = Who(SHIP, "Wayfarer", Side.CREW), Who("1", "Gun", Side.ENEMY)
    attacks = [
        Declared(gun, Aim.ATTACK, ship, 1),
        Declared(gun, Aim.ATTACK, ship, 1, cost=1),
        Declared(gun, Aim.ATTACK, ship, 2, "Torpedo", cost=1),
    ]
    assert told(attacks)[1:] == [
        "- Gun 1 will hit the ship for 4 damage (1 + 1 + Torpedo 2).",
        "The GM spends 2 Collapse Points on extra attacks and Torpedo.",
    ]


def test_the_enemy_phase_names_each_attacker_and_shows_the_damage_die():
    table = Table(enemy("Heavy", "aft far"), shields=1)
    events = [event for event in table.resolve(2) if NARRATOR.turn_of(event)]
    assert told(events) == [
        "**The enemy strikes**",
        "- Heavy 1 hits the ship for 2 damage. Shields soak 1 (0 left). "
        "The MI drops to **7 Health** (d6: 2).",
    ]


def test_the_cores_events_are_left_to_the_caller():
    note = Noted("The GM paused.")
    assert (NARRATOR.turn_of(note), NARRATOR.tell([note]), NARRATOR.working(note)) == ("", "", "")


def test_the_roster_says_where_everyone_is_and_what_threatens():
    table = Table(enemy("Gun", "aft far", count=2), enemy("Barge", "port near"))
    table.room("Engine").fire = True
    text = roster(table)
    assert "Fire: Engine" in text
    assert "- **Gun 1, 2** (each), aft far: Health 3. Will **hit the ship for 1 damage**" in text
    assert "- **Barge 3**, port near: Health 1, 2 boarders. Will **dock**" in text
    assert "- **Ann**, Hold: Health 3" in text
    assert text[-1].startswith("-# For reference: Port laser: 1 damage, blind to starboard. ")
    assert "Airlock: port near. Speed 0: Gun and Barge." in text[-1]


def test_the_roster_shows_when_a_threat_can_no_longer_land():
    table = Table(enemy("Barge", "port near"))
    table.put("1", "starboard far")
    assert any(line.endswith("Means to dock, but is out of reach") for line in roster(table))


def test_hidden_health_stays_hidden():
    table = Table(enemy("Rock", "port near", hide_health=True))
    assert told(table.do("Ann", PORT_LASER, *PASS))[-1] == "- Rock 1 takes 1 damage."
    assert any("Rock 1**, port near: Health unknown" in line for line in roster(table))


def test_only_the_gms_roster_lists_what_is_prepared_in_secret():
    table = Table(
        enemy("Rock", "port near", hide_health=True),
        enemy("Dart", "aft far", count=2, round=3),
        enemy("Thug", "Hold", hidden=True),
    )
    assert roster(table, GM)[-5:-1] == [
        "**Secret, for the GM**",
        "- Rock 1: Health 9",
        "- Dart ×2, aft far: arrives in round 3",
        "- Thug, Hold: hidden until revealed",
    ]
    assert roster(table) == roster(table, GM)[:-5] + roster(table, GM)[-1:]


def test_a_crowd_of_enemies_cannot_push_the_crew_off_the_board():
    table = Table(*(enemy("Rock", "aft far", health=health) for health in range(1, 60)))
    assert "**Ann**" in "\n".join(roster(table))[:2800]


def test_each_tip_comes_when_its_rule_matters():
    table = Table(enemy("Gun", "port near"))
    assert tips(table) == ["skill-rolls", "threats"]
    assert "complexity" in tips(table, table.do("Ann", PORT_LASER, *PASS))
    assert "docking" in tips(Table(enemy("Barge", "port near")))
    assert "boarders" in tips(Table(enemy("Thug", "Airlock")))
    assert "mi-space" in tips(Table(enemy("Bug", "MI space")))
    assert "allies" in tips(Table(enemy("Gun", "aft far"), ally()))


def test_the_reroll_tip_comes_first_while_a_failure_is_open():
    table = Table(enemy("Gun", "port near"))
    table.battle.advantages = 1
    assert tips(table, table.do("Ann", PORT_LASER, *FAIL))[0] == "reroll"


def test_the_roster_mentions_escape_once_a_charge_is_in():
    table = Table(enemy("Gun", "aft far"))
    assert not [line for line in roster(table) if line.startswith("Escape")]
    table.battle.ship.charges = 1
    assert "Escape charge 1 of 4" in roster(table)


@pytest.mark.parametrize(
    ("shields", "told"), [(1, "Ann's shields soak 1, leaving 2 Health"), (2, "is shielded")]
)
def test_a_hit_that_a_personal_shield_soaks_is_told_and_summed_up(shields, told):
    table = Table(enemy("Thug", "Hold"))
    table["Ann"].shields, table["1"].intents[0].damage = shields, 2
    events = table.resolve()
    assert told in NARRATOR.tell(events)
    (end,) = (event for event in events if isinstance(event, RoundEnded))
    assert f"Ann: shields soaked {shields} (0 left)" in NARRATOR.summary(
        events[: events.index(end)], end.view
    )
