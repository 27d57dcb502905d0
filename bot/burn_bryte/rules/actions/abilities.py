"""Special abilities that are not attacks, and the pool of Advantages."""

from bot.burn_bryte.rules.combat.damage import heal
from bot.burn_bryte.rules.combat.threats import foil
from bot.burn_bryte.rules.enums import Effect, Side
from bot.burn_bryte.rules.model.content import Ability
from bot.burn_bryte.rules.model.events.base import Who
from bot.burn_bryte.rules.model.events.harm import Restored
from bot.burn_bryte.rules.model.events.turns import AdvantagesChanged
from bot.burn_bryte.rules.model.pieces import SHIP, Actor, Token
from bot.burn_bryte.rules.model.play import THE_MI, Play, who

MOST_SHIELDS = 12

ALLY_EFFECTS = frozenset({Effect.REPAIR, Effect.HEAL, Effect.SHIELD, Effect.RALLY, Effect.FOIL})
"""Those that `take_effect` applies for an ally."""


def change_advantages(play: Play, change: int) -> None:
    """The crew can hold as many as the ship's Livability."""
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
    """A token repairs and shields itself, and a character the ship. Anything else is the GM's to apply."""
    ship, friendly = play.battle.ship, who(user).side is not Side.ENEMY
    match ability.effect, user:
        case Effect.REPAIR | Effect.HEAL, Token():
            heal(play, user, ability.amount)
        case Effect.REPAIR | Effect.HEAL, _:
            gained = min(ability.amount, ship.most_mi_health - ship.mi_health)
            ship.mi_health += gained
            play.emit(Restored(THE_MI, gained, ship.mi_health))
        case Effect.SHIELD, Token() as token:
            token.shields = min(MOST_SHIELDS, token.shields + ability.amount)
            play.emit(Restored(who(token), ability.amount, None if token.veiled else token.shields, True))
        case Effect.SHIELD, _:
            recharge_shields(play, ability.amount)
        case Effect.RALLY, _ if friendly:
            change_advantages(play, ability.amount)
        case Effect.FOIL, _ if friendly:
            foil(play, ability.amount)
