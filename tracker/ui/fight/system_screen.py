"""What a rule system hands to the fight's screen. Each has a `ui/<system>/screen.py` with a SCREEN."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module
from typing import Any, Generic

from tracker.ui.fight.actions import Action, PartialCommand
from tracker.ui.fight.scene import B, Scene
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.text import Textlike


class SystemScreen(ABC, Generic[B]):
    #: Its own actions. One with the id of a shared action takes its place.
    actions: Sequence[Action] = ()

    @abstractmethod
    def board(self, scene: Scene[B], width: int, height: int) -> Block:
        """All the panes, for the GM or for the players."""

    @abstractmethod
    def whats_next(self, scene: Scene[B]) -> Textlike:
        """Who is up, and what the next key does. Asked only while the fight is under way."""

    @abstractmethod
    def sheet(self, scene: Scene[B], fighter: Any, width: int) -> Sequence[Textlike]:
        """All that the system has to say of a fighter whose numbers this audience knows."""

    @abstractmethod
    def hand(self, scene: Scene[B], fighter: Any) -> Sequence[str]:
        """What a fighter can do now, as plain text for a chat."""

    def listed(self, scene: Scene[B]) -> Sequence[Any]:
        """The fighters in sight as the board lists them, which is how the arrows go through them."""
        return scene.fighters

    def glimpse(self, scene: Scene[B], fighter: Any, width: int) -> Sequence[Textlike]:
        """In place of `sheet`, what the players have learned of a fighter that they do not fully know."""
        return ()

    def stand_in(self, scene: Scene[B]) -> Any:
        """Whose turn a hidden fighter's passes for, so that the players miss no turn marker."""
        return None

    def phase(self, scene: Scene[B]) -> str:
        """What the header says after the round."""
        return ""

    def digit(self, scene: Scene[B], number: int) -> PartialCommand | None:
        """What the keys 1 to 9 do, and 0 as 10."""
        return None

    def digit_help(self) -> str:
        return ""

    def ending(self, scene: Scene[B], width: int) -> Sequence[Textlike]:
        """More rows for the end screen."""
        return ()


def screen_of(system: str) -> SystemScreen[Any]:
    system_screen: SystemScreen[Any] = import_module(f"tracker.ui.{system}.screen").SCREEN
    return system_screen
