"""The read-back of a script's trigger, which stands in its tag: "[Round 7]", "[When the Inspector falls]"."""

from typing import Any

from tracker.engine.effects.scripts.syntax import WOULD_FALL, Concerns, HeardBy, RoundIs, Threshold
from tracker.engine.effects.syntax import Compare, Count, Effect, If


def tagged(writer: Any, effect: Effect) -> str | None:
    """The read-back of an effect with a script's trigger, and None for any other."""
    match effect.operations:
        case (If(test, then, ()),) if tag := _tag(writer, effect.trigger, test):
            said = f"{writer.often(effect.limit)}, {writer.body(then)}" if effect.limit else writer.body(then)
            return f"[{tag}] {said[0].upper()}{said[1:]}"
    return None


def _tag(writer: Any, trigger: str, test: object) -> str | None:
    edge = {"round start": "", "round end": ", at the end"}.get(trigger)
    match test:
        case Threshold(inner) | HeardBy(_, Threshold(inner)):
            return f"As soon as {writer.condition(inner)}"
        case Concerns(who):
            return f"When {writer.fighters[who]} {'would fall' if trigger == WOULD_FALL else 'falls'}"
        case HeardBy(who, only):
            name, tag = writer.fighters[who], writer.tags.get(trigger, trigger.title())
            return f"{name[0].upper()}{name[1:]}: {tag}" + (f", if {writer.condition(only)}" if only else "")
        case Compare(Count("round"), "=", int(number)) if edge is not None and number > 0:
            return f"Round {number}{edge}"
        case RoundIs() if edge is not None:
            return test.tag() + edge
    return None
