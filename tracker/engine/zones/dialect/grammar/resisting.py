"""A check that a victim makes to resist: "a DL 10 MIG + WLP check", "a DEX + INS check (DL 12)"."""

from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.targets import one
from tracker.engine.effects.syntax import Condition, Not, One
from tracker.engine.zones.dialect.grammar.lists import pair
from tracker.engine.zones.dialect.syntax import FailsCheck

PASSES = "pass/passes | succeed on/at/in?"


@rule
def check_to_resist(c: Cursor, who: One) -> FailsCheck | None:
    c.take("a")
    difficulty = _difficulty(c)
    bracket, rolled = c.take("("), pair(c)
    if not rolled or (bracket and not c.take(")")):
        return None
    c.take("check/roll/test/save")
    difficulty = difficulty or _difficulty(c)
    c.take("check")
    return FailsCheck(rolled, difficulty, who) if difficulty else None


@rule
def _difficulty(c: Cursor) -> int | None:
    bracket = c.take("(")
    c.take("with/against/at/of a?")
    number = c.number() if c.take("dl/dc/difficulty level? :/of?") else None
    return number if not bracket or c.take(")") else None


@rule
def outcome(c: Cursor) -> Condition | None:
    """As in "if the target fails a...", "unless it passes a..."."""
    who, fails = one(c), c.choose({"fail": True, PASSES: False})
    check = check_to_resist(c, who) if who in ("target", "attacker") and fails is not None else None
    return Not(check) if check and not fails else check
