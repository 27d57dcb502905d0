"""Enemies and allies entering the battle."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from bot.burn_bryte.rules.enums import MOST_TOKENS, Body, Hull, Phase, Rating, Reach, Side, Station
from bot.burn_bryte.rules.model.actors import Mark, Token
from bot.burn_bryte.rules.model.content import (
    Deployment,
    HouseRules,
    ObjectiveSpec,
    RatingNumbers,
    StatBlock,
    suits,
)
from bot.burn_bryte.rules.model.events.rounds import Arrived, Entrance
from bot.burn_bryte.rules.model.lookup import blocks_of, each_named, named, place_named
from bot.burn_bryte.rules.model.places import MI_SPACE, Aboard, Place, Zone
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.objectives import binding
from bot.burn_bryte.rules.objectives.progress import keeps_time
from bot.burn_bryte.rules.objectives.table import OBJECTIVES
from bot.burn_bryte.rules.setup.crew import starting_room
from bot.rules.core.names import fold

T = TypeVar("T")

_HULLS = {
    Body.SHIP: (Hull.DRONE, Hull.FIGHTER, Hull.GUNSHIP, Hull.CRUISER, Hull.DREADNOUGHT),
    Body.SPACE_CREATURE: (Hull.SWARM, Hull.JELLY, Hull.BEAST, Hull.BEAST, Hull.WYRM),
    Body.CREATURE: (Hull.TROOPER, Hull.TROOPER, Hull.TROOPER, Hull.CAPTAIN, Hull.BRUTE),
    Body.INTRUDER: (Hull.VIRUS, Hull.VIRUS, Hull.WRAITH, Hull.WRAITH, Hull.WRAITH),
}
# No P, which marks characters whose names have no Latin letters.
_ALLY_LETTERS = "ABCDEFGHJKLMNQRSTUVWXYZ"


def numbers_for(house: HouseRules, rating: Rating) -> RatingNumbers:
    numbers: RatingNumbers = getattr(house, rating)
    return numbers


def usual_health(house: HouseRules, rating: Rating, body: Body) -> int:
    numbers = numbers_for(house, rating)
    return numbers.ship_health if body is Body.SHIP else numbers.creature_health


def _or(given: T | None, usual: T) -> T:
    return usual if given is None else given


def _next_mark(battle: ShipBattle, side: Side) -> Mark:
    while True:
        number = battle.issued.get(side, 0)
        battle.issued[side] = number + 1
        lap, letter = divmod(number, len(_ALLY_LETTERS))
        mark = str(number % 999 + 1) if side is Side.ENEMY else f"{_ALLY_LETTERS[letter]}{lap % 100 or ''}"
        if not battle.find(mark) and all(token.mark != mark for token in battle.hidden):
            return mark


def is_with_the_crew(force: Deployment, objectives: Iterable[ObjectiveSpec]) -> bool:
    """Whether it is an ally, other than a captive."""
    rescues = (each for each in objectives if OBJECTIVES[each.kind].captive)
    return force.side is Side.ALLY and not any(binding.awaits(each, force) for each in rescues)


def usual_place(battle: ShipBattle, body: Body, with_the_crew: bool) -> Place:
    """Where a token enters unless it is told. An ally is where the crew can shield it or stand beside it."""
    if with_the_crew and (battle.on_foot or body is Body.CREATURE):
        return starting_room(battle, Station.HOLD)
    if with_the_crew and body is not Body.INTRUDER:
        near = [Zone(facing, 0) for facing in range(len(battle.layout.facings))]
        return next((zone for zone in near[1:] if zone not in battle.docking_zones), near[0])
    if (site := battle.site) and (battle.on_foot or body is Body.CREATURE):
        return Aboard(len(site.rooms) - 1, 1)
    if body is Body.INTRUDER:
        return MI_SPACE
    if body is Body.CREATURE:
        return battle.rooms_of(Station.AIRLOCK)[0]
    return Zone(0, len(battle.layout.rings) - 1)


def room_for(battle: ShipBattle) -> int:
    """How many more tokens the battle can hold."""
    return MOST_TOKENS - len(battle.tokens)


def starting_figures(house: HouseRules, block: StatBlock) -> tuple[int, int]:
    """The health and shields with which a token of this entry enters."""
    shields = numbers_for(house, block.rating).shields if block.body is Body.SHIP else 0
    return _or(block.health, usual_health(house, block.rating, block.body)), _or(block.shields, shields)


def set_unique(battle: ShipBattle, token: Token, unique: bool) -> None:
    """Set whether the token is named without its mark. Tokens that share a name all need their marks."""
    token.unique = unique
    for other in (*battle.tokens, *battle.hidden):
        if (unique or other.unique) and other is not token and fold(other.name) == fold(token.name):
            token.unique = other.unique = False
    if token.unique:
        token.unique = all(fold(mate.name) != fold(token.name) for mate in battle.crew)


def spawn(
    play: Play,
    block: StatBlock,
    side: Side,
    place: Place,
    how: Entrance,
    called: str = "",
    unique: bool = False,
) -> Token:
    battle = play.battle
    usual = numbers_for(battle.house, block.rating)
    is_ship = block.body is Body.SHIP
    health, shields = starting_figures(battle.house, block)
    token = Token(
        mark=_next_mark(battle, side),
        name=called or block.name,
        side=side,
        rating=block.rating,
        body=block.body,
        hull=block.hull or _HULLS[block.body][list(Rating).index(block.rating)],
        health=health,
        most_health=health,
        shields=shields,
        speed=_or(block.speed, usual.speed),
        attacks=_or(block.attacks, usual.attacks),
        damage=_or(block.damage, usual.damage),
        reach=_or(block.reach, usual.reach if is_ship else Reach.NEAR),
        abilities=tuple(
            dict.fromkeys(each_named(battle.library.abilities, (block.ability, *block.abilities)))
        ),
        troops=block.troop_count if block.troops else 0,
        # The token holds these two itself, where a view can hide them.
        block=replace(block, health=None, shields=None),
        place=place,
        seat=f"ally-{battle.issued[side]}" if side is Side.ALLY else "",
    )
    set_unique(battle, token, unique)
    battle.tokens.append(token)
    binding.notice(battle, token)
    play.emit(Arrived(who(token), battle.place_name(place), how))
    return token


def deploy(play: Play, force: Deployment, how: Entrance = Entrance.PLACED) -> None:
    """Put a force in play. Tokens that the battle has no room for wait in reserve."""
    battle = play.battle
    block = named(blocks_of(battle.library, force.side), force.name)
    if block is None:
        return
    friendly = is_with_the_crew(force, (objective.spec for objective in battle.objectives))
    place = place_named(battle, force.place) or usual_place(battle, block.body, friendly)
    count = min(force.count, room_for(battle))
    if count < force.count:
        battle.reserves.append(replace(force, count=force.count - count))
    for _ in range(count):
        token = spawn(
            play, block, force.side, place, how, force.called, bool(force.called) and force.count == 1
        )
        token.health_hidden = force.hide_health and force.side is Side.ENEMY
        if force.health:
            token.health, token.most_health = force.health, max(force.health, token.most_health)
        token.shields = _or(force.shields, token.shields)
        token.troops = min(_or(force.troops, token.troops), token.troops)


def hide(battle: ShipBattle, token: Token) -> None:
    """Take an enemy off the map. What it has openly declared still stands if it returns in this round."""
    battle.tokens.remove(token)
    battle.hidden.append(token)
    if battle.phase is Phase.DECLARE:
        token.intents = []


def reveal(play: Play, token: Token) -> None:
    """Put a hidden enemy back on the map."""
    play.battle.hidden.remove(token)
    play.battle.tokens.append(token)
    play.emit(Arrived(who(token), play.battle.place_name(token.place), Entrance.REINFORCED))


def secret_forces(battle: ShipBattle) -> list[Deployment]:
    """The hidden forces and reinforcements that a crew of the present size will meet."""
    size = max(len(battle.crew), 1)
    fitting = (force for force in battle.reserves if suits(force, size))
    return [force for force in fitting if force.round or force.hidden]


def call_up(play: Play, due: Callable[[Deployment], bool], how: Entrance) -> None:
    reserves = play.battle.reserves
    play.battle.reserves = [force for force in reserves if not due(force)]
    for force in filter(due, reserves):
        deploy(play, force, how)


def next_wave(play: Play) -> None:
    """Bring on the next reserves early if no enemy is left, so that the battle is not won before them."""
    battle = play.battle
    if battle.enemies:
        return
    for token in battle.hidden[: room_for(battle)]:
        reveal(play, token)
    while not battle.enemies:
        waves = [force.round for force in battle.reserves if force.side is Side.ENEMY]
        # A battle that opens on an empty sky keeps its suspense: for round 1, or until a wave is due.
        suspense = Side.ENEMY not in battle.issued and (battle.round == 1 or any(waves))
        timed = any(keeps_time(objective) for objective in battle.objectives)
        if not waves or suspense or (timed and min(waves)) or not room_for(battle):
            return
        _call_wave(play, min(waves))


def _call_wave(play: Play, number: int) -> None:
    call_up(play, lambda force: force.side is Side.ENEMY and force.round == number, Entrance.REINFORCED)
