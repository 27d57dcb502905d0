"""A Group in a battle, and what cards have done to it."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from bot.space_empires.rules.enums import MOST_ALLIES, MOST_UNITS, Experience
from bot.space_empires.rules.units.designs import Design, code
from bot.space_empires.rules.units.effects import Amount
from bot.space_empires.rules.units.fleets import CounterNumber, RosterId

LEGENDARY = int(Experience.LEGENDARY)


SideIndex = Annotated[int, Meta(ge=0, le=1)]


Count = Annotated[int, Meta(ge=0, le=4 * MOST_UNITS)]


Total = Annotated[int, Meta(ge=0, le=100_000)]


class Position(StrEnum):
    SPACE = "space"
    HIDDEN = "hidden"
    ABOARD = "aboard"
    SURFACE = "surface"
    ASIDE = "aside"
    """Kept out of the fight by a card or the terrain."""


class GroupSnapshot(Struct, frozen=True, array_like=True):
    count: Count = 0
    damage: Count = 0
    lost: Total = 0
    retreated: Total = 0


class CardStatus(Struct, frozen=True, omit_defaults=True):
    """What cards have done to one Group."""

    design: Design | None = None
    """Its own, while it fights as another."""
    hides_tech: bool = field(default=False, name="veiled")
    """The tech that `design` has over the one on show is still a secret."""
    prize: bool = False
    """It was captured in an earlier battle."""
    late: Annotated[int, Meta(ge=0, le=100)] = 0
    """The rounds that it misses."""
    matched: bool = False
    """The enemy's best Scanner just equals its cloak."""
    guards: tuple[str, ...] = field(default=(), name="wards")
    """For each of its ships with a Shield Projector, the mark of the Group with the ship that it guards."""
    holds: tuple[str, ...] = ()
    """Likewise for Tractor Beams."""
    bound_to: str = ""
    """The Group that it must fire at this round, with `bound` of its shots."""
    bound: Total = 0
    removed: Total = 0
    """How many of its losses took no shot."""
    fighters_downed: Total = 0
    """By a force's Point Defense, which improves with its kills."""
    lost_before_invasion: Total | None = None


NO_STATUS = CardStatus()


class Group(Struct, omit_defaults=True):
    mark: Annotated[str, Meta(pattern=r"^[AD][0-9]{1,5}m?\Z")]
    side: SideIndex
    design: Design
    count: Count
    """Still at the battle, in any position."""
    position: Position = field(default=Position.SPACE, name="post")
    experience: Annotated[int, Meta(ge=0, le=LEGENDARY)] = 0
    damage: Count = 0
    screened: Count = 0
    ready: Count = 0
    """Shots that it has left this round."""
    supported: Count = 0
    leaving: Count = 0
    """Fighters that will go when a carrier does."""
    lost: Total = 0
    captured: Total = 0
    retreated: Total = 0
    idle_until: int = -1
    """The last round in which it cannot fire."""
    partner: int = -1
    """The index of a boat's Missiles, or of a Missile's boats."""
    cloaked: bool = False
    declared: bool = False
    """Cloaked Raiders have chosen their stance."""
    known: bool = True
    """Its tech and experience are public."""
    promoted: bool = False
    prize: bool = False
    before: GroupSnapshot = GroupSnapshot()
    """As the latest round began."""
    unpromoted: Total = 0
    """How many of `retreated` had left before its promotion, and so are a level lower."""
    mustered: Annotated[int, Meta(ge=0, le=LEGENDARY)] | None = None
    """If it came in a saved fleet, the experience that was written for it."""
    ally: Annotated[int, Meta(ge=0, le=MOST_ALLIES)] = 0
    """Which of its side's allies owns it, or 0 for the side's first owner."""
    status: CardStatus = field(default=NO_STATUS, name="notes")
    extra_hits: Amount = 0
    extra_shots: Amount = 0
    counter: CounterNumber | None = None
    """The number on its counter, if its owner wrote one."""
    roster_id: RosterId = 0
    """Which Group of its empire's roster it is, or is a part of."""
    taken_out: Total = 0
    """How many of a roster's units a GM has removed, which are not lost."""

    @property
    def counter_name(self) -> str:
        """Such as "CA#1", or nothing if it has no number."""
        if self.counter is None:
            return ""
        unit = self.own_design.printed_unit
        return f"{unit.code or unit.name}#{self.counter}"

    @property
    def name(self) -> str:
        """What players call it: its counter's name, or else its mark."""
        return self.counter_name or self.mark

    @property
    def name_and_type(self) -> str:
        return self.counter_name or f"{self.mark} {code(self.design)}"

    @property
    def shots(self) -> int:
        """Each unit's, in this round."""
        return self.design.unit.shots + self.extra_shots

    @property
    def own_design(self) -> Design:
        """What its owner would write for it, though a card has it fight as something else."""
        return self.status.design or self.design

    def set_status(self, **changes: object) -> None:
        status = replace(self.status, **changes)
        self.status = NO_STATUS if status == NO_STATUS else status

    @property
    def was_captured(self) -> bool:
        """In this battle or an earlier one, so that its tech is not its owner's."""
        return self.prize or self.status.prize

    @property
    def lost_in_space(self) -> int:
        """Leaving out what fell in a ground fight, or with the colony."""
        earlier = self.status.lost_before_invasion
        return self.lost if earlier is None else min(self.lost, earlier)

    @property
    def owner(self) -> int:
        return self.side + 2 * self.ally

    @property
    def hit_points(self) -> int:
        design = self.design
        legendary = self.experience == LEGENDARY and design.seasoned and not design.guided
        return design.hull + legendary + self.extra_hits

    @property
    def experience_before_promotion(self) -> int:
        return max(0, self.experience - 1)
