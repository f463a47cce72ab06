"""Writing to the library: any entry through its model's form, and an enemy through a short one."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import count
from typing import Any, ClassVar

from tracker.engine.core.content.library import Draft
from tracker.engine.core.content.linker import overlay, singular
from tracker.engine.core.content.models import FighterSpec, Model, Party
from tracker.engine.core.errors import Problem
from tracker.engine.core.words import fold, slug, title
from tracker.storage.edited import Tables, keep_entries
from tracker.storage.files import numbered
from tracker.ui.kit.dialogs import Confirm
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Styled, Textlike
from tracker.ui.prepare.deck import page_for
from tracker.ui.prepare.editor_library import Checked, EditorLibrary
from tracker.ui.prepare.form import Row
from tracker.ui.prepare.form_page import FormPage, Written
from tracker.ui.prepare.shapes import pair_in
from tracker.ui.prepare.slots import Slot

#: Called with the entry once it is in its file.
Kept = Callable[[Draft], object]


class LinkedForm(FormPage):
    """A form whose ids can be chosen on the library's screens, or written on the spot."""

    #: The tables whose entries its sentences are likely to name.
    NAMED: ClassVar[tuple[str, ...]] = ("statuses",)

    def inner_form(
        self, title: str, model: type[Model], written: Written, then: Callable[[Written], object]
    ) -> FormPage:
        if not (issubclass(self.model, Party) and issubclass(model, FighterSpec)):
            return LinkedForm(title, self.library, model, written, then)

        def keep(member: Written) -> None:
            then(member)
            if not written:  # the next member is likelier than another look at this one
                self.form.cursor += 1

        page = _MemberForm(f"{self.title} › member", self.library, model, written, keep)
        page.form.put_first(self.library.editor.usual, picked=model.GEAR)
        return page

    def hints(self) -> Iterable[Hint]:
        move, *rest = super().hints()
        if self.form.row.field.picked:
            own = [("enter", "choose"), ("ctrl+x", "empty it"), ("ctrl+s", self.verb), ("escape", "back")]
            return [move, *own]
        search = [("ctrl+o", "search")] if self._searchable() else []
        tables = self._tables()
        new = [("ctrl+n", f"new {singular(tables[0])}" if len(tables) == 1 else "new")] if tables else []
        if name := self._unknown_status():
            new = [("ctrl+n", f"make {name} a status")]
        return [move, *rest[:-1], *new, *search, rest[-1]]

    def press(self, key: str) -> None:
        field = self.form.row.field
        if key == "ctrl+n" and (name := self._unknown_status()):
            self._add_status(name)
        elif key == "ctrl+n" and self._tables():
            self._ask_for_new()
        elif (key == "ctrl+o" and self._searchable()) or (key == "enter" and field.picked):
            self._search()
        elif field.picked and len(key) == 1:
            self._search(key)
        elif field.picked and key in ("ctrl+x", "delete"):
            field.put([])
        else:
            super().press(key)

    def _unknown_status(self) -> str | None:
        """A word that this row's sentence uses like a status, and that is none."""
        verdict = self._verdict(self.form.row)
        found = verdict.unknown_name if verdict else None
        if not found or found[0] != "statuses" or not self._tables():
            return None
        return title(found[1]) if found[1].islower() else found[1]

    def _add_status(self, name: str) -> None:
        written = {"name": name, **self.library.editor.new_status}
        keep_entries(self.library.campaign, self.library.system.name, {"statuses": {slug(name): written}})
        self.content_changed()
        self.tell(f"{name} is a status now. It does nothing by itself until you edit it.")

    def _searchable(self) -> bool:
        shape = self.form.row.field.shape
        return shape.holds in ("one", "list") and shape.value.table in self.library.system.tables

    def _tables(self) -> list[str]:
        """Where an entry for this row could be written. A sentence may need one that it names."""
        row = self.form.row
        shape = row.field.shape
        if shape.key == "effects" or self._verdict(row):
            return [table for table in self.NAMED if table in self.library.system.tables]
        return self.completer.tables_of(shape.name if shape.holds == "pairs" else shape.value)

    def _search(self, typed: str = "") -> None:
        row, owner = self.form.row, self.form.written().get("name")
        field = row.field

        def put(ids: list[str]) -> None:
            field.put(ids)
            self.content_changed()
            self.form.lay_out(Row(field, 0))

        title = f"{owner}'s {field.shape.label}" if owner else f"{self.title} › {field.shape.label}"
        found = (self.library.entries.find(field.shape.value.table or "", word) for word in field.texts)
        held = [draft.id if draft else word for draft, word in zip(found, field.texts, strict=True)]
        page = page_for(Slot(title, self.library, field.shape, held, put, new_entry))
        page.finder.entry.put(typed)
        self.app.open(page)

    def _ask_for_new(self) -> None:
        if len(tables := self._tables()) == 1:
            return self._write(tables[0])
        answers = {
            str(number): (singular(table), partial(self._write, table))
            for number, table in enumerate(tables, 1)
        }
        return self.app.open(Confirm("New", "What is it to be?", answers))

    def _write(self, table: str) -> None:
        """It is named as the row reads, unless that is taken, and goes on the row once it is saved."""
        row = self.form.row
        field, is_sentence = row.field, not row.field.shape.value.table and row.field.shape.holds != "pairs"
        typed, value = pair_in(row.text) if field.shape.holds == "pairs" else (row.text, "")
        if not value.lstrip("+-").isdecimal():
            typed, value = row.text, ""
        if field.shape.value.several_from:
            typed = ""
        is_free = typed and not is_sentence and not self.library.entries.find(table, typed)

        def put(draft: Draft) -> None:
            text = f"{draft.id} {value or 1}" if field.shape.holds == "pairs" else draft.id
            if is_sentence:
                self.tell(f"{draft.name} is saved, and sentences can name it.")
            elif row.line and field.shape.value.several_from:
                row.line.put(", ".join(filter(None, [row.text.rstrip(","), text])))
            elif row.line and (is_free or not typed):
                row.line.put(text)
            else:
                field.put([text] if field.shape.holds == "one" else [*field.texts, text])
            self.content_changed()
            self.form.lay_out(row)

        name = (title(typed) if typed.islower() else typed) if is_free else ""
        self.app.open(new_entry(self.library, table, name, put))


class _MemberForm(LinkedForm):
    def check(self, written: Written) -> Checked:
        """On the party's side, which in zones changes its numbers."""
        return super().check({"side": "party"} | written)


class EntryPage(LinkedForm):
    verb = "save"

    def __init__(
        self,
        library: EditorLibrary,
        table: str,
        written: Mapping[str, Any],
        kept: Kept,
        old: Draft | None = None,
    ) -> None:
        """With no `old`, the entry is a new one, and takes its id from its name."""
        self.table, self.kept, self.old = table, kept, old
        self._library_at_opening = library.entries
        title = f"Edit {old.name}" if old else f"New {singular(table)}"
        super().__init__(title, library, self.asks(library), written, self._keep)

    @classmethod
    def editing(cls, library: EditorLibrary, draft: Draft, kept: Kept) -> "EntryPage":
        return cls(library, draft.table, overlay(draft.data, {"name": draft.name}), kept, draft)

    @classmethod
    def copying(cls, library: EditorLibrary, draft: Draft, kept: Kept) -> "EntryPage":
        names = (f"{draft.name} {number}" for number in count(2))
        name = next(name for name in names if not library.entries.find(draft.table, name))
        return cls(library, draft.table, overlay(draft.data, {"name": name}), kept)

    def asks(self, library: EditorLibrary) -> Any:
        return library.system.tables[self.table]

    def tables(self, id: str, written: Written) -> Tables:
        return {self.table: {id: written}}

    def corner(self) -> Textlike:
        if self.old and self.library.origin(self.old.source) != "edited":
            whose = (
                "its own fight keeps the original" if self.old.source.is_encounter else "the original stays"
            )
            return Styled(f"saved as an override; {whose}", "dim")
        return Styled(self.library.system.name, "dim")

    def check(self, written: Written) -> Checked:
        id = self._id(written) or "?"
        checked = self.library.try_entry(self.table, id, self.tables(id, written))
        checked.errors[:0] = self._name_problems(written)
        return checked

    def finish(self) -> None:
        """Asks before it replaces anything but what it opened."""
        self.app.look_at_content()
        id = self._id(self.form.written())
        there = self.library.entries.find(self.table, id)
        # A new entry with a name that was taken all along has an error, which says so.
        known = self.old or self._library_at_opening.find(self.table, id)
        if there is None or (known and there.data == known.data):
            return super().finish()

        def replace() -> None:
            self.old, self._checked_for = there, None
            self.finish()

        what = "has changed" if self.old else "has been written"
        text = f"{there.name} {what} in {self.library.location_of(there.source)} since you opened this form."
        return self.app.open(Confirm("Changed on disk", text, {"y": ("replace it with this one", replace)}))

    def _id(self, written: Written) -> str:
        return self.old.id if self.old else slug(str(written.get("name", "")))

    def _name_problems(self, written: Written) -> list[Problem]:
        if self.old:
            return []
        if not (id := self._id(written)):
            return [Problem("", "name", "Give it a name, with a letter or a digit in it.")]
        if rival := self.library.entries.find(self.table, id):
            return [Problem("", "name", f"{rival.name} is in the library already. Choose another name.")]
        return []

    def _keep(self, written: Written) -> None:
        id = self._id(written)
        keep_entries(self.library.campaign, self.library.system.name, self.tables(id, written))
        self.close()
        if draft := self.library.entries.find(self.table, id):
            self.kept(draft)


def new_entry(library: EditorLibrary, table: str, name: str, kept: Kept) -> EntryPage:
    return EntryPage(library, table, {"name": name} if name else {}, kept)


class QuickPage(EntryPage):
    """The enemy joins the bestiary, where it can be filled out later."""

    verb = "add it"

    def __init__(self, library: EditorLibrary, name: str, kept: Kept) -> None:
        super().__init__(library, "bestiary", {"name": name} if name else {}, kept)
        self.title = "Quick enemy"
        self.form.cursor = int(bool(name))

    def asks(self, library: EditorLibrary) -> Any:
        return library.editor.quick

    def corner(self) -> Textlike:
        return Styled("it is kept in the bestiary", "dim")

    def tables(self, id: str, written: Written) -> Tables:
        library = self.library.entries
        taken = {fold(other) for table in self.library.system.tables for other in library.names(table)}
        ids = numbered(f"{id}_attack")
        own_id = next(one for one in ids if fold(one) not in taken)
        enemy, attacks = self.library.editor.quick_enemy(written, own_id)
        return {table: {own_id: attack} for table, attack in attacks.items()} | {"bestiary": {id: enemy}}

    def check(self, written: Written) -> Checked:
        asked = self.library.try_part(self.model, written)
        if not asked.errors:
            return super().check(written)
        asked.errors[:0] = self._name_problems(written)
        return asked
