"""Commands and controls for Space Empires alone."""

from cogs.space_empires import empire, fleet, matchups, saving

FEATURES = [*empire.FEATURES, fleet.FEATURE, saving.FEATURE, matchups.FEATURE]
