"""The cells of a CSV, TSV or xlsx file, as text."""

import csv
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter

from tracker.engine.core.errors import FileError
from tracker.importers.archives import unzip
from tracker.importers.limits import MAX_COLUMNS, MAX_ROWS
from tracker.importers.markup import check_safe, limit_tags
from tracker.importers.sheets.columns import HEADER_WITHIN, Columns
from tracker.storage.files import refuse

_SEPARATORS = ",;\t|"
#: A quote that is still open after this many lines was never meant to be.
_MAX_LINES_IN_ROW = 100
_TOO_LONG = f"It has more than the limit of {MAX_ROWS:,} rows, empty ones included. Split it."


@dataclass(slots=True)
class Grid:
    #: The sheet's name, in a workbook.
    title: str = ""
    #: Its rows by number, less the empty ones.
    rows: dict[int, list[str]] = field(default_factory=dict)
    #: The numbers of rows with a quote that is never closed.
    unclosed: list[int] = field(default_factory=list)
    #: The numbers of rows that go past the limit of columns.
    too_wide: list[int] = field(default_factory=list)
    separator: str = ""

    def add(self, number: int, cells: list[str]) -> None:
        while cells and not cells[-1].strip():
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            self.too_wide.append(number)
        if cells:
            self.rows[number] = cells[:MAX_COLUMNS]

    def place(self, row: int, column: int | None = None) -> str:
        where = f"row {row}" if column is None else f"cell {get_column_letter(column + 1)}{row}"
        return f'sheet "{self.title}" {where}' if self.title else where


def read_text(text: str, path: Path) -> Grid:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_ROWS:
        raise refuse(path, _TOO_LONG)
    lines = [f"{line}\n" for line in text.split("\n")]
    # The separator is the one under which a header shows: counting them is misled by titles and by dice.
    trials = [_split(path, lines[: 2 * HEADER_WITHIN], separator) for separator in _SEPARATORS]
    best = max(trials, key=lambda grid: Columns.likeliest(grid.rows).score)
    return _within_columns(_split(path, lines, best.separator), path)


def _within_columns(grid: Grid, path: Path) -> Grid:
    if grid.too_wide:
        message = f"It has more than the limit of {MAX_COLUMNS} columns. Delete those that are not needed."
        raise refuse(path, message, grid.place(grid.too_wide[0]))
    return grid


def _split(path: Path, lines: list[str], separator: str) -> Grid:
    grid, at, number = Grid(separator=separator), 0, 0
    while at < len(lines):
        number += 1
        rest = (lines[index] for index in range(at, len(lines)))
        reader = csv.reader(
            islice(rest, _MAX_LINES_IN_ROW), delimiter=separator, skipinitialspace=True, strict=True
        )
        try:
            grid.add(number, next(reader))
            at += reader.line_num
        except csv.Error:
            if len(lines[at]) > csv.field_size_limit():
                message = f"It is longer than the limit of {csv.field_size_limit():,} characters."
                raise refuse(path, message, f"row {number}") from None
            if lines[at].count('"') % 2:
                grid.unclosed.append(number)
            else:
                cells = next(csv.reader([lines[at]], delimiter=separator, skipinitialspace=True))
                grid.add(number, cells)
            at += 1
    return grid


def read_workbook(data: bytes, path: Path) -> list[Grid]:
    try:
        has_formulas = _check_workbook(data, path)
        grids = list(_sheets(data, path, formulas=False))
        # A formula that was never worked out has no value. Its text shows that something is there.
        for grid, written in zip(grids, _sheets(data, path, True) if has_formulas else (), strict=False):
            for number, cells in written.rows.items():
                values = grid.rows.get(number, [])
                values += [""] * (len(cells) - len(values))
                grid.add(
                    number, [value or _uncalculated(cell) for value, cell in zip(values, cells, strict=False)]
                )
    except FileError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged file causes
        raise refuse(path, "It is not an xlsx workbook, or is damaged. Save it as xlsx or CSV.") from None
    return grids


def _uncalculated(formula: str) -> str:
    return "" if '""' in formula else formula  # but it may have been worked out to nothing


def _check_workbook(data: bytes, path: Path) -> bool:
    """Refuses what would take openpyxl too long. Tells whether it has formulas."""
    markup = {name: part for name, part in unzip(data, path).items() if b"<" in part[:8]}
    limit_tags(path, sum(part.count(b"<") for part in markup.values()) // 2)
    for part in (part for name, part in markup.items() if not name.endswith(".vml")):
        check_safe(path, part)
    return any(b"<f>" in part or b"<f " in part for part in markup.values())


def _sheets(data: bytes, path: Path, formulas: bool) -> Iterator[Grid]:
    with warnings.catch_warnings(action="ignore"):  # about styles and drawings, which are not read
        book = load_workbook(BytesIO(data), read_only=True, data_only=not formulas, keep_links=False)
        rows = 0
        sheet: Any
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # other programs state them wrongly
            grid = Grid(sheet.title)
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                if (rows := rows + 1) > MAX_ROWS:
                    raise refuse(path, _TOO_LONG)
                # A row that is formatted to its end has thousands of empty cells.
                if values[MAX_COLUMNS:].count(None) == len(values[MAX_COLUMNS:]):
                    values = values[:MAX_COLUMNS]
                grid.add(number, ["" if value is None else str(value) for value in values])
                _within_columns(grid, path)
            yield grid
