"""How the panes share the screen. Every fighter gets a row before any hand does."""

from collections.abc import Callable

from tracker.engine.clash.view import ClashFighterView
from tracker.ui.clash.aiming import aimed_card, aiming_pane
from tracker.ui.clash.clash import clash_pane
from tracker.ui.clash.emotion import emotion_foot, emotion_pane, emotion_rows
from tracker.ui.clash.fighters import fighters_pane, narrow_fighters_pane
from tracker.ui.clash.hand import hand_pane
from tracker.ui.clash.order import height_wanted, order_pane, order_rows, width_wanted
from tracker.ui.clash.phrases import ClashFrame
from tracker.ui.fight.fighter_table import rows_wanted
from tracker.ui.fight.log_pane import log_pane
from tracker.ui.fight.wording import TALL, WIDE
from tracker.ui.kit.blocks import Block, beside, joining, shares

_NARROWEST_HAND = 38
#: The fewest rows for all that goes under the fighters: on a compact screen, and on a roomy one.
_LOWEST_COMPACT, _LOWEST_ROOMY = 8, 12
#: Under the fighters, the hand or the clash has no fewer rows than the first, and would like the second.
_LOWEST_STAGE, _AMPLE_STAGE = 7, 11


def board(frame: ClashFrame, width: int, height: int, sheet: Callable[[int, int], Block]) -> Block:
    if frame.view.phase == "setup":
        top = fighters_pane(frame, width, height - 7)
        side = width * 2 // 5 if width >= WIDE else width // 2 if frame.view.camp else 0
        rest = height - len(top)
        return top + beside(log_pane(frame, width - side, rest), sheet(side, rest) if side else [])
    compact = width < WIDE or height < TALL
    foot = emotion_foot(frame.view.emotion, width)
    under_the_bars = height - rows_wanted(frame.view) - 1 - len(foot) - compact
    crowded = height_wanted(frame.view) > under_the_bars
    if crowded and not frame.whole_order:
        return _abreast(frame, width, height)
    if frame.whole_order and not crowded:
        return _without_the_bars(frame, width, height)
    if compact:
        return _compact(frame, width, height)
    if width >= 170 and not frame.view.players:
        return beside(_roomy(frame, width - width // 4, height), sheet(width // 4, height))
    return _roomy(frame, width, height)


def _abreast(frame: ClashFrame, width: int, height: int) -> Block:
    """For an order too long to go under the bars: it stands beside the fighters and the hand."""
    view, emotion = frame.view, emotion_rows(frame.view.emotion, width)
    left = min(width_wanted(view), width // 2)
    right, most = width - left, height - len(emotion) - 1
    tall = min(most, max(height_wanted(view), rows_wanted(view) + 1 + _AMPLE_STAGE))
    if tall == most and tall > max(height_wanted(view), rows_wanted(view) + 3 + _LOWEST_STAGE):
        tall -= 1  # for a second row of the outcome
    # The hand's top border closes the fighters' pane, unless that has more to tell of.
    whole = rows_wanted(view) + 1 + (3 if view.players else _LOWEST_STAGE) <= tall
    room = max(rows_wanted(view) + 2, tall - _LOWEST_STAGE - 1) if whole else tall - _LOWEST_STAGE
    fighters = narrow_fighters_pane(frame, right, room)
    joined = whole and tall - len(fighters) < _AMPLE_STAGE - 1
    fighters = fighters[:-1] if joined else fighters
    if _is_idle(frame) and len(order_rows(view)) > tall - 2:
        order = order_pane(frame, left, tall, slice(tall - 2))
        stage = order_pane(frame, right, tall - len(fighters), slice(tall - 2, None))
    else:
        order, stage = order_pane(frame, left, tall), _stage(frame, right, tall - len(fighters))
    top = beside(order, fighters + (joining(stage) if joined else stage))
    return top + emotion + log_pane(frame, width, height - tall - len(emotion))


def _roomy(frame: ClashFrame, width: int, height: int) -> Block:
    """The order down the left; the hand or the clash over the log on the right."""
    order = 0 if frame.whole_order else height_wanted(frame.view)
    # Statuses can have the rows that the order does not need yet.
    filled = min(order, len(order_rows(frame.view)) + 2)
    top = _bars(frame, width, height - max(filled, _LOWEST_ROOMY), height - max(order, 22))
    rest, left = height - len(top), min(width_wanted(frame.view), width // 2 - 4)
    hands = min(rest // 2, rest - order)
    if frame.view.players and frame.view.phase == "declare" and hands >= 11 and not aimed_card(frame):
        top += _hands(frame, width, hands)
        rest = height - len(top)
        return top + beside(order_pane(frame, left, rest), log_pane(frame, width - left, rest))
    cards = len(frame.selected.sheet().hand) if frame.selected and frame.view.phase == "declare" else 0
    tall = max(13, min(15, rest - 6), rest * 11 // 20, cards + 2)
    right = _stage(frame, width - left, min(rest - 3, tall))
    right += log_pane(frame, width - left, rest - len(right))
    return top + beside(order_pane(frame, left, rest), right)


def _compact(frame: ClashFrame, width: int, height: int) -> Block:
    """The order beside the hand or the clash, or alone when there is neither; and then the last outcome."""
    most = height - _LOWEST_COMPACT
    order = 0 if frame.whole_order else height_wanted(frame.view)
    top = _bars(frame, width, min(most, height - order - 1), min(height - 14, height - order - 2))
    rest = height - len(top)
    tall = max(order, rest - (1 if rest < 11 else 2 if rest < 14 else rest // 3))
    left = width // 2 - 1
    if _is_idle(frame):
        middle = order_pane(frame, width, tall)
    else:
        middle = beside(order_pane(frame, left, tall), _stage(frame, width - left, tall))
    return top + middle + log_pane(frame, width, rest - tall)


def _is_idle(frame: ClashFrame) -> bool:
    """Whether there is neither a hand nor a clash to show."""
    view = frame.view
    if view.phase == "resolve":
        return view.clash() is None
    return view.active is None and frame.targeting is None and not frame.picked


def _without_the_bars(frame: ClashFrame, width: int, height: int) -> Block:
    left, tall = min(width_wanted(frame.view), width // 2), min(height * 3 // 5, 18)
    right = _stage(frame, width - left, tall) + log_pane(frame, width - left, height - tall)
    return beside(order_pane(frame, left, height), right)


def _bars(frame: ClashFrame, width: int, most: int, comfortable: int) -> Block:
    """The fighters, and the sides' emotion: in a pane of its own if there is room to spare."""
    sides = frame.view.emotion
    foot, emotion = emotion_foot(sides, width), emotion_pane(sides, width)
    if rows_wanted(frame.view) + 1 + len(foot) > most:
        return fighters_pane(frame, width, max(3, most - len(foot))) + emotion_foot(sides, width, "──")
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
