"""The round summary and the closing post of a fleet battle."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from bot.narration.account import rounds
from bot.narration.english import count, grouped, joined, label, lines, listing, only, section
from bot.narration.luck import Trial, luck
from bot.narration.markdown import escape
from bot.narration.narrator import LOOKING_BACK
from bot.narration.news import MOST_WARNINGS, PHONE_LINES, News, Weight, phone_lines, ranked, turning_points
from bot.rules.core.events import Event
from bot.space_empires.narration.lines import line
from bot.space_empires.narration.losses import side_summary
from bot.space_empires.narration.names import (
    colony_size,
    group,
    group_name,
    round_name,
    side,
    title,
    unit_list,
)
from bot.space_empires.narration.news import beyond_losses, news
from bot.space_empires.narration.threats import threats
from bot.space_empires.rules.enums import DEFENDER, DIE, MOST_UNITS, Fate, Phase, Silhouette, UnitKind, Zone
from bot.space_empires.rules.model import events as ev
from bot.space_empires.rules.model.views import ColonyView, GroupToken, SideView, View
from bot.space_empires.rules.units.cards import IN_HAND

EVERY_TYPE = MOST_UNITS
_BETWEEN_GROUPS = re.compile(r", (?![^(]*\))")


def summary(events: Sequence[Event], view: View) -> str:
    """Return a round on one phone screen: how each side's numbers changed and why, and what threatens."""
    closed = only(ev.RoundEnded, events)
    phase, number = (closed[-1].phase, closed[-1].round) if closed else (view.phase, view.round)
    items = ranked(news(events, view))
    headline = next((item.headline for item in items if item.headline), "" if items else "a lull")
    heading = joined(f"### {round_name(phase, number)}", headline, by=": ")
    fought = phase in (Phase.APPROACH, Phase.SPACE, Phase.GROUND)
    if fought:
        items = ranked(beyond_losses(events, view))
    outcome = [item.text for item in items if item.weight >= Weight.GRAVE]
    warnings = threats(events, view, phase, number)[:MOST_WARNINGS]

    def written(by_type: bool, asides: list[str], warned: int) -> str:
        ledgers = (
            side_summary(events, fleet, phase is Phase.GROUND, by_type) for fleet in view.sides if fought
        )
        coming = warnings and f"**Next:** {' '.join(warnings[:warned])}"
        return lines(heading, *outcome, *ledgers, *asides, coming)

    by_type = phone_lines(written(True, [], 1)) <= PHONE_LINES
    asides: list[str] = []
    for item in items[len(outcome) :]:
        if phone_lines(written(by_type, [*asides, item.text], 1)) <= PHONE_LINES:
            asides.append(item.text)
    fuller = (written(by_type, asides, warned) for warned in range(len(warnings), 1, -1))
    return next((text for text in fuller if phone_lines(text) <= PHONE_LINES), written(by_type, asides, 1))


def closing(events: Sequence[Event], view: View) -> str:
    fire = [event for event in events if isinstance(event, ev.Fired | ev.Bombarded) and event.shots]
    fortunes = (
        f"{side(view, seat, 'The')}: {luck(_trials(theirs), 'hit')}"
        for seat, theirs in sorted(grouped(fire, lambda event: event.firer.seat).items())
    )
    hindsight = lines(turning_points(list(_fresh_news(events))), section("The dice", fortunes))
    shattered = any(event.fate is Fate.SHATTERED for event in only(ev.Bombarded, events))
    parts = [(part, bool(fleet.owners)) for fleet in view.sides for part in fleet.parts]
    left = lines(*(section(title(part), _counters_left(part)) for part, _ in parts))
    return lines(
        "### On your board",
        _colony_after(view, view.colony)
        if view.colony
        else shattered and "Remove the planet; the hex is now Asteroids.",
        *(section(title(part), _changes(part, events, allied)) for part, allied in parts),
        *(_spent_by_allies(fleet, events) for fleet in view.sides if fleet.owners),
        *(escape(text) for event in only(ev.BoardChanged, events) for text in event.lines),
        section("By the cards", (line(one) for one in _last_uses(events))),
        left and f"### Survivors\n{left}",
        hindsight and f"{LOOKING_BACK}\n{hindsight}",
    )


def _last_uses(events: Sequence[Event]) -> list[ev.CardUsed]:
    """Return what cards did as the battle ended: ships salvaged, Crew rolled for, income lost."""
    before = reversed(list(takewhile(lambda event: not isinstance(event, ev.BattleEnded), events)))
    return only(ev.CardUsed, takewhile(lambda event: isinstance(event, ev.CardEvent), before))[::-1]


def _fresh_news(events: Sequence[Event]) -> Iterator[tuple[str, list[News]]]:
    """Yield each round's name and news, less anything already said of an earlier round."""
    said: set[str] = set()
    for during in rounds(events):
        for end in only(ev.RoundEnded, during):
            fresh = [item for item in news(during, end.view) if item.text not in said]
            said.update(item.text for item in fresh)
            yield round_name(end.phase, end.round), fresh


def _trials(fire: Sequence[ev.Fired | ev.Bombarded]) -> Iterator[Trial]:
    for event in fire:
        chance = min(max(event.to_hit, 0), DIE) / DIE
        yield from (Trial(chance, shot.effect is not ev.ShotResult.MISS) for shot in event.shots)


def _colony_after(view: View, colony: ColonyView) -> str:
    size = colony_size(colony.cp)
    standing = f"reduce it to {size}" if colony.cp != colony.starting_cp else f"unchanged, {size}"
    if colony.unsettled:
        held = view.result is None or view.result.space_winner != view.attacker.seat
        standing = "the aliens still hold it" if held else "its fleet is gone, and no invasion took it"
    elif colony.force and not colony.cp:
        standing = "turn it to its Start side"
    captor = escape(colony.captor) or side(view, view.attacker.seat)
    change = {
        Fate.STANDING: standing,
        Fate.DEFENDED: standing,
        Fate.CAPTURED: f"it passes to {captor}, {size}",
        Fate.DESTROYED: "remove it",
        Fate.SHATTERED: "remove it and its planet; the hex is now Asteroids",
    }[colony.fate]
    return f"**{colony.title}**: {change}."


def _changes(fleet: SideView, events: Sequence[Event], allied: bool) -> list[str]:
    cards = listing(
        label(card.name)
        for card in fleet.cards
        if card.state == "lost" or (card.kind in IN_HAND and card.state in ("played", "discarded"))
    )
    if fleet.hidden and cards:
        return ["Nothing was revealed.", f"Cards to discard: {cards}"]
    if fleet.hidden:
        return ["Nothing was revealed, and nothing changes."]
    counters = [
        t
        for t in fleet.tokens
        if t.kind is not UnitKind.MISSILE and t.silhouette is not Silhouette.MILITIA and not t.temporary
    ]
    lost = [token for token in counters if token.zone is Zone.LOST]
    kept = [token for token in counters if token.zone is not Zone.LOST]
    retreated = [token for token in kept if token.zone is Zone.RETREATED]
    promoted = grouped((token for token in kept if token.promoted), lambda token: token.experience)
    prizes = [joined(group(token), escape(token.tech), by=" ") for token in kept if token.prize]
    taken = sum(token.captured for token in lost)
    toll = joined(fleet.lost_cp and f"{fleet.lost_cp} CP", taken and f"{taken} captured")
    entries = {
        "Remove": joined(_on_board(lost, counters), lost and toll and f"({toll})", by=" "),
        "Discard": "" if allied else _spent(fleet, events),
        "Cards to discard": cards,
        "Move back a hex": _on_board(retreated, kept),
        "Promote": "; ".join(f"{_on_board(same, kept)} to {rank.label}" for rank, same in promoted.items()),
        "Add as prizes": listing(prizes),
        "Tech gained": listing(f"{gain.tech.label} {gain.level}" for gain in fleet.gains),
        "Survivors": "" if _counters_left(fleet) else escape(fleet.survivors) or "none",
    }
    return [f"{what}: {which}" for what, which in entries.items() if which]


def _counters_left(fleet: SideView) -> list[str]:
    """Return a line for each survivor of a fleet of several counters. Any other is one line, to paste."""
    groups = _BETWEEN_GROUPS.split(fleet.survivors)
    several = len(groups) > 1 and not fleet.hidden and any(token.counter for token in fleet.tokens)
    return [escape(one.replace(" #", "#")) for one in groups] if several else []


def _on_board(some: Sequence[GroupToken], among: Sequence[GroupToken]) -> str:
    """Name units as they lie on the board: by counter where they have one, as in "CA#1 and 2 of DD#2"."""
    part, whole = Counter[str](), Counter[str]()
    for tally, tokens in ((part, some), (whole, among)):
        for token in (one for one in tokens if one.counter):
            tally[group_name(token)] += token.count
    names = [name for name in part if part[name] == whole[name]]
    names += [f"{number} of {name}" for name, number in part.items() if number < whole[name]]
    unnumbered = unit_list((token for token in some if not token.counter), EVERY_TYPE)
    return joined(*names, unnumbered) if unnumbered else listing(names)


def _spent_by_allies(fleet: SideView, events: Sequence[Event]) -> str:
    spent = _spent(fleet, events)
    return spent and f"**The {fleet.seat}s** discard {spent}."


def _spent(fleet: SideView, events: Sequence[Event]) -> str:
    """Describe the counters that leave the board without being losses."""
    removed, strikes = only(ev.Removed, events), only(ev.MineStruck, events)
    decoys = [one.group for one in removed if one.cause is ev.Cause.DECOY and one.group.seat == fleet.seat]
    titans = {strike.target.mark for strike in strikes}
    sunk = [one.group for one in removed if one.cause is ev.Cause.MINE and one.group.mark not in titans]
    mines = sum(who.count for who in sunk) + sum(strike.mines for strike in strikes)
    return joined(
        unit_list(decoys), mines and fleet.seat == DEFENDER and count(mines, "spent Mine"), by=" and "
    )
