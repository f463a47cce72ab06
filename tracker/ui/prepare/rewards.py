"""Giving the party something: what a victory offers first, then the rest of the library (E11)."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from tracker.engine.core import owning
from tracker.engine.core.battle import Battle
from tracker.engine.core.content.gear import gear_tables, table_and_id
from tracker.engine.core.content.library import Draft
from tracker.engine.core.content.linker import singular
from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import quote
from tracker.ui.kit.listing import Item
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Styled, Textlike
from tracker.ui.prepare.editor_library import EditorLibrary
from tracker.ui.prepare.finder import Finder, SearchPage

_OWNED = Styled("✓ owned", "good")


class RewardPage(SearchPage):
    """Each thing that is given is a step of the fight. The page stays open for more."""

    def __init__(
        self, library: EditorLibrary, battle: Callable[[], Battle[Any]], do: Callable[[str], object]
    ) -> None:
        self.battle, self.do = battle, do
        self._items = list(_items(library, battle()))
        super().__init__("Rewards", library, Finder(self._items), self.choose)

    def corner(self) -> Textlike:
        kept = "the party keeps these" if self.battle().fight.party else "this fight has no party's sheet"
        return Styled(kept, "dim")

    def hints(self) -> Iterable[Hint]:
        return [("type", "to search"), ("↑↓", "move"), ("enter", "give it to the party"), ("escape", "back")]

    def choose(self, draft: Draft) -> None:
        if draft.place in owning.owned(self.battle()):
            raise Refusal(f"The party owns {draft.name} already.")
        self.do(f"reward {quote(draft.place)}")
        next(item for item in self._items if item.value is draft).mark = _OWNED
        self.tell(f"The party gets {draft.name}.")


def _items(library: EditorLibrary, battle: Battle[Any]) -> Iterable[Item[Draft]]:
    owned, offer = set(owning.owned(battle)), owning.offer(battle)
    for one in offer:
        if draft := library.entries.find(*table_and_id(one.gear)):
            group = f"From {one.source}" if one.source else "The encounter's rewards"
            yield Item(draft, draft.name, singular(draft.table), group)
    offered = {one.gear for one in offer}
    everything = [item for table in gear_tables(library.system.content) for item in library.items(table)]
    rest = [item for item in everything if item.value.place not in offered]
    for item in sorted(rest, key=lambda item: (item.value.place in owned) == bool(offer)):
        has, kind = item.value.place in owned, singular(item.value.table)
        group, mark = ("Owned", _OWNED) if has else ("The rest of the library", None)
        yield replace(item, detail=kind, group=group, mark=mark)
