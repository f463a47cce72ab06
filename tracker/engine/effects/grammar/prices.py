"""What an effect costs: "Spend 2 Charge to", "Pay 3 HP to"."""

from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.cursor import Cursor, rule, rule_with
from tracker.engine.effects.grammar.operations import operation
from tracker.engine.effects.grammar.targets import whose
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import OWN_STATUS, SELF, Condition, Lose, Operation, Operations, Spend


@rule_with("to cost do :")
def sacrifice(c: Cursor) -> tuple[Condition, Operation] | None:
    """A price that is an operation, and whether it can be met: "Discard 2 cards to", "Pay 3 HP to"."""
    as_a_cost = c.take("at cost of")
    # Only of a single card is "if you do" the same as a price.
    link = "," if as_a_cost else "to/: | ./; if you do so? ," if c.reach("discard a/1") else "to/:"
    if as_a_cost or c.take("spend/pay/sacrifice"):
        amount = c.number()
        bar = c.choose(c.vocabulary.vitals)
        paid: Operations = (Lose(bar, amount, SELF),) if bar and amount is not None else ()
    else:
        paid = found[0] if c.reach("lose/take/discard") and (found := operation(c, Subject())) else ()
    if len(paid) != 1 or paid[0].to != SELF or not c.take(link):
        return None
    affordable = c.dialect.can_pay(paid[0])
    return (affordable, paid[0]) if affordable else None


@rule
def price(c: Cursor) -> Spend | None:
    if not c.take("spend/use/consume/pay/expend/spending/consuming/paying | at cost of"):
        return None
    up_to = c.take("up to")
    amount = None
    if not c.take("all of?") and (amount := 1 if c.take("a") else amounts.quantity(c)) is None:
        return None
    stack = c.take("stack of? | of")
    of = whose(c) or "self"
    status = c.status(c.reach_any(c.vocabulary.currencies))
    resource = c.choose(c.vocabulary.currencies) if status is None else None
    if status is None and resource is None:
        if not stack:
            return None
        status = OWN_STATUS
    c.take("stack")
    if c.take("on/from target/enemy"):
        of = "target"
    return Spend(status, amount, of, up_to, resource or "")
