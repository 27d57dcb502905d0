"""The editor's forms, filled in without Discord."""

from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from bot.burn_bryte.preparing import previews, rooms
from bot.burn_bryte.preparing.drafts import NOUNS, Draft, first_form
from bot.burn_bryte.rules.model.content import Deployment, Library, RoomPlan, Scenario, Site, StatBlock
from bot.burn_bryte.rules.ruleset import RULES
from bot.content.library import bundled, merge
from bot.rules.core.commands import default
from bot.rules.core.prompts import OneOf, SomeOf, Text
from bot.rules.core.refusals import Refusal

LIBRARY = bundled("burn-bryte", Library)
TYPED = ["", "", "1", "2", " 3 ", "0", "-1", "13", "101", "lots", "Bar", "bar", "@everyone `x`", "星"]


def filled(form, **answers):
    return form.apply({field.name: default(field) or "" for field in form.fields} | answers)


def every_form(draft, library=LIBRARY):
    for section in draft.sections(library):
        yield from section.forms
        for item in section.items:
            yield from item.forms()


def section(entry, kind, label, library=LIBRARY):
    return next(each for each in Draft.of(kind, entry).sections(library) if each.label == label)


@pytest.mark.parametrize("kind", NOUNS)
def test_a_form_sent_back_untouched_changes_nothing(kind):
    for entry in getattr(LIBRARY, kind):
        for form in every_form(Draft.of(kind, entry)):
            assert 0 < len(form.fields) <= 5
            assert all(len(field.label) <= 45 for field in form.fields)
            if form.label not in ("Move", "Powers"):
                assert filled(form) == entry, form.label


def test_a_list_of_abilities_keeps_its_order_and_all_of_them():
    names = tuple(ability.name for ability in LIBRARY.abilities[:3])
    block = StatBlock(name="Ray", ability=names[0], abilities=names[1:])
    assert filled(section(block, "enemies", "Entry").forms[2]) == block


def random_answer(random, field):
    match field:
        case OneOf():
            return random.choice(field.choices).value
        case SomeOf():
            return tuple(
                c.value for c in random.sample(field.choices, random.randint(0, min(2, len(field.choices))))
            )
    return random.choice([field.default, field.default, random.choice(TYPED)])


@pytest.mark.parametrize("kind", NOUNS)
@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_edits_is_refused_or_leaves_a_draft_that_can_be_kept_and_shown(kind, seed):
    random, accepted = Random(seed), 0
    draft = Draft.of(kind, filled(first_form(kind), name="Trial"))
    for _ in range(40):
        part = random.choice(draft.sections(LIBRARY))
        try:
            if part.items and random.random() < 0.1:
                entry = random.choice(part.items).removed()
            else:
                choices = [*part.forms, *(random.choice(part.items).forms() if part.items else ())]
                if part.additions and (not choices or random.random() < 0.5):
                    choices = [part.adding(random.choice(part.additions).value)]
                form = random.choice(choices)
                entry = form.apply({field.name: random_answer(random, field) for field in form.fields})
        except Refusal:
            continue
        accepted += 1
        draft = draft.then(entry, 1)
        assert json.decode(json.encode(draft), type=Draft) == draft
        assert previews.artist(LIBRARY, draft, waves=True)
        if not draft.faults(LIBRARY):
            RULES.check(merge(replace(LIBRARY, scenarios=()), draft.content))
    assert accepted > 5
    assert previews.artist(LIBRARY, draft, waves=True)().alt


def test_an_objective_asks_only_for_what_its_kind_uses_and_offers_the_forces_that_fit():
    forces = (Deployment(name="Skiff", called="The Widow"), Deployment(name="Lantern", side="ally"))
    scenario = json.decode(json.encode(Scenario(name="Trial", forces=forces)), type=Scenario)
    adding = section(scenario, "scenarios", "Objectives").adding
    assert [field.name for field in adding("survive").fields] == ["rounds", "limit", "need", "secret"]
    assert [choice.value for choice in adding("defeat").fields[0].choices] == ["The Widow"]
    assert [choice.value for choice in adding("protect").fields[0].choices] == ["Lantern"]
    with pytest.raises(Refusal, match="round 2 ends before"):
        filled(adding("survive"), rounds="5", limit="2")
    with pytest.raises(Refusal, match="about an ally"):
        section(Scenario(name="Bare"), "scenarios", "Objectives").adding("escort")


def test_a_name_is_typed_when_there_are_too_many_for_a_menu():
    room = (RoomPlan(name="Bar", x=0, y=0),)
    library = replace(LIBRARY, sites=tuple(Site(name=f"Site {n}", rooms=room) for n in range(30)))
    form = section(Scenario(name="Trial"), "scenarios", "Place", library).forms[0]
    assert isinstance(form.fields[0], Text)
    assert not Draft.of("scenarios", filled(form, site="site 29")).faults(library)
    [fault] = Draft.of("scenarios", filled(form, site="Nowhere")).faults(library)
    assert "Nowhere" in fault.cause


def test_the_preview_shows_the_forces_for_that_crew_and_the_waves_when_asked():
    forces = (
        Deployment(name="Skiff", least_crew=5),
        Deployment(name="Tick", hidden=True),
        Deployment(name="Corsair", round=3),
    )
    draft = Draft.of("scenarios", Scenario(name="Trial", forces=forces))

    def shown(crew, waves):
        alt = previews.artist(LIBRARY, replace(draft, crew=crew), waves)().alt
        return [force.name for force in forces if force.name in alt]

    assert shown(4, waves=False) == ["Tick"]
    assert shown(5, waves=True) == ["Skiff", "Tick", "Corsair"]


ROW = tuple(RoomPlan(name=name, x=x, y=0) for x, name in enumerate("ABC"))


def test_a_room_put_before_the_first_column_moves_the_rest_along():
    plan = rooms.put_beside(ROW, 3, RoomPlan(name="D", x=0, y=0, width=2), ROW[0], "left")
    assert [(room.x, room.y) for room in plan] == [(2, 0), (3, 0), (4, 0), (0, 0)]
    with pytest.raises(Refusal, match="no space"):
        rooms.put_beside(ROW, 3, RoomPlan(name="D", x=0, y=0), ROW[0], "right")


def test_doors_survive_a_new_door_a_new_name_a_new_room_and_a_removal():
    plan = rooms.with_doors(ROW, 0, ["C"])
    assert [rooms.neighbours(plan, index) for index in range(3)] == [["C"], ["C"], ["A", "B"]]
    plan = rooms.put(plan, 2, replace(plan[2], name="Bar"))
    plan = rooms.put_beside(plan, 3, RoomPlan(name="D", x=0, y=0, width=3), plan[1], "down")
    assert [rooms.neighbours(plan, index) for index in (0, 3)] == [["Bar"], ["B"]]
    assert rooms.neighbours(rooms.without(plan, 1), 1) == ["A"]
