"""Several events as one run of sentences, without saying anything twice."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.burn_bryte.narration.events.lines import fate, line
from bot.burn_bryte.narration.names import names, subject
from bot.burn_bryte.rules.enums import Harm, Side
from bot.burn_bryte.rules.model.events.base import ShipEvent
from bot.burn_bryte.rules.model.events.harm import Damaged, Fell, ShipHarmed
from bot.burn_bryte.rules.model.events.rounds import Arrived, Entrance, Moved
from bot.narration.english import agree, grouped, joined, label, only


def passage(events: Sequence[ShipEvent]) -> str:
    """The events in order. A blow that fells a token is told with the fall."""
    told: list[str] = []
    for kind, group in groupby(_with_killing_blows(events), lambda pair: type(pair[0])):
        pairs = list(group)
        run = [event for event, _ in pairs]
        if kind is Moved:
            told += _moves(only(Moved, run))
        elif kind is Arrived:
            told += _arrivals(only(Arrived, run))
        elif kind is ShipHarmed:
            told += _harms(only(ShipHarmed, run))
        elif kind is Fell:
            told += (_fall(fall, blow) for fall, blow in pairs if isinstance(fall, Fell))
        else:
            told += map(line, run)
    return joined(*told, by=" ")


def _with_killing_blows(events: Sequence[ShipEvent]) -> list[tuple[ShipEvent, Damaged | None]]:
    """Each event, and for a token's fall the blow just before it, which is then not listed by itself."""
    found: list[tuple[ShipEvent, Damaged | None]] = []
    for before, event in zip([None, *events], events, strict=False):
        felled = isinstance(event, Fell) and event.who.side is not Side.CREW and event.who
        if isinstance(before, Damaged) and before.who == felled:
            found[-1] = event, before
        else:
            found.append((event, None))
    return found


def _fall(fall: Fell, blow: Damaged | None) -> str:
    return f"{subject(fall.who)} takes {blow.amount} damage and {fate(fall)}." if blow else line(fall)


def _moves(moves: Sequence[Moved]) -> Iterator[str]:
    for place, same in grouped(moves, lambda move: move.place).items():
        yield f"{names(move.who for move in same)} {agree(len(same), 'moves', 'move')} to {label(place)}."


def _arrivals(arrivals: Sequence[Arrived]) -> Iterator[str]:
    for (how, place), same in grouped(arrivals, lambda one: (one.how, one.place)).items():
        who = names(one.who for one in same)
        if len(same) == 1:
            yield line(same[0])
        elif how is Entrance.INVADED:
            yield f"{who} break into MI space."
        elif how is Entrance.DEFENDING:
            yield f"{who} stand in the way ({label(place)})."
        else:
            yield f"{who} {'come aboard' if how is Entrance.BOARDED else 'arrive'} ({label(place)})."


def _harms(harms: Sequence[ShipHarmed]) -> Iterator[str]:
    if to_mi := [one for one in harms if one.harm is Harm.MI]:
        dice = ", ".join(str(one.face) for one in to_mi if one.face)
        yield f"The MI drops to **{to_mi[-1].mi_health} Health**{dice and f' (d6: {dice})'}."
    yield from (line(one) for one in harms if one.harm is not Harm.MI)
