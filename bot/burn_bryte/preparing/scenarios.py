"""The scenario builder's sections: its story and place here, and then its forces, waves and objectives."""

from functools import partial

from msgspec.structs import replace

from bot.burn_bryte.preparing import forces, forms, objectives
from bot.burn_bryte.preparing.forms import Answers, Form, Section, entries, one, switch, text
from bot.burn_bryte.preparing.wording import ROOM_LISTS
from bot.burn_bryte.rules.enums import MOST_ROOMS, Side
from bot.burn_bryte.rules.model import lookup
from bot.burn_bryte.rules.model.content import Library, Scenario
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.ruleset import RULES
from bot.narration.english import listing
from bot.rules.core.prompts import Choice

_SURPRISES = {Side.CREW: "The crew", Side.ENEMY: "The enemy"}


def story(scenario: Scenario) -> Form:
    def apply(answers: Answers) -> Scenario:
        renamed = forms.updated(scenario, answers)
        # A copy under a new name is not listed by the title of the original.
        stale = renamed.name != scenario.name and renamed.title == scenario.title
        return replace(renamed, title="") if stale else renamed

    surprises = [Choice(side.value, who) for side, who in _SURPRISES.items()]
    fields = [
        forms.name(scenario, "Ambush at Tern Station"),
        *([text(scenario, "title", "Title on the board")] if scenario.title else []),
        text(scenario, "summary", "What the players are told", 600),
        one(scenario, "surprised", "Who is caught unaware", surprises, "Nobody"),
        switch(scenario, "escape", "The ship can get away", "No", "Yes"),
    ]
    return Form("Edit the story", fields, apply)


def _scene(library: Library, scenario: Scenario) -> ShipBattle:
    """The scenario's places, with the usual in place of any entry that has left the library."""
    kinds = {"ship": library.ships, "layout": library.layouts, "site": library.sites}
    keys = {
        key: getattr(scenario, key)
        for key, listed in kinds.items()
        if lookup.named(listed, getattr(scenario, key))
    }
    scene = RULES.start(library, Scenario(name="Scene", moored=scenario.moored, **keys), None)
    scene.starts = scenario.start
    return scene


def _place(library: Library, scenario: Scenario, scene: ShipBattle) -> Section:
    def move(answers: Answers) -> Scenario:
        moved = forms.updated(scenario, answers)
        return replace(moved, moored=moved.moored and bool(moved.site))

    setting = [
        one(scenario, "site", "Site", entries(library.sites), "None: aboard the ship"),
        switch(scenario, "moored", "At a site, the ship is", "Absent", "Moored there, and in the fight"),
        one(scenario, "ship", "Ship", entries(library.ships), "The party's own, or else the usual"),
        one(scenario, "layout", "Zones", entries(library.layouts), "The usual"),
        one(scenario, "house_rules", "House rules", entries(library.house_rules), "The usual"),
    ]
    rooms = forms.named(map(scene.place_name, lookup.rooms(scene)))
    outdoors = scene.on_foot and scene.is_open(1)
    opening = [
        forms.some(key, label, rooms, getattr(scenario, key), MOST_ROOMS)
        for key, label in ROOM_LISTS.items()
        if not outdoors or key in ("start", "burning") or getattr(scenario, key)
    ]
    ship = scenario.ship or "the party's ship"
    where = f"On foot at {scenario.site}" if scenario.site else f"Aboard {ship}"
    told = [f"At {scenario.site}, with {ship} moored there." if scenario.moored else f"{where}."]
    told += [
        f"{label}: {listing(names)}" for key, label in ROOM_LISTS.items() if (names := getattr(scenario, key))
    ]
    offered = [
        Form("Ship or site", setting, move),
        Form("Areas" if outdoors else "Rooms", opening, partial(forms.updated, scenario)),
    ]
    return Section("Place", told, offered)


def sections(library: Library, scenario: Scenario) -> list[Section]:
    scene = _scene(library, scenario)
    told = [
        scenario.summary or "It has no story yet.",
        f"{_SURPRISES[scenario.surprised]} is caught unaware." if scenario.surprised in _SURPRISES else "",
        "" if scenario.escape else "The ship cannot get away.",
    ]
    return [
        Section("Story", told, [story(scenario)]),
        _place(library, scenario, scene),
        forces.section(library, scenario, scene, waves=False),
        forces.section(library, scenario, scene, waves=True),
        objectives.section(scenario, scene),
    ]
