"""What can be wrong with a scenario, given the rest of its library. Each fault starts with its key."""

from collections.abc import Container, Iterator

from msgspec.structs import replace

from bot.burn_bryte.rules.enums import MOST_CHARACTERS, MOST_OBJECTIVES, MOST_TOKENS, Body, Need, Side
from bot.burn_bryte.rules.model.content import Deployment, Library, ObjectiveSpec, Scenario, suits
from bot.burn_bryte.rules.model.lookup import blocks_of, named, named_or_first, place_named, places, rooms
from bot.burn_bryte.rules.model.places import Aboard
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.objectives import deadlines
from bot.burn_bryte.rules.objectives.binding import awaits
from bot.burn_bryte.rules.objectives.record import Key, nothing
from bot.burn_bryte.rules.objectives.table import OBJECTIVES, steps_needed
from bot.burn_bryte.rules.setup.scenario import start
from bot.burn_bryte.rules.validation.known import Known, LibraryNames
from bot.rules.core.faults import Fault
from bot.rules.core.refusals import BadContent

_SIZES = range(1, MOST_CHARACTERS + 1)
_KIND_KEYS: tuple[Key, ...] = ("target", "place", "rounds", "successes", "skills", "everyone")


def scenario_faults(
    library: Library, names: LibraryNames, scenario: Scenario, scene: ShipBattle | None
) -> Iterator[Fault]:
    yield from names.ships.lacks("ship", scenario.ship)
    yield from names.sites.lacks("site", scenario.site)
    yield from names.layouts.lacks("layout", scenario.layout)
    yield from names.house_rules.lacks("house_rules", scenario.house_rules)
    yield from names.characters.lacks("crew", *scenario.crew)
    if scenario.guided and not scenario.crew:
        yield Fault("crew: it is guided but has no crew", "List ready-made characters in crew.")
    if scenario.surprised is Side.ALLY:
        yield Fault("surprised: “ally” is a side that does not fit", "Try crew, enemy.")
    if scenario.moored and not scenario.site:
        yield Fault(
            "moored: it has no site to moor at",
            "Give it a site, or leave moored out.",
            in_a_form="It has no site to moor at. Pick one under Place.",
        )
    yield from _force_faults(names, scenario)
    if any(sum(suits(each, size) for each in scenario.objectives) > MOST_OBJECTIVES for size in _SIZES):
        yield Fault(f"objectives: one crew would have over {MOST_OBJECTIVES}", "Leave some out.")
    for number, spec in enumerate(scenario.objectives, 1):
        for fault in (*objective_faults(spec), *_misfits(scenario, spec)):
            yield fault._replace(cause=f"objectives #{number}, {fault.cause}")
    if scene:
        misplaced = list(_place_faults(scene, scenario))
        yield from misplaced or _unwinnable(library, scenario)


def _force_faults(names: LibraryNames, scenario: Scenario) -> Iterator[Fault]:
    if any(force.side is Side.CREW for force in scenario.forces):
        yield Fault("forces: “crew” is a side that does not fit", "Try enemy, ally.")
    for side in (Side.ENEMY, Side.ALLY):
        used = (force.name for force in scenario.forces if force.side is side)
        yield from names.forces[side].lacks("forces", *used)
    opening = [force for force in scenario.forces if not force.round and not force.hidden]
    if any(sum(force.count for force in opening if suits(force, size)) > MOST_TOKENS for size in _SIZES):
        yield Fault(f"forces: it opens with over {MOST_TOKENS} tokens", "Bring some in on later rounds.")


def objective_faults(spec: ObjectiveSpec) -> Iterator[Fault]:
    """The ways in which an objective is incomplete, or contradicts itself."""
    rule, name = OBJECTIVES[spec.kind], spec.kind
    for key in rule.needs:
        if not getattr(spec, key):
            yield Fault(
                f"{key}: “{name}” needs one", f"Give its {key}.", in_a_form="This is needed. Fill it in."
            )
    for key in _KIND_KEYS:
        if getattr(spec, key) and key not in rule.keys:
            yield Fault(f"{key}: “{name}” has no use for it", "Leave it out, or pick another kind.")
    yield from rule.faults(spec)
    counted = "rounds" in rule.keys
    if counted and 0 < spec.limit < steps_needed(spec):
        cause = f"limit: round {spec.limit} ends before its {steps_needed(spec)} rounds can pass"
        yield Fault(cause, "Raise the limit, or lower the rounds.")
    if spec.least_crew > spec.most_crew:
        yield Fault(
            "least_crew: it is above most_crew",
            "Lower it.",
            in_a_form="No crew is of that size. Make the first number the lower.",
        )


def _misfits(scenario: Scenario, spec: ObjectiveSpec) -> Iterator[Fault]:
    """The ways in which the scenario leaves an objective impossible."""
    rule = OBJECTIVES[spec.kind]
    yield from rule.scenario_faults(spec, scenario)
    side = rule.side
    if not (side and spec.target):
        return
    theirs = [force for force in scenario.forces if force.side is side]
    named_ones = [force for force in theirs if awaits(spec, force)]
    if not named_ones:
        names = Known(f"{side} in its forces", (force.called or force.name for force in theirs))
        # It is the scenario that lacks the name, not the library.
        yield from (fault._replace(missing="") for fault in names.lacks("target", spec.target))
    absent = (size for size in _SIZES if suits(spec, size) and not any(suits(f, size) for f in named_ones))
    if named_ones and (size := next(absent, None)):
        cause = f"target: a crew of {size} never meets “{spec.target}”"
        yield Fault(
            cause,
            "Give the objective the same least_crew and most_crew as that force.",
            in_a_form=f"A crew of {size} never meets “{spec.target}”. Give both the same Crew size.",
        )


def _why_unwinnable(
    library: Library, scenario: Scenario, spec: ObjectiveSpec, force: Deployment | None
) -> str:
    """Why the objective cannot be met once any force that it names has entered. Empty if it can."""
    rule = OBJECTIVES[spec.kind]
    # An enemy's wave comes early if no other enemy is left.
    first = max(1, force.round) if force and force.side is Side.ALLY else 1
    if 0 < spec.limit < first and not rule.met_by_winning:
        return f"{spec.target} arrives only in round {first}"
    if rule.obstacle is nothing and not rule.rounds_needed:
        return ""
    now = force and replace(force, count=1, round=0, hidden=False, least_crew=1, most_crew=MOST_CHARACTERS)
    trial = start(library, replace(scenario, forces=(now,) if now else (), objectives=(spec,), crew=()), None)
    (objective,) = trial.objectives
    rounds = spec.limit - first + 1
    return deadlines.obstacle(trial, objective) or deadlines.lack_of_time(trial, objective, rounds)


def _unwinnable(library: Library, scenario: Scenario) -> Iterator[Fault]:
    if scenario.house_rules and not named(library.house_rules, scenario.house_rules):
        return
    for number, spec in enumerate(scenario.objectives, 1):
        sizes = [size for size in _SIZES if suits(spec, size)]
        targets = (it for it in scenario.forces if awaits(spec, it) and any(suits(it, n) for n in sizes))
        key, keys = ("target", "its target, its place") if spec.target else ("kind", "its kind")
        for force in targets if spec.target else [None]:
            if reason := _why_unwinnable(library, scenario, spec, force):
                cause = f"objectives #{number}, {key}: it cannot be met, since {reason}"
                yield Fault(cause, f"Change {keys} or its limit.", own_only=True)
                break


def setting_of(scenario: Scenario) -> Scenario:
    """Only its places, which many scenarios share."""
    return Scenario(
        name="any", ship=scenario.ship, layout=scenario.layout, site=scenario.site, moored=scenario.moored
    )


def scene(library: Library, setting: Scenario, unsound_plans: Container[str]) -> ShipBattle | None:
    """A setting as an empty battle, unless a fault elsewhere leaves its places unknown."""
    try:
        ship, site = named_or_first(library.ships, setting.ship, "ship"), named(library.sites, setting.site)
        sound = ship.name not in unsound_plans and not (site and site.name in unsound_plans)
        return start(library, setting, None) if sound else None
    except BadContent:
        return None


def _place_faults(scene: ShipBattle, scenario: Scenario) -> Iterator[Fault]:
    def lacking(key: str, name: str, room: bool) -> Iterator[Fault]:
        found = place_named(scene, name)
        if name and (found is None or (room and not isinstance(found, Aboard))):
            what, among = ("room", rooms(scene)) if room else ("place", places(scene))
            yield from Known(what, map(scene.place_name, among)).lacks(key, name)

    for force in scenario.forces:
        yield from lacking(f"forces “{force.name}”, place", force.place, room=False)
    for key in ("start", "sealed", "burning", "breached"):
        for name in getattr(scenario, key):
            yield from lacking(key, name, room=True)
            place = place_named(scene, name)
            if key in ("sealed", "breached") and isinstance(place, Aboard) and scene.is_open(place.deck):
                yield Fault(f"{key}: “{name}” is in the open, so it cannot be {key}", "Leave it out.")
    for number, spec in enumerate(scenario.objectives, 1):
        anywhere_will_do = OBJECTIVES[spec.kind].anywhere
        yield from lacking(f"objectives #{number}, place", spec.place, room=not anywhere_will_do)


def scenario_cautions(library: Library, scenario: Scenario) -> Iterator[Fault]:
    """Warnings that depend on other entries. As faults, they would let a bundled scenario bar homebrew."""
    house = named(library.house_rules, scenario.house_rules) or next(iter(library.house_rules), None)
    for force in scenario.forces:
        block = named(blocks_of(library, force.side), force.name)
        if block and block.body in (Body.SHIP, Body.INTRUDER) and scenario.site and not scenario.moored:
            lacking = "zones" if block.body is Body.SHIP else "MI space"
            cause = f"site has no {lacking}, so it will stand in a room"
            yield Fault(
                f"forces “{force.name}”: a {cause}",
                "Use a creature, or set moored = true to bring the ship.",
                in_a_form=f"A {cause}. Use a creature, or moor the ship there under Place.",
            )
    for number, spec in enumerate(scenario.objectives, 1):
        if house and spec.rounds > house.round_cap:
            cause = f"objectives #{number}, rounds: a battle ends after {house.round_cap}"
            yield Fault(
                cause,
                "Lower them, or raise round_cap in its house rules.",
                in_a_form=f"A battle ends after {house.round_cap} rounds. Ask for fewer.",
            )
        if danger := _unwarned(spec):
            cause = f"objectives #{number}, secret: it is required, and {danger}"
            yield Fault(cause, "Make it optional or known, or reveal it in time with /gm edit objective.")


def _unwarned(spec: ObjectiveSpec) -> str:
    """How a secret objective could cost the crew the battle before they hear of it. Empty if it cannot."""
    if not spec.secret or spec.need is not Need.REQUIRED:
        return ""
    rule = OBJECTIVES[spec.kind]
    if spec.limit and (not rule.met_by_winning or spec.rounds):
        return f"round {spec.limit} can end before the crew is told of it"
    return rule.if_secret
