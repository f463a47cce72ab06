"""Answering what the engine asks: a choice by its digit, or what a real die shows.

Unlike a prompt, a question leaves the hotkeys on, so that the GM can undo or correct with one open.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from tracker.engine.core.params import quote
from tracker.engine.core.prompter import OpenRefusal, Prompter
from tracker.engine.core.view import OptionView, QuestionView
from tracker.ui.fight.frame import Frame
from tracker.ui.fight.prompts import menu
from tracker.ui.kit.blocks import Block, beside, pane, shares
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Line, Styled, Textlike, fit, line, tappable, width_of, wrap
from tracker.ui.kit.text_input import TextInput

_NARROWEST_CARD = 24
#: The cells at the end of the prompt line in which a die's face is typed.
_FACE_WIDTH = 12
_COLORS = {"green": "positive", "red": "negative"}
_TIERS = {1: "I", 2: "II", 3: "III"}


class Answering:
    def __init__(self) -> None:
        self.entry = TextInput()
        #: Unset until an arrow is pressed, so that a stray Enter picks nothing.
        self.cursor: int | None = None

    def takes(self, key: str, prompter: Prompter) -> bool:
        """It answers a question that the players' view does not show, too."""
        question = prompter.battle.fight.question
        if question and question.faces:
            return bool(self.entry.text) or key.isdecimal() or key in ("enter", "space")
        return question is not None and (key.isdecimal() or key in ("left", "right", "enter", "space"))

    def press(self, key: str, prompter: Prompter) -> str | None:
        """The command that answers, once there is one."""
        question = prompter.battle.fight.question
        assert question is not None
        stray_enter = key == "enter" and self.cursor is None and not question.faces
        if stray_enter or (key == "space" and not self.entry.text):
            how = "Type what the die shows, or press Enter" if question.faces else "Press its number"
            raise OpenRefusal(f"The question comes first. {how}.")
        if question.faces:
            return self._roll(key, prompter.battle.by_id[question.fighter or ""].letter)
        if key in ("left", "right"):
            self.cursor = 0 if self.cursor is None else self.cursor + (1 if key == "right" else -1)
            self.cursor %= len((prompter.view.question or question).options) or 1
        elif key.isdecimal():
            return prompter.pick(int(key) or 10)
        elif self.cursor is not None:
            return prompter.pick(self.cursor + 1)
        return None

    def draw(self, question: QuestionView, frame: Frame[Any], width: int) -> Textlike:
        asked = line(_worded(question, width)[-1], "  ")
        if not (question.faces and (frame.keys or self.entry.text)):
            return asked
        return [asked, self.entry.draw(width - width_of(asked), "{} to {}".format(*question.faces))]

    def hints(self, question: QuestionView) -> Iterable[Hint]:
        if question.faces:
            return [("number, Enter", "what it shows"), ("enter", "alone rolls it")]
        return [(f"1-{min(9, len(question.options))}", "pick"), ("←→", "and Enter")]

    def _roll(self, key: str, letter: str) -> str | None:
        typed = self.entry.text
        if key in ("enter", "escape"):
            self.entry.put("")
        else:
            self.entry.press(key)
        return " ".join(["roll", letter, *map(quote, typed.split())]) if key == "enter" else None


def overflow(question: QuestionView, width: int) -> Block:
    """The start of a question that is too long for the prompt line, to stand just over it."""
    return [fit([" ", row], width) for row in _worded(question, width - 2)[:-1]]


def _worded(question: QuestionView, width: int) -> list[Line]:
    return wrap(Styled(question.prompt, "ask"), width - (_FACE_WIDTH if question.faces else 2))


def choices(question: QuestionView, cursor: int | None, width: int, height: int) -> Block:
    """The options side by side as cards; or, if they are too many, a list over the card under the cursor."""
    options, worded = question.options, any(option.text for option in question.options)
    if worded and len(options) * _NARROWEST_CARD <= width:
        widths = shares(width, len(options))
        faces = [_face(option, room - 4) for option, room in zip(options, widths, strict=True)]
        if (tall := max(map(len, faces)) + 2) <= height:
            return beside(
                *(_card(options, at, cursor, faces[at], room, tall) for at, room in enumerate(widths))
            )
    keys = [str(at) if at <= 9 else "" for at in range(1, len(options) + 1)]
    brief = [one._replace(text=one.text.partition("\n")[0]) for one in options]
    listed = menu(
        "Choose", keys, brief, -1 if cursor is None else cursor, (width, height if worded else height * 2)
    )
    if not worded:
        return listed
    at = cursor or 0
    faces = [_face(option, width - 4) for option in options]
    return listed + _card(
        options, at, cursor, faces[at], width, min(max(map(len, faces)) + 2, height - len(listed))
    )


def _card(
    options: Sequence[OptionView], at: int, cursor: int | None, face: list[Line], width: int, height: int
) -> Block:
    option = options[at]
    title = Styled(f"{'▸' if at == cursor else ''}{at + 1}", "key")
    card = pane(title, face, width, height, edge=_COLORS.get(option.color, "ask"))
    return [tappable(row, "option", at) for row in card]


def _face(option: OptionView, width: int) -> list[Line]:
    rows = wrap(Styled(option.name, "title"), width)
    if option.color:
        color = Styled(option.color.upper(), f"{_COLORS.get(option.color, '')} strong")
        rows += [line(color, Styled(f"  Tier {_TIERS.get(option.tier)}", "dim")), []]
    return rows + [row for part in option.text.splitlines() for row in wrap(part, width, indent=1)]
