"""The forms for a scenario's objectives. Each asks only for what its kind uses."""

from functools import partial

from msgspec.structs import replace

from bot.burn_bryte.preparing import forms
from bot.burn_bryte.preparing.forces import crew_fields, crew_sizes
from bot.burn_bryte.preparing.forms import Answers, Form, ListItem, Section, number, one, switch, text
from bot.burn_bryte.rules.enums import MOST_OBJECTIVES_IN_ALL, Need, ObjectiveKind, Skill
from bot.burn_bryte.rules.model import lookup
from bot.burn_bryte.rules.model.content import ObjectiveSpec, Scenario
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.objectives import wording
from bot.burn_bryte.rules.objectives.table import OBJECTIVES, steps_needed
from bot.burn_bryte.rules.validation.scenarios import objective_faults
from bot.narration.english import count, joined
from bot.rules.core.faults import refuse
from bot.rules.core.prompts import Choice, Field
from bot.rules.core.refusals import BadContent, PastLimit

_NEEDS = (
    Choice(
        Need.REQUIRED.value, "Required", "The crew wins by meeting all of these, and loses by failing one"
    ),
    Choice(Need.ENOUGH.value, "Wins by itself", "Failing it loses nothing"),
    Choice(Need.OPTIONAL.value, "Optional"),
)


def _own_fields(scenario: Scenario, scene: ShipBattle, spec: ObjectiveSpec) -> list[Field]:
    rule = OBJECTIVES[spec.kind]
    targets = forms.named(force.called or force.name for force in scenario.forces if force.side is rule.side)
    if "target" in rule.needs and not (targets or spec.target):
        raise BadContent(
            f"That objective is about an {rule.side}, and the scenario has none.",
            "Add one under Forces first.",
        )
    allowed = lookup.places(scene) if rule.anywhere else lookup.rooms(scene)
    places = forms.named(map(scene.place_name, allowed))
    usual = "5" if "rounds" in rule.needs else f"Blank for {rule.usual or 'the whole battle'}"
    fields = {
        "title": text(spec, "title", "What must be done", hint="Restart the reactor", required=True),
        "target": one(spec, "target", "Who", targets, "Every enemy" if "target" in rule.takes else ""),
        "place": one(spec, "place", "Where", places, "No particular place" if "place" in rule.takes else ""),
        "rounds": number(spec, "rounds", "For how many rounds", usual, zero_is_blank=True),
        "successes": number(spec, "successes", "Successes needed", usual, zero_is_blank=True),
        "skills": forms.some("skills", "Skills that fit (none for any)", forms.fixed(Skill), spec.skills, 6),
        "everyone": switch(spec, "everyone", "Who must get there", "Anyone", "Everyone standing"),
    }
    return [fields[key] for key in rule.keys]


def _forms(scenario: Scenario, scene: ShipBattle, index: int, spec: ObjectiveSpec) -> list[Form]:
    def apply(answers: Answers) -> Scenario:
        changed = forms.updated(spec, answers)
        refuse(fault._replace(cause=f"{fault.cause}.") for fault in objective_faults(changed))
        return replace(scenario, objectives=forms.swapped(scenario.objectives, index, changed))

    stakes = [
        number(spec, "limit", "It fails when this round ends", "Blank for no limit", zero_is_blank=True),
        one(spec, "need", "How it counts", _NEEDS),
        switch(spec, "secret", "Secret from the players", "No", "Yes"),
    ]
    texts = [
        text(spec, "title", "What the board calls it", hint=wording.title(spec)),
        text(spec, "won", "Headline if it wins the battle", 100, wording.headline(spec, True)),
        text(spec, "lost", "Headline if it loses the battle", 100, wording.headline(spec, False)),
    ]
    return [
        Form("Edit", [*_own_fields(scenario, scene, spec), *stakes][:5], apply),
        Form("Stakes", stakes, apply),
        Form("Wording", texts, apply),
        Form("Crew size", crew_fields(spec), apply),
    ]


def _adding(scenario: Scenario, scene: ShipBattle, picked: str) -> Form:
    if len(scenario.objectives) >= MOST_OBJECTIVES_IN_ALL:
        raise PastLimit(f"A scenario has at most {MOST_OBJECTIVES_IN_ALL} objectives.", "Remove one first.")
    kind = ObjectiveKind(picked)
    form = _forms(scenario, scene, len(scenario.objectives), ObjectiveSpec(kind=kind))[0]
    return form._replace(label=OBJECTIVES[kind].label)


def _item(scenario: Scenario, scene: ShipBattle, index: int) -> ListItem:
    spec = scenario.objectives[index]
    rule, steps = OBJECTIVES[spec.kind], steps_needed(spec)
    detail = joined(
        steps
        and "rounds" not in rule.needs
        and count(steps, "success" if "successes" in rule.takes else "round"),
        "place" in rule.takes and spec.place,
        spec.limit and f"by round {spec.limit}",
        next(need.label.lower() for need in _NEEDS if need.value == spec.need),
        spec.secret and "secret",
        crew_sizes(spec),
    )
    return ListItem(
        wording.title(spec),
        detail,
        partial(_forms, scenario, scene, index, spec),
        lambda: replace(scenario, objectives=forms.swapped(scenario.objectives, index)),
    )


def section(scenario: Scenario, scene: ShipBattle) -> Section:
    return Section(
        "Objectives",
        []
        if scenario.objectives
        else ["With none, the crew must beat every enemy or get away. Objectives are a house rule."],
        items=[_item(scenario, scene, index) for index in range(len(scenario.objectives))],
        noun="an objective",
        additions=[
            Choice(kind.value, OBJECTIVES[kind].label, OBJECTIVES[kind].how) for kind in ObjectiveKind
        ],
        adding=partial(_adding, scenario, scene),
    )
