"""What stays fixed in a battle until its cards, its Groups' designs or its phase change. Never stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from bot.space_empires.rules.enums import Phase, Slot, Term, Terrain
from bot.space_empires.rules.model.cards import InPlay, SpecialRule, StatRule
from bot.space_empires.rules.model.profile import Profile
from bot.space_empires.rules.units.designs import Design
from bot.space_empires.rules.units.effects import Moment, Roll, SpecialEffect


class Figure(Struct, frozen=True):
    """A number with its working. `figure` adds the terms up, so the two cannot differ."""

    total: int
    terms: tuple[Term, ...]


class Strengths(Struct, frozen=True):
    attack: Figure
    """As on its counter: a Missile Boat's is its Missile's, and a Boarding Ship's is for boarding."""
    shot: Figure
    """The attack of its ordinary shot."""
    shot_at_fighters: Figure
    defense: Figure
    defense_against_point_defense: Figure
    attack_tech: int
    """As much of it as works here."""


class Attack(Struct, frozen=True, kw_only=True):
    """One Group's shot at another, before the modifiers that change from turn to turn."""

    strength: tuple[Term, ...]
    other_terms: tuple[Term, ...] = ()
    """What cards add, and what the target takes away."""
    total: int
    """Of both kinds of term."""
    sure_hit: int = 1
    damage: int = 1
    roll: Roll = Roll.SPACE
    boarding: bool = False
    on_ground: bool = False
    takes_bonus: bool = False
    """The Fleet Size Bonus counts against this target."""
    swarm: bool = False
    """It has a Fighter's +1 against a Titan."""
    jammable_tech: int | None = None
    """For a Missile that can be jammed, the Attack tech that it can lose."""
    immune: bool = False
    best_hit: Sequence[StatRule] = ()
    first_ship_differs: bool = False
    uneven: bool = False
    """Support, a guard or a card for one ship can make some of a Group's shots differ from the rest."""
    reads_dice: bool = False
    """Some rule looks back at the volley's dice."""
    cards_step_in: bool = False
    """There is a rule in one of the next five."""
    miss_rerolls: Sequence[SpecialRule] = ()
    hit_rerolls: Sequence[SpecialRule] = ()
    extra_shots: Sequence[SpecialRule] = ()
    absorbs: Sequence[SpecialRule] = ()
    criticals: Sequence[SpecialRule] = ()
    with_hidden_tech: tuple["Attack", ...] = ()
    """If a Group hides tech: this attack with none of it, the firer's, the target's, and both."""


class Schedule(Struct, frozen=True):
    """When the cards in play can act."""

    places: dict[Moment, tuple[int, ...]]
    """The cards for each moment that has any, by index."""
    watches_turns: bool
    """Some card can act, or stop working, in the course of a Group's turn."""
    counts_losses: bool


Line = tuple[int, ...]


@dataclass(slots=True, unsafe_hash=True)
class Figures:
    """The first fields are all that the rest depend on. Each of the rest is filled in at its first use."""

    cards: InPlay
    phase: Phase
    since_round: int
    terrain: tuple[Terrain, ...]
    planet: bool
    shattered: bool
    groups: tuple[tuple[str, Design, Design | None, int, bool, bool, bool], ...]
    """Each one's mark, design, hidden design and ally, and whether it is cloaked, matched and a prize."""

    schedule: Schedule | None = field(default=None, compare=False)
    profiles: dict[str, Profile] = field(default_factory=dict, compare=False)
    strengths: dict[str, Strengths] = field(default_factory=dict, compare=False)
    attacks: dict[tuple[str | bool, ...], Attack] = field(default_factory=dict, compare=False)
    """By the two marks and, if a card is for one ship, whether each Group's first has yet to fire."""
    firing_orders: dict[tuple[Line, Line], tuple[Slot, ...]] = field(default_factory=dict, compare=False)
    reached: dict[tuple[int, SpecialEffect], list[int]] = field(default_factory=dict, compare=False)
    """The Groups that each card's special works on, by index."""
