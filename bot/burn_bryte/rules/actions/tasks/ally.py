"""The tasks that an ally does differently from a character, and what they cost."""

from collections.abc import Iterator

from bot.burn_bryte.rules.actions.abilities import ALLY_EFFECTS, take_effect
from bot.burn_bryte.rules.actions.tasks.record import Operand, Situation, TaskRule, target_of
from bot.burn_bryte.rules.combat import uses
from bot.burn_bryte.rules.combat.damage import hurt_token
from bot.burn_bryte.rules.combat.movement import in_range
from bot.burn_bryte.rules.enums import AbilityEffect, Reach, Task
from bot.burn_bryte.rules.model.actors import Attempt, Token, TurnAction
from bot.burn_bryte.rules.model.events.turns import AbilityUsed
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import Ruling


def advantage_cost(ally: Token, action: TurnAction) -> int:
    """The Advantages that an action costs, in place of Collapse Points. A move and one action are free."""
    if action.task is Task.MOVE:
        return 0
    printed = ally.abilities[action.ability].cost if action.task is Task.ABILITY else 0
    return printed or min(1, ally.turn.actions)


def _attacks(situation: Situation[Token], task: Task, reach: Reach, ability: int = 0) -> Iterator[TurnAction]:
    """One on each enemy, from the nearest place that has it in range."""
    for enemy in situation.enemies:
        origins = (each for each in situation.places if in_range(situation.battle, each, reach, enemy.place))
        if origin := next(origins, None):
            yield TurnAction(task, origin, enemy.mark, ability)


def _shots(situation: Situation[Token]) -> Iterator[TurnAction]:
    if situation.actor.attacks and situation.actor.damage:
        yield from _attacks(situation, Task.FIRE, situation.actor.reach)


def _fire(play: Play, ally: Token, attempt: Attempt) -> None:
    hurt_token(play, target_of(play, attempt), ally.damage, damage_type=ally.block.damage_type)


FIRE = TaskRule(
    task=Task.FIRE, offers=_shots, result=_fire, label="Fire at {target}", button="Attack", menu=True
)


def _abilities(situation: Situation[Token]) -> Iterator[TurnAction]:
    for index, ability in enumerate(situation.actor.abilities):
        if ability.effect is AbilityEffect.MODIFIER or not uses.has_a_use(
            situation.battle, situation.actor, ability
        ):
            continue
        if ability.effect is AbilityEffect.ATTACK:
            yield from _attacks(situation, Task.ABILITY, ability.reach, index)
        else:
            yield TurnAction(Task.ABILITY, None, "", index)


def _use_ability(play: Play, ally: Token, attempt: Attempt) -> None:
    ability = ally.abilities[attempt.action.ability]
    uses.count_use(play.battle, ally, ability)
    if ability.effect is AbilityEffect.ATTACK:
        hurt_token(play, target_of(play, attempt), ability.amount, ability.name)
        return
    cost = advantage_cost(ally, attempt.action)
    automatic = ability.effect in ALLY_EFFECTS
    play.emit(
        AbilityUsed(
            ability.name, ability.effect if automatic else AbilityEffect.OTHER, cost, ability.description
        )
    )
    ally.turn.actions += 1
    if automatic:
        take_effect(play, ally, ability)
    else:
        play.battle.rulings.append(Ruling(ally.mark, action=attempt.action, paid=cost))


ABILITY = TaskRule(
    task=Task.ABILITY,
    offers=_abilities,
    result=_use_ability,
    operand=Operand.ABILITY,
    rolls=lambda _, ally, action: ally.abilities[action.ability].effect is AbilityEffect.ATTACK,
    label="Use {ability}{on_target}",
    button="Use {ability}",
    button_each=True,
)
