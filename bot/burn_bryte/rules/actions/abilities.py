"""Special abilities that are not attacks, and the pool of Advantages."""

from bot.burn_bryte.rules.combat.damage import heal
from bot.burn_bryte.rules.combat.threats import foil
from bot.burn_bryte.rules.enums import AbilityEffect, Side
from bot.burn_bryte.rules.model.actors import SHIP, Actor, Token
from bot.burn_bryte.rules.model.content import Ability
from bot.burn_bryte.rules.model.events.base import Who
from bot.burn_bryte.rules.model.events.harm import Restored
from bot.burn_bryte.rules.model.events.turns import AdvantagesChanged
from bot.burn_bryte.rules.model.play import THE_MI, Play, who

MOST_SHIELDS = 12

ALLY_EFFECTS = frozenset(
    {AbilityEffect.REPAIR, AbilityEffect.HEAL, AbilityEffect.SHIELD, AbilityEffect.RALLY, AbilityEffect.FOIL}
)
"""Those that `take_effect` applies for an ally."""


def change_advantages(play: Play, change: int) -> None:
    """Add to or take from the crew's Advantages, within 0 and the ship's Livability."""
    battle = play.battle
    total = max(0, min(battle.ship.livability, battle.advantages + change))
    if total != battle.advantages:
        play.emit(AdvantagesChanged(total - battle.advantages, total))
        battle.advantages = total


def recharge_shields(play: Play, amount: int, house: bool = False) -> None:
    ship = play.battle.ship
    gained = max(0, min(amount, ship.most_shields - ship.shields))
    ship.shields += gained
    play.emit(Restored(Who(SHIP, ship.name, Side.CREW), gained, ship.shields, shields=True, house=house))


def take_effect(play: Play, user: Actor, ability: Ability) -> None:
    """Apply an ability that needs no target. A token repairs or shields itself, and a character the ship."""
    ship, friendly = play.battle.ship, who(user).side is not Side.ENEMY
    match ability.effect, user:
        case AbilityEffect.REPAIR | AbilityEffect.HEAL, Token():
            heal(play, user, ability.amount)
        case AbilityEffect.REPAIR | AbilityEffect.HEAL, _:
            gained = min(ability.amount, ship.most_mi_health - ship.mi_health)
            ship.mi_health += gained
            play.emit(Restored(THE_MI, gained, ship.mi_health))
        case AbilityEffect.SHIELD, Token() as token:
            token.shields = min(MOST_SHIELDS, token.shields + ability.amount)
            play.emit(
                Restored(who(token), ability.amount, None if token.health_hidden else token.shields, True)
            )
        case AbilityEffect.SHIELD, _:
            recharge_shields(play, ability.amount)
        case AbilityEffect.RALLY, _ if friendly:
            change_advantages(play, ability.amount)
        case AbilityEffect.FOIL, _ if friendly:
            foil(play, user, ability.amount)
