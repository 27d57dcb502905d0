"""The voice of a fleet battle."""

from bot.narration.narrator import Narrator
from bot.space_empires.narration import reports, roster, tips, volleys
from bot.space_empires.rules.model.views import View


class FleetBattleNarrator:
    headline = staticmethod(roster.headline)
    roster = staticmethod(roster.roster)
    turn_of = staticmethod(volleys.turn_of)
    tell = staticmethod(volleys.tell)
    working = staticmethod(volleys.working)
    summary = staticmethod(reports.summary)
    closing = staticmethod(reports.closing)
    tips = staticmethod(tips.tips)


NARRATOR: Narrator[View] = FleetBattleNarrator()
