"""Burn Bryte views made to order."""

from itertools import cycle

from bot.burn_bryte.rules.enums import (
    Aim,
    Arc,
    Body,
    Hull,
    ObjectiveKind,
    Phase,
    Rating,
    Reach,
    Side,
    Station,
    Status,
)
from bot.burn_bryte.rules.model.actors import MI, SHIP, Crewmate, Intent, Token, Turn
from bot.burn_bryte.rules.model.content import HouseRules, Layout, Module, ObjectiveSpec, RoomPlan, StatBlock
from bot.burn_bryte.rules.model.decks import Deck, Room, Vessel
from bot.burn_bryte.rules.model.places import MI_SPACE, Aboard, Zone
from bot.burn_bryte.rules.model.state import Objective, ShipBattle

LASER = Module(name="Laser", damage=1)
MISSILE = Module(name="Missile", damage=2, arc=Arc.NARROW, ammunition=3)
COCKPIT, HOLD, ENGINE, AIRLOCK, JACK, PORT_GUN, STARBOARD_GUN, MISSILES = map(Aboard, range(8))
MARKS = ["Ka", "Ju", "Ro", "Ze", "Mw", "Wm", "Al", "Bo", "Cy", "Di", "Ed", "Ad2"]
SHIP_HULLS = list(Hull)[:17]


def room(name, station, x, y, width=2, height=2, **changes):
    return Room(plan=RoomPlan(name=name, station=station, x=x, y=y, width=width, height=height), **changes)


def usual_rooms():
    return [
        room("Cockpit", Station.COCKPIT, 2, 0, doors=(1,)),
        room("Hold", Station.HOLD, 2, 2, height=4, doors=(0, 2, 3, 4, 5, 6)),
        room("Engine", Station.ENGINE, 2, 6, doors=(1,)),
        room("Airlock", Station.AIRLOCK, 0, 4, facing=3, doors=(1,)),
        room("MI Jack", Station.JACK, 4, 4, doors=(1,)),
        room("Port laser", Station.MODULE, 0, 2, module=LASER, facing=3, doors=(1,)),
        room("Starboard laser", Station.MODULE, 4, 2, module=LASER, facing=1, doors=(1,)),
        room("Missiles", Station.MODULE, 4, 0, module=MISSILE),
    ]


def mate(mark, place, **changes):
    usual = {"name": f"{mark}ssandra", "health": 3, "most_health": 3, "had_health": 3, "was_at": place}
    return Crewmate(seat=mark, mark=mark, skills={}, place=place, **usual | changes)


def token(mark, hull, place, *intents, **changes):
    usual = {
        "name": hull.title(),
        "side": Side.ENEMY,
        "rating": Rating.WEAK,
        "body": Body.SHIP,
        "health": 2,
        "most_health": 2,
        "was_at": place,
    }
    numbers = {"speed": 1, "attacks": 1, "damage": 1, "reach": Reach.NEAR, "block": StatBlock(name=hull)}
    return Token(mark=str(mark), hull=hull, place=place, intents=list(intents), **usual | numbers | changes)


def attack(target=SHIP, damage=1, **changes):
    return Intent(aim=Aim.ATTACK, target=target, damage=damage, **changes)


def battle(crew=(), tokens=(), rooms=None, **changes):
    ship = Vessel(
        name="Wayfarer",
        mi_health=5,
        most_mi_health=8,
        had_mi_health=7,
        shields=1,
        most_shields=2,
        livability=3,
        charges=1,
        rooms=rooms or usual_rooms(),
    )
    usual = {"title": "Toll at Cinder Reach", "layout": Layout(name="Eight"), "round": 3, "phase": Phase.CREW}
    return ShipBattle(
        house=HouseRules(name="House"), ship=ship, crew=list(crew), tokens=list(tokens), **usual | changes
    )


def boarding():
    """A little of everything."""
    crew = [
        mate("Ka", COCKPIT, turn=Turn(done=True)),
        mate("Ju", HOLD, health=2),
        mate("Ro", STARBOARD_GUN),
        mate("Ze", MI_SPACE),
        mate("Al", AIRLOCK, health=0, had_health=1),
    ]
    tokens = [
        token(1, Hull.FIGHTER, Zone(0, 0), attack(), was_at=Zone(1, 0), health=1, had_health=2),
        token(2, Hull.BOARDER, Zone(3, 0), Intent(aim=Aim.DOCK, target=SHIP), health=3, most_health=4),
        token(
            3, Hull.DREADNOUGHT, Zone(1, 1), attack(damage=2), attack(), health=6, most_health=7, shields=2
        ),
        token(4, Hull.BEAST, Zone(2, 0), attack(stopped=True), health_hidden=True),
        token(5, Hull.BRUTE, HOLD, attack("Ju")),
        token(6, Hull.VIRUS, MI_SPACE, attack(MI), was_at=None),
        token(7, Hull.FRIGATE, Zone(0, 1), Intent(aim=Aim.INVADE, target=MI), was_at=None),
        token(8, Hull.RAIDER, Zone(2, 1), attack("A")),
        token(9, Hull.TROOPER, AIRLOCK),
        token("A", Hull.GUNSHIP, Zone(3, 1), side=Side.ALLY, health=3, most_health=4),
    ]
    view = battle(crew, tokens, acting="Ro", advantages=2, collapse=3)
    view.ship.rooms[ENGINE.room].fire = True
    view.ship.rooms[PORT_GUN.room].damaged = True
    view.ship.rooms[JACK.room].breach = 1
    view.ship.rooms[JACK.room].sealed = True
    return view


def crowd(places, count, crew_place=HOLD, crew=12, **changes):
    """`count` attacking enemies dealt round `places`, and the crew all in one."""
    dealt = zip(range(1, count + 1), cycle(SHIP_HULLS), cycle(places))
    tokens = [token(mark, hull, place, attack()) for mark, hull, place in dealt]
    return battle([mate(mark, crew_place) for mark in MARKS[:crew]], tokens, **changes)


def custom_layout(facings, rings):
    names = [f"{hour} o'clock" for hour in range(facings)]
    return Layout(name="Custom", facings=tuple(names), rings=("close", "middle", "distant")[:rings])


def joined(rooms, *pairs):
    """The rooms, with a door for each pair of indexes."""
    for one, other in pairs:
        rooms[one].doors += (other,)
        rooms[other].doors += (one,)
    return rooms


def ten_rooms():
    """Four cells by five, with a long corridor, and two doors between rooms that do not touch."""
    rooms = [
        room("Bridge", Station.COCKPIT, 1, 0, 2, 1),
        room("Spinal corridor", Station.HOLD, 1, 1, 1, 3),
        room("Galley", Station.HOLD, 2, 1, 2, 1),
        room("Airlock", Station.AIRLOCK, 0, 2, 1, 1, facing=3),
        room("Hydroponics", Station.HOLD, 2, 2, 1, 1),
        room("Shrine", Station.JACK, 3, 3, 1, 1),
        room("Bow gun", Station.MODULE, 0, 0, 1, 1, module=LASER),
        room("Tail gun", Station.MODULE, 3, 4, 1, 1, module=MISSILE, facing=2),
        room("Drive", Station.ENGINE, 1, 4, 2, 1),
        room("Brig", Station.HOLD, 0, 4, 1, 1),
    ]
    return joined(rooms, (0, 1), (1, 2), (1, 3), (1, 4), (1, 5), (0, 6), (5, 7), (1, 8), (3, 9))


def objective(
    number, kind, status=Status.OPEN, marks=(), at=None, progress=0, needed=0, secret=False, **keys
):
    spec = ObjectiveSpec(kind=ObjectiveKind(kind), **keys)
    return Objective(
        number=number,
        spec=spec,
        status=status,
        marks=list(marks),
        place=at,
        progress=progress,
        needed=needed,
        secret=secret,
    )


def station():
    rooms = [
        room("Dock", Station.AIRLOCK, 0, 2),
        room("Concourse", Station.HOLD, 2, 2, 5),
        room("Night market", Station.HOLD, 2, 0, 3, fire=True),
        room("Customs", Station.HOLD, 5, 0),
        room("Cells", Station.HOLD, 7, 5, sealed=True),
        room("Reactor control", Station.HOLD, 2, 5, 3),
    ]
    return Deck(name="Tern Station", rooms=joined(rooms, (0, 1), (1, 2), (1, 3), (1, 4), (1, 5)))


def rescue(**changes):
    """On foot at a site."""
    crew = [mate("Ka", Aboard(1, 1)), mate("Ju", Aboard(1, 1), health=2), mate("Ro", Aboard(0, 1))]
    tokens = [
        token(1, Hull.TROOPER, Aboard(1, 1), attack("Ka"), body=Body.CREATURE),
        token(2, Hull.ROBOT, Aboard(3, 1), body=Body.CREATURE),
        token("A", Hull.CAPTAIN, Aboard(4, 1), side=Side.ALLY, captive=True),
    ]
    objectives = [
        objective(1, "rescue", marks="A", target="Dr Osei", needed=2, limit=6),
        objective(2, "task", at=Aboard(5, 1), title="Cut the power", progress=2, needed=3),
        objective(3, "defeat", Status.MET, target="the warden"),
    ]
    return battle(crew, tokens, **{"decks": [station()], "on_foot": True, "objectives": objectives} | changes)


def split_party():
    """Two characters aboard a docked ship, while the battle outside goes on."""
    rooms = [
        room("Cockpit", Station.COCKPIT, 0, 0, 1, 1),
        room("Hold", Station.HOLD, 0, 1, 1, 1),
        room("Airlock", Station.AIRLOCK, 0, 2, 1, 1),
    ]
    prize = Deck(
        name="Grapple", rooms=joined(rooms, (0, 1), (1, 2)), entrance=2, mark="2", joined=AIRLOCK.room, held=1
    )
    crew = [mate("Ka", COCKPIT), mate("Ju", Aboard(0, 1)), mate("Ro", Aboard(1, 1)), mate("Ze", PORT_GUN)]
    tokens = [
        token(1, Hull.FIGHTER, Zone(0, 0), attack()),
        token(2, Hull.BOARDER, Zone(3, 0), docked=True),
        token(3, Hull.FRIGATE, Zone(1, 1), attack(damage=2), reach=Reach.BOTH),
        token(4, Hull.TROOPER, Aboard(1, 1), attack("Ro"), body=Body.CREATURE),
    ]
    return battle(crew, tokens, decks=[prize], objectives=[objective(1, "take", marks="2", target="Grapple")])
