"""The engineer's tasks."""

from collections.abc import Callable

from bot.burn_bryte.rules.actions.abilities import recharge_shields
from bot.burn_bryte.rules.actions.tasks.record import Situation, TaskRule
from bot.burn_bryte.rules.enums import Skill, Station, Task
from bot.burn_bryte.rules.model.actors import Attempt, Crewmate, TurnAction
from bot.burn_bryte.rules.model.events.turns import EscapeCharged, Manoeuvred
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.objectives import progress


def _engine_task(
    task: Task,
    label: str,
    useful: Callable[[ShipBattle], bool],
    result: Callable[[Play, Crewmate, Attempt], None],
    house: str = "engine actions",
) -> TaskRule[Crewmate]:
    """A task that a working engine offers while it is `useful`, and not spent for the round."""

    def offers(situation: Situation[Crewmate]) -> list[TurnAction]:
        if task in situation.battle.ship.spent or not useful(situation.battle):
            return []
        return [TurnAction(task, place) for place, _ in situation.working(Station.ENGINE)]

    skills = (Skill.ENGINEERING, Skill.POWER, Skill.KNOWLEDGE)
    return TaskRule(
        task=task, offers=offers, result=result, skills=skills, house=house, label=label, queue_label=label
    )


def _recharge(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    play.battle.ship.spent.append(Task.RECHARGE)
    recharge_shields(play, play.battle.house.recharge, house=True)


RECHARGE = _engine_task(
    Task.RECHARGE,
    "Recharge shields",
    lambda battle: battle.ship.shields < battle.ship.most_shields,
    _recharge,
)


def _boost(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    play.battle.ship.boosted = True
    play.emit(Manoeuvred(Task.BOOST, house=True))


BOOST = _engine_task(
    Task.BOOST, "Boost the pilot", lambda battle: not (battle.ship.boosted or battle.site), _boost
)


def _can_charge(battle: ShipBattle) -> bool:
    if not battle.can_escape or battle.ship.charges >= battle.house.escape_charges:
        return False
    return not battle.objectives or bool(progress.ways_out(battle)) or progress.may_leave(battle)


def _charge(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    ship = play.battle.ship
    ship.spent.append(Task.CHARGE)
    ship.charges += 1
    play.emit(EscapeCharged(1, ship.charges, play.battle.house.escape_charges, house=True))


CHARGE = _engine_task(Task.CHARGE, "Charge for escape", _can_charge, _charge, house="escape")
