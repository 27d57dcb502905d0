"""The parts of an editor, and fields that are named for the keys which they set."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple, TypeVar

import msgspec

from bot.burn_bryte.rules.model.content import Library, Scenario, ShipPlan, Site, StatBlock
from bot.burn_bryte.rules.ruleset import GAME
from bot.content import library, reader
from bot.narration.english import grouped
from bot.rules.core.entries import LONGEST_NAME, Data, Entry
from bot.rules.core.names import fold
from bot.rules.core.prompts import Choice, Field, OneOf, SomeOf, Text

DataT = TypeVar("DataT", bound=Data)
T = TypeVar("T")

Editable = Scenario | StatBlock | ShipPlan | Site
Answers = Mapping[str, Any]

MOST_CHOICES = 25
"""In a form's menu. Past this, the name is typed."""


class Form(NamedTuple):
    label: str
    fields: Sequence[Field]
    """At most five."""
    apply: Callable[[Answers], Editable]
    """Gives the entry as the answers leave it, or refuses them."""


class ListItem(NamedTuple):
    """One force, objective or room."""

    label: str
    detail: str
    forms: Callable[[], list[Form]]
    removed: Callable[[], Editable]


class Section(NamedTuple):
    label: str
    lines: Sequence[str] = ()
    forms: Sequence[Form] = ()
    items: Sequence[ListItem] = ()
    noun: str = ""
    """What an item is, as in "a force"."""
    additions: Sequence[Choice] = ()
    adding: Callable[[str], Form] | None = None
    """From the value of one of the additions to the form that adds it."""


def updated(thing: DataT, answers: Answers) -> DataT:
    """`thing` with these keys read as a file's would be. A blank takes the key's default."""
    table = msgspec.json.decode(msgspec.json.encode(thing))
    for key, answer in answers.items():
        if isinstance(answer, str) and isinstance(getattr(thing, key), tuple):
            answer = [line for line in answer.splitlines() if line.strip()]
        table[key] = answer.strip() if isinstance(answer, str) else list(answer)
        if not table[key]:
            del table[key]
    return reader.convert(table, type(thing))


def swapped(things: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    """`things` with `new` in place of the one at `index`, or at the end if there is none there."""
    return (*things[:index], *new, *things[index + 1 :])


def words(value: str) -> str:
    """A fixed word such as "space-creature", as a label."""
    return value.replace("-", " ").capitalize().replace("Mi jack", "MI Jack")


def fixed(values: Iterable[StrEnum]) -> list[Choice]:
    return [Choice(value.value, words(value)) for value in values]


def is_bundled(entry: Entry) -> bool:
    """Whether the entry comes with the bot. As a sort key, it puts the server's own first."""
    return any(entry == each for _, each in _bundled().get(entry.name, ()))


@cache
def _bundled() -> dict[str, list[tuple[str, Entry]]]:
    return grouped(library.entries(library.bundled(GAME, Library)), lambda pair: pair[1].name)


def entries(listed: Iterable[Entry]) -> list[Choice]:
    ordered = sorted(listed, key=is_bundled)
    return [Choice(entry.name, entry.name, getattr(entry, "description", "")) for entry in ordered]


def name(entry: Entry, hint: str = "") -> Text:
    return text(
        entry, "name", "Name" + (" (a new one makes a copy)" if entry.name else ""), hint=hint, required=True
    )


def named(names: Iterable[str]) -> list[Choice]:
    return [Choice(each, each) for each in dict.fromkeys(names)]


def text(
    thing: Data, key: str, label: str, longest: int = LONGEST_NAME, hint: str = "", required: bool = False
) -> Text:
    return Text(key, label, longest, required, getattr(thing, key), hint)


def number(thing: Data, key: str, label: str, hint: str, zero_is_blank: bool = False) -> Text:
    """A text field for a number, so that it can be left blank."""
    now = getattr(thing, key)
    return Text(key, label, 12, False, "" if now is None or (zero_is_blank and not now) else str(now), hint)


def switch(thing: Data, key: str, label: str, off: str, on: str) -> OneOf:
    return OneOf(key, label, (Choice("no", off), Choice("yes", on)), "yes" if getattr(thing, key) else "no")


def _including(
    choices: Sequence[Choice], present: Iterable[str]
) -> tuple[tuple[Choice, ...], tuple[str, ...]]:
    """The choices, with any present value that they lack so that it is not lost, and the present ones."""
    known = {fold(choice.value): choice.value for choice in choices}
    chosen = tuple(dict.fromkeys(known.get(fold(value), value) for value in present))
    strays = (Choice(value, value, "Not found") for value in chosen if value and fold(value) not in known)
    return (*choices, *strays), chosen


def one(thing: Data, key: str, label: str, choices: Sequence[Choice], blank: str = "") -> Field:
    """A field for one of the choices. `blank` labels the choice of none, if there may be none."""
    offered, (now,) = _including(
        ([Choice("", blank)] if blank else []) + [*choices], [str(getattr(thing, key) or "")]
    )
    if len(offered) > MOST_CHOICES:
        return Text(key, label, 2 * LONGEST_NAME + 8, not blank, now, f"Its name, such as {choices[0].label}")
    return OneOf(key, label, offered, now if now or not offered else offered[0].value)


def some(key: str, label: str, choices: Sequence[Choice], present: Iterable[str], most: int) -> Field:
    offered, now = _including(choices, present)
    if not 0 < len(offered) <= MOST_CHOICES:
        return Text(key, label, 2400, False, "\n".join(now), "One name on each line")
    return SomeOf(key, label, offered, 0, most, now)
