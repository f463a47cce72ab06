"""The clash system on the fight's screen: its keys, and what the next one will do."""

from collections.abc import Sequence
from functools import partial

from tracker.engine.clash.view import ClashFighterView, ClashView, Declaration
from tracker.ui.clash import layout
from tracker.ui.clash.cards import card_text
from tracker.ui.clash.emotion import pages
from tracker.ui.clash.order import aim_text
from tracker.ui.clash.phrases import ClashFrame
from tracker.ui.clash.sheet import sheet
from tracker.ui.fight.actions import ME, KeyAction, PartialCommand
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.panes import sheet_pane
from tracker.ui.fight.system_screen import SystemScreen
from tracker.ui.fight.wording import digit_for, packed
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.text import Styled, Textlike, join


def _take_back(frame: ClashFrame) -> PartialCommand:
    """The last card declared, or the selected fighter's last if the GM has moved the cursor."""
    view = frame.view
    moved = frame.picked and any(one.fighter == frame.selected.id for one in view.declared)
    fighter = frame.selected if moved else view.by_id.get(view.last_declarer or "")
    return PartialCommand("unplay", [fighter] if fighter else [])


def _retarget(frame: ClashFrame) -> PartialCommand:
    """The card that is about to fizzle, if one is."""
    next_up = frame.view.next_up
    return PartialCommand(
        "retarget", [frame.view.by_id[next_up.fighter], "1"] if next_up and next_up.target_gone else []
    )


def _declared_any(frame: ClashFrame) -> bool:
    return frame.view.phase == "declare" and frame.view.last_declarer is not None


def _resolving(frame: ClashFrame) -> bool:
    return frame.view.phase == "resolve" and not frame.view.result


class ClashScreen(SystemScreen[ClashView]):
    actions = (
        KeyAction(
            "play",
            "a",
            "play",
            PartialCommand("play", [ME], ["TARGET"], "meet"),
            "Play a card from a list of the whole hand",
        ),
        KeyAction(
            "unplay",
            "backspace",
            "take back",
            _take_back,
            "Take back the last card declared",
            shown=_declared_any,
        ),
        KeyAction(
            "unplay_any",
            "delete",
            "take back",
            PartialCommand("unplay", asks=["CARD"]),
            "Take back any declared card",
        ),
        KeyAction("swap", "x", "swap", PartialCommand("swap"), shown=_declared_any),
        KeyAction(
            "retarget",
            "g",
            "retarget",
            _retarget,
            "Aim a declared card at someone else; in ACT 1 too, if its target is gone",
        ),
        KeyAction(
            "whole_order",
            "tab",
            "usual layout",
            "toggle_order",
            "Give the order the whole height, or the bars the whole width; and back",
            "Look",
            lambda frame: frame.whole_order,
        ),
        KeyAction("pair", "p", "pair", PartialCommand("pair", asks=["CARD"])),
        KeyAction(
            "auto_selected",
            "A",
            "choose",
            PartialCommand("auto", [ME]),
            "Let the app declare for this fighter",
        ),
        KeyAction("status", "s", "status", PartialCommand("status", asks=["N"]), group="Correct"),
        KeyAction("stagger", "S", "stagger", PartialCommand("stagger"), group="Correct"),
        KeyAction("coins", "C", "coins", PartialCommand("coins"), group="Correct"),
        KeyAction("power", "b", "power", PartialCommand("power"), group="Correct", shown=_resolving),
        KeyAction("destroy", "X", "destroy", PartialCommand("destroy"), group="Correct"),
        KeyAction("draw", "j", "draw", PartialCommand("draw"), group="Correct"),
        KeyAction("discard", "J", "discard", PartialCommand("discard", asks=["CARD"]), group="Correct"),
        KeyAction("give", "L", "give", PartialCommand("give"), group="Correct"),
    )

    def board(self, frame: ClashFrame, width: int, height: int) -> Block:
        return layout.board(frame, width, height, partial(sheet_pane, frame, self))

    def phase(self, frame: ClashFrame) -> str:
        return "ACT 0 declare" if frame.view.phase == "declare" else "ACT 1 resolve"

    def whats_next(self, frame: ClashFrame) -> Textlike:
        view = frame.view
        if view.camp:
            ways = [frame.hint("rest", "rest"), frame.hint("gear", "change Key Page and deck")]
            return join("   ", ["Between fights", *ways])
        if view.phase == "setup":
            ready = "The fight is about to begin" if view.players else "Ready"
            return join("   ", [ready, frame.hint("next", "roll Speed and deal")])
        return _declaring(frame) if view.phase == "declare" else _resolving_next(frame)

    def digit(self, frame: ClashFrame, number: int) -> PartialCommand | None:
        if frame.selected is None or frame.selected.light is None:
            return None
        held = next((one for one in frame.selected.sheet().hand if one.number == number), None)
        aimed = held and held.aimed and not held.why_not and frame.view.phase == "declare"
        return PartialCommand("play", [ME, str(number)], ["TARGET"] if aimed else [], "meet")

    def digits(self, fighter: ClashFighterView) -> Sequence[str]:
        return [digit_for(held.number) for held in fighter.sheet().hand]

    def digit_help(self) -> str:
        return (
            "Declare the card with that number; then a target's letter, Enter, or the digit of a card to meet"
        )

    def sheet(self, frame: ClashFrame, fighter: ClashFighterView, width: int) -> Sequence[Textlike]:
        return sheet(fighter, width)

    def hand(self, fighter: ClashFighterView) -> Sequence[str]:
        return [
            f"{held.number}. {card_text(held.card)}" + (f" ({held.why_not})" if held.why_not else "")
            for held in fighter.sheet().hand
        ]

    def ending(self, frame: ClashFrame, width: int) -> Sequence[Textlike]:
        sides = frame.view.emotion
        levels = ([Styled(one.side.title(), one.side), f" at Emotion Level {one.level}"] for one in sides)
        return [join(Styled("  ·  ", "dim"), levels), *packed(pages(sides[0]), width, Styled("  "))]


def _declaring(frame: ClashFrame) -> Textlike:
    view, up = frame.view, frame.active
    if up is None:
        return join(
            "   ", ["All have declared", frame.hint("next", "begin ACT 1"), frame.hint("die", "one die")]
        )
    if view.players:
        return [name_of(up), " is up"]
    playable = [held.number for held in frame.selected.sheet().hand if not held.why_not and held.number <= 9]
    span = "-".join(dict.fromkeys(map(str, playable[:1] + playable[-1:])))
    digits = [Styled(span, "key"), Styled(" play a card", "dim")] if playable else None
    selected = [", ", name_of(frame.selected), " selected"] if frame.selected is not up else None
    enemies = frame.hint("auto", "enemies declare") if view.enemies_to_declare and not selected else None
    return join("   ", [[name_of(up), " is up", selected], digits, enemies, frame.hint("next", "pass")])


def _resolving_next(frame: ClashFrame) -> Textlike:
    view = frame.view
    declared = view.next_up
    if declared is None:
        return join("   ", ["The round is over", frame.hint("next", f"round {view.round + 1}")])
    if declared.target_gone:
        keys = [frame.hint("retarget", "aim it anew"), frame.hint("next", "let it fizzle")]
        whose = [name_of(view.by_id[declared.fighter]), "'s ", Styled(declared.card.name, "entry")]
        return join("   ", [[whose, " has no target"], *keys])
    under_way = declared.progress == "under way"
    keys = [frame.hint("next", "go on" if under_way else "resolve"), frame.hint("die", "one die")]
    return join("   ", [[Styled("" if under_way else "Next: ", "dim"), _told(view, declared)], *keys])


def _told(view: ClashView, declared: Declaration) -> Textlike:
    aim = aim_text(view, declared, {one.id: one.name for one in view.fighters})
    return join(
        " ", [[name_of(view.by_id[declared.fighter]), "'s"], Styled(declared.card.name, "entry"), aim]
    )


SCREEN = ClashScreen()
