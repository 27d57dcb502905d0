"""The record that describes a kind of objective. `docs/extending-burn-bryte.md` says how to add one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple

from bot.burn_bryte.rules.enums import ObjectiveKind, Side
from bot.burn_bryte.rules.model.actors import Mark, Token
from bot.burn_bryte.rules.model.content import ObjectiveSpec, Scenario
from bot.burn_bryte.rules.model.events.harm import ActorFate
from bot.burn_bryte.rules.model.places import Place
from bot.burn_bryte.rules.model.state import Objective, ShipBattle
from bot.rules.core.faults import Fault

Key = Literal["title", "target", "place", "rounds", "successes", "skills", "everyone"]
Test = Callable[[ShipBattle, Objective], bool]
Places = Callable[[ShipBattle, Objective], Sequence[Place | None]]

Words = Callable[[ShipBattle, Objective], str]

PROGRESS = 5.0
"""What the autopilot gives for one step towards a required objective, in points of damage to the ship."""


def always(*_: object) -> bool:
    return True


def never(*_: object) -> bool:
    return False


def nothing(*_: object) -> str:
    return ""


def its_place_or_targets(battle: ShipBattle, objective: Objective) -> Sequence[Place | None]:
    return [objective.place] if objective.place else [token.place for token in battle.subjects(objective)]


class Leaving(Enum):
    """What it does to an objective that the ship gets away."""

    FAILS = auto()
    """The ship stays while such an objective is known and required."""
    MEETS = auto()
    MEETS_IF_ASKED = auto()
    """It is met, but the ship stays for it unless another objective asks the ship to leave."""
    IS_ASKED = auto()
    """Getting away is the objective."""


class SettledBy(Enum):
    """What settles an objective, other than its own steps, the GM, or the `ActorFate` of its target."""

    TIME = auto()
    """Its limit has passed, or is too near."""
    ON_THE_WAY = auto()
    """Its ally is free to walk to its place, and has not got there or cannot."""
    CLEARED = auto()
    """No enemy is left."""
    LEFT = auto()
    """The ship has got away."""


class Approach(NamedTuple):
    """How the ship has to close on a target outside."""

    purpose: str
    """What follows a suggested manoeuvre, before the target's name: "after", "to dock with"."""
    docking: bool
    """To an airlock's zone, rather than to any near zone."""


@dataclass(frozen=True, kw_only=True)
class CrewHints:
    """What an objective means to suggested moves, and to the autopilot for characters and allies."""

    rooms: Places = its_place_or_targets
    """Where a character on foot should go. The nearest is chosen."""
    stays: bool = False
    """The last character in its place does not leave."""
    position: Callable[[ShipBattle, Objective, Mapping[Mark, Place]], float] | None = None
    """What it is worth that a manoeuvre leaves the tokens in these places."""
    approach: Approach | None = None
    target_weight: float = 1.5
    """How many times as much as another enemy its target matters. At 0 it is never attacked."""
    docks: bool = False
    """The pilot docks with its target, and does not shake it off."""
    shakes_off: bool = False
    """The pilot shakes off whatever has docked."""
    boosts: bool = False
    """The engineer boosts the pilot."""


@dataclass(frozen=True, kw_only=True)
class EnemyHints:
    """What an objective means to the enemies' autopilot, which goes for any ally that one names."""

    target_flees: bool = False
    contest_place: bool = False
    """They make for its place, and stay there."""
    pursue: bool = False
    """They close on the ship, even into its guns."""


@dataclass(frozen=True, kw_only=True)
class ObjectiveRule:
    """One kind of objective: its wording, its keys, what meets it, and what the autopilots do about it."""

    kind: ObjectiveKind

    # Wording. `title`, `won`, `lost` and `roll_label` may hold {target}, {place} and {rounds}.
    label: str
    """In the builder's menu."""
    how: str
    """How it is met, in a sentence for a player."""
    title: str
    won: str
    """This and `lost` are the headline of a battle that it ends."""
    lost: str
    unit: tuple[str, str] = ("round", "rounds")
    """One of its steps, and several."""
    preposition: str = "to"
    """Before its place on the board, if its title does not name that."""
    roll_label: str = ""
    """The button that rolls for it. Empty to use its title."""
    next_step: Words = nothing
    """What the crew should do now, for the board. Where it is empty, `how` is shown."""
    unforeseen: frozenset[SettledBy | ActorFate] = frozenset()
    """The ways of being settled that no `won` or `lost` would fit. Each is told in words of its own."""

    # Keys. They make the fields of its forms, its entries in the GM's menu, and its flags on the map.
    needs: tuple[Key, ...] = ()
    takes: tuple[Key, ...] = ()
    """Those that may be given, besides the ones that every kind has."""
    side: Side | None = None
    """Of its target."""
    anywhere: bool = False
    """Its place may be a zone or MI space, as well as a room."""
    usual: int = 0
    """Its rounds or successes, if they are left out."""
    faults: Callable[[ObjectiveSpec], Iterable[Fault]] = lambda _: ()
    """The ways in which its keys contradict each other."""
    scenario_faults: Callable[[ObjectiveSpec, Scenario], Iterable[Fault]] = lambda *_: ()
    """The ways in which its scenario makes it impossible."""
    can_be_set: Callable[[ShipBattle, Token | None], bool] = always
    """Whether the GM's menu lists it in this battle, about this token if it needs one."""
    if_secret: str = "the crew may not be told of it until they have nothing else left to do"
    """How it could cost the battle if it is secret and required. Empty if it could not."""

    # Whether it can be met. One that cannot is refused in files, forms and edits, and fails in play.
    obstacle: Words = nothing
    """Why no amount of time would meet it, as a clause."""
    rounds_needed: Callable[[ShipBattle, Objective, bool], int] | None = None
    """The fewest rounds that it takes, if not those which it counts. See `deadlines.rounds_needed`."""
    short_cut: Words = nothing
    """What could meet it in fewer, to follow "unless you". With one, it never fails before its limit."""
    first_step: Words = nothing
    """What starts those rounds, such as "free Imre", for the board's real deadline."""

    # Progress. It is met when it has counted its rounds or successes, or in one of these other ways.
    counts: Callable[[ObjectiveSpec], bool] = always
    """Whether it counts steps at all, with these keys."""
    counts_round: Test = never
    """Whether the round that is ending is a step."""
    counts_crew_phase: Test = never
    """Whether the crew's turns that are ending are a step."""
    rolls_at: Places | None = None
    """Where a successful roll is a step. None in the list stands for anywhere."""
    improvisable: bool = True
    """Something improvised can be a step."""
    gauge: Callable[[ShipBattle, Objective], tuple[int, int]] | None = None
    """The steps that are shown, done and in all, if they are not its own count."""
    is_met: Test = never
    """Asked after everything that happens."""
    good_fates: frozenset[ActorFate] = frozenset(ActorFate) - {ActorFate.FLED}
    """It is met when its last enemy leaves the battle in one of these ways, and fails on any other."""
    outlasts_enemies: bool
    """It is still to be done when no enemy is left. Otherwise that meets it, unless it has a place."""
    met_by_winning: bool = False
    """It asks that nothing goes wrong, so any win meets it."""
    leaving: Leaving = Leaving.FAILS
    captive: bool = False
    """Its target is a captive until its steps are done. Any place is where they must then go."""
    found_at_place: bool = False
    """If it is secret, it comes out when a character enters its place."""

    crew: CrewHints = CrewHints()
    enemies: EnemyHints = EnemyHints()

    @property
    def keys(self) -> tuple[Key, ...]:
        return (*self.needs, *self.takes)

    @property
    def earns_rounds(self) -> bool:
        """Whether its steps are rounds, of which some may pass without counting."""
        return "rounds" in self.keys and self.counts_round is not always
