"""The names that an entry may use, and what is said of one that is not among them."""

from collections.abc import Iterable, Iterator, Sequence

from bot.burn_bryte.rules.enums import Side
from bot.burn_bryte.rules.model.content import Library
from bot.burn_bryte.rules.model.lookup import blocks_of
from bot.rules.core.entries import Entry
from bot.rules.core.faults import Fault
from bot.rules.core.names import fold, nearest


class Known:
    """The names of one kind of thing, which other entries may use."""

    def __init__(self, what: str, names: Iterable[str]) -> None:
        self.what = what
        self.names = {fold(name): name for name in names}

    def lacks(self, key: str, *used: str) -> Iterator[Fault]:
        for name in dict.fromkeys(used):
            if name and fold(name) not in self.names:
                near = nearest(name, self.names.values()) or list(self.names.values())[:8]
                hint = f"Try {', '.join(near)}." if near else "Add it to the file."
                yield Fault(f"{key}: there is no {self.what} called “{name}”", hint, missing=name)


class LibraryNames:
    """Those of each kind of entry, gathered once for the whole library."""

    def __init__(self, library: Library) -> None:
        self.forces = {side: _known(side, blocks_of(library, side)) for side in (Side.ENEMY, Side.ALLY)}
        self.abilities = _known("ability", library.abilities)
        self.equipment = _known("equipment", library.equipment)
        self.characters = _known("character", library.characters)
        self.modules = _known("module", library.modules)
        self.ships = _known("ship", library.ships)
        self.sites = _known("site", library.sites)
        self.layouts = _known("layout", library.layouts)
        self.house_rules = _known("set of house rules", library.house_rules)


def _known(what: str, entries: Sequence[Entry]) -> Known:
    return Known(what, (entry.name for entry in entries))
