"""Tasks that serve an objective: working on it, hurrying or shielding an ally, and docking with an enemy."""

from collections.abc import Iterator

from bot.burn_bryte.rules.actions.tasks import cockpit
from bot.burn_bryte.rules.actions.tasks.record import Operand, Situation, TaskRule, target_of
from bot.burn_bryte.rules.combat import boarding
from bot.burn_bryte.rules.combat.incoming_damage import chance_of_going_dark, incoming
from bot.burn_bryte.rules.combat.movement import move
from bot.burn_bryte.rules.combat.threats import threats
from bot.burn_bryte.rules.enums import Aim, Body, Reach, Side, Skill, Station, Task
from bot.burn_bryte.rules.model.actors import SHIP, Attempt, Crewmate, Token, TurnAction
from bot.burn_bryte.rules.model.doorways import next_room, open_from
from bot.burn_bryte.rules.model.events.missions import Shielded
from bot.burn_bryte.rules.model.events.turns import Modifier
from bot.burn_bryte.rules.model.places import Aboard, Zone
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.burn_bryte.rules.objectives import progress, walks


def objective_of(battle: ShipBattle, action: TurnAction) -> Objective | None:
    """The objective that an action works on, or is improvised for."""
    number = action.objective if action.task is Task.OBJECTIVE else None
    return next((it for it in battle.objectives if it.number == number or it.mark == action.target), None)


def _work(situation: Situation[Crewmate]) -> Iterator[TurnAction]:
    for objective in situation.battle.open_objectives():
        for place in progress.roll_places(situation.battle, objective):
            if place is None or place in situation.places:
                yield TurnAction(Task.OBJECTIVE, place, "", objective.number, skills=objective.spec.skills)


def _advance(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    objective = objective_of(play.battle, attempt.action)
    assert objective
    progress.advance(play, objective)


OBJECTIVE = TaskRule(
    task=Task.OBJECTIVE,
    offers=_work,
    result=_advance,
    operand=Operand.OBJECTIVE,
    other_skills=lambda _, action: action.skills,
    house="objectives",
    label="{objective}",
    button_each=True,
)


def _hurryings(situation: Situation[Crewmate]) -> Iterator[TurnAction]:
    battle = situation.battle
    for objective in battle.open_objectives():
        for ally, _ in walks.walkers(battle, objective):
            if ally.place in situation.places and not (ally.captive or ally.turn.hurried):
                assert isinstance(ally.place, Aboard) and isinstance(objective.place, Aboard)
                if (room := next_room(battle, ally.place, objective.place)) in open_from(battle, ally.place):
                    yield TurnAction(Task.HURRY, ally.place, ally.mark, to=room)


def _hurry(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    ally, room = target_of(play, attempt), attempt.action.to
    assert room
    ally.turn.hurried = True
    move(play, mate, room)
    move(play, ally, room)


HURRY = TaskRule(
    task=Task.HURRY,
    offers=_hurryings,
    result=_hurry,
    skills=(Skill.ATHLETICS, Skill.POWER, Skill.PRESENCE, Skill.EMPATHY),
    house="objectives",
    label="Hurry {target} to {place}",
    button="Hurry an ally",
    menu=True,
)


def _shieldings(situation: Situation[Crewmate]) -> Iterator[TurnAction]:
    """The attacks on allies in near zones that the pilot or the engineer could take on the ship."""
    wards = {
        token.mark
        for token in situation.battle.tokens
        if token.side is Side.ALLY and type(token.place) is Zone and not token.place.ring
    }
    for enemy, index, intent in threats(situation.battle) if wards else ():
        if intent.aim is Aim.ATTACK and intent.target in wards:
            for place in (*cockpit.cockpits(situation), *(at for at, _ in situation.working(Station.ENGINE))):
                yield TurnAction(Task.SHIELD, place, enemy.mark, index)


def endangers_the_mi(battle: ShipBattle, action: TurnAction) -> bool:
    """Whether shielding an ally from this attack makes it likelier that the MI dies in this round."""
    enemy, damage = battle.find(action.target), incoming(battle)
    assert isinstance(enemy, Token)
    blow = enemy.intents[action.intent].damage
    return chance_of_going_dark(battle, damage, blow) > chance_of_going_dark(battle, damage)


def _shield(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    enemy = target_of(play, attempt)
    intent = enemy.intents[attempt.action.intent]
    ward = play.battle.find(intent.target)
    assert ward
    intent.target, intent.reach = SHIP, Reach.BOTH
    play.emit(Shielded(who(enemy), who(ward), house=True))


SHIELD = TaskRule(
    task=Task.SHIELD,
    offers=_shieldings,
    result=_shield,
    operand=Operand.INTENT,
    skills=(Skill.PERCEPTION, Skill.ATHLETICS, Skill.ENGINEERING, Skill.POWER),
    takes_seat=True,
    house="shielding an ally",
    label="Shield {victim}",
    full_label="Shield {victim} from {target}'s {threat}",
    button="Shield an ally",
    menu=True,
)


def can_be_docked_with(battle: ShipBattle, enemy: Token) -> bool:
    return enemy.body is Body.SHIP and not enemy.docked and enemy.place in battle.docking_zones


def _dockings(situation: Situation[Crewmate]) -> Iterator[TurnAction]:
    for place in cockpit.cockpits(situation):
        for enemy in situation.enemies:
            if can_be_docked_with(situation.battle, enemy):
                yield TurnAction(Task.DOCK, place, enemy.mark)


DOCK = TaskRule(
    task=Task.DOCK,
    offers=_dockings,
    result=lambda play, _, attempt: boarding.latch_on(play, target_of(play, attempt)),
    skills=cockpit.SKILLS,
    modifiers=lambda battle, *_: [Modifier("matching course", battle.house.dock_with, house=True)],
    takes_seat=True,
    house="boarding an enemy",
    label="Dock with {target}",
    button="Dock with an enemy",
    menu=True,
)
