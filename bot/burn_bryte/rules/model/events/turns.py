"""What happens in a character's or ally's turn."""

from msgspec import Struct, field

from bot.burn_bryte.rules.enums import AbilityEffect, Consequence, Skill, Task
from bot.burn_bryte.rules.model.actors import Condition
from bot.burn_bryte.rules.model.events.base import ShipEvent, Who
from bot.rules.core.dice import Die


class Modifier(Struct, frozen=True):
    """One part of a complexity, such as ("earlier actions", 2) or ("far range", 1)."""

    reason: str
    amount: int
    house: bool = False


class Rolled(ShipEvent, frozen=True):
    """The actor's skill roll, of as many dice as its complexity. A failure is not final until `Failed`."""

    task: Task
    action: str = field(name="deed")
    """In a few words, such as "Fire Port laser at Skiff 3"."""
    skill: Skill | None
    """None for an ally, which rolls by its rating."""
    sides: int
    faces: tuple[int, ...]
    passed: bool
    chance: float
    """Before it was rolled, without rerolls."""
    modifiers: tuple[Modifier, ...] = ()
    """On a base of 2, which is also the floor."""
    target: Who | None = None
    words: str = ""
    """The player's justification of an unusual skill, or what they improvised."""

    def dice(self) -> tuple[Die, ...]:
        return tuple(Die(self.sides, face) for face in self.faces)


class Rerolled(ShipEvent, frozen=True):
    """One Advantage spent on one die of the actor's failed roll."""

    sides: int
    old: int
    new: int
    faces: tuple[int, ...]
    passed: bool
    chance: float
    advantages: int
    """Left in the pool."""

    def dice(self) -> tuple[Die, ...]:
        return (Die(self.sides, self.new),)


class Failed(ShipEvent, frozen=True):
    """The failure stands. Unless the GM called for the roll, the actor's turn is over."""

    task: Task


class TurnEnded(ShipEvent, frozen=True):
    """By choice."""

    successes: int


class RollCalled(ShipEvent, frozen=True):
    who: Who
    complexity: int
    skill: Skill | None
    reason: str


class SkillProposed(ShipEvent, frozen=True):
    """The actor waits for the GM to accept an unusual skill."""

    skill: Skill
    action: str = field(name="deed")
    words: str
    improvised: bool = False
    """It is the complexity of something improvised that the GM is to set."""


class SkillRefused(ShipEvent, frozen=True):
    skill: Skill
    improvised: bool = False


class ComplexitySet(ShipEvent, frozen=True):
    """By the GM, for what the actor is improvising."""

    complexity: int


class CollapseGained(ShipEvent, frozen=True):
    total: int


class Suffered(ShipEvent, frozen=True):
    """The consequence of the actor's failure. What it does follows as further events."""

    consequence: Consequence | None
    """None if the one rolled could not apply, so that the GM takes a Collapse Point."""
    face: int = 0
    """Of the d6, if it was rolled."""
    words: str = ""

    def dice(self) -> tuple[Die, ...]:
        return (Die(6, self.face),) if self.face else ()


class AdvantagesChanged(ShipEvent, frozen=True):
    change: int
    total: int


class ConditionGained(ShipEvent, frozen=True):
    who: Who
    condition: Condition


class NovaGained(ShipEvent, frozen=True):
    who: Who
    total: int


class AbilityUsed(ShipEvent, frozen=True):
    """By the actor, who pays in Nova Points, Advantages (an ally) or Collapse Points (an enemy)."""

    ability: str
    effect: AbilityEffect
    cost: int
    words: str = ""


class Manoeuvred(ShipEvent, frozen=True):
    """A Turn (`way` is "port" or "starboard"), a Thrust (`way` is a facing) or a Boost (no `way`)."""

    task: Task
    way: str = ""
    boosted: bool = False
    """It needed no roll."""


class EscapeCharged(ShipEvent, frozen=True):
    change: int
    total: int
    needed: int


class VoteOpened(ShipEvent, frozen=True):
    """The actor, an ally, asks to spend Advantages."""

    purpose: str
    cost: int


class VoteCast(ShipEvent, frozen=True):
    """A player says yes. A no closes the vote instead."""

    who: Who


class VoteClosed(ShipEvent, frozen=True):
    purpose: str
    passed: bool
    against: Who | None = None
    """Who said no. If nobody did and it did not pass, it lapsed."""
    moot: bool = False
    """What was asked could no longer be done, or paid for."""
