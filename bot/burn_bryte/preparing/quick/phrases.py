"""Cutting typed text into phrases, and asking about one that is not understood."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.narration.markdown import shorten
from bot.rules.core.names import fold
from bot.rules.core.refusals import BadContent

_BREAK = re.compile(
    r"[,;\n、/|→]|->|\s>\s|\.(?=\s|$)(?<!\b[A-Z]\.)(?<!\b(?:Dr|Mr|Ms|St|Lt)\.)|\s(?:and|&|\+|plus|then)\s",
    re.I,
)
_BRACKETS = re.compile(r"[(\[][^()\[\]\n]*[)\]]")
_ORNAMENT = re.compile(r"^(?:[-*•·–—>]\s*|\d+[.)]\s+)", re.M)
_LEAD = re.compile(r"\s*(?:(?:and|plus|then|also|there (?:is|are)|there.s|his|her|its|their)\s+)?", re.I)
_IRREGULAR = {"men": "man", "ves": "f", "ies": "y", "sses": "ss", "xes": "x", "ches": "ch", "shes": "sh"} | {
    "iruses": "irus",
    "opuses": "opus",
}
_ENDS_IN_IE = ("zombies", "bookies", "rookies", "baddies", "pixies", "goodies", "sweeties")


class Phrase(NamedTuple):
    text: str
    start: int
    """Where it begins in the whole text."""
    after: str
    """The break before it, such as "," or "and"."""


class Unclear(BadContent):
    """A phrase that was not understood. Each guess is a label, and the field's whole text if it is taken."""

    def __init__(self, field: str, cause: str, instead: str, guesses: Iterable[tuple[str, str]] = ()) -> None:
        super().__init__(cause, instead)
        self.field = field
        self.rewrites = tuple(guesses)


def tidied(text: str) -> str:
    """The text without bullets, quotation marks, emphasis, or differences of keyboard and spacing."""
    plain = re.sub(r'["“”«»`\u200b\ufeff]|\*\*|__', "", unicodedata.normalize("NFKC", text))
    plain = re.sub(r"\bw/o\b", "without", re.sub(r"\bw/(?!o\b)", "with ", plain))
    plain = "\n".join(" ".join(line.split()) for line in plain.splitlines())
    return _ORNAMENT.sub("", plain).strip()


def phrases(text: str, whole: Iterable[str] = ()) -> Iterator[Phrase]:
    """The parts of a list. Nothing in brackets is cut, nor is any of the names in `whole`."""
    masked = _BRACKETS.sub(lambda found: "_" * len(found[0]), text)
    for name in filter(_BREAK.search, whole):
        masked = re.sub(re.escape(name), lambda found: "_" * len(found[0]), masked, flags=re.I)
    start, after = 0, "\n"
    for end, onward, mark in (*((*it.span(), it[0]) for it in _BREAK.finditer(masked)), (len(text), 0, "")):
        lead = _LEAD.match(text, start, end)
        start = lead.end() if lead else start
        if part := text[start:end].rstrip(" !"):
            yield Phrase(part, start, after)
            after = ""
        start, after = onward, "\n" if "\n" in (mark, after) else after or fold(mark)


def rewritten(text: str, phrase: Phrase, new: str) -> str:
    return text[: phrase.start] + new + text[phrase.start + len(phrase.text) :]


def quoted(text: str) -> str:
    return f"“{shorten(text, 64)}”"


def singular(noun: str) -> str:
    """The noun, or the head of a phrase such as "men at arms", without its plural ending."""
    head, joint, rest = re.split(r"( (?:of|at) )|$", noun, maxsplit=1)
    low = head.casefold()
    ending = next((each for each in _IRREGULAR if low.endswith(each)), None)
    if (
        ending
        and not low.endswith(_ENDS_IN_IE)
        and (ending != "ves" or low.endswith(("lves", "rves", "eves")))
    ):
        head = head[: -len(ending)] + _IRREGULAR[ending]
    elif low.endswith("s") and not low.endswith(("ss", "us", "is")):
        head = head[:-1]
    return head + (joint or "") + rest


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]
