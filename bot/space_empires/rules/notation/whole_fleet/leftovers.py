"""Questions about words that were read, and that the Groups as they stand do not account for."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from msgspec.structs import replace

from bot.space_empires.rules.notation.phrase import Phrase
from bot.space_empires.rules.notation.questions import Unclear, UnclearThroughout
from bot.space_empires.rules.notation.vocabulary import WHOLE_FLEET
from bot.space_empires.rules.notation.whole_fleet.tech_or_unit import as_group, levels

_EACH = ("each", "apiece")
_OWNERS = ("his", "her", "their")
_ADDING = ("and", "plus", "&", "+", "more", "another", "also")
_DESCRIBING = ("have", "has", "is", "are", "remaining", "surviving")
_EXPLAINING = re.compile(r"^\s*[(\[]|[:=>→]| - ")


def check_leftovers(found: Sequence[Phrase]) -> None:
    for at, (before, group) in enumerate(pairwise(found), 1):
        _check_counted_twice(found, at)
        if before.copies > 1 and group.runs_on_from(before):  # "2 groups of 1 CV and 3 F"
            cause = f"{before.copies} could count all that follows, where each type needs its own count"
            answers = {"the first type only": r"\g<0>,"}
            raise Unclear.about(group.source, cause, answers, before.words_pattern(), former=r"\g<0>,")
    _check_missing_counts(found)
    for group in found:
        _check_unused_word(group, found)


def _has_idle_each(group: Phrase) -> bool:
    """Return whether "each" is on a Group that has no tech, cargo or price for it to go with."""
    used = group.each == "used" or group.copies > 1 or not group.is_empty() or (group.count or 1) == 1
    return not used and bool(group.says(_EACH)) and not group.says(("cp", "cps"))


def _check_missing_counts(found: Sequence[Phrase]) -> None:
    """Ask about "3 each of CA and DD", and about a plural in a sentence: "2 CV with Fighters"."""
    each = next(filter(_has_idle_each, found), None)
    counted = {group.source: group for group in found if group.count}
    bare = [group for group in found if group.count is None and group.counter is None]
    if not each:
        bare = [group for group in bare if group.plural and group.source in counted and not group.figures][:1]
    if bare and (model := each or counted[bare[0].source]).unit and (unit := bare[0].unit):
        likely = (model.count or 1) * (1 if each else model.unit.fighters or 1)
        answers = {f"{n} {'of each' if each else unit.code or unit.name}": rf"\g<0>{n} " for n in (likely, 1)}
        own = (replace(one, words=one.words[bool(one.start) :]).words_pattern() for one in bare)
        pattern = rf"(?:^|[,;:&+(\n]|\b(?:and|plus|with|w|carrying)\b)[^\w,;\n]*(?=(?:{'|'.join(own)})\b)"
        cause = f"the {unit.name} Group has no count"
        raise UnclearThroughout.about(model.source, cause, answers, pattern, former=r"\g<0>1 ")


def _check_unused_word(group: Phrase, found: Sequence[Phrase]) -> None:
    """Ask about a word that sets a Group apart or ties it to others, and that has changed nothing."""
    others, answers = (other for other in found if other is not group), {}
    if _has_idle_each(group) and all(other.count != group.count for other in others):
        word, cause = group.says(_EACH), "each Group needs its own count"
    elif not group.tech and (word := group.says(("upgraded", "newtech", "oldtech"))):
        cause = "no tech is given"
    elif (word := group.says(_OWNERS)) and not found[0].says(_OWNERS):
        cause = "the Group may not be part of this fleet"
    elif group.tech and (word := group.says(WHOLE_FLEET)) and any(not other.tech for other in others):
        if word == group.words[0].text:  # "all 3 CA a1"
            return
        cause, shared = "the tech could be for every Group", " ".join(levels(group))
        answers["every Group"] = rf"\1\2, all {shared}"
    else:
        return
    answers[f"Leave out “{word}”"] = r"\1\2"
    pattern = r"([^\w,;\n]*)\b" + r"\W*".join(word.split()) + r"\b([^,;\n]*)"
    raise Unclear.about(group.source, f"“{word}” is left over: {cause}", answers, pattern, former=r"\1\2")


def _is_kin(group: Phrase, other: Phrase) -> bool:
    """Return whether two Groups are of one type or its X version, and could be on one counter."""
    assert group.unit and other.unit
    codes = {unit.code.removesuffix("X") or unit.name for unit in (group.unit, other.unit)}
    return len(codes) == 1 and None in (group.counter, other.counter) and not (group.figures or other.figures)


def _check_counted_twice(found: Sequence[Phrase], at: int) -> None:
    """Ask about "5 DD (2 DD with Scanners)", "5 DD, 2 DD are veteran" or "3 DD + 2 DD = 5 DD"."""
    part, before = found[at], found[at - 1]
    first, describes = part.words[0], part.says(_DESCRIBING) and not part.says(("i", "we", "ive"))
    explains = part.runs_on_from(before) and (first.text in ("with", "w") or _EXPLAINING.search(first.gap))
    explains = (explains or (part.indented and part.line != before.line)) and _is_kin(before, part)
    if not (part.count and (explains or describes)) or part.says(_ADDING):
        return
    renames = part.says((f"{part.count}is", f"{part.count}are")) and first.text.isdecimal()  # "2 are Decoys"
    if not (earlier := [before] if renames else [group for group in found[:at] if _is_kin(group, part)]):
        return
    whole, parts = earlier[-1], takewhile(lambda group: _is_kin(group, part), found[at:])
    left, answers = (whole.count or 0) - sum(group.count or 1 for group in parts), {}
    if len(earlier) > 1 and part.count == sum(group.count or 1 for group in earlier):
        answers["a total"] = r"\1\2"
    elif whole.is_empty() and whole.counter is None and (left >= 0 or whole.count is None):
        rest = as_group(replace(whole, count=left)) if left > 0 else ""
        answers["the same ships"] = rf"{', ' * bool(whole.start)}{rest}\2\3 more"
    answers[f"{part.count} more"] = as_well = r"\1\2\3 more"
    pattern = rf"(?s)(?<!\d)({whole.words_pattern()})(.*?)(?<!\w)({part.words_pattern()})"
    cause = "the same ships may be counted twice"
    raise UnclearThroughout.about(part.source, cause, answers, pattern, former=as_well)
