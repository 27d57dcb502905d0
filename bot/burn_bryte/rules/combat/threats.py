"""Declared enemy actions, between phase 1 and phase 3."""

from collections.abc import Iterable, Iterator

from bot.burn_bryte.rules.combat.movement import can_hit, moves_before_acting, reaches_ring, speed_of
from bot.burn_bryte.rules.enums import Aim, Reach, Task
from bot.burn_bryte.rules.model.actors import MI, SHIP, Actor, Intent, Token
from bot.burn_bryte.rules.model.events.rounds import Stopped
from bot.burn_bryte.rules.model.places import MI_SPACE, Place, Zone
from bot.burn_bryte.rules.model.play import Play, who, whom
from bot.burn_bryte.rules.model.state import ShipBattle

_THREAT_SIZES = {Aim.DOCK: 3, Aim.INVADE: 3, Aim.ABILITY: 1}


def threat_size(intent: Intent) -> int:
    """Roughly how many points of damage it is worth."""
    return 0 if intent.stopped else _THREAT_SIZES.get(intent.aim, intent.damage)


def threats(battle: ShipBattle) -> Iterator[tuple[Token, int, Intent]]:
    """Every declared action that still stands, with its enemy and its index among that enemy's."""
    for token in battle.tokens:
        for index, intent in enumerate(token.intents):
            if not intent.stopped:
                yield token, index, intent


def standing(enemy: Token) -> list[Intent]:
    """What the enemy has declared, other than a bare move, that has not been stopped."""
    return [intent for intent in enemy.intents if not intent.stopped and intent.aim is not Aim.ADVANCE]


def lands(battle: ShipBattle, intent: Intent, place: Place) -> bool:
    """Whether the action works if it completes at `place`."""
    aim = intent.aim
    if aim is Aim.ATTACK:
        return can_hit(battle, place, intent.reach, intent.target)
    if aim is Aim.INVADE:
        return can_hit(battle, place, intent.reach, SHIP)
    if aim is Aim.DOCK:
        return place in battle.docking_zones
    return aim is not Aim.RETREAT or (type(place) is Zone and place.ring == len(battle.layout.rings) - 1)


def _gets_in_reach(reach: Reach, ring: int, speed: int) -> bool:
    """Whether something in this ring can get the ship within its reach, by closing or by backing off."""
    return reaches_ring(reach, max(0, ring - speed)) or reaches_ring(reach, ring + speed)


def _could_land(battle: ShipBattle, token: Token, intent: Intent, start: Place, speed: int) -> bool:
    if intent.aim is Aim.ATTACK and intent.target == SHIP:
        return type(start) is Zone and _gets_in_reach(intent.reach, start.ring, speed)
    if lands(battle, intent, start):
        return True
    return lands_from_any(battle, intent, moves_before_acting(battle, token, start, speed))


def lands_from_any(battle: ShipBattle, intent: Intent, places: Iterable[Place]) -> bool:
    return any(lands(battle, intent, place) for place in places)


def can_land(battle: ShipBattle, token: Token, intent: Intent) -> bool:
    """Whether the enemy can move to where its action works. It moves first, so range alone saves nobody."""
    return _could_land(battle, token, intent, token.place, speed_of(battle, token))


def landing(battle: ShipBattle, token: Token, start: Place) -> list[Intent]:
    """Those of its standing actions that could land, were it at `start`."""
    speed = speed_of(battle, token)
    return [it for it in token.intents if not it.stopped and _could_land(battle, token, it, start, speed)]


def is_inescapable(battle: ShipBattle, token: Token) -> bool:
    """Whether all that it has declared on the ship would land from every zone."""
    layout = battle.layout
    return all(
        it.aim is not Aim.DOCK
        and all(_gets_in_reach(it.reach, ring, token.speed) for ring in range(len(layout.rings)))
        for it in token.intents
        if not it.stopped and it.target in (SHIP, MI)
    )


def stop(play: Play, token: Token, intent: Intent, task: Task) -> None:
    intent.stopped = True
    play.emit(Stopped(who(token), intent.aim, whom(play.battle, intent.target), task))


def foilable(battle: ShipBattle, user: Actor, count: int) -> list[tuple[Token, Intent]]:
    """The worst threats that this user's ability could cancel.

    None reaches into MI space or out of it. Nor does any stop a docking, which takes the pilot's roll.
    """
    live = [
        (token, intent)
        for token, _, intent in threats(battle)
        if threat_size(intent) and intent.aim is not Aim.DOCK
        if (token.place == MI_SPACE) == (user.place == MI_SPACE)
    ]
    return sorted(live, key=lambda threat: (not can_land(battle, *threat), -threat_size(threat[1])))[:count]


def foil(play: Play, user: Actor, count: int) -> None:
    """Cancel the worst threats."""
    for token, intent in foilable(play.battle, user, count):
        stop(play, token, intent, Task.ABILITY)
