"""Rooms in play: those of the party's ship, of a site, and of a ship that has docked."""

from collections.abc import Mapping
from functools import cached_property

from bot.burn_bryte.rules.enums import Look, Station, Task, Terrain
from bot.burn_bryte.rules.model.actors import Mark, Part
from bot.burn_bryte.rules.model.content import Module, RoomPlan, SiteMap
from bot.burn_bryte.rules.model.places import Aboard, Place, Zone


class Room(Part, kw_only=True):
    plan: RoomPlan
    """Its name, station and rectangle."""
    module: Module | None = None
    facing: int = 0
    """The layout's facing in which its turret points, or its airlock opens."""
    doors: tuple[int, ...] = ()
    fire: bool = False
    breach: int = 0
    """0 if whole, 1 in the round that it is breached, then 2 as it drains its neighbours too."""
    damaged: bool = False
    sealed: bool = False
    shots_fired: int = 0
    craft_damage: int = 0
    users: list[Mark] = []
    """Who has worked this station in this round."""
    forced: bool = False
    """An enemy has broken its seal, which cannot be closed again."""

    @property
    def turret(self) -> Module | None:
        module = self.module
        return module if module and (module.damage or module.confuses) and not module.craft_health else None

    @property
    def ammunition(self) -> int | None:
        """Shots left, if they are limited."""
        return self.module.ammunition - self.shots_fired if self.module and self.module.ammunition else None


class Floor(Part, kw_only=True, dict=True):
    """Some rooms, whose doors and stations stay as they are for the whole battle."""

    @cached_property
    def distances(self) -> dict[Aboard, Mapping[Place, int]]:
        """How many of its own doors lie between its rooms. `doors_to` fills in each room at its first use."""
        return {}


class Vessel(Floor, kw_only=True):
    """The party's ship, always at the centre of the zones."""

    name: str
    mi_health: int
    most_mi_health: int
    shields: int
    most_shields: int
    livability: int
    """The most Advantages that the crew can hold."""
    rooms: list[Room]
    charges: int = 0
    """Towards an escape, out of the house rules' `escape_charges`."""
    boosted: bool = False
    spent: list[Task] = []
    """The once-a-round engine actions already taken."""
    held: int = 0
    """Round ends in a row at which boarders held the cockpit, out of `seize_rounds`."""
    had_mi_health: int | None = None
    had_shields: int | None = None
    model: str = ""
    """The name of its plan, if the ship has one of its own."""
    key: int | None = None

    @cached_property
    def posts(self) -> dict[Station, list[Aboard]]:
        """The rooms of each station."""
        found: dict[Station, list[Aboard]] = {station: [] for station in Station}
        for index, room in enumerate(self.rooms):
            found[room.plan.station].append(Aboard(index))
        return found

    @cached_property
    def docking_zones(self) -> list[Zone]:
        return [Zone(self.rooms[post.room].facing, 0) for post in self.posts[Station.AIRLOCK]]


class Deck(Floor, kw_only=True):
    """Rooms other than the party's ship's: a site, or the inside of a ship that has docked."""

    name: str
    rooms: list[Room]
    entrance: int = 0
    """The room by which it is entered."""
    mark: Mark = ""
    """Of the ship that it is inside. Empty for a site."""
    joined: int | None = None
    """The airlock of the party's ship that leads into it, while one does."""
    entered: bool = False
    """The crew has set foot in it, and so has met its defenders."""
    held: int = 0
    """Round ends in a row at which the crew held its cockpit, out of `seize_rounds`."""
    look: Look | None = None
    """Set for an open site, whose rooms are areas with no doors, seals or breaches."""
    improvised: bool = False
    """The site was typed or changed for this battle, so a saved scenario gets its own copy of it."""
    map: SiteMap | None = None

    @cached_property
    def terrain(self) -> dict[Terrain, frozenset[Place]]:
        """The areas that have each kind of terrain, if any does. Only a site, which is deck 1, has any."""
        plans = {Aboard(index, 1): room.plan for index, room in enumerate(self.rooms)}
        kinds = (kind for plan in plans.values() for kind in plan.terrain)
        return {kind: frozenset(at for at, plan in plans.items() if kind in plan.terrain) for kind in kinds}
