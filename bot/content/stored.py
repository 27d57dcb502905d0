"""A guild's own entries as JSON. One that cannot be read is set aside, and never costs the others."""

from itertools import count
from typing import Any, NamedTuple

import msgspec
from msgspec import json

from bot.content.library import entries, gather
from bot.content.reader import FORMAT, convert
from bot.rules.core.entries import Content, Entry
from bot.rules.core.names import fold
from bot.rules.core.refusals import BadContent

UNNAMED = "Unnamed"


class Damaged(NamedTuple):
    """An entry that cannot be used, kept as it was stored until it is replaced or removed."""

    kind: str
    name: str
    table: dict[str, Any]
    why: str


class Own(NamedTuple):
    content: Content
    damaged: tuple[Damaged, ...] = ()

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
        return msgspec.toml.encode({"game": game, **version, **self.tables()})

    def names(self) -> dict[tuple[str, str], str]:
        """Each entry's name, by its kind and folded name."""
        named = [(kind, entry.name) for kind, entry in entries(self.content)]
        return {(kind, fold(name)): name for kind, name in [*named, *(one[:2] for one in self.damaged)]}

    def only(self, keys: set[tuple[str, str]]) -> "Own":
        """The entries with these keys of `names`."""
        kept = ((kind, entry) for kind, entry in entries(self.content) if (kind, fold(entry.name)) in keys)
        damaged = tuple(one for one in self.damaged if (one.kind, fold(one.name)) in keys)
        return Own(gather(type(self.content), kept), damaged)


def load(data: bytes, content_type: type[Content]) -> Own:
    try:
        return Own(json.decode(data, type=content_type))
    except (msgspec.DecodeError, UnicodeError):
        pass
    sound: list[tuple[str, Entry]] = []
    damaged = []
    for kind, tables in raw(data).items():
        for table in _named(tables):
            try:
                sound += entries(convert({kind: [table]}, content_type))
            except BadContent as refusal:
                damaged.append(Damaged(kind, table["name"], table, str(refusal)))
    return Own(gather(content_type, sound), tuple(damaged))


def raw(data: bytes) -> dict[str, list[dict[str, Any]]]:
    """The entries of each kind, unchecked. What is not even JSON becomes one entry that holds its text."""
    try:
        return json.decode(data, type=dict[str, list[dict[str, Any]]])
    except (msgspec.DecodeError, UnicodeError):
        return {"remains": [{"name": "Damaged library", "text": data.decode(errors="replace")}]}


def _named(tables: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The same entries, with a name for each that was saved without one."""
    names = [str(table.get("name", "")).strip() for table in tables]
    taken = set(map(fold, names))
    spare = (name for number in count(1) if fold(name := f"{UNNAMED} {number}") not in taken)
    return [table | {"name": name or next(spare)} for table, name in zip(tables, names, strict=True)]
