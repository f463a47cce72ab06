"""All of a system's content, kind by kind: to look through, edit, copy and delete."""

from collections.abc import Iterable

from tracker.engine.core.content.library import Draft, Library
from tracker.engine.core.content.linker import singular
from tracker.engine.core.content.models import Content
from tracker.engine.core.errors import Refusal
from tracker.engine.systems import NAMES, system_named
from tracker.storage.edited import delete_entry
from tracker.storage.uses import uses_of
from tracker.ui.kit.blocks import Block, block
from tracker.ui.kit.dialogs import Confirm
from tracker.ui.kit.page import Hint, hint
from tracker.ui.kit.text import Line, Styled, Tap, Textlike, join, tappable, width_of
from tracker.ui.prepare.editor import EntryPage
from tracker.ui.prepare.editor_library import EditorLibrary
from tracker.ui.prepare.finder import Extra, Finder, SearchPage

_MAX_USES = 6


class LibraryPage(SearchPage):
    title = "Content"

    def __init__(self, system: str = NAMES[0]) -> None:
        # The campaign is known only once the page is opened, so the rest waits for that.
        self.system, self.table = system, ""

    def opened(self) -> None:
        if not self.table:
            self._turn_to(self.system)

    def content_changed(self) -> None:
        was = self.finder.current
        self._show(self.table, self.finder.entry.text)
        if isinstance(was, Draft):
            self.finder.point_at(was.id)

    @property
    def tables(self) -> list[str]:
        return sorted(self.library.system.tables, key=lambda table: table in Content.model_fields)

    def corner(self) -> Textlike:
        return [hint("tab", " "), _tabs("system", NAMES, self.system, 40)]

    def body(self, width: int, height: int) -> Block:
        kinds = [" ", hint("←→", " "), _tabs("table", self.tables, self.table, width - 6)]
        return block([kinds], width, 1) + super().body(width, height - 1)

    def hints(self) -> Iterable[Hint]:
        on_one = [("enter", "edit"), ("ctrl+y", "copy"), ("ctrl+x", "delete")]
        own = on_one if isinstance(self.finder.current, Draft) else [("enter", "write it")]
        return [("↑↓", "move"), *own, ("ctrl+n", "new"), ("escape", "back")]

    def press(self, key: str) -> None:
        if key in ("enter", "ctrl+y", "ctrl+x"):
            self.app.look_at_content()
        current, tables = self.finder.current, self.tables
        by = -1 if key in ("left", "shift+tab") else 1
        if key in ("left", "right"):
            self._show(tables[(tables.index(self.table) + by) % len(tables)], self.finder.entry.text)
        elif key in ("tab", "shift+tab"):
            self._turn_to(NAMES[(NAMES.index(self.system) + by) % len(NAMES)])
        elif key == "ctrl+n":
            self._write(self.finder.entry.text.strip())
        elif key == "ctrl+y" and isinstance(current, Draft):
            self.app.open(EntryPage.copying(self.library, current, self._kept))
        elif key == "ctrl+x" and isinstance(current, Draft):
            self._ask_to_delete(current)
        else:
            super().press(key)

    def tap(self, tap: Tap) -> None:
        if tap.verb == "system":
            self._turn_to(tap.what)
        elif tap.verb == "table":
            self._show(tap.what)
        else:
            super().tap(tap)

    def choose(self, draft: Draft) -> None:
        self.app.open(EntryPage.editing(self.library, draft, self._kept))

    def _turn_to(self, system: str) -> None:
        self.system, self.library = system, EditorLibrary(self.app.campaign, system_named(system))
        self._show(self.tables[0])

    def _show(self, table: str, search: str = "") -> None:
        new = Extra(f"+ New {singular(table)}", "Write one, named as your search is.", self._write)
        self.table, self.finder = table, Finder(self.library.items(table), [new])
        self.finder.entry.put(search)

    def _write(self, name: str) -> None:
        self.app.open(EntryPage(self.library, self.table, {"name": name} if name else {}, self._kept))

    def _kept(self, draft: Draft) -> None:
        self._show(self.table)
        self.finder.point_at(draft.id)
        self.tell(f"{draft.name} is saved in {self.library.location_of(draft.source)}")

    def _ask_to_delete(self, draft: Draft) -> None:
        library = self.library
        uses = uses_of(library.campaign, library.system, draft)
        used = [f"  {use}" for use in uses[:_MAX_USES]]
        if len(uses) > _MAX_USES:
            used.append(f"  and {len(uses) - _MAX_USES} more")
        used_by = " It is used by:" if uses else ""
        if library.origin(draft.source) != "edited" or draft.source.is_encounter:
            where = (
                f"{draft.name} is in {library.location_of(draft.source)}, which the editor never rewrites."
            )
            raise Refusal("\n".join([where + used_by, *used]))
        if original := Library(library.system.content, library.entries.levels[1:]).find(
            draft.table, draft.id
        ):
            file = library.location_of(original.source)
            news = f"Your edit goes, and the {original.name} in {file} comes back.{used_by}"
        else:
            news = f"{draft.name} is in use. These will be left without it:" if uses else "Nothing uses it."

        def delete() -> None:
            delete_entry(library.campaign, self.system, draft.table, draft.id)
            cursor = self.finder.listing.cursor
            self._show(self.table, self.finder.entry.text)
            self.finder.listing.tapped(str(cursor))

        answer = ("delete it anyway" if uses and not original else "delete it", delete)
        self.app.open(Confirm(f"Delete {draft.name}?", "\n".join([news, *used]), {"y": answer}))


def _tabs(verb: str, names: Iterable[str], current: str, width: int) -> Line:
    """From as far left as leaves the current one in sight."""
    tabs = {
        name: tappable(
            Styled(f"[{words}]", "ask") if name == current else Styled(f" {words} ", "dim"), verb, name
        )
        for name in names
        for words in [name.replace("_", " ")]
    }
    shown, reach = list(tabs.values()), list(tabs).index(current) + 1
    while reach > 1 and width_of(join("", shown[:reach])) > width - 2:
        shown, reach = shown[1:], reach - 1
    return join("", [Styled("…" if len(shown) < len(tabs) else "", "dim"), *shown])
