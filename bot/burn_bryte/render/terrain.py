"""The symbol for each kind of terrain."""

from bot.burn_bryte.render import icons
from bot.burn_bryte.rules.enums import Terrain
from bot.render.palette import GOLD, GREEN, RED, Colour

SYMBOLS: dict[Terrain, tuple[icons.Icon, Colour]] = {
    Terrain.COVER: (icons.barricade, GREEN),
    Terrain.DIFFICULT: (icons.waves, GOLD),
    Terrain.DANGEROUS: (icons.warning, RED),
}
