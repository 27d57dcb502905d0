"""Technology: its levels, how it is written, and what one empire can learn from another."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from bot.space_empires.rules.enums import Tech

Levels = Mapping[Tech, int]


class Track(NamedTuple):
    word: str
    """In fleet notation."""
    top: int
    start: int = 0
    """The level that every empire begins with."""
    equipment: bool = False
    """Only some units can mount it."""
    also: tuple[str, ...] = ()
    ability_of: str = ""
    """The code of the ship on which it is written as the ability of the same name, and not as a level."""


TRACKS = {
    Tech.ATTACK: Track("a", 4, also=("att", "atk")),
    Tech.DEFENSE: Track("d", 3, also=("def", "defence")),
    Tech.TACTICS: Track("t", 3, also=("tac", "tactic")),
    Tech.FIGHTER: Track("fighter", 4, equipment=True, also=("f",)),
    Tech.POINT_DEFENSE: Track("pd", 3, equipment=True, also=("point defence",)),
    Tech.CLOAK: Track("cloak", 2, equipment=True, also=("cloaking",)),
    Tech.SCANNER: Track("scan", 2, equipment=True, also=("scanners", "scanning")),
    Tech.BOARDING: Track("board", 2, equipment=True),
    Tech.MISSILE_BOAT: Track("missile", 2, equipment=True, also=("mb",)),
    Tech.JAMMER: Track("jam", 2, equipment=True, also=("jammers",)),
    Tech.MINES: Track("mines", 1, equipment=True),
    Tech.SWEEP: Track("sweep", 3, equipment=True, also=("sweeping", "minesweep")),
    Tech.SECURITY: Track("sec", 2, also=("security forces",)),
    Tech.GROUND_COMBAT: Track("gc", 3, start=1, also=("ground",)),
    Tech.TERRAFORM: Track("terraform", 2, also=("terraforming",)),
    Tech.ACADEMY: Track("academy", 2, also=("military academy",)),
    Tech.MOVE: Track("move", 7, start=1, also=("movement",)),
    Tech.SIZE: Track("size", 7, start=1),
    Tech.EXPLORATION: Track("explore", 2, also=("explor", "explo", "expl")),
    Tech.FAST: Track("fast", 2, also=("fast move",)),
    Tech.SHIPYARD: Track("sytech", 3, start=1, also=("shipyard tech",)),
    Tech.TRACTOR_BEAM: Track("tractor", 1, equipment=True, ability_of="BB"),
    Tech.SHIELD_PROJECTOR: Track("projector", 1, equipment=True, ability_of="DN"),
}

_NEVER_SALVAGED = (Tech.GROUND_COMBAT, Tech.SECURITY, Tech.ACADEMY, Tech.TERRAFORM, Tech.SHIPYARD)
_BEST_CAPTURED_FIGHTER = 3
_SALVAGE_CAPS: dict[str, Levels] = {
    "SCX": {Tech.SIZE: 0, Tech.MOVE: 0},
    "DDX": {Tech.SIZE: 2},
    "RX": {Tech.SIZE: 0},
    "BV": {Tech.SIZE: 0},
    "AdvFlag": {Tech.SIZE: 0},
}
"""The most that Advanced Construction ships teach (38.12). By code, as a kept prize has no unit."""
_UNANNOUNCED = {Tech.GROUND_COMBAT: (2,), Tech.TERRAFORM: (1, 2), Tech.ACADEMY: (1,)}


def level(levels: Levels, tech: Tech) -> int:
    return max(levels.get(tech, 0), TRACKS[tech].start)


def best(sources: Iterable[Levels]) -> dict[Tech, int]:
    found: dict[Tech, int] = {}
    for levels in sources:
        for tech, reached in levels.items():
            found[tech] = max(reached, found.get(tech, 0))
    return found


def leads(teacher: Levels, learner: Levels) -> list[Tech]:
    return [tech for tech in Tech if level(teacher, tech) > level(learner, tech)]


def behind_abilities(code: str, abilities: Collection[str]) -> dict[Tech, int]:
    """Return the tech that a base empire's ship with this code needed for the abilities of these names."""
    own = (tech for tech, track in TRACKS.items() if code and track.ability_of == code)
    return {tech: 1 for tech in own if tech.label in abilities}


def capturable(levels: Levels) -> dict[Tech, int]:
    """Return as much of this tech as can be gained without research: never Fighter 4 (38.12)."""
    return capped(levels, {Tech.FIGHTER: _BEST_CAPTURED_FIGHTER})


def salvage(mounted: Levels, code: str) -> dict[Tech, int]:
    """Return what a captured ship with this code has to teach (steps 28 and 29)."""
    found = {tech: reached for tech, reached in mounted.items() if tech not in _NEVER_SALVAGED}
    return capped(capturable(found), _SALVAGE_CAPS.get(code, {}))


def capped(levels: Levels, caps: Levels) -> dict[Tech, int]:
    return {tech: min(reached, caps.get(tech, reached)) for tech, reached in levels.items()}


def announced(levels: Levels) -> dict[Tech, int]:
    """Return the tech that a battle reveals: not Ground Combat 2, Terraforming or Academy 1 (9.10)."""
    return {tech: reached for tech, reached in levels.items() if reached not in _UNANNOUNCED.get(tech, ())}
