"""The options of `odds`. The rules are imported only once it is run."""

from enum import StrEnum
from typing import Annotated

import typer

from bot.space_empires.rules.enums import Terrain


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
    fights: Annotated[int | None, typer.Option(min=1, max=10_000_000, help="Play just so many.")] = None,
    seed: Annotated[int | None, typer.Option(help="For the dice of any fights that are played.")] = None,
    workers: Annotated[int, typer.Option(min=1, max=60, help="Processes for --fights.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    card: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A Scenario card, by name or number. Repeatable.")
    ] = None,
) -> None:
    """Space Empires chances: exact for a small fight, and otherwise to within a point."""
    from bot.cli import matchups

    match = matchups.read(attacker, defender, terrain or (), colony, assault, not no_experience, card or ())
    matchups.read_back(match, not no_experience, as_json)
    matchups.report(matchups.find(match, fights, seed, workers), as_json)
