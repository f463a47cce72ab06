"""What a pane is given to draw from."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from tracker.engine.core.battle import Battle
from tracker.engine.core.narrator import Narrator, Words
from tracker.engine.core.params import Param, Someone
from tracker.engine.core.state import FULLY_KNOWN, Fighter, Identity, Option
from tracker.table import Table
from tracker.ui.kit.page import hint
from tracker.ui.kit.text import Line, Styled, line

B = TypeVar("B", bound=Battle[Any])
#: Work for another thread. It is given a function that turns true when it should give up.
Work = Callable[[Callable[[], bool]], Any]


@dataclass(frozen=True, slots=True)
class Aim:
    """A command that the prompt line is filling in."""

    command: str
    #: The values of the params that are answered.
    values: Sequence[Any]
    #: The fighter that the prompt's cursor is on, while it asks for one, and those marked with it.
    at: Fighter | None = None
    marked: Sequence[Fighter] = ()


@dataclass
class Scene(Generic[B]):
    """It is for one frame, and is made again once the fight has changed."""

    table: Table
    battle: B
    narrator: Narrator
    #: The fighter under the cursor: whoever is up, until the GM moves it. Never one who is unseen.
    selected: Any = None
    #: Whom the players take to be up while a hidden fighter is.
    stand_in: Any = None
    aim: Aim | None = None
    #: The key for each action, by its id. It is empty on a screen that takes none.
    keys: Mapping[str, str] = field(default_factory=dict)
    #: How many rows the log is scrolled back.
    log_back: int = 0
    #: `later(key, make)` gives None at first, and draws again when the work from `make()` has its result.
    later: Callable[[Hashable, Callable[[], Work]], Any] = lambda key, make: None

    @property
    def players(self) -> bool:
        return self.narrator.players

    @cached_property
    def fighters(self) -> list[Any]:
        """Those whom this audience sees, in the file's order."""
        return [fighter for fighter in self.battle.fighters if self.sees(fighter)]

    @property
    def active(self) -> Any:
        """Whoever this audience takes to be up."""
        return self._up if self._up is None or self.sees(self._up) else self.stand_in

    @cached_property
    def _up(self) -> Any:
        return None if self.battle.fight.result else self.battle.active()

    def sees(self, fighter: Identity) -> bool:
        return self.narrator.sees(fighter)

    def knows(self, fighter: Identity, depth: int = FULLY_KNOWN) -> bool:
        return self.narrator.knows(fighter, depth)

    def say(self, words: Words) -> Line:
        return line(self.narrator.say(words))

    def name(self, fighter: Fighter) -> Styled:
        return Styled(fighter.name, "struck" if fighter.down else fighter.side)

    def hint(self, action: str, does: str) -> Line:
        """`Space next fighter`, by whichever key the action has; nothing if it has none."""
        return hint(self.keys[action], does) if self.keys.get(action) else []

    def offers(self, param: Param, earlier: Sequence[Any]) -> list[Option]:
        """What a param offers, less anything that would give a secret away to the players."""
        options = param.offer(self.battle, earlier)
        if not self.players:
            return options
        if isinstance(param, Someone):
            seen = {fighter.letter for fighter in self.fighters}
            return [Option(option.id, option.label) for option in options if option.id in seen]
        values = [one for value in earlier for one in (value if isinstance(value, list) else [value])]
        about = [value for value in values if isinstance(value, Fighter)]
        open_to_all = about and all(map(self.knows, about))
        return [Option(option.id, option.label) for option in options] if open_to_all else []
