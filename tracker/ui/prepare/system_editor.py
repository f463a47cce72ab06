"""What a rule system hands to these screens. Each has a `ui/<system>/editor.py` with an EDITOR."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from tracker.engine.core.content.models import Entry, Model
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.text import Textlike


class SystemEditor(ABC):
    #: The system in a sentence, for someone choosing one.
    about: str
    #: All that a quick enemy's form asks, beginning with a `name`.
    quick: type[Model]
    #: The keys that most of a party's members have, as their form lists them first.
    usual: Sequence[str]
    #: How many entries the rules put in a GEAR slot, where files may hold another number.
    sizes: Mapping[str, int] = {}
    #: The keys of a status that is made in one key, from a word in a sentence.
    new_status: Mapping[str, object] = {}

    @abstractmethod
    def quick_enemy(self, written: dict[str, Any], own_id: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """The bestiary entry for that form, and by table the entry that it attacks with, under `own_id`."""

    def face(self, entry: Entry, content: Any, width: int, height: int | None) -> Block | None:
        """A picture, for an entry that is more than a list of its keys. With no height, it shows all."""
        return None

    def mark(self, entry: Entry) -> Textlike:
        """A few cells to stand after an entry's name, in the list of what a slot holds."""
        return None

    def tally(self, entries: Sequence[Entry], width: int) -> Textlike:
        """One line on what is in a slot, taken together."""
        return None

    def caveat(self, spec: Any, slot: str) -> str:
        """Why a change to this slot would do less than it seems to."""
        return ""
