"""Cards coming into a battle, following their Groups, and being turned face up."""

from itertools import count

from msgspec.structs import replace

from bot.space_empires.rules.effects.profiles import profile
from bot.space_empires.rules.effects.reach import is_late
from bot.space_empires.rules.model.cards import Held, SpecialRule
from bot.space_empires.rules.model.groups import Group, Position
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.units.cards import OF_THE_BATTLE, as_carried, has_special, order_for
from bot.space_empires.rules.units.content import Card, CardKind
from bot.space_empires.rules.units.designs import size
from bot.space_empires.rules.units.effects import AIMS


def carried(battle: Battle, group: Group) -> list[Held]:
    """Return the cards on a Group, without its unit's own effects."""
    return [held for held in battle.cards.held if group.mark in held.hosts and not held.innate]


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
    shown = shown or innate or card.kind in OF_THE_BATTLE or is_open_book(card)
    hosts = (host.mark,) if host else ()
    battle.set_cards((*battle.cards.held, Held(card, owner, hosts, shown, mode=mode, innate=innate)))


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


def change(battle: Battle, place: int, **changes: object) -> Held:
    held = list(battle.cards.held)
    held[place] = replace(held[place], **changes)
    battle.set_cards(held)
    return battle.cards.held[place]


def follow_split(battle: Battle, group: Group, part: Group) -> None:
    """Let whatever works on a Group work on the part that has left it."""
    for place, held in enumerate(battle.cards.held):
        if group.mark in held.hosts:
            change(battle, place, hosts=(*held.hosts, part.mark))
        if group.mark in held.targets:
            change(battle, place, targets=(*held.targets, part.mark))
    part.extra_hits, part.extra_shots, part.known = group.extra_hits, group.extra_shots, group.known
    part.status = group.status
    ships = slice(group.count, group.count + part.count)
    guards, holds = group.status.guards[ships], group.status.holds[ships]
    part.set_status(guards=guards, holds=holds, removed=0, fighters_downed=0)
    if guards or holds:
        group.set_status(guards=group.status.guards[: group.count], holds=group.status.holds[: group.count])
    for beam in ("guards", "holds"):  # Those on more ships than the Group has left go with the part.
        seen = count(1)
        for other in battle.groups:
            if group.mark in (marks := getattr(other.status, beam)):
                moved = (part.mark if m == group.mark and next(seen) > group.count else m for m in marks)
                other.set_status(**{beam: tuple(moved)})


def check_hosts(battle: Battle) -> None:
    """Stop each card that works on other Groups while its own is out of the fight."""
    for place in battle.cards.hosted:
        held = battle.cards.held[place]
        hosts = (g for g in battle.hosts_of(held) if g.count and g.position is not Position.HIDDEN)
        absent = all(is_late(battle, group) for group in hosts)
        if absent != held.absent:
            change(battle, place, absent=absent)


def refresh(battle: Battle) -> None:
    """Bring up to date what each Group keeps of the cards' effects: its hits, its shots and its delay."""
    check_hosts(battle)
    for group in battle.groups:
        own = profile(battle, group)
        group.extra_shots = own.extra_shots
        if group.extra_hits != own.extra_hits:
            group.extra_hits = own.extra_hits
            group.damage = min(group.damage, group.hit_points - 1)
        if own.delay != group.status.late:
            group.set_status(late=min(100, own.delay))
        if group.position is Position.ASIDE or (own.sits_out and group.position is Position.SPACE):
            group.position = Position.ASIDE if own.sits_out else Position.SPACE


def has_use(battle: Battle, source: SpecialRule) -> bool:
    if battle.cards.held[source.place].spent:
        return False
    if not source.effect.uses:
        return True
    now = battle.used_now.count(source.held.key)
    return now < source.effect.uses and battle.used.count(source.held.key) <= now


def spend_use(battle: Battle, source: SpecialRule) -> bool:
    """Count one use of a special, or return False if it has none left."""
    if not has_use(battle, source):
        return False
    if source.effect.uses:
        battle.used_now += (source.held.key,)
        if not source.effect.each_round:
            battle.used += (source.held.key,)
    return True
