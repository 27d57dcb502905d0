"""Every event that can be read back from storage."""

from bot.burn_bryte.rules.model.events import harm, missions, rounds, turns
from bot.rules.core.events import events_in

EVENT_TYPES = tuple(each for module in (harm, missions, rounds, turns) for each in events_in(vars(module)))
