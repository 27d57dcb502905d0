"""A saved fleet's name, typed in place of its Groups."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from bot.rules.core.names import MOST_GUESSES, is_named, nearest
from bot.rules.core.refusals import BadContent, Refusal
from bot.space_empires.rules.notation.questions import Unclear, UnknownWord
from bot.space_empires.rules.units.fleets import Fleet, write_fleet

Parse = Callable[[str], Fleet]

_BETWEEN_NAMES = re.compile(r"[,;\n&]|\s\+\s|\sand\s")


class AmongGroups(BadContent):
    """A saved fleet's name is among other words, so a guess may hold its secrets."""


def saved_name(
    typed: str, saved: Mapping[str, str], parse: Parse, with_cards: Callable[[str], str] = str
) -> str | None:
    """Return the name of the fleet that is meant, of `saved` fleets' texts by name, or None for Groups.

    Asks about what seems a typo for a name, and about names among other words, whose Groups go through
    `with_cards`.
    """
    if name := _named(typed, saved, parse):
        return name
    parts = [part.strip() for part in _BETWEEN_NAMES.split(typed) if part.strip()]
    names = [None if _is_card(part, saved, parse) else _named(part, saved, parse) for part in parts]
    if any(names):
        raise _several(
            typed,
            [saved[name] if name else part for name, part in zip(names, parts, strict=True)],
            names,
            parse,
            with_cards,
        )
    near = nearest(typed, saved, MOST_GUESSES)
    if near and not typed.strip()[:1].isdecimal() and not _is_notation(typed, parse):
        refusal = BadContent(
            f"You have no saved fleet called “{typed[:64]}”.", f"Did you mean {' or '.join(near)}?"
        )
        refusal.typed, refusal.guesses = typed, tuple((name, name) for name in near)
        raise refusal
    return None


def is_name_of(name: str, typed: str, parse: Parse) -> bool:
    """Groups that begin with a count mean what they say, even if a fleet is saved under those words."""
    return is_named(typed, [name]) and not (typed.strip()[:1].isdecimal() and _is_notation(typed, parse))


def _named(typed: str, saved: Mapping[str, str], parse: Parse) -> str | None:
    return next((name for name in saved if is_name_of(name, typed, parse)), None)


def _is_notation(typed: str, parse: Parse) -> bool:
    try:
        parse(typed)
    except Refusal as refusal:
        return isinstance(refusal, Unclear) and not isinstance(refusal, UnknownWord)
    return True


def _is_card(typed: str, saved: Mapping[str, str], parse: Parse) -> bool:
    with suppress(Refusal):
        return is_named(typed, saved) and bool(parse(typed).cards)
    return False


def _several(
    typed: str, texts: list[str], names: list[str | None], parse: Parse, with_cards: Callable[[str], str]
) -> BadContent:
    """Return the question about "CA1, DD2", which can be saved fleets together, or Groups."""
    listed = " and ".join(dict.fromkeys(filter(None, names)))
    answers = {}
    with suppress(Refusal):
        written = [
            write_fleet(parse(text)) if name else text for text, name in zip(texts, names, strict=True)
        ]
        answers[f"the Groups saved as {listed}"] = with_cards(", ".join(written))
    with suppress(Refusal):
        try:
            groups = write_fleet(parse(typed))
            answers[groups if len(groups) < 60 else "the Groups as typed"] = groups
        except Unclear as question:
            answers |= {} if isinstance(question, UnknownWord) else dict(question.guesses)
    instead = f"Did you mean {', or '.join(answers)}?" if answers else "Give one name, or only Groups."
    refusal = AmongGroups(
        f"You have saved fleets called {listed}."
        if len(set(names) - {None}) > 1
        else f"You have a saved fleet called {listed}.",
        instead,
    )
    refusal.typed, refusal.guesses = typed, tuple(answers.items())
    return refusal
