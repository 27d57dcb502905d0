"""Changes to a fleet that one tap can make, once it has been read back."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.space_empires.rules.enums import Experience, Tech, UnitKind
from bot.space_empires.rules.units.designs import cap, refit
from bot.space_empires.rules.units.fleets import Fleet, Squadron
from bot.space_empires.rules.units.tech import TRACKS, Levels, best

_EMPIRE_WIDE = (Tech.SECURITY, Tech.ACADEMY, Tech.TERRAFORM)


class Amendment(NamedTuple):
    name: str
    label: str
    fleet: Fleet
    """As it would be afterwards."""


def amendments(fleet: Fleet, experience: bool, tech: Levels) -> Iterator[Amendment]:
    """Those that would change this fleet, with or without experience in play, for an empire with `tech`."""
    changes: list[tuple[str, str, Callable[[Squadron], Squadron]]] = [
        ("modifiers", "Read modifiers as tech", _modifiers_as_tech),
        ("skilled", "Make them Skilled", _skilled if experience else lambda squadron: squadron),
        ("tech", "Add my empire's tech", lambda one: _with_tech(one, tech, one is fleet.squadrons[0])),
    ]
    for name, label, change in changes:
        if (squadrons := tuple(map(change, fleet.squadrons))) != fleet.squadrons:
            yield Amendment(name, label, replace(fleet, squadrons=squadrons, notes=()))


def is_green(squadron: Squadron) -> bool:
    return squadron.design.seasoned and not (squadron.experience or squadron.design.unit.force)


def _skilled(squadron: Squadron) -> Squadron:
    return replace(squadron, experience=Experience.SKILLED) if is_green(squadron) else squadron


def _modifiers_as_tech(squadron: Squadron) -> Squadron:
    """Reports write Defense tech 2 as "Defense +2"."""
    design = squadron.design
    for tech in (Tech.ATTACK, Tech.DEFENSE):
        level = getattr(design.modifiers, tech)
        if 0 < level <= TRACKS[tech].top and cap(design.unit, tech) and not design.level(tech):
            design = refit(design, design.tech | {tech: level}, replace(design.modifiers, **{tech.value: 0}))
    return replace(squadron, design=design)


def _with_tech(squadron: Squadron, levels: Levels, first: bool) -> Squadron:
    """Raise what the unit can mount, up to its cap. Tech that counts for a whole side is written once."""
    unit = squadron.design.unit
    if unit.force or squadron.prize:
        return squadron
    wanted = [Tech.ATTACK, Tech.DEFENSE, Tech.TACTICS, *unit.mounts]
    if unit.kind is UnitKind.SHIP:
        wanted.append(Tech.MOVE)
    if unit.troops:
        wanted.append(Tech.GROUND_COMBAT)
    if first:
        wanted += _EMPIRE_WIDE
    given = {tech: level for tech, level in levels.items() if tech in wanted}
    return replace(squadron, design=refit(squadron.design, best((squadron.design.tech, given))))
