"""Odds as jobs for the workers: of typed fleets, or of a live battle as far as a view shows it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot.rules.core.refusals import NotOffered
from bot.space_empires.odds.outcomes import Chances
from bot.space_empires.odds.pausing import simulated
from bot.space_empires.odds.simulation import MatchUp, chances
from bot.space_empires.rules.combat.retreat import may_leave
from bot.space_empires.rules.enums import OWNER_SEATS, Phase, Stance
from bot.space_empires.rules.model.orders import Retreat
from bot.space_empires.rules.model.views import View
from bot.space_empires.rules.ruleset import RULES

MARGIN = 0.015
SECONDS = 3

Job = Callable[[], Chances]


def job(match: MatchUp) -> Job:
    return partial(chances, match, MARGIN, seconds=SECONDS)


def jobs_from(view: View) -> list[Job]:
    """Fighting on, then retreating now if the view's side can."""
    return [job(from_here(view)), *([job(from_here(view, retreat=True))] if can_retreat(view) else [])]


def can_retreat(view: View) -> bool:
    """Whether retreating is worth comparing with fighting on, for the side whose view this is."""
    if view.seat not in OWNER_SEATS or view.phase not in (Phase.APPROACH, Phase.SPACE):
        return False
    battle = RULES.assume(view)
    return any(may_leave(battle, group) for group in battle.line_of(OWNER_SEATS.index(view.seat)))


def from_here(view: View, retreat: bool = False) -> MatchUp:
    """The rest of a battle, as far as a view shows it.

    The view's own side keeps its other orders, and fights to the end or retreats as soon as it can.
    Orders that it cannot see are taken to be the defaults.
    """
    if view.phase is Phase.MUSTER:
        raise NotOffered("The fleets are not revealed yet.", "Ask again once they are, or use /odds fleets.")
    if view.phase is Phase.OVER:
        raise NotOffered("This battle is over.", "Try another with /odds fleets.")
    battle = simulated(RULES.assume(view))
    if (viewer := battle.owner_at(view.seat)) is not None:
        side = battle.owner(viewer)
        side.retreating = retreat
        side.orders = replace(
            side.orders,
            retreat=Retreat.NOW if retreat else Retreat.NEVER,
            withdraw=(),
            cloak=Stance.WITHDRAW if retreat else side.orders.cloak,
        )
    return MatchUp(battle)
