"""Which colour, badge and figure stand for each side and unit."""

from typing import NamedTuple

from bot.render.palette import BLUE, GOLD, GREEN, ORANGE, PINK, VIOLET, Colour
from bot.render.widgets import Cut
from bot.rules.core.seats import SeatId
from bot.space_empires.render import forces, troops, unique_ships
from bot.space_empires.render import silhouettes as art
from bot.space_empires.rules.enums import ATTACKER, DEFENDER, Silhouette
from bot.space_empires.rules.model.views import Token


class Colours(NamedTuple):
    role: str
    colour: Colour
    cut: Cut
    heading: int
    """In space the attacker comes down from the top. On the ground it comes from the left."""


LIVERIES: dict[SeatId, Colours] = {
    ATTACKER: Colours("Attacker", ORANGE, Cut.POINTED, 180),
    DEFENDER: Colours("Defender", BLUE, Cut.ROUND, 0),
}
_ALLY_COLOURS = {ATTACKER: (ORANGE, PINK, GOLD), DEFENDER: (BLUE, GREEN, VIOLET)}
"""Warm against cool. Whatever its colour, a badge keeps its side's shape."""

FIGURES = {
    Silhouette.SCOUT: art.SCOUT,
    Silhouette.DESTROYER: art.DESTROYER,
    Silhouette.CRUISER: art.CRUISER,
    Silhouette.BATTLECRUISER: art.BATTLECRUISER,
    Silhouette.BATTLESHIP: art.BATTLESHIP,
    Silhouette.DREADNOUGHT: art.DREADNOUGHT,
    Silhouette.TITAN: art.TITAN,
    Silhouette.FLAGSHIP: art.FLAGSHIP,
    Silhouette.BASE: art.BASE,
    Silhouette.STARBASE: art.STARBASE,
    Silhouette.SATELLITE: art.SATELLITES,
    Silhouette.SHIPYARD: art.SHIPYARD,
    Silhouette.CARRIER: art.CARRIER,
    Silhouette.BATTLE_CARRIER: art.BATTLE_CARRIER,
    Silhouette.FIGHTER: art.FIGHTER,
    Silhouette.RAIDER: art.RAIDER,
    Silhouette.BOARDING_SHIP: art.BOARDER,
    Silhouette.TRANSPORT: art.TRANSPORT,
    Silhouette.MINESWEEPER: art.SWEEPER,
    Silhouette.MINE: art.MINE,
    Silhouette.MISSILE_BOAT: art.MISSILE_BOAT,
    Silhouette.MISSILE: art.MISSILE,
    Silhouette.COLONY_SHIP: art.COLONY_SHIP,
    Silhouette.MINER: art.MINER,
    Silhouette.PIPELINE: art.PIPELINE,
    Silhouette.DECOY: art.DECOY,
    Silhouette.MILITIA: troops.MILITIA,
    Silhouette.INFANTRY: troops.INFANTRY,
    Silhouette.MARINES: troops.MARINES,
    Silhouette.HEAVY_INFANTRY: troops.HEAVY_INFANTRY,
    Silhouette.GRAV_ARMOR: troops.GRAV_ARMOR,
    Silhouette.CYBER_ARMOR: troops.CYBER_ARMOR,
    Silhouette.UNIQUE: unique_ships.UNIQUE,
    Silhouette.AEGIS: unique_ships.AEGIS,
    Silhouette.WAR_FRIGATE: unique_ships.WAR_FRIGATE,
    Silhouette.RECON: unique_ships.RECON,
    Silhouette.ALIEN: forces.ALIEN,
    Silhouette.SPACE_STATION: forces.SPACE_STATION,
    Silhouette.PIRATE: forces.PIRATE,
    Silhouette.DOOMSDAY_MACHINE: forces.DOOMSDAY_MACHINE,
    Silhouette.AMOEBA: forces.AMOEBA,
    Silhouette.REPLICATOR: forces.REPLICATOR,
    Silhouette.REPLICATOR_CLUSTER: forces.REPLICATOR_CLUSTER,
    Silhouette.REPLICATOR_HIVE: forces.REPLICATOR_HIVE,
    Silhouette.REPLICATOR_FLAGSHIP: forces.REPLICATOR_FLAGSHIP,
}

_REFITS = {
    (Silhouette.SCOUT, "SCX"): art.FAST_SCOUT,
    (Silhouette.DESTROYER, "DDX"): art.HEAVY_DESTROYER,
    (Silhouette.RAIDER, "RX"): art.HEAVY_RAIDER,
    (Silhouette.MINER, "MinerX"): art.FAST_MINER,
    (Silhouette.FLAGSHIP, "AdvFlag"): art.ADVANCED_FLAGSHIP,
    (Silhouette.BASE, "AdvBase"): art.ADVANCED_BASE,
    (Silhouette.FIGHTER, "F2"): art.FIGHTER_2,
    (Silhouette.FIGHTER, "F3"): art.FIGHTER_3,
    (Silhouette.FIGHTER, "F4"): art.FIGHTER_4,
}
"""Later models, which share a silhouette in the unit tables."""


def figure_of(token: Token) -> str:
    return _REFITS.get((token.silhouette, token.code), FIGURES[token.silhouette])


def short_code(token: Token) -> str:
    """Return the code for a small counter, less any word that its silhouette already says."""
    if token.silhouette.startswith(Silhouette.REPLICATOR):
        return token.code.removeprefix("Type ").removeprefix("Rep")
    if token.silhouette in (Silhouette.AMOEBA, Silhouette.SPACE_STATION):
        return token.code.replace("Amoeba", "Am").replace("Station", "Stn")
    return token.code


def colours_of(seat: SeatId, ally: int) -> Colours:
    return LIVERIES[seat]._replace(colour=_ALLY_COLOURS[seat][ally])
