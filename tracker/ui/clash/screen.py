"""The clash system on the fight's screen: its keys, and what the next one will do."""

from collections.abc import Sequence
from typing import Any

from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.declare import hand
from tracker.engine.clash.resolve import pairing
from tracker.engine.clash.state import Action as Declared
from tracker.engine.core.content.fields import SIDES
from tracker.ui.clash import layout, sheet
from tracker.ui.clash.emotion import pages
from tracker.ui.clash.initiative import action_up, in_sight, place_up
from tracker.ui.clash.phrases import ClashScene
from tracker.ui.fight.actions import ME, Action, PartialCommand
from tracker.ui.fight.panes import sheet_pane
from tracker.ui.fight.system_screen import SystemScreen
from tracker.ui.kit.blocks import Block
from tracker.ui.kit.text import Styled, Textlike, join


def _take_back(scene: ClashScene) -> PartialCommand:
    """The last card declared, or the selected fighter's last if the GM has moved the cursor."""
    waiting = [action for action in scene.battle.fight.actions.values() if action.progress == "waiting"]
    own = [one for one in waiting if scene.selected is not scene.active and one.fighter == scene.selected.id]
    last = (own or waiting)[-1:] if scene.active else waiting[-1:]
    return PartialCommand("unplay", [scene.battle.by_id[action.fighter].letter for action in last])


def _declared_any(scene: ClashScene) -> bool:
    return scene.battle.fight.phase == "declare" and bool(scene.battle.fight.actions)


def _resolving(scene: ClashScene) -> bool:
    return scene.battle.fight.phase == "resolve" and not scene.battle.fight.result


class ClashScreen(SystemScreen[ClashBattle]):
    actions = (
        Action(
            "play",
            "a",
            "play",
            PartialCommand("play", [ME], ["TARGET"]),
            "Play a card from a list of the whole hand",
        ),
        Action(
            "unplay",
            "backspace",
            "take back",
            _take_back,
            "Take back the last card declared",
            shown=_declared_any,
        ),
        Action("retarget", "g", "retarget", PartialCommand("retarget")),
        Action("pair", "p", "pair", PartialCommand("pair", asks=["CARD"])),
        Action(
            "auto_selected",
            "A",
            "choose",
            PartialCommand("auto", [ME]),
            "Let the app declare for this fighter",
        ),
        Action("status", "s", "status", PartialCommand("status", asks=["N"]), group="Correct"),
        Action("stagger", "S", "stagger", PartialCommand("stagger"), group="Correct"),
        Action("coins", "C", "coins", PartialCommand("coins"), group="Correct"),
        Action("power", "b", "power", PartialCommand("power"), group="Correct", shown=_resolving),
        Action("destroy", "X", "destroy", PartialCommand("destroy"), group="Correct"),
        Action("draw", "j", "draw", PartialCommand("draw"), group="Correct"),
        Action("discard", "J", "discard", PartialCommand("discard", asks=["CARD"]), group="Correct"),
        Action("give", "L", "give", PartialCommand("give"), group="Correct"),
    )

    def board(self, scene: ClashScene, width: int, height: int) -> Block:
        if scene.players:
            return layout.for_the_players(scene, width, height)
        return layout.for_the_gm(
            scene, width, height, lambda wide, tall: sheet_pane(scene, self, wide, tall) if wide else []
        )

    def phase(self, scene: ClashScene) -> str:
        return "ACT 0 declare" if scene.battle.fight.phase == "declare" else "ACT 1 resolve"

    def whats_next(self, scene: ClashScene) -> Textlike:
        fight = scene.battle.fight
        if fight.camp:
            ways = [scene.hint("rest", "rest"), scene.hint("gear", "change Key Page and deck")]
            return join("   ", ["Between fights", *ways])
        if fight.phase == "setup":
            ready = "The fight is about to begin" if scene.players else "Ready"
            return join("   ", [ready, scene.hint("next", "roll Speed and deal")])
        return _declaring(scene) if fight.phase == "declare" else _resolving_next(scene)

    def stand_in(self, scene: ClashScene) -> Any:
        up = place_up(scene) or action_up(scene)
        return scene.battle.by_id.get(up.fighter) if up else None

    def digit(self, scene: ClashScene, number: int) -> PartialCommand | None:
        if scene.selected is None:
            return None
        slots = (slot for slot in hand.slots(scene.battle, scene.selected) if slot.number == number)
        aimed = any(slot.card and not slot.why_not and scene.battle.facts[slot.card].aimed for slot in slots)
        return PartialCommand(
            "play", [ME, str(number)], ["TARGET"] * (aimed and scene.battle.fight.phase == "declare")
        )

    def digit_help(self) -> str:
        return "Declare the card with that number, then press its target's letter or Enter"

    def sheet(self, scene: ClashScene, fighter: Any, width: int) -> Sequence[Textlike]:
        return sheet.sheet(scene, fighter, width)

    def hand(self, scene: ClashScene, fighter: Any) -> Sequence[str]:
        return sheet.hand_text(scene, fighter)

    def ending(self, scene: ClashScene, width: int) -> Sequence[Textlike]:
        teams = scene.battle.fight.sides
        levels = ([Styled(side.title(), side), f" at Emotion Level {teams[side].level}"] for side in SIDES)
        return [row for row in (join(Styled("  ·  ", "dim"), levels), pages(scene, "party")) if row]


def _declaring(scene: ClashScene) -> Textlike:
    battle, up = scene.battle, scene.active
    if up is None:
        return join(
            "   ", ["All have declared", scene.hint("next", "begin ACT 1"), scene.hint("die", "one die")]
        )
    if not scene.keys or scene.players:
        return [scene.name(up), " is up"]
    chosen = scene.selected or up
    playable = [slot.number for slot in hand.slots(battle, chosen) if not slot.why_not]
    span = "-".join(dict.fromkeys(map(str, playable[:1] + playable[-1:])))
    digits = [Styled(span, "key"), Styled(" play a card", "dim")] if playable else None
    aside = [", ", scene.name(chosen), " selected"] if chosen is not up else None
    idle = hand.place_up(battle, lambda fighter: fighter.side == "enemies")
    enemies = scene.hint("auto", "enemies declare") if idle else None
    return join("   ", [[scene.name(up), " is up", aside], digits, enemies, scene.hint("next", "pass")])


def _resolving_next(scene: ClashScene) -> Textlike:
    fight, action = scene.battle.fight, action_up(scene)
    if action is None:
        return join("   ", ["The round is over", scene.hint("next", f"round {fight.round + 1}")])
    under_way = action.progress == "under way"
    keys = [scene.hint("next", "go on" if under_way else "resolve"), scene.hint("die", "one die")]
    return join("   ", [[Styled("" if under_way else "Next: ", "dim"), _told(scene, action)], *keys])


def _told(scene: ClashScene, action: Declared) -> Textlike:
    fighter, target = in_sight(scene, action.fighter), in_sight(scene, action.target)
    card = Styled(scene.battle.cards[action.card].name, "entry")
    rival = scene.battle.fight.actions.get(pairing.pairs(scene.battle).get(action.id, 0))
    clashes = rival is not None and rival.progress in ("waiting", "under way")
    aim = [Styled(" ⇄ ", "key") if clashes else " → ", scene.name(target)] if target else None
    return [scene.name(fighter) if fighter else None, "'s ", card, aim]


SCREEN = ClashScreen()
