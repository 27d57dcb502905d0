"""The battle as the autopilot sees it for one character or ally. It reads nothing that the crew cannot see.

Every score is in points of damage to the ship, which is also about what a Collapse Point costs.
"""

from functools import cached_property
from itertools import chain
from typing import NamedTuple

from bot.burn_bryte.rules.ai.destinations import destination_of
from bot.burn_bryte.rules.combat.damage import immune
from bot.burn_bryte.rules.combat.incoming_damage import incoming
from bot.burn_bryte.rules.combat.ship_damage import draining, survives_vacuum
from bot.burn_bryte.rules.combat.threats import is_inescapable, landing, threat_size
from bot.burn_bryte.rules.enums import Station, Terrain
from bot.burn_bryte.rules.model.actors import MI, SHIP, Actor, Intent, Mark, Token, TurnAction
from bot.burn_bryte.rules.model.decks import Room
from bot.burn_bryte.rules.model.places import Aboard, MiSpace, Place, Zone, is_away
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.burn_bryte.rules.objectives.table import rule_for
from bot.burn_bryte.rules.views import seeming_health

FAILURE = 0.9
ADVANTAGE = 0.8
ROUNDS_AHEAD = 2.5
SAFETY = 1.3
"""For each point of a threat that is avoided."""
DEFEAT = 100.0
COVER = 0.1
"""For ending a turn in cover. It is less than a move costs, so that it never adds to an action's score."""


class Stakes(NamedTuple):
    """An enemy's seeming health, the harm that it would go on to do, and the harm that it has declared."""

    health: int
    lasting: float
    declared: float


class Facts:
    """What the scores of one actor's actions share. It serves one decision, as the battle stands."""

    def __init__(self, battle: ShipBattle, actor: Actor) -> None:
        self.battle = battle
        self.actor = actor
        self.enemies = {enemy.mark: enemy for enemy in battle.enemies}
        self.indoors = [enemy for enemy in self.enemies.values() if type(enemy.place) is Aboard]
        decks = [deck.rooms for deck in battle.decks if deck.entered or deck.joined is not None]
        rooms = chain(battle.ship.rooms, *decks)
        self.troubled = [room for room in rooms if room.fire or room.breach or room.damaged or room.sealed]
        if battle.has_terrain:
            self.troubled += [room for room in battle.decks[0].rooms if room.plan.terrain]
        self.objectives = battle.open_objectives()
        self.named = {mark: rule_for(each).crew for each in self.objectives for mark in each.marks}
        """What the crew has to do about each token that an objective names."""
        calm = not (self.indoors or self.objectives or is_away(actor.place))
        self.destination = None if calm else destination_of(battle, actor, self.indoors)
        self._live: dict[Mark, list[Intent]] = {}
        self._stakes: dict[Mark, Stakes] = {}

    @cached_property
    def dangers(self) -> dict[Place, float]:
        """What it costs to end the round in each room that is burning, airless or dangerous. Cover pays."""
        found: dict[Place, float] = {}
        for deck in self.battle.decks_in_play if self.troubled else ():
            choking = () if survives_vacuum(self.actor) else draining(self.battle, deck)
            for index, room in enumerate(self.battle.rooms_on(deck)):
                if harm := room.fire + (index in choking) + (Terrain.DANGEROUS in room.plan.terrain):
                    found[Aboard(index, deck)] = harm * (2 if self.actor.health == 1 else 0.7)
                elif Terrain.COVER in room.plan.terrain:
                    found[Aboard(index, deck)] = -COVER
        return found

    @cached_property
    def incoming(self) -> dict[Mark, int]:
        return incoming(self.battle)

    @cached_property
    def dodgeable(self) -> list[Token]:
        """The enemies outside whose actions against the ship a manoeuvre might put out of range."""
        loose = (each for each in self.enemies.values() if type(each.place) is Zone and not each.docked)
        return [each for each in loose if not is_inescapable(self.battle, each)]

    def live(self, enemy: Token) -> list[Intent]:
        """Its declared actions that will work unless something is done."""
        if enemy.mark not in self._live:
            self._live[enemy.mark] = landing(self.battle, enemy, enemy.place)
        return self._live[enemy.mark]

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

    def _lasting_harm(self, enemy: Token) -> float:
        """The harm that the enemy would go on to do in later rounds."""
        battle, place = self.battle, enemy.place
        harm = ROUNDS_AHEAD * (enemy.attacks * enemy.damage or 1) + enemy.troops + len(enemy.abilities)
        if type(place) is MiSpace or place in battle.rooms_of(Station.COCKPIT):
            harm *= (1.5 + battle.ship.held) * (3 if enemy.block.hijacks else 1)
        elif enemy.block.hijacks:
            harm *= 1.5
        if hints := self.named.get(enemy.mark):
            return harm * hints.target_weight
        return harm * 1.5 if self.destination and place == self.destination.room else harm

    def damage_score(self, enemy: Token, damage: int, damage_type: str = "") -> float:
        """The score of dealing this much damage to the enemy."""
        if enemy.mark in self.named and not self.named[enemy.mark].target_weight:
            return 0
        if enemy.block.immune and immune(enemy, damage_type):
            return 0
        if enemy.mark not in self._stakes:
            threat = sum(map(self.threat, self.live(enemy)))
            self._stakes[enemy.mark] = Stakes(
                seeming_health(self.battle, enemy), self._lasting_harm(enemy), threat
            )
        health, lasting, declared = self._stakes[enemy.mark]
        dealt = min(damage, health)
        share = dealt / health
        return 0.7 * dealt + share * (lasting / 2 + declared * share)
