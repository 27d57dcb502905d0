"""Terrain in words, as the map, the board and the forms all give it."""

import re

from bot.burn_bryte.rules.enums import Terrain
from bot.burn_bryte.rules.model.content import RoomPlan
from bot.rules.core.prompts import Choice

WORDS = {Terrain.COVER: "cover", Terrain.DIFFICULT: "hard to cross", Terrain.DANGEROUS: "dangerous"}
PHRASES = {
    Terrain.COVER: r"(?:(?:good|heavy|light|half|full|partial|some|plenty of|lots of) )?cover(?:ed)?"
    r"|sheltered",
    Terrain.DIFFICULT: r"(?:hard|slow|difficult|tough)[ -]to[ -]cross|hard going"
    r"|(?:difficult|rough|hard|slow)(?: terrain| ground)?",
    Terrain.DANGEROUS: r"(?:dangerous|hazardous|deadly)(?: terrain| ground)?|danger|hazard",
}
"""Patterns for how people type each."""
EFFECTS = {
    Terrain.COVER: "Attacks from outside are 1 harder, and Active Defense there is 1 easier",
    Terrain.DIFFICULT: "A move ends there, a Dash is 1 harder, and enemies enter only after acting",
    Terrain.DANGEROUS: "Actions there are 1 harder, and it deals 1 as each round ends",
}
CHOICES = tuple(Choice(each.value, WORDS[each].capitalize(), EFFECTS[each]) for each in Terrain)


def terrain_words(plan: RoomPlan) -> str:
    return ", ".join(WORDS[each] for each in Terrain if each in plan.terrain)


def with_terrain(plan: RoomPlan) -> str:
    """The area's name, as in "Stalls (cover)"."""
    return f"{plan.name} ({terrain_words(plan)})" if plan.terrain else plan.name


def split_terrain(typed: str) -> tuple[str, set[Terrain]]:
    """The name and terrain in "Stalls (cover)". Brackets that hold anything else are part of the name."""
    if found := re.fullmatch(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]", typed):
        kinds = [
            next((kind for kind, words in PHRASES.items() if re.fullmatch(words, part.strip(), re.I)), None)
            for part in re.split(r"[,;&]| and ", found[2])
        ]
        if all(kinds):
            return found[1], set(filter(None, kinds))
    return typed, set()
