"""This system's keys."""

from collections.abc import Callable

from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import quote
from tracker.engine.zones.commands.points import just_rolled
from tracker.engine.zones.content.terms import ZONES
from tracker.engine.zones.events import Checked
from tracker.engine.zones.rules import attacks, checks
from tracker.engine.zones.state import ZonesFighter
from tracker.ui.fight.actions import ME, Action, Order, in_play, in_setup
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


def ability(scene: ZonesScene, number: int) -> Order | None:
    keys = attacks.repertoire(scene.selected) if scene.selected else []
    if number > len(keys):
        return None
    table, id = key = keys[number - 1]
    used = attacks.ability_at(scene.battle.content, key)
    asks = [] if used.battlefield or used.aim == "self" else ["TARGET"]
    return Order("cast" if table == "spells" else "use", [ME, quote(id)], asks)


def _invoke(scene: ZonesScene) -> Order:
    if not (able := spenders(scene)):
        raise Refusal("A point is spent right after a check that was no fumble, by a roller who has one.")
    return Order("invoke", [able[0].letter] if len(able) == 1 else [])


def _step(by: int) -> Callable[[ZonesScene], Order | None]:
    def order(scene: ZonesScene) -> Order | None:
        if scene.selected is None or between_fights(scene):
            return None
        place = ZONES.index(scene.selected.zone) + by
        return Order("move", [ME, ZONES[place]]) if 0 <= place < len(ZONES) else None

    return order


def _end(scene: ZonesScene) -> Order:
    return Order("session") if between_fights(scene) else Order("end", asks=["SIDE"])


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
        "attack", "a", "attack", Order("attack", [ME]), "Attack with the first attack that the rules allow"
    ),
    Action("turn", "tab", "who acts", Order("turn")),
    Action("invoke", "f", "point", _invoke, "Spend a Fabula or Ultima Point on the check just made"),
    Action("guard", "g", "guard", Order("guard", [ME]), "Guard: resist every damage type", shown=in_play),
    Action("cover", "C", "cover", Order("guard", [ME], ["ALLY"]), "Guard, and cover an ally against melee"),
    Action("protect", "j", "protect", Order("protect", [ME])),
    Action("hinder", "w", "hinder", Order("hinder", [ME], ["ATTRIBUTES"]), shown=in_play),
    Action("study", "l", "study", Order("study", [ME]), shown=in_play),
    Action("inventory", "I", "item", Order("inventory", [ME], ["TARGET", "type"]), shown=in_play),
    Action("objective", "O", "objective", Order("objective", [ME], ["ATTRIBUTES"]), shown=_with_a_clock),
    Action("spend", "x", "other", Order("act", [ME], ["TEXT"]), shown=in_play),
    Action("test", "k", "test", Order("test", [ME], ["DC"])),
    Action("auto_selected", "A", "choose", Order("auto", [ME]), "Let the app choose this fighter's action"),
    Action("ultima", "*", "ultima", Order("ultima")),
    Action("flee", "F", "flee", Order("flee")),
    Action("surrender", "W", "surrender", Order("surrender")),
    Action(
        "end",
        "E",
        "end session",
        _end,
        "End the fight; between fights, the game session",
        shown=between_fights,
    ),
    Action("move", "m", "move", Order("move", [ME]), group=_FIELD, shown=_before_the_fight),
    Action("move_left", "left", "move", _step(-1), "Move a zone toward the party's backline", _FIELD),
    Action("move_right", "right", "move", _step(1), "Move a zone toward the enemies' backline", _FIELD),
    Action("leader", "L", "leader", Order("leader"), group=_FIELD, shown=_before_the_fight),
    Action("declare", "M", "declare", Order("declare"), group=_FIELD),
    Action("tick", "K", "tick", Order("tick", asks=["N"]), group=_FIELD),
    Action("hazard", "", "hazard", Order("hazard", asks=["DAMAGE", "type", "inflict"]), group=_FIELD),
    Action("seal", "S", "seal", Order("seal", asks=["TURNS"]), group="Correct"),
    Action("buy", "b", "buy", Order("buy", [ME], ["PRICE"]), group=_SHEET),
    Action("produce", "p", "produce", Order("produce", [ME], ["IP"]), group=_SHEET),
    Action("identity", "@", "identity", Order("identity", [ME]), group=_SHEET),
    Action("drop", "X", "drop", Order("drop", [ME], ["to"]), group=_SHEET),
    Action("bond", "B", "bond", Order("bond", [ME], ["FEELING"]), group=_SHEET),
    Action("entry", "J", "entry", Order("entry", [ME]), group=_SHEET),
    Action("adjust", "$", "adjust", Order("adjust", [ME]), group=_SHEET),
    Action("scene", "z", "scene", Order("scene", asks=["TEXT"]), group=_SHEET, shown=between_fights),
    Action("retire", "Q", "retire", Order("retire"), group=_SHEET, shown=between_fights),
)
