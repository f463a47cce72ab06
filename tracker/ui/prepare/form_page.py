"""The one editor. Its rows come from a content model, and every key is checked by the engine."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tracker.engine.core.content.models import Model, Verdict
from tracker.engine.core.errors import Problem, Refusal
from tracker.engine.core.words import fold, match
from tracker.ui.kit.blocks import Block, beside, pane
from tracker.ui.kit.dialogs import Confirm
from tracker.ui.kit.listing import MOVES
from tracker.ui.kit.page import Hint, Page, hint
from tracker.ui.kit.text import Line, Styled, Tap, Textlike, join, tappable, wrap
from tracker.ui.kit.text_area import TextAreaPage
from tracker.ui.kit.text_input import TextInput
from tracker.ui.prepare.completing import Completer
from tracker.ui.prepare.editor_library import Checked, EditorLibrary
from tracker.ui.prepare.form import Form, Row
from tracker.ui.prepare.form_rows import form_pane
from tracker.ui.prepare.previews import preview, verdict_mark, verdict_rows
from tracker.ui.prepare.shapes import BREAK, shown

Written = dict[str, Any]
_SHIFTS = {"ctrl+up": -1, "shift+up": -1, "ctrl+down": 1, "shift+down": 1}


class FormPage(Page):
    """If `then` raises a TrackerError, the page shows that and stays open."""

    verb = "done"

    def __init__(
        self,
        title: str,
        library: EditorLibrary,
        model: type[Model],
        written: Mapping[str, Any],
        then: Callable[[Written], object],
        fixed: Collection[str] = (),
    ) -> None:
        self.title, self.library, self.model, self.then = title, library, model, then
        self.form, self.completer = Form(model, written, fixed), Completer(library)
        self._opened_with = self.form.written()
        self._checked_for: Written | None = None
        #: By sentence, the automatic wordings that mean the same.
        self._rewordings: dict[str, tuple[str, ...]] = {}
        #: The offers that Tab is going through.
        self._cycle: list[str] = []

    def check(self, written: Written) -> Checked:
        checked = self.library.try_part(self.model, written)
        if getattr(checked.entry, "name", None) == "" and "from_" in self.model.model_fields:
            checked.errors.append(Problem("", "name", "Give it a name."))
        return checked

    @property
    def checked(self) -> Checked:
        """Its errors; and its preview and verdicts from the keys that have none."""
        if (written := self.form.written()) != self._checked_for:
            checked = self.check(written)
            if wrong := {row.field.path[0] for row in map(self.form.row_of, checked.errors) if row}:
                rest = self.check({key: value for key, value in written.items() if key not in wrong})
                checked = replace(rest, errors=checked.errors)
            self._checked, self._checked_for = checked, written
        return self._checked

    def body(self, width: int, height: int) -> Block:
        checked = self.checked
        self._problems = {self.form.row_of(problem): problem for problem in reversed(checked.errors)}
        right = max(28, min(width * 3 // 8, 70)) if width >= 72 else 0
        help = self._help(width - 4)
        # A read-back may need more rows than a field's description, which comes last and gives way.
        below = max(
            5 if height < 28 else 6, min(len(help) + 1, height // 2) if self._verdict(self.form.row) else 0
        )
        above = height - below
        heading, rows = self.beside(right - 4) if right else ("", [])
        panes = beside(
            form_pane(self.form, self._mark, self._name_of, width - right, above),
            pane(heading, rows, right, above),
        )
        return panes + pane(self.form.row.field.shape.label, help, width, below, foot="")

    def beside(self, width: int) -> tuple[str, Sequence[Textlike]]:
        """The title and the rows of the pane at the right."""
        return "Preview", preview(self.library, self.checked, width) if self.checked.entry else []

    def prompt(self, width: int) -> Textlike:
        checked = self.checked
        if problems := checked.errors or checked.warnings:
            more = Styled(f"  and {len(problems) - 1} more", "dim") if problems[1:] else None
            return [
                Styled(f"✗ {problems[0]}", "alert")
                if checked.errors
                else Styled(f"! {problems[0]}", "reminder"),
                more,
            ]
        return Styled("✓ Nothing is wrong.", "good")

    def hints(self) -> Iterable[Hint]:
        row = self.form.row
        ways: list[Hint] = [("↑↓", "move")]
        if row.line is None:
            ways += [("enter", "add")] if row.table is None else [("enter", "edit"), ("ctrl+x", "remove")]
        elif row.field.shape.long:
            ways.append(("ctrl+o", "open the text area"))
        elif self._choices():
            ways.append(("←→", "choose"))
        elif self._offers():
            ways.append(("tab", "complete"))
        reorder = [("shift+↑↓", "reorder")] if len(row.field.tables or row.field.texts) > 1 else []
        return [*ways, ("ctrl+s", self.verb), *reorder, ("escape", "back")]

    def typing(self) -> TextInput | None:
        return self.form.row.line

    def paste(self, text: str) -> None:
        long = self.form.row.field.shape.long
        super().paste(BREAK.join(text.strip("\r\n").splitlines()) if long else text)

    def content_changed(self) -> None:
        self._checked_for, self.completer = None, Completer(self.library)

    def at_risk(self) -> str | None:
        return (
            f"{self.title}: your changes are not saved." if self.form.written() != self._opened_with else None
        )

    def press(self, key: str) -> None:
        form, cycling = self.form, self._cycle
        self._cycle = []
        form.lay_out()  # a paste may have filled a list's last line
        if key in MOVES or key == "shift+tab":
            self._move(MOVES.get(key, -1))
        elif key in _SHIFTS:
            form.shift(_SHIFTS[key])
        elif key == "tab":
            self._complete(cycling)
        elif key == "enter":
            self._enter()
        elif key == "ctrl+s":
            self.finish()
        elif key == "escape":
            self._leave()
        else:
            self._edit(key)
        form.lay_out()

    def tap(self, tap: Tap) -> None:
        if tap.verb == "row" and int(tap.what) == self.form.cursor and self.form.row.line is None:
            self.press("enter")
        elif tap.verb == "row":
            self._move(int(tap.what) - self.form.cursor)
        elif tap.verb == "offer" and (line := self.form.row.line):
            line.put(tap.what)
            self.form.lay_out()
        super().tap(tap)

    def finish(self) -> None:
        if errors := self.checked.errors:
            self.form.lay_out(self.form.row_of(errors[0]))
            raise Refusal(f"Put this right first. {errors[0]}")
        self.then(self.form.written())
        self.close()

    def _leave(self) -> None:
        if risk := self.at_risk():
            answers = {"s": (self.verb, self.finish), "y": ("throw them away", self.close)}
            self.app.open(Confirm("Leave", risk, answers))
        else:
            self.close()

    def _move(self, by: int) -> None:
        form = self.form
        to, count = form.cursor + by, len(form.rows)
        form.lay_out(form.rows[to % count if abs(by) == 1 else max(0, min(to, count - 1))])

    def _edit(self, key: str) -> None:
        row = self.form.row
        if row.line is None:
            if key in ("ctrl+x", "delete", "backspace") and row.table is not None:
                del row.field.tables[row.index]
        elif key in ("left", "right") and (choices := self._choices()):
            now = match(row.text or row.field.shape.default, choices)
            first = 0 if key == "right" else -1
            at = choices.index(now) + (1 if key == "right" else -1) if now else first
            row.line.put(choices[at % len(choices)])
        elif key == "ctrl+x":
            row.line.put("")
        elif key == "ctrl+o" and row.field.shape.long:
            line, title = row.line, f"{self.title} › {row.field.shape.label}"
            text = line.text.replace(BREAK, "\n")
            self.app.open(TextAreaPage(title, text, lambda new: line.put(shown(new))))
        else:
            row.line.press(key)

    def _enter(self) -> None:
        row = self.form.row
        if row.line is None:
            shape = row.field.shape
            name, keep = f"{self.title} › {shape.label}", partial(self._keep_table, row)
            return self.app.open(self.inner_form(name, shape.value.kind, row.table or {}, keep))
        if row.text and self.completer.is_closed(row) and (offers := self._offers()):
            row.line.put(match(row.text, offers) or offers[0])
        return self.finish() if self.form.cursor == len(self.form.rows) - 1 else self._move(1)

    def inner_form(
        self, title: str, model: type[Model], written: Written, then: Callable[[Written], object]
    ) -> "FormPage":
        """The form for one of a list of tables."""
        return FormPage(title, self.library, model, written, then)

    def _name_of(self, row: Row, id: str) -> str:
        draft = self.library.entries.find(row.field.shape.value.table or "", id)
        return draft.name if draft else id

    def _keep_table(self, row: Row, written: Written) -> None:
        row.field.tables[row.index : row.index + 1] = [written]
        self.form.lay_out()

    def _complete(self, cycling: list[str]) -> None:
        row = self.form.row
        verdict = self._verdict(row)
        if row.line and verdict and not verdict.automatic and (better := self._reworded(verdict)):
            die = " ".join(row.text.split()).removesuffix(" ".join(verdict.text.split()))
            row.line.put(die + better[0])
            self._cycle = [die + wording for wording in better] if better[1:] else []
        elif row.line and (offers := cycling or self._offers()):
            at = offers.index(row.line.text) + 1 if row.line.text in cycling else 0
            row.line.put(offers[at % len(offers)])
            self._cycle = offers if len(offers) > 1 else []
        else:
            self._move(1)

    def _offers(self) -> list[str]:
        row = self.form.row
        return self._cycle or (self.completer.offers(row, self.checked.entry) if row.line else [])

    def _choices(self) -> tuple[str, ...]:
        """The few words that the arrows go through on this row."""
        shape = self.form.row.field.shape
        is_typed = shape.holds == "pairs" or shape.value.table or shape.value.several_from
        return () if is_typed else shape.value.choices

    def _verdict(self, row: Row) -> Verdict | None:
        """A sentence may be only the end of its line, as it is after a die."""
        if not row.text or row.field.path[-1] in ("name", "description"):
            return None
        ours = (one for one in self.checked.verdicts if fold(row.text).endswith(fold(one.text)))
        return max(ours, key=lambda verdict: len(verdict.text), default=None)

    def _reworded(self, verdict: Verdict) -> tuple[str, ...]:
        if verdict.text not in self._rewordings:
            self._rewordings[verdict.text] = verdict.rewordings()
        return self._rewordings[verdict.text]

    def _mark(self, row: Row) -> Textlike:
        if row in self._problems:
            return Styled("✗", "alert")
        return verdict_mark(verdict) if (verdict := self._verdict(row)) else None

    def _help(self, width: int) -> list[Line]:
        row = self.form.row
        shape, news = row.field.shape, list[Line]()
        if (offers := list(self._choices()) or self._offers()) and not (self._cycle and self._verdict(row)):
            now = match(row.text or shape.default, offers)
            chips = (
                tappable(Styled(one.strip(), "good" if one == now else "entry"), "offer", one)
                for one in offers
            )
            news = wrap(join("  ", chips), width)[:2]
        elif problem := self._problems.get(row):
            news = wrap(Styled(problem.message, "alert"), width)
        elif (verdict := self._verdict(row)) and verdict.automatic:
            news = verdict_rows(verdict, width)
        elif verdict:
            news = verdict_rows(verdict, width)[:2]
            if better := self._reworded(verdict):
                what = "goes through these, which are automatic: " if better[1:] else "makes it automatic: "
                news += wrap(
                    [hint("tab", what), join("  or  ", (Styled(one, "strong") for one in better))], width
                )
        about = shape.about + (" One to a line: a name, then its value." if shape.holds == "pairs" else "")
        if shape.value.several_from:
            about += " A line for each turn, with commas between what it plays in one."
        return news + wrap(Styled(about.strip(), "dim"), width)
