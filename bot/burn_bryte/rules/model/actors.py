"""Those who fight: characters, enemies and allies, with their turns and declarations."""

from enum import StrEnum
from typing import Annotated, final

from msgspec import Meta, Struct, field

from bot.burn_bryte.rules.enums import (
    Aim,
    Body,
    Category,
    DieSize,
    Harm,
    Hull,
    Ploy,
    Rating,
    Reach,
    Side,
    Skill,
    Station,
    Task,
    Tier,
)
from bot.burn_bryte.rules.model.content import Ability, Equipment, StatBlock
from bot.burn_bryte.rules.model.places import Place
from bot.rules.core.art import ArtRef
from bot.rules.core.seats import SeatId

Mark = str
"""One to three ASCII characters, unique in a battle: "Ka" for a character, "7" an enemy, "A" an ally."""

SHIP: Mark = "SHIP"
"""As a target, the party's ship."""
MI: Mark = "MI"
"""As a target, the MI itself."""


class Part(Struct, kw_only=True, omit_defaults=True):
    """A part of a battle that changes."""


class Condition(Struct, frozen=True, omit_defaults=True):
    name: str
    tier: Tier
    positive: bool = False
    skill: Skill | None = None
    """What a minor one touches."""
    category: Category | None = None
    """What a moderate one touches."""
    passing: bool = False
    """Ends with the battle."""


MOST_OF_ONE = 9999


class Item(Part, kw_only=True):
    kind: Equipment
    used: int = 0
    """Of them all."""
    count: Annotated[int, Meta(ge=1, le=MOST_OF_ONE)] = 1
    """More of them give more uses, and nothing else. A house rule."""
    own: bool = False
    """Whether it was made or changed on a sheet, so that no library entry replaces it."""

    @property
    def uses_left(self) -> int:
        return self.kind.uses * self.count - self.used

    @property
    def spent(self) -> bool:
        return self.kind.uses > 0 >= self.uses_left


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
    hurried: bool = False
    """A character has hurried this ally along."""


class Rerolls(StrEnum):
    ASK = "ask"
    NEVER = "never"
    ONCE = "once"
    ALWAYS = "always"


class Consent(StrEnum):
    ASK = "ask"
    ALWAYS = "always"
    NEVER = "never"


class PlayerOrders(Part, kw_only=True):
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


@final
class Crewmate(Part, kw_only=True):
    """A player's character. At 0 health they are down. In a zone, they are flying a launched craft."""

    seat: SeatId
    mark: Mark
    name: str
    role: str = ""
    skills: dict[Skill, DieSize]
    """Those above d4."""
    health: int
    most_health: int
    shields: int = 0
    place: Place
    post: Station = Station.HOLD
    craft: int | None = None
    """The room whose craft they are flying."""
    conditions: list[Condition] = []
    nova_ticks: list[int] = []
    """The die sizes rolled towards the next Nova Point."""
    nova: int = 0
    items: list[Item] = []
    abilities: tuple[Ability, ...] = ()
    modifiers: tuple[Ability, ...] = ()
    """Those of `abilities` that change complexity all the time, so that a roll need not search for them."""
    used: tuple[tuple[str, int], ...] = ()
    """The name and round of each use of an ability whose uses are limited."""
    dead: bool = False
    turn: Turn = field(default_factory=Turn)
    failed: Attempt | None = None
    """A failed roll that is still open to rerolls."""
    call: CalledRoll | None = None
    orders: PlayerOrders = field(default_factory=PlayerOrders)
    habits: dict[Task, tuple[Skill, str]] = {}
    """The skill last chosen for each task, with its justification."""
    was_at: Place | None = None
    """This and `had_health` are as the round began. None for a newcomer."""
    had_health: int | None = None
    key: int | None = None
    """Of the kept character that this is."""
    argued: tuple[Skill, ...] = ()
    """The unusual skills that they have rolled in this battle, for a bigger die."""
    portrait: ArtRef = ""

    def die(self, skill: Skill) -> DieSize:
        return self.skills.get(skill, 4)


class Intent(Part, kw_only=True):
    """An enemy's declared action: a threat, until it is stopped."""

    aim: Aim
    target: Mark = ""
    """`SHIP`, `MI`, or the mark of a character or ally."""
    damage: int = 0
    reach: Reach = Reach.NEAR
    ability: Ability | None = None
    cost: int = 0
    """In Collapse Points."""
    stopped: bool = False


class Plan(Part, kw_only=True):
    """How the GM means to play an enemy in phase 3."""

    before: Place | None = None
    after: Place | None = None
    harms: tuple[Harm | None, ...] = ()
    """What its points of damage do to the ship, in order. None, and the rest, are rolled."""
    room: int | None = None
    unload: bool = True


@final
class Token(Part, kw_only=True):
    """An enemy or ally. It leaves the battle at 0 health."""

    mark: Mark
    name: str
    side: Side
    rating: Rating
    body: Body
    hull: Hull
    health: int
    most_health: int
    shields: int = 0
    health_hidden: bool = field(default=False, name="veiled")
    """Its health and shields are secret. Outside the GM's view they are only a guess: never show them."""
    speed: int
    attacks: int
    damage: int
    reach: Reach
    abilities: tuple[Ability, ...] = ()
    used: tuple[tuple[str, int], ...] = ()
    """The name and round of each use of an ability whose uses are limited."""
    troops: int = 0
    """Still to unload."""
    block: StatBlock
    place: Place
    docked: bool = False
    confused: bool = False
    note: str = ""
    """A condition, in the GM's words."""
    intents: list[Intent] = []
    plan: Plan | None = None
    seat: SeatId = ""
    """An ally's."""
    by_hand: bool = False
    """Play waits for this ally's seat. Otherwise it acts by itself."""
    turn: Turn = field(default_factory=Turn)
    was_at: Place | None = None
    """This and `had_health` are as the round began. None for a newcomer."""
    had_health: int | None = None
    captive: bool = False
    """An ally that waits to be rescued. It takes no turns, and enemies leave it alone."""
    unique: bool = False
    """It was given a name that no other token has, and so is spoken of without its mark."""


Actor = Crewmate | Token


def portrait_of(actor: Actor) -> ArtRef:
    return actor.portrait if type(actor) is Crewmate else actor.block.portrait


def name_of(actor: Actor) -> str:
    return actor.name if type(actor) is Crewmate or actor.unique else f"{actor.name} {actor.mark}"
