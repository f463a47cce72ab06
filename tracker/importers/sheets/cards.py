"""The sheets that hold cards, and which of their rows are cards."""

from tracker.engine.core.errors import FileError, Problem
from tracker.engine.core.words import shorten
from tracker.importers.batch import Batch
from tracker.importers.limits import MAX_RECORDS
from tracker.importers.report import Location
from tracker.importers.sheets.columns import Columns
from tracker.importers.sheets.grids import Grid
from tracker.importers.sheets.rows import CardRow, Row
from tracker.importers.text import one_line
from tracker.storage.files import refuse


def card_sheets(grids: list[Grid], location: Location) -> list[tuple[Grid, Columns]]:
    """The sheets that hold cards. Raises FileError if none does."""
    found = [(grid, Columns.likeliest(grid.rows)) for grid in grids if grid.rows]
    if sum(len(grid.rows) - 1 for grid, _ in found) > MAX_RECORDS:
        raise refuse(location.file, f"It has more than the limit of {MAX_RECORDS:,} cards. Split it.")
    complaints = [
        Problem(str(location.file), f'sheet "{grid.title}"' if grid.title else "", _no_header(columns))
        for grid, columns in found
        if not columns.score[0]
    ]
    if len(complaints) == len(found):
        raise FileError(complaints) if found else refuse(location.file, "It is empty.")
    for complaint in complaints:
        location.at(complaint.place).note("unused", complaint.message)
    return [(grid, columns) for grid, columns in found if columns.score[0]]


def _no_header(columns: Columns) -> str:
    if "name" in columns.card:
        return (
            f'Its header, in row {columns.row}, has no column of dice. Head one "Dice", or "Die 1" and so on.'
        )
    if columns.has_dice:
        return f'Its header, in row {columns.row}, has no "Name" column.'
    return "It is no sheet of cards: no row has headings such as Name, Cost, Dice and Effects."


def read_sheet(grid: Grid, columns: Columns, location: Location) -> list[CardRow]:
    for number in grid.unclosed:
        location.at(grid.place(number)).note("skipped", 'This row opens a quote (") that is never closed.')
    cards: list[list[Row]] = []
    for number, cells in grid.rows.items():
        if number < columns.row or (number > columns.last_row and cells == grid.rows[columns.row]):
            location.at(grid.place(number)).note("unused", "This is a title or a heading, and no card.")
        elif number > columns.last_row:
            row = Row(grid, columns, number, location)
            if cards and cards[-1][0].name and cards[-1][-1].number == number - 1 and row.carries_on:
                cards[-1].append(row)
            else:
                cards.append([row])
    found = [card for first, *below in cards if (card := first.read(below))]
    headings = dict(enumerate(columns.headings))
    if unused := sorted({index for rows in cards for row in rows for index in row.unused}):
        names = [shorten(one_line(headings.get(index, "")), 30) or f"column {index + 1}" for index in unused]
        location.at(grid.place(columns.row)).note(
            "unused", f"These columns are not used: {', '.join(names)}."
        )
    if not cards:
        location.at(grid.place(columns.row)).note("skipped", "There are no cards below this header.")
    return found


def add_cards(rows: list[CardRow], batch: Batch) -> None:
    ids = batch.plain_ids_for("cards", [(row.record, row.wish, row.location) for row in rows])
    for row, id in zip(rows, ids, strict=True):
        if row.record.fields:
            with row.location.record(row.name):
                batch.add("cards", id, {"name": row.name, **row.record.fields})
