"""The specification's section on allied ships, sentence by sentence."""

import pytest

from bot.burn_bryte.rules.enums import Consequence, Phase
from bot.burn_bryte.rules.model.events.turns import Rolled, Suffered, VoteCast, VoteClosed
from bot.burn_bryte.rules.ruleset import RULES
from bot.rules.core.events import SeatOpened
from bot.rules.core.seats import Role
from tests.burn_bryte.rules.table import FAIL, PASS, Table, ally, enemy


def with_ally(rating="Standard", advantages=0, **more):
    table = Table(ally(rating), enemy("Rock", "port near"), crew=("Ann", "Bob"), **more)
    table.battle.advantages = advantages
    return table


def asking(advantages=3):
    """The ally has taken its action, and asks for another."""
    table = with_ally(advantages=advantages)
    table.do("A", "fire", *PASS)
    table.do("A", "fire")
    return table


def test_an_ally_moves_and_takes_one_action_which_resolves_in_phase_2():
    table = with_ally()
    table.do("A", "move", deed="fore near")
    table.do("A", "fire", *PASS)
    assert (table.where("A"), table["1"].health, table.battle.phase) == ("fore near", 8, Phase.CREW)
    assert table["A"].turn.done and not table["A"].intents


def test_an_ally_moves_only_once_and_within_its_speed():
    table = with_ally()
    assert sorted(table.choices("A", "move")) == ["Move to aft near", "Move to fore near", "Move to port far"]
    table.do("A", "move")
    assert "move" not in table.actions("A")


@pytest.mark.parametrize(
    ("rating", "sides"), [("Minion", 4), ("Weak", 6), ("Standard", 8), ("Formidable", 10), ("Epic", 12)]
)
def test_an_ally_rolls_two_dice_of_its_power_ratings_size(rating, sides):
    table = with_ally(rating)
    table.do("A", "fire", *PASS)
    assert (table.last(Rolled).sides, len(table.last(Rolled).faces)) == (sides, 2)


def test_an_ally_cannot_use_collapse_points():
    table = with_ally(collapse=9)
    assert "ability.0" not in table.actions("A")
    table.do("A", "fire", *PASS)
    assert "fire" not in table.actions("A") and table.battle.collapse == 9
    assert not [each for each in table.choices("gm", "spend", "what") if each.startswith("Standard")]


def test_an_ally_spends_advantages_in_place_of_an_abilitys_collapse_points():
    table = with_ally(advantages=3, collapse=1)
    table.do("A", "ability.0")
    table.do("Ann", "yes")
    table.do("Bob", "yes", *PASS)
    assert (table["1"].health, table.battle.advantages, table.battle.collapse) == (7, 1, 1)


def test_an_ally_spends_nothing_until_every_player_has_agreed():
    table = asking()
    table.do("Ann", "yes")
    assert (table.battle.advantages, len(table.seen(Rolled))) == (3, 1)
    table.do("Bob", "yes", 1, 2, 3)
    assert (table.battle.advantages, table["1"].health) == (2, 7)


def test_one_players_no_refuses_the_ally():
    table = asking()
    table.do("Ann", "yes")
    table.do("Bob", "no")
    assert table.last(VoteClosed).against.name == "Bob" and table.battle.advantages == 3
    assert "fire" not in table.actions("A")


def test_an_extra_actions_complexity_is_2_plus_the_actions_already_taken():
    table = with_ally(advantages=3)
    for name in ("Ann", "Bob"):
        table.do(name, "presets", consent="always")
    for count in (2, 3, 4, 5):
        table.do("A", "fire", *range(1, count + 1))
    assert [len(roll.faces) for roll in table.seen(Rolled)] == [2, 3, 4, 5]
    assert table.battle.advantages == 0


def test_an_allys_failure_can_give_the_gm_a_collapse_point():
    table = with_ally(advantages=3)
    table.do("A", "fire", *FAIL)
    assert (table.battle.collapse, table["A"].health, table["A"].turn.done) == (1, 3, True)


def test_an_allys_failure_can_bring_a_consequence_instead():
    table = with_ally()
    table.gm("settings", failures="ask")
    table.do("A", "fire", *FAIL)
    assert "take-collapse" in table.actions("gm")
    table.gm("consequence", consequence="hurt")
    assert table.last(Suffered).consequence is Consequence.HURT
    assert (table.battle.collapse, table["A"].health) == (0, 2)


def test_a_standing_no_refuses_at_once():
    table = with_ally(advantages=3)
    table.do("Bob", "presets", consent="never")
    table.do("A", "ability.0")
    assert not table.last(VoteClosed).passed and table.battle.vote is None


def test_a_vote_blocks_nobodys_turn_and_silence_is_no():
    table = asking()
    assert set(table.waits()) == {table.seat("Ann"), table.seat("Bob")}
    for name in ("Ann", "Bob"):
        table.do(name, "end")
    assert table.seat("A") in table.waits()
    table.do("A", "end")
    assert not table.last(VoteClosed).passed
    assert (table.battle.advantages, table.battle.phase) == (3, Phase.RESOLVE)


def test_a_vote_is_one_pair_of_quick_buttons_that_only_characters_share():
    table = asking()
    ballots = [prompt for prompt in RULES.prompts(table.battle) if prompt.key.startswith("vote")]
    assert [prompt.seat for prompt in ballots] == [table.seat("Ann"), table.seat("Bob")]
    assert len({prompt.key for prompt in ballots}) == 1
    assert [(action.name, action.quick) for action in ballots[0].actions] == [("yes", True), ("no", True)]


def ballots(table):
    return [prompt for prompt in RULES.prompts(table.battle) if prompt.question]


def test_a_vote_asks_the_downed_and_the_finished_and_shows_who_has_answered():
    table = Table(ally(), enemy("Rock", "port near"), crew=("Ann", "Bob", "Cyd"))
    table.battle.advantages, table["Bob"].health = 3, 0
    table.do("Cyd", "end")
    table.do("A", "ability.0")
    assert [prompt.seat for prompt in ballots(table) if prompt.wait] == ["crew-1", "crew-2", "crew-3"]
    table.do("Ann", "yes")
    assert ballots(table)[0].question.splitlines() == [
        "Standard A asks for 2 of 3 Advantages (use Big gun on Rock 1). A hit deals 2 damage.",
        "Yes from 1 of 3: Ann.",
    ]
    assert table.last(VoteCast).who.name == "Ann"
    assert [action.name for action in table.quick()[:2]] == ["yes", "no"]


@pytest.mark.parametrize(("edit", "values"), [("points", {"advantages": 1}), ("remove", {"who": "Rock"})])
def test_a_vote_closes_once_it_is_moot_and_the_ally_may_still_act(edit, values):
    table = Table(ally(), enemy("Rock", "port near"), enemy("Gun", "port near"))
    table.battle.advantages = 3
    table.do("A", "ability.0", deed="Rock")
    table.edit(edit, **values)
    assert table.last(VoteClosed).moot and not ballots(table)
    assert "fire" in table.actions("A") and not table["A"].turn.refused


def test_a_player_is_told_how_to_command_an_ally():
    prompts = RULES.prompts(left_to_itself(advantages=0).battle)
    assert any("/gm seat give" in prompt.text for prompt in prompts if prompt.seat == "crew-1")


def test_someone_who_joins_during_a_vote_must_agree_too():
    table = asking()
    table.gm("fill", count=1)
    table.do("Ann", "yes")
    table.do("Bob", "yes")
    assert table.battle.vote.waiting == [table.battle.crew[-1].mark]


def test_an_ally_is_a_crew_seat_of_its_own():
    table = with_ally()
    seat = RULES.seats(table.battle)[-1]
    assert (seat.id, seat.name, seat.role) == (table.seat("A"), "Standard A", Role.CREW)
    assert not table.seen(SeatOpened)


def test_a_player_whose_character_is_dead_must_agree_too():
    table = with_ally(advantages=3)
    table["Bob"].health, table["Bob"].dead = 0, True
    table.do("A", "ability.0")
    table.do("Ann", "yes")
    assert table.battle.vote.waiting == [table["Bob"].mark]


def test_an_ally_that_withdraws_its_request_still_has_its_one_action():
    table = with_ally(advantages=3)
    table.do("A", "ability.0")
    table.do("A", "withdraw")
    table.do("A", "fire", *PASS)
    assert (table["1"].health, table.battle.advantages, table.battle.vote) == (8, 3, None)


def left_to_itself(advantages):
    table = with_ally(advantages=advantages, begin=None)
    table.do("A", "by-itself")
    return table


def test_an_ally_acts_by_itself_as_phase_2_opens_and_is_never_waited_on():
    table = Table(enemy("Rock", "port near"))
    table.gm("spawn", *PASS, entry="ally:Standard", place="port near")
    assert table["1"].health == 8
    table.resolve()
    table.gm("declare", *PASS)
    assert (table["1"].health, set(table.waits())) == (7, {table.seat("Ann")})


def test_an_ally_left_to_itself_takes_silence_for_no_and_falls_back_on_its_one_action():
    table = left_to_itself(advantages=3)
    table["1"].health, table["1"].attacks, table["1"].damage = 2, 1, 3
    table.begin()
    assert table.battle.vote.cost == 2
    table.do("Ann", "end")
    table.do("Bob", "end", *PASS)
    assert (table["1"].health, table.battle.advantages, table.battle.phase) == (1, 3, Phase.RESOLVE)


def test_whoever_is_handed_an_ally_can_play_it_by_hand():
    table = left_to_itself(advantages=0)
    table.do("A", "by-hand")
    table.begin()
    assert table.seat("A") in table.waits() and not table.seen(Rolled)
