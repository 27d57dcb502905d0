"""Space Empires odds: the battle engine itself on standing orders, solved exactly or played many times."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from math import inf
from time import monotonic

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.core.refusals import IllegalChoice
from bot.space_empires.odds import sampling
from bot.space_empires.odds.exact import solve
from bot.space_empires.odds.outcomes import Chances, Tally
from bot.space_empires.odds.pausing import simulated, up_to_the_first_die
from bot.space_empires.odds.size import likely_states
from bot.space_empires.rules.enums import Ending, Terrain
from bot.space_empires.rules.flow.opening_figures import opening_figures
from bot.space_empires.rules.model.orders import Assault
from bot.space_empires.rules.model.state import ATTACKING, Battle
from bot.space_empires.rules.notation.read_back import figures_in_one_line
from bot.space_empires.rules.prompts.fleets.muster import start
from bot.space_empires.rules.units.cards import caveat
from bot.space_empires.rules.units.content import Content, DefendedColony, Scenario
from bot.space_empires.rules.units.fleets import NO_FLEET, Fleet

_USUAL_MARGIN = 0.01
_USUAL_STATES, _MOST_STATES = 8000, 50_000
"""For an exact answer. A finer margin makes sampling dearer and so allows more, as far as 200 MB go."""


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
    terrain, cards = ([given] if isinstance(given, str) else given for given in (terrain, cards))
    try:
        kinds, plan = tuple(map(Terrain, terrain)), Assault(assault)
    except ValueError as error:
        raise IllegalChoice(f"{error}.", f"Use {', '.join(Terrain)}, and bombard, invade or both.") from None
    scenario = Scenario(
        name="odds",
        attacker=attacker.strip() or NO_FLEET,
        defender=defender.strip() or NO_FLEET,
        terrain=kinds,
        colony=None if colony is None else DefendedColony(cp=colony),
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
    battle = up_to_the_first_die(battle)
    if battle.result and battle.result.ending is Ending.PARLEY:
        notes += ("Aliens do not fight this empire, so there is no battle.",)
    return MatchUp(battle, tuple(dict.fromkeys(notes)), fleets, lines)


def play(match: MatchUp, fights: int, seed: int, seconds: float = inf) -> Tally:
    """Play up to `fights`, stopping soon after `seconds` if that comes first."""
    endings = Counter(islice(sampling.fights(match.battle, seed, seconds), max(0, fights)))
    return Tally.of(endings, endings.total(), match.battle.colony is not None)


def chances(match: MatchUp, margin: float = _USUAL_MARGIN, seed: int = 0, seconds: float = inf) -> Chances:
    """Return the exact chances of a small fight, and those of a larger one to within `margin`, at 95%.

    The same question always gets the same answer, unless sampling has to stop after `seconds`.
    """
    if not 0 < margin < 1:
        raise IllegalChoice(f"A margin cannot be {margin}.", "Give a fraction, such as 0.01 for one point.")
    began, battle = monotonic(), simulated(match.battle)
    most = min(_MOST_STATES, _USUAL_STATES * max(1, min(100, _USUAL_MARGIN / margin)) ** 2)
    if likely_states(battle) <= most and (endings := solve(battle, most)):
        return Chances.of(endings, 0, battle.colony is not None)
    return sampling.sample(battle, margin, seed, seconds - (monotonic() - began))
