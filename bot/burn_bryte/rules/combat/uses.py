"""How often an ability can be used."""

from bot.burn_bryte.rules.enums import Period
from bot.burn_bryte.rules.model.actors import Actor, Crewmate
from bot.burn_bryte.rules.model.content import Ability
from bot.burn_bryte.rules.model.state import ShipBattle


def character_limit(ability: Ability) -> tuple[int, Period] | None:
    """A character's uses in each period. House rule: what is free and states no limit works once a turn."""
    if ability.uses:
        return ability.uses, ability.per
    return None if ability.cost else (1, Period.TURN)


def has_a_use(battle: ShipBattle, actor: Actor, ability: Ability, pending: int = 0) -> bool:
    """Whether the actor can use it again, after `pending` uses that are declared but not yet made."""
    if not ability.uses and (ability.cost or type(actor) is not Crewmate):
        return True
    most, period = character_limit(ability) or (0, Period.TURN)
    rounds = [number for name, number in actor.used if name == ability.name]
    made = {
        Period.TURN: actor.turn.used.count(ability.name),
        Period.ROUND: rounds.count(battle.round),
        Period.BATTLE: len(rounds),
    }
    return made[period] + pending < most


def count_use(battle: ShipBattle, actor: Actor, ability: Ability) -> None:
    """Record a use, if the ability's uses are limited."""
    if ability.uses or (not ability.cost and type(actor) is Crewmate):
        actor.used += ((ability.name, battle.round),)
        actor.turn.used += (ability.name,)


def forget_use(actor: Actor, ability: Ability) -> None:
    """Take back the latest recorded use, if there is one."""
    if made := [n for n, (name, _) in enumerate(actor.used) if name == ability.name]:
        actor.used = actor.used[: made[-1]] + actor.used[made[-1] + 1 :]
    if ability.name in actor.turn.used:
        at = actor.turn.used.index(ability.name)
        actor.turn.used = actor.turn.used[:at] + actor.turn.used[at + 1 :]
