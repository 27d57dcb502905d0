"""Choices of the form "pick some units": settled by standing orders, or put to a side that makes them all."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.core.events import Sink
from bot.space_empires.rules.combat import captured_tech, mines, screening
from bot.space_empires.rules.combat.cargo import cargo_at_risk, carried_fighters
from bot.space_empires.rules.combat.fire.held_hit import struck, struck_and_worth_it
from bot.space_empires.rules.combat.groups import own_troops, remove
from bot.space_empires.rules.combat.non_player.firing import tied_prey
from bot.space_empires.rules.combat.picks import note_pick
from bot.space_empires.rules.combat.turns import current
from bot.space_empires.rules.effects.reach import in_play, reached
from bot.space_empires.rules.enums import Phase, Tech
from bot.space_empires.rules.model.events import Cause
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.orders import Pick
from bot.space_empires.rules.model.state import Battle, Claim, PickKind, UnitPick
from bot.space_empires.rules.planet import invasion
from bot.space_empires.rules.specials.monsters import bombs
from bot.space_empires.rules.units.effects import Special

Options = Callable[[Battle, int], list[tuple[Group, int]]]
Take = Callable[[Battle, Group, int, Sink], None]


class PickRule(NamedTuple):
    options: Options
    """Each Group that can be picked and how many of it, in the order that the side's orders prefer."""
    take: Take
    ordered: Options | None = None
    """For a choice that may be declined: the part of `options` that the side's orders want."""
    whole: Callable[[Battle, Group], bool] | None = None
    """Whether a Group can only be picked entire."""


def _in_order_of_sacrifice(candidates: Options) -> Options:
    def options(battle: Battle, owner: int) -> list[tuple[Group, int]]:
        return sorted(
            candidates(battle, owner),
            key=lambda option: (option[0].design.unit.cost, option[0].design.attack),
            reverse=battle.owner(owner).orders.sacrifice is Pick.COSTLIEST,
        )

    return options


def _flying(battle: Battle, owner: int) -> list[tuple[Group, int]]:
    return [(group, group.count) for group in carried_fighters(battle, owner)]


def _landed(battle: Battle, owner: int) -> list[tuple[Group, int]]:
    return [(group, group.count) for group in own_troops(battle, owner, Position.SURFACE)]


def _lose(cause: Cause) -> Take:
    return lambda battle, group, count, sink: remove(battle, group, count, cause, sink)


def _bombs(battle: Battle, owner: int) -> list[tuple[Group, int]]:
    rules = (rule for rule in in_play(battle, Special.DETONATION) if rule.held.owner % 2 != owner % 2)
    monster = next((group for rule in rules for group in reached(battle, rule)), None)
    return [(ship, 1) for ship in bombs(battle, monster)] if monster else []


def _prey(kind: PickKind) -> PickRule:
    def options(battle: Battle, owner: int) -> list[tuple[Group, int]]:
        return [(group, 1) for group in tied_prey(battle, current(battle)[1], kind)]

    return PickRule(options, _note(kind))


def _note(kind: PickKind) -> Take:
    return lambda battle, group, count, sink: note_pick(battle, kind, group)


def ask_for_round(battle: Battle) -> None:
    """Ask whoever makes every choice for the ship to blow up inside a monster this round."""
    for owner in battle.owners if battle.phase is Phase.SPACE else ():
        if battle.asks(owner) and (ships := _bombs(battle, owner)) and ships[0][0].owner == owner:
            battle.pending += (UnitPick(PickKind.BLOWN_UP, owner, 1),)


RULES = {
    PickKind.PROTECTED: PickRule(struck, _note(PickKind.PROTECTED), struck_and_worth_it),
    PickKind.BLOWN_UP: PickRule(_bombs, _note(PickKind.BLOWN_UP)),
    PickKind.CHEAPEST_PREY: _prey(PickKind.CHEAPEST_PREY),
    PickKind.DEAREST_PREY: _prey(PickKind.DEAREST_PREY),
    PickKind.MINES: PickRule(mines.mine_targets, mines.detonate),
    PickKind.SCREEN: PickRule(
        screening.screenable_now, screening.screen, screening.ordered_screen, screening.stays_whole
    ),
    PickKind.SUPPORT: PickRule(screening.supportable, screening.support),
    PickKind.LANDING: PickRule(invasion.landable, invasion.land, invasion.ordered_landing),
    PickKind.FIGHTERS_LOST: PickRule(_in_order_of_sacrifice(_flying), _lose(Cause.NO_BERTH)),
    PickKind.TROOPS_LOST: PickRule(_in_order_of_sacrifice(cargo_at_risk), _lose(Cause.NO_BERTH)),
    PickKind.GARRISON: PickRule(_in_order_of_sacrifice(_landed), _lose(Cause.GARRISON)),
}
_SHARED = (PickKind.SCREEN, PickKind.SUPPORT)
"""A side has one allowance of these, which its owners draw on in turn."""


def is_open(battle: Battle, due: UnitPick | Claim) -> bool:
    """Return whether there is more than one answer."""
    if isinstance(due, Claim):
        return len(captured_tech.claimable(battle, due)) > due.left
    rule = RULES[due.kind]
    options = rule.options(battle, due.owner)
    if rule.ordered:
        return bool(options)
    return len(options) > 1 and sum(most for _, most in options) > due.left


def pick_units(battle: Battle, group: Group, count: int, sink: Sink) -> None:
    """Answer part of the first pending choice."""
    due, *later = battle.pending
    assert isinstance(due, UnitPick)
    if (whole := RULES[due.kind].whole) and whole(battle, group):
        count = group.count
    rest = [replace(due, left=due.left - count)] if count < due.left else []
    if battle.allies and due.kind in _SHARED:
        later = list(_with_less_room(later, due, count))
    battle.pending = (*rest, *later)
    RULES[due.kind].take(battle, group, count, sink)


def _with_less_room(later: list[UnitPick | Claim], due: UnitPick, used: int) -> Iterator[UnitPick | Claim]:
    """Yield the choices still to come, less the room that an ally has just taken from them."""
    for one in later:
        if not (isinstance(one, UnitPick) and (one.kind, one.owner % 2) == (due.kind, due.owner % 2)):
            yield one
        elif one.left > used:
            yield replace(one, left=one.left - used)


def pick_tech(battle: Battle, tech: Tech, sink: Sink) -> None:
    due, *later = battle.pending
    assert isinstance(due, Claim)
    others = {other: level for other, level in due.offered.items() if other is not tech}
    rest = [replace(due, offered=others, left=due.left - 1)] if due.left > 1 else []
    battle.pending = (*rest, *later)
    captured_tech.gain(battle, due, tech, sink)


def decline(battle: Battle) -> None:
    battle.pending = battle.pending[1:]


def pick_as_ordered(battle: Battle, sink: Sink) -> None:
    """Make the next pick of the first pending choice, or close it if the side's orders want no more."""
    due = battle.pending[0]
    if isinstance(due, Claim):
        if techs := captured_tech.claimable(battle, due):
            return pick_tech(battle, techs[0], sink)
    elif wanted := (RULES[due.kind].ordered or RULES[due.kind].options)(battle, due.owner):
        group, most = wanted[0]
        return pick_units(battle, group, min(most, due.left), sink)
    return decline(battle)


def settle_pending(battle: Battle, sink: Sink) -> bool:
    """Settle the pending choices by standing orders, and return False at one that must be asked."""
    while battle.pending:
        if battle.asks(battle.pending[0].owner) and is_open(battle, battle.pending[0]):
            return False
        pick_as_ordered(battle, sink)
    return True
