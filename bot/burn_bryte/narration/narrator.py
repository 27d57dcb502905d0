"""The narrator of a ship battle."""

from bot.burn_bryte.narration import roster, tips
from bot.burn_bryte.narration.events import messages
from bot.burn_bryte.narration.summaries import reports
from bot.burn_bryte.rules.model.state import View
from bot.narration.narrator import Narrator


class ShipBattleNarrator:
    headline = staticmethod(roster.headline)
    roster = staticmethod(roster.roster)
    turn_of = staticmethod(messages.turn_of)
    tell = staticmethod(messages.tell)
    working = staticmethod(messages.working)
    summary = staticmethod(reports.summary)
    closing = staticmethod(reports.closing)
    tips = staticmethod(tips.tips)


NARRATOR: Narrator[View] = ShipBattleNarrator()
