"""The voice of a ship battle."""

from bot.narration.burn_bryte import beats, reports, roster, tips, working
from bot.narration.narrator import Narrator
from bot.rules.burn_bryte.state import View


class ShipBattleNarrator:
    headline = staticmethod(roster.headline)
    roster = staticmethod(roster.roster)
    beat = staticmethod(beats.beat)
    tell = staticmethod(beats.tell)
    working = staticmethod(working.working)
    summary = staticmethod(reports.summary)
    closing = staticmethod(reports.closing)
    tips = staticmethod(tips.tips)


NARRATOR: Narrator[View] = ShipBattleNarrator()
