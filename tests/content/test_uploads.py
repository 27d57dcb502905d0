"""Text and workbooks as people save them."""

import datetime
import io
import zipfile

import pytest
from openpyxl import Workbook

from bot.content.decoding import decode
from bot.content.workbooks import sheets
from bot.rules.core.refusals import BadContent, PastLimit


def workbook(**named):
    book, saved = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in named.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for place, value in rows.items() if isinstance(rows, dict) else ():
            sheet[place] = value
        for row in rows if isinstance(rows, list) else ():
            sheet.append(row)
    book.active = len(named) - 1
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("text", ["é", "3 × CA – Zoë’s", "Type;Count\r\nCA;3\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_the_same_however_it_is_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_an_empty_file_is_empty_text():
    assert decode(b"") == decode(b"\xef\xbb\xbf") == ""


def test_big_endian_text_and_emoji_are_read():
    assert decode("\ufeff🚀 艦隊".encode("utf-16-be")) == decode("🚀 艦隊".encode()) == "🚀 艦隊"


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0", b"\xd0\xcf\x11\xe0\0\0", b"\x81\x8d\x8f\xff"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(BadContent, match="not text"):
        decode(data)


def test_sheets_become_rows_with_the_open_one_first():
    data = workbook(
        Notes=[["Turn 4"]],
        Empty=[],
        Hidden=[["x"]],
        Fleet={"B3": "Type", "D3": "Count", "B5": "Battle\ncruiser", "D5": 3.0},
    )
    assert list(sheets(data).items()) == [("Fleet", "Type\tCount\nBattle cruiser\t3"), ("Notes", "Turn 4")]


def test_merged_cells_are_repeated_and_hidden_rows_left_out():
    book, saved = Workbook(), io.BytesIO()
    for row in (["Title"], [], ["CA", 3, 1], [None, 2], ["BB", 1], ["DD", 4, 1]):
        book.active.append(row)
    for cells in ("A1:D2", "A3:A4", "C3:D4"):
        book.active.merge_cells(cells)
    book.active.row_dimensions[5].hidden = True
    book.save(saved)
    rows = [line.split() for line in sheets(saved.getvalue())["Sheet"].splitlines()]
    assert rows == [["Title"], ["CA", "3", "1", "1"], ["CA", "2", "1", "1"], ["DD", "4", "1"]]


def test_a_date_is_never_taken_for_numbers():
    assert sheets(workbook(Fleet=[["CA", datetime.date(2026, 2, 1)]]))["Fleet"].startswith("CA\tdate 2026")


def test_a_formula_with_no_saved_result_is_not_taken_for_a_blank():
    with pytest.raises(BadContent, match="B1 is a formula"):
        sheets(workbook(Fleet=[["CA", "=1+2"]]))


def zipped(content):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", content)
    return saved.getvalue()


def test_a_workbook_past_a_limit_is_refused():
    with pytest.raises(PastLimit, match="2 MB when unpacked"):
        sheets(zipped(b" " * 2_000_001))
    with pytest.raises(PastLimit, match="200,000 cells"):
        sheets(workbook(Fleet={f"XFD{row}": 1 for row in range(1, 20)}))


@pytest.mark.parametrize("data", [zipped(b"other"), workbook(Fleet=[["CA"]])[:500]], ids=["zip", "cut"])
def test_a_damaged_workbook_is_refused(data):
    with pytest.raises(BadContent, match="not a workbook"):
        sheets(data)
