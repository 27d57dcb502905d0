"""Fleets of non-player units and Replicators: their figures, and the mixes that the rules forbid."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.rules.core.refusals import BadContent, PastLimit
from bot.space_empires.rules.enums import Force, Trait, UnitKind, WeaponClass
from bot.space_empires.rules.units.cards import KINDS, Trigger, can_move, fits, has_special, order_for
from bot.space_empires.rules.units.content import Card, CardKind, Unit
from bot.space_empires.rules.units.designs import fit
from bot.space_empires.rules.units.effects import Special
from bot.space_empires.rules.units.fleets import Fleet, Squadron
from bot.space_empires.rules.units.refits import rebuilt

TITLES = {
    Force.ALIENS: "Non-player aliens",
    Force.STATION: "Space Stations",
    Force.PIRATE: "Space Pirates",
    Force.MACHINE: "Doomsday Machines",
    Force.AMOEBA: "Space Amoebas",
    Force.REPLICATORS: "Replicators",
}
MOST_DRAWN = 12
"""Twice the most that a planet has. Each draw is a battle to set up, so odds on more would be too rough."""
_RESEARCH_A_DEFENSE = 5
_AN_EMPIRES_OWN = (CardKind.ADVANTAGE, CardKind.TECHNOLOGY, CardKind.CREW, CardKind.ABILITY)
REPLICATOR_TYPES = "Write theirs like this: 3 Type V, Type PD, Type SW, Replicator Flagship rp7."
_INSTEAD = {
    Force.ALIENS: "Write prize on an alien ship that was captured, or add Amazing Diplomats.",
    Force.REPLICATORS: REPLICATOR_TYPES,
}


def with_figures(unit: Unit, figures: str) -> Unit:
    """Return a designed unit as the counter with these figures, such as B5-1x2."""
    attack, defense, hull = map(int, re.findall(r"\d+", figures))
    unit = replace(unit, weapon_class=WeaponClass(figures[0]), attack=attack, defense=defense, hull=hull)
    return replace(unit, counters=(), attribute_counters=())


def with_research(unit: Unit, points: int) -> Unit:
    """Return a unit that grows as it is with these Research Points (40.7.5)."""
    defense = unit.defense + points // _RESEARCH_A_DEFENSE
    return replace(unit, research=points, attack=max(unit.attack, points), defense=min(20, defense))


def attribute_of(fleet: Fleet) -> Card | None:
    return next((card for card in fleet.cards if card.kind is CardKind.ATTRIBUTE), None)


def counter_mix(squadron: Squadron, fleet: Fleet) -> tuple[str, ...]:
    """Return the counters that a Group is still to be drawn from, if any (26.2)."""
    unit = squadron.design.unit
    return unit.counters + (unit.attribute_counters if unit.counters and attribute_of(fleet) else ())


def with_counter(squadron: Squadron, figures: str, cards: Iterable[Card]) -> Squadron:
    design = squadron.design
    printed = with_figures(design.printed_unit, figures)
    own = Card(name=printed.name, effects=printed.effects)
    unit = rebuilt(printed, printed.needs, (*cards, *squadron.cards, own))
    original = None if unit == printed else printed
    return replace(squadron, design=fit(unit, {}, design.alternate, design.modifiers, None, original))


def is_befriended(fleet: Fleet) -> bool:
    return has_special(fleet.cards, Special.BEFRIEND)


def force_of(fleet: Fleet) -> Force | None:
    """Return the force that a fleet is, or None if it is an ordinary empire's."""
    own = [one for one in fleet.squadrons if not one.prize]
    forces = {one.design.unit.force for one in own if one.design.unit.kind is not UnitKind.GROUND}
    forces |= {card.force for card in fleet.cards if card.kind is CardKind.OTHER and card.force}
    if len(forces) > 1:
        forces.discard(Force.PIRATE)
    attribute = attribute_of(fleet)
    if not forces and attribute and attribute.planet and not attribute.planet.ships:
        return Force.ALIENS if 0 < fleet.size <= attribute.planet.infantry else None
    return forces.pop() if len(forces) == 1 and not is_befriended(fleet) else None


def check_force(fleet: Fleet) -> None:
    """Refuse a fleet whose units or cards could never be together."""
    units = [squadron.design.unit for squadron in fleet.squadrons]
    cards = [*fleet.cards, *(card for squadron in fleet.squadrons for card in squadron.cards)]
    _check_company(fleet)
    if sum(one.count for one in fleet.squadrons if one.design.unit.counters) > MOST_DRAWN:
        raise PastLimit(
            f"At most {MOST_DRAWN} ships of a fleet can be drawn at random.",
            "Bring fewer, or give their figures: 20 NPA B6-2x1.",
        )
    limited = [one for one in fleet.squadrons if one.design.unit.most]
    for unit in (one.design.unit for one in limited):
        if sum(one.count for one in limited if one.design.unit.force is unit.force) > unit.most:
            raise BadContent(
                f"There is never more than {unit.most} {unit.name} in a fleet.", f"Write {unit.most}."
            )
    if len(planets := [card.name for card in cards if card.kind is CardKind.ATTRIBUTE]) > 1:
        raise BadContent(f"A planet has one attribute, and this has {', '.join(planets)}.", "Keep one.")
    force = force_of(fleet)
    for card in cards:
        _check_card(card, force, units)
    weaknesses = {card.name for card in cards if card.kind is CardKind.STATE and card.force is Force.MACHINE}
    if len(weaknesses) > 1:
        raise BadContent("A Doomsday Machine has one weakness at most.", "Keep the one that you rolled.")


def _check_company(fleet: Fleet) -> None:
    befriended = is_befriended(fleet)
    for squadron in fleet.squadrons:
        unit = squadron.design.unit
        if unit.force and squadron.prize and unit.force is not Force.ALIENS:
            raise BadContent(f"{TITLES[unit.force]} cannot be captured.", "Leave out prize.")
        mixes = unit.force in (None, Force.PIRATE) or (unit.force is Force.ALIENS and befriended)
        if mixes or squadron.prize:
            continue
        for other in (one.design.unit for one in fleet.squadrons):
            garrison = unit.force is Force.ALIENS and other.kind is UnitKind.GROUND
            hired = unit.force is Force.REPLICATORS and other.force is Force.PIRATE
            if unit.force and other.force is not unit.force and not (garrison or hired):
                raise BadContent(
                    f"{TITLES[unit.force]} never fight beside a {other.name}.",
                    _INSTEAD.get(unit.force, "Give each a battle of its own."),
                )


def _check_card(card: Card, force: Force | None, units: Sequence[Unit]) -> None:
    if card.planet and card.planet.peaceful:
        raise BadContent(f"No battle is fought at the {card.name}.", "Leave it out.")
    if force and card.not_for is force:
        raise BadContent(f"{TITLES[force]} cannot use {card.name} ({KINDS[card.kind]}).", "Leave it out.")
    if card.kind is CardKind.STATE and card.force:
        if not any(fits(usual, unit, unit.needs) for usual in card.usual for unit in units):
            raise BadContent(f"No unit in this fleet can have {card.name}.", card.text)
    elif card.kind in (CardKind.OTHER, CardKind.CREW) and card.force and card.force is not force:
        machine = any(unit.force is Force.MACHINE for unit in units)
        instead = "Leave it out." + (" The solo Machines are DM1 to DM10." if machine else "")
        raise BadContent(f"{card.name} is only for a fleet of {TITLES[card.force]}.", instead)
    elif force is Force.REPLICATORS:
        foreign = card.kind is CardKind.ADVANTAGE and card.force is not force
        if foreign or card.kind in (CardKind.TECHNOLOGY, CardKind.MISSION):
            raise BadContent(f"Replicators cannot have {card.name} ({KINDS[card.kind]}).", "Leave it out.")
    elif force and force is not Force.PIRATE and card.kind in _AN_EMPIRES_OWN:
        raise BadContent(
            f"{TITLES[force]} cannot have {card.name} ({KINDS[card.kind]}).",
            "Leave it out."
            + (" A planet's attribute is written like this: Giant planet." if force is Force.ALIENS else ""),
        )


def check_role(fleet: Fleet, attacking: bool, colony: bool) -> None:
    """Refuse a force on a side, or at a colony, where it could never be."""
    force, attribute = force_of(fleet), attribute_of(fleet)
    units = [squadron.design.unit for squadron in fleet.squadrons]
    if attacking and len(units) > 1 and any(unit.force is Force.PIRATE for unit in units):
        raise BadContent("A hired Space Pirate attacks only alone.", "Leave it out, or leave out the rest.")
    for unit in units if attacking else ():
        if not can_move(unit, fleet.cards):
            raise BadContent(
                f"A {unit.name} cannot move, so it never attacks.", "Leave it out, or swap the sides."
            )
    aliens = (one.design.unit.force is Force.ALIENS and not one.prize for one in fleet.squadrons)
    if attacking and is_befriended(fleet) and any(aliens):
        raise BadContent("Befriended aliens never leave their planet.", "Leave them out, or swap the sides.")
    if attacking and attribute and not has_special([attribute], Special.RAZE):
        raise BadContent(f"The {attribute.name} is the defender's.", "Write it in the defender's fleet.")
    if not attacking and colony and force in (Force.MACHINE, Force.AMOEBA, Force.STATION):
        raise BadContent(
            f"{TITLES[force]} have no colony to defend.", "Leave out the colony, or swap the sides."
        )
    if colony and attribute and attribute.planet and attribute.planet.neutral:
        raise BadContent(f"The {attribute.name} never has a colony.", "Leave out the colony.")


def check_opponents(fleets: Sequence[Fleet], experience: bool) -> None:
    """Refuse what a game with Replicators never has (39.3.6 and 40.1)."""
    if Force.REPLICATORS not in map(force_of, fleets):
        return
    for fleet in fleets:
        for card in fleet.cards:
            if card.kind is CardKind.MISSION and order_for(card, fleet.orders).trigger is Trigger.PLAY:
                raise BadContent(
                    f"A game with Replicators has no Missions, and {card.name} is one.", "Leave it out."
                )
    for squadron in (one for fleet in fleets for one in fleet.squadrons):
        unit = squadron.design.unit
        if {Trait.UNIQUE, Trait.DESIGNED} <= set(unit.traits) or unit.force is Force.AMOEBA:
            raise BadContent(f"A game with Replicators never has a {unit.name}.", "Leave it out.")
        if experience and squadron.experience and unit.experience is None:
            rank = squadron.experience.label
            raise BadContent(
                f"A game with Replicators has no experience, and the {unit.name} is {rank}.",
                "Leave that word out, or turn the experience option off.",
            )
