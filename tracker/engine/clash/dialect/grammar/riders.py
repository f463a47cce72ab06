"""What clash adds in brackets after an effect: "(Min. 1)", "(stacks up to 3 times)", "(Melee cards only)"."""

from dataclasses import replace
from typing import cast

from tracker.engine.clash.dialect.grammar.conditions import kind_of_card
from tracker.engine.clash.dialect.syntax import ATTACKER, AtLeast
from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.cursor import Cursor, rule, rule_with
from tracker.engine.effects.grammar.sentences import Statement
from tracker.engine.effects.syntax import (
    SELF,
    Amount,
    Grant,
    If,
    Limit,
    Operations,
    Value,
    is_negative,
    leaves,
    substituted,
)


@rule_with("min least")
def minimum(c: Cursor, _: Statement, group: Operations) -> Operations | None:
    least = c.number() if c.take("min .? of/:? | at least") else None
    varying = [one for one in leaves(group) if one.scales and isinstance(vars(one)["amount"], Value)]
    if not least or len(varying) != 1 or is_negative(amount := vars(varying[0])["amount"]):
        return None
    raised = replace(varying[0], amount=AtLeast(amount, least))
    return cast("Operations", substituted(group, lambda node: raised if node is varying[0] else None))


@rule_with("greater")
def greater_of(c: Cursor) -> Amount | None:
    amount = amounts.quantity(c, True) if c.take("greater of") else None
    least = c.number() if c.take("and") else None
    return AtLeast(amount, least) if amount is not None and least else None


@rule
def piling_up(c: Cursor, _: Statement, group: Operations) -> Limit | None:
    """How often a lasting gain may be had. "(Max. 3)" is the same as 3 times only if each time gives 1."""
    gains = leaves(group)
    spans = {vars(one).get("lasts") for one in gains}
    if any(one.to != SELF for one in gains) or spans not in ({"fight"}, {"round"}, {"next round"}):
        return None
    period = "fight" if spans == {"fight"} else "round"
    if c.take("do not stack | cannot stack | cannot be stacked"):
        is_a_passives_own = not any(isinstance(one, Grant) for one in gains)
        return None if is_a_passives_own else Limit(1, period)
    if c.take("this? effect? can? stack up to"):
        most = c.number()
        return Limit(most, period) if most and c.take("time") else None
    most = amounts.ceiling(c)
    return Limit(most, period) if most and all(vars(one).get("amount") == 1 for one in gains) else None


@rule_with("only")
def only_with(c: Cursor, said: Statement, group: Operations) -> Operations | None:
    """As in "(Melee cards only)"."""
    c.take("only with/on/for?")
    kind = kind_of_card(c, ATTACKER)
    said_only = c.take("only") or "only" in c.words[c.at - 5 : c.at]
    return (If(kind, group),) if kind and said_only else None
