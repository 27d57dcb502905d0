"""Every event that can be read back from storage."""

from bot.burn_bryte.rules.model.events import harm, missions, rounds, turns
from bot.rules.core.events import Event

EVENT_TYPES: tuple[type[Event], ...] = tuple(
    each
    for module in (harm, missions, rounds, turns)
    for each in vars(module).values()
    if isinstance(each, type) and issubclass(each, Event) and each.__module__ == module.__name__
)
