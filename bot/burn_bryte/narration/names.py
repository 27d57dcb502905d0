"""What to call the people, ships and things of a ship battle."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.burn_bryte.rules.enums import Aim, Side
from bot.burn_bryte.rules.model.actors import MI, SHIP, Condition
from bot.burn_bryte.rules.model.events.base import Who
from bot.narration.english import count, grouped, joined, label, listing
from bot.narration.markdown import escape

MOST_MARKS = 6
HARMLESS = "make no attack"

_OURS = {SHIP: "ship", MI: "MI"}


class Threat(NamedTuple):
    aim: Aim
    target: Who | None
    damage: int
    ability: str


def name(who: Who | None, the: str = "the") -> str:
    """As in "Skiff 3". A character needs no mark while it is only the start of their name."""
    if who is None:
        return "a lost target"
    if who.mark in _OURS:
        return f"{the} {_OURS[who.mark]}"
    if who.side is not Side.CREW:
        return label(who.name) if who.unique else f"{label(who.name)} {who.mark}"
    if who.name.casefold().startswith(who.mark.casefold()):
        return label(who.name)
    return f"{label(who.name)} ({who.mark})"


def subject(who: Who | None) -> str:
    """A name to begin a sentence with."""
    return name(who, "The") if who else "Someone"


def names(several: Iterable[Who], most: int = 3) -> str:
    """As in "Kael, Skiff 1 and Skiff 2", or "Skiff 1, 2, 5" or "Skiff ×9" for more alike."""
    parts: list[str] = []
    for alike in grouped(dict.fromkeys(several), lambda who: (who.name, who.side)).values():
        if len(alike) < 3 or alike[0].side is Side.CREW:
            parts += map(name, alike)
        else:
            marks = ", ".join(who.mark for who in alike) if len(alike) <= MOST_MARKS else f"×{len(alike)}"
            parts.append(f"{label(alike[0].name)} {marks}")
    return listing(parts, most)


def threats(declared: Iterable[Threat]) -> str:
    """One enemy's declared actions, to follow "will"."""
    told = []
    actions = [one for one in declared if one.aim is not Aim.ADVANCE]
    for (aim, target), same in grouped(actions, lambda one: (one.aim, one.target)).items():
        abilities = listing(dict.fromkeys(label(one.ability) for one in same if one.ability))
        phrases = {
            Aim.ATTACK: f"hit {name(target)} for {blows((one.damage, one.ability) for one in same)}",
            Aim.DOCK: "dock",
            Aim.INVADE: "invade MI space",
            Aim.ABILITY: f"use {abilities}",
            Aim.FORCE: "force a sealed door",
            Aim.RETREAT: "retreat",
        }
        told.append(phrases[aim])
    return listing(told) or HARMLESS


def blows(attacks: Iterable[tuple[int, str]]) -> str:
    """The damage and weapon of separate attacks, as in "4 damage (1 + 1 + Torpedo 2)"."""
    each = list(attacks)
    total = f"{sum(damage for damage, _ in each)} damage"
    if len(each) == 1:
        return f"{total} ({label(each[0][1])})" if each[0][1] else total
    return f"{total} ({' + '.join(joined(label(weapon), str(damage), by=' ') for damage, weapon in each)})"


def action(aim: Aim, target: Who | None) -> str:
    """A declared action, as a noun."""
    return {
        Aim.ATTACK: f"attack on {name(target)}" if target else "attack",
        Aim.DOCK: "docking",
        Aim.INVADE: "MI invasion",
        Aim.ABILITY: "ability",
        Aim.FORCE: "break-in",
        Aim.ADVANCE: "advance",
        Aim.RETREAT: "retreat",
    }[aim]


def condition(held: Condition) -> str:
    """As in "Rattled (1 die more on Ranged)"."""
    affected = held.skill or held.category
    skills = f"{affected.title()}{'' if held.skill else ' skills'}" if affected else "every skill"
    return f"{label(held.name)} (1 die {'fewer' if held.positive else 'more'} on {skills})"


def ammunition(shots: int) -> str:
    return f"{count(shots, 'shot')} left" if shots else "empty"


def quoted(words: str) -> str:
    return f"“{escape(words)}”" if words.strip() else ""
