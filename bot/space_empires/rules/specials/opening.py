"""Specials that act before the first shot."""

from collections.abc import Iterable
from itertools import cycle, islice

from msgspec.structs import replace

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.captured_tech import researched
from bot.space_empires.rules.combat.cargo import (
    carried_fighters,
    lose_cargo_without_room,
    lose_fighters_without_room,
    surplus_fighters,
)
from bot.space_empires.rules.combat.groups import carries_troops, enlist, form_up, of_kind, remove
from bot.space_empires.rules.combat.hidden_tech import show_equipment, shown_at_first
from bot.space_empires.rules.combat.mines import detonate, mine_targets
from bot.space_empires.rules.combat.retreat import depart, may_leave, storm_allows
from bot.space_empires.rules.effects.announcing import announce
from bot.space_empires.rules.effects.dealing import change, deal_innate, refresh, spend_use
from bot.space_empires.rules.effects.profiles import profile, special_rules
from bot.space_empires.rules.effects.reach import in_play, is_fighting, is_late, is_wanted, order_of, reached
from bot.space_empires.rules.effects.showing import show, tell
from bot.space_empires.rules.enums import DIE, Force, Tech, UnitKind
from bot.space_empires.rules.model.cards import Held, SpecialRule
from bot.space_empires.rules.model.event_parts import who
from bot.space_empires.rules.model.events import Cause
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import DEFENDING, Battle
from bot.space_empires.rules.specials.choosing import candidates
from bot.space_empires.rules.specials.definition import Chosen, Definition, Occasion
from bot.space_empires.rules.units.cards import can_move, is_one_of, modes
from bot.space_empires.rules.units.content import Card, Choose, Unit
from bot.space_empires.rules.units.designs import fit, refit
from bot.space_empires.rules.units.effects import Moment, Special, Stat, subject
from bot.space_empires.rules.units.fleets import Fleet, Squadron, needs_carrier
from bot.space_empires.rules.units.tech import TRACKS

_RAISED = (
    Tech.POINT_DEFENSE,
    Tech.CLOAK,
    Tech.SCANNER,
    Tech.SWEEP,
    Tech.BOARDING,
    Tech.MISSILE_BOAT,
    Tech.JAMMER,
)
_BUILT_IN = (Tech.ATTACK, Tech.DEFENSE, Tech.TACTICS)
_MODE_FACES = (3, 6, 8)
"""The highest face for each of a card's modes. Above them all, the enemy picks."""
_HULL_TO_HIDE_BY = 3


def _can_flee(unit: Unit, prize: bool, cards: Iterable[Card]) -> bool:
    """Return whether the unit can leave the hex, as befriended aliens never do (#48)."""
    return can_move(unit, cards) and (prize or unit.force is not Force.ALIENS)


def _parted(battle: Battle, held: Held, fleet: Fleet) -> tuple[list[Squadron], list[Squadron]]:
    """Return the Groups that can flee, and those that stay: fixed units, and what lives on the colony."""
    at_home = held.owner % 2 == DEFENDING and battle.colony is not None
    fighters = sum(one.count for one in fleet.squadrons if needs_carrier(one.design) and not one.aboard)
    berths = sum(one.count * one.design.unit.fighters for one in fleet.squadrons)
    berths = max(0, min(berths, fighters - order_of(battle, held).stay))
    going, staying = [], []
    for one in fleet.squadrons:
        count = one.count if _can_flee(one.design.unit, one.prize, fleet.cards) else 0
        if at_home and not one.aboard and one.design.unit.kind is UnitKind.GROUND:
            count = 0
        elif at_home and not one.aboard and needs_carrier(one.design):
            count = min(count, berths)
            berths -= count
        going += [replace(one, count=count)] if count else []
        staying += [replace(one, count=one.count - count)] if count < one.count else []
    return going, staying


def _is_free_to_flee(battle: Battle, owner: int) -> bool:
    held_fast = any(one.held.owner == owner for one in in_play(battle, Special.NO_RETREAT))
    return battle.owner(owner).orders.can_retreat and not held_fast


def can_slip_away(battle: Battle, source: SpecialRule, chosen: list[Group], at: Occasion) -> Chosen:
    held, fleet = source.held, battle.owner(source.held.owner).fleet
    return [] if fleet and _parted(battle, held, fleet)[0] and _is_free_to_flee(battle, held.owner) else None


def slip_away(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    number = source.held.owner
    owner = battle.owner(number)
    if owner.fleet and storm_allows(battle, number % 2, dice, sink):
        going, staying = _parted(battle, source.held, owner.fleet)
        owner.fled += tuple(going)
        owner.fleet = replace(owner.fleet, squadrons=tuple(staying))
        tell(battle, source, "takes every mobile unit away unseen", sink)


def slip_away_late(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Take every mobile unit away before the first screens, if the card was kept back until now (CSB C14)."""
    held = source.held
    if battle.round > 1 or held.played is not None or not is_wanted(battle, held):
        return
    cards = [one.card for one in battle.cards.of(held.owner)]
    afloat = (g for g in battle.owned(held.owner) if g.position is not Position.SURFACE)
    going = [
        g
        for g in afloat
        if _can_flee(g.design.unit, g.was_captured, cards) and not (battle.colony and needs_carrier(g.design))
    ]
    able = going and _is_free_to_flee(battle, held.owner) and announce(battle, source.place, sink)
    if able and storm_allows(battle, held.owner % 2, dice, sink):
        berths = sum(group.count * group.design.unit.fighters for group in going)
        for group in going:
            if group.count:
                depart(battle, group, group.count, sink)
        left = carried_fighters(battle, held.owner)
        wanted = sum(group.count for group in left) - order_of(battle, held).stay
        leaving = max(surplus_fighters(battle, held.owner), min(berths, wanted))
        for fighters in left:
            if (count := min(fighters.count, leaving)) > 0:
                depart(battle, fighters, count, sink)
                leaving -= count


def mark_groups(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Give a card that was played unseen the Groups that its owner has since named.

    That can be all of them only if they could all have reacted into a colony's hex (35.2).
    """
    able, named = reached(battle, source), order_of(battle, source.held).targets
    marked = [group for group in able if group.mark in named]
    if source.held.played is None:
        return
    reacted = battle.colony and all(g.side == DEFENDING and g.design.seasoned for g in marked)
    if not marked or (len(marked) == len(able) and not reacted):
        tell(battle, source, f"does nothing, as {'every' if marked else 'no'} Group was marked", sink)
        return
    change(battle, source.place, targets=tuple(group.mark for group in marked))
    refresh(battle)
    tell(battle, source, "falls on", sink, map(who, marked))


def choose_group(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Give a card one other Group for the whole battle, without playing it."""
    held, wanted = source.held, Choose(units=source.effect.units)
    if chosen := candidates(battle, held, wanted, order_of(battle, held), Occasion(Moment.REVEAL))[:1]:
        change(battle, source.place, targets=(chosen[0].mark,))
        tell(battle, source, "also works on", sink, map(who, chosen))


def keep_colony_safe(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    if battle.colony and source.held.owner == DEFENDING:
        show(battle, source.place, sink)


def wreck(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    for group in reached(battle, source):
        if group.position is not Position.ABOARD:
            show(battle, source.place, sink)
            remove(battle, group, group.count, Cause.CARD, sink, source.name)
            lose_cargo_without_room(battle, group.owner)
            if group.design.unit.fighters:
                lose_fighters_without_room(battle, group.owner)


def _fight_as(battle: Battle, group: Group, tech: dict[Tech, int]) -> None:
    design = refit(group.design, tech)
    if design != group.design:
        group.set_status(design=group.own_design)
        battle.set_design(group, design)


def raise_tech(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    wanted = [source.effect.units.tech] if source.effect.units.tech else _RAISED
    for group in reached(battle, source):
        tech, own = group.design.tech, group.own_design.tech
        raised = {one: min(TRACKS[one].top, own[one] + source.effect.amount) for one in wanted if one in own}
        _fight_as(battle, group, tech | raised)


def hide_tech(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    for group in reached(battle, source):
        if not (group.known or group.design.guided):
            _fight_as(battle, group, shown_at_first(group))
            group.set_status(hides_tech=True)
            battle.drop_figures()
    show_equipment(battle)


def muster(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Give the colony the card's unit for this battle, with its owner's tech."""
    unit = source.held.card.unit
    if unit and battle.colony and source.held.owner == DEFENDING and spend_use(battle, source):
        tech = {one: level for one, level in researched(battle, DEFENDING).items() if one in _BUILT_IN}
        position = Position.SURFACE if unit.kind is UnitKind.GROUND else Position.SPACE
        group = enlist(battle, DEFENDING, fit(unit, tech), max(1, source.effect.amount), position)
        group.known = position is Position.SURFACE
        deal_innate(battle, group)
        change(battle, source.place, targets=(group.mark,))
        form_up(battle)
        tell(battle, source, "musters", sink, [who(group)], joins=True)


def roll_mode(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Settle which ship type the card is about, for every copy that its owner has."""
    held, ways = battle.cards.held[source.place], modes(source.held.card)
    if held.mode or not ways or not reached(battle, source):
        return
    mode, faces = order_of(battle, held).mode, []
    if mode not in ways:
        faces = [dice.roll(DIE)]
        enemy = battle.line(1 - held.owner % 2)
        harmful = any(subject(effect) is Stat.EXPOSURE for effect in held.card.effects)
        numbers = {way: sum(g.count for g in enemy if is_one_of(g.design.unit, [way])) for way in ways}
        wanted = (max if harmful else min)(ways, key=numbers.__getitem__)
        mode = next((way for way, top in zip(ways, _MODE_FACES, strict=False) if faces[0] <= top), wanted)
    tell(battle, source, f"is about the {mode} from now on", sink, faces=faces)
    for place, one in enumerate(battle.cards.held):
        if (one.owner, one.card.name, one.mode) == (held.owner, held.card.name, ""):
            change(battle, place, mode=mode)


def project(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    """Give each Projector a ship to guard: as named, or else loaded Transports and then the dearest."""
    named = order_of(battle, source.held).targets
    for guard in reached(battle, source):
        if guard.position is not Position.SPACE or guard.status.guards or not is_wanted(battle, source.held):
            continue
        taken = [mark for group in battle.groups for mark in group.status.guards]
        able = [
            group
            for group in battle.line(guard.side)
            if (group.mark in named if named else group.owner == guard.owner)
            and not (
                group.design.colossal or group.design.guided or special_rules(battle, group, Special.PROJECT)
            )
            and (is_late(battle, group) or not is_late(battle, guard))
        ]
        able.sort(key=lambda group: (not carries_troops(battle, group), -group.design.unit.cost))
        ships = [group.mark for group in able for _ in range(group.count - taken.count(group.mark))]
        ships += islice(cycle(group.mark for group in able), guard.count)  # Spare ones double up.
        if guards := tuple(ships[: guard.count]):
            guard.set_status(guards=guards)
            groups = map(battle.marked, dict.fromkeys(guards))
            guarded = [who(group, min(group.count, guards.count(group.mark))) for group in groups]
            tell(battle, source, f"on {guard.name} guards", sink, guarded)


def can_hide(battle: Battle, source: SpecialRule, chosen: list[Group], at: Occasion) -> Chosen:
    ships = (group for group in battle.groups if group.count and is_fighting(battle, group))
    large = any(profile(battle, group).size >= _HULL_TO_HIDE_BY for group in ships)
    enemy = battle.present(1 - source.held.owner % 2)
    scanner = max((group.design.level(Tech.SCANNER) for group in enemy), default=0)
    found = (group for group in chosen if group.design.cloak <= scanner)
    return [group for group in found if large and may_leave(battle, group, anywhere=True)] or None


def leave_at_once(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    for group in map(battle.marked, source.held.targets):
        if storm_allows(battle, group.side, dice, sink):
            depart(battle, group, 1, sink)


def can_mine(battle: Battle, source: SpecialRule, chosen: list[Group], at: Occasion) -> Chosen:
    """The Mine strikes as ordered, or else a sweeper, so that others get through too."""
    owner, named = source.held.owner, order_of(battle, source.held).targets
    mines = sum(group.count for group in of_kind(battle, owner % 2, UnitKind.MINE) if group.owner == owner)
    struck = [group for group, _ in mine_targets(battle, owner)] if mines else []
    struck.sort(key=lambda group: (group.mark not in named, mines == 1 or not group.design.level(Tech.SWEEP)))
    return struck[:1] or None


def strike_early(battle: Battle, source: SpecialRule, dice: Dice, sink: Sink) -> None:
    for mark in source.held.targets[:1]:
        detonate(battle, battle.marked(mark), 1, sink)


SPECIALS = (
    Definition(
        "slip-away",
        "Its owner's mobile units leave before they are seen",
        slip_away,
        Moment.MUSTER,
        can_slip_away,
        asks_stay=True,
    ),
    Definition(
        "slip-away-late",
        "If it is armed after the reveal, its owner's mobile units leave before round 1",
        slip_away_late,
        Moment.ROUND,
    ),
    Definition(
        Special.MARK_GROUPS,
        "Played unseen, it takes as `chosen` the Groups that its owner names: all only at their colony",
        mark_groups,
        Moment.REVEAL,
        precedence=-1,
        asks_targets="enemy",
    ),
    Definition(
        "choose-group",
        "One other Group of its owner's that fits `units` is `chosen` from the start, played or not",
        choose_group,
        Moment.REVEAL,
        asks_targets="own",
    ),
    Definition(
        Special.SAFE_COLONY, "No troops or Titans reach its owner's colony", keep_colony_safe, Moment.ARRIVAL
    ),
    Definition("wreck", "It is destroyed on arrival", wreck, Moment.ARRIVAL),
    Definition("raise-tech", "Its equipment works `amount` levels higher", raise_tech, Moment.ARRIVAL),
    Definition(
        Special.HIDE_TECH,
        "Its tech stays secret until it changes a die or the order of fire, or has an enemy to work on",
        hide_tech,
        Moment.ARRIVAL,
    ),
    Definition(
        "muster",
        "The colony gains `amount` of the card's unit in space",
        muster,
        Moment.ARRIVAL,
        unit_kinds=(UnitKind.SHIP, UnitKind.FIXED),
    ),
    Definition(
        "roll-mode",
        "The card's mode is rolled for",
        roll_mode,
        Moment.REVEAL,
        optional=True,
        asks_round=False,
    ),
    Definition(
        Special.PROJECT,
        "Each of its ships keeps another from being fired at",
        project,
        Moment.REVEAL,
        optional=True,
        asks_round=False,
        asks_targets="own",
    ),
    Definition(
        "blind-spot",
        "One chosen ship leaves at once, if any ship here has hull 3",
        leave_at_once,
        Moment.REVEAL,
        can_hide,
    ),
    Definition(
        "early-mine",
        "One Mine strikes before any is swept",
        strike_early,
        Moment.REVEAL,
        can_mine,
        picks_own_groups=True,
        asks_targets="enemy",
    ),
)
