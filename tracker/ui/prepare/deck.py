"""Filling a slot that holds several, such as a deck: the library on one side, its contents on the other."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from tracker.engine.core.content.library import Draft
from tracker.engine.core.content.linker import singular
from tracker.engine.core.errors import Refusal
from tracker.ui.kit.blocks import Block, beside, beyond, block, pane, shares, window
from tracker.ui.kit.listing import MOVES, chosen
from tracker.ui.kit.page import Hint, Page
from tracker.ui.kit.text import Styled, Tap, Textlike, join, spread, tappable
from tracker.ui.kit.text_input import TextInput
from tracker.ui.prepare.finder import Extra, Finder
from tracker.ui.prepare.previews import FACE, tile
from tracker.ui.prepare.slots import NOT_OWNED, ChoicePage, Slot

_TILE = (26, 9)


class DeckPage(Page):
    """All its changes are put in the slot at once as it is left, so that they are one step to undo."""

    def __init__(self, slot: Slot) -> None:
        self.slot, self.title, self.library, self.table = slot, slot.title, slot.library, slot.table
        self.size = slot.library.editor.sizes.get(slot.shape.key)
        self.ids, self._opened_with = list(slot.held), list(slot.held)
        self._before: list[list[str]] = []
        self.finder = self._finder()
        self.cursor, self.inside = 0, False
        #: What is going in, while the GM chooses what it replaces.
        self.incoming: Draft | None = None

    def body(self, width: int, height: int) -> Block:
        top = min(height - 1, max(11, min(height // 2 - 1, FACE[1] + 4)))
        middle = min(width // 3, FACE[0])
        left, right = shares(width - middle, 2)
        current, shown = self.incoming or self.finder.current, block([], middle, top)
        if isinstance(current, Draft):
            shown = self._tile(current.id, middle, top)
        library = self.finder.listing.pane(Styled("Library", "dim" if self.inside else "ask"), left, top)
        entries = [entry for id in self.ids if (entry := self._entry(id))]
        tally = block([[" ", self.library.editor.tally(entries, width - 2)]], width, 1)
        return (
            beside(library, shown, self._held(right, top)) + tally + self._spread_out(width, height - top - 1)
        )

    def prompt(self, width: int) -> Textlike:
        if self.incoming:
            return Styled(f"There is no room. What does {self.incoming.name} replace?", "ask")
        return self.finder.prompt(width)

    def hints(self) -> Iterable[Hint]:
        if self.incoming:
            return [("↑↓", "move"), ("enter", "replace it"), ("escape", "back")]
        does, other = ("take out", "library") if self.inside else ("put in", self.slot.shape.label)
        ways = [("↑↓", "move"), ("enter", does), ("tab", other), ("ctrl+n", "new"), ("ctrl+z", "undo")]
        return [*ways, ("escape", "done")]

    def typing(self) -> TextInput | None:
        return None if self.incoming else self.finder.entry

    def at_risk(self) -> str | None:
        return f"{self.title}: Esc keeps your changes." if self.ids != self._opened_with else None

    def press(self, key: str) -> None:
        if key in MOVES and self.inside:
            self.cursor = (self.cursor + MOVES[key]) % len(self.ids)
        elif key == "enter":
            self._take_out() if self.inside else self._choose()
        elif key == "escape":
            self._escape()
        elif self.incoming:
            return
        elif key in ("tab", "shift+tab", "left", "right"):
            self.inside = bool(self.ids) and (key == "right" or (key != "left" and not self.inside))
        elif key == "ctrl+n":
            self._write(self.finder.entry.text.strip())
        elif key == "ctrl+z" and self._before:
            self._hold(self._before.pop())
        elif key in ("delete", "ctrl+x") and self.inside:
            self._take_out()
        elif self.finder.press(key):
            self.inside = False

    def tap(self, tap: Tap) -> None:
        if tap.verb == "row":
            again = self.finder.listing.tapped(tap.what) and not self.inside
            self.inside, self.incoming = False, None
        elif tap.verb == "held":
            again = bool(self.incoming) or (self.inside and self.cursor == int(tap.what))
            self.inside, self.cursor = True, int(tap.what)
        else:
            return super().tap(tap)
        return self.press("enter") if again else None

    def _finder(self) -> Finder:
        return Finder(self.slot.items(), [Extra(f"+ New {singular(self.table)}", "", self._write)])

    def _write(self, name: str) -> None:
        def offer(draft: Draft) -> None:
            self.finder, self.inside = self._finder(), False
            self.finder.point_at(draft.id)
            self._choose()

        self.app.open(self.slot.new_entry(self.library, self.table, name, offer))

    def _choose(self) -> None:
        current = self.finder.current
        if isinstance(current, Extra):
            current.does(self.finder.entry.text.strip())
        elif current and (errors := self.library.look_up(current).errors):
            raise Refusal(f"{current.name} cannot be used until this is put right. {errors[0]}")
        elif current and len(self.ids) >= (self.size or self.slot.shape.most):
            self.incoming, self.inside = current, True
        elif current:
            self.cursor = len(self.ids)
            self._change([*self.ids, current.id])

    def _take_out(self) -> None:
        instead = [self.incoming.id] if self.incoming else []
        self._change([*self.ids[: self.cursor], *instead, *self.ids[self.cursor + 1 :]])
        self.inside, self.incoming = self.inside and not instead, None

    def _change(self, ids: list[str]) -> None:
        self._before.append(self.ids)
        self._hold(ids)
        # The next search starts afresh, and Enter again puts in another of the same.
        current = self.finder.current
        self.finder.entry.put("")
        if isinstance(current, Draft):
            self.finder.point_at(current.id)

    def _hold(self, ids: list[str]) -> None:
        self.ids, self.inside = ids, self.inside and bool(ids)
        self.cursor = max(0, min(self.cursor, len(ids) - 1))

    def _escape(self) -> None:
        if self.incoming:
            self.incoming, self.inside = None, False
            return
        self.close()
        if self.ids != self._opened_with:
            self.slot.put(self.ids)

    def _entry(self, id: str) -> Any:
        draft = self.library.entries.find(self.table, id)
        return draft and self.library.look_up(draft).entry

    def _tile(self, id: str, width: int, height: int) -> Block:
        draft = self.library.entries.find(self.table, id)
        if draft is None:
            return pane(id, [Styled("Not in the library.", "alert")], width, height)
        return tile(self.library, self.library.look_up(draft), draft.name, width, height)

    def _held(self, width: int, height: int) -> Block:
        seen = window(len(self.ids), height - 2, self.cursor)
        rows = []
        for at in seen:
            entry = self._entry(self.ids[at])
            mark = self.library.editor.mark(entry) if entry else None
            if not self.slot.owns(self.ids[at]):
                mark = join(" ", [NOT_OWNED, mark])
            row = spread(entry.name if entry else Styled(self.ids[at], "alert"), mark, width - 6)
            rows.append(tappable(chosen(row, width - 4, self.inside and at == self.cursor), "held", at))
        most = self.size or (self.slot.shape.most if self.slot.shape.most < 10 else None)
        short = "alert" if self.size and len(self.ids) != self.size else "dim"
        count = Styled(f"{len(self.ids)} of {most}" if most else str(len(self.ids)), short)
        heading = Styled(self.slot.shape.label.capitalize(), "ask" if self.inside else "dim")
        return pane(heading, rows, width, height, corner=count, foot=beyond(seen, len(self.ids)))

    def _spread_out(self, width: int, height: int) -> Block:
        """One of each that is held, with as many in sight as there is room for."""
        counts = Counter(self.ids)
        ids, across = list(counts), max(1, width // _TILE[0])
        if not ids or height < 6:
            return block([], width, height)
        down = max(1, min(height // (_TILE[1] + 1), -(-len(ids) // across)))
        wide, tall = min(width // across, FACE[0]), min(height // down, FACE[1] + 1)
        seen = window(len(ids), across * down, ids.index(self.ids[self.cursor]))
        more = Styled(f"{len(ids) - len(seen)} more ", "dim") if len(seen) < len(ids) else None
        tiles = []
        for at in seen:
            on = self.inside and self.ids[self.cursor] == ids[at]
            count = Styled(f"{'▴' if on else ' '} ×{counts[ids[at]]}", "key" if on else "dim")
            caption = spread([" ", count], more if at == seen[-1] else None, wide)
            drawn = [*self._tile(ids[at], wide, tall - 1), caption]
            tiles.append([tappable(row, "held", self.ids.index(ids[at])) for row in drawn])
        rows = [
            row for first in range(0, len(tiles), across) for row in beside(*tiles[first : first + across])
        ]
        return block(rows, width, height)


def page_for(slot: Slot) -> DeckPage | ChoicePage:
    return DeckPage(slot) if slot.shape.holds == "list" else ChoicePage(slot)
