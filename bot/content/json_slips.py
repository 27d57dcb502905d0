"""JSON into a struct, saying where and what any slip is."""

import json as standard_json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeVar

from msgspec import DecodeError, Struct, ValidationError, json

from bot.rules.core.names import nearest
from bot.rules.core.refusals import BadContent

T = TypeVar("T")

_TYPO_LIKENESS = 0.8

_WORDS = {
    "Object missing required field": "it lacks",
    "Object contains unknown field": "it has the unknown key",
    "Invalid enum value": "it cannot be",
    "Expected": "expected",
    "`str`": "text",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "an object",
    "`null`": "null",
    "<=": "at most",
    ">=": "at least",
}


def read(text: str | bytes, kind: type[T], what: str, instead: str) -> T:
    """The value, or a refusal that starts with `what` and advises `instead`."""
    try:
        value = json.decode(text, type=kind)
        typo = next(_misspelt_keys(value, json.decode(text)), "") if isinstance(value, Struct) else ""
    except ValidationError as error:
        raise BadContent(f"{what} cannot be read{misfit(error)}.", instead) from None
    except (DecodeError, RecursionError, UnicodeError):
        raise BadContent(f"{what} is not valid JSON{_malformed(text)}.", instead) from None
    if typo:
        raise BadContent(f"{what} has {typo}.", instead)
    return value


def _misspelt_keys(value: Any, written: Any) -> Iterator[str]:
    """Yield each key that was passed over, and is very like one that was left to its default."""
    if isinstance(value, Struct) and isinstance(written, dict):
        fields = dict(zip(value.__struct_encode_fields__, value.__struct_fields__, strict=True))
        for key, part in islice(written.items(), 2 * len(fields)):  # Looking for a typo is slow.
            if key in fields:
                yield from _misspelt_keys(getattr(value, fields[key]), part)
            elif meant := nearest(key, fields.keys() - written.keys(), likeness=_TYPO_LIKENESS):
                yield f'the unknown key "{key[:64]}", where "{meant[0]}" may be meant'
    elif isinstance(value, list | tuple) and isinstance(written, list):
        for item, part in zip(value, written, strict=False):
            yield from _misspelt_keys(item, part)


def misfit(error: ValidationError) -> str:
    """Return where a value is wrong and how, to follow a clause."""
    cause, _, path = str(error).partition(" - at `")
    for word, plain in _WORDS.items():
        cause = cause.replace(word, plain)
    cause = re.sub(r" matching regex .*", " in its usual form", cause).replace("`", '"')
    where = path.strip("`$.")[:100]
    return f" at {where}: {cause[:150]}" if where else f": {cause[:150]}"


def _malformed(text: str | bytes) -> str:
    """Return where the syntax is wrong and how. msgspec gives only a byte's offset."""
    try:
        standard_json.loads(text)
    except standard_json.JSONDecodeError as error:
        before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
        if not rest.strip() or error.msg.startswith("Unterminated"):
            cause = "it is empty or cut short"
        elif rest[0] in "“”„‘’'":
            cause = 'quotes must be straight double ones (")'
        elif rest[0] in "]}" and before.endswith(","):
            cause = "a comma comes before a closing bracket"
        else:
            cause = (
                f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}, near {rest[:20].splitlines()[0]}"
            )
        return f" at line {error.lineno}, column {error.colno}: {cause}"
    except (ValueError, RecursionError):
        return ": it is nested too deeply, or holds a number that is too long"
    return ": it holds a value that JSON does not allow"
