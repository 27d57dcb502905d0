"""Looking after the crew: healing, and Active Defense."""

from collections.abc import Iterator

from bot.burn_bryte.rules.actions.tasks.record import Operand, Situation, TaskRule, target_of, uses_of
from bot.burn_bryte.rules.combat.damage import heal
from bot.burn_bryte.rules.combat.threats import stop, threats
from bot.burn_bryte.rules.enums import Aim, Skill, Task
from bot.burn_bryte.rules.model.actors import MI, SHIP, Attempt, Crewmate, TurnAction
from bot.burn_bryte.rules.model.events.turns import Modifier
from bot.burn_bryte.rules.model.places import MI_SPACE, Aboard, Zone
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle


def _healings(situation: Situation[Crewmate]) -> list[TurnAction]:
    """The patients that the character's first kit can reach. It is equipment, so it works only in rooms."""
    kits = [index for index, item in enumerate(situation.actor.items) if item.kind.heals and not item.spent]
    return [
        TurnAction(Task.HEAL, patient.place, patient.mark, kit)
        for kit in kits[:1]
        for patient in situation.battle.crew
        if patient.health < patient.most_health and not patient.dead
        if type(patient.place) is Aboard and patient.place in situation.places
    ]


def _on_yourself(battle: ShipBattle, mate: Crewmate, action: TurnAction) -> list[Modifier]:
    return [Modifier("healing yourself", 1)] if action.target == mate.mark else []


def _heal(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    kit, patient = mate.items[attempt.action.item], play.battle.find(attempt.action.target)
    assert patient
    kit.used += bool(kit.kind.uses)
    heal(play, patient, kit.kind.heals)


HEAL = TaskRule(
    task=Task.HEAL,
    offers=_healings,
    result=_heal,
    operand=Operand.ITEM,
    skills=(Skill.MEDICINE,),
    modifiers=_on_yourself,
    spends=lambda _, mate, action: uses_of(mate.items[action.item]),
    label="Heal {target}",
    button="Heal",
    menu=True,
    queue_label="Heal",
)


def _defences(situation: Situation[Crewmate]) -> Iterator[TurnAction]:
    """Anyone can make an Active Defense for themselves, or for someone beside them, the MI included."""
    for enemy, index, intent in threats(situation.battle):
        if intent.target == SHIP or intent.aim is not Aim.ATTACK:
            continue
        if intent.target == MI and MI_SPACE in situation.places:
            yield TurnAction(Task.DEFEND, MI_SPACE, enemy.mark, index)
        ward = situation.battle.find(intent.target)
        within_reach = ward and ward.health and ward.place in situation.places
        if ward and (ward.place == MI_SPACE) != (enemy.place == MI_SPACE):
            continue  # Nothing reaches into MI space or out of it.
        if ward and within_reach and (ward is situation.actor or type(ward.place) is not Zone):
            yield TurnAction(Task.DEFEND, ward.place, enemy.mark, index)


def stop_threat(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    """Cancel the declared action that the attempt answers."""
    enemy = target_of(play, attempt)
    stop(play, enemy, enemy.intents[attempt.action.intent], attempt.action.task)


DEFEND = TaskRule(
    task=Task.DEFEND,
    offers=_defences,
    result=stop_threat,
    operand=Operand.INTENT,
    skills=(Skill.ATHLETICS, Skill.MELEE, Skill.STEALTH, Skill.PERCEPTION),
    label="Block {target}",
    full_label="Block {target}'s attack on {victim}",
    button="Active Defense{in_mi_space}",
    menu=True,
    queue_label="Active Defense",
)
