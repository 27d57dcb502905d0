"""The card list, and the file reference's table of specials. Run this module to rewrite them."""

import re
from pathlib import Path

from bot.content.library import bundled
from bot.space_empires.rules.specials.registry import DEFINITIONS
from bot.space_empires.rules.units.cards import KINDS
from bot.space_empires.rules.units.content import CardKind, Content

PAGE = Path(__file__).parents[3] / "docs/space-empires-card-list.md"
FILES_PAGE = PAGE.with_name("space-empires-files.md")
OPENING = """# Space Empires card list

Every card that the bot knows, by its Card Manifest number. The descriptions are the project's own, and
say what the bot does. [Cards](space-empires-cards.md) says how to use them.
`python -m tests.space_empires.cards.reference` writes this page from the library.
"""


def row(card):
    name = f"{card.name}: `{card.word}`" if card.word else card.name
    status = "" if card.covered else "*No effect in battle.* " if card.outside else "**Not covered.** "
    return f"| {', '.join(map(str, card.numbers))} | {name} | {status}{card.text} |"


def page():
    cards = sorted(bundled("space-empires", Content).cards, key=lambda card: (card.outside, card.numbers))
    parts = [OPENING]
    for kind in CardKind:
        if rows := [row(card) for card in cards if card.kind is kind]:
            parts.append(
                "\n".join(
                    [f"## {KINDS[kind]}\n", "| Number | Name | In battle |", "|---|---|---|", *rows, ""]
                )
            )
    return "\n".join(parts)


def files_page():
    rows = "".join(f"| `{name}` | {special.does} |\n" for name, special in DEFINITIONS.items())
    text = FILES_PAGE.read_text(encoding="utf-8")
    return re.sub(r"(?m)^(\| Special \|.*\n.*\n)(\|.*\n)*", lambda table: table[1] + rows, text)


if __name__ == "__main__":
    FILES_PAGE.write_text(files_page(), encoding="utf-8")
    PAGE.write_text(page(), encoding="utf-8")
