"""The read-back of clash's own nodes and words."""

import re
from typing import ClassVar

from tracker.engine.clash.dialect.card_syntax import (
    AddCard,
    Discard,
    Draw,
    Exhaust,
    Holds,
    Never,
    Sort,
    sort_words,
)
from tracker.engine.clash.dialect.moments import ITS_OPPONENT, SUBJECT, TAGS_OF_OTHERS
from tracker.engine.clash.dialect.syntax import (
    ATTACKS,
    CARD_TALLIES,
    DEFENSES,
    OF_A_FIGHTER,
    PLACES,
    ROUND_TALLIES,
    Coins,
    Destroy,
    DieIs,
    Marked,
    ModifyDice,
    WhichDice,
)
from tracker.engine.effects.grammar.amounts import times
from tracker.engine.effects.readback import Writer, plural
from tracker.engine.effects.scripts.names import FighterWords
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Amount,
    Condition,
    Count,
    Effect,
    Grant,
    Is,
    Kinds,
    Lose,
    Not,
    Operation,
    Recover,
    Target,
    UsableIf,
    is_negative,
)

_WHICH = {"this": "current", "next": "next", "last": "last"}
_BARS = {("hp",): "HP damage", ("stagger",): "Stagger damage", ("hp", "stagger"): "HP and Stagger damage"}
_TALLIES = {"wins": "clashes won", "losses": "clashes lost"}
_COSTS = {"random": " at random", "lowest": " with the lowest cost", "highest": " with the highest cost"}


class ClashWriter(Writer):
    tags: ClassVar = {
        **TAGS_OF_OTHERS,
        **Writer.tags,
        **{one: f"On {one.title()}" for one in ("use", "roll", "clash win", "clash lose", "discard")},
        "stagger": "On Staggering An Enemy",
        "spend": "On Spending Stacks",
        "clash tie": "On Clash Tie",
        "miss": "On Miss",
        "damaged": "When Damaged",
        "unstaggered": "On Recovering From Stagger",
        "level up": "On Emotion Level Rise",
        "enemy death": "On Enemy Death",
        "status gained": "On Gaining A Status",
        "status inflicted": "On Inflicting A Status",
        "status damage": "On Taking Damage From A Status",
        "healed": "When Healed",
        "attacked": "When Attacked",
        "after attacked": "After Being Attacked",
        "draw": "When Drawn",
        "exhaust": "On Exhaust",
    }
    fighters: ClassVar = FighterWords(
        {**Writer.fighters, SUBJECT: "that fighter", ITS_OPPONENT: "that fighter's opponent"}
    )
    measures: ClassVar = {
        **Writer.measures,
        "stagger": "{whose} Stagger",
        "max stagger": "{whose} maximum Stagger",
        "lost stagger": "{whose} missing Stagger",
        "light": "{whose} Light",
        "max light": "{whose} maximum Light",
        "lost light": "{whose} missing Light",
        "speed": "{whose} Speed",
        "hand": "{whose} cards in hand",
        "deck": "{whose} cards in the deck",
        "emotion": "{whose} Emotion Level",
        "coins": "{whose} coins",
        "cost": "{whose} card's cost",
        "card dice": "{whose} card's number of dice",
        "card attack dice": "{whose} card's number of attack dice",
        "card defensive dice": "{whose} card's number of defensive dice",
        "lost hp percent": "{whose} percentage of HP missing",
        "roll": "{whose} roll",
        "natural roll": "{whose} natural roll",
        "discarded": "the cards discarded",
        "ailments": "{whose} different ailments",
        **{
            f"{name} with the card": f"{{whose}} {_TALLIES.get(name, name)} with this card"
            for name in CARD_TALLIES
        },
        **{
            name: "{whose} " + re.sub("^(wins|losses)", lambda found: _TALLIES[found[0]], name)
            for name in ROUND_TALLIES
        },
        "uses this fight": "{whose} uses of this card in the fight",
        "uses this round": "{whose} uses of this card in the round",
        "rounds since use": "{whose} rounds since this card was used",
    }
    picks: ClassVar = {
        **Writer.picks,
        "highest lost hp percent": "with the lowest HP percentage",
        "lowest lost hp percent": "with the highest HP percentage",
        **{
            f"{end} {measure}": f"with the {end} {name}"
            for end in ("lowest", "highest")
            for measure, name in (
                ("speed", "Speed"),
                ("stagger", "Stagger"),
                ("light", "Light"),
                ("lost hp", "missing HP"),
                ("max hp", "maximum HP"),
            )
        },
        **{
            f"{end} damage {deed} {period} round": f"who {verb} the {most} damage {period} round"
            for end, most in (("lowest", "least"), ("highest", "most"))
            for deed, verb in (("dealt", "dealt"), ("taken", "took"))
            for period in ("this", "last")
        },
    }
    facts: ClassVar = {
        "staggered": "Staggered",
        "one-sided": "in a one-sided attack",
        "singleton": "Singleton",
        "alive": "alive",
        "ally": "an ally",
        "librarian": "a librarian",
        "lowest hp": "the lowest in HP on its side",
        "highest hp": "the highest in HP on its side",
        "counter": "rolling a Counter die",
        "weak": "weak to this die",
        **{place: f"rolling the {place} of its card" for place in PLACES},
        **{name: f"using a {name} card" for name in ("ranged", "melee", "mass")},
        "max roll": "rolling its maximum",
        "min roll": "rolling its minimum",
    }
    durations: ClassVar = {
        **Writer.durations,
        "card": "until this card ends",
        **{f"{count} rounds": f"for {count} rounds" for count in range(3, 11)},
        **{f"in {count} rounds": f"only {count} rounds from now" for count in range(2, 11)},
        **{f"next {count} rounds": f"for the next {count} rounds" for count in range(2, 11)},
    }
    nouns: ClassVar = {**Writer.nouns, "min": "minimum roll", "max": "maximum roll"}

    def condition(self, node: Condition) -> str:
        match node:
            case DieIs(kinds, of):
                article = "an" if _named(kinds).startswith(("attack", "Evade")) else "a"
                return f"{self.whose(of)} current die is {article} {_named(kinds)}die"
            case Is("by a card"):
                return "a card's effect did it"
            case Not(Is("by a card")):
                return "not (a card's effect did it)"
            case Not(Marked() as marked):
                return self.condition(marked).replace(" is marked", " is not marked", 1)
            case Holds(card, of):
                return f"{self.fighters[of]} has {self.card(card)} in hand"
        return super().condition(node)

    def operation(self, node: Operation) -> str:
        return "this card cannot be played" if node == UsableIf(Never()) else super().operation(node)

    def plain_operation(self, node: Operation) -> str:
        match node:
            case ModifyDice():
                said = self.modifier(node)
                # "The damage dealt this round" would be a tally.
                apart = " for" if said.endswith("damage dealt") and node.lasts == "round" else ""
                return said + apart + self.lasting(node.lasts)
            case Lose(bar, Count(what, "each"), to) if what == bar:
                return f"{self.does(to, 'lose')} all {self.noun(bar)}"
            case Lose("hp" | "stagger" as bar, amount, to):
                return f"{self.does(to, 'take')} {self.so_much(amount, _BARS[bar,])}"
            case Coins(amount, to, negative):
                verb, size = ("lose", times(-1, amount)) if is_negative(amount) else ("gain", amount)
                coins = f"{'Negative' if negative else 'Positive'} coin{'' if size == 1 else 's'}"
                return f"{self.does(to, verb)} {self.so_much(size, coins)}"
            case Draw(amount, to, card, sort):
                whole_deck = " in their own deck" if amount is None and card is None else ""
                return f"{self.does(to, 'draw')} {self.cards(amount, card, sort)}{whole_deck}"
            case Discard(amount, to, pick, card, sort):
                how = "" if pick == "random" and (amount is None or card) else _COSTS[pick]
                return f"{self.does(to, 'discard')} {self.cards(amount, card, sort)}{how}"
            case AddCard(card, amount, to, pile):
                return f"{self.does(to, 'add')} {self.cards(amount, card)} to their own {pile}"
            case Exhaust():
                return "this card is exhausted"
            case Destroy(dice, to):
                return f"destroy {self.dice(dice, to)}"
        return super().plain_operation(node)

    def grant(self, node: Grant) -> str:
        match node:
            case Grant(
                Effect("round start", (Draw(int()) | Lose(_, int()) | Recover(_, int()) as one,), None),
                "next round",
                to,
            ) if to == SELF and one.to in (SELF, TARGET):
                return f"{self.operation(one)} next round"
        said = super().grant(node)
        holder, mark, quoted = said.partition(' "[')
        return said if node.to == SELF else holder + mark + re.sub(r"\b([Tt]he) user\b", r"\1 bearer", quoted)

    def modifier(self, node: ModifyDice) -> str:
        dice, to = node.dice, node.to
        if node.stat == "cannot act":
            return f"{self.target(to)} cannot act"
        if node.stat in OF_A_FIGHTER or node.stat.startswith("taken"):
            subject, several = self.target(to), plural(to)
        else:
            subject = self.dice(dice, to)
            several = dice.which in ("card", "all") if dice.first is None else dice.first != 1
        if end := {"min at max": "maximum", "max at min": "minimum"}.get(node.stat):
            return f"{subject} always {'roll their' if several else 'rolls its'} {end}"
        if node.stat == "fixed roll":
            return f"{subject} always {'roll' if several else 'rolls'} {node.amount}"
        if node.stat == "ignores power":
            return f"{subject} {'are' if several else 'is'} unaffected by Power changes"
        said = self.change(subject, several, node.stat, node.amount)
        if node.bars:
            said = re.sub(r"\b(more|less) damage", rf"\1 {_BARS[node.bars]}", said, count=1)
        if node.stat.startswith("taken"):
            held = {"this": " on this die", "card": " on this card"}.get(dice.which, "")
            said += (
                f" from {_named(dice.kinds - ATTACKS if dice.kinds == ATTACKS else dice.kinds)}attacks{held}"
            )
        return said

    def dice(self, dice: WhichDice, to: Target) -> str:
        many = "" if dice.first is None else f"{self.number(dice.first)} "
        if dice.which in _WHICH:
            return self.belonging(
                f"{_WHICH[dice.which]} {many}{_named(dice.kinds)}{'dice' if many else 'die'}", to
            )
        some = f"{'first ' if many else ''}{many}{_named(dice.kinds)}dice"
        if dice.first == 1:
            some = f"first {_named(dice.kinds)}die"
        if dice.which == "card":
            return self.belonging(f"{some} on the current card", to)
        if many or to not in (SELF, TARGET):
            return self.belonging(f"{some} on each card" if many else some, to)
        return f"all of {self.belonging(some, to)}"

    def cards(self, amount: Amount | None, card: str | None, sort: Sort | None = None) -> str:
        many = "all" if amount is None else self.number(amount)
        if card:
            return f"{many} {'copy' if amount == 1 else 'copies'} of {self.card(card)}"
        return f"{many} {sort_words(sort)}card{'' if amount == 1 else 's'}"

    def card(self, id: str) -> str:
        return f"'{self.name('cards', id)}'"


def _named(kinds: Kinds) -> str:
    """As in "Slash or Blunt ", with its space."""
    listed = " or ".join(kind.title() for kind in sorted(kinds))
    name = {ATTACKS: "attack", DEFENSES: "defensive"}.get(kinds, listed)
    return f"{name} " if name else ""
