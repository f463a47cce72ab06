"""Zones' effects in the app's own plain wording, which reads back to the same effects."""

from collections.abc import Mapping
from typing import ClassVar

from tracker.engine.effects.readback import Writer, capitalized
from tracker.engine.effects.scripts.names import FighterWords, is_named, nouns_of
from tracker.engine.effects.scripts.wording import tagged
from tracker.engine.effects.syntax import (
    SELF,
    Amount,
    Arithmetic,
    ByChance,
    Condition,
    Count,
    Effect,
    Grant,
    If,
    Joined,
    Lasts,
    May,
    One,
    Operation,
    Operations,
    Spend,
    Target,
    Trigger,
    joined,
)
from tracker.engine.zones.content.terms import ATTRIBUTES, DAMAGE_TYPES
from tracker.engine.zones.dialect.change_words import change_in_words
from tracker.engine.zones.dialect.condition_words import (
    condition_in_words,
    kind_in_words,
    means_in_words,
    pair_in_words,
)
from tracker.engine.zones.dialect.syntax import (
    ALL,
    ANY_ONE,
    CHOSEN,
    OUTGOING,
    WEAPON,
    Afflict,
    ByLevel,
    Change,
    Choose,
    Contest,
    Costs,
    Cure,
    Damage,
    FreeAttack,
    Options,
    Pick,
    Plain,
    Using,
    UsingNamed,
)
from tracker.engine.zones.dialect.words import SPECIES, TAGS

_PLAIN = {
    "dispel": "is no longer affected by any spells with a duration of Scene",
    "land": "is forced to land",
    "survive": "stays at exactly 1 HP",
}


class ZonesWriter(Writer):
    tags: ClassVar[Mapping[Trigger, str]] = TAGS
    fighters: ClassVar[Mapping[str, str]] = FighterWords(
        {
            **Writer.fighters,
            "attacker": "the attacker",
            "giver": "the giver",
            "allies": "the user's whole side",
            "everyone": "every creature",
            "others": "every other creature",
        }
    )
    measures: ClassVar[Mapping[str, str]] = {
        **{name: words for name, words in Writer.measures.items() if name not in ("spent", "that much")},
        "mp": "{whose} MP",
        "max mp": "{whose} maximum MP",
        "ip": "{whose} IP",
        "fp": "{whose} FP",
        "level": "{whose} level",
        "statuses": "{whose} statuses",
        "crisis score": "{whose} Crisis score",
        "kin": "{whose} kin",
        "sl": "SL",
        "hr": "HR",
        "total": "the check total",
        "bond": "the strength of the bond",
        "mp lost": "the MP lost",
        "hits": "the number of targets hit",
        **{name: f"{{whose}} {name.upper()} die" for name in ATTRIBUTES},
    }
    facts: ClassVar[Mapping[str, str]] = {
        "crisis": "in Crisis",
        "frontline": "in the frontline",
        "own backline": "in its own backline",
        "enchanted": "under a scene spell",
        **{name: name for name in ("flying", "guarding", "bonded", "standing")},
        **{name: f"a {name}" for name in ("soldier", "champion", "villain", *SPECIES)},
        **{name: f"an {name}" for name in ("elite", "elemental", "undead")},
    }
    periods: ClassVar = {"fight": "per conflict", "own turn": "until the start of your next turn"}
    nouns: ClassVar[Mapping[str, str]] = {name: name.upper() for name in ("hp", "mp", "ip", "fp", "up")}
    durations: ClassVar[Mapping[Lasts, str]] = {
        "round": "until the end of the round",
        "fight": "until the end of the scene",
        "spell": "until this spell ends",
        "action": "for this action",
        "this turn": "until the end of this turn",
        "until your next turn": "until the start of your next turn",
        "through your next turn": "until the end of your next turn",
        "until its next turn": "until the start of the bearer's next turn",
        "through its next turn": "until the end of the bearer's next turn",
        "next damage": "the next time it takes damage",
        **{f"next {what}": f"for its next {what}" for what in ("attack", "spell", "check")},
    }

    def effect(self, effect: Effect) -> str:
        if script := tagged(self, effect):
            return script
        said = self._all(effect.operations)
        if effect.limit:
            said = f"{self.often(effect.limit)}: {said}"
        return f"[{self.tags.get(effect.trigger, effect.trigger.title())}] {capitalized(said)}"

    def body(self, operations: Operations) -> str:
        said = self._all(operations)
        return said if len(operations) == 1 and not isinstance(operations[0], If | Options) else f"({said})"

    def lasting(self, lasts: Lasts | None) -> str:
        if lasts and lasts.startswith("while "):
            return f" for as long as it is {self.status(lasts.removeprefix('while '))}"
        if lasts and lasts.endswith((" turns", " rounds")):
            return f" for {lasts}".replace(" 1 turns", " 1 turn")
        return super().lasting(lasts)

    # Operations.

    def choice(self, node: If) -> str:
        test, then = node.condition, self.body(node.then)
        match test:
            case May(price):
                paying = f" spend {self.price(price)} for" if price else " have"
                said = f"the user may{paying} this: {then}"
            case Spend():
                said = f"the user spends {self.price(test)} for this: {then}"
            case ByChance(percent):
                said = f"there is a {self.factor(percent)}% chance that {then}"
            case Using() | UsingNamed() if _is_one_change(node, test):
                return self._by_means(test, node.then[0])
            case Joined("and", (*rest, Using() | UsingNamed() as last)) if _is_one_change(node, last):
                return (
                    f"if {self.condition(joined('and', *rest) or last)}, {self._by_means(last, node.then[0])}"
                )
            case _:
                said = f"if {self.condition(test)}, {then}"
        return f"{said}, and otherwise {self.body(node.otherwise)}" if node.otherwise else said

    def _by_means(self, means: Condition, change: Operation) -> str:
        does = self.predicate(change).replace("all checks", "its check")
        return f"{means_in_words(self, means)} {'cannot be used' if does == 'cannot do it' else does}"

    def price(self, price: Spend) -> str:
        return f"{self.number(price.amount or 0)} {self.noun(price.resource)}"

    def grant(self, node: Grant) -> str:
        return f"{self.does(node.to, 'gain')} ({self.effect(node.effect)}){self.lasting(node.lasts)}"

    def plain_operation(self, node: Operation) -> str:
        match node:
            case Change() | Damage() | Afflict() | Cure() | FreeAttack():
                return f"{self.target(node.to)} {self.predicate(node)}"
            case Plain("protect"):
                return "the user takes that ally's place"
            case Plain("arm"):
                return "the user chooses one of the target's weapons"
            case Plain("end"):
                return "this effect ends"
            case Plain(what, to):
                return f"{self.target(to)} {_PLAIN[what]}"
            case Pick(among):
                return f"the user chooses {self.target(among)}"
            case Choose(words, at_random):
                listed = f"{', '.join(map(self.word, words[:-1]))} or {self.word(words[-1])}"
                return f"the user chooses {listed}{' at random' if at_random else ''}"
            case Options(options):
                return f"the user chooses one option: {' or '.join(f'({self._all(one)})' for one in options)}"
            case Costs(mp, each):
                return (
                    f"this costs {mp} MP{' per target' if each else ''}" if mp else "the cost is per target"
                )
            case Contest(pair):
                return f"the user makes an opposed {pair_in_words(pair)} check against the target"
        return super().plain_operation(node)

    def _all(self, operations: Operations) -> str:
        return "; then ".join(map(self.operation, operations))

    def predicate(self, node: Operation) -> str:
        match node:
            case Damage(amount, kind, _):
                what = {"": "damage", CHOSEN: "damage of the chosen type"}.get(kind, f"{kind} damage")
                return f"suffers {self.so_much(amount, what)}"
            case Afflict(status, _, turns):
                return f"suffers {self.status(status)}{self.lasting(f'{turns} turns' if turns else None)}"
            case Cure(status, _):
                return f"recovers from {self.status(status)}"
            case FreeAttack(range=reach) if reach == WEAPON.kind:
                return "makes a free attack with the chosen weapon"
            case FreeAttack(_, at, attack, reach):
                means = f" with {self.name('attacks', attack)}" if attack else ""
                target = f" against {self.target(at)}" if at else ""
                return f"makes a free {f'{reach} ' if reach else ''}attack{means}{target}"
        assert isinstance(node, Change)
        return change_in_words(self, node)

    def so_much(self, amount: Amount, noun: str) -> str:
        plain = isinstance(amount, int | ByLevel) or _is_hr_plus(amount)
        return f"{self.amount(amount) if plain else self.number(amount)} {noun}"

    def number(self, node: Amount) -> str:
        return self.amount(node) if isinstance(node, ByLevel) or node == Count("sl") else super().number(node)

    def amount(self, node: Amount) -> str:
        if isinstance(node, ByLevel):
            return f"{node.base} ({', '.join(f'{size} from level {level}' for level, size in node.steps)})"
        if isinstance(node, Arithmetic) and _is_hr_plus(node):
            return f"HR + {self.amount(node.right)}"
        return super().amount(node)

    def condition(self, node: Condition) -> str:
        return condition_in_words(self, node) or super().condition(node)

    # Fighters and names.

    def target(self, node: Target) -> str:
        if said := node.words(self):
            return said
        where = f" {kind_in_words(self, node.where)}" if node.where else ""
        if node.count is None and node.pick != "any":
            return ("each target" if where and node.who == "target" else self.fighters[node.who]) + where
        kind = {"target": "of the targets", "other allies": "allies", "everyone": "creatures"}.get(
            node.who, node.who
        )
        kind = {"others": "other creatures", "party": "party members"}.get(node.who, kind)
        if is_named(node.who):
            kind = nouns_of(node.who)[node.count != 1]
        elif node.count == 1:
            kind = kind if node.who == "target" else kind.replace("ies", "y").removesuffix("s")
        random = " at random" if node.pick == "random" else ""
        return f"{node.count or 'any number of'} {kind}{random}{where}"

    def whose(self, who: One) -> str:
        return "that one's" if who == "each" else super().whose(who)

    def status(self, id: str) -> str:
        named = {ALL: "all statuses", ANY_ONE: "a single status", CHOSEN: "the chosen status"}
        return named.get(id) or super().status(id)

    def word(self, word: str) -> str:
        if word in ATTRIBUTES:
            return word.upper()
        return word if word in (*DAMAGE_TYPES, CHOSEN) else self.status(word)


def _is_one_change(node: If, means: Condition) -> bool:
    """Whether it can be said with its means as the subject."""
    only = node.then[0] if len(node.then) == 1 and not node.otherwise else None
    as_a_subject = means not in (Using("contest"), Using("initiative"))
    return isinstance(only, Change) and only.to == SELF and only.stat in OUTGOING and as_a_subject


def _is_hr_plus(amount: Amount) -> bool:
    if not isinstance(amount, Arithmetic) or (amount.left, amount.op) != (Count("hr"), "+"):
        return False
    return isinstance(amount.right, ByLevel) or (isinstance(amount.right, int) and amount.right >= 0)
