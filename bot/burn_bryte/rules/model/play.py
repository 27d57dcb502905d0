"""What every rule that changes a battle is handed: the battle, its dice and its list of events."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from bot.burn_bryte.rules.enums import Side
from bot.burn_bryte.rules.model.actors import MI, SHIP, Actor, Mark, Token
from bot.burn_bryte.rules.model.events.base import ShipEvent, Who
from bot.burn_bryte.rules.model.state import ShipBattle
from bot.rules.core.dice import Dice
from bot.rules.core.events import Event, Sink

THE_MI = Who(MI, "the MI", Side.CREW)


class Play:
    def __init__(self, battle: ShipBattle, dice: Dice, sink: Sink | None) -> None:
        self.battle = battle
        self.dice = dice
        self.sink = sink
        """None in a simulation. That is the only way in which one differs: no events are kept."""
        self._actor: Actor | None = None

    def emit(self, event: Event) -> None:
        if self.sink is not None:
            if self._actor and isinstance(event, ShipEvent):
                event = replace(event, actor=who(self._actor))
            self.sink.append(event)

    @contextmanager
    def turn_of(self, actor: Actor) -> Iterator[None]:
        """A context in which whatever happens belongs to this actor's turn."""
        outer, self._actor = self._actor, actor
        yield
        self._actor = outer


def who(actor: Actor) -> Who:
    if type(actor) is Token:
        return Who(actor.mark, actor.name, actor.side, actor.unique)
    return Who(actor.mark, actor.name, Side.CREW)


def whom(battle: ShipBattle, mark: Mark) -> Who | None:
    """A target, if it is still in the battle."""
    if mark in (SHIP, MI):
        return Who(SHIP, battle.ship.name, Side.CREW) if mark == SHIP else THE_MI
    actor = battle.find(mark)
    return who(actor) if actor else None
