"""The record that describes a task, and what its functions are handed."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

from bot.burn_bryte.rules.enums import Skill, Station, Task
from bot.burn_bryte.rules.model.events.turns import Modifier
from bot.burn_bryte.rules.model.pieces import Actor, Attempt, Deed, Item, Room, Token
from bot.burn_bryte.rules.model.places import Aboard, Place
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import Battle

ActorT = TypeVar("ActorT", bound=Actor)


class Operand(Enum):
    """What a task keeps in `Deed.which`. Each is read through the `Deed` property of the same name."""

    NONE = auto()
    INTENT = auto()
    ITEM = auto()
    ABILITY = auto()
    ROOM = auto()
    FACING = auto()
    WAY = auto()
    GOAL = auto()
    PLOY = auto()


class Scope(Generic[ActorT]):
    """What an actor can get at, worked out once for all the tasks."""

    __slots__ = ("actor", "battle", "enemies", "places")

    def __init__(
        self,
        battle: Battle,
        actor: ActorT,
        places: Collection[Place],
        enemies: Collection[Token] | None = None,
    ) -> None:
        self.battle = battle
        self.actor = actor
        self.places = places
        """Where they can act: where they are, and wherever an unused free move leads."""
        self.enemies = battle.enemies if enemies is None else enemies

    @property
    def rooms(self) -> list[tuple[Aboard, Room]]:
        return [(place, self.battle.room(place)) for place in self.places if type(place) is Aboard]

    def working(self, station: Station) -> list[tuple[Aboard, Room]]:
        """The undamaged rooms of that kind, on the party's ship, among `places`."""
        ship, found = self.battle.ship, []
        for place in ship.floor.posts[station]:
            if place in self.places and not (room := ship.rooms[place.room]).damaged:
                found.append((place, room))
        return found


@dataclass(frozen=True, kw_only=True)
class TaskRule(Generic[ActorT]):
    """One task: when it is offered, how it is rolled, what it does and what it is called.

    Its labels are templates, whose blanks are listed in `labels.BLANKS`.
    """

    task: Task
    offers: Callable[[Scope[ActorT]], Iterable[Deed]]
    """The deeds of this task that are open now."""
    result: Callable[[Play, ActorT, Attempt], None] | None
    """Applies a success. None if that is left to the GM."""
    accepts: Callable[[Battle, Deed], bool] | None = None
    """Whether a deed is open, for a task whose deeds are too many for `offers` to list."""
    operand: Operand = Operand.NONE

    rolls: Callable[[Battle, ActorT, Deed], bool] | bool = True
    skills: tuple[Skill, ...] = ()
    """Those that need no justifying: a house list. Empty if any will do."""
    other_skills: Callable[[ActorT, Deed], tuple[Skill, ...]] | None = None
    """Replaces `skills` for the deeds for which it returns any."""
    modifiers: Callable[[Battle, ActorT, Deed], Iterable[Modifier]] | None = None
    """What the circumstances add to its complexity."""
    spends: Callable[[Battle, ActorT, Deed], Iterable[str]] | None = None
    """What a deed uses up, each in a few words, such as "1 of 4 shots"."""
    takes_seat: bool = False
    """Doing it occupies the room's station for the round."""
    house: str = ""
    """The house rule that it belongs to. Empty if it is in the published game."""

    label: str
    """One deed in a few words."""
    full_label: str = ""
    """The same, with its weapon or the threat that it answers."""
    button: str = ""
    """All its deeds that share a form. Empty to use `label`."""
    button_each: bool = False
    """Each turret, weapon or ability has a form of its own."""
    menu: bool = False
    """Its form lists the deeds even when there is only one."""
    queue_label: str = ""
    """Its name in a queued turn. Empty if it is not listed there."""


def target_of(play: Play, attempt: Attempt) -> Token:
    """The enemy at which a successful attempt is aimed."""
    target = play.battle.find(attempt.deed.target)
    assert isinstance(target, Token)
    return target


def uses_of(item: Item) -> list[str]:
    """What one use of the item spends, if its uses are limited."""
    left = item.kind.uses - item.used
    return [f"1 of {left} uses" if left > 1 else "the last use"] if item.kind.uses else []


def has_a_seat(room: Room, actor: Actor, seats: int) -> bool:
    """Whether the actor can work a station that serves this many in a round."""
    return actor.mark in room.users or len(room.users) < seats
