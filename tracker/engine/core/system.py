"""What a rule system hands to the rest of the program."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.carryover.rules import CarryoverRules
from tracker.engine.core.command import Commands
from tracker.engine.core.content.models import Content, Encounter, Entry, FighterSpec
from tracker.engine.core.legal import GearRule, LegalAction
from tracker.engine.core.policy import Policy
from tracker.engine.core.report import Report
from tracker.engine.core.state import Fight
from tracker.engine.core.turns import TurnOrder
from tracker.engine.core.viewer import Viewer

if TYPE_CHECKING:
    from tracker.engine.core.settings import Setting

CommandsAndSettings = tuple[Commands, Mapping[str, "Setting"]]


@dataclass(frozen=True, eq=False, repr=False)
class System:
    """The parts of one rule system."""

    name: str
    content: type[Content]
    encounter: type[Encounter]
    fighter: type[FighterSpec]
    fight: type[Fight]
    battle: type[Battle[Any]]
    #: Imports its commands, and what `set` can correct: a first frame does not wait for them.
    load_commands: Callable[[], CommandsAndSettings]
    turn_order: TurnOrder
    #: Called with the battle and a fighter: all that it has to act with, blocked or not.
    actions: Callable[[Any, Any], Iterable[LegalAction]]
    policy: Policy
    report: Report
    viewer: type[Viewer[Any]]
    carryover: CarryoverRules[Any]
    #: By slot.
    gear_rules: Mapping[str, GearRule] = field(default_factory=dict)
    #: The kinds of question about a fighter that the GM answers, and never its player.
    rulings: tuple[str, ...] = ()

    @cached_property
    def commands(self) -> Commands:
        return self.load_commands()[0]

    @cached_property
    def settings(self) -> Mapping[str, "Setting"]:
        return self.load_commands()[1]

    @property
    def tables(self) -> dict[str, type[Entry]]:
        return self.content.tables()
