"""What clash adds in brackets after an effect: "(Min. 1)", "(stacks up to 3 times)", "(Melee cards only)"."""

from dataclasses import replace
from typing import cast

from tracker.engine.clash.dialect.card_syntax import Reprice
from tracker.engine.clash.dialect.grammar.conditions import kind_of_card
from tracker.engine.clash.dialect.grammar.triggers import both
from tracker.engine.clash.dialect.syntax import ATTACKER, AddCounter, AtLeast, NotYetGiven
from tracker.engine.clash.dialect.traits import Trait
from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.cursor import Cursor, rule_with
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.tails import GROUPS
from tracker.engine.effects.syntax import (
    PICKED,
    SELF,
    TARGET,
    Amount,
    Condition,
    Grant,
    If,
    Inflict,
    Limit,
    One,
    Operation,
    Operations,
    Target,
    Value,
    is_negative,
    leaves,
    substituted,
    walk,
)


@rule_with("min least")
def minimum(c: Cursor, _: Statement, group: Operations) -> Operations | None:
    least = c.number() if c.take("min .? of/:? | at least") else None
    varying = [one for one in leaves(group) if one.scales and isinstance(vars(one)["amount"], Value)]
    if least == 0 and all(isinstance(one, Reprice | Trait) for one in leaves(group)):
        return group  # no cost is ever less
    if least is None or len(varying) != 1 or is_negative(amount := vars(varying[0])["amount"]):
        return None
    raised = replace(varying[0], amount=AtLeast(amount, least))
    return cast("Operations", substituted(group, lambda node: raised if node is varying[0] else None))


@rule_with("greater")
def greater_of(c: Cursor) -> Amount | None:
    amount = amounts.quantity(c, True) if c.take("greater of") else None
    least = c.number() if c.take("and") else None
    return AtLeast(amount, least) if amount is not None and least is not None else None


@rule_with("stack max most to capped")
def piling_up(c: Cursor, _: Statement, group: Operations) -> Limit | None:
    """How often a lasting gain may be had. "(Max. 3)" is the same as 3 times only if each time gives 1."""
    gains = leaves(group)
    spans = {vars(one).get("lasts") for one in gains}
    if any(one.to != SELF for one in gains) or spans not in ({"fight"}, {"round"}, {"next round"}):
        return None
    period = "fight" if spans == {"fight"} else "round"
    if c.take("this? effect? can? stack up to"):
        most = c.number()
        return Limit(most, period) if most and c.take("time") else None
    most = amounts.ceiling(c)
    sizes = {
        vars(node)["amount"]
        for node in walk(tuple(gains))
        if isinstance(node, Operation) and hasattr(node, "amount")
    }
    return Limit(most, period) if most and sizes == {1} else None


@rule_with("stack stacked")
def once_for_each(c: Cursor, _: Statement, group: Operations) -> Operations | None:
    """On a card, "(Does not stack)": whoever plays a second copy in that round, nobody has it twice."""
    after_a_quote = c.words[c.at - 2] in ("'", '"')
    if not c.take("do not stack | cannot stack | cannot be stacked"):
        return None
    if after_a_quote:
        return _last_one_once(group)
    if c.site not in ("card", "die"):
        return None
    to = group[0].to
    briefly = all(
        isinstance(one, Inflict | AddCounter) or vars(one).get("lasts") in ("round", "next round")
        for one in group
    )
    if not briefly or any(one.to != to for one in group) or to.count is not None:
        return None
    if to in (SELF, TARGET):
        return (If(NotYetGiven(to.who), group),)
    first = replace(group[0], to=replace(to, where=both(to.where, NotYetGiven("each"))))
    return (first, *(replace(one, to=PICKED) for one in group[1:])) if to.who in GROUPS else None


def _last_one_once(group: Operations) -> Operations | None:
    match leaves(group)[-1]:
        case Grant(_, "round" | "next round", Target("self" | "target" as who)) as given:
            once = If(NotYetGiven(who), (given,))
            return cast("Operations", substituted(group, lambda node: once if node is given else None))
    return None


@rule_with("yet")
def not_yet_given(c: Cursor, of: One) -> Condition | None:
    return NotYetGiven(of) if c.take("not had this yet this round") else None


@rule_with("only")
def only_with(c: Cursor, said: Statement, group: Operations) -> Operations | None:
    """As in "(Melee cards only)"."""
    c.take("only with/on/for?")
    kind = kind_of_card(c, ATTACKER)
    said_only = c.take("only") or "only" in c.words[c.at - 5 : c.at]
    return (If(kind, group),) if kind and said_only else None
