"""The table in docs/commands.md. Run this module to rewrite it."""

import re
from pathlib import Path

from discord import app_commands

from cogs.interactions.features import Registry
from cogs.interactions.router import discord_commands
from cogs.tree import FEATURES

ROOT = Path(__file__).parents[2]

REGISTRY = Registry(FEATURES)
COMMANDS = discord_commands(REGISTRY)
LEAVES = [
    leaf
    for top in COMMANDS
    for leaf in (top.walk_commands() if isinstance(top, app_commands.Group) else [top])
    if isinstance(leaf, app_commands.Command)
]


def reference():
    def options(leaf):
        return " ".join(f"`{one.name}`" if one.required else f"[`{one.name}`]" for one in leaf.parameters)

    return [f"| `/{leaf.qualified_name}` | {options(leaf)} | {leaf.description} |" for leaf in LEAVES]


if __name__ == "__main__":
    page, table = ROOT / "docs/commands.md", "".join(f"{row}\n" for row in reference())
    text = re.sub(r"(^\| `/.*\n)+", lambda _: table, page.read_text(encoding="utf-8"), flags=re.MULTILINE)
    page.write_text(text, encoding="utf-8")
