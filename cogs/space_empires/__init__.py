"""Commands and controls for Space Empires alone."""

from cogs.space_empires import fleet, matchups, saving

FEATURES = [fleet.FEATURE, saving.FEATURE, matchups.FEATURE]
