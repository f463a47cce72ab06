"""What a pane is given to draw from: a view of the fight, and where the screen's cursors are."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from tracker.engine.core.view import FighterView, View
from tracker.ui.kit.page import hint
from tracker.ui.kit.text import Line, Styled

V = TypeVar("V", bound=View[Any])
#: Work for another thread. It is given a function that turns true when it should give up.
Work = Callable[[Callable[[], bool]], Any]


class Targeting(NamedTuple):
    """A command that the prompt line is filling in. Fighters go by their ids in the view."""

    command: str
    #: The fighter named first, and the word given after it, such as a card's number.
    actor: str | None = None
    choice: str = ""
    #: The fighter that the prompt's cursor is on, while it asks for one, and those marked with it.
    at: str | None = None
    marked: Sequence[str] = ()

    @property
    def targets(self) -> list[str]:
        """The one under the cursor comes first."""
        return list(dict.fromkeys([self.at, *self.marked])) if self.at else []


@dataclass(eq=False, repr=False)
class Frame(Generic[V]):
    """A view, and how the GM is looking at it."""

    view: V
    #: The FighterView under the cursor: whoever is up, until the GM moves it.
    selected: Any = None
    #: Whether the GM has moved it.
    picked: bool = False
    targeting: Targeting | None = None
    #: Whether the GM has asked for the other layout: the order with no bars, or the bars over a long order.
    whole_order: bool = False
    #: The key for each action, by its id. It is empty on the players' screen.
    keys: Mapping[str, str] = field(default_factory=dict)
    #: How many rows the log is scrolled back.
    log_back: int = 0
    #: Whether the reminders have found their place: above the log, or else under the board.
    reminded: bool = False
    #: `later(key, make)` gives None at first, and draws again when the work from `make()` has its result.
    later: Callable[[Hashable, Callable[[], Work]], Any] = lambda key, make: None

    @property
    def active(self) -> Any:
        return self.view.by_id.get(self.view.active or "")

    @property
    def focus(self) -> Any:
        """Whom a prompt is on, or else the selected fighter."""
        return self.view.by_id[self.targeting.at] if self.targeting and self.targeting.at else self.selected

    def mark(self, fighter: FighterView) -> Styled:
        """What stands before its name: it is one of several targets, is up, or has the cursor."""
        if self.targeting and fighter.id in self.targeting.marked:
            return Styled("✓", "key")
        if fighter.id == self.view.active:
            return Styled("▸", "key")
        return Styled("›" if fighter is self.focus and not self.view.players else " ", "key")

    def hint(self, action: str, does: str) -> Line:
        """`Space next fighter`, by whichever key the action has; nothing if it has none."""
        return hint(self.keys[action], does) if self.keys.get(action) else []


def name_of(fighter: FighterView) -> Styled:
    return Styled(fighter.name, "struck" if fighter.down else fighter.side)
