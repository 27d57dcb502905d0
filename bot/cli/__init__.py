"""The `starmarshal` command. Each subcommand imports what it needs, so that the small ones start quickly."""

import sys
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.odds import odds
from bot.rules.core.refusals import Refusal

app = typer.Typer(
    help="A Discord bot that referees Burn Bryte and Space Empires 4X battles.",
    no_args_is_help=True,
    add_completion=False,
    # Typer's own tracebacks can print local variables, and one of them is the token.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(odds)

File = Annotated[Path, typer.Argument(exists=True, dir_okay=False, metavar="FILE")]


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        print(f"starmarshal {metadata.version('starmarshal')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command()
def run() -> None:
    """Connect to Discord. Settings come from the environment or .env."""
    from bot.cli.hosting import serve

    serve()


@app.command()
def sandbox(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default, any free one.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page, as it does by default.")] = True,
) -> None:
    """Play the real bot in a local Discord-like page. It needs no token, and keeps nothing."""
    import asyncio

    try:
        from bot.cli.sandbox import serve
    except ModuleNotFoundError as error:
        raise Refusal(
            f"The sandbox needs {error.name}.", 'Use make sandbox, or pip install ".[sandbox]" in a checkout.'
        ) from None
    with suppress(KeyboardInterrupt):  # How Ctrl+C arrives on Windows.
        asyncio.run(serve(port, browser))


@app.command()
def demo(
    out: Annotated[
        Path, typer.Option(file_okay=False, metavar="DIR", help="Each scenario gets a folder in it.")
    ],
    seed: Annotated[int, typer.Option(help="For the dice.")] = 1,
    scenario: Annotated[str | None, typer.Option(help="Play only this one.")] = None,
) -> None:
    """Let the autopilot play the bundled scenarios, and write round-NN.png, log.md and battle.json."""
    import asyncio

    from bot.cli.records import play_demos

    asyncio.run(play_demos(out, seed, scenario))


@app.command()
def replay(
    file: File,
    out: Annotated[
        Path | None, typer.Option(file_okay=False, metavar="DIR", help="Redraw it in this folder.")
    ] = None,
) -> None:
    """Check every die of an exported battle. Exits with 1 on a mismatch or a gap."""
    from bot.cli.records import check_dice

    check_dice(file, out)


@app.command()
def check(file: File) -> None:
    """Check a homebrew file against the bundled library."""
    from bot.cli.records import check_homebrew

    check_homebrew(file)


@app.command()
def status(as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """Count guilds, live battles, owed posts and disk, and show the running bot's delays."""
    from bot.cli import data_folder

    data_folder.status(as_json)


@app.command()
def backup(folder: Annotated[Path, typer.Argument(file_okay=False, metavar="DIR")]) -> None:
    """Copy every guild's data, even while the bot runs. The copy can serve as DATA_DIR."""
    from bot.cli import data_folder

    data_folder.back_up(folder)


@app.command()
def restore(
    folder: Annotated[Path, typer.Argument(exists=True, file_okay=False, metavar="DIR")],
    guild: Annotated[int | None, typer.Option(metavar="ID", help="Only this server.")] = None,
) -> None:
    """Put a backup's guilds in place of those in DATA_DIR. The bot must be stopped."""
    from bot.cli import data_folder

    data_folder.restore(folder, guild)


@app.command()
def forget(
    member: Annotated[int, typer.Argument(min=1, max=2**63 - 1, metavar="USER_ID")],
    guild: Annotated[int | None, typer.Option(metavar="ID", help="Only in this server.")] = None,
) -> None:
    """Erase a person, as /privacy forget does, from every server. The bot must be stopped."""
    import asyncio

    from bot.cli import data_folder

    asyncio.run(data_folder.forget(member, guild))


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # The terminal may lack a name's letters.
    try:
        app(prog_name="starmarshal")
    except (Refusal, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
