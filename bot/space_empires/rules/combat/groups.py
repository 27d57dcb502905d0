"""Groups joining, splitting and leaving, and the line that each side holds."""

from msgspec.structs import replace

from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.strengths import strengths
from bot.space_empires.rules.effects.dealing import deal, deal_innate, follow_split, refresh
from bot.space_empires.rules.enums import Phase, Tech, Trait, UnitKind
from bot.space_empires.rules.model.event_parts import when, who
from bot.space_empires.rules.model.events import Cause, Removed
from bot.space_empires.rules.model.groups import Group, GroupSnapshot, Position
from bot.space_empires.rules.model.orders import Doctrine, Orders
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, Battle
from bot.space_empires.rules.units.designs import Design, missile_of
from bot.space_empires.rules.units.fleets import Squadron, room_for_freight

COMBAT_KINDS = frozenset((UnitKind.SHIP, UnitKind.FIGHTER, UnitKind.FIXED, UnitKind.MISSILE, UnitKind.GROUND))


def enlist(
    battle: Battle, owner: int, design: Design, count: int, position: Position = Position.SPACE
) -> Group:
    """Add a Group of this owner's, under its side's next mark. The caller forms up afterwards."""
    ally, side = divmod(owner, 2)
    number = 1 + sum(group.side == side and not group.design.guided for group in battle.groups)
    group = Group(f"{'AD'[side]}{number}", side, design, count, position, ally=ally)
    battle.groups.append(group)
    if design.missile:
        group.partner = len(battle.groups)
        missiles = Group(f"{group.mark}m", side, missile_of(design), 0, partner=group.partner - 1, ally=ally)
        battle.groups.append(missiles)
    battle.drop_figures()
    return group


def deploy(battle: Battle, owner: int, squadron: Squadron) -> Group:
    position = Position.ABOARD if squadron.aboard else Position.SPACE
    if squadron.design.unit.kind is UnitKind.GROUND:
        garrison = owner % 2 == DEFENDING and battle.colony is not None and not squadron.aboard
        position = Position.SURFACE if garrison or battle.phase is Phase.GROUND else Position.ABOARD
    group = enlist(battle, owner, squadron.design, squadron.count, position)
    group.experience = int(squadron.experience) if battle.options.experience else 0
    group.damage, group.counter = squadron.damage, squadron.counter
    group.roster_id = squadron.roster_id
    deal_innate(battle, group)
    for card in squadron.cards:
        deal(battle, owner, card, group)
    if squadron.prize:
        group.set_status(prize=True)
    return group


def split(battle: Battle, group: Group, count: int) -> Group:
    """Make some units a Group of their own. A damaged one goes with them."""
    if count == group.count:
        return group
    part = enlist(battle, group.owner, group.design, count, group.position)
    part.experience, part.promoted, part.prize = group.experience, group.promoted, group.prize
    part.cloaked, part.idle_until, part.damage = group.cloaked, group.idle_until, group.damage
    part.before, part.mustered = GroupSnapshot(count, part.damage), group.mustered
    part.counter, part.roster_id = group.counter, group.roster_id
    group.before = replace(group.before, count=max(0, group.before.count - count), damage=0)
    group.damage = 0
    shrink(group, count)
    follow_split(battle, group, part)
    return part


def detach(battle: Battle, group: Group) -> Group:
    """Make one ship a Group of its own, with its shots and a place in this round's firing order."""
    ready = group.ready
    part = split(battle, group, 1)
    if part is not group:
        part.ready, part.declared = min(ready, part.shots), group.declared
        group.ready = ready - part.ready
        places = {one.mark: index for index, one in enumerate(battle.groups)}
        follows = {places[group.mark]: places[part.mark], group.partner: part.partner}
        rest = list(battle.order[battle.cursor :])
        for index, slot in reversed(list(enumerate(rest))):
            if slot.group in follows:
                rest.insert(index + 1, replace(slot, group=follows[slot.group]))
        battle.order = (*battle.order[: battle.cursor], *rest)
        owner = battle.owner(group.owner)
        if group.mark in owner.orders.withdraw:
            owner.set_orders(withdraw=(*owner.orders.withdraw, part.mark))
        form_up(battle)
    return part


def shrink(group: Group, count: int) -> None:
    """Take units out of a Group, the unscreened first."""
    group.count = left = group.count - count
    if group.screened or group.supported or group.leaving:
        group.screened = min(group.screened, left)
        group.supported = min(group.supported, left - group.screened)
        group.leaving = min(group.leaving, left)
    if group.ready > (shots := (left - group.screened) * (group.design.unit.shots + group.extra_shots)):
        group.ready = shots


def remove(battle: Battle, group: Group, count: int, cause: Cause, sink: Sink, card: str = "") -> None:
    """Lose units with no shot fired."""
    if battle.attended:
        sink.append(Removed(**when(battle), group=who(group, count), cause=cause, card=card))
    shrink(group, count)
    group.lost += count
    group.damage = 0
    group.set_status(removed=group.status.removed + count)


def groups_at(battle: Battle, side: int, position: Position) -> list[Group]:
    return [
        group for group in battle.groups if group.position is position and group.count and group.side == side
    ]


def troops(battle: Battle, side: int, position: Position) -> list[Group]:
    return [group for group in groups_at(battle, side, position) if not group.design.fighter]


def cargo(battle: Battle, owner: int) -> list[Group]:
    return [group for group in groups_at(battle, owner % 2, Position.ABOARD) if group.owner == owner]


def own_troops(battle: Battle, owner: int, position: Position) -> list[Group]:
    return [group for group in troops(battle, owner % 2, position) if group.owner == owner]


def cargo_for(battle: Battle, ship: Group) -> list[Group]:
    """What a ship may have aboard. An owner's cargo is spread over all its ships that can hold it."""
    unit = ship.design.unit
    aboard = cargo(battle, ship.owner) if unit.troops else []
    return [group for group in aboard if not group.design.fighter or room_for_freight(unit)]


def of_kind(battle: Battle, side: int, kind: UnitKind) -> list[Group]:
    return [g for g in battle.groups if g.design.unit.kind is kind and g.count and g.side == side]


def faces_monster(battle: Battle, side: int) -> bool:
    return any(Trait.MONSTER in group.design.unit.traits for group in battle.line(1 - side))


def carries_troops(battle: Battle, group: Group) -> bool:
    return group.design.unit.troops > 0 and bool(own_troops(battle, group.owner, Position.ABOARD))


def could_invade(battle: Battle, group: Group) -> bool:
    return group.side == ATTACKING and battle.colony is not None and carries_troops(battle, group)


def empire_wide(battle: Battle, owner: int, tech: Tech) -> int:
    """Return the owner's level in Security, Academy or Terraforming: one Group's level is everyone's."""
    own = (g.design for g in battle.groups_of(owner) if not (g.was_captured or g.design.unit.force))
    return max((design.level(tech) for design in own), default=0)


def form_up(battle: Battle) -> None:
    """List each side's line afresh, after a change to its Groups."""
    battle.drop_figures()
    refresh(battle)
    position = Position.SURFACE if battle.phase is Phase.GROUND else Position.SPACE
    for index, side in enumerate(battle.sides):
        side.line = tuple(
            place
            for place, group in enumerate(battle.groups)
            if group.side == index and group.position is position and group.design.unit.kind in COMBAT_KINDS
        )
        rank(battle, index)
    for number in battle.owners:
        battle.owner(number).security = empire_wide(battle, number, Tech.SECURITY)
        battle.owner(number).academy = empire_wide(battle, number, Tech.ACADEMY)
    battle.raiders = any(g.design.cloak and g.position in (position, Position.HIDDEN) for g in battle.groups)
    battle.reorder = True


def rank(battle: Battle, side: int) -> None:
    """Put a side's line in the order that each enemy's orders shoot at it."""
    for enemy in battle.owners_of(1 - side):
        rank_for(battle, enemy)


def rank_for(battle: Battle, owner: int) -> None:
    """Put the enemy's line in the order that this owner's orders shoot at it."""
    orders, enemy, groups = battle.owner(owner).orders, battle.sides[1 - owner % 2], battle.groups
    ranked = tuple(sorted(enemy.line, key=lambda place: (_priority(battle, orders, groups[place]), place)))
    if owner > 1:
        battle.owner(owner).targets = ranked
    else:
        enemy.line = ranked


def _priority(battle: Battle, orders: Orders, target: Group) -> tuple[int, ...]:
    """Return a key that puts named types first, then invaders, boarders, and what the doctrine prefers."""
    design = target.design
    name = design.unit.name
    named = orders.priorities.index(name) if name in orders.priorities else len(orders.priorities)
    urgency = (named, design.guided, not could_invade(battle, target), not design.boards)
    if not target.known and target.position is not Position.SURFACE:
        return urgency
    own = strengths(battle, target)
    attack, left = own.attack.total, target.hit_points - target.damage
    if orders.doctrine is Doctrine.STRONGEST:
        return (*urgency, -attack * design.unit.shots * design.unit.damage, -design.hull, left)
    return (*urgency, left, own.defense.total, -attack, -target.experience)
