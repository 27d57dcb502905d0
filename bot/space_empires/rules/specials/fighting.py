"""Specials that act during a round in space, before a Group fires."""

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.captured_tech import researched
from bot.space_empires.rules.combat.fire import to_hit
from bot.space_empires.rules.combat.fire.attacks import boarding, is_boardable
from bot.space_empires.rules.combat.fire.boarding import board
from bot.space_empires.rules.combat.fire.targeting import can_target, targets
from bot.space_empires.rules.combat.retreat import may_leave, retreat, retreatable, should_retreat
from bot.space_empires.rules.combat.strengths import strengths
from bot.space_empires.rules.effects.reach import is_wanted, order_of, reached
from bot.space_empires.rules.effects.showing import show, tell
from bot.space_empires.rules.enums import Tech, Term, UnitKind
from bot.space_empires.rules.model.cards import SpecialRule
from bot.space_empires.rules.model.event_parts import who
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.specials.definition import Chosen, Definition, Occasion
from bot.space_empires.rules.units.effects import Moment, Special
from bot.space_empires.rules.units.fleets import needs_carrier

_PER_BOARDING_LEVEL = 2


def leave_after_firing(
    battle: Battle, groups: list[Group], source: SpecialRule, dice: Dice, sink: Sink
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


def break_off(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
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


def tractor(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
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
            tell(battle, source, f"on {holder.name} stops the retreat of", sink, held)


def sturdiest(battle: Battle, source: SpecialRule, chosen: list[Group], at: Occasion) -> Chosen:
    enemy = battle.line(1 - source.held.owner % 2)
    legal = [group for group in chosen if any(can_target(battle, firer, group) for firer in enemy)]
    legal.sort(key=lambda group: (-strengths(battle, group).defense.total, -group.hit_points))
    return legal if legal and len(battle.line(legal[0].side)) > 1 else None


def _gun(battle: Battle, group: Group) -> Group:
    """Return what picks the Group's targets: a boat's Missiles, or else the Group itself."""
    return battle.groups[group.partner] if group.design.missile else group


def draw_fire(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Bind the enemy's hardest hitters to the chosen Group for this round."""
    left, bound = source.effect.amount, []
    enemy = (g for g in battle.line(1 - source.held.owner % 2) if g.idle_until < battle.round)
    for group in sorted(enemy, key=lambda group: -strengths(battle, group).shot.total):
        firer = _gun(battle, group)
        ships = min(left, group.count - group.screened - firer.status.bound // max(1, group.shots))
        if ships > 0 and source.held.targets and firer.status.bound_to in ("", source.held.targets[0]):
            firer.set_status(bound_to=source.held.targets[0], bound=firer.status.bound + ships * group.shots)
            bound.append(who(group, ships))
            left -= ships
    tell(battle, source, "draws the fire of", sink, bound)


def can_cover(battle: Battle, source: SpecialRule, chosen: list[Group], at: Occasion) -> Chosen:
    """The cover is the Group named, or else the cheapest one that is cheaper than the target."""
    firer, aimed, order = at.group, at.aimed, order_of(battle, source.held)
    if not (firer and aimed) or aimed.owner != source.held.owner or aimed.design.unit.cost < order.worth:
        return None
    fighters = any(group.design.fighter for group in battle.line(aimed.side))
    able = [
        group
        for group in battle.line_of(aimed.owner)
        if group is not aimed and group.design.seasoned and not (group.design.colossal or group.design.guided)
        if (group.mark in order.targets if order.targets else group.design.unit.cost < aimed.design.unit.cost)
        if can_target(battle, firer, group) and not (fighters and group.design.covered)
    ]
    return [min(able, key=lambda group: group.design.unit.cost), firer] if able else None


def cover(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    blocker, firer = map(battle.marked, source.held.targets[:2])
    firer.set_status(bound_to=blocker.mark, bound=firer.ready)
    _gun(battle, blocker).set_status(bound_to=firer.mark, bound=blocker.ready)


def _party(battle: Battle, source: SpecialRule) -> Term:
    level = researched(battle, source.held.owner).get(Tech.BOARDING, 0)
    return Term(source.name, source.effect.amount + _PER_BOARDING_LEVEL * level)


def _never_boards(battle: Battle, group: Group) -> bool:
    return group.design.alternate or any(Tech.BOARDING in h.card.bars for h in battle.cards.of(group.owner))


def can_board_by_surprise(battle: Battle, source: SpecialRule, chosen: list[Group], at: Occasion) -> Chosen:
    """One ship of the Group whose turn it is tries for the best prize, or the one named."""
    firer, order = at.group, order_of(battle, source.held)
    if not firer or firer.owner != source.held.owner or _never_boards(battle, firer):
        return None
    if firer.design.unit.kind is not UnitKind.SHIP or firer.ready < max(1, firer.shots):
        return None
    party = _party(battle, source)

    def needed(target: Group) -> int:
        return to_hit.needed(battle, firer, target, boarding(battle, firer, target, party))

    able = [
        group
        for group in targets(battle, firer)
        if is_boardable(battle, group) and not _never_boards(battle, group)
        if group.design.unit.cost >= order.worth and (not order.targets or group.mark in order.targets)
        if not firer.design.boards or needed(group) > to_hit.needed(battle, firer, group)
    ]
    able.sort(key=lambda one: -needed(one) * max(1, one.design.unit.cost))
    return [firer, able[0]] if able else None


def board_by_surprise(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    firer, target = map(battle.marked, source.held.targets[:2])
    firer.ready -= firer.shots - 1
    board(battle, firer, target, 1, dice, sink, _party(battle, source))


SPECIALS = (
    Definition("break-off", "It can retreat between two rounds", break_off, Moment.ROUND),
    Definition(
        Special.TRACTOR,
        "Each of its ships stops one enemy from retreating",
        tractor,
        Moment.SCREENED,
        optional=True,
        asks_targets="enemy",
    ),
    Definition(
        "draw-fire",
        "`amount` enemy ships must fire at the chosen Group this round",
        draw_fire,
        Moment.SCREENED,
        sturdiest,
    ),
    Definition(
        "cover",
        "A cheaper Group takes the fire aimed at another, and must fire back",
        cover,
        Moment.AIM,
        can_cover,
        picks_own_groups=True,
        asks_targets="own",
    ),
    Definition(
        "board",
        "Any ship tries to board, at strength `amount` plus 2 for each level of Boarding",
        board_by_surprise,
        Moment.TURN,
        can_board_by_surprise,
        picks_own_groups=True,
        asks_targets="enemy",
    ),
)
