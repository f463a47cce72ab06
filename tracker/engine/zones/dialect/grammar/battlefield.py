"""Hazards and clocks in a script: "Floodwater begins", "fill 2 sections of the Ritual", "when it fills"."""

from typing import Any

from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.scripts.syntax import Scripted
from tracker.engine.effects.syntax import Condition, Operations, syntax_node

_STARTS = "start/starts/begin/begins/activate/activates/rise/rises/appear/appears | is started/activated"
_ENDS = "end/ends/stop/stops/cease/ceases/subside/subsides | is removed/cleared/ended/stopped"
_FILLS = "fill/fills/tick/ticks/advance/advances/mark/marks/progress/progresses"
_ERASES = "erase/erases/empty/empties/unmark"
_SECTIONS = "section/sections/segment/segments/step/steps/tick/ticks"
_IS_FULL = "fill/fills up? | is full/filled/complete/completed | completes/complete | runs/run out"


@syntax_node
class Switch(Scripted):
    """Starts or ends a hazard or a clock."""

    on: bool
    hazard: str = ""
    clock: str = ""

    def words(self, writer: Any) -> str:
        what = f"the hazard {self.hazard}" if self.hazard else f"the clock {self.clock}"
        return f"{'start' if self.on else 'end'} {what}"


@syntax_node
class Tick(Scripted):
    clock: str
    #: Below 0, it erases.
    sections: int

    def words(self, writer: Any) -> str:
        size = abs(self.sections)
        verb = "fill" if self.sections > 0 else "erase"
        return f"{verb} {size} section{'' if size == 1 else 's'} of the clock {self.clock}"


@syntax_node
class Filled(Condition):
    clock: str

    def words(self, writer: Any) -> str:
        return f"the clock {self.clock} is full"


@rule
def verb_phrase(c: Cursor, _: Subject) -> Operations | None:
    found = _switches(c) or _ticks(c)
    return (found,) if found else None


@rule
def clock_is_full(c: Cursor) -> Condition | None:
    clock = _named(c, "clock")
    return Filled(clock) if clock and c.take(_IS_FULL) and not c.reach("by") else None


@rule
def _named(c: Cursor, kind: str) -> str | None:
    if not c.lexicon.tables[f"{kind}s"].names:
        return None
    name = c.entry(f"{kind}s") or (c.entry(f"{kind}s") if c.take(kind) else None)
    c.take(kind)
    return name


@rule
def _switches(c: Cursor) -> Switch | None:
    on = c.choose({"start/starts/begin/begins/activate": True, "end/ends/stop/stops/remove/clear": False})
    hazard = _named(c, "hazard")
    clock = None if hazard else _named(c, "clock")
    if on is None and (hazard or clock):
        on = c.choose({_STARTS: True, _ENDS: False})
        c.take("again/ticking")
    return Switch(on, hazard or "", clock or "") if on is not None and (hazard or clock) else None


@rule
def _ticks(c: Cursor) -> Tick | None:
    ways = {_FILLS: 1, f"{_ERASES} | lose/loses": -1}
    if clock := _named(c, "clock"):
        sign = c.choose(ways | {"gain/gains": 1})
        # "The Ritual fills", with no number, is a condition.
        size = _sections(c) or (None if c.words[c.at - 1].startswith("fill") else 1)
        return Tick(clock, sign * size) if sign and size else None
    # "Fill the Ritual" could mean all of it.
    unsaid = None if c.word == "fill" else 1
    sign, size = c.choose(ways), _sections(c)
    c.take("of/on/from/in")
    clock = _named(c, "clock") if sign else None
    size = size or _sections(c) or unsaid
    return Tick(clock, sign * size) if clock and sign and size else None


@rule
def _sections(c: Cursor) -> int | None:
    c.take("by")
    size = 1 if c.take("a") else c.number()
    c.take(_SECTIONS)
    return size
