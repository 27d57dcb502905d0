"""Turning cards face up, and telling what they have done."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.rules.core.events import Sink
from bot.space_empires.rules.effects.dealing import change
from bot.space_empires.rules.effects.profiles import stat_rules
from bot.space_empires.rules.effects.reach import has_research, is_among, reaches
from bot.space_empires.rules.enums import SEATS, Phase, Tech, UnitKind
from bot.space_empires.rules.model.cards import Held, Rule
from bot.space_empires.rules.model.event_parts import when, who, whose
from bot.space_empires.rules.model.events import CardShown, CardUsed, Who
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.cards import IN_HAND
from bot.space_empires.rules.units.designs import refit
from bot.space_empires.rules.units.effects import Effect, Refit, Roll, Stat, Units


def show(battle: Battle, place: int, sink: Sink) -> None:
    """Turn a card face up. A simulation has nobody to show it to."""
    held = battle.cards.held[place]
    if held.shown or not battle.attended:
        return
    twins = (one for one in battle.cards.of(held.owner) if one.card.name == held.card.name)
    text = "" if any(one.shown for one in twins) else held.card.text
    change(battle, place, shown=True)
    groups = tuple(who(battle.marked(mark)) for mark in held.hosts[:1])
    owner = whose(battle, held.owner)
    sink.append(CardShown(**when(battle), **owner, card=held.card.name, text=text, groups=groups))


def show_rules(battle: Battle, rules: Iterable[Rule[Effect]], sink: Sink) -> None:
    for rule in rules:
        show(battle, rule.place, sink)


def show_shot(battle: Battle, firer: Group, target: Group, roll: Roll, sink: Sink) -> None:
    """Turn up each card that changes this shot."""
    for stat in (Stat.ATTACK, Stat.DAMAGE, Stat.SURE_HIT):
        show_rules(battle, stat_rules(battle, firer, stat, roll, target), sink)
    for stat in (Stat.DEFENSE, Stat.EXPOSURE, Stat.HITS):
        show_rules(battle, stat_rules(battle, target, stat, roll, firer), sink)


def reveal_tech(battle: Battle, group: Group, tech: Tech | None = None) -> None:
    """Show one tech that a Group has kept hidden, or else all of it. A Missile's is its boats'."""
    group = battle.groups[group.partner] if group.design.guided else group
    if not group.status.hides_tech:
        return
    if tech:
        battle.set_design(
            group, refit(group.design, group.design.tech | {tech: group.own_design.level(tech)})
        )
    else:
        battle.set_design(group, group.own_design)
        group.set_status(design=None, hides_tech=False)


def show_fleets(battle: Battle, sink: Sink) -> None:
    """Make public the tech of every Group that is not hiding, as an attack on a planet does (CSB C25)."""
    unknown = [g for g in battle.groups if not g.known and g.position is not Position.HIDDEN]
    if unknown and battle.attended:
        for group in unknown:
            group.known = True
        show_due(battle, sink)


def show_due(battle: Battle, sink: Sink) -> None:
    """Turn up the cards that the present fight reveals, now that the tech of some Groups is public."""
    on_ground = battle.phase is Phase.GROUND
    seen = [
        g
        for g in battle.groups
        if g.count and g.known and (g.design.unit.kind is UnitKind.GROUND) == on_ground
    ]
    present = [group for group in battle.groups if group.count and group.known] if seen else []
    roll = Roll.GROUND if on_ground else Roll.SPACE
    for place, held in enumerate(battle.cards.held):
        card = held.card
        if held.shown or card.kind in IN_HAND or card.reveal == "use":
            continue
        if held.hosts:
            due = any(group.mark in held.hosts and group.known for group in battle.groups)
        elif card.shown_by or card.shown_against:
            due = any(_turns_up(held, group) for group in present)
        elif card.reveal == "combat":
            due = any(group.owner == held.owner for group in seen)
        else:
            due = any(
                roll in e.roll and _touches(battle, held, e, group) for e in card.effects for group in seen
            )
        if due:
            show(battle, place, sink)


def _turns_up(held: Held, group: Group) -> bool:
    own, enemy = group.owner == held.owner, group.side != held.owner % 2
    listed: Sequence[Units] = held.card.shown_by if own else held.card.shown_against if enemy else ()
    return any(is_among(units, group, held) for units in listed)


def _touches(battle: Battle, held: Held, effect: Effect, group: Group) -> bool:
    """Return whether the effect is for this Group's type, cloaked or not, or for the Missiles that it has."""
    plain = replace(effect, units=replace(effect.units, cloaked=None, matched=None))
    parts = (group, battle.groups[group.partner]) if group.design.missile else (group,)
    mounted = (
        not isinstance(effect, Refit) or effect.mounts is None or bool(group.design.level(effect.mounts))
    )
    return (
        mounted
        and has_research(battle, held, effect)
        and effect.role in (None, SEATS[held.owner % 2])
        and any(reaches(battle, held, plain, one) for one in parts)
    )


def tell(
    battle: Battle,
    source: Rule[Effect],
    text: str,
    sink: Sink,
    groups: Iterable[Who] = (),
    faces: Iterable[int] = (),
    joins: bool = False,
    sides: Iterable[int] = (),
) -> None:
    """Show a card, and record what it has just done."""
    show(battle, source.place, sink)
    if battle.attended:
        sink.append(
            CardUsed(
                **when(battle),
                **whose(battle, source.held.owner),
                card=source.name,
                text=text,
                groups=tuple(groups),
                faces=tuple(faces),
                joins=joins,
                sides=tuple(sides),
            )
        )
