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

Give `/help` a card's name or Card Manifest number to see what the bot does with it.
[Cards](space-empires-cards.md) says how to use them.
`python -m tests.space_empires.cards.reference` writes this page from the library.
"""
STATUSES = PLAYED, OUTSIDE, NOT_COVERED = "Played in battle", "No effect in battle", "Not covered"


def status(card):
    return PLAYED if card.covered else OUTSIDE if card.outside else NOT_COVERED


def section(kind, cards):
    names = {one: sorted(card.name for card in cards if status(card) == one) for one in STATUSES}
    lines = [f"**{one}:** {', '.join(listed)}.\n" for one, listed in names.items() if listed]
    return "\n".join([f"## {KINDS[kind]}\n", *lines])


def page():
    cards = bundled("space-empires", Content).cards
    by_kind = {kind: [card for card in cards if card.kind is kind] for kind in CardKind}
    return "\n".join([OPENING, *(section(kind, found) for kind, found in by_kind.items() if found)])


def files_page():
    rows = "".join(f"| `{name}` | {special.does} |\n" for name, special in DEFINITIONS.items())
    text = FILES_PAGE.read_text(encoding="utf-8")
    return re.sub(r"(?m)^(\| Special \|.*\n.*\n)(\|.*\n)*", lambda table: table[1] + rows, text)


if __name__ == "__main__":
    FILES_PAGE.write_text(files_page(), encoding="utf-8")
    PAGE.write_text(page(), encoding="utf-8")
