"""A round's events ranked by importance, to choose its headline and the battle's turning points."""

from collections.abc import Iterator, Sequence

from bot.burn_bryte.narration import objectives
from bot.burn_bryte.narration.events.lines import line
from bot.burn_bryte.narration.names import name, names, subject
from bot.burn_bryte.rules.enums import Aim, Ending, Harm, Rating, Side, Task
from bot.burn_bryte.rules.model import play
from bot.burn_bryte.rules.model.actors import MI, SHIP
from bot.burn_bryte.rules.model.events.base import Who
from bot.burn_bryte.rules.model.events.harm import (
    ActorFate,
    Damaged,
    Fell,
    Restored,
    RoomChange,
    RoomChanged,
    ShipHarmed,
    ShipHit,
)
from bot.burn_bryte.rules.model.events.missions import Freed, Latched, ObjectiveNews, PrizeHeld
from bot.burn_bryte.rules.model.events.rounds import (
    Arrived,
    BattleEnded,
    CockpitHeld,
    Docked,
    Entrance,
    Missed,
    ShakenOff,
    Stopped,
    Surprised,
)
from bot.burn_bryte.rules.model.events.turns import Rolled
from bot.burn_bryte.rules.model.state import View
from bot.narration.english import agree, count, grouped, joined, label, listing, only
from bot.narration.news import News, Weight
from bot.rules.core.events import Event

_ENDING_HEADLINES = {
    Ending.VICTORY: "victory",
    Ending.ESCAPE: "a clean escape",
    Ending.ENEMY_SURRENDER: "the enemy yields",
    Ending.DARK: "the ship goes dark",
    Ending.SEIZED: "the ship is taken",
    Ending.CREW_DOWN: "the crew falls",
    Ending.CREW_SURRENDER: "the crew yields",
    Ending.PARLEY: "a truce",
    Ending.STALEMATE: "stalemate",
    Ending.ACHIEVED: "mission accomplished",
    Ending.THWARTED: "the mission fails",
}
_MENDING = {
    RoomChange.EXTINGUISHED: "put out the fire in",
    RoomChange.PATCHED: "patched",
    RoomChange.REPAIRED: "repaired",
}
_GIVING_UP = {
    ActorFate.SURRENDERED: (Weight.NOTABLE, "surrendered"),
    ActorFate.TURNED: (Weight.MAJOR, "changed sides"),
    ActorFate.TAKEN: (Weight.GRAVE, "was taken"),
}
_STRONG_RATINGS = (Rating.FORMIDABLE, Rating.EPIC)
LONG_SHOT = 0.3


def news(events: Sequence[Event], view: View) -> Iterator[News]:
    for ended in only(BattleEnded, events):
        yield News(Weight.DECISIVE, _ENDING_HEADLINES[ended.ending], line(ended))
    yield from _missions(events)
    yield from _casualties(events)
    yield from _boarding(events)
    yield from _mi_space(events, view)
    yield from _gunnery(events, view)
    yield from _ship_damage(events, view)
    yield from _defence(events)
    yield from _arrivals(events, view)
    yield from _minor_news(events)


def _arrived(events: Sequence[Event], *how: Entrance) -> list[Who]:
    return [one.who for one in only(Arrived, events) if one.how in how]


def _missions(events: Sequence[Event]) -> Iterator[News]:
    headlines = {
        ObjectiveNews.SET: (Weight.MAJOR, "a new objective"),
        ObjectiveNews.PROGRESSED: (Weight.ROUTINE, "headway"),
        ObjectiveNews.MET: (Weight.GRAVE, "an objective is met"),
        ObjectiveNews.FAILED: (Weight.GRAVE, "an objective is lost"),
    }
    for change in objectives.latest(events):
        yield News(*headlines[change.how], line(change))
    for freed in only(Freed, events):
        yield News(Weight.GRAVE, f"{name(freed.who)} is free", f"{subject(freed.who)} was **freed**.")
    for latched in only(Latched, events):
        yield News(Weight.MAJOR, "clamps on", f"The crew **docked** with {name(latched.who)}.")
    for held in only(PrizeHeld, events):
        room = label(held.room)
        yield News(Weight.GRAVE, f"their {room} is ours", f"The crew took the {room} of {name(held.who)}.")
    for fall in only(Fell, events):
        if fall.fate in _GIVING_UP:
            weight, did = _GIVING_UP[fall.fate]
            yield News(weight, f"{name(fall.who)} {did}", f"{subject(fall.who)} {did}.")


def _casualties(events: Sequence[Event]) -> Iterator[News]:
    ours = [fall for fall in only(Fell, events) if fall.who.side is not Side.ENEMY]
    dead = [fall.who for fall in ours if fall.fate is ActorFate.DEAD]
    down = [fall.who for fall in ours if fall.fate is ActorFate.DOWN and fall.who not in dead]
    lost = [fall.who for fall in ours if fall.who.side is Side.ALLY and fall.fate is not ActorFate.FLED]
    if dead:
        yield News(Weight.GRAVE, "a death in the crew", f"{names(dead)} **died**.")
    if down:
        headline = f"{name(down[0])} goes down" if len(set(down)) == 1 else "the crew is falling"
        yield News(Weight.MAJOR, headline, f"{names(down)} went **down**.")
    if lost:
        yield News(
            Weight.MAJOR, "an ally is lost", f"{names(lost)} {agree(len(lost), 'was', 'were')} **lost**."
        )


def _boarding(events: Sequence[Event]) -> Iterator[News]:
    for held in only(CockpitHeld, events):
        if 0 < held.rounds < held.needed:
            room = label(held.room)
            yield News(Weight.GRAVE, f"boarders in the {room}", f"Boarders **took the {room}**.")
    if dockers := [docked.who for docked in only(Docked, events)]:
        troops = _arrived(events, Entrance.BOARDED)
        aboard = f", and {count(len(troops), 'boarder')} came through the airlock" if troops else ""
        yield News(Weight.GRAVE, "boarded!", f"{names(dockers)} **docked**{aboard}.")
    for shaken in only(ShakenOff, events):
        yield News(Weight.NOTABLE, "shaken loose", f"{subject(shaken.actor)} shook off {name(shaken.who)}.")


def _mi_space(events: Sequence[Event], view: View) -> Iterator[News]:
    if intruders := _arrived(events, Entrance.INVADED):
        text = f"{count(len(intruders), 'intruder')} broke into **MI space**."
        yield News(Weight.MAJOR, "the MI is invaded", text)
    if torn := sum(hit.amount for hit in only(Damaged, events) if hit.who.mark == MI):
        text = f"Intruders dealt the MI {torn} damage."
        yield News(_mi_weight(view), "the MI under attack", text)


def _mi_weight(view: View) -> Weight:
    return Weight.MAJOR if 3 * view.ship.mi_health <= view.ship.most_mi_health else Weight.NOTABLE


def _gunnery(events: Sequence[Event], view: View) -> Iterator[News]:
    falls = [fall for fall in only(Fell, events) if fall.who.side is Side.ENEMY]
    kills = [fall for fall in falls if fall.fate in (ActorFate.DESTROYED, ActorFate.DARK)]
    ours = grouped(
        kills, lambda fall: fall.actor if fall.actor and fall.actor.side is not Side.ENEMY else None
    )
    feats = [
        f"{name(by)} took out {names((fall.who for fall in theirs), 2)}"
        if by
        else f"{names((fall.who for fall in theirs), 2)} fell"
        for by, theirs in ours.items()
    ]
    if len(feats) > 4:
        feats = [f"The enemy lost {names((fall.who for fall in kills), 4)}"]
    if kills:
        strong = [
            token for token in view.fallen if token.side is Side.ENEMY and token.rating in _STRONG_RATINGS
        ]
        star = play.who(strong[0]) if strong else kills[0].who
        headline = f"{name(star)} falls" if strong or len(kills) == 1 else f"{len(kills)} enemies fall"
        weight = Weight.MAJOR if strong or len(kills) > 2 else Weight.NOTABLE
        yield News(weight, headline, f"{'; '.join(feats)}.")
    if fled := [fall.who for fall in falls if fall.fate is ActorFate.FLED]:
        yield News(Weight.NOTABLE, "the enemy runs", f"{names(fled)} fled.")
    hits = [hit.who for hit in only(Damaged, events) if hit.who.side is Side.ENEMY and not hit.immune]
    if scarred := [who for who in dict.fromkeys(hits) if view.find(who.mark)]:
        text = f"{names(scarred)} {agree(len(scarred), 'was hit but fights', 'were hit but fight')} on."
        yield News(Weight.ROUTINE, "trading blows", text)


def _ship_damage(events: Sequence[Event], view: View) -> Iterator[News]:
    hits, harms = only(ShipHit, events), only(ShipHarmed, events)
    rooms = {harm: _rooms([one.room for one in harms if one.harm is harm]) for harm in Harm}
    soaked, total = sum(hit.absorbed for hit in hits), sum(hit.amount for hit in hits)
    lost = sum(one.harm is Harm.MI for one in harms)
    costs = [
        soaked and f"shields soaked {soaked}",
        lost and f"the MI lost {lost} Health",
        rooms[Harm.FIRE] and f"fire broke out in {rooms[Harm.FIRE]}",
        rooms[Harm.BREACH] and f"the hull was breached in {rooms[Harm.BREACH]}",
        rooms[Harm.MODULE] and f"{rooms[Harm.MODULE]} broke down",
    ]
    if harms:
        headline = (
            "fire aboard" if rooms[Harm.FIRE] else "hull breach" if rooms[Harm.BREACH] else "the ship is hit"
        )
        text = f"The ship took {total or len(harms)} damage: {joined(*costs, by='; ')}."
        yield News(Weight.MAJOR if len(harms) > 2 else _mi_weight(view), headline, text)
    elif soaked:
        yield News(Weight.ROUTINE, "the shields hold", f"The shields soaked {soaked} damage.")
    changes = only(RoomChanged, events)
    if spread := _rooms(
        [one.room for one in changes if one.change in (RoomChange.SPREAD, RoomChange.IGNITED)]
    ):
        yield News(Weight.NOTABLE, "the fire spreads", f"Fire reached {spread}.")


def _rooms(rooms: Sequence[str]) -> str:
    return listing(map(label, dict.fromkeys(rooms)), 2)


def _defence(events: Sequence[Event]) -> Iterator[News]:
    stops, misses = only(Stopped, events), only(Missed, events)
    dockers = [stop.who for stop in stops if stop.aim is Aim.DOCK]
    dockers += [miss.actor for miss in misses if miss.aim is Aim.DOCK and not miss.stopped and miss.actor]
    if dockers:
        yield News(Weight.NOTABLE, "boarders held off", f"{names(dockers)} tried to dock, and failed.")
    foiled = [stop for stop in stops if stop.aim is not Aim.DOCK and stop.actor]
    short = sum(miss.aim is Aim.ATTACK and not miss.stopped for miss in misses)
    verb = "evaded" if all(stop.task is Task.EVADE for stop in foiled) else "stopped"
    saves = joined(
        foiled
        and f"{names(stop.actor for stop in foiled if stop.actor)} {verb} {count(len(foiled), 'attack')}",
        short and f"{count(short, 'attack')} fell short",
        by="; ",
    )
    if saves:
        yield News(Weight.ROUTINE, "out of harm's way", f"{saves}.")


def _arrivals(events: Sequence[Event], view: View) -> Iterator[News]:
    for surprised in only(Surprised, events):
        who = "enemy" if surprised.side is Side.ENEMY else "crew"
        yield News(Weight.NOTABLE, "ambush", f"The {who} was caught unaware.")
    still_here = [who for who in _arrived(events, Entrance.REINFORCED) if view.find(who.mark)]
    for side, came in grouped(still_here, lambda who: who.side).items():
        headline = "enemy reinforcements" if side is Side.ENEMY else "help arrives"
        text = f"{names(came)} joined {'the enemy' if side is Side.ENEMY else 'the fight on your side'}."
        yield News(Weight.NOTABLE, headline, text)


def _minor_news(events: Sequence[Event]) -> Iterator[News]:
    won = [roll for roll in only(Rolled, events) if roll.passed and roll.chance <= LONG_SHOT]
    if best := min(won, key=lambda roll: roll.chance, default=None):
        text = f"{subject(best.actor)} pulled off a {best.chance:.0%} roll on {len(best.faces)} dice."
        yield News(Weight.ROUTINE, "against the odds", text)
    changes = [one for one in only(RoomChanged, events) if one.change in _MENDING and one.actor]
    mended = [
        f"{_MENDING[change]} {_rooms([one.room for one in same])}"
        for change, same in grouped(changes, lambda one: one.change).items()
    ]
    healed = [
        one.who
        for one in only(Restored, events)
        if one.who.side is Side.CREW and one.who.mark not in (MI, SHIP) and not one.shields
    ]
    if work := listing([*mended, f"healed {names(healed)}"] if healed else mended):
        yield News(Weight.ROUTINE, "damage control", f"The crew {work}.")
