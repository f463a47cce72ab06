"""Says what was understood, in the app's own plain wording. That wording is automatic, and means the same."""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar

from tracker.engine.effects.grammar.amounts import times
from tracker.engine.effects.lexicon import Lexicon
from tracker.engine.effects.scripts.names import FighterWords, nouns_of
from tracker.engine.effects.scripts.wording import tagged
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    TARGET,
    Amount,
    Arithmetic,
    Between,
    ByChance,
    Compare,
    Condition,
    Count,
    Effect,
    Grant,
    If,
    Inflict,
    Is,
    Joined,
    Lasts,
    Limit,
    Lose,
    May,
    Modify,
    Not,
    One,
    Operation,
    Operations,
    Property,
    Recover,
    Repeat,
    Restack,
    Spend,
    Target,
    Trigger,
    UsableIf,
    X,
    is_negative,
)

_COMPARISONS = {"<": "less than", "<=": "at most", "=": "exactly", ">=": "at least", ">": "more than"}
_THEN = ". Then "
_SOME = {
    "allies": ("ally", "allies"),
    "other allies": ("other ally", "other allies"),
    "enemies": ("enemy", "enemies"),
    "other enemies": ("other enemy", "other enemies"),
    "party": ("party member", "party members"),
    "other party": ("other party member", "other party members"),
    "everyone": ("fighter", "fighters"),
    "others": ("other fighter", "other fighters"),
}


class Writer:
    """A dialect subclasses this, and adds to its tables. Its own nodes have a method `words(writer)`."""

    #: Whatever is missing from `tags` is its trigger's name in title case.
    tags: ClassVar[Mapping[Trigger, str]] = {
        STANDING: "Always",
        "hit": "On Hit",
        "kill": "On Kill",
        "death": "On Death",
        "ally death": "On Ally Death",
    }
    fighters: ClassVar[Mapping[str, str]] = FighterWords(
        {
            "self": "the user",
            "target": "the target",
            "both": "both the user and the target",
            "picked": "each one picked",
            "each": "that one",
            **{group: f"each {names[0]}" for group, names in _SOME.items()},
        }
    )
    picks: ClassVar[Mapping[str, str]] = {
        "random": "chosen at random",
        "chosen": "of the user's choice",
        "lowest hp": "with the lowest HP",
        "highest hp": "with the highest HP",
    }
    #: With {whose}.
    measures: ClassVar[Mapping[str, str]] = {
        "hp": "{whose} HP",
        "max hp": "{whose} maximum HP",
        "lost hp": "{whose} missing HP",
        "allies": "{whose} other living allies",
        "fallen allies": "{whose} fallen allies",
        "enemies": "{whose} living enemies",
        "round": "the round number",
        "damage": "the damage dealt",
        "spent": "the amount spent",
        "that much": "that much",
    }
    #: What follows "is".
    facts: ClassVar[Mapping[str, str]] = {}
    #: Resources and stats. Whatever is missing is its name in title case.
    nouns: ClassVar[Mapping[str, str]] = {"hp": "HP"}
    #: Whatever is missing is its own name.
    durations: ClassVar[Mapping[Lasts, str]] = {"round": "this round", "fight": "for the fight"}
    #: Whatever is missing is "per" and its name.
    periods: ClassVar[Mapping[str, str]] = {}

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        #: The trigger of the effect that is being written.
        self.trigger = STANDING

    def effects(self, effects: Iterable[Effect]) -> str:
        return " ".join(f"{self.effect(effect)}." for effect in effects)

    def effect(self, effect: Effect) -> str:
        outer, self.trigger = self.trigger, effect.trigger
        if script := tagged(self, effect):
            return script
        if limit := effect.limit:
            said = f"{self.often(limit)}, {self.body(effect.operations)}"
        else:
            then = ". Also, " if effect.trigger == STANDING else _THEN
            said = then.join(map(self.operation, effect.operations))
        self.trigger = outer
        return f"[{self.tags.get(effect.trigger, effect.trigger.title())}] {capitalized(said)}"

    def often(self, limit: Limit) -> str:
        times = {1: "once", 2: "twice"}.get(limit.times, f"{limit.times} times")
        return f"{times} {self.periods.get(limit.per, f'per {limit.per}')}"

    def body(self, operations: Operations) -> str:
        """All that a condition or a limit governs, in brackets if its end would be in doubt."""
        said = [self.operation(operation) for operation in operations]
        if not any(isinstance(operation, If | Repeat | Property) for operation in operations):
            return ", and ".join(said)
        return f"({_THEN.join(said)})"

    # Operations.

    def operation(self, node: Operation) -> str:
        match node:
            case If():
                return self.choice(node)
            case Repeat(times, operations):
                return f"{times} times over, {self.body(operations)}"
            case UsableIf(test):
                return f"usable only if {self.condition(test)}"
            case Grant():
                return self.grant(node)
        return node.words(self) or self.plain_operation(node)

    def plain_operation(self, node: Operation) -> str:
        match node:
            case Inflict(status, amount, to, next_round):
                when = " next round" if next_round else "" if self.trigger == "round end" else " at once"
                return f"{self.does(to, 'gain')} {self.so_much(amount, self.status(status))}{when}"
            case Restack(status, amount, to):
                return self.restack(status, amount, to)
            case Lose(bar, amount, to):
                return f"{self.does(to, 'lose')} {self.so_much(amount, self.noun(bar))}"
            case Recover(bar, amount, to):
                return f"{self.does(to, 'recover')} {self.so_much(amount, self.noun(bar))}"
            case Modify(stat, amount, to):
                return self.change(self.target(to), plural(to), stat, amount) + self.lasting(node.lasts)
        raise NotImplementedError(f"{type(node).__name__} has no words.")

    def choice(self, node: If) -> str:
        test, then = node.condition, self.body(node.then)
        match test:
            case Spend() if not node.then:
                said = f"spend {self.price(test)}"
            case Spend():
                said = f"by spending {self.price(test)}, {then}"
            case May(price):
                paying = f"by spending {self.price(price)}, " if price else ""
                said = f"if the user so chooses, {paying}{then}"
            case ByChance(percent):
                said = f"with a {self.factor(percent)}% chance, {then}"
            case _:
                said = f"if {self.condition(test)}, {then}"
        return f"{said}; otherwise, {self.body(node.otherwise)}" if node.otherwise else said

    def grant(self, node: Grant) -> str:
        return f'{self.does(node.to, "gain")} "{self.effect(node.effect)}"{self.lasting(node.lasts)}'

    def restack(self, status: str, amount: Amount, to: Target) -> str:
        name = self.status(status)
        if amount == 0:
            return f"{self.does(to, 'lose')} all {name}"
        match amount:
            case Arithmetic(Count("stacks", "each", same), "+", less) if same == status and is_negative(less):
                return f"{self.does(to, 'lose')} {self.so_much(times(-1, less), name)}"
        return f"{self.belonging(name, to)} becomes {self.amount(amount)}"

    def change(self, subject: str, several: bool, stat: str, amount: Amount) -> str:
        """As in "the user gains +2 Defense", "all dice deal 50% more damage"."""
        down, s = is_negative(amount), "" if several else "s"
        size = times(-1, amount) if down else amount
        if not stat.startswith(("dealt", "taken")):
            sign = "+" if isinstance(size, int) and not down else ""
            return f"{subject} {'lose' if down else 'gain'}{s} {sign}{self.so_much(size, self.noun(stat))}"
        verb, unit = "deal" if stat.startswith("dealt") else "take", "%" if stat.endswith("percent") else ""
        what = f"{'less' if down else 'more'} damage"
        if isinstance(size, int | Between):
            return f"{subject} {verb}{s} {self.amount(size)}{unit} {what}"
        return (
            f"{subject} {verb}{s} {what} equal to {f'({self.amount(size)})%' if unit else self.amount(size)}"
        )

    def price(self, price: Spend) -> str:
        what = self.noun(price.resource) if price.status is None else self.status(price.status)
        many = "all" if price.amount is None else self.number(price.amount)
        return f"{'up to ' if price.up_to else ''}{many} of {self.whose(price.of)} {what}"

    # Conditions.

    def condition(self, node: Condition) -> str:
        match node:
            case Joined(op, tests):
                return f" {op} ".join(self.bracketed(test) for test in tests)
            case Not(Is(fact, of)) if fact in self.facts:
                return f"{self.fighters[of]} is not {self.facts[fact]}"
            case Not(inner):
                return f"not ({self.condition(inner)})"
            case Is(fact, of):
                return f"{self.fighters[of]} is {self.facts[fact]}"
            case ByChance(percent):
                return f"there is a {self.factor(percent)}% chance"
            case Compare():
                return self.comparison(node)
        return node.words(self)

    def bracketed(self, node: Condition) -> str:
        return f"({self.condition(node)})" if isinstance(node, Joined) else self.condition(node)

    def comparison(self, node: Compare) -> str:
        op = _COMPARISONS[node.op]
        match node.left, node.right:
            case Count("stacks", of, status), int(number) if status:
                many = {(">=", 1): "", ("=", 0): "no "}.get((node.op, number), f"{op} {number} ")
                return f"{self.fighters[of]} has {many}{self.status(status)}"
            case Arithmetic(int(over), "*", Count(what, of) as part), whole:
                maximum = Count(self.lexicon.dialect.vocabulary.maxima.get(what, ""), of)
                by = whole.left if isinstance(whole, Arithmetic) else 1
                if isinstance(by, int) and by > 0 and over > 1 and whole == times(by, maximum):
                    share = f"{by}%" if over == 100 else f"{by}/{over}"
                    return f"{self.amount(part)} is {op} {share} of its maximum"
        left = self.amount(node.left) if isinstance(node.left, Count) else f"({self.amount(node.left)})"
        return f"{left} is {op} {self.factor(node.right)}"

    # Amounts.

    def amount(self, node: Amount) -> str:
        match node:
            case int():
                return str(node)
            case Between(low, high):
                return f"{low}-{high}"
            case Count("stacks", of, status):
                return "X" if node == X else f"{self.whose(of)} {self.status(status)}"
            case Count(what, of):
                return self.measures[what].format(whose=self.whose(of))
            case Arithmetic(Arithmetic(int(share), "*", Count() as whole), "/", 100) if share > 0:
                return f"{share}% of {self.amount(whole)}"
            case Arithmetic(left, "at most", right):
                return f"the lesser of {self.factor(left)} and {self.factor(right)}"
            case Arithmetic(left, "+", right):
                sign, size = ("minus", times(-1, right)) if is_negative(right) else ("plus", right)
                return f"{self.factor(left)} {sign} {self.factor(size)}"
            case Arithmetic(left, op, right):
                return f"{self.factor(left)} {'×' if op == '*' else 'divided by'} {self.factor(right)}"
        return node.words(self)

    def factor(self, node: Amount) -> str:
        return (
            f"({self.amount(node)})"
            if isinstance(node, Arithmetic) or is_negative(node)
            else self.amount(node)
        )

    def number(self, node: Amount) -> str:
        """An amount that can stand before a noun."""
        return self.amount(node) if isinstance(node, int | Between) or node == X else f"({self.amount(node)})"

    def so_much(self, amount: Amount, noun: str) -> str:
        if isinstance(amount, int | Between) or amount == X:
            return f"{self.amount(amount)} {noun}"
        return f"{noun} equal to {self.amount(amount)}"

    # Fighters, names and times.

    def target(self, node: Target) -> str:
        if said := node.words(self):
            return said
        where = self.filter(node.where, plural(node)) if node.where else ""
        members = _SOME.get(node.who) or nouns_of(node.who)
        if node.count is None:
            return self.fighters[node.who] + where
        return f"{node.count} {members[node.count != 1]} {self.picks[node.pick]}{where}"

    def members(self, group: Target) -> str:
        """As in "enemies who have Burn"."""
        return _SOME[group.who][1] + (self.filter(group.where, True) if group.where else "")

    def filter(self, test: Condition, several: bool) -> str:
        said = self.condition(test)
        if isinstance(test, Joined) or not (found := re.fullmatch(r"that one (has|is) (.*)", said)):
            return f" (only if {said})"
        verb = {"has": "have", "is": "are"}[found[1]] if several else found[1]
        return f" who {verb} {found[2]}"

    def does(self, node: Target, verb: str) -> str:
        return f"{self.target(node)} {verb}{'' if plural(node) else 's'}"

    def whose(self, who: One) -> str:
        return "their own" if who == "each" else f"{self.fighters[who]}'s"

    def belonging(self, what: str, to: Target) -> str:
        return f"{self.whose(to.who)} {what}" if to in (SELF, TARGET) else f"the {what} of {self.target(to)}"

    def name(self, table: str, id: str) -> str:
        return self.lexicon.tables[table].names[id]

    def status(self, id: str) -> str:
        return self.name("statuses", id) if id else "stacks of this status"

    def noun(self, name: str) -> str:
        return self.nouns.get(name, name.title())

    def lasting(self, lasts: Lasts | None) -> str:
        return f" {self.durations.get(lasts, lasts)}" if lasts else ""


def plural(target: Target) -> bool:
    return target.who == "both" or (target.count or 1) > 1


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
