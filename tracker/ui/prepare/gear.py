"""What fighters wear and bring: a Key Page and a deck, or weapons and armor."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.content.gear import table_and_id
from tracker.engine.core.errors import Refusal
from tracker.engine.core.owning import owned_ids
from tracker.engine.core.params import quote
from tracker.engine.core.state import Fighter
from tracker.ui.fight.page import FightPage
from tracker.ui.kit.blocks import Block, beside, pane
from tracker.ui.kit.listing import MOVES, chosen
from tracker.ui.kit.page import Hint, Page
from tracker.ui.kit.text import Line, Styled, Tap, Textlike, join, paragraphs, spread, tappable, wrap
from tracker.ui.prepare.deck import page_for
from tracker.ui.prepare.editor import new_entry
from tracker.ui.prepare.editor_library import EditorLibrary
from tracker.ui.prepare.previews import sheet
from tracker.ui.prepare.search import library_of
from tracker.ui.prepare.shapes import Shape, shapes_of
from tracker.ui.prepare.slots import NOT_OWNED, Slot

#: Puts those ids in one of a fighter's slots. Raises a TrackerError if they cannot go there.
Equip = Callable[[Fighter, str, list[str]], object]


class GearPage(Page):
    title = "Gear"

    def __init__(
        self, library: EditorLibrary, battle: Callable[[], Battle[Any]], equip: Equip, fighter: Fighter
    ) -> None:
        """`battle` gives the fight as it is now: each change makes another."""
        self.library, self.battle, self.equip = library, battle, equip
        shapes = {shape.key: shape for shape in shapes_of(library.system.fighter)}
        self.slots = [shapes[key] for key in library.system.fighter.GEAR]
        self.who = [other.id for other in battle().fighters].index(fighter.id)
        self.cursor = 0

    @property
    def fighter(self) -> Fighter:
        fighter: Fighter = self.battle().fighters[self.who]
        return fighter

    def corner(self) -> Textlike:
        return Styled(
            "the party keeps these changes" if self.fighter.member else "for this fight only", "dim"
        )

    def body(self, width: int, height: int) -> Block:
        left, fighter, battle = min(width // 2, 60), self.fighter, self.battle()
        rows = [tappable(row, "row", at) for at in range(len(self.slots)) for row in self._rows(at, left - 4)]
        place = f"{self.who + 1} of {len(battle.fighters)}"
        turn = [
            tappable(Styled("‹ ", "key"), "key", "left"),
            Styled(place, "dim"),
            tappable(Styled(" ›", "key"), "key", "right"),
        ]
        slots = pane(Styled(fighter.name, fighter.side), rows, left, height, corner=turn)
        return beside(
            slots, pane("Sheet", sheet(self.library, battle, fighter, width - left - 4), width - left, height)
        )

    def prompt(self, width: int) -> Textlike:
        return Styled(self.slots[self.cursor].about, "dim")

    def hints(self) -> Iterable[Hint]:
        return [("↑↓", "move"), ("enter", "change it"), ("←→", "another fighter"), ("escape", "back")]

    def press(self, key: str) -> None:
        if key in MOVES:
            self.cursor = (self.cursor + (1 if MOVES[key] > 0 else -1)) % len(self.slots)
        elif key in ("left", "right"):
            self.who = (self.who + (1 if key == "right" else -1)) % len(self.battle().fighters)
        elif key == "enter":
            self._change(self.slots[self.cursor])
        else:
            super().press(key)

    def tap(self, tap: Tap) -> None:
        if tap.verb == "row":
            was, self.cursor = self.cursor, int(tap.what)
            if was == self.cursor:
                self.press("enter")
        super().tap(tap)

    def _spec(self) -> Any:
        return self.battle().content.roster[self.fighter.origin]

    def _held(self, slot: Shape) -> list[str]:
        """The fighter's own, where it has such a field, as `set` and `give` change that."""
        return slot.parts(getattr(self.fighter, slot.key, getattr(self._spec(), slot.key)))

    def _rows(self, at: int, width: int) -> list[Line]:
        slot, editor = self.slots[at], self.library.editor
        table = self.battle().content.table(slot.value.table or "")
        held, owned = [table[id] for id in self._held(slot)], self._owned(slot)
        names = [
            spread(
                ["    ", Styled(table[id].name, "entry"), Styled(f" ×{n}" if n > 1 else "", "dim")],
                join(" ", [None if owned is None or id in owned else NOT_OWNED, editor.mark(table[id])]),
                width,
            )
            for id, n in Counter(self._held(slot)).items()
        ]
        tally = editor.tally(held, width - 4) if slot.holds == "list" else None
        return [
            chosen(Styled(slot.label.capitalize(), "heading"), width, at == self.cursor),
            *(names or [[Styled("    none", "dim")]]),
            *(wrap(["    ", tally], width, 4) if tally else []),
            *paragraphs(editor.caveat(self._spec(), slot.key), width, "reminder"),
            [],
        ]

    def _owned(self, slot: Shape) -> list[str] | None:
        return owned_ids(self.battle(), slot.value.table) if self.fighter.side == "party" else None

    def _change(self, shape: Shape) -> None:
        title, put = f"{self.fighter.name}'s {shape.label}", partial(self.equip, self.fighter, shape.key)
        rewarded = map(table_and_id, self.battle().fight.rewarded)
        rewards = [id for table, id in rewarded if table == shape.value.table]
        slot = Slot(
            title, self.library, shape, self._held(shape), put, new_entry, self._owned(shape), rewards
        )
        self.app.open(page_for(slot))


def equip_line(fighter: Fighter, slot: str, ids: Sequence[str]) -> str:
    return " ".join(["equip", fighter.letter, slot, *map(quote, ids)])


def change_gear(page: FightPage, fighter: Fighter | None = None) -> None:
    """That fighter's, or else the selected one's."""
    selected = page.frame().selected
    if selected is None:
        raise Refusal("There is nobody here.")
    fighter = fighter or page.prompter.fighter(selected.id)
    if page.table.battle.fight.phase != "setup":
        raise Refusal("Gear is changed before the fight starts. The party's can be changed once it is over.")

    def equip(fighter: Fighter, slot: str, ids: list[str]) -> None:
        page.do(equip_line(fighter, slot, ids))

    page.app.open(GearPage(library_of(page), lambda: page.table.battle, equip, fighter))
