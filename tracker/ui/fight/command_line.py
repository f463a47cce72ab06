"""The `:` line: typed commands, with completion from their params and a history."""

from collections.abc import Iterable, Sequence
from typing import Any

from tracker.engine.core.command import Command, split
from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import Param, Someone, quote, unquote
from tracker.engine.core.prompter import Prompter
from tracker.engine.core.state import Option
from tracker.engine.core.view import OptionView
from tracker.engine.core.words import fold
from tracker.ui.fight.prompts import Prompt, menu
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.listing import Item, narrowed
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Styled, Textlike
from tracker.ui.kit.text_input import TextInput

_FORCE = Option("force", "force", "Do what the rules refused")


class CommandLine(Prompt):
    def __init__(self, history: Sequence[str]) -> None:
        """`history` has earlier lines, oldest first."""
        self.entry = TextInput()
        self._lines = [*history, ""]
        self._at = len(history)
        #: While Tab is going through completions: what stood before the word, the completions, and which.
        self._cycle: tuple[str, list[Option], int] | None = None

    def press(self, key: str, prompter: Prompter) -> str | None:
        cycle, self._cycle = self._cycle, None
        if key == "enter":
            return self.entry.text.strip() or None
        if key in ("tab", "shift+tab"):
            stem, options, at = cycle or (*self._completions(prompter), -1 if key == "tab" else 0)
            if options:
                self._complete(stem, options, (at + (1 if key == "tab" else -1)) % len(options))
        elif key in ("up", "down"):
            self._lines[self._at] = self.entry.text
            self._at = max(0, min(self._at + (1 if key == "down" else -1), len(self._lines) - 1))
            self.entry.put(self._lines[self._at])
        else:
            self.entry.press(key)
        return None

    def tap(self, verb: str, what: str, prompter: Prompter) -> None:
        if verb == "option":
            stem, options = self._cycle[:2] if self._cycle else self._completions(prompter)
            self._complete(stem, [options[int(what)]], 0)

    def draw(self, prompter: Prompter, width: int) -> Textlike:
        return [Styled(":", "ask"), self.entry.draw(width - 1)]

    def menu(self, prompter: Prompter, width: int, height: int) -> Block:
        _, options, at = self._cycle or (*self._completions(prompter), -1)
        if not self.entry.before.strip() or not options:
            return []
        command = self._command(prompter, split(self.entry.before))
        title = command.usage if command and " " in self.entry.before.lstrip() else "Commands"
        shown = [OptionView(option.id, option.label, option.detail) for option in options]
        return menu(title, [""] * len(options), shown, at, (width, min(height, 14)))

    def hints(self) -> Iterable[Hint]:
        return [("tab", "complete"), ("↑↓", "earlier commands"), ("enter", "do it"), ("escape", "back")]

    def _complete(self, stem: str, options: list[Option], at: int) -> None:
        self.entry.before = stem + quote(options[at].id) + (" " if len(options) == 1 else "")
        self._cycle = (stem, options, at) if len(options) > 1 else None

    def _completions(self, prompter: Prompter) -> tuple[str, list[Option]]:
        """What stands before the word under the cursor, and what that word could be."""
        text = self.entry.before
        words = split(text + '"' * (text.count('"') % 2))
        begun = words.pop() if words and (text.count('"') % 2 or not text.endswith(" ")) else ""
        stem = text.removesuffix(begun if text.endswith(begun) else begun[:-1])
        several, comma, begun = begun.rpartition(",") if '"' not in begun else ("", "", begun)
        try:
            offers = self._offers(prompter, words)
        except Refusal:
            offers = []
        items = (Item(option, option.id, option.label) for option in offers)
        return stem + several + comma, [item.value for item in narrowed(items, unquote(begun))]

    def _offers(self, prompter: Prompter, words: list[str]) -> list[Option]:
        if not words or [fold(word) for word in words] == ["force"]:
            commands = [Option(one.name, one.name, one.help) for one in prompter.battle.system.commands]
            return commands if words else [*commands, _FORCE]
        if (command := self._command(prompter, words)) is None:
            return []
        words = split(prompter.as_the_gm_means(" ".join(words)))
        words = words[2:] if fold(words[0]) == "force" else words[1:]
        values: list[Any] = []
        keyed = {fold(param.keyword): param for param in command.params if param.keyword}
        keywords = [Option(str(param.keyword), str(param.keyword), param.ask) for param in keyed.values()]
        for declared in (param for param in command.params if not param.keyword):
            param = declared.given(prompter.battle, values)
            if words and fold(words[-1]) in keyed and param.optional:
                break
            if not words or param.greedy:
                return _offered(prompter, param, values) + (keywords if param.optional else [])
            values.append(param.read(prompter.battle, words.pop(0), values))
        last = keyed.get(fold(words[-1])) if words else None
        return _offered(prompter, last, values) if last else keywords

    def _command(self, prompter: Prompter, words: Sequence[str]) -> Command | None:
        name = next((fold(word) for word in words if fold(word) != "force"), "")
        return next(
            (command for command in prompter.battle.system.commands if fold(command.name) == name), None
        )


def _offered(prompter: Prompter, param: Param, earlier: Sequence[Any]) -> list[Option]:
    """A fighter is completed to its name, which reads better in the history than its letter."""
    options = prompter.offers(param, earlier)
    if not isinstance(param, Someone):
        return options
    if prompter.view.players:
        return [Option(one.label, one.label) for one in options]
    return [Option(one.label if len(one.label) > 2 else one.id, one.label, one.id) for one in options]
