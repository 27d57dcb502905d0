"""What the screens of /empire share."""

import zlib
from collections.abc import Awaitable, Callable, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, json

from bot.rules.core.prompts import Text
from bot.space_empires.economy.model.limits import LONGEST_REASON
from bot.space_empires.economy.model.pieces import EmpireGroup
from cogs.interactions.button_data import recall, remember
from cogs.interactions.call import Call
from cogs.space_empires.own_empire import Own
from cogs.ui.controls import Control
from cogs.ui.layout import Button


class PanelVerb(StrEnum):
    HOME = "empire.home"
    ROSTER = "empire.roster"
    PLACE = "empire.place"
    DOWNLOAD = "empire.download"
    PASTE = "empire.paste"
    TICK = "empire.tick"
    FIND = "empire.find"
    GROUPS = "empire.groups"


_LONGEST_LIST = 30
BACK = Button("Back", Control(PanelVerb.HOME))


class PanelSection(NamedTuple):
    """One part of the panel's first screen."""

    text: str = ""
    buttons: Sequence[Button] = ()


SectionMaker = Callable[[Call, Own], Awaitable[PanelSection]]


class Ticked(Struct, tag=True):
    ids: list[int]


async def selecting(call: Call, groups: Iterable[EmpireGroup]) -> Control:
    """Return a control for these Groups' screen. Its `seat` lists their ids, if it has room."""
    ids = [group.id for group in groups]
    if len(listed := ",".join(map(str, ids))) <= _LONGEST_LIST:
        return Control(PanelVerb.GROUPS, seat=listed)
    return Control(PanelVerb.GROUPS, ref=await remember(call, Ticked(ids)))


async def selected(call: Call, control: Control) -> list[int]:
    if control.ref:
        return (await recall(call, control.ref, Ticked)).ids
    return [int(id) for id in control.seat.split(",") if id.isdecimal()]


def digest(thing: object) -> int:
    """Return a number by which a control can tell that something has changed since it was shown."""
    return zlib.crc32(json.encode(thing, order="deterministic")) or 1


def reason_field(own: Own) -> tuple[Text, ...]:
    """Return the field for a correction's reason, which is asked for only during a game."""
    hint = "It goes in your books, which everyone reads when the game ends"
    return (Text("reason", "Reason", LONGEST_REASON, hint=hint),) if own.books.playing else ()
