"""Custom ids. They carry references, never game state, and nothing in one is trusted."""

from enum import StrEnum
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct, structs

from bot.refusals import Stale

Id = Annotated[int, Meta(ge=0, le=2**53)]
UNKNOWN = "That control is not one that I know."


class Verb(StrEnum):
    """What a control does. The values are in messages that people can still press, so they never change.

    These are shared between modules. A feature keeps the verbs that only it uses in an enum of its own.
    """

    ACT = "act"
    SEAT = "seat"
    PRESS = "press"
    MENU = "menu"
    PICK = "pick"
    TYPE = "type"
    TYPED = "typed"
    SUBMIT = "go"
    JOIN = "join"
    JOIN_AS = "joinas"
    CLAIM = "claim"
    AUTOPILOT = "auto"
    OVERRULE = "rule"
    STATUS = "status"
    LOG = "log"
    ROLLS = "rolls"
    LIBRARY = "library"
    CREW = "crew"
    EMPIRE = "empire"
    CATCH_UP = "catchup"
    WORKING = "working"
    ODDS = "odds"
    ADVISE = "advise"
    """Only on panels that release 0.2 posted. It gives the odds."""
    AGREE = "agree"
    DECLINE = "decline"
    REQUEST = "request"
    UNDO_PREVIEW = "rewind"
    UNDO = "undo"
    REDO = "redo"
    END = "end"
    WITHDRAW = "withdraw"
    KEEP = "keep"
    RESULT = "result"
    REPLAY = "rerun"
    START = "start"
    HELP = "help"
    FORGET = "forget"
    NEW_CHARACTER = "character"
    NEW_ENTRY = "entry"
    GUESS = "guess"
    RESTORE = "restore"
    LATE_FORM = "late"


class Control(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    verb: str
    battle: Id = 0
    ref: Id = 0
    """A prompt id, a proposal id or a step, as the verb needs."""
    seat: str = ""
    name: str = ""
    """An action, a scenario or a topic, as the verb needs."""
    draft: Id = 0
    index: Id = 0
    """A field of the action, or some other position."""
    page: Id = 0

    def __str__(self) -> str:
        return "|".join(map(str, structs.astuple(self)))

    def but(self, **changes: object) -> Self:
        return structs.replace(self, **changes)

    @classmethod
    def parse(cls, custom_id: str) -> Self:
        try:
            return msgspec.convert(custom_id.split("|"), cls, strict=False)
        except msgspec.ValidationError:
            raise Stale(UNKNOWN) from None
