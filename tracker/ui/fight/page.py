"""The GM's screen: keys become commands, and commands go to the table."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import Any

from tracker.engine.core.command import split
from tracker.engine.core.errors import Refusal, RuleRefusal
from tracker.engine.core.narrator import text_of
from tracker.table import Table
from tracker.ui.fight.actions import ME, Action, PartialCommand
from tracker.ui.fight.asking import Asking
from tracker.ui.fight.background import Background
from tracker.ui.fight.board import Board
from tracker.ui.fight.command_line import CommandLine
from tracker.ui.fight.keymap import Keymap, actions_of
from tracker.ui.fight.prompts import Prompt
from tracker.ui.fight.scene import Scene
from tracker.ui.kit.blocks import Block, cover
from tracker.ui.kit.entry import Entry
from tracker.ui.kit.page import Hint, key_label
from tracker.ui.kit.text import Styled, Tap, Textlike, join

_RETRY_SECONDS = 2
_MAX_RECALLED = 100


class FightPage(Board):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        table.record.syncs_in_background = True
        self.busy: Prompt | None = None
        self.log_back = 0
        #: A word in the header until the next key, such as what was undone.
        self.flash = ""
        #: The command that the rules last refused.
        self.refused: str | None = None
        self.later = Background(lambda: self.app.redraw_soon())
        self._keymap: Keymap | None = None
        self._typed: list[str] | None = None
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
        """The `:` line's history. A fight that is resumed starts it from its own last commands."""
        if self._typed is None:
            lines = (step.command for step in islice(self.table.steps_back(), _MAX_RECALLED))
            self._typed = list(dict.fromkeys(line for line in lines if " " in line and line[0] != "("))[::-1]
        return self._typed

    def scene(self) -> Scene[Any]:
        scene = super().scene()
        scene.keys, scene.log_back, scene.later = self.keymap.keys, self.log_back, self.later
        scene.aim = self.busy.aim(scene) if self.busy else None
        return scene

    def do(self, line: str) -> None:
        """Carries out a typed command. Raises Refusal."""
        was_up = self.table.battle.active()
        self.busy, self.refused = None, None
        could_redo = self.table.record.step < self.table.record.history.span()[-1] - 1
        try:
            events = self.table.do(line)
        except RuleRefusal as refusal:
            self.refused, key = line, self.keymap.keys["force"]
            raise (
                Refusal(f"{refusal.reason} Press {key_label(key)} to force it.") if key else refusal
            ) from None
        battle = self.table.battle
        if getattr(battle.active(), "id", None) != getattr(was_up, "id", None):
            self.picked = None
        if line.split()[0].lower() in ("undo", "redo", "jump", "restore"):
            self.flash = text_of(battle.narrator(self.players).line(events[0]))
        elif could_redo:
            self.flash = "Later steps are kept: :restore"
        self.log_back, self.answering.cursor = 0, None
        self.past_the_end = self.past_the_end and battle.fight.result is not None
        self.later.forget()
        self._give_notices()

    def order(self, order: PartialCommand | None) -> None:
        """Carries out an order, once the prompt line has asked for what it lacks."""
        scene = self.scene()
        if order is None or (ME in order.words and scene.selected is None):
            return
        order = replace(order, words=[scene.selected.letter if word is ME else word for word in order.words])
        self.busy = Asking(scene.battle.system.commands[order.command], order, scene)
        if line := self.busy.whole:
            self.do(line)

    def perform(self, action: Action) -> None:
        if isinstance(action.does, str):
            self.app.perform(action.does, self)
        else:
            self.order(action.does if isinstance(action.does, PartialCommand) else action.does(self.scene()))

    def press(self, key: str) -> None:
        self.flash = ""
        self.later.interrupt()
        question = self.table.battle.fight.question
        if self.busy:
            self._answer(None if key == "escape" else self.busy.press(key, self.scene()), key)
        elif question and self.answering.takes(key, question):
            self._answer(self.answering.press(key, question, self.scene()), key)
        elif action := self.keymap.by_key.get(key):
            self.perform(action)
        elif key.isdecimal() and not self.table.battle.fight.result:
            self.order(self.system_screen.digit(self.scene(), int(key) or 10))
        elif key == "escape":
            self._escape()

    def tap(self, tap: Tap) -> None:
        self.later.interrupt()
        if tap.verb == "key":
            self.press(tap.what)
        elif self.busy:
            self._answer(self.busy.tap(tap.verb, tap.what, self.scene()))
        elif tap.verb == "option":
            self.do(f"pick {int(tap.what) + 1}")
        elif tap.verb == "fighter":
            self.picked = tap.what

    def scroll(self, rows: int) -> None:
        if self.busy:
            super().scroll(rows)
        else:
            self.log_back = max(0, self.log_back - 2 * rows)

    def typing(self) -> Entry | None:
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
                    self._answer(line.strip())
            except Refusal as refusal:
                raise Refusal(f"Stopped at line {number} of {len(lines)}. {refusal}") from None
        self.busy = None
        return None

    def opened(self) -> None:
        if self.keymap:
            self._give_notices()

    def tick(self) -> bool:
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
        return join("   ", [Styled(self.flash, "good"), Styled("PLAYERS' VIEW" * self.players, "key"), saved])

    def draw(self, width: int, height: int) -> Block:
        frame = super().draw(width, height)
        self.table.record.wait_for_disk()  # no step is shown before it would outlast a power cut
        return frame

    def body(self, width: int, height: int) -> Block:
        board = super().body(width, height)
        self.log_back = self.shown.log_back
        return cover(board, self.busy.menu(self.shown, width, height)) if self.busy else board

    def prompt(self, width: int) -> Textlike:
        return self.busy.draw(self.shown, width) if self.busy else super().prompt(width)

    def hints(self) -> Iterable[Hint]:
        if self.busy:
            return self.busy.hints()
        keys, fight = self.keymap.keys, self.table.battle.fight
        actions = [action for action in self.keymap.actions.values() if action.shown(self.shown)]
        if fight.question:
            calm = [
                (keys[id], self.keymap.actions[id].label) for id in ("undo", "command", "help") if keys[id]
            ]
            return [*self.answering.hints(fight.question), *calm]
        back = [("escape", "the result" if self.past_the_end else "the board")] if fight.result else []
        back = [("escape", "back")] if self.app.beneath(self) else back
        return back + [(keys[action.id], action.label) for action in actions if keys[action.id]]

    def _answer(self, line: str | None, key: str = "") -> None:
        if line and self.busy and not isinstance(self.busy, Asking):
            self.typed[:] = [*(old for old in self.typed if old != line), line]
        if line:
            self.do(line)
        elif key == "escape":
            self.busy = None

    def _escape(self) -> None:
        if self.players or self.log_back or self.picked:
            self.players, self.log_back, self.picked = False, 0, None
        elif self.app.beneath(self):
            self.close()
        elif self.table.battle.fight.result:
            self.past_the_end = not self.past_the_end

    def _give_notices(self) -> None:
        if self.table.notices and not self.players:
            self.tell("\n".join(self.table.notices), "reminder")
            self.table.notices.clear()
