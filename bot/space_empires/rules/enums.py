"""The game's fixed vocabulary, shared by files, state, views and events."""

from enum import IntEnum, StrEnum

from msgspec import Struct

from bot.rules.core.seats import SeatId

ATTACKER: SeatId = "attacker"
DEFENDER: SeatId = "defender"
SEATS = (ATTACKER, DEFENDER)
MOST_ALLIES = 2
"""On one side, beside its first owner."""
OWNER_SEATS = (*SEATS, *(f"{seat}{number + 2}" for number in range(MOST_ALLIES) for seat in SEATS))
"""By owner number: attacker, defender, attacker2, defender2..."""

DIE = 10
MOST_UNITS = 300
"""On one side."""
GROUP_SIZE = 6
LONGEST_FLEET = 4000
"""Characters of fleet notation."""


class UnitKind(StrEnum):
    SHIP = "ship"
    FIGHTER = "fighter"
    FIXED = "fixed"
    """Bases and the like: they never retreat, are never boarded and have no experience."""
    NON_COMBAT = "non-combat"
    DECOY = "decoy"
    MINE = "mine"
    MISSILE = "missile"
    GROUND = "ground"


class Trait(StrEnum):
    COLOSSAL = "colossal"
    """A Titan's bulk: never screened, boarded or withdrawn, and not hit by a 1 alone."""
    PLANET_KILLER = "planet-killer"
    FORTRESS = "fortress"
    """Nobody has the Fleet Size Bonus against it."""
    FIGHTER_COVER = "fighter-cover"
    """Cannot be fired at while its side's Fighters are in the line."""
    ANTI_SENSOR = "anti-sensor"
    """Mines ignore it."""
    HEAVY_WARHEADS = "heavy-warheads"
    FREIGHTER = "freighter"
    """Its room for troops takes Fighters too, as cargo that cannot fight."""
    INDEPENDENT = "independent"
    """A Fighter that needs no carrier."""
    MILITIA = "militia"
    """Mustered by an invaded colony, and never part of a fleet."""
    BASE_ONLY = "base-only"
    """Alternate empires have no such unit."""
    DESIGNED = "designed"
    """A fleet gives its figures, as in B5-1x2."""
    UNIQUE = "unique"
    """A Unique Ship. One that is also designed is priced from its figures."""
    UNALTERED = "unaltered"
    """No Empire Advantage changes its figures."""
    MONSTER = "monster"
    """Nobody screens, has the Fleet Size Bonus or gains experience against it. It never leaves a fight."""
    KEEPS_DAMAGE = "keeps-damage"
    """It does not heal between battles."""
    GROWS = "grows"
    """Its attack and defense follow its empire's Research Points."""
    SCUTTLES = "scuttles"
    """It destroys itself when it is boarded."""


class Force(StrEnum):
    """What a unit belongs to, if not to an ordinary empire."""

    ALIENS = "aliens"
    STATION = "station"
    PIRATE = "pirate"
    MACHINE = "machine"
    AMOEBA = "amoeba"
    REPLICATORS = "replicators"


class WeaponClass(StrEnum):
    A = "A"
    B = "B"
    C = "C"
    D = "D"
    E = "E"
    F = "F"


class Silhouette(StrEnum):
    SCOUT = "scout"
    DESTROYER = "destroyer"
    CRUISER = "cruiser"
    BATTLECRUISER = "battlecruiser"
    BATTLESHIP = "battleship"
    DREADNOUGHT = "dreadnought"
    TITAN = "titan"
    FLAGSHIP = "flagship"
    BASE = "base"
    STARBASE = "starbase"
    SATELLITE = "satellite"
    SHIPYARD = "shipyard"
    CARRIER = "carrier"
    BATTLE_CARRIER = "battle-carrier"
    FIGHTER = "fighter"
    RAIDER = "raider"
    BOARDING_SHIP = "boarding-ship"
    TRANSPORT = "transport"
    MINESWEEPER = "minesweeper"
    MINE = "mine"
    MISSILE_BOAT = "missile-boat"
    MISSILE = "missile"
    COLONY_SHIP = "colony-ship"
    MINER = "miner"
    PIPELINE = "pipeline"
    DECOY = "decoy"
    MILITIA = "militia"
    INFANTRY = "infantry"
    MARINES = "marines"
    HEAVY_INFANTRY = "heavy-infantry"
    GRAV_ARMOR = "grav-armor"
    CYBER_ARMOR = "cyber-armor"
    UNIQUE = "unique"
    AEGIS = "aegis"
    WAR_FRIGATE = "war-frigate"
    RECON = "recon"
    ALIEN = "alien"
    SPACE_STATION = "space-station"
    PIRATE = "pirate"
    DOOMSDAY_MACHINE = "doomsday-machine"
    AMOEBA = "amoeba"
    REPLICATOR = "replicator"
    REPLICATOR_CLUSTER = "replicator-cluster"
    REPLICATOR_HIVE = "replicator-hive"
    REPLICATOR_FLAGSHIP = "replicator-flagship"


class Terrain(StrEnum):
    ASTEROIDS = "asteroids"
    NEBULA = "nebula"
    QUASAR = "quasar"
    ION_STORM = "ion-storm"
    PLASMA_STORM = "plasma-storm"
    """This and those after it are played by the library's card of the same name."""
    PULSAR = "pulsar"
    QUANTUM_FILAMENT = "quantum-filament"

    @property
    def label(self) -> str:
        return self.replace("-", " ").title()

    @property
    def effect(self) -> str:
        return _EFFECTS[self]


_EFFECTS = {
    Terrain.ASTEROIDS: "no Attack tech; all fire at class E",
    Terrain.NEBULA: "no Defense tech, no cloak; all fire at class E",
    Terrain.QUASAR: "defense is 0",
    Terrain.ION_STORM: "double damage; roll to retreat",
    Terrain.PLASMA_STORM: "destroys ships of 9 CP or less; no Fighters",
    Terrain.PULSAR: "no retreat",
    Terrain.QUANTUM_FILAMENT: "no Fighters, cloaks or boarding",
}


class Tech(StrEnum):
    """In the order that a side prefers to gain them, unless its orders say otherwise."""

    ATTACK = "attack"
    DEFENSE = "defense"
    SIZE = "ship-size"
    TACTICS = "tactics"
    MOVE = "move"
    FIGHTER = "fighter"
    POINT_DEFENSE = "point-defense"
    CLOAK = "cloak"
    SCANNER = "scanner"
    BOARDING = "boarding"
    SECURITY = "security"
    MISSILE_BOAT = "missile-boat"
    JAMMER = "jammer"
    MINES = "mines"
    SWEEP = "sweep"
    GROUND_COMBAT = "ground-combat"
    TERRAFORM = "terraform"
    ACADEMY = "academy"
    EXPLORATION = "exploration"
    FAST = "fast"
    SHIPYARD = "shipyard"
    TRACTOR_BEAM = "tractor-beam"
    SHIELD_PROJECTOR = "shield-projector"

    @property
    def label(self) -> str:
        return self.replace("-", " ").title()


class Experience(IntEnum):
    GREEN = 0
    SKILLED = 1
    VETERAN = 2
    ELITE = 3
    LEGENDARY = 4

    @property
    def label(self) -> str:
        return self.name.title()


class Pace(StrEnum):
    EVERY_CHOICE = "every-choice"
    EACH_ROUND = "once-a-round"
    STANDING = "standing-orders"
    UNTIL_CHANGE = "until-something-changes"

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()


class Phase(StrEnum):
    MUSTER = "muster"
    """Fleets are being entered, and each side sees only its own."""
    APPROACH = "approach"
    """Fleets are revealed. Decoys, cloak and Mines come before the first round."""
    SPACE = "space"
    BOMBARDMENT = "bombardment"
    """Space is won: the attacker may bombard, and land troops."""
    GROUND = "ground"
    OVER = "over"


class Zone(StrEnum):
    LINE = "line"
    """In the space battle. So are Mines, and Missiles in flight."""
    SCREENED = "screened"
    """Behind the line for this round. So, always, are non-combat ships and cargo Fighters."""
    CLOAKED = "cloaked"
    """Raiders sitting the battle out."""
    ORBIT = "orbit"
    """Troops still aboard their ships, and the attacker's ships once they hold space over a colony."""
    SURFACE = "surface"
    RETREATED = "retreated"
    LOST = "lost"
    """Destroyed or captured."""


class Fate(StrEnum):
    """What became of the colony."""

    STANDING = "standing"
    """Not invaded, though perhaps bombarded."""
    DEFENDED = "defended"
    CAPTURED = "captured"
    DESTROYED = "destroyed"
    SHATTERED = "shattered"
    """Destroyed with its planet by a Titan: the hex is now Asteroids."""


class Ending(StrEnum):
    FOUGHT = "fought"
    RETREAT = "retreat"
    """The loser of the space battle got some ships away."""
    DECOYS = "decoys"
    """One side had only Decoys, so the other revealed nothing."""
    STALEMATE = "stalemate"
    """The round cap was reached."""
    SURRENDER = "surrender"
    PARLEY = "parley"


class Stance(StrEnum):
    """What cloaked Raiders do before the first round."""

    FIGHT = "fight"
    HIDE = "hide"
    WITHDRAW = "withdraw"
    DRAW_MINES = "draw-mines"
    """They fight, and uncloak for the Mines to strike if their enemy likes (17.1.5)."""


class Gain(Struct, frozen=True):
    tech: Tech
    level: int
    """The level reached."""


class Strike(Struct, frozen=True):
    """Hits scored, by the marks of two Groups. An empty target is the colony."""

    firer: str
    target: str
    hits: int


class Result(Struct, frozen=True, kw_only=True):
    headline: str
    ending: Ending
    winner: SeatId | None
    """Of the whole battle: a failed invasion is the defender's win."""
    space_winner: SeatId | None


class Term(Struct, frozen=True):
    """One part of a to-hit number, such as ("Attack tech", 1) or ("defense", -2)."""

    label: str
    value: int


class Slot(Struct, frozen=True, array_like=True):
    """A Group's place in the firing order."""

    group: int
    weapon_class: WeaponClass
    early: bool = False
    """Point Defense's chance at Fighters, ahead of the Group's own class."""
