"""The zones system on the fight's screen: how its panes share the room, and what the prompt line says."""

from collections.abc import Mapping, Sequence
from functools import partial

from tracker.engine.zones.view import ZonesFighterView, ZonesView
from tracker.ui.fight.actions import PartialCommand
from tracker.ui.fight.fighter_table import rows_wanted
from tracker.ui.fight.frame import name_of
from tracker.ui.fight.log_pane import LOWEST_LOG_PANE, log_pane, with_reminders
from tracker.ui.fight.panes import sheet_pane
from tracker.ui.fight.system_screen import SystemScreen
from tracker.ui.fight.wording import DOT, labelled, packed
from tracker.ui.kit.blocks import Block, beside, pane
from tracker.ui.kit.text import Styled, Textlike, join, wrap
from tracker.ui.zones import keys, sheet
from tracker.ui.zones.battlefield import battlefield, is_crowded, strip
from tracker.ui.zones.choices import choices
from tracker.ui.zones.fighters import fighters_pane, listed
from tracker.ui.zones.odds import odds_pane, preview
from tracker.ui.zones.party_sheet import party_sheet
from tracker.ui.zones.phrases import ZonesFrame
from tracker.ui.zones.working import working_pane

_SHEET_KEYS = ("buy", "produce", "identity", "drop", "bond", "entry", "adjust")
#: The rows that the actions, the roll and the log need, to be seen all at once.
_WITH_LOG = 11
_LOWEST_PANE = 4


class ZonesScreen(SystemScreen[ZonesView]):
    actions = keys.ACTIONS

    def board(self, frame: ZonesFrame, width: int, height: int) -> Block:
        if frame.view.camp:
            return party_sheet(frame, width, height)
        if width >= 180 and not frame.view.players:
            side = width // 4 + 4
            return beside(_panes(frame, width - side, height), sheet_pane(frame, self, side, height))
        return with_reminders(frame, partial(_panes, frame, width), width, height)

    def phase(self, frame: ZonesFrame) -> str:
        up = frame.active
        whose = "" if up is None else "the party's turn" if up.side == "party" else "the enemies' turn"
        lethal = "lethal" if any(side.lethal for side in frame.view.sides) else ""
        return " · ".join(filter(None, [whose, lethal]))

    def whats_next(self, frame: ZonesFrame) -> Textlike:
        view, up = frame.view, frame.active
        if view.camp:
            return join("  ", (frame.hint(id, id) for id in _SHEET_KEYS)) or "Between fights"
        if view.phase == "setup":
            ready = ["Ready   ", frame.hint("next", "the leaders roll initiative")]
            return "The fight is about to begin" if view.players else ready
        if view.players:
            return [name_of(up), " is up"] if up else "Everyone has acted"
        if up is None:
            strike = "hazards strike, then " if view.hazards else ""
            step = frame.hint("next", f"{strike}round {view.round + 1}")
            return join("  ", ["Everyone has acted ", _point_hint(frame), step])
        ways = [
            _point_hint(frame),
            frame.hint("auto", "auto") if up.side == "enemies" else None,
            frame.hint("menu", "act"),
            frame.hint("attack", "attack") if frame.selected is up and not view.spenders() else None,
            frame.hint("turn", "another") if frame.selected is up else None,
            frame.hint("next", "pass"),
        ]
        selected = [", ", name_of(frame.selected), " selected"] if frame.selected is not up else None
        return join("  ", [[name_of(up), " is up", selected, " "], *ways])

    def listed(self, view: ZonesView) -> Sequence[ZonesFighterView]:
        return listed(view)

    def also_in_menu(self, fighter: ZonesFighterView) -> Mapping[str, PartialCommand]:
        return keys.also_in_menu(fighter)

    def digit(self, frame: ZonesFrame, number: int) -> PartialCommand | None:
        return keys.ability(frame, number)

    def digit_help(self) -> str:
        return "Use the selected fighter's attack or spell with that number"

    def sheet(self, frame: ZonesFrame, fighter: ZonesFighterView, width: int) -> Sequence[Textlike]:
        return sheet.sheet(fighter, width)

    def ending(self, frame: ZonesFrame, width: int) -> Sequence[Textlike]:
        tolls = (
            [name_of(one), " retires" if one.absence == "retired" else " Stress {} of {}".format(*one.stress)]
            for one in frame.view.fighters
            if one.stress and (one.stress.now or one.absence == "retired")
        )
        onward = frame.hint("party", "the party's sheet") if frame.view.has_party else None
        return [*packed(tolls, width)[:3], *filter(None, [onward])]


def _panes(frame: ZonesFrame, width: int, height: int) -> Block:
    """The battlefield over the fighters; under them the actions, the roll, and the log if there is room."""
    roomy = height >= 30
    clocks = strip(frame, width, goals=roomy or frame.view.phase == "setup")
    field, least, usual = (5, 7, 13) if roomy else (4, 5, 6)
    # The actions and the roll give up rows before a fighter does, and the players can do without them.
    below = height - field - len(clocks) - rows_wanted(frame.view) - 2
    rest = height - len(clocks) - max(1 if frame.view.players else least, min(below, usual))
    fighters = fighters_pane(frame, width, max(3, rest - field))
    spare = rest - len(fighters)
    # On a low screen a zone has a third row only if it needs one, or a long list of spells can spare it.
    ample = min(spare, 7) if roomy else min(spare if is_crowded(frame.view) else spare - 2, 5)
    top = battlefield(frame, width, max(4, ample, min(spare - 6, 12))) + clocks + fighters
    height -= len(top)
    if height < _LOWEST_PANE:
        return top + log_pane(frame, width, height)
    left = width * 9 // 20
    with_log = height >= _WITH_LOG
    listed_rows = len(frame.selected.sheet().hand) + 2 if frame.selected else 0
    tall = min(max(7, min(height // 2, 10), listed_rows), height - 3) if with_log else min(height, 8)
    if with_log and height - tall < LOWEST_LOG_PANE:
        tall = height - 2
    middle = beside(_actions(frame, left, tall), _stage(frame, width - left, tall, height > tall))
    return top + middle + log_pane(frame, width, height - tall)


def _stage(frame: ZonesFrame, width: int, height: int, with_log: bool) -> Block:
    """The odds while an attack is aimed, and the working once it is rolled."""
    if aimed := preview(frame):
        return odds_pane(frame, aimed, width, height)
    roll = frame.view.last_roll()
    if roll and (with_log or roll.fresh):
        return working_pane(frame, roll, width, height)
    return _leaders(frame, width, height) if with_log else log_pane(frame, width, height)


def _leaders(frame: ZonesFrame, width: int, height: int) -> Block:
    """Until there is a roll to show: who rolls initiative, and with what."""
    rows: list[Textlike] = []
    for side in frame.view.sides:
        if side.leader:
            said = [name_of(frame.view.by_id[side.leader]), Styled(f"  {side.initiative}", "dim")]
            rows += labelled(side.side.title(), said, width - 4)
    return pane("Leaders", rows, width, height, "initiative")


def _actions(frame: ZonesFrame, width: int, height: int) -> Block:
    """The players see their own next fighter's; or, while it is the enemies' turn, what Study has shown."""
    view = frame.view
    if not view.players:
        return choices(frame, frame.selected, width, height)
    studied = [one for one in view.fighters if one.side != "party" and not one.down and one.hp]
    if studied and frame.selected.side != "party":
        return _studied(sorted(studied, key=lambda one: one is not frame.selected), width, height)
    party = [one for one in view.fighters if one.side == "party" and not one.down]
    party.sort(key=lambda one: (one is not frame.selected, not (one.turns and one.turns.now)))
    return choices(frame, next(iter(party), None), width, height)


def _studied(enemies: Sequence[ZonesFighterView], width: int, height: int) -> Block:
    rows: list[Textlike] = []
    for enemy in enemies[:height]:
        rows += wrap(join(DOT, [name_of(enemy), *enemy.sheet().kind]), width - 4, indent=2)
        rows += [["  ", row] for row in packed(sheet.resistances(enemy), width - 6)]
    return pane("Studied", rows, width, height)


def _point_hint(frame: ZonesFrame) -> Textlike:
    able = frame.view.spenders()
    return frame.hint("invoke", f"spend {'FP' if frame.view.by_id[able[0]].pc else 'UP'}") if able else None


SCREEN = ZonesScreen()
