"""Every example of fleet notation in the manual, the help and the cards' texts, with the real library."""

import re
import tomllib
from pathlib import Path

import pytest

from bot.rules.core.refusals import BadContent
from bot.space_empires.economy.roster.pasting import paste
from bot.space_empires.economy.sheet.typed import read_orders
from bot.space_empires.rules.notation.parser import parse
from bot.space_empires.rules.units.fleets import write_fleet
from tests.space_empires.economy.desk import Desk
from tests.space_empires.rules.table import CONTENT

ROOT = Path(__file__).parents[3]
SECTIONS = {
    "space-empires.md": ["Fleet notation"],
    "space-empires-solo.md": ["Notation"],
    "space-empires-cards.md": ["Bringing cards", "Playing cards"],
}
NOT_NOTATION = {
    "colony",
    "cards",
    "cards: none",
    "with",
    "track",
    "pace",
    "Type",
    "Count",
    "Counter",
    "Tech",
    "Experience",
    "Crew",
}
ASKED = {"CA1, DD2", "3 CA and 2 DD with Attack 1"}
ROSTER_LINE = re.compile(r".*#\d.* at [A-Z]\w+")
SHEET_LINE = re.compile(r"bid \d.*")
HOSTS = [
    *(f"{group} {{}}" for group in ("3 CA", "SC", "DD", "F", "R", "BD", "SW", "MB", "Tran")),
    *("{} B5-1x2", "DM3 weak to {}", "Type {}", "NPA B6-2x1, {}", "Overconfidence {}, CA", "{}, Type V"),
]
"""Where a word that is not a whole fleet can stand."""
MEANINGS = {
    "3 Cruisers (Attack 2, Vet)": "3 CA a2 veteran",
    "a pack of ten scouts": "10 SC",
    "2 CV w/ 3 Fighter-2s each": "2 CV, 6 F2",
    "Fleet 1 [1 CA] [11 SC]": "1 CA, 11 SC",
    "4 BB Attack-3/Defense-2": "4 BB a3 d2",
    "1 BB 2/1": "1 BB a2 d1",
    "4 DD 1-1-0": "4 DD a1 d1",
    "DD #3 x2": "2 DD #3",
    "DD3 x2": "2 DD #3",
    "DD group 3: 2 ships": "2 DD #3",
    "3 CA with 2 attack": "3 CA a2",
    "3 CA, Attack 2": "3 CA a2",
    "3 CA, 2 DD. Tactics 1": "3 CA, 2 DD t1",
    "Attack 2: 3 CA, 2 DD": "3 CA a2, 2 DD a1",
    "3 CA, 2 DD, all attack 1": "3 CA a1, 2 DD a1",
    "3 CA, 2 DD, a2 on the CAs": "3 CA a2, 2 DD",
    "3 CA C4-1x2": "3 CA",
    "CA: -": "none",
    "Cruisers:": "none",
}


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def spans(text):
    blocks = re.findall(r"```\n(.*?)\n```", text, re.DOTALL)
    return blocks + re.findall(r"`([^`\n]+)`", re.sub(r"```.*?```", "", text, flags=re.DOTALL))


def examples():
    texts = [
        re.search(rf"\n## {title}\n(.*?)\n## ", page(name), re.DOTALL)[1]
        for name, titles in SECTIONS.items()
        for title in titles
    ]
    topics = tomllib.loads((ROOT / "assets/help/space-empires.toml").read_text(encoding="utf-8"))["topics"]
    found = [span for text in (*texts, *(topic["text"] for topic in topics)) for span in spans(text)]
    found += [typed for card in CONTENT.cards for typed in re.findall(r"in the fleet: (.*?)\.", card.text)]
    return sorted(
        {one for one in found if not one.startswith(("/", "--", ".", "starmarshal"))} - NOT_NOTATION
    )


def written(text):
    return write_fleet(parse(text, CONTENT.units, CONTENT.cards))


def reads(text):
    try:
        return written(written(text)) == written(text)
    except BadContent:
        return False


def test_every_example_is_read_alone_or_on_a_group():
    fleets = [one for one in examples() if not (ROSTER_LINE.fullmatch(one) or SHEET_LINE.fullmatch(one))]
    unread = [one for one in fleets if not any(reads(host.format(one)) for host in ("{}", *HOSTS))]
    assert len(fleets) > 150
    assert set(unread) <= ASKED


def test_every_roster_example_is_read_with_its_place():
    desk, lines = Desk(roster=""), list(filter(ROSTER_LINE.fullmatch, examples()))
    read = [paste(desk.books, line, desk.catalogue).books.estate.groups for line in lines]
    assert lines
    assert [groups[-1].place for groups in read] == [line.rpartition(" at ")[2] for line in lines]


def test_every_sheet_example_is_read_as_an_order_for_each_part():
    desk, lines = Desk(), list(filter(SHEET_LINE.fullmatch, examples()))
    assert lines
    for line in lines:
        assert len(read_orders(line, desk.books, desk.catalogue)) == len(line.split(","))


@pytest.mark.parametrize("typed", sorted(ASKED))
def test_the_examples_of_a_question_are_asked_about(typed):
    with pytest.raises(BadContent, match="Did you mean"):
        written(typed)


def test_the_table_of_spellings_means_what_it_says():
    table = re.search(r"\| Written \| Read as \|\n(.*?)\n\n", page("space-empires.md"), re.DOTALL)[1]
    typed = [span for row in table.splitlines() for span in spans(row.split(" | ")[0])]
    assert {one: written(one) for one in typed} == MEANINGS
