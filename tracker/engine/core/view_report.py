"""A view as JSON, for `run --as`. Its keys are the view's fields: add to them, never change them."""

from dataclasses import fields, is_dataclass
from itertools import islice
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.legal import legal_actions
from tracker.engine.core.narrator import Span, text_of
from tracker.engine.core.secrecy import Audience, narrator_for
from tracker.engine.core.view import Bar, History, Lazy, Log
from tracker.engine.core.viewer import view

MAX_LOG_LINES = 200
#: What only the GM's view fills in, and a path that is not for the wire.
_LEFT_OUT = {"letter", "hidden", "players_name", "description", "notes", "upcoming", "odds", "portrait"}
_LEFT_OUT |= {"reminders", "may", "offer", "records_aside"}
_BARS = {"hp", "stagger", "light", "mp", "ip"}


def view_report(battle: Battle[Any], audience: Audience, history: History = tuple) -> dict[str, Any]:
    report: dict[str, Any] = as_plain_data(view(battle, audience, history))
    result = report.pop("result") or {}
    if audience.seat:
        narrator = narrator_for(battle, audience)
        actions = legal_actions(battle, battle.by_id[audience.seat], narrator)
        report["legal_actions"] = [action.report(narrator.name) for action in actions]
    return report | {
        "phase": "over" if result else report["phase"],
        "winner": result.get("winner"),
        "outcome": result.get("outcome"),
    }


def as_plain_data(value: Any) -> Any:
    if isinstance(value, Lazy):
        return as_plain_data(value())
    if isinstance(value, Log):
        return [text_of(line) for line in islice(value.lines_back(), MAX_LOG_LINES)][::-1]
    if is_dataclass(value):
        return _record({field.name: getattr(value, field.name) for field in fields(value)})
    if not isinstance(value, tuple):
        return value
    if hasattr(value, "_asdict"):
        return _record(value._asdict())
    return text_of(value) if value and isinstance(value[0], Span) else list(map(as_plain_data, value))


def _record(values: dict[str, Any]) -> dict[str, Any]:
    """Bars and sheets are laid out flat, as in the GM's JSON: `hp`, `max_hp`, `hand`."""
    record: dict[str, Any] = {}
    for key, value in values.items():
        if key in _BARS and isinstance(value, Bar | None):
            record[key], record[f"max_{key}"] = value or (None, None)
        elif key == "sheet":
            record |= as_plain_data(value)
        elif key not in _LEFT_OUT:
            record[key] = as_plain_data(value)
    return record
