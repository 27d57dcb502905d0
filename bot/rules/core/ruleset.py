"""What a game must provide."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from bot.rules.core.commands import Command
from bot.rules.core.dice import Dice
from bot.rules.core.entries import BaseScenario, Content
from bot.rules.core.events import Event, Sink
from bot.rules.core.prompts import Action, Preview, Prompt
from bot.rules.core.seats import Seat, SeatId

StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
ContentT = TypeVar("ContentT", bound=Content)
ScenarioT_contra = TypeVar("ScenarioT_contra", bound=BaseScenario, contravariant=True)


class Outcome(Struct, frozen=True):
    headline: str
    winners: tuple[SeatId, ...] = ()


class Belonging(Struct, frozen=True):
    """Something kept between battles and lent to one at a time: a character, a ship, an empire."""

    key: int
    kind: str
    data: bytes
    """JSON, in the game's own form for that kind."""


class Ruleset(Protocol[StateT, ViewT, ContentT, ScenarioT_contra]):
    """A game. States and views are msgspec structs, and a state does not grow as the battle goes on.

    Functions that take a sink change a state that their caller owns, then run standing orders on to
    the next real decision. If they raise a `Refusal`, they have changed nothing.
    """

    state_type: type[StateT]
    view_type: type[ViewT]
    content_type: type[ContentT]
    event_types: tuple[type[Event], ...]
    """The game's own events, without those of the core."""

    def check(self, content: ContentT) -> None:
        """Raise `BadContent`, naming the entry, unless the whole library makes sense together."""

    def start(self, content: ContentT, scenario: ScenarioT_contra, sink: Sink | None) -> StateT:
        """A new battle, holding its own copy of all the content that it can need."""

    def check_state(self, state: StateT) -> None:
        """Refuse a state from a file unless it is within the limits and hangs together."""

    def seats(self, state: StateT) -> Sequence[Seat]: ...

    def prompts(self, state: StateT) -> Sequence[Prompt]:
        """Every open decision. Until there is an outcome, play waits on at least one."""

    def apply(self, state: StateT, seat: SeatId, command: Command, dice: Dice, sink: Sink | None) -> None: ...

    def outcome(self, state: StateT) -> Outcome | None: ...

    def view(self, state: StateT, seat: SeatId) -> ViewT:
        """What that seat may know."""

    def preview(self, view: ViewT, seat: SeatId, command: Command) -> Preview:
        """What a complete, legal command would do."""

    def autopilot(self, view: ViewT, prompt: Prompt) -> Command | None:
        """A sensible answer, or none if it is better left open or only a person can give it."""

    def cautious(self, view: ViewT, prompt: Prompt) -> Command | None:
        """The answer for a seat that is skipped or out of time: its standing orders, or what risks least."""

    def edits(self, view: ViewT) -> Sequence[Action]:
        """What a GM with this view can overrule."""

    def edit(self, state: StateT, seat: SeatId, command: Command, dice: Dice, sink: Sink | None) -> None:
        """Make one of the `edits` open to that seat's view, with a public `Noted` that betrays no secret."""

    def bring(self, state: StateT, seat: SeatId, belonging: Belonging, dice: Dice, sink: Sink | None) -> None:
        """Bring a kept thing into play for a seat. For `NEWCOMER`, that opens a seat."""

    def settle(self, state: StateT) -> dict[int, bytes]:
        """The new data of each belonging, by key, as the battle leaves it."""

    def assume(self, view: ViewT) -> StateT:
        """A state built from a view alone, for odds."""

    def capture(self, view: ViewT, name: str) -> ContentT:
        """The set-up as it stands, as a scenario with any entries that it needs."""


AnyRuleset = Ruleset[Any, Any, Any, Any]
