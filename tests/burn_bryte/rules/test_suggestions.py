"""What a turn suggests and explains: it never gives away what the crew is fighting for."""

import pytest

from bot.burn_bryte.narration.narrator import NARRATOR
from bot.burn_bryte.rules.ai import crew
from bot.burn_bryte.rules.combat.incoming_damage import chance_of_going_dark
from bot.burn_bryte.rules.enums import Aim, Need, ObjectiveKind, Reach, Station, Task
from bot.burn_bryte.rules.model.actors import MI, SHIP, Intent
from bot.burn_bryte.rules.model.content import ObjectiveSpec
from bot.burn_bryte.rules.prompts.out_of_reach import why_not
from bot.burn_bryte.rules.ruleset import RULES
from tests.burn_bryte.rules.table import PASS, Table, ally, enemy

TAKE = (ObjectiveSpec(kind=ObjectiveKind.TAKE, target="Rock"),)


def suggested(table, name="Ann"):
    return [action.label for key, action in table.actions(name).items() if key.startswith("do.")]


def turn_text(table, name="Ann"):
    return next(p.text for p in RULES.prompts(table.battle) if p.seat == table.seat(name) and p.wait)


def in_the_prize(*crew_names, objectives=TAKE):
    table = Table(enemy("Rock", "port near"), crew=crew_names, start=("Cockpit",), objectives=objectives)
    table.do("Ann", "dock", 1, 2, 3)
    table.next_round()
    table.battle.decks[0].entered = True
    for name in crew_names:
        table[name].place = table.battle.rooms_of(Station.COCKPIT, 1)[0]
    table.battle.advantages = table.battle.ship.livability
    return table


@pytest.mark.parametrize("objectives", [TAKE, ()])
def test_whoever_holds_an_enemy_cockpit_alone_is_not_sent_out_of_it(objectives):
    table = in_the_prize("Ann", objectives=objectives)
    assert not suggested(table) and table.actions("Ann")["end"].quick
    table.gm("spawn", entry="enemy:Thug", place="Hold of Rock")
    table["2"].health, table["2"].damage = 1, 4
    assert not suggested(table) and crew.choose(table.battle, table["Ann"]) is None


def test_one_of_two_in_an_enemy_cockpit_can_leave_it_and_is_told_so():
    table = in_the_prize("Ann", "Bob")
    table.gm("spawn", entry="enemy:Thug", place="Hold of Rock")
    table["2"].health, table["2"].damage = 1, 4
    assert "leaves Cockpit" in suggested(table)[0]


def test_whoever_holds_a_room_alone_stays_in_it():
    hold = (ObjectiveSpec(kind=ObjectiveKind.HOLD, place="Hold"),)
    table = Table(enemy("Heavy", "port near", health=1), start=("Hold",), objectives=hold)
    assert crew.choose(table.battle, table["Ann"]).place in (None, table["Ann"].place)


def shielding(mi_health, ward_health, need=Need.REQUIRED):
    protect = (ObjectiveSpec(kind=ObjectiveKind.PROTECT, target="Standard", need=need),)
    table = Table(ally(), enemy("Rock", "aft far"), start=("Cockpit",), objectives=protect)
    table["1"].intents = [Intent(aim=Aim.ATTACK, target="A", damage=2, reach=Reach.BOTH)]
    table.battle.ship.mi_health, table["A"].health = mi_health, ward_health
    return table


@pytest.mark.parametrize(
    ("mi_health", "ward_health", "need", "shields"),
    [
        (8, 3, Need.REQUIRED, True),
        (1, 3, Need.REQUIRED, False),
        (2, 3, Need.REQUIRED, False),
        (1, 2, Need.OPTIONAL, False),
        (1, 2, Need.REQUIRED, True),
    ],
)
def test_the_ship_risks_its_life_for_an_ally_only_if_the_battle_is_otherwise_lost(
    mi_health, ward_health, need, shields
):
    table = shielding(mi_health, ward_health, need)
    assert (crew.choose(table.battle, table["Ann"]).task is Task.SHIELD) == shields
    assert ("could kill the MI" in table.actions("Ann")["shield"].detail) == (mi_health <= 2)
    assert ("could kill the MI" in suggested(table)[0]) == (shields and mi_health <= 2)


def test_half_of_what_passes_the_shields_falls_on_the_mi():
    battle = Table(enemy("Rock"), shields=1).battle
    battle.ship.mi_health = 3
    assert chance_of_going_dark(battle, {SHIP: 3}) == 0
    assert chance_of_going_dark(battle, {SHIP: 3}, more=1) == 1 / 8
    assert chance_of_going_dark(battle, {SHIP: 3, MI: 2}) == 3 / 4


def test_a_prize_is_turned_to_docked_with_and_entered_by_following_the_suggestions():
    table = Table(enemy("Rock", "fore near"), enemy("Heavy"), crew=("Ann", "Bob"), objectives=TAKE)
    reason = "Rock 1 is at fore near, and the airlock opens on port near: turn to starboard."
    assert suggested(table) == ["Ann: turn the ship to starboard, to dock with Rock 1"]
    assert reason in turn_text(table) and reason in NARRATOR.roster(table.battle)
    assert why_not(table.battle, "", "Dock with Rock") == reason
    table.do("Ann", "turn", *PASS, deed="starboard")
    assert suggested(table) == ["Ann: dock with Rock 1"] and "cannot dock" not in turn_text(table)
    table.do("Ann", "end")
    assert "dock" not in table.actions("Bob") and "someone else has worked" in turn_text(table, "Bob")


def test_docking_adds_no_word_to_a_battle_with_no_prize():
    table = Table(enemy("Rock", "fore near"))
    assert "dock" not in turn_text(table) + NARRATOR.roster(table.battle)


def test_a_chase_says_which_way_to_thrust_in_every_round():
    table = Table(
        enemy("Rock", "aft far"), objectives=(ObjectiveSpec(kind=ObjectiveKind.CATCH, target="Rock"),)
    )
    table.next_round()
    assert suggested(table) == ["Ann: thrust aft, after Rock 1"]
    told = NARRATOR.roster(table.battle)
    assert "0 of 3 rounds" in told and "must be near as the crew's turns end: thrust aft." in told


def test_an_objective_in_mi_space_is_served_by_going_in_and_staying():
    hold = ObjectiveSpec(kind=ObjectiveKind.HOLD, place="MI space")
    task = ObjectiveSpec(kind=ObjectiveKind.TASK, title="Wake it", place="MI space")
    table = Table(enemy("Rock", "port near"), start=("MI Jack",), objectives=(hold,))
    assert suggested(table) == ["Ann: move to MI space"]
    table.put("Ann", "MI space")
    action = crew.choose(table.battle, table["Ann"])
    assert action is None or (action.place or table["Ann"].place) == table["Ann"].place
    table = Table(enemy("Rock", "port near"), objectives=(task,))
    table.put("Ann", "MI space")
    assert crew.choose(table.battle, table["Ann"]).task is Task.OBJECTIVE


def test_a_ship_with_no_craft_is_not_told_to_fly_one():
    task = ObjectiveSpec(kind=ObjectiveKind.TASK, title="Mend the buoy", place="fore far")
    roster = NARRATOR.roster(Table(enemy("Rock"), objectives=(task,)).battle)
    assert "no craft to fly to fore far, so Improvise" in roster
