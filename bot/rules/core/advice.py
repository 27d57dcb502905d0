"""What a game's adviser hands to the interface."""

from msgspec import Struct

from bot.rules.core.commands import Command


class Suggestion(Struct, frozen=True):
    label: str
    """Its button."""
    commands: tuple[Command, ...]
    """Given in turn, as one step."""
    done: str
    """What to tell whoever followed it, in plain text."""


class Advice(Struct, frozen=True):
    text: str
    """One line of Markdown."""
    suggestion: Suggestion
