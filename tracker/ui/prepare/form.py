"""A table being edited: a row for each value, and back again. What is not touched stays as it was written."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tracker.engine.core.content.models import Model
from tracker.engine.core.errors import Problem
from tracker.engine.core.words import fold
from tracker.ui.kit.text_input import TextInput
from tracker.ui.prepare.shapes import Shape, pair_in, shapes_of, shown, spelled


class FormField:
    """One key of the form, with a line for each of its values."""

    def __init__(self, shape: Shape, path: tuple[str, ...], written: Any) -> None:
        self.shape, self.path = shape, path
        parts = shape.parts(written)
        #: For a list of tables, each of which has a form of its own.
        self.tables = [_as_table(shape.value.kind, part) for part in parts] if self.nested else []
        self.lines = [] if self.nested else [TextInput(shown(part), multiline=shape.long) for part in parts]
        #: Whether it has one row, which opens a screen to choose on, in place of a line for each id.
        self.picked = False
        #: A heading to stand above it.
        self.heading = ""
        self._written, self._opened_with = written, (self.texts, list(self.tables))

    @property
    def nested(self) -> bool:
        return self.shape.holds == "tables"

    @property
    def texts(self) -> list[str]:
        return [text for line in self.lines if (text := line.text.strip())]

    def written(self) -> Any:
        if (self.texts, self.tables) == self._opened_with:
            return self._written
        return list(self.tables) or self.shape.read(self.texts)

    def put(self, texts: Iterable[str]) -> None:
        self.lines = [TextInput(text) for text in texts]

    def row_count(self) -> int:
        return 1 if self.picked else len(self.lines) or len(self.tables) + 1

    def normalize(self, keep: TextInput | None) -> None:
        """Drops emptied lines but the one being typed on, and leaves one to add on at the end."""
        if self.nested:
            return
        self.lines = [line for line in self.lines if line.text.strip() or line is keep]
        room = 1 if self.shape.holds == "one" else self.shape.most
        if len(self.lines) < room and (not self.lines or self.lines[-1].text.strip()):
            self.lines.append(TextInput(multiline=self.shape.long))


@dataclass(frozen=True, slots=True)
class Row:
    field: FormField
    index: int

    @property
    def line(self) -> TextInput | None:
        return None if self.field.nested or self.field.picked else self.field.lines[self.index]

    @property
    def table(self) -> dict[str, Any] | None:
        """None on the row that adds one."""
        return self.field.tables[self.index] if self.index < len(self.field.tables) else None

    @property
    def text(self) -> str:
        return self.line.text.strip() if self.line else ""


class Form:
    def __init__(self, model: type[Model], written: Mapping[str, Any], fixed: Collection[str] = ()) -> None:
        """The keys in `fixed` have no rows, and are passed through."""
        table = spelled(model, written)
        self._fixed = {key: table.pop(key) for key in fixed if key in table}
        self.fields = [field for field in _fields(model, table, ()) if field.path[0] not in fixed]
        self.cursor = 0
        self.rows: list[Row] = []
        self.lay_out()

    @property
    def row(self) -> Row:
        return self.rows[self.cursor]

    def put_first(self, usual: Sequence[str], picked: Collection[str]) -> None:
        """Moves the `usual` keys to the top, in that order. Those that are `picked` are not typed."""
        places = {key: place for place, key in enumerate(usual)}
        self.fields.sort(key=lambda field: places.get(field.path[0], len(usual)))
        for field in self.fields:
            field.picked = field.path[0] in picked
        next(field for field in self.fields if field.path[0] not in places).heading = "Less often needed"
        self.lay_out(Row(self.fields[0], 0))

    def written(self) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for field in self.fields:
            if (value := field.written()) is not None:
                inner = table
                for key in field.path[:-1]:
                    inner = inner.setdefault(key, {})
                inner[field.path[-1]] = value
        return table | self._fixed

    def lay_out(self, at: Row | None = None) -> None:
        """Makes the rows again after a change, with the cursor on `at`, or else where it was."""
        at = at or (self.row if self.rows else Row(self.fields[0], 0))
        line = at.line if at.index < len(at.field.lines) else None
        self.rows = []
        for field in self.fields:
            field.normalize(line)
            self.rows += [Row(field, index) for index in range(field.row_count())]
        same = (n for n, row in enumerate(self.rows) if (row.line is line if line else row == at))
        self.cursor = next(same, 0)

    def shift(self, by: int) -> None:
        """Moves the cursor's item up or down its list."""
        field, here = self.row.field, self.row.index
        items: list[Any] = field.tables or field.lines
        if (
            not field.picked
            and min(here, here + by) >= 0
            and max(here, here + by) < len(field.tables or field.texts)
        ):
            items[here], items[here + by] = items[here + by], items[here]
            self.lay_out(Row(field, here + by))

    def row_of(self, problem: Problem) -> Row | None:
        """Where a problem is, from a place such as `dice[2]`, `resist.slash` or `skills.swords`."""
        if problem.file:
            return None
        for field in self.fields:
            found = re.match(rf"{re.escape('.'.join(field.path))}(?:\[(\d+)|\.(.*)|$)", problem.place)
            if found:
                rows = [row for row in self.rows if row.field is field]
                filled = [row for row in rows if row.text or row.table is not None]
                if found[1]:
                    return next(iter(filled[int(found[1]) - 1 :]), rows[0])
                named = (row for row in filled if fold(pair_in(row.text)[0]) == fold(found[2] or ""))
                return next(named, rows[0])
        return None


def _fields(model: type[Model], written: Mapping[str, Any], path: tuple[str, ...]) -> Iterator[FormField]:
    rest = spelled(model, written)
    for shape in shapes_of(model):
        if shape.holds != "table":
            yield FormField(shape, (*path, shape.key), rest.pop(shape.key, None))
        elif isinstance(rest.get(shape.key, {}), dict):
            yield from _fields(shape.value.kind, rest.pop(shape.key, {}), (*path, shape.key))
    for key, value in rest.items():
        yield FormField(
            Shape(key, about="This does not belong here. Empty it to remove it."), (*path, key), value
        )


def _as_table(model: type[Model], written: Any) -> dict[str, Any]:
    """Some models take one word in place of a table."""
    if isinstance(written, dict):
        return written
    with suppress(ValueError):
        return model.model_validate(written).written()
    return {shapes_of(model)[0].key: written}
