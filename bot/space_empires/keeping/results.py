"""What a battle does to an empire's roster and colonies, and what it shows of rivals."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from bot.narration.english import grouped
from bot.rules.core.seats import PUBLIC
from bot.space_empires.economy import intelligence
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.intelligence import Sighting
from bot.space_empires.economy.model.books import Estate
from bot.space_empires.economy.model.limits import LONGEST_PLACE
from bot.space_empires.economy.model.pieces import FULL_COLONY, Colony
from bot.space_empires.economy.roster.battles import EmpireOutcome, Joined
from bot.space_empires.rules.enums import Fate, UnitKind
from bot.space_empires.rules.model.empires import Detachment
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import DEFENDING, Battle
from bot.space_empires.rules.units.fleets import REINFORCEMENT, Fleet, Squadron
from bot.space_empires.rules.view.build import squadrons
from bot.space_empires.rules.view.cards import spent_cards
from bot.space_empires.rules.view.secrets import as_known_to

_GONE = (Fate.CAPTURED, Fate.DESTROYED, Fate.SHATTERED)


def survivors(battle: Battle, number: int) -> dict[int, list[Squadron]]:
    """Return what is left of each roster Group, by its id."""
    owner, left = battle.owner(number), dict[int, list[Squadron]]()
    unseen = owner.fleet.squadrons if owner.fleet else ()
    if all(battle.owner(one).ready for one in battle.owners):  # The fleets met, which removes Decoys.
        unseen = tuple(one for one in unseen if one.design.unit.kind is not UnitKind.DECOY)
    for squadron in (*unseen, *owner.fled):
        left.setdefault(squadron.roster_id, []).append(squadron)
    for group in battle.groups:
        if group.owner == number and group.roster_id:
            kept = replace(group, count=group.count + group.taken_out)
            left.setdefault(group.roster_id, []).extend(squadrons(battle, [kept], with_retreated=True))
    return left


def reinforcements(battle: Battle, number: int) -> list[Group]:
    """Return the Groups that a GM has added to those from an owner's roster, and left in."""
    joined = (one for one in battle.groups if (one.owner, one.roster_id) == (number, REINFORCEMENT))
    return [one for one in joined if not one.taken_out]


def _sorted_out(
    battle: Battle, number: int, sent: Detachment, estate: Estate
) -> tuple[dict[int, Joined], list[Group]]:
    """Return what became of each reinforcement that bears a counter from the roster, and the others."""
    ids = {one.name: one.id for one in estate.groups if one.id not in sent.ids}
    named = grouped(reinforcements(battle, number), lambda one: ids.get(one.counter_name, 0))
    new = named.pop(0, [])
    return {
        id: Joined(
            lost=sum(one.lost for one in parts),
            stayed=sum(one.count for one in parts),
            promoted=all(one.promoted for one in parts if one.count or one.retreated),
        )
        for id, parts in named.items()
    }, new


def outcome(battle: Battle, number: int, sent: Detachment, estate: Estate) -> EmpireOutcome:
    """Return what a finished battle did to the Groups that an owner sent, and to its colony."""
    owner, own = battle.owner(number), battle.groups_of(number)
    named = _told_apart(battle, number, sent.place, estate)
    place, colony, lost = _colony(battle, number, named, estate)
    stayed = {group.roster_id for group in own if group.count}
    gone = {*(one.roster_id for one in owner.fled), *(one.roster_id for one in own if one.retreated)}
    set_out = number % 2 != DEFENDING and estate.colony(named)  # From there, to a place unnamed.
    away = sent.place if set_out else f"Retreated from {place}"[:LONGEST_PLACE]
    joined, new = _sorted_out(battle, number, sent, estate)
    return EmpireOutcome(
        survivors=survivors(battle, number),
        gained=squadrons(battle, (*(group for group in own if group.prize), *new), with_retreated=True),
        joined=joined,
        excused={one.roster_id for one in own} - {one.roster_id for one in own if not one.taken_out} - gone,
        place=place,
        retreated={id: away if id in gone - stayed else place for id in sent.ids} if place else None,
        tech={gain.tech: gain.level for gain in owner.gains},
        spent=spent_cards(battle, number),
        colony=colony,
        colony_lost=lost,
    )


def _told_apart(battle: Battle, number: int, place: str, estate: Estate) -> str:
    """Return another name for a rival's hex if an attacker's own colony has the same, as Homeworlds do."""
    fixed = (one for one in battle.groups if one.side == DEFENDING and one.design.unit.kind is UnitKind.FIXED)
    clash = number % 2 != DEFENDING and battle.options.place and estate.colony(place)
    return f"Rival {place}"[:LONGEST_PLACE] if clash and (battle.colony or any(fixed)) else place


def _colony(battle: Battle, number: int, place: str, estate: Estate) -> tuple[str, Colony | None, bool]:
    """Return where the battle was, the owner's colony there if that changed, and whether it is lost."""
    had, fought = estate.colony(place) if place else None, battle.colony
    if fought and battle.fate is Fate.CAPTURED and number == battle.captor:
        if had or not place:  # That is where its Groups set out from.
            place = next(name for n in count(1) if not estate.colony(name := f"Captured colony {n}"))
        return place, _at_size(Colony(name=place, barren=fought.barren), fought.cp), False
    if not (had and fought and number == DEFENDING):
        return place, None, False
    if battle.fate in _GONE or battle.devoured:
        return place, None, True
    return place, _at_size(had, fought.cp) if fought.cp < battle.starting_cp else None, False


def _at_size(colony: Colony, cp: int) -> Colony:
    """Return the colony at the largest size on its track that is within `cp`."""
    home = cp > FULL_COLONY or (colony.homeworld and cp == FULL_COLONY)
    sizes = range(5, 31, 5) if home else (0, 1, 3, FULL_COLONY)
    return replace(colony, homeworld=home, cp=max(size for size in sizes if size <= cp))


def took_a_toll(battle: Battle, number: int, sent: Detachment, estate: Estate) -> bool:
    """Return whether any Group that an owner sent has losses or a promotion."""
    left, ids = survivors(battle, number), set(sent.ids)
    promoted = {group.roster_id for group in battle.groups_of(number) if group.promoted}
    return any(
        group.id in promoted or sum(one.count for one in left.get(group.id, ())) < group.size
        for group in estate.groups
        if group.id in ids
    )


def sightings(
    battle: Battle, viewer: int, rules: Catalogue, id: int, at: int
) -> Iterator[tuple[int, Sighting]]:
    """Yield what each of an owner's enemies has shown to everyone, with that enemy's number."""
    known, sent = as_known_to(battle, PUBLIC), battle.owner(viewer).detachment
    place = sent.place if sent else battle.options.place
    for enemy in known.owners_of(1 - viewer % 2):
        groups = [group for group in known.groups_of(enemy) if group.design.unit.fielded]
        cards = tuple(held.card for held in known.cards.of(enemy) if not held.hosts)
        if groups or cards:
            shown = Fleet(tuple(Squadron(g.own_design, 1, prize=g.was_captured) for g in groups), cards=cards)
            left = squadrons(known, groups, with_retreated=True)
            yield enemy, intelligence.sighting(shown, left, rules, id, at, battle.options.turn, place)
