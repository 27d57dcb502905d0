"""The pilot's tasks."""

from collections.abc import Iterator

from bot.burn_bryte.rules.actions.tasks.aid import stop_threat
from bot.burn_bryte.rules.actions.tasks.record import Operand, Situation, TaskRule, has_a_seat, target_of
from bot.burn_bryte.rules.combat import docking
from bot.burn_bryte.rules.combat.threats import threats
from bot.burn_bryte.rules.enums import Aim, Skill, Station, Task
from bot.burn_bryte.rules.model.actors import SHIP, Attempt, Crewmate, Token, TurnAction
from bot.burn_bryte.rules.model.events.turns import Manoeuvred, Modifier
from bot.burn_bryte.rules.model.manoeuvres import PORT, STARBOARD, place_after, way_of
from bot.burn_bryte.rules.model.places import Aboard
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle

HOUSE_RULE = "piloting"
SKILLS = (Skill.PERCEPTION, Skill.ATHLETICS, Skill.STEALTH)


def cockpits(situation: Situation[Crewmate]) -> list[Aboard]:
    """The working cockpits in reach whose seat is free."""
    in_reach = situation.working(Station.COCKPIT)
    return [place for place, room in in_reach if has_a_seat(room, situation.actor, 1)] if in_reach else []


def _evasions(situation: Situation[Crewmate]) -> list[TurnAction]:
    return [
        TurnAction(Task.EVADE, place, enemy.mark, index)
        for place in cockpits(situation)
        for enemy, index, intent in threats(situation.battle)
        # An attack on the MI is out of the pilot's hands, as is an enemy that has already latched on.
        if (intent.aim is Aim.ATTACK and intent.target == SHIP)
        or (intent.aim is Aim.DOCK and not enemy.docked)
    ]


def _against_docking(battle: ShipBattle, mate: Crewmate, action: TurnAction) -> Iterator[Modifier]:
    enemy = battle.find(action.target)
    if type(enemy) is Token and enemy.intents[action.intent].aim is Aim.DOCK:
        yield Modifier("evading a docking", battle.house.evade_docking, house=True)


EVADE = TaskRule(
    task=Task.EVADE,
    offers=_evasions,
    result=stop_threat,
    operand=Operand.INTENT,
    skills=SKILLS,
    modifiers=_against_docking,
    takes_seat=True,
    label="Evade {target}",
    full_label="Evade {target}'s {threat}",
    button="Evade",
    menu=True,
    queue_label="Evade",
)


def _shakes(situation: Situation[Crewmate]) -> list[TurnAction]:
    docked = [enemy for enemy in situation.enemies if enemy.docked]
    return [TurnAction(Task.SHAKE, place, enemy.mark) for enemy in docked for place in cockpits(situation)]


SHAKE = TaskRule(
    task=Task.SHAKE,
    offers=_shakes,
    result=lambda play, _, attempt: docking.shake_off(play, target_of(play, attempt)),
    skills=SKILLS,
    modifiers=lambda battle, *_: [Modifier("latched on", battle.house.shake_off, house=True)],
    takes_seat=True,
    house=HOUSE_RULE,
    label="Shake off {target}",
    button="Shake off a docker",
    menu=True,
)


def _helms(situation: Situation[Crewmate]) -> list[Aboard]:
    """The cockpits from which the ship can turn or thrust: none while it is moored at a site."""
    return [] if situation.battle.site else cockpits(situation)


def _turns(situation: Situation[Crewmate]) -> list[TurnAction]:
    return [TurnAction(Task.TURN, place, "", way) for place in _helms(situation) for way in (PORT, STARBOARD)]


def _thrusts(situation: Situation[Crewmate]) -> list[TurnAction]:
    facings = range(len(situation.battle.layout.facings))
    return [TurnAction(Task.THRUST, place, "", facing) for place in _helms(situation) for facing in facings]


def _unboosted(battle: ShipBattle, mate: Crewmate, action: TurnAction) -> bool:
    return not battle.ship.boosted


def manoeuvre(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    boosted = not attempt.faces
    play.battle.ship.boosted &= not boosted
    for actor in (*play.battle.everyone, *play.battle.hidden):
        actor.place = place_after(play.battle, attempt.action, actor)
    play.emit(Manoeuvred(attempt.action.task, way_of(play.battle, attempt.action), boosted, house=True))


TURN = TaskRule(
    task=Task.TURN,
    offers=_turns,
    result=manoeuvre,
    operand=Operand.WAY,
    rolls=_unboosted,
    skills=SKILLS,
    takes_seat=True,
    house=HOUSE_RULE,
    label="Turn the ship to {way}",
    button="Turn the ship",
    menu=True,
)

THRUST = TaskRule(
    task=Task.THRUST,
    offers=_thrusts,
    result=manoeuvre,
    operand=Operand.FACING,
    rolls=_unboosted,
    skills=SKILLS,
    takes_seat=True,
    house=HOUSE_RULE,
    label="Thrust {way}",
    button="Thrust",
    menu=True,
)
