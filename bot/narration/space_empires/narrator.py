"""The voice of a fleet battle."""

from bot.narration.narrator import Narrator
from bot.narration.space_empires import beats, reports, roster, tips
from bot.rules.space_empires.views import View


class FleetBattleNarrator:
    headline = staticmethod(roster.headline)
    roster = staticmethod(roster.roster)
    beat = staticmethod(beats.beat)
    tell = staticmethod(beats.tell)
    working = staticmethod(beats.working)
    summary = staticmethod(reports.summary)
    closing = staticmethod(reports.closing)
    tips = staticmethod(tips.tips)


NARRATOR: Narrator[View] = FleetBattleNarrator()
