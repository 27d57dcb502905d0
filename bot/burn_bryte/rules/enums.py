"""The game's fixed words."""

from enum import StrEnum
from typing import Literal

DieSize = Literal[4, 6, 8, 10, 12]
DIE_SIZES: tuple[DieSize, ...] = (4, 6, 8, 10, 12)

MOST_CHARACTERS = 12
MOST_TOKENS = 60
MOST_ROOMS = 16
"""In a ship or a site."""
MOST_OBJECTIVES = 6
"""In play at once."""
MOST_OBJECTIVES_IN_ALL = 4 * MOST_OBJECTIVES
"""In a scenario or a battle, with those that are settled or are for other sizes of crew."""


class Category(StrEnum):
    MENTAL = "mental"
    PHYSICAL = "physical"
    SOCIAL = "social"


class Skill(StrEnum):
    """Six to a category, in the order of `Category`."""

    COMPUTERS = "computers"
    ENGINEERING = "engineering"
    KNOWLEDGE = "knowledge"
    MEDICINE = "medicine"
    PERCEPTION = "perception"
    STREETWISE = "streetwise"
    ATHLETICS = "athletics"
    MELEE = "melee"
    POWER = "power"
    RANGED = "ranged"
    SKULLDUGGERY = "skullduggery"
    STEALTH = "stealth"
    DECEPTION = "deception"
    DECORUM = "decorum"
    EMPATHY = "empathy"
    PERFORMANCE = "performance"
    PRESENCE = "presence"
    SUAVITY = "suavity"


CATEGORY = {skill: list(Category)[index // 6] for index, skill in enumerate(Skill)}


class Rating(StrEnum):
    """The power rating of an enemy or ally."""

    MINION = "minion"
    WEAK = "weak"
    STANDARD = "standard"
    FORMIDABLE = "formidable"
    EPIC = "epic"


RATING_DIE = dict(zip(Rating, DIE_SIZES, strict=True))


class Tier(StrEnum):
    """Of a condition, mildest first: it touches one skill, one category, or every skill."""

    MINOR = "minor"
    MODERATE = "moderate"
    SIGNIFICANT = "significant"


class Side(StrEnum):
    CREW = "crew"
    ALLY = "ally"
    ENEMY = "enemy"


class Body(StrEnum):
    """What a token is, and so where it can be."""

    SHIP = "ship"
    SPACE_CREATURE = "space-creature"
    """Survives in space. If it docks with no troops to unload, it comes aboard itself."""
    CREATURE = "creature"
    """On foot, aboard the ship."""
    INTRUDER = "intruder"
    """Lives in MI space."""


class Hull(StrEnum):
    """The silhouette that a token is drawn with."""

    FIGHTER = "fighter"
    INTERCEPTOR = "interceptor"
    DRONE = "drone"
    RAIDER = "raider"
    GUNSHIP = "gunship"
    BOARDER = "boarder"
    FRIGATE = "frigate"
    CRUISER = "cruiser"
    CARRIER = "carrier"
    DREADNOUGHT = "dreadnought"
    FREIGHTER = "freighter"
    SHUTTLE = "shuttle"
    STATION = "station"
    BEAST = "beast"
    WYRM = "wyrm"
    SWARM = "swarm"
    JELLY = "jelly"
    TROOPER = "trooper"
    BRUTE = "brute"
    CAPTAIN = "captain"
    ROBOT = "robot"
    CRAWLER = "crawler"
    VIRUS = "virus"
    WRAITH = "wraith"


class Bearing(StrEnum):
    """Clockwise from the bow, 45 degrees apart. Each falls in one facing of whatever layout is in use."""

    FORE = "fore"
    FORE_STARBOARD = "fore-starboard"
    STARBOARD = "starboard"
    AFT_STARBOARD = "aft-starboard"
    AFT = "aft"
    AFT_PORT = "aft-port"
    PORT = "port"
    FORE_PORT = "fore-port"


class Reach(StrEnum):
    """Near is the innermost ring, or the same room. Far is every other ring, or the next room."""

    NEAR = "near"
    FAR = "far"
    BOTH = "both"


class Arc(StrEnum):
    NARROW = "narrow"
    """The turret's own facing."""
    CRESCENT = "crescent"
    """That and the facing on either side."""
    FULL = "full"


class Station(StrEnum):
    """What a room is for."""

    HOLD = "hold"
    COCKPIT = "cockpit"
    ENGINE = "engine"
    JACK = "mi-jack"
    AIRLOCK = "airlock"
    MODULE = "module"


class Look(StrEnum):
    """The scenery that an open site is drawn with."""

    STREET = "street"
    MARKET = "market"
    WILDS = "wilds"
    DESERT = "desert"
    CAVE = "cave"
    HALL = "hall"


class Terrain(StrEnum):
    """What an area of a site is like to fight in. All are house rules."""

    COVER = "cover"
    DIFFICULT = "difficult"
    """Hard to cross."""
    DANGEROUS = "dangerous"


class AbilityEffect(StrEnum):
    """What an ability does."""

    ATTACK = "attack"
    INVADE = "invade"
    """Attacks the MI directly, putting tokens in MI space."""
    REPAIR = "repair"
    """Restores a token's own health or, for a character, the MI's."""
    SHIELD = "shield"
    RALLY = "rally"
    """Gives the crew Advantages."""
    FOIL = "foil"
    """Cancels the worst of the declared enemy actions."""
    OTHER = "other"
    """Announced and paid for. The GM applies it by hand."""
    HEAL = "heal"
    MOVE = "move"
    CONDITION = "condition"
    MODIFIER = "modifier"
    """Never used: it changes the complexity of its holder's rolls all the time."""


class Target(StrEnum):
    """What a character uses an ability on."""

    SELF = "self"
    FRIEND = "friend"
    """One character or ally in reach, the user included."""
    CREW = "crew"
    """Every character."""
    ENEMY = "enemy"
    ENEMIES = "enemies"
    """Every enemy in reach."""
    SHIP = "ship"


class Period(StrEnum):
    """What an ability's uses are counted over."""

    TURN = "turn"
    ROUND = "round"
    BATTLE = "battle"


class Harm(StrEnum):
    """What one point of damage does to the party's ship."""

    MI = "mi"
    FIRE = "fire"
    BREACH = "breach"
    MODULE = "module"


class Phase(StrEnum):
    LOBBY = "lobby"
    DECLARE = "declare"
    """Phase 1: enemies declare."""
    CREW = "crew"
    """Phase 2: the crew and its allies act."""
    RESOLVE = "resolve"
    """Phase 3: enemies move and resolve."""
    OVER = "over"


class Aim(StrEnum):
    """What an enemy has declared."""

    ATTACK = "attack"
    DOCK = "dock"
    INVADE = "invade"
    """An attack on the MI from outside, which puts tokens in MI space."""
    ABILITY = "ability"
    FORCE = "force"
    """Forcing a sealed door."""
    ADVANCE = "advance"
    """Nothing but its movement."""
    RETREAT = "retreat"


class Task(StrEnum):
    """What a character or ally can do on their turn."""

    FIRE = "fire"
    """A turret, a launched craft's gun, or an ally's attack."""
    FIGHT = "fight"
    """A personal attack, aboard."""
    PURGE = "purge"
    """An attack in MI space."""
    EVADE = "evade"
    """The pilot avoids a declared attack or docking."""
    DEFEND = "defend"
    """Active Defense of a character, or of the MI from within MI space."""
    TURN = "turn"
    THRUST = "thrust"
    SHAKE = "shake"
    """The pilot shakes off a docked enemy."""
    RECHARGE = "recharge"
    BOOST = "boost"
    CHARGE = "charge"
    """The engine builds towards an escape."""
    EXTINGUISH = "extinguish"
    PATCH = "patch"
    REPAIR = "repair"
    HEAL = "heal"
    ADVANTAGE = "advantage"
    MOVE = "move"
    """The turn's free move."""
    DASH = "dash"
    """Further movement, on a roll."""
    SEAL = "seal"
    """Sealing a room, or opening it."""
    ABILITY = "ability"
    IMPROVISE = "improvise"
    """Described by the player, and applied by the GM."""
    CALLED = "called"
    """A roll that the GM called for, outside the turn's run of actions."""
    DOCK = "dock"
    """The pilot latches on to an enemy ship."""
    SHIELD = "shield"
    """An attack on an ally outside is taken on the ship instead."""
    OBJECTIVE = "objective"
    """A success towards a task or a rescue."""
    HURRY = "hurry"
    """An ally on foot is taken one more room towards the place that an objective names."""


class Ploy(StrEnum):
    """The aim of something improvised. An action stores its index, so any new one goes last."""

    ANYTHING = "anything"
    TALK_DOWN = "talk-down"
    HACK = "hack"
    DISTRACT = "distract"
    SCARE_OFF = "scare-off"
    WIN_OVER = "win-over"


class Upshot(StrEnum):
    """What the GM makes of something improvised that has succeeded."""

    RETREATS = "retreats"
    SURRENDERS = "surrenders"
    CHANGES_SIDES = "changes-sides"
    LOSES_ACTION = "loses-action"
    ADVANCES = "advances"
    """An objective."""
    ADVANTAGE = "advantage"


class Consequence(StrEnum):
    """Of a failed roll. The first six are the faces of the house d6, in order."""

    HURT = "hurt"
    CONDITION = "condition"
    STATION = "station"
    FIRE = "fire"
    ADVANTAGE = "advantage"
    ENEMY_MOVES = "enemy-moves"
    TOLD = "told"
    """In the GM's own words."""


class ObjectiveKind(StrEnum):
    """What an objective asks of the crew. All are house rules."""

    DEFEAT = "defeat"
    SURVIVE = "survive"
    ESCAPE = "escape"
    PROTECT = "protect"
    ESCORT = "escort"
    REACH = "reach"
    HOLD = "hold"
    RESCUE = "rescue"
    TASK = "task"
    CATCH = "catch"
    OUTRUN = "outrun"
    TAKE = "take"
    """An enemy ship, by its cockpit."""


class Need(StrEnum):
    """How an objective counts towards the end of the battle."""

    REQUIRED = "required"
    """The crew wins by meeting all of these, and loses by failing one."""
    ENOUGH = "enough"
    """Meeting it wins by itself. Failing it loses nothing."""
    OPTIONAL = "optional"


class Status(StrEnum):
    """Of an objective."""

    OPEN = "open"
    MET = "met"
    FAILED = "failed"


class Ending(StrEnum):
    VICTORY = "victory"
    ESCAPE = "escape"
    ENEMY_SURRENDER = "enemy-surrender"
    DARK = "dark"
    """The MI is at 0."""
    SEIZED = "seized"
    CREW_DOWN = "crew-down"
    CREW_SURRENDER = "crew-surrender"
    PARLEY = "parley"
    STALEMATE = "stalemate"
    """The round cap."""
    ACHIEVED = "achieved"
    """The objectives are met."""
    THWARTED = "thwarted"
    """A required objective has failed."""


WINS = frozenset({Ending.VICTORY, Ending.ESCAPE, Ending.ENEMY_SURRENDER, Ending.ACHIEVED})
DRAWS = frozenset({Ending.PARLEY, Ending.STALEMATE})
