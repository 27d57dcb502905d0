"""Going aboard an enemy ship, and taking it by its cockpit. All house rules."""

from itertools import cycle

from bot.burn_bryte.rules.combat.damage import defeat
from bot.burn_bryte.rules.combat.movement import rooms_from
from bot.burn_bryte.rules.enums import Body, Rating, Side, Station
from bot.burn_bryte.rules.model.actors import Actor, Crewmate, Token
from bot.burn_bryte.rules.model.content import StatBlock
from bot.burn_bryte.rules.model.decks import Deck
from bot.burn_bryte.rules.model.events.harm import ActorFate
from bot.burn_bryte.rules.model.events.missions import Latched, PrizeHeld
from bot.burn_bryte.rules.model.events.rounds import Entrance
from bot.burn_bryte.rules.model.lookup import cockpit_name, named
from bot.burn_bryte.rules.model.places import Aboard, Zone
from bot.burn_bryte.rules.model.play import Play, who
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.setup import decks
from bot.burn_bryte.rules.setup.forces import room_for, spawn

_PLAIN_CREW = StatBlock(name="Crew member", rating=Rating.MINION, body=Body.CREATURE)


def join(battle: ShipBattle, ship: Token) -> None:
    """Open the way into a ship that is docked."""
    if ship.body is Body.SHIP and type(ship.place) is Zone and ship.place in battle.docking_zones:
        decks.inside(battle, ship).joined = battle.airlock_at(ship.place).room


def latch_on(play: Play, ship: Token) -> None:
    """Dock the party's ship with an enemy in an airlock's zone."""
    ship.docked = True
    join(play.battle, ship)
    play.emit(Latched(who(ship), house=True))


def _is_ours(actor: Actor) -> bool:
    return type(actor) is Crewmate or actor.side is Side.ALLY


def settle(play: Play) -> None:
    """Keep each deck in step with its ship, and bring out its defenders when it is first entered."""
    battle = play.battle
    away = [each for each in battle.everyone if type(each.place) is Aboard and each.place.deck]
    for number, deck in enumerate(battle.decks, 1):
        if not deck.mark or (deck.joined is None and not deck.entered and not battle.find(deck.mark)):
            continue
        ship, present = battle.find(deck.mark), battle.on_deck(number) if away else []
        visitor = next(filter(_is_ours, present), None) if present else None
        if type(ship) is Token:
            if not ship.docked:
                deck.joined = None
            elif deck.joined is None:
                join(battle, ship)
            if visitor and not deck.entered:
                with play.turn_of(visitor):
                    _defend(play, ship, deck, number)
        elif not visitor:
            deck.joined, deck.held = None, 0
            # The GM has removed or hidden the ship, and its defenders go with it.
            battle.tokens = [token for token in battle.tokens if token not in present]
            deck.entered &= not present
        elif deck.joined is None:
            # A ship that is out of the fight is brought alongside, so that nobody is stranded in it.
            deck.joined = battle.rooms_of(Station.AIRLOCK)[0].room


def _defend(play: Play, ship: Token, deck: Deck, number: int) -> None:
    """Place the ship's defenders, from its cockpit outwards. They first declare next round."""
    battle, entry = play.battle, ship.block
    deck.entered = True
    block = named(battle.library.enemies, entry.defenders or entry.troops) or _PLAIN_CREW
    count = list(Rating).index(ship.rating) if entry.defender_count is None else entry.defender_count
    cockpit = battle.rooms_of(Station.COCKPIT, number)[0]
    posts = cycle([room for room in rooms_from(deck, cockpit.room) if room != deck.entrance])
    for _ in range(min(count, room_for(battle))):
        spawn(play, block, Side.ENEMY, Aboard(next(posts), number), Entrance.DEFENDING)


def hold_prizes(play: Play) -> None:
    """As a round ends: characters who have an enemy's cockpit to themselves for long enough take it."""
    battle = play.battle
    for number, deck in enumerate(battle.decks, 1):
        ship = battle.find(deck.mark) if deck.entered else None
        if type(ship) is Token:
            ours = {mate.place for mate in battle.standing} - {enemy.place for enemy in battle.enemies}
            deck.held = deck.held + 1 if ours.intersection(battle.rooms_of(Station.COCKPIT, number)) else 0
            if deck.held >= battle.house.seize_rounds:
                defeat(play, ship, ActorFate.TAKEN)
            elif deck.held:
                room = cockpit_name(battle, ship)
                play.emit(PrizeHeld(who(ship), deck.held, battle.house.seize_rounds, room, house=True))
