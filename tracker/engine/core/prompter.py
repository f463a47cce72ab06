"""What a prompt may offer an audience, and what a refusal may tell it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import split
from tracker.engine.core.content.fields import SIDE_ALIASES, SIDES
from tracker.engine.core.errors import Refusal, RuleRefusal
from tracker.engine.core.legal import LegalAction, legal_actions
from tracker.engine.core.params import QUOTED, Param, Someone, Text, quote, unquote
from tracker.engine.core.secrecy import Audience, narrator_for
from tracker.engine.core.state import Fighter, Option
from tracker.engine.core.view import FighterView, View
from tracker.engine.core.view_report import as_plain_data
from tracker.engine.core.words import fold, match, unknown

_ITEM = re.compile(rf"(?:{QUOTED}|[^,\s])+")
_SIDES = [*SIDES, *SIDE_ALIASES, "all"]


class OpenRefusal(Refusal):
    """One that was worded from a view or from nothing, and so is fit for the players to read."""


class Prompter:
    """Stands between typed commands, which know the whole battle, and a screen that shows one view of it."""

    def __init__(self, battle: Battle[Any], audience: Audience, view: View[Any]) -> None:
        self.battle, self.view = battle, view
        self._narrator = narrator_for(battle, audience)

    def seen(self, id: str | None) -> FighterView | None:
        """The fighter with that true id, as the view has it."""
        names = self._narrator.names
        fighter: FighterView | None = self.view.by_id.get(
            (id if names is None else names.get(id or "")) or ""
        )
        return fighter

    def fighter(self, view_id: str) -> Fighter:
        """Whom an id in the view stands for."""
        names = self._narrator.names or {}
        true_id = next((id for id, name in names.items() if name == view_id), view_id)
        fighter: Fighter = self.battle.by_id[true_id]
        return fighter

    @cached_property
    def by_letter(self) -> dict[str, FighterView]:
        """Those in sight. The players are shown no letters, but the GM's keys keep their meaning."""
        return {one.letter: seen for one in self.battle.fighters if (seen := self.seen(one.id))}

    def offers(self, param: Param, earlier: Sequence[Any]) -> list[Option]:
        """The players are offered fixed words and what their view holds, in an order that says nothing."""
        options = param.offer(self.battle, earlier)
        if not self.view.players:
            return options
        if isinstance(param, Someone):
            letters = {option.id for option in options}
            return [Option(letter, one.name) for letter, one in self.by_letter.items() if letter in letters]
        values = [one for value in earlier for one in (value if isinstance(value, list) else [value])]
        if isinstance(param, Text) and isinstance(param.among, tuple):
            return options
        if not all(self._narrator.knows(one) for one in values if isinstance(one, Fighter)):
            return []
        known = [Option(one.id, one.label) for one in options if fold(one.label) in self._words]
        return known if all(one.id.isdecimal() for one in known) else sorted(known, key=lambda one: one.label)

    def actions(self, fighter: FighterView) -> list[LegalAction]:
        """What a fighter may do. The players are told only of their own."""
        if self.view.players and fighter.side != "party":
            return []
        return legal_actions(self.battle, self.fighter(fighter.id), self._narrator)

    def pick(self, number: int) -> str:
        """The command that picks the Nth of the open question's options, as the view lists them."""
        asked, shown = self.battle.fight.question, self.view.question
        if not (asked and shown and len(asked.options) > len(shown.options)):
            return f"pick {number}"
        if number > len(shown.options):
            raise OpenRefusal(f"Pick from 1 to {len(shown.options)}.")
        id, names = shown.options[number - 1].id, self._narrator.names or {}
        return (
            f"pick {next(at for at, one in enumerate(asked.options, 1) if id in (one.id, names.get(one.id)))}"
        )

    def as_the_gm_means(self, line: str) -> str:
        """A line typed on the players' screen, where a name is one that the screen shows."""
        words = split(line)
        start = 2 if words and fold(words[0]) == "force" else 1
        commands = {fold(command.name): command for command in self.battle.system.commands}
        if not self.view.players or len(words) <= start or fold(words[start - 1]) not in commands:
            return line
        params = commands[fold(words[start - 1])].params
        keyed = {fold(param.keyword): param for param in params if param.keyword}
        places = iter(param for param in params if not param.keyword)
        if not any(isinstance(param, Someone) for param in params):
            return line
        for at in range(start, len(words)):
            if fold(words[at]) not in keyed and isinstance(
                keyed.get(fold(words[at - 1])) or next(places, None), Someone
            ):
                words[at] = ",".join(self._as_letter(item) for item in _ITEM.findall(words[at]))
        return " ".join(words)

    def told(self, refusal: Refusal) -> str | None:
        """A refusal as this audience may read it, or None. Players may read a rule about those they know."""
        if not self.view.players or isinstance(refusal, OpenRefusal):
            return str(refusal)
        if not isinstance(refusal, RuleRefusal):
            return None
        named = self._narrator.named_in(refusal.reason)
        return (
            self._narrator.rename(refusal.reason) if named and all(map(self._narrator.knows, named)) else None
        )

    def _as_letter(self, word: str) -> str:
        names = {one.name: letter for letter, one in self.by_letter.items()}
        text = unquote(word)
        if text not in self.by_letter and (name := match(text, names)):
            return names[name]
        known_to_the_gm = (text for one in self.battle.fighters for text in (one.letter, one.name, one.id))
        if match(text, [*known_to_the_gm, *_SIDES]):
            return quote(text)
        raise OpenRefusal(unknown("fighter", text, names))

    @cached_property
    def _words(self) -> set[str]:
        """Every name and word in the view, and those that any fight of its system has."""
        system = self.battle.system
        fixed = [*system.settings, *type(self.battle.fight.rules).model_fields]
        return set(map(fold, [*fixed, *_strings(as_plain_data(self.view))]))


def _strings(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _strings(part)
