"""The prompt that a hotkey opens: it asks for a command's missing params, one at a time."""

from collections.abc import Iterable
from typing import Any

from tracker.engine.core.command import Command, split
from tracker.engine.core.params import Choice, Ids, Number, Param, Someone, Text, quote, unquote
from tracker.engine.core.prompter import OpenRefusal, Prompter
from tracker.engine.core.state import Fighter, Option
from tracker.engine.core.view import OptionView
from tracker.ui.fight.actions import PartialCommand
from tracker.ui.fight.frame import Targeting, name_of
from tracker.ui.fight.prompts import Prompt, inline, menu
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.listing import Item, narrowed
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Styled, Textlike, cells, join, line, width_of
from tracker.ui.kit.text_input import TextInput

_MOVES = {"up": -1, "left": -1, "shift+tab": -1, "down": 1, "right": 1, "tab": 1, "pageup": -9, "pagedown": 9}
_SKIP = Option("", "(none)")
_FEW = 4
_SIDE_KEYS = {"1": "party", "2": "enemies"}


class Asking(Prompt):
    def __init__(
        self,
        partial: PartialCommand,
        prompter: Prompter,
        selected: str | None,
        command: Command | None = None,
    ) -> None:
        """`selected` is the id, in the view, of the fighter that a prompt for anyone starts on."""
        self.command, self.partial = command or prompter.battle.system.commands[partial.command], partial
        self._selected, self._players = selected, prompter.view.players
        #: For each param so far, its words as they will be typed; and its value.
        self.words: list[str] = []
        self.values: list[Any] = []
        #: Words typed after a number, which go at the end of the command.
        self.tail = ""
        self.param: Param | None = None
        self.entry = TextInput()
        self.marked: list[str] = []
        self.cursor = 0
        self._offers: list[Option] = []
        self._given = [
            word if isinstance(word, str) else prompter.fighter(word.id).letter for word in partial.words
        ]
        self._asked: list[int] = []
        self._move_on(prompter)

    @property
    def whole(self) -> str | None:
        return None if self.param else " ".join(filter(None, [self.command.name, *self.words, self.tail]))

    def press(self, key: str, prompter: Prompter) -> str | None:
        options = self._options()
        if key in _MOVES and options and not (self.entry.text and key in ("left", "right")):
            self.cursor = (self.cursor + _MOVES[key]) % len(options)
        elif key == "backspace" and not self.entry.text:
            self._back(prompter)
        elif key == "," and not self.entry.text and self._after_several():
            self._back(prompter, keep=True)
        elif isinstance(self.param, Someone):
            self._press_for_fighter(key, prompter)
        elif key.isdecimal() and key in (digits := self._keys()):
            self._answer(quote(options[digits.index(key)].id), prompter)
        elif key == "enter":
            self._enter(prompter)
        elif (self.entry.text or key != "space") and self.entry.press(key):
            self.cursor = 0
        return self.whole

    def tap(self, verb: str, what: str, prompter: Prompter) -> str | None:
        if verb == "option":
            self.cursor = int(what)
            return self.press("enter", prompter)
        if verb == "fighter" and isinstance(self.param, Someone):
            self._take_fighter(prompter.fighter(what).letter, prompter)
        return self.whole

    def typing(self) -> TextInput | None:
        return None if isinstance(self.param, Someone) else self.entry

    def draw(self, prompter: Prompter, width: int) -> Textlike:
        assert self.param is not None
        start = line(self._so_far(prompter), Styled(self.param.ask, "ask"), "  ")
        if not isinstance(self.param, Someone) and (self.entry.text or not self._fits_inline(width)):
            start += self.entry.draw(width - width_of(start), "type to search" if self._offers else "")
        if isinstance(self.param, Someone) or self._fits_inline(width):
            start += [Styled("  ")] if self.entry.text else []
            start += inline(self._keys(), self._shown(), self.cursor, width - width_of(start))
        return start

    def menu(self, prompter: Prompter, width: int, height: int) -> Block:
        if isinstance(self.param, Someone) or self._fits_inline(width - 2) or not self._options():
            return []
        return menu(self.command.name.title(), self._keys(), self._shown(), self.cursor, (width, height))

    def hints(self) -> Iterable[Hint]:
        if isinstance(self.param, Someone):
            yield from [("letter", "who"), ("←→", "move"), ("enter", "marked ▸")]
            if self.param.several:
                yield ("Capital", "one of several")
            if self.param.sides:
                yield from _SIDE_KEYS.items()
        elif self._offers:
            yield from [
                ("1-9", "choose"),
                ("type", "to search"),
                ("↑↓", "move"),
                ("enter", "the one marked ▸"),
            ]
        else:
            yield ("enter", "done")
            if self.param and self.param.optional:
                yield ("Enter alone", "skips it")
            if self._after_several():
                yield (",", "another fighter")
            if (
                isinstance(self.param, Number)
                and self._is_last()
                and len(self.values) + 1 < len(self.command.params)
            ):
                yield ("then", self.command.usage.rpartition(f" {self.param.name} ")[2].lower())
        yield ("escape", "back")

    def targeting(self, prompter: Prompter) -> Targeting:
        def id_for(letter: str) -> str | None:
            return prompter.by_letter[letter].id if letter in prompter.by_letter else None

        options = self._options() if isinstance(self.param, Someone) else []
        actor, choice = [*self.words, "", ""][:2]
        at = id_for(options[self.cursor].id) if options else None
        marked = list(filter(None, map(id_for, self.marked)))
        return Targeting(self.command.name, id_for(actor), unquote(choice), at, marked)

    def _press_for_fighter(self, key: str, prompter: Prompter) -> None:
        assert isinstance(self.param, Someone)
        options, letters = self._options(), prompter.by_letter
        under = options[self.cursor].id if options else ""
        if key in letters:
            self._take_fighter(key, prompter)
        elif self.param.sides and key in _SIDE_KEYS:
            self._answer(_SIDE_KEYS[key], prompter)
        elif key.isdecimal() and self.partial.digit_for and under:
            self.tail = f"{self.partial.digit_for} {key}"
            self._take_fighter(under, prompter)
        elif self.param.several and (letter := under if key == "space" else key.lower()) in letters:
            others = [old for old in self.marked if old != letter]
            self.marked = others if letter in self.marked else [*others, letter]
        elif key == "enter" and (self.marked or options):
            self._take_fighter(self.marked[-1] if self.marked else under, prompter)
        elif len(key) == 1 and key.isalpha():
            raise OpenRefusal(f"Nobody has the letter {key}.")

    def _take_fighter(self, letter: str, prompter: Prompter) -> None:
        self._answer(",".join(dict.fromkeys([*self.marked, letter])), prompter)

    def _enter(self, prompter: Prompter) -> None:
        assert self.param is not None
        options, text = self._options(), self.entry.text.strip()
        self.entry.put("")
        if options:
            self._answer(
                quote(options[self.cursor].id) if options[self.cursor] is not _SKIP else "", prompter
            )
        elif isinstance(self.param, Ids) or (self.param.greedy and not isinstance(self.param, Text)):
            self._answer(" ".join(word if '"' in word else quote(word) for word in _words(text)), prompter)
        elif isinstance(self.param, Number) and self._is_last():
            number, _, self.tail = text.partition(" ")
            self._answer(number and quote(number), prompter)
        else:
            self._answer(text and quote(text), prompter)

    def _answer(self, words: str, prompter: Prompter) -> None:
        assert self.param is not None
        if words or self.param.optional:
            self._take(self.param, words, prompter)
            self._asked.append(len(self.words) - 1)
            self._move_on(prompter)

    def _take(self, param: Param, words: str, prompter: Prompter) -> None:
        each = [param.read(prompter.battle, word, self.values) for word in split(words)]
        self.values.append(None if not each else param.gather(each) if param.greedy else each[0])
        self.words.append(f"{param.keyword} {words}" if words and param.keyword else words)

    def _move_on(self, prompter: Prompter) -> None:
        """To the next param that must be asked for, or to none."""
        self.entry, self.marked, self.cursor, self.param = TextInput(), [], 0, None
        for declared in self.command.params[len(self.values) :]:
            param = declared.given(prompter.battle, self.values)
            if self._given and not declared.keyword:
                given, self._given = self._given, [] if param.greedy else self._given[1:]
                self._take(param, " ".join(given if param.greedy else given[:1]), prompter)
            elif not param.optional or (self._wanted(declared) and not self._is_moot(param, prompter)):
                self._ask(param, prompter)
                return
            else:
                self._take(param, "", prompter)

    def _ask(self, param: Param, prompter: Prompter) -> None:
        self.param, self._offers = param, self._offered(param, prompter)
        if (
            isinstance(param, Someone)
            and not (self._offers or param.optional)
            and prompter.battle.fight.result
        ):
            prompter.battle.require_play()
        if isinstance(param, Someone) and param.among is None:
            ids = [prompter.by_letter[option.id].id for option in self._offers]
            self.cursor = ids.index(self._selected) if self._selected in ids else 0
        if param.optional and (self._offers or isinstance(param, Someone)):
            self._offers = [*self._offers, _SKIP]
            self.cursor = len(self._offers) - 1 if param.keyword else self.cursor

    def _offered(self, param: Param, prompter: Prompter) -> list[Option]:
        """The GM reads the players' name for a fighter too, as that is the one that they will say."""
        options = prompter.offers(param, self.values)
        if isinstance(param, Someone):
            for option in options:
                fighter = prompter.by_letter[option.id]
                if fighter.hidden or fighter.players_name:
                    option.label += " (hidden)" if fighter.hidden else f" “{fighter.players_name}”"
        return options

    def _back(self, prompter: Prompter, keep: bool = False) -> None:
        if self._asked:
            at = self._asked.pop()
            letters = [one.letter for one in self.values[at]] if keep else []
            del self.words[at:], self.values[at:]
            self._move_on(prompter)
            self.marked = letters

    def _wanted(self, param: Param) -> bool:
        return (param.keyword or param.name) in self.partial.asks

    def _is_moot(self, param: Param, prompter: Prompter) -> bool:
        return isinstance(param, Choice) and not param.offer(prompter.battle, self.values)

    def _is_last(self) -> bool:
        later = self.command.params[len(self.values) + 1 :]
        return all(param.optional and not self._wanted(param) for param in later)

    def _after_several(self) -> bool:
        before = self.command.params[self._asked[-1]] if self._asked else None
        return isinstance(before, Someone) and before.several and bool(self.values[self._asked[-1]])

    def _options(self) -> list[Option]:
        if not self.entry.text:
            return self._offers
        items = (Item(option, option.label, option.id) for option in self._offers if option is not _SKIP)
        return [item.value for item in narrowed(items, self.entry.text)]

    def _shown(self) -> list[OptionView]:
        return [OptionView(option.id, option.label, option.detail) for option in self._options()]

    def _numbered(self) -> bool:
        return bool(self._offers) and not self.entry.text and not isinstance(self.param, Number)

    def _keys(self) -> list[str]:
        options = self._options()
        if isinstance(self.param, Someone):
            # A gap in the letters would tell the players of a hidden fighter.
            letters = ["" if self._players else option.id for option in options]
            return [
                f"{key}✓" if one.id in self.marked else key for key, one in zip(letters, options, strict=True)
            ]
        return [str(at) if at <= 9 and self._numbered() else "" for at in range(1, len(options) + 1)]

    def _fits_inline(self, width: int) -> bool:
        needed = sum(cells(option.label) + cells(option.detail) + 7 for option in self._offers[: _FEW + 1])
        return 0 < len(self._offers) <= _FEW and needed <= width - 45

    def _so_far(self, prompter: Prompter) -> Textlike:
        """`Ines · Cut: `, so that the question says what it is about."""
        said: list[Textlike] = []
        for value in self.values:
            ones = value if isinstance(value, list) else [value]
            if all(isinstance(one, Fighter) for one in ones):
                said.append(join(", ", map(name_of, filter(None, (prompter.seen(one.id) for one in ones)))))
            elif isinstance(value, str) and not self._players:
                said.append(Styled(_entry_name(prompter, value), "entry"))
        words = join(Styled(" · ", "dim"), said)
        return [words, Styled(": ", "dim")] if words else None


def _words(text: str) -> list[str]:
    """As `split`, but a word that begins with # is no comment here."""
    return [word.replace("\0", "#") for word in split(text.replace("#", "\0"))]


def _entry_name(prompter: Prompter, id: str) -> str:
    content = prompter.battle.content
    entries = (content.table(table).get(id) for table in content.tables())
    return next((entry.name for entry in entries if entry), id.replace("_", " "))
