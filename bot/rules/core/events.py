"""Events: what happened, with enough working to explain it and no need for the state."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from msgspec import Struct

from bot.rules.core.dice import Die
from bot.rules.core.seats import SeatId

ViewT = TypeVar("ViewT")


class Event(Struct, frozen=True, kw_only=True, tag=True, omit_defaults=True):
    """Stored under its class name. It must share nothing mutable with the state."""

    only: SeatId | None = None
    """The one seat that may know of this event, if it is secret."""

    def dice(self) -> tuple[Die, ...]:
        """The dice newly rolled for this event.

        Every die belongs to exactly one public event, in the order rolled: replays check them here.
        """
        return ()


Sink = list[Event]
"""What the rules add their events to. A caller that wants none gives a `Ruleset` None in its place."""


class SeatOpened(Event, frozen=True):
    """A seat came into play for whoever gave the command."""

    seat: SeatId
    name: str


class Noted(Event, frozen=True):
    """A remark for the record, in plain text: an edit, an undo, a missed deadline."""

    text: str


class RoundClosed(Event, Generic[ViewT], frozen=True):
    """Ends every round, and the battle's last one too. Summaries and replays are drawn from it."""

    view: ViewT
    """A copy of the public view as the round ended."""


def events_in(module: Mapping[str, object]) -> list[type[Event]]:
    """Return the kinds of event that a module defines, given its namespace."""
    kinds = (each for each in module.values() if isinstance(each, type) and issubclass(each, Event))
    return [each for each in kinds if each.__module__ == module["__name__"]]


def seen_by(events: Iterable[Event], *seats: SeatId) -> list[Event]:
    return [event for event in events if event.only is None or event.only in seats]
