"""The specification's section on MI space, sentence by sentence."""

import pytest

from bot.burn_bryte.rules.enums import CATEGORY, Aim, Category, Skill
from bot.burn_bryte.rules.model.content import Equipment
from bot.burn_bryte.rules.model.events.harm import Damaged, ShipHit
from bot.burn_bryte.rules.model.events.rounds import Missed
from bot.burn_bryte.rules.model.events.turns import Rolled
from bot.rules.core.refusals import IllegalChoice
from tests.burn_bryte.rules.table import PASS, Table, enemy


def invaded(**more):
    return Table(enemy("Bug"), **more)


def attacked_in_mi_space():
    table = invaded(begin="phase 1")
    table.put("Ann", "MI space")
    table.gm("declare.1", action="attack Ann")
    table.gm("declare")
    return table


def test_only_some_enemies_can_attack_the_mi_directly():
    table = Table(enemy("Hacker"), enemy("Gun"), collapse=5, begin="phase 1")
    assert [each for each in table.choices("gm", "spend", "what") if "MI" in each] == [
        "Hacker 1: invade the MI (Hack)"
    ]


def test_an_attack_on_the_mi_puts_tokens_in_mi_space():
    table = Table(enemy("Hacker"), collapse=1)
    assert Aim.INVADE in [intent.aim for intent in table["1"].intents]
    assert "evade" not in table.actions("Ann")
    table.resolve()
    assert [(table[mark].name, table.where(mark)) for mark in "23"] == [("Bug", "MI space")] * 2


def test_enemies_in_mi_space_attack_the_mi_directly_in_every_round():
    table = invaded(shields=2)
    for left in (7, 6, 5):
        table.next_round()
        assert table.battle.ship.mi_health == left
    assert table.battle.ship.shields == 2 and not table.seen(ShipHit)


def test_the_mi_neither_dodges_nor_fights_back():
    table = invaded()
    assert "evade" not in table.actions("Ann")
    table.resolve()
    assert not table.seen(Rolled) and table["1"].health == 3
    assert table.last(Damaged).who.mark == "MI"


def test_mi_space_is_entered_through_the_mi_jack():
    table = invaded()
    assert "Move to MI space" in table.choices("Ann", "move")
    for change in ("sealed", "damaged"):
        table = invaded()
        setattr(table.room("MI Jack"), change, True)
        assert "Move to MI space" not in table.choices("Ann", "move")
        assert "purge" not in table.actions("Ann")


def test_a_character_in_mi_space_rolls_to_attack_enemies_there():
    table = invaded()
    table.do("Ann", "purge", *PASS)
    assert (table.where("Ann"), table["1"].health) == ("MI space", 2)


def test_a_character_in_mi_space_rolls_to_defend_the_mi():
    table = invaded()
    table.do("Ann", "defend.mi", *PASS)
    table.resolve()
    assert table.last(Missed).stopped and table.battle.ship.mi_health == 8


def test_a_character_outside_mi_space_can_neither_attack_nor_defend_there():
    table = invaded()
    table.do("Ann", "move", deed="MI Jack")
    assert not {"purge", "defend.mi", "defend", "fight.-1"} & set(table.actions("Ann"))


@pytest.mark.parametrize("skill", Skill)
def test_attacks_in_mi_space_use_only_mental_or_social_skills(skill):
    table = invaded()
    if CATEGORY[skill] is Category.PHYSICAL:
        with pytest.raises(IllegalChoice):
            table.do("Ann", "purge", skill=skill.value, words="I insist")
    else:
        table.do("Ann", "purge", *PASS, skill=skill.value, words="I insist")
        assert table.last(Rolled).skill is skill


def test_a_weapon_helps_aboard_but_not_in_mi_space():
    axe = Equipment(name="Axe", damage=2)
    aboard, inside = Table(enemy("Thug", "Hold")), invaded()
    for table, action in ((aboard, "fight.0"), (inside, "purge")):
        table.equip("Ann", axe)
        table.do("Ann", action, *PASS)
    assert (aboard["1"].health, inside["1"].health) == (1, 2)
    assert "fight.0" not in inside.actions("Ann")


def test_personal_shields_and_med_kits_give_no_benefit_in_mi_space():
    table = attacked_in_mi_space()
    table["Ann"].shields = 1
    table.equip("Ann", Equipment(name="Kit", heals=1))
    table.next_round()
    assert (table["Ann"].health, table["Ann"].shields) == (2, 1)
    table["Ann"].turn.moved = True
    assert "heal" not in table.actions("Ann")


def test_there_is_no_movement_in_mi_space_and_everything_there_is_in_range():
    table = Table(enemy("Bug", count=3), crew=("Ann", "Bob"), begin="phase 1")
    table.put("Ann", "MI space")
    table.put("Bob", "MI space")
    attacks = [f"Bug 3: attack {name} for 1" for name in ("the MI", "Ann", "Bob")]
    assert table.choices("gm", "declare.3", "action")[:3] == attacks
    table.gm("declare")
    table["Ann"].turn.moved = True
    assert sorted(table.choices("Ann", "purge")) == [f"Attack Bug {mark}" for mark in "123"]
    table.gm("advance")
    assert table.choices("gm", "move.1", "before") == ["MI space"]


def test_leaving_mi_space_takes_a_character_out_of_an_intruders_range():
    table = attacked_in_mi_space()
    table.do("Ann", "move", deed="Hold")
    table.resolve()
    assert table["Ann"].health == 3 and table.seen(Missed)


def test_a_character_who_drops_in_mi_space_is_at_the_jack_where_a_kit_can_reach_them():
    table = Table(enemy("Bug"), crew=("Ann", "Bob"))
    table.put("Ann", "MI space")
    table["Ann"].health = 1
    table["1"].intents[0].target = table["Ann"].mark
    table.resolve()
    assert (table["Ann"].health, table.where("Ann")) == (0, "MI Jack")


def test_an_intruder_is_not_blocked_from_outside():
    table = attacked_in_mi_space()
    table.put("Ann", "MI Jack")
    assert not [name for name in table.actions("Ann") if name.startswith("defend")]
