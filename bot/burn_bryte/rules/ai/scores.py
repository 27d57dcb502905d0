"""The autopilot's score for each task, supposing that it succeeds."""

from collections.abc import Callable

from bot.burn_bryte.rules.actions import risks, targeting
from bot.burn_bryte.rules.actions.complexity import complexity, usual_attempt
from bot.burn_bryte.rules.actions.tasks.attacks import weapon_damage, weapon_of
from bot.burn_bryte.rules.actions.tasks.missions import objective_of
from bot.burn_bryte.rules.ai import positions
from bot.burn_bryte.rules.ai.facts import ADVANTAGE, DEFEAT, SAFETY, Facts
from bot.burn_bryte.rules.combat.damage import immune
from bot.burn_bryte.rules.combat.incoming_damage import chance_of_going_dark
from bot.burn_bryte.rules.combat.threats import can_land, foilable
from bot.burn_bryte.rules.enums import AbilityEffect, Need, Target, Task
from bot.burn_bryte.rules.model.actors import Crewmate, Mark, Token, TurnAction
from bot.burn_bryte.rules.objectives import walks
from bot.burn_bryte.rules.objectives.progress import ways_out
from bot.burn_bryte.rules.objectives.record import PROGRESS
from bot.burn_bryte.rules.objectives.table import rule_for

BOOST = 0.6
HURRYING = 4 * PROGRESS
EXTINGUISHING, PATCHING, REPAIRING = 2.4, 1.8, 2.0
HEALING = (4, 1.2, 0.4)
"""For a patient at 0 Health, at 1, and at more."""


def _fire(facts: Facts, action: TurnAction) -> float:
    enemy = facts.enemies[action.target]
    if type(facts.actor) is Token:
        return facts.damage_score(enemy, facts.actor.damage, facts.actor.block.damage_type)
    gun = facts.battle.ship.rooms[action.room].module
    assert gun
    score = facts.damage_score(enemy, gun.damage, gun.damage_type)
    if gun.confuses and not enemy.confused and not immune(enemy, gun.damage_type):
        score += sum(intent.damage for intent in facts.live(enemy))
    return score - 0.6 if gun.ammunition else score


def _fight(facts: Facts, action: TurnAction) -> float:
    mate, enemy = facts.actor, facts.enemies[action.target]
    assert isinstance(mate, Crewmate)
    weapon = weapon_of(mate, action)
    dice = weapon.charge and complexity(facts.battle, mate, usual_attempt(facts.battle, mate, action))
    damage = weapon_damage(weapon, dice, action.drains)
    cost = 0.5 if weapon.uses else 0
    if action.drains:
        cost += 9 if mate.health == 1 else 1
    if not weapon.burst:
        return facts.damage_score(enemy, damage, weapon.damage_type) - cost
    victims = [each for each in facts.indoors if each.place == enemy.place]
    return sum([facts.damage_score(victim, damage, weapon.damage_type) for victim in victims]) - cost


def _avoid(facts: Facts, action: TurnAction) -> float:
    enemy = facts.enemies[action.target]
    intent = enemy.intents[action.intent]
    return SAFETY * facts.threat(intent) if intent in facts.live(enemy) else 0


def _shield(facts: Facts, action: TurnAction) -> float:
    """The score of taking an ally's hit. The MI's life is risked only if the battle is otherwise lost."""
    battle, intent = facts.battle, facts.enemies[action.target].intents[action.intent]
    score = _avoid(facts, action) - intent.damage
    if score <= 0:
        return score
    damage, defended = facts.incoming, battle.find(intent.target)
    assert defended
    vital = any(defended.mark in each.marks and each.spec.need is Need.REQUIRED for each in facts.objectives)
    if vital and damage.get(defended.mark, 0) >= defended.health + defended.shields:
        return score
    added = chance_of_going_dark(battle, damage, intent.damage) - chance_of_going_dark(battle, damage)
    return score - DEFEAT * added


def _is_to_be_docked_with(facts: Facts, mark: Mark) -> bool:
    return mark in facts.named and facts.named[mark].docks


def _shake(facts: Facts, action: TurnAction) -> float:
    enemy, battle = facts.enemies[action.target], facts.battle
    if _is_to_be_docked_with(facts, enemy.mark) or battle.boarded(enemy):
        return 0
    charged = battle.ship.charges >= battle.house.escape_charges
    leaving = charged or any(rule_for(objective).crew.shakes_off for objective in facts.objectives)
    return enemy.troops + (PROGRESS / 2 if leaving else 0)


def _dock(facts: Facts, action: TurnAction) -> float:
    return 2 * PROGRESS if _is_to_be_docked_with(facts, action.target) else 0


def _boost(facts: Facts, action: TurnAction) -> float:
    chasing = any(rule_for(objective).crew.boosts for objective in facts.objectives)
    return BOOST if chasing or any(enemy.troops for enemy in facts.enemies.values()) else 0


def _work(facts: Facts, action: TurnAction) -> float:
    objective = objective_of(facts.battle, action)
    return PROGRESS / 4 if objective and objective.spec.need is Need.OPTIONAL else PROGRESS


def _hurry(facts: Facts, action: TurnAction) -> float:
    """It matters most when the ally would not get there in time by itself."""
    battle = facts.battle
    for objective in facts.objectives:
        for ally, doors in walks.walkers(battle, objective):
            alone = walks.rounds_to_walk(battle, ally, doors, begun=True, hurried=False)
            if ally.mark == action.target and 0 < objective.spec.limit < battle.round + alone - 1:
                return HURRYING
    return PROGRESS / 4


def _heal(facts: Facts, action: TurnAction) -> float:
    patient = facts.battle.find(action.target)
    assert patient
    return HEALING[min(patient.health, 2)]


def _ability(facts: Facts, action: TurnAction) -> float:
    actor, ship = facts.actor, facts.battle.ship
    ability = actor.abilities[action.ability]
    if type(actor) is Token and ability.effect is AbilityEffect.ATTACK:
        return facts.damage_score(facts.enemies[action.target], ability.amount)
    if type(actor) is Crewmate and (action.extra or not targeting.is_automatic(ability)):
        return 0  # Paying more, and asking the GM, are left to a player.
    if type(actor) is Crewmate and ability.cost and actor.key is not None and not actor.orders.spend_nova:
        return 0  # A kept character's points outlast the battle.
    if type(actor) is Crewmate and targeting.target_of(ability) is not Target.SHIP:
        hit = targeting.affected(facts.battle, actor, action)
        if ability.effect is AbilityEffect.ATTACK:
            if facts.named and risks.could_fail(facts.battle, actor, action):
                return 0
            return sum(facts.damage_score(facts.enemies[each.mark], ability.amount) for each in hit)
        if ability.effect in (AbilityEffect.HEAL, AbilityEffect.REPAIR):
            return sum((4, 1.2, 0)[min(each.health, 2)] for each in hit if type(each) is Crewmate)
        if ability.effect not in (AbilityEffect.RALLY, AbilityEffect.FOIL):
            return 0
    own = type(actor) is Token
    if ability.effect is AbilityEffect.RALLY:
        fits = ability.amount <= ship.livability - facts.battle.advantages
        # An ally pays in Advantages too, so it must not value them above their price.
        return ability.amount * (ADVANTAGE if own else 1.5) if fits else 0
    if ability.effect is AbilityEffect.FOIL:
        landing = sum(can_land(facts.battle, *it) for it in foilable(facts.battle, actor, ability.amount))
        return 1.5 * ability.amount if landing == ability.amount else 0
    room_for = {
        AbilityEffect.REPAIR: 0 if own else ship.most_mi_health - ship.mi_health,
        AbilityEffect.SHIELD: 0 if own else ship.most_shields - ship.shields,
    }
    return 1.5 * ability.amount if room_for.get(ability.effect, 0) >= ability.amount else 0


def recharging(facts: Facts) -> float:
    ship = facts.battle.ship
    return 1.4 * min(facts.battle.house.recharge, ship.most_shields - ship.shields)


def charging(facts: Facts) -> float:
    ship = facts.battle.ship
    if facts.objectives and ways_out(facts.battle):
        return PROGRESS
    return 0.4 + (1.2 if 2 * ship.mi_health <= ship.most_mi_health else 0)


SCORES: dict[Task, Callable[[Facts, TurnAction], float]] = {
    Task.FIRE: _fire,
    Task.FIGHT: _fight,
    Task.PURGE: lambda facts, action: facts.damage_score(facts.enemies[action.target], 1),
    Task.EVADE: _avoid,
    Task.DEFEND: _avoid,
    Task.TURN: positions.manoeuvre,
    Task.THRUST: positions.manoeuvre,
    Task.SHAKE: _shake,
    Task.DOCK: _dock,
    Task.SHIELD: _shield,
    Task.OBJECTIVE: _work,
    Task.HURRY: _hurry,
    Task.RECHARGE: lambda facts, action: recharging(facts),
    Task.BOOST: _boost,
    Task.CHARGE: lambda facts, action: charging(facts),
    Task.EXTINGUISH: lambda facts, action: EXTINGUISHING,
    Task.PATCH: lambda facts, action: PATCHING,
    Task.REPAIR: lambda facts, action: 0.7 if facts.room(action).ammunition == 0 else REPAIRING,
    Task.HEAL: _heal,
    Task.ADVANTAGE: lambda facts, action: ADVANTAGE,
    Task.ABILITY: _ability,
    Task.MOVE: positions.move,
    Task.DASH: positions.move,
    Task.SEAL: positions.seal,
}
