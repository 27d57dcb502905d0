"""The forms for a scenario's forces: those that are there at the start, and the waves that come later."""

from functools import partial

from msgspec.structs import replace

from bot.burn_bryte.preparing import forms
from bot.burn_bryte.preparing.forms import Answers, Form, ListItem, Section, number, one, switch, text, words
from bot.burn_bryte.rules.enums import MOST_CHARACTERS, MOST_TOKENS, Body, Side
from bot.burn_bryte.rules.model import lookup
from bot.burn_bryte.rules.model.content import Deployment, Library, ObjectiveSpec, Scenario, StatBlock
from bot.burn_bryte.rules.model.places import Aboard, MiSpace, Zone
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.objectives.binding import awaits
from bot.burn_bryte.rules.objectives.wording import renamed
from bot.burn_bryte.rules.setup.forces import is_with_the_crew, usual_place
from bot.narration.english import joined
from bot.rules.core.prompts import Choice, Field
from bot.rules.core.refusals import BadContent, PastLimit

_PLACES = {Body.SHIP: Zone, Body.SPACE_CREATURE: Zone | Aboard, Body.CREATURE: Aboard, Body.INTRUDER: MiSpace}


def crew_fields(part: Deployment | ObjectiveSpec) -> list[Field]:
    return [
        number(part, "least_crew", "Only for a crew of at least", "1"),
        number(part, "most_crew", "Only for a crew of at most", str(MOST_CHARACTERS)),
    ]


def crew_sizes(part: Deployment | ObjectiveSpec) -> str:
    if part.most_crew == MOST_CHARACTERS:
        return f"for a crew of {part.least_crew} or more" if part.least_crew > 1 else ""
    return f"for a crew of {part.least_crew}" + (
        f" to {part.most_crew}" if part.most_crew != part.least_crew else ""
    )


def _forms(
    library: Library, scenario: Scenario, scene: ShipBattle, index: int, force: Deployment
) -> list[Form]:
    def apply(answers: Answers) -> Scenario:
        changed = forms.updated(force, answers)
        if changed.least_crew > changed.most_crew:
            raise BadContent("No crew is of that size.", "Make the first number the lower.")
        forces = forms.swapped(scenario.forces, index, changed)
        # An objective follows its target to a new name, unless another force still has the old one.
        objectives = tuple(
            renamed(spec, changed.called or changed.name)
            if awaits(spec, force) and not any(awaits(spec, each) for each in forces)
            else spec
            for spec in scenario.objectives
        )
        return replace(scenario, forces=forces, objectives=objectives)

    body = (lookup.named(lookup.blocks_of(library, force.side), force.name) or StatBlock(name="Lost")).body
    places = [scene.place_name(place) for place in lookup.places(scene) if isinstance(place, _PLACES[body])]
    usual = usual_place(scene, body, is_with_the_crew(force, scenario.objectives))
    placing = [
        number(force, "count", "How many", "1"),
        one(force, "place", "Where", forms.named(places), f"The usual: {scene.place_name(usual)}"),
        number(force, "round", "Arrives in round", "Blank if it is there at the start", zero_is_blank=True),
        text(force, "called", "A name of its own"),
        switch(force, "hidden", "Hidden until you reveal it", "No", "Yes"),
    ]
    figures = [
        number(force, key, key.capitalize(), "Blank for its entry's")
        for key in ("health", "shields", "troops")
    ]
    figures_too: list[Field] = [*figures, switch(force, "hide_health", "Its health is secret", "No", "Yes")]
    return [
        Form("Edit", placing, apply),
        Form("Figures", figures_too, apply),
        Form("Crew size", crew_fields(force), apply),
    ]


def _adding(library: Library, scenario: Scenario, scene: ShipBattle, waves: bool, picked: str) -> Form:
    if len(scenario.forces) >= 2 * MOST_TOKENS:
        raise PastLimit(f"A scenario has at most {2 * MOST_TOKENS} forces.", "Remove one first.")
    side, _, name = picked.partition(" ")
    due = min(100, max([1, *(force.round for force in scenario.forces)]) + 1) if waves else 0
    force = Deployment(name=name, side=Side(side), round=due)
    return _forms(library, scenario, scene, len(scenario.forces), force)[0]._replace(label=f"Add {name}")


def _item(library: Library, scenario: Scenario, scene: ShipBattle, index: int) -> ListItem:
    force = scenario.forces[index]
    name = f"{force.called} ({force.name})" if force.called else force.name
    detail = joined(
        force.side is Side.ALLY and "ally",
        force.place,
        force.hidden and "hidden",
        force.health and f"health {force.health}",
        force.shields is not None and f"shields {force.shields}",
        force.troops is not None and f"troops {force.troops}",
        force.hide_health and "health secret",
        crew_sizes(force),
    )
    return ListItem(
        (f"Round {force.round}: " if force.round else "")
        + (f"{force.count} × " if force.count > 1 else "")
        + name,
        detail,
        partial(_forms, library, scenario, scene, index, force),
        lambda: replace(scenario, forces=forms.swapped(scenario.forces, index)),
    )


def section(library: Library, scenario: Scenario, scene: ShipBattle, waves: bool) -> Section:
    indexes = [index for index, force in enumerate(scenario.forces) if bool(force.round) == waves]
    indexes.sort(key=lambda index: scenario.forces[index].round)
    blocks = [(side, block) for side in (Side.ENEMY, Side.ALLY) for block in lookup.blocks_of(library, side)]
    additions = [
        Choice(
            f"{side} {block.name}",
            block.name + (" (ally)" if side is Side.ALLY else ""),
            f"{words(block.rating)} {words(block.body).lower()}. {block.description}".strip(),
        )
        for side, block in sorted(blocks, key=lambda pair: forms.is_bundled(pair[1]))
        if not scene.on_foot or block.body not in (Body.SHIP, Body.INTRUDER)
    ]
    empty = "Nobody arrives in a later round." if waves else "Nobody is there at the start."
    return Section(
        "Waves" if waves else "Forces",
        [] if indexes else [empty],
        items=[_item(library, scenario, scene, index) for index in indexes],
        noun="a wave" if waves else "a force",
        additions=additions,
        adding=partial(_adding, library, scenario, scene, waves),
    )
