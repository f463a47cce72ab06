"""The stats that are no die's: immunities, floors under bars, resistances and the like."""

import re

from tracker.engine.clash.dialect.syntax import ATTACKS
from tracker.engine.effects.grammar.amounts import times
from tracker.engine.effects.readback import Writer, plural
from tracker.engine.effects.syntax import Count, Grant, Modify, Property, is_negative, syntax_node

LEVELS = ("fatal", "weak", "normal", "endured", "ineffective", "immune")


@syntax_node
class Trait(Modify):
    """It is always standing. One that a trigger gives is granted."""

    #: For "immunity", "stacks inflicted" and "stacks gained". None is any ailment.
    status: str | None = None
    #: For stacks, "by cards" and "percent"; for a cost, "this card"; a resistance's level, bars and damage
    #: types; or for damage "suffered" from effects, its bars and then "effects" or "ailments".
    details: tuple[str, ...] = ()

    def qualifiers(self) -> tuple[str, ...]:
        return (self.status or "", *self.details)

    def words(self, w: Writer) -> str:
        who, several = w.target(self.to), plural(self.to)
        status = w.status(self.status) if self.status else "ailments"
        match self.stat:
            case "immunity":
                return f"{who} {'are' if several else 'is'} immune to {status}"
            case "stacks inflicted" | "stacks gained":
                verb = w.does(self.to, "inflict" if self.stat == "stacks inflicted" else "gain")
                how = " with cards" if "by cards" in self.details else ""
                unit = "%" if "percent" in self.details else ""
                return f"when {verb} {status}{how}, the stacks change by {w.factor(self.amount)}{unit}"
            case "suffered" | "suffered percent":
                *bars, source = self.details
                said = w.change(who, several, self.stat.replace("suffered", "taken"), self.amount)
                names = " and ".join(w.noun(bar) for bar in bars)
                said = re.sub(r"\b(more|less) damage", rf"\1 {names} damage", said, count=1)
                return f"{said} from {status if self.status else source}"
            case "recovery" | "recovery percent":
                by = w.factor(times(-1, self.amount) if is_negative(self.amount) else self.amount)
                way = "lowered" if is_negative(self.amount) else "raised"
                unit = "%" if self.stat.endswith("percent") else ""
                return f"{w.belonging('HP recovery', self.to)} is {way} by {by}{unit}"
            case "untargetable":
                return f"{who} cannot be targeted"
            case "hp floor" | "stagger floor" if self.amount == Count(self.stat.split()[0], "each"):
                return f"{w.does(self.to, 'take')} no {w.noun(self.stat.split()[0])} damage"
            case "hp floor" | "stagger floor":
                bar = w.belonging(w.noun(self.stat.split()[0]), self.to)
                return f"{bar} cannot fall below {w.number(self.amount)}"
            case "cost":
                size, more = (
                    (times(-1, self.amount), "less") if is_negative(self.amount) else (self.amount, "more")
                )
                cards = "this card costs" if self.details else f"{w.belonging('cards', self.to)} cost"
                return f"{cards} {w.number(size)} {more}"
        level, *rest = self.details
        types = " and ".join(kind.title() for kind in rest if kind in ATTACKS)
        which = " and ".join(w.noun(bar) for bar in rest if bar not in ATTACKS)
        return f"{w.belonging(f'{types} {which} resistances'.lstrip(), self.to)} become {level.title()}"


@syntax_node
class NoStacking(Property):
    """Of a fighter's passives that say so, only the one that does the most to a stat counts for it."""

    def words(self, _: Writer) -> str:
        return "this does not stack"


@syntax_node
class FixedCost(Property):
    def words(self, _: Writer) -> str:
        return "this card's cost cannot be changed"


@syntax_node
class WhileHeld(Property):
    """An effect that a card gives its holder."""

    grant: Grant

    def words(self, w: Writer) -> str:
        return f'while this card is in hand, the user has "{w.effect(self.grant.effect)}"'
