"""What was worth saying about a round of a fleet battle."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.narration.english import HOUSE_RULE, count, grouped, joined, label, listing, only
from bot.narration.news import News, Weight
from bot.rules.core.events import Event
from bot.rules.core.seats import SeatId
from bot.space_empires.narration.lines import destroyed, hits, line, tally
from bot.space_empires.narration.names import colony_size, cost_of, marked, other, side, unit_list, units
from bot.space_empires.rules.enums import ATTACKER, DEFENDER, SEATS, Ending, Fate, Phase
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.model.views import View

_COLONY = {
    Fate.DEFENDED: ("the colony holds", "{defender} **threw back the invasion**."),
    Fate.CAPTURED: ("the colony falls", "{attacker} **captured the colony**."),
    Fate.DESTROYED: ("the colony burns", "{attacker} **wiped out the colony**."),
    Fate.SHATTERED: ("a world shattered", "{attacker} **shattered the planet** into Asteroids."),
}
_ENDINGS = {
    Ending.DECOYS: ("only Decoys", "It was a bluff: one side had nothing but Decoys."),
    Ending.STALEMATE: ("stalemate", f"Nobody could finish the fight, so it stops here {HOUSE_RULE}."),
    Ending.SURRENDER: ("surrender", "The battle ended in surrender."),
    Ending.PARLEY: ("a truce", "Both sides agreed to stop."),
}
_STRANDED = {
    ev.Cause.NO_BERTH: ", left with no ship to ride",
    ev.Cause.UNESCORTED: ", left with no escort",
    ev.Cause.COLONY_LOST: " with the colony",
}
CAPITAL_SHIP = 20
"""The cost in CP from which one ship's loss is a headline."""


def news(events: Sequence[Event], view: View) -> Iterator[News]:
    yield from _decisions(events, view)
    yield from _prizes(events, view)
    yield from _cards(events, view)
    yield from _mines(events, view)
    yield from _mine_damage(events)
    yield from _stranded(events, view)
    yield from _storms(events, view)
    yield from _retreats(events, view)
    yield from _exchange(events, view)
    yield from _colony(events, view)
    yield from _rewards(events, view)


def beyond_losses(events: Sequence[Event], view: View) -> Iterator[News]:
    """Yield the news that the sides' summaries do not give, short of details that the volleys gave."""
    yield from _decisions(events, view)
    yield from _cards(events, view)
    yield from _mine_damage(events)
    yield from _storms(events, view)
    yield from _colony(events, view)
    yield from (item for item in _rewards(events, view) if item.weight > Weight.DETAIL)


def _decisions(events: Sequence[Event], view: View) -> Iterator[News]:
    nobody_left = any(decided.winner is None for decided in only(ev.SpaceDecided, events))
    if nobody_left:
        yield News(Weight.DECISIVE, "nobody is left", "Neither side has a ship left in the fight.")
    for ended in only(ev.BattleEnded, events):
        if ended.result.ending in _ENDINGS and not nobody_left:
            yield News(Weight.DECISIVE, *_ENDINGS[ended.result.ending])
    fates = [event.fate for event in events if isinstance(event, ev.ColonyDecided | ev.Bombarded)]
    if fates and fates[-1] in _COLONY:
        headline, text = _COLONY[fates[-1]]
        sides = {seat: side(view, seat, "The") for seat in SEATS}
        yield News(Weight.DECISIVE, headline, text.format_map(sides))
    for decided in only(ev.SpaceDecided, events):
        if winner := decided.winner:
            text = f"{side(view, winner, 'The')} **won the space battle**."
            weight = Weight.DECISIVE if view.result else Weight.GRAVE
            yield News(weight, f"space goes to {side(view, winner)}", text)


def _prizes(events: Sequence[Event], view: View) -> Iterator[News]:
    for seat, taken in grouped(only(ev.PrizeTaken, events), lambda event: event.boarder.seat).items():
        kept = unit_list(replace(event.victim, count=1) for event in taken if event.prize)
        blown = unit_list(replace(event.victim, count=1) for event in taken if not event.prize)
        actions = joined(
            kept and f"**captured** {kept}", blown and f"boarded {blown}, which blew up", by=" and "
        )
        yield News(
            Weight.MAJOR,
            "a prize is taken" if kept else "a prize blows itself up",
            f"{side(view, seat, 'The')} {actions}.",
        )


def _cards(events: Sequence[Event], view: View) -> Iterator[News]:
    def whose(event: ev.CardEvent) -> str:
        return label(event.ally) if event.ally else side(view, event.seat, "The")

    for owner, played in grouped(only(ev.CardPlayed, events), whose).items():
        actions = (
            f"cancelled {label(one.cancels)}" if one.cancels else f"played **{label(one.card)}**"
            for one in played
        )
        yield News(Weight.MAJOR, "", f"{owner} {listing(dict.fromkeys(actions), 4)}.")
    for owner, shown in grouped(only(ev.CardShown, events), whose).items():
        names = dict.fromkeys(f"**{label(one.card)}**" for one in shown)
        yield News(Weight.NOTABLE, "", f"{owner} showed {listing(names, 4)}.")
    yield from (News(Weight.NOTABLE, "", line(one)) for one in only(ev.Prescribed, events) if one.notable)
    for used in only(ev.CardUsed, events):
        yield News(Weight.NOTABLE if used.joins else Weight.DETAIL, "", line(used))
    for card, lost in grouped(
        (one for one in only(ev.Removed, events) if one.card), lambda one: one.card
    ).items():
        cause = label(card[:1].upper() + card[1:])
        yield News(Weight.MAJOR, "", f"{cause} destroyed {unit_list((one.group for one in lost), 3)}.")


def _mined(events: Sequence[Event]) -> list[ev.Who]:
    """What Mines destroyed, and the cargo that went with it."""
    removed = [event for event in only(ev.Removed, events) if event.phase is Phase.APPROACH]
    return [event.group for event in removed if event.cause in (ev.Cause.MINE, ev.Cause.NO_BERTH)]


def _mines(events: Sequence[Event], view: View) -> Iterator[News]:
    if mined := _mined(events):
        text = f"**Mines** cost {side(view, ATTACKER)} {_losses(mined)} before a shot was fired."
        yield News(
            Weight.MAJOR if cost_of(mined) >= CAPITAL_SHIP else Weight.NOTABLE, "into the minefield", text
        )


def _mine_damage(events: Sequence[Event]) -> Iterator[News]:
    for struck in only(ev.MineStruck, events):
        yield News(
            Weight.NOTABLE,
            "into the minefield",
            f"Mines did {struck.damage} damage to the {marked(struck.target)}.",
        )
    if swept := [event.group for event in only(ev.Removed, events) if event.cause is ev.Cause.SWEPT]:
        yield News(Weight.ROUTINE, "", f"Sweepers cleared {unit_list(swept)}.")


def _stranded(events: Sequence[Event], view: View) -> Iterator[News]:
    removed, mined = only(ev.Removed, events), _mined(events)
    stranded = [event for event in removed if event.cause in _STRANDED and event.group not in mined]
    for (seat, cause), same in grouped(stranded, lambda event: (event.group.seat, event.cause)).items():
        lost = unit_list((event.group for event in same), 3)
        yield News(Weight.ROUTINE, "", f"{side(view, seat, 'The')} lost {lost}{_STRANDED[cause]}.")


def _storms(events: Sequence[Event], view: View) -> Iterator[News]:
    for storm in only(ev.StormRolled, events):
        if storm.trapped:
            text = f"The Ion Storm **trapped** {side(view, storm.seat)}."
            yield News(Weight.MAJOR, "trapped in the storm", text)


def _retreats(events: Sequence[Event], view: View) -> Iterator[News]:
    leaving = [event.group for event in only(ev.Retreated, events) if not event.waiting]
    for seat, groups in grouped(leaving, lambda who: who.seat).items():
        text = f"{side(view, seat, 'The')} **withdrew** {unit_list(groups, 3)}."
        yield News(Weight.NOTABLE, "retreat", text)
    for came in only(ev.Reinforced, events):
        text = f"{unit_list(came.groups, 3)} arrived to help {side(view, came.seat)}."
        yield News(Weight.MAJOR, "reinforcements", text)


def _exchange(events: Sequence[Event], view: View) -> Iterator[News]:
    fire = [event for event in only(ev.Fired, events) if not event.boarding]
    dead = {seat: [who for who in destroyed(fire) if who.seat == seat] for seat in SEATS}
    worst_first = sorted(SEATS, key=lambda seat: (-cost_of(dead[seat]), -len(dead[seat])))
    if any(dead.values()):
        loser, winner = worst_first
        text = f"{side(view, loser, 'The')} lost {_losses(dead[loser])}"
        if dead[winner]:
            text += f"; {side(view, winner)} lost {_losses(dead[winner])}"
        elif not _mined(events) and not only(ev.PrizeTaken, events):
            text += " and destroyed nothing"
        heavy = cost_of(dead[loser]) >= max(CAPITAL_SHIP, 2 * cost_of(dead[winner]))
        ground = fire[0].phase is Phase.GROUND
        yield News(
            Weight.MAJOR if heavy else Weight.NOTABLE, _exchange_headline(view, dead, ground), f"{text}."
        )
    elif fire and not only(ev.SpaceDecided, events):
        if hits(shots := [shot for event in fire for shot in event.shots]):
            yield News(Weight.ROUTINE, "trading fire", f"{tally(shots)}, and nothing destroyed.")
        else:
            yield News(Weight.ROUTINE, "every shot goes wide", f"{count(len(shots), 'shot')}, and no hits.")
    if repelled := [one for one in only(ev.Fired, events) if one.boarding and not hits(one.shots)]:
        targets = listing(dict.fromkeys(marked(one.target) for one in repelled), 2)
        yield News(Weight.DETAIL, "", f"Boarders failed to take the {targets}.")


def _losses(dead: Sequence[ev.Who]) -> str:
    return f"{unit_list(dead, 3)} ({cost_of(dead)} CP)" if cost_of(dead) else unit_list(dead, 3)


def _exchange_headline(view: View, dead: dict[SeatId, list[ev.Who]], ground: bool) -> str:
    """How the exchange went, in a few words."""
    dearest = max((who for lost in dead.values() for who in lost), key=lambda who: who.cost)
    if dearest.cost >= CAPITAL_SHIP:
        return f"{label(dearest.name)} down"
    # Militia, aliens and Replicators cost nothing, so their fights are judged by numbers.
    by_number = ground or any(lost and not cost_of(lost) for lost in dead.values())
    toll = {
        seat: sum(who.count for who in lost) if by_number else cost_of(lost) for seat, lost in dead.items()
    }
    for seat in SEATS:
        if toll[seat] >= 2 * toll[other(seat)]:
            return f"a good round for {side(view, other(seat))}"
    return "blow for blow"


def _colony(events: Sequence[Event], view: View) -> Iterator[News]:
    shelling = only(ev.Bombarded, events)
    if shots := [shot for event in shelling for shot in event.shots]:
        before, after = shelling[0].cp_before, shelling[-1].cp_after
        if shelling[-1].fate in _COLONY or before == after:
            yield News(Weight.ROUTINE, "the colony endures", f"The bombardment scored {tally(shots)}.")
        else:
            cut = f"from {colony_size(before)} to {colony_size(after)} ({tally(shots)})"
            yield News(Weight.MAJOR, "fire from orbit", f"Bombardment cut the colony {cut}.")
    over_colony = any(end.phase is Phase.BOMBARDMENT for end in only(ev.RoundEnded, events))
    if over_colony and not shelling and not only(ev.Landed, events):
        yield News(Weight.ROUTINE, "guns silent", f"{side(view, ATTACKER, 'The')} left the planet alone.")
    for seat, landings in grouped(only(ev.Landed, events), lambda event: event.seat).items():
        text = f"{side(view, seat, 'The')} landed {unit_list(who for one in landings for who in one.groups)}."
        yield News(Weight.NOTABLE if seat == ATTACKER else Weight.ROUTINE, "troops land", text)
    for mustered in only(ev.MilitiaMustered, events):
        if mustered.count:
            text = f"{side(view, DEFENDER, 'The')} had raised {units('Militia', mustered.count)}."
            yield News(Weight.ROUTINE, "", text)


def _rewards(events: Sequence[Event], view: View) -> Iterator[News]:
    for (seat, ally), gains in grouped(only(ev.TechGained, events), lambda one: (one.seat, one.ally)).items():
        learned = listing(f"{gain.tech.label} {gain.level}" for gain in gains)
        yield News(
            Weight.NOTABLE, "", f"{label(ally) if ally else side(view, seat, 'The')} learned {learned}."
        )
    promotions = [
        f"{marked(event.group)} to {event.promoted.label}"
        for event in only(ev.ExperienceRolled, events)
        if event.promoted
    ]
    if len(promotions) > 3:
        yield News(Weight.DETAIL, "", f"{len(promotions)} Groups were promoted.")
    elif promotions:
        yield News(Weight.DETAIL, "", f"Promoted: {listing(promotions)}.")
