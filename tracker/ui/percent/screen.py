"""The percent system on the fight's screen: its keys, and how its panes share the room."""

from collections.abc import Sequence
from functools import partial

from tracker.engine.core.params import quote
from tracker.engine.percent.view import PercentFighterView, PercentView
from tracker.ui.fight.actions import ME, KeyAction, PartialCommand, in_play
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.log_pane import LOWEST_LOG_PANE, log_pane, with_reminders
from tracker.ui.fight.offers import ACCEPT
from tracker.ui.fight.panes import sheet_pane
from tracker.ui.fight.system_screen import SystemScreen
from tracker.ui.fight.wording import TALL, WIDE
from tracker.ui.kit.blocks import Block, beside, pane
from tracker.ui.kit.text import Styled, Textlike, join
from tracker.ui.percent import phrases, players
from tracker.ui.percent.choices import choices
from tracker.ui.percent.fighters import fighters_pane
from tracker.ui.percent.odds import odds_pane, preview
from tracker.ui.percent.phrases import PercentFrame
from tracker.ui.percent.sheet import sheet
from tracker.ui.percent.working import working_pane


class PercentScreen(SystemScreen[PercentView]):
    actions = (
        ACCEPT,
        KeyAction("attack", "a", "attack", PartialCommand("attack", [ME]), "Attack with the weapon in hand"),
        KeyAction("wield", "w", "weapon", PartialCommand("wield", [ME]), shown=in_play),
        KeyAction("doing", "g", "doing", PartialCommand("doing", [ME]), shown=in_play),
        KeyAction("test", "k", "test", PartialCommand("test", [ME], asks=["DC"]), shown=in_play),
        KeyAction("spend", "x", "other", PartialCommand("spend", [ME], asks=["TEXT"])),
        KeyAction(
            "auto_selected",
            "A",
            "choose",
            PartialCommand("auto", [ME]),
            "Let the app choose this fighter's action",
        ),
        KeyAction("total", "f", "total", PartialCommand("total")),
        KeyAction("mod", "m", "modifier", PartialCommand("mod")),
        KeyAction("bonus", "b", "bonus", PartialCommand("bonus", [ME])),
    )

    def board(self, frame: PercentFrame, width: int, height: int) -> Block:
        if frame.view.players:
            top = players.order_strip(frame, width)
            top += players.sides(frame, width, max(height - 11, 4) if height < TALL else max(height - 18, 10))
            return top + _side_by_side(frame, players.next_of_the_party(frame), width, height - len(top))
        if width < WIDE or height < TALL:
            return with_reminders(frame, partial(_small_board, frame, width), width, height)
        if width >= 180:
            side = width // 4 + 4
            left = fighters_pane(frame, width - side, height - 19)
            left += _side_by_side(frame, frame.selected, width - side, height - len(left))
            return beside(left, sheet_pane(frame, self, side, height))
        top = fighters_pane(frame, width, height - 15)
        side, rest = width * 3 // 8, height - len(top)
        actions = len(frame.selected.sheet().hand) if frame.selected else 0
        left = choices(frame, frame.selected, width - side, min(max(4, actions) + 3, rest // 2))
        stage, under = min(10, rest // 3 + 1), rest - len(left)
        stage = stage if under - stage >= LOWEST_LOG_PANE else max(stage, under - 2)
        left += _stage(frame, width - side, 0 if _is_briefing(frame) else stage)
        left += log_pane(frame, width - side, rest - len(left))
        return top + beside(left, sheet_pane(frame, self, side, rest))

    def whats_next(self, frame: PercentFrame) -> Textlike:
        view, up = frame.view, frame.active
        if view.camp:
            return join(
                "   ", ["Between fights", frame.hint("rest", "rest"), frame.hint("gear", "change gear")]
            )
        if view.phase == "setup":
            ways = [frame.hint("next", "start"), frame.hint("order", "move someone in the order")]
            return "The fight is about to begin" if view.players else join("   ", ["Ready", *ways])
        if view.players:
            return [name_of(up), " is up"] if up else "The round is over"
        enemies = frame.hint("auto", "enemies play") if view.enemies_to_play else None
        if up is None or up.acted:
            said = [name_of(up), " has acted"] if up else "Nobody is up"
            onward = f"on to {view.by_id[view.due].name}" if view.due else f"round {view.round + 1}"
            return join("   ", [said, frame.hint("next", onward), enemies])
        if view.hindered:
            return join("   ", [[name_of(up), " cannot act"], frame.hint("next", "pass")])
        count = min(9, len(frame.selected.sheet().hand) - 1)
        digits = (
            [Styled("1" if count == 1 else f"1-{count}", "key"), Styled(" ability", "dim")] if count else None
        )
        selected = [", ", name_of(frame.selected), " selected"] if frame.selected is not up else None
        keys = [
            frame.hint("attack", "attack"),
            digits,
            frame.hint("spend", "other"),
            None if selected else enemies,
        ]
        return join("  ", [[name_of(up), " is up", selected, " "], *keys, frame.hint("next", "pass")])

    def listed(self, view: PercentView) -> Sequence[PercentFighterView]:
        return phrases.in_order(view)

    def digit(self, frame: PercentFrame, number: int) -> PartialCommand | None:
        hand = frame.selected.sheet().hand if frame.selected else ()
        if number >= len(hand):
            return None
        return PartialCommand(
            "use", [ME, quote(hand[number].id)], asks=["TARGET"] if hand[number].aimed else []
        )

    def digits(self, fighter: PercentFighterView) -> Sequence[str]:
        """The plain attack comes first, and has a letter."""
        return ["", *super().digits(fighter)][:-1]

    def digit_help(self) -> str:
        return "Use the selected fighter's ability with that number"

    def sheet(self, frame: PercentFrame, fighter: PercentFighterView, width: int) -> Sequence[Textlike]:
        return sheet(fighter, width)


def _small_board(frame: PercentFrame, width: int, height: int) -> Block:
    top = fighters_pane(frame, width, max(height // 2, height - 9))
    return top + _side_by_side(frame, frame.selected, width, height - len(top))


def _side_by_side(frame: PercentFrame, fighter: PercentFighterView | None, width: int, height: int) -> Block:
    """A fighter's actions beside the action under way, over the log."""
    listed = len(fighter.sheet().hand) + 2 if fighter else 0
    tall = min(max(10 if preview(frame) else 7, min(11, height // 2), listed), max(0, height - 1))
    left = width * 44 // 100 if width < WIDE else width * 11 // 20
    if _is_briefing(frame) and height < 16:
        return beside(choices(frame, fighter, left, height), log_pane(frame, width - left, height))
    middle = beside(choices(frame, fighter, left, tall), _stage(frame, width - left, tall))
    return middle + log_pane(frame, width, height - tall)


def _stage(frame: PercentFrame, width: int, height: int) -> Block:
    """The odds while an attack is aimed, and the working once it is made."""
    if aimed := preview(frame):
        return odds_pane(frame, aimed, width, height)
    if action := frame.view.last_action():
        return working_pane(action, width, height)
    fighter = players.next_of_the_party(frame) if frame.view.players else frame.selected
    known = fighter.numbers() if fighter else None
    rows = [phrases.stats(known), *phrases.defenses(fighter, known, width - 4)] if fighter and known else []
    return pane("Defenses", rows, width, height, "percent taken")


def _is_briefing(frame: PercentFrame) -> bool:
    return frame.view.phase == "setup" and not frame.view.players and not preview(frame)


SCREEN = PercentScreen()
