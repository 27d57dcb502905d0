"""What a player can write on a production sheet. A place that is left empty is chosen by the sheet."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field

from bot.rules.core.entries import Data, Name
from bot.space_empires.economy.model.limits import (
    LONGEST_REASON,
    MOST_AT_ONCE,
    MOST_ORDERS,
    MOST_POINTS,
    Limit,
)
from bot.space_empires.economy.model.pieces import CounterNumber, EmpireGroup, Facility, Id, Place
from bot.space_empires.rules.enums import DIE, GROUP_SIZE
from bot.space_empires.rules.units.production import TechKey, TechLevel, TechLevels

Points = Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]
Count = Annotated[int, Meta(ge=1, le=MOST_AT_ONCE)]
Face = Annotated[int, Meta(ge=1, le=DIE)]
Reason = Annotated[str, Meta(min_length=1, max_length=LONGEST_REASON)]


class Bid(Data, frozen=True, tag="bid"):
    """A new one replaces the last."""

    amount: Annotated[int, Meta(ge=0, le=MOST_POINTS)] = 0


class Research(Data, frozen=True, tag="research"):
    tech: TechKey
    level: TechLevel = 0
    """0 is the next."""


class Grants(Data, frozen=True, tag="grants"):
    """Unpredictable research (33)."""

    tech: TechKey
    count: Count = 1
    rolls: Annotated[tuple[Face, ...], Meta(max_length=MOST_AT_ONCE)] = ()


class Wreck(Data, frozen=True, tag="wreck"):
    """Only `roll_wrecks` writes one."""

    place: Place
    roll: Face


class Buy(Data, frozen=True, tag="buy"):
    unit: Name
    count: Count = 1
    place: Place = ""
    number: CounterNumber = 0
    """The counter to join or to start. With 0, it joins a matching Group, or takes the lowest free one."""
    tech: TechLevels = field(default_factory=dict)
    """Any that is to be lower than the empire's."""
    free: bool = False
    """Free troops (21.5), or a card's gift."""


class Scuttle(Data, frozen=True, tag="scuttle"):
    """Frees a counter, after maintenance is paid."""

    group: Id
    count: Annotated[int, Meta(ge=0, le=GROUP_SIZE)] = 0
    """0 is the whole Group."""


class Scrap(Data, frozen=True, tag="scrap"):
    """One captured ship, for its tech (19.5.1)."""

    group: Id
    keep: bool = False
    """With a card that allows it, the ship is only studied."""


class BuildFacility(Data, frozen=True, tag="facility"):
    facility: Facility
    place: Place = ""


class RemoveFacility(Data, frozen=True, tag="remove-facility"):
    facility: Facility
    place: Place = ""


class KeepCard(Data, frozen=True, tag="keep-card"):
    """Pay for an Alien Technology (11.1)."""

    card: Name


class Equip(Data, frozen=True, tag="equip"):
    """Research the ability that an alternate empire drew for a type (24.2)."""

    unit: Name
    card: Name


class Redesign(Data, frozen=True, tag="redesign"):
    """Set the design of the empire's Unique Ship (41.1)."""

    design: EmpireGroup


class SheetFigure(StrEnum):
    CP = "cp"
    """This and the next two change what there is to spend, after maintenance."""
    RP = "rp"
    LP = "lp"
    INCOME = "income"
    MAINTENANCE = "maintenance"
    CAPACITY = "capacity"
    """In hull points, at a place."""
    PROGRESS = "progress"
    """What grants have rolled, with the tech in place of a place."""

    @property
    def label(self) -> str:
        return self.upper() if len(self) == 2 else self.value


class Adjust(Data, frozen=True, tag="adjust"):
    figure: SheetFigure
    amount: Points
    reason: Reason
    place: Place = ""


class Waive(Data, frozen=True, tag="waive"):
    """Lift one limit for this sheet."""

    limit: Limit
    reason: Reason


Order = (
    Bid
    | Research
    | Grants
    | Wreck
    | Buy
    | Scuttle
    | Scrap
    | BuildFacility
    | RemoveFacility
    | KeepCard
    | Equip
    | Redesign
    | Adjust
    | Waive
)
Orders = Annotated[tuple[Order, ...], Meta(max_length=MOST_ORDERS)]


def is_rolled(order: Order) -> bool:
    return isinstance(order, Wreck) or (isinstance(order, Grants) and bool(order.rolls))
