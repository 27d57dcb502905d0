"""The cards in a battle. They never change: playing one makes a new `InPlay`."""

from collections.abc import Hashable
from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.space_empires.rules.enums import OWNER_SEATS
from bot.space_empires.rules.units.cards import CardOrder, modes, order_for
from bot.space_empires.rules.units.content import Card, CardKind
from bot.space_empires.rules.units.effects import AIMS, RUNS_AT, Affects, Effect, Moment, Special, Stat

_LAST_ROUND = 102
_MOST_REMEMBERED = 20_000
_IN_A_TURN = frozenset((Moment.TURN, Moment.AIM, Moment.EXPERIENCE, Moment.LOSS))
_TARGETING = frozenset((Special.PROJECT, Special.SHELTERED, Special.DRAW_FIRE, Special.COVER))


class Held(Struct, frozen=True, omit_defaults=True, dict=True):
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
        """What its uses are counted under."""
        return f"{self.owner} {self.hosts[0] if self.hosts else ''} {self.card.name}"

    @cached_property
    def modes(self) -> tuple[str, ...]:
        return modes(self.card)

    @cached_property
    def usual_order(self) -> CardOrder:
        return order_for(self.card, ())

    @property
    def needs_host(self) -> bool:
        return bool(self.hosts) and any(effect.on is not Affects.OWN for effect in self.card.effects)


class InPlay(Struct, frozen=True, dict=True):
    """Copies of a battle share one of these, and with it all that has been worked out from it."""

    held: tuple[Held, ...] = ()

    @cached_property
    def memo(self) -> dict[Hashable, Any]:
        """Never stored."""
        return {}

    def changed(self, index: int, **changes: Hashable) -> "InPlay":
        """Return the cards with one of them changed. The same change gives the same object, memo and all."""
        key = index, *changes.items()
        if key not in self.memo:
            held = list(self.held)
            held[index] = replace(held[index], **changes)
            self.remember(key, InPlay(tuple(held)))
        found: InPlay = self.memo[key]
        return found

    def added(self, new: Held) -> "InPlay":
        key = new.card.name, new.card.effects, new.card.plays, new.owner, new.hosts, new.shown, new.mode
        if key not in self.memo:
            self.remember(key, InPlay((*self.held, new)))
        found: InPlay = self.memo[key]
        return found

    def remember(self, key: Hashable, value: object) -> None:
        if len(self.memo) > _MOST_REMEMBERED:
            self.memo.clear()
        self.memo[key] = value

    @cached_property
    def moments(self) -> dict[Moment, tuple[int, ...]]:
        """The cards that may act at each moment, by index."""
        found: dict[Moment, dict[int, None]] = {}
        for index, held in enumerate(self.held):
            plays = [play.moment for play in held.card.plays if held.played is None or play.repeats]
            runs = [
                RUNS_AT[effect.name] for effect in held.card.effects if effect.name in RUNS_AT and effect.name
            ]
            for moment in () if held.spent else (*plays, *runs):
                found.setdefault(moment, {})[index] = None
        return {moment: tuple(indexes) for moment, indexes in found.items()}

    @cached_property
    def concerns(self) -> frozenset[Stat | Special | None]:
        """Every stat and special that some card has, so that a rule need not look for the others."""
        return frozenset(e.name or e.stat for held in self.held if not held.spent for e in held.card.effects)

    @cached_property
    def specials(self) -> dict[Special | None, list[tuple[int, Held, Effect]]]:
        """The effects with each special, and their cards by index."""
        found: dict[Special | None, list[tuple[int, Held, Effect]]] = {}
        for index, held in enumerate(self.held):
            for effect in held.card.effects:
                found.setdefault(effect.name, []).append((index, held, effect))
        return found

    @cached_property
    def hosted(self) -> tuple[int, ...]:
        """The cards that one Group carries for the sake of others, by index."""
        return tuple(index for index, held in enumerate(self.held) if held.needs_host)

    @cached_property
    def watches_turns(self) -> bool:
        timed = not _IN_A_TURN.isdisjoint(self.moments) or Special.PARTING_SHOT in self.concerns
        return timed or any(not self.held[index].absent for index in self.hosted)

    @cached_property
    def counts_losses(self) -> bool:
        return Moment.LOSS in self.moments or Moment.ROUND_END in self.moments

    @cached_property
    def limits_targets(self) -> bool:
        return not _TARGETING.isdisjoint(self.concerns)

    @cached_property
    def changes(self) -> dict[int, set[Stat | Special | None]]:
        """What starts or stops in each round."""
        found: dict[int, set[Stat | Special | None]] = {}
        effects = [(held, effect) for held in self.held for effect in held.card.effects]
        delays = range(1 + sum(abs(effect.amount) for _, effect in effects if effect.stat is Stat.DELAY))
        for held, effect in effects:
            edges = [effect.rounds[0], effect.rounds[1] + 1] if effect.rounds else []
            edges = [edge + delay for edge in edges for delay in delays]
            if effect.since and held.played is not None:
                edges += [max(1, held.played) + effect.since[0], max(1, held.played) + effect.since[1] + 1]
            for edge in edges:
                if edge > 1:
                    found.setdefault(edge, set()).add(effect.name or effect.stat)
        return found

    @cached_property
    def uneven_rounds(self) -> frozenset[int]:
        """The rounds in which a card on some Groups stops, so that targets are worth ranking again."""
        singled = (held for held in self.held if held.targets)
        return frozenset(edge for held in singled for edge in InPlay((held,)).changes)

    @cached_property
    def has_forces(self) -> bool:
        """Whether some Group plays itself by a book, as every non-player unit does."""
        return not self.concerns.isdisjoint(AIMS)

    @cached_property
    def facings(self) -> tuple[int, ...]:
        """The cards that depend on the enemy's line, by index."""
        return tuple(at for at, held in enumerate(self.held) if any(e.facing for e in held.card.effects))

    @cached_property
    def has_crew(self) -> bool:
        return any(held.card.kind is CardKind.CREW for held in self.held)

    @cached_property
    def stages(self) -> tuple[int, ...]:
        """For each round, the first round in which the cards did just the same."""
        stages = [1]
        for number in range(1, _LAST_ROUND + 1):
            stages.append(number if number in self.changes else stages[-1])
        return tuple(stages)
