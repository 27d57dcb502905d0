"""What a Burn Bryte library or homebrew file holds. Entries refer to each other by name."""

from typing import Annotated

from msgspec import Meta

from bot.burn_bryte.rules.enums import (
    MOST_CHARACTERS,
    MOST_OBJECTIVES_IN_ALL,
    MOST_ROOMS,
    MOST_TOKENS,
    AbilityEffect,
    Arc,
    Bearing,
    Body,
    Category,
    DieSize,
    Hull,
    Look,
    Need,
    ObjectiveKind,
    Period,
    Rating,
    Reach,
    Side,
    Skill,
    Station,
    Target,
    Terrain,
)
from bot.rules.core import entries
from bot.rules.core.art import ArtRef
from bot.rules.core.entries import LONGEST_NAME, Data, Entry, Name

FURTHEST_CELL = 12
"""The last column or row in which a room can begin."""
GRID_CELLS = 12
"""Along the longer side of a site's picture."""

Cell = Annotated[int, Meta(ge=0, le=FURTHEST_CELL)]
Few = Annotated[int, Meta(ge=0, le=12)]
Some = Annotated[int, Meta(ge=1, le=12)]
Health = Annotated[int, Meta(ge=1, le=99)]
Uses = Annotated[int, Meta(ge=0, le=99)]
Word = Annotated[str, Meta(max_length=LONGEST_NAME)]
Prose = Annotated[str, Meta(max_length=300)]
Names = Annotated[tuple[Name, ...], Meta(max_length=8)]
Rounds = Annotated[int, Meta(ge=0, le=100)]
PlaceName = Annotated[str, Meta(max_length=2 * LONGEST_NAME + 8)]
PlaceNames = Annotated[tuple[PlaceName, ...], Meta(max_length=MOST_ROOMS)]
CrewSize = Annotated[int, Meta(ge=1, le=MOST_CHARACTERS)]


class Ability(Entry, frozen=True, kw_only=True, cache_hash=True):
    effect: AbilityEffect = AbilityEffect.OTHER
    cost: Few = 1
    """Collapse Points for an enemy, Advantages for an ally, Nova Points for a character."""
    amount: Some = 1
    """Damage dealt, tokens placed, points restored or actions cancelled."""
    reach: Reach = Reach.BOTH
    summons: Word = ""
    """The enemy that an `invade` puts in MI space."""
    advantages: Few = 0
    """What a character also pays from the pool."""
    description: Prose = ""
    target: Target | None = None
    """None for the usual target of its effect."""
    most_cost: Few = 0
    """Above `cost`, a character may pay up to this. Each point more adds `amount` again."""
    uses: Few = 0
    """In each `per`. 0 states no limit."""
    per: Period = Period.ROUND
    complexity: Annotated[int, Meta(ge=-3, le=3)] = -1
    """What a `modifier` adds to a roll. A `condition` is negative if this is above 0."""
    skill: Skill | None = None
    category: Category | None = None
    """This or `skill` is what a `modifier` or `condition` touches. With neither, it is every skill."""


class StatBlock(Entry, frozen=True, kw_only=True):
    """An enemy or ally. A number that is left out comes from its rating, by the house rules."""

    rating: Rating = Rating.WEAK
    body: Body = Body.SHIP
    hull: Hull | None = None
    health: Health | None = None
    shields: Few | None = None
    speed: Few | None = None
    """In zones. Aboard, everything moves at the house rules' `boarder_speed`."""
    attacks: Annotated[int, Meta(ge=0, le=4)] | None = None
    damage: Few | None = None
    reach: Reach | None = None
    damage_type: Word = ""
    troops: Word = ""
    """The enemy that it unloads on docking."""
    troop_count: Some = 2
    ability: Word = ""
    abilities: Names = ()
    """Any more than the one in `ability`."""
    immune: Prose = ""
    """Damage types, separated by commas."""
    description: Prose = ""
    plan: Word = ""
    """The ship entry whose rooms a boarding party finds inside it. Without one it has three."""
    defenders: Word = ""
    """The enemy that meets a boarding party. Without one it is its troops, or plain crew."""
    defender_count: Few | None = None
    passes_seals: bool = False
    """On foot, it lets itself through a sealed door as it moves."""
    hijacks: bool = False
    """It holds the party's cockpit even with characters in it."""
    portrait: ArtRef = ""


class Equipment(Entry, frozen=True, kw_only=True):
    damage: Few = 0
    """Above 0 for a weapon."""
    ranged: bool = False
    damage_type: Word = ""
    charge: Few = 0
    """Deals 1 more on a roll of at least this many dice."""
    burst: bool = False
    """Hits every enemy in the target's room."""
    draining: bool = False
    """Its user may deal 1 more, and take 1 past any shields."""
    heals: Few = 0
    shields: Few = 0
    vacuum: bool = False
    """Protects against a hull breach."""
    uses: Uses = 0
    """0 for no limit."""
    description: Prose = ""


class Module(Entry, frozen=True, kw_only=True, cache_hash=True):
    """A turret if it has damage or `confuses`; a launchable craft if it has `craft_health`."""

    damage: Few = 0
    reach: Reach = Reach.BOTH
    far_penalty: Few = 0
    """Complexity added against a far target."""
    arc: Arc = Arc.CRESCENT
    ammunition: Uses = 0
    """0 for no limit."""
    damage_type: Word = ""
    ships_only: bool = False
    confuses: bool = False
    """On an odd die in phase 3, a target that it hit turns its attacks on its own side."""
    craft_health: Few = 0
    mi_health: Few = 0
    livability: Few = 0
    shields: Few = 0
    description: Prose = ""


class RoomPlan(Data, frozen=True, kw_only=True, cache_hash=True):
    """A rectangle on a grid of square cells: x runs to starboard, and y aft from the bow."""

    name: Name
    station: Station = Station.HOLD
    x: Cell
    y: Cell
    width: Some = 1
    height: Some = 1
    module: Word = ""
    facing: Bearing = Bearing.FORE
    """Where a turret points, or an airlock opens."""
    doors: Annotated[tuple[Name, ...], Meta(max_length=16)] = ()
    """If no room of a ship lists any, rooms that share a wall are joined."""
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=len(Terrain))] = ()
    """Only a site's rooms have any."""


class ShipPlan(Entry, frozen=True, kw_only=True):
    mi_health: Health = 8
    livability: Some = 3
    shields: Few = 2
    rooms: Annotated[tuple[RoomPlan, ...], Meta(min_length=4, max_length=MOST_ROOMS)]
    description: Prose = ""


class SiteMap(Data, frozen=True, kw_only=True, cache_hash=True):
    """A site's own picture, and the grid over it in whose cells the rooms lie."""

    picture: ArtRef
    columns: Annotated[int, Meta(ge=1, le=GRID_CELLS)]
    rows: Annotated[int, Meta(ge=1, le=GRID_CELLS)]


class Site(Entry, frozen=True, kw_only=True):
    """A station, a wreck or a cantina: rooms with no cockpit, MI or zones. A house rule."""

    rooms: Annotated[tuple[RoomPlan, ...], Meta(min_length=1, max_length=MOST_ROOMS)]
    """Its way in is its first airlock, or else its first room."""
    description: Prose = ""
    look: Look | None = None
    """With one, the site is open: its rooms are areas that adjoin, with no doors, seals or breaches."""
    map: SiteMap | None = None
    """With one, open areas need not touch, and list as `doors` those that they adjoin."""


class Layout(Entry, frozen=True, kw_only=True, cache_hash=True):
    """Space around the ship: equal facings clockwise, the first centred on the bow, and rings outwards."""

    facings: Annotated[tuple[Name, ...], Meta(min_length=3, max_length=8)] = (
        "fore",
        "starboard",
        "aft",
        "port",
    )
    rings: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=3)] = ("near", "far")


class ReadyMade(Entry, frozen=True, kw_only=True):
    """A character that anyone can pick up."""

    role: Word = ""
    species: Word = ""
    culture: Annotated[str, Meta(max_length=120)] = ""
    skills: dict[Skill, DieSize] = {}
    """The rest are d4."""
    health: Some = 3
    post: Station = Station.HOLD
    """Where they start a battle."""
    equipment: Names = ()
    abilities: Names = ()
    description: Prose = ""


class RatingNumbers(Data, frozen=True, kw_only=True, omit_defaults=False):
    ship_health: Health = 1
    creature_health: Health = 1
    shields: Few = 0
    speed: Few = 1
    attacks: Annotated[int, Meta(ge=0, le=4)] = 1
    damage: Few = 1
    reach: Reach = Reach.NEAR


class HouseRules(Entry, frozen=True, kw_only=True, omit_defaults=False):
    """Numbers that are not from the published game."""

    stride: Some = 2
    """Rooms in a character's move."""
    boarder_speed: Some = 1
    crew_per_gunner: Some = 5
    """Each round a turret serves one gunner for every so many characters, rounding up."""
    evade_docking: Few = 2
    """Complexity added to evading a docking."""
    shake_off: Few = 1
    docking_speed: Few = 1
    """Extra speed for an enemy that has declared a docking."""
    far_fetched: Few = 2
    """Complexity added when the GM makes an unusual skill harder."""
    recharge: Some = 2
    """Shields that the engine restores, once a round."""
    escape_charges: Some = 4
    seize_rounds: Some = 2
    round_cap: Annotated[int, Meta(ge=1, le=100)] = 30
    dock_with: Few = 1
    """Complexity added to docking with an enemy ship."""
    argued_before: Few = 2
    """Complexity added to an unusual skill on a bigger die, after its first use in a battle."""
    minion: RatingNumbers = RatingNumbers(speed=2)
    weak: RatingNumbers = RatingNumbers(ship_health=2, creature_health=2, speed=2)
    standard: RatingNumbers = RatingNumbers(ship_health=4, creature_health=3, shields=1, reach=Reach.BOTH)
    formidable: RatingNumbers = RatingNumbers(
        ship_health=7, creature_health=6, shields=2, attacks=2, reach=Reach.BOTH
    )
    epic: RatingNumbers = RatingNumbers(
        ship_health=12, creature_health=10, shields=3, attacks=2, damage=2, reach=Reach.BOTH
    )


def suits(part: "Deployment | ObjectiveSpec", crew: int) -> bool:
    """Whether a scenario has this part for a crew of that size."""
    return part.least_crew <= crew <= part.most_crew


class Deployment(Data, frozen=True, kw_only=True):
    """Tokens that a scenario puts in play."""

    name: Name
    side: Side = Side.ENEMY
    count: Annotated[int, Meta(ge=1, le=MOST_TOKENS)] = 1
    place: PlaceName = ""
    """A zone such as "aft far", a room, or "MI space"."""
    round: Rounds = 0
    """Above 0, it is a secret until that round begins."""
    hidden: bool = False
    """A secret until the GM reveals it, or no other enemy is left."""
    hide_health: bool = False
    health: Health | None = None
    shields: Few | None = None
    troops: Few | None = None
    """Fewer than its entry carries."""
    least_crew: CrewSize = 1
    most_crew: CrewSize = MOST_CHARACTERS
    called: Word = ""
    """A name of its own, in place of its entry's."""


class ObjectiveSpec(Data, frozen=True, kw_only=True):
    """An objective as a scenario or the GM states it. The record of its kind says which keys it uses."""

    kind: ObjectiveKind
    title: Word = ""
    """What the board calls it, in place of a plain description."""
    target: Word = ""
    """A force, by its `called` or its `name`."""
    place: PlaceName = ""
    rounds: Rounds = 0
    successes: Few = 0
    skills: Annotated[tuple[Skill, ...], Meta(max_length=6)] = ()
    """Those that its rolls can use without justifying. Empty if any will do."""
    everyone: bool = False
    """A place is reached only when every standing character is there."""
    limit: Rounds = 0
    """Above 0, it fails if this round ends without it."""
    secret: bool = False
    need: Need = Need.REQUIRED
    won: Annotated[str, Meta(max_length=100)] = ""
    """This and `lost` are the headline of a battle that it ends."""
    lost: Annotated[str, Meta(max_length=100)] = ""
    least_crew: CrewSize = 1
    most_crew: CrewSize = MOST_CHARACTERS


class Scenario(entries.BaseScenario, frozen=True, kw_only=True):
    ship: Word = ""
    """This, the layout and the house rules are the library's first if left out."""
    layout: Word = ""
    house_rules: Word = ""
    forces: Annotated[tuple[Deployment, ...], Meta(max_length=2 * MOST_TOKENS)] = ()
    crew: Annotated[tuple[Name, ...], Meta(max_length=MOST_CHARACTERS)] = ()
    """Ready-made characters who are seated from the start."""
    surprised: Side | None = None
    """The side that is caught unaware."""
    escape: bool = True
    """Whether the ship can get away."""
    objectives: Annotated[tuple[ObjectiveSpec, ...], Meta(max_length=MOST_OBJECTIVES_IN_ALL)] = ()
    """With none, the crew must beat every enemy or get away."""
    site: Word = ""
    """Where the fight is, if it is not aboard the ship."""
    moored: bool = False
    """The ship lies at the site's way in, and takes part with its MI and zones."""
    start: PlaceNames = ()
    """The rooms among which the crew is dealt out, in place of their posts or the site's way in."""
    sealed: PlaceNames = ()
    """This, `burning` and `breached` are rooms that begin so."""
    burning: PlaceNames = ()
    breached: PlaceNames = ()


class Library(entries.Content, frozen=True, kw_only=True):
    scenarios: tuple[Scenario, ...] = ()
    enemies: tuple[StatBlock, ...] = ()
    allies: tuple[StatBlock, ...] = ()
    abilities: tuple[Ability, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    modules: tuple[Module, ...] = ()
    ships: tuple[ShipPlan, ...] = ()
    layouts: tuple[Layout, ...] = ()
    house_rules: tuple[HouseRules, ...] = ()
    characters: tuple[ReadyMade, ...] = ()
    sites: tuple[Site, ...] = ()
