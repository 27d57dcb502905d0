"""The state of a battle.

Only `Battle`, `Owner` and `Group` ever change, and they hold nothing else that does, so a copy is cheap.

Every Group has an owner: an empire with a seat, orders and secrets. A side's first owner has the side's own
index as its number, and each ally has 2 more than the one before, so `number % 2` is the side.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Protocol, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from bot.rules.core.entries import Name
from bot.rules.core.seats import SeatId
from bot.space_empires.rules.enums import (
    OWNER_SEATS,
    SEATS,
    Fate,
    Gain,
    Pace,
    Phase,
    Result,
    Slot,
    Strike,
    Tech,
    Terrain,
)
from bot.space_empires.rules.model.cards import NO_CARDS, Held, InPlay
from bot.space_empires.rules.model.empires import Detachment, Empire, SavedFleet
from bot.space_empires.rules.model.figures import Figures
from bot.space_empires.rules.model.groups import Count, Group, SideIndex, Total
from bot.space_empires.rules.model.orders import Orders
from bot.space_empires.rules.units.content import Card, DefendedColony, Level, Scenario, Unit
from bot.space_empires.rules.units.designs import Design, missile_of
from bot.space_empires.rules.units.fleets import Fleet, Squadron

SIDES = ATTACKING, DEFENDING = 0, 1


OwnerNumber = Annotated[int, Meta(ge=0, lt=len(OWNER_SEATS))]


class Stage(StrEnum):
    MUSTER = "muster"
    CLOAK = "cloak"
    BRIEFING = "briefing"
    MINES = "mines"
    NEXT_ROUND = "next-round"
    ORDERS = "orders"
    SCREEN = "screen"
    SUPPORT = "support"
    OPEN_FIRE = "open-fire"
    FIRE = "fire"
    ROUND_END = "round-end"
    DECIDED = "decided"
    ORBIT = "orbit"
    ASSAULT = "assault"
    BOMBARD = "bombard"
    LAND = "land"
    INVADE = "invade"
    FINISH = "finish"
    OVER = "over"


class Development(StrEnum):
    """Something that has happened in the space battle, and gives a side something new to decide."""

    OUTGUNNED = "outgunned"
    BONUS_GAINED = "bonus-gained"
    BONUS_LOST = "bonus-lost"
    ENEMY_BONUS_GAINED = "enemy-bonus-gained"
    ENEMY_BONUS_LOST = "enemy-bonus-lost"
    BEST_GROUP_LOST = "best-group-lost"


class RoundStart(Struct, frozen=True, omit_defaults=True):
    """How the space battle stood for a side as the latest round began, and what was new in that."""

    outgunned: bool = False
    bonus: SideIndex | None = None
    """Who has the numbers for the Fleet Size Bonus, before any screen."""
    best: str = ""
    """The mark of its best Group. That Group stays the best for as long as it is in the line."""
    changes: Annotated[tuple[Development, ...], Meta(max_length=len(Development))] = ()
    fallen: str = ""
    """The mark of the best Group that it has just lost."""


class Owner(Struct, omit_defaults=True):
    """An empire. A side's first also has what its allies share: `line`, `bonus`, `trapped` and `jammed`."""

    name: Name
    orders: Orders
    fleet: Fleet | None = None
    """Until it is revealed, and becomes Groups."""
    typed: bool = False
    """The fleet is its player's own, not the scenario's."""
    ready: bool = False
    revealed: bool = False
    line: tuple[int, ...] = ()
    """Its Groups in the present fight, by index, in the order that the enemy shoots at them."""
    bonus: bool = False
    retreating: bool = False
    trapped: bool | None = None
    """The result of its roll to leave an Ion Storm."""
    jammed: int | None = None
    """How badly its Missiles are jammed this round, once one has struck."""
    spare_berths: Count = 0
    """For Fighters that came without a carrier."""
    security: Level = 0
    academy: Level = 0
    gains: tuple[Gain, ...] = ()
    empire: Empire | None = None
    empire_key: int = 0
    withdrew: bool = False
    """Its last ships in the line left by retreating."""
    situation: RoundStart | None = None
    """Kept only at the pace that asks when it changes."""
    origin: SavedFleet | None = None
    """The saved fleet that it brought, as it was then."""
    targets: tuple[int, ...] = ()
    """For an ally: the enemy's line, in the order that its own orders shoot at it."""
    fled: tuple[Squadron, ...] = ()
    """What left before it could be seen."""
    detachment: Detachment | None = None
    """Set if its fleet is Groups from its empire's roster."""
    set_aside: tuple[Name, ...] = ()
    """Cards that left its hand outside this battle, and come back if that is undone."""

    def set_orders(self, **changes: object) -> None:
        self.orders = replace(self.orders, **changes)


class PickKind(StrEnum):
    MINES = "mines"
    SCREEN = "screen"
    SUPPORT = "support"
    TROOPS_LOST = "troops-lost"
    FIGHTERS_LOST = "fighters-lost"
    LANDING = "landing"
    GARRISON = "garrison"
    PROTECTED = "protected"
    BLOWN_UP = "blown-up"
    CHEAPEST_PREY = "cheapest-prey"
    DEAREST_PREY = "dearest-prey"


class UnitPick(Struct, frozen=True, tag="Allotment"):
    """An owner must pick some units."""

    kind: PickKind = field(name="matter")
    owner: OwnerNumber = field(name="side")
    left: Count


class Claim(Struct, frozen=True, tag=True):
    """An owner must pick tech to gain."""

    owner: OwnerNumber = field(name="side")
    offered: dict[Tech, Level]
    left: Count
    source: str = ""


class Wave(Struct, frozen=True):
    """Reinforcements, known only to the seat that prepared them."""

    owner: OwnerNumber = field(name="side")
    round: int
    fleet: Fleet
    author: SeatId


class PausedVolley(Struct, frozen=True):
    """The rest of a volley that was stopped between two shots."""

    target: str
    shots: Count


class HeldHit(Struct, frozen=True):
    """A die that has hit, and does nothing until its target's owner has chosen whether to stop it."""

    firer: str
    target: str
    face: Annotated[int, Meta(ge=1, le=10)]


T = TypeVar("T", InPlay, Figures)


class Reuse(Protocol):
    def __call__(self, value: T, /) -> T:
        """Return the value, or an equal one from which more has already been worked out."""


class Watch(Protocol):
    def round_opens(self, battle: "Battle") -> None: ...

    def volley_rolled(self, side: int, damage: int, needs: int, dice: int, low: int) -> None:
        """Of these `dice` at a side, `low` showed `needs` or less, before any card stepped in."""


class Battle(Struct, omit_defaults=True, dict=True):
    options: Scenario
    """Without its fleets, terrain and colony."""
    units: tuple[Unit, ...]
    militia: Design
    sides: tuple[Owner, Owner]
    groups: list[Group]
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=len(Terrain))] = ()
    colony: DefendedColony | None = None
    starting_cp: Count = 0
    fate: Fate = Fate.STANDING
    planet: bool = False
    attended: bool = True
    """The one switch of a simulation, which waits for nobody and keeps nothing for show."""
    stage: Stage = field(default=Stage.MUSTER, name="step")
    phase: Phase = Phase.MUSTER
    round: Annotated[int, Meta(ge=0, le=101)] = 0
    waiting: tuple[OwnerNumber, ...] = ()
    """Who has still to confirm orders."""
    pending: tuple[UnitPick | Claim, ...] = ()
    """Choices to settle before the next stage."""
    order: tuple[Slot, ...] = ()
    reorder: bool = True
    cursor: Total = 0
    victims: tuple[Count, ...] = ()
    """The hulls that the firing Group has taken so far."""
    raiders: bool = False
    """Some Group in the line has a cloak."""
    landed: bool = False
    bombarded: bool = False
    space_winner: SideIndex | None = None
    waves: tuple[Wave, ...] = ()
    strikes: tuple[Strike, ...] = ()
    result: Result | None = None
    allies: dict[Annotated[int, Meta(ge=2, lt=len(OWNER_SEATS))], Owner] | None = None
    """By owner number."""
    captor: OwnerNumber = ATTACKING
    """Which attacker has the colony, once it is captured."""
    deck: tuple[Card, ...] = ()
    """The library's cards, as `units` are its units."""
    table: tuple[Card, ...] = ()
    """The Scenario cards."""
    cards: InPlay = NO_CARDS
    """Dealt once every fleet is ready."""
    used: tuple[str, ...] = ()
    """A key for each use of a special that has a limit."""
    used_now: tuple[str, ...] = ()
    """Those of this round."""
    fallen: tuple[str, ...] = ()
    """The Group of each unit shot down this round, if some card wants to know."""
    devoured: bool = False
    """A monster has destroyed the planet."""
    fallen_earlier: Total = 0
    """How many of `fallen` fell before the turn under way."""
    paused: PausedVolley | None = None
    """Only a simulation is ever paused."""
    held_hit: HeldHit | None = None

    @cached_property
    def reuse(self) -> Reuse:
        """A battle keeps nothing. A simulation puts its cache here."""
        return lambda value: value

    @cached_property
    def watch(self) -> Watch | None:
        """A simulation that measures luck puts its observer here."""
        return None

    @cached_property
    def figures(self) -> Figures:
        """Whatever changes one of the things listed here must then call `drop_figures`."""
        groups = [
            (
                g.mark,
                g.design,
                g.status.design if g.status.hides_tech else None,
                g.ally,
                g.cloaked,
                g.status.matched,
                g.prize or g.status.prize,
            )
            for g in self.groups
        ]
        planet, shattered = self.planet or self.colony is not None, self.fate is Fate.SHATTERED
        since = self.cards.last_change(self.round)
        return self.reuse(
            Figures(self.cards, self.phase, since, self.terrain, planet, shattered, tuple(groups))
        )

    def drop_figures(self) -> None:
        self.__dict__.pop("figures", None)

    def set_cards(self, held: Sequence[Held]) -> None:
        self.cards = self.reuse(InPlay(tuple(held))) if held else NO_CARDS
        self.drop_figures()

    def set_phase(self, phase: Phase) -> None:
        self.phase = phase
        self.drop_figures()

    def set_design(self, group: Group, design: Design) -> None:
        """Give a Group a design, and its Missiles theirs."""
        group.design = design
        if design.missile:
            self.groups[group.partner].design = missile_of(design)
        self.drop_figures()

    def copy(self) -> "Battle":
        attacker, defender = self.sides
        made = replace(self)
        made.sides, made.groups = (replace(attacker), replace(defender)), list(map(replace, self.groups))
        if self.allies:
            made.allies = {number: replace(ally) for number, ally in self.allies.items()}
        if not self.attended:
            made.__dict__ = self.__dict__.copy()
        return made

    @property
    def owners(self) -> tuple[int, ...]:
        """Every owner's number, the attackers' first."""
        return tuple(sorted((*SIDES, *self.allies), key=lambda n: (n % 2, n))) if self.allies else SIDES

    def owners_of(self, side: int) -> tuple[int, ...]:
        return tuple(number for number in self.owners if number % 2 == side) if self.allies else (side,)

    def owner(self, number: int) -> Owner:
        """Rules that run every turn read `sides` themselves unless there is an ally, as that is faster."""
        return self.allies[number] if number > 1 and self.allies else self.sides[number]

    def owner_at(self, seat: SeatId) -> int | None:
        return next((number for number in self.owners if OWNER_SEATS[number] == seat), None)

    def lent(self, key: int) -> list[tuple[int, Empire]]:
        """Return each owner that has been lent this empire, with its copy."""
        owners = ((number, self.owner(number)) for number in self.owners)
        return [(number, one.empire) for number, one in owners if one.empire and one.empire_key == key]

    def side_name(self, side: int) -> str:
        """Return the names of the side's owners, or what they share if they are only numbered."""
        names = [self.owner(number).name for number in self.owners_of(side)]
        stem = names[0].removesuffix(" 1")
        if len(names) == 1 or not all(name.startswith(stem) for name in names):
            return " & ".join(names)
        return f"The {SEATS[side]}s" if stem.lower() == SEATS[side] else stem

    def owned(self, owner: int) -> Iterator[Group]:
        """Yield the owner's Groups that are still at the battle."""
        ally, side = divmod(owner, 2)
        return (group for group in self.groups if group.count and group.side == side and group.ally == ally)

    def groups_of(self, owner: int) -> list[Group]:
        """Return every Group that the owner has had in the battle, even those with nothing left."""
        ally, side = divmod(owner, 2)
        return [group for group in self.groups if group.side == side and group.ally == ally]

    def hosts_of(self, held: Held) -> list[Group]:
        """Return the Groups that carry a card, even those with nothing left."""
        return [group for group in self.groups if group.mark in held.hosts]

    def line_of(self, owner: int) -> list[Group]:
        """Return the owner's part of its side's line."""
        line = self.line(owner % 2)
        return [group for group in line if group.owner == owner] if self.allies else line

    def targets_of(self, owner: int) -> tuple[int, ...]:
        """Return the enemy's line by index, in the order that the owner shoots at it."""
        return self.owner(owner).targets if owner > 1 else self.sides[1 - owner].line

    def line(self, side: int) -> list[Group]:
        """The side's Groups that are still in the present fight, by mark: their ranking is a secret."""
        groups = self.groups
        return [groups[index] for index in sorted(self.sides[side].line) if groups[index].count]

    def ships(self, side: int) -> list[Group]:
        """Return the side's line without its Missiles in flight."""
        return [group for group in self.line(side) if not group.design.guided]

    def present(self, side: int) -> Iterator[Group]:
        return (group for group in self.groups if group.count and group.side == side)

    def marked(self, mark: str) -> Group:
        return next(group for group in self.groups if group.mark == mark)

    def asks(self, owner: int) -> bool:
        """Whether the owner makes every choice itself."""
        return self.attended and self.owner(owner).orders.pace is Pace.EVERY_CHOICE
