"""A sheet as far as it has been worked out."""

from collections import Counter
from copy import copy

from msgspec import Struct, field
from msgspec.structs import replace

from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Estate
from bot.space_empires.economy.model.ledger import NOTHING, Account, Line, Purse, line
from bot.space_empires.economy.model.limits import Limit, against
from bot.space_empires.economy.model.pieces import EmpireGroup


class Yard(Struct, frozen=True):
    """The Shipyard capacity of one place, in hull points."""

    place: str
    capacity: float
    used: float = 0


class Worksheet(Struct, kw_only=True):
    catalogue: Catalogue
    opened: Estate
    """As the phase found it."""
    estate: Estate
    """As the orders so far leave it. Its savings are what is left to spend."""
    waived: frozenset[Limit] = frozenset()
    lines: tuple[Line, ...] = ()
    shipyards: dict[str, int] = field(default_factory=dict)
    """Those that can build, by `place_key`."""
    used: Counter[tuple[str, str]] = field(default_factory=Counter)
    """What has been used of each allowance, by its name and its place or tech."""

    def copy(self) -> "Worksheet":
        made = copy(self)
        made.used = self.used.copy()
        return made

    def enter(self, account: Account, text: str, change: Purse = NOTHING) -> None:
        self.lines = (*self.lines, line(account, text, change))
        self.estate = replace(self.estate, savings=self.estate.savings + change)

    def pay(self, account: Account, text: str, price: Purse) -> None:
        held = self.estate.savings.points()
        for currency, points in price.points().items():
            if points > held[currency]:
                cause = f"{text} costs {points} {currency}, with {held[currency]} left"
                rule, instead = _SHORT[currency]
                raise against(
                    Limit.FUNDS,
                    "7.4" if account is Account.BID and currency == "CP" else rule,
                    cause,
                    instead,
                )
        self.enter(account, text, -price)

    def require(self, holds: object, limit: Limit, rule: str, cause: str, instead: str) -> None:
        """Refuse unless this holds, or the limit is waived."""
        if not holds and limit not in self.waived:
            raise against(limit, rule, cause, instead)

    def level(self, key: str) -> int:
        return self.catalogue.level(self.estate, key)

    def research_price(self, points: int) -> Purse:
        return Purse(rp=points) if self.catalogue.options.facilities else Purse(points)

    def was_there(self, group: EmpireGroup) -> bool:
        """Return whether the Group is older than this phase."""
        return group.id <= self.opened.last_id


_SHORT = {
    "CP": ("7.5.1", "Take something off the sheet."),
    "RP": ("36.4", "Only RP buys tech: research less."),
    "LP": ("36.5.1", "Bids are made in LP: bid less."),
}
