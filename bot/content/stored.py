"""A guild's own entries as JSON. One that cannot be read is set aside, and never costs the others."""

from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from msgspec import json

from bot.content.library import entries
from bot.content.reader import FORMAT, MOST_DOTS, convert
from bot.rules.core.entries import Content, Entry
from bot.rules.core.names import fold
from bot.rules.core.refusals import BadContent

ENTRIES_KEPT = 4096
"""Decoded, since every command and autocomplete that uses a library reads all of it."""


class UnusableEntry(NamedTuple):
    """An entry that cannot be used, kept as it was stored until it is replaced or removed."""

    kind: str
    name: str
    table: dict[str, Any]
    why: str


class StoredEntries(NamedTuple):
    content: Content
    damaged: tuple[UnusableEntry, ...] = ()

    def tables(self) -> dict[str, list[Any]]:
        kinds: dict[str, list[Any]] = {}
        for kind, entry in entries(self.content):
            kinds.setdefault(kind, []).append(msgspec.to_builtins(entry, str_keys=True))
        for one in self.damaged:
            kinds.setdefault(one.kind, []).append(one.table)
        return kinds

    def file(self, game: str, with_format: bool = False) -> bytes:
        """As TOML, for `read` or for a person to mend."""
        version = {"format": FORMAT} if with_format else {}
        text = msgspec.toml.encode({"game": game, **version, **_without_nulls(self.tables())}).decode()
        return "\n".join(map(_escaped, text.split("\n"))).encode()

    def names(self) -> dict[tuple[str, str], str]:
        """Each entry's name, by its kind and folded name."""
        named = [(kind, entry.name) for kind, entry in entries(self.content)]
        return {(kind, fold(name)): name for kind, name in [*named, *(one[:2] for one in self.damaged)]}


@lru_cache(ENTRIES_KEPT)
def load(kind: str, data: bytes, content_type: type[Content]) -> Entry | UnusableEntry:
    """One stored entry."""
    with suppress(msgspec.DecodeError, UnicodeError):
        [(_, entry)] = entries(json.decode(b"{%s:[%s]}" % (json.encode(kind), data), type=content_type))
        return entry
    table = json.decode(data, type=dict[str, Any])
    try:
        [(_, entry)] = entries(convert({kind: [table]}, content_type))
    except BadContent as refusal:
        return UnusableEntry(kind, str(table["name"]), table, str(refusal))
    return entry


def _without_nulls(value: Any) -> Any:
    """TOML has no null."""
    if isinstance(value, dict):
        return {key: _without_nulls(one) for key, one in value.items() if one is not None}
    if isinstance(value, list | tuple):
        return [_without_nulls(one) for one in value if one is not None]
    return value


def _escaped(line: str) -> str:
    """A line of TOML without what the reader would change or refuse. Only strings hold such things."""
    line = line.replace("\N{NO-BREAK SPACE}", "\\u00a0")
    return line.replace(".", "\\u002e") if line.count(".") > MOST_DOTS else line
