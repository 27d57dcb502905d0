"""What the screens of /empire share."""

from collections.abc import Awaitable, Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.rules.core.prompts import Text
from bot.space_empires.economy.model.limits import LONGEST_REASON
from cogs.interactions.call import Call
from cogs.space_empires.own_empire import Own
from cogs.ui.controls import Control
from cogs.ui.layout import Button


class PanelVerb(StrEnum):
    HOME = "empire.home"


BACK = Button("Back", Control(PanelVerb.HOME))


class Section(NamedTuple):
    """One part of the panel's first screen."""

    text: str = ""
    buttons: Sequence[Button] = ()


SectionMaker = Callable[[Call, Own], Awaitable[Section]]


def reason_field(own: Own) -> tuple[Text, ...]:
    """Return the field for a correction's reason, which is asked for only during a game."""
    hint = "It goes in your books, which everyone reads when the game ends"
    return (Text("reason", "Reason", LONGEST_REASON, hint=hint),) if own.books.playing else ()
