"""Telling which of a modal's fields were changed in it, so that the rest take whatever they hold by now."""

import zlib
from collections.abc import Sequence

from bot.rules.core.commands import Value, default
from bot.rules.core.prompts import Field, SomeOf


def _checksum(field: Field, value: Value | None) -> str:
    text = str("" if value is None else value).replace("\r\n", "\n").strip()
    return f"{zlib.crc32(f'{field.name}={text}'.encode()):x}"


def marks(fields: Sequence[Field]) -> str:
    """Return what these fields open with, in few enough characters for a control."""

    def mark(field: Field) -> str:
        if not isinstance(field, SomeOf):
            return _checksum(field, default(field))
        ticked = sum(1 << at for at, choice in enumerate(field.choices) if choice.value in field.default)
        return f"{field.name}={ticked:x}"

    return ",".join(map(mark, fields))


def rebased(fields: Sequence[Field], values: dict[str, Value], opened: str) -> dict[str, Value]:
    """Return the fields' present values, with only the changes that `values` makes to the `opened` marks."""
    found, result = opened.split(","), dict(values)
    ticks = dict(mark.split("=", 1) for mark in found if "=" in mark)
    for field in fields:
        given, now = values.get(field.name), default(field)
        if isinstance(field, SomeOf) and field.name in ticks and isinstance(given, tuple):
            mask = int(ticks[field.name], 16)
            result[field.name] = tuple(
                choice.value
                for at, choice in enumerate(field.choices)
                if choice.value
                in (field.default if (choice.value in given) == bool(mask >> at & 1) else given)
            )
        elif now is not None and _checksum(field, given) in found:
            result[field.name] = now
    return result
