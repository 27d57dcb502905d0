"""The table of tasks, and the list of events."""

import re

from bot.burn_bryte.rules.actions.labels import BLANKS
from bot.burn_bryte.rules.actions.tasks.table import ALLY_TASKS, TASKS
from bot.burn_bryte.rules.enums import Task
from bot.burn_bryte.rules.model.events.base import ShipEvent
from bot.burn_bryte.rules.model.events.rounds import RoundEnded
from bot.burn_bryte.rules.model.events.table import EVENT_TYPES


def test_every_task_has_its_record():
    assert set(TASKS) == set(Task)


def test_every_blank_in_a_label_can_be_filled():
    labels = (rule.label + rule.full_label + rule.button for rule in (*TASKS.values(), *ALLY_TASKS.values()))
    assert set(re.findall(r"\{(.*?)\}", "".join(labels))) == set(BLANKS)


def test_every_event_that_can_be_stored_can_be_read_back():
    def descendants(kind):
        return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}

    assert set(EVENT_TYPES) == {*descendants(ShipEvent), RoundEnded}
