"""What a rule system hands to the rest of the program."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands
from tracker.engine.core.content.models import Content, Encounter, Entry, FighterSpec
from tracker.engine.core.settings import Setting
from tracker.engine.core.state import Fight


@dataclass(frozen=True, slots=True)
class System:
    name: str
    content: type[Content]
    encounter: type[Encounter]
    fighter: type[FighterSpec]
    fight: type[Fight]
    battle: type[Battle[Any]]
    commands: Commands
    #: What `set` can correct.
    settings: Mapping[str, Setting]

    @property
    def tables(self) -> dict[str, type[Entry]]:
        return self.content.tables()
