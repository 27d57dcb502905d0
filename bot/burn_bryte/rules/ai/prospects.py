"""The most that each task could be worth, so that the autopilot need not list the deeds of the rest.

A ceiling may be too high, but never too low: a property test holds the choice to that of a full search.
"""

from math import inf

from bot.burn_bryte.rules.ai import worths
from bot.burn_bryte.rules.ai.outlook import ADVANTAGE, SAFETY, Outlook
from bot.burn_bryte.rules.combat.threats import menace
from bot.burn_bryte.rules.enums import Task
from bot.burn_bryte.rules.model.pieces import SHIP, Crewmate
from bot.burn_bryte.rules.model.places import Aboard, Zone
from bot.burn_bryte.rules.objectives.record import PROGRESS

Prospects = dict[Task, float]


def _against_enemies(outlook: Outlook, found: Prospects) -> None:
    worst = total = 0
    for enemy in outlook.enemies.values():
        kind = type(enemy.place)
        found[Task.FIRE if kind is Zone else Task.FIGHT if kind is Aboard else Task.PURGE] = inf
        if enemy.troops:
            found[Task.BOOST] = worths.BOOST
        if enemy.docked and (enemy.troops or outlook.goals or outlook.battle.ship.charges):
            found[Task.SHAKE] = inf
        for intent in enemy.intents:
            if harm := menace(intent):
                total += harm
                if intent.target != SHIP:
                    found[Task.DEFEND] = found[Task.SHIELD] = inf
                elif harm > worst:
                    worst = harm
    if worst:
        found[Task.EVADE] = SAFETY * worst
    if total:
        found[Task.TURN] = found[Task.THRUST] = SAFETY * total


def _for_the_crew(outlook: Outlook, mate: Crewmate, found: Prospects) -> None:
    battle = outlook.battle
    ship = battle.ship
    if ship.shields < ship.most_shields:
        found[Task.RECHARGE] = worths.recharging(outlook)
    if battle.advantages < ship.livability:
        found[Task.ADVANTAGE] = ADVANTAGE
    if battle.can_escape:
        found[Task.CHARGE] = worths.charging(outlook)
    for patient in battle.crew if mate.items else ():
        if patient.health < patient.most_health:
            found[Task.HEAL] = max(found.get(Task.HEAL, 0), worths.HEALING[min(patient.health, 2)])
    for ability in mate.abilities:
        if ability.cost <= mate.nova:
            found[Task.ABILITY] = inf
    for room in outlook.troubled:
        if room.fire:
            found[Task.EXTINGUISH] = worths.EXTINGUISHING
        if room.breach:
            found[Task.PATCH] = worths.PATCHING
        if room.damaged:
            found[Task.REPAIR] = worths.REPAIRING
        if room.sealed:
            found[Task.SEAL] = inf
        found[Task.MOVE] = 0.05


def prospects(outlook: Outlook, mate: Crewmate) -> Prospects:
    """The ceiling of each task that might be worth anything, without what it does for an errand."""
    found: Prospects = {}
    _against_enemies(outlook, found)
    _for_the_crew(outlook, mate, found)
    if outlook.goals:
        found |= {Task.OBJECTIVE: PROGRESS, Task.DOCK: 2 * PROGRESS, Task.BOOST: worths.BOOST}
    if outlook.goals or outlook.battle.ship.charges >= outlook.battle.house.escape_charges:
        found[Task.TURN] = found[Task.THRUST] = inf
    if outlook.errand:
        found[Task.MOVE] = found[Task.DASH] = inf
    return found
