"""The party's ship, between its kept form and its form in a battle."""

from collections.abc import Sequence

from bot.burn_bryte.rules.model.content import Layout, RoomPlan, ShipPlan
from bot.burn_bryte.rules.model.decks import Room, Vessel
from bot.burn_bryte.rules.model.places import facing_of
from bot.burn_bryte.rules.setup.belongings import Ship, Wear
from bot.rules.core.names import fold


def gaps(one: RoomPlan, other: RoomPlan) -> tuple[int, int]:
    """Across and along the ship: 0 if the rooms touch, and below 0 if they overlap."""
    return (
        max(one.x, other.x) - min(one.x + one.width, other.x + other.width),
        max(one.y, other.y) - min(one.y + one.height, other.y + other.height),
    )


def overlap(one: RoomPlan, other: RoomPlan) -> bool:
    return max(gaps(one, other)) < 0


def _doors(rooms: Sequence[RoomPlan], room: RoomPlan) -> tuple[int, ...]:
    listed = any(each.doors for each in rooms)

    def joined(other: RoomPlan) -> bool:
        if listed:
            return fold(other.name) in map(fold, room.doors) or fold(room.name) in map(fold, other.doors)
        least, most = sorted(gaps(room, other))
        return least < 0 and most == 0

    return tuple(index for index, other in enumerate(rooms) if other is not room and joined(other))


def bare_rooms(plans: Sequence[RoomPlan]) -> list[Room]:
    """The rooms of a deck that is only fought in, where no module works."""
    return [Room(plan=plan, doors=_doors(plans, plan)) for plan in plans]


def launch(ship: Ship, layout: Layout, key: int | None = None) -> Vessel:
    """The kept ship as it enters a battle."""
    rooms = [
        Room(
            plan=plan,
            module=module,
            facing=facing_of(layout, plan.facing),
            doors=_doors(ship.plan.rooms, plan),
            damaged=wear.damaged,
            shots_fired=wear.shots_fired,
            craft_damage=wear.craft_damage,
        )
        for plan, module, wear in zip(ship.plan.rooms, ship.modules, ship.wear, strict=True)
    ]
    return Vessel(
        name=ship.name,
        mi_health=ship.mi_health,
        most_mi_health=ship.most_mi_health,
        shields=ship.shields,
        most_shields=ship.shields,
        livability=ship.livability,
        rooms=rooms,
        model="" if ship.plan.name == ship.name else ship.plan.name,
        key=key,
    )


def as_kept(vessel: Vessel) -> Ship:
    """The ship as it is kept: fires, breaches and shields are put right, and the rest needs a spaceport."""
    modules = [room.module for room in vessel.rooms if room.module]
    plan = ShipPlan(
        name=vessel.model or vessel.name,
        mi_health=vessel.most_mi_health - sum(module.mi_health for module in modules),
        livability=vessel.livability - sum(module.livability for module in modules),
        shields=vessel.most_shields - sum(module.shields for module in modules),
        rooms=tuple(room.plan for room in vessel.rooms),
    )
    return Ship(
        name=vessel.name,
        plan=plan,
        modules=tuple(room.module for room in vessel.rooms),
        wear=tuple(Wear(room.damaged, room.shots_fired, room.craft_damage) for room in vessel.rooms),
        mi_damage=vessel.most_mi_health - vessel.mi_health,
    )
