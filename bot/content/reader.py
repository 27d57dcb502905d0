"""Reads a TOML file as people really save it into one game's content."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import inspect

from bot.content import picture_parts, syntax
from bot.content.decoding import decode
from bot.content.shapes import UNFIT, Fitter, Place
from bot.rules.core.entries import Content
from bot.rules.core.faults import Fault, Faulty, refuse
from bot.rules.core.names import fold
from bot.rules.core.refusals import BadContent, PastLimit

LARGEST_FILE = 3_000_000
"""Room for the export of a full library, which TOML makes up to three times as long."""
MOST_DOTS = 64
FORMAT = 3

T = TypeVar("T")

_shape: Callable[[Any], inspect.Type] = cache(inspect.type_info)


class Reading(NamedTuple):
    game: str
    content: Content
    """Without the keys and entries that are at fault."""
    faults: list[Fault]
    format: int | None
    """The format that the file says it is written in, if it does."""
    pictures: dict[str, bytes]
    """By reference, and not yet checked."""


def read(data: bytes | str, games: Mapping[str, type[Content]]) -> tuple[str, Content]:
    """The game that a file names, and its entries."""
    reading = examine(data, games)
    refuse(reading.faults)
    return reading.game, reading.content


def examine(data: bytes | str, games: Mapping[str, type[Content]]) -> Reading:
    """As much of a file as can be read, with its faults, so that the library's can be told with them."""
    if len(data) > LARGEST_FILE:
        raise PastLimit(f"The file is over {LARGEST_FILE // 1_000_000} MB.", "Split it into smaller files.")
    text = data if isinstance(data, str) else decode(data)
    # tomllib needs memory in the square of a dotted key's length.
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line.count(".") > MOST_DOTS:
            raise PastLimit(
                f"Line {number} has more than {MOST_DOTS} full stops.", "Break it into shorter lines."
            )
    table, faults = syntax.parse(text.replace("\N{NO-BREAK SPACE}", " "))
    version, pictures = _format(table), picture_parts.unpacked(table.pop(picture_parts.KEY, {}))
    named = [table.pop(key) for key in list(table) if fold(key) == "game"]
    for game, content_type in games.items():
        if [isinstance(name, str) and fold(name) for name in named] == [fold(game)]:
            return Reading(game, salvage(table, content_type, faults), faults, version, pictures)
    lines = " or ".join(f'game = "{game}"' for game in games)
    raise Faulty(
        [
            *faults,
            Fault("The file does not name one known game.", f"Start it with {lines}, above every entry."),
        ]
    )


def _format(table: dict[str, Any]) -> int | None:
    given = [str(table.pop(key)).strip() for key in list(table) if fold(key) == "format"]
    if given and given[0] not in map(str, range(1, FORMAT + 1)):
        cause = f"The file's format is {given[0][:20]}, and this release reads 1 to {FORMAT}."
        raise BadContent(cause, "Correct it, or upgrade Starmarshal.")
    return int(given[0]) if given else None


def convert(table: Mapping[str, Any], kind: type[T]) -> T:
    faults: list[Fault] = []
    converted = salvage(table, kind, faults)
    refuse(faults)
    return converted


def salvage(table: Mapping[str, Any], kind: type[T], faults: list[Fault]) -> T:
    """The parts of `table` that fit `kind`. What is wrong with the rest is added to `faults`."""
    fitted = Fitter(faults).fit(dict(table), _shape(kind), Place())
    if fitted is UNFIT:
        raise Faulty(faults)
    try:
        return msgspec.convert(fitted, kind, strict=False)
    except msgspec.ValidationError as error:
        # Only a struct's own `__post_init__` is left to object.
        raise Faulty([*faults, Fault(f"{error}.", "Correct that.")]) from None
