"""The record that describes a task, and what its functions are handed."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

from bot.burn_bryte.rules.enums import Skill, Station, Task
from bot.burn_bryte.rules.model.actors import Actor, Attempt, Item, Token, TurnAction
from bot.burn_bryte.rules.model.decks import Room
from bot.burn_bryte.rules.model.events.turns import Modifier
from bot.burn_bryte.rules.model.places import Aboard, Place
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle

ActorT = TypeVar("ActorT", bound=Actor)


class Operand(Enum):
    """What a task keeps in `TurnAction.which`. Each is read through the property of the same name."""

    NONE = auto()
    INTENT = auto()
    ITEM = auto()
    ABILITY = auto()
    ROOM = auto()
    FACING = auto()
    WAY = auto()
    OBJECTIVE = auto()
    PLOY = auto()


class Situation(Generic[ActorT]):
    """The places and enemies that an actor can get at, which every task's `offers` is handed."""

    def __init__(self, battle: ShipBattle, actor: ActorT, places: Collection[Place]) -> None:
        self.battle = battle
        self.actor = actor
        self.places = places
        """Where they can act: where they are, and wherever an unused free move leads."""
        self.enemies = battle.enemies

    @property
    def rooms(self) -> list[tuple[Aboard, Room]]:
        return [(place, self.battle.room(place)) for place in self.places if type(place) is Aboard]

    def working(self, station: Station) -> list[tuple[Aboard, Room]]:
        """The undamaged rooms of that kind, on the party's ship, among `places`."""
        rooms, posts = self.battle.ship.rooms, self.battle.rooms_of(station)
        return [(at, rooms[at.room]) for at in posts if at in self.places and not rooms[at.room].damaged]


@dataclass(frozen=True, kw_only=True)
class TaskRule(Generic[ActorT]):
    """One task: when it is offered, how it is rolled, what it does and what it is called.

    Its labels are templates, whose blanks are listed in `labels.BLANKS`.
    """

    task: Task
    offers: Callable[[Situation[ActorT]], Iterable[TurnAction]]
    """The actions of this task that are open now."""
    result: Callable[[Play, ActorT, Attempt], None] | None
    """Applies a success. None if that is left to the GM."""
    accepts: Callable[[Situation[ActorT], TurnAction], bool] | None = None
    """Whether an action is open, for a task whose actions are too many for `offers` to list."""
    operand: Operand = Operand.NONE

    rolls: Callable[[ShipBattle, ActorT, TurnAction], bool] | bool = True
    skills: tuple[Skill, ...] = ()
    """Those that need no justifying: a house list. Empty if any will do."""
    other_skills: Callable[[ActorT, TurnAction], tuple[Skill, ...]] | None = None
    """Replaces `skills` for the actions for which it returns any."""
    modifiers: Callable[[ShipBattle, ActorT, TurnAction], Iterable[Modifier]] | None = None
    """What the circumstances add to its complexity."""
    spends: Callable[[ShipBattle, ActorT, TurnAction], Iterable[str]] | None = None
    """What an action uses up, each in a few words, such as "1 of 4 shots"."""
    takes_seat: bool = False
    """Doing it occupies the room's station for the round."""
    house: str = ""
    """The house rule that it belongs to. Empty if it is in the published game."""

    label: str
    """One action in a few words."""
    full_label: str = ""
    """The same, with its weapon or the threat that it answers."""
    button: str = ""
    """All its actions that share a form. Empty to use `label`."""
    button_each: bool = False
    """Each turret, weapon or ability has a form of its own."""
    menu: bool = False
    """Its form lists the actions even when there is only one."""
    queue_label: str = ""
    """Its name in a queued turn. Empty if it is not listed there."""


def target_of(play: Play, attempt: Attempt) -> Token:
    """The token at which a successful attempt is aimed."""
    target = play.battle.find(attempt.action.target)
    assert isinstance(target, Token)
    return target


def uses_of(item: Item) -> list[str]:
    """What one use of the item spends, if its uses are limited."""
    left = item.uses_left
    return [f"1 of {left} uses" if left > 1 else "the last use"] if item.kind.uses else []


def has_a_seat(room: Room, actor: Actor, seats: int) -> bool:
    """Whether the actor can work a station that serves this many in a round."""
    return actor.mark in room.users or len(room.users) < seats
