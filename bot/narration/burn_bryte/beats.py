"""A turn or an enemy phase as one message, and the working behind any part of it."""

from collections.abc import Sequence
from itertools import groupby

from bot.narration.burn_bryte.lines import declaration, faces, line, pool
from bot.narration.burn_bryte.names import name, names, quoted, subject
from bot.narration.text import escape, percent
from bot.narration.wording import HOUSE_RULE, agree, grouped, joined, label, lines, listing, only, signed
from bot.rules.burn_bryte import events as ev
from bot.rules.burn_bryte.terms import Side
from bot.rules.core.events import Event

_DECLARE = "declare"
_ENEMIES = "enemies"

_UNTOLD = (ev.PhaseBegan, ev.BattleEnded)
"""The board and the round summary say these."""
_OPENERS = (
    ev.Rolled,
    ev.Rerolled,
    ev.AbilityUsed,
    ev.SkillProposed,
    ev.RollCalled,
    ev.VoteOpened,
    ev.TurnEnded,
    ev.Declared,
)
"""Each begins a line of a turn. What comes of it follows on the next."""
_HOUSE_RULES: dict[type[Event], str] = {
    ev.Manoeuvred: "piloting",
    ev.EscapeCharged: "escape",
    ev.ShakenOff: "shaking off",
    ev.RoomChanged: "rooms and their hazards",
    ev.Suffered: "the table of consequences",
    ev.CockpitHeld: "seizing the ship",
    ev.Restored: "restoring shields and Health",
    ev.AdvantagesChanged: "gaining and losing Advantages",
    ev.ConditionGained: "which condition is gained",
    ev.Declared: "changing a declaration",
    ev.Damaged: "damage from hazards",
    ev.ShipHit: "shields",
}


def beat(event: Event) -> str:
    match event:
        case ev.Arrived(how=ev.Entrance.JOINED):
            return ""
        case ev.Declared() | ev.Surprised() | ev.Arrived(actor=None):
            return _DECLARE
        case ev.RollCalled(who=who):
            return f"turn-{who.mark}"
        case ev.Happening(actor=ev.Who() as actor) if not isinstance(event, _UNTOLD):
            return _ENEMIES if actor.side is Side.ENEMY else f"turn-{actor.mark}"
    return ""


def tell(events: Sequence[Event]) -> str:
    happenings = [event for event in only(ev.Happening, events) if not isinstance(event, _UNTOLD)]
    told = []
    for key, run in groupby(happenings, beat):
        teller = {_DECLARE: _declarations, _ENEMIES: _enemy_phase, "": _plain}.get(key, _turn)
        told.append(teller(list(run)))
    return lines(*told, _small_print(happenings))


def working(event: Event) -> str:
    match event:
        case ev.Rolled():
            terms = (
                joined(signed(part.amount), escape(part.reason), part.house and HOUSE_RULE, by=" ")
                for part in event.modifiers
            )
            complexity = joined("complexity 2", *terms, by=" ")
            result = "no match, success" if event.passed else "a match, fails"
            deed = joined(escape(event.deed), event.words not in event.deed and quoted(event.words))
            dice = f"{pool(event)}, {percent(event.chance)} chance, rolled {faces(event.faces)}, {result}"
            return f"{subject(event.actor)}: {deed}; {complexity}: {dice}."
        case ev.Rerolled():
            spent = f"spends an Advantage ({event.advantages} left) on a d{event.sides}"
            result = "no match, success" if event.passed else "still a match"
            dice = f"{event.old} becomes {event.new}, making {faces(event.faces)}, {result}"
            return f"{subject(event.actor)} {spent}: {percent(event.chance)} chance, {dice}."
        case ev.Moved():
            return f"{subject(event.who)} moves from {label(event.origin)} to {label(event.place)}."
        case ev.Happening(house=True):
            return joined(line(event), line(event) and HOUSE_RULE, by=" ")
    return line(event)


def _plain(events: Sequence[ev.Happening]) -> str:
    return lines(*map(line, events))


def _turn(events: Sequence[ev.Happening]) -> str:
    paragraphs: list[list[ev.Happening]] = []
    for event in events:
        walks = isinstance(event, ev.Moved) and event.who == event.actor
        if not paragraphs or isinstance(event, _OPENERS) or walks:
            paragraphs.append([])
        paragraphs[-1].append(event)
    told = [f"**{name(events[0].actor)}**"] if events[0].actor else []
    for opener, *results in paragraphs:
        signpost = ("✅" if opener.passed else "❌") if isinstance(opener, ev.Rolled | ev.Rerolled) else ""
        told += [joined(signpost, line(opener), by=" "), f"- {_run_on(results)}" if results else ""]
    return lines(*told)


def _enemy_phase(events: Sequence[ev.Happening]) -> str:
    # The map shows where ships went, and the crew knows what it stopped.
    stopped = [event for event in only(ev.Missed, events) if event.stopped]
    moves = [event for event in only(ev.Moved, events) if event.who == event.actor]
    deeds = [event for event in events if event not in stopped and event not in moves]
    foiled = list(dict.fromkeys(event.actor for event in stopped if event.actor))
    return lines(
        "**The enemy strikes**" if deeds else "**The enemy's turn**",
        moves and f"- {_run_on(list({move.who: move for move in moves}.values()))}",
        *(f"- {_run_on(deed)}" for deed in grouped(deeds, lambda event: event.actor).values()),
        foiled and f"- Stopped by the crew: {names(foiled, 6)}.",
    )


def _declarations(events: Sequence[ev.Happening]) -> str:
    others = [event for event in events if not isinstance(event, ev.Declared)]
    alike = grouped(only(ev.Declared, events), declaration)
    told = []
    for what, several in alike.items():
        for times, who in grouped(grouped(several, lambda one: one.who).values(), len).items():
            again = {1: "", 2: ", twice"}.get(times, f", {times} times")
            each = what.replace("will ", "will each ", 1) if len(who) > 1 else what
            told.append(f"- {names((same[0].who for same in who), 6)} {each[:-1]}{again}.")
    return lines(_run_on(others), told and "⚠️ **The enemy declares**", *told)


def _run_on(events: Sequence[ev.Happening]) -> str:
    """Sentences on one line, with those who go to the same place sharing one."""
    told = []
    for kind, run in groupby(events, type):
        if kind is ev.Moved:
            for place, moves in grouped(only(ev.Moved, run), lambda move: move.place).items():
                verb = agree(len(moves), "moves", "move")
                told.append(f"{names(move.who for move in moves)} {verb} to {label(place)}.")
        elif kind is ev.Arrived:
            for came in grouped(only(ev.Arrived, run), lambda one: (one.how, one.place)).values():
                told.append(line(came[0]) if len(came) == 1 else _arrivals(came))
        else:
            told += map(line, run)
    return joined(*told, by=" ")


def _arrivals(came: Sequence[ev.Arrived]) -> str:
    who = names(one.who for one in came)
    if came[0].how is ev.Entrance.INVADED:
        return f"{who} break into MI space."
    return (
        f"{who} {'come aboard' if came[0].how is ev.Entrance.BOARDED else 'arrive'}: {label(came[0].place)}."
    )


def _small_print(events: Sequence[ev.Happening]) -> str:
    rules = [_HOUSE_RULES[type(event)] for event in events if event.house and type(event) in _HOUSE_RULES]
    rules += [
        escape(part.reason) for roll in only(ev.Rolled, events) for part in roll.modifiers if part.house
    ]
    used = list(dict.fromkeys(rules))
    return f"-# House {agree(len(used), 'rule', 'rules')}: {listing(used)}." if used else ""
