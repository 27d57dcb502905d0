"""Improvising: anything that a player can describe, and what the GM can make of a success."""

from msgspec.structs import replace

from bot.burn_bryte.rules.actions.abilities import change_advantages
from bot.burn_bryte.rules.actions.tasks.cockpit import cockpits
from bot.burn_bryte.rules.actions.tasks.missions import objective_of
from bot.burn_bryte.rules.actions.tasks.record import Operand, Situation, TaskRule
from bot.burn_bryte.rules.combat.damage import defeat
from bot.burn_bryte.rules.combat.threats import standing, stop
from bot.burn_bryte.rules.enums import Aim, Body, Ploy, Rating, Side, Skill, Station, Task, Upshot
from bot.burn_bryte.rules.model.actors import Actor, Attempt, Crewmate, Intent, Mark, Token, TurnAction
from bot.burn_bryte.rules.model.events.harm import ActorFate
from bot.burn_bryte.rules.model.events.missions import Ruled
from bot.burn_bryte.rules.model.events.rounds import Entrance
from bot.burn_bryte.rules.model.events.turns import Modifier
from bot.burn_bryte.rules.model.places import MI_SPACE, Place
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.model.state import Objective, Ruling, ShipBattle
from bot.burn_bryte.rules.objectives import progress
from bot.burn_bryte.rules.objectives.table import rule_for
from bot.burn_bryte.rules.setup.forces import spawn

PLOYS = {
    Ploy.ANYTHING: "Anything",
    Ploy.TALK_DOWN: "Talk down",
    Ploy.HACK: "Hack",
    Ploy.DISTRACT: "Distract",
    Ploy.SCARE_OFF: "Scare off",
    Ploy.WIN_OVER: "Win over",
}
SKILLS = {
    Ploy.TALK_DOWN: (Skill.EMPATHY, Skill.DECORUM, Skill.SUAVITY),
    Ploy.HACK: (Skill.COMPUTERS, Skill.ENGINEERING),
    Ploy.DISTRACT: (Skill.DECEPTION, Skill.PERFORMANCE, Skill.SKULLDUGGERY),
    Ploy.SCARE_OFF: (Skill.PRESENCE, Skill.POWER),
    Ploy.WIN_OVER: (Skill.SUAVITY, Skill.EMPATHY, Skill.STREETWISE),
}
"""A house list of those that are suggested for each aim. The player can pick any other."""
_RESISTANCE = dict(zip(Rating, (1, 1, 2, 3, 4), strict=True))
_AGAINST_AN_OBJECTIVE = 2
_WHEN_IT_WAVERS = {
    Ploy.TALK_DOWN: Upshot.SURRENDERS,
    Ploy.HACK: Upshot.SURRENDERS,
    Ploy.SCARE_OFF: Upshot.RETREATS,
    Ploy.WIN_OVER: Upshot.CHANGES_SIDES,
}
_FATES = {
    Upshot.RETREATS: ActorFate.FLED,
    Upshot.SURRENDERS: ActorFate.SURRENDERED,
    Upshot.CHANGES_SIDES: ActorFate.TURNED,
}


def is_aimed(action: TurnAction) -> bool:
    return action.task is Task.IMPROVISE and bool(action.target or action.which)


def enemy_of(battle: ShipBattle, action: TurnAction) -> Token | None:
    target = battle.find(action.target)
    return target if type(target) is Token and target.side is Side.ENEMY else None


def improvisable(battle: ShipBattle) -> list[Objective]:
    """The objectives that the crew can improvise for."""
    return [
        objective
        for objective in battle.open_objectives()
        if progress.can_count(battle, objective) and rule_for(objective).improvisable
    ]


def aimed_at(situation: Situation[Actor], target: Mark, ploy: Ploy = Ploy.ANYTHING) -> TurnAction | None:
    """The action with this target, done from where it must be. None if the target is gone or out of reach.

    Nothing reaches into MI space or out of it, but the free move can lead in by the MI Jack.
    """
    battle, actor = situation.battle, situation.actor
    action = TurnAction(Task.IMPROVISE, None, target, list(Ploy).index(ploy))
    enemy, objective = enemy_of(battle, action), objective_of(battle, action)
    places: set[Place | None]
    if enemy:
        places = {enemy.place}
    elif objective and objective in improvisable(battle):
        places = {objective.place, *(token.place for token in battle.subjects(objective))} - {None}
    else:
        return None if target else action
    if places == {MI_SPACE}:
        return replace(action, place=MI_SPACE) if MI_SPACE in situation.places else None
    if enemy and actor.place == MI_SPACE:
        return None
    docking = enemy and any(intent.aim is Aim.DOCK for intent in standing(enemy))
    if (
        docking
        and type(actor) is Crewmate
        and actor.place in cockpits(Situation(battle, actor, [actor.place]))
    ):
        return replace(action, place=actor.place)
    return action


def _is_open(situation: Situation[Actor], action: TurnAction) -> bool:
    now = aimed_at(situation, action.target, action.ploy)
    return now is not None and (now.place == MI_SPACE) == (action.place == MI_SPACE)


def _resistance(battle: ShipBattle, _: Actor, action: TurnAction) -> list[Modifier]:
    if enemy := enemy_of(battle, action):
        return [Modifier(f"{enemy.rating} target", _RESISTANCE[enemy.rating], house=True)]
    return [Modifier("a short cut", _AGAINST_AN_OBJECTIVE, house=True)] if action.target else []


def _put_to_the_gm(play: Play, actor: Actor, attempt: Attempt) -> None:
    if is_aimed(attempt.action) or improvisable(play.battle):
        play.battle.rulings.append(Ruling(actor.mark, action=attempt.action))


IMPROVISE: TaskRule[Actor] = TaskRule(
    task=Task.IMPROVISE,
    offers=lambda _: [TurnAction(Task.IMPROVISE)],
    accepts=_is_open,
    result=_put_to_the_gm,
    operand=Operand.PLOY,
    modifiers=_resistance,
    label="Improvise{ploy}",
    button="Improvise",
)


def _stoppable(battle: ShipBattle, enemy: Token, action: TurnAction) -> list[Intent]:
    """What the enemy would lose with its action. Only the pilot's roll stops a docking."""
    piloting = action.place in battle.rooms_of(Station.COCKPIT)
    return [intent for intent in standing(enemy) if piloting or intent.aim is not Aim.DOCK]


def upshots(battle: ShipBattle, action: TurnAction) -> list[Upshot]:
    """What could come of a success against its enemy."""
    enemy = enemy_of(battle, action)
    if enemy is None:
        return []
    able = {
        Upshot.LOSES_ACTION: bool(_stoppable(battle, enemy, action)),
        Upshot.RETREATS: not battle.boarded(enemy),
        Upshot.SURRENDERS: True,
        Upshot.CHANGES_SIDES: True,
    }
    return [upshot for upshot, possible in able.items() if possible]


def _wavers(battle: ShipBattle, enemy: Token) -> bool:
    """Whether it is a minion or is seen to be half beaten, and no objective turns on it."""
    beaten = not enemy.health_hidden and 2 * enemy.health <= enemy.most_health
    wanted = any(enemy.mark in objective.marks for objective in battle.open_objectives())
    return (beaten or enemy.rating is Rating.MINION) and not wanted


def usual_upshot(battle: ShipBattle, action: TurnAction) -> Upshot | None:
    """What comes of a success when no GM chooses. It rests on nothing secret."""
    if objective_of(battle, action) in improvisable(battle):
        return Upshot.ADVANCES
    possible, enemy = upshots(battle, action), enemy_of(battle, action)
    strong = _WHEN_IT_WAVERS.get(action.ploy)
    if action.ploy is Ploy.HACK and enemy and enemy.body in (Body.CREATURE, Body.SPACE_CREATURE):
        strong = None
    if enemy and strong in possible and _wavers(battle, enemy):
        return strong
    if Upshot.LOSES_ACTION in possible:
        return Upshot.LOSES_ACTION
    return Upshot.ADVANTAGE if is_aimed(action) and battle.advantages < battle.ship.livability else None


def apply(play: Play, action: TurnAction, upshot: Upshot, objective: Objective | None = None) -> None:
    """Give a success its result. An objective that advances is `objective`, or else the action's own."""
    battle = play.battle
    enemy, objective = enemy_of(battle, action), objective or objective_of(battle, action)
    play.emit(Ruled(upshot, who(enemy) if enemy else None, house=True))
    if upshot is Upshot.ADVANTAGE:
        change_advantages(play, 1)
    elif upshot is Upshot.ADVANCES and objective:
        progress.count(play, objective)
    elif upshot is Upshot.LOSES_ACTION and enemy:
        for intent in _stoppable(battle, enemy, action):
            stop(play, enemy, intent, Task.IMPROVISE)
    elif enemy:
        defeat(play, enemy, _FATES[upshot])
        if upshot is Upshot.CHANGES_SIDES:
            _recruit(play, enemy)


def _recruit(play: Play, enemy: Token) -> None:
    """Bring it back as an ally, as hurt as it was. Its troops stay aboard."""
    block = replace(enemy.block, health=enemy.most_health, shields=enemy.shields, troops="")
    ally = spawn(play, block, Side.ALLY, enemy.place, Entrance.REINFORCED, enemy.name, enemy.unique)
    ally.health, ally.abilities = enemy.health, enemy.abilities
