"""The read-back of percent's own nodes and words."""

import re
from typing import ClassVar

from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.engine.core.words import counted
from tracker.engine.effects.grammar.amounts import times
from tracker.engine.effects.readback import Writer, plural
from tracker.engine.effects.scripts.names import FighterWords
from tracker.engine.effects.syntax import (
    TARGET,
    Amount,
    Arithmetic,
    Between,
    Condition,
    Count,
    Effect,
    Lasts,
    Not,
    Operation,
    is_negative,
)
from tracker.engine.percent.content.fields import STATS
from tracker.engine.percent.dialect.syntax import (
    DEFENDING_STATS,
    Afflict,
    Change,
    Concerns,
    Cure,
    Dispel,
    Doing,
    Drain,
    FreeAttack,
    Harm,
    Passes,
    Revive,
    TakeUp,
    Using,
    Ward,
    Wields,
)
from tracker.engine.percent.moments import DEFENDING

#: What follows the subject. {s} ends a verb, {n} is the amount with its sign, {size} is it without, {more} is
#: "more" or "less", {times} is 100 + the amount, and {kind} is its damage type, skill or status and a space.
_CHANGES = {
    **{stat: f"{{has}} {{n}} {stat.upper()}" for stat in STATS},
    "max hp": "{has} {n} maximum HP",
    "max mp": "{has} {n} maximum MP",
    "rank": "{has} {n} to {kind}rolls",
    "rolls": "{has} {n} to all rolls",
    "to hit": "{has} {n} to hit",
    "dodge roll": "{has} {n} to dodge",
    "resist roll": "{has} {n} to resist {kind}",
    "dc": "{has} {n} to {kind}DCs",
    "sure hit": "cannot be dodged",
    "cannot dodge": "cannot dodge",
    "bonus": "deal{s} {n}% {kind}damage",
    "boost": "deal{s} {size}% {more} {kind}damage",
    "dealt": "deal{s} {size} {more} {kind}damage",
    "dealt times": "deal{s} {times}% as much {kind}damage",
    "meets": "meet{s} {kind}defense",
    "ignores": "ignore{s} {kind}defense",
    "ignores armor": "ignore{s} armor",
    "harmless": "deal{s} no damage",
    "defense": "take{s} {size}% {more} {kind}damage",
    "taken": "take{s} {size} {more} {kind}damage",
    "taken times": "take{s} {times}% as much {kind}damage",
    "healing": "{has} {n} to healing received",
    "healing times": "{has} {n}% to healing received",
    "heals": "{has} {n} to healing given",
    "heals times": "{has} {n}% to healing given",
    "cost": "{has} {n} to MP costs",
    "cost times": "{has} {n}% to MP costs",
    "immune": "{is_} immune to {kind}",
    "cannot act": "cannot act",
    "no abilities": "cannot use abilities",
    "must target": "must attack the user",
    "hits": "hit{s} {size} times",
    "more hits": "hit{s} {size} extra times",
}
_FOR_ALL = {"resist roll": "any status ", "immune": "all ailments "}


class PercentWriter(Writer):
    tags: ClassVar = {
        **Writer.tags,
        **{one: f"On {one.title()}" for one in ("use", "attack", "miss", "dodge", "resist", "ally hit")},
        **{one: f"When {one.title()}" for one in ("targeted", "attacked", "damaged", "healed", "afflicted")},
        "hitting": "On Hit, Before Damage",
        "being hit": "When Hit, Before Taking Damage",
        "reach": "On Each Target",
        "used": "At End of Use",
    }
    fighters: ClassVar = FighterWords(Writer.fighters, helped="whoever it helps")
    measures: ClassVar = {
        **Writer.measures,
        "mp": "{whose} MP",
        "max mp": "{whose} maximum MP",
        "lost mp": "{whose} missing MP",
        **{stat: f"{{whose}} {stat.upper()}" for stat in STATS},
        **{f"own {stat}": f"{{whose}} base {stat.upper()}" for stat in STATS},
        "ailments": "{whose} ailments",
        "natural": "the natural roll",
        "margin": "the margin",
    }
    facts: ClassVar = {
        **{one: one for one in ("wounded", "unarmed", "armored", "unarmored")},
        "acted": "done with this round",
    }
    nouns: ClassVar = {**Writer.nouns, "mp": "MP"}
    durations: ClassVar = {
        **Writer.durations,
        "until your next turn": "until the user's next turn",
        "until its next turn": "until their own next turn",
        "through your next turn": "until the end of the user's next turn",
        "through its next turn": "until the end of their own next turn",
        "next attack": "on the next attack",
        "next hit": "until the next hit",
        "action": "for this action",
        "blow": "for this hit",
    }

    def lasting(self, lasts: Lasts | None) -> str:
        if lasts and lasts.endswith(" turns"):
            return f" for {counted(int(lasts.split()[0]), 'turn')}"
        return super().lasting(lasts)

    def effect(self, effect: Effect) -> str:
        said = super().effect(effect)
        defends = effect.trigger in (*DEFENDING, "damaged", "ally hit") and not re.search('"|[Bb]oth', said)
        return re.sub(r"\b([Tt]he) target\b", r"\1 attacker", said) if defends else said

    def amount(self, node: Amount) -> str:
        match node:
            case Arithmetic(Count() as whole, "/", 2):
                return f"half of {self.amount(whole)}"
        dice = _dice(node)
        return f"{len(dice)}d{dice[0].high}" if dice else super().amount(node)

    def condition(self, node: Condition) -> str:
        match node:
            case Using("damage", element):
                return f"the damage is {self.name('elements', element)} damage"
            case Using():
                return f"the action is {self._action(node)}"
            case Doing(skill, of):
                return f"{self.fighters[of]} is dodging with {self.name('skills', skill)}"
            case Wields(weapon, of):
                return f"{self.fighters[of]} wields {self.name('weapons', weapon)}"
            case Passes(skill, dc, of):
                return f"{self.fighters[of]} passes a {self._roll(skill, dc)}"
            case Not(Passes(skill, dc, of)):
                return f"{self.fighters[of]} fails a {self._roll(skill, dc)}"
            case Concerns(status):
                return f"the status is {self.status(status)}"
        return super().condition(node)

    def _action(self, node: Using) -> str:
        if node.ability:
            return self.name("abilities", node.ability)
        tables = {"elements": node.element, "skills": node.skill, "weapons": node.weapon}
        quality = next((self.name(table, id) for table, id in tables.items() if id), node.base.upper())
        said = f"{quality} {'free attack' if node.kind == 'free' else node.kind}".strip()
        return f"{'an' if said[0].lower() in 'aeiou' else 'a'} {said}"

    def _roll(self, skill: str, dc: Amount) -> str:
        return f"{self.name('skills', skill)} roll (DC {self.amount(dc)})"

    def plain_operation(self, node: Operation) -> str:
        match node:
            case Change():
                return self.changed(node) + self.lasting(None if node.stat == "base" else node.lasts)
            case Harm(amount, to, element):
                return f"{self.does(to, 'take')} {self.so_much(amount, f'{self._type(element)}damage')}"
            case Drain(bar, amount, to):
                return f"the user drains {self.target(to)} of {self.so_much(amount, self.noun(bar))}"
            case Ward(amount, to):
                return f"{self.does(to, 'gain')} a ward of {self.amount(amount)}"
            case Revive(amount, to):
                return f"{self.does(to, 'rise')} again with {self.so_much(amount, 'HP')}"
            case Afflict():
                return self._afflict(node)
            case Cure(status, to):
                name = "all ailments" if status is None else self.status(status) if status else "this status"
                return f"{self.does(to, 'lose')} {name}"
            case Dispel(to):
                return f"{self.does(to, 'lose')} all boons"
            case FreeAttack(to, ability, share):
                means = f" with {self.name('abilities', ability)}" if ability else ""
                damage = f" for {share}% of its usual damage" if share != 100 else ""
                return f"the user makes a free attack on {self.target(to)}{means}{damage}"
            case TakeUp(skill, to):
                return f"{self.does(to, 'dodge')} with {self.name('skills', skill)}"
        return super().plain_operation(node)

    def _type(self, element: str) -> str:
        return f"{self.name('elements', element)} " if element else ""

    def _afflict(self, node: Afflict) -> str:
        terms = ["with no roll"] if node.sure else []
        if node.dc is not None:
            skill = f"{self.name('skills', node.skill)} " if node.skill else ""
            terms.append(f"{skill}DC {self.amount(node.dc)}")
        said = f"{self.does(node.to, 'suffer' if node.hostile else 'gain')} {self.status(node.status)}"
        turns = f" for {counted(node.turns, 'turn')}" if node.turns else ""
        return said + "".join(f" ({term})" for term in terms) + turns

    def changed(self, node: Change) -> str:
        """With no word of how long it lasts."""
        if said := self._about_an_ability(node):
            return said
        if node.stat == "type":
            return f"{self.belonging('damage', node.to)} becomes {self._type(node.element)}damage"
        if node.stat == "defense set" and isinstance(node.amount, int):
            return f"{self.belonging(f'{self._type(node.element)}defense', node.to)} is {node.amount - 1}%"
        attacks_me = node.to == TARGET and not node.lasts and node.stat not in DEFENDING_STATS
        return f"{'the attacker' if attacks_me else self.target(node.to)} {self.predicate(node)}"

    def predicate(self, node: Change) -> str:
        amount, several = node.amount, plural(node.to)
        down = is_negative(amount)
        size = self.number(times(-1, amount) if down else amount)
        kind = self._type(node.element) or _FOR_ALL.get(node.stat, "")
        if node.skill or node.status:
            kind = f"{self.name('skills', node.skill) if node.skill else self.status(node.status or '')} "
        if node.stat == "taken times" and amount == -100:
            return f"take{'' if several else 's'} no {kind}damage"
        words = {"s": "", "has": "have", "is_": "are"} if several else {"s": "s", "has": "has", "is_": "is"}
        whole = str(100 + amount) if isinstance(amount, int) else f"({self.amount(amount)} plus 100)"
        sizes = {"n": f"{'-' if down else '+'}{size}", "size": size, "more": "less" if down else "more"}
        return _CHANGES[node.stat].format(kind=kind, times=whole, **words, **sizes).strip()

    def _about_an_ability(self, node: Change) -> str:
        amount, kind = node.amount, self._type(node.element)
        match node.stat:
            case "base" if node.base:
                return f"this ability deals {amount}% of {node.base.upper()} as {kind}damage"
            case "base" if node.lasts:
                return f"this attack deals {self.so_much(amount, f'{kind}damage')} as its own"
            case "base":
                return f"this ability deals {self.so_much(amount, f'{kind}damage')}"
            case "targets" if isinstance(amount, int):
                many = "all targets" if amount == MAX_FIGHTERS else f"up to {counted(amount, 'target')}"
                return f"this ability reaches {many}"
            case "mp price" | "hp price":
                return f"this ability costs {amount} {node.stat[:2].upper()}"
            case "cooldown" if isinstance(amount, int):
                return f"this ability has a cooldown of {counted(amount, 'turn')}"
            case "uses" if isinstance(amount, int):
                return f"this ability can be used {counted(amount, 'time')} per fight"
        return ""


def _dice(node: Amount) -> list[Between]:
    """The dice of "3d6". Empty for any other amount."""
    if isinstance(node, Between):
        return [node] if node.low == 1 else []
    if isinstance(node, Arithmetic) and node.op == "+" and (dice := _dice(node.left)):
        return [*dice, dice[0]] if node.right == dice[0] else []
    return []
