"""The one order, if any, that is clearly better than a fleet's present ones, from its own view alone."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct, json

from bot.rules.core.seats import SeatId
from bot.space_empires.odds.choices import OrderChange, choices
from bot.space_empires.odds.trials import Budget, OrderTrial
from bot.space_empires.rules.enums import OWNER_SEATS, Phase
from bot.space_empires.rules.model.state import Battle
from bot.space_empires.rules.model.views import View
from bot.space_empires.rules.ruleset import RULES

FIGHTS = 5000
SECONDS = 2.0
_HEATS, _FINAL = (0.2, 0.2, 0.2), 0.4
"""Shares of the budget. The final has new dice, since a race flatters its winner."""
_MOST_CHOICES = 60
_CLEARLY = 0.01
"""What an order must be 95% sure to be worth over the present ones: a point of the chance to win."""


class Better(Struct, frozen=True):
    choice: OrderChange
    wins: float
    """What it adds to the chance to win."""


def covers(battle: Battle, seat: SeatId) -> bool:
    return battle.phase not in (Phase.MUSTER, Phase.OVER) and battle.owner_at(seat) is not None


def basis(view: View) -> bytes:
    """Return all that advice for this view rests on. That others have confirmed their orders is no part."""
    battle = RULES.assume(view)
    battle.waiting = tuple(owner for owner in battle.waiting if OWNER_SEATS[owner] == view.seat)
    return json.encode(battle)


def job(view: View) -> Callable[[], Better | None]:
    return partial(better_order, view, FIGHTS, SECONDS)


def better_order(view: View, fights: int, seconds: float = float("inf")) -> Better | None:
    """Race each single change of orders against the present ones, in at most about `fights` playouts."""
    budget, battle, owner = Budget(fights, seconds), RULES.assume(view), OWNER_SEATS.index(view.seat)
    present = OrderTrial(battle, owner)
    field = {OrderTrial(battle, owner, choice): choice for choice in choices(battle, owner)[:_MOST_CHOICES]}
    for share in _HEATS:
        if not field:
            return None
        budget.spend(share, [present, *field])
        leads = {trial: trial.lead_over(present) for trial in field}
        hopeful = [trial for trial, lead in leads.items() if lead.mean + lead.margin > _CLEARLY]
        hopeful.sort(key=lambda trial: -leads[trial].mean)
        field = {trial: field[trial] for trial in hopeful[: (len(field) + 1) // 2]}
    if not field:
        return None
    best = next(iter(field.values()))
    present, other = OrderTrial(battle, owner), OrderTrial(battle, owner, best)
    budget.spend(_FINAL, [present, other])
    lead = other.lead_over(present)
    return Better(best, other.wins - present.wins) if lead.mean - lead.margin > _CLEARLY else None
