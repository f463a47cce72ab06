"""Sentences that say more of the one before: "This amount increases to 20 at level 20"."""

from dataclasses import dataclass, replace

from tracker.engine.effects.grammar.conditions import condition
from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.targets import one
from tracker.engine.effects.syntax import (
    STANDING,
    Condition,
    Grant,
    If,
    Is,
    Limit,
    Not,
    Operations,
    walk,
)
from tracker.engine.zones.dialect.grammar import levels
from tracker.engine.zones.dialect.grammar.conditions import any_guard, of_type
from tracker.engine.zones.dialect.grammar.durations import limit
from tracker.engine.zones.dialect.grammar.lists import STOP
from tracker.engine.zones.dialect.grammar.numbers import change
from tracker.engine.zones.dialect.grammar.openings import Said
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES, owner_in_flavour
from tracker.engine.zones.dialect.grammar.subjects import Subject
from tracker.engine.zones.dialect.syntax import THIS, FreeAttack, Plain, UsedUp, rewritten


@dataclass
class Draft:
    """A sentence, with those that carry it on."""

    said: Said
    operations: Operations


_THIS = "this/it skill/effect/ability/action/attack/spell/rule?"
_THE_AMOUNT = (
    "this/these amount/value/damage/bonus/healing | amount of? extra? damage/hp/mp | this extra damage"
    "| both amount | damage | healing | number above | this number"
)


@rule
def amendment(c: Cursor, drafts: list[Draft]) -> bool | None:
    """Changes the drafts, if a whole sentence of this kind stands here."""
    for read in (_limit, _by_level, _exception, _not_if_felled_by, _ends, _of_a_free_attack, _page):
        start = c.at
        if (amended := read(c, drafts)) is not None and c.word in STOP:
            drafts[:] = amended
            return True
        c.at = start
    return None


def _with_last(drafts: list[Draft], operations: Operations) -> list[Draft]:
    return [*drafts[:-1], Draft(drafts[-1].said, operations)]


def _limit(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    most: Limit | None
    c.take("if you use this skill during a conflict ,")
    if c.take("you/it/he cannot use/do it/this/so skill? again until start of? your/it/he 's? next turn"):
        most = Limit(1, "own turn")
    else:
        c.take(f"{_THIS} | you may")
        c.take(
            "may? only? be used/done/cast/triggered/activated | only? work/trigger/happens/activate | usable"
        )
        c.take("only? use/cast/do this skill/spell/attack/ability? | limit :?")
        most = limit(c)
    if most is None:
        return None
    last = drafts[-1].said if drafts else Said()
    if last.when and last.when.trigger != "action":
        return None if last.limit else [*drafts[:-1], Draft(replace(last, limit=most), drafts[-1].operations)]
    if c.site not in ABILITY_SITES and last.when is None:
        return None
    barred: list[Condition] = [UsedUp(most.times, most.per)]
    if c.take(",? and only during/on/in your/it/he 's? last turn in/of round"):
        barred.append(Not(Is("last turn")))
    return [*(Draft(Said(), change(Subject(using=THIS), "unusable", only=one)) for one in barred), *drafts]


def _by_level(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    several = c.word in ("these", "both")
    if not (drafts and c.take(_THE_AMOUNT) and c.take("increase | is increased | rises | become")):
        return None
    adds, steps = c.word == "by", levels.steps(c)
    grown = levels.grown(drafts[-1].operations, steps, adds, several) if steps else None
    return _with_last(drafts, grown) if grown else None


def _exception(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    """As in "It loses this benefit in Crisis", "The spell fails if the target is not dazed"."""
    test: Condition | None
    if c.take("this? spell fail if | this? spell have no effect if"):
        if not (test := condition(c)) or not drafts or any(draft.said.when for draft in drafts):
            return None
        return [Draft(Said(), (If(Not(test), tuple(op for draft in drafts for op in draft.operations)),))]
    cannot_use = c.take("you/it/he? cannot use/cast this/it? skill/attack/spell/ability?")
    if cannot_use and (c.site in ABILITY_SITES or any(draft.said.when for draft in drafts)):
        test = any_guard(c)
        last = drafts[-1].said.when if drafts else None
        if test and (last is None or last.trigger == "action"):
            return [Draft(Said(), change(Subject(using=THIS), "unusable", only=test)), *drafts]
        return _with_last(drafts, (If(Not(test), drafts[-1].operations),)) if test else None
    loses = cannot_use or c.take(f"{_THIS} do not apply/work | {_THIS} don't apply/work")
    if not (loses or (one(c) == "self" and c.take("lose this benefit/bonus/effect"))):
        return None
    test = any_guard(c)
    if (
        test is None
        or len(drafts) != 1
        or any(isinstance(node, Grant) for node in walk(drafts[0].operations))
    ):
        return None
    return _with_last(drafts, (If(Not(test), drafts[0].operations),))


def _not_if_felled_by(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    """As in "If reduced to 0 HP by ice damage, the bomb will not explode", with a verb that it has used."""
    when = drafts[-1].said.when if drafts else None
    if not (when and when.trigger == "death" and c.take("if it/he/those? is? reduced to 0 hp by")):
        return None
    test = of_type(c)
    c.take(",")
    if not (test and owner_in_flavour(c) and c.take("will/do not | won't/doesn't/don't")):
        return None
    if not any(word.startswith(c.word) for word in c.words[: c.at]):
        return None
    c.at += 1
    return _with_last(drafts, (If(Not(test), drafts[-1].operations),))


def _ends(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    if not (drafts and c.take("once that/this happens , this? spell/effect end | then ,? this? spell end")):
        return None
    *before, last = drafts[-1].operations
    if not isinstance(last, Grant) or last.effect.trigger == STANDING:
        return None
    *first, then = last.effect.operations
    if isinstance(then, If) and not then.otherwise:
        ending: Operations = (*first, replace(then, then=(*then.then, Plain("end"))))
    else:
        ending = (*first, then, Plain("end"))
    return _with_last(drafts, (*before, replace(last, effect=replace(last.effect, operations=ending))))


def _of_a_free_attack(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    if not (drafts and c.take("this attack must be a")):
        return None
    reach = c.choose({"melee attack": "melee", "ranged attack": "ranged"})
    c.take("and must have that enemy/fighter as it 's only target")
    made = rewritten(
        drafts[-1].operations,
        lambda node: replace(node, range=reach or "") if isinstance(node, FreeAttack) else node,
    )
    return _with_last(drafts, made) if reach and made != drafts[-1].operations else None


def _page(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    """Or what else goes without saying."""
    if drafts and c.take("this spell may only be cast on a weapon equipped by a willing fighter"):
        return list(drafts)
    if not (drafts and c.take("see core? rulebook? ,? page/p/pg .?") and c.number()):
        return None
    c.take("for detailed? effect/details")
    return list(drafts)
