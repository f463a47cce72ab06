"""What is left to chance: one of several things, or an effect that dice may have."""

from dataclasses import replace

from tracker.engine.clash.dialect.grammar.giving import give_in_clash
from tracker.engine.clash.dialect.grammar.traits import AILMENTS, status_list
from tracker.engine.clash.dialect.syntax import (
    DieIs,
)
from tracker.engine.effects.grammar.conditions import chance
from tracker.engine.effects.grammar.cursor import Cursor, rule, rule_with
from tracker.engine.effects.grammar.objects import Thing, adjuncts, things
from tracker.engine.effects.grammar.operations import operation
from tracker.engine.effects.grammar.targets import kinds
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Between,
    Compare,
    If,
    Operations,
)


@rule_with("random randomly")
def one_at_random(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Inflict 1 random ailment (Burn, Bleed or Bind)", "gain 2 Strength or 2 Haste at random"."""
    said_first = c.take("randomly")
    verb = c.choose(c.vocabulary.verbs)
    hands_out = verb in ("gain", "inflict", "give", "deal", "recover")
    options = (_listed_in_brackets(c) or _either_or(c, said_first)) if hands_out else None
    chosen: Operations = ()
    for number, thing in enumerate(reversed(options or ()), 1):
        thing.lasts = thing.lasts or subject.lasts
        given = give_in_clash(c, verb or "", subject, thing)
        if given is None or any(one.to not in (SELF, TARGET) for one in given):
            return None
        chosen = (If(Compare(Between(1, number), "=", 1), given, chosen),) if chosen else given
    return chosen or None


@rule
def _listed_in_brackets(c: Cursor) -> list[Thing] | None:
    shared = Thing(amount=1 if c.take("a") else c.number())
    if shared.amount == 1 and c.take("random power up"):
        return _power_ups(c, shared)
    if (
        shared.amount != 1
        or not c.take("random")
        or not (c.take(AILMENTS) or c.take("status effect? | buff"))
    ):
        return None
    adjuncts(c, shared)
    listed = status_list(c) if c.take("(") else None
    if not (listed and c.take(")")):
        return None
    adjuncts(c, shared)
    return [replace(shared, status=status) for status in listed]


def _power_ups(c: Cursor, shared: Thing) -> list[Thing] | None:
    """As in "1 random Power Up (Slash, Pierce or Blunt)"."""
    adjuncts(c, shared)
    listed = kinds(c) if c.take("(") else None
    if not (listed and c.take(")")):
        return None
    adjuncts(c, shared)
    return [replace(shared, noun="power up", kinds=frozenset({kind})) for kind in sorted(listed)]


@rule
def _either_or(c: Cursor, said_first: bool) -> list[Thing] | None:
    c.take("either | 1 of following? :?" if said_first else "either")
    options = things(c) or []
    last = things(c) if c.take(",? or") else None
    if not options or last is None or len(last) > 1 or "and" in c.words[: c.at][-8:]:
        return None
    if not said_first and not c.take(",? chosen? at random | randomly | ( at? random )"):
        return None
    adjuncts(c, last[0])
    last[0].amount = last[0].amount or options[-1].amount
    return [
        *(replace(one, to=one.to or last[0].to, lasts=one.lasts or last[0].lasts) for one in options),
        *last,
    ]


@rule_with("%")
def has_a_chance(c: Cursor, subject: Subject) -> Operations | None:
    """What follows some dice in "Slash dice have a 50% chance to inflict 1 Bleed"."""
    luck = chance(c) if subject.scope and subject.who in (None, SELF) and c.word == "have" else None
    found = operation(c, subject) if luck and c.take("to") else None
    if luck is None or found is None or found[1] != subject:
        return None
    match found[0]:
        case (If(DieIs() as kind, then, ()),):
            return (If(kind, (If(luck, then),)),)
    return (If(luck, found[0]),)
