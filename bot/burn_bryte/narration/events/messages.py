"""A turn, or one of the enemy's phases, as one message, and any event in full for the log."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from bot.burn_bryte.narration.events.enemies import declarations, resolution
from bot.burn_bryte.narration.events.lines import attempted, faces, line, pool
from bot.burn_bryte.narration.events.passages import passage
from bot.burn_bryte.narration.names import name, subject
from bot.burn_bryte.rules.actions.skill_roll import LEAST_COMPLEXITY
from bot.burn_bryte.rules.actions.tasks.table import TASKS
from bot.burn_bryte.rules.enums import Side, Task
from bot.burn_bryte.rules.model.events import harm, missions, rounds, turns
from bot.burn_bryte.rules.model.events.base import ShipEvent, Who
from bot.burn_bryte.rules.model.events.harm import Damaged
from bot.burn_bryte.rules.model.events.rounds import Moved
from bot.burn_bryte.rules.model.events.turns import Rerolled, Rolled
from bot.narration.english import HOUSE_RULE, agree, joined, label, lines, only, signed
from bot.narration.markdown import escape, percent
from bot.rules.core.events import Event

_DECLARE = "declare"
_RESOLVE = "resolve"

_UNTOLD = (rounds.PhaseBegan, rounds.BattleEnded)
"""The board and the round summary say these."""
_OPENERS = (
    turns.Rolled,
    turns.Rerolled,
    turns.AbilityUsed,
    turns.SkillProposed,
    turns.RollCalled,
    turns.VoteOpened,
    turns.TurnEnded,
    missions.Ruled,
)
"""Each begins a line of a turn. What comes of it follows on the next."""
_HOUSE_RULES: dict[type[Event] | Task, str] = {
    **{task: rule.house for task, rule in TASKS.items()},
    turns.Manoeuvred: TASKS[Task.TURN].house,
    rounds.ShakenOff: TASKS[Task.SHAKE].house,
    harm.Restored: TASKS[Task.RECHARGE].house,
    turns.EscapeCharged: TASKS[Task.CHARGE].house,
    harm.RoomChanged: TASKS[Task.SEAL].house,
    turns.Suffered: "the table of consequences",
    rounds.CockpitHeld: "seizing the ship",
    turns.ConditionGained: "which condition is gained",
    rounds.Declared: "changing a declaration",
    harm.ShipHarmed: "the MI takes a hit that has nowhere else to land",
    harm.Fell: "death",
    missions.ObjectiveChanged: TASKS[Task.OBJECTIVE].house,
    missions.Shielded: TASKS[Task.SHIELD].house,
    missions.Latched: TASKS[Task.DOCK].house,
    missions.PrizeHeld: TASKS[Task.DOCK].house,
    missions.Ruled: "what comes of improvising",
}


def turn_of(event: Event) -> str:
    match event:
        case rounds.Arrived(how=rounds.Entrance.JOINED | rounds.Entrance.PLACED):
            return ""
        case rounds.Declared() | rounds.Surprised() | rounds.Arrived(actor=None):
            return _DECLARE
        case turns.RollCalled(who=who):
            return f"turn-{who.mark}"
        case ShipEvent(actor=Who() as actor) if not isinstance(event, _UNTOLD):
            return _RESOLVE if actor.side is Side.ENEMY else f"turn-{actor.mark}"
    return ""


def tell(events: Sequence[Event]) -> str:
    happenings = [event for event in only(ShipEvent, events) if not isinstance(event, _UNTOLD)]
    tellers = {_DECLARE: declarations, _RESOLVE: resolution, "": passage}
    told = (tellers.get(key, _turn)(list(run)) for key, run in groupby(happenings, turn_of))
    return lines(*told, _small_print(happenings))


def _turn(events: Sequence[ShipEvent]) -> str:
    paragraphs: list[list[ShipEvent]] = []
    for event in events:
        if not paragraphs or isinstance(event, _OPENERS) or _is_own_move(event):
            paragraphs.append([])
        # The roll's own line has named the weapon.
        struck = isinstance(event, harm.Damaged) and event.who != event.actor
        paragraphs[-1].append(replace(event, source="") if struck else event)
    told = [f"**{name(events[0].actor)}**"] if events[0].actor else []
    for number, (opener, *results) in enumerate(paragraphs, 1):
        opening = _opening(opener)
        if isinstance(opener, turns.SkillProposed) and not results:
            # Once it is rolled, the roll says it all.
            if number < len(paragraphs):
                opening = "" if isinstance(paragraphs[number][0], turns.Rolled) else opening
            else:
                opening += f" The GM will {'say how hard it is' if opener.improvised else 'rule on it'}."
        told += [opening, f"- {passage(results)}" if results else ""]
    return lines(*told)


def _is_own_move(event: ShipEvent) -> bool:
    return isinstance(event, rounds.Moved) and event.who == event.actor


def _opening(event: ShipEvent) -> str:
    match event:
        case turns.Rolled() | turns.Rerolled():
            return f"{'✅' if event.passed else '❌'} {line(event)}"
        case rounds.Moved() if _is_own_move(event):
            return f"Moves to {label(event.place)}."
        case turns.TurnEnded():
            return "Ends the turn."
    return line(event)


def _small_print(events: Sequence[ShipEvent]) -> str:
    ruled = (
        event.task if isinstance(event, turns.Rolled) else type(event) for event in events if event.house
    )
    modifiers = (part for roll in only(turns.Rolled, events) for part in roll.modifiers if part.house)
    rules = [*(_HOUSE_RULES.get(key, "") for key in ruled), *(escape(part.reason) for part in modifiers)]
    used = [rule for rule in dict.fromkeys(rules) if rule]
    return f"-# House {agree(len(used), 'rule', 'rules')}: {'; '.join(used)}." if used else ""


def working(event: Event) -> str:
    text = _in_full(event)
    return f"{text} {HOUSE_RULE}" if text and isinstance(event, ShipEvent) and event.house else text


def _in_full(event: Event) -> str:
    match event:
        case Rolled():
            result = "no match, success" if event.passed else "a match, fails"
            dice = f"{pool(event)}, {percent(event.chance)} chance, rolled {faces(event.faces)}, {result}"
            return f"{subject(event.actor)}: {attempted(event)}. {_complexity(event)}: {dice}."
        case Rerolled():
            spent = f"spends an Advantage ({event.advantages} left) on a d{event.sides}"
            result = "no match, success" if event.passed else "still a match"
            dice = f"{event.old} becomes {event.new}, making {faces(event.faces)}, {result}"
            return f"{subject(event.actor)} {spent}: {percent(event.chance)} chance, {dice}."
        case Moved():
            return f"{subject(event.who)} moves from {label(event.origin)} to {label(event.place)}."
        case Damaged(actor=Who(side=Side.ENEMY)):
            return f"{subject(event.actor)} attacks. {line(event)}"
    return line(event)


def _complexity(roll: Rolled) -> str:
    terms = (
        joined(signed(part.amount), escape(part.reason), part.house and HOUSE_RULE, by=" ")
        for part in roll.modifiers
    )
    floored = sum(part.amount for part in roll.modifiers) < 0 and f"(never below {LEAST_COMPLEXITY})"
    return joined(f"Complexity {LEAST_COMPLEXITY}", *terms, floored, by=" ")
