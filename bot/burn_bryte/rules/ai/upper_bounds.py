"""The most that each task could be worth, so that the autopilot need not list the actions of the rest.

A bound may be too high, but never too low: a property test holds the choice to that of a full search.
"""

from math import inf

from bot.burn_bryte.rules.ai import scores
from bot.burn_bryte.rules.ai.facts import ADVANTAGE, SAFETY, Facts
from bot.burn_bryte.rules.combat.threats import threat_size
from bot.burn_bryte.rules.enums import Task
from bot.burn_bryte.rules.model.actors import SHIP, Crewmate
from bot.burn_bryte.rules.model.places import Aboard, Zone
from bot.burn_bryte.rules.objectives.record import PROGRESS

UpperBounds = dict[Task, float]


def _against_enemies(facts: Facts, found: UpperBounds) -> None:
    worst = total = 0
    for enemy in facts.enemies.values():
        kind = type(enemy.place)
        found[Task.FIRE if kind is Zone else Task.FIGHT if kind is Aboard else Task.PURGE] = inf
        if enemy.troops:
            found[Task.BOOST] = scores.BOOST
        if enemy.docked and (enemy.troops or facts.objectives or facts.battle.ship.charges):
            found[Task.SHAKE] = inf
        for intent in enemy.intents:
            if harm := threat_size(intent):
                total += harm
                if intent.target != SHIP:
                    found[Task.DEFEND] = found[Task.SHIELD] = inf
                elif harm > worst:
                    worst = harm
    if worst:
        found[Task.EVADE] = SAFETY * worst
    if total:
        found[Task.TURN] = found[Task.THRUST] = SAFETY * total


def _for_the_crew(facts: Facts, mate: Crewmate, found: UpperBounds) -> None:
    battle = facts.battle
    ship = battle.ship
    if ship.shields < ship.most_shields:
        found[Task.RECHARGE] = scores.recharging(facts)
    if battle.advantages < ship.livability:
        found[Task.ADVANTAGE] = ADVANTAGE
    if battle.can_escape:
        found[Task.CHARGE] = scores.charging(facts)
    for patient in battle.crew if mate.items else ():
        if patient.health < patient.most_health:
            found[Task.HEAL] = max(found.get(Task.HEAL, 0), scores.HEALING[min(patient.health, 2)])
    for ability in mate.abilities:
        if ability.cost <= mate.nova:
            found[Task.ABILITY] = inf
    for room in facts.troubled:
        if room.fire:
            found[Task.EXTINGUISH] = scores.EXTINGUISHING
        if room.breach:
            found[Task.PATCH] = scores.PATCHING
        if room.damaged:
            found[Task.REPAIR] = scores.REPAIRING
        if room.sealed:
            found[Task.SEAL] = inf
        found[Task.MOVE] = 0.07


def upper_bounds(facts: Facts, mate: Crewmate) -> UpperBounds:
    """The most that each useful task could score, before anything gained by nearing a destination."""
    found: UpperBounds = {}
    _against_enemies(facts, found)
    _for_the_crew(facts, mate, found)
    if facts.objectives:
        found |= {Task.OBJECTIVE: PROGRESS, Task.DOCK: 2 * PROGRESS, Task.BOOST: scores.BOOST}
        if any(each.place and each.marks for each in facts.objectives):
            found[Task.HURRY] = scores.HURRYING
    if facts.objectives or facts.battle.ship.charges >= facts.battle.house.escape_charges:
        found[Task.TURN] = found[Task.THRUST] = inf
    if facts.destination:
        found[Task.MOVE] = found[Task.DASH] = inf
    return found
