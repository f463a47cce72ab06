"""The zones system on the fight's screen: how its panes share the room, and what the prompt line says."""

from collections.abc import Sequence
from typing import Any

from tracker.engine.core.content.fields import SIDES
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.content.tables import RETIRING_STRESS
from tracker.engine.zones.rules import turns
from tracker.engine.zones.state import BARS, ZonesFighter
from tracker.ui.fight.actions import PartialCommand
from tracker.ui.fight.panes import LOG_PAGE, log_pane, sheet_pane
from tracker.ui.fight.system_screen import SystemScreen
from tracker.ui.fight.wording import DOT, labelled, packed
from tracker.ui.kit.blocks import Block, beside, pane
from tracker.ui.kit.text import Styled, Textlike, join
from tracker.ui.zones import keys, sheet
from tracker.ui.zones.battlefield import battlefield, strip
from tracker.ui.zones.camp import camp
from tracker.ui.zones.choices import choices
from tracker.ui.zones.lineup import WIDE, lineup, listed
from tracker.ui.zones.odds import aimed, odds_pane
from tracker.ui.zones.phrases import ZonesScene, rolled
from tracker.ui.zones.working import latest_roll, working_pane

_SHEET_KEYS = ("buy", "produce", "identity", "drop", "bond", "entry", "adjust")
#: The rows that the actions, the roll and the log need, to be seen all at once.
_WITH_LOG = 11


class ZonesScreen(SystemScreen[ZonesBattle]):
    actions = keys.ACTIONS

    def board(self, scene: ZonesScene, width: int, height: int) -> Block:
        if scene.battle.fight.camp:
            return camp(scene, width, height)
        if width >= 180 and not scene.players:
            side = width // 4 + 4
            return beside(_panes(scene, width - side, height), sheet_pane(scene, self, side, height))
        return _panes(scene, width, height)

    def phase(self, scene: ZonesScene) -> str:
        up = scene.active
        whose = "" if up is None else "the party's turn" if up.side == "party" else "the enemies' turn"
        return " · ".join(filter(None, [whose, "lethal" * bool(scene.battle.fight.lethal)]))

    def whats_next(self, scene: ZonesScene) -> Textlike:
        fight, up = scene.battle.fight, scene.active
        if fight.camp:
            return join("  ", (scene.hint(id, id) for id in _SHEET_KEYS)) or "Between fights"
        if fight.phase == "setup":
            ready = ["Ready   ", scene.hint("next", "the leaders roll initiative")]
            return "The fight is about to begin" if scene.players else ready
        if scene.players:
            return [scene.name(up), " is up"] if up else "Everyone has acted"
        if up is None:
            strike = "hazards strike, then " if fight.hazards else ""
            step = scene.hint("next", f"{strike}round {fight.round + 1}")
            return join("  ", ["Everyone has acted ", _point_hint(scene), step])
        chosen = scene.selected
        ways = [
            _point_hint(scene),
            scene.hint("auto", "auto") if up.side == "enemies" else None,
            scene.hint("attack", "attack"),
            scene.hint("turn", "another") if chosen is up else None,
            scene.hint("next", "pass"),
        ]
        aside = [", ", scene.name(chosen), " selected"] if chosen is not up else None
        return join("  ", [[scene.name(up), " is up", aside, " "], *ways])

    def listed(self, scene: ZonesScene) -> Sequence[Any]:
        return listed(scene)

    def stand_in(self, scene: ZonesScene) -> Any:
        return next(filter(scene.sees, turns.to_come(scene.battle)), None)

    def digit(self, scene: ZonesScene, number: int) -> PartialCommand | None:
        return keys.ability(scene, number)

    def digit_help(self) -> str:
        return "Use the selected fighter's attack or spell with that number"

    def sheet(self, scene: ZonesScene, fighter: Any, width: int) -> Sequence[Textlike]:
        return sheet.sheet(scene, fighter, width)

    def glimpse(self, scene: ZonesScene, fighter: Any, width: int) -> Sequence[Textlike]:
        return sheet.sheet(scene, fighter, width)

    def hand(self, scene: ZonesScene, fighter: Any) -> Sequence[str]:
        bars = f"{fighter.hp}/{fighter.max_hp} HP, {fighter.mp}/{fighter.max_mp} MP"
        return [f"{fighter.name}: {bars}", *sheet.hand(scene, fighter)]

    def ending(self, scene: ZonesScene, width: int) -> Sequence[Textlike]:
        marked = [one for one in scene.fighters if one.pc and (one.retired or one.stress)]
        tolls = (
            [scene.name(one), " retires" if one.retired else f" Stress {one.stress} of {RETIRING_STRESS}"]
            for one in marked
        )
        onward = scene.hint("party", "the party's sheet") if scene.battle.fight.party else None
        return [*packed(tolls, width)[:3], *filter(None, [onward])]


def _panes(scene: ZonesScene, width: int, height: int) -> Block:
    """The battlefield over the fighters; under them the actions, the roll, and the log if there is room."""
    roomy, count = height >= 30, len(scene.fighters)
    clocks = strip(scene, width, goals=roomy or scene.battle.fight.phase == "setup")
    below = 13 if roomy else 6
    rest = height - len(clocks) - below
    field = min(max(7 if roomy else 5 if rest > count + 6 else 4, rest - count - 8), 12)
    top = battlefield(scene, width, field) + clocks
    top += lineup(scene, width, max(3, min(count + 2, rest - field)))
    height -= len(top)
    if scene.log_back and height < _WITH_LOG:
        return top[:field] + _whole_log(scene, width, len(top) + height - field)
    left = width * 2 // 5 if width < WIDE else width * 9 // 20
    with_log = height >= _WITH_LOG
    tall = min(max(7, height // 2), 10) if with_log else height
    stage = _stage(scene, width - left, tall, with_log)
    middle = beside(_actions(scene, left, tall), stage)
    return top + middle + (log_pane(scene, width, height - tall) if with_log else [])


def _whole_log(scene: ZonesScene, width: int, height: int) -> Block:
    """Where the log has no pane of its own, the first page back opens it at its end."""
    opening = min(scene.log_back, LOG_PAGE)
    scene.log_back -= opening
    drawn = log_pane(scene, width, height)
    scene.log_back += opening
    return drawn


def _stage(scene: ZonesScene, width: int, height: int, with_log: bool) -> Block:
    """The odds while an attack is aimed, and the working once it is rolled."""
    if aim := aimed(scene):
        return odds_pane(scene, aim, width, height)
    roll = latest_roll(scene)
    if roll and (with_log or roll.fresh):
        return working_pane(scene, roll.events, width, height)
    return _leaders(scene, width, height) if with_log else log_pane(scene, width, height)


def _leaders(scene: ZonesScene, width: int, height: int) -> Block:
    """Until there is a roll to show: who rolls initiative, and with what."""
    rows: list[Textlike] = []
    for side in SIDES:
        if (one := turns.leader(scene.battle, side)) and scene.sees(one):
            dice = Styled(f"  {rolled(one, 'dex+ins', one.initiative)}" * scene.knows(one), "dim")
            rows += labelled(side.title(), [scene.name(one), dice], width - 4)
    return pane("Leaders", rows, width, height, "initiative")


def _actions(scene: ZonesScene, width: int, height: int) -> Block:
    """The players see their own next fighter's; or, while it is the enemies' turn, what Study has shown."""
    if not scene.players:
        return choices(scene, scene.selected, width, height)
    up = scene.active
    studied = [
        one for one in scene.fighters if one.side != "party" and not one.down and scene.knows(one, BARS)
    ]
    if studied and not (up and up.side == "party"):
        return _studied(scene, sorted(studied, key=lambda one: one is not up), width, height)
    party = [
        one
        for one in (scene.selected, *turns.waiting(scene.battle, "party"), *scene.battle.standing("party"))
        if one and one.side == "party" and scene.sees(one)
    ]
    return choices(scene, next(iter(party), None), width, height)


def _studied(scene: ZonesScene, enemies: Sequence[ZonesFighter], width: int, height: int) -> Block:
    rows: list[Textlike] = []
    for enemy in enemies[:height]:
        rows.append(join(DOT, [scene.name(enemy), sheet.kind(scene, enemy)]))
        rows += [["  ", row] for row in packed(sheet.resistances(scene, enemy), width - 6)]
    return pane("Studied", rows, width, height)


def _point_hint(scene: ZonesScene) -> Textlike:
    able = keys.spenders(scene)
    return scene.hint("invoke", f"spend {'FP' if able[0].pc else 'UP'}") if able else None


SCREEN = ZonesScreen()
