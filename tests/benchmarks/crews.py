"""Ways for a simulated Burn Bryte crew to play, other than the autopilot's own. Each picks a action."""

from random import Random

from bot.burn_bryte.rules.actions import complexity
from bot.burn_bryte.rules.actions.options import options
from bot.burn_bryte.rules.actions.tasks.damage_control import to_seal
from bot.burn_bryte.rules.ai import crew as autopilot
from bot.burn_bryte.rules.enums import Task
from bot.burn_bryte.rules.model.actors import Attempt, Crewmate
from bot.burn_bryte.rules.model.doorways import beside
from bot.burn_bryte.rules.model.places import MI_SPACE, Aboard

FLYING = {Task.TURN, Task.THRUST, Task.SHAKE}
STATION_TASKS = {
    Task.FIRE,
    Task.EVADE,
    Task.SHIELD,
    Task.DOCK,
    Task.RECHARGE,
    Task.BOOST,
    Task.CHARGE,
    *FLYING,
}


def without(unwanted):
    """A sensible crew that never takes the actions of which `unwanted` is true."""

    def choose(battle, actor):
        actions = [action for action in options(battle, actor) if not unwanted(battle, actor, action)]
        return autopilot.best_of(battle, actor, actions)

    return choose


def station_of(battle, actor, action):
    if action.place == MI_SPACE:
        return "MI Jack"
    if isinstance(actor, Crewmate) and action.task in STATION_TASKS and isinstance(action.place, Aboard):
        return battle.place_name(action.place)
    return None


def shunning(station):
    return without(lambda *choice: station_of(*choice) == station)


never_flying = without(lambda battle, actor, action: action.task in FLYING)


def at_random(seed):
    """Any legal action, or stopping, alike."""
    random = Random(seed)
    return lambda battle, actor: random.choice([None, *options(battle, actor)])


def resealing(battle, actor):
    """Shut boarders in whenever a seal can, going next door to do so, and otherwise play sensibly."""
    if isinstance(actor, Crewmate) and not actor.turn.sealed:
        friends = {mate.place for mate in battle.standing}
        rooms = {enemy.place for enemy in battle.enemies if isinstance(enemy.place, Aboard)} - friends
        loose = {room for room in rooms if not (battle.room(room).sealed or battle.room(room).forced)}
        actions = options(battle, actor) if loose else []
        sealing = [
            action for action in actions if action.task is Task.SEAL and to_seal(actor, action) in loose
        ]
        beside = {door for room in loose for door in beside(battle, room)}
        going = [action for action in actions if action.task is Task.MOVE and action.to in beside]
        if sealing or going:
            return (sealing or going)[0]
    return autopilot.choose(battle, actor)


def _argue(mate, tasks):
    mate.habits = dict.fromkeys(tasks, (max(mate.skills, key=mate.die), "It always helps"))


def always_the_d12(battle, actor):
    if isinstance(actor, Crewmate):
        _argue(actor, Task)
    return autopilot.choose(battle, actor)


def the_d12_when_it_pays(battle, actor):
    if not isinstance(actor, Crewmate):
        return autopilot.choose(battle, actor)
    actor.habits = {}
    action = autopilot.choose(battle, actor)
    usual = action and complexity.usual_attempt(battle, actor, action)
    if usual and usual.skill:
        argued = Attempt(action, max(actor.skills, key=actor.die))
        if complexity.chance_of(battle, actor, argued) > complexity.chance_of(battle, actor, usual):
            _argue(actor, [action.task])
    return action


def chasing_nova(battle, actor):
    """Every character has the standing order to chase Nova Points."""
    if isinstance(actor, Crewmate):
        actor.orders.nova = True
    return autopilot.choose(battle, actor)
