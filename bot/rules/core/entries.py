"""The shape that every game's content shares, bundled or homebrew."""

from typing import Annotated

from msgspec import Meta, Struct

LONGEST_NAME = 64

Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]

PART = " (map)"
"""Ends the name of an entry that belongs to the scenario of that name, and is saved afresh with it."""


def part_of(scenario: str) -> str:
    return scenario[: LONGEST_NAME - len(PART)].rstrip() + PART


class Data(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Anything that people write in a file. A misspelt key is an error, never ignored."""


class Entry(Data, frozen=True, kw_only=True):
    """One thing in a library. Names are unique within a kind, whatever their letter case."""

    name: Name


class BaseScenario(Entry, frozen=True, kw_only=True):
    title: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    summary: Annotated[str, Meta(max_length=600)] = ""
    guided: bool = False
    """A solo lesson: its starter takes the first seat that is not the GM's, and the autopilot the rest."""
    autopilot: Annotated[tuple[Name, ...], Meta(max_length=8)] = ()
    """The seats that the bot plays, unless the starter gives them to someone."""


class Content(Data, frozen=True, kw_only=True):
    """A library, and equally a TOML file. Each field of a subclass is a tuple of one kind of entry.

    Every game has a `scenarios` field.
    """
