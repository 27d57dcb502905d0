"""The tasks that an ally does differently from a character, and what they cost."""

from collections.abc import Iterator

from bot.burn_bryte.rules.actions.abilities import ALLY_EFFECTS, take_effect
from bot.burn_bryte.rules.actions.tasks.record import Operand, Scope, TaskRule, target_of
from bot.burn_bryte.rules.combat import uses
from bot.burn_bryte.rules.combat.damage import hurt_token
from bot.burn_bryte.rules.combat.movement import in_range
from bot.burn_bryte.rules.enums import Effect, Reach, Task
from bot.burn_bryte.rules.model.events.turns import AbilityUsed
from bot.burn_bryte.rules.model.pieces import Attempt, Deed, Token
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import Ruling


def advantage_cost(ally: Token, deed: Deed) -> int:
    """The Advantages that a deed costs, in place of Collapse Points. A move and one action are free."""
    if deed.task is Task.MOVE:
        return 0
    printed = ally.abilities[deed.ability].cost if deed.task is Task.ABILITY else 0
    return printed or min(1, ally.turn.actions)


def _attacks(scope: Scope[Token], task: Task, reach: Reach, ability: int = 0) -> Iterator[Deed]:
    """One on each enemy, from the nearest place that has it in range."""
    for enemy in scope.enemies:
        origins = (each for each in scope.places if in_range(scope.battle, each, reach, enemy.place))
        if origin := next(origins, None):
            yield Deed(task, origin, enemy.mark, ability)


def _shots(scope: Scope[Token]) -> Iterator[Deed]:
    if scope.actor.attacks and scope.actor.damage:
        yield from _attacks(scope, Task.FIRE, scope.actor.reach)


def _fire(play: Play, ally: Token, attempt: Attempt) -> None:
    hurt_token(play, target_of(play, attempt), ally.damage, damage_type=ally.block.damage_type)


FIRE = TaskRule(
    task=Task.FIRE, offers=_shots, result=_fire, label="Fire at {target}", button="Attack", menu=True
)


def _abilities(scope: Scope[Token]) -> Iterator[Deed]:
    for index, ability in enumerate(scope.actor.abilities):
        if ability.effect is Effect.MODIFIER or not uses.has_a_use(scope.battle, scope.actor, ability):
            continue
        if ability.effect is Effect.ATTACK:
            yield from _attacks(scope, Task.ABILITY, ability.reach, index)
        else:
            yield Deed(Task.ABILITY, None, "", index)


def _use_ability(play: Play, ally: Token, attempt: Attempt) -> None:
    ability = ally.abilities[attempt.deed.ability]
    uses.count_use(play.battle, ally, ability)
    if ability.effect is Effect.ATTACK:
        hurt_token(play, target_of(play, attempt), ability.amount, ability.name)
        return
    cost = advantage_cost(ally, attempt.deed)
    automatic = ability.effect in ALLY_EFFECTS
    play.emit(
        AbilityUsed(ability.name, ability.effect if automatic else Effect.OTHER, cost, ability.description)
    )
    ally.turn.actions += 1
    if automatic:
        take_effect(play, ally, ability)
    else:
        play.battle.rulings.append(Ruling(ally.mark, deed=attempt.deed, paid=cost))


ABILITY = TaskRule(
    task=Task.ABILITY,
    offers=_abilities,
    result=_use_ability,
    operand=Operand.ABILITY,
    rolls=lambda _, ally, deed: ally.abilities[deed.ability].effect is Effect.ATTACK,
    label="Use {ability}{on_target}",
    button="Use {ability}",
    button_each=True,
)
