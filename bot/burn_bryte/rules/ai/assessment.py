"""The battle as the autopilot sees it for one character or ally. It reads nothing that the crew cannot see.

Every score is in points of damage to the ship, which is also about what a Collapse Point costs.
"""

from bot.burn_bryte.rules.actions.complexity import complexity, usual_attempt
from bot.burn_bryte.rules.ai.destinations import destination_of
from bot.burn_bryte.rules.combat.damage import immune
from bot.burn_bryte.rules.combat.incoming_damage import incoming
from bot.burn_bryte.rules.combat.ship_damage import draining, survives_vacuum
from bot.burn_bryte.rules.combat.threats import is_inescapable, landing, threat_size
from bot.burn_bryte.rules.enums import Side, Station
from bot.burn_bryte.rules.model.actors import Actor, Intent, Token
from bot.burn_bryte.rules.model.base import MI, SHIP, Mark
from bot.burn_bryte.rules.model.decks import Room
from bot.burn_bryte.rules.model.places import Aboard, MiSpace, Place, Zone, is_away
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.model.turns import TurnAction
from bot.burn_bryte.rules.objectives.table import rule_for
from bot.burn_bryte.rules.views import seeming_health

FAILURE = 0.9
ADVANTAGE = 0.8
ROUNDS_AHEAD = 2.5
SAFETY = 1.3
"""For each point of a threat that is avoided."""
DEFEAT = 100.0


def _dangers(battle: ShipBattle, actor: Actor) -> dict[Place, float]:
    """What it costs to end the round in each room that is burning or losing its air."""
    found: dict[Place, float] = {}
    for deck in battle.decks_in_play:
        choking = () if survives_vacuum(actor) else draining(battle, deck)
        for index, room in enumerate(battle.rooms_on(deck)):
            if room.fire or index in choking:
                harm = room.fire + (index in choking)
                found[Aboard(index, deck)] = harm * (2 if actor.health == 1 else 0.7)
    return found


class Assessment:
    """The facts about a battle that the scores of one actor's actions share, for one decision."""

    def __init__(self, battle: ShipBattle, actor: Actor) -> None:
        self.battle = battle
        self.actor = actor
        self.enemies: dict[Mark, Token] = {}
        self.indoors: list[Token] = []
        """The enemies that are in rooms."""
        for token in battle.tokens:
            if token.side is Side.ENEMY:
                self.enemies[token.mark] = token
                if type(token.place) is Aboard:
                    self.indoors.append(token)
        self.troubled: list[Room] = []
        """The rooms that are burning, breached, damaged or sealed."""
        rooms = battle.ship.rooms
        for deck in battle.decks:
            rooms = rooms + deck.rooms if deck.entered or deck.joined is not None else rooms
        for room in rooms:
            if room.fire or room.breach or room.damaged or room.sealed:
                self.troubled.append(room)
        self.objectives = battle.open_objectives()
        self.named = {
            mark: rule_for(objective).crew for objective in self.objectives for mark in objective.marks
        }
        """What the crew has to do about each token that an objective names."""
        calm = not (self.indoors or self.objectives or (battle.decks and is_away(actor.place)))
        self.destination = None if calm else destination_of(battle, actor, self.indoors)
        self._dangers: dict[Place, float] | None = None
        self._incoming: dict[Mark, int] | None = None
        self._dodgeable: list[Token] | None = None
        self._landing: dict[Mark, list[Intent]] = {}
        self._dice: dict[int, int] = {}
        self._stakes: dict[Mark, tuple[int, float, float]] = {}

    @property
    def dangers(self) -> dict[Place, float]:
        if self._dangers is None:
            self._dangers = _dangers(self.battle, self.actor) if self.troubled else {}
        return self._dangers

    @property
    def incoming(self) -> dict[Mark, int]:
        if self._incoming is None:
            self._incoming = incoming(self.battle)
        return self._incoming

    @property
    def dodgeable(self) -> list[Token]:
        """The enemies outside whose actions against the ship a manoeuvre might put out of range."""
        if self._dodgeable is None:
            self._dodgeable = []
            for each in self.enemies.values():
                if type(each.place) is Zone and not each.docked and not is_inescapable(self.battle, each):
                    self._dodgeable.append(each)
        return self._dodgeable

    def live(self, enemy: Token, start: Place | None = None) -> list[Intent]:
        """Its declared actions that will work unless something is done, from here or from `start`."""
        if start is not None:
            return landing(self.battle, enemy, start)
        if (found := self._landing.get(enemy.mark)) is None:
            found = self._landing[enemy.mark] = landing(self.battle, enemy, enemy.place)
        return found

    def progress_towards(self, place: Place) -> float:
        """The score of moving there, for how much nearer it is to the actor's destination."""
        if not self.destination or place == self.actor.place:
            return 0
        away = self.destination.away
        here, there = away.get(self.actor.place), away.get(place)
        if here is None or there is None:
            beyond = away.get(self.battle.rooms_of(Station.JACK)[0], len(away)) + 1
            here, there = beyond if here is None else here, beyond if there is None else there
        return self.destination.per_door * (here - there)

    def dice(self, action: TurnAction) -> int:
        """The complexity of an attack with one of the actor's weapons, which is the same against anyone."""
        if (found := self._dice.get(action.item)) is None:
            attempt = usual_attempt(self.battle, self.actor, action)
            found = self._dice[action.item] = complexity(self.battle, self.actor, attempt)
        return found

    def threat(self, intent: Intent) -> float:
        """What a declared action would cost the crew."""
        if intent.target == SHIP:
            return threat_size(intent)
        victim = self.battle.find(intent.target)
        if victim is None:
            return threat_size(intent) * (1.3 if intent.target == MI else 1)
        if victim.mark in self.named:
            return threat_size(intent) * (1.6 + 6 / victim.health)
        return threat_size(intent) * (2 if victim.health <= intent.damage else 0.7)

    def room(self, action: TurnAction) -> Room:
        assert isinstance(action.place, Aboard)
        return self.battle.room(action.place)

    def _at_stake(self, enemy: Token) -> tuple[int, float, float]:
        """Its seeming health, the harm that it would go on to do, and the harm that it has declared."""
        battle, place, hints = self.battle, enemy.place, self.named.get(enemy.mark)
        lasting = ROUNDS_AHEAD * (enemy.attacks * enemy.damage or 1) + enemy.troops + len(enemy.abilities)
        if type(place) is not Zone and (
            type(place) is MiSpace or place in battle.ship.lookup.posts[Station.COCKPIT]
        ):
            lasting *= (1.5 + battle.ship.held) * (3 if enemy.block.hijacks else 1)
        elif enemy.block.hijacks:
            lasting *= 1.5
        if hints:
            lasting *= hints.target_weight
        elif self.destination and place == self.destination.room:
            lasting *= 1.5
        declared = 0.0
        for intent in self.live(enemy):
            declared += self.threat(intent)
        return seeming_health(battle, enemy), lasting, declared

    def damage_score(self, enemy: Token, damage: int, damage_type: str = "") -> float:
        """The score of dealing this much damage to the enemy."""
        if enemy.mark in self.named and not self.named[enemy.mark].target_weight:
            return 0
        if enemy.block.immune and immune(enemy, damage_type):
            return 0
        if (stake := self._stakes.get(enemy.mark)) is None:
            stake = self._stakes[enemy.mark] = self._at_stake(enemy)
        health, lasting, declared = stake
        dealt = damage if damage < health else health
        share = dealt / health
        return 0.7 * dealt + share * (lasting / 2 + declared * share)
