"""Objectives, as the board and the posts tell them."""

from collections.abc import Iterator, Sequence

from bot.burn_bryte.rules.enums import Need, Phase, Status
from bot.burn_bryte.rules.model.content import ObjectiveSpec
from bot.burn_bryte.rules.model.events.missions import ObjectiveChanged, ObjectiveNews
from bot.burn_bryte.rules.model.state import Objective, View
from bot.burn_bryte.rules.objectives import deadlines, wording
from bot.burn_bryte.rules.objectives.binding import in_play
from bot.burn_bryte.rules.objectives.table import OBJECTIVES, rule_for
from bot.narration.english import joined
from bot.narration.markdown import escape
from bot.narration.narrator import OBJECTIVE
from bot.rules.core.events import Event

_SIGNS = {Status.OPEN: OBJECTIVE, Status.MET: "✅", Status.FAILED: "❌"}


def title(spec: ObjectiveSpec) -> str:
    return escape(wording.title(spec))


def objectives_of(view: View, secret: bool) -> list[Objective]:
    """The secret or the known objectives of the present crew."""
    return [objective for objective in in_play(view) if objective.secret == secret]


def board_line(view: View, objective: Objective) -> str:
    """The objective and how it stands. An open one also says what to do next, and by when."""
    spec, rule, still_open = objective.spec, rule_for(objective), objective.status is Status.OPEN
    named = spec.place and (spec.title or "{place}" not in rule.title)
    who = "everyone " if spec.everyone else ""
    where = still_open and named and f"{who}{rule.preposition} {escape(spec.place)}"
    state = joined(wording.standing(view, objective), where)
    line = joined(f"{_SIGNS[objective.status]} **{title(spec)}**", state, by=": ")
    if not still_open or view.phase is Phase.OVER:
        return line
    step = (view.phase is not Phase.LOBBY and escape(rule.next_step(view, objective))) or _how(spec)
    deadline = escape(deadlines.real_deadline(view, objective))
    return f"{line}\n-# {joined(step, deadline, view.round <= 1 and 'House rule.', by=' ')}"


def _how(spec: ObjectiveSpec) -> str:
    if spec.everyone:
        return f"Get everyone there{', once all else is done' if spec.need is Need.REQUIRED else ''}."
    return OBJECTIVES[spec.kind].how


def line(event: ObjectiveChanged) -> str:
    called, unit = title(event.spec), wording.unit(event.spec, event.needed)
    reason = event.reason and f", since {escape(event.reason)}"
    return {
        ObjectiveNews.SET: f"🎯 **New objective**: {called}.",
        ObjectiveNews.PROGRESSED: f"{called}: **{event.progress} of {event.needed}** {unit}.",
        ObjectiveNews.MET: f"**Objective met**: {called}.",
        ObjectiveNews.FAILED: f"**Objective failed**: {called}{reason}.",
    }[event.how]


def latest(events: Sequence[Event]) -> Iterator[ObjectiveChanged]:
    """The last thing that happened to each objective."""
    yield from {one.spec: one for one in events if isinstance(one, ObjectiveChanged)}.values()


def running_out(view: View) -> Iterator[str]:
    """A warning for each required objective that has no round to spare after the next."""
    for objective in view.open_objectives():
        spec = objective.spec
        guard = rule_for(objective).met_by_winning
        if not spec.limit or spec.need is Need.OPTIONAL or guard:
            continue
        if spec.limit == view.round + 1:
            yield f"Last round for: {title(spec)}."
        elif deadlines.rounds_needed(view, objective, begun=False) == spec.limit - view.round:
            yield f"No round to spare for: {title(spec)}."
