"""A character's Special and Nova abilities, used on their turn."""

from msgspec.structs import replace

from bot.burn_bryte.rules.actions import targeting
from bot.burn_bryte.rules.actions.abilities import MOST_SHIELDS, change_advantages, take_effect
from bot.burn_bryte.rules.actions.tasks.record import Operand, Situation, TaskRule
from bot.burn_bryte.rules.combat import conditions, uses
from bot.burn_bryte.rules.combat.damage import heal, hurt_token
from bot.burn_bryte.rules.combat.movement import move
from bot.burn_bryte.rules.enums import AbilityEffect, Target, Task
from bot.burn_bryte.rules.model.actors import Actor, Attempt, Crewmate, Token, TurnAction
from bot.burn_bryte.rules.model.content import Ability
from bot.burn_bryte.rules.model.events.harm import Restored
from bot.burn_bryte.rules.model.events.turns import AbilityUsed
from bot.burn_bryte.rules.model.places import MI_SPACE
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.model.state import Ruling, ShipBattle
from bot.rules.core.events import Noted


def _usable(situation: Situation[Crewmate]) -> list[TurnAction]:
    battle, mate = situation.battle, situation.actor
    return [
        action
        for index, ability in enumerate(mate.abilities)
        if ability.cost <= mate.nova and ability.advantages <= battle.advantages
        if ability.effect is not AbilityEffect.MODIFIER and uses.has_a_use(battle, mate, ability)
        for action in targeting.actions(battle, mate, index)
    ]


def _is_an_attack_in_mi_space(battle: ShipBattle, mate: Crewmate, action: TurnAction) -> bool:
    """Such an attack can only be made with a Mental or Social skill, so it is rolled for."""
    return mate.place == MI_SPACE and mate.abilities[action.ability].effect is AbilityEffect.ATTACK


def _price(battle: ShipBattle, mate: Crewmate, action: TurnAction) -> list[str]:
    ability = mate.abilities[action.ability]
    prices = (ability.cost + action.extra, "Nova Point"), (ability.advantages, "Advantage")
    return [f"{number} {thing}{'s' if number > 1 else ''}" for number, thing in prices if number]


def _affect(play: Play, user: Crewmate, ability: Ability, action: TurnAction, target: Actor) -> None:
    match ability.effect, target:
        case AbilityEffect.ATTACK, Token() as enemy:
            hurt_token(play, enemy, ability.amount, ability.name, spare=user.orders.spare)
        case AbilityEffect.HEAL | AbilityEffect.REPAIR, _:
            heal(play, target, ability.amount)
        case AbilityEffect.SHIELD, Token():
            take_effect(play, target, ability)
        case AbilityEffect.SHIELD, _:
            gained = max(0, min(ability.amount, MOST_SHIELDS - target.shields))
            target.shields += gained
            play.emit(Restored(who(target), gained, target.shields, shields=True))
        case AbilityEffect.MOVE, _ if action.to:
            if type(target) is Token:
                target.docked = False
            move(play, target, action.to)
        case AbilityEffect.CONDITION, Crewmate() as mate:
            conditions.gain(play, mate, conditions.given_by(ability))
        case AbilityEffect.CONDITION, Token() as token:
            token.note = ability.name
            play.emit(Noted(f"{token.name} {token.mark} is marked: {ability.name}."))


def _use(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    battle, action = play.battle, attempt.action
    ability = mate.abilities[action.ability]
    paid, automatic = ability.cost + action.extra, targeting.is_automatic(ability)
    mate.nova -= paid
    uses.count_use(battle, mate, ability)
    play.emit(
        AbilityUsed(
            ability.name, ability.effect if automatic else AbilityEffect.OTHER, paid, ability.description
        )
    )
    change_advantages(play, -ability.advantages)
    bought = replace(ability, amount=targeting.strength(ability, action.extra)) if action.extra else ability
    if not automatic:
        battle.rulings.append(Ruling(mate.mark, action=action, paid=paid))
    elif targeting.target_of(ability) is Target.SHIP or ability.effect in (
        AbilityEffect.RALLY,
        AbilityEffect.FOIL,
    ):
        take_effect(play, mate, bought)
    else:
        for target in targeting.affected(battle, mate, action):
            _affect(play, mate, bought, action, target)


ABILITY = TaskRule(
    task=Task.ABILITY,
    offers=_usable,
    result=_use,
    operand=Operand.ABILITY,
    spends=_price,
    rolls=_is_an_attack_in_mi_space,
    label="Use {ability}{on_target}{moving_to}{paying}",
    button="Use {ability}",
    button_each=True,
)
