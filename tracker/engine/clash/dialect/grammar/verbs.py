"""Clash's own verbs, and what the shared ones mean for dice and coins."""

from dataclasses import replace

from tracker.engine.clash.dialect.grammar.dice import dice
from tracker.engine.clash.dialect.syntax import ATTACKS, Coins, Destroy, DieIs, ModifyDice, WhichDice
from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.amounts import times
from tracker.engine.effects.grammar.cursor import Cursor, rule, rule_with
from tracker.engine.effects.grammar.objects import Thing
from tracker.engine.effects.grammar.operations import changes
from tracker.engine.effects.grammar.targets import target
from tracker.engine.effects.grammar.triggers import duration
from tracker.engine.effects.grammar.verbs import Subject, Verb, give, recipient, timed
from tracker.engine.effects.syntax import SELF, Count, If, Inflict, Lose, Modify, Operations, Recover, Spend

_STATES: dict[str, str] = {
    "cannot act | can not act | is? unable to act | cannot take actions": "cannot act",
    "is unaffected by power gain/changes? or/and? loss? | ignore/ignores power gain/changes? or/and? loss?": (
        "ignores power"
    ),
}


def give_in_clash(c: Cursor, verb: Verb, subject: Subject, thing: Thing) -> Operations | None:
    if thing.scope and subject.scope and subject.scope.which != "card":
        return None
    some: WhichDice | None = thing.scope or subject.scope
    given = (
        _coins(verb, subject, thing) if thing.noun.endswith("coins") else give(c, verb, subject.who, thing)
    )
    if not given:
        return None
    if changes := [one for one in given if isinstance(one, Modify)]:
        return _of_dice(changes, some or WhichDice(), thing)
    if some is None:
        return given
    # "Slash dice inflict 1 Bleed on hit"
    if some.which not in ("this", "all", "card") or some.first is not None:
        return None
    return (If(DieIs(some.kinds), given),)


def _of_dice(changes: list[Modify], some: WhichDice, thing: Thing) -> Operations | None:
    if thing.kinds and not (thing.kinds == ATTACKS and thing.noun == "damage"):
        some = replace(some, which="all" if some.which == "unsaid" else some.which, kinds=thing.kinds)
    if thing.noun in ("speed", "speed dice") and some != WhichDice():
        return None
    return tuple(
        ModifyDice(one.stat, one.amount, one.to, some, thing.bars, lasts=one.lasts) for one in changes
    )


def _coins(verb: Verb, subject: Subject, thing: Thing) -> Operations | None:
    to, amount, losing = recipient(verb, subject.who, thing), thing.total(), verb in ("lose", "lower")
    if (
        to is None
        or amount is None
        or thing.percent
        or thing.part
        or thing.kinds
        or (thing.away and not losing)
    ):
        return None
    change = times(-1 if losing != (thing.sign < 0) else 1, amount)
    return timed((Coins(change, to, thing.noun == "negative coins"),), thing.lasts)


@rule
def states(c: Cursor, subject: Subject) -> Operations | None:
    """As in "cannot act next round", "the next die is destroyed", "dice have their Power raised by 1"."""
    who = subject.who or SELF
    if stat := c.choose(_STATES):
        spans = duration(c) or subject.lasts or (None,)
        return tuple(ModifyDice(stat, 1, who, subject.scope or WhichDice(), lasts=lasts) for lasts in spans)
    if subject.scope and c.take("is destroyed"):
        return (Destroy(subject.scope, who),)
    return changes(c, subject) if subject.scope and c.take("have their/its") else None


@rule_with("steal steals")
def steal(c: Cursor) -> Operations | None:
    most = amounts.quantity(c) if c.take("steal/steals") else None
    status = c.status(c.reach("light"))
    if most is None or (status is None and not c.take("light")):
        return None
    c.take("from target/enemy/attacker")
    loot = Count("that much")
    gain = Inflict(status, loot, SELF) if status else Recover("light", loot, SELF)
    return (If(Spend(status, most, "target", True, "" if status else "light"), (gain,)),)


@rule_with("stagger")
def staggers(c: Cursor) -> Operations | None:
    whom = target(c) if c.take("instantly/immediately? stagger") else None
    return (Lose("stagger", Count("stagger", "each"), whom),) if whom else None


@rule_with("destroy break")
def destroy(c: Cursor, _: Subject) -> Operations | None:
    found = dice(c) if c.take("destroy/break") else None
    return (Destroy(found[0], found[1] or SELF),) if found else None
