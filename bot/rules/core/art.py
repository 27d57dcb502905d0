"""How anything stored names an uploaded picture. The pixels are kept apart, and no rule reads them."""

import re
from typing import Annotated

from msgspec import Meta

PREFIX = "art:"
_SHAPE = f"{PREFIX}[0-9a-f]{{32}}"
_QUOTED = re.compile(f'"({_SHAPE})'.encode())

ArtRef = Annotated[str, Meta(pattern=rf"\A(?:{_SHAPE})?\Z")]
"""Empty for no picture. It cannot be guessed, so whoever may read a reference may see its picture."""


def is_ref(text: str) -> bool:
    return re.fullmatch(_SHAPE, text) is not None


def refs_in(data: bytes) -> list[str]:
    """The pictures that some JSON or TOML names, each once."""
    return [ref.decode() for ref in dict.fromkeys(_QUOTED.findall(data))]
