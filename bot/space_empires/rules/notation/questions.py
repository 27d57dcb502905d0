"""Words with two likely meanings, which are refused with a way to write each."""

import re
from collections.abc import Mapping
from typing import Self

from bot.rules.core.refusals import BadContent

_LONGEST_SOURCE = 60


class Unclear(BadContent):
    """A question about part of a fleet. Each answer is what to write in place of that part."""

    source = ""
    pattern = ""
    answers: Mapping[str, str] = {}
    former = ""
    """The answer that storage formats 1 and 2 took without asking, if they read these words at all."""

    @classmethod
    def about(
        cls, source: str, cause: str, answers: Mapping[str, str], pattern: str = "", former: str = ""
    ) -> Self:
        """Return a question about the first match of `pattern` in `source`, or about all of `source`.

        `answers` has, by its label, each replacement as `re.Match.expand` takes it.
        """
        question = cls(f"In “{source}”, {cause}.", f"Did you mean {' or '.join(answers)}?")
        question.source, question.pattern = source, pattern
        question.answers, question.former = answers, former
        return question

    def answered(self, text: str, replacement: str) -> str | None:
        """Return the whole fleet with one answer in it, or None if the words cannot be found as typed."""
        tokens = [re.escape(token) for token in re.findall(r"[^\W_]+|#", self.source) if token != "and"]
        words = "(?P<words>" + r"[\W_]*?(?:and[\W_]*?)?".join(tokens) + r"(?:[ \t]*\))?)"
        end = r"(?=[^\w,;:\n]*(?:[,;:\n]|$))" if len(self.source) < _LONGEST_SOURCE else ""
        alone = re.search(rf"(?:^|[,;:\n]|(?<!\d)\.\s)(?:\s*\d+[.)]\s)?[^\w,;:\n]*?{words}{end}", text)
        if not self.pattern:
            return alone and text[: alone.start("words")] + alone.expand(replacement) + text[alone.end() :]
        place = alone or re.search(words, text)
        found = re.compile(self.pattern, re.IGNORECASE).search(text, place.start() if place else 0)
        return found and text[: found.start()] + found.expand(replacement) + text[found.end() :]

    def add_guesses(self, text: str) -> None:
        """Offer the whole of the fleet once with each answer."""
        fleets = ((label, self.answered(text, answer)) for label, answer in self.answers.items())
        self.guesses = tuple((label, fleet) for label, fleet in fleets if fleet)


class UnclearThroughout(Unclear):
    """A question whose answer replaces every match of its pattern in the fleet."""

    def answered(self, text: str, replacement: str) -> str | None:
        text, replaced = re.subn(self.pattern, replacement, text, flags=re.IGNORECASE)
        return text if replaced else None


class UnknownWord(Unclear):
    """A word that nothing reads. Its answers correct it, or leave it out."""


def literal(*answers: str) -> dict[str, str]:
    """Return answers that are their own labels."""
    return {answer: answer.replace("\\", r"\\") for answer in answers}
