"""The books in words, as a spreadsheet and as a chart."""

from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

import pytest
from msgspec.structs import replace
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from bot.space_empires.economy.intelligence import Intelligence, record
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.model.ledger import Account, Line, Page, Purse
from bot.space_empires.economy.roster import battles, changes
from bot.space_empires.economy.sheet import editing
from bot.space_empires.narration import books as words
from bot.space_empires.render.economy_chart import draw_economies, lay_out_economies
from bot.space_empires.render.workbook import workbook
from tests.render.plans import faults, names
from tests.space_empires.economy.desk import Desk
from tests.space_empires.economy.test_intelligence import seen


def plain(markdown):
    return markdown.replace("\\", "").splitlines()


def listed(desk):
    estate, catalogue = desk.estate, desk.catalogue
    return f"{words.totals(estate, catalogue)}\n{words.by_place(words.in_order(estate), catalogue)}"


def test_a_roster_is_listed_by_place():
    desk = Desk("3 CA#2 a1 veteran at Vega\nHomeworld: 2 MS, 4 SY\nSC")
    desk.books = battles.enter(desk.books, desk.ids("CA"), 1)
    assert plain(listed(desk)) == [
        "5 Groups · 10 units · maintenance 7",
        "**Homeworld**", "- SY#1 ×4 a1", "- MS#1, MS#2",
        "**Vega**", "- CA#2 ×3 a1 veteran · *in battle*",
        "**No place given**", "- SC#1",
    ]  # fmt: skip


def test_a_sheet_shows_what_is_left_first_and_names_the_cards_that_it_leaves_out():
    desk = Desk("Homeworld: 4 SY, 3 SC", "Homeworld 30; Vega 1 piped", ["Hive Mind"], saved=4)
    desk.open().type("bid 2, Size 2, 2 DD")
    assert plain(words.sheet(desk.books, desk.worked)) == [
        "### Economic Phase 1", "**Left: 3 CP**",
        "- Saved: 4 CP", "- Colonies: +31 CP", "- Pipelines: +1 CP", "- Maintenance: −3 CP", "- Bid: −2 CP",
        "**To spend: 31 CP**", "- Ship Size 2: −10 CP", "- 2 DD → DD#1 at Homeworld: −18 CP",
        "-# Shipyard capacity used: Homeworld 2 of 4.",
        "**Not on this sheet: adjust it if need be**", "- Hive Mind",
    ]  # fmt: skip
    desk.books = editing.remove(desk.books, [1])
    assert "**2 Destroyer** is passed over. The Destroyer needs Ship Size 2" in words.sheet(
        desk.books, desk.worked
    )


def test_a_players_words_stay_text_in_every_message():
    desk = Desk("SY", "**@everyone**: 5")
    desk.books = changes.move(desk.books, desk.ids("SY"), "**@everyone**")
    desk.open().type("+1 CP **@everyone**")
    texts = [
        listed(desk),
        words.colonies(desk.estate),
        words.sheet(desk.books, desk.worked),
    ]
    texts.append(words.page(desk.close().books.pages[0]))
    assert all("everyone" in text and "@everyone" not in text and "**@" not in text for text in texts)


def test_intelligence_is_dated():
    [rival] = record(Intelligence(), 5, "Ann", replace(seen("2 CA a1", 1), turn=4)).rivals
    assert plain(words.intelligence(rival, Desk().catalogue))[-2:] == [
        "**Turn 4 · Vega** · <t:1001:R>",
        "- CA ×2 a1",
    ]


def test_the_workbook_has_a_sheet_for_each_empire_whose_figures_add_up():
    desk = Desk().open().type("bid 2, 2 SC").close().open().close()
    titles = ["Ann", "ann", "[a/b]:*?", "History", "'", "x" * 64]
    book = load_workbook(BytesIO(workbook([(title, desk.books) for title in titles], desk.catalogue)))
    assert book.sheetnames == ["Ann", "ann 2", "a b", "History 2", "Empire", "x" * 26 + "…"]
    rows = list(book["Ann"].iter_rows(values_only=True))
    closings = [row[6] for row in rows if row[1] == "Closing"]
    assert closings == [16, 44] and sum(row[3] or 0 for row in rows[2 : rows.index((None,) * 9)]) == 44
    assert sha256(rows[-1][3].encode()).hexdigest() == rows[-1][2] == desk.books.pages[1].seal


@pytest.mark.parametrize("text", ["=1+1", "+A1", "@SUM(A1)", "#N/A", "007", "_x0041_"])
def test_a_players_words_stay_text_in_the_workbook(text):
    desk = Desk("SC")
    data = workbook([(text, changes.move(desk.books, desk.ids("SC"), text))], desk.catalogue)
    sheet = load_workbook(BytesIO(data)).worksheets[0]
    assert [
        cell.data_type for row in sheet.iter_rows() for cell in row if unescape(str(cell.value)) == text
    ] == ["s", "s"]
    assert b"<f>" not in ZipFile(BytesIO(data)).read("xl/worksheets/sheet1.xml")


def economy(phases, growth):
    def page(phase):
        lines = (
            Line(Account.INCOME, change=Purse(30 + growth * phase)),
            Line(Account.RESEARCH, change=Purse(-growth)),
        )
        return Page(phase=phase, lines=lines, fleet=growth * phase**2)

    return Books(pages=tuple(map(page, range(1, phases + 1))))


@pytest.mark.parametrize(("empires", "phases"), [(1, 0), (2, 1), (3, 11), (8, 60)])
def test_nothing_on_the_chart_overlaps(empires, phases):
    assert not faults(lay_out_economies([("W" * 64, economy(phases, 9 * n)) for n in range(empires)]))


def test_the_chart_and_its_alt_text_name_each_empire():
    empires = [("Ann", economy(4, 5)), ("帝国", economy(0, 1))]
    assert {"Ann", "Empire 2", "Income", "50", "80"} <= set(names(lay_out_economies(empires)))
    assert (
        "Ann: in phase 4, income 50, fleet 80 CP, research 20 in all. 帝国: no phase"
        in draw_economies(empires).alt
    )
