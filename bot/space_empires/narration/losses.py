"""A side's round in numbers that add up: what it had, what it lost and how, and what it has left."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.narration.english import count, grouped, joined, label, only
from bot.rules.core.events import Event
from bot.space_empires.narration.lines import kills, tally
from bot.space_empires.narration.names import cost_of, is_cargo, unit_list
from bot.space_empires.rules.enums import Phase, UnitKind, Zone
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.model.views import GroupToken, SideView
from bot.space_empires.rules.units.designs import ARMED

_GONE = (Zone.LOST, Zone.RETREATED, Zone.CLOAKED)
_SHOT_DOWN = "lost {}"
_REMOVALS = {
    ev.Cause.MINE: "lost {} to Mines",
    ev.Cause.NO_BERTH: "lost {} with no carrier",
    ev.Cause.UNESCORTED: "lost {} with no escort",
    ev.Cause.COLONY_LOST: "lost {} with the colony",
    ev.Cause.GARRISON: "left {} as the garrison",
    ev.Cause.DISBANDED: "sent {} home",
    ev.Cause.CARD: "lost {} with no shot fired",
}


class Movement(NamedTuple):
    """Units that left a side's fight, or joined it."""

    phrase: str
    units: ev.Who
    phase: Phase
    joins: bool = False
    costs: bool = True


def warships(fleet: SideView) -> list[GroupToken]:
    """Return the side's combat ships that are still in the battle."""
    return [token for token in fleet.tokens if _is_warship(token) and token.zone not in _GONE]


def troops(fleet: SideView) -> list[GroupToken]:
    """Return the side's units that are on the planet."""
    planetside = (Zone.SURFACE, Zone.SCREENED)
    return [token for token in fleet.tokens if token.kind is UnitKind.GROUND and token.zone in planetside]


def total(units: Sequence[GroupToken | ev.Who]) -> int:
    return sum(one.count for one in units)


def _is_warship(token: GroupToken) -> bool:
    return token.kind in ARMED and not is_cargo(token)


def side_summary(events: Sequence[Event], fleet: SideView, ground: bool, by_type: bool) -> str:
    """Return one side's line of a round summary. Without `by_type` it gives bare numbers, to save room."""
    kinds = {token.mark: token.kind for token in fleet.tokens}
    ships = {token.mark for token in fleet.tokens if _is_warship(token)}

    def counted(entry: Movement) -> bool:
        if ground:  # Militia that have gone home have no token.
            return (
                entry.phase is Phase.GROUND
                and kinds.get(entry.units.mark, UnitKind.GROUND) is UnitKind.GROUND
            )
        return entry.units.mark in ships

    own = [entry for entry in _movements(events) if entry.units.seat == fleet.seat]
    entries = list(filter(counted, own))
    left = troops(fleet) if ground else warships(fleet)
    now = total(left)
    was = now + sum(-entry.units.count if entry.joins else entry.units.count for entry in entries)
    changes = [
        phrase.format(_units([entry.units for entry in same], by_type, same[0].costs))
        for phrase, same in grouped(entries, lambda entry: entry.phrase).items()
    ]
    others = [
        entry.units
        for entry in own
        if entry.costs and not counted(entry) and kinds.get(entry.units.mark) is not UnitKind.MISSILE
    ]
    name = fleet.seat.title() if fleet.name.lower() == fleet.seat else label(fleet.name)
    if not (was or now):
        return f"**{name}**: lost {_units(others, by_type, True)}." if others else ""
    damaged = [token for token in left if token.damage]
    harm = f"({len(damaged)} damaged)"
    if damaged and now == 1:
        harm = f"({damaged[0].damage} of {damaged[0].hull} damage)"
    size = joined(count(now, "unit" if ground else "ship"), (harm if damaged else ""), by=" ")
    return joined(
        f"**{name}**: {size}" + (f", was {was}: {'; '.join(changes)}." if changes else "."),
        others and f"Also lost {unit_list(others, 2) if by_type else count(total(others), 'other unit')}.",
        _shooting(events, fleet),
        by=" ",
    )


def _units(units: Sequence[ev.Who], by_type: bool, costs: bool) -> str:
    told = unit_list(units, 2) if by_type else str(total(units))
    return f"{told} ({cost_of(units)} CP)" if costs and cost_of(units) else told


def _movements(events: Sequence[Event]) -> Iterator[Movement]:
    for event in only(ev.Happening, events):
        match event:
            case ev.Fired() if kills(event):
                yield Movement(_SHOT_DOWN, replace(event.target, count=kills(event)), event.phase)
            case ev.Removed() if event.cause in _REMOVALS:
                costs = event.cause is not ev.Cause.DISBANDED
                yield Movement(_REMOVALS[event.cause], event.group, event.phase, costs=costs)
            case ev.PrizeTaken():
                yield Movement("lost {} to boarders", event.victim, event.phase)
                if event.prize:
                    yield Movement("captured {}", event.prize, event.phase, joins=True, costs=False)
            case ev.Retreated(waiting=False):
                yield Movement("withdrew {}", event.group, event.phase, costs=False)
            case ev.Reinforced() | ev.CardUsed(joins=True):
                for group in event.groups:
                    yield Movement("joined by {}", group, event.phase, joins=True, costs=False)


def _shooting(events: Sequence[Event], fleet: SideView) -> str:
    shots = [shot for one in only(ev.Fired, events) if one.firer.seat == fleet.seat for shot in one.shots]
    bonus = any(opened.bonus == fleet.seat for opened in only(ev.RoundOpened, events))
    return f"{tally(shots)}{', with the Fleet Size Bonus' if bonus else ''}." if shots else ""
