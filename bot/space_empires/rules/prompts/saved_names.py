"""A saved fleet's name, typed in place of its Groups."""

from bot.rules.core.names import is_named, nearest
from bot.rules.core.refusals import BadContent, Refusal
from bot.space_empires.rules.model.empires import SavedFleet
from bot.space_empires.rules.model.state import Battle, Owner
from bot.space_empires.rules.notation.parser import parse


def meant(battle: Battle, owner: Owner, typed: str) -> SavedFleet | None:
    """Return the owner's fleet of that name, if any. What seems a slip for a name is refused."""
    fleets = owner.empire.fleets if owner.empire else ()
    if found := next((one for one in fleets if is_name_of(battle, one, typed)), None):
        return found
    near = nearest(typed, (one.name for one in fleets))
    if near and not typed.strip()[:1].isdecimal() and not _lists_units(battle, typed):
        raise BadContent(f"You have no saved fleet called “{typed[:64]}”.", f"Did you mean {near[0]}?")
    return None


def is_name_of(battle: Battle, fleet: SavedFleet, typed: str) -> bool:
    """Groups that begin with a count mean what they say, even if a fleet is saved under those words."""
    return is_named(typed, [fleet.name]) and not (
        typed.strip()[0].isdecimal() and _lists_units(battle, typed)
    )


def _lists_units(battle: Battle, typed: str) -> bool:
    try:
        parse(typed, battle.units, battle.deck, battle.table)
    except Refusal:
        return False
    return True
