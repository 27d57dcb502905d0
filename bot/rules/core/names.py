"""Finding a thing by the name that someone typed."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from typing import Generic, NamedTuple, TypeVar

from bot.rules.core.refusals import Ambiguous, IllegalChoice, Refusal

T = TypeVar("T")

MOST_GUESSES = 5

_INVISIBLE = re.compile("[\0-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def visible(text: str) -> str:
    """`text` without control codes, or the unseen marks that come with a name copied from a message."""
    return _INVISIBLE.sub("", text)


def fold(name: str) -> str:
    """`name` without differences of letter case, spacing or keyboard."""
    plain = unicodedata.normalize("NFKC", visible(name)).casefold().replace("’", "'")
    return " ".join(plain.replace("-", " ").replace("_", " ").split())


def nearest(typed: str, known: Iterable[str], most: int = 1, likeness: float = 0.6) -> list[str]:
    """The known names that `typed` may be a typo for, likeliest first. Empty if none is close.

    `likeness` is the least share of their letters that the two must have in common.
    """
    folded = {fold(name): name for name in known}
    wanted = fold(typed[:64])
    close = get_close_matches(wanted, folded, n=most + 2, cutoff=likeness)
    # A typo is seldom in the first letter.
    return [folded[name] for name in sorted(close, key=lambda name: name[:1] != wanted[:1])[:most]]


def begins_a_word(part: str, name: str) -> bool:
    """Whether `part` stands at the start of a word of `name`. A number only fits the whole of a number."""
    wanted = fold(part)
    # A count such as ×2, or a chance, names nothing.
    whole = r"(?![\d%])" if wanted[-1:].isdecimal() else ""
    return bool(wanted and re.search(rf"(?<![\w×]){re.escape(wanted)}{whole}", fold(name)))


def is_named(typed: str, names: Iterable[str]) -> bool:
    return any(fold(name) == fold(typed) for name in names)


def find(
    typed: str,
    things: Iterable[T],
    names: Callable[[T], Iterable[str]],
    what: str,
    *,
    value: Callable[[T], str] | None = None,
    exact: bool = False,
) -> T:
    """The thing that `typed` names, or a refusal that carries its guesses.

    A whole name will do, or a hidden `value`. So will a part that begins a word in the names of just one
    thing, unless `exact`, which is for whatever deletes or replaces.
    """
    listed = [
        _Known(thing, [name for name in names(thing) if name], value and value(thing)) for thing in things
    ]
    whole: list[Callable[[_Known[T]], bool]] = [
        lambda one: typed == one.value,
        lambda one: typed in one.names,
        lambda one: is_named(typed, one.names),
        lambda one: fold(typed) == fold(one.value or "") != "",
    ]
    fits = next(filter(None, (list(filter(test, listed)) for test in whole)), [])
    begun = fits or [one for one in listed if any(begins_a_word(typed, name) for name in one.names)]
    if len(begun) == 1 and (fits or not exact):
        return begun[0].thing
    shown = typed[:64]
    if len(begun) > 1:
        raise _guessing(Ambiguous, f"“{shown}” fits more than one {what}.", typed, begun, listed)
    raise _guessing(IllegalChoice, f"There is no {what} called “{shown}”.", typed, begun, listed)


class _Known(NamedTuple, Generic[T]):
    thing: T
    names: list[str]
    value: str | None


def _guessing(
    kind: type[Refusal], cause: str, typed: str, fits: Sequence[_Known[T]], listed: Sequence[_Known[T]]
) -> Refusal:
    if not fits:
        near = nearest(typed, (name for one in listed for name in one.names), MOST_GUESSES)
        within = [
            one for one in listed if fold(typed) and any(fold(typed) in fold(name) for name in one.names)
        ]
        fits = within or [one for name in near for one in listed if name in one.names]
    if not fits and len(typed) > 3:
        # It can be a typo for one word of a longer name.
        words = [fold(" ".join(one.names)).split() for one in listed]
        near = nearest(typed, (word for own in words for word in own if word[0] == fold(typed)[:1]))
        fits = [one for one, own in zip(listed, words, strict=True) if set(near) & set(own)]
    guesses = tuple(dict.fromkeys(_guess(one, fits) for one in fits))
    labels = [label for label, _ in guesses[:MOST_GUESSES]]
    if len(guesses) > MOST_GUESSES:
        labels.append("another")
    if guesses:
        instead = f"Did you mean {' or '.join(labels)}?"
    elif listed:
        instead = f"Try {'; '.join(one.names[0] for one in listed[:6])}{'; …' if listed[6:] else '.'}"
    else:
        instead = "There are none to choose from yet."
    refusal = kind(cause, instead)
    refusal.typed, refusal.guesses = typed, guesses[:MOST_GUESSES]
    return refusal


def _guess(one: _Known[T], fits: Sequence[_Known[T]]) -> tuple[str, str]:
    """A label and what to type for it. The label is its first name that sets it apart from the others."""
    taken = {fold(name) for other in fits if other is not one for name in other.names}
    label = next((name for name in one.names if fold(name) not in taken), one.names[0])
    return label, one.value or label
