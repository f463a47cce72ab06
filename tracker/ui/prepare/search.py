"""Searching the library as you type. The builder, the gear screen and a running fight all use it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tracker.engine.core.content.fields import Side
from tracker.engine.core.content.library import Draft
from tracker.engine.core.errors import Refusal
from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.engine.core.params import quote
from tracker.engine.core.words import fold, match
from tracker.ui.fight.page import FightPage
from tracker.ui.kit.blocks import Block, beside, pane
from tracker.ui.kit.entry import Entry
from tracker.ui.kit.listing import Item, Listing
from tracker.ui.kit.page import Hint, Page
from tracker.ui.kit.text import Styled, Textlike, join, line, paragraphs, spread, tappable, width_of
from tracker.ui.prepare.editor import QuickPage
from tracker.ui.prepare.editor_library import EditorLibrary
from tracker.ui.prepare.previews import preview


@dataclass(frozen=True, slots=True)
class Extra:
    """A row after the matches, whatever is searched for. It is given the search."""

    label: str
    about: str
    does: Callable[[str], object]


class Finder:
    """A search line and its matches, with their extras."""

    def __init__(self, items: Sequence[Item[Draft]], extras: Sequence[Extra] = ()) -> None:
        self.entry = Entry()
        self._listing: Listing[Any] = Listing(items)
        self._extras = [Item(extra, extra.label) for extra in extras]
        self._listing.shown += self._extras

    @property
    def listing(self) -> Listing[Any]:
        if self.entry.text != self._listing.searched:
            self._listing.search(self.entry.text)
            self._listing.shown += self._extras
        return self._listing

    @property
    def current(self) -> Draft | Extra | None:
        return self.listing.current.value if self.listing.current else None

    def point_at(self, id: str) -> None:
        self.listing.point_at(lambda one: isinstance(one, Draft) and fold(one.id) == fold(id))

    def press(self, key: str) -> bool:
        return self.listing.press(key) or self.entry.press(key)

    def prompt(self, width: int) -> Textlike:
        return [Styled("Search ", "ask"), self.entry.draw(width - 7, "type a name")]


class SearchPage(Page):
    """The matches on the left, and on the right whichever the cursor is on."""

    verb = "choose"

    def __init__(
        self, title: str, library: EditorLibrary, finder: Finder, then: Callable[[Draft], object]
    ) -> None:
        self.title, self.library, self.finder, self.then = title, library, finder, then

    def body(self, width: int, height: int) -> Block:
        left, current = min(width // 2, 60), self.finder.current
        room, name, foot = width - left - 4, "", None
        rows: Sequence[Textlike] = []
        if isinstance(current, Draft):
            rows = preview(self.library, self.library.look_up(current), room)
            name, foot = current.name, Styled(f"in {self.library.location_of(current.source)}", "dim")
        elif current:
            rows = paragraphs(current.about, room)
        return beside(
            self.finder.listing.pane("", left, height), pane(name, rows, room + 4, height, foot=foot)
        )

    def prompt(self, width: int) -> Textlike:
        return self.finder.prompt(width)

    def hints(self) -> Iterable[Hint]:
        return [("type", "to search"), ("↑↓", "move"), ("enter", self.verb), ("escape", "back")]

    def typing(self) -> Entry | None:
        return self.finder.entry

    def press(self, key: str) -> None:
        current = self.finder.current
        if key == "enter" and isinstance(current, Extra):
            current.does(self.finder.entry.text.strip())
        elif key == "enter" and isinstance(current, Draft):
            self.choose(current)
        elif not self.finder.press(key):
            super().press(key)

    def rows_in_sight(self) -> Listing[Any]:
        return self.finder.listing

    def choose(self, draft: Draft) -> None:
        if errors := self.library.look_up(draft).errors:
            raise Refusal(f"{draft.name} cannot be used until this is put right. {errors[0]}")
        self.then(draft)
        self.close()


class Arrival(NamedTuple):
    """How a recruit comes in."""

    side: Side = "enemies"
    hidden: bool = False
    number: int = 1


_WAYS: Mapping[str, Arrival] = {
    "enemy": Arrival(),
    "hidden enemy": Arrival(hidden=True),
    "with the party": Arrival("party"),
}


class RecruitPage(SearchPage):
    verb = "add"

    def __init__(
        self,
        title: str,
        library: EditorLibrary,
        tables: Sequence[str],
        add: Callable[[Draft, Arrival], object],
    ) -> None:
        items = [replace(item, group=table.title()) for table in tables for item in library.items(table)]
        quick = Extra("+ Quick enemy", "A new one, from a name, its bars and one attack.", self._write)
        super().__init__(title, library, Finder(items, [quick]), lambda draft: add(draft, self.arrival))
        self.count = 1
        #: None until Tab is pressed: each entry comes in on its own side.
        self._way: str | None = None

    @property
    def way(self) -> str:
        current = self.finder.current
        spec = self.library.look_up(current).entry if isinstance(current, Draft) else None
        usual = Arrival(getattr(spec, "side", None) or "enemies", getattr(spec, "hidden", False))
        return self._way or next((way for way, one in _WAYS.items() if one == usual), "with the party")

    @property
    def arrival(self) -> Arrival:
        return _WAYS[self.way]._replace(number=self.count)

    def _write(self, name: str) -> None:
        self._way = self._way or "enemy"
        self.app.open(QuickPage(self.library, name, self.choose))

    def prompt(self, width: int) -> Textlike:
        if getattr(self.finder.current, "table", "") == "parties":
            return super().prompt(width)
        count = [
            tappable("‹ ", "key", "left"),
            Styled(f"×{self.count}", "strong"),
            tappable(" ›", "key", "right"),
        ]
        how = join("  ", [line(count), tappable(Styled(self.way, self.arrival.side), "key", "tab")])
        return spread(super().prompt(width - width_of(how) - 2), how, width)

    def hints(self) -> Iterable[Hint]:
        own = [("←→", "how many"), ("tab", "side"), ("ctrl+n", "quick enemy")]
        return [("↑↓", "move"), ("enter", self.verb), *own, ("escape", "back")]

    def press(self, key: str) -> None:
        if key in ("left", "right"):
            self.count = max(1, min(self.count + (1 if key == "right" else -1), MAX_FIGHTERS))
        elif key == "tab":
            ways = list(_WAYS)
            self._way = ways[(ways.index(self.way) + 1) % len(ways)]
        elif key == "ctrl+n":
            self._write(self.finder.entry.text.strip())
        else:
            super().press(key)


def library_of(page: FightPage) -> EditorLibrary:
    """The library as a fight sees it: its own copies come first, and its enemies are in the bestiary."""
    battle = page.table.battle
    own = {
        table: entries for table, entries in battle.content.written().items() if table in battle.system.tables
    }
    bestiary = own.setdefault("bestiary", {})
    for fighter in battle.fighters:
        if fighter.side == "enemies":
            spec = battle.content.roster[fighter.origin]
            bestiary[match(spec.name, bestiary) or spec.name] = spec.written() | {"side": "enemies"}
    return EditorLibrary(page.table.campaign, battle.system, own)


def reinforce(page: FightPage) -> None:
    if page.table.battle.fight.camp:
        raise Refusal("A party's members are changed in the editor: press e on the start screen.")

    def add(draft: Draft, how: Arrival) -> None:
        page.do(
            f"add {quote(draft.id)} {how.side} count {how.number} as {'hidden' if how.hidden else 'seen'}"
        )

    page.app.open(RecruitPage("Bring in a reinforcement", library_of(page), ["bestiary"], add))
