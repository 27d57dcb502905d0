"""Every kind of objective, from its record alone. A kind that is half done fails here."""

import re
from dataclasses import replace as changed
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from bot.burn_bryte.narration.narrator import NARRATOR
from bot.burn_bryte.odds.simulation import opening_view
from bot.burn_bryte.preparing.scenarios import sections
from bot.burn_bryte.render import draw
from bot.burn_bryte.render.objectives import marks_sought, places_sought
from bot.burn_bryte.rules.enums import Ending, ObjectiveKind, Side, Status
from bot.burn_bryte.rules.flow.simulation import play_to_the_end
from bot.burn_bryte.rules.model.content import Library, ObjectiveSpec, Scenario, StatBlock
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.objectives import wording
from bot.burn_bryte.rules.objectives.record import CrewHints, never
from bot.burn_bryte.rules.objectives.table import OBJECTIVES
from bot.burn_bryte.rules.ruleset import RULES
from bot.burn_bryte.rules.validation.library import cautions
from bot.content.library import merge
from bot.rules.core.dice import FastDice
from bot.rules.core.refusals import BadContent
from bot.rules.core.seats import GM
from tests.burn_bryte.rules.table import LIBRARY, Table, ally, enemy

ROOT = Path(__file__).parents[3]
VALUES = {
    "title": "Vent the core",
    "target": "Rock",
    "place": "Engine",
    "rounds": 2,
    "successes": 2,
    "skills": ("power",),
    "everyone": True,
}
# This enemy outlasts the trial, so that no objective is met merely because none is left.
WALL = StatBlock(name="Wall", speed=0, attacks=0, health=99, shields=12)
OWN = merge(replace(LIBRARY, scenarios=()), Library(enemies=(WALL,)))
FORCES = (enemy("Rock", "fore far"), enemy("Wall", "aft far"), ally("Salt hauler"), ally("Civilian", "Hold"))

every_kind = pytest.mark.parametrize("kind", ObjectiveKind)


def spec_of(kind, *keys):
    """An objective with the keys that its kind needs, and these."""
    rule = OBJECTIVES[kind]
    values = VALUES | {"target": "Salt hauler" if rule.side is Side.ALLY else "Rock"}
    if rule.side is Side.ALLY and "place" in keys:
        values["target"] = "Civilian"
    return ObjectiveSpec(kind=kind, **{key: values[key] for key in (*rule.needs, *keys)})


def scenario_of(spec):
    return Scenario(name="trial", forces=FORCES, objectives=(spec,))


def library_with(spec):
    return merge(OWN, Library(scenarios=(scenario_of(spec),)))


def the_autopilot_wins(kind):
    rule = OBJECTIVES[kind]
    # With no rounds to count, only the enemy's defeat would meet it.
    spec = spec_of(kind, "rounds") if rule.met_by_winning and "rounds" in rule.takes else spec_of(kind)
    view = opening_view(OWN, scenario_of(replace(spec, limit=12)), 3)
    for seed in range(3):
        battle = RULES.assume(view)
        play_to_the_end(Play(battle, FastDice(seed), None))
        if battle.ending is Ending.ACHIEVED:
            (objective,) = battle.objectives
            words = objective.headline or wording.headline(spec, True)
            return objective.status is Status.MET and battle.headline == words
    return False


def test_every_kind_has_a_record_and_no_other_source_names_one():
    assert set(OBJECTIVES) == set(ObjectiveKind)
    sources = (*(ROOT / "bot").rglob("*.py"), *(ROOT / "cogs").rglob("*.py"))
    naming = {
        path.parent.name for path in sources if re.search(r"ObjectiveKind\.[A-Z]", path.read_text("utf-8"))
    }
    assert naming == {"kinds"}


@every_kind
def test_its_keys_and_its_ways_of_counting_agree(kind):
    rule = OBJECTIVES[kind]
    counts_rounds = rule.counts_round is not never or rule.counts_crew_phase is not never
    assert ("target" in rule.keys) == (rule.side in (Side.ENEMY, Side.ALLY))
    assert ("rounds" in rule.keys) == counts_rounds
    assert ("successes" in rule.keys) == bool(rule.rolls_at) == rule.unit[0].startswith("success")
    assert rule.usual or rule.met_by_winning or not {"rounds", "successes"} & set(rule.takes)


@every_kind
def test_it_is_worded_on_the_board_and_the_map_and_in_either_ending(kind):
    rule, spec = OBJECTIVES[kind], spec_of(kind)
    title, headlines = wording.title(spec), {wording.headline(spec, met) for met in (True, False)}
    assert len(headlines) == 2 and all((rule.label, rule.how, title, *headlines))
    blanks = re.findall(r"\{(\w+)\}", rule.title + rule.won + rule.lost + rule.roll_label)
    assert set(blanks) <= set(rule.keys)
    assert [each.label for each in OBJECTIVES.values()].count(rule.label) == 1
    table = Table(*FORCES, objectives=(spec,), library=OWN)
    battle, (objective,) = table.battle, table.battle.objectives
    assert f"**{title}**" in NARRATOR.roster(battle)
    assert (rule.next_step(battle, objective) or rule.how) in NARRATOR.roster(battle)
    assert title in draw(battle).alt
    assert (bool(marks_sought(battle)), bool(places_sought(battle))) == (bool(spec.target), bool(spec.place))
    table.edit("objective", change="1.failed")
    assert RULES.outcome(battle).headline == wording.headline(spec, False)


@every_kind
def test_a_file_is_checked_for_its_keys(kind):
    rule, spec = OBJECTIVES[kind], spec_of(kind)
    for sound in (spec, *(spec_of(kind, key) for key in rule.takes)):
        RULES.check(library := library_with(msgspec.convert(msgspec.to_builtins(sound), ObjectiveSpec)))
        assert not list(cautions(library))
    blank = ObjectiveSpec(kind=kind)
    unsound = [(key, replace(spec, **{key: getattr(blank, key)})) for key in rule.needs]
    unsound += [(key, spec_of(kind, key)) for key in VALUES if key not in (*rule.keys, "title")]
    unsound += [(key, replace(spec, **{key: "Nowhere"})) for key in ("target", "place") if key in rule.keys]
    for key, each in unsound:
        with pytest.raises(BadContent, match=f"objectives #1, {key}: "):
            RULES.check(library_with(each))


@every_kind
def test_the_builder_offers_it_and_asks_for_its_keys(kind):
    rule, section = OBJECTIVES[kind], sections(OWN, Scenario(name="trial", forces=FORCES))[-1]
    assert (kind, rule.label) in [(choice.value, choice.label) for choice in section.additions]
    form, spec = section.adding(kind.value), spec_of(kind)
    assert set(rule.keys) <= {field.name for field in form.fields}
    assert form.apply({key: str(getattr(spec, key)) for key in rule.needs}).objectives == (spec,)


@every_kind
def test_the_gm_sets_it_in_mid_battle_and_the_battle_can_still_be_stored(kind):
    table = Table(*FORCES, library=OWN)
    (edit,) = (each for each in RULES.edits(RULES.view(table.battle, GM)) if each.name == "set-objective")
    code = next(choice.value for choice in edit.fields[0].choices if choice.value.split(".")[0] == kind)
    table.edit("set-objective", what=code)
    (objective,) = table.battle.objectives
    assert objective.spec.kind is kind and all(getattr(objective.spec, key) for key in OBJECTIVES[kind].needs)
    RULES.check_state(msgspec.json.decode(msgspec.json.encode(table.battle), type=RULES.state_type))


@every_kind
def test_the_autopilot_wins_it(kind):
    assert the_autopilot_wins(kind)


@pytest.mark.parametrize(
    ("kind", "left_out"),
    [("reach", {"is_met": never}), ("take", {"crew": CrewHints()}), ("rescue", {"rolls_at": None})],
)
def test_a_kind_without_its_progress_or_its_hints_is_not_won(kind, left_out, monkeypatch):
    monkeypatch.setitem(OBJECTIVES, kind, changed(OBJECTIVES[kind], **left_out))
    assert not the_autopilot_wins(ObjectiveKind(kind))


@every_kind
def test_the_file_reference_lists_it(kind):
    reference = (ROOT / "docs/burn-bryte-files.md").read_text("utf-8").partition("### Objectives")[2]
    assert any(f"`{kind}`" in row.split("|")[1] for row in reference.splitlines() if row.startswith("|"))
