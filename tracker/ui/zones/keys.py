"""This system's keys."""

from collections.abc import Callable

from tracker.engine.core.params import quote
from tracker.engine.core.prompter import OpenRefusal
from tracker.engine.zones.content.terms import ZONES
from tracker.ui.fight.actions import ME, Action, PartialCommand, in_setup
from tracker.ui.fight.offers import ACCEPT
from tracker.ui.zones.phrases import ZonesFrame


def ability(frame: ZonesFrame, number: int) -> PartialCommand | None:
    hand = frame.selected.sheet().hand if frame.selected else ()
    if number > len(hand):
        return None
    used = hand[number - 1]
    command = "cast" if used.table == "spells" else "use"
    return PartialCommand(command, [ME, quote(used.id)], ["TARGET"] if used.aimed else [])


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
    Action(
        "attack",
        "a",
        "attack",
        PartialCommand("attack", [ME]),
        "Attack with the first attack that the rules allow",
    ),
    Action("turn", "tab", "who acts", PartialCommand("turn")),
    ACCEPT,
    Action("invoke", "f", "point", _invoke, "Spend a Fabula or Ultima Point on the check just made"),
    Action("guard", "g", "guard", PartialCommand("guard", [ME]), "Guard: resist every damage type"),
    Action(
        "cover",
        "C",
        "cover",
        PartialCommand("guard", [ME], ["ALLY"]),
        "Guard, and cover an ally against melee",
    ),
    Action("protect", "j", "protect", PartialCommand("protect", [ME])),
    Action("hinder", "w", "hinder", PartialCommand("hinder", [ME], ["ATTRIBUTES"])),
    Action("study", "l", "study", PartialCommand("study", [ME])),
    Action("inventory", "I", "item", PartialCommand("inventory", [ME], ["TARGET", "type"])),
    Action("objective", "O", "objective", PartialCommand("objective", [ME], ["ATTRIBUTES"])),
    Action("spend", "x", "other", PartialCommand("act", [ME], ["TEXT"])),
    Action("test", "k", "test", PartialCommand("test", [ME], ["DC"])),
    Action(
        "auto_selected",
        "A",
        "choose",
        PartialCommand("auto", [ME]),
        "Let the app choose this fighter's action",
    ),
    Action("ultima", "*", "ultima", PartialCommand("ultima")),
    Action("flee", "F", "flee", PartialCommand("flee")),
    Action("surrender", "W", "surrender", PartialCommand("surrender")),
    Action(
        "end",
        "E",
        "end session",
        _end,
        "End the fight; between fights, the game session",
        shown=between_fights,
    ),
    Action("move", "m", "move", PartialCommand("move", [ME]), group=_FIELD, shown=_before_the_fight),
    Action("move_left", "left", "move", _step(-1), "Move a zone toward the party's backline", _FIELD),
    Action("move_right", "right", "move", _step(1), "Move a zone toward the enemies' backline", _FIELD),
    Action("leader", "L", "leader", PartialCommand("leader"), group=_FIELD, shown=_before_the_fight),
    Action("declare", "M", "declare", PartialCommand("declare"), group=_FIELD),
    Action("tick", "K", "tick", PartialCommand("tick", asks=["N"]), group=_FIELD),
    Action(
        "hazard", "", "hazard", PartialCommand("hazard", asks=["DAMAGE", "type", "inflict"]), group=_FIELD
    ),
    Action("seal", "S", "seal", PartialCommand("seal", asks=["TURNS"]), group="Correct"),
    Action("buy", "b", "buy", PartialCommand("buy", [ME], ["PRICE"]), group=_SHEET),
    Action("produce", "p", "produce", PartialCommand("produce", [ME], ["IP"]), group=_SHEET),
    Action("identity", "@", "identity", PartialCommand("identity", [ME]), group=_SHEET),
    Action("drop", "X", "drop", PartialCommand("drop", [ME], ["to"]), group=_SHEET),
    Action("bond", "B", "bond", PartialCommand("bond", [ME], ["FEELING"]), group=_SHEET),
    Action("entry", "J", "entry", PartialCommand("entry", [ME]), group=_SHEET),
    Action("adjust", "$", "adjust", PartialCommand("adjust", [ME]), group=_SHEET),
    Action("scene", "z", "scene", PartialCommand("scene", asks=["TEXT"]), group=_SHEET, shown=between_fights),
    Action("retire", "Q", "retire", PartialCommand("retire"), group=_SHEET, shown=between_fights),
)
