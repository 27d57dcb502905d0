"""Phase 1: what enemies can declare, and what Collapse Points buy."""

from collections.abc import Iterator
from copy import copy

from bot.burn_bryte.rules.combat.docking import can_dock
from bot.burn_bryte.rules.combat.uses import has_a_use
from bot.burn_bryte.rules.enums import AbilityEffect, Aim, Phase, Side
from bot.burn_bryte.rules.model.actors import MI, SHIP, Intent, Mark, Token
from bot.burn_bryte.rules.model.events.rounds import Declared
from bot.burn_bryte.rules.model.places import Aboard, Zone
from bot.burn_bryte.rules.model.play import Play, who, whom
from bot.burn_bryte.rules.model.state import ShipBattle

EXTRA_ATTACK_COST = 1
CHANGE_COST = 1


def targets(battle: ShipBattle, enemy: Token) -> list[Mark]:
    """The marks that the enemy can attack: whatever is outside, aboard or in MI space, as it is."""
    part = type(enemy.place)
    others = [other.mark for other in battle.fighters if type(other.place) is part]
    return others if part is Aboard else [SHIP if part is Zone else MI, *others]


def attack(enemy: Token, target: Mark, cost: int) -> Intent:
    return Intent(aim=Aim.ATTACK, target=target, damage=enemy.damage, reach=enemy.reach, cost=cost)


def _attacks(battle: ShipBattle, enemy: Token, cost: int) -> list[Intent]:
    armed = enemy.attacks and enemy.damage
    return [attack(enemy, target, cost) for target in targets(battle, enemy)] if armed else []


def _ability_uses(battle: ShipBattle, enemy: Token) -> Iterator[Intent]:
    for ability in enemy.abilities:
        bought = ability.uses and sum(each.ability == ability for each in enemy.intents if each.cost)
        if ability.effect is AbilityEffect.MODIFIER or not has_a_use(battle, enemy, ability, bought):
            continue
        use = Intent(aim=Aim.ABILITY, reach=ability.reach, ability=ability, cost=ability.cost)
        if ability.effect is AbilityEffect.ATTACK:
            for target in targets(battle, enemy):
                aimed = copy(use)
                aimed.aim, aimed.target, aimed.damage = Aim.ATTACK, target, ability.amount
                yield aimed
        elif ability.effect is not AbilityEffect.INVADE:
            yield use
        elif type(enemy.place) is Zone:
            use.aim, use.target = Aim.INVADE, MI
            yield use


def free_actions(battle: ShipBattle, enemy: Token) -> list[Intent]:
    """What it can declare as its one action."""
    found = _attacks(battle, enemy, 0) + [use for use in _ability_uses(battle, enemy) if not use.cost]
    if can_dock(enemy):
        found.append(Intent(aim=Aim.DOCK, target=SHIP))
    if type(enemy.place) is Aboard and any(room.sealed for room in battle.rooms_on(enemy.place.deck)):
        found.append(Intent(aim=Aim.FORCE))
    if type(enemy.place) is Zone and not enemy.docked and not battle.boarded(enemy):
        found.append(Intent(aim=Aim.RETREAT))
    return [*found, Intent(aim=Aim.ADVANCE)]


def as_its_action(enemy: Token, intent: Intent) -> list[Intent]:
    """The intents that one declared action makes: a plain attack as often as the stat block says."""
    plain = intent.aim is Aim.ATTACK and intent.ability is None
    return [copy(intent) for _ in range(enemy.attacks if plain else 1)]


def unspent_points(battle: ShipBattle) -> int:
    """The Collapse Points that phase 1's draft has not already promised."""
    if battle.phase is not Phase.DECLARE:
        return battle.collapse
    return battle.collapse - sum([intent.cost for token in battle.tokens for intent in token.intents])


def purchases(battle: ShipBattle, enemy: Token) -> list[Intent]:
    """The abilities and extra attacks that the GM can afford for it."""
    points = unspent_points(battle)
    uses = [use for use in _ability_uses(battle, enemy) if use.cost]
    return [intent for intent in uses + _attacks(battle, enemy, EXTRA_ATTACK_COST) if intent.cost <= points]


def can_spend(battle: ShipBattle) -> bool:
    """Whether the GM can spend Collapse Points: in phase 1, or while phase 2 is still being played."""
    # Enemies that are caught unaware have no phase 3 in which to use what is bought.
    if battle.phase is Phase.CREW and not battle.unaware(Side.ENEMY):
        return battle.settings.hold or any(not mate.turn.done for mate in battle.standing)
    return battle.phase is Phase.DECLARE


def buy(play: Play, enemy: Token, intent: Intent) -> None:
    enemy.intents.append(intent)
    if play.battle.phase is Phase.CREW:
        _announce(play, enemy, intent, intent.cost)


def change(play: Play, enemy: Token, intent: Intent) -> None:
    """House rule: a Collapse Point changes an enemy's action in phase 2. What was bought for it stands."""
    fresh = as_its_action(enemy, intent)
    enemy.intents = [bought for bought in enemy.intents if bought.cost] + fresh
    for index, each in enumerate(fresh):
        _announce(play, enemy, each, 0 if index else CHANGE_COST, changed=True)


def announce_all(play: Play) -> None:
    """Turn the GM's draft into open declarations, and pay for them."""
    for enemy in play.battle.enemies:
        draft, enemy.intents = enemy.intents, []
        for intent in draft:
            if intent.cost <= play.battle.collapse:
                enemy.intents.append(intent)
                _announce(play, enemy, intent, intent.cost)


def _announce(play: Play, enemy: Token, intent: Intent, cost: int, changed: bool = False) -> None:
    play.battle.collapse -= cost
    target, ability = whom(play.battle, intent.target), intent.ability.name if intent.ability else ""
    play.emit(Declared(who(enemy), intent.aim, target, intent.damage, ability, cost, changed, house=changed))
