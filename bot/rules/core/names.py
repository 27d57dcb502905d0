"""Finding a thing by the name that someone typed."""

import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import TypeVar

from bot.rules.core.refusals import Ambiguous, IllegalChoice

T = TypeVar("T")


def fold(name: str) -> str:
    """`name` without differences of letter case, spacing or keyboard."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return " ".join(plain.replace("-", " ").replace("_", " ").split())


def find(typed: str, things: Iterable[T], names: Callable[[T], Iterable[str]], what: str) -> T:
    """The thing that `typed` names. An exact match wins; otherwise it must be part of only one's name."""
    named = [(thing, list(names(thing))) for thing in things]
    wanted = fold(typed)
    tests: list[Callable[[str], bool]] = [
        lambda name: name == typed,
        lambda name: fold(name) == wanted,
        lambda name: bool(wanted) and wanted in fold(name),
    ]
    for test in tests:
        fits = [(thing, known) for thing, known in named if any(map(test, known))]
        if len(fits) == 1:
            return fits[0][0]
        if fits:
            options = "; ".join(known[0] for _, known in fits[:6])
            raise Ambiguous(f"“{typed[:64]}” fits more than one {what}.", f"Say which: {options}.")
    every = [known[0] for _, known in named]
    nearest = get_close_matches(typed[:64], every, n=1) or every[:6]
    instead = f"Try {'; '.join(nearest)}." if nearest else "There are none to choose from yet."
    raise IllegalChoice(f"There is no {what} called “{typed[:64]}”.", instead)
