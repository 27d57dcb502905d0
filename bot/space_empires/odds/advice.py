"""Advice for one fleet: its choices played against each other, from its own view and nothing else."""

from collections.abc import Callable, Iterable
from functools import partial
from secrets import randbits

from msgspec import Struct, json

from bot.rules.core.commands import Command
from bot.rules.core.seats import SeatId
from bot.space_empires.odds.choices import RETREAT, TARGETS, Plan, choices
from bot.space_empires.odds.trials import Budget, Outlook, Trial
from bot.space_empires.rules.enums import OWNER_SEATS, Phase
from bot.space_empires.rules.model.state import Battle, Stage
from bot.space_empires.rules.model.views import View
from bot.space_empires.rules.prompts import dispatch
from bot.space_empires.rules.ruleset import RULES

FIGHTS = 12_000
SECONDS = 2.0
"""With a worker's start and the reply, that is within three."""
MOST_SHOWN = 4
_FIRST_HEAT, _HEATS, _COMBINING, _MEASURING = 0.2, (0.2, 0.15), 0.05, 0.4
"""Shares of the budget. What is shown comes from new fights, since a race flatters its winners."""
_MOST_CHOICES = 60
_MOST_COMBINED = 4
_AS_ORDERED = ("go", "follow", "pick.follow", "bombard.follow")


class Comparison(Struct, frozen=True):
    outlooks: tuple[Outlook, ...]
    """The best first. The one with an empty plan is the present orders."""
    clear: bool
    """Whether the best is better than the present orders by more than chance."""
    tried: int
    """How many other orders were played out."""
    then: Command | None
    """What plays on as ordered, if play is waiting for this fleet."""

    def commands(self, plan: Plan) -> tuple[Command, ...]:
        return (*(choice.command for choice in plan), *([self.then] if self.then else []))


def covers(battle: Battle, seat: SeatId) -> bool:
    return battle.phase not in (Phase.MUSTER, Phase.OVER) and battle.owner_at(seat) is not None


def basis(view: View) -> bytes:
    """Return all that advice for this view rests on. That others have confirmed their orders is no part."""
    battle = RULES.assume(view)
    battle.waiting = tuple(owner for owner in battle.waiting if OWNER_SEATS[owner] == view.seat)
    return json.encode(battle)


def job(view: View) -> Callable[[], Comparison]:
    return partial(compare, view, FIGHTS, randbits(32), SECONDS)


def compare(view: View, fights: int, seed: int, seconds: float = float("inf")) -> Comparison:
    """Return the best plans beside the present orders, from about `fights` playouts in all."""
    budget, battle, owner = Budget(fights, seconds, seed), RULES.assume(view), OWNER_SEATS.index(view.seat)
    trial = partial(Trial, battle, owner)
    tried = choices(battle, owner)[:_MOST_CHOICES]
    present = trial(())
    field = [trial((choice,)) for choice in tried]
    budget.spend(_FIRST_HEAT, [present, *field] if field else [])
    field = [one for one in field if one.fights != present.fights]
    # What leaving would save is worth seeing though it wins less, so here CP count as much as winning.
    retreats = sorted((one for one in field if one.plan[0].topic == RETREAT), key=lambda one: -one.worth(1))
    leaving = [one.plan for one in retreats[:1]]
    leaders = _narrow_down(budget, present, field)

    gains = [one.plan for one in leaders if one.worth() > present.worth()][:_MOST_COMBINED]
    combined = [trial(sum(gains[:count], ())) for count in range(1, len(gains) + 1)]
    budget.spend(_COMBINING, combined if len(combined) > 1 else [])
    best = [max(combined, key=Trial.worth).plan] if combined else []

    plans: list[Plan] = []
    for plan in ((), *best, *leaving, *(one.plan for one in leaders)):
        plans += [] if plan in plans else [plan]
    present, *others = finalists = [trial(plan) for plan in plans[:MOST_SHOWN]]
    budget.spend(_MEASURING, finalists, least=2)
    finalists = [present, *(one for one in others if one.fights != present.fights)]
    finalists.sort(key=Trial.worth, reverse=True)
    lead = finalists[0].lead_over(present)
    outlooks = tuple(one.outlook() for one in finalists)
    return Comparison(outlooks, lead.mean > lead.margin, len(tried), _playing_on(battle, view.seat))


def _narrow_down(budget: Budget, present: Trial, field: list[Trial]) -> list[Trial]:
    """Return the best trial on each topic, the best first. Each heat is run without a topic's worse half."""
    for share in _HEATS:
        field = [one for rivals in _by_topic(field) for one in rivals[: (len(rivals) + 1) // 2]]
        budget.spend(share, [present, *field] if field else [])
    return sorted((rivals[0] for rivals in _by_topic(field)), key=Trial.worth, reverse=True)


def _is_aim(trial: Trial) -> bool:
    return trial.plan[0].topic == TARGETS


def _by_topic(field: list[Trial]) -> Iterable[list[Trial]]:
    """Return each topic's trials, the best first. For targets, CP are a steadier sign than wins."""
    topics: dict[str, list[Trial]] = {}
    for one in sorted(field, key=lambda one: -(one.worth(1) if _is_aim(one) else one.worth())):
        topics.setdefault(one.plan[0].topic, []).append(one)
    return topics.values()


def _playing_on(battle: Battle, seat: SeatId) -> Command | None:
    if battle.stage is Stage.CLOAK:
        return None
    offered = (a.name for prompt in dispatch.prompts(battle) if prompt.seat == seat for a in prompt.actions)
    return next((Command(name) for name in offered if name in _AS_ORDERED), None)
