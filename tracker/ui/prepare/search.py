"""Finding fighters to add, in the builder or in a running fight."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tracker.engine.core.content.fields import Side
from tracker.engine.core.content.library import Draft
from tracker.engine.core.errors import Refusal
from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.engine.core.params import quote
from tracker.engine.core.words import match
from tracker.ui.fight.page import FightPage
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Styled, Textlike, join, line, spread, tappable, width_of
from tracker.ui.prepare.editor import QuickPage, new_entry
from tracker.ui.prepare.editor_library import EditorLibrary
from tracker.ui.prepare.finder import Extra, Finder, SearchPage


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
        extras = [quick]
        if "parties" in tables:
            extras.append(Extra("+ New party", "Write one, and bring it into this fight.", self._write_party))
        super().__init__(title, library, Finder(items, extras), lambda draft: add(draft, self.arrival))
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

    def _write_party(self, name: str) -> None:
        self.app.open(new_entry(self.library, "parties", name, self.choose))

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
