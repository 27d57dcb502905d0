"""The books as a spreadsheet, with a sheet for each empire."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO

from openpyxl import Workbook
from openpyxl.styles import Font, NamedStyle, PatternFill
from openpyxl.worksheet.worksheet import Worksheet

from bot.narration.markdown import shorten
from bot.space_empires.economy.catalogue import Catalogue
from bot.space_empires.economy.model.books import Books
from bot.space_empires.economy.model.ledger import NOTHING, Line, Purse, sealed_text
from bot.space_empires.economy.roster.colonies import describe
from bot.space_empires.economy.roster.roster_lines import write_group

Row = tuple[str | int | None, ...]
_HEADER = ("Phase", "Account", "Entry", "CP", "RP", "LP", "CP held", "RP held", "LP held")
_WIDTHS = (10, 14, 64, 7, 7, 7, 9, 9, 9)
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
"""Excel reads _x0041_ as the letter A."""
_NOT_IN_A_TITLE = re.compile(r"[\\/*?:\[\]]")
_HEADING = "Heading"


def workbook(empires: Sequence[tuple[str, Books]], catalogue: Catalogue) -> bytes:
    """Return an .xlsx file of these named empires. It holds their secrets, but not a sheet that is open."""
    book = Workbook()
    book.add_named_style(NamedStyle(_HEADING, Font(bold=True), PatternFill("solid", fgColor="DDE4F5")))
    if empires:
        book.remove(book.worksheets[0])
    for name, books in empires:
        sheet: Worksheet = book.create_sheet(_title(name, book.sheetnames))
        for at, (row, heading) in enumerate(_rows(name, books, catalogue), 1):
            _write(sheet, at, row, heading)
        for column, width in zip("ABCDEFGHI", _WIDTHS, strict=True):
            sheet.column_dimensions[column].width = width
        sheet.freeze_panes = "A3"
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _title(name: str, taken: Sequence[str]) -> str:
    """Excel allows 31 characters, no two titles that differ only in case, and keeps History for itself."""
    stem = shorten(_NOT_IN_A_TITLE.sub(" ", _NOT_XML.sub(" ", name)), 27).strip(" '") or "Empire"
    used = {title.casefold() for title in (*taken, "History")}
    return next(
        title
        for title in (stem, *(f"{stem} {n}" for n in range(2, len(taken) + 3)))
        if title.casefold() not in used
    )


def _write(sheet: Worksheet, at: int, row: Row, heading: bool) -> None:
    for column, value in enumerate(row, 1):
        if value in (None, ""):
            continue
        cell = sheet.cell(at, column)
        if isinstance(value, str):
            cell.value = _ESCAPE.sub("_x005F_", _NOT_XML.sub(" ", value))
            cell.data_type = "s"  # openpyxl takes =1+1 for a formula, and #N/A for an error.
            if value[0] in "=+-@":
                cell.quotePrefix = True  # It stays text if someone edits the cell.
        else:
            cell.value = value
        if heading:
            cell.style = _HEADING


def _rows(name: str, books: Books, catalogue: Catalogue) -> Iterator[tuple[Row, bool]]:
    """Yield each row, and whether it is a heading."""
    yield (name,), True
    yield _HEADER, True
    for page in books.pages:
        yield from _accounts(page.phase, (*page.entries, *page.lines), page.opening)
        closing = "Carried over, with no sheet handed in" if page.missed else "Carried over"
        yield (page.phase, "Closing", closing, None, None, None, *page.closing.points().values()), True
    yield from _accounts(None, books.entries, books.pages[-1].closing if books.pages else NOTHING)
    estate = books.estate
    tables: dict[Row, list[Row]] = {
        ("Group", "Place", "Tech and cards", "Size"): [
            (group.name, group.place, write_group(group, catalogue), group.size) for group in estate.groups
        ],
        ("Colonies",): [(None, None, describe(colony)) for colony in estate.colonies],
        ("Tech",): [(None, None, catalogue.label(*level)) for level in catalogue.levels(estate).items()],
        ("Cards",): [(None, None, card) for card in estate.cards],
        ("Phase", None, "Seal", "The text whose SHA-256 it is"): [
            (page.phase, None, page.seal, sealed_text(page.phase, page.salt, page.orders))
            for page in books.pages
        ],
    }
    for header, rows in tables.items():
        if rows:
            yield (), False
            yield header, True
            yield from ((row, False) for row in rows)


def _accounts(phase: int | None, lines: Sequence[Line], held: Purse) -> Iterator[tuple[Row, bool]]:
    for line in lines:
        held += line.change
        changes = (amount or None for amount in line.change.points().values())
        yield (phase, line.account.title(), line.text, *changes, *held.points().values()), False
