"""The log, with what the GM must keep in mind pinned above it; and for small screens, the last outcome."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from tracker.engine.core.view import Item, Told, View
from tracker.engine.core.words import counted
from tracker.ui.fight.frame import Frame, name_of
from tracker.ui.fight.wording import DOT, packed
from tracker.ui.kit.blocks import Block, block, pane
from tracker.ui.kit.text import Line, Styled, line, paragraphs, width_of, wrap

#: How many rows one key scrolls the log.
LOG_PAGE = 5
# Keeps a paint quick when a long run of steps has nothing that this audience may read.
_MAX_SILENT_STEPS = 200
#: With fewer rows than this, the end of the log would show a kill's coins and not the kill.
_LOWEST_LOG = 4
LOWEST_LOG_PANE = _LOWEST_LOG + 2
#: A border is not worth two rows of three.
_LOWEST_BOXED = 2
_MAX_REMINDER_ROWS = 2
_MAX_COMING = 3
#: How much a line matters, by the roles in it.
_WEIGHTS = {"alert": 5, "reminder": 4, "heading": 3, "note": 3, "hp": 2, "stagger": 1, "good": 1, "status": 1}


def log_pane(frame: Frame[Any], width: int, height: int) -> Block:
    """Before the fight starts, it shows the GM the encounter's description first."""
    view, room = frame.view, height - 2
    if room < _LOWEST_BOXED:
        return block([[" ", row] for row in _outcome(frame, width - 2, height)], width, height)
    if view.phase == "setup" and (view.description or view.upcoming):
        told, about = _log_rows(frame, width - 4, room // 2), briefing_rows(view, width - 4)
        cut = len(about) + len(told) - room
        rest = frame.hint("coming", f"{cut} more") if cut > 0 else None
        return pane(
            "Log" if view.camp else "Briefing", about[: room - len(told)] + told, width, height, foot=rest
        )
    if room < _LOWEST_LOG and not frame.log_back:
        return pane("Last step", _outcome(frame, width - 4, room), width, height)
    pinned = [] if frame.log_back or view.result else _pinned(frame, width - 4, room - _LOWEST_LOG)
    room -= len(pinned)
    rows = _log_rows(frame, width - 4, room + frame.log_back)
    frame.log_back = max(0, len(rows) - room)
    foot = Styled(f"↓ {frame.log_back} more", "dim") if frame.log_back else None
    rows = rows[:room] if frame.log_back else _with_the_kill(view, rows, width - 4)
    return pane("Log", pinned + rows, width, height, foot=foot)


def _with_the_kill(view: View[Any], rows: list[Line], width: int) -> list[Line]:
    """A fall stays at the head of the log, if all that followed it in that step has pushed it out."""
    falls = [_wrapped(told, width) for told in last_falls(view)]
    if all(fall[0] in rows for fall in falls):
        return rows
    half = len(rows) // 2
    missed = [row for fall in falls if fall[0] not in rows[half + 1 :] for row in fall][-half:]
    return [*missed, [Styled("⋮", "dim")], *rows[len(missed) + 1 :]]


def last_falls(view: View[Any]) -> list[Told]:
    fallen = _fallen(view)
    return [told for told in view.log.last_outcome() if _is_a_fall(told, fallen)] if fallen else []


def _fallen(view: View[Any]) -> set[str]:
    return {one.name for one in view.fighters if one.down}


def _is_a_fall(told: Told, fallen: set[str]) -> bool:
    """The name of one who is down, and then an alert. A destroyed die's comes later in its line."""
    return len(told) > 1 and told[0].text in fallen and told[1].role == "alert"


def _log_rows(frame: Frame[Any], width: int, count: int) -> list[Line]:
    """The last `count` rows."""
    rows: list[Line] = []
    for told in frame.view.log.lines_back(count + _MAX_SILENT_STEPS):
        if len(rows) >= count:
            break
        rows += reversed(_wrapped(told, width))
    return rows[:count][::-1]


@lru_cache(maxsize=256)
def _wrapped(told: Told, width: int) -> list[Line]:
    return wrap(told, width, indent=2)


def with_reminders(frame: Frame[Any], draw: Callable[[int], Block], width: int, height: int) -> Block:
    """A board, drawn to a height. Where its log has no room for the reminders, they go under it."""
    frame.reminded = False
    board = draw(height)
    rows = [] if frame.reminded or not frame.view.under_way else _reminders(frame, width - 2)
    if not (rows := rows[:_MAX_REMINDER_ROWS]):
        return board
    frame.reminded, height = True, height - len(rows)
    return block(draw(height), width, height) + block([[" ", row] for row in rows], width, len(rows))


def _reminders(frame: Frame[Any], width: int) -> list[Line]:
    """Those of whoever is aimed at, and of whoever acts."""
    rows: list[Line] = []
    for fighter in {one.id: one for one in (frame.focus, frame.active) if one}.values():
        for item in fighter.reminders():
            said = ": ".join(filter(None, [item.name, item.about, *(one.text for one in item.sentences)]))
            whose = [Styled("! ", "reminder"), name_of(fighter), "'s " if item.name else ": "]
            rows += wrap([whose, Styled(said, "reminder")], width, 2)
    return rows


def _pinned(frame: Frame[Any], width: int, most: int) -> list[Line]:
    """The reminders, and then the next things that the encounter brings."""
    rows = [] if frame.reminded else _reminders(frame, width)
    rows = rows if len(rows) < most else []
    frame.reminded = frame.reminded or bool(rows)
    coming, shown = frame.view.upcoming, 0
    room = min(most - 1, len(rows) + max(2, most // 2))
    for item in coming[:_MAX_COMING]:
        if len(rows) + len(told := _coming(item, width)) > room:
            break
        rows, shown = rows + told, shown + 1
    more = line(" ", frame.hint("coming", f"{len(coming) - shown} more to come")) if coming[shown:] else []
    rule = line(Styled("╌" * (width - width_of(more)), "edge"), more)
    return [*rows[: most - 1], rule] if rows and most > 1 else []


def briefing_rows(view: View[Any], width: int) -> list[Line]:
    """What is still to come; and until the fight starts, the encounter's description before it."""
    about = paragraphs(view.description, width, "note") if view.phase == "setup" else []
    return about + [row for item in view.upcoming for row in _coming(item, width)]


def coming_hint(frame: Frame[Any], width: int) -> Line:
    """For the header: the next round in which something happens, and the waves, as far as there is room."""
    view = frame.view
    if not (view.upcoming and view.under_way):
        return []
    cue = f"round {view.next_cue}" if view.next_cue else ""
    waves = counted(view.waves_to_come, "wave") if view.waves_to_come else ""
    both = ", ".join(filter(None, [cue, waves]))
    ways = (
        [f"coming: {both}", f"coming: {waves or cue}", waves or cue]
        if both
        else [f"{len(view.upcoming)} to come"]
    )
    hints = (line(" ", frame.hint("coming", words)) for words in ways)
    return next((one for one in hints if width_of(one) <= width), [])


@lru_cache(maxsize=256)
def _coming(item: Item, width: int) -> list[Line]:
    return wrap([Styled(f"» {item.name}", item.role), Styled(f"  {item.about}", "dim")], width, 2)


def _outcome(frame: Frame[Any], width: int, height: int) -> list[Line]:
    """As many of the last step's lines as fit, the weightiest first to get a place."""
    lines, fallen = frame.view.log.last_outcome(), _fallen(frame.view)

    def weight(at: int) -> tuple[bool, int, int]:
        return _is_a_fall(lines[at], fallen), max(_WEIGHTS.get(span.role, 0) for span in lines[at]), at

    def rows(chosen: Sequence[int]) -> list[Line]:
        together = packed((_trimmed(lines[at], width) for at in sorted(chosen)), width, DOT)
        return [row for one in together for row in wrap(one, width, indent=2)]

    chosen: list[int] = []
    for at in sorted(range(len(lines)), key=weight, reverse=True)[: 4 * height]:
        if not chosen or len(rows([*chosen, at])) <= height:
            chosen.append(at)
    return rows(chosen)[:height]


def _trimmed(told: Told, width: int) -> Line:
    """Its working goes, if the whole would not fit a row."""
    runs = line(told)
    if width_of(runs) > width:
        runs = line(span for span in told if span.role != "dim") or runs
        runs[-1] = runs[-1]._replace(text=runs[-1].text.rstrip(", "))
    return [runs[0]._replace(text=runs[0].text.lstrip()), *runs[1:]]
