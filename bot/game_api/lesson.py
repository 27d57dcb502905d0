"""A lesson, as a game writes it: named exercises, each with the one move that does it.

No die is rigged. An exercise counts when it is tried, and its scenario is set up so that no run of luck can
end the battle before the last exercise.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.rules.core.commands import Command
from bot.rules.core.events import Event
from bot.rules.core.playout import Policy
from bot.rules.core.prompts import Action
from bot.rules.core.seats import SeatId

ViewT = TypeVar("ViewT")

Offered = dict[str, Action]
"""What the pupil can do now, by name. A GM's includes the edits."""


@dataclass(frozen=True)
class Cue:
    """What to read and tap next."""

    text: str
    """Markdown, which anyone in the channel may read."""
    label: str = "Got it"
    command: Command | None = None
    """With none, the tap alone completes the exercise."""


@dataclass(frozen=True)
class Played:
    """What one change to the battle held."""

    commands: Sequence[Command]
    """The pupil's own."""
    events: Sequence[Event]
    over: bool


@dataclass(frozen=True)
class Exercise(Generic[ViewT]):
    """What the pupil sees as "step 3 of 8"."""

    name: str
    cue: Callable[[ViewT, Offered], Cue | None]
    """The move that does it, or one that leads there. None if the battle has strayed too far."""
    done: Callable[[Played], bool] | None = None
    """Whether the pupil did it, by the cue's button or in any other way.

    With none, it is only to be read, and any move of the pupil's passes it.
    """


@dataclass(frozen=True)
class Lesson:
    scenario: str
    """The name of the bundled scenario that it is played on."""
    invitation: str
    """The label of the button that starts it."""
    pupil: SeatId
    exercises: tuple[Exercise[Any], ...]
    partner: Policy
    """Plays every other seat, in place of the autopilot, whose choices could spoil an exercise."""
    recap: str
    """Markdown: what to remember, and what to try next."""


def gave(*actions: str) -> Callable[[Played], bool]:
    """A test for any command of the pupil's whose action begins with one of these."""
    return lambda played: any(command.action.startswith(actions) for command in played.commands)


def ended(played: Played) -> bool:
    return played.over
