"""The percent system on the fight's screen: its keys, and how its panes share the room."""

from collections.abc import Sequence
from typing import Any

from tracker.engine.core.params import quote
from tracker.engine.percent import policy
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.rules import turns
from tracker.ui.fight.actions import ME, Action, PartialCommand, in_play
from tracker.ui.fight.panes import log_pane, sheet_pane
from tracker.ui.fight.system_screen import SystemScreen
from tracker.ui.kit.blocks import Block, beside, pane
from tracker.ui.kit.text import Styled, Textlike, join
from tracker.ui.percent import players, sheet
from tracker.ui.percent.choices import choices
from tracker.ui.percent.lineup import lineup
from tracker.ui.percent.odds import aimed, odds_pane
from tracker.ui.percent.phrases import PercentScene, guard
from tracker.ui.percent.working import latest_action, working_pane


class PercentScreen(SystemScreen[PercentBattle]):
    actions = (
        Action("attack", "a", "attack", PartialCommand("attack", [ME]), "Attack with the weapon in hand"),
        Action("wield", "w", "weapon", PartialCommand("wield", [ME]), shown=in_play),
        Action("doing", "g", "doing", PartialCommand("doing", [ME]), shown=in_play),
        Action("test", "k", "test", PartialCommand("test", [ME], asks=["DC"]), shown=in_play),
        Action("spend", "x", "other", PartialCommand("spend", [ME], asks=["TEXT"])),
        Action(
            "auto_selected",
            "A",
            "choose",
            PartialCommand("auto", [ME]),
            "Let the app choose this fighter's action",
        ),
        Action("total", "f", "total", PartialCommand("total")),
        Action("mod", "m", "modifier", PartialCommand("mod")),
        Action("bonus", "b", "bonus", PartialCommand("bonus", [ME])),
    )

    def board(self, scene: PercentScene, width: int, height: int) -> Block:
        if scene.players:
            return self._for_players(scene, width, height)
        if width < 110 or height < 27:
            top = lineup(scene, width, min(len(scene.fighters) + 2, max(height // 2, height - 11)))
            return top + self._side_by_side(scene, scene.selected, width, height - len(top))
        tall = min(len(scene.fighters) + 2, height - 19)
        if width >= 180:
            side = width // 4 + 4
            left = lineup(scene, width - side, tall)
            left += self._side_by_side(scene, scene.selected, width - side, height - tall)
            return beside(left, sheet_pane(scene, self, side, height))
        side, rest = width * 3 // 8, height - tall
        left = choices(scene, scene.selected, width - side, min(_most_actions(scene) + 3, rest // 3 + 1))
        left += self._stage(scene, width - side, 0 if _is_briefing(scene) else min(10, rest // 3 + 1))
        left += log_pane(scene, width - side, rest - len(left))
        return lineup(scene, width, tall) + beside(left, sheet_pane(scene, self, side, rest))

    def _for_players(self, scene: PercentScene, width: int, height: int) -> Block:
        top = players.order_strip(scene, width)
        top += players.sides(
            scene, width, players.sides_height(scene, max(height - 11, 4) if height < 30 else height - 18)
        )
        return top + self._side_by_side(scene, players.next_of_the_party(scene), width, height - len(top))

    def _side_by_side(self, scene: PercentScene, fighter: Any, width: int, height: int) -> Block:
        """A fighter's actions beside the action under way, over the log."""
        tall = min(max(7, min(11, height // 2)), max(0, height - 3))
        left = width * (45 if scene.players else 42) // 100 if width < 110 else width * 11 // 20
        if _is_briefing(scene) and height < 16:
            return beside(choices(scene, fighter, left, height), log_pane(scene, width - left, height))
        middle = beside(choices(scene, fighter, left, tall), self._stage(scene, width - left, tall))
        return middle + log_pane(scene, width, height - tall)

    def _stage(self, scene: PercentScene, width: int, height: int) -> Block:
        """The odds while an attack is aimed, and the working once it is made."""
        if not scene.players and (aim := aimed(scene)):
            return odds_pane(scene, aim, width, height)
        if events := latest_action(scene):
            return working_pane(scene, events, width, height)
        fighter = players.next_of_the_party(scene) if scene.players else scene.selected
        rows = [sheet.stats(scene, fighter), *guard(scene, fighter, width - 4)] if fighter else []
        return pane("Defenses", rows, width, height, "percent taken")

    def whats_next(self, scene: PercentScene) -> Textlike:
        battle, fighter = scene.battle, players.up(scene)
        if battle.fight.camp:
            return join(
                "   ", ["Between fights", scene.hint("rest", "rest"), scene.hint("gear", "change gear")]
            )
        if battle.fight.phase == "setup":
            ways = [scene.hint("next", "start"), scene.hint("order", "move someone in the order")]
            return "The fight is about to begin" if scene.players else join("   ", ["Ready", *ways])
        if scene.players:
            return [scene.name(fighter), " is up"] if fighter else "The round is over"
        if fighter is None or fighter.turn == "done":
            due = turns.next_due(battle)
            said = [scene.name(fighter), " has acted"] if fighter else "Nobody is up"
            step = scene.hint("next", f"on to {due.name}" if due else f"round {battle.fight.round + 1}")
            return join("   ", [said, step, _enemies_hint(scene)])
        if turns.TURNS.why_not(battle, fighter):
            return join("   ", [[scene.name(fighter), " cannot act"], scene.hint("next", "pass")])
        chosen = scene.selected or fighter
        count = min(9, len(chosen.abilities))
        digits = (
            [Styled("1" if count == 1 else f"1-{count}", "key"), Styled(" ability", "dim")] if count else None
        )
        keys = [scene.hint("attack", "attack"), digits, scene.hint("spend", "other"), _enemies_hint(scene)]
        aside = [", ", scene.name(chosen), " selected"] if chosen is not fighter else None
        return join("  ", [[scene.name(fighter), " is up", aside, " "], *keys, scene.hint("next", "pass")])

    def listed(self, scene: PercentScene) -> Sequence[Any]:
        return players.seen_order(scene)

    def digit(self, scene: PercentScene, number: int) -> PartialCommand | None:
        abilities = scene.selected.abilities if scene.selected else []
        return PartialCommand("use", [ME, quote(abilities[number - 1])]) if number <= len(abilities) else None

    def digit_help(self) -> str:
        return "Use the selected fighter's ability with that number"

    def sheet(self, scene: PercentScene, fighter: Any, width: int) -> Sequence[Textlike]:
        return sheet.sheet(scene, fighter, width)

    def hand(self, scene: PercentScene, fighter: Any) -> Sequence[str]:
        return [f"{fighter.name}: {fighter.hp}/{fighter.max_hp} HP", *sheet.hand(scene, fighter)]


def _is_briefing(scene: PercentScene) -> bool:
    return scene.battle.fight.phase == "setup" and not scene.players and not aimed(scene)


def _most_actions(scene: PercentScene) -> int:
    """The longest list of anyone's, so that the panes keep still from turn to turn."""
    return max((len(fighter.abilities) for fighter in scene.fighters), default=0) + 1


def _enemies_hint(scene: PercentScene) -> Textlike:
    due = policy.to_play(scene.battle)
    return scene.hint("auto", "enemies play") if due and due.side == "enemies" else None


SCREEN = PercentScreen()
