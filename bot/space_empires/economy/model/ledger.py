"""The accounts: a line for everything that came in or went out, and a page for each phase."""

from collections.abc import Iterable
from enum import StrEnum
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, field, json

from bot.rules.core.entries import Data
from bot.space_empires.economy.model.limits import LONGEST_LINE, MOST_ENTRIES, MOST_PHASES
from bot.space_empires.economy.model.orders import Order, Orders
from bot.space_empires.rules.units.production import TechLevels

Amount = Annotated[int, Meta(ge=-(10**8), le=10**8)]
Tally = Annotated[int, Meta(ge=0, le=10**8)]
PhaseNumber = Annotated[int, Meta(ge=0, le=MOST_PHASES)]
Salt = Annotated[str, Meta(max_length=128, pattern=r"^[0-9a-f]*\Z")]


class Purse(Data, frozen=True):
    cp: Amount = 0
    rp: Amount = 0
    lp: Amount = 0

    def __add__(self, other: "Purse") -> "Purse":
        return Purse(self.cp + other.cp, self.rp + other.rp, self.lp + other.lp)

    def __neg__(self) -> "Purse":
        return Purse(-self.cp, -self.rp, -self.lp)

    def points(self) -> dict[str, int]:
        return {"CP": self.cp, "RP": self.rp, "LP": self.lp}

    @property
    def total(self) -> int:
        return self.cp + self.rp + self.lp


NOTHING = Purse()


class Account(StrEnum):
    LOST = "lost"
    """Savings above the limit."""
    INCOME = "income"
    MAINTENANCE = "maintenance"
    BID = "bid"
    RESEARCH = "research"
    PURCHASE = "purchase"
    REFIT = "refit"
    ADJUSTMENT = "adjustment"
    NOTE = "note"


class Line(Data, frozen=True):
    account: Account = Account.NOTE
    text: Annotated[str, Meta(max_length=LONGEST_LINE)] = ""
    """Plain text, which may hold a player's own words."""
    change: Purse = NOTHING


def line(account: Account, text: str, change: Purse = NOTHING) -> Line:
    return Line(account, text if len(text) <= LONGEST_LINE else f"{text[: LONGEST_LINE - 1]}…", change)


def total(lines: Iterable[Line], *accounts: Account) -> Purse:
    """Return the sum of these accounts, or of them all."""
    return sum((one.change for one in lines if not accounts or one.account in accounts), NOTHING)


Entries = Annotated[tuple[Line, ...], Meta(max_length=MOST_ENTRIES)]


class Sheet(Data, frozen=True, kw_only=True):
    """The production sheet of a phase that is open."""

    phase: PhaseNumber = 1
    salt: Salt = ""
    orders: Orders = ()
    handed_in: bool = False

    @property
    def seal(self) -> str:
        return seal(self.phase, self.salt, self.orders)


class Page(Data, frozen=True, kw_only=True):
    """A phase that has closed."""

    phase: PhaseNumber = 1
    opening: Purse = NOTHING
    """What the page before closed with."""
    entries: Entries = ()
    """Refits and adjustments since then."""
    lines: Annotated[tuple[Line, ...], Meta(max_length=600)] = ()
    closing: Purse = NOTHING
    orders: Orders = ()
    salt: Salt = ""
    missed: bool = False
    """No sheet was handed in."""
    tech: TechLevels = field(default_factory=dict)
    colonies: Tally = 0
    fleet: Tally = 0
    """The printed cost of all its units."""

    @property
    def seal(self) -> str:
        return seal(self.phase, self.salt, self.orders)

    @property
    def bid(self) -> int:
        return -total(self.lines, Account.BID).total


def seal(phase: int, salt: str, orders: tuple[Order, ...]) -> str:
    """Return the SHA-256 of `sealed_text`, which can be posted without giving anything away."""
    return sha256(sealed_text(phase, salt, orders).encode()).hexdigest()


def sealed_text(phase: int, salt: str, orders: tuple[Order, ...]) -> str:
    return f"{salt}:{phase}:{json.encode(orders, order='deterministic').decode()}"
