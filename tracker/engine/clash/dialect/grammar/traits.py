"""Immunities, floors, resistances and extra stacks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tracker.engine.clash.dialect.card_syntax import FixedAim, Never
from tracker.engine.clash.dialect.grammar.conditions import kind_of_card
from tracker.engine.clash.dialect.syntax import ATTACKS, ModifyDice, WhichDice
from tracker.engine.clash.dialect.traits import LEVELS, FixedCost, NoStacking, Trait
from tracker.engine.effects.grammar.amounts import quantity, scaled, share, times
from tracker.engine.effects.grammar.cursor import END, Cursor, rule, rule_with
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.targets import kinds, owner, target
from tracker.engine.effects.grammar.triggers import duration
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import SELF, Amount, Count, If, Operations, Target, UsableIf

AILMENTS = (
    "status ailment/ailments | ailment/ailments | debuff/debuffs | negative status/statuses effect/effects?"
)
BY_CARDS = "using/with/through/from/via/by a? combat? card ability/abilities/effects?"
_CANNOT = "cannot | can/do/will? not | don't | never | can never"
_FLOORED = {
    "hp": ("hp",),
    "stagger resist/resistance?": ("stagger",),
    "hp and stagger resist?": ("hp", "stagger"),
}
_DAMAGES = {
    "any/all? damage | all types of damage": ("hp", "stagger"),
    "any/all? hp/physical damage": ("hp",),
    "any/all? stagger damage": ("stagger",),
    "damage and/or stagger damage": ("hp", "stagger"),
}
_RESISTANCES = {
    "resistance/resistances | hp and stagger damage? resistance/resistances": ("hp", "stagger"),
    "damage/hp/physical resistance/resistances | hp damage resistance/resistances": ("hp",),
    "stagger damage resistance/resistances | stagger resistances": ("stagger",),
}
_ENDS = frozenset({END, ".", ";", "\n", "[", ")"})


def _lasting(c: Cursor, subject: Subject, traits: Iterable[Trait]) -> Operations:
    spans = duration(c) or subject.lasts or (None,)
    return tuple(replace(trait, lasts=lasts) for trait in traits for lasts in spans)


@rule_with("untargetable cannot not don't never immune no immunity prevent prevents unaffected")
def traits(c: Cursor, subject: Subject) -> Operations | None:
    """What follows a subject: "is immune to Burn", "cannot be targeted", "takes no damage"."""
    who = subject.who or SELF
    if subject.scope:
        return None
    if c.take("is/become? untargetable") or _cannot(c, "be targeted/targetted"):
        c.take("by/for attacks/card/enemies")
        return _lasting(c, subject, [Trait("untargetable", 1, who)])
    if _cannot(c, "be/become/get staggered") or c.take("is? immune to being staggered"):
        return _lasting(c, subject, [Trait("stagger floor", 1, who)])
    if _cannot(c, "die | be killed"):
        return _lasting(c, subject, [Trait("hp floor", 1, who)])
    if attacks := _unharmed_by_attacks(c, subject):
        return attacks
    found = _unharmed(c, who) or _unharmed_by(c, who) or _immune(c, who)
    return _lasting(c, subject, found) if found else None


@rule
def _cannot(c: Cursor, what: str) -> bool | None:
    return (c.take(_CANNOT) and c.take(what)) or None


@rule
def _unharmed(c: Cursor, who: Target) -> list[Trait] | None:
    """With nothing to say which damage, it is all of it, and not only that of attacks."""
    bars = c.choose(_DAMAGES) if c.take("take no | is? immune to") or _cannot(c, "take") else None
    if bars is None or not (c.word in _ENDS or c.sees(duration) or c.reach("while/if/unless/until | , and")):
        return None
    return [Trait(f"{bar} floor", Count(bar, "each"), who) for bar in bars]


@rule
def _unharmed_by(c: Cursor, who: Target) -> list[Trait] | None:
    """As in "is immune to Burn damage", "does not take damage from Bleed"."""
    if not (c.take("is? immune to") or _cannot(c, "take")):
        return None
    after = c.take("any? damage from")
    listed = status_list(c)
    if not listed or not (after or c.take("damage")):
        return None
    return [Trait("suffered percent", -100, who, status, ("hp", "stagger", "effects")) for status in listed]


@rule_with("immune")
def _unharmed_by_attacks(c: Cursor, subject: Subject) -> Operations | None:
    """As in "is immune to Slash damage", "immune to damage from Ranged cards"."""
    if not c.take("is/become? immune to"):
        return None
    of_damage = c.take("damage from")
    card = kind_of_card(c, "target") if of_damage else None
    types = None if card else kinds(c)
    if not card and not (
        types and types <= ATTACKS and c.take("attack/attacks/dice" if of_damage else "damage")
    ):
        return None
    spans = duration(c) or subject.lasts or (None,)
    which = WhichDice("all", types) if types and types != ATTACKS else WhichDice()
    changes = tuple(ModifyDice("taken percent", -100, subject.who or SELF, which, lasts=one) for one in spans)
    return changes if card is None else (If(card, changes),) if spans == (None,) else None


@rule
def _immune(c: Cursor, who: Target) -> list[Trait] | None:
    said = c.take(
        "is/become? immune to | gain/have? immunity to/against | prevent/prevents | is? unaffected by"
    )
    if not (said or _cannot(c, "be inflicted/afflicted/affected with/by | gain/receive")):
        return None
    c.take("all/any")
    if c.take(AILMENTS):
        return [Trait("immunity", 1, who)]
    listed = status_list(c)
    return [Trait("immunity", 1, who, status) for status in listed] if listed else None


@rule
def status_list(c: Cursor) -> list[str] | None:
    found = [first] if (first := _status(c)) else []
    while found and (more := _next_status(c)):
        found.append(more)
    return found or None


@rule
def _status(c: Cursor) -> str | None:
    """Also "Immobilization" for Immobilized."""
    if not c.word.endswith("ation"):
        return c.status()
    c.at += 1
    return c.lexicon.tables["statuses"].find(c.words[c.at - 1].removesuffix("ation") + "ed")


@rule
def _next_status(c: Cursor) -> str | None:
    return _status(c) if c.take(", and/or? | and/or") else None


@rule_with("below under")
def floor(c: Cursor) -> Operations | None:
    """As in "HP does not go below 1"."""
    who = owner(c)
    bars = c.choose(_FLOORED)
    who = who or (target(c) if c.take("of") else None) or SELF
    if bars is None or not _cannot(c, "go/fall/drop below/under | be reduced/lowered/brought below/under"):
        return None
    part = share(c)
    least = None if part else quantity(c)
    c.take("of max hp?" if part else "hp")
    floors = [(bar, scaled(Count(f"max {bar}", "each"), *part) if part else least) for bar in bars]
    found = [Trait(f"{bar} floor", amount, who) for bar, amount in floors if amount is not None]
    return _lasting(c, Subject(), found) or None


@rule_with("resistance resistances")
def resistances(c: Cursor) -> Operations | None:
    """As in "the target's Stagger damage resistances change to Fatal this round"."""
    ordered = c.take("change/set")
    c.take("all of?")
    who, types = owner(c), kinds(c) or frozenset()
    bars = c.choose(_RESISTANCES)
    who = who or (target(c) if c.take("of/on") else None) or SELF
    if (
        bars is None
        or types - ATTACKS
        or not c.take("to" if ordered else "change/changes to | become | is set to")
    ):
        return None
    quoted = c.take("\"/'")
    level = c.choose({"fragile": "fatal", **{name: name for name in LEVELS}})
    if level is None or (quoted and not c.take("\"/'")):
        return None
    return _lasting(c, Subject(), [Trait("resistance", 1, who, None, (level, *bars, *sorted(types)))])


@rule_with("when on")
def extra_stacks(c: Cursor) -> Operations | None:
    """As in "When inflicting Burn with cards this round, inflict 1 additional stack"."""
    if not c.take("when/on"):
        return None
    who = target(c) or SELF
    stat = c.choose(
        {
            "inflict/inflicting/apply/applying": "stacks inflicted",
            "gain/gaining | is? inflicted with": "stacks gained",
        }
    )
    c.take("a/any")
    listed: Sequence[str | None] | None = [None] if c.take(AILMENTS) else status_list(c)
    by_cards: tuple[str, ...] = ("by cards",) if c.take(BY_CARDS) else ()
    lasts = duration(c) or ()
    if not (stat and listed and c.take(",/:")):
        return None
    percent = _share_of_stacks(c)
    amount = _so_many_more(c) if percent is None else percent
    by_cards += ("percent",) if percent is not None or c.take("%") else ()
    if amount is not None and len(listed) == 1 and c.sees(lambda c: c.status()):
        amount = amount if c.status() == listed[0] else None
    if amount is None:
        return None
    return _lasting(
        c, Subject(lasts=lasts), [Trait(stat, amount, who, status, by_cards) for status in listed]
    )


@rule_with("inflicted")
def stacks_as_they_come(c: Cursor) -> Statement | None:
    """It comes before "when inflicted with Burn" as a condition."""
    said = Statement()
    said.operations = (c.site == "passive" and c.reach("when inflicted") and extra_stacks(c)) or ()
    return said if said.operations and c.word in (END, ".", "\n") else None


def _share_of_stacks(c: Cursor) -> int | None:
    shares = {
        "inflict/gain/apply twice/double as much/many stack? | double amount/stack/it": 100,
        "inflict/gain/apply half as much/many stack? | halve amount/stack/it": -50,
        "reduce amount/stack/it by half": -50,
    }
    return c.choose(shares)


@rule_with("twice double half")
def times_the_stacks(c: Cursor) -> Operations | None:
    """As in "Inflict twice as much Burn with cards"."""
    stat = c.choose({"inflict/apply": "stacks inflicted", "gain/receive": "stacks gained"})
    percent = c.choose({"twice/double as much/many": 100, "half as much/many": -50})
    listed = status_list(c) if c.site == "passive" or c.words[c.at - 1 :].count("round") else None
    if not (stat and percent and listed) or not {"if", "instead"}.isdisjoint(c.words):
        return None
    details = ("by cards", "percent") if c.take(BY_CARDS) else ("percent",)
    return _lasting(c, Subject(), [Trait(stat, percent, SELF, status, details) for status in listed])


def _so_many_more(c: Cursor) -> Amount | None:
    if c.take("stack change by"):
        return quantity(c)
    if sign := c.choose({"increase/raise/boost": 1, "reduce/lower/decrease": -1}):
        amount = quantity(c) if c.take("amount/stack/it by") else None
        return None if amount is None else times(sign, amount)
    if not c.take("inflict/gain/apply/add"):
        return None
    plus = c.take("+")
    amount = 1 if c.take("a") else quantity(c)
    sign = c.choose({"more/extra/additional/bonus": 1, "less/fewer": -1}) or plus
    c.take("stack of?")
    return times(sign, amount) if sign and amount is not None else None


@rule_with("stack overlap stacked redirected changed change reduced modified altered used played unplayable")
def remarks(c: Cursor) -> Statement | None:
    """What is said of a whole passive or card, often in brackets."""
    said, bracket = Statement(), c.take("(")
    if c.site == "passive" and c.take(
        "also ,? this do not stack | this passive/effect/ability? do not stack | do not stack/overlap"
        "| cannot overlap/stack | cannot be stacked"
    ):
        said.operations = (NoStacking(),)
    elif c.take("also , this card cannot be redirected | this? card? cannot be redirected") or c.take(
        "this card 's target cannot be changed | target of this card cannot be changed"
    ):
        said.operations = (FixedAim(),)
    elif c.site == "card" and c.take(
        "also ,? this card cannot be played | this? card? cannot be used/played | this? card? is? unplayable"
    ):
        said.operations = (UsableIf(Never()),)
    elif c.take("also , this card 's cost | this card 's cost | cost of this card | cost") and _cannot(
        c, "be changed/reduced/modified/altered | change"
    ):
        said.operations = (FixedCost(),)
    return said if said.operations and (c.take(".? )") if bracket else c.word in _ENDS) else None
