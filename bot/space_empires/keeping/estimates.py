"""A roster's Groups as notation, for odds, which hold nothing and change nothing."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.core.refusals import IllegalChoice
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Estate
from bot.space_empires.economy.model.pieces import EmpireGroup
from bot.space_empires.economy.roster.picking import pick
from bot.space_empires.keeping.mustering import COUNTER, names_groups
from bot.space_empires.rules.enums import UnitKind
from bot.space_empires.rules.units.fleets import Fleet, write


def named_groups(text: str, estate: Estate, catalogue: Catalogue) -> Sequence[EmpireGroup]:
    """Return the Groups that a text names. There are none in a typed fleet, or in another's counters."""

    def is_own(counter: str) -> bool:
        try:
            return bool(pick(counter, estate, catalogue))
        except IllegalChoice:
            return False

    if not (estate.groups and names_groups(text, estate)):
        return ()
    counters = COUNTER.findall(text)
    return pick(text, estate, catalogue) if not counters or any(map(is_own, counters)) else ()


def written(fleet: Fleet, attacking: bool, troops: bool = False) -> str:
    """Return a fleet in notation, without what cannot move for an attacker, or troops unless asked."""
    left_out = [UnitKind.MINE, UnitKind.FIXED] if attacking else []
    left_out += [] if troops else [UnitKind.GROUND]
    ships = (one for one in fleet.squadrons if one.design.unit.kind not in left_out)
    return write((replace(one, counter=None) for one in ships), fleet.cards)
