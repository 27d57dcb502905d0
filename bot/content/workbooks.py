"""Turns the sheets of an .xlsx workbook into rows of text, as if they had been copied and pasted."""

import csv
import io
from collections.abc import Iterator
from contextlib import closing
from typing import Any
from zipfile import ZipFile

from bot.rules.core.refusals import BadContent, PastLimit, Refusal

LARGEST_UNPACKED = 2_000_000
MOST_CELLS = 200_000
"""In all sheets, counting the empty ones above and to the left of any that is used."""

_SMALLER = "Copy the rows that you need into a new workbook."


def is_workbook(data: bytes) -> bool:
    """Return whether a file is a zip, as an .xlsx is, or an old or password-protected workbook."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheets(data: bytes) -> dict[str, str]:
    """Return each visible sheet that is not empty, by name, with the one that was left open first."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            # ZipFile reads no more of a member than the size that it declares.
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise PastLimit(
                    f"The workbook is over {LARGEST_UNPACKED // 10**6} MB when unpacked.", _SMALLER
                )
        return {name: text for name, text in _read(data) if text}
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise BadContent(
            "That file is not a workbook that I can read.", "Save it as .xlsx or CSV."
        ) from error


def _read(data: bytes) -> Iterator[tuple[str, str]]:
    from openpyxl import load_workbook

    with (
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as values,
        closing(load_workbook(io.BytesIO(data), read_only=True, keep_links=False)) as formulas,
    ):
        room = MOST_CELLS
        shown = (sheet for sheet in values.worksheets if sheet.sheet_state == "visible")
        for sheet in sorted(shown, key=lambda sheet: sheet is not values.active):
            rows = []
            for cells, written in zip(_rows(sheet), _rows(formulas[sheet.title]), strict=True):
                if (room := room - max(1, len(cells))) < 0:
                    raise PastLimit(f"The workbook spans more than {MOST_CELLS:,} cells.", _SMALLER)
                rows.append([_text(*pair) for pair in zip(cells, written, strict=True)])
            hidden = _apply_layout(sheet, rows)
            yield sheet.title, _tabbed([row for n, row in enumerate(rows, 1) if any(row) and n not in hidden])


def _apply_layout(sheet: Any, rows: list[list[str]]) -> set[int]:
    """Repeat each merged cell down its rows, and a number across too. Return the hidden rows' numbers."""
    from openpyxl.utils import range_boundaries
    from openpyxl.xml.functions import iterparse

    hidden, room = set(), MOST_CELLS
    with sheet._get_source() as source:  # A sheet that is only read has no other way to these.
        for _, element in iterparse(source):
            if element.tag.endswith("}row") and element.get("hidden") in ("1", "true"):
                hidden.add(int(element.get("r", 0)))
            elif element.tag.endswith("}mergeCell"):
                left, top, right, bottom = (int(edge or 1) for edge in range_boundaries(element.get("ref")))
                value = "".join(rows[top - 1][left - 1 : left]) if top <= len(rows) else ""
                right = right if value.isdecimal() else left
                for row in rows[top - 1 : bottom] if value else ():
                    if (room := room - right) < 0:
                        raise PastLimit(f"The workbook spans more than {MOST_CELLS:,} cells.", _SMALLER)
                    if any(row):  # A fleet in one tall cell is not repeated.
                        row += [""] * (right - len(row))
                        row[left - 1 : right] = [value] * (right - left + 1)
    return hidden


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # Some programs declare too few rows, and the rest would be lost.
    yield from sheet.iter_rows()


def _text(cell: Any, written: Any) -> str:
    if cell.value is None and cell.data_type == "n" and written.data_type == "f":
        cause = f"Cell {written.coordinate} is a formula whose result was not saved."
        raise BadContent(cause, "Open the workbook in a spreadsheet program, and save it again.")
    if cell.data_type == "d":  # Excel makes one of 2/1, and so it cannot be taken for numbers.
        return f"date {cell.value}"
    return "" if cell.value is None else " ".join(str(cell.value).split())


def _tabbed(rows: list[list[str]]) -> str:
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        [row[column] if column < len(row) else "" for column in used] for row in rows
    )
    return text.getvalue().rstrip("\n")
