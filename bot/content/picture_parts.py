"""Pictures in exported files: in the file itself while they fit, and then in parts of their own."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Raw, json

from bot.content.decoding import decode
from bot.rules.core.art import is_ref
from bot.rules.core.refusals import BadContent, PastLimit

KEY = "pictures"
MOST_IN_A_FILE = 200

_AGAIN = "Use the file just as it was exported, or export it again."
_PART = b'{"format":3}'


class _Syntax(NamedTuple):
    opening: bytes
    line: bytes
    between: bytes
    closing: bytes


_JSON = _Syntax(b',"pictures":{', b'"%s":"%s"', b",", b"}}")
_TOML = _Syntax(b"\n# Add entries above this line.\n[pictures]\n", b"\"%s\" = '%s'", b"\n", b"\n")


def packed(data: bytes, pictures: Mapping[str, bytes], largest: int) -> list[bytes]:
    """A JSON or TOML file with its pictures, and then any further parts, each of at most `largest` bytes.

    With no `data`, there are only parts.
    """
    left = sorted(pictures.items(), key=lambda one: len(one[1]), reverse=True)
    files = [_filled(data, left, largest)] if data else []
    while left:
        files.append(part := _filled(_PART, left, largest))
        assert part != _PART, "A stored picture is too large for an export"
    return files


def _filled(data: bytes, left: list[tuple[str, bytes]], largest: int) -> bytes:
    """The file with as many pictures as fit, which are taken off the end of `left`."""
    syntax, body = (_JSON, data.rstrip()[:-1]) if data.startswith(b"{") else (_TOML, data)
    room = largest - len(body) - len(syntax.opening) - len(syntax.closing)
    lines: list[bytes] = []
    while left and len(lines) < MOST_IN_A_FILE:
        line = syntax.line % (left[-1][0].encode(), b64encode(left[-1][1]))
        if (room := room - len(line) - 1) < 0:
            break
        lines.append(line)
        left.pop()
    return body + syntax.opening + syntax.between.join(lines) + syntax.closing if lines else data


def unpacked(table: object) -> dict[str, bytes]:
    """The files in a `pictures` table, which are yet to be checked."""
    damaged = BadContent("The file's pictures have been changed or cut short.", _AGAIN)
    if not isinstance(table, dict) or not all(map(is_ref, table)):
        raise damaged
    if len(table) > MOST_IN_A_FILE:
        raise PastLimit(f"The file has more than {MOST_IN_A_FILE} pictures.", _AGAIN)
    try:
        return {ref: b64decode(text) for ref, text in table.items()}
    except (TypeError, ValueError):
        raise damaged from None


def in_json(data: bytes) -> tuple[dict[str, bytes], bool]:
    """A JSON file's pictures, and whether it is a part that has nothing else. This blocks.

    Any other file has none, and is left for its own reader to explain.
    """
    try:
        keys = json.decode(decode(data), type=dict[str, Raw])
        table = json.decode(keys.get(KEY, b"{}"))
    except (ValueError, RecursionError, BadContent):
        return {}, False
    return unpacked(table), keys.keys() == {"format", KEY}
