"""Reading and writing a battle's state, without going through its copy of the library at every step."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from msgspec import UNSET, DecodeError, Raw, defstruct, json, structs

from bot.store.readback import checked
from bot.store.record.snapshots import Snapshot

LIBRARIES_KEPT = 32


class StateCodec:
    """States with the same library share one copy of it, which the rules must never change."""

    def __init__(self, state_type: Any, library_keys: Sequence[str]) -> None:
        self._type, self._keys = state_type, library_keys
        unread = [(key, Raw, Raw()) for key in library_keys]
        self._decoder = json.Decoder(
            defstruct(state_type.__name__, unread, bases=(state_type,), kw_only=True)
        )
        shared = [field for field in structs.fields(state_type) if field.name in library_keys]
        fields = [(one.name, one.type) if one.required else (one.name, one.type, UNSET) for one in shared]
        self._library_decoder = json.Decoder(defstruct("Library", fields, kw_only=True))
        self._library = lru_cache(LIBRARIES_KEPT)(self._read_library)

    def read(self, snapshot: Snapshot) -> Any:
        if snapshot.library is None:
            snapshot = Snapshot.of(snapshot.state, self._keys)
        own = structs.asdict(self._decoder.decode(snapshot.state))
        rest = {name: value for name, value in own.items() if name not in self._keys}
        return self._type(**rest, **self._library(snapshot.key, snapshot.library))

    def write(self, state: Any, earlier: Snapshot) -> Snapshot:
        """Return the state, checked to read back. If it still has the `earlier` library, that is reused."""
        if not self._has_library_of(state, earlier):
            whole = checked(state, "the battle", read=lambda data: self.read(Snapshot(data)))
            return Snapshot.of(whole, self._keys)
        bare = checked(
            structs.replace(state, **dict.fromkeys(self._keys)), "the battle", read=self._decoder.decode
        )
        return structs.replace(earlier, state=Snapshot.of(bare, self._keys).state)

    def _has_library_of(self, state: Any, snapshot: Snapshot) -> bool:
        with suppress(DecodeError, UnicodeError):
            shared = self._library(snapshot.key, snapshot.library)
            return bool(shared) and all(getattr(state, key) is shared.get(key) for key in self._keys)
        return False

    def _read_library(self, key: str | None, library: bytes | None) -> dict[str, Any]:
        found = structs.asdict(self._library_decoder.decode(Snapshot(b"{}", key, library).whole))
        return {name: value for name, value in found.items() if value is not UNSET}
