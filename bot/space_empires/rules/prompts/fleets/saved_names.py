"""A saved fleet's name, typed into a battle in place of its Groups."""

from functools import partial

from bot.space_empires.rules.model.empires import SavedFleet
from bot.space_empires.rules.model.state import Battle, Owner
from bot.space_empires.rules.notation import saved_names
from bot.space_empires.rules.notation.parser import parse


def meant(battle: Battle, owner: Owner, typed: str) -> SavedFleet | None:
    """Return the owner's fleet of that name, if any. What may be meant for one is asked about."""
    fleets = owner.empire.fleets if owner.empire else ()
    name = saved_names.saved_name(typed, {one.name: one.notation for one in fleets}, _parser(battle))
    return next((one for one in fleets if one.name == name), None)


def is_name_of(battle: Battle, fleet: SavedFleet, typed: str) -> bool:
    return saved_names.is_name_of(fleet.name, typed, _parser(battle))


def _parser(battle: Battle) -> saved_names.Parse:
    return partial(parse, units=battle.units, cards=battle.deck, table=battle.table)
