"""A kept empire, as it stands between battles."""

from collections import Counter
from collections.abc import Iterable

from bot.narration.english import joined, lines, section
from bot.narration.markdown import escape, shorten
from bot.space_empires.rules.model.empires import Empire, Prize

FLEET_GLIMPSE = 120


def empire_sheet(empire: Empire, tech: str, captured: Iterable[Prize]) -> str:
    """`tech` is Markdown."""
    fielded = [f"{one.label} {level}" for one, level in empire.fielded.items() if level > empire.level(one)]
    prizes = Counter(prize.name for prize in captured)
    return lines(
        "### Your empire",
        f"**Tech**: {tech or 'all at the starting levels'}",
        f"**Also fielded in battle**: {', '.join(fielded)}" if fielded else "",
        f"**Cards**: {', '.join(map(escape, empire.cards))}" if empire.cards else "",
        section(
            "Prizes to scrap at a Shipyard", (f"{number} {escape(name)}" for name, number in prizes.items())
        ),
        section(
            "Saved fleets",
            (f"**{escape(one.name)}**: {excerpt(one.notation)}" for one in empire.fleets),
        ),
    )


def excerpt(notation: str) -> str:
    """The start of a fleet as it was typed, on one line of Markdown."""
    groups = (line.strip(" ,;") for line in notation.splitlines())
    return escape(shorten(joined(*groups), FLEET_GLIMPSE))
