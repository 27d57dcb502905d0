"""Characters aboard: movement, weapons, health, defence and healing."""

import pytest
from msgspec.structs import replace

from bot.burn_bryte.rules.combat.conditions import condition
from bot.burn_bryte.rules.enums import Ending, Skill, Tier
from bot.burn_bryte.rules.model.content import Equipment
from bot.burn_bryte.rules.model.events.harm import Damaged
from bot.burn_bryte.rules.model.events.rounds import Missed
from bot.burn_bryte.rules.model.events.turns import Rolled
from tests.burn_bryte.rules.table import PASS, Table, enemy

KIT = Equipment(name="Kit", heals=1, uses=10)


def brawl(count=1, **more):
    return Table(enemy("Thug", "Hold", count=count), **more)


def test_one_move_is_free_and_more_takes_a_roll():
    table = Table(enemy("Rock"))
    table.do("Ann", "move", deed="Engine")
    assert "move" not in table.actions("Ann") and "turn" not in table.actions("Ann")
    table.do("Ann", "dash", *PASS, deed="Cockpit")
    assert table.where("Ann") == "Cockpit" and "turn" in table.actions("Ann")


def test_a_room_with_an_enemy_in_it_can_be_entered_but_not_crossed():
    table = brawl()
    table.put("Ann", "Engine")
    assert table.choices("Ann", "move") == ["Move to Hold"]


def test_a_ranged_weapon_reaches_the_next_room_and_bare_hands_do_not():
    table = brawl()
    table.equip("Ann", Equipment(name="Pistol", damage=1, ranged=True))
    table.do("Ann", "move", deed="Engine")
    assert {name for name in table.actions("Ann") if name.startswith("fight")} == {"fight.0"}


def test_a_charge_4_weapon_deals_2_from_the_third_action_on():
    table = brawl()
    table.edit("health", who="Thug", health=9)
    table.equip("Ann", Equipment(name="Lance", damage=1, charge=4))
    for count in (2, 3, 4):
        table.do("Ann", "fight.0", *range(1, count + 1))
    assert [event.amount for event in table.seen(Damaged)] == [1, 1, 2]


def test_a_consumable_burst_hits_the_whole_room_once():
    table = brawl(count=2)
    table.equip("Ann", Equipment(name="Bomb", damage=1, burst=True, uses=1))
    table.do("Ann", "fight.0", *PASS)
    assert [token.health for token in table.battle.tokens] == [2, 2] and "fight.0" not in table.actions("Ann")


@pytest.mark.parametrize(("how", "left"), [("draining", (1, 2, 1)), ("fight.r1.1.0", (2, 3, 1))])
def test_the_user_of_a_draining_weapon_may_deal_2_and_take_1_past_shields(how, left):
    table = brawl()
    table.equip("Ann", Equipment(name="Leech", damage=1, draining=True))
    table["Ann"].shields = 1
    table.do("Ann", "fight.0", *PASS, deed=how)
    assert (table["1"].health, table["Ann"].health, table["Ann"].shields) == left


def test_an_enemy_takes_no_damage_of_a_type_that_it_is_immune_to():
    table = brawl()
    table["1"].block = replace(table["1"].block, immune="Toxin, Laser")
    table.equip("Ann", Equipment(name="Pistol", damage=1, damage_type="laser"))
    table.do("Ann", "fight.0", *PASS)
    assert table["1"].health == 3 and table.last(Damaged).immune


def test_three_1_damage_hits_take_a_3_health_character_to_0():
    table = brawl(count=3)
    table.resolve()
    assert [event.left for event in table.seen(Damaged)] == [2, 1, 0]
    assert table.battle.ending is Ending.CREW_DOWN


def test_another_character_can_make_the_active_defense():
    table = brawl(crew=("Ann", "Bob"))
    assert table["1"].intents[0].target == "An"
    table.do("Bob", "defend", *PASS)
    table.resolve()
    assert table["Ann"].health == 3 and table.last(Missed).stopped


def dropped(held, deaths="spare"):
    table = brawl(crew=("Ann", "Bob"))
    table.gm("settings", deaths=deaths)
    table["Ann"].health = 1
    table["Ann"].conditions = [condition(tier, Skill.MELEE, positive=False) for tier in held]
    table.next_round()
    return table


@pytest.mark.parametrize(
    ("held", "gained"), [((), Tier.MINOR), ((Tier.MINOR,), Tier.MODERATE), ((Tier.MODERATE,), Tier.MINOR)]
)
def test_a_drop_to_0_gives_the_mildest_condition_not_held_and_stops_all_action(held, gained):
    table = dropped(held)
    assert table["Ann"].conditions[-1].tier is gained
    assert table.seat("Ann") not in table.waits()


def test_a_drop_with_all_three_tiers_kills_only_if_the_gm_says_so():
    assert [dropped(Tier, deaths)["Ann"].dead for deaths in ("spare", "die", "ask")] == [False, True, False]
    table = dropped(Tier, "ask")
    table.gm("die")
    table.equip("Bob", KIT)
    assert table["Ann"].dead and "heal" not in table.actions("Bob")


def test_healing_needs_a_kit_spends_a_use_and_lets_the_revived_take_their_turn():
    table = dropped(())
    assert "heal" not in table.actions("Bob")
    table.equip("Bob", KIT)
    table.do("Bob", "heal", *PASS)
    table.do("Bob", "end")
    assert (table["Ann"].health, table["Bob"].items[0].used) == (1, 1)
    assert list(table.waits()) == [table.seat("Ann")]


def test_healing_yourself_is_complexity_3_rather_than_2():
    table = brawl()
    table.equip("Ann", KIT)
    table["Ann"].health = 1
    table.do("Ann", "heal", 1, 2, 3)
    assert (len(table.last(Rolled).faces), table["Ann"].health) == (3, 2)
