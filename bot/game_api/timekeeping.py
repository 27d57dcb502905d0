"""What storage needs to know of a campaign's clock, for a game whose players take turns between battles."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class Timekeeping(NamedTuple):
    """Each function takes the clock's stored data, unless it says otherwise."""

    game: str
    exported: Callable[[bytes, int], bytes | None]
    """What this member may have of it in a file, if anything."""
    imported: Callable[[bytes], bytes]
    """From what `exported` gave to a clock that waits to be resumed. It refuses a faulty one."""
    personal: Callable[[bytes, int], bytes | None]
    """What it holds about this member."""
    forget: Callable[[bytes, int], bytes]
    """Takes a member's id, name and belongings out."""
    restored: Callable[[bytes], bytes]
    """For when its campaign has been brought back, which gives everyone their full time again."""
    holds: Callable[[bytes, int], bool]
    """Whether this member's belonging is in play, so that no other copy may take its place."""
    progress: Callable[[bytes], object]
    """From a belonging's data to how far it is through its game, which no Undo may change."""
    battle_options: Callable[[bytes, Mapping[str, object]], Mapping[str, int]]
    """With its campaign's settings, what it tells `Setup.configure` of a battle that starts now."""
