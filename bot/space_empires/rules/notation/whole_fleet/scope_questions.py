"""Questions about how many Groups some words are meant for."""

import re
from collections.abc import Sequence
from itertools import takewhile

from bot.space_empires.rules.notation.phrase import Phrase
from bot.space_empires.rules.notation.questions import Unclear
from bot.space_empires.rules.units.designs import cap

Placed = tuple[int, Phrase]
"""A phrase with no unit, after the number of Groups that are written before it."""


def check_groups(found: Sequence[Phrase], loose: Sequence[Placed]) -> None:
    """Ask about anything whose reach is unclear. `loose` is what would go to the Group before it."""
    _check_leading(found)
    _check_set_apart(found, loose)
    _check_trailing(found, loose)
    _check_listed_figures(found)


def _check_leading(found: Sequence[Phrase]) -> None:
    """Ask about "Attack 2 - 3 CA, 2 DD"."""
    if len(found) > 1 and found[0].tech_set_before and not any(group.tech for group in found[1:]):
        first = found[0]
        assert first.unit
        answers = {"every Group": r"\1: ", f"the {first.unit.name} Group only": r"\1 x"}
        pattern = r"(?:([)\]])|[-‐-―.|]\s)[^\w,;\n]*(?=\d+\W*[^\W\d])"
        raise Unclear.about(
            first.source, "the tech could be for every Group", answers, pattern, former=r"\1 x"
        )


def _check_trailing(found: Sequence[Phrase], loose: Sequence[Placed]) -> None:
    """Ask about tech after the last of several Groups, unless that Group's own tech runs on into it."""
    if len(found) < 2 or not loose or loose[0][0] < len(found):
        return
    *others, last = found
    phrase = next((phrase for _, phrase in loose if phrase.is_only_tech()), None)
    if phrase and (not last.tech or any(other.tech for other in others)):
        assert last.unit
        pattern = rf"\s*[,;\n][^\w,;\n]*(?={phrase.source_pattern()}[^\w,;\n]*(?:[,;\n]|$))"
        answers = {"every Group (“all” before it)": r"\g<0>all ", f"the {last.unit.name} Group only": " "}
        raise Unclear.about(phrase.source, "no type of unit is named", answers, pattern)


def _check_set_apart(found: Sequence[Phrase], loose: Sequence[Placed]) -> None:
    """Ask about "3 CA, 2 DD: Attack 1". After a full stop or a dash, only a list of tech is in doubt."""
    if len(found) < 2 or not found[-1].word_after_break:
        return
    *others, last = found
    assert last.unit
    shareable = any(group.unit and cap(group.unit, tech) for group in others for tech in last.tech)
    listed = any(place == len(found) and phrase.tech for place, phrase in loose)
    in_doubt = listed or re.search(r"[:|]|\bboth\b", last.source, re.IGNORECASE)
    if shareable and in_doubt and others[-1].line == last.line and not any(group.tech for group in others):
        word = last.word_after_break
        alone = " " if word == "both" or word.startswith("tech") else r" \2"
        answers = {"every Group (“all” before it)": r"\1all \2", f"the {last.unit.name} Group only": alone}
        label = r"(?:\W*:)?" if word.startswith("tech") else ""
        pattern = rf"(?<=[\w)])([^\w,;\n]+)({re.escape(word)}(?![a-z]){label})"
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
