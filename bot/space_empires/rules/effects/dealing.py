"""Cards coming into a battle, following their Groups, and being turned face up."""

from collections.abc import Hashable, Iterable

from msgspec.structs import replace

from bot.rules.core.events import Sink
from bot.space_empires.rules.effects.profiles import Profile, Rule, profile, rules_against
from bot.space_empires.rules.effects.reach import Source, for_these_groups, reaches
from bot.space_empires.rules.enums import SEATS, Phase, UnitKind
from bot.space_empires.rules.model.cards import Held, InPlay
from bot.space_empires.rules.model.event_parts import ally_name, when, who
from bot.space_empires.rules.model.events import CardShown, CardUsed, Who
from bot.space_empires.rules.model.state import Battle, Group, Position
from bot.space_empires.rules.units.cards import IN_HAND, OF_THE_BATTLE, as_carried, has_special, order_for
from bot.space_empires.rules.units.content import Card, CardKind
from bot.space_empires.rules.units.designs import size
from bot.space_empires.rules.units.effects import AIMS, Effect, Roll, Stat

_ASIDE = Position.ASIDE


def holdings(battle: Battle) -> tuple[Held, ...]:
    return battle.cards.held if battle.cards else ()


def carried(battle: Battle, group: Group) -> list[Held]:
    """Return the cards on a Group, without its unit's own effects."""
    return [held for held in holdings(battle) if group.mark in held.hosts and not held.innate]


def deal(
    battle: Battle,
    owner: int,
    card: Card,
    host: Group | None = None,
    shown: bool = False,
    innate: bool = False,
) -> None:
    if host:
        card = as_carried(card, host.design.unit, host.design.tech, size(host.design))
    mode = "" if card.plays else order_for(card, battle.owner(owner).orders.cards).mode
    shown, hosts = (
        shown or innate or card.kind in OF_THE_BATTLE or is_open_book(card),
        (host.mark,) if host else (),
    )
    battle.cards = (battle.cards or InPlay()).added(Held(card, owner, hosts, shown, mode=mode, innate=innate))


def is_open_book(card: Card) -> bool:
    """Return whether the card describes a non-player force or its planet, and so is never a secret."""
    return card.kind is CardKind.ATTRIBUTE or has_special([card], *AIMS)


def deal_hand(battle: Battle, owner: int) -> None:
    """Give an owner the battle's cards, and those of its fleet that are on no Group."""
    fleet = battle.owner(owner).fleet
    for card in (*battle.table, *terrain_cards(battle), *(fleet.cards if fleet else ())):
        deal(battle, owner, card)


def terrain_cards(battle: Battle) -> list[Card]:
    labels = [terrain.label for terrain in battle.terrain]
    return [card for card in battle.deck if card.kind is CardKind.TERRAIN and card.name in labels]


def deal_innate(battle: Battle, group: Group) -> None:
    """Give a new Group the effects that its unit lists."""
    unit = group.design.unit
    if unit.effects:
        card = Card(name=unit.name, kind=CardKind.ABILITY, effects=unit.effects)
        deal(battle, group.owner, card, group, innate=True)


def change(battle: Battle, place: int, **changes: Hashable) -> Held:
    assert battle.cards
    battle.cards = battle.cards.changed(place, **changes)
    return battle.cards.held[place]


def follow_split(battle: Battle, group: Group, part: Group) -> None:
    """Let whatever works on a Group work on the part that has left it."""
    for place, held in enumerate(holdings(battle)):
        if group.mark in held.hosts:
            change(battle, place, hosts=(*held.hosts, part.mark))
        if group.mark in held.targets:
            change(battle, place, targets=(*held.targets, part.mark))
    part.extra_hits, part.extra_shots, part.known = group.extra_hits, group.extra_shots, group.known
    part.status = group.status
    part.set_status(wards=(), holds=(), removed=0)


def check_hosts(battle: Battle) -> None:
    """Stop each card that works on other Groups while its own is out of the fight."""
    for place in battle.cards.hosted if battle.cards else ():
        held = holdings(battle)[place]
        absent = not any(
            g.count and g.position is not Position.HIDDEN for g in battle.groups if g.mark in held.hosts
        )
        if absent != held.absent:
            change(battle, place, absent=absent)


def refresh(battle: Battle) -> None:
    """Bring up to date what each Group keeps of the cards' effects: its hits, its shots and its delay."""
    check_hosts(battle)
    for group, own in zip(battle.groups, for_these_groups(battle, _profiles), strict=True):
        group.extra_shots = own.extra_shots
        if group.extra_hits != own.extra_hits:
            group.extra_hits = own.extra_hits
            group.damage = min(group.damage, group.hit_points - 1)
        if own.delay != group.status.late:
            group.set_status(late=min(100, own.delay))
        if group.position is _ASIDE or (own.sits_out and group.position is Position.SPACE):
            group.position = _ASIDE if own.sits_out else Position.SPACE


def _profiles(battle: Battle) -> list[Profile]:
    return [profile(battle, group) for group in battle.groups]


def show(battle: Battle, place: int, sink: Sink) -> None:
    """Turn a card face up. A simulation has nobody to show it to."""
    held = holdings(battle)[place]
    if held.shown or not battle.attended:
        return
    twins = (one for one in holdings(battle) if (one.owner, one.card.name) == (held.owner, held.card.name))
    text = "" if any(one.shown for one in twins) else held.card.text
    change(battle, place, shown=True)
    if sink is not None:
        groups = tuple(who(battle.marked(mark)) for mark in held.hosts[:1])
        seat, ally = SEATS[held.owner % 2], ally_name(battle, held.owner)
        sink.append(
            CardShown(**when(battle), seat=seat, card=held.card.name, text=text, groups=groups, ally=ally)
        )


def show_rules(battle: Battle, rules: Iterable[Rule], sink: Sink) -> None:
    for rule in rules:
        show(battle, rule.place, sink)


def show_shot(battle: Battle, firer: Group, target: Group, roll: Roll, sink: Sink) -> None:
    """Turn up each card that changes this shot."""
    for stat in (Stat.ATTACK, Stat.DAMAGE, Stat.SURE_HIT):
        show_rules(battle, rules_against(battle, firer, stat, target, roll), sink)
    for stat in (Stat.DEFENSE, Stat.EXPOSURE, Stat.HITS):
        show_rules(battle, rules_against(battle, target, stat, firer, roll), sink)


def reveal_tech(group: Group) -> None:
    """Show the tech that a Group has kept hidden."""
    if group.status.hides_tech:
        group.design = group.own_design
        group.set_status(design=None, hides_tech=False)


def show_due(battle: Battle, sink: Sink) -> None:
    """Turn up the cards that the present fight reveals, now that the tech of some Groups is public."""
    on_ground = battle.phase is Phase.GROUND
    seen = [
        g
        for g in battle.groups
        if g.count and g.known and (g.design.unit.kind is UnitKind.GROUND) == on_ground
    ]
    roll = Roll.GROUND if on_ground else Roll.SPACE
    for place, held in enumerate(holdings(battle)):
        card = held.card
        if held.shown or card.kind in IN_HAND or card.reveal == "use":
            continue
        if held.hosts:
            due = any(group.mark in held.hosts and group.known for group in battle.groups)
        elif card.reveal == "combat":
            due = any(group.owner == held.owner for group in seen)
        else:
            due = any(
                roll in e.roll and _touches(battle, held, e, group) for e in card.effects for group in seen
            )
        if due:
            show(battle, place, sink)


def _touches(battle: Battle, held: Held, effect: Effect, group: Group) -> bool:
    """Return whether the effect is for this Group's type, cloaked or not, or for the Missiles that it has."""
    plain = replace(effect, units=replace(effect.units, cloaked=None, matched=None))
    parts = (group, battle.groups[group.partner]) if group.design.missile else (group,)
    mounted = effect.mounts is None or bool(group.design.level(effect.mounts))
    return (
        mounted
        and effect.role in (None, SEATS[held.owner % 2])
        and any(reaches(battle, held, plain, one) for one in parts)
    )


def tell(
    battle: Battle,
    source: Source | Rule,
    text: str,
    sink: Sink,
    groups: Iterable[Who] = (),
    faces: Iterable[int] = (),
    joins: bool = False,
) -> None:
    """Show a card, and record what it has just done."""
    show(battle, source.place, sink)
    if sink is not None:
        owner = source.held.owner
        sink.append(
            CardUsed(
                **when(battle),
                seat=SEATS[owner % 2],
                ally=ally_name(battle, owner),
                card=source.name,
                text=text,
                groups=tuple(groups),
                faces=tuple(faces),
                joins=joins,
            )
        )


def spend_use(battle: Battle, source: Source | Rule) -> bool:
    """Count one use of a special, or return False if it has none left."""
    effect = source.effect
    if battle.cards and battle.cards.held[source.place].spent:
        return False
    if not effect.uses:
        return True
    key = source.held.key
    now = battle.used_now.count(key)
    if now >= effect.uses or battle.used.count(key) > now:
        return False
    battle.used_now += (key,)
    if not effect.each_round:
        battle.used += (key,)
    return True
