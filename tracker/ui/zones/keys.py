"""This system's keys."""

from collections.abc import Callable

from tracker.engine.core.params import quote
from tracker.engine.core.prompter import OpenRefusal
from tracker.engine.zones.content.terms import ZONES
from tracker.engine.zones.view import ZonesFighterView
from tracker.ui.fight.actions import ME, KeyAction, PartialCommand, in_setup
from tracker.ui.fight.offers import ACCEPT
from tracker.ui.zones.phrases import ZonesFrame

_PROTECT, _TEST = PartialCommand("protect", [ME]), PartialCommand("test", [ME], ["DC"])


def ability(frame: ZonesFrame, number: int) -> PartialCommand | None:
    hand = frame.selected.sheet().hand if frame.selected else ()
    if number > len(hand):
        return None
    used = hand[number - 1]
    command = "cast" if used.table == "spells" else "use"
    return PartialCommand(command, [ME, quote(used.id)], ["TARGET"] if used.aimed else [])


def also_in_menu(fighter: ZonesFighterView) -> dict[str, PartialCommand]:
    commands = {"Protect": _PROTECT, "Test": _TEST, "Flee": PartialCommand("flee", [fighter.side])}
    return commands | ({"Surrender": PartialCommand("surrender")} if fighter.side == "party" else {})


def _invoke(frame: ZonesFrame) -> PartialCommand:
    if not (able := frame.view.spenders()):
        raise OpenRefusal("A point is spent right after a check that was no fumble, by a roller who has one.")
    return PartialCommand("invoke", [frame.view.by_id[able[0]]] if len(able) == 1 else [])


def _step(by: int) -> Callable[[ZonesFrame], PartialCommand | None]:
    def command(frame: ZonesFrame) -> PartialCommand | None:
        if frame.selected is None or between_fights(frame):
            return None
        place = ZONES.index(frame.selected.zone) + by
        return PartialCommand("move", [ME, ZONES[place]]) if 0 <= place < len(ZONES) else None

    return command


def _end(frame: ZonesFrame) -> PartialCommand:
    return PartialCommand("session") if between_fights(frame) else PartialCommand("end", asks=["SIDE"])


def between_fights(frame: ZonesFrame) -> bool:
    return frame.view.camp


def _before_the_fight(frame: ZonesFrame) -> bool:
    return in_setup(frame) and not between_fights(frame)


_FIELD, _SHEET = "Battlefield", "Between fights"
ACTIONS = (
    KeyAction(
        "attack",
        "a",
        "attack",
        PartialCommand("attack", [ME]),
        "Attack with the first attack that the rules allow",
    ),
    KeyAction("turn", "tab", "who acts", PartialCommand("turn")),
    ACCEPT,
    KeyAction("invoke", "f", "point", _invoke, "Spend a Fabula or Ultima Point on the check just made"),
    KeyAction("guard", "g", "guard", PartialCommand("guard", [ME]), "Guard: resist every damage type"),
    KeyAction(
        "cover",
        "C",
        "cover",
        PartialCommand("guard", [ME], ["ALLY"]),
        "Guard, and cover an ally against melee",
    ),
    KeyAction("protect", "j", "protect", _PROTECT),
    KeyAction("hinder", "w", "hinder", PartialCommand("hinder", [ME], ["ATTRIBUTES"])),
    KeyAction("study", "l", "study", PartialCommand("study", [ME])),
    KeyAction("inventory", "I", "item", PartialCommand("inventory", [ME], ["TARGET", "type"])),
    KeyAction("objective", "O", "objective", PartialCommand("objective", [ME], ["ATTRIBUTES"])),
    KeyAction("spend", "x", "other", PartialCommand("act", [ME], ["TEXT"])),
    KeyAction("test", "k", "test", _TEST),
    KeyAction(
        "auto_selected",
        "A",
        "choose",
        PartialCommand("auto", [ME]),
        "Let the app choose this fighter's action",
    ),
    KeyAction("ultima", "*", "ultima", PartialCommand("ultima")),
    KeyAction("flee", "F", "flee", PartialCommand("flee")),
    KeyAction("surrender", "W", "surrender", PartialCommand("surrender")),
    KeyAction(
        "end",
        "E",
        "end session",
        _end,
        "End the fight; between fights, the game session",
        shown=between_fights,
    ),
    KeyAction("move", "m", "move", PartialCommand("move", [ME]), group=_FIELD, shown=_before_the_fight),
    KeyAction("move_left", "left", "move", _step(-1), "Move a zone toward the party's backline", _FIELD),
    KeyAction("move_right", "right", "move", _step(1), "Move a zone toward the enemies' backline", _FIELD),
    KeyAction("leader", "L", "leader", PartialCommand("leader"), group=_FIELD, shown=_before_the_fight),
    KeyAction("declare", "M", "declare", PartialCommand("declare"), group=_FIELD),
    KeyAction("tick", "K", "tick", PartialCommand("tick", asks=["N"]), group=_FIELD),
    KeyAction(
        "hazard", "", "hazard", PartialCommand("hazard", asks=["DAMAGE", "type", "inflict"]), group=_FIELD
    ),
    KeyAction("seal", "S", "seal", PartialCommand("seal", asks=["TURNS"]), group="Correct"),
    KeyAction("buy", "b", "buy", PartialCommand("buy", [ME], ["PRICE"]), group=_SHEET),
    KeyAction("produce", "p", "produce", PartialCommand("produce", [ME], ["IP"]), group=_SHEET),
    KeyAction("identity", "@", "identity", PartialCommand("identity", [ME]), group=_SHEET),
    KeyAction("drop", "X", "drop", PartialCommand("drop", [ME], ["to"]), group=_SHEET),
    KeyAction("bond", "B", "bond", PartialCommand("bond", [ME], ["FEELING"]), group=_SHEET),
    KeyAction("entry", "J", "entry", PartialCommand("entry", [ME]), group=_SHEET),
    KeyAction("adjust", "$", "adjust", PartialCommand("adjust", [ME]), group=_SHEET),
    KeyAction(
        "scene", "z", "scene", PartialCommand("scene", asks=["TEXT"]), group=_SHEET, shown=between_fights
    ),
    KeyAction("retire", "Q", "retire", PartialCommand("retire"), group=_SHEET, shown=between_fights),
)
