"""Commands and controls for Space Empires alone."""

from bot.games import SPACE_EMPIRES
from cogs.space_empires import empire, fleet, matchups, saving
from cogs.space_empires.empire.game import attending
from cogs.space_empires.skirmish import attacking, defending, fight_it

FEATURES = [
    *empire.FEATURES,
    attacking.FEATURE,
    defending.FEATURE,
    fleet.FEATURE,
    saving.FEATURE,
    matchups.FEATURE,
    fight_it.FEATURE,
]
CLOCKS = {SPACE_EMPIRES.id: attending.attend}
