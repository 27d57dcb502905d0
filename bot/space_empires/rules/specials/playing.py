"""Giving every card its chance at one moment of a battle. Cards follow standing orders, and never wait."""

from collections.abc import Set

from bot.rules.core.dice import Dice
from bot.rules.core.events import Sink
from bot.space_empires.rules.combat.groups import detach, form_up, rank
from bot.space_empires.rules.effects.announcing import announce, took_part
from bot.space_empires.rules.effects.dealing import change, refresh
from bot.space_empires.rules.effects.reach import in_force, order_of
from bot.space_empires.rules.enums import Phase
from bot.space_empires.rules.model.cards import Held, Rule
from bot.space_empires.rules.model.event_parts import who
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import SIDES, Battle
from bot.space_empires.rules.specials.choosing import NEEDS, best_of, candidates
from bot.space_empires.rules.specials.definition import Occasion
from bot.space_empires.rules.specials.registry import DEFINITIONS, schedule
from bot.space_empires.rules.units.cards import Trigger
from bot.space_empires.rules.units.content import PlayWindow
from bot.space_empires.rules.units.effects import Moment, Stat, subject

IN_A_ROUND = frozenset(
    list(Moment)[list(Moment).index(Moment.ROUND) : list(Moment).index(Moment.SPACE_DECIDED)]
)

_KEPT_BY_GROUPS = frozenset((Stat.HULL, Stat.HITS, Stat.SHOTS, Stat.DELAY))
_ORDERING = frozenset((Stat.CLASS, Stat.TACTICS))
_RANKED = frozenset((Stat.ATTACK, Stat.DEFENSE, Stat.HULL, Stat.HITS))


def occur(battle: Battle, moment: Moment, dice: Dice, sink: Sink, at: Occasion | None = None) -> None:
    """Play each card that is armed for this moment, and run each special that is due, in turn."""
    places = battle.cards.can_act and schedule(battle).places.get(moment)
    if not places or (moment in IN_A_ROUND and battle.phase is not Phase.SPACE):
        return
    for place in places:
        held = battle.cards.held[place]
        if at and at.owners is not None and held.owner not in at.owners:
            continue
        if held.card.plays and not held.spent and not (at and at.leaving):
            _consider(battle, place, at or Occasion(moment), dice, sink)
        for effect in held.card.specials:
            special, held = DEFINITIONS[effect.name], battle.cards.held[place]
            if special.run and special.runs_at is moment and in_force(battle, held, effect):
                special.run(battle, Rule(place, held, effect, effect.amount), dice, sink)


def answer_mines(battle: Battle, dice: Dice, sink: Sink) -> None:
    """Play the cards that save a lost ship of their owner's, for those that Mines have just destroyed."""
    for place in schedule(battle).places.get(Moment.LOSS, ()):
        if any(
            play.choose and play.choose.among == "own-lost" for play in battle.cards.held[place].card.plays
        ):
            lost = tuple(group.mark for group in battle.groups if group.lost)
            _consider(battle, place, Occasion(Moment.LOSS, lost=lost), dice, sink)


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
        if DEFINITIONS[effect.name].played_by_its_rule:
            return
        if choose := DEFINITIONS[effect.name].choose:
            if (offered := choose(battle, Rule(place, held, effect, effect.amount), chosen, at)) is None:
                return
            chosen = offered
    if play.choose and not (chosen := best_of(battle, held, play.choose, chosen)):
        return
    new = held.played is None or tuple(group.mark for group in chosen) != held.targets
    if new and _is_able(battle, held, play):
        _play(battle, place, play, chosen, mode, dice, sink)


def _is_able(battle: Battle, held: Held, play: PlayWindow) -> bool:
    hosts = (g for g in battle.hosts_of(held) if g.count and g.position is not Position.HIDDEN)
    delays = [group.status.late for group in hosts] if held.hosts else [0]
    if play.moment in IN_A_ROUND:  # A Group that comes late counts its rounds from then.
        rounds = [max(1, battle.round) - delay for delay in delays]
        if not any(now == 1 if play.opening else now >= max(1, play.from_round) for now in rounds):
            return False
    return (
        bool(delays) and took_part(battle, held) and (play.needs is None or NEEDS[play.needs](battle, held))
    )


def _play(
    battle: Battle, place: int, play: PlayWindow, chosen: list[Group], mode: str, dice: Dice, sink: Sink
) -> None:
    single = play.choose is not None and (play.choose.one_ship or "lost" in play.choose.among)
    if not announce(battle, place, sink, tuple(who(g, 1 if single else None) for g in chosen), mode):
        return
    if play.choose and play.choose.one_ship:
        chosen = [detach(battle, group) for group in chosen]
    held = change(battle, place, targets=tuple(g.mark for g in chosen) or battle.cards.held[place].targets)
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
