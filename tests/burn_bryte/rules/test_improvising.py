"""Improvising with a target and an aim, and tokens that the GM names or makes up."""

import pytest

from bot.burn_bryte.narration.narrator import NARRATOR
from bot.burn_bryte.rules.enums import Ending, ObjectiveKind, Skill
from bot.burn_bryte.rules.model.content import ObjectiveSpec
from bot.burn_bryte.rules.model.events.harm import ActorFate, Fell
from bot.burn_bryte.rules.model.events.turns import Rolled
from bot.burn_bryte.rules.ruleset import RULES
from bot.rules.core.commands import Command, complete
from bot.rules.core.refusals import IllegalChoice
from bot.rules.core.seats import GM
from tests.burn_bryte.rules.table import PASS, PORT_LASER, Table, ally, enemy


def tried(aim="talk-down", **more):
    """Ann has succeeded against a Gun, at the usual complexity."""
    table = Table(enemy("Gun", "port near", **more), enemy("Rock"))
    table.do("Ann", "improvise", target="Gun 1", aim=aim)
    table.gm("allow", 1, 2, 3)
    return table


def test_with_no_target_or_aim_it_needs_words_and_is_rolled_at_once_with_nothing_to_rule_on():
    table = Table(enemy("Rock"))
    with pytest.raises(IllegalChoice):
        table.do("Ann", "improvise")
    table.do("Ann", "improvise", *PASS, words="I wave")
    assert GM not in table.waits()


def test_the_gm_sets_the_complexity_before_the_roll():
    table = Table(enemy("Gun"))
    table.do("Ann", "improvise", target="Gun 1", aim="hack")
    assert not table.seen(Rolled) and table.actions(GM)["allow"].label == "Ann rolls at complexity 3"
    table.gm("complexity", 1, 2, 3, 4, 5, complexity=5)
    assert table.last(Rolled).action == "Improvise: hack Gun 1"


def test_a_gm_can_choose_not_to_be_asked_or_turn_the_idea_down_at_no_cost():
    table = Table(enemy("Gun"))
    table.do("Ann", "improvise", target="Gun 1", aim="hack")
    table.gm("refuse")
    assert table["Ann"].turn.actions == 0
    table.gm("improvising", when="never")
    table.do("Ann", "improvise", 1, 2, 3, target="Gun 1", aim="hack")


@pytest.mark.parametrize(
    ("tap", "fate"),
    [
        ("retreats", ActorFate.FLED),
        ("surrenders", ActorFate.SURRENDERED),
        ("changes-sides", ActorFate.TURNED),
    ],
)
def test_each_likely_result_is_one_tap(tap, fate):
    table = tried(health=2)
    assert table.actions(GM)[tap].quick
    table.gm(tap)
    assert table.last(Fell).fate is fate and not table.battle.find("1")
    assert [(ally.name, ally.health) for ally in table.battle.allies] == [("Gun", 2)] * (
        fate is ActorFate.TURNED
    )


@pytest.mark.parametrize(
    ("aim", "health", "usual"),
    [
        ("talk-down", 3, "loses-action"),
        ("talk-down", 1, "surrenders"),
        ("scare-off", 1, "retreats"),
        ("win-over", 1, "changes-sides"),
        ("distract", 1, "loses-action"),
    ],
)
def test_with_no_gm_only_a_half_beaten_enemy_gives_up(aim, health, usual):
    battle = tried(aim, health=health).battle
    prompt = next(prompt for prompt in RULES.prompts(battle) if prompt.seat == GM and prompt.wait)
    assert RULES.autopilot(RULES.view(battle, GM), prompt).action == usual


def test_the_usual_result_gives_no_hidden_health_away_and_applies_if_the_gm_moves_on():
    table = tried(health=1, hide_health=True)
    table.gm("advance")
    assert table["1"].intents[0].stopped


def test_a_ruling_outlives_its_target():
    table = tried(health=1)
    table.do("Ann", PORT_LASER, 1, 2, 3, deed="Gun")
    table.gm("advantage")
    assert table.battle.advantages == 1


def test_a_success_can_advance_an_objective():
    table = Table(
        enemy("Rock"), objectives=(ObjectiveSpec(kind=ObjectiveKind.TASK, title="Hack", successes=1),)
    )
    table.do("Ann", "improvise", *PASS, words="I guess the password")
    table.gm("advances.1")
    assert table.battle.ending is Ending.ACHIEVED


def test_a_renamed_token_keeps_its_mark_and_its_objective():
    table = Table(
        enemy("Dart", "port near"),
        enemy("Rock"),
        objectives=(ObjectiveSpec(kind=ObjectiveKind.DEFEAT, target="Dart"),),
    )
    table.edit("rename", who="1", name=" Captain\nVane ")
    table.do("Ann", PORT_LASER, *PASS, deed="Captain Vane")
    assert table.last(Rolled).action.endswith("at Captain Vane")
    assert RULES.outcome(table.battle).headline == "Captain Vane is beaten"


def test_a_made_up_token_takes_its_numbers_from_its_rating_and_replaces_no_entry():
    table = Table(enemy("Rock"))
    table.edit("invent", name="Rock", rating="epic", count=2)
    table.gm("spawn", entry="enemy:Rock")
    assert [(token.name, token.health) for token in table.battle.enemies[1:]] == [("Rock", 12)] * 2 + [
        ("Rock", 9)
    ]


def test_choices_that_are_typed_by_position_keep_their_places():
    table = Table(enemy("Rock"))
    assert table.actions("Ann")["improvise"].fields[0].name == "skill"
    assert [field.name for field in table.actions(GM)["settings"].fields][6:] == ["interleave"]


def test_a_named_token_needs_its_mark_only_once_another_has_its_name():
    table = Table(enemy("Gun", called="Old Grinner"), enemy("Rock"), enemy("Dart", called="Pup", count=2))
    assert "**Old Grinner** (1)" in NARRATOR.roster(table.battle)
    assert "Old Grinner, Rock 2, Pup 3 and Pup 4 arrive" in NARRATOR.tell(table.events)
    assert table.choices("Ann", "improvise", "target")[1:] == ["Old Grinner", "Rock 2", "Pup 3", "Pup 4"]
    table.edit("rename", who="2", name="old grinner")
    assert table.choices("Ann", "improvise", "target")[1:3] == ["Old Grinner 1", "old grinner 2"]


@pytest.mark.parametrize(("aim", "skill"), [("hack", "Engineering"), ("talk-down", "Decorum")])
def test_the_form_picks_a_skill_that_fits_the_aim_and_tells_the_usual_result(aim, skill):
    table = Table(enemy("Gun"))
    table["Ann"].skills |= {Skill.MELEE: 12, Skill.ENGINEERING: 10, Skill.DECORUM: 10}
    command = complete(table.actions("Ann").values(), Command("improvise", {"target": "1", "aim": aim}))
    told = RULES.preview(table.battle, table.seat("Ann"), command).text
    assert f"3d10 {skill}" in told and "a success: it loses its action" in told


@pytest.mark.parametrize("dice", [2, 4])
def test_the_complexity_that_the_gm_chose_is_told_and_logged(dice):
    table = Table(enemy("Gun"))
    events = table.do("Ann", "improvise", target="Gun 1", aim="hack")
    assert "The GM will say how hard it is." in NARRATOR.tell(events)
    events += table.gm("complexity", *range(1, dice + 1), complexity=dice)
    told = f"The GM sets the complexity at {dice}."
    assert told in NARRATOR.tell(events) and told in map(NARRATOR.working, events)
    assert "will say" not in NARRATOR.tell(events)


def test_no_verdict_on_an_objective_is_picked_for_the_gm():
    table = Table(enemy("Rock"), objectives=(ObjectiveSpec(kind=ObjectiveKind.DEFEAT, target="Rock"),))
    with pytest.raises(IllegalChoice):
        table.edit("objective")
    assert table.battle.ending is None


def test_an_ally_with_no_place_joins_the_crew_and_a_captive_does_not():
    table = Table(ally(place=""), ally("Civilian", ""), enemy("Rock"))
    assert (table.where("A"), table.where("B")) == ("starboard near", "Hold")
    assert Table(ally("Civilian", ""), enemy("Thug"), site="Tern Station").where("A") == "Dock"
    rescue = (ObjectiveSpec(kind=ObjectiveKind.RESCUE, target="Civilian"),)
    assert Table(ally("Civilian", ""), site="Tern Station", objectives=rescue).where("A") == "Freezer"
