"""What a feature hands over, and the registry of all of it. `router` runs what is declared here."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from inspect import signature
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from bot.rules.core.entries import BaseScenario
from bot.rules.core.prompts import Choice
from cogs.ui.controls import Control

if TYPE_CHECKING:
    from cogs.interactions.call import Call

Run = Callable[..., Awaitable[None]]
"""Takes the `Call`, and then the command's options, each annotated with a `Param`."""
Rule = Callable[["Call"], Awaitable[None]]
"""Refuses whoever may not use something. `allow` has the usual ones."""
Suggest = Callable[["Call", str], Awaitable[Iterable[Choice]]]
"""From what is typed so far to all that an option could be."""
Press = Callable[["Call", Control], Awaitable[None]]
RunT = TypeVar("RunT", bound=Run)
PressT = TypeVar("PressT", bound=Press)
T = TypeVar("T")


class Source(NamedTuple):
    """An option's autocomplete. Its command's rule cannot serve, as the options are still half typed."""

    run: Suggest
    who: Rule


def source(*, who: Rule) -> Callable[[Suggest], Source]:
    return lambda run: Source(run, who)


@dataclass(frozen=True, eq=False)
class Param:
    """Describes an option of a command, as in `seat: Annotated[str, Param("The seat", seats)]`."""

    description: str
    suggest: Source | None = None
    choices: Mapping[str, str | int] = field(default_factory=dict)
    """The only values that it takes, by label."""

    def __post_init__(self) -> None:
        if not isinstance(self.suggest, Source | None):
            raise TypeError(f"“{self.description}”: declare its autocomplete with @source(who=...)")


@dataclass(frozen=True)
class SlashCommand:
    path: str
    """As it is typed, such as "gm seat give"."""
    description: str
    run: Run
    who: Rule
    answers_first: bool = False
    """It opens a form or replies in public, so the router must not acknowledge it."""

    @cached_property
    def params(self) -> dict[str, Param]:
        _, *options = signature(self.run).parameters.values()
        for option in options:
            if not hasattr(option.annotation, "__metadata__"):
                raise TypeError(f"/{self.path}: annotate `{option.name}` with a Param")
        return {option.name: option.annotation.__metadata__[0] for option in options}


@dataclass(frozen=True)
class Handler:
    """Answers the buttons, menus and forms that carry its verb."""

    verb: StrEnum
    run: Press
    who: Rule
    opens_form: bool
    """A form has to be the first answer, so the router must not acknowledge it."""


class GmTopic(NamedTuple):
    """What a `/gm` command does when no battle is under way."""

    run: Run
    who: Rule


class Editor(NamedTuple):
    """A game's own forms, for its `form_kinds`."""

    new: Callable[["Call", str], Awaitable[None]]
    """Answers with the form for a new entry of a kind."""
    edit: Callable[["Call", str, Any], Awaitable[None]]
    """Opens an entry of a kind."""


class Opener(NamedTuple):
    """A scenario that a form sets up. It leads its game's list in `/battle start`."""

    scenario: BaseScenario
    """Gives it a name, title and summary."""
    verb: StrEnum
    """Of its button, whose `index` is 1 if the battle is to have a thread."""
    run: Callable[["Call", Any], Awaitable[None]]
    """Answers with the form, given the `StartRequest` that the command asked for."""


@dataclass
class Feature:
    """One module's commands and handlers. The bot has them only if `cogs.tree.FEATURES` lists it."""

    groups: Mapping[str, str] = field(default_factory=dict)
    """The description of each group of commands that it introduces, by path. Any feature can add to one."""
    commands: list[SlashCommand] = field(default_factory=list)
    handlers: list[Handler] = field(default_factory=list)
    topics: dict[str, GmTopic] = field(default_factory=dict)
    editors: dict[str, Editor] = field(default_factory=dict)
    openers: dict[str, Opener] = field(default_factory=dict)
    """These two are by game."""

    def command(
        self, path: str, description: str, *, who: Rule, answers_first: bool = False
    ) -> Callable[[RunT], RunT]:
        def add(run: RunT) -> RunT:
            self.commands.append(SlashCommand(path, description, run, who, answers_first))
            return run

        return add

    def handles(self, *verbs: StrEnum, who: Rule, opens_form: bool = False) -> Callable[[PressT], PressT]:
        def add(run: PressT) -> PressT:
            self.handlers += [Handler(verb, run, who, opens_form) for verb in verbs]
            return run

        return add

    def topic(self, name: str, *, who: Rule) -> Callable[[RunT], RunT]:
        def add(run: RunT) -> RunT:
            self.topics[name] = GmTopic(run, who)
            return run

        return add


class Registry:
    """All that these features hand over. No two may take one name."""

    def __init__(self, features: Sequence[Feature]) -> None:
        self.groups = _by_name(pair for one in features for pair in one.groups.items())
        self.commands = _by_name((command.path, command) for one in features for command in one.commands)
        self.handlers = _by_name((handler.verb, handler) for one in features for handler in one.handlers)
        self.topics = _by_name(pair for one in features for pair in one.topics.items())
        self.editors = _by_name(pair for one in features for pair in one.editors.items())
        self.openers = _by_name(pair for one in features for pair in one.openers.items())


def _by_name(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, T] = {}
    for name, thing in pairs:
        if name in found:
            raise ValueError(f"“{name}” is handed over twice")
        found[name] = thing
    return found
