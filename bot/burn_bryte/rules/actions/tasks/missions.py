"""Tasks that serve an objective: working on it, shielding an ally, and docking with an enemy."""

from collections.abc import Iterator

from bot.burn_bryte.rules.actions.tasks import cockpit
from bot.burn_bryte.rules.actions.tasks.record import Operand, Scope, TaskRule, target_of
from bot.burn_bryte.rules.combat import boarding
from bot.burn_bryte.rules.combat.peril import chance_of_going_dark, incoming
from bot.burn_bryte.rules.combat.threats import threats
from bot.burn_bryte.rules.enums import Aim, Body, Reach, Side, Skill, Station, Task
from bot.burn_bryte.rules.model.events.missions import Shielded
from bot.burn_bryte.rules.model.events.turns import Modifier
from bot.burn_bryte.rules.model.pieces import SHIP, Attempt, Crewmate, Deed, Goal, Token
from bot.burn_bryte.rules.model.places import Zone
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.model.state import Battle
from bot.burn_bryte.rules.objectives import progress


def goal_of(battle: Battle, deed: Deed) -> Goal | None:
    """The objective that a deed works on, or is improvised for."""
    number = deed.goal if deed.task is Task.OBJECTIVE else None
    return next((goal for goal in battle.goals if goal.number == number or goal.mark == deed.target), None)


def _work(scope: Scope[Crewmate]) -> Iterator[Deed]:
    for goal in scope.battle.open_goals():
        for place in progress.roll_places(scope.battle, goal):
            if place is None or place in scope.places:
                yield Deed(Task.OBJECTIVE, place, "", goal.number, skills=goal.objective.skills)


def _advance(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    goal = goal_of(play.battle, attempt.deed)
    assert goal
    progress.advance(play, goal)


OBJECTIVE = TaskRule(
    task=Task.OBJECTIVE,
    offers=_work,
    result=_advance,
    operand=Operand.GOAL,
    other_skills=lambda _, deed: deed.skills,
    house="objectives",
    label="{objective}",
    button_each=True,
)


def _shieldings(scope: Scope[Crewmate]) -> Iterator[Deed]:
    """The pilot puts the ship in the way, or the engineer stretches its shields."""
    wards = {
        token.mark
        for token in scope.battle.tokens
        if token.side is Side.ALLY and type(token.place) is Zone and not token.place.ring
    }
    for enemy, index, intent in threats(scope.battle) if wards else ():
        if intent.aim is Aim.ATTACK and intent.target in wards:
            for place in (*cockpit.cockpits(scope), *(at for at, _ in scope.working(Station.ENGINE))):
                yield Deed(Task.SHIELD, place, enemy.mark, index)


def endangers_the_mi(battle: Battle, deed: Deed) -> bool:
    """Whether shielding an ally from this attack makes it likelier that the MI dies in this round."""
    enemy, damage = battle.find(deed.target), incoming(battle)
    assert isinstance(enemy, Token)
    blow = enemy.intents[deed.intent].damage
    return chance_of_going_dark(battle, damage, blow) > chance_of_going_dark(battle, damage)


def _shield(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    enemy = target_of(play, attempt)
    intent = enemy.intents[attempt.deed.intent]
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


def can_be_docked_with(battle: Battle, enemy: Token) -> bool:
    return enemy.body is Body.SHIP and not enemy.docked and enemy.place in battle.docking_zones


def _dockings(scope: Scope[Crewmate]) -> Iterator[Deed]:
    for place in cockpit.cockpits(scope):
        for enemy in scope.enemies:
            if can_be_docked_with(scope.battle, enemy):
                yield Deed(Task.DOCK, place, enemy.mark)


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
