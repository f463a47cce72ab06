"""What a rule system hands to the fight's screen. Each has a `ui/<system>/screen.py` with a SCREEN."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from tracker.ui.fight.actions import KeyAction, PartialCommand
from tracker.ui.fight.frame import Frame, V
from tracker.ui.fight.wording import digit_for
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.text import Textlike


class SystemScreen(ABC, Generic[V]):
    #: Its own actions. One with the id of a shared action takes its place.
    actions: Sequence[KeyAction] = ()

    @abstractmethod
    def board(self, frame: Frame[V], width: int, height: int) -> Block:
        """All the panes, for the GM or for the players."""

    @abstractmethod
    def whats_next(self, frame: Frame[V]) -> Textlike:
        """Who is up, and what the next key does. Asked only while the fight is under way."""

    @abstractmethod
    def sheet(self, frame: Frame[V], fighter: Any, width: int) -> Sequence[Textlike]:
        """All that the view has of a fighter."""

    def hand(self, fighter: Any) -> Sequence[str]:
        """What a fighter can do now, as plain text for a chat."""
        lines = []
        for ability in fighter.sheet().hand:
            left = f" ({ability.uses.now} left)" if ability.uses else ""
            barred = f" ({ability.why_not})" if ability.why_not and not left else ""
            lines.append(f"{ability.name}{left}: {ability.about}".removesuffix(": ") + barred)
        return lines

    def listed(self, view: V) -> Sequence[Any]:
        """The fighters as the board lists them, which is how the arrows go through them."""
        return view.fighters

    def phase(self, frame: Frame[V]) -> str:
        """What the header says after the round."""
        return ""

    def also_in_menu(self, fighter: Any) -> Mapping[str, PartialCommand]:
        """What the menu offers after a fighter's legal actions, by label: commands that no seat has."""
        return {}

    def digit(self, frame: Frame[V], number: int) -> PartialCommand | None:
        """What the keys 1 to 9 do, and 0 as 10."""
        return None

    def digits(self, fighter: Any) -> Sequence[str]:
        """The digit that plays each thing in its hand, or nothing."""
        return [digit_for(number) for number in range(1, len(fighter.sheet().hand) + 1)]

    def digit_help(self) -> str:
        return ""

    def ending(self, frame: Frame[V], width: int) -> Sequence[Textlike]:
        """More rows for the end screen."""
        return ()
