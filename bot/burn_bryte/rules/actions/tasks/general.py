"""Tasks that need no station: moving, Advantages, and rolls that the GM applies."""

from bot.burn_bryte.rules.actions.abilities import change_advantages
from bot.burn_bryte.rules.actions.tasks.record import Situation, TaskRule
from bot.burn_bryte.rules.combat.movement import destinations, move
from bot.burn_bryte.rules.enums import Skill, Task
from bot.burn_bryte.rules.model.actors import Actor, Attempt, Crewmate, TurnAction
from bot.burn_bryte.rules.model.play import Play


def _free_moves(situation: Situation[Actor]) -> list[TurnAction]:
    here = situation.actor.place
    return [TurnAction(Task.MOVE, to=place) for place in situation.places if place != here]


def _dashes(situation: Situation[Actor]) -> list[TurnAction]:
    onward = destinations(situation.battle, situation.actor) if situation.actor.turn.moved else ()
    return [TurnAction(Task.DASH, to=place) for place in onward]


def _move(play: Play, actor: Actor, attempt: Attempt) -> None:
    assert attempt.action.to
    actor.turn.moved = True
    move(play, actor, attempt.action.to)


MOVE = TaskRule(
    task=Task.MOVE,
    offers=_free_moves,
    result=_move,
    rolls=False,
    label="Move to {place}",
    button="Move",
    menu=True,
)

DASH = TaskRule(
    task=Task.DASH,
    offers=_dashes,
    result=_move,
    skills=(Skill.ATHLETICS, Skill.STEALTH),
    label="Dash to {place}",
    button="Dash further",
    menu=True,
)


def _advantage(situation: Situation[Crewmate]) -> list[TurnAction]:
    return (
        [TurnAction(Task.ADVANTAGE)] if situation.battle.advantages < situation.battle.ship.livability else []
    )


ADVANTAGE = TaskRule(
    task=Task.ADVANTAGE,
    offers=_advantage,
    result=lambda play, *_: change_advantages(play, 1),
    skills=(
        Skill.KNOWLEDGE,
        Skill.STREETWISE,
        Skill.DECEPTION,
        Skill.DECORUM,
        Skill.PERFORMANCE,
        Skill.SUAVITY,
    ),
    house="making an Advantage",
    label="Make an Advantage",
    queue_label="Make an Advantage",
)


CALLED: TaskRule[Crewmate] = TaskRule(
    task=Task.CALLED, offers=lambda _: (), result=None, label="Roll for the GM"
)
"""Never part of a turn: it has a prompt of its own."""
