"""Specials that act during a round in space."""

from msgspec.structs import replace

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat import to_hit
from bot.space_empires.rules.combat.beams import shielded
from bot.space_empires.rules.combat.boarding import board
from bot.space_empires.rules.combat.captured_tech import researched
from bot.space_empires.rules.combat.groups import detach, remove
from bot.space_empires.rules.combat.retreat import may_leave, retreat, retreatable, should_retreat
from bot.space_empires.rules.combat.strengths import strengths
from bot.space_empires.rules.combat.targeting import can_target, is_boardable, targets
from bot.space_empires.rules.combat.volleys.firing import strike
from bot.space_empires.rules.effects.dealing import holdings, show, tell
from bot.space_empires.rules.effects.profiles import Rule, profile
from bot.space_empires.rules.effects.reach import Source, is_wanted, order_of, reached
from bot.space_empires.rules.enums import SEATS, Fate, Force, Tech, Trait, UnitKind
from bot.space_empires.rules.model.event_parts import who
from bot.space_empires.rules.model.events import Cause, Term, Who
from bot.space_empires.rules.model.state import ATTACKING, LEGENDARY, NO_STATUS, Battle, Group, Position
from bot.space_empires.rules.planet.colonies import after_hits
from bot.space_empires.rules.specials.choosing import Occasion
from bot.space_empires.rules.units.fleets import needs_carrier

_PER_BOARDING_LEVEL = 2


def leave_after_firing(
    battle: Battle, groups: list[Group], source: Source | Rule, dice: Dice, sink: Sink
) -> None:
    """Retreat these Groups as far as they could on a turn of their own. Fighters go first, to board."""
    kept = [(group, group.ready) for group in groups]
    for group in groups:
        group.ready = (group.count - group.screened) * group.shots
    for group in sorted(groups, key=lambda group: not needs_carrier(group.design)):
        if group.count and (going := retreatable(battle, group)):
            show(battle, source.place, sink)
            retreat(battle, group, going, dice, sink)
    for group, ready in kept:
        group.ready = min(group.ready, ready)


def break_off(battle: Battle, source: Source, dice: Dice, sink: Sink) -> None:
    """Leave between two rounds, by the orders given for the second."""
    owner = source.held.owner
    everyone, named = should_retreat(battle, owner), battle.owner(owner).orders.withdraw
    if battle.round > 1 and (everyone or named):
        going = [
            g
            for g in reached(battle, source)
            if g.position is Position.SPACE and (everyone or g.mark in named)
        ]
        leave_after_firing(battle, going, source, dice, sink)


def tractor(battle: Battle, source: Source, dice: Dice, sink: Sink) -> None:
    """Have each unscreened ship hold an enemy that could retreat: as named, or else the dearest."""
    named = order_of(battle, source.held).targets
    for holder in reached(battle, source):
        was = holder.status.holds
        holder.set_status(holds=())
        if holder.position is not Position.SPACE or holder.idle_until >= battle.round:
            continue
        able = [
            group
            for group in battle.line(1 - holder.side)
            if may_leave(battle, group) and not group.cloaked and is_wanted(battle, source.held, group)
            if group.mark in was or can_target(battle, holder, group)
        ]
        able.sort(key=lambda group: (group.mark not in named, -group.design.unit.cost))
        taken = [mark for group in battle.groups for mark in group.status.holds]
        ships = [group.mark for group in able for _ in range(group.count - taken.count(group.mark))]
        holder.set_status(holds=(holds := tuple(ships[: holder.count - holder.screened])))
        if holds and holds != was:
            held = [who(battle.marked(mark), holds.count(mark)) for mark in dict.fromkeys(holds)]
            tell(battle, source, f"on {holder.mark} stops the retreat of", sink, held)


def sturdiest(battle: Battle, source: Source, chosen: list[Group], at: Occasion) -> list[Group] | None:
    enemy = battle.line(1 - source.held.owner % 2)
    legal = [group for group in chosen if any(can_target(battle, firer, group) for firer in enemy)]
    legal.sort(key=lambda group: (-strengths(battle, group).defense.total, -group.hit_points))
    return legal if legal and len(battle.line(legal[0].side)) > 1 else None


def draw_fire(battle: Battle, source: Source, dice: Dice, sink: Sink) -> None:
    """Bind the enemy's hardest hitters to the chosen Group for this round."""
    left, bound = source.effect.amount, []
    enemy = (g for g in battle.line(1 - source.held.owner % 2) if g.idle_until < battle.round)
    for group in sorted(enemy, key=lambda group: -strengths(battle, group).shot.total):
        if source.held.targets and (ships := min(left, group.count - group.screened)) > 0:
            firer = battle.groups[group.partner] if group.design.missile else group
            firer.set_status(bound_to=source.held.targets[0], bound=ships * group.shots)
            bound.append(who(group, ships))
            left -= ships
    tell(battle, source, "draws the fire of", sink, bound)


def can_cover(battle: Battle, source: Source, chosen: list[Group], at: Occasion) -> list[Group] | None:
    """The cover is the Group named, or else the cheapest one that is cheaper than the target."""
    firer, aimed, order = at.group, at.aimed, order_of(battle, source.held)
    if not (firer and aimed) or aimed.owner != source.held.owner or aimed.design.unit.cost < order.worth:
        return None
    able = [
        group
        for group in battle.line_of(aimed.owner)
        if group is not aimed and group.design.seasoned and not (group.design.colossal or group.design.guided)
        if (group.mark in order.targets if order.targets else group.design.unit.cost < aimed.design.unit.cost)
        if can_target(battle, firer, group)
    ]
    return [min(able, key=lambda group: group.design.unit.cost), firer] if able else None


def cover(battle: Battle, source: Source, dice: Dice, sink: Sink) -> None:
    blocker, firer = map(battle.marked, source.held.targets[:2])
    firer.set_status(bound_to=blocker.mark, bound=firer.ready)
    blocker.set_status(bound_to=firer.mark, bound=blocker.ready)


def _party(battle: Battle, source: Source) -> Term:
    level = researched(battle, source.held.owner).get(Tech.BOARDING, 0)
    return Term(source.name, source.effect.amount + _PER_BOARDING_LEVEL * level)


def _never_boards(battle: Battle, group: Group) -> bool:
    barred = any(held.owner == group.owner and Tech.BOARDING in held.card.bars for held in holdings(battle))
    return barred or group.design.alternate


def can_board(battle: Battle, source: Source, chosen: list[Group], at: Occasion) -> list[Group] | None:
    """One ship of the Group whose turn it is tries for the best prize, or the one named."""
    firer, order = at.group, order_of(battle, source.held)
    if not firer or firer.owner != source.held.owner or _never_boards(battle, firer):
        return None
    if (
        firer.design.unit.kind is not UnitKind.SHIP
        or firer.design.boards
        or firer.ready < max(1, firer.shots)
    ):
        return None
    able = [
        group
        for group in targets(battle, firer)
        if is_boardable(battle, group) and not _never_boards(battle, group)
        if group.design.unit.cost >= order.worth and (not order.targets or group.mark in order.targets)
    ]
    party = _party(battle, source)
    able.sort(
        key=lambda one: -to_hit.boarding(battle, firer, one, None, party) * max(1, one.design.unit.cost)
    )
    return [firer, able[0]] if able else None


def board_by_surprise(battle: Battle, source: Source, dice: Dice, sink: Sink) -> None:
    firer, target = map(battle.marked, source.held.targets[:2])
    firer.ready -= firer.shots - 1
    board(battle, firer, target, 1, dice, sink, _party(battle, source))


def _taken_from(battle: Battle, owner: int, prize: Group) -> Group | None:
    lost = (g for g in battle.groups if g.owner == owner and g.captured)
    return next((group for group in lost if group.design.unit.name == prize.design.unit.name), None)


def fresh_prize(battle: Battle, source: Source, chosen: list[Group], at: Occasion) -> list[Group] | None:
    fresh = (
        group for group in battle.groups if group.prize and group.count and group.idle_until > battle.round
    )
    wanted = (g for g in fresh if g.side != source.held.owner % 2 and is_wanted(battle, source.held, g))
    return [prize for prize in wanted if _taken_from(battle, source.held.owner, prize)][:1] or None


def self_destruct(battle: Battle, source: Source, dice: Dice, sink: Sink) -> None:
    for prize in map(battle.marked, source.held.targets):
        if was := _taken_from(battle, source.held.owner, prize):
            was.captured -= 1
            remove(battle, prize, 1, Cause.CARD, sink, source.name)


def _splashable(battle: Battle, owner: int, wreck: Group) -> list[Group]:
    """Return the enemy's Groups that a blast can reach, the easiest kill first."""
    gun = replace(wreck, experience=LEGENDARY, status=NO_STATUS)
    found = [g for g in battle.line(1 - owner % 2) if not g.design.colossal and can_target(battle, gun, g)]
    found = [group for group in found if Trait.MONSTER not in group.design.unit.traits]
    return sorted(found, key=lambda group: (group.hit_points - group.damage, -group.design.unit.cost))


def can_splash(battle: Battle, source: Source, chosen: list[Group], at: Occasion) -> list[Group] | None:
    large = (wreck for wreck in chosen if profile(battle, wreck).size)
    return [wreck for wreck in large if _splashable(battle, source.held.owner, wreck)] or None


def splash(battle: Battle, source: Source, dice: Dice, sink: Sink) -> None:
    """Roll against as many different ships as the wreck had hull."""
    for wreck in map(battle.marked, source.held.targets[:1]):
        left = profile(battle, wreck).size
        by = Who(SEATS[source.held.owner % 2], "", source.name, "", 1, 0)
        for group in _splashable(battle, source.held.owner, wreck):
            ships = min(left, group.count - group.screened - shielded(battle, group))
            left -= ships
            for ship in range(ships):
                if ship and group.damage:
                    detach(battle, group)
                strike(battle, by, Term("blast", source.effect.needs), group, dice, sink)


def _a_step_down(battle: Battle) -> int | None:
    colony = battle.colony
    if colony is None or battle.fate is not Fate.STANDING or colony.force is Force.ALIENS:
        return None
    less = after_hits(colony, 1) or (colony.cp if colony.homeworld else 0)
    return less if less < colony.cp else None


def can_harm_colony(battle: Battle, source: Source, chosen: list[Group], at: Occasion) -> list[Group] | None:
    return [] if at.lost and source.held.owner % 2 == ATTACKING and _a_step_down(battle) is not None else None


def harm_colony(battle: Battle, source: Source, dice: Dice, sink: Sink) -> None:
    if battle.colony and (cp := _a_step_down(battle)) is not None:
        battle.colony = replace(battle.colony, cp=cp)
        tell(battle, source, f"takes the colony down to {cp} CP", sink)
