"""The round summary and the closing post of a ship battle."""

from collections.abc import Iterator, Sequence

from bot.burn_bryte.narration import objectives
from bot.burn_bryte.narration.names import name, names
from bot.burn_bryte.narration.summaries.changes import ChangeLine, changes
from bot.burn_bryte.narration.summaries.news import news
from bot.burn_bryte.rules.enums import Side, Station, Status
from bot.burn_bryte.rules.model import lookup, play
from bot.burn_bryte.rules.model.actors import Token
from bot.burn_bryte.rules.model.events.rounds import RoundEnded
from bot.burn_bryte.rules.model.events.turns import Rolled
from bot.burn_bryte.rules.model.lookup import cockpit_name
from bot.burn_bryte.rules.model.places import Aboard, MiSpace, Zone, is_away
from bot.burn_bryte.rules.model.state import View
from bot.narration.account import rounds
from bot.narration.english import agree, count, grouped, label, lines, listing, only, section
from bot.narration.luck import Trial, luck
from bot.narration.news import MOST_WARNINGS, PHONE_LINES, News, Weight, phone_lines, ranked, turning_points
from bot.rules.core.events import Event

MOST_PLACED = 2
WARNING_LINES = 4

_CUT_SHORT = "-# The rest is in /battle log."


def summary(events: Sequence[Event], view: View) -> str:
    """A round on one phone screen: what changed and why, then what threatens next."""
    headline = next((item.headline for item in ranked(news(events, view)) if item.headline), "a lull")
    heading = f"### {f'Round {view.round}' if view.round else 'Before the fight'}: {headline}"
    warnings = [] if view.ending else list(_warnings(view))[:MOST_WARNINGS]
    while len(warnings) > 1 and phone_lines(f"Next: {' '.join(warnings)}") > WARNING_LINES:
        warnings.pop()
    ahead = f"**Next:** {' '.join(warnings)}" if warnings else ""
    return lines(heading, *_fitted(changes(events, view), PHONE_LINES - phone_lines(heading, ahead)), ahead)


def _fitted(items: Sequence[ChangeLine], room: int) -> list[str]:
    """The weightiest changes that fit in that many lines, in their own order."""
    if phone_lines(*(item.text for item in items)) <= room:
        return [item.text for item in items]
    kept: list[str] = []
    for item in sorted(items, key=lambda item: -item.weight):
        if phone_lines(*kept, item.text, _CUT_SHORT) <= room:
            kept.append(item.text)
    return [*(item.text for item in items if item.text in kept), _CUT_SHORT]


def _once_each(events: Sequence[Event]) -> Iterator[tuple[str, list[News]]]:
    """Each round's weightiest news, passing over a kind that an earlier round has told."""
    told: set[str] = set()
    for during in rounds(events):
        for end in only(RoundEnded, during):
            fresh = (item for item in news(during, end.view) if not told & {item.headline, item.text})
            best = ranked(item for item in fresh if Weight.NOTABLE <= item.weight < Weight.DECISIVE)[:1]
            told.update(words for item in best for words in (item.headline, item.text))
            yield f"Round {end.view.round}", best


def closing(events: Sequence[Event], view: View) -> str:
    rolls = [roll for roll in only(Rolled, events) if roll.actor and roll.actor.side is Side.CREW]
    fortunes = (
        f"{name(who)}: {luck((Trial(roll.chance, roll.passed) for roll in theirs), 'success')}"
        for who, theirs in grouped(rolls, lambda roll: roll.actor).items()
    )
    return lines(
        *(
            objectives.board_line(view, objective)
            for objective in objectives.objectives_of(view, secret=False)
            if objective.status is not Status.OPEN
        ),
        turning_points(list(_once_each(events))),
        section("The dice, before rerolls", fortunes),
    )


def _warnings(view: View) -> Iterator[str]:
    """What the crew should fear next, worst first."""
    away = [token for token in view.enemies if is_away(token.place)]
    aboard = [token for token in view.enemies if isinstance(token.place, Aboard) and token not in away]
    within = [token for token in view.enemies if isinstance(token.place, MiSpace)]
    outside = [token for token in view.enemies if isinstance(token.place, Zone)]
    if view.ship.held:
        left = count(view.house.seize_rounds - view.ship.held, "more round")
        cockpits = view.rooms_of(Station.COCKPIT)
        hijackers = [play.who(token) for token in aboard if token.block.hijacks and token.place in cockpits]
        remedy = f"Beat {names(hijackers, 2)} in" if hijackers else "Retake"
        yield f"{remedy} the {label(cockpit_name(view))}: {left} and the ship is seized."
    elif aboard:
        rooms = dict.fromkeys(label(view.place_name(token.place)) for token in aboard)
        yield f"{count(len(aboard), 'boarder is', 'boarders are')} in {listing(rooms, 2)}."
    yield from objectives.running_out(view)
    if away:
        rooms = dict.fromkeys(label(view.place_name(token.place)) for token in away)
        yield f"{count(len(away), 'enemy is', 'enemies are')} in {listing(rooms, 2)}."
    if within:
        yield f"{count(len(within), 'intruder')} in MI space can strike the MI every round."
    if down := [play.who(mate) for mate in view.crew if not mate.health and not mate.dead]:
        yield f"{names(down, 2)} {agree(len(down), 'needs', 'need')} healing."
    named = [(label(view.place_name(at)), view.room(at)) for at in lookup.rooms(view)]
    if burning := [called for called, room in named if room.fire]:
        yield f"Fire burns in {listing(burning, 2)}."
    if breached := [called for called, room in named if room.breach]:
        yield f"Air is leaking from {listing(breached, 2)}."
    yield from _outside(view, outside)


def _outside(view: View, enemies: Sequence[Token]) -> Iterator[str]:
    def placed(tokens: Sequence[Token]) -> str:
        return listing(f"{name(play.who(one))} ({label(view.place_name(one.place))})" for one in tokens)

    carriers = [token for token in enemies if token.troops]
    others = [token for token in enemies if not token.troops]
    if carriers:
        who = placed(carriers) if len(carriers) <= MOST_PLACED else count(len(carriers), "enemy")
        troops = count(sum(token.troops for token in carriers), "boarder")
        yield f"{who} {agree(len(carriers), 'has', 'have')} {troops} to land."
    if others:
        who = placed(others) if len(others) <= MOST_PLACED else f"{count(len(others), 'enemy')} outside"
        damage = sum(token.attacks * token.damage for token in others)
        remain = agree(len(others), "remains", "remain")
        yield f"{who} can deal {damage} damage a round." if damage else f"{who} {remain}."
