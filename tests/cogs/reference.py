"""docs/commands.md, from the slash commands and the command line. Run this module to rewrite it."""

from enum import EnumType
from pathlib import Path
from typing import get_args, get_type_hints

import typer.main
from discord import app_commands

from bot.cli import app
from cogs.interactions.features import Registry
from cogs.interactions.router import discord_commands
from cogs.tree import FEATURES

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs/commands.md"

REGISTRY = Registry(FEATURES)
COMMANDS = discord_commands(REGISTRY)
LEAVES = [
    leaf
    for top in COMMANDS
    for leaf in (top.walk_commands() if isinstance(top, app_commands.Group) else [top])
    if isinstance(leaf, app_commands.Command)
]

OPENING = """# Commands

`python -m tests.cogs.reference` writes this page from the code. What is in brackets can be left out.

## In Discord

Panels, look-ups, exports and refusals are private. The channel sees what happens in a battle or a whole
game, `/roll`, `/crew nova`, narration, called rolls, safety cards, and changes that affect other people,
such as a new GM or a deleted campaign.

`/act` fills the action's fields in the order of its form, and autocomplete names each one. A field that you
leave out takes its default; if it has none, the form opens. For a field that takes several choices, separate
them with commas, or give `-` for none.

| Command | Does |
|---|---|"""
COMMAND_LINE = """
## On the command line

`starmarshal`, or `python -m bot`, with `--version` and `--help`. Bad input exits with 2 and one message.
[Hosting](hosting.md) has the settings.

`odds` takes [fleet notation](space-empires.md#fleet-notation), and shows both fleets as read. With `--json`
those go to standard error, and it prints:

| Keys | Hold |
|---|---|
| `exact`, `fights`, `margin` | The margin is at 95%. Both numbers are 0 if it is exact |
| `attacker_wins`, `defender_wins`, `undecided` | Fractions, of the space battle |
| `colony_captured`, `colony_destroyed` | Fractions |
| `attacker_ships_lost`, `attacker_cp_lost`, `defender_ships_lost`, `defender_cp_lost` | Means |
"""


def slash_row(leaf):
    options = (f"{one.name}:" if one.required else f"[{one.name}:]" for one in leaf.parameters)
    return f"| `/{' '.join([leaf.qualified_name, *options])}` | {leaf.description} |"


def choices(annotation):
    if isinstance(annotation, EnumType):
        return [f"`{one.value}`" for one in annotation]
    return [choice for part in get_args(annotation) for choice in choices(part)]


def usage(param):
    value = param.metavar or param.name.upper()
    if param.param_type_name == "argument":
        return value
    if param.is_flag:
        return " / ".join(param.opts + param.secondary_opts)
    return f"{param.opts[0]} {value}"


def meaning(param, annotation):
    listed = ", ".join(choices(annotation))
    has_default = param.default not in (None, "") and not isinstance(param.default, bool)
    parts = [listed and f"{listed}.", param.help, has_default and f"By default, {param.default}."]
    return " ".join(filter(None, parts))


def subcommand(name, command):
    hints = get_type_hints(command.callback)
    line = " ".join([name, *(usage(one) if one.required else f"[{usage(one)}]" for one in command.params)])
    told = ((usage(one), meaning(one, hints[one.name])) for one in command.params)
    options = "".join(f"- `{typed}`: {does}\n" for typed, does in told if does)
    return "\n".join(
        filter(None, [f"### `{name}`\n", f"`starmarshal {line}`\n", f"{command.help}\n", options])
    )


def page():
    subcommands = typer.main.get_command(app).commands.items()
    return "\n".join(
        [OPENING, *map(slash_row, LEAVES), COMMAND_LINE, *(subcommand(*one) for one in subcommands)]
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
