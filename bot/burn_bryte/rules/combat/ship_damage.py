"""Damage to the party's ship: the table, fires, breaches and damaged modules."""

from collections.abc import Sequence
from math import atan2, cos, tau

from bot.burn_bryte.rules.combat.damage import hurt
from bot.burn_bryte.rules.combat.movement import open_doors
from bot.burn_bryte.rules.enums import Body, Harm, Station
from bot.burn_bryte.rules.model.actors import Actor, Crewmate
from bot.burn_bryte.rules.model.decks import Room
from bot.burn_bryte.rules.model.events.harm import RoomChange, RoomChanged, ShipHarmed, ShipHit
from bot.burn_bryte.rules.model.events.turns import EscapeCharged
from bot.burn_bryte.rules.model.places import Aboard, Zone
from bot.burn_bryte.rules.model.play import Play
from bot.burn_bryte.rules.model.state import ShipBattle

DAMAGE_TABLE = (Harm.MI, Harm.MI, Harm.MI, Harm.FIRE, Harm.BREACH, Harm.MODULE)


def hit_ship(
    play: Play, amount: int, origin: Zone, source: str, chosen: Sequence[Harm | None], room: int | None
) -> None:
    """Damage the ship. Each point past the shields becomes one harm, which the GM chooses or rolls."""
    ship = play.battle.ship
    absorbed = min(ship.shields, amount)
    ship.shields -= absorbed
    play.emit(ShipHit(amount, absorbed, ship.shields, source))
    for point in range(amount - absorbed):
        choice = chosen[point] if point < len(chosen) else None
        face = 0 if choice else play.dice.roll(6)
        harm = choice or DAMAGE_TABLE[face - 1]
        rooms = [] if harm is Harm.MI else _exposed(play.battle, origin, room)
        _harm(play, harm, next((each for each in rooms if _can_suffer(each, harm)), None), face)


def _exposed(battle: ShipBattle, origin: Zone, chosen: int | None) -> list[Room]:
    """The rooms, from the GM's choice and those that face the attacker to those furthest round."""
    rooms, bearing = battle.ship.rooms, tau * (origin.facing / len(battle.layout.facings))
    centres = [(room.plan.x + room.plan.width / 2, room.plan.y + room.plan.height / 2) for room in rooms]
    mid_x, mid_y = (sum(axis) / len(rooms) for axis in zip(*centres, strict=True))

    def order(index: int) -> tuple[bool, bool, float]:
        x, y = centres[index]
        facing_it = round(cos(atan2(x - mid_x, mid_y - y) - bearing), 6)
        return index != chosen, rooms[index].plan.station is Station.HOLD, -facing_it

    return [rooms[index] for index in sorted(range(len(rooms)), key=order)]


def _can_suffer(room: Room, harm: Harm) -> bool:
    if harm is Harm.MODULE:
        return room.module is not None and not room.damaged
    return not room.breach and not (harm is Harm.FIRE and room.fire)


def _harm(play: Play, harm: Harm, room: Room | None, face: int) -> None:
    ship = play.battle.ship
    if room is None:
        # House rule: a point that has nothing left to harm goes to the MI.
        ship.mi_health = max(0, ship.mi_health - 1)
        play.emit(ShipHarmed(Harm.MI, "", ship.mi_health, face, house=harm is not Harm.MI))
        return
    room.fire |= harm is Harm.FIRE
    room.damaged |= harm is Harm.MODULE
    room.breach = room.breach or int(harm is Harm.BREACH)
    play.emit(ShipHarmed(harm, room.plan.name, ship.mi_health, face))
    if room.plan.station is Station.ENGINE and ship.charges:
        ship.charges -= 1
        play.emit(EscapeCharged(-1, ship.charges, play.battle.house.escape_charges, house=True))


def break_station(play: Play, room: Room) -> None:
    if can_break(room):
        room.damaged = True
        play.emit(RoomChanged(room.plan.name, RoomChange.DAMAGED, house=True))


def can_break(room: Room) -> bool:
    return not room.damaged and room.plan.station not in (Station.HOLD, Station.AIRLOCK)


def draining(battle: ShipBattle, deck: int) -> set[int]:
    """The rooms of that deck that will lose their air at the end of this round."""
    found, rooms = set(), battle.rooms_on(deck)
    for index, room in enumerate(rooms):
        if room.breach:
            found |= {index, *(open_doors(rooms, index) if room.breach > 1 else ())}
    return found


def survives_vacuum(actor: Actor) -> bool:
    if type(actor) is Crewmate:
        return any(item.kind.vacuum for item in actor.items)
    return actor.body is not Body.CREATURE


def vent(play: Play) -> None:
    """Hurt whoever a breach leaves without air, and put out the fire in its room. A house rule."""
    battle = play.battle
    for deck in battle.decks_in_play:
        for index in sorted(draining(battle, deck)):
            for victim in _inside(battle, Aboard(index, deck)):
                if not survives_vacuum(victim):
                    hurt(play, victim, 1, "hull breach")
        for index, room in enumerate(battle.rooms_on(deck)):
            if room.breach:
                room.breach = 2
                if room.fire:
                    room.fire = False
                    note_change(play, Aboard(index, deck), RoomChange.EXTINGUISHED)


def burn(play: Play) -> None:
    """Hurt whoever is in a fire, then spread it, but never across a seal or an airlock."""
    battle = play.battle
    for deck in battle.decks_in_play:
        rooms = battle.rooms_on(deck)
        burning = [index for index, room in enumerate(rooms) if room.fire]
        for index in burning:
            for victim in _inside(battle, Aboard(index, deck)):
                hurt(play, victim, 1, "fire")
            if not deck:
                break_station(play, rooms[index])
        for index in burning:
            near = open_doors(rooms, index)
            if (caught := next((n for n in near if _can_suffer(rooms[n], Harm.FIRE)), None)) is not None:
                rooms[caught].fire = True
                note_change(play, Aboard(caught, deck), RoomChange.SPREAD)


def note_change(play: Play, room: Aboard, change: RoomChange) -> None:
    """Record what has happened to a room, by a house rule."""
    play.emit(RoomChanged(play.battle.place_name(room), change, house=True))


def _inside(battle: ShipBattle, room: Aboard) -> list[Actor]:
    everyone: list[Actor] = [*battle.standing, *battle.tokens]
    return [actor for actor in everyone if actor.place == room]
