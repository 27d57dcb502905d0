"""The record that says all there is to say about one special."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.enums import UnitKind
from bot.space_empires.rules.model.cards import SpecialRule
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.effects import Moment


class Occasion(NamedTuple):
    moment: Moment
    group: Group | None = None
    """Whose turn it is."""
    aimed: Group | None = None
    """What it is about to fire at."""
    lost: tuple[str, ...] = ()
    """The Group of each unit that it has just destroyed."""


Procedure = Callable[[Battle, SpecialRule, Dice, Sink], None]
Chooser = Callable[[Battle, SpecialRule, list[Group], Occasion], list[Group] | None]
"""From the Groups that a card could be played on to those that it should be, or None not to play it now."""


class Definition(NamedTuple):
    name: str
    """As a file writes it."""
    does: str
    """For the reference page."""

    run: Procedure | None = None
    """With none, the rules that it changes ask for it by its member of `Special`."""
    runs_at: Moment | None = None
    """`run` is called whenever this moment comes."""
    played_at: Moment | None = None
    """Or `run` is called as its card is played, which must be at this moment."""
    changes_line: bool = False
    """The Groups form up again when it starts or stops."""
    changes_order: bool = False
    """The firing order is worked out again when it starts or stops."""

    unit_kinds: tuple[UnitKind, ...] = ()
    """Its card must have a `unit` of one of these kinds."""
    picks_own_groups: bool = False
    """Its card's plays cannot have a `choose`."""

    choose: Chooser | None = None
    """For one that is played: whether standing orders play it now, and on what."""
    optional: bool = False
    """Its owner can give orders for it, such as to hold it back, though its card is never played."""
    asks_round: bool = True
    """Those orders can name the first round."""
    asks_worth: bool = False
    """They can name the least that a ship must cost."""
    asks_targets: Literal["own", "enemy"] | None = None
    """They can name these Groups."""
