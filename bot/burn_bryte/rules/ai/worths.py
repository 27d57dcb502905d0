"""What each task is worth to the autopilot, if it works."""

from collections.abc import Callable

from bot.burn_bryte.rules.actions import targeting
from bot.burn_bryte.rules.actions.tasks.attacks import weapon_damage, weapon_of
from bot.burn_bryte.rules.actions.tasks.missions import goal_of
from bot.burn_bryte.rules.ai import positions
from bot.burn_bryte.rules.ai.outlook import ADVANTAGE, DEFEAT, SAFETY, Outlook
from bot.burn_bryte.rules.combat.damage import immune
from bot.burn_bryte.rules.combat.peril import chance_of_going_dark
from bot.burn_bryte.rules.combat.threats import menace
from bot.burn_bryte.rules.enums import Effect, Need, Target, Task
from bot.burn_bryte.rules.model.pieces import Crewmate, Deed, Mark, Token
from bot.burn_bryte.rules.objectives.progress import ways_out
from bot.burn_bryte.rules.objectives.record import PROGRESS
from bot.burn_bryte.rules.objectives.table import rule_for

BOOST = 0.6
EXTINGUISHING, PATCHING, REPAIRING = 2.4, 1.8, 2.0
HEALING = (4, 1.2, 0.4)
"""For a patient at 0 Health, at 1, and at more."""


def _fire(outlook: Outlook, deed: Deed) -> float:
    enemy = outlook.enemies[deed.target]
    if type(outlook.actor) is Token:
        return outlook.blow(enemy, outlook.actor.damage, outlook.actor.block.damage_type)
    gun = outlook.battle.ship.rooms[deed.room].module
    assert gun
    worth = outlook.blow(enemy, gun.damage, gun.damage_type)
    if gun.confuses and not enemy.confused and not immune(enemy, gun.damage_type):
        worth += sum(intent.damage for intent in outlook.live(enemy))
    return worth - 0.6 if gun.ammunition else worth


def _fight(outlook: Outlook, deed: Deed) -> float:
    mate, enemy = outlook.actor, outlook.enemies[deed.target]
    assert isinstance(mate, Crewmate)
    weapon = weapon_of(mate, deed)
    dice = weapon.charge and outlook.dice(deed)
    damage = weapon_damage(weapon, dice, deed.drains)
    cost = 0.5 * bool(weapon.uses) + deed.drains * (9 if mate.health == 1 else 1)
    if not weapon.burst:
        return outlook.blow(enemy, damage, weapon.damage_type) - cost
    victims = [each for each in outlook.indoors if each.place == enemy.place]
    return sum([outlook.blow(victim, damage, weapon.damage_type) for victim in victims]) - cost


def _avoid(outlook: Outlook, deed: Deed) -> float:
    enemy = outlook.enemies[deed.target]
    intent = enemy.intents[deed.intent]
    return SAFETY * outlook.threat(intent) if intent in outlook.live(enemy) else 0


def _shield(outlook: Outlook, deed: Deed) -> float:
    """The ship takes the blow in the ally's place. It risks its life only if the battle is otherwise lost."""
    battle, intent = outlook.battle, outlook.enemies[deed.target].intents[deed.intent]
    worth = _avoid(outlook, deed) - intent.damage
    if worth <= 0:
        return worth
    damage, ward = outlook.incoming, battle.find(intent.target)
    assert ward
    vital = any(ward.mark in goal.marks and goal.objective.need is Need.REQUIRED for goal in outlook.goals)
    if vital and damage.get(ward.mark, 0) >= ward.health + ward.shields:
        return worth
    added = chance_of_going_dark(battle, damage, intent.damage) - chance_of_going_dark(battle, damage)
    return worth - DEFEAT * added


def _is_to_be_docked_with(outlook: Outlook, mark: Mark) -> bool:
    return mark in outlook.named and outlook.named[mark].docks


def _shake(outlook: Outlook, deed: Deed) -> float:
    enemy, battle = outlook.enemies[deed.target], outlook.battle
    if _is_to_be_docked_with(outlook, enemy.mark) or battle.boarded(enemy):
        return 0
    charged = battle.ship.charges >= battle.house.escape_charges
    leaving = charged or any(rule_for(goal).crew.shakes_off for goal in outlook.goals)
    return enemy.troops + (PROGRESS / 2 if leaving else 0)


def _dock(outlook: Outlook, deed: Deed) -> float:
    return 2 * PROGRESS if _is_to_be_docked_with(outlook, deed.target) else 0


def _boost(outlook: Outlook, deed: Deed) -> float:
    chasing = any(rule_for(goal).crew.boosts for goal in outlook.goals)
    return BOOST if chasing or any(enemy.troops for enemy in outlook.enemies.values()) else 0


def _work(outlook: Outlook, deed: Deed) -> float:
    goal = goal_of(outlook.battle, deed)
    return PROGRESS / 4 if goal and goal.objective.need is Need.OPTIONAL else PROGRESS


def _heal(outlook: Outlook, deed: Deed) -> float:
    patient = outlook.battle.find(deed.target)
    assert patient
    return HEALING[min(patient.health, 2)]


def _ability(outlook: Outlook, deed: Deed) -> float:
    actor, ship = outlook.actor, outlook.battle.ship
    ability = actor.abilities[deed.ability]
    if type(actor) is Token and ability.effect is Effect.ATTACK:
        return outlook.blow(outlook.enemies[deed.target], ability.amount)
    if type(actor) is Crewmate and (deed.extra or not targeting.is_automatic(ability)):
        return 0  # Paying more, and asking the GM, are left to a player.
    if type(actor) is Crewmate and ability.cost and actor.key is not None and not actor.orders.spend_nova:
        return 0  # A kept character's points outlast the battle.
    if type(actor) is Crewmate and targeting.target_of(ability) is not Target.SHIP:
        hit = targeting.affected(outlook.battle, actor, deed)
        if ability.effect is Effect.ATTACK:
            return sum(outlook.blow(outlook.enemies[each.mark], ability.amount) for each in hit)
        if ability.effect in (Effect.HEAL, Effect.REPAIR):
            return sum((4, 1.2, 0)[min(each.health, 2)] for each in hit if type(each) is Crewmate)
        if ability.effect not in (Effect.RALLY, Effect.FOIL):
            return 0
    own = type(actor) is Token
    if ability.effect is Effect.RALLY:
        fits = ability.amount <= ship.livability - outlook.battle.advantages
        # An ally pays in Advantages too, so it must not value them above their price.
        return fits * ability.amount * (ADVANTAGE if own else 1.5)
    room_for = {
        Effect.REPAIR: 0 if own else ship.most_mi_health - ship.mi_health,
        Effect.SHIELD: 0 if own else ship.most_shields - ship.shields,
        Effect.FOIL: sum(
            bool(menace(intent)) for enemy in outlook.enemies.values() for intent in outlook.live(enemy)
        ),
    }
    return 1.5 * ability.amount if room_for.get(ability.effect, 0) >= ability.amount else 0


def recharging(outlook: Outlook) -> float:
    ship = outlook.battle.ship
    return 1.4 * min(outlook.battle.house.recharge, ship.most_shields - ship.shields)


def charging(outlook: Outlook) -> float:
    ship = outlook.battle.ship
    if outlook.goals and ways_out(outlook.battle):
        return PROGRESS
    return 0.4 + (1.2 if 2 * ship.mi_health <= ship.most_mi_health else 0)


WORTH: dict[Task, Callable[[Outlook, Deed], float]] = {
    Task.FIRE: _fire,
    Task.FIGHT: _fight,
    Task.PURGE: lambda outlook, deed: outlook.blow(outlook.enemies[deed.target], 1),
    Task.EVADE: _avoid,
    Task.DEFEND: _avoid,
    Task.TURN: positions.manoeuvre,
    Task.THRUST: positions.manoeuvre,
    Task.SHAKE: _shake,
    Task.DOCK: _dock,
    Task.SHIELD: _shield,
    Task.OBJECTIVE: _work,
    Task.RECHARGE: lambda outlook, deed: recharging(outlook),
    Task.BOOST: _boost,
    Task.CHARGE: lambda outlook, deed: charging(outlook),
    Task.EXTINGUISH: lambda outlook, deed: EXTINGUISHING,
    Task.PATCH: lambda outlook, deed: PATCHING,
    Task.REPAIR: lambda outlook, deed: 0.7 if outlook.room(deed).ammunition == 0 else REPAIRING,
    Task.HEAL: _heal,
    Task.ADVANTAGE: lambda outlook, deed: ADVANTAGE,
    Task.ABILITY: _ability,
    Task.MOVE: positions.move,
    Task.DASH: positions.move,
    Task.SEAL: positions.seal,
}
