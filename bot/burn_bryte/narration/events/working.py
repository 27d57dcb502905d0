"""Any event of a ship battle in full, for the log."""

from bot.burn_bryte.narration.events.lines import attempted, faces, line, pool
from bot.burn_bryte.narration.names import subject
from bot.burn_bryte.rules.actions.skill_roll import LEAST_COMPLEXITY
from bot.burn_bryte.rules.enums import Side
from bot.burn_bryte.rules.model.events.base import ShipEvent, Who
from bot.burn_bryte.rules.model.events.harm import Damaged
from bot.burn_bryte.rules.model.events.rounds import Moved
from bot.burn_bryte.rules.model.events.turns import Rerolled, Rolled
from bot.narration.english import HOUSE_RULE, joined, label, signed
from bot.narration.markdown import escape, percent
from bot.rules.core.events import Event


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
