"""Ship boarding: docking, unloading troops, and the seizure of the ship."""

from bot.burn_bryte.rules.combat import boarding
from bot.burn_bryte.rules.combat.movement import move
from bot.burn_bryte.rules.enums import Body, Rating, Side, Station
from bot.burn_bryte.rules.model.actors import Token
from bot.burn_bryte.rules.model.content import StatBlock
from bot.burn_bryte.rules.model.events.rounds import CockpitHeld, Docked, Entrance, ShakenOff
from bot.burn_bryte.rules.model.lookup import cockpit_name, named
from bot.burn_bryte.rules.model.places import Aboard, Zone
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.setup.forces import room_for, spawn

_UNKNOWN_TROOPS = StatBlock(name="Boarder", rating=Rating.MINION, body=Body.CREATURE)
"""For a battle assumed from the crew's view, which has no library."""


def can_dock(token: Token) -> bool:
    """Whether the token can declare a docking. Ships can, and so can creatures that survive in space."""
    outside = type(token.place) is Zone and token.body in (Body.SHIP, Body.SPACE_CREATURE)
    return outside and (not token.docked or token.troops > 0)


def boards_itself(token: Token) -> bool:
    return token.body is Body.SPACE_CREATURE and not token.block.troops


def dock(play: Play, token: Token, unload: bool) -> None:
    """Complete a docking from an airlock's near zone. Troops can come aboard at once."""
    battle = play.battle
    assert isinstance(token.place, Zone)
    airlock = battle.airlock_at(token.place)
    if not token.docked:
        play.emit(Docked(who(token)))
    if boards_itself(token):
        token.docked = False
        move(play, token, airlock)
        return
    token.docked = True
    boarding.join(battle, token)
    block = named(battle.library.enemies, token.block.troops) or _UNKNOWN_TROOPS
    while unload and token.troops and room_for(battle):
        token.troops -= 1
        spawn(play, block, Side.ENEMY, airlock, Entrance.BOARDED)


def shake_off(play: Play, token: Token) -> None:
    token.docked = False
    play.emit(ShakenOff(who(token), house=True))


def hold_cockpit(play: Play) -> None:
    """House rule: boarders seize the ship by having its cockpit to themselves, or a hijacker in it."""
    battle = play.battle

    def held(cockpit: Aboard) -> bool:
        boarders = [enemy for enemy in battle.enemies if enemy.place == cockpit]
        alone = bool(boarders) and all(mate.place != cockpit for mate in battle.standing)
        return alone or any(enemy.block.hijacks for enemy in boarders)

    battle.ship.held = battle.ship.held + 1 if any(map(held, battle.rooms_of(Station.COCKPIT))) else 0
    if battle.ship.held:
        play.emit(CockpitHeld(battle.ship.held, battle.house.seize_rounds, cockpit_name(battle), house=True))
