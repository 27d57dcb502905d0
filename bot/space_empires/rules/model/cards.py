"""The cards in a battle. They never change: playing one makes a new `InPlay`."""

from functools import cached_property
from typing import Annotated, Generic, NamedTuple, TypeVar

from msgspec import Meta, Struct

from bot.space_empires.rules.enums import OWNER_SEATS
from bot.space_empires.rules.units.cards import CardOrder, modes, order_for
from bot.space_empires.rules.units.content import Card, CardKind
from bot.space_empires.rules.units.effects import (
    AIMS,
    ANY,
    Affects,
    Effect,
    Special,
    SpecialEffect,
    Stat,
    StatEffect,
    subject,
)

_LAST_ROUND = 102


class Held(Struct, frozen=True, omit_defaults=True, dict=True, cache_hash=True):
    """One owner's copy of a card. Every owner has its own of the battle's cards."""

    card: Card
    owner: Annotated[int, Meta(ge=0, lt=len(OWNER_SEATS))]
    hosts: tuple[str, ...] = ()
    """The mark of the Group that carries it, and of any split from that."""
    shown: bool = False
    played: Annotated[int, Meta(ge=0, le=_LAST_ROUND)] | None = None
    """The round in which it was played."""
    targets: tuple[str, ...] = ()
    mode: str = ""
    spent: bool = False
    """Cancelled, discarded, killed or used up."""
    absent: bool = False
    """Its Group is out of the fight, so it does nothing for any other."""
    innate: bool = False
    """It stands for the effects that its Group's unit lists."""
    met: bool = False
    """The enemy's line is what its effects with a `facing` ask for."""

    @cached_property
    def key(self) -> str:
        """What its uses are counted under. Prizes that keep an empire's card share them."""
        shared = self.card.kind in (CardKind.ADVANTAGE, CardKind.TECHNOLOGY)
        return f"{self.owner} {self.hosts[0] if self.hosts and not shared else ''} {self.card.name}"

    @cached_property
    def modes(self) -> tuple[str, ...]:
        return modes(self.card)

    @cached_property
    def usual_order(self) -> CardOrder:
        return order_for(self.card, ())

    @property
    def needs_host(self) -> bool:
        for_others = any(effect.on is not Affects.OWN for effect in self.card.effects)
        return bool(self.hosts) and for_others and not self.card.outlasts_group

    @property
    def unused(self) -> bool:
        return self.played is None and not self.spent


E = TypeVar("E", bound=Effect, covariant=True)


class Rule(NamedTuple, Generic[E]):
    """One effect of one card in play."""

    place: int
    """The card's index in `InPlay.held`."""
    held: Held
    effect: E
    amount: int
    """The effect's number, times any tech that it depends on."""

    @property
    def name(self) -> str:
        return self.held.card.name

    @property
    def conditional(self) -> bool:
        """Whether it depends on the shot, and so is not on the counter."""
        return self.effect.one_ship or self.effect.against != ANY


StatRule = Rule[StatEffect]
SpecialRule = Rule[SpecialEffect]


class InPlay(Struct, frozen=True, dict=True, cache_hash=True):
    held: tuple[Held, ...] = ()

    @cached_property
    def concerns(self) -> frozenset[str | None]:
        """Every stat and special that some card has, so that a rule need not look for the others."""
        return frozenset(subject(e) for held in self.held if not held.spent for e in held.card.effects)

    @cached_property
    def specials(self) -> dict[str, list[SpecialRule]]:
        found: dict[str, list[SpecialRule]] = {}
        for place, held in enumerate(self.held):
            for effect in held.card.specials:
                found.setdefault(effect.name, []).append(Rule(place, held, effect, effect.amount))
        return found

    @cached_property
    def hosted(self) -> tuple[int, ...]:
        """The cards that one Group carries for the sake of others, by index."""
        return tuple(index for index, held in enumerate(self.held) if held.needs_host)

    @cached_property
    def guards_ships(self) -> bool:
        """Whether some card can keep a ship from being fired at."""
        return Special.PROJECT in self.specials or Special.SHELTERED in self.specials

    @cached_property
    def rerolls_volleys(self) -> bool:
        return Special.REROLL_VOLLEY in self.concerns

    @cached_property
    def can_act(self) -> bool:
        """Whether any card has a play or a special, and so might act at some moment."""
        return bool(self.specials) or any(held.card.plays for held in self.held)

    @cached_property
    def has_one_ship_effects(self) -> bool:
        return any(effect.one_ship for held in self.held for effect in held.card.effects)

    @cached_property
    def has_forces(self) -> bool:
        """Whether some Group plays itself by a book, as every non-player unit does."""
        return not self.concerns.isdisjoint(AIMS)

    @cached_property
    def facings(self) -> tuple[int, ...]:
        """The cards that depend on the enemy's line, by index."""
        return tuple(at for at, held in enumerate(self.held) if any(e.facing for e in held.card.effects))

    @cached_property
    def crew(self) -> tuple[int, ...]:
        return tuple(at for at, held in enumerate(self.held) if held.card.kind is CardKind.CREW)

    @cached_property
    def changes(self) -> dict[int, set[str | None]]:
        """The stats and specials that start or stop in each round. After the last, all rounds are alike."""
        found: dict[int, set[str | None]] = {}
        effects = [(held, effect) for held in self.held for effect in held.card.effects]
        delays = range(1 + sum(abs(effect.amount) for _, effect in effects if subject(effect) is Stat.DELAY))
        for held, effect in effects:
            edges = [effect.rounds[0], effect.rounds[1] + 1] if effect.rounds else []
            edges = [edge + delay for edge in edges for delay in delays]
            if effect.since and held.played is not None:
                edges += [max(1, held.played) + effect.since[0], max(1, held.played) + effect.since[1] + 1]
            for edge in edges:
                if edge > 1:
                    found.setdefault(edge, set()).add(subject(effect))
        return found

    @cached_property
    def uneven_rounds(self) -> frozenset[int]:
        """The rounds in which a card on some Groups stops, so that targets are worth ranking again."""
        singled = (held for held in self.held if held.targets)
        return frozenset(edge for held in singled for edge in InPlay((held,)).changes)

    @cached_property
    def longest_delay(self) -> int:
        """The most rounds by which the cards together could put off a Group's arrival or retreat."""
        effects = (effect for held in self.held for effect in held.card.effects)
        timers = (effect for effect in effects if subject(effect) in (Stat.DELAY, Stat.RETREAT_ROUND))
        return sum(abs(effect.to if isinstance(effect.to, int) else effect.amount) for effect in timers)

    @cached_property
    def last_opening(self) -> int:
        """The latest round that a card waits for before it can be played, on its usual order."""
        plays = (play.from_round + self.longest_delay for held in self.held for play in held.card.plays)
        return max([0, *plays, *(held.usual_order.round for held in self.held)])

    def last_change(self, now: int) -> int:
        """Return the first round in which the cards did just what they do in this one."""
        return max([1, *(edge for edge in self.changes if edge <= now)])

    def of(self, owner: int) -> list[Held]:
        return [held for held in self.held if held.owner == owner]


NO_CARDS = InPlay()
