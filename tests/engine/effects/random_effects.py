"""Random effects, for the property that a read-back means what it was made from.

A dialect's test subclasses `Maker`, adds its own nodes, and calls `assert_round_trips`.
"""

import random

from tracker.engine.effects.grammar.amounts import minus, scaled, times
from tracker.engine.effects.grammar.cursor import Unsound
from tracker.engine.effects.grammar.scope import check
from tracker.engine.effects.reading import MAX_LENGTH, read
from tracker.engine.effects.syntax import (
    PICKED,
    SELF,
    STANDING,
    TARGET,
    Arithmetic,
    Between,
    ByChance,
    Compare,
    Count,
    Effect,
    Grant,
    If,
    Inflict,
    Is,
    Joined,
    Limit,
    Lose,
    May,
    Recover,
    Repeat,
    Restack,
    Spend,
    Target,
    leaves,
    negation,
    walk,
)

GROUPS = ("allies", "other allies", "enemies", "other enemies", "everyone", "others", "party")


class Maker:
    """Each method named in `operations` or `conditions` makes one kind of node."""

    operations = ("inflict", "restack", "lose", "recover", "choice", "choice", "repeat", "grant")
    conditions = ("has", "compare", "share", "fact", "negated", "joined")
    durations = ("round", "next round", "fight")

    def __init__(self, lexicon, seed):
        self.lexicon, self.dialect, self.rng = lexicon, lexicon.dialect, random.Random(seed)
        self.writer = self.dialect.writer(lexicon)
        self.depth = 0

    def any(self, choices):
        return self.rng.choice(list(choices))

    def one_of(self, kinds):
        self.depth += 1
        nesting = ("choice", "repeat", "grant", "negated", "joined")
        made = getattr(self, self.any(kind for kind in kinds if self.depth < 3 or kind not in nesting))()
        self.depth -= 1
        return made

    def effect(self, site):
        limit = Limit(self.any((1, 2, 3)), self.any(self.dialect.vocabulary.periods.values()))
        return Effect(
            self.any(sorted(self.dialect.triggers[site])), self.some(), self.any((None, None, limit))
        )

    def some(self):
        return tuple(self.one_of(self.operations) for _ in range(self.any((1, 1, 2, 3))))

    def condition(self):
        return self.one_of(self.conditions)

    def status(self):
        return self.any(self.lexicon.tables["statuses"].names)

    def bar(self):
        return self.any(self.dialect.vocabulary.maxima)

    def who(self):
        return self.any(("self", "self", "target"))

    def target(self):
        tests = Compare(Count("stacks", "each", self.status()), ">=", 2), Compare(Count("hp", "each"), "<", 9)
        where = self.any((None, None, None, *tests))
        some = Target(self.any(GROUPS), self.any((1, 2)), self.any(self.writer.picks), where)
        return self.any(
            (SELF, SELF, TARGET, TARGET, Target("both"), PICKED, Target(self.any(GROUPS), where=where), some)
        )

    def count(self):
        what = self.any(self.writer.measures)
        measure = Count(what, self.who() if "{whose}" in self.writer.measures[what] else "self")
        return self.any((measure, Count("stacks", self.who(), self.status())))

    def amount(self):
        number, count = self.rng.randint(2, 9), self.count()
        worked = (
            times(number, count),
            scaled(count, 1, number),
            scaled(self.count(), 2, 3),
            minus(count, number),
            Arithmetic(count, "+", self.count()),
            Arithmetic(times(number, count), "at most", 12),
        )
        return self.any((1, number, number, Between(1, number), count, self.any(worked)))

    def inflict(self):
        return Inflict(self.status(), self.amount(), self.target(), self.any((False, True)))

    def restack(self):
        status = self.status()
        stack = Count("stacks", "each", status)
        return Restack(
            status, self.any((0, minus(stack, 2), scaled(stack, 1, 2), self.amount())), self.target()
        )

    def lose(self):
        return Lose(self.bar(), self.amount(), self.target())

    def recover(self):
        return Recover(self.bar(), self.amount(), self.target())

    def price(self):
        amount = self.any((None, 1, 3))
        up_to = amount == 3 and self.any((False, True))
        prices = [
            Spend(None, amount, "self", up_to, one) for one in self.dialect.vocabulary.currencies.values()
        ]
        return self.any([*prices, Spend(self.status(), amount, self.who(), up_to)])

    def choice(self):
        test = self.any((self.condition(), self.condition(), self.price(), ByChance(25), May(self.price())))
        return If(test, self.some(), self.some() if self.rng.random() < 0.3 else ())

    def repeat(self):
        inner = self.some()
        return self.inflict() if any(isinstance(node, Repeat) for node in walk(inner)) else Repeat(2, inner)

    def grant(self):
        return Grant(self.effect("passive"), self.any(self.durations), self.target())

    def has(self):
        return Compare(
            Count("stacks", self.who(), self.status()), self.any(("<=", "=", ">=")), self.any((0, 1, 4))
        )

    def compare(self):
        left = self.any((self.count(), self.count(), minus(self.count(), self.count())))
        return Compare(left, self.any(("<", "<=", "=", ">=", ">")), self.any((3, self.count())))

    def share(self):
        bar, who = self.bar(), self.who()
        maximum = Count(self.dialect.vocabulary.maxima[bar], who)
        by, over = self.any(((1, 2), (2, 3), (25, 100)))
        return Compare(times(over, Count(bar, who)), self.any(("<=", ">")), times(by, maximum))

    def fact(self):
        return Is(self.any(self.writer.facts), self.who()) if self.writer.facts else self.has()

    def negated(self):
        return negation(self.condition())

    def joined(self):
        return Joined(self.any(("and", "or")), (self.condition(), self.condition()))

    def is_runnable(self, effect, site):
        """Whether a sentence there could mean just this: nothing is unsaid, or out of scope."""
        try:
            check(self.dialect, effect, site)
            inner = [(node.effect, "passive") for node in walk(effect) if isinstance(node, Grant)]
            return all(self._is_explicit(*each) for each in [(effect, site), *inner])
        except Unsound:
            return False

    def _is_explicit(self, effect, site):
        if effect.trigger == STANDING and (effect.limit or not self.dialect.stands(effect.operations)):
            return False
        counted = [node for node in walk(effect) if isinstance(node, Count)]
        if counted and self.dialect.trigger_meant(effect.trigger, effect.operations) != effect.trigger:
            return False
        repeated = [one for node in walk(effect) if isinstance(node, Repeat) for one in node.operations]
        plain = leaves((*effect.operations, *repeated))
        return all(self.dialect.fit(one, effect.trigger, site) == (one,) for one in plain)


def assert_round_trips(maker, count):
    """Gives the effects that it tried."""
    tried = []
    while len(tried) < count:
        site = maker.any(maker.dialect.triggers)
        effect = maker.effect(site)
        if maker.is_runnable(effect, site) and len(text := maker.writer.effects([effect])) <= MAX_LENGTH:
            reading = read(text, maker.lexicon, site)
            assert reading.effects == (effect,), f"On a {site}: {text} {reading.fault}"
            tried.append(effect)
    return tried
