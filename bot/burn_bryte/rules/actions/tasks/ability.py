"""A character's Special and Nova abilities, used on their turn."""

from msgspec.structs import replace

from bot.burn_bryte.rules.actions import targeting
from bot.burn_bryte.rules.actions.abilities import MOST_SHIELDS, change_advantages, take_effect
from bot.burn_bryte.rules.actions.tasks.record import Operand, Scope, TaskRule
from bot.burn_bryte.rules.combat import conditions, uses
from bot.burn_bryte.rules.combat.damage import heal, hurt_token
from bot.burn_bryte.rules.combat.movement import move
from bot.burn_bryte.rules.enums import Effect, Target, Task
from bot.burn_bryte.rules.model.content import Ability
from bot.burn_bryte.rules.model.events.harm import Restored
from bot.burn_bryte.rules.model.events.turns import AbilityUsed
from bot.burn_bryte.rules.model.pieces import Actor, Attempt, Crewmate, Deed, Token
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.model.state import Battle, Ruling
from bot.rules.core.events import Noted


def _usable(scope: Scope[Crewmate]) -> list[Deed]:
    battle, mate = scope.battle, scope.actor
    return [
        deed
        for index, ability in enumerate(mate.abilities)
        if ability.cost <= mate.nova and ability.advantages <= battle.advantages
        if ability.effect is not Effect.MODIFIER and uses.has_a_use(battle, mate, ability)
        for deed in targeting.deeds(battle, mate, index)
    ]


def _price(battle: Battle, mate: Crewmate, deed: Deed) -> list[str]:
    ability = mate.abilities[deed.ability]
    prices = (ability.cost + deed.extra, "Nova Point"), (ability.advantages, "Advantage")
    return [f"{number} {thing}{'s' * (number > 1)}" for number, thing in prices if number]


def _affect(play: Play, user: Crewmate, ability: Ability, deed: Deed, target: Actor) -> None:
    match ability.effect, target:
        case Effect.ATTACK, Token() as enemy:
            hurt_token(play, enemy, ability.amount, ability.name, spare=user.orders.spare)
        case Effect.HEAL | Effect.REPAIR, _:
            heal(play, target, ability.amount)
        case Effect.SHIELD, Token():
            take_effect(play, target, ability)
        case Effect.SHIELD, _:
            gained = max(0, min(ability.amount, MOST_SHIELDS - target.shields))
            target.shields += gained
            play.emit(Restored(who(target), gained, target.shields, shields=True))
        case Effect.MOVE, _ if deed.to:
            if type(target) is Token:
                target.docked = False
            move(play, target, deed.to)
        case Effect.CONDITION, Crewmate() as mate:
            conditions.gain(play, mate, conditions.given_by(ability))
        case Effect.CONDITION, Token() as token:
            token.note = ability.name
            play.emit(Noted(f"{token.name} {token.mark} is marked: {ability.name}."))


def _use(play: Play, mate: Crewmate, attempt: Attempt) -> None:
    battle, deed = play.battle, attempt.deed
    ability = mate.abilities[deed.ability]
    paid, automatic = ability.cost + deed.extra, targeting.is_automatic(ability)
    mate.nova -= paid
    uses.count_use(battle, mate, ability)
    play.emit(
        AbilityUsed(ability.name, ability.effect if automatic else Effect.OTHER, paid, ability.description)
    )
    change_advantages(play, -ability.advantages)
    bought = replace(ability, amount=targeting.strength(ability, deed.extra)) if deed.extra else ability
    if not automatic:
        battle.rulings.append(Ruling(mate.mark, deed=deed, paid=paid))
    elif targeting.target_of(ability) is Target.SHIP or ability.effect in (Effect.RALLY, Effect.FOIL):
        take_effect(play, mate, bought)
    else:
        for target in targeting.affected(battle, mate, deed):
            _affect(play, mate, bought, deed, target)


ABILITY = TaskRule(
    task=Task.ABILITY,
    offers=_usable,
    result=_use,
    operand=Operand.ABILITY,
    spends=_price,
    rolls=False,
    label="Use {ability}{on_target}{moving_to}{paying}",
    button="Use {ability}",
    button_each=True,
)
