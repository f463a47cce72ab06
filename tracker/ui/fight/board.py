"""A fight as it is shown, with no way to change it."""

from typing import Any

from tracker.engine.core.events import verdict
from tracker.engine.core.secrecy import GM, TABLE, narrator_for
from tracker.table import Table
from tracker.ui.fight import questions
from tracker.ui.fight.panes import end_screen
from tracker.ui.fight.scene import Scene
from tracker.ui.fight.system_screen import screen_of
from tracker.ui.kit.blocks import Block, block, cover
from tracker.ui.kit.page import Page
from tracker.ui.kit.text import Line, Styled, Textlike, clip, join, line, spread, width_of


class Board(Page):
    def __init__(self, table: Table, players: bool = False) -> None:
        self.table, self.players = table, players
        self.system_screen = screen_of(table.battle.system.name)
        self.answering = questions.Answering()
        #: True once Esc has put the end screen aside.
        self.past_the_end = False
        #: The id of the fighter that the cursor has been put on. It lasts until someone else is up.
        self.picked: str | None = None

    def scene(self) -> Scene[Any]:
        battle = self.table.battle
        scene = Scene(self.table, battle, narrator_for(battle, TABLE if self.players else GM))
        scene.stand_in = self.system_screen.stand_in(scene) if self.players else None
        picked = battle.by_id.get(self.picked or "")
        picked = picked if picked and scene.sees(picked) else None
        scene.selected = picked or scene.active or next(iter(self.system_screen.listed(scene)), None)
        return scene

    def select(self, by: int) -> None:
        """Moves the cursor so many fighters down the list."""
        scene = self.scene()
        ids = [fighter.id for fighter in self.system_screen.listed(scene)]
        if scene.selected:
            self.picked = ids[(ids.index(scene.selected.id) + by) % len(ids)]

    def draw(self, width: int, height: int) -> Block:
        self.shown = self.scene()
        return super().draw(width, height)

    def header(self, width: int) -> Line:
        scene = self.scene()
        fight = scene.battle.fight
        stage: list[Textlike] = [
            f"Round {fight.round}",
            "over" if fight.result else self.system_screen.phase(scene),
        ]
        if fight.camp or fight.phase == "setup":
            stage = ["Between fights" if fight.camp else "Setup"]
        where = line("   ", Styled(" · ".join(filter(None, map(str, stage))), "heading"), "  ")
        corner = clip(self.corner(), width // 2)
        name = clip(Styled(fight.name, "title"), max(12, width - width_of(where) - width_of(corner)))
        return spread([name, where], corner, width)

    def body(self, width: int, height: int) -> Block:
        scene, fight = self.shown, self.table.battle.fight
        if fight.result and not fight.question and not self.past_the_end:
            return end_screen(scene, self.system_screen, width, height)
        board = self.system_screen.board(scene, width, height)[:height]
        board += block([], width, height - len(board))
        if fight.question and fight.question.options and questions.shown(fight.question, scene):
            return cover(board, questions.choices(fight.question, self.answering.cursor, width, height))
        return board

    def prompt(self, width: int) -> Textlike:
        scene, fight = self.shown, self.table.battle.fight
        if fight.question:
            return self.answering.draw(fight.question, scene, width)
        if fight.result:
            ways = [scene.hint("undo", "takes it back"), scene.hint("open", "opens another fight")]
            return join("   ", [Styled(verdict(fight.result.outcome, fight.result.winner), "strong"), *ways])
        return self.system_screen.whats_next(scene)
