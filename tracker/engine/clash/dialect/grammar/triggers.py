"""Triggers that are narrowed to a kind of die or card."""

from tracker.engine.clash.dialect.grammar.dice import a_die, dice
from tracker.engine.clash.dialect.syntax import ANY_DIE, ATTACKS, DEFENSES, DieIs
from tracker.engine.effects.grammar.comparisons import bound
from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule
from tracker.engine.effects.grammar.targets import kinds
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.syntax import Condition, Count, Is, Kinds, One, Trigger

_WITH_A_DIE: frozenset[Trigger] = frozenset({"roll", "clash win", "clash lose", "hit", "kill", "stagger"})
_TAGS = {
    "block/defend": When("clash win", DieIs(frozenset({"block"}))),
    "evade": When("clash win", DieIs(frozenset({"evade"}))),
    "a? max roll": When("roll", Is("max roll")),
    "a? min roll": When("roll", Is("min roll")),
}
_AS_CONDITIONS = {
    "if this? card? is? discarded": When("discard"),
    "if this card/die/attack? kill/defeat target/enemy | if this card/die/attack? kill/defeat a enemy": When(
        "kill"
    ),
    "if this card/die/attack? stagger target/enemy | if this card/die/attack? stagger a enemy": When(
        "stagger"
    ),
}


@rule
def whole_trigger(c: Cursor) -> When | None:
    """As in "if this card is discarded", and the second half of "on clash win or lose"."""
    if c.words[c.at - 1] in ("or", "/") and c.words[c.at - 2] in ("win", "lose") and c.take("lose/loss"):
        return When("clash lose")
    return c.choose(_AS_CONDITIONS)


@rule
def short_tag(c: Cursor, tagged: bool) -> When | None:
    """A trigger with a condition built in: "[On Evade]"."""
    found = c.choose(_TAGS) if tagged else None
    return found if c.reach("]/:/)/or") else None


def qualified(c: Cursor, trigger: Trigger, opener: str) -> When | None:
    if trigger == "use" and opener == "after":
        raise Unsound('On Use comes before the card\'s dice, so "after" cannot be kept.')
    if trigger == "when hit":
        return When(trigger, _only(_die_after(c, "by/with"), ATTACKS, "target"))
    if trigger == "use":
        return When(trigger, _costing(c))
    if trigger not in _WITH_A_DIE:
        return None
    c.take("with this card/die")
    used = (a_die(c) if trigger == "roll" else None) or _die_after(c, "with/using")
    return When(trigger, _only(used, ATTACKS if trigger == "hit" else ANY_DIE))


@rule
def _costing(c: Cursor) -> Condition | None:
    found = bound(c, Count("cost"), "=") if c.take("that/which? cost/costing | with cost of?") else None
    c.take("light")
    return found


@rule
def _die_after(c: Cursor, word: str) -> Kinds | None:
    return a_die(c) if c.take(word) else None


@rule
def by_a_die(c: Cursor, _: bool) -> When | None:
    """As in "each successful Slash attack", "a Block die wins a clash", "a Blunt hit"."""
    start = c.at
    c.take("a/each")
    successful = c.take("successful")
    used = kinds(c)
    if successful and (c.take("attack/attacks/hit") or used == ATTACKS):
        return When("hit", _only(used, ATTACKS))
    if successful and used and used <= DEFENSES:
        return When("clash win", DieIs(used))
    c.at = start
    used = a_die(c)
    if used is None and (found := dice(c)) and found[1] is None:
        used = found[0].kinds
    trigger = c.choose(c.vocabulary.events) if used is not None else None
    if trigger is None or trigger not in _WITH_A_DIE:
        return None
    return When(trigger, _only(used, ATTACKS if trigger == "hit" else ANY_DIE))


def _only(used: Kinds | None, anyway: Kinds, of: One = "self") -> Condition | None:
    return DieIs(used, of) if used and used != anyway else None
