"""`odds`: Space Empires chances on the command line."""

import json
import re
import secrets
import sys
from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from random import Random
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from bot.content.library import bundled
from bot.odds.pool import processes
from bot.space_empires.battlefield import read_cards
from bot.space_empires.narration import odds as words
from bot.space_empires.odds.simulation import MatchUp, Tally, match_up, play
from bot.space_empires.rules.enums import SEATS, Terrain
from bot.space_empires.rules.model.orders import Assault
from bot.space_empires.rules.notation.read_back import GREEN, has_green, in_one_line
from bot.space_empires.rules.units.content import Content

BATCH = 250
"""Fights to a seed, so that a run's result does not depend on its number of workers."""


class Plan(StrEnum):
    BOMBARD = "bombard"
    INVADE = "invade"
    BOTH = "both"


def odds(
    attacker: Annotated[str, typer.Argument(help='A fleet, such as "3 CA a2 d1, 2 CV, 6 F2".')],
    defender: Annotated[str, typer.Argument(help="With a colony, it can be empty or only a garrison.")] = "",
    terrain: Annotated[list[Terrain] | None, typer.Option(case_sensitive=False, help="Repeatable.")] = None,
    colony: Annotated[
        int | None, typer.Option(metavar="CP", min=0, max=30, help="The defender's colony.")
    ] = None,
    assault: Annotated[
        Plan | None, typer.Option(case_sensitive=False, help="By default, bombard as needed and invade.")
    ] = None,
    no_experience: Annotated[bool, typer.Option("--no-experience", help="Play without experience.")] = False,
    fights: Annotated[int, typer.Option(min=1, max=10_000_000)] = 10_000,
    seed: Annotated[int | None, typer.Option(help="For a repeatable result.")] = None,
    workers: Annotated[int, typer.Option(min=1, max=60, help="Processes to use.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    card: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A Scenario card, by name or number. Repeatable.")
    ] = None,
) -> None:
    """Space Empires chances, found by playing the battle many times."""
    content = bundled("space-empires", Content)
    cards = read_cards(",".join(card or ()))
    plan = assault or Assault.AS_NEEDED
    match = match_up(content, attacker, defender, terrain or (), colony, plan, not no_experience, cards)
    for seat, fleet, figures in zip(SEATS, match.fleets, match.figures, strict=True):
        print(f"{seat.title()}: {in_one_line(fleet)}", file=sys.stderr if as_json else sys.stdout)
        if figures:
            print(f"  {figures}", file=sys.stderr if as_json else sys.stdout)
    if table := match.battle.table:
        print(f"Cards: {', '.join(one.name for one in table)}", file=sys.stderr if as_json else sys.stdout)
    green = [GREEN] if not no_experience and any(map(has_green, match.fleets)) else []
    for note in (*match.notes, *green):
        print(f"Note: {note}", file=sys.stderr)
    tally = Tally()
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        bar = progress.add_task("Fighting", total=fights)
        for part in _batches(match, fights, secrets.randbits(32) if seed is None else seed, workers):
            tally += part
            progress.update(bar, completed=tally.fights)
    if as_json:
        print(json.dumps(_report(tally), indent=2))
    else:
        print(re.sub(r"^(###|-#) |\*\*", "", words.odds(tally), flags=re.MULTILINE))


def _batches(match: MatchUp, fights: int, seed: int, workers: int) -> Iterator[Tally]:
    sizes = [min(BATCH, fights - done) for done in range(0, fights, BATCH)]
    seeder = Random(seed)
    seeds = [seeder.getrandbits(64) for _ in sizes]
    if workers == 1:
        yield from map(partial(play, match), sizes, seeds)
        return
    pool = processes(workers)
    try:
        yield from pool.map(partial(play, match), sizes, seeds)
    finally:
        pool.shutdown(cancel_futures=True)


def _report(tally: Tally) -> dict[str, float]:
    return {
        "fights": tally.fights,
        "margin": tally.margin,
        "attacker_wins": tally.attacker_wins,
        "defender_wins": tally.defender_wins,
        "undecided": tally.undecided,
        "colony_captured": tally.colony_captured,
        "colony_destroyed": tally.colony_destroyed,
        "attacker_ships_lost": tally.attacker.ships_lost,
        "attacker_cp_lost": tally.attacker.cp_lost,
        "defender_ships_lost": tally.defender.ships_lost,
        "defender_cp_lost": tally.defender.cp_lost,
    }
