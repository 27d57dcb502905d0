"""Whom a character's ability can be used on, and at what price."""

from collections.abc import Iterator, Mapping

from bot.burn_bryte.rules.combat.movement import fly, in_range, reaches_ring, token_moves
from bot.burn_bryte.rules.enums import AbilityEffect, Target, Task
from bot.burn_bryte.rules.model.actors import Actor, Crewmate, Token, TurnAction
from bot.burn_bryte.rules.model.content import Ability
from bot.burn_bryte.rules.model.doorways import doors_to
from bot.burn_bryte.rules.model.places import Aboard, Place, Zone
from bot.burn_bryte.rules.model.state import ShipBattle

TARGETS = {
    AbilityEffect.ATTACK: (Target.ENEMY, Target.ENEMIES),
    AbilityEffect.HEAL: (Target.FRIEND, Target.SELF, Target.CREW, Target.SHIP),
    AbilityEffect.REPAIR: (Target.SHIP, Target.SELF, Target.FRIEND, Target.CREW),
    AbilityEffect.SHIELD: (Target.SHIP, Target.SELF, Target.FRIEND, Target.CREW),
    AbilityEffect.MOVE: (Target.SELF, Target.FRIEND, Target.ENEMY),
    AbilityEffect.CONDITION: (Target.SELF, Target.FRIEND, Target.CREW, Target.ENEMY, Target.ENEMIES),
    AbilityEffect.RALLY: (Target.SHIP, Target.CREW, Target.SELF),
    AbilityEffect.FOIL: (Target.SHIP, Target.CREW, Target.SELF),
}
"""What the bot can apply each effect to, the usual target first. Anything else is put to the GM."""


_NEED_THE_SHIP = (AbilityEffect.REPAIR, AbilityEffect.HEAL, AbilityEffect.SHIELD)


def target_of(ability: Ability) -> Target:
    """The kind of target that the ability states, or else the usual one for its effect."""
    return ability.target or TARGETS.get(ability.effect, (Target.SHIP,))[0]


def is_automatic(ability: Ability) -> bool:
    """Whether the bot can apply it when a character uses it."""
    return target_of(ability) in TARGETS.get(ability.effect, ())


def strength(ability: Ability, extra: int) -> int:
    """Its amount, which each point paid above its cost adds again."""
    return ability.amount * (1 + extra)


def _in_reach(battle: ShipBattle, user: Crewmate, ability: Ability, other: Actor) -> bool:
    if type(user.place) is Aboard and type(other.place) is Zone:
        return not user.place.deck and reaches_ring(ability.reach, other.place.ring)
    return other is user or in_range(battle, user.place, ability.reach, other.place)


def candidates(battle: ShipBattle, user: Crewmate, ability: Ability) -> list[Actor]:
    """Those in reach to whom the ability would do something. Nobody, if its target is the ship."""
    living: list[Actor] = [mate for mate in battle.crew if not mate.dead]
    found: list[Actor]
    match target_of(ability):
        case Target.SHIP:
            found = []
        case Target.SELF:
            found = [user]
        case Target.CREW:
            found = living
        case Target.FRIEND:
            found = [each for each in (*living, *battle.allies) if _in_reach(battle, user, ability, each)]
        case _:
            found = [each for each in battle.enemies if _in_reach(battle, user, ability, each)]
    if ability.effect in (AbilityEffect.HEAL, AbilityEffect.REPAIR):
        return [each for each in found if _hides_health(each) or each.health < each.most_health]
    if ability.effect is AbilityEffect.CONDITION:
        return [each for each in found if ability.name not in _condition_names(each)]
    return found


def _hides_health(actor: Actor) -> bool:
    return type(actor) is Token and actor.health_hidden


def _condition_names(actor: Actor) -> list[str]:
    return [actor.note] if type(actor) is Token else [held.name for held in actor.conditions]


def _distances(battle: ShipBattle, moved: Actor, most: int) -> Mapping[Place, int]:
    """The places up to `most` rooms or zones away. A character passes sealed doors and enemies."""
    if type(moved) is Token:
        return token_moves(battle, moved, moved.place, most)
    if type(moved.place) is Aboard:
        rooms = doors_to(battle, moved.place)
        return {room: doors for room, doors in rooms.items() if doors <= most}
    return fly(battle.layout, moved.place, most) if type(moved.place) is Zone else {}


def actions(battle: ShipBattle, user: Crewmate, index: int) -> Iterator[TurnAction]:
    """Every way to use an ability whose least cost the character can pay. A move is listed at its lowest."""
    ability = user.abilities[index]
    target = target_of(ability)
    extras = range(max(0, min(ability.most_cost, user.nova) - ability.cost) + 1)
    found = candidates(battle, user, ability)
    if ability.effect is AbilityEffect.MOVE and is_automatic(ability):
        for moved in found:
            for place, distance in _distances(battle, moved, strength(ability, extras[-1])).items():
                if distance:
                    mark = "" if moved is user else moved.mark
                    yield TurnAction(
                        Task.ABILITY, None, mark, index, place, extra=(distance - 1) // ability.amount
                    )
    elif found or (target is Target.SHIP and not (battle.on_foot and ability.effect in _NEED_THE_SHIP)):
        marks = [each.mark for each in found] if target in (Target.FRIEND, Target.ENEMY) else [""]
        yield from (
            TurnAction(Task.ABILITY, None, mark, index, extra=extra) for mark in marks for extra in extras
        )


def affected(battle: ShipBattle, user: Crewmate, action: TurnAction) -> list[Actor]:
    """Those whom this use of an ability falls on."""
    if chosen := battle.find(action.target):
        return [chosen]
    return [user] if action.to else candidates(battle, user, user.abilities[action.ability])
