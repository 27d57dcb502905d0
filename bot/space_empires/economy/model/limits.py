"""The rules that can stand in a player's way, each by name. Most can be waived with a reason."""

from enum import StrEnum

from bot.rules.core.names import visible
from bot.rules.core.refusals import IllegalChoice, PastLimit

MOST_GROUPS = 200
MOST_COLONIES = 100
MOST_PHASES = 60
MOST_PLAYERS = 8
MOST_ORDERS = 100
"""On one sheet."""
MOST_ENTRIES = 300
"""In the books between two phases."""
MOST_AT_ONCE = 60
"""Units or grants in one order."""
MOST_POINTS = 9999
LONGEST_PLACE = 40
LONGEST_REASON = 120
LONGEST_LINE = 240


class Limit(StrEnum):
    FUNDS = "funds"
    TECH_ORDER = "tech-order"
    TECH_NEEDS = "tech-needs"
    BARRED = "barred"
    GEARING = "gearing"
    GRANTS = "grants"
    UNIT_NEEDS = "unit-needs"
    CAPACITY = "capacity"
    COLONY = "colony"
    TROOPS = "troops"
    FREE_UNITS = "free-units"
    COUNTERS = "counters"
    FACILITIES = "facilities"
    SAME_PLACE = "same-place"
    SHIPYARD = "shipyard"
    BARREN = "barren"
    SPOILS = "spoils"
    UNIFORMITY = "uniformity"
    GROUP_SIZE = "group-size"
    CREW = "crew"
    IN_BATTLE = "in-battle"
    ROLLED = "rolled"
    LEVELS = "levels"
    UPGRADE = "upgrade"

    @property
    def label(self) -> str:
        return _LABELS[self]

    @property
    def waivable(self) -> bool:
        return self not in _FIRM


_FIRM = (
    Limit.FUNDS,
    Limit.UNIFORMITY,
    Limit.GROUP_SIZE,
    Limit.CREW,
    Limit.IN_BATTLE,
    Limit.ROLLED,
    Limit.LEVELS,
    Limit.UPGRADE,
)
_LABELS = {
    Limit.FUNDS: "points to spend",
    Limit.TECH_ORDER: "one level a phase",
    Limit.TECH_NEEDS: "what a tech needs",
    Limit.BARRED: "what a card forbids",
    Limit.GEARING: "research gearing",
    Limit.GRANTS: "the limit on grants",
    Limit.UNIT_NEEDS: "what a unit needs",
    Limit.CAPACITY: "Shipyard capacity",
    Limit.COLONY: "what a colony can build",
    Limit.TROOPS: "a colony's troops",
    Limit.FREE_UNITS: "the limit on free units",
    Limit.COUNTERS: "the counter limit",
    Limit.FACILITIES: "where a Facility can go",
    Limit.SAME_PLACE: "being in one hex",
    Limit.SHIPYARD: "being at a Shipyard",
    Limit.BARREN: "the need for Terraforming",
    Limit.SPOILS: "the bar on captured tech",
    Limit.UNIFORMITY: "one type and tech in a Group",
    Limit.GROUP_SIZE: "a Group's size",
    Limit.CREW: "a Group's Crew",
    Limit.IN_BATTLE: "one battle at a time",
    Limit.ROLLED: "a rolled die stands",
    Limit.LEVELS: "the order of levels",
    Limit.UPGRADE: "what can be upgraded",
}


class AgainstRules(IllegalChoice):
    """A rule of the game forbids it. If `limit.waivable`, the player may do it anyway, with a reason."""

    limit: Limit


def against(limit: Limit, rule: str, cause: str, instead: str) -> AgainstRules:
    """Return a refusal that ends its `cause` with the section of the Master Rule Book, if there is one."""
    refusal = AgainstRules(f"{cause} (rule {rule})." if rule else f"{cause}.", instead)
    refusal.limit = limit
    return refusal


def checked_reason(reason: str) -> str:
    reason = one_line(reason)
    if not reason:
        raise IllegalChoice("That needs a reason, which goes in your books.", "Say why in a few words.")
    if len(reason) > LONGEST_REASON:
        raise PastLimit(f"A reason has up to {LONGEST_REASON} characters.", "Shorten it.")
    return reason


def checked_place(place: str) -> str:
    place = one_line(place)
    if len(place) > LONGEST_PLACE:
        raise PastLimit(f"A place has up to {LONGEST_PLACE} characters.", "Shorten it.")
    return place


def one_line(text: str) -> str:
    """Return typed text with single spaces, and without what cannot be stored or shown."""
    return " ".join(visible(text).split()).encode(errors="replace").decode()
