"""A round's fire as one message, and the working behind any shot."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from bot.narration.english import count, grouped, joined, lines, listing, only, signed
from bot.narration.markdown import escape
from bot.rules.core.events import Event
from bot.space_empires.narration.lines import (
    aim,
    cause,
    colony_result,
    destroyed,
    faces,
    hits,
    line,
    remarks,
    result,
    tally,
)
from bot.space_empires.narration.names import group_name, marked, unit_list, whose
from bot.space_empires.rules.enums import Phase
from bot.space_empires.rules.model import events as ev

MOST_VOLLEYS = 20
"""With more than these, a message gives each side's totals for a class and leaves the dice to the log."""

_BY_GROUP = (ev.Fired, ev.Bombarded, ev.HeldFire, ev.Launched, ev.Retreated, ev.ExperienceRolled)


def turn_of(event: Event) -> str:
    match event:
        case ev.BattleEnded() | ev.BoardChanged():
            return ""
        case ev.Happening(phase=Phase.MUSTER):
            return Phase.APPROACH
        case ev.Happening():
            return event.phase
    return ""


def tell(events: Sequence[Event]) -> str:
    happenings = [event for event in only(ev.Happening, events) if _worth_telling(event)]
    crowded = sum(isinstance(event, _BY_GROUP) for event in happenings) > MOST_VOLLEYS
    told: list[str] = []
    for volley, run in groupby(happenings, lambda event: event.volley):
        told += [f"**Class {volley}**"] if volley else []
        these = list(run)
        said = _totals(these) if crowded else _in_full(these)
        told += (f"- {text}" if volley else text for text in said)
    return lines(*told)


def working(event: Event) -> str:
    match event:
        case ev.Fired():
            each = f" Each hit does {event.damage} damage." if event.damage > 1 and hits(event.shots) else ""
            return f"{aim(event)}: {_arithmetic(event)}. {result(event)}{each}{remarks(event.notes)}"
        case ev.Bombarded() if event.shots:
            outcome = colony_result(event) + remarks(event.notes)
            return f"{marked(event.firer)} at the colony: {_arithmetic(event)}. {outcome}"
    return line(event)


def _arithmetic(event: ev.Fired | ev.Bombarded) -> str:
    terms = [
        f"{signed(term.value)} {escape(term.label)}" if index else f"{escape(term.label)} {term.value}"
        for index, term in enumerate(event.terms)
    ]
    needs = f"needs {event.to_hit}" if event.to_hit > 0 else "cannot hit"
    if event.to_hit > max(0, sum(term.value for term in event.terms)):
        needs += " (a roll that low always hits)"
    return f"{' '.join(terms)}: {needs}, rolled {faces(event.shots)}"


def _worth_telling(event: ev.Happening) -> bool:
    failed = isinstance(event, ev.ExperienceRolled) and not event.promoted
    return not failed and not isinstance(event, ev.BattleEnded | ev.BoardChanged)


def _in_full(events: Sequence[ev.Happening]) -> Iterator[str]:
    for kind, run in groupby(events, type):
        if kind is ev.Removed:
            yield from _removals(only(ev.Removed, run))
        elif kind is ev.Landed:
            yield from _landings(only(ev.Landed, run))
        elif kind is ev.ExperienceRolled:
            yield from map(_promotion, only(ev.ExperienceRolled, run))
        else:
            yield from map(line, run)


def _promotion(event: ev.ExperienceRolled) -> str:
    assert event.promoted
    return f"{whose(event.group)}{marked(event.group)}: **promoted to {event.promoted.label}**."


def _landings(events: Sequence[ev.Landed]) -> Iterator[str]:
    for same in grouped(events, lambda event: (event.seat, event.drop_ships)).values():
        yield line(replace(same[0], groups=tuple(who for event in same for who in event.groups)))


def _removals(events: Sequence[ev.Removed]) -> Iterator[str]:
    for (why, seat), same in grouped(events, lambda event: (cause(event), event.group.seat)).items():
        yield f"{why}: {unit_list(event.group for event in same)} ({seat})."


def _totals(events: Sequence[ev.Happening]) -> Iterator[str]:
    yield from map(line, only(ev.RoundOpened, events))
    for seat, fire in grouped(only(ev.Fired, events), lambda event: event.firer.seat).items():
        shots = [shot for event in fire for shot in event.shots]
        dead = unit_list(destroyed(fire))
        yield f"{seat.title()}: {joined(tally(shots), dead and f'destroying **{dead}**')}."
    if shelling := only(ev.Bombarded, events):
        shots = [shot for event in shelling for shot in event.shots]
        whole = replace(shelling[-1], shots=tuple(shots))
        yield f"{count(len(shots), 'shot')} at the colony. {colony_result(whole)}"
    if missiles := [event.missiles for event in only(ev.Launched, events)]:
        yield f"Launched: {unit_list(missiles)}."
    leaving = [event.group for event in only(ev.Retreated, events) if not event.waiting]
    for seat, groups in grouped(leaving, lambda who: who.seat).items():
        yield f"The {seat} **withdraws** {unit_list(groups)}."
    if promoted := [group_name(event.group) for event in only(ev.ExperienceRolled, events)]:
        yield f"Promoted: {listing(promoted, 8)}."
    yield from _in_full([event for event in events if not isinstance(event, (*_BY_GROUP, ev.RoundOpened))])
