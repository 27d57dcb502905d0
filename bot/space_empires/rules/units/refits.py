"""Units as cards rebuild them, and Unique Ships as their figures price them."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from bot.space_empires.rules.enums import Tech, WeaponClass
from bot.space_empires.rules.units.cards import fits, is_exempt
from bot.space_empires.rules.units.content import Card, Unit
from bot.space_empires.rules.units.designs import cap
from bot.space_empires.rules.units.effects import Refit, Stat
from bot.space_empires.rules.units.tech import TRACKS, Levels

CLASSES = list(WeaponClass)
_FIELDS = {
    Stat.ATTACK: ("attack", 20),
    Stat.DEFENSE: ("defense", 20),
    Stat.HULL: ("hull", 12),
    Stat.ATTACK_CAP: ("attack_cap", 4),
    Stat.DEFENSE_CAP: ("defense_cap", 3),
    Stat.FIGHTERS: ("fighters", 12),
    Stat.TROOPS: ("troops", 12),
}
"""Each with the most that a unit can have."""
_CLASS_PRICES = dict(zip(CLASSES, (6, 4, 3, 2, 1, 1), strict=True))
_PRICES = {"attack": (0, 1, 2, 3, 5, 6, 8, 11, 14), "defense": (0, 1, 3, 5), "hull": (0, 2, 4, 7)}
USUAL_ABILITIES = 2
_LEAST_PRICE, _DEAR_DESIGN = 5, 17
_TECH_PRICES = {Tech.EXPLORATION: 1, Tech.FAST: 2}
"""Besides what it mounts, at 1 each."""
_LEAST_EXPLORER_PRICE = 9
_LEAST_CLASS = ((30, WeaponClass.B), (20, WeaponClass.C), (10, WeaponClass.D))


def improved(weapon_class: WeaponClass, letters: int) -> WeaponClass:
    return CLASSES[max(0, min(len(CLASSES) - 1, CLASSES.index(weapon_class) - letters))]


def refits(printed: Unit, tech: Levels, cards: Iterable[Card]) -> Iterator[tuple[Card, Refit]]:
    """Yield each refit that reaches the unit. What is set comes after what is added, and so stands."""
    found = [
        (card, effect)
        for card in cards
        for effect in card.effects
        if isinstance(effect, Refit)
        and not is_exempt(card, effect, printed)
        and fits(effect.units, printed, tech)
        and fits(effect.host, printed, tech)
    ]
    yield from sorted(found, key=lambda pair: pair[1].to is not None)


def rebuilt(printed: Unit, tech: Levels, cards: Iterable[Card]) -> Unit:
    unit = printed
    for _, effect in refits(printed, tech, cards):
        unit = _refitted(unit, effect)
    return unit


def _refitted(unit: Unit, effect: Refit) -> Unit:
    if effect.trait:
        return replace(unit, traits=tuple(dict.fromkeys((*unit.traits, effect.trait))))
    if effect.fitted and isinstance(effect.to, int):
        return replace(unit, needs=unit.needs | {effect.fitted: min(effect.to, TRACKS[effect.fitted].top)})
    if effect.mounts:
        return replace(unit, mounts=tuple(dict.fromkeys((*unit.mounts, effect.mounts))))
    if isinstance(effect.to, WeaponClass):
        return replace(unit, weapon_class=effect.to)
    if effect.stat not in _FIELDS:
        return replace(unit, weapon_class=improved(unit.weapon_class, effect.amount))
    field, most = _FIELDS[effect.stat]
    was = cap(unit, Tech(field.removesuffix("_cap"))) if field.endswith("_cap") else getattr(unit, field)
    return replace(
        unit, **{field: max(0, min(most, was + effect.amount if effect.to is None else effect.to))}
    )


def _equipment_prices(unit: Unit, tech: Levels) -> list[int]:
    """Return the price of each tech that takes up one of a design's abilities."""
    return [price for one, price in (dict.fromkeys(unit.mounts, 1) | _TECH_PRICES).items() if tech.get(one)]


def priced(unit: Unit, tech: Levels, abilities: Sequence[Card]) -> Unit:
    """Return a Unique Ship with the cost of its design. A figure off the table costs the most on it."""
    figures = sum(prices[min(getattr(unit, name), len(prices) - 1)] for name, prices in _PRICES.items())
    rest = _CLASS_PRICES[unit.weapon_class] + figures + sum(_equipment_prices(unit, tech))
    rest += sum(max(0, card.cost) for card in abilities)
    saving = sum(min(0, card.cost) for card in abilities) * (2 if rest >= _DEAR_DESIGN else 1)
    least = _LEAST_EXPLORER_PRICE if tech.get(Tech.EXPLORATION) else _LEAST_PRICE
    return replace(unit, cost=min(200, max(least, rest + saving)))


def design_faults(
    unit: Unit, tech: Levels, abilities: Sequence[Card], most: int = USUAL_ABILITIES
) -> Iterator[str]:
    """Yield each way in which the design tables would not allow a Unique Ship."""
    off = any(getattr(unit, name) >= len(prices) for name, prices in _PRICES.items())
    if off or not unit.attack or unit.weapon_class is WeaponClass.F:
        yield "the design table has class A to E, attack 1 to 8, defense up to 3 and hull up to 3"
    if len(abilities) + len(_equipment_prices(unit, tech)) > most:
        yield "a design has two abilities, or three with Quantum Computing"
    least = next((letter for price, letter in _LEAST_CLASS if unit.cost >= price), None)
    if least and unit.weapon_class > least:
        yield f"a design of {unit.cost} CP is class {least} or better"
