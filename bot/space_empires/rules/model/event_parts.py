"""The parts that events are made of."""

from collections.abc import Iterable
from typing import TypedDict

from bot.rules.core.events import Sink
from bot.rules.core.seats import SeatId
from bot.space_empires.rules.enums import DIE, SEATS, Phase, Strike
from bot.space_empires.rules.model.events import Prescribed, Who
from bot.space_empires.rules.model.groups import Group
from bot.space_empires.rules.model.state import Battle, Stage
from bot.space_empires.rules.units.designs import code


class When(TypedDict):
    phase: Phase
    round: int
    volley: str


class Whose(TypedDict):
    seat: SeatId
    ally: str


def shown_round(battle: Battle) -> int:
    return 0 if battle.phase is Phase.BOMBARDMENT else battle.round


def when(battle: Battle) -> When:
    firing = battle.stage is Stage.FIRE and battle.cursor < len(battle.order)
    volley = battle.order[battle.cursor].weapon_class.value if firing else ""
    return When(phase=battle.phase, round=shown_round(battle), volley=volley)


def who(group: Group, count: int | None = None) -> Who:
    unit = group.design.unit
    size = group.count if count is None else count
    return Who(
        SEATS[group.side], group.mark, unit.name, code(group.design), size, unit.cost, group.counter_name
    )


def ally_name(battle: Battle, owner: int) -> str:
    """Return the owner's name if it shares its side, and otherwise nothing."""
    return battle.owner(owner).name if len(battle.owners_of(owner % 2)) > 1 else ""


def whose(battle: Battle, owner: int) -> Whose:
    return Whose(seat=SEATS[owner % 2], ally=ally_name(battle, owner))


def record_book_rule(
    battle: Battle,
    owner: int,
    text: str,
    sink: Sink,
    faces: Iterable[int] = (),
    sides: int = DIE,
    notable: bool = False,
) -> None:
    """Record what a force has done by its book."""
    if battle.attended:
        seat, rolled = SEATS[owner % 2], tuple(faces)
        sink.append(
            Prescribed(**when(battle), seat=seat, text=text, faces=rolled, sides=sides, notable=notable)
        )


def record_strike(battle: Battle, firer: Group, target: str, hits: int) -> None:
    """Add to the hits that the map draws for this round."""
    strikes = {(strike.firer, strike.target): strike.hits for strike in battle.strikes}
    strikes[firer.mark, target] = strikes.get((firer.mark, target), 0) + hits
    battle.strikes = tuple(Strike(*marks, total) for marks, total in strikes.items())
