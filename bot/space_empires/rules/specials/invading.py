"""Specials that act on a landing or a ground fight."""

from msgspec.structs import replace

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.groups import form_up, remove, troops
from bot.space_empires.rules.effects.reach import is_wanted, reached
from bot.space_empires.rules.effects.showing import tell
from bot.space_empires.rules.enums import UnitKind
from bot.space_empires.rules.model.cards import SpecialRule
from bot.space_empires.rules.model.event_parts import who
from bot.space_empires.rules.model.events import Cause
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, Battle
from bot.space_empires.rules.planet.invasion import can_land, land, landable, rounds_in_orbit
from bot.space_empires.rules.specials.definition import Chosen, Definition, Occasion
from bot.space_empires.rules.specials.opening import muster
from bot.space_empires.rules.units.designs import fit
from bot.space_empires.rules.units.effects import Moment


def can_land_early(battle: Battle, source: SpecialRule, chosen: list[Group], at: Occasion) -> Chosen:
    owner = source.held.owner
    arrived = owner % 2 == ATTACKING and rounds_in_orbit(battle, owner) > 0
    return [] if arrived and can_land(battle, owner) else None


def land_early(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Land all the owner's troops, or as many as the card's Group has room for."""
    held = source.held
    room = sum(group.count * group.design.unit.troops for group in battle.hosts_of(held))
    left = room if held.hosts else can_land(battle, held.owner)
    for group, most in landable(battle, held.owner):
        if count := min(left, most):
            land(battle, group, count, sink)
            left -= count


def militia_of(battle: Battle, source: SpecialRule, chosen: list[Group], at: Occasion) -> Chosen:
    own = battle.line(DEFENDING) if source.held.owner % 2 == DEFENDING else []
    return [group for group in own if group.design == battle.militia] or None


def arm_militia(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    if unit := source.held.card.unit:
        for group in map(battle.marked, source.held.targets):
            battle.set_design(group, fit(unit, {}))


def lose_regulars_first(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Charge the losses of the troops that the card mustered to the colony's own troops of their type."""
    for mustered in map(battle.marked, source.held.targets):
        owed = mustered.lost
        for group in troops(battle, DEFENDING, Position.SURFACE):
            if group.design.unit.code == mustered.design.unit.code and (count := min(owed, group.count)):
                remove(battle, group, count, Cause.CARD, sink, source.name)
                owed -= count


def join_ground(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Bring ships down to fight as the card's unit, until `return_to_orbit`."""
    unit = source.held.card.unit
    ships = [group for group in reached(battle, source) if group.position is Position.SPACE]
    if unit is None or not ships or not is_wanted(battle, source.held):
        return
    for group in ships:
        own = group.own_design
        ground = replace(
            unit, kind=UnitKind.GROUND, name=own.unit.name, cost=own.unit.cost, troops=own.unit.troops
        )
        group.set_status(design=own, hides_tech=False)
        battle.set_design(group, fit(ground, {}))
        group.position, group.damage, group.idle_until = Position.SURFACE, 0, -1
    form_up(battle)
    tell(battle, source, "sends down", sink, map(who, ships), joins=True)


def return_to_orbit(battle: Battle) -> None:
    """Make ships of those that fought on the ground. They cannot hold a colony."""
    flown = [g for g in battle.groups if g.design.unit.kind is not g.own_design.unit.kind]
    for group in flown:
        group.design, group.position, group.damage, group.supported = group.own_design, Position.SPACE, 0, 0
        group.set_status(design=None)
    if flown:
        form_up(battle)


SPECIALS = (
    Definition(
        "land", "Troops land at the start of a round in space", land_early, Moment.ROUND, can_land_early
    ),
    Definition(
        "muster-troops",
        "An invaded colony gains `amount` of the card's unit",
        muster,
        Moment.GROUND,
        precedence=-1,
        unit_kinds=(UnitKind.GROUND,),
    ),
    Definition(
        "regulars-first",
        "For each unit lost of those that the card mustered, a surviving one of the same code is removed",
        lose_regulars_first,
        Moment.END,
    ),
    Definition(
        "arm-militia",
        "The Militia fight as the card's unit",
        arm_militia,
        Moment.GROUND,
        militia_of,
        unit_kinds=(UnitKind.GROUND,),
        picks_own_groups=True,
    ),
    Definition(
        "join-ground",
        "Its ships land, and fight as the card's unit",
        join_ground,
        Moment.GROUND,
        precedence=-1,
        unit_kinds=(UnitKind.GROUND,),
        optional=True,
        asks_round=False,
    ),
)
