"""The GM's screen: keys become commands, and commands go to the table."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import Any

from tracker.engine.core.command import split
from tracker.engine.core.errors import Refusal, RuleRefusal
from tracker.engine.core.narrator import text_of
from tracker.engine.core.prompter import OpenRefusal
from tracker.engine.core.words import shorten
from tracker.seat import last_move
from tracker.table import Table
from tracker.ui.fight.actions import ME, KeyAction, PartialCommand
from tracker.ui.fight.asking import Asking
from tracker.ui.fight.background import Background
from tracker.ui.fight.board import Board
from tracker.ui.fight.command_line import CommandLine
from tracker.ui.fight.frame import Frame
from tracker.ui.fight.keymap import Keymap, actions_of
from tracker.ui.fight.prompts import Prompt
from tracker.ui.kit.blocks import Block, cover
from tracker.ui.kit.page import Hint, key_label
from tracker.ui.kit.text import Styled, Tap, Textlike, join
from tracker.ui.kit.text_input import TextInput

_RETRY_SECONDS = 2
_MAX_RECALLED = 100
_DISK = ThreadPoolExecutor(1)


class FightPage(Board):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        table.record.disk_thread = _DISK
        self.busy: Prompt | None = None
        self.log_back = 0
        #: A word in the header until the next key, such as what was undone.
        self.flash = ""
        #: The command that the rules last refused.
        self.refused: str | None = None
        self.later = Background(lambda: self.app.redraw_soon())
        self._keymap: Keymap | None = None
        #: Why the last command was refused, while the players' view may not say.
        self.withheld = ""
        #: Which part of the round was copied last, if that was the last key.
        self.part_copied: int | None = None
        self._typed: list[str] | None = None
        self._typed_before_players: list[str] = []
        self._retried = 0.0

    @property
    def keymap(self) -> Keymap:
        if self._keymap is None:
            preferences = self.app.preferences
            self._keymap = Keymap(actions_of(self.system_screen), preferences.keys)
            self.table.notices += map(str, preferences.problems + self._keymap.problems)
        return self._keymap

    @property
    def typed(self) -> list[str]:
        """The `:` line's history. A fight that is resumed starts the GM's from its own last commands."""
        if self.players:
            return self._typed_before_players
        if self._typed is None:
            lines = (step.command for step in islice(self.table.steps_back(), _MAX_RECALLED))
            self._typed = list(dict.fromkeys(line for line in lines if " " in line and line[0] != "("))[::-1]
        return self._typed

    def frame(self) -> Frame[Any]:
        frame = super().frame()
        frame.keys = {} if self.players else self.keymap.keys
        frame.log_back, frame.later = self.log_back, self.later
        frame.targeting = self.busy.targeting(self.prompter) if self.busy else None
        return frame

    def do(self, line: str) -> None:
        """Carries out a typed command. Raises Refusal."""
        was_up = self.table.battle.active()
        self.busy, self.refused = None, None
        could_redo = self.table.record.step < self.table.record.history.span()[-1] - 1
        try:
            events = self.table.do(line)
        except RuleRefusal:
            self.refused = line
            raise
        battle = self.table.battle
        if getattr(battle.active(), "id", None) != getattr(was_up, "id", None):
            self.picked = None
        if line.split()[0].lower() in ("undo", "redo", "jump", "restore"):
            self.flash = "" if self.players else text_of(battle.narrator().line(events[0]))
        elif could_redo and not self.players:
            self.flash = "Later steps are kept: :restore"
        self.log_back = 0
        self.stepped()

    def stepped(self) -> None:
        """After a step of the GM's or a seat's. Whatever the GM is typing stays as it is."""
        self.answering.cursor = None
        self.past_the_end = self.past_the_end and self.table.battle.fight.result is not None
        self.later.forget()
        self.show_headlines()
        self._give_notices()

    def complete(self, partial: PartialCommand | None) -> None:
        """Carries out a command, once the prompt line has asked for what it lacks."""
        selected = self.frame().selected
        if partial is None or (ME in partial.words and selected is None):
            return
        partial = partial._replace(words=[selected if word is ME else word for word in partial.words])
        self.busy = Asking(partial, self.prompter, selected.id if selected else None)
        if line := self.busy.whole:
            self.do(line)

    def perform(self, action: KeyAction) -> None:
        with self._refusals():
            if isinstance(action.does, str):
                self.app.perform(action.does, self)
            else:
                does = action.does
                self.complete(does if isinstance(does, PartialCommand) else does(self.frame()))

    def press(self, key: str) -> None:
        self.flash = ""
        self.later.interrupt()
        action = self.keymap.by_key.get(key)
        if self.busy or action is None or action.id != "copy_round":
            self.part_copied = None
        if self.busy or action is None or action.id != "players":
            self.withheld = ""
        with self._refusals():
            if self.busy:
                self._answer(None if key == "escape" else self.busy.press(key, self.prompter), key)
            elif self.answering.takes(key, self.prompter):
                self._answer(self.answering.press(key, self.prompter), key)
            elif action:
                self.perform(action)
            elif key.isdecimal() and not self.prompter.view.result:
                self.complete(self.system_screen.digit(self.frame(), int(key) or 10))
            elif key == "escape":
                self._escape()

    def tap(self, tap: Tap) -> None:
        self.later.interrupt()
        with self._refusals():
            if tap.verb == "key":
                self.press(tap.what)
            elif self.busy:
                self._answer(self.busy.tap(tap.verb, tap.what, self.prompter))
            elif tap.verb == "option":
                self.do(self.prompter.pick(int(tap.what) + 1))
            elif tap.verb == "fighter":
                self.picked = self.prompter.fighter(tap.what).id

    def for_the_gm_alone(self) -> None:
        """Refuses what would show more than a view does, while the players are looking."""
        if self.players:
            raise OpenRefusal(f"That is for the GM's eyes. {self._way_back()} first.")

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        """Every refusal passes here, to be put as whoever is looking may read it."""
        try:
            yield
        except OpenRefusal:
            raise
        except Refusal as refusal:
            told, key = self.prompter.told(refusal), self.keymap.keys["force"]
            how = f" Press {key_label(key)} to force it." if isinstance(refusal, RuleRefusal) and key else ""
            whole = refusal.reason + how if isinstance(refusal, RuleRefusal) and how else str(refusal)
            if told is None:
                self.withheld = whole
                raise OpenRefusal(f"That was not done. {self._way_back()} to read why.") from None
            raise OpenRefusal(told + how if self.players else whole) from None

    def _way_back(self) -> str:
        return f"Press {key_label(self.keymap.keys['players'] or 'escape')} for the GM's view"

    def scroll(self, rows: int) -> None:
        if self.busy:
            super().scroll(rows)
        else:
            self.log_back = max(0, self.log_back - 2 * rows)

    def typing(self) -> TextInput | None:
        return self.busy.typing() if self.busy else None

    def paste(self, text: str) -> None:
        """At `:`, several lines are several commands, which stop at the first that is refused."""
        lines = [line for line in text.splitlines() if line.strip()]
        if not isinstance(self.busy, CommandLine) or len(lines) < 2:
            return super().paste(text)
        lines[0] = self.busy.entry.before + lines[0]
        lines[-1] += self.busy.entry.after
        for number, line in enumerate(lines, 1):
            try:
                if split(line):
                    self.busy = CommandLine(self.typed)
                    with self._refusals():
                        self._answer(line.strip())
            except Refusal as refusal:
                raise Refusal(f"Stopped at line {number} of {len(lines)}. {refusal}") from None
        self.busy = None
        return None

    def opened(self) -> None:
        if self.keymap:
            self._give_notices()

    def tick(self) -> bool:
        self.table.battle.system.load_commands()  # after the first frame, and mostly before the first key
        if not self.table.behind or monotonic() - self._retried < _RETRY_SECONDS:
            return False
        self._retried = monotonic()
        self.table.retry_saving()
        return True

    def at_risk(self) -> str | None:
        self.table.retry_saving()
        why, key = self.table.record.unsaved, key_label(self.keymap.keys["save_as"])
        return why and f"The last steps are not saved: {why}. In the fight, {key} saves it somewhere else."

    def saved_in(self) -> Path | None:
        return None if self.table.record.unsaved else self.table.record.path

    def closed(self) -> None:
        self.later.forget()
        self.table.close()

    def corner(self) -> Textlike:
        why = self.table.record.unsaved
        saved = Styled(f"UNSAVED: {why}", "alert") if why else Styled("saved", "dim")
        whose = Styled("PLAYERS' VIEW" if self.players else "", "key")
        seats = Styled(self.app.serving.summary() if self.app.serving and not self.flash else "", "party")
        return join("   ", [Styled(self.flash, "good"), whose, seats, saved])

    def wait_for_disk(self) -> None:
        self.table.record.wait_for_disk()

    def body(self, width: int, height: int) -> Block:
        board = super().body(width, height)
        self.log_back = self.shown.log_back
        return cover(board, self.busy.menu(self.prompter, width, height)) if self.busy else board

    def prompt(self, width: int) -> Textlike:
        return self.busy.draw(self.prompter, width) if self.busy else super().prompt(width)

    def hints(self) -> Iterable[Hint]:
        if self.busy:
            return self.busy.hints()
        keys, view = self.keymap.keys, self.shown.view
        if self.players:
            return [("↑↓", "another fighter"), (keys["players"] or "escape", "the GM's view")]
        if view.question:
            calm = [self._hint(self.keymap.actions[id]) for id in ("undo", "command", "help") if keys[id]]
            return [*self.answering.hints(view.question), *calm]
        actions = [action for action in self.keymap.actions.values() if action.shown(self.shown)]
        back = [("escape", "the result" if self.past_the_end else "the board")] if view.result else []
        back = [("escape", "back")] if self.app.beneath(self) else back
        return back + [self._hint(action) for action in actions if keys[action.id]]

    def _hint(self, action: KeyAction) -> Hint:
        """Undo says so when it would take back a player's move, and not the GM's own last step."""
        move = last_move(self.table) if action.id == "undo" else None
        return self.keymap.keys[action.id], f"undo {shorten(move, 32)}" if move else action.label

    def _answer(self, line: str | None, key: str = "") -> None:
        if line and isinstance(self.busy, CommandLine):
            self.typed[:] = [*(old for old in self.typed if old != line), line]
            self.busy = None
            line = self.prompter.as_the_gm_means(line)
        if line:
            self.do(line)
        elif key == "escape":
            self.busy = None

    def _escape(self) -> None:
        if self.players or self.log_back or self.picked or self.whole_order:
            self.players, self.log_back, self.picked, self.whole_order = False, 0, None, False
        elif self.app.beneath(self):
            self.close()
        elif self.table.battle.fight.result:
            self.past_the_end = not self.past_the_end

    def _give_notices(self) -> None:
        if self.table.notices and not self.players:
            self.tell("\n".join(self.table.notices), "reminder")
            self.table.notices.clear()
