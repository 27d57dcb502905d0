"""Finds the fleets in data that format 1 or 2 stored, and respells them so that they keep their meaning."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

import msgspec

from bot.content.library import bundled
from bot.space_empires.rules.notation.format_2 import respell
from bot.space_empires.rules.notation.lexer import Names, unit_names
from bot.space_empires.rules.units.content import Card, Content, Unit

_FLEET_KEYS = ("notation", "attacker", "defender", "fleet", "enemy")
_FORM_LINE = re.compile(r"""^(\s*(?:attacker|defender)\s*[=:]\s*["']?)(.*?)(?=["']?\s*$)""", re.MULTILINE)


class Respeller:
    """Works on decoded JSON, so that it does not depend on how today's structs are shaped."""

    def __init__(self, libraries: Sequence[Any], saved_names: Collection[str] = ()) -> None:
        """`libraries` have any `units` and `cards` beyond the bundled ones, and later ones win.

        `saved_names` are those of saved fleets, which a form can hold in place of Groups.
        """
        self._libraries = libraries
        self._saved_names = saved_names
        self._respell = cache(lambda text: respell(text, self._names))

    @cached_property
    def _names(self) -> Names:
        content = bundled("space-empires", Content)
        return unit_names(
            self._merged(content.units, "units", Unit), self._merged(content.cards, "cards", Card)
        )

    def _merged(self, entries: Sequence[Any], kind: str, entry_type: type) -> list[Any]:
        found = {entry.name.casefold(): entry for entry in entries}
        lists = [tables for library in self._libraries if isinstance(tables := library.get(kind), list)]
        for table in (table for tables in lists for table in tables):
            with suppress(msgspec.ValidationError):  # A damaged entry is in no fleet.
                entry: Any = msgspec.convert(table, entry_type, str_keys=True)
                found[entry.name.casefold()] = entry
        return list(found.values())

    def respelt(self, value: Any, key: str = "") -> Any:
        """Return a copy of a JSON value, which stands under `key`, with every fleet in it respelt."""
        match value:
            case str() if key in _FLEET_KEYS and (key == "notation" or value not in self._saved_names):
                return self._respell(value)
            case str() if key == "details":  # Of a scenario's form
                return _FORM_LINE.sub(lambda line: line[1] + self._respell(line[2]), value)
            case {"path": [*_, str(last)]}:  # A patch of an Undo
                return {
                    name: self.respelt(part, last if name in ("old", "new") else "")
                    for name, part in value.items()
                }
            case {"name": str(prize), "tech": dict()} if len(value) == 2:
                return value | {"name": self._respell(prize)}
            case dict():
                return {name: self.respelt(part, name) for name, part in value.items()}
            case list():
                return [self.respelt(item) for item in value]
        return value


def upgrade(value: Any, libraries: Sequence[Any] = ()) -> Any:
    """Return a state, a belonging or a library from a file with its fleets respelt."""
    own = [{"units": value.get("units", ()), "cards": value.get("deck") or value.get("cards", ())}]
    return Respeller([*libraries, *own]).respelt(value)
