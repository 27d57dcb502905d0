"""/empire: one private panel for all that an empire has. Each of its screens is a module here."""

from cogs.space_empires.empire import holdings, home

FEATURES = [home.FEATURE, holdings.FEATURE]
