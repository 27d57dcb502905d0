"""Questions about how many Groups some words are meant for."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from bot.rules.core.names import MOST_GUESSES
from bot.space_empires.rules.notation.phrase import Phrase
from bot.space_empires.rules.notation.questions import Unclear
from bot.space_empires.rules.units.content import CardKind
from bot.space_empires.rules.units.designs import cap

Placed = tuple[int, Phrase]
"""A phrase with no unit, after the number of Groups that are written before it."""

_LINKS = ("with", "w", "each", "at")


def check_groups(found: Sequence[Phrase], loose: Sequence[Placed]) -> Iterator[str]:
    """Ask about anything whose reach is unclear, or yield a note. `loose` would go to the Group before it."""
    _check_named_again(found)
    if len(found) > 1:
        _check_leading(found)
        yield from _check_set_apart(found, loose)
        _check_trailing(found, loose)
        _check_trailing_crew(found, loose)
        _check_listed_figures(found)


def _could_share(group: Phrase, others: Sequence[Phrase]) -> bool:
    """Return whether the others have no tech or experience of their own, and could have this Group's."""
    if any(other.tech for other in others):
        return False
    ranked = group.experience is not None and all(other.experience is None for other in others)
    return ranked or any(other.unit and cap(other.unit, tech) for other in others for tech in group.tech)


def _check_named_again(found: Sequence[Phrase]) -> None:
    """Ask about "3 CA, 2 DD. The Cruisers have Attack 2"."""
    for at, group in enumerate(found):
        if not group.unit or group.count is not None or group.counter is not None or group.is_empty():
            continue
        refers = group.plural or re.search(r"^\W*the\s|^[^:]*:\s*\D", group.source, re.IGNORECASE)
        alone = sum(other.source == group.source for other in found) == 1
        if refers and alone and any(other.unit is group.unit and other.count for other in found[:at]):
            answers = {"those already listed": "all ", f"one more {group.unit.name}": "plus 1 "}
            pattern = rf"(?<![\dx×] )\b(?={group.source_pattern()})"
            raise Unclear.about(group.source, "there is no count", answers, pattern, former="1 ")


def _check_leading(found: Sequence[Phrase]) -> None:
    """Ask about "Attack 2 - 3 CA, 2 DD"."""
    first, *others = found
    if first.count_after_tech and _could_share(first, others):
        assert first.unit
        answers = {"every Group": r": \1", f"the {first.unit.name} Group only": r" x \1"}
        count = r"\W*".join(map(re.escape, first.count_after_tech))
        pattern = rf"(?<=[\w)\]])[^\w)\],;\n]+({count})"
        cause = "the tech could be for every Group"
        raise Unclear.about(first.source, cause, answers, pattern, former=r" x \1")


def _check_trailing(found: Sequence[Phrase], loose: Sequence[Placed]) -> None:
    """Ask about tech after the last of several Groups, unless that Group's own tech runs on into it."""
    if not loose or loose[0][0] < len(found):
        return
    *others, last = found
    phrase = next((phrase for _, phrase in loose if phrase.is_only_tech()), None)
    if phrase and (not last.tech or any(other.tech for other in others)):
        assert last.unit
        pattern = rf"\s*[,;.\n][^\w,;\n]*(?={phrase.source_pattern()}[^\w,;\n]*(?:[,;.\n]|$))"
        answers = {"every Group (“all” before it)": r"\g<0>all ", f"the {last.unit.name} Group only": " "}
        raise Unclear.about(phrase.source, "no type of unit is named", answers, pattern)


def _check_trailing_crew(found: Sequence[Phrase], loose: Sequence[Placed]) -> None:
    """Ask whose the Admiral is in "3 CA, 2 DD, Admiral"."""
    if not loose or loose[0][0] < len(found):
        return
    phrase = loose[0][1]
    if phrase.indented or not any(card.kind is CardKind.CREW for card in phrase.cards):
        return
    types = [group.unit.code or group.unit.name for group in found if group.unit]
    before = rf"(\s*[,;.\n][^\w,;\n]*)({phrase.source_pattern()})"
    single = [code for code in types[:-1] if types.count(code) == 1][: MOST_GUESSES - 1]
    answers = {f"on the {code}": rf"\1\2 on the {code}" for code in single} | {f"on the {types[-1]}": r" \2"}
    if single:
        raise Unclear.about(phrase.source, "no Group is named", answers, before, former=r" \2")


def _check_set_apart(found: Sequence[Phrase], loose: Sequence[Placed]) -> Iterator[str]:
    """Ask about "3 CA, 2 DD: Attack 1" or "3 CA and 2 DD with Attack 1"."""
    *others, last = found
    word = last.word_after_break
    if not (last.unit and word and others[-1].line == last.line and _could_share(last, others)):
        return
    in_one_breath = re.search(r"(?:\band|\bplus|[&+])\s.*\b(?:with|w|each|at)\b", last.source, re.IGNORECASE)
    if word in _LINKS and not in_one_breath:
        return
    listed = any(place == len(found) and phrase.tech for place, phrase in loose)
    if last.tech and not listed and re.search(rf"(?<!\.)\.\s+{re.escape(word)}", last.source, re.IGNORECASE):
        yield (
            f"In “{last.source}”, the tech goes to the {last.unit.name} Group only."
            " For every Group, put “all” before it."
        )
        return
    is_label = word.startswith("tech") or word in ("both", *_LINKS)
    label, alone = (r"(?:\W*(?:with\b|[:/]))?", r"\1 ") if is_label else ("", r"\1 \3")
    answers = {"every Group (“all” before it)": r"\1\2all \3", f"the {last.unit.name} Group only": alone}
    pattern = rf"(.*\w)([^\w,;\n]+)({re.escape(word)}(?![a-z]){label})"
    raise Unclear.about(last.source, "the tech could be for every Group", answers, pattern, former=alone)


def _check_listed_figures(found: Sequence[Phrase]) -> None:
    """Ask about "2 aliens: B6-2x1, C5-2x1", where the count may be their total."""
    for at, group in enumerate(found):
        if not (group.figures and group.count and group.count > 1 and ":" in group.source):
            continue
        rest = list(takewhile(lambda other: other.figures and other.count is None, found[at + 1 :]))
        if len(rest) == group.count - 1:
            answers = {"one of each": r"1\2 ", f"{group.count} of the first": r"\1\2 "}
            cause = f"{group.count} could count all that are listed"
            raise Unclear.about(group.source, cause, answers, r"(\w+)([^:,;\n]*):\s*", former=r"\1\2 ")
