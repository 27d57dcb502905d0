"""Objectives, as the board and the posts tell them."""

from collections.abc import Iterator, Sequence

from bot.burn_bryte.rules.enums import Need, ObjectiveKind, Phase, Status
from bot.burn_bryte.rules.model import objectives
from bot.burn_bryte.rules.model.content import Objective
from bot.burn_bryte.rules.model.events.missions import Development, ObjectiveChanged
from bot.burn_bryte.rules.model.pieces import Goal
from bot.burn_bryte.rules.model.state import View
from bot.burn_bryte.rules.prompts.approaches import next_step
from bot.burn_bryte.rules.setup.goals import fitting
from bot.narration.english import joined
from bot.narration.markdown import escape
from bot.narration.narrator import GOAL
from bot.rules.core.events import Event

_SIGNS = {Status.OPEN: GOAL, Status.MET: "✅", Status.FAILED: "❌"}
_PLACED = (ObjectiveKind.TASK, ObjectiveKind.RESCUE, ObjectiveKind.ESCORT)
"""The kinds whose own titles do not name their place."""


def title(objective: Objective) -> str:
    return escape(objectives.title(objective))


def goals_of(view: View, secret: bool) -> list[Goal]:
    """The secret or the known objectives of the present crew."""
    return [
        goal for goal in (fitting(view) if view.phase is Phase.LOBBY else view.goals) if goal.secret == secret
    ]


def board_line(view: View, goal: Goal) -> str:
    """The objective and how it stands. It also says what to do next, or in round 1 how it is met."""
    objective, still_open = goal.objective, goal.status is Status.OPEN
    named = objective.place and (objective.title or objective.kind in _PLACED)
    to = "in" if objective.kind in (ObjectiveKind.TASK, ObjectiveKind.HOLD) else "to"
    where = still_open and named and f"{'everyone ' * objective.everyone}{to} {escape(objective.place)}"
    state = joined(objectives.standing(view, goal), where)
    line = joined(f"{_SIGNS[goal.status]} **{title(objective)}**", state, by=": ")
    step = escape(next_step(view, goal)) if still_open and view.phase is Phase.CREW else ""
    hint = f"{step or _how(objective)} House rule." if still_open and view.round <= 1 else step
    return line + f"\n-# {hint}" * bool(hint)


def _how(objective: Objective) -> str:
    if objective.everyone:
        return f"Get everyone there{', once all else is done' * (objective.need is Need.REQUIRED)}."
    return objectives.KINDS[objective.kind].how


def line(event: ObjectiveChanged) -> str:
    called, unit = title(event.objective), objectives.unit(event.objective, event.needed)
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
        guard = objective.kind is ObjectiveKind.PROTECT
        if objective.limit == view.round + 1 and objective.need is not Need.OPTIONAL and not guard:
            yield f"Last round for: {title(objective)}."
