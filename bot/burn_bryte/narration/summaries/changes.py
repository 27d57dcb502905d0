"""What changed in a round, with a short line for each thing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.burn_bryte.narration import objectives
from bot.burn_bryte.narration.events.lines import line
from bot.burn_bryte.narration.names import name, names, quoted
from bot.burn_bryte.narration.summaries.totals import total_line
from bot.burn_bryte.rules.enums import Harm, Side, Task
from bot.burn_bryte.rules.model import play
from bot.burn_bryte.rules.model.actors import MI, SHIP, Actor, Crewmate
from bot.burn_bryte.rules.model.events.base import ShipEvent, Who
from bot.burn_bryte.rules.model.events.harm import (
    ActorFate,
    Damaged,
    Fell,
    RoomChange,
    RoomChanged,
    ShipHarmed,
)
from bot.burn_bryte.rules.model.events.missions import Freed, Latched, PrizeHeld
from bot.burn_bryte.rules.model.events.rounds import Arrived, BattleEnded, Docked, PhaseBegan
from bot.burn_bryte.rules.model.events.turns import (
    AbilityUsed,
    EscapeCharged,
    Failed,
    NovaGained,
    Rerolled,
    Rolled,
)
from bot.burn_bryte.rules.model.state import View
from bot.narration.english import grouped, joined, label, listing, only, out_of
from bot.narration.markdown import shorten
from bot.narration.news import Weight
from bot.rules.core.events import Event

LONGEST_QUOTE = 40

_TAKEN_OUT = Weight.GRAVE, "Taken out"
_GONE = {
    ActorFate.FLED: (Weight.NOTABLE, "Fled"),
    ActorFate.SURRENDERED: (Weight.MAJOR, "Surrendered"),
    ActorFate.TURNED: (Weight.MAJOR, "Changed sides"),
    ActorFate.TAKEN: (Weight.GRAVE, "Taken whole"),
}
_MENDED = (RoomChange.EXTINGUISHED, RoomChange.PATCHED, RoomChange.REPAIRED)


class ChangeLine(NamedTuple):
    weight: Weight
    text: str


def changes(events: Sequence[Event], view: View) -> list[ChangeLine]:
    """The round's changes, in the order in which they are read."""
    ended = (ChangeLine(Weight.DECISIVE, line(one)) for one in only(BattleEnded, events))
    # What the GM set up in the lobby is not the first round's doing.
    began = next((at for at, one in enumerate(events) if isinstance(one, PhaseBegan)), 0)
    parts = (_missions, _ship, _rooms, _crew, _enemies, _feats)
    found = [*ended, *(change for part in parts for change in part(events[began:], view))]
    return [change for change in found if change.text]


def _listed(weight: Weight, title: str, items: str) -> ChangeLine:
    return ChangeLine(weight, items and f"{title}: {items}")


def _missions(events: Sequence[Event], view: View) -> Iterator[ChangeLine]:
    for event in (*objectives.latest(events), *only(Freed, events), *only(PrizeHeld, events)):
        yield ChangeLine(Weight.GRAVE, line(event))
    yield _listed(Weight.MAJOR, "Docked with", names(one.who for one in only(Latched, events)))


def _ship(events: Sequence[Event], view: View) -> Iterator[ChangeLine]:
    if view.on_foot:
        return
    ship = view.ship
    health = ship.had_mi_health is not None and total_line(events, MI, ship.had_mi_health, ship.mi_health)
    shields = ship.had_shields is not None and total_line(events, SHIP, ship.had_shields, ship.shields)
    steady = f"MI Health **{out_of(ship.mi_health, ship.most_mi_health)}**"
    if health or shields:
        yield ChangeLine(Weight.DECISIVE, f"MI Health {health}" if health else steady)
        yield ChangeLine(Weight.GRAVE, f"Shields {shields or f'**{ship.shields}**'}")
    else:
        yield ChangeLine(Weight.DECISIVE, f"{steady}, shields **{ship.shields}**")
    if only(EscapeCharged, events):
        yield ChangeLine(Weight.ROUTINE, f"Escape charge {ship.charges} of {view.house.escape_charges}")


def _rooms(events: Sequence[Event], view: View) -> Iterator[ChangeLine]:
    harms, later = only(ShipHarmed, events), only(RoomChanged, events)

    def hit(harm: Harm) -> list[str]:
        return [f"{label(one.room)} (hit)" for one in harms if one.harm is harm]

    def caused(change: RoomChange, unaided: str) -> list[str]:
        same = (one for one in later if one.change is change)
        return [f"{label(one.room)} ({'failed roll' if one.actor else unaided})" for one in same]

    fires = hit(Harm.FIRE) + caused(RoomChange.IGNITED, "") + caused(RoomChange.SPREAD, "spread")
    yield _listed(Weight.MAJOR, "Caught fire", listing(fires, 2))
    yield _listed(Weight.MAJOR, "Breached", listing(hit(Harm.BREACH), 2))
    yield _listed(Weight.MAJOR, "Damaged", listing(hit(Harm.MODULE) + caused(RoomChange.DAMAGED, "fire"), 2))
    mended = dict.fromkeys(label(one.room) for one in later if one.change in _MENDED and one.actor)
    yield _listed(Weight.DETAIL, "Mended", listing(mended, 2))


def _crew(events: Sequence[Event], view: View) -> Iterator[ChangeLine]:
    ours: list[Actor] = [*view.crew, *view.allies, *(one for one in view.fallen if one.side is Side.ALLY)]
    for actor in ours:
        before = actor.most_health if actor.had_health is None else actor.had_health
        if working := total_line(events, actor.mark, before, actor.health):
            fate = ("dead" if actor.dead else "down") if isinstance(actor, Crewmate) else "lost"
            state = joined(f"{name(play.who(actor))}: Health {working}", not actor.health and f"**{fate}**")
            yield ChangeLine(Weight.MAJOR if actor.health else Weight.GRAVE, state)
        if soaked := sum(hit.absorbed for hit in only(Damaged, events) if hit.who.mark == actor.mark):
            yield ChangeLine(
                Weight.NOTABLE, f"{name(play.who(actor))}: shields soaked {soaked} ({actor.shields} left)"
            )


def _enemies(events: Sequence[Event], view: View) -> Iterator[ChangeLine]:
    falls = [fall for fall in only(Fell, events) if fall.who.side is Side.ENEMY]
    for (weight, title), gone in grouped(falls, lambda fall: _GONE.get(fall.fate, _TAKEN_OUT)).items():
        yield _listed(weight, title, names(one.who for one in gone))
    hits = [hit for hit in only(Damaged, events) if hit.who.side is Side.ENEMY and not hit.immune]
    struck = {hit.who.mark for hit in hits if hit.actor and hit.absorbed < hit.amount}
    weakened = (
        joined(name(play.who(one)), not one.health_hidden and f"({one.health} left)", by=" ")
        for one in view.enemies
        if one.mark in struck
    )
    yield _listed(Weight.ROUTINE, "Weakened", listing(weakened, 2))
    # The round's end has no post of its own, so only this tells what its hazards did to enemies.
    hazards = grouped((hit for hit in hits if not hit.actor), lambda hit: (hit.source, hit.amount))
    for (cause, amount), same in hazards.items():
        victims = names(hit.who for hit in same)
        yield ChangeLine(Weight.NOTABLE, f"{label(cause.capitalize())}: {amount} damage to {victims}")
    yield _listed(Weight.MAJOR, "Docked", names(one.who for one in only(Docked, events)))
    came = (
        one.who for one in only(Arrived, events) if one.who.side is not Side.CREW and view.find(one.who.mark)
    )
    for side, arrivals in grouped(came, lambda who: who.side).items():
        yield _listed(Weight.NOTABLE, "New enemies" if side is Side.ENEMY else "New allies", names(arrivals))


def _feats(events: Sequence[Event], view: View) -> Iterator[ChangeLine]:
    """Improvising and Nova Points, which no figure above need show."""
    for at, event in enumerate(events):
        match event:
            case Rolled(task=Task.IMPROVISE):
                result = "success" if _came_off(event, events[at + 1 :]) else "failed"
                words = quoted(shorten(event.words, LONGEST_QUOTE))
                yield ChangeLine(
                    Weight.NOTABLE, f"{joined(name(event.actor), 'improvised', words, by=' ')}: {result}"
                )
            case AbilityUsed(actor=Who(side=Side.CREW)):
                price = f" (−{event.cost} Nova)" if event.cost else ""
                yield ChangeLine(Weight.NOTABLE, f"{name(event.actor)} used {label(event.ability)}{price}")
    yield _listed(Weight.NOTABLE, "Earned a Nova Point", names(one.who for one in only(NovaGained, events)))


def _came_off(roll: Rolled, later: Sequence[Event]) -> bool:
    """Whether the roll passed, at once or by rerolls."""
    own = (one for one in only(ShipEvent, later) if one.actor == roll.actor)
    verdicts = (one for one in own if isinstance(one, Failed) or (isinstance(one, Rerolled) and one.passed))
    return roll.passed or isinstance(next(verdicts, None), Rerolled)
