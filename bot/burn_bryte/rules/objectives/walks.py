"""An ally's walk to the room that an objective names."""

from collections.abc import Iterator
from math import ceil

from bot.burn_bryte.rules.enums import AbilityEffect, Phase, Target
from bot.burn_bryte.rules.model.actors import Token
from bot.burn_bryte.rules.model.doorways import doors_to, next_room
from bot.burn_bryte.rules.model.places import Aboard
from bot.burn_bryte.rules.model.state import Objective, ShipBattle


def walkers(battle: ShipBattle, objective: Objective) -> Iterator[tuple[Token, int]]:
    """Each of its allies that has yet to arrive and has a way there, with the doors that are left."""
    if objective.marks and type(objective.place) is Aboard:
        away = doors_to(battle, objective.place)
        for ally in battle.subjects(objective):
            if doors := away.get(ally.place):
                yield ally, doors


def distance(battle: ShipBattle, objective: Objective, doors: int) -> str:
    """A walk to the objective's place, as in "2 rooms", or "2 areas" on open ground."""
    in_the_open = type(objective.place) is Aboard and battle.is_open(objective.place.deck)
    return f"{doors} {'area' if in_the_open else 'room'}{'' if doors == 1 else 's'}"


def route(battle: ShipBattle, start: Aboard, end: Aboard) -> list[Aboard]:
    """The rooms of a shortest way, from `start` on."""
    rooms = [start]
    while room := next_room(battle, rooms[-1], end):
        rooms.append(room)
    return rooms


def rounds_to_walk(battle: ShipBattle, ally: Token, doors: int, begun: bool, hurried: bool) -> int:
    """The rounds that the walk takes, by itself or hurried in each. With `begun`, this round is the first."""
    pace, crew_acts = battle.house.boarder_speed, battle.phase is not Phase.RESOLVE
    if not begun:
        return ceil(doors / (pace + hurried))
    own = pace if crew_acts and not (ally.turn.moved or ally.turn.done) else 0
    helped = hurried and crew_acts and not ally.turn.hurried
    return 1 + ceil(max(0, doors - own - helped) / (pace + hurried))


def can_be_carried(battle: ShipBattle) -> bool:
    abilities = (ability for mate in battle.crew if not mate.dead for ability in mate.abilities)
    return any(it.effect is AbilityEffect.MOVE and it.target is Target.FRIEND for it in abilities)
