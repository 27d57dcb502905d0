"""Reading a story event's reward, which its player wrote in their own words or copied from the book."""

import re
from typing import NamedTuple

from bot.burn_bryte.rules.enums import CATEGORY, Category, Skill
from bot.burn_bryte.rules.model.content import Library
from bot.burn_bryte.rules.model.lookup import named
from bot.burn_bryte.rules.sheets import argent
from bot.rules.core.names import fold, nearest
from bot.rules.core.refusals import Refusal

_VERBS = "raise|increase|improve|upgrade|gain|get|earn|learn|receive|select|choose|pick|take"
_OPENING = re.compile(rf"(?:you |they |i )?(?:also |then )?(?:(?:{_VERBS})s? )?(?:your |my |the |an? )?")
_BETWEEN = re.compile(r"[;,.](?:\s+|$)(?:and\s|plus\s)?|\s(?:and|plus|&|\+)\s", re.IGNORECASE)
_A_SKILL = "|".join(Skill)
_A_CHOICE = "|".join((*Skill, *Category))
_SKILL_LIST = re.compile(rf"\b(?:{_A_CHOICE})(?:(?:,? or |, ?| ?/ ?)(?:{_A_CHOICE})\b)+", re.IGNORECASE)
_ONE_SIZE = re.compile(
    r"(?:\+1 (?:to )?)?(?:(?:the )?dies? size of )?(?:(?:any one|one|1|any) (?:of )?)?(?:your |my |an? )?"
    r"(?P<skills>[a-z/]+?)(?: skills?)?(?: die)?(?: ?\+1| up| (?:by )?(?:one|1)(?: die)?(?: size| step)?)?"
)
_SHEET_WORDS = re.compile(rf"\b(?:{_A_SKILL}|skills?|die size|abilit(?:y|ies)|argents?)\b|^\W*\d[\d,. ]*$")
_CONDITION = re.compile(r"\b(?:if|unless|instead|otherwise)\b|[,;.]\s+or\b", re.IGNORECASE)
_TYPO_LIKENESS = 0.82
_SHAPE = re.compile(
    rf"(?:you )?(?:(?:raise|increase|improve|upgrade)s? |\+1 ).*\b(?:{_A_SKILL}|skills?)\b.*"
    rf"|(?:{_A_SKILL})(?: ?\+1.*|(?:(?:,? or |, )(?:{_A_SKILL}))+\.?)"
    rf"|(?:you )?(?:{_VERBS})s? .*\babilit(?:y|ies)\b.*"
    rf"|(?:(?:you )?(?:{_VERBS})s? |\+)?\d[\d,. ']*argent\b.*"
)


class Reward(NamedTuple):
    skills: tuple[Skill, ...] = ()
    """One of these is raised."""
    ability: str = ""
    """One that the library has."""
    picks_ability: bool = False
    """The player picks an ability."""
    earned: int = 0
    other: tuple[str, ...] = ()
    """Its parts that a sheet has no place for, such as a favour."""
    unclear: tuple[str, ...] = ()
    """Its parts that speak of the sheet, but do not say plainly what to change."""


def looks_like_one(words: str) -> bool:
    """Whether the words raise a skill, or give an ability or Argent."""
    return bool(_SHAPE.fullmatch(fold(words)))


def speaks_of_the_sheet(words: str) -> bool:
    return bool(_SHEET_WORDS.search(fold(words)))


def _skills(words: str) -> tuple[Skill, ...]:
    """Those among which the words offer one die size."""
    names = found["skills"].split("/") if (found := _ONE_SIZE.fullmatch(words)) else []
    if names == ["skill"] or names == ["skills"]:
        return tuple(Skill)
    if names and all(name in list(Category) for name in names):
        return tuple(skill for skill in Skill if CATEGORY[skill] in names)
    return tuple(map(Skill, names)) if all(name in list(Skill) for name in names) else ()


def _argent(words: str) -> int:
    try:
        return argent.gain(words) if words.endswith("argent") else 0
    except Refusal:
        return 0


def _with(reward: Reward, part: str, library: Library) -> Reward:
    plain = fold(part).strip('*"“”!')
    opening = _OPENING.match(plain)
    words = plain[opening.end() :] if opening else plain
    bare = re.sub(r"^(?:nova |special )?ability:? | (?:nova |special )?ability$", "", words)
    entry = next(filter(None, (named(library.abilities, it) for it in (plain, words, bare))), None)
    if entry and not reward.ability:
        return reward._replace(ability=entry.name)
    if (skills := _skills(words)) and not reward.skills:
        return reward._replace(skills=skills)
    # Folding drops a minus sign.
    if not re.search(r"[-−–]\s*\d", part) and (earned := _argent(words)):
        return reward._replace(earned=reward.earned + earned)
    if re.search(r"\bability\b", words) and " or " not in words and not reward.picks_ability:
        return reward._replace(picks_ability=True)
    if entry or _SHEET_WORDS.search(plain) or re.match(r"(?:you )?(?:raise|increase|improve|learn)", plain):
        return reward._replace(unclear=(*reward.unclear, part))
    known = (*Skill, "argent", *(ability.name for ability in library.abilities))
    if nearest(re.sub(r"^[+\d,. ]+|[+\d ]+$", "", bare), known, likeness=_TYPO_LIKENESS):
        return reward._replace(unclear=(*reward.unclear, part))
    return reward._replace(other=(*reward.other, part))


def read(written: str, library: Library) -> Reward:
    """The reward, part by part."""
    if entry := named(library.abilities, written):
        return Reward(ability=entry.name)
    # A list of skills to choose from is one part.
    text = _SKILL_LIST.sub(lambda found: "/".join(re.findall(_A_CHOICE, found[0].lower())), written)
    reward = Reward()
    for part in filter(None, map(str.strip, _BETWEEN.split(text))):
        reward = _with(reward, part, library)
    if (
        _CONDITION.search(text) and reward._replace(other=()) != Reward()
    ):  # Only the player knows which holds.
        return Reward(unclear=(written.rstrip("."),))
    return reward
