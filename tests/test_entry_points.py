"""Each name in the manual's Entry points table, imported from where it says and used as a program would."""

import re
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[1]
SECTION = (ROOT / "docs/architecture.md").read_text("utf-8").split("## Entry points")[1].split("\n## ")[0]
NAMES = {
    name: getattr(import_module(module), name)
    for module, names in re.findall(r"^\| `(.+?)` \| (.+?) \|", SECTION, re.MULTILINE)
    for name in re.findall(r"`(\w+)`", names)
}
api = SimpleNamespace(**NAMES)


def started(game_id, name):
    game = api.GAMES[game_id]
    scenario = next(one for one in game.bundled.scenarios if one.name == name)
    return game, game.rules.start(game.bundled, scenario, None)


def test_every_listed_name_is_used_here():
    assert set(re.findall(r"\bapi\.(\w+)", Path(__file__).read_text("utf-8"))) == set(NAMES)


def test_the_bot_is_made_with_its_commands(tmp_path):
    assert api.create_bot(tmp_path).tree.get_command("battle")


def test_a_battle_is_played_out_told_and_drawn():
    game, state = started("space-empires", "fall-of-meridian")
    events = []
    api.play_out(game.rules, state, game.rules.autopilot, api.FastDice(1), events)
    view = game.rules.view(state, "public")
    assert game.rules.outcome(state).headline
    assert "Turning points" in game.narrator.closing(events, view)
    assert game.draw(view).alt


def test_prompts_are_typed_forms_that_a_command_answers():
    game, state = started("burn-bryte", "toll-road")
    joining = next(prompt for prompt in game.rules.prompts(state) if prompt.seat == "newcomer")
    assert isinstance(joining, api.Prompt) and isinstance(joining.actions[0], api.Action)
    seats = len(game.rules.seats(state))
    game.rules.apply(state, joining.seat, api.Command(joining.actions[0].name), api.FastDice(1), None)
    assert len(game.rules.seats(state)) == seats + 1

    fields = [field for action in game.rules.edits(game.rules.view(state, "gm")) for field in action.fields]
    assert {api.OneOf, api.Number, api.Text} <= set(map(type, fields))
    for field in fields:
        if isinstance(field, api.OneOf | api.SomeOf | api.Order):
            assert all(isinstance(choice, api.Choice) for choice in field.choices)


def test_sealed_dice_are_the_same_for_one_secret_and_step():
    def faces(step):
        dice = api.SealedDice(bytes(32), step)
        return [dice.roll(10) for _ in range(20)]

    assert faces(1) == faces(1) != faces(2)


def test_each_refusal_is_caught_by_its_name():
    game, state = started("space-empires", "fall-of-meridian")
    with pytest.raises(api.NotOffered):
        game.rules.apply(state, "attacker", api.Command("dance"), api.FastDice(1), None)
    with pytest.raises(api.IllegalChoice):
        api.match_up(game.bundled, "DD", "DD", terrain=["swamp"])
    with pytest.raises(api.BadContent):
        api.match_up(game.bundled, "3 zeppelins", "DD")
    with pytest.raises(api.PastLimit):
        api.Record(bytes(9_000_000), api.GAMES)
    assert issubclass(api.Ambiguous, api.Refusal)


def test_the_odds_favour_the_larger_fleet():
    tally = api.play(api.match_up(api.GAMES["space-empires"].bundled, "6 CA", "2 SC"), 50, seed=1)
    assert tally.fights == 50 and tally.attacker_wins > 0.9


def test_the_chances_of_a_small_fight_are_exact():
    found = api.chances(api.match_up(api.GAMES["space-empires"].bundled, "SC", "SC"), 0.01)
    assert (found.attacker_wins, found.margin) == (pytest.approx(7 / 17), 0)


def test_an_encounter_is_estimated():
    library = api.GAMES["burn-bryte"].bundled
    found = api.estimate(api.opening_view(library, library.scenarios[0]), plays=3, seed=1, seconds=60)
    assert found.plays == 3 and sum(found.endings.values()) == pytest.approx(1)


def test_a_battle_file_is_read_and_its_dice_verified():
    data = (ROOT / "tests/fixtures/format-2/finished-last-charge.json").read_bytes()
    assert api.Record(data, api.GAMES).verify() > 0
