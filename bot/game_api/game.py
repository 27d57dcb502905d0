"""A game as the rest of the bot meets it: rules, words and pictures together."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_
from typing import Any

from msgspec import json

from bot.content.library import bundled, scenarios
from bot.content.reader import FORMAT
from bot.game_api.keeping import Keeping
from bot.game_api.lesson import Lesson
from bot.game_api.prep import Prep
from bot.game_api.setup import Setup
from bot.game_api.states import StateCodec
from bot.narration.narrator import Narrator
from bot.render.art import Gallery
from bot.render.picture import Picture
from bot.rules.core.advice import Advice
from bot.rules.core.commands import Command
from bot.rules.core.entries import BaseScenario, Content
from bot.rules.core.events import Event, Noted, SeatOpened
from bot.rules.core.faults import Fault
from bot.rules.core.playout import Policy
from bot.rules.core.ruleset import AnyRuleset
from bot.rules.core.seats import SeatId
from bot.store.record.snapshots import Snapshot

DAMAGED = "Part of the record is damaged here, and cannot be shown."


@dataclass(frozen=True)
class Forecast:
    """How a game finds and presents the chances from a view."""

    jobs: Callable[[Any], list[Callable[[], Any]]]
    """Picklable simulations, each within its own time budget."""
    tell: Callable[[list[Any], SeatId], str]
    chart: Callable[[list[Any]], Picture] | None = None


@dataclass(frozen=True)
class Adviser:
    """How a game finds a clearly better order for a seat."""

    covers: Callable[[Any, SeatId], bool]
    """From a state and a seat to whether it can be advised now. No secret may decide that."""
    job: Callable[[Any], Callable[[], Any]]
    """From the seat's view to a picklable search, within its own time budget, which may find None."""
    tell: Callable[[Any], Advice]
    basis: Callable[[Any], bytes]
    """From a view to what advice for it rests on. Once that changes, the advice is refused."""


@dataclass(frozen=True)
class HelpEntry:
    """Something in a library that `/help` can look up."""

    names: tuple[str, ...]
    """Its title first."""
    text: str
    """Markdown."""


@dataclass(frozen=True)
class Upgrade:
    """How a game's data in formats 1 and 2 is made to mean the same today."""

    apply: Callable[[Any, Sequence[Any]], Any]
    """From a state, a belonging or a library, and any libraries that it draws on, all as decoded JSON."""
    change: str
    """What has changed, for whoever imports a homebrew file that does not give its format."""
    answers: tuple[str, str]
    """A button's label for today's meaning, and one for the earlier meaning."""


@dataclass(frozen=True)
class Game:
    id: str
    title: str
    pitch: str
    rules: AnyRuleset
    narrator: Narrator[Any]
    draw: Callable[..., Picture]
    """From a view, and a `Gallery` if the game has `pictures`, to its map."""
    keeping: Keeping
    forecast: Forecast
    setup: Setup = field(default_factory=Setup)
    echo: Callable[[Any, Command], str] | None = None
    """From a state and a command to how its typed text is understood, in plain text, for whoever typed it."""
    library_keys: tuple[str, ...] = ()
    """The fields of a state that hold its copy of the library, which is stored once and not at each step."""
    cautions: Callable[[Any], Iterable[Fault]] | None = None
    """From a library to what it allows, but its writer may not have meant."""
    exhibition: Policy | None = None
    """Plays every seat for onlookers, if the usual autopilot would fight the whole battle in one move."""
    why_not: Callable[[Any, str, str], str] | None = None
    """From a view, an action's name and a typed choice that it lacks to the reason, if that names a piece."""
    lessons: tuple[Lesson, ...] = ()
    form_kinds: tuple[str, ...] = ()
    """The kinds of entry that its own commands have forms for."""
    glossary: Callable[[Any], Iterable[HelpEntry]] | None = None
    """From a library to its definitions."""
    adviser: Adviser | None = None
    upgrade: Upgrade | None = None
    prep: Prep = field(default_factory=Prep)
    unreadable: Callable[[bytes, Any], set[str]] | None = None
    """From a personal belonging and a library to the parts that it cannot read, as told to their owner."""
    pictures: Callable[[Any], set[str]] = lambda view: set()
    """From a view to the uploads that its map shows."""
    renamed: Callable[[Any, Mapping[str, str]], Any] = lambda view, names: view
    """From a view, and new names for some of its sides by their old, to the view with those."""

    def draw_with(self, view: Any, art: Gallery) -> Picture:
        return self.draw(view, art) if art else self.draw(view)

    def lesson_for(self, scenario: BaseScenario) -> Lesson | None:
        """The lesson that is played on this scenario, unless a server or an option has changed it."""
        named = (lesson for lesson in self.lessons if lesson.scenario == scenario.name)
        return next((lesson for lesson in named if scenario == self.scenario_of(lesson)), None)

    def scenario_of(self, lesson: Lesson) -> BaseScenario:
        return next(scenario for scenario in scenarios(self.bundled) if scenario.name == lesson.scenario)

    @property
    def bundled(self) -> Content:
        content: Content = bundled(self.id, self.rules.content_type)
        return content

    @cached_property
    def _event(self) -> Any:
        return reduce(or_, (*self.rules.event_types, Noted, SeatOpened))

    @cached_property
    def _events(self) -> "json.Decoder[Any]":
        return json.Decoder(self._event)

    def read_events(self, lines: bytes | str) -> list[Event]:
        return self._events.decode_lines(lines)

    def stored_events(self, lines: bytes | str) -> list[Event]:
        """Like `read_events`, with a note in place of any event that is damaged."""
        try:
            return self.read_events(lines)
        except ValueError:
            if len(each := lines.splitlines()) > 1:
                return [event for line in each for event in self.stored_events(line)]
            return [Noted(DAMAGED)]

    @cached_property
    def states(self) -> StateCodec:
        return StateCodec(self.rules.state_type, self.library_keys)

    def read_state(self, data: bytes) -> Any:
        return self.states.read(Snapshot(data))

    def upgraded(self, data: bytes, version: int) -> bytes:
        """Return a state or a belonging, from a file of that format, as today's format would have it."""
        if self.upgrade is None or version >= FORMAT:
            return data
        return json.encode(self.upgrade.apply(json.decode(data, type=dict[str, Any]), ()))

    def read_view(self, data: bytes) -> Any:
        return json.decode(data, type=self.rules.view_type)


def event_lines(events: Iterable[Event]) -> bytes:
    """Events as they are stored: one JSON object a line, so that two runs can simply be joined."""
    return b"\n".join(map(json.encode, events))
