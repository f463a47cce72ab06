"""Choosing what goes in a slot, such as a deck or a weapon, for the gear screen and the forms."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from tracker.engine.core.content.library import Draft
from tracker.engine.core.content.linker import singular
from tracker.ui.kit.listing import Item
from tracker.ui.kit.page import Page
from tracker.ui.kit.text import Styled
from tracker.ui.prepare.editor_library import EditorLibrary
from tracker.ui.prepare.finder import Extra, Finder, SearchPage
from tracker.ui.prepare.shapes import Shape

NOT_OWNED = Styled("not owned", "reminder")


@dataclass(frozen=True, slots=True)
class Slot:
    title: str
    library: EditorLibrary
    shape: Shape
    held: Sequence[str]
    #: Called with the ids that it should hold. Raises a TrackerError if they cannot go there.
    put: Callable[[list[str]], object]
    #: Gives the form for a new entry, from its table, its name and what to call once it is saved.
    new_entry: Callable[[EditorLibrary, str, str, Callable[[Draft], object]], Page]
    #: The ids that the party owns, if the slot is on its side.
    owned: Collection[str] | None = None
    #: Those of them that were rewards.
    rewards: Collection[str] = ()

    @property
    def table(self) -> str:
        return self.shape.value.table or ""

    def owns(self, id: str) -> bool:
        return self.owned is None or id in self.owned

    def items(self) -> list[Item[Draft]]:
        """What is owned comes first, and the rest is marked (E11)."""
        items = self.library.items(self.table)
        if self.owned is None:
            return items
        owned = [
            replace(item, detail="reward" if item.value.id in self.rewards else "", group="Owned")
            for item in sorted(items, key=lambda item: item.value.id not in self.rewards)
            if self.owns(item.value.id)
        ]
        rest = (item for item in items if not self.owns(item.value.id))
        return owned + [replace(item, detail="", group="The rest", mark=NOT_OWNED) for item in rest]


class ChoicePage(SearchPage):
    """For a slot that holds one."""

    def __init__(self, slot: Slot) -> None:
        self.slot = slot
        extras = [
            Extra(f"+ New {singular(slot.table)}", "Write one, and use it here.", self._write),
            Extra("None", "Leave this empty.", self._empty),
        ]
        finder = Finder(slot.items(), extras)
        super().__init__(slot.title, slot.library, finder, lambda draft: slot.put([draft.id]))
        for id in slot.held:
            finder.point_at(id)

    def press(self, key: str) -> None:
        if key == "ctrl+n":
            self._write(self.finder.entry.text.strip())
        else:
            super().press(key)

    def _write(self, name: str) -> None:
        self.app.open(self.slot.new_entry(self.library, self.slot.table, name, self.choose))

    def _empty(self, _: str) -> None:
        self.slot.put([])
        self.close()
