"""Reading a stat block's `immune` as a GM writes it: "lasers", "laser and toxin"."""

import re

from bot.rules.core.names import fold


def words(listed: str) -> list[str]:
    """Each damage type in a list, however they are separated."""
    return [word.strip() for word in re.split(r"(?i)[,;/&+\n]|\b(?:and|or)\b", listed) if fold(word)]


def forms(damage_type: str) -> set[str]:
    """A damage type, and what it would be in the singular."""
    word = fold(damage_type).rstrip(".").removesuffix(" damage")
    return {word, word.removesuffix("s"), re.sub(r"(?<=[sxh])es$", "", word)} - {""}


def covers(listed: str, damage_type: str) -> bool:
    # A damage type's own name may hold an "and".
    return any(forms(word) & forms(damage_type) for word in (*listed.split(","), *words(listed)))
