"""Whether a library makes sense as a whole."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations

from bot.burn_bryte.rules.combat.movement import rooms_from
from bot.burn_bryte.rules.enums import Side, Station
from bot.burn_bryte.rules.model import immunity
from bot.burn_bryte.rules.model.content import (
    Ability,
    Equipment,
    Library,
    Module,
    RoomPlan,
    ShipPlan,
    Site,
    StatBlock,
)
from bot.burn_bryte.rules.model.decks import Deck
from bot.burn_bryte.rules.setup import mapped, party_ship
from bot.burn_bryte.rules.validation.known import Known, LibraryNames
from bot.burn_bryte.rules.validation.scenarios import scenario_cautions, scenario_faults, scene, setting_of
from bot.rules.core.entries import Entry
from bot.rules.core.faults import Fault, refuse
from bot.rules.core.names import fold

NEEDED_STATIONS = (Station.COCKPIT, Station.ENGINE, Station.JACK, Station.AIRLOCK)
_STATIONS = {station: station.value for station in NEEDED_STATIONS} | {Station.JACK: "MI Jack"}


def _of(kind: str, entry: Entry, *found: Iterable[Fault]) -> Iterator[Fault]:
    """These faults, each of which starts with its key, as those of one entry."""
    for fault in chain(*found):
        yield fault._replace(cause=f"In {kind} “{entry.name}”, {fault.cause}.", kind=kind, entry=entry.name)


def check(library: Library) -> None:
    refuse(_faults(library))


def _faults(library: Library) -> Iterator[Fault]:
    names = LibraryNames(library)
    enemies, abilities, equipment = names.forces[Side.ENEMY], names.abilities, names.equipment
    for kind, blocks in (("enemies", library.enemies), ("allies", library.allies)):
        for block in blocks:
            yield from _of(
                kind,
                block,
                enemies.lacks("troops", block.troops),
                abilities.lacks("ability", block.ability),
                abilities.lacks("abilities", *block.abilities),
                names.ships.lacks("plan", block.plan),
                enemies.lacks("defenders", block.defenders),
            )
    for ability in library.abilities:
        yield from _of(
            "abilities", ability, enemies.lacks("summons", ability.summons), ability_faults(ability)
        )
    for character in library.characters:
        yield from _of(
            "characters",
            character,
            equipment.lacks("equipment", *character.equipment),
            abilities.lacks("abilities", *character.abilities),
        )
    for layout in library.layouts:
        yield from _of(
            "layouts", layout, _repeats("facings", layout.facings), _repeats("rings", layout.rings)
        )
    unsound = set()
    for plan in library.ships:
        for fault in _of("ships", plan, _ship_faults(plan, names.modules)):
            unsound.add(plan.name)
            yield fault
    for site in library.sites:
        for fault in _of("sites", site, _site_faults(site)):
            unsound.add(site.name)
            yield fault
    scenes = {
        setting: scene(library, setting, unsound) for setting in set(map(setting_of, library.scenarios))
    }
    for scenario in library.scenarios:
        faults = scenario_faults(library, names, scenario, scenes[setting_of(scenario)])
        yield from _of("scenarios", scenario, faults)


def ability_faults(ability: Ability) -> Iterator[Fault]:
    """The ways in which an ability contradicts itself."""
    if 0 < ability.most_cost < ability.cost:
        yield Fault("most_cost: it is below the cost", "Raise it, or leave it out for a fixed cost.")
    if ability.skill and ability.category:
        yield Fault("category: it has a skill too", "Keep one of the two.")


def _repeats(key: str, names: Sequence[str]) -> Iterator[Fault]:
    for one, other in combinations(names, 2):
        if fold(one) == fold(other):
            yield Fault(f"{key}: it uses the name “{one}” twice", "Rename one of them.")


def _ship_faults(plan: ShipPlan, modules: Known) -> Iterator[Fault]:
    for room in plan.rooms:
        yield from modules.lacks(f"rooms “{room.name}”, module", room.module)
        if bool(room.module) != (room.station is Station.MODULE):
            fix = 'Give it both a module and station = "module", or neither.'
            again = "It is not clear what this room is. Pick that again under Edit."
            yield Fault(f"rooms “{room.name}”: its station and module disagree", fix, in_a_form=again)
        if room.terrain:
            yield Fault(f"rooms “{room.name}”: only a site has terrain", "Leave it out.")
    yield from _plan_faults(plan.rooms, NEEDED_STATIONS)


def _site_faults(site: Site) -> Iterator[Fault]:
    for room in site.rooms:
        if room.module or room.station not in (Station.HOLD, Station.AIRLOCK):
            cause = f"rooms “{room.name}”: a site has no {'modules' if room.module else room.station}"
            yield Fault(
                cause,
                'Leave out its station and module, or use station = "airlock" for the way in.',
                in_a_form="A site has only plain rooms and ways in. Make it one of those.",
            )
        if site.map and not mapped.holds(site.map, room):
            yield Fault(f"rooms “{room.name}”: it runs off the map", "Move or shrink it.")
        if room.doors and site.look and not site.map:
            cause = f"rooms “{room.name}”: an open site has no doors"
            yield Fault(cause, "Leave them out: areas that share an edge adjoin.")
    yield from _plan_faults(site.rooms, is_open=bool(site.look and not site.map))


def _plan_faults(
    rooms: Sequence[RoomPlan], needed: Sequence[Station] = (), is_open: bool = False
) -> Iterator[Fault]:
    names = [room.name for room in rooms]
    faults = list(_repeats("rooms", names))
    for room in rooms:
        faults += Known("room", names).lacks(f"rooms “{room.name}”, doors", *room.doors)
    for station in needed:
        if all(room.station is not station for room in rooms):
            instead = f'Add a room with station = "{station}".'
            in_a_form = f"It has no {_STATIONS[station]}. Add one."
            faults.append(Fault(f"rooms: it has no {station}", instead, in_a_form=in_a_form))
    for one, other in combinations(rooms, 2):
        if party_ship.overlap(one, other):
            faults.append(
                Fault(f"rooms: it has “{one.name}” on top of “{other.name}”", "Move or shrink one.")
            )
    yield from faults or _cut_off(rooms, is_open)


def _cut_off(rooms: Sequence[RoomPlan], is_open: bool) -> Iterator[Fault]:
    joined = rooms_from(Deck(name="any", rooms=party_ship.bare_rooms(rooms)), 0)
    if apart := [f"“{room.name}”" for index, room in enumerate(rooms) if index not in joined]:
        cause = f"rooms: it has no way from “{rooms[0].name}” to {', '.join(apart)}"
        yield Fault(
            cause, "Let areas share an edge." if is_open else "Let rooms share a wall, or list their doors."
        )


def cautions(library: Library) -> Iterator[Fault]:
    """What is allowed, but does not do what its writer may think."""
    dealers: list[Module | Equipment | StatBlock] = [*library.modules, *library.equipment, *library.allies]
    dealt = sorted({dealer.damage_type for dealer in dealers} - {""})
    stems = {stem for damage_type in dealt for stem in immunity.forms(damage_type)}
    for kind, blocks in (("enemies", library.enemies), ("allies", library.allies)):
        for block in blocks:
            idle = [
                f"“{word}”"
                for phrase in block.immune.split(",")
                if not immunity.forms(phrase) & stems
                for word in immunity.words(phrase)
                if not immunity.forms(word) & stems
            ]
            if idle:
                cause = f"immune: no weapon in the library deals {' or '.join(idle)} damage"
                yield from _of(kind, block, [Fault(cause, f"They deal {', '.join(dealt[:8])}.")])
    for ship in library.ships:
        yield from _of("ships", ship, _misnamed(ship))
    for site in library.sites:
        yield from _of("sites", site, _misnamed(site))
    for scenario in library.scenarios:
        yield from _of("scenarios", scenario, scenario_cautions(library, scenario))


def _misnamed(plan: ShipPlan | Site) -> Iterator[Fault]:
    """The plain rooms that are called after a station."""
    for room in plan.rooms:
        name = fold(room.name.casefold().removeprefix("the ").removesuffix(" room"))
        station = next((each for each in NEEDED_STATIONS if fold(each) == name), None)
        if station is None or room.station is not Station.HOLD:
            continue
        where = f"rooms “{room.name}”: it is a plain room"
        if isinstance(plan, Site) and station is not Station.AIRLOCK:
            cause = f"{where}, since a site has no {_STATIONS[station]} to work or to seize"
            yield Fault(cause, "To make it matter, give a scenario an objective there.")
        else:
            yield Fault(f"{where}, whatever it is called", f"Make it the {_STATIONS[station]}, or rename it.")
