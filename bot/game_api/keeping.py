"""What a game carries from one battle to the next."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import Raw, Struct, json

from bot.rules.core.commands import Command
from bot.rules.core.seats import SeatId


@dataclass(frozen=True)
class SaveOffer:
    """Something from a finished battle that will not be kept unless someone takes it."""

    name: str
    """Among a game's save offers: at most 20 letters."""
    label: str
    """Its public button, which all the seats that have such a save offer share."""
    seat: SeatId
    """Whose it is. The GM's seat takes one for the whole group."""
    kind: str
    make: Callable[[bytes], Any]
    """From the blank or kept belonging of that kind, if every side has one, to the struct to keep."""
    done: str
    """What to tell the taker, in plain text."""
    hint: str = ""
    """Public: what its button does, to follow its label in a sentence."""


@dataclass(frozen=True)
class Parts:
    """Named things inside a personal belonging, each of which can be deleted and restored by itself."""

    kind: str
    listed: Callable[[bytes], Mapping[str, bytes]]
    """From a belonging's data to each part's, by name."""
    restored: Callable[[bytes, bytes, Any], Any]
    """From a belonging's data, a part's and the library to the struct with that part, not its namesake."""


class Terms(NamedTuple):
    """What a game may know, beside a battle's state, as it changes a belonging that is lent to it."""

    battle: int
    tag: int
    """Tells the battle from those of other servers, too."""
    began: float
    content: Any
    """The server's library as it is now."""
    settings: Mapping[str, object]
    """The campaign's."""
    players: Mapping[SeatId, tuple[int, str]]
    """The id and name of whoever each side is played for."""
    passed_on: bool
    """Whether someone other than the belonging's owner has taken over its side."""


@dataclass(frozen=True)
class Pieces:
    """For a personal belonging that is in several battles at once, each of which holds only some of it.

    Each function takes the belonging's whole data, and any that changes it returns the new data.
    """

    may_name: Callable[[Any, SeatId, Command], bool]
    """From a state, a seat and its command to whether `answer` is worth asking."""
    answer: Callable[[Any, int, SeatId, Command, bytes, Terms], bool]
    """Puts the pieces that a command names into a state that has this key, and says if it named any."""
    hold: Callable[[Any, int, int, bytes], bytes | None]
    """From a state, a key and the battle's id. None if the state has pieces that have since changed."""
    free: Callable[[bytes, Container[int], Container[int]], bytes]
    """Lets go of what battles hold, but the first given, and of their receipts, but the second."""
    settle: Callable[[Any, int, bytes, bytes, Terms], bytes]
    """From a state, a key, the data, and that data as the rules settle it."""
    with_receipt: Callable[[bytes, bytes, int, str], bytes]
    """From old and new data, an open battle's id, and the save offer that made the change, if one did."""
    take_back: Callable[[Any, int, int, bytes], tuple[bytes, list[str]]]
    """Given as `hold` is, reverses that battle's receipts where it can, and names the offer of each."""
    forget: Callable[[bytes, int], bytes]
    """Takes another member's id and name out."""
    can_spend: Callable[[Any, int], bool]
    """From a state and a key to whether it has anything left that can be used only once."""
    drop_spent: Callable[[Any, int, bytes, Sequence[Any]], bool]
    """Takes out of a state what the data has lost or these others have used, or puts it back. Says if so."""


class Leaver(NamedTuple):
    """Someone who is being forgotten, as one battle knows them."""

    belongings: Mapping[int, bytes]
    seats: Collection[SeatId]
    """All that they ever held."""
    imported: bool
    """Whether the battle came from a file, whose keys may be another server's."""


class Timekeeping(NamedTuple):
    """What storage knows of a campaign's clock. Each function takes its data, unless it says otherwise."""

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
    battle_options: Callable[[bytes, Mapping[str, object], Set[int]], Mapping[str, int]]
    """With its campaign's settings and a new battle's people, if named: what it tells `Setup.configure`."""


class NoSettings(Struct):
    pass


@dataclass(frozen=True)
class Keeping:
    """What a game carries from one battle to the next."""

    personal: str
    """The kind of belonging that a player brings."""
    shared: str = ""
    """The kind that the guild brings, if any."""
    blank: bytes = b""
    """What a side starts with, if every side has one."""
    create_action: str = ""
    """The newcomer's action that makes a personal belonging, through `create`."""
    create: Callable[[Any, Any], Any] | None = None
    """From the library and that action's command to a struct with a `name`."""
    types: Mapping[str, type[Any]] = field(default_factory=dict)
    """The struct of each kind of belonging."""
    describe: Callable[[Any, int, bytes, bytes], str] | None = None
    """From a state, a key, and that belonging's old and new data to a public line of Markdown."""
    save_offers: Callable[[Any, Container[int]], Iterable[SaveOffer]] = lambda state, settled: ()
    """From a finished state and the keys that it settles to what else could be kept."""
    refresh: Callable[[Any, int, bytes], None] | None = None
    """Puts newer data in place of a state's copy. Given if a battle only adds to a belonging, and so need not
    lock it."""
    withdraw: Callable[[Any, int], bool] | None = None
    """Takes a belonging out of a state, if it is not too late, when its side changes hands."""
    clear_secrets: Callable[[Any, SeatId, bool], None] | None = None
    """Takes its player's secrets out of a side. If they hand it over, it keeps those that it is using."""
    restore_secrets: Callable[[Any, SeatId, Any], None] | None = None
    """Puts them back, from an earlier state."""
    check: Callable[[Any], None] | None = None
    """Refuses a belonging unless it hangs together, whether it comes from a form, a file or an Undo."""
    settings: type[Struct] = NoSettings
    """The settings that a campaign can have, with their limits."""
    parts: Parts | None = None
    clock: Timekeeping | None = None
    pieces: Pieces | None = None
    erase: Callable[[Any, Leaver], Iterable[str]] | None = None
    """Takes someone's private belongings out of a state, and gives the names of the parts that went."""
    secret: bool = False
    """Whether a personal belonging is hidden from the other players."""
    off_battle: frozenset[str] = frozenset()
    """The fields of a belonging that no battle locks or settles."""
    restyle: Callable[[Any, int, bytes], bool] | None = None
    """Gives a state's copy of a belonging its present looks, which no rule uses. True if they changed."""
    unannounced: str = ""
    """What a battle may add to a belonging that `describe` leaves out, as it reads after "except"."""

    @property
    def kinds(self) -> list[str]:
        """Those of its belongings, and of their parts."""
        return [*self.types, self.parts.kind] if self.parts else [*self.types]

    @property
    def blank_name(self) -> str:
        return f"The {self.personal}"

    def lent_part(self, data: bytes) -> bytes:
        """A belonging's data without its `off_battle` fields."""
        if not self.off_battle:
            return data
        fields = json.decode(data, type=dict[str, Raw])
        return json.encode({name: value for name, value in fields.items() if name not in self.off_battle})

    def rejoined(self, kept: bytes, settled: bytes) -> bytes:
        """What a battle leaves of a belonging, with the `off_battle` fields that it has now."""
        if not self.off_battle:
            return settled
        old, new = (json.decode(data, type=dict[str, Raw]) for data in (kept, settled))
        return json.encode(new | {name: value for name, value in old.items() if name in self.off_battle})
