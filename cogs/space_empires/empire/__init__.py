"""/empire: one private panel for all that an empire has. Each of its screens is a module here."""

from cogs.space_empires.empire import (
    colonies,
    game,
    groups,
    holdings,
    home,
    mustering,
    pasting,
    rivals,
    roster,
)

FEATURES = [
    home.FEATURE,
    roster.FEATURE,
    pasting.FEATURE,
    groups.FEATURE,
    colonies.FEATURE,
    holdings.FEATURE,
    rivals.FEATURE,
    mustering.FEATURE,
    *game.FEATURES,
]
