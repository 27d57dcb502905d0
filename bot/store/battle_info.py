"""All that is known of a battle beside its state, steps and people."""

from contextlib import suppress
from typing import Annotated, Any, Self

from msgspec import Meta, Struct, convert, field, json, to_builtins

from bot.rules.core.commands import Command
from bot.rules.core.dice import commitment
from bot.rules.core.seats import SeatId
from bot.store.journal import JournalEntry
from bot.store.readback import checked

OVERRULE = "gm:overrule"
"""The key under which the GM's edits are offered like any other prompt."""


class Seal(Struct):
    """A dice secret, in hex, and the first step that it serves."""

    first_step: int
    commitment: str
    secret: str
    """Empty for one that an imported file kept back."""

    @classmethod
    def of(cls, first_step: int, secret: bytes) -> Self:
        return cls(first_step, commitment(secret), secret.hex())


class UndoTo(Struct, tag=True):
    step: int


class Redo(Struct, tag=True):
    """Takes back the undo that this step made."""

    step: int


class Undone(Struct):
    """What one undo took back, so that it can be put back."""

    step: int
    """The undo's own."""
    steps: list[int]
    autopilot: list[SeatId]
    """The seats that it took from the autopilot."""
    exercises: list[int]


class Origin(Struct):
    """Where an edit came from."""

    step: int
    """The one that asked for it, whose mover is its author."""
    narration: JournalEntry | None = None
    """With the speaker and picture, which its command does not hold."""


class Overrule(Struct, tag=True):
    command: Command
    more: list[Command] = []
    """Edits that were asked for while the first still waited."""
    origins: list[Origin] = []
    """One for each edit, in order. Earlier formats have none."""


class ExportWhole(Struct, tag=True):
    pass


class TakeSide(Struct, tag=True):
    """For a GM who has seen another side's secrets. A `Fact` says who asks."""

    side: SeatId


class Proposal(Struct):
    """Something that waits for the agreement of other sides."""

    id: int
    seat: SeatId
    """The asker's side, or the GM."""
    request: UndoTo | Redo | Overrule | ExportWhole | TakeSide = field(name="wish")
    text: str
    waiting: list[SeatId]


class PromptIds(Struct):
    """The ids that buttons carry. None is used twice."""

    by_key: dict[str, int] = field(default_factory=dict, name="prompt_ids")
    shared: list[int] = field(default_factory=list, name="shared_ids")
    """The open ones that several seats have had in common."""
    last: int = field(default=0, name="last_id")


class Timing(Struct):
    """Deadlines and pings."""

    deadline: float = 0
    """Seconds allowed for each wait, or 0 for no limit."""
    due_at: float | None = None
    remind_at: float | None = None
    missed: int = 0
    """Deadlines that have passed since anyone acted."""
    pinged: list[tuple[SeatId, str]] = field(default_factory=list, name="waits")
    """The latest waits that have had their ping."""
    off_since: dict[SeatId, float | None] = {}
    """When play last stopped waiting on each seat, or None while it waits."""


class PostGrouping(Struct):
    """What decides whether an event joins the last post or begins another."""

    epoch: int = 0
    """Rises with every round and undo. No post grows across one."""
    turn: str = field(default="", name="beat")
    """The turn or volley that the last post tells of, if any."""
    hold_key: int = field(default=0, name="beats")
    """That of the last held post."""


class Teaching(Struct):
    """A guided battle's progress."""

    lesson: str = field(default="", name="course")
    """The scenario whose lesson it follows. With none, it gives tips."""
    exercises: list[int] = []
    """For each exercise that is done, the step that did it."""
    tips_given: list[str] = field(default_factory=list, name="tips")
    tip: str = ""
    """About the choice at hand."""


class CarryOver(Struct):
    """What has passed between a battle and its campaign."""

    equipped: list[SeatId] = []
    """The sides whose holders have been asked for what they keep."""
    returned: dict[int, int] = {}
    """Belongings that it has given back, each with a checksum that says if it can borrow them again."""
    changed_any: bool = field(default=False, name="carried")
    """Whether giving one back has changed it."""
    promised: list[str] = []
    """What the channel was last told would carry over."""
    offers_taken: list[str] = field(default_factory=list, name="taken_home")
    """The names of the save offers that have been taken, each after its seat."""
    fetched: list[int] = []
    """Belongings that someone other than their owner brought in."""


class Naming(Struct, frozen=True):
    """How a battle is named for its players, whose names are stored only with their seats."""

    seats: Annotated[tuple[Annotated[SeatId, Meta(max_length=40)], ...], Meta(min_length=2, max_length=2)]
    setting: Annotated[str, Meta(max_length=64)] = ""
    """What follows their names, such as " at Vega, turn 4"."""


class BattleInfo(Struct, kw_only=True):
    game: str
    title: str
    """It names no person. `Table.title` is what people read."""
    naming: Naming | None = None
    brief: bool = False
    """While nothing has been fought: if one step then decides it, it is told in one post and closed."""
    queued: bool = False
    """It waits for its channel, which shows only that."""
    tag: str
    """Random, to tell this battle's posts from any others."""
    seals: list[Seal]
    guided: bool = False
    counts: bool = field(default=False, name="campaign")
    """Whether belongings are lent to it and settled by it."""
    over: bool = False
    paused: bool = False
    advice: bool = True
    """Whether the GM allows it."""
    autopilot: list[SeatId] = []
    thinking: int = 0
    """While the autopilot has moves to make, the number of its next slice of them."""
    proposal: Proposal | None = None
    undos: list[Undone] = []
    """Those made since the last move, latest last."""
    just_given: list[SeatId] = []
    """Seats whose new holder has not acted yet, so that the giver can take them back."""
    taken_over: dict[SeatId, int] = {}
    """The step at which each side last lost an earlier player's secrets."""
    began: float = 0
    result: str = ""
    """How it ended, once it is closed."""
    imported: bool = False
    restored: bool = False
    """Set in a backup, whose dice secret may have been revealed since."""
    damaged: bool = False
    """Set on loading if only part of this could be read."""
    ids: PromptIds = field(default_factory=PromptIds)
    timing: Timing = field(default_factory=Timing)
    posting: PostGrouping = field(default_factory=PostGrouping)
    teaching: Teaching = field(default_factory=Teaching)
    carry_over: CarryOver = field(default_factory=CarryOver)

    @property
    def in_journal(self) -> bool:
        return self.counts or bool(self.carry_over.offers_taken)


_PARTS = ("ids", "timing", "posting", "teaching", "carry_over")
"""These are stored flat, with their keys among the battle's own."""


def _flattened(battle: BattleInfo) -> dict[str, Any]:
    fields: dict[str, Any] = to_builtins(battle, str_keys=True)
    for part in _PARTS:
        fields |= fields.pop(part)
    return fields


def _nested(fields: dict[str, Any]) -> BattleInfo:
    return convert(fields | dict.fromkeys(_PARTS, fields), BattleInfo, str_keys=True)


def encode(battle: BattleInfo) -> bytes:
    return checked(_flattened(battle), "the battle", read=lambda data: _nested(json.decode(data)))


def decode(data: bytes) -> BattleInfo:
    """The battle, or as many fields as can be read of a damaged one, whose game may then be blank."""
    with suppress(ValueError):
        return _nested(json.decode(data, type=dict[str, Any]))
    blank = BattleInfo(
        game="", title="A damaged battle", tag="0" * 8, seals=[Seal(1, "0" * 64, "")], damaged=True
    )
    for end in reversed([at for at, byte in enumerate(data) if byte == ord(",")]):
        with suppress(ValueError, TypeError):
            return _nested(_flattened(blank) | json.decode(data[:end] + b"}") | {"damaged": True})
    return blank
