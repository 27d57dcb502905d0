"""Objectives, as the board and the posts tell them."""

from collections.abc import Iterator, Sequence

from bot.burn_bryte.rules.enums import Need, Phase, Status
from bot.burn_bryte.rules.model.content import Objective
from bot.burn_bryte.rules.model.events.missions import Development, ObjectiveChanged
from bot.burn_bryte.rules.model.pieces import Goal
from bot.burn_bryte.rules.model.state import View
from bot.burn_bryte.rules.objectives import wording
from bot.burn_bryte.rules.objectives.binding import fitting
from bot.burn_bryte.rules.objectives.table import OBJECTIVES, rule_for
from bot.narration.english import joined
from bot.narration.markdown import escape
from bot.narration.narrator import GOAL
from bot.rules.core.events import Event

_SIGNS = {Status.OPEN: GOAL, Status.MET: "✅", Status.FAILED: "❌"}


def title(objective: Objective) -> str:
    return escape(wording.title(objective))


def goals_of(view: View, secret: bool) -> list[Goal]:
    """The secret or the known objectives of the present crew."""
    return [
        goal for goal in (fitting(view) if view.phase is Phase.LOBBY else view.goals) if goal.secret == secret
    ]


def board_line(view: View, goal: Goal) -> str:
    """The objective and how it stands. It also says what to do next, or in round 1 how it is met."""
    objective, rule, still_open = goal.objective, rule_for(goal), goal.status is Status.OPEN
    named = objective.place and (objective.title or "{place}" not in rule.title)
    where = (
        still_open
        and named
        and f"{'everyone ' * objective.everyone}{rule.preposition} {escape(objective.place)}"
    )
    state = joined(wording.standing(view, goal), where)
    line = joined(f"{_SIGNS[goal.status]} **{title(objective)}**", state, by=": ")
    step = escape(rule.next_step(view, goal)) if still_open and view.phase is Phase.CREW else ""
    hint = f"{step or _how(objective)} House rule." if still_open and view.round <= 1 else step
    return line + f"\n-# {hint}" * bool(hint)


def _how(objective: Objective) -> str:
    if objective.everyone:
        return f"Get everyone there{', once all else is done' * (objective.need is Need.REQUIRED)}."
    return OBJECTIVES[objective.kind].how


def line(event: ObjectiveChanged) -> str:
    called, unit = title(event.objective), wording.unit(event.objective, event.needed)
    return {
        Development.SET: f"🎯 **New objective**: {called}.",
        Development.PROGRESSED: f"{called}: **{event.progress} of {event.needed}** {unit}.",
        Development.MET: f"**Objective met**: {called}.",
        Development.FAILED: f"**Objective failed**: {called}.",
    }[event.how]


def latest(events: Sequence[Event]) -> Iterator[ObjectiveChanged]:
    """The last thing that happened to each objective."""
    yield from {one.objective: one for one in events if isinstance(one, ObjectiveChanged)}.values()


def running_out(view: View) -> Iterator[str]:
    """A warning for each required objective whose time ends with the next round."""
    for goal in view.open_goals():
        objective = goal.objective
        guard = rule_for(goal).met_by_winning
        if objective.limit == view.round + 1 and objective.need is not Need.OPTIONAL and not guard:
            yield f"Last round for: {title(objective)}."
