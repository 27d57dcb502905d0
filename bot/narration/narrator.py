"""What a game must be able to say."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from msgspec import Struct

from bot.rules.core.events import Event

ViewT_contra = TypeVar("ViewT_contra", contravariant=True)

REFERENCE = "-# For reference:"
"""Begins a line of a roster that a board with a map leaves to Status."""
LOOK_UP = "-# 📖"
"""Begins a line of a roster that the board always leaves to Status."""
LOOKING_BACK = "### Looking back"
"""Heads the last part of a closing, which a brief battle's post leaves out."""
OBJECTIVE = "🎯"
"""Begins a line of a roster that the board shows beside its buttons, with any small print under it."""


class Tip(Struct, frozen=True):
    """A rule, explained the first time it matters in a guided battle."""

    key: str
    text: str


class Narrator(Protocol[ViewT_contra]):
    """Everything returned is Discord Markdown, in which users' text has been through `escape`.

    Lines stand alone, the most important first, because long text is cut or paged between lines.
    Events may include the core's, which the caller tells: a narrator passes over `Noted` and `SeatOpened`.
    """

    def headline(self, view: ViewT_contra) -> str:
        """The round and phase in a few words, with no markup. The board moves down when it changes."""

    def roster(self, view: ViewT_contra) -> str:
        """Enough to play from without the map. The board shows the first 2,800 characters."""

    def turn_of(self, event: Event) -> str:
        """Names the turn or volley within its round: events of one turn grow one message.

        Empty for an event that can wait for the round summary.
        """

    def tell(self, events: Sequence[Event]) -> str:
        """One turn so far, or the results of one action."""

    def working(self, event: Event) -> str:
        """One event in full, with its arithmetic, for the log. Empty if there is nothing to say."""

    def summary(self, events: Sequence[Event], view: ViewT_contra) -> str:
        """A round, under a `###` heading: what happened, what it cost, and what threatens next."""

    def closing(self, events: Sequence[Event], view: ViewT_contra) -> str:
        """The whole battle, below its outcome: what to carry away, the turning points, each player's luck."""

    def tips(self, events: Sequence[Event], view: ViewT_contra) -> Iterable[Tip]:
        """The rules that matter now, most urgent first. The caller shows each only once."""
