"""This system's keys."""

from collections.abc import Callable

from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import quote
from tracker.engine.zones.commands.points import just_rolled
from tracker.engine.zones.content.terms import ZONES
from tracker.engine.zones.events import Checked
from tracker.engine.zones.rules import attacks, checks
from tracker.engine.zones.state import ZonesFighter
from tracker.ui.fight.actions import ME, Action, PartialCommand, in_play, in_setup
from tracker.ui.zones.phrases import ZonesScene


def spenders(scene: ZonesScene) -> list[ZonesFighter]:
    """Those in sight who can still spend a point on the check that they have just made."""
    for step in scene.table.steps_back():
        if any(isinstance(event, Checked) for event in step.events):
            made = ((one, checks.last_check(scene.battle, one)) for one in just_rolled(scene.battle))
            return [one for one, check in made if scene.sees(one) and check and not check.fumble]
        if not step.command.startswith(("roll ", "pick ")):
            break
    return []


def ability(scene: ZonesScene, number: int) -> PartialCommand | None:
    keys = attacks.repertoire(scene.selected) if scene.selected else []
    if number > len(keys):
        return None
    table, id = key = keys[number - 1]
    used = attacks.ability_at(scene.battle.content, key)
    asks = [] if used.battlefield or used.aim == "self" else ["TARGET"]
    return PartialCommand("cast" if table == "spells" else "use", [ME, quote(id)], asks)


def _invoke(scene: ZonesScene) -> PartialCommand:
    if not (able := spenders(scene)):
        raise Refusal("A point is spent right after a check that was no fumble, by a roller who has one.")
    return PartialCommand("invoke", [able[0].letter] if len(able) == 1 else [])


def _step(by: int) -> Callable[[ZonesScene], PartialCommand | None]:
    def order(scene: ZonesScene) -> PartialCommand | None:
        if scene.selected is None or between_fights(scene):
            return None
        place = ZONES.index(scene.selected.zone) + by
        return PartialCommand("move", [ME, ZONES[place]]) if 0 <= place < len(ZONES) else None

    return order


def _end(scene: ZonesScene) -> PartialCommand:
    return PartialCommand("session") if between_fights(scene) else PartialCommand("end", asks=["SIDE"])


def between_fights(scene: ZonesScene) -> bool:
    return scene.battle.fight.camp


def _before_the_fight(scene: ZonesScene) -> bool:
    return in_setup(scene) and not between_fights(scene)


def _with_a_clock(scene: ZonesScene) -> bool:
    clocks = scene.battle.fight.clocks
    return in_play(scene) and any(not (one.full or (one.hidden and scene.players)) for one in clocks)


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
    Action("invoke", "f", "point", _invoke, "Spend a Fabula or Ultima Point on the check just made"),
    Action(
        "guard", "g", "guard", PartialCommand("guard", [ME]), "Guard: resist every damage type", shown=in_play
    ),
    Action(
        "cover",
        "C",
        "cover",
        PartialCommand("guard", [ME], ["ALLY"]),
        "Guard, and cover an ally against melee",
    ),
    Action("protect", "j", "protect", PartialCommand("protect", [ME])),
    Action("hinder", "w", "hinder", PartialCommand("hinder", [ME], ["ATTRIBUTES"]), shown=in_play),
    Action("study", "l", "study", PartialCommand("study", [ME]), shown=in_play),
    Action("inventory", "I", "item", PartialCommand("inventory", [ME], ["TARGET", "type"]), shown=in_play),
    Action(
        "objective", "O", "objective", PartialCommand("objective", [ME], ["ATTRIBUTES"]), shown=_with_a_clock
    ),
    Action("spend", "x", "other", PartialCommand("act", [ME], ["TEXT"]), shown=in_play),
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
