"""A library's faults, which name a file's keys, as they are told to someone who has only seen forms."""

import re
from collections.abc import Mapping

from bot.burn_bryte.preparing.forms import Answers, Editable, Form
from bot.burn_bryte.rules.model.content import Scenario
from bot.burn_bryte.rules.objectives import wording
from bot.rules.core.faults import Fault, Faulty

_PATH = re.compile(
    r"(?:In )?(?:objectives #(?P<number>\d+)|(?:forces|rooms) (?P<name>“.*?”))?(?:, )?(?P<key>[a-z_]*): ",
    re.S,
)
_LACKING = re.compile(r"At the top: (\w+) is missing\.")
ROOM_LISTS = {"start": "The crew starts in", "sealed": "Sealed", "burning": "On fire", "breached": "Breached"}
_ADVICE = {
    "Add it to the file.": "Add one first.",
    "Let rooms share a wall, or list their doors.": "Move a room, or give it a door under Doors.",
}


def plainly(fault: Fault, entry: Editable | None = None, labels: Mapping[str, str] = ROOM_LISTS) -> Fault:
    """The fault, led by the objective, force or room that has it, or else by the label of its field."""
    if (lacking := _LACKING.fullmatch(fault.cause)) and lacking[1] in labels:
        return Fault(f"{labels[lacking[1]]} is blank.", "Fill it in.")
    path = _PATH.match(fault.cause)
    if path is None:
        return fault
    subject = path["name"] or labels.get(path["key"], "")
    if path["number"] and isinstance(entry, Scenario):
        subject = f"“{wording.title(entry.objectives[int(path['number']) - 1])}”"
    cause, instead = fault.cause[path.end() :], _ADVICE.get(fault.instead, fault.instead)
    if fault.in_a_form:
        cause, stop, instead = fault.in_a_form.rpartition(". ")
        cause += stop.strip()
    return Fault(
        f"{subject}: {cause[:1].lower()}{cause[1:]}" if subject else cause[:1].upper() + cause[1:], instead
    )


def submit(form: Form, answers: Answers) -> Editable:
    """The entry as the answers leave it, or a refusal that names each field by its label."""
    try:
        return form.apply(answers)
    except Faulty as faulty:
        labels = {field.name: field.label for field in form.fields}
        raise Faulty([plainly(fault, labels=labels) for fault in faulty.faults]) from None
