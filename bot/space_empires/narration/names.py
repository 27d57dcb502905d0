"""What to call the sides, Groups and rounds of a fleet battle."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from bot.narration.english import label, listing, plural
from bot.rules.core.seats import SeatId
from bot.space_empires.rules.enums import ATTACKER, DEFENDER, Phase
from bot.space_empires.rules.model.events import Who
from bot.space_empires.rules.model.views import GroupToken, SideView, View

_SAME_IN_PLURAL = ("s", "militia", "infantry", "armor", "armour", " x")

Units = Who | GroupToken


def _inflected(name: str, number: int) -> str:
    last = name[-1:]
    counted = last.isascii() and last.isalpha() and not name.lower().endswith(_SAME_IN_PLURAL)
    return plural(name) if counted and number != 1 else name


def _how_many(name: str, number: int) -> str:
    """Return the number, or "1 unit of" before a name that is itself a plural, such as Space Marines."""
    plural_name = name.endswith("s") and not name.endswith(("ss", "us", "is"))
    return "1 unit of" if number == 1 and plural_name else str(number)


def type_name(name: str, number: int) -> str:
    """A type of unit, in the plural if English gives it one."""
    return label(_inflected(name, number))


def units(name: str, number: int) -> str:
    return f"{_how_many(name, number)} {type_name(name, number)}"


def plain_units(name: str, number: int) -> str:
    """Like `units`, for text that is not Markdown."""
    return f"{_how_many(name, number)} {_inflected(name, number)}"


def group_name(who: Units) -> str:
    """As in "CA#1" for a numbered counter, and else "A1"."""
    return label(who.counter) if who.counter else who.mark


def group(who: Units) -> str:
    """As in "3 Cruisers (A1)"."""
    return f"{_how_many(who.name, who.count)} {marked(who)}"


def marked(who: Units) -> str:
    """As in "Cruisers (A1)", where their number is beside the point."""
    return type_name(who.name, who.count) + (f" ({group_name(who)})" if who.mark else "")


def whose(who: Who) -> str:
    """Return "Attacker's " for a numbered counter, which unlike a mark could be on either side."""
    return f"{who.seat.title()}'s " if who.counter else ""


def unit_list(several: Iterable[Units], most: int = 4) -> str:
    """As in "2 Battleships and 9 Scouts": by type, dearest first."""
    totals: Counter[str] = Counter()
    for who in sorted(several, key=lambda who: -who.cost):
        totals[who.name] += who.count
    parts = [units(name, number) for name, number in totals.items()]
    if len(parts) > most + 1:
        parts[most:] = [f"{sum(list(totals.values())[most:])} others"]
    return listing(parts)


def marks(several: Iterable[Units]) -> str:
    """As in "A1, A4 to A9"."""
    runs: list[list[str]] = []
    for mark in dict.fromkeys(map(group_name, several)):
        last = runs[-1][-1] if runs else ""
        if last[1:].isdecimal() and mark == f"{last[0]}{int(last[1:]) + 1}":
            runs[-1].append(mark)
        else:
            runs.append([mark])
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)


def cost_of(several: Iterable[Units]) -> int:
    return sum(who.count * who.cost for who in several)


def is_cargo(token: GroupToken) -> bool:
    """Fighters on a Transport, which take no part in the fight."""
    return "aboard" in token.tech.split()


def other(seat: SeatId) -> SeatId:
    return DEFENDER if seat == ATTACKER else ATTACKER


def side_of(view: View, seat: SeatId) -> SideView:
    return view.attacker if seat == ATTACKER else view.defender


def renamed(view: View, names: Mapping[str, str]) -> View:
    attacker, defender = (replace(one, name=names.get(one.name, one.name)) for one in view.sides)
    return replace(view, attacker=attacker, defender=defender)


def side(view: View, seat: SeatId, the: str = "the") -> str:
    """A side by its own name, or as "the attacker" if it has none."""
    name = side_of(view, seat).name
    if name == f"The {seat}s":
        return f"{the} {seat}s"
    return f"{the} {seat}" if name.lower() == seat else label(name)


def title(fleet: SideView) -> str:
    plain = fleet.name.lower().rstrip(" 123") == fleet.seat
    return fleet.name.title() if plain else f"{label(fleet.name)}, {fleet.seat}"


def round_name(phase: Phase, number: int) -> str:
    return {
        Phase.MUSTER: "Fleets gather",
        Phase.APPROACH: "The fleets close",
        Phase.SPACE: f"Round {number or 1}",
        Phase.BOMBARDMENT: "Over the colony",
        Phase.GROUND: f"Ground round {number or 1}",
        Phase.OVER: "Battle over",
    }[phase]


def colony_size(cp: int) -> str:
    return f"{cp} CP" if cp else "0 CP, the smallest size"
