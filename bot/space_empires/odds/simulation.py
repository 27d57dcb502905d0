"""Space Empires odds: the battle engine itself, played many times on standing orders."""

from collections import Counter
from collections.abc import Iterable
from time import monotonic

from msgspec import Struct, field
from msgspec.structs import replace

from bot.odds.margin import margin_of
from bot.rules.core.dice import FastDice
from bot.rules.core.refusals import IllegalChoice, NotOffered
from bot.space_empires.odds.pausing import simulated, up_to_the_first_die
from bot.space_empires.rules.combat.retreat import may_leave
from bot.space_empires.rules.enums import OWNER_SEATS, Fate, Phase, Stance, Terrain, UnitKind
from bot.space_empires.rules.flow.forces import Drawn, is_undrawn, place_counters, roll_counters
from bot.space_empires.rules.flow.opening_figures import opening_figures
from bot.space_empires.rules.flow.stages import advance
from bot.space_empires.rules.model.orders import Assault, Retreat
from bot.space_empires.rules.model.state import ATTACKING, DEFENDING, Battle, Stage
from bot.space_empires.rules.model.views import View
from bot.space_empires.rules.notation.read_back import figures_in_one_line
from bot.space_empires.rules.prompts.muster import start
from bot.space_empires.rules.ruleset import RULES
from bot.space_empires.rules.units.cards import caveat
from bot.space_empires.rules.units.content import Colony, Content, Scenario
from bot.space_empires.rules.units.fleets import NO_FLEET, Fleet
from bot.space_empires.rules.view.build import counts_as_loss

_SHIPS = frozenset((UnitKind.SHIP, UnitKind.FIGHTER, UnitKind.FIXED, UnitKind.NON_COMBAT))


class SideTally(Struct, frozen=True):
    """One side's totals over all the fights."""

    wins: int = 0
    """Of the space battle."""
    ships_lost: int = 0
    cp_lost: int = 0
    """Troops included."""
    survivors: dict[int, int] = {}
    """How many fights ended with each number of ships left, counting those that retreated and prizes."""

    def __add__(self, other: "SideTally") -> "SideTally":
        return SideTally(
            self.wins + other.wins,
            self.ships_lost + other.ships_lost,
            self.cp_lost + other.cp_lost,
            dict(sorted((Counter(self.survivors) + Counter(other.survivors)).items())),
        )


class Prospects(Struct, frozen=True):
    """What one side can expect of one fight."""

    wins: float
    ships_lost: float
    cp_lost: float
    survivors: tuple[float, ...]
    """The chance of ending with 0, 1, 2... ships."""


class Tally(Struct, frozen=True):
    """Counts, which add up across workers from `Tally()`. The properties are fractions of `fights`."""

    fights: int = 0
    attacker_totals: SideTally = field(default_factory=SideTally)
    defender_totals: SideTally = field(default_factory=SideTally)
    captures: int = 0
    destructions: int = 0
    has_colony: bool = False

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.fights + other.fights,
            self.attacker_totals + other.attacker_totals,
            self.defender_totals + other.defender_totals,
            self.captures + other.captures,
            self.destructions + other.destructions,
            self.has_colony or other.has_colony,
        )

    @property
    def attacker(self) -> Prospects:
        return self._prospects(self.attacker_totals)

    @property
    def defender(self) -> Prospects:
        return self._prospects(self.defender_totals)

    @property
    def attacker_wins(self) -> float:
        return self._share(self.attacker_totals.wins)

    @property
    def defender_wins(self) -> float:
        return self._share(self.defender_totals.wins)

    @property
    def undecided(self) -> float:
        return self._share(self.fights - self.attacker_totals.wins - self.defender_totals.wins)

    @property
    def colony_captured(self) -> float:
        return self._share(self.captures)

    @property
    def colony_destroyed(self) -> float:
        return self._share(self.destructions)

    @property
    def margin(self) -> float:
        """The widest 95% margin among the chances."""
        counts = (self.attacker_totals.wins, self.defender_totals.wins, self.captures, self.destructions)
        return max(margin_of(count, self.fights) for count in counts)

    def _share(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0

    def _prospects(self, totals: SideTally) -> Prospects:
        most = max(totals.survivors, default=0)
        return Prospects(
            self._share(totals.wins),
            self._share(totals.ships_lost),
            self._share(totals.cp_lost),
            tuple(self._share(totals.survivors.get(ships, 0)) for ships in range(most + 1)),
        )


class MatchUp(Struct, frozen=True):
    """A battle that waits for nobody, ready to be copied and played."""

    battle: Battle
    notes: tuple[str, ...] = ()
    """Where a typed fleet was not taken as written, such as capped tech."""
    fleets: tuple[Fleet, ...] = ()
    """The attacker's and the defender's, as they were read, if they were typed."""
    figures: tuple[str, ...] = ()
    """For each of those, a line with the figures that its Groups open the battle with."""


def match_up(
    content: Content,
    attacker: str,
    defender: str,
    terrain: Iterable[Terrain | str] = (),
    colony: int | None = None,
    assault: Assault | str = Assault.AS_NEEDED,
    experience: bool = True,
    cards: Iterable[str] = (),
) -> MatchUp:
    """Two typed fleets on the default orders of a battle, but for any `assault` that is given.

    A fleet that is written as a solo opponent retreats as its book says.
    """
    try:
        kinds, plan = tuple(map(Terrain, terrain)), Assault(assault)
    except ValueError as error:
        raise IllegalChoice(f"{error}.", f"Use {', '.join(Terrain)}, and bombard, invade or both.") from None
    scenario = Scenario(
        name="odds",
        attacker=attacker.strip() or NO_FLEET,
        defender=defender.strip() or NO_FLEET,
        terrain=kinds,
        colony=None if colony is None else Colony(cp=colony),
        experience=experience,
        cards=tuple(cards),
    )
    battle = start(content, scenario)
    fleets = tuple(side.fleet for side in battle.sides if side.fleet)
    notes = tuple(note for fleet in fleets for note in fleet.notes)
    notes += tuple(f"{card.name} {caveat(card)}." for card in battle.table if caveat(card))
    figures = opening_figures(battle, dict(enumerate(fleets)))
    battle = simulated(battle)
    battle.units = ()
    for side in battle.sides:
        side.ready = True
    invader = battle.sides[ATTACKING]
    invader.orders = replace(invader.orders, assault=plan, titan=plan is Assault.BOMBARD)
    lines = tuple(figures_in_one_line(fleet, figures[side]) for side, fleet in enumerate(fleets))
    return MatchUp(up_to_the_first_die(battle), tuple(dict.fromkeys(notes)), fleets, lines)


def can_retreat(view: View) -> bool:
    """Whether retreating is worth comparing with fighting on, for the side whose view this is."""
    if view.seat not in OWNER_SEATS or view.phase not in (Phase.APPROACH, Phase.SPACE):
        return False
    battle = RULES.assume(view)
    return any(may_leave(battle, group) for group in battle.line_of(OWNER_SEATS.index(view.seat)))


def from_here(view: View, retreat: bool = False) -> MatchUp:
    """The rest of a battle, as far as a view shows it.

    The view's own side keeps its other orders, and fights to the end or retreats as soon as it can.
    Orders that it cannot see are taken to be the defaults.
    """
    if view.phase is Phase.MUSTER:
        raise NotOffered("The fleets are not revealed yet.", "Ask again once they are, or use /odds fleets.")
    if view.phase is Phase.OVER:
        raise NotOffered("This battle is over.", "Try another with /odds fleets.")
    battle = simulated(RULES.assume(view))
    if (viewer := battle.owner_at(view.seat)) is not None:
        side = battle.owner(viewer)
        side.retreating = retreat
        side.orders = replace(
            side.orders,
            retreat=Retreat.NOW if retreat else Retreat.NEVER,
            withdraw=(),
            cloak=Stance.WITHDRAW if retreat else side.orders.cloak,
        )
    return MatchUp(battle)


def _unrevealed(battle: Battle) -> list[int]:
    """Return how many ships each side has that never became Groups."""
    ships = [0, 0]
    for number in battle.owners:
        owner = battle.owner(number)
        squadrons = (*(owner.fleet.squadrons if owner.fleet else ()), *owner.fled)
        ships[number % 2] += sum(one.count for one in squadrons if one.design.unit.kind in _SHIPS)
    return ships


def _drawn(battle: Battle, openings: dict[Drawn, Battle], dice: FastDice) -> Battle:
    """Return the battle with its aliens drawn. Each draw that comes up is set up only once."""
    drawn = roll_counters(battle, dice, None)
    if drawn not in openings:
        place_counters(opening := battle.copy(), drawn)
        openings[drawn] = up_to_the_first_die(opening)
    return openings[drawn]


def play(match: MatchUp, fights: int, seed: int, seconds: float = float("inf")) -> Tally:
    """Play up to `fights`, stopping soon after `seconds` if that comes first."""
    dice, deadline, prepared = FastDice(seed), monotonic() + seconds, simulated(match.battle)
    endings: Counter[tuple[int | None, Fate, int, int]] = Counter()
    ships_lost, cp_lost = [0, 0], [0, 0]
    unrevealed, mustering = _unrevealed(prepared), prepared.stage is Stage.MUSTER
    _ = prepared.figures  # Every copy then starts with them.
    openings: dict[Drawn, Battle] | None = {} if mustering and is_undrawn(prepared) else None
    for _ in range(fights):
        battle = (prepared if openings is None else _drawn(prepared, openings, dice)).copy()
        advance(battle, dice, None)
        left = _unrevealed(battle) if mustering else unrevealed.copy()
        for group in battle.groups:
            unit, side = group.design.unit, group.side
            if ship := unit.kind in _SHIPS:
                left[side] += group.count + group.retreated
            if group.lost and counts_as_loss(group):
                ships_lost[side] += group.lost if ship else 0
                cp_lost[side] += group.lost * unit.cost
        endings[battle.space_winner, battle.fate, left[ATTACKING], left[DEFENDING]] += 1
        if monotonic() > deadline:
            break

    winners: Counter[int | None] = Counter()
    fates: Counter[Fate] = Counter()
    survivors: tuple[Counter[int], Counter[int]] = (Counter(), Counter())
    for (winner, fate, attackers, defenders), times in endings.items():
        winners[winner] += times
        fates[fate] += times
        survivors[ATTACKING][attackers] += times
        survivors[DEFENDING][defenders] += times
    attacker, defender = (
        SideTally(winners[side], ships_lost[side], cp_lost[side], dict(survivors[side]))
        for side in (ATTACKING, DEFENDING)
    )
    colony = prepared.colony is not None
    destroyed = fates[Fate.DESTROYED] + fates[Fate.SHATTERED] if colony else 0
    return Tally(endings.total(), attacker, defender, fates[Fate.CAPTURED], destroyed, colony)
