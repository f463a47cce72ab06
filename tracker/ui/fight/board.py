"""A fight as it is shown, with no way to change it."""

from dataclasses import replace
from typing import Any

from tracker.engine.core.narrator import text_of
from tracker.engine.core.prompter import Prompter
from tracker.engine.core.secrecy import GM, TABLE
from tracker.table import Table
from tracker.ui.fight import questions
from tracker.ui.fight.frame import Frame
from tracker.ui.fight.log_pane import LOG_PAGE, coming_hint, last_falls, log_pane
from tracker.ui.fight.offers import with_offers
from tracker.ui.fight.panes import end_screen, party_lines
from tracker.ui.fight.wording import TALL
from tracker.ui.kit.blocks import Block, block, cover
from tracker.ui.kit.page import Page
from tracker.ui.kit.text import Line, Styled, Textlike, clip, join, line, spread, width_of
from tracker.ui.systems import screen_of


class Board(Page):
    def __init__(self, table: Table, players: bool = False) -> None:
        self.table, self.players = table, players
        self.system_screen = screen_of(table.battle.system.name)
        self.answering = questions.Answering()
        #: True once Esc has put the end screen aside.
        self.past_the_end = False
        #: The true id of the fighter that the cursor has been put on. It lasts until someone else is up.
        self.picked: str | None = None
        self.whole_order = False
        self._prompter: Prompter | None = None

    @property
    def prompter(self) -> Prompter:
        audience = TABLE if self.players else GM
        view = self.table.view(audience)
        if self._prompter is None or self._prompter.view is not view:
            self._prompter = Prompter(self.table.battle, audience, view)
        return self._prompter

    def frame(self) -> Frame[Any]:
        picked = self.prompter.seen(self.picked)
        frame = Frame(self.prompter.view, picked=picked is not None, whole_order=self.whole_order)
        frame.selected = picked or frame.active or next(iter(self.system_screen.listed(frame.view)), None)
        return frame

    def select(self, by: int) -> None:
        """Moves the cursor so many fighters down the list."""
        frame = self.frame()
        fighters = self.system_screen.listed(frame.view)
        if frame.view.under_way:
            fighters = sorted(fighters, key=lambda one: one.down and not one.tags)
        if frame.selected:
            ids = [fighter.id for fighter in fighters]
            self.picked = self.prompter.fighter(ids[(ids.index(frame.selected.id) + by) % len(ids)]).id

    def show_headlines(self) -> None:
        if headlines := self.prompter.view.log.headlines():
            headlines = [*last_falls(self.prompter.view), *headlines]  # it may cover the last outcome
            between = "\n" if len(headlines) <= 2 else " · "  # a wave's arrivals would cover the hand
            self.tell(between.join(map(text_of, headlines)), "heading")

    def draw(self, width: int, height: int) -> Block:
        self.shown = self.frame()
        return super().draw(width, height)

    def header(self, width: int) -> Line:
        view = self.shown.view
        if view.camp or view.phase == "setup":
            stage = ["Between fights" if view.camp else "Setup"]
        else:
            stage = [f"Round {view.round}", "over" if view.result else self.system_screen.phase(self.shown)]
        where = line("   ", Styled(" · ".join(filter(None, stage)), "heading"), "  ")
        corner = clip(self.corner(), width // 2)
        name = clip(Styled(view.name, "title"), max(12, width - width_of(where) - width_of(corner)))
        room = width - width_of(name) - width_of(where) - width_of(corner) - 3
        return spread([name, where, coming_hint(self.shown, room)], corner, width)

    def body(self, width: int, height: int) -> Block:
        frame, view = self.shown, self.shown.view
        if view.result and not (view.question or view.gm_is_deciding or self.past_the_end):
            return end_screen(frame, self.system_screen, width, height)
        if frame.log_back and height < TALL:
            return self._over_the_board(width, height)
        board = self._board(frame, width, height)
        if not (question := view.question):
            return board
        start = questions.overflow(question, width)
        if question.options:
            start = questions.choices(question, self.answering.cursor, width, height - len(start)) + start
        return cover(board, start)

    def prompt(self, width: int) -> Textlike:
        frame, view = self.shown, self.shown.view
        if view.question:
            return self.answering.draw(view.question, frame, width)
        if view.gm_is_deciding:
            return Styled("The GM is deciding something.", "dim")
        if view.result:
            ways = [frame.hint("undo", "takes it back"), frame.hint("open", "opens another fight")]
            return with_offers(frame, join("   ", [Styled(view.result.text, "strong"), *ways]), width)
        return with_offers(frame, self.system_screen.whats_next(frame), width)

    def _board(self, frame: Frame[Any], width: int, height: int) -> Block:
        foot = party_lines(frame, width)
        height -= len(foot)
        board = self.system_screen.board(frame, width, height)[:height]
        return board + block([], width, height - len(board)) + foot

    def _over_the_board(self, width: int, height: int) -> Block:
        """A low screen has next to no log, so the first page back opens one, at its end."""
        frame = self.shown
        log = replace(frame, log_back=max(0, frame.log_back - LOG_PAGE))
        drawn = log_pane(log, width, height * 2 // 3)
        frame.log_back = log.log_back + min(frame.log_back, LOG_PAGE)
        return cover(self._board(replace(frame, log_back=0), width, height), drawn)
