"""The options of `odds`. The rules are imported only once it is run."""

from enum import StrEnum
from typing import Annotated

import typer

from bot.space_empires.rules.enums import Terrain


class FleetPlan(StrEnum):
    BOMBARD = "bombard"
    INVADE = "invade"
    BOTH = "both"


def odds(
    attacker: Annotated[str, typer.Argument(help='A fleet, such as "3 CA a2 d1, 2 CV, 6 F2".')],
    defender: Annotated[str, typer.Argument(help="With a colony, it can be empty or only a garrison.")] = "",
    terrain: Annotated[list[Terrain] | None, typer.Option(case_sensitive=False, help="Repeatable.")] = None,
    colony: Annotated[
        int | None,
        typer.Option(metavar="CP", min=0, max=30, help="0, 1, 3 or 5, or a Homeworld's, in fives."),
    ] = None,
    assault: Annotated[
        FleetPlan | None,
        typer.Option(
            case_sensitive=False,
            help="By default, bombard as needed and invade. Only bombard lets a Titan fire.",
        ),
    ] = None,
    no_experience: Annotated[bool, typer.Option("--no-experience", help="Play without experience.")] = False,
    fights: Annotated[
        int | None, typer.Option(min=1, max=10_000_000, help="Play just so many instead.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="For the dice. By default it is fixed, or random with --fights.")
    ] = None,
    workers: Annotated[
        int, typer.Option(min=1, max=60, help="Processes for --fights. They do not change the result.")
    ] = 1,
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
