"""Finding cards, ordering their play, and telling which units their effects reach."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules.core.entries import Name
from bot.rules.core.names import find, fold
from bot.rules.core.refusals import BadContent
from bot.space_empires.rules.enums import MOST_UNITS, Tech, Trait, UnitKind
from bot.space_empires.rules.units.content import Card, CardKind, Unit
from bot.space_empires.rules.units.effects import (
    ANY,
    Affects,
    Effect,
    Mode,
    SetStat,
    Special,
    SpecialEffect,
    Stat,
    Units,
    subject,
)
from bot.space_empires.rules.units.tech import Levels

ON_A_GROUP = (CardKind.CREW, CardKind.ABILITY)
OF_THE_BATTLE = (CardKind.SCENARIO, CardKind.TERRAIN)
IN_HAND = (CardKind.RESOURCE, CardKind.MISSION)
OF_AN_EMPIRE = (CardKind.ADVANTAGE, CardKind.TECHNOLOGY, CardKind.OTHER, *IN_HAND)
MOST_CARDS = 60
"""For one owner, apart from those on its Groups."""
KINDS = {
    CardKind.ADVANTAGE: "Empire Advantage",
    CardKind.TECHNOLOGY: "Alien Technology",
    CardKind.RESOURCE: "Resource card",
    CardKind.MISSION: "Mission",
    CardKind.CREW: "Crew",
    CardKind.ABILITY: "Ship ability",
    CardKind.STATE: "State",
    CardKind.SCENARIO: "Scenario card",
    CardKind.TERRAIN: "Terrain",
    CardKind.OTHER: "Card",
    CardKind.ATTRIBUTE: "Planet attribute",
    CardKind.KIT: "Non-player rules",
}
_FAMILIES = {"scx": "sc", "ddx": "dd", "rx": "r", "bv": "cv", "advflag": "flag", "advbase": "base"}
_NUMBERED = re.compile(r"\s*(?:card|no\.?)?\s*#?\s*(\d{1,4})\s*", re.IGNORECASE)


class Trigger(StrEnum):
    PLAY = "play"
    HOLD = "hold"
    CANCEL = "cancel"


class CardOrder(Struct, frozen=True, omit_defaults=True):
    """A standing order for every copy of one card that an owner has."""

    card: Name
    trigger: Trigger = Trigger.PLAY
    round: Annotated[int, Meta(ge=0, le=100)] = 0
    """Not before this round."""
    worth: Annotated[int, Meta(ge=0, le=200)] = 0
    """Only for a ship of at least this many CP."""
    targets: tuple[str, ...] = ()
    """Marks of the Groups to play it on. With none, the bot picks."""
    mode: Mode = ""
    stay: Annotated[int, Meta(ge=0, le=MOST_UNITS)] = 0
    """For a card that flees: the Fighters to leave at the colony, if more than have no carrier."""
    against: str = ""
    """The only card to cancel."""
    track: Annotated[tuple[Annotated[int, Meta(ge=0, le=100)], ...], Meta(max_length=30)] = ()
    """For a card that checks morale: the d100 that fails it at Morale 1, 2, 3..."""


def order_for(card: Card, orders: Iterable[CardOrder]) -> CardOrder:
    for order in orders:
        if order.card == card.name:
            return order
    return CardOrder(card.name, Trigger.PLAY if card.armed else Trigger.HOLD)


def modes(card: Card) -> tuple[str, ...]:
    """Return the ways that a card can be used, the usual one first."""
    return tuple(dict.fromkeys(effect.mode for effect in card.effects if effect.mode))


def lowers_attack_for_good(card: Card) -> bool:
    """Return whether the ship that the card is played on has its attack set from the next round on."""
    return any(
        isinstance(e, SetStat) and (e.stat, e.on) == (Stat.ATTACK, Affects.CHOSEN) and e.since and e.since[0]
        for e in card.effects
    )


def caveat(card: Card) -> str:
    """Return what must be said of a card that the bot does not play, and nothing of one that it does."""
    if card.covered:
        return ""
    return "has no effect in battle" if card.outside else "is not covered: announce it, and apply it by hand"


def card_named(typed: str, cards: Sequence[Card]) -> Card:
    """Return the card with this name or number. Later cards, which are a server's own, win."""
    if number := _NUMBERED.fullmatch(typed):
        if found := [card for card in cards if int(number[1]) in card.numbers]:
            return found[-1]
        raise BadContent(
            f"There is no card {number[1]}.", "Give its name, or its number in the Card Manifest."
        )
    if found := [card for card in cards if fold(typed) in map(fold, names(card))]:
        return next((card for card in found if fold(card.name) == fold(typed)), found[-1])
    return find(typed, cards, names, "card")


def names(card: Card) -> list[str]:
    return list(filter(None, (card.name, card.word, *card.aliases)))


def scenario_cards(typed: Iterable[str], cards: Sequence[Card]) -> tuple[Card, ...]:
    """Return the Scenario cards with these names or numbers, or refuse one that belongs to a fleet."""
    found: dict[str, Card] = {}
    own = [card for card in cards if card.kind is CardKind.SCENARIO]
    for name in typed:
        exact = [card for card in own if fold(name) in map(fold, names(card))]
        card = exact[-1] if exact else card_named(name, cards)
        if card.kind not in (CardKind.SCENARIO, CardKind.OTHER):
            where = (
                "Give it as terrain." if card.kind is CardKind.TERRAIN else "Write it in its owner's fleet."
            )
            raise BadContent(f"{card.name} ({KINDS[card.kind]}) is not a Scenario card.", where)
        found[card.name] = replace(card, kind=CardKind.SCENARIO)
    return tuple(found.values())


def ship_type(unit: Unit) -> str:
    """Return its type, for which an X or Advanced version counts as the plain one (38.1)."""
    code = unit.code.lower()
    return _FAMILIES.get(code, code or unit.name.lower())


def is_one_of(unit: Unit, listed: Sequence[str]) -> bool:
    return any(name.lower() in (unit.code.lower(), ship_type(unit), unit.name.lower()) for name in listed)


def fits(wanted: Units, unit: Unit, tech: Levels, size: int | None = None) -> bool:
    """Return whether a unit is among those wanted, leaving aside what only a battle can tell."""
    if wanted is ANY:
        return True
    hull = unit.hull if size is None else size
    return (
        (not wanted.code or is_one_of(unit, wanted.code))
        and not is_one_of(unit, wanted.but)
        and (not wanted.kind or unit.kind in wanted.kind)
        and (wanted.trait is None or wanted.trait in unit.traits)
        and (wanted.tech is None or bool(tech.get(wanted.tech)))
        and (wanted.hull is None or wanted.hull[0] <= hull <= wanted.hull[1])
        and (wanted.cost is None or wanted.cost[0] <= unit.cost <= wanted.cost[1])
        and wanted.weapon_class in (None, unit.weapon_class)
        and wanted.boarding in (None, bool(tech.get(Tech.BOARDING)))
        and wanted.alternate in (None, unit.alternate)
        and wanted.force in (None, unit.force)
        and (wanted.but_force is None or wanted.but_force is not unit.force)
    )


def is_exempt(card: Card, effect: Effect, unit: Unit) -> bool:
    """Return whether a card of its owner's leaves this unit as it is."""
    if card.kind is CardKind.ADVANTAGE:
        changes_figures = not isinstance(effect, SpecialEffect) and subject(effect) is not Stat.EXPOSURE
        return unit.non_player or (changes_figures and Trait.UNALTERED in unit.traits)
    if card.kind is CardKind.SCENARIO and effect.terrain:
        return Trait.MONSTER in unit.traits
    if card.kind is CardKind.SCENARIO:
        return unit.non_player and not (subject(effect) is Stat.ATTACK and effect.units == ANY)
    return unit.non_player and card.kind is CardKind.TECHNOLOGY


def has_special(cards: Iterable[Card], *specials: Special) -> bool:
    return any(effect.name in specials for card in cards for effect in card.specials)


def as_carried(card: Card, unit: Unit, tech: Levels, size: int | None = None) -> Card:
    """Return the card with only what it does on a Group of this unit."""
    effects = tuple(effect for effect in card.effects if fits(effect.host, unit, tech, size))
    plays = tuple(play for play in card.plays if fits(play.host, unit, tech, size))
    return replace(card, effects=effects, plays=plays)


def can_move(unit: Unit, cards: Iterable[Card]) -> bool:
    """Return whether the unit is not fixed, or one of its owner's cards lets it move."""
    engines = (effect for card in cards for effect in card.specials if effect.name == Special.MOBILE)
    return unit.kind is not UnitKind.FIXED or any(fits(one.units, unit, unit.needs) for one in engines)
