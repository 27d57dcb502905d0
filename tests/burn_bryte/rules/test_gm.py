"""The lobby, the GM's edits, secrets and limits."""

import msgspec
import pytest

from bot.burn_bryte.rules.enums import Ending, Phase, Side
from bot.burn_bryte.rules.model.events.harm import Fell
from bot.burn_bryte.rules.model.events.rounds import Arrived, Entrance
from bot.burn_bryte.rules.model.events.turns import Rolled
from bot.burn_bryte.rules.ruleset import RULES
from bot.rules.core.commands import Command
from bot.rules.core.dice import FastDice
from bot.rules.core.events import Noted, SeatOpened, seen_by
from bot.rules.core.refusals import IllegalChoice, NotOffered
from bot.rules.core.seats import GM, NEWCOMER, PUBLIC
from tests.burn_bryte.rules.table import BUNDLED, PASS, PORT_LASER, Table, ally, enemy


@pytest.mark.parametrize("scenario", BUNDLED.scenarios, ids=lambda scenario: scenario.name)
def test_four_taps_from_the_lobby_roll_the_first_die(scenario):
    battle, events = RULES.start(BUNDLED, scenario, None), []
    for seat, name in ((NEWCOMER, "join"), (GM, "begin"), (GM, "declare"), ("crew-1", "do.")):
        quick = (a for p in RULES.prompts(battle) if p.seat == seat for a in p.actions if a.quick)
        action = next(action for action in quick if action.name.startswith(name))
        RULES.apply(battle, seat, Command(action.name), FastDice(0), events)
    assert action.label.startswith(f"{battle.crew[0].name}: ") and 0 < action.chance < 1
    assert any(isinstance(event, Rolled) for event in events)


def test_a_result_carries_again_with_its_chance_and_end_turn():
    table = Table(enemy("Rock", "port near"))
    table.do("Ann", PORT_LASER, *PASS)
    quick = {action.label: action for action in table.quick()}
    assert quick["Again: fire at Rock 1"].chance == 7 / 8 * 6 / 8 and "End turn" in quick
    table.do("Ann", quick["Again: fire at Rock 1"].name, 1, 2, 3)
    assert table["1"].health == 7


def test_begin_waits_for_a_crew_and_the_autopilot_leaves_an_empty_lobby_open():
    table = Table(enemy("Rock"), crew=(), begin=None)
    lobby = next(prompt for prompt in RULES.prompts(table.battle) if prompt.wait)
    assert "begin" not in table.actions(GM) and RULES.autopilot(table.battle, lobby) is None
    table.gm("fill")
    assert len(table.seen(SeatOpened)) == 4 and table.actions(GM)["begin"].quick


def test_a_late_joiner_has_a_turn_in_the_round_under_way_and_a_mark_of_their_own():
    table = Table(enemy("Rock"))
    for name in ("Ann", "@everyone", "星", "星", "Mi"):
        RULES.apply(table.battle, NEWCOMER, Command("create", {"name": name}), FastDice(0), table.events)
    assert [mate.mark for mate in table.battle.crew] == ["An", "P1", "Ev", "P2", "P3", "P4"]
    assert table.last(SeatOpened).seat in table.waits()


def test_a_battle_holds_12_characters_and_60_tokens():
    table = Table(enemy("Rock"), enemy("Barge", "port near"))
    table.gm("fill", count=11)
    assert all(prompt.seat != NEWCOMER for prompt in RULES.prompts(table.battle))
    with pytest.raises(IllegalChoice, match="1 to 58"):
        table.gm("spawn", entry="Rock", count=59)
    table.gm("spawn", entry="Rock", count=57)
    table.resolve()
    assert (len(table.battle.tokens), table["2"].troops) == (60, 1) and "spawn" not in table.actions(GM)


def test_a_scenario_fits_its_forces_to_the_crew():
    forces = enemy("Rock"), enemy("Gun", least_crew=2), enemy("Dart", most_crew=1)
    for crew, names in ((("Ann",), ["Rock", "Dart"]), (("Ann", "Bob"), ["Rock", "Gun"])):
        assert [token.name for token in Table(*forces, crew=crew).battle.tokens] == names


@pytest.mark.parametrize(
    ("name", "values", "holds"),
    [
        ("health", {"who": "Ann", "health": 5}, lambda table: table["Ann"].health == 5),
        ("health", {"who": "Gun", "health": 0}, lambda table: not table.battle.find("1")),
        ("shields", {"who": "Gun", "shields": 2}, lambda table: table["1"].shields == 2),
        ("position", {"who": "Gun", "place": "aft far"}, lambda table: table.where("1") == "aft far"),
        ("position", {"who": "Ann", "place": "MI space"}, lambda table: table.where("Ann") == "MI space"),
        ("remove", {"who": "Bob"}, lambda table: len(RULES.seats(table.battle)) == 2),
        (
            "condition",
            {"name": "Dizzy"},
            lambda table: [c.name for c in table["Ann"].conditions] == ["Dizzy"],
        ),
        ("equip", {"equipment": "Vac suit"}, lambda table: table["Ann"].items),
        ("add", {"entry": "Dock guard"}, lambda table: table.battle.allies),
        ("note", {"note": "Blind"}, lambda table: table["1"].note == "Blind"),
        ("dock", {}, lambda table: table["1"].docked),
        ("cancel", {}, lambda table: table["1"].intents[0].stopped),
        ("hazard", {"room": "Hold", "change": "is-on-fire"}, lambda table: table.room("Hold").fire),
        ("points", {"advantages": 2}, lambda table: table.battle.advantages == 2),
        ("narrate", {"text": "Boom"}, lambda table: any("Boom" in note.text for note in table.seen(Noted))),
        ("end", {"ending": "enemy-surrender"}, lambda table: table.battle.ending is Ending.ENEMY_SURRENDER),
    ],
)
def test_an_edit_takes_effect_and_leaves_one_public_note(name, values, holds):
    table = Table(enemy("Gun", "port near"), enemy("Rock"), crew=("Ann", "Bob"))
    assert not holds(table)
    table.edit(name, **values)
    assert holds(table) and len(seen_by(table.seen(Noted))) == 1


def test_removing_whoever_is_acting_lets_play_go_on():
    table = Table(enemy("Rock", "port near"), crew=("Ann", "Bob"))
    table.do("Ann", PORT_LASER, *PASS)
    table.edit("remove", who="Ann")
    assert list(table.waits()) == [table.seat("Bob")]


def test_reinforcements_come_in_their_round_and_hidden_tokens_when_revealed():
    table = Table(enemy("Rock"), enemy("Dart", round=2), enemy("Gun", hidden=True))
    assert len(table.battle.tokens) == 1
    table.next_round()
    assert (table.last(Arrived).who.name, table.last(Arrived).how) == ("Dart", Entrance.REINFORCED)
    table.edit("reveal")
    assert [token.name for token in table.battle.tokens] == ["Rock", "Dart", "Gun"]


def test_a_battle_is_not_won_while_enemies_are_in_reserve():
    table = Table(enemy("Dart", "port near"), enemy("Gun", round=9))
    table.do("Ann", PORT_LASER, *PASS)
    assert table.battle.ending is None and table["2"].name == "Gun"


def test_an_empty_sky_stays_empty_until_its_ambush_is_due():
    for force, arrival in ((enemy("Gun", round=3), 3), (enemy("Gun", hidden=True), 2)):
        table = Table(force)
        while not table.battle.tokens:
            table.next_round()
        assert table.battle.round == arrival


def crew_sees(table):
    """Everything that anyone but the GM is given."""
    seats = [PUBLIC, NEWCOMER, *(seat.id for seat in RULES.seats(table.battle) if seat.id != GM)]
    prompts = RULES.prompts(table.battle)
    views = [RULES.view(table.battle, seat) for seat in seats]
    public = [(each.key, each.wait, [a.label for a in each.actions if a.quick]) for each in prompts]
    with pytest.raises(NotOffered) as refusal:
        table.do("Ann", "spawn")
    private = [each for each in prompts if each.seat != GM]
    shown = seen_by(table.events, *seats), RULES.edits(views[0]), RULES.capture(views[0], "copy")
    return msgspec.json.encode([views, public, private, shown, str(refusal.value)])


def veil(table, health, shields):
    table.edit("veil", who="Heavy")
    table.edit("health", who="Heavy", health=health)
    table.edit("shields", who="Heavy", shields=shields)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (lambda t: t.edit("prepare", entry="Gun", count=3), lambda t: t.edit("prepare", entry="Lantern")),
        (lambda t: t.edit("prepare", entry="Gun", round=3), lambda t: t.edit("surprise", side="none")),
        (lambda t: veil(t, 2, 0), lambda t: veil(t, 40, 1)),
    ],
    ids=["hidden tokens", "reinforcements", "hidden health"],
)
def test_two_battles_that_differ_only_in_a_secret_look_the_same_to_the_crew(one, other):
    tables = [Table(enemy("Heavy", "port near"), enemy("Gun"), ally(), begin=None) for _ in range(2)]
    one(tables[0])
    other(tables[1])
    steps = (
        lambda table: table.begin(),
        lambda table: table.gm("spawn", entry="Rock"),
        lambda table: table.do("Ann", PORT_LASER, *PASS, deed="Heavy"),
        lambda table: table.gm("advance"),
        lambda table: RULES.apply(table.battle, GM, Command("resolve"), FastDice(1), table.events),
        lambda table: table.gm("declare"),
    )
    for step in steps:
        assert crew_sees(tables[0]) == crew_sees(tables[1])
        for table in tables:
            step(table)
    assert crew_sees(tables[0]) == crew_sees(tables[1])
    assert RULES.view(tables[0].battle, GM) != RULES.view(tables[1].battle, GM)


def test_surprise_is_secret_until_the_battle_begins():
    tables = [Table(enemy("Gun"), begin=None, surprised=side) for side in (None, Side.CREW)]
    assert crew_sees(tables[0]) == crew_sees(tables[1])


def test_draft_declarations_and_planned_moves_are_the_gms_alone():
    table = Table(enemy("Dart", "port near"), begin="phase 1")
    for action, values in (("declare.1", {"action": "move only"}), ("move.1", {"before": "port far"})):
        before = crew_sees(table)
        table.gm(action, **values)
        assert crew_sees(table) == before
        if table.battle.phase is Phase.DECLARE:
            table.gm("declare")
            table.gm("advance")
    table.resolve()
    assert table.where("1") == "port far"


def test_reinforcements_past_the_token_limit_wait_for_room():
    table = Table(enemy("Rock", count=59), enemy("Dart", count=3, round=1))
    assert [(force.name, force.count) for force in table.battle.reserves] == [("Dart", 2)]


def test_clearing_the_lobby_of_enemies_does_not_win_the_battle():
    table = Table(enemy("Rock"), begin=None)
    table.edit("remove", who="1")
    table.begin()
    assert table.battle.phase is Phase.CREW


def test_an_enemy_that_falls_in_phase_1_does_not_betray_its_draft():
    table = Table(enemy("Gun", "fore near"), enemy("Rock"), begin="phase 1")
    table.edit("health", who="1", health=0)
    assert table.last(Fell).threats == 0


def test_a_hidden_token_returns_as_the_same_token_and_no_note_names_it():
    table = Table(enemy("Barge", "aft far"), enemy("Rock"))
    barge = table["1"]
    barge.shields, barge.troops, barge.note = 2, 1, "Limping"
    before = msgspec.json.encode(barge)
    hiding = table.edit("vanish", who="Barge")
    assert b"Barge" not in msgspec.json.encode([hiding, RULES.view(table.battle, PUBLIC)])
    RULES.check_state(table.battle)
    note = table.edit("reveal", reserve="Barge 1")[0]
    assert msgspec.json.encode(table["1"]) == before and "Barge" not in note.text


def test_a_hidden_token_comes_back_rather_than_lose_the_battle():
    table = Table(enemy("Gun"), enemy("Rock"))
    table.edit("vanish", who="Gun")
    table.next_round()
    table.edit("remove", who="Rock")
    assert [(token.mark, token.intents) for token in table.battle.tokens] == [("1", [])]
    assert not table.battle.ending


def test_a_signed_number_knows_what_it_adjusts():
    table = Table(enemy("Gun"), enemy("Rock"), collapse=4)
    edits = {action.name: action.fields for action in RULES.edits(table.battle)}
    assert edits["health"][1].present == {"An": 3, "1": 3, "2": 9}
    numbers = [edits[name][1] for name in ("health", "shields", "nova", "ammunition")]
    assert all(field.adjusts for field in (*numbers, *edits["ship"], *edits["points"]))


def test_begin_asks_the_gm_before_anything_is_declared_or_spent():
    table = Table(enemy("Heavy", "port near"), collapse=2, begin="")
    table.gm("begin")
    assert table.waits() == {GM: "declarations for round 1"} and table.battle.collapse == 2
    table = Table(enemy("Heavy", "port near"), collapse=2, begin="")
    table.gm("settings", ask_declare="Use the suggestions")
    table.gm("begin")
    assert GM not in table.waits() and table.battle.collapse == 0
