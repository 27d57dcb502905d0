"""Reading a battle's state, without reading its copy of the library again at every step."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Raw, defstruct, json, structs

LIBRARIES_KEPT = 32


@lru_cache(LIBRARIES_KEPT)
def _library(data: bytes, kind: Any) -> Any:
    return json.decode(data, type=kind)


class StateReader:
    """Decodes states. Those with the same library share one copy, which the rules must never change."""

    def __init__(self, state_type: Any, library_keys: Sequence[str]) -> None:
        self._type = state_type
        fields = structs.fields(state_type)
        self._shared = [field for field in fields if field.name in library_keys]
        unread = [(one.name, Raw) if one.required else (one.name, Raw, Raw()) for one in self._shared]
        self._decoder = json.Decoder(defstruct(state_type.__name__, unread, bases=(state_type,)))

    def read(self, data: bytes) -> Any:
        values = structs.asdict(self._decoder.decode(data))
        for field in self._shared:
            if stored := bytes(values.pop(field.name)):
                values[field.name] = _library(stored, field.type)
        return self._type(**values)
