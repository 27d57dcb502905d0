"""What a GM can overrule, and files that have been tampered with."""

import msgspec
import pytest

from bot.rules.core.events import Noted
from bot.rules.core.refusals import BadContent, PastLimit
from bot.rules.core.seats import PUBLIC
from bot.space_empires.rules.enums import Slot
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.model.state import Stage
from bot.space_empires.rules.ruleset import RULES
from tests.space_empires.rules.table import EVERY, A, D, Table, only, volleys


@pytest.mark.parametrize(
    ("action", "values", "note", "field", "value"),
    [
        ("count", {"count": 5}, "A1 CA now numbers 5 (was 2).", "count", 5),
        ("damage", {"damage": 9}, "A1 CA now has 1 damage.", "damage", 1),
        ("experience", {"experience": "legendary"}, "A1 CA is now Legendary.", "hull", 3),
        (
            "modifier",
            {"stat": "defense", "change": 2},
            "A1 CA now has a modifier of +2 to its defense.",
            "defense",
            3,
        ),
        (
            "tech",
            {"tech": "attack", "level": 3},
            "A1 CA now has Attack 2, the nearest that it can have.",
            "attack",
            6,
        ),
    ],
)
def test_an_edit_to_a_group_is_made_and_noted(action, values, note, field, value):
    table = Table("2 CA", "SC", experience=True)
    assert table.edit(action, group="A1", **values) == [Noted(note)]
    assert getattr(table.token("A1"), field) == value


def test_a_smaller_count_is_a_loss_and_a_removal_is_not():
    table = Table("3 CA, DD", "SC")
    table.edit("count", group="A1", count=1)
    table.edit("remove", group="A2")
    assert (table.view().attacker.lost_cp, table.tokens("A2")) == (24, [])
    table.edit("count", group="A1", count=2)
    assert table.zones("A1") == {"line": 2, "lost": 1}


def test_removing_the_last_enemy_in_mid_round_ends_the_battle():
    table = Table("CA", "SC", EVERY)
    table.go()
    assert table.view().turn.mark == "A1"
    table.edit("remove", group="D1")
    assert table.result.winner == A


def test_terrain_and_the_colony_can_be_changed():
    table = Table("CA a2", "SC")
    table.edit("terrain", terrain=("asteroids",))
    table.edit("colony", cp="20", barren="true")
    colony = table.view().colony
    assert (volleys(table.go(), "A1")[0].to_hit, colony.cp, colony.homeworld, colony.barren) == (
        4,
        20,
        True,
        True,
    )


def test_added_units_join_the_fight_up_to_the_limit():
    table = Table("CA", "SC")
    table.edit("spawn", side=D, fleet="2 BB")
    assert volleys(table.go())[0].firer.mark == "D2"
    with pytest.raises(PastLimit, match="297"):
        table.edit("spawn", side=D, fleet="298 SC")


def test_reinforcements_are_known_only_to_their_author_until_their_round():
    table = Table("CA", "SC")
    assert "BB" not in table.edit("wave", seat=D, side=D, round=3, fleet="2 BB")[0].text
    assert [table.view(seat).secrets for seat in (A, PUBLIC, D)] == [(), (), ("Round 3, for Defender: 2 BB",)]
    assert not only(table.go(), ev.Reinforced)
    assert only(table.go(), ev.Reinforced)[0].round == 3
    assert volleys(table.go())[0].firer.name == "Battleship"


def test_reinforcements_can_be_cancelled_by_their_author_alone():
    table = Table("CA", "SC")
    table.edit("wave", seat=D, side=D, fleet="2 BB")
    table.edit("recall", seat=A)
    assert table.view(D).secrets
    table.edit("recall", seat=D)
    assert not only(table.go(), ev.Reinforced)


@pytest.mark.parametrize(("how", "winners"), [("parley", ()), (A, (D,))])
def test_a_battle_can_end_by_parley_or_surrender(how, winners):
    table = Table("CA", "SC")
    events = table.edit("end", how=how)
    assert [type(event) for event in events] == [Noted, ev.BattleEnded, ev.RoundEnded]
    assert (RULES.outcome(table.state).winners, RULES.prompts(table.state)) == (winners, [])


def test_ending_before_the_reveal_reveals_nothing():
    table = Table("CA", "SC", ready=False)
    table.edit("end", how="parley")
    assert (table.view(A).defender.tokens, table.view(A).defender.survivors) == ((), "")


def test_hidden_raiders_cannot_be_edited_or_read_from_the_forms():
    table = Table("SC, R a2 elite", "CA", ready=False)
    table.do(A, "ready", cloak="hide")
    table.do(D, "ready")
    assert [choice.value for choice in RULES.edits(table.view(D))[0].fields[0].choices] == ["A1", "D1"]


@pytest.mark.parametrize(
    "tamper",
    [
        lambda state: setattr(state.sides[0], "line", (99,)),
        lambda state: setattr(state, "order", (Slot(99, "A"),)),
        lambda state: setattr(state, "stage", Stage.OVER),
        lambda state: setattr(state, "waiting", ()),
        lambda state: setattr(state.groups[0], "screened", 9),
        lambda state: setattr(state.groups[0], "mark", "D1"),
        lambda state: setattr(state.groups[1], "partner", 99),
        lambda state: setattr(
            state.groups[0], "design", msgspec.structs.replace(state.groups[0].design, hull=0)
        ),
    ],
)
def test_a_state_that_does_not_hang_together_is_refused(tamper):
    state = Table("CA, MB", "SC").state
    RULES.check_state(state)
    tamper(state)
    with pytest.raises(BadContent):
        RULES.check_state(state)


def test_a_state_past_the_limit_on_units_is_refused():
    state = Table("CA", "SC").state
    state.groups[0].count = 1200
    with pytest.raises(PastLimit):
        RULES.check_state(state)


def test_one_edit_covers_several_groups_and_notes_each():
    table = Table("3 CA, 2 DD", "4 SC")
    (note,) = table.edit("count", group="A1", count=1, also=("D1", "A1"))
    assert note.text == "A1 CA now numbers 1 (was 3). D1 SC now numbers 1 (was 4)."
    assert [table.token(mark).count for mark in ("A1", "A2", "D1")] == [1, 2, 1]


def test_a_quantity_offers_each_groups_present_value_for_a_signed_number_to_adjust():
    table = Table("3 CA", "4 SC")
    table.edit("damage", group="A1", damage=1)
    forms = {action.name: action.fields[1] for action in RULES.edits(table.view())[:2]}
    assert {name: field.adjusts and field.present for name, field in forms.items()} == {
        "count": {"A1": 3, "D1": 4},
        "damage": {"A1": 1, "D1": 0},
    }


def test_a_saved_set_up_leaves_out_the_old_story_and_what_the_gm_has_not_seen():
    table = Table("2 CA terraform1", "SC", summary="An old story")
    table.edit("wave", seat=D, side=D, fleet="2 BB")
    (saved,) = RULES.capture(table.view(), "Again").scenarios
    assert (saved.summary, saved.attacker, saved.defender) == ("", "2 CA", "1 SC")


def test_a_signed_number_for_several_groups_adds_to_each_ones_own():
    table = Table("2 CA", "5 DD")
    (note,) = table.edit("count", group="A1", count="-1", also=("D1",))
    assert note.text == "A1 CA now numbers 1 (was 2). D1 DD now numbers 4 (was 5)."
