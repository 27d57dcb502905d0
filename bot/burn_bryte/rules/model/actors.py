"""Those who fight: characters, enemies and allies."""

from typing import final

from msgspec import Struct, field

from bot.burn_bryte.rules.enums import (
    Aim,
    Body,
    Category,
    DieSize,
    Harm,
    Hull,
    Rating,
    Reach,
    Side,
    Skill,
    Station,
    Task,
    Tier,
)
from bot.burn_bryte.rules.model.base import Mark, Part
from bot.burn_bryte.rules.model.content import Ability, Equipment, StatBlock
from bot.burn_bryte.rules.model.places import Place
from bot.burn_bryte.rules.model.turns import Attempt, CalledRoll, Orders, Turn
from bot.rules.core.seats import SeatId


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


class Item(Part, kw_only=True):
    kind: Equipment
    used: int = 0

    @property
    def spent(self) -> bool:
        return 0 < self.kind.uses <= self.used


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
    orders: Orders = field(default_factory=Orders)
    habits: dict[Task, tuple[Skill, str]] = {}
    """The skill last chosen for each task, with its justification."""
    was_at: Place | None = None
    """This and `had_health` are as the round began. None for a newcomer."""
    had_health: int | None = None
    key: int | None = None
    """Of the kept character that this is."""
    argued: tuple[Skill, ...] = ()
    """The unusual skills that they have rolled in this battle, for a bigger die."""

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


def name_of(actor: Actor) -> str:
    return actor.name if type(actor) is Crewmate or actor.unique else f"{actor.name} {actor.mark}"
