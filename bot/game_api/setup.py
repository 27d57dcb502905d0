"""What a game adds to `/battle start`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.rules.core.entries import BaseScenario
from bot.rules.core.prompts import Choice
from bot.rules.core.seats import SeatId

OptionValue = str | int | bool


@dataclass(frozen=True)
class Option:
    """An option of `/battle start` that one game adds."""

    name: str
    description: str
    kind: type[OptionValue] = bool
    least: int = 0
    most: int = 200
    """The largest number, or the longest text."""
    suggest: Callable[[Any, str], Iterable[Choice]] | None = None
    """From the library and the text so far to what autocomplete offers."""


@dataclass(frozen=True)
class Setup:
    """What `/battle start` asks for a game."""

    autopilots: Mapping[str, str] = field(default_factory=dict)
    """Each choice of who the bot plays: its label, and the seats with spaces between."""
    seats: Mapping[SeatId, str] = field(default_factory=dict)
    """The seats that the starter can give to someone, each with its option's description."""
    options: tuple[Option, ...] = ()
    configure: Callable[[Any, Any, Mapping[str, Any]], BaseScenario] | None = None
    """From the library, a scenario and the options that were given to the scenario to play."""
    naming: Callable[[Any], tuple[tuple[SeatId, ...], str] | None] | None = None
    """For a scenario that is named for its players: their two seats, and what follows their names."""
    blank: BaseScenario | None = None
    """For players who bring their own forces: what starts when the game is named without a scenario."""
    remembered: tuple[str, ...] = ()
    """The options that a campaign keeps, and gives to each of its battles that leaves them out."""
    inherited: tuple[str, ...] = ()
    """Options given to its battles in the same way, from settings that `/battle start` never changes."""
    quick: tuple[BaseScenario, ...] = ()
    """Battles against the bot for a player's own forces, each with a button of its own."""
