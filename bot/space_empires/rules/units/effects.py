"""Effects: what a card or a unit does in a battle, as data."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, field

from bot.rules.core.entries import Data, Name
from bot.space_empires.rules.enums import Force, Tech, Terrain, Trait, UnitKind, WeaponClass

Amount = Annotated[int, Meta(ge=-20, le=20)]
NewValue = Annotated[int, Meta(ge=0, le=100)]
Span = Annotated[tuple[Annotated[int, Meta(ge=0, le=999)], ...], Meta(min_length=2, max_length=2)]
"""The least and the most."""
Names = Annotated[tuple[Name, ...], Meta(max_length=16)]
Mode = Annotated[str, Meta(max_length=16)]


class Stat(StrEnum):
    ATTACK = "attack"
    DEFENSE = "defense"
    EXPOSURE = "exposure"
    """Added to the attack of whoever fires at it."""
    CLASS = "class"
    """Adding 1 is one letter nearer A."""
    TACTICS = "tactics"
    SHOTS = "shots"
    DAMAGE = "damage"
    HULL = "hull"
    HITS = "hits"
    """The damage that destroys it, with no change to its hull size."""
    SURE_HIT = "sure-hit"
    RETREAT_ROUND = "retreat-round"
    DELAY = "delay"
    """The rounds that pass before it joins, and from which it counts its own."""
    SWEEP = "sweep"
    EXPERIENCE = "experience"
    """What its experience rolls need."""
    EXPERIENCE_DICE = "experience-dice"
    ATTACK_CAP = "attack-cap"
    DEFENSE_CAP = "defense-cap"
    FIGHTERS = "fighters"
    TROOPS = "troops"
    SURE_HIT_AGAINST = "sure-hit-against"
    """The die that always hits it."""
    DAMAGE_TAKEN = "damage-taken"
    BEST_HIT = "best-hit"
    """The highest die that it can ever hit with."""
    MORALE = "morale"


ONLY_REFITTED = (Stat.ATTACK_CAP, Stat.DEFENSE_CAP, Stat.FIGHTERS, Stat.TROOPS)
REFITTED = (*ONLY_REFITTED, Stat.ATTACK, Stat.DEFENSE, Stat.HULL, Stat.CLASS)


class Roll(StrEnum):
    SPACE = "space"
    BOARDING = "boarding"
    PARTY = "boarding-party"
    """Boarding by a card, from any ship."""
    COLONY = "colony"
    GROUND = "ground"


class Affects(StrEnum):
    OWN = "own"
    """The Group that carries the card, or else every Group of its owner's."""
    FLEET = "fleet"
    OTHERS = "others"
    ENEMY = "enemy"
    CHOSEN = "chosen"
    """The Groups picked when the card was played."""


class Moment(StrEnum):
    """The points of a battle at which a card can act, in order."""

    MUSTER = "muster"
    """Before the fleets are revealed."""
    ARRIVAL = "arrival"
    REVEAL = "reveal"
    """Once tech is shown and orders are given, and before Mines are swept."""
    ROUND = "round"
    SCREENED = "screened"
    TURN = "turn"
    AIM = "aim"
    EXPERIENCE = "experience"
    LOSS = "loss"
    """After a Group's turn."""
    ROUND_END = "round-end"
    SPACE_DECIDED = "space-decided"
    BOMBARDMENT = "bombardment"
    GROUND = "ground"
    END = "end"


class Special(StrEnum):
    """The specials that some other rule asks about. One that only runs its own function needs no member."""

    ABSORB = "absorb"
    ABSORB_AND_DISCARD = "absorb-and-discard"
    REROLL = "reroll"
    REROLL_OWN = "reroll-own"
    REROLL_VOLLEY = "reroll-volley"
    SALVO = "salvo"
    EXTRA_SHOT = "extra-shot"
    CRITICAL = "critical"

    HIDE_TECH = "hide-tech"
    NUMBERS = "numbers"
    STEADY = "steady"
    SHELTERED = "sheltered"
    UNJAMMED = "unjammed"
    LURE_MINES = "lure-mines"
    TRIP_MINES = "trip-mines"
    PARTING_SHOT = "parting-shot"
    NO_RETREAT = "no-retreat"
    NO_CLOAK = "no-cloak"
    NO_BOARDING = "no-boarding"
    SIT_OUT = "sit-out"
    MOBILE = "mobile"
    DUG_IN = "dug-in"

    SAFE_COLONY = "safe-colony"
    PROJECT = "project"
    TRACTOR = "tractor"
    CREW_SAFETY = "crew-safety"

    SELF_DESTRUCT = "self-destruct"

    IMMUNE = "immune"
    STORM_PROOF = "storm-proof"
    SWARM = "swarm"
    AMBUSHED = "ambushed"
    BEFRIEND = "befriend"
    RAZE = "raze"
    DEVOUR = "devour"

    AIM_AT_THREATS = "aim-at-threats"
    AIM_AT_SMALLEST = "aim-at-smallest"
    AIM_AS_BOT = "aim-as-bot"
    SWALLOW = "swallow"
    RETREAT_OUTWEIGHED = "retreat-outweighed"
    RETREAT_DAMAGED = "retreat-damaged"
    STAND_FAST = "stand-fast"
    CHECK_MORALE = "check-morale"
    HIDE_UNLESS_DEARER = "hide-unless-dearer"
    HIDE_FROM_DEARER = "hide-from-dearer"
    HALF_SWEEP = "half-sweep"
    NO_SPLIT = "no-split"
    IDLE_SCANNER = "idle-scanner"
    UNCOUNTED = "uncounted"
    KEEPS_DEFENSE = "keeps-defense"
    MARK_GROUPS = "mark-groups"
    DETONATION = "detonation"


AIMS = (Special.SWALLOW, Special.AIM_AS_BOT, Special.AIM_AT_SMALLEST, Special.AIM_AT_THREATS)
"""The ways in which a force picks its own targets. The first that a Group has is used."""
BOOK_RETREATS = (Special.RETREAT_OUTWEIGHED, Special.CHECK_MORALE, Special.STAND_FAST)


class Units(Data, frozen=True, kw_only=True):
    """Picks out units. Every key that is given must fit."""

    code: Names = ()
    """A type's code or name, which covers its X and Advanced versions, and for CV the BV."""
    but: Names = ()
    kind: Annotated[tuple[UnitKind, ...], Meta(max_length=len(UnitKind))] = ()
    trait: Trait | None = None
    tech: Tech | None = None
    hull: Span | None = None
    cost: Span | None = None
    weapon_class: WeaponClass | None = None
    boarding: bool | None = None
    alternate: bool | None = None
    cloaked: bool | None = None
    matched: bool | None = None
    """The enemy's best Scanner just equals its cloak."""
    chosen: bool = False
    force: Force | None = None
    prize: bool | None = None
    but_force: Force | None = None


ANY = Units()


class Facing(Data, frozen=True, kw_only=True):
    """What the enemy's line must be as a round opens. Every key that is given must fit."""

    only: Units = ANY
    types: Annotated[int, Meta(ge=0, le=20)] = 0
    """At least this many types of ship that can harm the card's owner."""
    ships: Annotated[int, Meta(ge=0, le=300)] = 0
    """At least this many ships that could hit it without the effect."""
    no_larger: bool = False


class Limits(Data, frozen=True, kw_only=True, tag_field="type"):
    """Whom an effect is for, and when. Every type of effect has these keys."""

    on: Affects = Affects.OWN
    units: Units = ANY
    against: Units = ANY
    host: Units = ANY
    """What the Group that carries the card must be."""
    one_ship: bool = False
    roll: Annotated[tuple[Roll, ...], Meta(max_length=len(Roll))] = (Roll.SPACE,)
    role: Literal["attacker", "defender"] | None = None
    rounds: Span | None = None
    since: Span | None = None
    """Rounds after the card was played, where 0 is that round."""
    terrain: Terrain | None = None
    open_space: bool = False
    planet: bool = False
    despite_terrain: bool = False
    mode: Mode = ""
    unless: Annotated[str, Meta(max_length=64)] = ""
    """The name of a card that keeps this effect off the Groups that have it."""
    facing: Facing | None = None
    research: Annotated[int, Meta(ge=0, le=15)] = 0
    """The Research Points that some ship of its owner's must show."""
    colony: Force | None = None
    """Only where this force has the colony."""
    but_colony: Force | None = None


Ignored = int | str | bool | None
"""A key of another type of effect. It has never done anything, but stored libraries may have it."""


class _Fitting(Limits, frozen=True, kw_only=True):
    """Apart from `Refit` only so that this key is written after the limits, as it is in stored battles."""

    fitted: Tech | None = None
    """Equipment that the refit gives, at level `to`."""


class Refit(_Fitting, frozen=True, tag="refit"):
    """Changes the unit itself, before its tech is capped."""

    stat: Stat | None = None
    amount: Amount = 0
    to: NewValue | WeaponClass | None = None
    trait: Trait | None = None
    mounts: Tech | None = None
    """Equipment that it allows, from level `to` upward."""
    _times: Ignored = field(default=None, name="times")
    _least: Ignored = field(default=None, name="least")
    _most: Ignored = field(default=None, name="most")
    _needs: Ignored = field(default=None, name="needs")
    _uses: Ignored = field(default=None, name="uses")
    _each_round: Ignored = field(default=None, name="each_round")


class _StatChange(Limits, frozen=True):
    stat: Stat
    amount: Amount = 0
    to: NewValue | WeaponClass | None = None
    times: Tech | None = None
    """`amount` is for each level of this tech: the unit's own, or for `others` the card's Group's."""
    least: Amount | None = None
    most: Amount | None = None
    _trait: Ignored = field(default=None, name="trait")
    _mounts: Ignored = field(default=None, name="mounts")
    _fitted: Ignored = field(default=None, name="fitted")
    _needs: Ignored = field(default=None, name="needs")
    _uses: Ignored = field(default=None, name="uses")
    _each_round: Ignored = field(default=None, name="each_round")


class SetStat(_StatChange, frozen=True, tag="set"):
    """Replaces a number. Of several, the highest counts."""


class AddToStat(_StatChange, frozen=True, tag="add"):
    """Changes a number, once it has been set."""


class SpecialEffect(Limits, frozen=True, tag="special"):
    """A rule that is not a number. `specials/registry.py` lists the names."""

    amount: Amount = 0
    to: NewValue | None = None
    times: Tech | None = None
    name: Annotated[str, Meta(max_length=64)] = ""
    needs: Annotated[int, Meta(ge=0, le=10)] = 0
    """For a special that depends on a die: the highest face that works."""
    uses: Annotated[int, Meta(ge=0, le=20)] = 0
    """How often it can be used, all in one round. 0 is no limit."""
    each_round: bool = False
    _stat: Ignored = field(default=None, name="stat")
    _least: Ignored = field(default=None, name="least")
    _most: Ignored = field(default=None, name="most")
    _trait: Ignored = field(default=None, name="trait")
    _mounts: Ignored = field(default=None, name="mounts")
    _fitted: Ignored = field(default=None, name="fitted")


StatEffect = SetStat | AddToStat
Effect = Refit | StatEffect | SpecialEffect
MOST_EFFECTS = 24
Effects = Annotated[tuple[Effect, ...], Meta(max_length=MOST_EFFECTS)]


def subject(effect: Effect) -> str | None:
    """Return the special's name, or the stat that the effect changes."""
    return effect.name if isinstance(effect, SpecialEffect) else effect.stat


def within(number: int, span: tuple[int, ...] | None) -> bool:
    return span is None or span[0] <= number <= span[1]
