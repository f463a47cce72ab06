"""Answering what the engine asks: a choice by its digit, or what a real die shows.

Unlike a prompt, a question leaves the hotkeys on, so that the GM can undo or correct with one open.
"""

from collections.abc import Iterable
from typing import Any

from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import quote
from tracker.engine.core.state import Option, Question
from tracker.ui.fight.prompts import menu
from tracker.ui.fight.scene import Scene
from tracker.ui.kit.blocks import Block, beside, pane, shares
from tracker.ui.kit.entry import Entry
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Line, Styled, Textlike, line, paragraphs, tappable, width_of

_NARROWEST_CARD = 24
_COLORS = {"green": "positive", "red": "negative"}
_TIERS = {1: "I", 2: "II", 3: "III"}


class Answering:
    def __init__(self) -> None:
        self.entry = Entry()
        #: Unset until an arrow is pressed, so that a stray Enter picks nothing.
        self.cursor: int | None = None

    def takes(self, key: str, question: Question) -> bool:
        if question.faces:
            return bool(self.entry.text) or key.isdecimal() or key in ("enter", "space")
        return key.isdecimal() or key in ("left", "right", "enter", "space")

    def press(self, key: str, question: Question, scene: Scene[Any]) -> str | None:
        """The command that answers, once there is one."""
        stray_enter = key == "enter" and self.cursor is None and not question.faces
        if stray_enter or (key == "space" and not self.entry.text):
            how = "Type what the die shows, or press Enter" if question.faces else "Press its number"
            raise Refusal(f"The question comes first. {how}.")
        if question.faces:
            return self._roll(key, scene.battle.by_id[question.fighter or ""].letter)
        if key in ("left", "right"):
            self.cursor = 0 if self.cursor is None else self.cursor + (1 if key == "right" else -1)
            self.cursor %= len(question.options)
        elif key.isdecimal():
            return f"pick {int(key) or 10}"
        elif self.cursor is not None:
            return f"pick {self.cursor + 1}"
        return None

    def draw(self, question: Question, scene: Scene[Any], width: int) -> Textlike:
        if not shown(question, scene):
            return Styled("The GM is deciding something.", "dim")
        asked = line(Styled(question.prompt, "ask"), "  ")
        if not question.faces:
            return asked
        faces = f"{question.faces[0]} to {question.faces[1]}"
        typed = self.entry.draw(max(12, width - width_of(asked)), faces) if scene.keys else []
        return [Styled(question.prompt[: width - width_of(typed) - 1] + " ", "ask"), typed]

    def hints(self, question: Question) -> Iterable[Hint]:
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


def shown(question: Question, scene: Scene[Any]) -> bool:
    fighter = scene.battle.by_id.get(question.fighter or "")
    return not scene.players or (question.side == "party" and (fighter is None or scene.sees(fighter)))


def choices(question: Question, cursor: int | None, width: int, height: int) -> Block:
    """The options side by side as cards, or as a list if there are too many."""
    options = question.options
    if len(options) * _NARROWEST_CARD > width or not any(option.detail for option in options):
        keys = [str(at) if at <= 9 else "" for at in range(1, len(options) + 1)]
        brief = [Option(one.id, one.label, " ".join(one.detail.split())) for one in options]
        return menu("Choose", keys, brief, -1 if cursor is None else cursor, (width, height * 2))
    widths = shares(width, len(options))
    faces = [_face(option, room - 4) for option, room in zip(options, widths, strict=True)]
    tall = min(height, max(map(len, faces)) + 2)
    cards = []
    for at, (option, face, room) in enumerate(zip(options, faces, widths, strict=True)):
        title = [Styled(f"{'▸' * (at == cursor)}{at + 1} ", "key"), Styled(option.label, "title")]
        card = pane(title, face, room, tall, edge=_COLORS.get(str(option.facts.get("color")), "ask"))
        cards.append([tappable(row, "option", at) for row in card])
    return beside(*cards)


def _face(option: Option, width: int) -> list[Line]:
    rows = paragraphs(option.detail, width)
    if color := str(option.facts.get("color", "")):
        tier = _TIERS.get(int(option.facts.get("tier", 0)))
        badge = line(
            Styled(color.upper(), f"{_COLORS.get(color, '')} strong"), Styled(f"  Tier {tier}", "dim")
        )
        return [badge, [], *rows]
    return rows
