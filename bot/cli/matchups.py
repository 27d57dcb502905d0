"""Space Empires chances on the command line."""

import json
import re
import sys
from collections.abc import Iterable

from bot.content.library import bundled
from bot.space_empires.battlefield import read_cards
from bot.space_empires.narration import odds as words
from bot.space_empires.odds.outcomes import Outcomes
from bot.space_empires.odds.simulation import MatchUp, chances, match_up
from bot.space_empires.rules.enums import SEATS, Terrain
from bot.space_empires.rules.model.orders import Assault
from bot.space_empires.rules.notation.read_back import GREEN, has_green, in_one_line
from bot.space_empires.rules.units.content import Content


def read(
    attacker: str,
    defender: str,
    terrain: Iterable[Terrain],
    colony: int | None,
    assault: str | None,
    experience: bool,
    cards: Iterable[str],
) -> MatchUp:
    content, table = bundled("space-empires", Content), read_cards(",".join(cards))
    return match_up(
        content, attacker, defender, terrain, colony, assault or Assault.AS_NEEDED, experience, table
    )


def read_back(match: MatchUp, experience: bool, as_json: bool) -> None:
    out = sys.stderr if as_json else sys.stdout
    for seat, fleet, figures in zip(SEATS, match.fleets, match.figures, strict=True):
        print(f"{seat.title()}: {in_one_line(fleet)}", file=out)
        if figures:
            print(f"  {figures}", file=out)
    if table := match.battle.table:
        print(f"Cards: {', '.join(one.name for one in table)}", file=out)
    green = [GREEN] if experience and any(map(has_green, match.fleets)) else []
    for note in (*match.notes, *green):
        print(f"Note: {note}", file=sys.stderr)


def find(match: MatchUp, fights: int | None, seed: int | None, workers: int) -> Outcomes:
    if fights is None:
        return chances(match, seed=seed or 0)
    from bot.cli.fighting import fight  # Its bar and its processes are slow to import.

    return fight(match, fights, seed, workers)


def report(found: Outcomes, as_json: bool) -> None:
    if as_json:
        print(json.dumps(_as_json(found), indent=2))
    else:
        print(re.sub(r"^(###|-#) |\*\*", "", words.odds(found), flags=re.MULTILINE))


def _as_json(found: Outcomes) -> dict[str, float]:
    return {
        "exact": found.exact,
        "fights": found.fights,
        "margin": found.margin,
        "attacker_wins": found.attacker_wins,
        "defender_wins": found.defender_wins,
        "undecided": found.undecided,
        "colony_captured": found.colony_captured,
        "colony_destroyed": found.colony_destroyed,
        "attacker_ships_lost": found.attacker.ships_lost,
        "attacker_cp_lost": found.attacker.cp_lost,
        "defender_ships_lost": found.defender.ships_lost,
        "defender_cp_lost": found.defender.cp_lost,
    }
