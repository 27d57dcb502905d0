"""What the editor says is wrong, or risky, in the words of its forms."""

import re

import pytest

from bot.burn_bryte.odds.simulation import Estimate
from bot.burn_bryte.preparing import plans, previews, wording
from bot.burn_bryte.preparing.drafts import Draft, first_form
from bot.burn_bryte.rules.enums import Need, ObjectiveKind, Station
from bot.burn_bryte.rules.model.content import Deployment, ObjectiveSpec, RoomPlan, Scenario, ShipPlan, Site
from bot.burn_bryte.rules.validation.library import cautions
from bot.rules.core.refusals import Refusal
from tests.burn_bryte.preparing.test_forms import LIBRARY

SKIFF = (Deployment(name="Skiff", most_crew=3),)
KEYS = re.compile(r"[=_#]|\b(rooms|forces|objectives|kind|start|place|target):|\bfile\b")


def scenario(*objectives, **more):
    return Draft.of("scenarios", Scenario(name="Mine", forces=SKIFF, objectives=objectives, **more))


def site(*rooms):
    return Draft.of("sites", Site(name="Mine", rooms=(*plans.NEW_SITE, *rooms)))


@pytest.mark.parametrize(
    ("draft", "told"),
    [
        (site(RoomPlan(name="Bar", x=5, y=5)), "It has no way from “Entrance” to “Bar”. Move a room"),
        (site(RoomPlan(name="entrance", x=1, y=0)), "It uses the name “Entrance” twice."),
        (site(RoomPlan(name="A: b", station=Station.ENGINE, x=1, y=0)), "“A: b”: a site has only plain"),
        (site(RoomPlan(name="cockpit", x=1, y=0)), "“cockpit”: it is a plain room, since a site has no"),
        (Draft.of("ships", ShipPlan(name="Mine", rooms=plans.NEW_SHIP[:4])), "It has no engine. Add one."),
        (scenario(start=("Bar",)), "The crew starts in: there is no room called “Bar”."),
        (scenario(site="Tern Station"), "“Skiff”: a site has no zones"),
        (
            scenario(ObjectiveSpec(kind=ObjectiveKind.ESCAPE), escape=False),
            "“Escape”: the ship cannot get away.",
        ),
        (
            scenario(ObjectiveSpec(kind=ObjectiveKind.ESCAPE), site="Tern Station"),
            "“Escape”: it needs the ship.",
        ),
        (
            scenario(ObjectiveSpec(kind=ObjectiveKind.DEFEAT, target="Skiff")),
            "“Defeat Skiff”: a crew of 4 never",
        ),
        (
            scenario(ObjectiveSpec(kind=ObjectiveKind.SURVIVE, rounds=50)),
            "“Survive 50 rounds”: a battle ends",
        ),
    ],
)
def test_a_drafts_faults_name_no_key_of_a_file(draft, told):
    [found] = map(str, draft.faults(LIBRARY) or draft.cautions(LIBRARY))
    assert found.startswith(told) and not KEYS.search(found)


def test_a_blank_field_is_refused_by_its_label():
    with pytest.raises(Refusal, match=r"^Name is blank\. Fill it in\.$"):
        wording.submit(first_form("sites"), {"name": " ", "description": ""})


@pytest.mark.parametrize(
    ("keys", "danger"),
    [
        ({"kind": ObjectiveKind.REACH, "place": "Hold", "limit": 3}, "round 3 can end before"),
        ({"kind": ObjectiveKind.TAKE, "target": "Skiff"}, "can destroy that ship"),
        ({"kind": ObjectiveKind.TASK, "title": "Dig"}, "nothing else left to do"),
        ({"kind": ObjectiveKind.DEFEAT, "target": "Skiff"}, None),
        ({"kind": ObjectiveKind.TAKE, "target": "Skiff", "need": Need.OPTIONAL}, None),
    ],
)
def test_a_secret_objective_that_can_lose_the_battle_unseen_is_flagged(keys, danger):
    found = scenario(ObjectiveSpec(secret=True, most_crew=3, **keys)).cautions(LIBRARY)
    assert [danger in each.cause for each in found] == [True] * bool(danger)


def test_nothing_bundled_draws_a_caution():
    assert not list(cautions(LIBRARY))


def test_the_difficulty_never_claims_more_than_certainty():
    found = Estimate(40, 1.0, 0.09, 3, 0, 0, {})
    assert "of 40 battles (so likely 91 to 100%)" in previews.verdict(found)
