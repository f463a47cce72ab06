"""How the panes share the screen. Every fighter gets a row before any hand does."""

from collections.abc import Callable

from tracker.engine.clash.view import ClashFighterView
from tracker.ui.clash.aiming import aimed_card, aiming_pane
from tracker.ui.clash.clash import clash_pane
from tracker.ui.clash.emotion import emotion_foot, emotion_pane
from tracker.ui.clash.fighters import fighters_pane
from tracker.ui.clash.hand import hand_pane
from tracker.ui.clash.order import order_pane, width_wanted
from tracker.ui.clash.phrases import ClashFrame
from tracker.ui.fight.log_pane import log_pane
from tracker.ui.fight.wording import TALL, WIDE
from tracker.ui.kit.blocks import Block, beside, shares

_NARROWEST_HAND = 38
#: The fewest rows for all that goes under the fighters: on a compact screen, and on a roomy one.
_LOWEST_COMPACT, _LOWEST_ROOMY = 8, 12


def board(frame: ClashFrame, width: int, height: int, sheet: Callable[[int, int], Block]) -> Block:
    if frame.view.phase == "setup":
        top = fighters_pane(frame, width, height - 7)
        side, rest = width * 2 // 5 if width >= WIDE else 0, height - len(top)
        return top + beside(log_pane(frame, width - side, rest), sheet(side, rest) if side else [])
    if frame.whole_order:
        return _without_the_bars(frame, width, height)
    if width < WIDE or height < TALL:
        return _compact(frame, width, height)
    if width >= 170 and not frame.view.players:
        return beside(_roomy(frame, width - width // 4, height), sheet(width // 4, height))
    return _roomy(frame, width, height)


def _roomy(frame: ClashFrame, width: int, height: int) -> Block:
    """The order down the left; the hand or the clash over the log on the right."""
    top = _bars(frame, width, height - _LOWEST_ROOMY, height - 22)
    rest, left = height - len(top), min(width_wanted(frame.view), width // 2 - 4)
    if frame.view.players and frame.view.phase == "declare" and rest >= 26 and not aimed_card(frame):
        top += _hands(frame, width, rest // 2)
        rest = height - len(top)
        return top + beside(order_pane(frame, left, rest), log_pane(frame, width - left, rest))
    right = _stage(frame, width - left, min(rest - 3, max(13, min(15, rest - 6), rest * 11 // 20)))
    right += log_pane(frame, width - left, rest - len(right))
    return top + beside(order_pane(frame, left, rest), right)


def _compact(frame: ClashFrame, width: int, height: int) -> Block:
    """The order beside the hand or the clash, or alone when there is neither; and then the last outcome."""
    top = _bars(frame, width, height - _LOWEST_COMPACT, height - 14)
    rest = height - len(top)
    tall = rest - (1 if rest < 11 else 2 if rest < 14 else rest // 3)
    view, left = frame.view, width // 2 - 1
    idle = (
        view.clash() is None if view.phase == "resolve" else view.active is None and frame.targeting is None
    )
    if idle and not frame.picked:
        middle = order_pane(frame, width, tall)
    else:
        middle = beside(order_pane(frame, left, tall), _stage(frame, width - left, tall))
    return top + middle + log_pane(frame, width, rest - tall)


def _without_the_bars(frame: ClashFrame, width: int, height: int) -> Block:
    left, tall = min(width_wanted(frame.view), width // 2), min(height * 3 // 5, 18)
    right = _stage(frame, width - left, tall) + log_pane(frame, width - left, height - tall)
    return beside(order_pane(frame, left, height), right)


def _bars(frame: ClashFrame, width: int, most: int, comfortable: int) -> Block:
    """The fighters, and the sides' emotion: in a pane of its own if there is room to spare."""
    foot, emotion = emotion_foot(frame, width), emotion_pane(frame, width)
    standing = sum(not one.down for one in frame.view.fighters)
    if standing + (standing < len(frame.view.fighters)) + 1 + len(foot) > most:
        return fighters_pane(frame, width, max(3, most - len(foot))) + emotion_foot(frame, width, "──")
    fighters = fighters_pane(frame, width, most + 1 - len(foot))
    return fighters + emotion if len(fighters) + len(emotion) <= comfortable else fighters[:-1] + foot


def _stage(frame: ClashFrame, width: int, height: int) -> Block:
    """The hand, which gives way to a card that is being aimed, and to the clash in ACT 1."""
    if aimed := aimed_card(frame):
        return aiming_pane(frame, *aimed, width, height)
    if frame.view.phase == "resolve":
        return clash_pane(frame, width, height)
    fighter = next(iter(_party_from_next(frame)), None) if frame.view.players else frame.selected
    return hand_pane(frame, fighter, width, height)


def _hands(frame: ClashFrame, width: int, height: int) -> Block:
    wanted = {one.id for one in _party_from_next(frame)[: width // _NARROWEST_HAND]}
    shown = [one for one in frame.view.fighters if one.id in wanted]
    widths = shares(width, len(shown)) if shown else []
    return beside(*(hand_pane(frame, one, room, height) for one, room in zip(shown, widths, strict=True)))


def _party_from_next(frame: ClashFrame) -> list[ClashFighterView]:
    """Whose hands the players most want to see: the selected, and then those yet to declare."""
    waiting = [row.fighter for row in frame.view.rows if row.empty and not row.idle]

    def turn(fighter: ClashFighterView) -> tuple[bool, int]:
        return fighter is not frame.selected, [*waiting, fighter.id].index(fighter.id)

    return sorted((one for one in frame.view.fighters if one.side == "party" and not one.down), key=turn)
