"""Carrying the new names of a ship's or site's rooms into the scenarios that are set there."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from bot.burn_bryte.rules.model.content import Library, RoomPlan, Scenario, ShipPlan, Site
from bot.burn_bryte.rules.model.lookup import named, place_named
from bot.burn_bryte.rules.model.places import Aboard
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.validation.scenarios import scene, setting_of
from bot.content.library import merge
from bot.rules.core.names import fold


def _names(rooms: Sequence[RoomPlan]) -> list[str]:
    return [fold(room.name) for room in rooms]


def _successors(old: Sequence[RoomPlan], new: Sequence[RoomPlan]) -> Iterator[tuple[int, int]]:
    """Each room's index before and after. A lost name became a new one in its spot, or else at its index."""
    before, after = _names(old), _names(new)
    fresh = [index for index, name in enumerate(after) if name not in before]
    for index, room in enumerate(old):
        if before[index] in after:
            yield index, after.index(before[index])
            continue
        there = [at for at in fresh if (new[at].x, new[at].y) == (room.x, room.y)]
        for found in (there or [at for at in fresh if at == index and len(old) == len(new)])[:1]:
            fresh.remove(found)
            yield index, found


def _moved(scenario: Scenario, old: ShipBattle, new: ShipBattle) -> Scenario:
    rooms: Mapping[object, Aboard] = {
        Aboard(before, deck): Aboard(after, deck)
        for deck in range(len(old.decks) + 1)
        for before, after in _successors(*([it.plan for it in one.rooms_on(deck)] for one in (old, new)))
    }

    def now(name: str) -> str:
        room = rooms.get(place_named(old, name))
        return new.place_name(room) if room and place_named(new, name) != room else name

    return replace(
        scenario,
        forces=tuple(replace(force, place=now(force.place)) for force in scenario.forces),
        objectives=tuple(replace(spec, place=now(spec.place)) for spec in scenario.objectives),
        **{
            key: tuple(map(now, getattr(scenario, key))) for key in ("start", "sealed", "burning", "breached")
        },
    )


def followers(library: Library, content: Library) -> Iterator[tuple[Scenario, Scenario]]:
    """Each scenario that names a room which `content` renames, as it is and as it should become."""
    plans: list[tuple[ShipPlan | Site | None, ShipPlan | Site]] = [
        *((named(library.ships, plan.name), plan) for plan in content.ships),
        *((named(library.sites, plan.name), plan) for plan in content.sites),
    ]
    if not any(old and set(_names(old.rooms)) - set(_names(new.rooms)) for old, new in plans):
        return
    changed = merge(library, content)
    scenes = {
        setting: (scene(library, setting, ()), scene(changed, setting, ()))
        for setting in set(map(setting_of, library.scenarios))
    }
    for scenario in library.scenarios:
        old, new = scenes[setting_of(scenario)]
        if old and new and (moved := _moved(scenario, old, new)) != scenario:
            yield scenario, moved
