"""What is done on a turn, and a player's standing choices."""

from enum import StrEnum

from msgspec import Struct, field

from bot.burn_bryte.rules.enums import Ploy, Skill, Task
from bot.burn_bryte.rules.model.base import Mark, Part
from bot.burn_bryte.rules.model.places import Place


class TurnAction(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """One thing that a character or ally can do on a turn: a task, with its place and target."""

    task: Task
    place: Place | None = None
    """Where it is done, which may first take the free move. None for wherever the actor is."""
    target: Mark = ""
    which: int = 0
    """The stored form of the task's `operand`. Read it by its meaning, through a property below."""
    to: Place | None = None
    """Where a move leads."""
    drains: bool = False
    """The user of a draining weapon chooses to pay for its extra damage."""
    extra: int = 0
    """Nova Points paid above an ability's cost."""
    skills: tuple[Skill, ...] = ()
    """Those that an objective lists for its rolls."""

    @property
    def intent(self) -> int:
        """The index, among the target's intents, of the one that is answered."""
        return self.which

    @property
    def item(self) -> int:
        """The index, among the actor's items, of the weapon or kit. -1 for bare hands."""
        return self.which

    @property
    def ability(self) -> int:
        """The index, among the actor's abilities, of the one that is used."""
        return self.which

    @property
    def room(self) -> int:
        """The index of the room whose gun is fired, or which is sealed."""
        return self.which

    @property
    def facing(self) -> int:
        """The index of the facing that the ship thrusts towards."""
        return self.which

    @property
    def way(self) -> int:
        """The way that the ship turns: -1 for port, 1 for starboard."""
        return self.which

    @property
    def objective(self) -> int:
        """The number of the objective that is worked on."""
        return self.which

    @property
    def ploy(self) -> Ploy:
        """The aim of what is improvised."""
        return list(Ploy)[self.which]


class Attempt(Struct, frozen=True, omit_defaults=True):
    """An action, with the skill that it is rolled on and any dice that have been rolled."""

    action: TurnAction = field(name="deed")
    skill: Skill | None = None
    words: str = ""
    """Why an unusual skill fits, or what is being improvised."""
    harder: int = 0
    faces: tuple[int, ...] = ()
    """Once it is rolled."""
    rerolls: int = 0
    set_at: int = 0
    """The complexity that the GM gave something improvised, before conditions."""


class CalledRoll(Struct, frozen=True):
    """A roll that the GM has asked of a character."""

    complexity: int
    skill: Skill | None
    reason: str


class Turn(Part, kw_only=True):
    """A character's or ally's turn in this round."""

    actions: int = 0
    """Those that raise the next one's complexity."""
    successes: int = 0
    moved: bool = False
    sealed: bool = False
    done: bool = False
    last: Attempt | None = None
    """What Again would repeat."""
    proposed: Attempt | None = None
    """Waiting for the GM to accept its skill."""
    refused: bool = False
    """The crew has turned down this ally's request."""
    queued: bool = False
    """It is following the player's queue, which ends with it."""
    used: tuple[str, ...] = ()
    """The name of each limited ability used in it."""


class Rerolls(StrEnum):
    ASK = "ask"
    NEVER = "never"
    ONCE = "once"
    ALWAYS = "always"


class Consent(StrEnum):
    ASK = "ask"
    ALWAYS = "always"
    NEVER = "never"


class Orders(Part, kw_only=True):
    """A player's standing choices."""

    rerolls: Rerolls = Rerolls.ASK
    consent: Consent = Consent.ASK
    """To an ally spending Advantages."""
    spare: bool = False
    """Leave a beaten ship dark rather than destroy it."""
    queue: list[str] = []
    """Actions for the next turn, which stop at a failure."""
    nova: bool = False
    """Prefer a skill whose die is not yet ticked, while its chance is good."""
    spend_nova: bool = False
    """Whether the autopilot and a queue may spend the Nova Points of a kept character."""
