"""Giving every card its chance at one moment of a battle. Cards follow standing orders, and never wait."""

from collections.abc import Set

from msgspec.structs import replace

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.groups import COMBAT_KINDS, detach, form_up, rank
from bot.space_empires.rules.effects.dealing import change, refresh
from bot.space_empires.rules.effects.reach import in_force, is_late, order_of
from bot.space_empires.rules.enums import SEATS, Phase, UnitKind
from bot.space_empires.rules.model.cards import Held, Rule
from bot.space_empires.rules.model.event_parts import ally_name, when, who
from bot.space_empires.rules.model.events import CardPlayed, Who
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import SIDES, Battle
from bot.space_empires.rules.specials.choosing import NEEDS, candidates, picked
from bot.space_empires.rules.specials.definition import Occasion
from bot.space_empires.rules.specials.registry import DEFINITIONS, schedule
from bot.space_empires.rules.units.cards import Trigger
from bot.space_empires.rules.units.content import CardKind, Play
from bot.space_empires.rules.units.effects import Moment, Stat, subject

IN_A_ROUND = frozenset(
    list(Moment)[list(Moment).index(Moment.ROUND) : list(Moment).index(Moment.BOMBARDMENT)]
)

_KEPT_BY_GROUPS = frozenset((Stat.HULL, Stat.HITS, Stat.SHOTS, Stat.DELAY))
_ORDERING = frozenset((Stat.CLASS, Stat.TACTICS))
_RANKED = frozenset((Stat.ATTACK, Stat.DEFENSE, Stat.HULL, Stat.HITS))


def occur(battle: Battle, moment: Moment, dice: Dice, sink: Sink, at: Occasion | None = None) -> None:
    """Play each card that is armed for this moment, and run each special that is due, in turn."""
    places = schedule(battle).places.get(moment)
    if not places or (moment in IN_A_ROUND and battle.phase is not Phase.SPACE):
        return
    for place in places:
        if (held := battle.cards.held[place]).card.plays and not held.spent:
            _consider(battle, place, at or Occasion(moment), dice, sink)
        for effect in held.card.specials:
            special, held = DEFINITIONS[effect.name], battle.cards.held[place]
            if special.run and special.runs_at is moment and in_force(battle, held, effect):
                special.run(battle, Rule(place, held, effect, effect.amount), dice, sink)


def _consider(battle: Battle, place: int, at: Occasion, dice: Dice, sink: Sink) -> None:
    held = battle.cards.held[place]
    order, ways = order_of(battle, held), held.modes
    mode = order.mode if order.mode in ways else ways[0] if ways else ""
    play = next((play for play in held.card.plays if play.mode in ("", mode)), None)
    if play is None or play.moment is not at.moment or order.trigger is not Trigger.PLAY:
        return
    if at.moment in IN_A_ROUND and battle.round < max(play.from_round, order.round):
        return
    if held.played is not None and not play.repeats:
        return
    chosen = candidates(battle, held, play.choose, order, at) if play.choose else []
    for effect in held.card.specials:
        if choose := DEFINITIONS[effect.name].choose:
            if (offered := choose(battle, Rule(place, held, effect, effect.amount), chosen, at)) is None:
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
    was = battle.cards.held[place]
    held = change(battle, place, played=battle.round, mode=mode, shown=was.shown or battle.attended)
    card, event = held.card, None
    if sink is not None:
        text = "" if was.shown else card.text
        event = CardPlayed(**when(battle), seat=SEATS[held.owner % 2], card=card.name, text=text)
        ally = ally_name(battle, held.owner)
        sink.append(replace(event, groups=groups, mode=mode, costs_card=card.costs_card, ally=ally))
    for other, rival in enumerate(battle.cards.held if card.kind is CardKind.RESOURCE else ()):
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
    for effect in held.card.specials:
        if (special := DEFINITIONS[effect.name]).run and special.played_at:
            special.run(battle, Rule(place, held, effect, effect.amount), dice, sink)
    follow_changes(battle, set(map(subject, held.card.effects)), bool(chosen))


def follow_changes(battle: Battle, changes: Set[str | None], uneven: bool) -> None:
    """Bring the Groups, the firing order and, if some Groups were singled out, the targets up to date."""
    specials = [DEFINITIONS[name] for name in changes if name and name in DEFINITIONS]
    if not _KEPT_BY_GROUPS.isdisjoint(changes):
        refresh(battle)
    if any(special.changes_line for special in specials):
        form_up(battle)
    battle.reorder |= not _ORDERING.isdisjoint(changes) or any(special.changes_order for special in specials)
    if uneven and not _RANKED.isdisjoint(changes):
        for side in SIDES:
            rank(battle, side)
