"""Checking a state that came from a file, which anyone may have altered."""

from collections.abc import Iterator

from bot.rules.core.refusals import BadContent, PastLimit
from bot.space_empires.rules.enums import MOST_UNITS, Phase
from bot.space_empires.rules.flow.approach import undeclared_raiders
from bot.space_empires.rules.flow.unit_picks import is_open
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import ATTACKING, Battle, Stage
from bot.space_empires.rules.planet.bombardment import bombarders
from bot.space_empires.rules.planet.colonies import SIZES
from bot.space_empires.rules.units.designs import Design, missile_of, refit
from bot.space_empires.rules.units.fleets import Fleet
from bot.space_empires.rules.validation.cards import card_flaws, unknown_specials
from bot.space_empires.rules.view.build import counts_as_loss

MOST_GROUPS = 12 * MOST_UNITS
_MOST_PRESENT = 11 * MOST_UNITS
"""On both sides together, with room for prizes, Missiles and Militia."""


def check_state(battle: Battle) -> None:
    owners = list(map(battle.owner, battle.owners))
    fleets = [owner.fleet for owner in owners if owner.fleet] + [wave.fleet for wave in battle.waves]
    lists = (
        battle.pending,
        battle.victims,
        battle.order,
        battle.strikes,
        battle.units,
        battle.deck,
        battle.table,
        battle.used,
        battle.fallen,
        battle.cards.held,
        *(s.gains for s in owners),
    )
    if (
        max(len(battle.groups), *map(len, lists)) > 2 * MOST_GROUPS
        or len(battle.waves) > 30
        or any(fleet.size > MOST_UNITS for fleet in fleets)
        or sum(group.count for group in battle.groups) > _MOST_PRESENT * len(owners) // 2
        or any(sum(g.count for g in battle.owned(n) if counts_as_loss(g)) > MOST_UNITS for n in battle.owners)
    ):
        raise PastLimit(
            f"The battle is past the limit of {MOST_UNITS} units a side.", "Import a smaller one."
        )
    designs = [battle.militia, *(squadron.design for fleet in fleets for squadron in fleet.squadrons)]
    designs += [
        group.own_design for group in battle.groups if group.status.design and not group.design.guided
    ]
    for fault in _faults(battle, fleets, designs):
        raise BadContent(
            f"The battle does not hang together: {fault}.", "Export it again, and do not edit the file."
        )


def _faults(battle: Battle, fleets: list[Fleet], designs: list[Design]) -> Iterator[str]:
    """Yield what is wrong with the battle. Each check may rely on those before it."""
    groups = battle.groups
    if any(design != refit(design, design.tech) for design in designs):
        yield "a unit's figures do not match its tech"
    if len({group.mark for group in groups}) < len(groups):
        yield "two Groups share a mark"
    for group in groups:
        if not _is_consistent(battle, group):
            yield f"Group {group.mark} is impossible"
    yield from _card_faults(battle, fleets)
    for index, side in enumerate(battle.sides):
        if len(set(side.line)) < len(side.line) or any(
            not 0 <= at < len(groups) or groups[at].side != index for at in side.line
        ):
            yield "a line lists a Group that is not there"
    named = {*battle.waiting, battle.captor, *(one.owner for one in battle.pending)}
    named |= {group.owner for group in groups} | {wave.owner for wave in battle.waves}
    if not named | {number - 2 for number in battle.allies or ()} <= set(battle.owners):
        yield "it speaks of an ally who is not there"
    for number, ally in (battle.allies or {}).items():
        if sorted(ally.targets) != sorted(battle.sides[1 - number % 2].line):
            yield "an ally's targets are not the enemy's line"
    if any(not 0 <= slot.group < len(groups) for slot in battle.order):
        yield "the firing order lists a Group that is not there"
    invaded = battle.phase is Phase.GROUND or any(
        g.side == ATTACKING and g.position is Position.SURFACE for g in groups
    )
    if battle.colony.cp not in SIZES if battle.colony else invaded:
        yield "the colony is impossible"
    if (battle.stage is Stage.OVER) != (battle.result is not None) or not battle.attended or battle.paused:
        yield "its result does not match its step"
    if not _has_open_question(battle):
        yield "it is waiting for nobody"


def _card_faults(battle: Battle, fleets: list[Fleet]) -> Iterator[str]:
    held, statuses = battle.cards.held, [group.status for group in battle.groups]
    marks = {*battle.fallen, *(mark for one in held for mark in (*one.hosts, *one.targets))}
    marks |= {battle.held_hit.firer, battle.held_hit.target} if battle.held_hit else set()
    marks |= {
        mark for one in statuses for mark in (*one.guards, *one.holds, *([one.bound_to] if one.bound else []))
    }
    if not marks <= {group.mark for group in battle.groups} or any(
        h.owner not in battle.owners for h in held
    ):
        yield "a card speaks of a Group or an owner that is not there"
    cards = [*battle.deck, *battle.table, *(card for fleet in fleets for card in fleet.cards)]
    cards += [card for fleet in fleets for squadron in fleet.squadrons for card in squadron.cards]
    if any(any(card_flaws(card, carried=True)) for card in (*cards, *(one.card for one in held))):
        yield "a card cannot be played"
    designs = [battle.militia, *(one.design for fleet in fleets for one in fleet.squadrons)]
    designs += [design for group in battle.groups for design in (group.design, group.own_design)]
    units = (*battle.units, *(unit for one in designs for unit in (one.unit, one.printed) if unit))
    if any(map(unknown_specials, units)):
        yield "a unit has a special that does not exist"


def _is_consistent(battle: Battle, group: Group) -> bool:
    design = group.design
    if design.guided or design.missile:
        if not 0 <= group.partner < len(battle.groups):
            return False
        boat = (battle.groups[group.partner] if design.guided else group).design
        missile = (group if design.guided else battle.groups[group.partner]).design
        if not boat.missile or missile != missile_of(boat):
            return False
    return (
        (design.guided or design == refit(design, design.tech))
        and group.mark[0] == "AD"[group.side]
        and max(group.screened + group.supported, group.leaving) <= group.count
        and group.unpromoted <= group.retreated
        and group.damage < group.hit_points
        and group.shots >= 0
    )


def _has_open_question(battle: Battle) -> bool:
    """Return whether somebody has something to answer, or the state is a recorded round's."""
    if battle.pending:
        return battle.stage is not Stage.OVER and is_open(battle, battle.pending[0])
    if battle.stage is Stage.FIRE:
        return battle.cursor < len(battle.order)
    if battle.stage is Stage.CLOAK:
        return undeclared_raiders(battle) is not None
    if battle.stage is Stage.MUSTER:
        return not battle.groups and not all(battle.owner(number).ready for number in battle.owners)
    if battle.stage in (Stage.BRIEFING, Stage.ORDERS, Stage.ASSAULT):
        return 0 < len(battle.waiting) == len(set(battle.waiting))
    if battle.stage is Stage.BOMBARD:
        return bool(bombarders(battle))
    return battle.stage in (Stage.ROUND_END, Stage.ORBIT, Stage.INVADE, Stage.OVER)
