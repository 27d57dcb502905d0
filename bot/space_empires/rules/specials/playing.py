"""Giving every card its chance at one moment of a battle. Cards follow standing orders, and never wait."""

from collections.abc import Callable, Set

from msgspec.structs import replace

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.groups import COMBAT_KINDS, detach, form_up, rank
from bot.space_empires.rules.effects.dealing import change, holdings, refresh
from bot.space_empires.rules.effects.reach import Source, in_force, is_late, order_of
from bot.space_empires.rules.enums import SEATS, Phase, UnitKind
from bot.space_empires.rules.model.cards import Held
from bot.space_empires.rules.model.event_parts import ally_name, when, who
from bot.space_empires.rules.model.events import CardPlayed, Who
from bot.space_empires.rules.model.state import SIDES, Battle, Group, Position
from bot.space_empires.rules.specials import aftermath, fighting, invading, monsters, opening
from bot.space_empires.rules.specials.choosing import NEEDS, Occasion, candidates, picked
from bot.space_empires.rules.units.cards import Trigger
from bot.space_empires.rules.units.content import CardKind, Play
from bot.space_empires.rules.units.effects import RUNS_AT, Moment, Special, Stat

Procedure = Callable[[Battle, Source, Dice, Sink], None]
Offer = Callable[[Battle, Source, list[Group], Occasion], list[Group] | None]
"""From the Groups that a card could be played on to those that it should, or None if there are none."""

RUNS: dict[Special | None, Procedure] = {
    Special.SAFE_COLONY: opening.keep_colony_safe,
    Special.WRECK: opening.wreck,
    Special.RAISE_TECH: opening.raise_tech,
    Special.HIDE_TECH: opening.hide_tech,
    Special.MUSTER: opening.muster,
    Special.ROLL_MODE: opening.roll_mode,
    Special.PROJECT: opening.project,
    Special.BREAK_OFF: fighting.break_off,
    Special.TRACTOR: fighting.tractor,
    Special.LAST_SHOT: aftermath.last_shots,
    Special.REPAIR: aftermath.repair,
    Special.RECOVER: aftermath.recover,
    Special.MUSTER_TROOPS: opening.muster,
    Special.JOIN_GROUND: invading.join_ground,
    Special.SALVAGE: aftermath.salvage,
    Special.REVIVE: aftermath.revive,
    Special.ABSORB_MINES: monsters.absorb_mines,
    Special.DETONATION: monsters.detonation,
    Special.OVERRUN: monsters.overrun,
    Special.RAZE: monsters.raze,
    Special.DEVOUR: monsters.devour,
    Special.PURGE: monsters.purge,
}
"""Each runs at its moment in `RUNS_AT`."""
ON_PLAY: dict[Special | None, tuple[Offer, Procedure]] = {
    Special.SLIP_AWAY: (opening.can_slip_away, opening.slip_away),
    Special.BLIND_SPOT: (opening.can_hide, opening.leave_at_once),
    Special.EARLY_MINE: (opening.can_mine, opening.strike_early),
    Special.LAND: (invading.can_land_early, invading.land_early),
    Special.ARM_MILITIA: (invading.militia_of, invading.arm_militia),
    Special.DRAW_FIRE: (fighting.sturdiest, fighting.draw_fire),
    Special.COVER: (fighting.can_cover, fighting.cover),
    Special.BOARD: (fighting.can_board, fighting.board_by_surprise),
    Special.SELF_DESTRUCT: (fighting.fresh_prize, fighting.self_destruct),
    Special.SPLASH: (fighting.can_splash, fighting.splash),
    Special.COLLATERAL: (fighting.can_harm_colony, fighting.harm_colony),
    Special.COUP: (aftermath.can_coup, aftermath.coup),
}
IN_A_ROUND = frozenset(
    list(Moment)[list(Moment).index(Moment.ROUND) : list(Moment).index(Moment.BOMBARDMENT)]
)
_SPACE, _PLAY = Phase.SPACE, Trigger.PLAY
_KEPT_BY_GROUPS = frozenset((Stat.HULL, Stat.HITS, Stat.SHOTS, Stat.DELAY))
_ORDERING = frozenset((Stat.CLASS, Stat.TACTICS, Special.STEADY))
_RANKED = frozenset((Stat.ATTACK, Stat.DEFENSE, Stat.HULL, Stat.HITS))


def occur(battle: Battle, moment: Moment, dice: Dice, sink: Sink, at: Occasion | None = None) -> None:
    """Play each card that is armed for this moment, and run each special that is due, in turn."""
    if battle.cards is None or moment not in battle.cards.moments:
        return
    if moment in IN_A_ROUND and battle.phase is not _SPACE:
        return
    for place in battle.cards.moments[moment]:
        if (held := battle.cards.held[place]).card.plays and not held.spent:
            _consider(battle, place, at or Occasion(moment), dice, sink)
        for effect in held.card.effects:
            held = battle.cards.held[place]
            if effect.name and RUNS_AT.get(effect.name) is moment and in_force(battle, held, effect):
                RUNS[effect.name](battle, Source(place, held, effect), dice, sink)


def _consider(battle: Battle, place: int, at: Occasion, dice: Dice, sink: Sink) -> None:
    held = holdings(battle)[place]
    order, ways = order_of(battle, held), held.modes
    mode = order.mode if order.mode in ways else ways[0] if ways else ""
    play = next((play for play in held.card.plays if play.mode in ("", mode)), None)
    if play is None or play.moment is not at.moment or order.trigger is not _PLAY:
        return
    if at.moment in IN_A_ROUND and battle.round < max(play.from_round, order.round):
        return
    if held.played is not None and not play.repeats:
        return
    chosen = candidates(battle, held, play.choose, order, at) if play.choose else []
    for effect in (effect for effect in held.card.effects if effect.name in ON_PLAY):
        if (offered := ON_PLAY[effect.name][0](battle, Source(place, held, effect), chosen, at)) is None:
            return
        chosen = offered
    if play.choose and not (chosen := picked(battle, held, play.choose, chosen)):
        return
    new = held.played is None or tuple(group.mark for group in chosen) != held.targets
    if new and _is_able(battle, held, play):
        _play(battle, place, play, chosen, mode, dice, sink)


def _is_able(battle: Battle, held: Held, play: Play) -> bool:
    if held.hosts:
        hosts = (
            g for g in battle.groups if g.mark in held.hosts and g.count and g.position is not Position.HIDDEN
        )
        if all(battle.round and is_late(battle, group) for group in hosts):
            return False
    return _took_part(battle, held) and (play.needs is None or NEEDS[play.needs](battle, held))


def _took_part(battle: Battle, held: Held) -> bool:
    """Return whether the owner has the combat unit that playing a Resource card takes (39.3.11)."""
    if held.card.kind is not CardKind.RESOURCE or not held.card.needs_units:
        return True
    fleet = battle.owner(held.owner).fleet
    own = (group for group in battle.groups if group.owner == held.owner)
    designs = (one.design for one in (fleet.squadrons if fleet else own))
    return any(one.unit.fielded and one.unit.kind in (*COMBAT_KINDS, UnitKind.MINE) for one in designs)


def announce(battle: Battle, place: int, sink: Sink, groups: tuple[Who, ...] = (), mode: str = "") -> bool:
    """Put a card on the table, and return whether it stands, or an enemy's was armed to cancel it."""
    was = holdings(battle)[place]
    held = change(battle, place, played=battle.round, mode=mode, shown=was.shown or battle.attended)
    card, event = held.card, None
    if sink is not None:
        text = "" if was.shown else card.text
        event = CardPlayed(**when(battle), seat=SEATS[held.owner % 2], card=card.name, text=text)
        ally = ally_name(battle, held.owner)
        sink.append(replace(event, groups=groups, mode=mode, costs_card=card.costs_card, ally=ally))
    for other, rival in enumerate(holdings(battle) if card.kind is CardKind.RESOURCE else ()):
        if not rival.card.cancels:
            continue
        order = order_of(battle, rival)
        armed = order.trigger is Trigger.CANCEL and order.against in ("", card.name)
        unused = rival.played is None and not rival.spent
        if armed and unused and rival.owner % 2 != held.owner % 2 and _took_part(battle, rival):
            change(battle, other, spent=True, shown=battle.attended)
            change(battle, place, spent=True)
            if sink is not None and event:
                seat, ally = SEATS[rival.owner % 2], ally_name(battle, rival.owner)
                sink.append(
                    replace(event, seat=seat, card=rival.card.name, text="", cancels=card.name, ally=ally)
                )
            return False
    return True


def _play(
    battle: Battle, place: int, play: Play, chosen: list[Group], mode: str, dice: Dice, sink: Sink
) -> None:
    single = play.choose is not None and (play.choose.one_ship or "lost" in play.choose.among)
    if not announce(battle, place, sink, tuple(who(g, 1 if single else None) for g in chosen), mode):
        return
    if play.choose and play.choose.one_ship:
        chosen = [detach(battle, group) for group in chosen]
    held = change(battle, place, targets=tuple(group.mark for group in chosen))
    for effect in held.card.effects:
        if effect.name in ON_PLAY:
            ON_PLAY[effect.name][1](battle, Source(place, held, effect), dice, sink)
    follow_changes(battle, {effect.name or effect.stat for effect in held.card.effects}, bool(chosen))


def follow_changes(battle: Battle, changes: Set[Stat | Special | None], uneven: bool) -> None:
    """Bring the Groups, the firing order and, if some Groups were singled out, the targets up to date."""
    if not _KEPT_BY_GROUPS.isdisjoint(changes):
        refresh(battle)
    if Special.SIT_OUT in changes:
        form_up(battle)
    battle.reorder |= not _ORDERING.isdisjoint(changes)
    if uneven and not _RANKED.isdisjoint(changes):
        for side in SIDES:
            rank(battle, side)
