"""Which key does which action, once the config file has had its say."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from textual.keys import Keys

from tracker.engine.core.errors import Problem
from tracker.engine.core.words import match, unknown
from tracker.engine.systems import NAMES
from tracker.ui.fight.actions import SHARED, KeyAction
from tracker.ui.fight.system_screen import SystemScreen
from tracker.ui.keyboard import CONTROL_ALIASES
from tracker.ui.kit.page import key_label
from tracker.ui.preferences import config_path
from tracker.ui.systems import screen_of

_SPELLINGS = {"esc": "escape", "return": "enter", "pgup": "pageup", "pgdn": "pagedown", "del": "delete"}
_TAKEN = {"escape", "enter", "ctrl+c", "ctrl+q", *"0123456789"}
#: Their keys were free in release 1.0, so a config file that uses one keeps it. The palette has them still.
_GIVE_WAY = ("menu", "reward", "serve", "swap", "unplay_any", "whole_order")


def actions_of(system_screen: SystemScreen[Any]) -> list[KeyAction]:
    """A system's own actions first."""
    own = {action.id for action in system_screen.actions}
    return [*system_screen.actions, *(action for action in SHARED if action.id not in own)]


class Keymap:
    """A binding that cannot hold is reported in `problems`, and its action keeps its usual key."""

    def __init__(self, actions: Iterable[KeyAction], rebound: Mapping[str, str]) -> None:
        self.actions = {action.id: action for action in actions}
        self.problems: list[Problem] = []
        wanted = dict(self._read(rebound))
        taken = [id for id in _GIVE_WAY if id in self.actions and self.actions[id].key in wanted.values()]
        wanted = dict.fromkeys(taken, "") | wanted
        while clash := self._first_clash(wanted):
            id, rival = clash
            key = key_label(wanted.pop(id))
            self._complain(id, f'{key} is the key for "{rival}" too. Give one of the two another key.')
        #: By action id.
        self.keys = {id: wanted.get(id, action.key) for id, action in self.actions.items()}
        self.by_key = {key: self.actions[id] for id, key in self.keys.items() if key}

    def _read(self, rebound: Mapping[str, str]) -> Iterator[tuple[str, str]]:
        for word, written in rebound.items():
            id, key = match(word, self.actions), _spelled(written)
            if id is None:
                known = [action.id for name in NAMES for action in actions_of(screen_of(name))]
                if not match(word, known):
                    self._complain(word, unknown("action", word, known))
            elif key in _TAKEN:
                self._complain(id, f"{key_label(key)} has a fixed meaning. Choose another key.")
            elif key in CONTROL_ALIASES:
                same = key_label(CONTROL_ALIASES[key])
                self._complain(id, f"A terminal sends {key_label(key)} as {same}. Choose another key.")
            elif len(key) > 1 and key not in (names := [name.value for name in Keys]):
                self._complain(id, unknown("key", written, names))
            else:
                yield id, key

    def _first_clash(self, wanted: Mapping[str, str]) -> tuple[str, str] | None:
        for id, key in reversed(list(wanted.items())):
            for rival, action in self.actions.items():
                if key and rival != id and wanted.get(rival, action.key) == key:
                    return id, rival
        return None

    def _complain(self, action: str, message: str) -> None:
        self.problems.append(Problem(str(config_path()), f"keys.{action}", message))


def _spelled(written: str) -> str:
    if len(written) == 1:
        return "space" if written == " " else written
    key = re.sub(r"^(ctrl|control|shift)\W*", r"\1+", written.strip().lower()).replace("control", "ctrl")
    return key[-1].upper() if re.fullmatch(r"shift\+\w", key) else _SPELLINGS.get(key, key.replace(" ", ""))
