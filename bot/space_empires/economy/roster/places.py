"""Places in a player's own words, and the Shipyards at them."""

from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Estate
from bot.space_empires.economy.model.limits import checked_place
from bot.space_empires.economy.model.pieces import FULL_COLONY, Colony, place_key
from bot.space_empires.rules.units.production import Perk

_HOME = ("home", "hw", "homeworld", "home world", "the homeworld", "my homeworld")


def known_place(typed: str, estate: Estate) -> str | None:
    """Return a place as the empire already spells it. "Home" and "HW" are its Homeworld."""
    key = place_key(typed)
    if found := [place for place in estate.places if place_key(place) == key]:
        return found[0]
    return next((colony.name for colony in estate.colonies if colony.homeworld and key in _HOME), None)


def spelt(typed: str, estate: Estate) -> str:
    """Return the place to store for what was typed."""
    typed = checked_place(typed)
    return known_place(typed, estate) or typed


def is_home_word(typed: str) -> bool:
    return place_key(typed) in _HOME


def full_size(colony: Colony, catalogue: Catalogue) -> int:
    if not colony.homeworld:
        return FULL_COLONY
    return 20 if catalogue.options.facilities else 30


def shipyards(estate: Estate, catalogue: Catalogue, building: bool = False) -> dict[str, int]:
    """Return how many Shipyards each place counts as having, by `place_key`, for refits or for `building`."""
    producing = {place_key(colony.name) for colony in estate.colonies if colony.produces}
    tied = building and catalogue.perks(estate.cards, Perk.YARDS_NEED_COLONY)
    found: dict[str, int] = {}
    for group in estate.groups:
        key = place_key(group.place)
        if catalogue.build(group.unit).yard:
            works = key in producing or not tied
        else:
            works = key in producing and bool(catalogue.perks(group.cards, Perk.SHIPYARD))
        if works:
            found[key] = found.get(key, 0) + group.size
    if catalogue.perks(estate.cards, Perk.COLONY_YARD):
        for colony in estate.colonies:
            if colony.cp >= full_size(colony, catalogue):
                found[place_key(colony.name)] = found.get(place_key(colony.name), 0) + 1
    return found
