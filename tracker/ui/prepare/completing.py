"""The ids and words that would finish what is typed on a row."""

from tracker.engine.core.content.gear import ANY_GEAR, gear_tables
from tracker.engine.core.content.models import Model
from tracker.engine.core.words import fold
from tracker.ui.kit.listing import Item, narrowed
from tracker.ui.prepare.editor_library import EditorLibrary
from tracker.ui.prepare.form import Row
from tracker.ui.prepare.shapes import Value, pair_in

_MAX_COMPLETIONS = 40


class Completer:
    def __init__(self, library: EditorLibrary) -> None:
        self.library = library
        self._known: dict[Value, list[Item[str]]] = {}

    def offers(self, row: Row, owner: Model | None = None) -> list[str]:
        """Whole lines, best first. `owner` is what the row is a part of."""
        shape = row.field.shape
        if shape.value.several_from:
            *before, last = (part.strip() for part in row.text.split(","))
            lists = (ids for ids in (owner.written() if owner else {}).values() if isinstance(ids, list))
            own = {str(id) for ids in lists for id in ids}
            ids = sorted(self._like(shape.value, last, None), key=lambda id: (id != last, id not in own))
            return [", ".join([*before, id]) for id in ids[:_MAX_COMPLETIONS]]
        if shape.holds != "pairs":
            return self._like(shape.value, row.text)
        if names := self._like(shape.name, row.text):
            if fold(names[0]) != fold(row.text) or not shape.value.choices:
                return [f"{name} " for name in names]
            return [f"{names[0]} {value}" for value in shape.value.choices]
        name, value = pair_in(row.text)
        return [f"{name} {choice}" for choice in self._like(shape.value, value)] if value else []

    def is_closed(self, row: Row) -> bool:
        """Whether nothing will do on this row but one of its offers."""
        shape = row.field.shape
        if shape.value.several_from:
            return not row.text.endswith(",")
        kind = self.library.system.tables.get(shape.value.table or "")
        return shape.holds != "pairs" and (not kind.IMPLIED if kind else bool(shape.value.choices))

    def tables_of(self, value: Value) -> list[str]:
        """The tables whose ids it takes."""
        if value.several_from:
            return list(value.several_from)
        if value.table == ANY_GEAR:
            return gear_tables(self.library.system.content)
        return [value.table] if value.table and value.table in self.library.system.tables else []

    def _like(self, value: Value, text: str, most: int | None = _MAX_COMPLETIONS) -> list[str]:
        if value not in self._known:
            entries = [item for table in self.tables_of(value) for item in self.library.items(table)]
            self._known[value] = [Item(word, word) for word in value.choices]
            self._known[value] += [Item(item.value.id, item.value.id, item.label) for item in entries]
        return [item.value for item in narrowed(self._known[value], text)[:most]]
