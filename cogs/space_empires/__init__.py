"""Commands and controls for Space Empires alone."""

from bot.games import SPACE_EMPIRES
from cogs.space_empires import empire, fleet, matchups, saving
from cogs.space_empires.empire.game import attending

FEATURES = [*empire.FEATURES, fleet.FEATURE, saving.FEATURE, matchups.FEATURE]
CLOCKS = {SPACE_EMPIRES.id: attending.attend}
