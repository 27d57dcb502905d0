"""Which of a game's library entries are a GM's preparation."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Prep:
    kinds: frozenset[str] = frozenset({"scenarios"})
    """Only an entry's author, and those they share it with, can read one of these."""
    links: Callable[[Any], Iterable[tuple[str, str]]] = lambda entry: ()
    """From an entry to the kind and name of all the prep that it refers to."""
    unlinked: Callable[[Any], Any] = lambda entry: entry
    """From an entry that is not prep to the same without its `links`."""
    restricted: Callable[[Any, Any, Collection[tuple[str, str]] | None], Any] | None = None
    """Given if a state holds prep that is not in play. From a state, the library that its GMs may read and
    the kinds and folded names that they may not, to the state with only what is in play or readable.

    None for the last means that all prep is withheld unless that library has it."""
    published: Callable[[Any], Any] = lambda view: view
    """From a public view to the same for a file, without any part of an entry that players are not shown."""
