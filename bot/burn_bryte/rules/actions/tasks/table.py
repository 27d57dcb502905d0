"""Every task, in the order in which it is offered. Between equally good actions, the earlier is suggested."""

from typing import Any

from bot.burn_bryte.rules.actions.tasks import (
    ability,
    aid,
    ally,
    attacks,
    cockpit,
    damage_control,
    engine,
    general,
    improvising,
    missions,
)
from bot.burn_bryte.rules.actions.tasks.record import TaskRule
from bot.burn_bryte.rules.enums import Task
from bot.burn_bryte.rules.model.actors import Actor, Token, TurnAction


def _by_task(*rules: TaskRule[Any]) -> dict[Task, TaskRule[Any]]:
    return {rule.task: rule for rule in rules}


TASKS = _by_task(
    missions.OBJECTIVE,
    missions.HURRY,
    attacks.FIRE,
    cockpit.EVADE,
    missions.SHIELD,
    cockpit.SHAKE,
    missions.DOCK,
    cockpit.TURN,
    cockpit.THRUST,
    engine.RECHARGE,
    engine.BOOST,
    engine.CHARGE,
    damage_control.EXTINGUISH,
    damage_control.PATCH,
    damage_control.REPAIR,
    attacks.FIGHT,
    attacks.PURGE,
    aid.HEAL,
    aid.DEFEND,
    general.MOVE,
    general.DASH,
    general.ADVANTAGE,
    damage_control.SEAL,
    ability.ABILITY,
    improvising.IMPROVISE,
    general.CALLED,
)
"""A character's."""

ALLY_TASKS = _by_task(ally.FIRE, ally.ABILITY, improvising.IMPROVISE, general.MOVE)


def tasks_of(actor: Actor) -> dict[Task, TaskRule[Any]]:
    """The tasks that this kind of actor can ever do."""
    return ALLY_TASKS if type(actor) is Token else TASKS


def rule_of(actor: Actor, action: TurnAction) -> TaskRule[Any]:
    """The record of an action's task, as this actor does it."""
    return (ALLY_TASKS if type(actor) is Token else TASKS)[action.task]
