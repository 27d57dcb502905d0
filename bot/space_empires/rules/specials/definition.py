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
    owners: tuple[int, ...] | None = None
    """Whose cards have their chance, if not everyone's."""
    leaving: bool = False
    """They have just been put to flight, and play nothing new."""


Procedure = Callable[[Battle, SpecialRule, Dice, Sink], None]
Chosen = list[Group] | None
"""The Groups to play a card on, which may be none at all, or None not to play it now."""
Chooser = Callable[[Battle, SpecialRule, list[Group], Occasion], Chosen]
"""It is given the Groups that the card's play allows."""


class Definition(NamedTuple):
    name: str
    """As a file writes it."""
    does: str
    """For the reference page."""

    run: Procedure | None = None
    """With none, the rules that it changes ask for it by its member of `Special`."""
    moment: Moment | None = None
    """When `run` is called."""
    choose: Chooser | None = None
    """With this, `run` waits for its card to be played, and this says whether to play it now, and on what."""
    played_by_its_rule: bool = False
    """The rule that asks for it also plays its card, at a point that is no `Moment`."""
    precedence: int = 0
    """Its card acts before the others of its moment if this is less than 0, and after them if more."""
    changes_line: bool = False
    """The Groups form up again when it starts or stops."""
    changes_order: bool = False
    """The firing order is worked out again when it starts or stops."""

    unit_kinds: tuple[UnitKind, ...] = ()
    """Its card must have a `unit` of one of these kinds."""
    picks_own_groups: bool = False
    """Its card's plays cannot have a `choose`."""

    optional: bool = False
    """Its owner can give orders for it, such as to hold it back, though its card is never played."""
    asks_round: bool = True
    """Those orders can name the first round."""
    asks_worth: bool = False
    """They can name the least that a ship must cost."""
    asks_targets: Literal["own", "enemy"] | None = None
    """They can name these Groups."""
    asks_stay: bool = False
    """They can say how many Fighters stay at the colony."""

    @property
    def played_at(self) -> Moment | None:
        return self.moment if self.choose else None

    @property
    def runs_at(self) -> Moment | None:
        return None if self.choose else self.moment
