"""Prompts: open decisions as small typed forms, from which every control and random play are built.

Every string here is plain text. The interface escapes and shortens it. Many prompts are kept at once, so
they are hidden from the garbage collector, whose passes stop every thread.
"""

from enum import StrEnum

from msgspec import Struct

from bot.rules.core.seats import SeatId


class Choice(Struct, frozen=True, gc=False):
    value: str
    label: str
    detail: str = ""
    asks: str = ""
    """The name of an optional `Text` field that this choice makes compulsory."""


class OneOf(Struct, frozen=True, gc=False):
    name: str
    label: str
    choices: tuple[Choice, ...]
    default: str | None = None


class SomeOf(Struct, frozen=True, gc=False):
    name: str
    label: str
    choices: tuple[Choice, ...]
    least: int
    most: int
    default: tuple[str, ...] = ()


class Order(Struct, frozen=True, gc=False):
    """A ranking. Choices that an answer leaves out follow it, in the order listed."""

    name: str
    label: str
    choices: tuple[Choice, ...]


class Number(Struct, frozen=True, gc=False):
    name: str
    label: str
    least: int
    most: int
    default: int | None = None
    adjusts: bool = False
    """`default` is the present value, and a number typed with a sign adds to it or takes from it."""
    present: dict[str, int] = {}
    """With `adjusts`, the present value for each choice of the action's first field, if that varies."""
    also: str = ""
    """Names a field that picks more such choices. If it does, a signed number stays as typed, for each."""


class Text(Struct, frozen=True, gc=False):
    name: str
    label: str
    longest: int
    required: bool = True
    default: str = ""
    example: str = ""
    """A valid answer, shown as a hint."""
    from_file: bool = False
    """Whether people may already have it in a file, so that a form should take one."""
    hint: str = ""
    """What else can be typed, shown under its label."""


Field = OneOf | SomeOf | Order | Number | Text


class Tone(StrEnum):
    MAIN = "main"
    PLAIN = "plain"
    GRAVE = "grave"


class Action(Struct, frozen=True, gc=False):
    """One thing a seat can do. Its fields are independent: any mix of their legal values is accepted.

    It has at most eight fields, of which at most five are `Text`.
    """

    name: str
    """Unique among all of a seat's prompts: at most 40 of a-z, 0-9, `-`, `_` and `.`."""
    label: str
    fields: tuple[Field, ...] = ()
    detail: str = ""
    chance: float | None = None
    """Of the roll that the action makes with its default values."""
    tone: Tone = Tone.PLAIN
    quick: bool = False
    """Also a public button, so its label holds no secret. One tap takes it if every field has a default."""
    topic: str = ""
    """Lets a slash command such as `/orders` or `/gm enemy spawn` find the action."""


class Link(Struct, frozen=True, gc=False):
    """A button that leads out of the battle, to the game's own handler of this verb."""

    label: str
    verb: str
    quick: Tone | None = None
    """Set for one that is on the board, and not on the private panel."""


class Prompt(Struct, frozen=True, gc=False):
    key: str
    """Names this decision. Its controls go stale once it is answered or the key is gone.

    Seats that share a key share its public buttons, as in a vote.
    """
    seat: SeatId
    title: str
    actions: tuple[Action, ...]
    text: str = ""
    """What the seat should read before choosing. Shown to that seat alone."""
    wait: str = ""
    """Set if play is waiting for this: a public phrase such as "orders for round 2".

    A seat is pinged once for each phrase, and each ping restarts the deadline.
    """
    question: str = ""
    """Public: what is being asked, shown right above the prompt's public buttons."""
    links: tuple[Link, ...] = ()
    """Shown in private, after the actions."""
    asker: SeatId = ""
    """The seat whose request this is. Someone who plays both agrees by asking, with the first action."""
    leading: int | None = None
    """If set, no more than this many of the first actions deserve a button."""


class Preview(Struct, frozen=True, gc=False):
    """What a command would do, shown before it is given."""

    text: str = ""
    chance: float | None = None
    request: str = ""
    """The words of its button, if the command only asks someone else's leave."""
    asked: SeatId = ""
    """The seat that is asked, if just one. The autopilot agrees at once, so it is not waited for."""
